//! Random inputs whose values share a scale and a structure.
//!
//! Values of middle size are a blind spot: enumeration stops short of them, and uniform values from a
//! huge range have nothing to do with each other.

use super::frame::Frame;
use super::relate::related;
use crate::common::rng::Rng;
use crate::domain::{Atoms, Domain, Run, Sheet};

/// How the values of one slot are drawn, as distances from the simplest.
#[derive(Clone)]
enum Style {
    Within,
    /// In the upper two thirds of the scale, so that none dwarfs another.
    Band,
    /// From a few values, as shares of the scale.
    Pool(Vec<f64>),
    /// As `Within`, and then all are multiplied by this.
    Multiples(i64),
    /// Each is at most this far from the last, and above it if the walk only rises.
    Walk {
        step: i64,
        only_rises: bool,
    },
    /// One value, and now and then the next.
    Sparse(usize),
    /// Numbers that read alike when they are written side by side, as in a key of joined strings.
    Digits,
    /// From the ends of the range inwards.
    Ends,
}

#[derive(Clone)]
struct Manner {
    scale: i64,
    style: Style,
    has_negatives: bool,
    last: i64,
}

/// A number from 1 to `most`, with each power of two about as likely as any other.
pub fn magnitude(most: i64, rng: &mut Rng) -> i64 {
    rng.size_between(1, most.max(1) as usize) as i64
}

impl Manner {
    fn choose(widest: i64, rng: &mut Rng) -> Self {
        // The letters of a string match by chance only if there are few.
        let is_tiny = rng.one_in(if widest <= 64 { 2 } else { 12 });
        let scale = match rng.below(10) {
            _ if is_tiny => rng.between(1, 3),
            0..=5 => rng.size_between(8, 127) as i64,
            6..=8 => magnitude(widest, rng).max(2),
            _ => widest,
        };
        let style = match rng.below(16) {
            0..=3 | 12 => Style::Within,
            4 | 5 | 13 => Style::Band,
            14 => Style::Sparse(rng.pick(&[4, 8, 16])),
            15 => Style::Digits,
            6 | 7 => Style::Pool(
                (0..rng.between(2, 5))
                    .map(|_| rng.below(1_001) as f64 / 1e3)
                    .collect(),
            ),
            8 => Style::Multiples(rng.pick(&[2, 2, 3, 5, 10])),
            9 | 10 => Style::Walk {
                step: rng.between(1, 5),
                only_rises: !rng.one_in(3),
            },
            _ => Style::Ends,
        };
        Self {
            scale,
            style,
            has_negatives: !rng.one_in(3),
            last: 0,
        }
    }

    fn item(&mut self, atoms: Atoms, rng: &mut Rng) -> i64 {
        let base = atoms.simplest();
        let room = atoms.high.abs_diff(base).max(atoms.low.abs_diff(base));
        let scale = room.min(self.scale as u64) as i64;
        let is_negative =
            base == atoms.high || self.has_negatives && atoms.low < base && rng.one_in(2);
        let distance = match &self.style {
            Style::Within | Style::Multiples(_) => rng.between(0, scale),
            Style::Band => rng.between(scale / 3, scale),
            Style::Sparse(odds) => i64::from(rng.one_in(*odds)),
            Style::Digits => {
                return atoms
                    .clamp(rng.pick(&[1, 11, 1, 11, 2, 12][..2 + 2 * (scale % 3) as usize]));
            }
            Style::Pool(shares) => (rng.pick(shares) * scale as f64) as i64,
            &Style::Walk { step, only_rises } => {
                let next = self.last + rng.between(if only_rises { 1 } else { -step }, step);
                return atoms
                    .clamp(i128::from(base) + i128::from(std::mem::replace(&mut self.last, next)));
            }
            Style::Ends => {
                let (inset, end) = (
                    i128::from(rng.between(0, scale.min(3))),
                    rng.pick(&[atoms.low, atoms.high, atoms.high, base]),
                );
                return atoms
                    .clamp(i128::from(end) + if end == atoms.high { -inset } else { inset });
            }
        };
        atoms.clamp(i128::from(base) + i128::from(distance) * if is_negative { -1 } else { 1 })
    }

    /// A single number is most often a target or a count for the `size` items around it.
    fn single(&self, atoms: Atoms, size: usize, rng: &mut Rng) -> i64 {
        let most = match rng.below(12) {
            0 => return atoms.high,
            1 => return atoms.low,
            2..=4 => size as i64,
            _ => self
                .scale
                .saturating_mul(rng.pick(&[1, 2, 3, 4, size.max(2) as i64 / 2])),
        };
        let [least, most] =
            [-most, most].map(|end| atoms.clamp(i128::from(atoms.simplest()) + i128::from(end)));
        rng.between(least, most)
    }
}

/// One input whose largest dimension is `size`.
pub fn input(domain: &Domain, size: usize, rng: &mut Rng) -> Option<Sheet> {
    let frame = Frame::random(domain, size, rng);
    within(frame, domain, size, rng)
}

/// The same, with the sizes of `frame`.
pub fn within(frame: Frame, domain: &Domain, size: usize, rng: &mut Rng) -> Option<Sheet> {
    let widths = domain
        .value_slots()
        .map(|slot| domain.atoms(slot).count().min(1 << 62) as i64);
    let widest = widths.max().unwrap_or(1);
    let (shared, is_shared) = (Manner::choose(widest, rng), !rng.one_in(3));
    let own = |_| {
        if is_shared {
            shared.clone()
        } else {
            Manner::choose(widest, rng)
        }
    };
    let mut manners: Vec<Manner> = (0..domain.slots().len()).map(own).collect();
    let sheet = frame.build(|run: &Run, _| match domain.is_single(run.slot) {
        true => manners[run.slot].single(run.atoms, size, rng),
        false => manners[run.slot].item(run.atoms, rng),
    })?;
    let factor = |slot: usize| {
        if let Style::Multiples(unit) = manners[slot].style {
            unit
        } else {
            1
        }
    };
    let sheet = multiplied(domain, sheet, factor)?;
    let is_related = domain.value_slots().count() > 1 && rng.one_in(2);
    Some(
        (0..3)
            .filter(|_| is_related)
            .find_map(|_| related(domain, &sheet, rng))
            .unwrap_or(sheet),
    )
}

/// `sheet` with the integers in each slot's lists times its `factor`. Single numbers stay as they
/// are, so a target is often no multiple.
pub fn multiplied(
    domain: &Domain,
    mut sheet: Sheet,
    factor: impl Fn(usize) -> i64,
) -> Option<Sheet> {
    let lists = domain
        .value_slots()
        .filter(|&slot| domain.is_integer(slot) && !domain.is_single(slot));
    let mut has_changed = false;
    for slot in lists.filter(|&slot| factor(slot) != 1) {
        sheet[slot]
            .values
            .iter_mut()
            .for_each(|value| *value = value.saturating_mul(factor(slot)));
        has_changed = true;
    }
    if has_changed {
        domain.mended(&sheet)
    } else {
        Some(sheet)
    }
}
