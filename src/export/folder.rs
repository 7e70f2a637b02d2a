//! Puts files into a folder without replacing anything.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::common::error::{Context, Error, Result};
use crate::course::intake::Submission;

pub struct File {
    /// Relative to the export's folder.
    pub path: String,
    pub text: String,
}

impl File {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
        }
    }

    /// A copy of `source` called `name`, and of the files beside it that it includes.
    pub fn with_neighbours(name: &str, source: &Submission) -> Result<Vec<Self>> {
        let neighbours = source
            .neighbours()?
            .into_iter()
            .map(|(path, text)| Self::new(path, text));
        Ok([Self::new(name, source.text()?)]
            .into_iter()
            .chain(neighbours)
            .collect())
    }
}

/// Fails unless `folder` is empty or does not exist.
pub fn require_vacant(folder: &Path) -> Result<()> {
    let mut entries = match folder.read_dir() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries.or_input(folder.display())?,
    };
    match entries.next() {
        Some(_) => Err(Error::Input(format!(
            "{}: the folder is not empty, and dpjudge never overwrites",
            folder.display()
        ))),
        None => Ok(()),
    }
}

pub fn write(folder: &Path, files: &[File]) -> Result<()> {
    require_vacant(folder)?;
    for file in files {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::File::create_new(&path)?.write_all(file.text.as_bytes()))
            .or_input(path.display())?;
    }
    Ok(())
}
