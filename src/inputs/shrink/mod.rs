//! Makes a failing input smaller, by a list of passes that each propose edits.
//!
//! An edit need not keep the constraints, as the domain mends what comes of it. Changing one value
//! breaks a tie, so where the oracle can steer, each edit is also tried with the row steered back
//! to the margin that it had.

mod cuts;
mod flat;
mod joint;
mod values;

use std::ops::Range;

use crate::common::error::Result;
use crate::domain::{Domain, Sheet};
use crate::problem::{Problem, Steering};
use crate::value::{Input, Size};
use flat::{Edit, Flat};

/// What trying a candidate costs beyond its own work.
const OVERHEAD: usize = 16;

/// The index of the first candidate that still fails in the same way, or `Stop` to give up.
pub type FirstFailing<'a> = dyn FnMut(&[Input]) -> Result<Attempt> + 'a;

pub enum Attempt {
    Failed(usize),
    AllPassed,
    Stop,
}

const PASSES: [fn(&Flat) -> Vec<Edit>; 11] = [
    cuts::contractions,
    cuts::deletions,
    cuts::common_deletions,
    joint::amended_deletions,
    values::whole_slots,
    values::rankings,
    values::flattenings,
    values::relabellings,
    values::single_atoms,
    values::pairs,
    joint::wanders,
];

/// Every step is smaller, in `domain` and accepted by `first_failing`. The search ends at a local
/// minimum or when candidates worth `budget` of work have been tried.
pub fn shrink(
    problem: &Problem,
    domain: &Domain,
    mut input: Input,
    mut budget: usize,
    first_failing: &mut FirstFailing,
) -> Result<Input> {
    let Some(sheet) = domain.sheet(&domain.words(&input)) else {
        return Ok(input);
    };
    let (mut best, mut steering, mut improved) =
        (Flat::new(domain, sheet), problem.steering(), true);
    while std::mem::take(&mut improved) {
        for pass in PASSES {
            // No pass may starve those after it.
            let floor = budget / 2;
            let (mut edits, mut next) = (pass(&best), 0);
            while next < edits.len() && budget > floor {
                let group = next..edits
                    .len()
                    .min(next + (2_000 / (best.distances.len() + 1)).clamp(1, 32));
                next = group.end;
                let (size, mut origins, mut candidates) =
                    (Size::of(&input), Vec::new(), Vec::new());
                budget = budget.saturating_sub(best.distances.len() / 8);
                for (origin, sheet) in edited(&best, &edits, group, steering.as_deref_mut()) {
                    let candidate = domain.input(&sheet);
                    if (Size::of(&candidate), &candidate) < (size, &input)
                        && candidates.last() != Some(&candidate)
                    {
                        budget = budget.saturating_sub(
                            problem.work(domain.work(&sheet)).saturating_add(OVERHEAD),
                        );
                        origins.push((origin, sheet));
                        candidates.push(candidate);
                    }
                }
                match first_failing(&candidates)? {
                    Attempt::AllPassed => {}
                    Attempt::Stop => return Ok(input),
                    Attempt::Failed(index) => {
                        let (origin, sheet) = origins.swap_remove(index);
                        (best, input) = (Flat::new(domain, sheet), candidates.swap_remove(index));
                        // The list shortens with the input, so resume at the same share of it.
                        let before = std::mem::replace(&mut edits, pass(&best)).len();
                        (next, improved) = (origin * edits.len() / before, true);
                    }
                }
            }
        }
    }
    Ok(input)
}

/// The valid results of some edits, each with the index of its edit.
fn edited(
    flat: &Flat,
    edits: &[Edit],
    group: Range<usize>,
    mut steering: Option<&mut (dyn Steering + 'static)>,
) -> Vec<(usize, Sheet)> {
    let row_of = |sheet: &Sheet| {
        sheet[1]
            .values
            .iter()
            .map(|&atom| atom as i32)
            .collect::<Vec<_>>()
    };
    let margin = steering
        .as_mut()
        .map(|steering| steering.margin(&row_of(&flat.sheet)));
    let mut sheets = Vec::new();
    for index in group {
        let mut sheet = flat.sheet.clone();
        edits[index](flat, &mut sheet);
        sheets.extend(flat.domain.mended(&sheet).map(|sheet| (index, sheet)));
        if let Some((steering, margin)) = steering.as_mut().zip(margin) {
            let mut row = row_of(&sheet);
            steering.steer(&mut row, flat.domain.atoms(1), margin.signum(), 4);
            sheet[1].values = row.into_iter().map(i64::from).collect();
            sheets.extend(flat.domain.mended(&sheet).map(|sheet| (index, sheet)));
        }
    }
    sheets
}
