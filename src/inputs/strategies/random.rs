//! Random inputs, as many as the user asks for.

use crate::common::error::Result;
use crate::inputs::Phase;
use crate::inputs::generate::{Generator, MOST_RANDOM_WORK, MOST_SHAPED_SIZES};
use crate::inputs::strategy::{Plan, Proposal, Strategy};

/// One random case in this many is too large for the oracle, while the work allows.
const BEYOND_ORACLE_ODDS: usize = 21;
/// The work that those may take, for each random case of any size.
const WORK_PER_RANDOM_CASE: usize = 14;

pub struct Random;

impl Strategy for Random {
    fn phase(&self) -> Phase {
        Phase::RANDOM
    }

    fn rounds(&self, plan: &Plan) -> usize {
        plan.random_count.div_ceil(plan.scale.chunk)
    }

    fn propose(&self, plan: &Plan, round: usize) -> Result<Proposal> {
        // A long run is shared with the user's generator.
        if plan.oracle.has_generator() && round >= plan.scale.random_chunks && round % 4 >= 2 {
            return Ok(super::generated(plan, round, plan.count_in(round))?.into());
        }
        let mut generator = plan.generator(plan.domain, self.phase(), round);
        if round.is_multiple_of(2) {
            generator.shorten_tables();
        }
        generator.random(plan.count_in(round));
        Ok(generator.batch.into())
    }
}

impl Generator<'_> {
    /// Exactly `count` inputs unless the domain is hard to hit. Sizes that the oracle answers are
    /// spread evenly, and half of those inputs are steered.
    pub fn random(&mut self, count: usize) {
        let (least, oracle_limit) = self.small.sizes();
        let has_larger = !self.domain.is_covered_by(&self.small);
        let mut affordable = self.domain.sizes().1;
        while has_larger
            && affordable > 2 * oracle_limit + 1
            && self.work_at(affordable) > MOST_RANDOM_WORK
        {
            affordable = affordable * 3 / 4;
        }
        let small_sizes = oracle_limit - least + 1;
        let only_larger = has_larger && self.is_one_number();
        let (goal, mut turn) = (self.batch.len() + count, 0);
        for attempt in 1..=8 * count {
            let may_grow = has_larger
                && self.work < count * WORK_PER_RANDOM_CASE * if only_larger { 4 } else { 1 };
            if self.batch.len() == goal || (only_larger && !may_grow) {
                break;
            } else if may_grow && (only_larger || attempt % BEYOND_ORACLE_ODDS == 0) {
                let size = self
                    .rng
                    .size_between((oracle_limit + 1).min(affordable), affordable);
                self.push_random(size, false, true);
            } else if small_sizes > MOST_SHAPED_SIZES && attempt % 4 == 0 {
                // Taking sizes in turn would not get to the end of so many.
                let size = self.rng.size_between(least, oracle_limit);
                self.push_random(size, true, true);
            } else {
                self.push_random(
                    least + turn % small_sizes,
                    true,
                    turn / small_sizes % 2 == 1,
                );
                turn += 1;
            }
        }
    }
}
