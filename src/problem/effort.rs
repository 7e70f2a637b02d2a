//! How many steps a program takes, as far as that has been counted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::domain::{Domain, Sheet};

/// A size that a statement keeps this low may cost exponentially, whatever the other sizes are.
const LOW_BOUND: i128 = 32;

/// By the class of the guessed work, and by the greatest of the sizes that are kept low. Each entry
/// has the total work and steps of the inputs that were counted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Effort([BTreeMap<u32, [usize; 2]>; 2]);

/// There are four classes to each doubling of `work`.
fn keys(domain: &Domain, sheet: &Sheet, work: usize) -> [Option<u32>; 2] {
    let is_low = |&slot: &usize| {
        (domain.is_size(slot) || domain.is_size_like(slot))
            && (8..=LOW_BOUND).contains(&domain.range(slot).high)
    };
    let low = (0..domain.slots().len())
        .filter(is_low)
        .flat_map(|slot| &sheet[slot].values)
        .max();
    [
        Some((work.clamp(1, 1 << 30) as u128).pow(4).ilog2()),
        low.map(|&size| size as u32),
    ]
}

impl Effort {
    pub fn record(&mut self, domain: &Domain, sheet: &Sheet, work: usize, steps: usize) {
        for (table, key) in self.0.iter_mut().zip(keys(domain, sheet, work)) {
            if let Some([all_work, all_steps]) = key.map(|key| table.entry(key).or_default()) {
                (*all_work, *all_steps) = (
                    all_work.saturating_add(work.max(1)),
                    all_steps.saturating_add(steps),
                );
            }
        }
    }

    /// Goes by the nearest smaller inputs that were counted, if there are any.
    pub fn steps(&self, domain: &Domain, sheet: &Sheet, work: usize) -> Option<usize> {
        let estimates = self
            .0
            .iter()
            .zip(keys(domain, sheet, work))
            .filter_map(|(table, key)| {
                let (_, &[all_work, all_steps]) = table.range(..=key?).next_back()?;
                Some(work.saturating_mul(all_steps) / all_work)
            });
        estimates.max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::manifest::tests::problem;

    #[test]
    fn a_guess_follows_what_was_counted_nearby() {
        let keys = "signature = 'f(n: int) -> int'\nconstraints = '1 <= n <= 1000'";
        let (domain, mut effort) = (problem(keys).unwrap().domain, Effort::default());
        let sheet = domain.sheet(&[1]).unwrap();
        [4, 8, 16]
            .into_iter()
            .for_each(|size| effort.record(&domain, &sheet, size, 1 << size));
        let guesses = [2, 8, 9, 16].map(|work| effort.steps(&domain, &sheet, work));
        assert_eq!(guesses, [None, Some(256), Some(288), Some(65_536)]);
    }
}
