//! Where inputs come from, and how a failing one is made smaller.

pub mod bisect;
pub mod enumerate;
pub mod frontier;
pub mod generate;
mod random;
mod relate;
mod rng;
mod shapes;
pub mod shrink;
mod steer;
mod swing;
#[cfg(test)]
mod tests;

pub use rng::Rng;
