//! The folder that a submission came from, where the files that it includes are looked for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Submission, Version, git, versions};
use crate::common::error::Result;
use crate::language::syntax::Unit;
use crate::language::{self, neighbours};
use crate::problem::{Problem, Standing};

#[derive(Clone, Default)]
pub enum Folder {
    #[default]
    Nowhere,
    Disk(PathBuf),
    /// The archive's members that can be included, by the paths that their rows would have.
    Archive(Arc<HashMap<String, String>>),
    Revision {
        name: String,
        folder: PathBuf,
    },
}

impl Submission {
    /// The versions in `text`, which is this file's, each with the neighbours that it may see.
    pub fn versions(&self, text: &str, problem: &Problem) -> Vec<Version> {
        let is_the_problems = |text: &String| {
            let mut programs = problem.program_files().into_iter().flat_map(std::fs::read);
            programs.any(|bytes| language::decode(&bytes) == *text)
        };
        let read = |path: &str| self.read_beside(path).filter(|text| !is_the_problems(text));
        // With no folder, no name for the entry has been agreed on.
        let renamed = language::by_extension(self.path.as_ref())
            .filter(|_| problem.standing() != Standing::Oracle)
            .and_then(|language| language::renamed(language, text, &problem.signature));
        let mut versions = versions(
            &self.path,
            text,
            renamed.as_ref().unwrap_or(&problem.signature),
        );
        for version in &mut versions {
            for unit in version.unit.iter_mut().chain(&mut version.program) {
                neighbours::gather(version.language, unit, &problem.signature.entry, &read);
            }
        }
        versions
    }

    /// The files that it includes, by their paths from its folder.
    pub fn neighbours(&self) -> Result<Vec<(String, String)>> {
        let mut unit = Unit::program(self.text()?);
        if let Some(language) = language::by_extension(self.path.as_ref()) {
            neighbours::gather(language, &mut unit, "", &|path| self.read_beside(path));
        }
        Ok(unit.neighbours)
    }

    fn read_beside(&self, path: &str) -> Option<String> {
        match &self.folder {
            Folder::Nowhere => None,
            Folder::Disk(folder) => neighbours::read_under(folder, path),
            Folder::Archive(members) => members
                .get(Path::new(&self.path).with_file_name(path).to_str()?)
                .cloned(),
            Folder::Revision { name, folder } => Some(language::decode(
                &git::show(name, folder.join(path).to_str()?).ok()?,
            )),
        }
    }
}

impl Folder {
    pub fn of(file: &Path) -> Self {
        Self::Disk(file.with_file_name(""))
    }
}
