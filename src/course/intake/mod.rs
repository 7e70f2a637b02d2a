//! Turns files, folders and archives into things to judge, and accounts for everything else.

mod archive;
mod folder;
pub mod git;
mod markdown;
pub mod names;
pub mod save;
mod versions;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

pub use folder::Folder;
pub use versions::{Version, versions};

use crate::common::error::{Context, Error, Result};
use crate::language::{self, MOST_SOURCE_BYTES};
/// What operating systems, editors and tools leave behind.
const LITTER: &[&str] = &[
    "__macosx",
    ".ds_store",
    "thumbs.db",
    "desktop.ini",
    ".git",
    ".idea",
    ".vscode",
    "__pycache__",
    "node_modules",
];

/// A file that may hold something to judge.
pub struct Submission {
    /// As it is shown. A member of an archive is `class.zip/name`.
    pub path: String,
    pub content: Content,
    pub folder: Folder,
}

pub enum Content {
    Text(std::sync::Arc<str>),
    /// Why it cannot be a solution.
    Refused(String),
    /// Why it could not be read, which is not its author's fault.
    Unreadable(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Intake {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
}

fn is_litter(name: &str) -> bool {
    name.starts_with("._")
        || LITTER
            .iter()
            .any(|litter| name.eq_ignore_ascii_case(litter))
}

fn is_archive(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether `path` is named as source code, a header or an archive is.
pub fn has_code_extension(path: &Path) -> bool {
    language::may_be_included(path) || is_archive(path) || language::by_extension(path).is_some()
}

pub fn has_fenced_code(text: &str) -> bool {
    markdown::may_have_fences(text) && !markdown::blocks(text).is_empty()
}

impl Submission {
    /// The one file that the user has named by its path, or as `REV:path` in git.
    pub fn named(name: &str) -> Result<Self> {
        let mut intake = Intake::default();
        match name.split_once(':').filter(|_| !Path::new(name).exists()) {
            Some((revision, path)) => {
                let folder = Folder::Revision {
                    name: revision.to_owned(),
                    folder: Path::new(path).with_file_name(""),
                };
                intake.add(name.to_owned(), folder, &git::show(revision, path)?[..]);
            }
            None => intake.add(
                name.to_owned(),
                Folder::of(name.as_ref()),
                File::open(name).or_input(name)?,
            ),
        }
        let skipped = || Error::Input(format!("{name}: {}", intake.skipped[0].reason));
        intake.submissions.pop().ok_or_else(skipped)
    }

    /// Fails if the file cannot be a solution.
    pub fn text(&self) -> Result<&str> {
        match &self.content {
            Content::Text(text) => Ok(text),
            Content::Refused(cause) | Content::Unreadable(cause) => Err(cause).or_input(&self.path),
        }
    }
}

impl Intake {
    /// Everything at or under `paths`. Only a path that the user named can make this fail.
    pub fn gather(paths: &[PathBuf]) -> Result<Self> {
        let mut intake = Self::default();
        for path in paths {
            let path = &names::meant(path);
            let shown = names::shown(path);
            let archive = path
                .ancestors()
                .find(|outer| is_archive(outer) && outer.is_file());
            match archive {
                Some(archive) => intake.add_archive_members(archive, path)?,
                None if fs::metadata(path).or_input(&shown)?.is_dir() => intake.add_folder(path),
                None => intake.add(
                    shown.clone(),
                    Folder::of(path),
                    File::open(path).or_input(&shown)?,
                ),
            }
        }
        intake
            .submissions
            .sort_by(|left, right| left.path.cmp(&right.path));
        intake
            .submissions
            .dedup_by(|left, right| left.path == right.path);
        Ok(intake)
    }

    /// The members of `archive` at or under `wanted`.
    fn add_archive_members(&mut self, archive: &Path, wanted: &Path) -> Result<()> {
        let mut members = archive::read(archive).or_input(names::shown(archive))?;
        let shown = names::shown(wanted);
        members
            .submissions
            .retain(|member| Path::new(&member.path).starts_with(&shown));
        members
            .skipped
            .retain(|member| Path::new(&member.path).starts_with(&shown));
        if wanted != archive && members.submissions.is_empty() && members.skipped.is_empty() {
            return Err(Error::Input(format!(
                "{shown}: the archive has no such file"
            )));
        }
        self.absorb(members);
        Ok(())
    }

    fn absorb(&mut self, other: Self) {
        self.submissions.extend(other.submissions);
        self.skipped.extend(other.skipped);
    }

    fn add_folder(&mut self, folder: &Path) {
        let entries = WalkDir::new(folder).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy())
        });
        for entry in entries {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.unreadable(names::shown(error.path().unwrap_or(folder)), &error);
                    continue;
                }
            };
            let (path, shown) = (entry.path(), names::shown(entry.path()));
            if entry.depth() > 0 && entry.path_is_symlink() {
                // It could show any of the user's files in a report.
                self.skip(
                    shown,
                    "a symbolic link, which is followed only when named on the command line",
                );
            } else if path.is_dir() {
                if entry.depth() > 0
                    && path
                        .read_dir()
                        .is_ok_and(|mut inside| inside.next().is_none())
                {
                    self.skip(shown, "an empty folder");
                }
            } else if !entry.file_type().is_file() {
                self.skip(shown, "not a regular file");
            } else if is_archive(path) {
                archive::read(path)
                    .map(|members| self.absorb(members))
                    .unwrap_or_else(|cause| self.unreadable(shown, &cause));
            } else {
                match File::open(path) {
                    Ok(file) => self.add(shown, Folder::of(path), file),
                    Err(cause) => self.unreadable(shown, &cause),
                }
            }
        }
    }

    /// Keeps a file if its extension is a language's, or if it has fenced code.
    pub fn add(&mut self, path: String, folder: Folder, reader: impl Read) {
        let mut bytes = Vec::new();
        if let Err(cause) = reader.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes) {
            return self.unreadable(path, &cause);
        }
        let text = language::decode(&bytes);
        let content = if bytes.len() as u64 > MOST_SOURCE_BYTES {
            Content::Refused(format!(
                "the file is larger than the limit of {} MiB",
                MOST_SOURCE_BYTES >> 20
            ))
        } else if text.contains('\0') {
            Content::Refused(
                "the file is binary, or is UTF-16 without a byte-order mark".to_owned(),
            )
        } else {
            Content::Text(text.into())
        };
        let has_fences = matches!(&content, Content::Text(text) if markdown::may_have_fences(text));
        if has_fences || language::by_extension(Path::new(&path)).is_some() {
            self.submissions.push(Submission {
                path,
                content,
                folder,
            });
        } else {
            let reason = unknown_extension(&path);
            self.skip(path, &reason);
        }
    }

    fn skip(&mut self, path: String, reason: &str) {
        self.skipped.push(Skipped {
            path,
            reason: reason.to_owned(),
        });
    }

    fn unreadable(&mut self, path: String, cause: &dyn std::fmt::Display) {
        let content = Content::Unreadable(format!("cannot be read: {cause}"));
        self.submissions.push(Submission {
            path,
            content,
            folder: Folder::Nowhere,
        });
    }
}

fn unknown_extension(path: &str) -> String {
    let known: Vec<_> = language::LANGUAGES
        .iter()
        .map(|language| format!(".{}", language.tags()[0]))
        .collect();
    let extension = Path::new(path)
        .extension()
        .map_or("no extension".to_owned(), |extension| {
            format!("unknown extension .{}", extension.display())
        });
    format!(
        "{extension} (known: {}, .zip) and no fenced code",
        known.join(", ")
    )
}
