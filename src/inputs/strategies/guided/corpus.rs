//! The inputs that are worth changing further: one for each thing that has been seen to happen.

use std::hash::BuildHasher;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::texture::Texture;
use crate::common::rng::Rng;
use crate::inputs::strategy::Seen;
use crate::value::{Type, words};

/// A longer input is slow to change and to run.
pub const MOST_WORDS: usize = 300;

const MOST_CELLS: usize = 4_096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    /// A kind of answer, on an input of about this length and of this texture.
    Answer(i64, u32, Texture),
    /// An answer about so far from one of the source's numbers, with the side that it is on.
    Near(usize, i64),
    /// A block that was entered about so often.
    Block(usize, u32),
    /// A set of blocks that ran together.
    Path(u64),
}

struct Cell {
    input: Rc<[i32]>,
    /// How many inputs have had the feature.
    hits: usize,
    staleness: usize,
    /// The kind of its input's answer.
    kind: i64,
}

#[derive(Default)]
pub struct Corpus {
    /// Those that come of the answer, and those that come of the solver's counts.
    cells: [IndexMap<Feature, Cell, FxBuildHasher>; 2],
    /// How many inputs have had each kind of answer.
    kinds: FxHashMap<i64, usize>,
    total: usize,
}

/// Exact for small numbers, and ever coarser for larger ones.
fn bucket(number: usize) -> u32 {
    if number < 4 {
        number as u32
    } else {
        number.ilog2() + 2
    }
}

fn signed_bucket(number: i64) -> i64 {
    number.signum() * i64::from(bucket(number.unsigned_abs() as usize))
}

/// The answer, or the first token of an output, if that is an integer.
fn number_in(ty: &Type, mut answer: &[i32]) -> Option<i64> {
    match ty {
        Type::Int | Type::Long => words::take_wide(&mut answer),
        Type::Output => words::take_text(&mut answer)?
            .split_whitespace()
            .next()?
            .parse()
            .ok(),
        _ => None,
    }
}

impl Corpus {
    /// `numbers` are the source's, and `returns` is the type of the answer.
    pub fn add(
        &mut self,
        seen: Seen,
        texture: Texture,
        returns: &Type,
        numbers: &[i64],
        rng: &mut Rng,
    ) {
        let Seen {
            input,
            expected,
            counts,
            ..
        } = seen;
        if expected.is_empty() {
            return;
        }
        let number = number_in(returns, expected);
        let kind = match number {
            Some(number) => signed_bucket(number),
            None if expected.len() <= 4 && *returns != Type::Double => {
                FxBuildHasher.hash_one(expected) as i64 % 16
            }
            None if *returns == Type::Double => signed_bucket(i64::from(expected[1] >> 20) - 1_023),
            None => bucket(expected.len()).into(),
        };
        *self.kinds.entry(kind).or_default() += 1;
        self.total += 1;
        let length = (input.len().pow(2) + 1).ilog2();

        let distances = numbers
            .iter()
            .filter(|own| own.unsigned_abs() > 16)
            .filter_map(|&own| Some(number?.saturating_sub(own)));
        let near = distances
            .enumerate()
            .map(|(which, distance)| Feature::Near(which, signed_bucket(distance)));
        let ran = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        let path = ran
            .clone()
            .fold(0, |path, (block, _)| FxBuildHasher.hash_one((path, block)));
        let blocks = ran.map(|(block, &count)| Feature::Block(block, bucket(count as usize)));
        let features = [Feature::Answer(kind, length, texture)]
            .into_iter()
            .chain(near)
            .map(|feature| (0, feature));
        let features = features.chain(
            blocks
                .chain((path != 0).then_some(Feature::Path(path)))
                .map(|feature| (1, feature)),
        );
        let (mut shared, drifts) = (None::<Rc<[i32]>>, rng.one_in(2));
        let mut copy = || Rc::clone(shared.get_or_insert_with(|| input.into()));
        for (side, feature) in features {
            let is_full = self.cells[side].len() == MOST_CELLS;
            match self.cells[side].get_mut(&feature) {
                Some(cell) => {
                    cell.hits += 1;
                    // Taking turns lets the search wander among the inputs that share a feature.
                    if drifts && (side == 0 || input.len() <= cell.input.len() + 1) {
                        (cell.input, cell.staleness, cell.kind) =
                            (copy(), texture.staleness(), kind);
                    }
                }
                None if is_full => {}
                None => drop(self.cells[side].insert(
                    feature,
                    Cell {
                        input: copy(),
                        kind,
                        hits: 1,
                        staleness: texture.staleness(),
                    },
                )),
            }
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = &[i32]> {
        self.cells
            .iter()
            .flat_map(IndexMap::values)
            .map(|cell| &cell.input[..])
    }

    /// Favours rare answers and features, and inputs that are not long.
    pub fn pick(&self, rng: &mut Rng) -> Option<&[i32]> {
        let cells = &self.cells[usize::from(!self.cells[1].is_empty() && rng.one_in(4))];
        let drawn = (0..6).filter_map(|_| cells.get_index(rng.below(cells.len().max(1))));
        let weight = |cell: &&Cell| {
            (2 + 24 * self.kinds[&cell.kind] / self.total).pow(2)
                * (cell.hits + 8).isqrt()
                * cell.staleness
                * cell.input.len().max(40).pow(2)
        };
        drawn
            .map(|(_, cell)| cell)
            .min_by_key(weight)
            .map(|cell| &cell.input[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inputs::Phase;

    #[test]
    fn a_rare_answer_is_picked_more_than_a_common_one() {
        let (mut corpus, mut rng) = (Corpus::default(), Rng::new(1, 0));
        for number in 0..1_000 {
            let seen = Seen {
                phase: Phase::SMALL,
                input: &[1_000 + number],
                expected: &[(number == 500).into()],
                counts: &[],
            };
            corpus.add(
                seen,
                Texture {
                    magnitude: 3,
                    is_raised: true,
                    regularity: 0,
                },
                &Type::Bool,
                &[],
                &mut rng,
            );
        }
        assert!(
            (0..100)
                .filter(|_| corpus.pick(&mut rng) == Some(&[1_500]))
                .count()
                > 60
        );
    }
}
