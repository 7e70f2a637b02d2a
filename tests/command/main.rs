//! The command, run as users run it. One file for each behaviour.

mod answers;
mod as_written;
mod cache;
mod cases;
mod class;
mod confinement;
mod coverage;
mod described;
mod diff;
mod docs;
mod feedback;
mod fixtures;
mod layouts;
mod limits;
mod output;
mod problems;
mod real_processes;
mod released;
mod runtimes;
mod stress;
mod support;
#[path = "../toolchains/mod.rs"]
mod toolchains;
mod types;
