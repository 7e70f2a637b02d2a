//! What judging one solver found. It holds no timings, so the same seed gives the same value.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Coverage;
use crate::common::fault::FaultKind;
use crate::common::phrase::{counted, excerpt};
use crate::problem::Play;
use crate::value::{Json, NamedInput};

/// How a solver fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// Accepted.
    AC,
    /// Wrong answer.
    WA,
    /// Runtime error: a panic, exception, signal, stack overflow or early exit.
    RE,
    /// Time limit exceeded.
    TLE,
    /// Memory limit exceeded.
    MLE,
    /// Output limit exceeded.
    OLE,
    /// Compile error, or no entry function.
    CE,
    /// Not judged. It is never the solver's fault, and never a pass.
    NJ,
}

impl From<FaultKind> for Verdict {
    fn from(kind: FaultKind) -> Self {
        match kind {
            FaultKind::Malformed => Self::WA,
            FaultKind::Crash
            | FaultKind::StackOverflow
            | FaultKind::Killed
            | FaultKind::Threads => Self::RE,
            FaultKind::Time => Self::TLE,
            FaultKind::Memory => Self::MLE,
            FaultKind::Output => Self::OLE,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}"))
    }
}

/// The result of judging one solver. It displays as the explanation that a person would want.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    /// How it fared.
    pub verdict: Verdict,
    /// How many cases it answered.
    pub cases: usize,
    /// What happened, in one line or in a compiler's words.
    pub message: String,
    /// The input that it fails on.
    pub counterexample: Option<Counterexample>,
    /// Why it fails, where its behaviour shows that.
    pub diagnosis: Option<Diagnosis>,
    /// Failures outside the judged domain.
    pub advisories: Vec<Advisory>,
    /// What was tried.
    #[serde(default)]
    pub coverage: Coverage,
    /// Anything else that bears on the verdict.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// An input that a solver fails on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The input.
    pub input: NamedInput,
    /// The right answer, or `null` if the input is too large for it to be known.
    pub expected: Json,
    /// The solver's answer, unless it gave none of the right type.
    pub actual: Option<Json>,
    /// The exact text of the input, if the solver is a whole program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
    /// How many tokens of the two outputs agree before the first that does not, if that is how they are compared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agreeing_tokens: Option<usize>,
    /// The scope, enumerated in full, in which no smaller input fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub smallest_among: Option<String>,
    /// The calls that must come first, for a solver that keeps state between cases.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<NamedInput>,
    /// Optimal play on the input, if the problem is a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play: Option<Play>,
}

/// A mistake, named from behaviour alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// A stable name, such as `tie-as-win`.
    pub id: String,
    /// The mistake in one sentence.
    pub text: String,
    /// How to mend it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

/// A failure outside the judged domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advisory {
    /// Which kind of input, such as `negative-values`.
    pub kind: String,
    /// The smallest failing input that was found.
    pub input: NamedInput,
    /// The right answer.
    pub expected: Json,
    /// The solver's answer, unless it gave none of the right type.
    pub actual: Option<Json>,
    /// What happened.
    #[serde(default)]
    pub message: String,
}

impl Judgement {
    pub(crate) fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            cases: 0,
            message: message.into(),
            counterexample: None,
            diagnosis: None,
            advisories: Vec::new(),
            coverage: Coverage::default(),
            notes: Vec::new(),
        }
    }

    /// Whether the verdict is [`Verdict::AC`].
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::AC
    }

    /// Labelled lines about everything but the verdict and its message.
    pub(crate) fn details(&self) -> Vec<(&'static str, String)> {
        let mut lines = self
            .counterexample
            .as_ref()
            .map(Counterexample::details)
            .unwrap_or_default();
        if let Some(diagnosis) = &self.diagnosis {
            lines.push(("why", format!("{} ({})", diagnosis.text, diagnosis.id)));
            lines.extend(diagnosis.hint.clone().map(|hint| ("hint", hint)));
        }
        if self.is_accepted() {
            lines.extend(self.coverage.details());
        }
        lines.extend(self.notes.iter().map(|note| ("note", note.clone())));
        lines.extend(self.advisories.iter().map(|advisory| {
            (
                "advisory",
                format!(
                    "{} on {}: {}",
                    advisory.kind, advisory.input, advisory.message
                ),
            )
        }));
        lines
    }
}

impl Counterexample {
    pub(crate) fn details(&self) -> Vec<(&'static str, String)> {
        const MOST_EARLIER_CALLS: usize = 8;
        let mut lines: Vec<_> = self
            .after
            .iter()
            .take(MOST_EARLIER_CALLS)
            .map(|input| ("after", input.to_string()))
            .collect();
        if self.after.len() > MOST_EARLIER_CALLS {
            lines.push((
                "after",
                counted(self.after.len() - MOST_EARLIER_CALLS, "more call"),
            ));
        }
        // Where nothing describes the input, its one parameter is that text.
        if self.stdin.is_none() || self.input.get("stdin").is_none() {
            lines.push(("input", self.input.to_string()));
        }
        lines.extend(self.stdin.as_ref().map(|stdin| ("stdin", excerpt(stdin))));
        // What a program prints is shown as it printed it, unless that would hide something.
        let shown = |answer: &Json| match self.stdin.as_ref().map(|_| answer.tree()) {
            Some(serde_json::Value::String(text)) if !text.is_empty() && text.trim() == text => {
                excerpt(&text)
            }
            _ => answer.brief(),
        };
        lines.extend((!self.expected.is_null()).then(|| ("expected", shown(&self.expected))));
        lines.extend(self.actual.as_ref().map(|actual| ("actual", shown(actual))));
        lines.extend(self.play.as_ref().map(|play| ("play", play.to_string())));
        lines.extend(
            self.smallest_among
                .as_ref()
                .map(|scope| ("smallest", format!("among all inputs with {scope}"))),
        );
        lines
    }
}

impl fmt::Display for Play {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}; first ends with {} and second with {}",
            self.moves, self.first, self.second
        )
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.verdict, self.message)?;
        self.details().iter().try_for_each(|(label, text)| {
            write!(
                formatter,
                "\n  {label:<9} {}",
                text.replace('\n', "\n            ")
            )
        })
    }
}
