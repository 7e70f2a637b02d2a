//! What the two sides of a comparison are held to: a problem, or else only each other.

use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::Args;
use crate::catalogue;
use crate::cli::inputs::Inputs;
use crate::cli::options::DEFAULT_PROBLEM;
use crate::common::error::{Context, Error, Result};
use crate::course::intake::{Folder, Submission, Version};
use crate::course::recognise::{self, Choice};
use crate::export::folder::{self, File};
use crate::language::Workshop;
use crate::problem::{Problem, Standing};

pub struct Subject {
    pub problem: Problem,
    /// The old side and the new one.
    pub versions: [Version; 2],
    /// What was assumed.
    pub remark: Option<String>,
    /// The files that are read, apart from saved cases.
    pub inputs: Inputs,
    /// Holds an old side from git, which stands in for the oracle and so must be a file.
    pub _copy: Option<TempDir>,
}

impl Subject {
    pub fn of(args: &Args, workshop: &Arc<Workshop>) -> Result<Self> {
        let [old, new] = &[Submission::named(&args.old)?, Submission::named(&args.new)?];
        let inputs = Inputs::named(
            [&args.old, &args.new]
                .into_iter()
                .chain(args.described.files()),
        );
        let draft = || {
            args.described
                .draft(&[new, old], || Ok(Arc::clone(workshop)))
        };
        let (place, remark) = match (&args.judging.problem, args.described.is_given()) {
            (Some(_), true) => {
                return Err(Error::Input(
                    "give either `--problem` or the options that describe one".to_owned(),
                ));
            }
            (Some(place), false) => (place.clone(), None),
            (None, true) => return Self::with_no_problem(&draft()?, [old, new], inputs),
            (None, false) => match recognise::problem_of(&[old, new], DEFAULT_PROBLEM) {
                Some(Choice { place, reason }) => (place, Some(reason)),
                None if let Ok(draft) = draft()
                    && draft.entry.is_some() =>
                {
                    return Self::with_no_problem(&draft, [old, new], inputs);
                }
                None => (
                    DEFAULT_PROBLEM.to_owned(),
                    Some("nothing says otherwise".to_owned()),
                ),
            },
        };
        let problem = catalogue::load(&place)?;
        Ok(Self {
            versions: [only_version(old, &problem)?, only_version(new, &problem)?],
            remark: remark.map(|reason| format!("The problem is {}, as {reason}.", problem.name)),
            inputs: inputs.with_problem(&problem, &place),
            problem,
            _copy: None,
        })
    }

    fn with_no_problem(
        draft: &crate::cli::one_off::Draft,
        [old, new]: [&Submission; 2],
        inputs: Inputs,
    ) -> Result<Self> {
        let is_in_git = matches!(old.folder, Folder::Revision { .. });
        let copy = is_in_git
            .then(TempDir::new)
            .transpose()
            .or_harness("cannot copy the old side")?;
        let mut oracle = Path::new(&old.path).to_owned();
        if let Some(copy) = &copy {
            let name = old.path.rsplit([':', '/']).next().unwrap_or_default();
            oracle = copy.path().join(name);
            folder::write(copy.path(), &File::with_neighbours(name, old)?)?;
        }
        let (problem, remark) = draft.problem(&oracle, Standing::Baseline)?;
        let versions = [only_version(old, &problem)?, only_version(new, &problem)?];
        Ok(Self {
            problem,
            versions,
            remark,
            inputs,
            _copy: copy,
        })
    }
}

fn only_version(side: &Submission, problem: &Problem) -> Result<Version> {
    let mut versions = side.versions(side.text()?, problem);
    match versions.len() {
        1 => Ok(versions.remove(0)),
        count => Err(Error::Input(format!(
            "{}: it holds {count} versions of `{}`, and a side must hold one",
            side.path, problem.signature.entry
        ))),
    }
}
