//! Runs what the strategies' observers ask for, as they learn about one solver.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Coverage;
use super::counter::Counter;
use super::trial::{Failure, PHASE_TIME, Trial};
use crate::common::error::{Error, Result};
use crate::inputs::Phase;
use crate::inputs::strategy::{Clues, Errand, FollowUp, Observer, Plan, Seen};
use crate::problem::{Cases, Oracle};
use crate::value::Batch;

/// A counting copy that has been wrong this often, where the solver was right, is given up.
const MOST_MISLEADS: usize = 3;
const MOST_TIME: Duration = PHASE_TIME.saturating_mul(2);
/// Steering serves a game better than learning does, so that gets one part in this many of a long run.
const STEERED_SHARE: u32 = 10;

/// What was run, and the first confirmed failure.
pub type Learnt = (Coverage, Option<(Phase, Failure)>);

struct Learning<'t, 'a> {
    trial: &'t mut Trial<'a>,
    plan: Plan<'a>,
    observers: Vec<(Phase, Box<dyn Observer>)>,
    counter: Option<Counter>,
    misleads: usize,
    /// How long the oracle has been waited for.
    waited: Duration,
    coverage: Coverage,
}

impl<'a> Trial<'a> {
    /// The solver has passed the phases `known`. It ends early once `is_unwanted` is set.
    /// If it `is_blind`, the source is not looked at.
    pub fn learn(
        &mut self,
        known: &[Phase],
        is_blind: bool,
        is_unwanted: &AtomicBool,
    ) -> Result<Learnt> {
        let (suite, started) = (self.suite, Instant::now());
        let (plan, is_game) = (suite.plan(), suite.problem().steering().is_some());
        if plan.guided_count == 0 {
            return Ok(Learnt::default());
        }
        let counter = (!is_blind)
            .then(|| self.solver.counting_copy(!is_game))
            .flatten()
            .map(Counter::new);
        let clues = Clues {
            is_blind,
            literals: if is_blind {
                Default::default()
            } else {
                self.solver.literals()
            },
            most_steps: counter.as_ref().map(Counter::most_steps),
        };
        let strategies = suite.stages.iter().flat_map(|stage| &stage.strategies);
        let observers: Vec<_> = strategies
            .filter_map(|own| Some((own.phase(), own.observer(&plan, &clues)?)))
            .collect();
        let has_observers = !observers.is_empty();
        let mut learning = Learning {
            trial: self,
            plan,
            observers,
            counter,
            misleads: 0,
            waited: Duration::ZERO,
            coverage: Coverage::default(),
        };
        for &phase in known.iter().filter(|_| has_observers) {
            for cases in suite.prepared(phase) {
                (0..cases.len()).for_each(|index| learning.show(phase, cases, index, &[]));
            }
        }
        let share = suite
            .settings
            .time
            .filter(|_| !is_blind)
            .map(|time| if is_game { time / STEERED_SHARE } else { time });
        let mut found = learning.run(None, is_unwanted);
        if let (Ok(None), Some(deadline)) =
            (&found, share.and_then(|time| started.checked_add(time)))
        {
            found = learning.run(Some(deadline), is_unwanted);
        }
        if let Err(fault @ Error::Problem(_)) = &found {
            suite.late_fault.get_or_init(|| fault.clone());
        }
        learning.coverage.traced = learning.counter.as_ref().and_then(Counter::traced);
        Ok((learning.coverage, found?))
    }
}

impl Learning<'_, '_> {
    fn time_used(&self) -> Duration {
        // That is time on the clock, so a busy machine must not make it count for much.
        self.waited / 3
            + self.trial.solver.time_used()
            + self.counter.as_ref().map_or_default(Counter::time_used)
    }

    fn show(&mut self, phase: Phase, cases: &Cases, index: usize, counts: &[u32]) {
        let seen = Seen {
            phase,
            input: cases.inputs.get(index),
            expected: cases.expected.get(index),
            counts,
        };
        self.observers
            .iter_mut()
            .for_each(|(_, observer)| observer.observe(&self.plan, seen));
    }

    /// Each observer in turn until it has no more, or else until the user's `deadline`.
    fn run(
        &mut self,
        deadline: Option<Instant>,
        is_unwanted: &AtomicBool,
    ) -> Result<Option<(Phase, Failure)>> {
        for index in 0..self.observers.len() {
            let (phase, last_moment) = (self.observers[index].0, self.time_used() + MOST_TIME);
            let is_over = |learning: &Self| {
                is_unwanted.load(Ordering::Relaxed)
                    || deadline.map_or_else(
                        || learning.time_used() >= last_moment,
                        |own| Instant::now() >= own,
                    )
            };
            while !is_over(self)
                && let Some(wish) = self.observers[index]
                    .1
                    .follow_up(&self.plan, deadline.is_some())
            {
                if let Some(failure) = self.follow_up(phase, wish, &is_over)? {
                    return Ok(Some((phase, failure)));
                }
            }
            if deadline.is_none() && is_over(self) {
                self.coverage.note_slow(phase);
            }
        }
        Ok(None)
    }

    fn follow_up(
        &mut self,
        phase: Phase,
        wish: FollowUp,
        is_over: &dyn Fn(&Self) -> bool,
    ) -> Result<Option<Failure>> {
        let FollowUp {
            inputs,
            errand,
            most_steps,
        } = wish;
        let (oracle, problem) = (self.plan.oracle, self.plan.problem);
        let asked = Instant::now();
        let cases = Arc::new(match errand {
            Errand::Count => Cases::unanswered(inputs),
            _ => {
                oracle
                    .valid_cases_by(<dyn Oracle>::answer_quickly, problem, inputs)?
                    .0
            }
        });
        self.waited += asked.elapsed();
        let mut next = 0;
        if errand != Errand::Run
            && let ControlFlow::Break(found) =
                self.run_counted(phase, &cases, &mut next, most_steps, is_over)?
        {
            return Ok(found);
        }
        while errand != Errand::Count && next < cases.len() && !is_over(self) {
            let scan = self
                .trial
                .scan(&cases, next, self.trial.solver.time_used() + MOST_TIME)?;
            next = scan.done.end;
            self.coverage.count(phase, &cases, scan.done.clone());
            scan.done
                .for_each(|index| self.show(phase, &cases, index, &[]));
            if let Some(suspect) = scan.suspect {
                // This fails if the oracle contradicts the quick answer.
                self.answered(&cases.inputs, suspect.index)?;
                if let Some(failure) = self.trial.confirm(suspect)? {
                    return Ok(Some(failure));
                }
            }
        }
        Ok(None)
    }

    /// Runs `cases` from `next` on in the counting copy. Continues if some are left to run without it.
    fn run_counted(
        &mut self,
        phase: Phase,
        cases: &Cases,
        next: &mut usize,
        mut most_steps: usize,
        is_over: &dyn Fn(&Self) -> bool,
    ) -> Result<ControlFlow<Option<Failure>>> {
        while *next < cases.len() && !is_over(self) {
            let counter = self
                .counter
                .as_mut()
                .filter(|_| self.misleads < MOST_MISLEADS);
            let Some(results) = counter.map_or(Ok(None), |own| own.run(&cases.inputs, *next))?
            else {
                self.counter = None;
                return Ok(ControlFlow::Continue(()));
            };
            for counted in results {
                if !self.trial.passes(cases, *next, &counted.outcome)? {
                    let case = self.answered(&cases.inputs, *next)?;
                    if let ControlFlow::Break(found @ Some(_)) =
                        self.trial.run_to_failure(&case, None)?
                    {
                        return Ok(ControlFlow::Break(found));
                    }
                    self.misleads += usize::from(case.len() == 1 && !counted.is_cut_off);
                }
                self.coverage.count(phase, cases, *next..*next + 1);
                self.show(phase, cases, *next, &counted.counts);
                *next += 1;
                let Some(left) = most_steps.checked_sub(counted.steps()) else {
                    return Ok(ControlFlow::Continue(()));
                };
                most_steps = left;
            }
        }
        Ok(ControlFlow::Break(None))
    }

    /// One of `inputs` as the oracle answers it with full care, or no case if it is not valid.
    fn answered(&self, inputs: &Batch, index: usize) -> Result<Arc<Cases>> {
        super::stage::answered(&self.plan, Batch::from_iter([inputs.get(index)]))
    }
}
