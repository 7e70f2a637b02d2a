//! Tries a solver phase by phase, confirms and shrinks what fails, and says why.

mod advisories;
mod answer_key;
mod confirm;
mod diagnose;
#[cfg(feature = "cli")]
pub mod difference;
#[cfg(feature = "cli")]
mod growth;
mod judgement;
mod minimise;
#[cfg(feature = "workers")]
mod programs;
mod search;
mod suite;
mod trial;
mod twin;

pub use answer_key::{AnswerKey, Cases};
#[cfg(feature = "cli")]
pub use growth::{Growth, measure_growth};
pub use judgement::{Advisory, Counterexample, Coverage, Diagnosis, Judgement, Play, Verdict};
pub use search::judge;
#[cfg(feature = "cli")]
pub use suite::Phase;
pub use suite::{Settings, Suite};
#[cfg(feature = "cli")]
pub use trial::passes_all;
