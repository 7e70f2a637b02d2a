//! Renders a [`Report`]. Names and compiler output are the user's text, and stay text in each format.

mod csv;
pub mod html;
pub mod json;
pub mod junit;
pub mod merge;
mod model;
pub mod terminal;
pub mod text;

use std::io::{self, Write};

pub use model::{FORMAT, Report};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Csv,
    Html,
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
