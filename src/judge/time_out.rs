//! Shrinks a time-out by its counted steps, since timing each try would cost the whole limit.

use super::counter::Counter;
use super::trial::{Cause, Failure, Trial};
use crate::common::error::Result;
use crate::common::fault::FaultKind;
use crate::domain::{Domain, Sheet};
use crate::inputs::resize::is_dimension;
use crate::inputs::shrink::{Attempt, shrink};
use crate::solver::Purpose;
use crate::value::{Input, is_smaller};

/// Steps that leap by this factor from one size to the next come of a loop that never ends.
const LEAP: usize = 1_000;
/// How many tries of an endless loop may be run until they are cut off.
const MOST_CUT_OFF: usize = 24;
const SHRINK_WORK: usize = 200_000;

struct Gauge<'a> {
    counter: Counter,
    domain: &'a Domain,
}

/// The steps at rising sizes, and the first input that was cut off.
struct Ladder {
    rungs: Vec<(usize, usize)>,
    top: Sheet,
}

impl Gauge<'_> {
    /// `usize::MAX` if it was cut off.
    fn steps(&mut self, input: &Input) -> Result<usize> {
        let counted = self.counter.run_one(&self.domain.words(input))?;
        Ok(counted.map_or(0, |own| {
            if own.is_cut_off {
                usize::MAX
            } else {
                own.steps()
            }
        }))
    }

    /// `sheet` with no dimension above `size`.
    fn cut(&self, sheet: &Sheet, size: usize) -> Option<Sheet> {
        let domain = self.domain;
        domain
            .capped(|slot| is_dimension(domain, slot).then_some(size))
            .mended(sheet)
    }

    fn ladder(&mut self, sheet: &Sheet) -> Result<Option<Ladder>> {
        let dimensions =
            (0..self.domain.slots().len()).filter(|&slot| is_dimension(self.domain, slot));
        let largest = dimensions
            .flat_map(|slot| &sheet[slot].values)
            .map(|size| size.unsigned_abs() as usize)
            .max();
        let (mut rungs, mut size) = (Vec::new(), 2);
        while let Some(own) = self.cut(sheet, size) {
            match self.steps(&self.domain.input(&own))? {
                usize::MAX => return Ok(Some(Ladder { rungs, top: own })),
                _ if Some(size) >= largest => break,
                steps => rungs.push((size, steps)),
            }
            size = size.saturating_add(1 + size / if size < 64 { 8 } else { 2 });
        }
        Ok(None)
    }

    /// A smaller input that should take too long as well.
    fn smaller(&mut self, trial: &Trial, input: &Input) -> Result<Option<Input>> {
        let domain = self.domain;
        let Some(mut sheet) = domain.sheet(&domain.words(input)) else {
            return Ok(None);
        };
        let Some(Ladder { rungs, top }) = self.ladder(&sheet)? else {
            return Ok(None);
        };
        let Some(&(size, steps)) = rungs
            .last()
            .filter(|&&(_, steps)| steps.saturating_mul(LEAP) > self.counter.most_steps())
        else {
            return self.endless(trial, domain.input(&top)).map(Some);
        };
        let mut plain = sheet.clone();
        for slot in domain
            .value_slots()
            .filter(|&slot| !is_dimension(domain, slot))
        {
            plain[slot].values.fill(
                domain.slots()[slot]
                    .numbering
                    .atom(domain.atoms(slot).simplest()),
            );
        }
        if let Some(own) = self.cut(&plain, size)
            && self.steps(&domain.input(&own))? >= steps
        {
            sheet = plain;
        }
        let size = size_for(&rungs, self.counter.too_many_steps());
        Ok(size
            .and_then(|size| self.cut(&sheet, size))
            .map(|sheet| domain.input(&sheet)))
    }

    fn endless(&mut self, trial: &Trial, input: Input) -> Result<Input> {
        let mut tries = 0..MOST_CUT_OFF;
        shrink(
            trial.suite.problem(),
            self.domain,
            input,
            SHRINK_WORK,
            &mut |candidates| {
                for (index, candidate) in candidates.iter().enumerate() {
                    if self.steps(candidate)? == usize::MAX {
                        return Ok(tries
                            .next()
                            .map_or(Attempt::Stop, |_| Attempt::Failed(index)));
                    }
                }
                Ok(Attempt::AllPassed)
            },
        )
    }
}

/// The size at which the steps reach `goal`, if they go on as a power of it. Exponential steps get
/// there sooner, so this errs on the large side.
fn size_for(rungs: &[(usize, usize)], goal: u64) -> Option<usize> {
    let (&(size, steps), earlier) = rungs.split_last()?;
    let &(lower, fewer) = earlier
        .iter()
        .rfind(|&&(_, fewer)| 4 * fewer <= steps)
        .filter(|own| own.1 > 0)?;
    let power = (steps as f64 / fewer as f64).ln() / (size as f64 / lower as f64).ln();
    Some((size as f64 * (goal as f64 / steps as f64).powf(1.0 / power)).ceil() as usize)
}

impl Trial<'_> {
    /// A smaller input than that of `failure` on which the solver runs out of time, if one is found.
    pub fn shrink_time_out(&mut self, failure: Failure) -> Result<Failure> {
        let key = &self.suite.key;
        let Some(copy) = self.solver.counting_copy(true) else {
            return Ok(failure);
        };
        let mut gauge = Gauge {
            counter: Counter::new(copy),
            domain: &key.problem.domain,
        };
        let Some(input) = gauge
            .smaller(self, &failure.input)?
            .filter(|own| is_smaller(own, &failure.input))
        else {
            return Ok(failure);
        };
        let case = key.cases(key.problem.signature.encode_inputs([&input]))?;
        Ok(match self.afresh(Purpose::Measure, &case, true)?.pop() {
            Some(Err(fault)) if fault.kind == FaultKind::Time => {
                self.failure(&case, 0, Err(fault), Cause::Input)
            }
            _ => failure,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_for_a_goal_is_enough_and_not_much_more() {
        let rungs =
            |steps: fn(usize) -> usize| Vec::from_iter((2..=18).map(|size| (size, steps(size))));
        assert!(
            (1_000..=1_001).contains(&size_for(&rungs(|size| size * size), 1_000_000).unwrap())
        );
        assert!((30..=40).contains(&size_for(&rungs(|size| 1 << size), 1 << 30).unwrap()));
        assert_eq!(size_for(&rungs(|_| 7), 100), None);
    }
}
