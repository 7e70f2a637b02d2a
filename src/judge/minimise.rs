//! Shrinks a failure against the real solver.

use std::time::Duration;

use super::trial::{Cause, Failure, Trial, verdict_of};
use crate::common::error::{Error, Result};
use crate::domain::Domain;
use crate::inputs::shrink::{Attempt, shrink};
use crate::problem::Supply;
use crate::solver::Purpose;
use crate::value::Input;

/// Ends the shrinking of a solver that is slow on every case.
const MOST_TIME: Duration = Duration::from_secs(4);

impl Trial<'_> {
    /// A failure of the same kind on an input that is in `domain` and `admitted`, as small as
    /// `budget` of work can make it. Running out of time or memory is too costly to repeat.
    pub fn minimise(
        &mut self,
        failure: Failure,
        domain: &Domain,
        admitted: &dyn Fn(&Input) -> bool,
        budget: usize,
    ) -> Result<Failure> {
        if !failure.is_shrinkable() {
            return Ok(failure);
        }
        let (key, verdict) = (&self.suite.key, verdict_of(&failure.outcome));
        let signature = &key.problem.signature;
        let (deadline, isolation) = (self.solver.time_used() + MOST_TIME, self.solver.isolation());
        let smallest = shrink(
            &key.problem,
            domain,
            failure.input.clone(),
            budget,
            &mut |candidates| {
                let indices: Vec<usize> = (0..candidates.len())
                    .filter(|&index| admitted(&candidates[index]))
                    .collect();
                let inputs =
                    signature.encode_inputs(indices.iter().map(|&index| &candidates[index]));
                let (cases, kept) = match key.indexed_cases(inputs) {
                    // Constraints that were only observed may let through what no statement allows.
                    Err(Error::Problem(_)) if key.problem.supply == Supply::Observed => {
                        return Ok(Attempt::AllPassed);
                    }
                    answered => answered?,
                };
                let mut attempt = Attempt::AllPassed;
                self.solver
                    .outcomes(&cases.inputs, &mut |index, outcome, time_used| {
                        let is_costly = outcome
                            .as_ref()
                            .is_err_and(|fault| fault.kind.is_about_resources());
                        let fails =
                            !is_costly && !key.passes(isolation, &cases, index, &outcome)?;
                        if time_used > deadline {
                            attempt = Attempt::Stop;
                        } else if fails && verdict_of(&outcome) == verdict {
                            attempt = Attempt::Failed(indices[kept[index]]);
                        }
                        Ok(matches!(attempt, Attempt::AllPassed))
                    })?;
                Ok(attempt)
            },
        )?;
        if smallest == failure.input {
            return Ok(failure);
        }
        // The worker was not fresh, so the result needs confirming like any other.
        let case = key.cases(signature.encode_inputs([&smallest]))?;
        match self.afresh(Purpose::Confirm, &case, true)?.pop() {
            Some(outcome)
                if case.len() == 1
                    && !self.passes(&case, 0, &outcome)?
                    && verdict_of(&outcome) == verdict =>
            {
                Ok(self.failure(&case, 0, outcome, Cause::Input))
            }
            _ => Ok(failure),
        }
    }
}
