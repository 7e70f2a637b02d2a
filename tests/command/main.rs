//! The command, run as users run it. One file for each behaviour.

mod cache;
mod cases;
mod class;
mod confinement;
mod diff;
mod docs;
mod fixtures;
mod limits;
mod output;
mod problems;
mod support;
#[path = "../toolchains/mod.rs"]
mod toolchains;
mod types;
