//! What the problem's own generator prints.

use crate::common::error::Result;
use crate::inputs::Phase;
use crate::inputs::strategy::{Plan, Proposal, Strategy};
use crate::problem::Supply;
use crate::value::Batch;

/// For a generator that only adds to the search.
const ROUNDS: usize = 2;
/// A round takes no more seeds once its inputs have this many words.
const MOST_WORDS: usize = 1 << 20;
/// So many seeds are tried first, to see how large the inputs are.
const FIRST_SEEDS: usize = 4;
/// How far apart the generator's seeds start, for runs whose own seeds are one apart.
const SEED_GAP: u64 = 1_000_000;

pub struct Generated;

impl Strategy for Generated {
    fn phase(&self) -> Phase {
        Phase::GENERATED
    }

    fn rounds(&self, plan: &Plan) -> usize {
        match plan.problem.supply {
            Supply::Built => ROUNDS * usize::from(plan.oracle.has_generator()),
            _ => plan.random_count.div_ceil(plan.scale.chunk),
        }
    }

    fn propose(&self, plan: &Plan, round: usize) -> Result<Proposal> {
        let count = match plan.problem.supply {
            Supply::Built => plan.scale.chunk,
            _ => plan.count_in(round),
        };
        Ok(generated(plan, round, count)?.into())
    }
}

/// The inputs for `count` seeds of `round`. In a default run these are 1, 2, 3 and so on, as in a
/// shell loop, since a generator may take its seed for a size.
pub fn generated(plan: &Plan, round: usize, count: usize) -> Result<Batch> {
    let first = (plan.seed.wrapping_sub(1).wrapping_mul(SEED_GAP))
        .wrapping_add((round * plan.scale.chunk) as u64);
    let seed = |index: usize| (first.wrapping_add(index as u64) % i32::MAX as u64) as i32 + 1;
    let seeds: Vec<i32> = (0..count).map(seed).collect();
    let inputs = bounded(&seeds, |seeds| plan.oracle.generate(plan.problem, seeds))?;
    let domain = plan.whole_domain;
    if plan.problem.supply != Supply::Built || plan.problem.domain.is_covered_by(domain) {
        return Ok(inputs);
    }
    let is_wanted = |words: &&[i32]| {
        domain
            .sheet(words)
            .is_some_and(|sheet| domain.is_in_ranges(&sheet))
    };
    Ok(inputs.iter().filter(is_wanted).collect())
}

/// What `generate` makes of the first of `seeds`: of them all, unless the inputs are large.
pub fn bounded(mut seeds: &[i32], generate: impl Fn(&[i32]) -> Result<Batch>) -> Result<Batch> {
    let (mut inputs, mut count) = (Batch::default(), FIRST_SEEDS);
    while let Some(next @ [_, ..]) = seeds.split_off(..count.min(seeds.len())) {
        inputs.extend(generate(next)?.iter());
        count = MOST_WORDS.saturating_sub(inputs.word_count()) * inputs.len()
            / inputs.word_count().max(1);
    }
    Ok(inputs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_inputs_take_fewer_seeds() {
        let seeds = Vec::from_iter(1..=256);
        let made = |words: usize| {
            let input = vec![0; words];
            bounded(&seeds, |seeds| {
                Ok(seeds.iter().map(|_| &input[..]).collect())
            })
            .unwrap()
            .len()
        };
        assert_eq!(
            [made(10), made(MOST_WORDS / 16), made(MOST_WORDS)],
            [256, 16, 4]
        );
    }
}
