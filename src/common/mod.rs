//! What every other module uses: errors, faults, threads and the wording of numbers.

pub mod arithmetic;
pub mod clues;
pub mod error;
pub mod fault;
pub mod flaw;
pub mod parallel;
pub mod phrase;
pub mod rng;
