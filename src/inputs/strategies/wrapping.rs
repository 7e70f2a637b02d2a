//! Inputs on which arithmetic that wraps around gives a plausible value, and so goes unnoticed elsewhere.

use crate::common::error::Result;
use crate::inputs::Phase;
use crate::inputs::frame::Frame;
use crate::inputs::generate::Generator;
use crate::inputs::strategy::{Plan, Proposal, Strategy};

const MOST_WORK: usize = 20_000;
const TOTALS: [i64; 2] = [1 << 31, 1 << 32];
/// A hash of 32 bits collides from 128 letters on, and one of 64 bits from 1,024.
const THUE_MORSE_LENGTHS: [usize; 4] = [128, 256, 1_024, 2_048];

pub struct Wrapping;

impl Strategy for Wrapping {
    fn phase(&self) -> Phase {
        Phase::EDGES
    }

    fn rounds(&self, plan: &Plan) -> usize {
        usize::from(plan.problem.steering().is_none())
    }

    fn propose(&self, plan: &Plan, _round: usize) -> Result<Proposal> {
        let mut generator = plan.generator(plan.domain, self.phase(), 0);
        TOTALS
            .into_iter()
            .for_each(|total| generator.with_total(total));
        THUE_MORSE_LENGTHS
            .into_iter()
            .for_each(|len| generator.thue_morse(len));
        Ok(generator.batch.into())
    }
}

impl Generator<'_> {
    fn affords(&self, size: usize) -> bool {
        size <= self.domain.sizes().1 && self.work.saturating_add(self.work_at(size)) <= MOST_WORK
    }

    /// As few items as can have `total` for their sum, which 32 bits take for 0 or for their least value.
    fn with_total(&mut self, total: i64) {
        let domain = self.domain;
        for slot in domain
            .value_slots()
            .filter(|&slot| domain.is_integer(slot) && !domain.is_single(slot))
        {
            let high = domain.range(slot).high.clamp(1, total.into()) as i64;
            let size = (total + high - 1) / high;
            if self.affords(size as usize) {
                let sheet =
                    Frame::even(domain, size as usize).build(|run, index| match run.slot == slot {
                        true => run.near(high.min(total - high * index as i64)),
                        false => run.atoms.simplest(),
                    });
                self.push_sheet(sheet, false);
            }
        }
    }

    /// `abbabaab…`, and its opposite in every other list. Any polynomial hash modulo a power of two
    /// takes the two for the same.
    fn thue_morse(&mut self, len: usize) {
        if self.affords(len) {
            let sheet = Frame::even(self.domain, len).build(|run, index| {
                let rank = self
                    .domain
                    .value_slots()
                    .position(|slot| slot == run.slot)
                    .unwrap_or(0);
                run.atoms
                    .simplest()
                    .saturating_add(i64::from((index.count_ones() + rank as u32) % 2))
            });
            self.push_sheet(sheet, false);
        }
    }
}
