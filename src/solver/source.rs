//! A source file as a [`Solver`], whether it holds a function or a whole program.

use std::ops::Range;
use std::time::Duration;

use super::program::Program;
use super::runner::{Runner, Session};
use super::worker::Worker;
use super::{Conditions, CountingCopy, FalseAlarm, Isolation, Solver};
use crate::common::clues::Literals;
use crate::common::error::Result;
use crate::common::fault::{Fault, Hint};
use crate::language::{protocol, syntax};
use crate::value::Batch;

struct SourceSolver<S> {
    runner: Runner,
    session: S,
}

impl Runner {
    pub fn into_solver(self) -> Box<dyn Solver + Send> {
        match self.unit.call {
            Some(_) => Box::new(SourceSolver {
                runner: self,
                session: Worker::default(),
            }),
            None => Box::new(SourceSolver {
                runner: self,
                session: Program::default(),
            }),
        }
    }
}

impl<S: Session> Solver for SourceSolver<S> {
    fn run(
        &mut self,
        inputs: &Batch,
        cases: Range<usize>,
        answers: &mut Batch,
    ) -> Result<Option<Fault>> {
        self.session.run(&self.runner, inputs, cases, answers)
    }

    fn load(&mut self, sample: &Batch) -> Result<Option<Fault>> {
        self.session.load(&self.runner, sample)
    }

    fn restart(&mut self, conditions: Conditions) {
        self.runner.conditions = conditions;
        self.session.end_process();
    }

    fn isolation(&self) -> Isolation {
        S::ISOLATION
    }

    fn time_used(&self) -> Duration {
        self.session.time_used()
    }

    fn twin(&self) -> Option<Box<dyn Solver + Send>> {
        Some(self.runner.clone().into_solver())
    }

    fn literals(&self) -> Literals {
        syntax::literals(self.runner.language.grammar(), &self.runner.unit.source)
    }

    fn counting_copy(&self, may_compile: bool) -> Option<CountingCopy> {
        let Runner { language, unit, .. } = &self.runner;
        let counting = language
            .counting()
            .filter(|own| may_compile || !own.is_compiled)?;
        let (source, blocks) = syntax::with_counters(
            language.grammar(),
            &counting,
            &unit.source,
            unit.call.is_none(),
        )?;
        let mut runner = self.runner.clone().patient();
        (runner.unit.source, runner.conditions) = (source, Conditions::default());
        runner.counters = Some((blocks.len(), counting.most_steps));
        Some(CountingCopy {
            steps_per_second: counting.steps_per_second,
            time_limit: runner.limits.time,
            solver: runner.into_solver(),
            blocks,
            most_steps: counting.most_steps,
        })
    }

    fn take_counts(&mut self) -> Vec<Vec<u32>> {
        let words = |bytes: Vec<u8>| {
            protocol::words(&bytes)
                .into_iter()
                .map(i32::cast_unsigned)
                .collect()
        };
        self.session.take_counts().into_iter().map(words).collect()
    }

    fn acquitted(&mut self, alarm: FalseAlarm) {
        self.runner.false_alarms.push(alarm);
    }

    fn is_imitated(&self) -> bool {
        S::ISOLATION == Isolation::Case && self.runner.language.reruns_programs()
    }

    fn hint(&self, fault: &Fault) -> Option<Hint> {
        self.runner.language.hint(&self.runner.unit, fault)
    }

    fn was_reading(&self, fault: &Fault) -> bool {
        const WORDS: [&str; 7] = ["read", "next", "scan", "pars", "split", "token", "unpack"];
        let line = fault
            .line()
            .and_then(|line| self.runner.unit.source.lines().nth(line - 1));
        let names = WORDS
            .iter()
            .chain(self.runner.language.grammar().input_names());
        let said = format!("{} {}", line.unwrap_or_default(), fault.message).to_lowercase();
        line.is_none()
            || names
                .into_iter()
                .any(|name| said.contains(&name.to_lowercase()))
    }

    fn gap(&self) -> Option<String> {
        let checks = self
            .runner
            .language
            .checks()
            .filter(|_| !self.runner.affords_checks())?;
        Some(format!(
            "{checks} cost too much time or memory, so later cases ran without them"
        ))
    }
}
