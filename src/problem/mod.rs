//! A problem is data: a signature, a layout, a domain, examples and a source of right answers.

pub mod case_file;
mod cases;
mod comparison;
mod effort;
mod extras;
pub mod limits;
pub mod manifest;
#[cfg(feature = "cli")]
pub mod observed;
pub mod oracle;
mod reach;
mod text;

use std::path::{Path, PathBuf};

pub use cases::Cases;
pub use comparison::Comparison;
pub use effort::Effort;
pub use extras::{Mistake, Model, Play, Steering};
pub use limits::Limits;
pub use oracle::Oracle;
pub use reach::Reach;

use crate::common::error::{Context, Result};
use crate::domain::Domain;
use crate::domain::compile::Promise;
use crate::spec::Signature;
use crate::spec::layout::Layout;
use crate::value::{Input, Size, Value};

pub const MANIFEST: &str = "problem.toml";
/// Where the work of an input is known, one that needs more steps than this is refused.
pub const MOST_WORK: usize = 5_000_000;

#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command shows titles and statements")
)]
pub struct Problem {
    pub name: String,
    pub title: String,
    pub statement: String,
    pub signature: Signature,
    /// What a whole program reads.
    pub layout: Layout,
    /// The layout as it was written, unless it is the usual one for the signature.
    pub stated_layout: Option<String>,
    /// As they were written.
    pub constraints: String,
    pub domain: Domain,
    /// The constraints on `answer`.
    pub promise: Option<Promise>,
    pub reach: Reach,
    pub comparison: Comparison,
    pub limits: Limits,
    pub source: Source,
    pub supply: Supply,
    pub examples: Vec<Case>,
    pub subtasks: Vec<Subtask>,
    pub advisories: Vec<AdvisoryDomain>,
}

/// Where right answers come from.
pub enum Source {
    /// Part of dpjudge, and so tested and fast.
    BuiltIn(&'static dyn Oracle),
    /// Files in a problem folder. They become an [`Oracle`] once there is a sandbox to run them in.
    Programs(Programs),
    /// None is needed, as two functions are only held to each other.
    Peer,
}

/// Where inputs come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Supply {
    /// They are built from the constraints. A generator only adds to them.
    Built,
    /// From the generator alone. The constraints are what its inputs were seen to keep, and serve
    /// only for shrinking.
    Observed,
    /// From the generator alone, as text that nothing describes. That is the one parameter.
    Opaque,
}

/// What the program that answers is to its user.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command has one-offs")
)]
pub enum Standing {
    /// A problem folder's.
    Oracle,
    /// That of a stress test, which has no folder.
    BruteForce,
    /// The old side of a comparison. It may be as wrong as the new one, and may crash.
    Baseline,
}

#[cfg_attr(
    not(feature = "workers"),
    expect(dead_code, reason = "programs need workers to run them")
)]
pub struct Programs {
    pub standing: Standing,
    pub oracle: PathBuf,
    pub reference: Option<PathBuf>,
    pub valid: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub generator: Option<PathBuf>,
}

/// An input that a person wrote down.
#[derive(Clone, Debug)]
pub struct Case {
    pub input: Input,
    pub output: Option<Value>,
    /// `file:line`.
    pub place: String,
}

/// A part of the domain that is worth some points.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command lists subtasks")
)]
pub struct Subtask {
    pub points: f64,
    pub domain: Domain,
}

/// Inputs beyond the judged domain that are still worth trying.
pub struct AdvisoryDomain {
    pub kind: String,
    pub domain: Domain,
    pub ordinary_stack: bool,
}

impl Problem {
    /// `path` is a problem folder or its manifest.
    pub fn from_folder(path: &Path) -> Result<Self> {
        let folder = path
            .parent()
            .filter(|_| path.ends_with(MANIFEST))
            .unwrap_or(path);
        let file = folder.join(MANIFEST);
        let origin = manifest::Origin::Folder(folder);
        let mut problem = manifest::parse(&read_text(&file)?, &file.display().to_string(), origin)?;
        let statement = folder.join("statement.md");
        if statement.is_file() {
            problem.statement = read_text(&statement)?;
        }
        Ok(problem)
    }

    /// The oracle, if it is part of dpjudge.
    pub fn built_in(&self) -> Option<&'static dyn Oracle> {
        match self.source {
            Source::BuiltIn(oracle) => Some(oracle),
            Source::Programs(_) | Source::Peer => None,
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.built_in().is_some()
    }

    pub fn standing(&self) -> Standing {
        match &self.source {
            Source::Programs(programs) => programs.standing,
            Source::BuiltIn(_) | Source::Peer => Standing::Oracle,
        }
    }

    /// What a message calls the program that answers.
    pub fn oracle_title(&self) -> &'static str {
        match self.standing() {
            Standing::Oracle => "the oracle",
            Standing::BruteForce => "the brute force",
            Standing::Baseline => "the old one",
        }
    }

    /// Whether the encoded input keeps the constraints, as far as they are binding.
    pub fn allows(&self, words: &[i32]) -> bool {
        self.supply != Supply::Built || self.domain.holds(words)
    }

    pub fn steering(&self) -> Option<Box<dyn Steering>> {
        self.built_in()?.steering(self)
    }

    pub fn has_reference(&self) -> bool {
        match &self.source {
            Source::BuiltIn(oracle) => oracle.has_reference(),
            Source::Programs(programs) => programs.reference.is_some(),
            Source::Peer => true,
        }
    }

    pub fn has_checker(&self) -> bool {
        matches!(&self.source, Source::Programs(programs) if programs.checker.is_some())
    }

    /// The files of its oracle and its other programs.
    #[cfg(feature = "cli")]
    pub fn program_files(&self) -> Vec<&Path> {
        let Source::Programs(own) = &self.source else {
            return Vec::new();
        };
        let others = [&own.reference, &own.valid, &own.checker, &own.generator]
            .into_iter()
            .flatten();
        others.chain([&own.oracle]).map(PathBuf::as_path).collect()
    }

    /// The part of the domain that right answers can be had for.
    pub fn answerable_domain(&self) -> &Domain {
        if self.has_reference() {
            &self.domain
        } else {
            &self.reach.domain
        }
    }

    /// Whether `input`, in the domain or not, is small enough for the oracle.
    pub fn suits_oracle(&self, input: &[Value]) -> bool {
        self.reach.holds(&self.domain.words(input))
    }

    /// Whether anything can say what the right answer to `input` is.
    pub fn can_answer(&self, input: &[Value]) -> bool {
        self.can_try(input) && (self.has_reference() || self.suits_oracle(input))
    }

    /// Whether a solver can be run on `input`, if only for crashes, time and memory.
    pub fn can_try(&self, input: &[Value]) -> bool {
        self.known_work(0).is_none() || self.work_on(input) <= MOST_WORK
    }

    /// [`Self::work`] for `input`, in the domain or not.
    pub fn work_on(&self, input: &[Value]) -> usize {
        let sheet = self.domain.sheet(&self.domain.words(input));
        self.work(sheet.map_or_else(
            || Size::of(input).elements,
            |sheet| self.domain.work(&sheet),
        ))
    }

    /// Whether the encoded `answer` shows that `input` keeps any constraints on `answer`.
    pub fn keeps_promise(&self, input: &[i32], answer: &[i32]) -> bool {
        self.promise
            .as_ref()
            .is_none_or(|promise| !answer.is_empty() && promise.broken_by(input, answer).is_none())
    }

    /// The steps that a sound solver takes on an input of `size`, if the oracle says.
    pub fn known_work(&self, size: usize) -> Option<usize> {
        self.built_in()?.work(size)
    }

    /// Roughly how many steps a sound solver takes, given [`Domain::work`]'s `guess`.
    pub fn work(&self, guess: usize) -> usize {
        self.known_work(guess.min(MOST_WORK + 1)).unwrap_or(guess)
    }
}

/// Reads a manifest, statement or case file, which are UTF-8 with or without a byte-order mark.
fn read_text(path: &Path) -> Result<String> {
    let text = std::fs::read_to_string(path).or_input(path.display())?;
    Ok(text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}
