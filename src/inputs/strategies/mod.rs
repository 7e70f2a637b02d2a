//! The ways of finding inputs, one to a file.

mod boundary;
mod costly;
mod edges;
mod extremes;
mod frontier;
mod generated;
mod guided;
mod largest;
mod random;
mod small;
mod swing;
mod wrapping;

#[cfg(feature = "workers")]
pub use generated::bounded;
pub use generated::generated;

use super::strategy::Strategy;

/// In the order that they are tried. Those of one phase run together, where the first of them stands.
pub static ALL: &[&dyn Strategy] = &[
    &small::Small,
    &edges::Edges,
    &extremes::Extremes,
    &wrapping::Wrapping,
    &boundary::Boundary,
    &frontier::Frontier,
    &generated::Generated,
    &guided::Guided,
    &costly::Costly,
    &random::Random,
    &largest::Largest,
    &largest::Unchecked,
];
