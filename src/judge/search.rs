//! The phases in order, and the judgement that comes of them.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::suite::Phase;
use super::trial::{Cause, Failure, Trial, verdict_of};
use super::{Coverage, Judgement, Suite, Verdict};
use crate::error::{Error, Result};
use crate::phrase::{counted, grouped};
use crate::solver::{Isolation, Solver};

/// A solver that is slow on every case gets this much of its own time in each phase.
pub(super) const PHASE_TIME: Duration = Duration::from_secs(3);
/// Each random case that was asked for adds this much.
const TIME_PER_REQUESTED_CASE: Duration = Duration::from_millis(2);
const SHRINK_WORK: usize = 6_000_000;

/// An `Err` is a fault of the harness or the problem, never of the solver.
pub fn judge(suite: &Suite, solver: &mut dyn Solver) -> Result<Judgement> {
    let mut search = Search { trial: Trial::new(suite, solver), coverage: Coverage::default(), finished: Vec::new() };
    match search.conclude() {
        Err(Error::Compile(complaint)) => Ok(Judgement::new(Verdict::CE, complaint)),
        result => result,
    }
}

struct Search<'a> {
    trial: Trial<'a>,
    coverage: Coverage,
    finished: Vec<Phase>,
}

impl Search<'_> {
    fn conclude(&mut self) -> Result<Judgement> {
        let suite = self.trial.suite;
        let found = Phase::ALL.into_iter().find_map(|phase| self.run(phase).transpose()).transpose()?;
        let cases = self.coverage.by_oracle + self.coverage.by_reference;
        let mut judgement = match found {
            Some((phase, failure)) => self.rejection(phase, failure)?,
            None => {
                self.note_gaps();
                let mut judgement = Judgement::new(Verdict::AC, format!("passed {}", counted(cases, "case")));
                let failures = self.trial.try_advisories()?;
                if let Some((advisory, failure)) = failures.first().filter(|_| suite.settings.strict) {
                    judgement = self.rejection_for(failure, Some(&advisory.kind))?;
                    judgement.message =
                        format!("{} (advisory `{}`, and judging is strict)", judgement.message, advisory.kind);
                }
                Judgement { advisories: failures.into_iter().map(|(advisory, _)| advisory).collect(), ..judgement }
            }
        };
        (judgement.cases, judgement.coverage) = (cases, std::mem::take(&mut self.coverage));
        Ok(judgement)
    }

    /// The first confirmed failure, and the phase that it is from.
    fn run(&mut self, phase: Phase) -> Result<Option<(Phase, Failure)>> {
        if self.finished.contains(&phase) {
            return Ok(None);
        }
        self.finished.push(phase);
        let (suite, started) = (self.trial.suite, Instant::now());
        let (wall_limit, requested) =
            if phase == Phase::Random { (suite.settings.time, suite.settings.count) } else { (None, None) };
        let extra = TIME_PER_REQUESTED_CASE.saturating_mul(requested.unwrap_or(0).try_into().unwrap_or(u32::MAX));
        let deadline = self.trial.solver.time_used().saturating_add(wall_limit.unwrap_or(PHASE_TIME + extra));
        let found = suite.walk(phase, &mut |cases| {
            let mut next = 0;
            loop {
                let start = next;
                let suspect = self.trial.scan(cases, &mut next, deadline)?;
                let unanswered = suspect.as_ref().is_some_and(|suspect| suspect.outcome.is_err());
                self.count(phase, &cases.by_oracle[start..next - usize::from(unanswered)]);
                let Some(suspect) = suspect else { break };
                // Enumeration finds a smaller failure than an example, if there is one. Looking
                // first saves confirming both.
                if phase == Phase::Examples {
                    self.trial.restart(Default::default());
                    if let Some(found) = self.run(Phase::Small)? {
                        return Ok(ControlFlow::Break(Some(found)));
                    }
                }
                let index = suspect.index;
                match self.trial.confirm(suspect)? {
                    Some(failure) => return Ok(ControlFlow::Break(Some((phase, failure)))),
                    None if unanswered => self.count(phase, &cases.by_oracle[index..=index]),
                    None => {}
                }
            }
            if next < cases.len() && wall_limit.is_none() {
                let done = self.coverage.phases.get(phase.name()).copied().unwrap_or(0);
                self.coverage.gaps.push(format!(
                    "it is slow, so the {} phase stopped after {}",
                    phase.name(),
                    counted(done, "case")
                ));
            }
            let is_over = next < cases.len() || wall_limit.is_some_and(|limit| started.elapsed() >= limit);
            Ok(if is_over { ControlFlow::Break(None) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found.flatten())
    }

    fn count(&mut self, phase: Phase, by_oracle: &[bool]) {
        let oracle = by_oracle.iter().filter(|&&by_oracle| by_oracle).count();
        self.coverage.by_oracle += oracle;
        self.coverage.by_reference += by_oracle.len() - oracle;
        *self.coverage.phases.entry(phase.name().to_owned()).or_default() += by_oracle.len();
    }

    fn note_gaps(&mut self) {
        let (suite, gaps) = (self.trial.suite, &mut self.coverage.gaps);
        let problem = suite.problem();
        if !problem.has_reference() && !problem.domain.is_covered_by(&problem.oracle_domain()) {
            gaps.push(format!(
                "the problem has no reference, so inputs stayed within the oracle's bounds: {}",
                problem.describe(&suite.domain)
            ));
        } else if !problem.domain.is_covered_by(&suite.domain) {
            gaps.push(format!("nothing longer than {} was generated", grouped(suite.domain.sizes().1)));
        }
        if self.trial.solver.dropped_checks() {
            gaps.push("bounds checks cost too much time or memory, so later cases ran without them".to_owned());
        }
    }

    fn rejection(&mut self, phase: Phase, failure: Failure) -> Result<Judgement> {
        let suite = self.trial.suite;
        let is_enumerated = phase == Phase::Small && failure.cause == Cause::Input;
        let budget = if self.trial.solver.isolation() == Isolation::Case { SHRINK_WORK / 10 } else { SHRINK_WORK };
        // A saved case may be larger than anything that is generated.
        let answerable = |input: &crate::value::Input| suite.problem().can_answer(input);
        let failure = if is_enumerated {
            failure
        } else {
            self.trial.minimise(failure, &suite.problem().domain, &answerable, budget)?
        };
        let mut judgement = self.rejection_for(&failure, None)?;
        if let Some(counterexample) = judgement.counterexample.as_mut().filter(|_| is_enumerated) {
            counterexample.smallest_among = suite
                .scopes
                .iter()
                .find(|scope| scope.contains(&failure.input))
                .map(|scope| suite.problem().describe(scope));
        }
        Ok(judgement)
    }

    fn rejection_for(&mut self, failure: &Failure, advisory: Option<&str>) -> Result<Judgement> {
        let suite = self.trial.suite;
        let verdict =
            if matches!(failure.cause, Cause::EarlierCalls(_)) { Verdict::WA } else { verdict_of(&failure.outcome) };
        let diagnosis = self.trial.diagnose(failure, advisory)?;
        Ok(Judgement {
            counterexample: Some(failure.counterexample(suite)),
            diagnosis,
            ..Judgement::new(verdict, failure.message(suite))
        })
    }
}
