//! The JSON that the Competitive Companion browser extension sends for a problem's page.

use std::path::Path;

use serde::Deserialize;

use crate::common::error::{Context, Error, Result};
use crate::language;

const MOST_BYTES: u64 = 64 << 20;

/// Its other keys say nothing that a manifest holds.
#[derive(Deserialize)]
#[serde(
    rename_all = "camelCase",
    expecting = "one object with `name` and `tests`"
)]
pub struct Task {
    pub name: String,
    url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    #[serde(default)]
    interactive: bool,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Channel {
    #[serde(rename = "type")]
    kind: String,
}

fn string(text: &str) -> toml::Value {
    text.replace("\r\n", "\n").into()
}

impl Task {
    pub fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| Err(Error::Input(format!("{}: {cause}", path.display())));
        if path.metadata().or_input(path.display())?.len() > MOST_BYTES {
            return refuse("it is too large to be from Competitive Companion");
        }
        let text = language::decode(&std::fs::read(path).or_input(path.display())?);
        let subject = format!("{}: not what Competitive Companion sends", path.display());
        let task: Self = serde_json::from_str(&text).or_input(subject)?;
        match task.interactive {
            true => refuse("the problem is interactive, which dpjudge cannot judge"),
            false => Ok(task),
        }
    }

    /// Whether the judge has programs use files in place of standard input and output.
    pub fn uses_files(&self) -> bool {
        let mut channels = self.input.iter().chain(&self.output);
        channels.any(|channel| !channel.kind.starts_with("std"))
    }

    /// The last lines of a manifest.
    pub fn toml(&self) -> String {
        let limit = |limit: Option<f64>, unit: &str| {
            Some(format!(
                "{}{unit}",
                limit.filter(|&own| own >= 1.0)?.round()
            ))
        };
        let keys = [
            ("title", Some(self.name.clone())),
            ("statement", self.url.clone()),
            ("time_limit", limit(self.time_limit, "ms")),
            (
                "memory_limit",
                limit(
                    self.memory_limit
                        .map(|own| if own >= 1.0 { own.max(16.0) } else { own }),
                    "MiB",
                ),
            ),
        ];
        let keys = keys
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}\n", string(&value?))));
        let example = |test: &Test| {
            format!(
                "\n[[examples]]\nstdin = {}\nstdout = {}\n",
                string(&test.input),
                string(&test.output)
            )
        };
        keys.chain(self.tests.iter().map(example)).collect()
    }
}
