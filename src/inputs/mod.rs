//! Where inputs come from, and how a failing one is made smaller.

pub mod enumerate;
mod frame;
pub mod generate;
mod mutate;
mod phase;
mod random;
mod relate;
pub mod resize;
mod scale;
mod shapes;
pub mod shrink;
mod skeleton;
mod spread;
pub mod strategies;
pub mod strategy;
#[cfg(test)]
mod tests;
mod varied;

pub use frame::most_work;
pub use phase::{HEAVY_CHUNK, Phase};
pub use scale::Scale;
