//! Verifies solutions to online-judge problems against an exhaustive oracle, and finds the
//! smallest input that breaks them.
//!
//! ```
//! fn first_will_win(values: &[i32]) -> bool {
//!     let (mut sum, mut best, mut previous) = (0, 0, 0);
//!     for &value in values.iter().rev() {
//!         sum += i64::from(value);
//!         (best, previous) = (sum - best.min(previous), best);
//!     }
//!     2 * best > sum
//! }
//!
//! dpjudge::assert_solves("coins-ii", first_will_win);
//! ```
//!
//! [`Judge`] takes settings and returns the [`Judgement`] as a value. [`arbitrary`] offers inputs
//! for your own quickcheck properties.
//!
//! [`assert_same`] holds a rewrite to the function that it replaces, and needs no problem.
//!
//! With `default-features = false` that and the built-in problems work, without the parsers, the sandbox or
//! the terminal crates. Problem folders need the `workers` feature, which runs their oracles.

#![warn(missing_docs)]
#![deny(unsafe_code)]

// Each module imports only from those before it.
mod common;

mod value;

mod spec;

mod domain;

mod problem;

mod inputs;

#[cfg(feature = "workers")]
#[allow(unsafe_code)]
mod sandbox;

#[cfg(feature = "workers")]
mod cache;

#[cfg(feature = "workers")]
mod language;

mod solver;

mod judge;

mod game;

mod catalogue;

#[cfg(feature = "cli")]
mod explain;

#[cfg(feature = "cli")]
mod course;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod export;

mod library;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use common::error::Error;
pub use judge::{Advisory, Counterexample, Coverage, Diagnosis, Judgement, Traced, Verdict};
#[doc(hidden)]
pub use library::largest_inputs;
pub use library::{
    Diff, Difference, Function, Judge, ListNode, Solution, TreeNode, arbitrary, assert_same,
    assert_solves,
};
pub use problem::Play;
pub use value::{Json, NamedInput};
