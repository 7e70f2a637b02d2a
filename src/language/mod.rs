//! What all languages share, and then one folder for each: its toolchain, syntax and driver.

mod job;
pub mod libraries;
pub mod neighbours;
pub mod protocol;
mod spelling;
pub mod syntax;
#[cfg(test)]
pub mod tests;
mod toolchain;
mod traces;
mod workshop;

mod cpp;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::Path;

pub use job::Job;
/// Validators for other judges are scripts in this language, whatever they judge.
#[cfg(feature = "cli")]
pub use python::export::script;
pub use toolchain::Toolchain;
pub use traces::blamed_lines;
pub use workshop::Workshop;

use crate::common::error::Result;
use crate::common::fault::{Fault, Hint};
use crate::sandbox::Launch;
use crate::spec::Signature;
use crate::spec::layout::Layout;
use libraries::Library;
use syntax::{Counting, Found, Grammar, Unit};

pub const LANGUAGES: [&dyn Language; 6] = [
    &rust::Rust,
    &cpp::Cpp,
    &java::Java,
    &python::PYTHON3,
    &python::PYTHON2,
    &javascript::JavaScript,
];

pub const MOST_SOURCE_BYTES: u64 = 1 << 20;

#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command names and self-tests languages")
)]
pub trait Language: Sync {
    /// As it appears in results.
    fn name(&self) -> &'static str;
    /// File extensions and Markdown fence tags, in lower case.
    fn tags(&self) -> &'static [&'static str];
    /// What a submission is called while it is built, and so in the toolchain's messages.
    fn file_name(&self) -> &'static str;
    fn grammar(&self) -> &'static dyn Grammar;
    fn toolchain(&self) -> Result<&'static Toolchain>;
    /// The text to build: the job's unit, and whatever joins it to the driver.
    fn source(&self, job: &Job) -> String;
    /// Builds `source`, unless it is cached, and says how to start it.
    fn launch(&self, job: &Job, source: &str, workshop: &Workshop) -> Result<Launch>;
    /// Builds what makes later builds quicker, for a file that is about to be edited and judged again.
    fn warm_up(&self, _workshop: &Workshop) {}

    /// `unit` as a whole program for another judge, or why it cannot be one. It reads the
    /// parameters as `layout` has them, and prints its answer as `answer` has that.
    fn exported(
        &self,
        unit: &Unit,
        signature: &Signature,
        layout: &Layout,
        answer: &Layout,
    ) -> Result<Exported, String>;
    /// How `signature` is written in this language.
    fn declaration(&self, signature: &Signature) -> String;
    /// A right solver of `coins-i`.
    fn self_test(&self) -> &'static str;

    /// Which of the languages that share this one's extension `source` is in, if it shows.
    fn dialect(&self, _source: &str) -> Option<&'static dyn Language> {
        None
    }

    /// An older dialect that `source` could be in too.
    fn older_dialect(&self, _source: &str) -> Option<Dialect> {
        None
    }

    /// Whether the integers that a function declares are limited to their type's width.
    fn has_narrow_integers(&self) -> bool {
        true
    }

    /// How its driver counts steps, if it can.
    fn counting(&self) -> Option<Counting> {
        None
    }

    /// Whether so few files are in it that a machine without it is in good order.
    fn is_optional(&self) -> bool {
        false
    }

    /// How much code with no tag looks like this language. The likeliest that parses it gets it.
    fn resemblance(&self, _code: &str) -> u8 {
        0
    }

    /// Libraries that some judges supply. A solver that fails for want of one is not wrong.
    fn libraries(&self) -> &'static [Library] {
        &[]
    }

    /// The extensions of the files beside a submission that it may include.
    fn includable(&self) -> &'static [&'static str] {
        &[]
    }

    /// The paths that `source` includes from its own folder.
    fn included(&self, _source: &str) -> Vec<String> {
        Vec::new()
    }

    /// What went wrong, from the standard error of a worker that died without saying.
    fn read_crash(&self, _stderr: &str) -> Option<Fault> {
        None
    }

    /// The same, if what went wrong is that the source is not valid.
    fn read_rejection(&self, _stderr: &str) -> Option<String> {
        None
    }

    /// Advice on a fault that is typical of this language.
    fn hint(&self, _unit: &Unit, _fault: &Fault) -> Option<Hint> {
        None
    }

    /// Whether the driver says when its runtime has started, before any of the submission runs.
    fn greets(&self) -> bool {
        true
    }

    /// What [`Job::checked`] adds, if anything.
    fn checks(&self) -> Option<&'static str> {
        None
    }

    /// Whether the driver can run a whole program again and again in one process.
    fn reruns_programs(&self) -> bool {
        true
    }
}

/// Another way to read a file that was rejected.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command tries other readings")
)]
pub struct Dialect {
    pub language: &'static dyn Language,
    /// Whether the file shows that its author may have meant this.
    pub is_plausible: bool,
    /// What to tell them if the file gets further this way.
    pub note: &'static str,
}

/// A whole program for another judge.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command exports")
)]
pub struct Exported {
    /// What follows a submission's name in its path, such as its extension.
    pub ending: String,
    pub source: String,
    /// Why BAPCtools cannot run it, if it cannot.
    pub unknown_to_bapctools: Option<&'static str>,
    pub reservation: Option<Reservation>,
}

/// The address space without which a language's runtime cannot start.
#[derive(Clone, Copy)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command exports")
)]
pub struct Reservation {
    pub language: &'static str,
    pub runtime: &'static str,
    pub bytes: u64,
}

impl Exported {
    fn file(extension: &str, source: &str) -> Self {
        let (ending, source) = (format!(".{extension}"), format!("{}\n", source.trim_end()));
        Self {
            ending,
            source,
            unknown_to_bapctools: None,
            reservation: None,
        }
    }
}

pub fn by_tag(tag: &str) -> Option<&'static dyn Language> {
    LANGUAGES.into_iter().find(|language| {
        language
            .tags()
            .iter()
            .any(|own| own.eq_ignore_ascii_case(tag))
    })
}

pub fn by_extension(path: &Path) -> Option<&'static dyn Language> {
    by_tag(path.extension()?.to_str()?)
}

/// Whether a submission in any language could include a file of this name.
#[cfg(feature = "cli")]
pub fn may_be_included(path: &Path) -> bool {
    LANGUAGES
        .into_iter()
        .any(|language| neighbours::is_includable(language, path))
}

/// A source file's text, with plain line breaks.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // In Shift JIS and GBK a character's second byte can be a backslash, which would join the
    // next line to a comment.
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace("\u{fffd}\\", "\u{fffd}")
}

/// The functions of `source` that could be its entry, with the types that they declare.
pub fn declared_signatures(language: &dyn Language, source: &str) -> Vec<syntax::Declared> {
    syntax::declared_signatures(language.grammar(), source)
}

/// `signature` under the name that `source` has for it, if the file has no function of the right
/// name, reads no input, and has just one other function that could be meant.
pub fn renamed(
    language: &'static dyn Language,
    source: &str,
    signature: &Signature,
) -> Option<Signature> {
    let found = find(language, source, signature, &[]).1;
    let has_entry = found.units.iter().flatten().any(|unit| unit.call.is_some());
    if signature.entry.is_empty() || has_entry || found.program.is_some() {
        return None;
    }
    let mut functions = declared_signatures(language, source);
    functions.retain(|function| function.params.len() == signature.params.len());
    let [only] = &functions[..] else { return None };
    Some(Signature {
        entry: only.name.clone(),
        ..signature.clone()
    })
}

/// The versions of `signature`'s entry in `source`, and the language that they turn out to be in.
/// `others` are the problems whose entries the file may hold too.
pub fn find(
    language: &'static dyn Language,
    source: &str,
    signature: &Signature,
    others: &[(String, Signature)],
) -> (&'static dyn Language, Found) {
    (
        language.dialect(source).unwrap_or(language),
        syntax::find(language.grammar(), source, signature, others),
    )
}
