//! One loop over the stages of a suite, and the judgement that comes of them.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::stage::Chunks;
use super::trial::{Failure, PHASE_TIME, Scan, Trial};
use super::twin::Twin;
use super::{Coverage, Judgement, Suite, Verdict};
use crate::common::error::{Error, Result};
use crate::common::phrase::counted;
use crate::inputs::Phase;

use crate::problem::Cases;
use crate::solver::{Isolation, Purpose, Solver};
use crate::value::{Size, is_smaller};

/// Each random case that was asked for adds this much.
const TIME_PER_REQUESTED_CASE: Duration = Duration::from_millis(2);

/// A counterexample with more items than this is not one to work through by hand.
const MOST_HANDY_ITEMS: usize = 12;

/// An `Err` is a fault of the harness or the problem, never of the solver.
pub fn judge(suite: &Suite, solver: &mut dyn Solver) -> Result<Judgement> {
    let mut search = Search {
        trial: Trial::new(suite, solver),
        coverage: Coverage::default(),
        unanswered: 0,
        finished: Vec::new(),
        longest: Vec::new(),
    };
    match search.conclude() {
        Err(Error::Compile(complaint)) => Ok(Judgement::new(Verdict::CE, complaint)),
        result => result,
    }
}

/// The first confirmed failure, and the phase that it is from.
type Found = Option<(Phase, Failure)>;

/// When a phase ends, if its cases do not run out first.
#[derive(Clone, Copy)]
struct Budget {
    /// In the solver's own time.
    deadline: Duration,
    /// Only if the user asked to go on for a while.
    wall_deadline: Option<Instant>,
}

struct Search<'a> {
    trial: Trial<'a>,
    coverage: Coverage,
    /// The cases that the oracle was asked about, and gave up on.
    unanswered: usize,
    finished: Vec<Phase>,
    /// The longest input that the solver has answered.
    longest: Vec<i32>,
}

impl Search<'_> {
    /// The phases that come before the random one, and then the rest beside the learning.
    fn find(&mut self) -> Result<Found> {
        let suite = self.trial.suite;
        let known: Vec<Phase> = suite
            .phases()
            .take_while(|&phase| phase != Phase::RANDOM)
            .collect();
        if let Some(found) = self.run_all(known.iter().copied())? {
            return Ok(Some(found));
        }
        let is_unwanted = AtomicBool::new(false);
        let twin = self.trial.solver.twin();
        let (found, learnt) = std::thread::scope(|scope| {
            let learning = twin.map(|mut twin| {
                let (known, is_unwanted) = (&known, &is_unwanted);
                scope.spawn(move || Trial::new(suite, &mut *twin).learn(known, false, is_unwanted))
            });
            let found = self.run_the_rest(&known);
            is_unwanted.store(!matches!(found, Ok(None)), Ordering::Relaxed);
            (
                found,
                learning.map(|own| {
                    own.join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }),
            )
        });
        // How far the learning had got by then is a matter of timing, so none of it counts.
        if let Some(found) = found? {
            return Ok(Some(found));
        }
        let (coverage, found) =
            learnt.unwrap_or_else(|| self.trial.learn(&known, false, &is_unwanted))?;
        self.coverage.add(coverage);
        Ok(found)
    }

    fn run_all(&mut self, mut phases: impl Iterator<Item = Phase>) -> Result<Found> {
        phases
            .find_map(|phase| self.run(phase).transpose())
            .transpose()
    }

    fn run_the_rest(&mut self, known: &[Phase]) -> Result<Found> {
        if let Some(found) = self.run(Phase::RANDOM)? {
            return Ok(Some(found));
        }
        let (coverage, found) = self.trial.learn(known, true, &AtomicBool::new(false))?;
        self.coverage.add(coverage);
        let found = found.map_or_else(
            || self.run_all(self.trial.suite.phases()),
            |own| Ok(Some(own)),
        )?;
        if found.is_some() || !self.trial.solver.is_imitated() {
            return Ok(found);
        }
        let ending = self.trial.sample_for_real()?;
        if let ControlFlow::Break(None) = ending {
            let gap = "it is slow, so fewer cases than usual ran in processes of their own";
            self.coverage.gaps.push(gap.to_owned());
            self.coverage.cut_short = true;
        }
        Ok(ending
            .break_value()
            .flatten()
            .map(|failure| (Phase::RANDOM, failure)))
    }

    /// Where shrinking gets stuck on a long input, the guided search may find a short one.
    fn rejection(&mut self, phase: Phase, failure: Failure) -> Result<Judgement> {
        let (found, mut failure) = (failure.input.clone(), self.trial.shrunk(phase, failure)?);
        let may_improve = Size::of(&failure.input).elements > MOST_HANDY_ITEMS
            && failure.outcome.is_ok()
            && ![Phase::GUIDED, Phase::COSTLY].contains(&phase)
            && self.trial.suite.problem().steering().is_none();
        if may_improve {
            self.trial.run_as(Purpose::Search);
            let known = [Phase::EXAMPLES, Phase::SMALL];
            if let (_, Some((phase, other))) =
                self.trial.learn(&known, true, &AtomicBool::new(false))?
            {
                let other = self.trial.shrunk(phase, other)?;
                if other.outcome.is_ok() && is_smaller(&other.input, &failure.input) {
                    failure = other;
                }
            }
        }
        self.trial.rejection(phase, failure, found)
    }

    fn conclude(&mut self) -> Result<Judgement> {
        let (suite, found) = (self.trial.suite, self.find()?);
        let cases = self.coverage.phases.values().sum();
        let mut judgement = match found {
            Some((phase, failure)) => self.rejection(phase, failure)?,
            None if let Some(cause) = &suite.too_trivial => Judgement::new(Verdict::NJ, cause),
            None if self.unanswered > 0
                && self.coverage.by_oracle + self.coverage.by_reference == 0 =>
            {
                let oracle = suite.problem().oracle_title();
                Judgement::new(
                    Verdict::NJ,
                    format!("{oracle} answered no input, so nothing was compared"),
                )
            }
            None => {
                self.trial.run_as(Purpose::Search);
                let longest = suite.problem().signature.decode_input(&self.longest);
                self.coverage.most_items = Some(Size::of(&longest).elements).filter(|&items| {
                    items > 0 && suite.problem().supply != crate::problem::Supply::Opaque
                });
                self.coverage.gaps.extend(suite.gaps(self.unanswered));
                self.coverage.gaps.extend(self.trial.solver.gap());
                let mut judgement =
                    Judgement::new(Verdict::AC, format!("passed {}", counted(cases, "case")));
                let failures = self.trial.try_advisories()?;
                if let Some((advisory, failure)) =
                    failures.first().filter(|_| suite.settings.strict)
                {
                    judgement = self.trial.rejection_for(failure, Some(&advisory.kind))?;
                    judgement.message = format!(
                        "{} (advisory `{}`, and judging is strict)",
                        judgement.message, advisory.kind
                    );
                }
                Judgement {
                    advisories: failures.into_iter().map(|(advisory, _)| advisory).collect(),
                    ..judgement
                }
            }
        };
        judgement
            .notes
            .extend_from_slice(suite.key.oracle().remarks());
        (judgement.cases, judgement.coverage) = (cases, std::mem::take(&mut self.coverage));
        Ok(judgement)
    }

    fn run(&mut self, phase: Phase) -> Result<Found> {
        if self.finished.contains(&phase) {
            return Ok(None);
        }
        self.finished.push(phase);
        let suite = self.trial.suite;
        if phase == suite.last_phase() && self.trial.solver.isolation() == Isolation::Case {
            self.trial.run_as(Purpose::SearchForReal);
        }
        let (wall_limit, requested) = if phase == suite.plan().open_phase() {
            (suite.settings.time, suite.settings.count)
        } else {
            (None, None)
        };
        let extra = TIME_PER_REQUESTED_CASE
            .saturating_mul(requested.unwrap_or(0).try_into().unwrap_or(u32::MAX));
        let budget = Budget {
            deadline: self
                .trial
                .solver
                .time_used()
                .saturating_add(wall_limit.unwrap_or(PHASE_TIME + extra)),
            wall_deadline: wall_limit.and_then(|limit| Instant::now().checked_add(limit)),
        };
        let ending = suite.with_chunks(phase, |chunks| self.run_chunks(phase, chunks, budget))?;
        let cases = self.coverage.phases.get(phase.name).copied().unwrap_or(0);
        tracing::debug!(cases, solver_time_so_far = ?self.trial.solver.time_used(), "the {} phase is over", phase.name);
        Ok(ending.break_value().flatten())
    }

    /// A heavy phase stops only between its chunks, which are short.
    fn deadline_within_chunk(phase: Phase, budget: Budget) -> Duration {
        if phase.is_heavy {
            Duration::MAX
        } else {
            budget.deadline
        }
    }

    fn run_chunks(
        &mut self,
        phase: Phase,
        chunks: &mut Chunks,
        budget: Budget,
    ) -> Result<ControlFlow<Found>> {
        let suite = self.trial.suite;
        let is_long = suite
            .stage(phase)
            .is_some_and(|stage| stage.is_long(&suite.plan()));
        std::thread::scope(|scope| {
            let mut twin = None;
            while let Some(own) = chunks.next().transpose()? {
                let may_stop = phase.is_heavy && self.trial.usual != Purpose::SearchForReal;
                if may_stop && self.trial.solver.time_used() >= budget.deadline {
                    return Ok(self.end_of_chunk(phase, true, budget));
                }
                if twin.is_none() && is_long {
                    twin = self
                        .trial
                        .solver
                        .twin()
                        .map(|solver| Twin::start(scope, suite, solver));
                }
                let shared = twin
                    .as_ref()
                    .and_then(|_| chunks.next())
                    .transpose()?
                    .zip(twin.as_ref());
                if let Some((cases, twin)) = &shared {
                    twin.begin(
                        cases,
                        budget
                            .deadline
                            .saturating_sub(self.trial.solver.time_used()),
                    );
                }
                let scan = self
                    .trial
                    .scan(&own, 0, Self::deadline_within_chunk(phase, budget))?;
                if let ending @ ControlFlow::Break(_) =
                    self.see_through(phase, &own, scan, budget)?
                {
                    return Ok(ending);
                }
                if let Some((cases, scan)) = shared.map(|(cases, twin)| (cases, twin.finish())) {
                    let scan = scan?;
                    // The next twin starts clean, and with what a false alarm has taught the first worker.
                    twin.take_if(|_| scan.suspect.is_some());
                    if let ending @ ControlFlow::Break(_) =
                        self.see_through(phase, &cases, scan, budget)?
                    {
                        return Ok(ending);
                    }
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Follows up the first `scan` of `cases`, and runs the rest of them. Breaks if the phase is over.
    fn see_through(
        &mut self,
        phase: Phase,
        cases: &Arc<Cases>,
        mut scan: Scan,
        budget: Budget,
    ) -> Result<ControlFlow<Found>> {
        loop {
            let Scan { done, suspect } = scan;

            let unanswered = suspect
                .as_ref()
                .is_some_and(|suspect| suspect.outcome.is_err());
            self.count(phase, cases, done.start..done.end - usize::from(unanswered));
            let Some(suspect) = suspect else {
                return Ok(self.end_of_chunk(phase, done.end < cases.len(), budget));
            };
            // Enumeration finds a smaller failure than an example, if there is one. Looking
            // first saves confirming both.
            if phase == Phase::EXAMPLES {
                self.trial.restart(Default::default());
                if let Some(found) = self.run(Phase::SMALL)? {
                    return Ok(ControlFlow::Break(Some(found)));
                }
            }
            match self.trial.confirm(suspect)? {
                Some(failure) => return Ok(ControlFlow::Break(Some((phase, failure)))),
                None if unanswered => self.count(phase, cases, done.end - 1..done.end),
                None => {}
            }
            scan = self
                .trial
                .scan(cases, done.end, Self::deadline_within_chunk(phase, budget))?;
        }
    }

    fn end_of_chunk(
        &mut self,
        phase: Phase,
        is_unfinished: bool,
        budget: Budget,
    ) -> ControlFlow<Found> {
        if is_unfinished && budget.wall_deadline.is_none() {
            self.coverage.note_slow(phase);
        }
        let is_over = is_unfinished
            || budget
                .wall_deadline
                .is_some_and(|deadline| Instant::now() >= deadline);
        if is_over {
            ControlFlow::Break(None)
        } else {
            ControlFlow::Continue(())
        }
    }

    fn count(&mut self, phase: Phase, cases: &Cases, done: Range<usize>) {
        self.coverage.count(phase, cases, done.clone());
        let (inputs, reach) = (&cases.inputs, &self.trial.suite.problem().reach);
        // Random inputs are many, and never the longest.
        if phase != Phase::RANDOM
            && let Some(longest) = done
                .clone()
                .map(|index| inputs.get(index))
                .max_by_key(|own| own.len())
            && longest.len() > self.longest.len()
        {
            self.longest = longest.to_vec();
        }
        if phase != Phase::UNCHECKED && !self.trial.suite.problem().is_built_in() {
            let was_given_up = |&index: &usize| {
                cases.expected.get(index).is_empty() && reach.holds(inputs.get(index))
            };
            self.unanswered += done.filter(was_given_up).count();
        }
    }
}
