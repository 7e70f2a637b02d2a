//! The atoms that a slot may hold are numbered without gaps, so that strategies need only ranges.

use std::sync::Arc;

use super::interval::Interval;

/// The atoms that are numbered `low..=high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atoms {
    pub low: i64,
    pub high: i64,
}

impl Atoms {
    pub fn range(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub fn clamp(self, number: impl Into<i128>) -> i64 {
        number.into().clamp(self.low.into(), self.high.into()) as i64
    }

    /// Only the greatest, or only the least.
    pub fn end(self, is_high: bool) -> Self {
        let end = if is_high { self.high } else { self.low };
        Self::range(end, end)
    }

    /// The number closest to zero.
    pub fn simplest(self) -> i64 {
        self.clamp(0)
    }

    pub fn count(self) -> u128 {
        u128::from(self.high.abs_diff(self.low)) + 1
    }

    /// The `count` numbers closest to zero.
    pub fn nearest_zero(self, count: u64) -> Self {
        let span = i128::from(count) - 1;
        let high = self.clamp(i128::from(self.clamp(-i128::from(count / 2))) + span);
        Self::range(self.clamp(i128::from(high) - span), high)
    }
}

#[derive(Clone, Debug, Default)]
pub enum Numbering {
    /// Each atom is its own number.
    #[default]
    Plain,
    /// Those that leave `remainder` when divided by `step`.
    Stride { step: i64, remainder: i64 },
    /// These, in rising order.
    Set(Arc<[i64]>),
}

impl Numbering {
    pub fn atom(&self, number: i64) -> i64 {
        match self {
            Self::Plain => number,
            Self::Stride { step, remainder } => number.wrapping_mul(*step).wrapping_add(*remainder),
            Self::Set(atoms) => atoms[number as usize],
        }
    }

    /// That of the greatest atom which is not above `atom`.
    pub fn number(&self, atom: impl Into<i128>) -> i128 {
        let atom = atom.into();
        match self {
            Self::Plain => atom,
            Self::Stride { step, remainder } => {
                (atom - i128::from(*remainder)).div_euclid((*step).into())
            }
            Self::Set(atoms) => atoms.partition_point(|&own| i128::from(own) <= atom) as i128 - 1,
        }
    }

    pub fn has(&self, atom: i64) -> bool {
        match self {
            Self::Plain => true,
            Self::Stride { step, remainder } => atom.rem_euclid(*step) == *remainder,
            Self::Set(atoms) => atoms.binary_search(&atom).is_ok(),
        }
    }

    /// The numbers of the atoms in `range`, if there are any. It must fit in 64 bits.
    pub fn within(&self, range: Interval) -> Option<Atoms> {
        let (low, high) = (self.number(range.low - 1) + 1, self.number(range.high));
        (low <= high).then(|| Atoms::range(low as i64, high as i64))
    }

    /// `range` without the gaps at its ends.
    pub fn snapped(&self, range: Interval) -> Interval {
        let atom = |number: i128| match self {
            Self::Plain => number,
            Self::Stride { step, remainder } => number * i128::from(*step) + i128::from(*remainder),
            Self::Set(atoms) => atoms[number as usize].into(),
        };
        match (self.number(range.low - 1) + 1, self.number(range.high)) {
            (low, high) if low <= high => Interval::new(atom(low), atom(high)),
            _ => Interval::new(1, 0),
        }
    }

    /// The atoms that are numbered `atoms`.
    pub fn interval(&self, atoms: Atoms) -> Interval {
        Interval::new(self.atom(atoms.low).into(), self.atom(atoms.high).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_numbered_without_its_gaps() {
        let odd = Numbering::Stride {
            step: 2,
            remainder: 1,
        };
        let set = Numbering::Set([2, 3, 7].into());
        assert_eq!(odd.snapped(Interval::new(-4, 4)), Interval::new(-3, 3));
        assert_eq!(odd.within(Interval::new(-4, 4)).map(Atoms::count), Some(4));
        assert_eq!(set.within(Interval::new(3, 99)), Some(Atoms::range(1, 2)));
        assert_eq!(set.within(Interval::new(4, 6)), None);
    }
}
