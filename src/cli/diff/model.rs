//! What `diff` found, as its JSON has it.

use serde::Serialize;

use crate::judge::{Advisory, Growth, Judgement};
use crate::language::syntax::Edit;
use crate::report::Reach;
use crate::value::{Json, NamedInput};

#[derive(Serialize)]
pub struct Comparison {
    pub format: u32,
    pub problem: String,
    pub seed: u64,
    pub confined: bool,
    /// If not, the two are held only to each other, and the verdicts take the old one to be right.
    pub has_oracle: bool,
    /// What was assumed about the problem.
    pub remarks: Vec<String>,
    #[serde(flatten)]
    pub reach: Reach,
    pub difference: Option<Found>,
    /// Whether the solvers were too slow for every case to be compared.
    pub partial: bool,
    pub advisories_gained: Vec<Advisory>,
    pub advisories_lost: Vec<Advisory>,
    pub old: Side,
    pub new: Side,
}

#[derive(Serialize)]
pub struct Found {
    pub input: NamedInput,
    /// Each side's answer, or its verdict and message if it gave none.
    pub old: Json,
    pub new: Json,
    pub expected: Json,
    /// `old`, `new`, `neither`, or `unknown` where there is no oracle or the input is too large for it.
    pub right: &'static str,
}

#[derive(Serialize)]
pub struct Side {
    pub path: String,
    #[serde(flatten)]
    pub judgement: Judgement,
    pub edits: Vec<Edit>,
    pub growth: Option<Growth>,
}
