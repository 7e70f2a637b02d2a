//! Renders a [`Report`]. Names and compiler output are the user's text, and stay text in each format.

mod csv;
pub mod html;
pub mod json;
pub mod junit;
pub mod merge;
mod model;
mod notes;
mod paste;
pub mod terminal;
pub mod text;

use std::io::{self, Write};
use std::path::Path;

pub use model::{FORMAT, Reach, Report};
pub use notes::{details_with_notes, edit_notes, note_lines, notes};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Csv,
    Html,
}

impl Format {
    pub const ALL: &[Self] = &[Self::Text, Self::Json, Self::Junit, Self::Csv, Self::Html];

    /// As `--format` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Junit => "junit",
            Self::Csv => "csv",
            Self::Html => "html",
        }
    }

    /// The format that a file of this name should have.
    pub fn by_extension(file: &Path) -> Self {
        match file
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("json") => Self::Json,
            Some("xml") => Self::Junit,
            Some("csv") => Self::Csv,
            Some("html" | "htm") => Self::Html,
            _ => Self::Text,
        }
    }
}

/// Whether `text` starts as a report in HTML, JUnit or CSV does. These can quote a submission's
/// fenced code so faithfully that they look like submissions themselves.
pub fn is_report(text: &str) -> bool {
    const MARKS: [&str; 3] = [
        "default-src 'none'; script-src 'nonce-",
        r#"<testsuites name="dpjudge""#,
        "path,version,line,language,",
    ];
    text.lines()
        .take(5)
        .any(|line| MARKS.iter().any(|mark| line.contains(mark)))
}

pub fn write(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => text::write(report, out),
        Format::Json => json::write(report, out),
        Format::Junit => junit::write(report, &|_| crate::judge::Verdict::AC, out),
        Format::Csv => csv::write(report, out),
        Format::Html => html::write(report, out),
    }
}
