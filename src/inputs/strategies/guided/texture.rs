//! What an input's values are like, in a few coarse measures.

use crate::domain::{Domain, Role, Sheet};

const MAGNITUDES: [u64; 4] = [12, 50, 250, 100_000];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    /// How many of [`MAGNITUDES`] the greatest integer exceeds.
    pub magnitude: usize,
    /// Whether the integers in its lists are all above 2 in magnitude. A 1 makes many problems easy.
    pub is_raised: bool,
    /// How much of its lists are runs and ramps: under a third, under two thirds, or more.
    pub regularity: usize,
}

impl Texture {
    pub fn of(domain: &Domain, sheet: &Sheet) -> Self {
        let (mut least, mut greatest, mut triples, mut straight) = (u64::MAX, 0, 0, 0);
        for slot in domain.value_slots() {
            let values = &sheet[slot].values;
            triples += values.len().saturating_sub(2);
            straight += values
                .array_windows()
                .filter(|[a, b, c]| b.wrapping_sub(*a) == c.wrapping_sub(*b))
                .count();
            if matches!(domain.slots()[slot].role, Role::Number { .. }) {
                let magnitudes = values.iter().map(|value| value.unsigned_abs());
                greatest = magnitudes.clone().fold(greatest, u64::max);
                least = magnitudes
                    .filter(|_| !domain.is_single(slot))
                    .fold(least, u64::min);
            }
        }
        Self {
            magnitude: MAGNITUDES.partition_point(|&own| own < greatest),
            is_raised: least > 2,
            regularity: 3 * straight / (triples + 1),
        }
    }

    /// How well the other phases have covered its kind: they are full of runs, ramps, and tiny or huge values.
    pub fn staleness(self) -> usize {
        let is_middling = (1..MAGNITUDES.len() - 1).contains(&self.magnitude);
        [1, 2, 12][self.regularity]
            * if is_middling { 1 } else { 4 }
            * if self.is_raised { 1 } else { 2 }
    }
}
