//! One parameter at a bound, with the others small enough for the work to get done.

use crate::common::error::Result;
use crate::domain::Sheet;
use crate::inputs::frame::Frame;
use crate::inputs::strategy::{Plan, Proposal, Strategy};
use crate::inputs::{Phase, varied};

const MOST_WORK: usize = 150_000;
/// For the other dimensions, in turn.
const SIZES: [usize; 8] = [1, 3, 2, 5, 8, 4, 6, 12];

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
        Ok(generator.batch.into())
    }
}
