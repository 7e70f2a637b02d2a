//! What a solver was tried on.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::common::phrase::{counted, grouped};
use crate::inputs::Phase;
use crate::problem::Cases;

/// What a solver was tried on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The cases answered in each phase, in order.
    pub phases: indexmap::IndexMap<String, usize>,
    /// How many of them the oracle checked.
    pub by_oracle: usize,
    /// How many were checked by the reference alone.
    pub by_reference: usize,
    /// How many items the longest input that an accepted solver answered has in all its lists and strings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_items: Option<usize>,
    /// What ran of the solver's source, where that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traced: Option<Traced>,
    /// Anything that was left out, and why.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<String>,
    /// Whether the solver was too slow for some phase to finish.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
}

/// What ran of a solver's source, in the cases where that was followed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Traced {
    /// How many cases those were.
    pub cases: usize,
    /// The first line of each branch or loop that was reached and never entered.
    pub lines_never_run: Vec<usize>,
}

impl Coverage {
    pub(super) fn count(&mut self, phase: Phase, cases: &Cases, done: Range<usize>) {
        let is_by_reference =
            |&index: &usize| !cases.by_oracle[index] && !cases.expected.get(index).is_empty();
        self.by_oracle += cases.by_oracle[done.clone()]
            .iter()
            .filter(|&&by_oracle| by_oracle)
            .count();
        self.by_reference += done.clone().filter(is_by_reference).count();
        match self.phases.get_mut(phase.name) {
            Some(count) => *count += done.len(),
            None => drop(self.phases.insert(phase.name.to_owned(), done.len())),
        }
    }

    pub(super) fn note_slow(&mut self, phase: Phase) {
        let done = counted(self.phases.get(phase.name).copied().unwrap_or(0), "case");
        self.gaps.push(format!(
            "it is slow, so the {} phase stopped after {done}",
            phase.name
        ));
        self.cut_short = true;
    }

    pub(super) fn add(&mut self, other: Self) {
        other
            .phases
            .into_iter()
            .for_each(|(phase, count)| *self.phases.entry(phase).or_default() += count);
        self.by_oracle += other.by_oracle;
        self.by_reference += other.by_reference;
        self.traced = self.traced.take().or(other.traced);
        self.gaps.extend(other.gaps);

        self.cut_short |= other.cut_short;
    }

    /// Labelled lines about an accepted solver.
    pub(super) fn details(&self) -> Vec<(&'static str, String)> {
        let phases: Vec<_> = self
            .phases
            .iter()
            .map(|(phase, &count)| format!("{} {phase}", grouped(count)))
            .collect();
        let (oracle, reference) = (grouped(self.by_oracle), grouped(self.by_reference));
        let mut lines = vec![
            ("covered", phases.join(", ")),
            (
                "checked",
                format!("{oracle} by the oracle, {reference} by the reference"),
            ),
        ];
        let items = self
            .most_items
            .map(|items| format!("inputs of up to {}", counted(items, "item")));
        let reached: Vec<_> = items
            .into_iter()
            .chain(self.traced.as_ref().map(Traced::in_words))
            .collect();
        lines.extend((!reached.is_empty()).then(|| ("reached", reached.join("; "))));
        lines.extend(self.gaps.iter().map(|gap| ("note", gap.clone())));
        lines
    }
}

impl Traced {
    fn in_words(&self) -> String {
        const MOST_LINES: usize = 12;
        let lines: Vec<_> = self
            .lines_never_run
            .iter()
            .take(MOST_LINES)
            .map(usize::to_string)
            .collect();
        let finding = match self.lines_never_run.len() {
            0 => "every branch of the functions in use ran".to_owned(),
            1 => format!("line {} never ran", lines[0]),
            2..=MOST_LINES => format!("lines {} never ran", lines.join(", ")),
            count => format!(
                "lines {} and {} more never ran",
                lines.join(", "),
                count - MOST_LINES
            ),
        };
        format!("in {}, {finding}", counted(self.cases, "traced case"))
    }
}
