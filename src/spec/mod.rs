//! What a user writes about a problem: its signature, its layout and its constraints.

pub mod layout;
pub mod modest;
pub mod notation;
pub mod parts;
mod signature;

pub use signature::{MOST_PARAMS, Param, Signature};

/// What generated code calls the argument at `index`.
#[cfg(feature = "workers")]
pub fn argument_name(index: usize) -> String {
    format!("dpjudge_argument{index}")
}
