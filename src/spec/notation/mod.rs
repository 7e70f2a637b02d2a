//! Reads constraints, layouts and signatures as statements spell them. What the names in them
//! stand for is left to `domain`.

mod chain;
mod constraints;
mod outline;
mod parser;
mod signature;
mod term;
#[cfg(test)]
mod tests;
mod token;

pub use constraints::constraints;
pub use outline::{Item, Outline, Row};
pub use signature::signature;
pub use term::{Claim, Comparison, Kind, Relation, Statement, Term};

use crate::common::flaw::Span;

/// A text in the notation, and where it stands in the user's file.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub text: String,
    /// The file's offset for each byte of `text`, and for its end.
    places: Vec<usize>,
}

impl Passage {
    /// `text` stands in the file just as it is, from `start` on.
    pub fn verbatim(text: &str, start: usize) -> Self {
        Self::placed(text, (start..=start + text.len()).collect())
    }

    pub fn placed(text: &str, places: Vec<usize>) -> Self {
        let text = text.to_owned();
        Self { text, places }
    }

    /// Its lines with `;` between them, and without their comments.
    pub fn on_one_line(&self) -> String {
        self.lines().join("; ")
    }

    /// The lines that say something, without their bullets and comments.
    pub fn lines(&self) -> Vec<&str> {
        let lines = token::lines(self, &|_| false).unwrap_or_default();
        let text = |line: &Vec<token::Token>| {
            Some(&self.text[line.first()?.bytes.start..line.last()?.bytes.end])
        };
        lines.iter().filter_map(text).collect()
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    fn span_of(&self, bytes: Span) -> Span {
        let place = |byte: usize| *self.places.get(byte).or(self.places.last()).unwrap_or(&0);
        place(bytes.start)..place(bytes.end)
    }
}
