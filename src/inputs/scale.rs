//! How many inputs a search can afford.

use crate::problem::{Problem, Supply};

#[derive(Clone, Copy)]
pub struct Scale {
    pub per_length: usize,
    pub edge_stride: usize,
    /// The default number of random chunks, and the most rounds of a strategy that are kept in memory.
    pub random_chunks: usize,
    /// Cases that are answered together.
    pub chunk: usize,
    pub most_largest: usize,
    pub guided: usize,
}

/// A built-in oracle and a function cost microseconds. A chunk fills the oracle's lanes exactly.
const FULL: Scale = Scale {
    per_length: 10_000,
    edge_stride: 1,
    random_chunks: 4,
    chunk: 2_688,
    most_largest: 200,
    guided: 12_000,
};
/// A user's brute force costs a millisecond.
const MODEST: Scale = Scale {
    per_length: 729,
    edge_stride: 1,
    random_chunks: 12,
    chunk: 256,
    most_largest: 40,
    guided: 12_000,
};
/// So does a whole program.
const COMPACT: Scale = Scale {
    per_length: 128,
    edge_stride: 8,
    random_chunks: 2,
    chunk: 256,
    most_largest: 60,
    guided: 3_000,
};

impl Scale {
    /// `is_process_per_case` is whether the solver is a whole program.
    pub fn of(problem: &Problem, is_process_per_case: bool) -> Self {
        if is_process_per_case && problem.supply != Supply::Built {
            // The generator's inputs take the place of all the other phases.
            Self {
                random_chunks: 3 * COMPACT.random_chunks,
                ..COMPACT
            }
        } else if is_process_per_case {
            COMPACT
        } else if problem.is_built_in() {
            FULL
        } else if problem.signature.params.len() > 1 {
            Self {
                random_chunks: 2 * MODEST.random_chunks,
                ..MODEST
            }
        } else {
            MODEST
        }
    }
}
