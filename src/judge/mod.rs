//! Tries a solver phase by phase, confirms and shrinks what fails, and says why.

mod advisories;
mod advisory_cases;
mod answer_key;
mod confirm;
mod counter;
mod coverage;
mod diagnose;
#[cfg(feature = "cli")]
pub mod difference;
#[cfg(feature = "workers")]
mod effort;
mod gaps;
#[cfg(feature = "workers")]
mod generator;
#[cfg(feature = "cli")]
mod growth;
mod judgement;
mod layout_note;
mod learn;
mod minimise;
#[cfg(feature = "workers")]
mod programs;
pub mod reach;
mod real_runs;
mod rejection;
mod search;
mod settings;
mod shortest;
mod stage;
mod suite;
#[cfg(test)]
mod tests;
mod time_out;
mod trial;
#[cfg(feature = "workers")]
mod trusted;
#[cfg(feature = "workers")]
mod try_out;
mod twin;

pub use answer_key::AnswerKey;
pub use coverage::{Coverage, Traced};
#[cfg(feature = "cli")]
pub use generator::samples;
#[cfg(feature = "cli")]
pub use growth::{Growth, measure_growth};
pub use judgement::{Advisory, Counterexample, Diagnosis, Judgement, Verdict};
pub use search::judge;
pub use settings::Settings;
pub use suite::Suite;
#[cfg(feature = "cli")]
pub use trial::passes_all;
