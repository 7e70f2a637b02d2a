//! Runs the copy of a solver that counts its steps, and keeps track of which blocks have run.

use std::time::Duration;

use super::Traced;
use crate::common::clues::never_run;
use crate::common::error::{Error, Result};
use crate::solver::{CountingCopy, Outcome};
use crate::value::Batch;

pub struct Counter {
    copy: CountingCopy,
    has_run: Vec<bool>,
    cases: usize,
}

/// What the copy did on one case.
pub struct Counted {
    pub outcome: Outcome,
    /// Empty if the copy did not live to say.
    pub counts: Vec<u32>,
    /// Whether it was stopped for taking too many steps.
    pub is_cut_off: bool,
}

impl Counted {
    pub fn steps(&self) -> usize {
        self.counts.iter().map(|&count| count as usize).sum()
    }
}

impl Counter {
    pub fn new(copy: CountingCopy) -> Self {
        Self {
            has_run: vec![false; copy.blocks.len()],
            copy,
            cases: 0,
        }
    }

    pub fn most_steps(&self) -> usize {
        self.copy.most_steps as usize
    }

    /// The solver as written cannot take so many within its time limit.
    pub fn too_many_steps(&self) -> u64 {
        (self.copy.time_limit.as_secs_f64() * self.copy.steps_per_second as f64) as u64
    }

    pub fn run_one(&mut self, input: &[i32]) -> Result<Option<Counted>> {
        Ok(self
            .run(&Batch::from_iter([input]), 0)?
            .and_then(|mut all| all.pop()))
    }

    pub fn time_used(&self) -> Duration {
        self.copy.solver.time_used()
    }

    /// At least one of `inputs` from `first` on, and then as many as come at once. `None` if the
    /// copy does not build or start.
    pub fn run(&mut self, inputs: &Batch, first: usize) -> Result<Option<Vec<Counted>>> {
        // How many come at once depends on the machine, and what the copy remembers must not.
        const GROUP: usize = 16;
        let (cases, mut all) = (first..inputs.len().min(first + GROUP), Vec::new());
        while all.len() < cases.len()
            && all.last().is_none_or(|last: &Counted| last.outcome.is_ok())
        {
            let mut answers = Batch::default();
            let fault =
                match self
                    .copy
                    .solver
                    .run(inputs, first + all.len()..cases.end, &mut answers)
                {
                    Err(Error::Compile(_) | Error::Harness(_)) => return Ok(None),
                    fault => fault?,
                };
            let mut counts = self.copy.solver.take_counts().into_iter();
            for outcome in answers
                .iter()
                .map(|answer| Ok(answer.to_vec()))
                .chain(fault.map(Err))
            {
                let counts = counts
                    .next()
                    .filter(|own| own.len() == self.has_run.len())
                    .unwrap_or_default();
                let is_cut_off = counts.iter().any(|&count| count > self.copy.most_steps);
                self.has_run
                    .iter_mut()
                    .zip(&counts)
                    .for_each(|(ran, &count)| *ran |= count > 0);
                self.cases += usize::from(!counts.is_empty());
                all.push(Counted {
                    outcome,
                    counts,
                    is_cut_off,
                });
            }
        }
        Ok(Some(all))
    }

    pub fn traced(&self) -> Option<Traced> {
        (self.cases > 0).then(|| Traced {
            cases: self.cases,
            lines_never_run: never_run(&self.copy.blocks, &self.has_run),
        })
    }
}
