//! The results of one run, as they are saved, merged and rendered.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::catalogue;
use crate::course::grader::Graded;
use crate::course::intake::Skipped;
use crate::judge::Verdict;
use crate::problem::{Problem, Supply};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub problem: String,
    pub seed: u64,
    pub confined: bool,
    /// The options that affect verdicts, as arguments for `check`.
    #[serde(default)]
    pub options: Vec<String>,
    /// The brute force, if this is a run of `stress`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brute: Option<String>,
    /// What was assumed about the problem.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    #[serde(flatten)]
    pub reach: Reach,
    pub results: Vec<Graded>,
    /// Files that were found but hold nothing to judge.
    #[serde(default)]
    pub skipped: Vec<Skipped>,
}

/// Where a problem folder's oracle was asked. A seed gives one result for a given reach.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reach {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub oracle_within: Option<String>,
    /// Whether it was found by trying, and so may differ on another machine.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reach_was_found: bool,
}

impl Reach {
    pub fn of(problem: &Problem) -> Self {
        let own =
            (!problem.is_built_in() && problem.supply == Supply::Built).then_some(&problem.reach);
        Self {
            oracle_within: own.map(|own| own.text.clone()),
            reach_was_found: own.is_some_and(|own| !own.is_stated),
        }
    }

    /// The line that would pin a reach that was found.
    pub fn remark(&self) -> Option<String> {
        let text = self
            .oracle_within
            .as_ref()
            .filter(|_| self.reach_was_found)?;
        let found = if text.is_empty() {
            "The oracle is quick enough for every input"
        } else {
            "The oracle's reach was found by timing it"
        };
        Some(format!(
            "{found}. To pin that, add to problem.toml:\n    oracle_within = \"{}\"",
            super::terminal::printable(text)
        ))
    }
}

impl Report {
    /// The problem, unless it was a folder: one may share its name with a built-in problem. A saved
    /// report may come from anywhere, so its problem is never opened as a path.
    pub fn built_in_problem(&self) -> Option<Problem> {
        let given = self
            .options
            .array_windows()
            .find(|[option, _]| option == "--problem")
            .map(|[_, place]| place);
        catalogue::named(given.unwrap_or(&self.problem))?.ok()
    }
    pub fn sort(&mut self) {
        self.results
            .sort_by(|left, right| (&left.path, left.version).cmp(&(&right.path, right.version)));
        self.skipped.sort();
        self.skipped.dedup();
    }

    /// How many results have each verdict.
    pub fn tally(&self) -> BTreeMap<Verdict, usize> {
        let mut tally = BTreeMap::new();
        self.results
            .iter()
            .for_each(|graded| *tally.entry(graded.judgement.verdict).or_default() += 1);
        tally
    }

    /// The failures that share a counterexample, largest group first.
    pub fn by_counterexample(&self) -> Vec<Vec<&Graded>> {
        let mut groups = indexmap::IndexMap::<String, Vec<&Graded>>::new();
        for graded in &self.results {
            if let Some(counterexample) = &graded.judgement.counterexample {
                groups
                    .entry(serde_json::to_string(&counterexample.input).unwrap_or_default())
                    .or_default()
                    .push(graded);
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    /// The path, with the version and its line if the file has several.
    pub fn name(&self, graded: &Graded) -> String {
        let has_second = self
            .results
            .binary_search_by(|other| (other.path.as_str(), other.version).cmp(&(&graded.path, 2)))
            .is_ok();
        if has_second {
            format!(
                "{}:{} (version {})",
                graded.path, graded.line, graded.version
            )
        } else {
            graded.path.clone()
        }
    }

    /// The command that judges this file again in the same way.
    pub fn reproduce(&self, graded: &Graded) -> String {
        let as_argument =
            |path: &String| format!("{}{path}", if path.starts_with('-') { "./" } else { "" });
        let words = [&graded.path]
            .into_iter()
            .chain(&self.brute)
            .map(as_argument)
            .chain(self.options.iter().cloned())
            .chain(["--seed".to_owned(), self.seed.to_string()]);
        let quoted: Vec<String> = words
            // The quotes that shlex closes and opens again before each `^` would litter constraints.
            .map(|word| {
                shlex::try_quote(&word)
                    .unwrap_or_default()
                    .replace("''^", "^")
            })
            .collect();
        let command = if self.brute.is_some() {
            "stress"
        } else {
            "check"
        };
        format!("dpjudge {command} {}", quoted.join(" "))
    }
}
