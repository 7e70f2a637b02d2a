//! Where inputs come from, and how a failing one is made smaller.

pub mod enumerate;
mod frame;
pub mod generate;
mod phase;
mod random;
mod relate;
mod scale;
mod shapes;
pub mod shrink;
mod skeleton;
mod spread;
pub mod strategies;
pub mod strategy;
#[cfg(test)]
mod tests;

pub use frame::most_work;
pub use phase::{HEAVY_CHUNK, Phase};
pub use scale::Scale;
