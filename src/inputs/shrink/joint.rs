//! Edits that delete and lower together, where either alone would lose the failure.

use std::rc::Rc;

use super::flat::{Edit, Flat, runs};
use crate::common::clues::Literals;
use crate::common::rng::Rng;
use crate::domain::Sheet;
use crate::inputs::mutate::Mutator;
use crate::inputs::resize::rearrange;

const LONGEST_ROW: usize = 200;
const MOST_ATOMS_TO_WANDER: usize = 120;
const WANDERS: usize = 1_500;

/// What else changes when the items at some positions of a row go.
#[derive(Clone, Copy)]
enum Amends {
    /// Later items come down by the distance that they covered, as positions along a line do.
    CloseGap,
    /// The next item takes their sum.
    Merge,
    /// This single number loses their sum, as a target does.
    TakeSum(usize),
    /// This one loses their number, as a count does.
    TakeCount(usize),
}

pub fn amended_deletions(flat: &Flat) -> Vec<Edit> {
    let (domain, mut edits) = (flat.domain, Vec::<Edit>::new());
    let integers = || domain.value_slots().filter(|&slot| domain.is_integer(slot));
    let singles = integers().filter(|&slot| domain.is_single(slot));
    let of_singles = singles.flat_map(|slot| [Amends::TakeSum(slot), Amends::TakeCount(slot)]);
    let all: Vec<Amends> = [Amends::CloseGap, Amends::Merge]
        .into_iter()
        .chain(of_singles)
        .collect();
    for group in domain.size_groups().into_iter().map(Rc::new) {
        let is_row = |&slot: &usize| {
            let level = domain.slots()[slot]
                .parent()
                .filter(|level| group.contains(level));
            level.is_some_and(|level| flat.sheet[level].values.len() == 1)
                && flat.sheet[slot].values.len() <= LONGEST_ROW
        };
        for row in integers().filter(is_row) {
            for (run, &amends) in runs(flat.sheet[row].values.len())
                .flat_map(|run| all.iter().map(move |amends| (run.clone(), amends)))
            {
                let group = Rc::clone(&group);
                edits.push(Box::new(move |flat, sheet| {
                    amends.make(sheet, row, run.clone());
                    rearrange(flat.domain, sheet, &group, |_, len| {
                        (0..len).filter(|at| !run.contains(at)).collect()
                    });
                }));
            }
        }
    }
    edits
}

impl Amends {
    fn make(self, sheet: &mut Sheet, row: usize, run: std::ops::Range<usize>) {
        let values = &sheet[row].values;
        let sum = values[run.clone()]
            .iter()
            .copied()
            .fold(0, i64::saturating_add);
        let gap = values
            .get(run.end)
            .map_or(0, |next| next.saturating_sub(values[run.start]));
        let (slot, places, loss) = match self {
            Self::CloseGap => (row, run.end..usize::MAX, gap),
            Self::Merge => (row, run.end..run.end + 1, sum.saturating_neg()),
            Self::TakeSum(single) => (single, 0..1, sum),
            Self::TakeCount(single) => (single, 0..1, run.len() as i64),
        };
        let changed = sheet[slot]
            .values
            .iter_mut()
            .take(places.end)
            .skip(places.start);
        changed.for_each(|value| *value = value.saturating_sub(loss));
    }
}

/// Random changes, for a short input that no plain edit improves. Only those that leave it smaller are tried.
pub fn wanders(flat: &Flat) -> Vec<Edit> {
    let count = if (4..=MOST_ATOMS_TO_WANDER).contains(&flat.distances.len()) {
        WANDERS
    } else {
        0
    };
    let wander = |turn: usize| -> Edit {
        Box::new(move |flat, sheet| {
            let mut rng = Rng::new(
                turn as u64,
                flat.distances
                    .iter()
                    .fold(0, |sum: u64, &own| sum.wrapping_add(own as u64)),
            );
            Mutator::new(flat.domain, &Literals::default()).change(sheet, &mut rng);
        })
    };
    (0..count).map(wander).collect()
}
