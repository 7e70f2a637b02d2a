//! What a problem's own solver costs, so that the guided search can keep to its budget.

use super::counter::Counter;
use super::trusted::Program;
use crate::common::error::Result;
use crate::common::rng::Rng;
use crate::inputs::generate::Generator;
use crate::problem::{Effort, Problem};
use crate::value::Batch;

const LARGEST_COUNTED: usize = 200;

/// Counts the steps of `program` on random inputs of rising size. Time would not do, as a seed
/// must give one search on any machine.
pub fn count(program: &Program, problem: &Problem) -> Result<Effort> {
    let count = || {
        let (domain, mut effort) = (problem.answerable_domain(), Effort::default());
        let copy =
            program.with_solver(&Batch::default(), |solver| Ok(solver.counting_copy(false)))?;
        let Some(mut counter) = copy.map(Counter::new) else {
            return Ok(effort);
        };
        let sizes = std::iter::successors(Some(2), |size| Some(size + 1 + size / 4));
        let mut steps_left = 2 * counter.most_steps();
        for size in sizes.take_while(|&size| size <= domain.sizes().1.min(LARGEST_COUNTED)) {
            let mut generator = Generator::new(problem, domain, Rng::new(0, size as u64));
            (0..4).for_each(|_| generator.sized(size));
            for input in generator.batch.iter() {
                let steps = counter.run_one(input)?.map_or(0, |own| own.steps());
                if let Some(sheet) = domain.sheet(input).filter(|_| steps > 0) {
                    effort.record(domain, &sheet, domain.work(&sheet), steps);
                }
                steps_left = steps_left.saturating_sub(steps);
            }
            if steps_left == 0 {
                break;
            }
        }
        Result::<_>::Ok(effort)
    };
    let subject = format!("steps {} {}", problem.constraints, problem.reach.text);
    program.remembered(&subject, count)
}
