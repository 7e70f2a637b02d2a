//! The smallest input on which two solvers differ.

use std::time::{Duration, Instant};

use super::Suite;
use super::stage::Chunks;
use super::trial::PHASE_TIME;
use super::trial::{Trial, verdict_of};
use crate::common::error::Result;
use crate::common::fault::FaultKind;
use crate::inputs::Phase;
use crate::inputs::shrink::{Attempt, shrink};
use crate::problem::{Cases, Standing, Supply};
use crate::solver::{Isolation, Outcome, Purpose, Solver};
use crate::value::{Input, is_smaller};

const SHRINK_WORK: usize = 2_000_000;

pub struct Difference {
    pub input: Input,
    pub expected: Vec<i32>,
    /// Each side's outcome, and whether it is right.
    pub sides: [(Outcome, bool); 2],
}

pub struct Pair<'a> {
    pub suite: &'a Suite,
    pub solvers: [&'a mut dyn Solver; 2],
    /// Whether time ran out before every case was compared.
    pub is_partial: bool,
}

impl Pair<'_> {
    /// `failures` are inputs that one of the two is known to get wrong.
    pub fn search(&mut self, failures: &[Input]) -> Result<Option<Difference>> {
        let mut smallest_first: Vec<Phase> = self.suite.phases().collect();
        smallest_first.sort_by_key(|&phase| phase != Phase::SMALL);
        let (suite, mut smallest) = (self.suite, self.search_phases(&smallest_first)?);
        for input in failures {
            let would_improve = smallest
                .as_ref()
                .is_none_or(|smallest| is_smaller(input, &smallest.input));
            if would_improve && suite.problem().can_try(input) && suite.key.is_judged(input)? {
                let case = suite
                    .key
                    .cases(suite.problem().signature.encode_inputs([input]))?;
                smallest = self.confirmed(&case)?.or(smallest);
            }
        }
        Ok(smallest)
    }

    /// For two solvers that are right wherever the answer is known.
    pub fn search_unchecked(&mut self) -> Result<Option<Difference>> {
        self.search_phases(&[Phase::UNCHECKED])
    }

    fn search_phases(&mut self, phases: &[Phase]) -> Result<Option<Difference>> {
        let suite = self.suite;
        for &phase in phases {
            let deadline = self.time_used() + 2 * PHASE_TIME;
            let found = suite.with_chunks(phase, |chunks| self.compare(phase, chunks, deadline))?;
            self.is_partial |= self.time_used() >= deadline;
            if let Some(difference) = found {
                return if phase == Phase::SMALL || suite.problem().supply == Supply::Opaque {
                    Ok(Some(difference))
                } else {
                    self.shrunk(difference).map(Some)
                };
            }
        }
        Ok(None)
    }

    fn compare(
        &mut self,
        phase: Phase,
        chunks: &mut Chunks,
        deadline: Duration,
    ) -> Result<Option<Difference>> {
        let (started, wall_limit) = (
            Instant::now(),
            self.suite
                .settings
                .time
                .filter(|_| phase == self.suite.plan().open_phase()),
        );
        for cases in chunks {
            let (cases, mut from) = (cases?, 0);
            while let Some(index) = self.first_differing(&cases, from, deadline)? {
                match self.confirmed(&cases.picked([index]))? {
                    Some(difference) => return Ok(Some(difference)),
                    None => from = index + 1,
                }
            }
            if self.time_used() >= deadline
                || wall_limit.is_some_and(|limit| started.elapsed() >= limit)
            {
                break;
            }
        }
        Ok(None)
    }

    /// How the two differ on the one input of `case` in fresh workers, if they do.
    fn confirmed(&mut self, case: &Cases) -> Result<Option<Difference>> {
        let (suite, key) = (self.suite, &self.suite.key);
        let [old, new] = self.solvers.each_mut().map(|solver| {
            let mut trial = Trial::new(suite, &mut **solver);
            let outcome = match trial.afresh(Purpose::Confirm, case, true)?.remove(0) {
                Err(fault) if fault.kind.is_about_resources() => trial.measure(case, fault.kind)?,
                outcome => outcome,
            };
            let is_right = outcome.is_ok() && trial.passes(case, 0, &outcome)?;
            Result::<_>::Ok((outcome, is_right))
        });
        let sides = [old?, new?];
        let input = key.problem.signature.decode_input(case.inputs.get(0));
        Ok(self
            .differ(case, 0, &sides[0].0, &sides[1].0)?
            .then(|| Difference {
                input,
                expected: case.expected.get(0).to_vec(),
                sides,
            }))
    }

    fn time_used(&self) -> Duration {
        self.solvers.iter().map(|solver| solver.time_used()).sum()
    }

    /// Two right answers are the same, and so are two faults with one verdict, unless they are answers of the wrong type.
    fn differ(&self, cases: &Cases, index: usize, old: &Outcome, new: &Outcome) -> Result<bool> {
        let (key, input, expected) = (
            &self.suite.key,
            cases.inputs.get(index),
            cases.expected.get(index),
        );
        let isolation = self
            .solvers
            .iter()
            .map(|solver| solver.isolation())
            .max()
            .unwrap_or(Isolation::Worker);
        let accepts =
            |expected: &[i32], answer: &[i32]| key.accepts(isolation, input, expected, answer);
        let has_oracle = key.problem.standing() != Standing::Baseline;
        Ok(match (old, new) {
            // A rewrite is often there to be quicker.
            (Err(old), _) if !has_oracle && old.kind.is_about_resources() => false,
            // With no right answer to go by, each must do in place of the other.
            (Ok(old), Ok(new)) if expected.is_empty() => {
                !(accepts(old, new)? && accepts(new, old)?)
            }
            (Ok(old), Ok(new)) => {
                old != new && !(accepts(expected, old)? && accepts(expected, new)?)
            }
            (Err(old), Err(new)) if old.kind == FaultKind::Malformed => old != new,
            (Err(_), Err(_)) => verdict_of(old) != verdict_of(new),
            _ => true,
        })
    }

    fn first_differing(
        &mut self,
        cases: &Cases,
        from: usize,
        deadline: Duration,
    ) -> Result<Option<usize>> {
        let rest = cases.picked(from..cases.len());
        let share = deadline.saturating_sub(self.time_used()) / 2;
        let [old, new] = self.solvers.each_mut().map(|solver| {
            let (mut outcomes, deadline) = (Vec::new(), solver.time_used() + share);
            solver
                .outcomes(&rest.inputs, &mut |_, outcome, time_used| {
                    Ok((outcomes.push(outcome), time_used < deadline).1)
                })
                .map(|()| outcomes)
        });
        let (old, new) = (old?, new?);
        self.is_partial |= old.len().min(new.len()) < rest.len();
        for (index, (old, new)) in old.iter().zip(&new).enumerate() {
            if self.differ(&rest, index, old, new)? {
                return Ok(Some(from + index));
            }
        }
        Ok(None)
    }

    fn shrunk(&mut self, difference: Difference) -> Result<Difference> {
        let (suite, deadline) = (self.suite, self.time_used() + 2 * PHASE_TIME);
        let signature = &suite.problem().signature;
        let is_answerable = suite.domain.contains(&difference.input);
        let domain = if is_answerable {
            &suite.domain
        } else {
            &suite.whole_domain
        };
        let smallest = shrink(
            suite.problem(),
            domain,
            difference.input.clone(),
            SHRINK_WORK,
            &mut |candidates| {
                let (cases, kept) = suite
                    .key
                    .indexed_cases(signature.encode_inputs(candidates))?;
                let found = self.first_differing(&cases, 0, deadline)?;
                Ok(if self.time_used() >= deadline {
                    Attempt::Stop
                } else {
                    found.map_or(Attempt::AllPassed, |index| Attempt::Failed(kept[index]))
                })
            },
        )?;
        if smallest == difference.input {
            return Ok(difference);
        }
        Ok(self
            .confirmed(&suite.key.cases(signature.encode_inputs([&smallest]))?)?
            .unwrap_or(difference))
    }
}
