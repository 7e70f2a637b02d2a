//! Inputs with the source's own constants in them, as values and as sizes.

use crate::common::clues::Literals;
use crate::domain::{Domain, Role, Sheet};
use crate::inputs::frame::Frame;
use crate::inputs::generate::{Generator, MOST_SHAPED_SIZES};
use crate::inputs::resize::rearrange;
use crate::inputs::varied;

/// Other strategies try every number that is nearer to zero.
const LEAST_OF_NOTE: u64 = 6;
/// The sizes of the inputs that each constant is put into.
const SURROUNDINGS: [usize; 4] = [1, 2, 4, 7];

/// The steps that the inputs may take together, and what one takes.
#[derive(Clone, Copy)]
struct Budget<'c> {
    most: usize,
    cost: &'c dyn Fn(&Sheet) -> usize,
}

impl Generator<'_> {
    /// Large inputs are left out once their `cost` has come to `most`.
    pub fn with_literals(
        &mut self,
        literals: &Literals,
        cost: &dyn Fn(&Sheet) -> usize,
        most: usize,
    ) {
        let budget = Budget { most, cost };
        let mut numbers: Vec<i64> = literals
            .numbers
            .iter()
            .copied()
            .filter(|own| own.unsigned_abs() >= LEAST_OF_NOTE)
            .collect();
        numbers.sort_by_key(|own| own.unsigned_abs());
        let domain = self.domain;
        // A number may come as a string of digits.
        let bounds = domain
            .value_slots()
            .filter(|&slot| domain.is_integer(slot))
            .map(|slot| domain.range(slot).high as i64);
        let spelt = numbers
            .iter()
            .copied()
            .chain(bounds)
            .flat_map(|own| [0, -1, 1].map(|step| own.saturating_add(step)));
        let spelt = spelt.map(|number| {
            number
                .to_string()
                .bytes()
                .map(i64::from)
                .collect::<Vec<_>>()
        });
        let sequences = (literals.sequences.iter().cloned().map(|own| (own, false)))
            .chain(spelt.map(|own| (own, true)));
        for (ref sequence, is_text) in sequences {
            for slot in domain.value_slots().filter(|&slot| {
                (!is_text || domain.slots()[slot].role == Role::Letter)
                    && sequence.iter().all(|&atom| domain.range(slot).holds(atom))
            }) {
                for size in SURROUNDINGS {
                    let sheet = self.surroundings(size);
                    self.push_within(
                        sheet.and_then(|sheet| with_sequence(domain, sheet, slot, sequence)),
                        budget,
                    );
                }
            }
        }
        for &number in &numbers {
            for value in [0, 1, -1].map(|step| number.saturating_add(step)) {
                for slot in domain
                    .value_slots()
                    .filter(|&slot| domain.range(slot).holds(value))
                {
                    SURROUNDINGS
                        .into_iter()
                        .for_each(|size| self.with_value(slot, value, size, budget));
                }
            }
        }
        // At the constant, just past it, and far enough past for what it cuts off to matter.
        for size_for in [
            |own| own + 1,
            |own| own,
            |own| own - 1,
            |own| own + 2,
            |own| 2 * own + 3,
            |own| 4 * own,
        ] as [fn(usize) -> usize; 6]
        {
            for &number in numbers
                .iter()
                .filter(|&&own| (MOST_SHAPED_SIZES as i64 / 4..1 << 24).contains(&own))
            {
                domain
                    .size_groups()
                    .iter()
                    .for_each(|group| self.with_size(group, size_for(number as usize), budget));
            }
        }
    }

    /// A random input. In the shortest ones, the single numbers are at their least or their greatest.
    fn surroundings(&mut self, size: usize) -> Option<Sheet> {
        let (domain, mut sheet) = (
            self.domain,
            varied::input(self.domain, size, &mut self.rng)?,
        );
        for slot in domain
            .value_slots()
            .filter(|&slot| size <= 2 && domain.is_single(slot))
        {
            let range = domain.range(slot);
            sheet[slot]
                .values
                .fill(if size == 1 { range.low } else { range.high } as i64);
        }
        Some(sheet)
    }

    fn push_within(&mut self, sheet: Option<Sheet>, budget: Budget) {
        let Some(sheet) = sheet else { return };
        let cost = (budget.cost)(&sheet);
        // No one input takes more than half of what is left.
        if cost < 64 || self.work + 2 * cost <= budget.most {
            self.work += cost;
            self.push_sheet(Some(sheet), true);
        }
    }

    fn with_value(&mut self, slot: usize, value: i64, size: usize, budget: Budget) {
        let sheet = self.surroundings(size).and_then(|mut sheet| {
            let (values, rng) = (&mut sheet[slot].values, &mut self.rng);
            let chosen = rng.below(values.len().max(1));
            (values.iter_mut().enumerate())
                .filter(|(at, _)| *at == chosen || rng.one_in(3))
                .for_each(|(_, own)| *own = value);
            self.domain.mended(&sheet)
        });
        self.push_within(sheet, budget);
    }

    fn with_size(&mut self, group: &[usize], size: usize, budget: Budget) {
        let domain = self.domain;
        if !domain.range(group[0]).holds(size as i64) {
            return;
        } else if self.steering.is_some() {
            return if self.work + size <= budget.most {
                self.sized(size)
            };
        }
        for others in [3, size].repeat(if size < 200 { 8 } else { 2 }) {
            let mut frame = Frame::even(domain, others).shaken(&mut self.rng);
            frame.resize(group, size);
            if self.work.saturating_add(frame.clone().sizes_work()) <= budget.most {
                let sheet = varied::within(frame, domain, size, &mut self.rng);
                self.push_within(sheet, budget);
            }
        }
    }
}

/// `sheet` with just `sequence` in each list of `slot`.
fn with_sequence(
    domain: &Domain,
    mut sheet: Sheet,
    slot: usize,
    sequence: &[i64],
) -> Option<Sheet> {
    let level = domain.slots()[slot].parent()?;
    let group = domain
        .size_groups()
        .into_iter()
        .find(|group| group.contains(&level))?;
    rearrange(domain, &mut sheet, &group, |_, _| vec![0; sequence.len()]);
    sheet[slot]
        .values
        .iter_mut()
        .zip(sequence.iter().cycle())
        .for_each(|(own, item)| *own = *item);
    domain.mended(&sheet)
}
