//! Small random changes to an input, which keep most of what made it interesting.

use super::relate::related;
use super::resize::rearrange;
use super::varied::magnitude;
use crate::common::clues::Literals;
use crate::common::rng::Rng;
use crate::domain::{Domain, Role, Sheet};

pub struct Mutator<'a> {
    domain: &'a Domain,
    literals: &'a Literals,
    /// The sizes that can change, in groups that do so together.
    groups: Vec<Vec<usize>>,
    /// The slots that hold values or the shape of a tree.
    slots: Vec<usize>,
}

impl<'a> Mutator<'a> {
    pub fn new(domain: &'a Domain, literals: &'a Literals) -> Self {
        let mut groups = domain.size_groups();
        groups.retain(|group| domain.range(group[0]).low < domain.range(group[0]).high);
        let slots = (0..domain.slots().len())
            .filter(|&slot| !domain.is_size(slot))
            .collect();
        Self {
            domain,
            literals,
            groups,
            slots,
        }
    }

    /// A valid input that is a few changes from `sheet`.
    pub fn mutant(&self, sheet: &Sheet, rng: &mut Rng) -> Option<Sheet> {
        let mut sheet = sheet.clone();
        match rng.one_in(4) {
            true => self.redraw(&mut sheet, rng),
            false => self.change(&mut sheet, rng),
        }
        let sheet = self.domain.mended(&sheet)?;
        // A change to one parameter seldom leaves it in step with the others.
        let is_related = self.slots.len() > 1 && rng.one_in(4);
        Some(
            is_related
                .then(|| related(self.domain, &sheet, rng))
                .flatten()
                .unwrap_or(sheet),
        )
    }

    /// New values on the scale that each slot has, for all of a list or for its end.
    fn redraw(&self, sheet: &mut Sheet, rng: &mut Rng) {
        for &slot in &self.slots {
            let values = &mut sheet[slot].values;
            let start = if rng.one_in(2) {
                0
            } else {
                rng.below(values.len().max(1))
            };
            let span = |numbers: &mut dyn Iterator<Item = i64>| {
                numbers.fold((i64::MAX, i64::MIN), |(low, high), own| {
                    (low.min(own), high.max(own))
                })
            };
            match values[..] {
                [] => {}
                [only] => {
                    values[0] = rng
                        .between(only.min(only / 2), only.max(only / 2))
                        .saturating_add(only / 3)
                }
                [_, _, _, _, ..] if values.is_sorted() => {
                    let (low, high) =
                        span(&mut values.array_windows().map(|[a, b]| b.saturating_sub(*a)));
                    for at in start.max(1)..values.len() {
                        values[at] = values[at - 1].saturating_add(rng.between(low, high));
                    }
                }
                _ => {
                    let (low, high) = span(&mut values.iter().copied());
                    values[start..].fill_with(|| rng.between(low, high));
                }
            }
        }
    }

    /// A few changes, after which `sheet` is still to be mended.
    pub fn change(&self, sheet: &mut Sheet, rng: &mut Rng) {
        for _ in 0..rng.pick(&[1, 1, 1, 2, 2, 3, 4]) {
            if !self.groups.is_empty() && (self.slots.is_empty() || rng.one_in(3)) {
                self.change_items(sheet, rng);
            } else if !self.slots.is_empty() {
                self.change_values(sheet, rng.pick(&self.slots), rng);
            }
        }
    }

    /// Deletes, repeats or moves some items, with all that belongs to them.
    fn change_items(&self, sheet: &mut Sheet, rng: &mut Rng) {
        let group = &self.groups[rng.below(self.groups.len())];
        let (kind, here, there) = (rng.below(8), rng.below(1 << 16), rng.below(1 << 16));
        // A table is filled from one end, so what is added at the other leaves the most as it was.
        let here = if rng.one_in(4) { (1 << 16) - 1 } else { here };
        let (span, times) = (rng.pick(&[1, 1, 1, 2, 3]), rng.pick(&[1, 1, 1, 1, 2, 5]));
        // Words and cases change one at a time, and the rows of a grid all alike.
        let is_ragged = group
            .iter()
            .all(|slot| !self.domain.schema().uniform.contains(slot));
        let only =
            (is_ragged && rng.one_in(2)).then(|| rng.below(sheet[group[0]].values.len().max(1)));
        let only = only.filter(|_| {
            group
                .iter()
                .all(|&slot| sheet[slot].values.len() == sheet[group[0]].values.len())
        });
        rearrange(self.domain, sheet, group, |list, len| {
            let (mut order, start) = (Vec::from_iter(0..len), (here * len) >> 16);
            let (run, other) = (start..len.min(start + span), (there * len) >> 16);
            match kind {
                _ if only.is_some_and(|only| only != list) => {}
                0 | 1 => drop(order.drain(run)),
                2..=4 => drop(order.splice(start..start, Vec::from_iter(run).repeat(times))),
                5 => drop(order.splice(other..other, run)),
                6 => order.swap(start, other),
                _ => order[start.min(other)..=start.max(other)].reverse(),
            }
            order
        });
        if matches!(kind, 2..=5) && !self.slots.is_empty() {
            self.vary_copies(
                sheet,
                rng.pick(&self.slots),
                if kind == 5 { there } else { here },
                rng,
            );
        }
    }

    /// A copy is seldom wanted as it is. It stands `share` parts in 2^16 along `slot`.
    fn vary_copies(&self, sheet: &mut Sheet, slot: usize, share: usize, rng: &mut Rng) {
        let values = &mut sheet[slot].values;
        let at = (share * values.len()) >> 16;
        if values.len() > 3 && values.is_sorted() && !rng.one_in(4) {
            let widest = rng.between(2, 6);
            for copy in 1..values.len() {
                if values[copy] == values[copy - 1] && copy.abs_diff(at) < 16 {
                    let gap = rng.between(1, widest);
                    values[copy..]
                        .iter_mut()
                        .for_each(|own| *own = own.saturating_add(gap));
                }
            }
        } else if at < values.len() && !rng.one_in(3) {
            sheet[slot].values[at] = self.value(sheet, slot, at, rng);
        }
    }

    fn change_values(&self, sheet: &mut Sheet, slot: usize, rng: &mut Rng) {
        let len = sheet[slot].values.len();
        if len == 0 {
            return;
        }
        let (at, other) = (rng.below(len), rng.below(len));
        let (value, run) = (
            self.value(sheet, slot, at, rng),
            at.min(other)..at.max(other) + 1,
        );
        let (nudge, factor) = (
            rng.pick(&[-3, -2, -1, -1, 1, 1, 2, 3]),
            rng.pick(&[2, 2, 3, 10]),
        );
        let (literal, sequence) = (
            self.literal(rng),
            self.literals
                .sequences
                .get(rng.below(self.literals.sequences.len().max(1))),
        );
        let (is_number, high) = (
            self.domain.slots()[slot].role != Role::Letter,
            self.domain.range(slot).high as i64,
        );
        let values = &mut sheet[slot].values;
        let old = values[at];
        match (rng.below(if len == 1 { 1 } else { 24 }), literal, sequence) {
            (12, ..) => values.swap(at, other),
            (13, ..) => values[run].fill(value),
            (14, ..) => values[run].sort_unstable(),
            // In a rising list, this changes one gap.
            (15 | 16, ..) => values[at..]
                .iter_mut()
                .for_each(|own| *own = own.saturating_add(nudge)),
            (17, ..) => values
                .iter_mut()
                .filter(|own| **own == old)
                .for_each(|own| *own = value),
            // This one keeps the total.
            (18, ..) => {
                (values[at], values[other]) = (
                    old.saturating_add(nudge),
                    values[other].saturating_sub(nudge),
                )
            }
            (19, ..) if is_number => values
                .iter_mut()
                .for_each(|own| *own = own.saturating_mul(factor)),
            (20, ..) if is_number => {
                let factor = high
                    / values
                        .iter()
                        .map(|own| own.saturating_abs())
                        .fold(1, i64::max);
                values
                    .iter_mut()
                    .for_each(|own| *own = own.saturating_mul(factor.max(1)));
            }
            (21, Some(total), _) if is_number => {
                values[at] = values.iter().fold(total.saturating_add(old), |rest, own| {
                    rest.saturating_sub(*own)
                });
            }
            (22, _, Some(sequence)) => values[at..]
                .iter_mut()
                .zip(sequence)
                .for_each(|(own, item)| *own = *item),
            (23, ..) => {
                let copy = values[run].to_vec();
                values
                    .iter_mut()
                    .rev()
                    .zip(copy)
                    .for_each(|(own, item)| *own = item);
            }
            _ => values[at] = value,
        }
    }

    fn literal(&self, rng: &mut Rng) -> Option<i64> {
        let numbers = &self.literals.numbers;
        Some(
            numbers
                .get(rng.below(numbers.len().max(1)))?
                .saturating_add(rng.pick(&[0, 0, -1, 1])),
        )
    }

    /// Something to put at position `at` of `slot`, which is most often related to what is there already.
    fn value(&self, sheet: &Sheet, slot: usize, at: usize, rng: &mut Rng) -> i64 {
        let (slots, atoms) = (self.domain.slots(), self.domain.atoms(slot));
        let (own, numbering) = (sheet[slot].values[at], &slots[slot].numbering);
        let mut present = || {
            let other = rng.below(slots.len());
            let is_alike =
                (slots[other].role == Role::Letter) == (slots[slot].role == Role::Letter);
            let values = &sheet[if is_alike && !sheet[other].values.is_empty() {
                other
            } else {
                slot
            }]
            .values;
            rng.pick(values)
        };
        let (first, second, nudge) = (present(), present(), rng.pick(&[-1, 1]));
        let near = |distance: i64| {
            numbering.atom(atoms.clamp(numbering.number(own) + i128::from(distance)))
        };
        let value = match rng.below(16) {
            0..=2 => near(nudge * rng.between(1, 3)),
            3 | 4 => first,
            5 => first.saturating_add(nudge),
            6 => first.saturating_add(second),
            7 => first.saturating_sub(second),
            8 => first
                .saturating_mul(rng.between(2, 4))
                .saturating_add(rng.pick(&[0, second])),
            9 => rng.pick(&[own / 2, own.saturating_neg(), 0]),
            10 => numbering.atom(rng.pick(&[atoms.low, atoms.high])),
            11 | 12 => self.literal(rng).unwrap_or(first),
            13 => near(nudge * magnitude(atoms.count().min(1 << 62) as i64, rng)),
            _ => near(nudge * magnitude(own.saturating_abs().max(8), rng)),
        };
        match self.domain.range(slot).holds(value) {
            true => value,
            false => near(nudge * magnitude(atoms.count().min(32) as i64, rng)),
        }
    }
}
