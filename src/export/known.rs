//! The solvers that an export knows of: those that ship with dpjudge, a problem's own, and the user's.

use include_dir::{Dir, include_dir};

use super::Summary;
use crate::common::error::Result;
use crate::course::intake::{Content, Folder, Intake, Version};
use crate::judge::Verdict;
use crate::problem::{Problem, Source};

static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/solutions");
const ACCEPTED: &str = "accepted";

/// One version of one file.
pub struct Known {
    pub path: String,
    /// The path, and which version if there are several.
    pub title: String,
    pub version: Version,
}

/// Solvers that should be right.
pub fn accepted(problem: &Problem, summary: &mut Summary) -> Result<Vec<Known>> {
    let intake = match &problem.source {
        Source::BuiltIn(_) | Source::Peer => shipped(problem, true),
        Source::Programs(programs) => Intake::gather(std::slice::from_ref(
            programs.reference.as_ref().unwrap_or(&programs.oracle),
        ))?,
    };
    Ok(split(problem, intake, summary))
}

/// Solvers that the tests should reject.
pub fn suspects(problem: &Problem, named: Intake, summary: &mut Summary) -> Vec<Known> {
    [shipped(problem, false), named]
        .into_iter()
        .flat_map(|intake| split(problem, intake, summary))
        .collect()
}

/// A user's problem gets none, even if it has the name of one that they solve.
fn shipped(problem: &Problem, right: bool) -> Intake {
    let verdicts = SOLUTIONS
        .get_dir(&problem.name)
        .filter(|_| problem.is_built_in())
        .into_iter()
        .flat_map(Dir::dirs);
    let mut intake = Intake::default();
    for file in verdicts
        .filter(|verdict| verdict.path().ends_with(ACCEPTED) == right)
        .flat_map(Dir::files)
    {
        intake.add(
            format!("built-in {}", file.path().display()),
            Folder::Nowhere,
            file.contents(),
        );
    }
    intake
        .submissions
        .sort_by(|left, right| left.path.cmp(&right.path));
    intake
}

fn split(problem: &Problem, intake: Intake, summary: &mut Summary) -> Vec<Known> {
    summary.notes.extend(
        intake
            .skipped
            .iter()
            .map(|skipped| format!("{} was skipped: {}", skipped.path, skipped.reason)),
    );
    let mut known = Vec::new();
    for submission in intake.submissions {
        let path = &submission.path;
        let versions = match &submission.content {
            Content::Text(text) => submission.versions(text, problem),
            Content::Refused(cause) => {
                summary.notes.push(format!("{path} was skipped: {cause}"));
                continue;
            }
            Content::Unreadable(cause) => {
                summary
                    .notes
                    .push(format!("{path} was not judged: {cause}"));
                summary.unrefuted.push(Verdict::NJ);
                continue;
            }
        };
        let count = versions.len();
        if count == 0 {
            summary
                .notes
                .push(format!("{path} was skipped: it holds no solver"));
        }
        for (index, version) in versions.into_iter().enumerate() {
            let title = if count > 1 {
                format!("{path} (version {})", index + 1)
            } else {
                path.clone()
            };
            known.push(Known {
                path: path.clone(),
                title,
                version,
            });
        }
    }
    known
}
