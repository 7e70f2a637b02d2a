//! Writes a compact test suite, and all that another judge needs around it.

mod constraints;
pub mod folder;
mod known;
mod package;
mod refute;
mod selection;
mod statement;
mod submissions;
mod validators;

use std::path::Path;

use crate::common::error::Result;
use crate::course::grader::Grader;
use crate::course::intake::Intake;
use crate::judge::{Judgement, Verdict};
use selection::Selection;
use validators::Validators;

pub use folder::require_vacant;

/// The judge that a suite is for.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Target {
    /// An ICPC problem package, version 2025-09, as BAPCtools reads it
    Icpc,
    /// A legacy ICPC problem package, as Kattis and DOMjudge read it
    IcpcLegacy,
    /// A test folder for `oj test`
    Oj,
}

/// What an export holds, and what it lacks.
#[derive(Default)]
pub struct Summary {
    pub tests: usize,
    /// How many wrong solvers the tests reject.
    pub refuted: usize,
    pub submissions: usize,
    /// The verdicts of solvers that may be wrong, and that no test rejects.
    pub unrefuted: Vec<Verdict>,
    /// Of the solvers that had to be judged in full.
    pub judgements: Vec<Judgement>,
    pub notes: Vec<String>,
}

/// Nothing is written until the whole export is ready. `suspects` are more solvers to refute.
pub fn export(grader: &Grader, target: Target, suspects: Intake, folder: &Path) -> Result<Summary> {
    let (problem, mut summary) = (&grader.key.problem, Summary::default());
    if problem.supply != crate::problem::Supply::Built {
        let cause = "a test suite needs the problem's `layout` or `signature`, and its constraints";
        return Err(crate::Error::Input(cause.to_owned()));
    }
    let mut validators = Validators::new(problem, target)?;
    let mut selection = Selection::start(grader, &mut summary.notes)?;
    let suspects = known::suspects(problem, suspects, &mut summary);
    let wrong = refute::refute_all(grader, suspects, &mut selection, &mut summary)?;
    let tests = selection.finish(&mut summary.notes);
    validators.learn_answers(problem, &tests);
    let submissions = match target {
        Target::Oj => Vec::new(),
        _ => {
            let right = known::accepted(problem, &mut summary)?;
            submissions::gather(grader, target, &right, &wrong, &tests, &mut summary.notes)?
        }
    };
    (summary.tests, summary.submissions) = (tests.len(), submissions.len());
    let files = package::files(
        problem,
        target,
        grader.limits,
        &tests,
        &validators,
        submissions,
    );
    summary.notes.extend(package::advice(
        problem,
        &validators,
        target,
        folder,
        &files,
    ));
    folder::write(folder, &files)?;
    Ok(summary)
}
