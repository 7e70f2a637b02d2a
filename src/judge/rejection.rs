//! From a confirmed failure to the judgement that shows it: shrunk, located and diagnosed.

use super::trial::{Cause, Failure, Trial, verdict_of};
use super::{Judgement, Verdict};
use crate::common::error::Result;
use crate::common::fault::FaultKind;
use crate::domain::Domain;
use crate::inputs::Phase;
use crate::problem::Supply;
use crate::solver::{Isolation, Purpose};
use crate::value::{Input, Type};

const SHRINK_WORK: usize = 6_000_000;
/// Up to this work, an input is cheap for any oracle that can answer it.
const LIGHT_WORK: usize = 40;
const USUAL_STEPS_PER_WORK: usize = 4;

impl Trial<'_> {
    /// `failure` was found in `phase`.
    pub fn shrunk(&mut self, phase: Phase, failure: Failure) -> Result<Failure> {
        let (suite, problem) = (self.suite, self.suite.problem());
        if phase == Phase::SMALL && failure.cause == Cause::Input {
            return Ok(failure);
        }
        if self.solver.is_imitated() {
            let is_imitable = self.shows_in_imitation(&failure)?;
            self.run_as(if is_imitable {
                Purpose::Search
            } else {
                Purpose::SearchForReal
            });
        }
        // A saved case may be larger than anything that is generated.
        let has_answer = failure.outcome.is_ok();
        let answerable = |input: &Input| {
            if has_answer {
                problem.can_answer(input)
            } else {
                problem.can_try(input)
            }
        };
        let share = if self.solver.isolation() == Isolation::Case {
            10
        } else {
            1
        };
        let budget = SHRINK_WORK
            / share
            / suite.key.oracle().thinning()
            / self.oracle_burden(&failure.input);
        match (problem.supply, verdict_of(&failure.outcome)) {
            (Supply::Opaque, _) => self.shortest_generated(failure),
            (Supply::Built, Verdict::TLE) => self.shrink_time_out(failure),
            _ => self.minimise(failure, &problem.domain, &answerable, budget),
        }
    }

    /// How many times as costly as usual the oracle is on inputs like this one.
    fn oracle_burden(&self, input: &Input) -> usize {
        let (problem, domain) = (self.suite.problem(), &self.suite.problem().domain);
        let ratio = || {
            let sheet = domain.sheet(&domain.words(input))?;
            let work = Some(domain.work(&sheet)).filter(|&work| work > LIGHT_WORK)?;
            Some(
                self.suite
                    .key
                    .oracle()
                    .effort(problem)?
                    .steps(domain, &sheet, work)?
                    / work,
            )
        };
        (ratio().unwrap_or(1) / USUAL_STEPS_PER_WORK).clamp(1, 32)
    }

    /// `failure` has been shrunk from the input `found`.
    pub fn rejection(
        &mut self,
        phase: Phase,
        mut failure: Failure,
        found: Input,
    ) -> Result<Judgement> {
        let (suite, supply) = (self.suite, self.suite.problem().supply);
        let is_enumerated = phase == Phase::SMALL && failure.cause == Cause::Input;
        self.locate(&mut failure)?;
        let mut judgement = self.rejection_for(&failure, None)?;
        if let Some(counterexample) = judgement.counterexample.as_mut().filter(|_| is_enumerated) {
            counterexample.smallest_among = (suite
                .stage(phase)
                .into_iter()
                .flat_map(|stage| &stage.scopes))
            .find(|scope| scope.contains(&failure.input))
            .map(Domain::describe);
        }
        if supply == Supply::Observed && failure.input != found {
            judgement.notes.push(format!(
                "this was shrunk from the generator's {}, within what its inputs were seen to keep: {}",
                suite.problem().signature.name_input(&found),
                suite.problem().constraints.replace('\n', "; ")
            ));
        }
        if supply != Supply::Opaque && matches!(phase, Phase::SMALL | Phase::EXAMPLES) {
            judgement.notes.extend(self.layout_note(&failure)?);
        }
        Ok(judgement)
    }

    pub fn rejection_for(
        &mut self,
        failure: &Failure,
        advisory: Option<&str>,
    ) -> Result<Judgement> {
        let suite = self.suite;
        let verdict = if matches!(failure.cause, Cause::EarlierCalls(_)) {
            Verdict::WA
        } else {
            verdict_of(&failure.outcome)
        };
        let diagnosis = self.diagnose(failure, advisory)?;
        let note = match &failure.outcome {
            Ok(actual) => suite.doubt_about(
                &failure.input,
                &failure.expected,
                actual,
                self.solver.isolation(),
            )?,
            Err(fault)
                if fault.kind == FaultKind::Malformed
                    && self.solver.isolation() == Isolation::Case =>
            {
                let answer = if suite.problem().signature.returns == Type::Bool {
                    "`true` or `false`"
                } else {
                    "the answer"
                };
                Some(format!(
                    "a whole program must print {answer} and nothing else"
                ))
            }
            Err(_) => None,
        };
        Ok(Judgement {
            notes: note.into_iter().collect(),
            counterexample: Some(failure.counterexample(suite, self.solver.isolation())),
            diagnosis,
            ..Judgement::new(verdict, failure.message(suite))
        })
    }
}
