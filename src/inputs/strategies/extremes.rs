//! Parameters at their bounds: one or two with the others small, and then all of them, crossed.

use std::collections::HashSet;

use crate::common::error::Result;
use crate::common::rng::Rng;
use crate::domain::Sheet;
use crate::inputs::frame::Frame;
use crate::inputs::generate::Generator;
use crate::inputs::strategy::{Plan, Proposal, Strategy};
use crate::inputs::{Phase, varied};
use crate::value::Batch;

const MOST_WORK: usize = 150_000;
/// For the other dimensions, in turn.
const SIZES: [usize; 8] = [1, 3, 2, 5, 8, 4, 6, 12];

const MOST_CORNERS: usize = 96;

pub struct Extremes;

impl Strategy for Extremes {
    fn phase(&self) -> Phase {
        Phase::EDGES
    }

    fn rounds(&self, plan: &Plan) -> usize {
        usize::from(!plan.problem.domain.is_one_row() && plan.domain.slots().len() > 1)
    }

    fn propose(&self, plan: &Plan, _round: usize) -> Result<Proposal> {
        // Other strategies have the first rounds of this phase's random numbers.
        let (domain, mut generator) = (plan.domain, plan.generator(plan.domain, self.phase(), 2));
        let singles = domain.value_slots().filter(|&slot| domain.is_single(slot));
        let parameters: Vec<Vec<usize>> = singles
            .map(|slot| vec![slot])
            .chain(domain.size_groups())
            .collect();
        let mut rng = generator.rng.fork();
        for size in SIZES.into_iter().step_by(plan.scale.edge_stride.min(2)) {
            for (rank, own) in parameters.iter().enumerate() {
                // Every other time, a second parameter is at one of its bounds too.
                let other =
                    ((rank + size) % 2 == 0).then(|| &parameters[rng.below(parameters.len())]);
                let bounds = [(own, true)]
                    .into_iter()
                    .chain(other.map(|other| (other, rng.one_in(2))));
                let bounds: Vec<(usize, bool)> = bounds
                    .flat_map(|(slots, high)| slots.iter().map(move |&slot| (slot, high)))
                    .collect();
                let part = domain.narrowed(|slot, atoms| {
                    match bounds.iter().find(|(own, _)| *own == slot) {
                        Some(&(_, is_high)) => atoms.end(is_high),
                        None => atoms,
                    }
                });
                let frame = Frame::even(&part, size).shaken(&mut rng);
                let sheet = (frame.clone().sizes_work() <= MOST_WORK)
                    .then(|| varied::within(frame, &part, size, &mut rng));
                let is_affordable = |sheet: &Sheet| {
                    generator.work + 3 * domain.work(sheet).min(MOST_WORK) <= MOST_WORK
                };
                generator.push_sheet(sheet.flatten().filter(is_affordable), false);
            }
        }
        generator.work = 0;
        (0..MOST_CORNERS / plan.scale.edge_stride.min(2)).for_each(|_| generator.corner());
        let mut seen = HashSet::new();
        Ok(generator
            .batch
            .iter()
            .filter(|&input| seen.insert(input))
            .collect::<Batch>()
            .into())
    }
}

impl Generator<'_> {
    /// Each slot is at one of its bounds throughout. A size or a single number may be modest instead.
    fn corner(&mut self) {
        let (domain, rng) = (self.domain, &mut self.rng);
        let mut frame = Frame::even(domain, 1).shaken(rng);
        let end = |rng: &mut Rng, kinds: usize| {
            [i64::MIN, i64::MAX, i64::MAX, rng.between(2, 40)][rng.below(kinds)]
        };
        for group in domain.size_groups() {
            frame.resize(&group, end(rng, 4).max(1) as usize);
        }
        let kinds = |slot: usize| if domain.is_single(slot) { 4 } else { 2 };
        let ends: Vec<i64> = (0..domain.slots().len())
            .map(|slot| end(rng, kinds(slot)))
            .collect();
        let is_affordable = |work: usize| self.work + 8 * work.min(MOST_WORK) <= MOST_WORK;
        let sheet = is_affordable(frame.clone().sizes_work())
            .then(|| frame.build(|run, _| run.atoms.clamp(ends[run.slot])));
        self.push_sheet(
            sheet
                .flatten()
                .filter(|sheet| is_affordable(domain.work(sheet))),
            false,
        );
    }
}
