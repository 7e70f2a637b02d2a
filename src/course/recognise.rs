//! Which problem some files solve, where the user has not said.

use std::path::Path;

use super::intake::{Submission, versions};
use crate::catalogue;
use crate::language;
use crate::problem::MANIFEST;

pub struct Choice {
    /// As `--problem` would give it.
    pub place: String,
    /// Ends the sentence "The problem is … as".
    pub reason: String,
}

/// `files` were named on the command line. A manifest that is found by searching could be a student's.
pub fn problem_of(files: &[&Submission], usual: &str) -> Option<Choice> {
    let beside = files
        .iter()
        .filter_map(|file| Path::new(&file.path).parent());
    let mut manifests = [Path::new("")]
        .into_iter()
        .chain(beside)
        .map(|folder| folder.join(MANIFEST));
    if let Some(manifest) = manifests.find(|manifest| manifest.is_file()) {
        let place = manifest.display().to_string();
        return Some(Choice {
            reason: format!("there is a {place}"),
            place,
        });
    }
    let fitting = catalogue::signatures().iter().filter(|(_, signature)| {
        files.iter().any(|file| {
            let text = file.text().unwrap_or_default();
            let is_for_another = language::by_extension(file.path.as_ref()).is_some_and(|own| {
                language::find(own, text, signature, catalogue::signatures())
                    .1
                    .is_for_another
            });
            let has_entry = versions(&file.path, text, signature)
                .iter()
                .any(|version| version.unit.as_ref().is_ok_and(|unit| unit.call.is_some()));
            has_entry && !is_for_another
        })
    });
    let is_in_path = |name: &str| {
        let spelt = |file: &&Submission| format!("-{}-", heck::AsKebabCase(&file.path));
        files
            .iter()
            .map(spelt)
            .any(|path| path.contains(&format!("-{name}-")))
    };
    let (name, signature) = fitting.min_by_key(|(name, _)| (!is_in_path(name), name != usual))?;
    let path = if is_in_path(name) {
        ", and a path names it"
    } else {
        ""
    };
    Some(Choice {
        place: name.clone(),
        reason: format!("the files have {signature}{path}"),
    })
}
