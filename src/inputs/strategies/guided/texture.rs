//! What an input's values are like, in a few coarse measures.

use crate::domain::{Domain, Role, Sheet};

const MAGNITUDES: [u64; 4] = [12, 50, 250, 100_000];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    /// How many of [`MAGNITUDES`] the greatest integer exceeds.
    pub magnitude: usize,
    /// Whether the integers in its lists are all above 2 in magnitude. A 1 makes many problems easy.
    pub is_raised: bool,
    /// How much of its lists are runs and ramps: under a third, under two thirds, or more. Numbers
    /// that are crowded together in a wide range count as a ramp, and so does a list too short to have a pattern.
    pub regularity: usize,
}

impl Texture {
    pub fn of(domain: &Domain, sheet: &Sheet) -> Self {
        let (mut least, mut greatest, mut triples, mut straight) = (u64::MAX, 0, 0, 0);
        for slot in domain.value_slots() {
            let values = &sheet[slot].values;
            let is_number = matches!(domain.slots()[slot].role, Role::Number { .. });
            let span = values
                .iter()
                .max()
                .zip(values.iter().min())
                .map_or(0, |(most, least)| most.abs_diff(*least));
            let is_crowded = is_number
                && span < 2 * values.len() as u64
                && domain.atoms(slot).count() > 4 * values.len() as u128 + 64;
            let own = values
                .array_windows()
                .filter(|[a, b, c]| b.wrapping_sub(*a) == c.wrapping_sub(*b));
            triples += values.len().saturating_sub(2);
            straight += if is_crowded {
                values.len().saturating_sub(2)
            } else {
                own.count()
            };
            if is_number {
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
            regularity: (3 * straight).checked_div(triples).unwrap_or(2).min(2),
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
