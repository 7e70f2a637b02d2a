//! How many steps a program takes, as far as that has been counted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// For each class of guessed work, the total work and steps of the inputs that were counted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Effort(BTreeMap<u32, [usize; 2]>);

/// Four classes to each doubling, so that even an exponential program is much alike within one.
fn class(work: usize) -> u32 {
    (work.clamp(1, 1 << 30) as u128).pow(4).ilog2()
}

impl Effort {
    pub fn record(&mut self, work: usize, steps: usize) {
        let [all_work, all_steps] = self.0.entry(class(work)).or_default();
        (*all_work, *all_steps) = (
            all_work.saturating_add(work.max(1)),
            all_steps.saturating_add(steps),
        );
    }

    /// Goes by the nearest class below, and is never less than `work`.
    pub fn steps(&self, work: usize) -> usize {
        let nearest = self.0.range(..=class(work)).next_back();
        nearest.map_or(work, |(_, &[all_work, all_steps])| {
            work.max(work.saturating_mul(all_steps) / all_work)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_follows_what_was_counted_nearby() {
        let mut effort = Effort::default();
        [4, 8, 16]
            .into_iter()
            .for_each(|size| effort.record(size, 1 << size));
        assert_eq!(
            [2, 8, 9, 16].map(|work| effort.steps(work)),
            [2, 256, 288, 65_536]
        );
    }
}
