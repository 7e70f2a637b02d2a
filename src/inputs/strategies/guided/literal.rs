//! Inputs with the source's own constants in them, as values and as sizes.

use crate::common::clues::Literals;
use crate::domain::{Domain, Sheet};
use crate::inputs::frame::Frame;
use crate::inputs::generate::{Generator, MOST_SHAPED_SIZES};
use crate::inputs::resize::rearrange;
use crate::inputs::varied;

/// Other strategies try every number that is nearer to zero.
const LEAST_OF_NOTE: u64 = 6;
/// The sizes of the inputs that each constant is put into.
const SURROUNDINGS: [usize; 4] = [1, 2, 4, 7];

impl Generator<'_> {
    /// Large inputs are left out once they have taken `most_work`.
    pub fn with_literals(&mut self, literals: &Literals, most_work: usize) {
        let mut numbers: Vec<i64> = literals
            .numbers
            .iter()
            .copied()
            .filter(|own| own.unsigned_abs() >= LEAST_OF_NOTE)
            .collect();
        numbers.sort_by_key(|own| own.unsigned_abs());
        let domain = self.domain;
        for sequence in &literals.sequences {
            for slot in domain
                .value_slots()
                .filter(|&slot| sequence.iter().all(|&atom| domain.range(slot).holds(atom)))
            {
                for size in SURROUNDINGS {
                    let sheet = varied::input(domain, size, &mut self.rng);
                    self.push_within(
                        sheet.and_then(|sheet| with_sequence(domain, sheet, slot, sequence)),
                        most_work,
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
                        .for_each(|size| self.with_value(slot, value, size, most_work));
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
                    .for_each(|group| self.with_size(group, size_for(number as usize), most_work));
            }
        }
    }

    fn push_within(&mut self, sheet: Option<Sheet>, most_work: usize) {
        let is_affordable = |sheet: &Sheet| {
            let work = self.problem.work(self.domain.work(sheet));
            work < 64 || self.work.saturating_add(work.saturating_mul(2)) <= most_work
        };
        self.push_sheet(sheet.filter(is_affordable), false);
    }

    fn with_value(&mut self, slot: usize, value: i64, size: usize, most_work: usize) {
        let sheet = varied::input(self.domain, size, &mut self.rng).and_then(|mut sheet| {
            let (values, rng) = (&mut sheet[slot].values, &mut self.rng);
            let chosen = rng.below(values.len().max(1));
            (values.iter_mut().enumerate())
                .filter(|(at, _)| *at == chosen || rng.one_in(3))
                .for_each(|(_, own)| *own = value);
            self.domain.mended(&sheet)
        });
        self.push_within(sheet, most_work);
    }

    fn with_size(&mut self, group: &[usize], size: usize, most_work: usize) {
        let domain = self.domain;
        if !domain.range(group[0]).holds(size as i64) {
            return;
        } else if self.steering.is_some() {
            return if self.work + size <= most_work {
                self.sized(size)
            };
        }
        for others in [3, size, 3, size] {
            let mut frame = Frame::even(domain, others).shaken(&mut self.rng);
            frame.resize(group, size);
            if self.work.saturating_add(frame.clone().sizes_work()) <= most_work {
                let sheet = varied::within(frame, domain, size, &mut self.rng);
                self.push_within(sheet, most_work);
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
    rearrange(domain, &mut sheet, &group, |_| vec![0; sequence.len()]);
    sheet[slot]
        .values
        .iter_mut()
        .zip(sequence.iter().cycle())
        .for_each(|(own, item)| *own = *item);
    domain.mended(&sheet)
}
