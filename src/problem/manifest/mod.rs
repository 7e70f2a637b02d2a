//! `problem.toml`: its keys, and errors that point at the place of the mistake.

mod examples;
mod format1;
mod keys;
mod params;
mod place;
#[cfg(test)]
pub mod tests;

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Tree;
use toml::Spanned;

use super::{
    AdvisoryDomain, Comparison, Limits, Oracle, Problem, Programs, Reach, Source, Standing,
    Subtask, Supply, limits,
};
use crate::common::error::{Error, Result};
use crate::common::flaw::{Flaw, suggestion};
use crate::domain::compile::{Compiled, Description};
use crate::spec::notation::Passage;
use crate::value::Type;
use examples::Example;
pub use keys::Keys;
use place::{File, flaw};

type Text = Spanned<String>;

/// Format 2. Format 1 is converted to it.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    name: Option<Text>,
    title: Option<String>,
    statement: Option<String>,
    signature: Option<Text>,
    layout: Option<Text>,
    constraints: Option<Text>,
    oracle: Option<Text>,
    oracle_within: Option<Text>,
    reference: Option<Text>,
    valid: Option<Text>,
    checker: Option<Text>,
    generator: Option<Text>,
    tolerance: Option<Spanned<f64>>,
    order: Option<Text>,
    time_limit: Option<Spanned<Tree>>,
    memory_limit: Option<Spanned<Tree>>,
    #[serde(default)]
    examples: Vec<Spanned<Example>>,
    #[serde(default)]
    subtasks: Vec<SubtaskTable>,
    #[serde(default)]
    advisories: Vec<Advisory>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SubtaskTable {
    points: Spanned<f64>,
    constraints: Option<Text>,
}

/// Other constraints, in place of the problem's. Only built-in problems have these.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Advisory {
    kind: Text,
    constraints: Text,
    #[serde(default)]
    ordinary_stack: bool,
}

/// Where a manifest's oracle is.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    BuiltIn(&'static dyn Oracle),
    Folder(&'a Path),
    /// Its programs are named on the command line.
    #[cfg(feature = "cli")]
    OneOff(Standing),
    Peer,
}

/// Reads the manifest `text`, which messages call `name`.
pub fn parse(text: &str, name: &str, origin: Origin) -> Result<Problem> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Spanned<i64>>,
    }
    let file = File { name, text };
    let read = || match deserialize::<Version>(text, "")?.format {
        Some(format) if *format.get_ref() == 1 => {
            deserialize::<format1::Manifest>(text, "`[[params]]`")?.converted()
        }
        Some(format) if *format.get_ref() == 2 => {
            deserialize(text, "table, such as `[[examples]]`")
        }
        Some(format) => Err(flaw(&format, "this dpjudge reads formats 1 and 2")),
        None => Err(Flaw(
            0..0,
            "the file must start with `format = 2`".to_owned(),
        )),
    };
    read()
        .and_then(|manifest| manifest.build(file, origin))
        .map_err(|flaw| Error::Input(file.show(flaw)))
}

/// In TOML, a key that is added at the end of the file belongs to the last `table`.
fn deserialize<T: DeserializeOwned>(text: &str, table: &str) -> Result<T, Flaw> {
    const LATE: &str = "title statement signature layout constraints oracle oracle_max_size oracle_within reference valid checker generator tolerance order time_limit memory_limit";
    toml::from_str(text).map_err(|error| {
        let (span, complaint) = (error.span().unwrap_or_default(), error.message());
        let mut quoted = complaint.split('`').skip(1).step_by(2);
        let cause = match quoted
            .next()
            .filter(|_| complaint.starts_with("unknown field"))
        {
            Some(key)
                if LATE.split(' ').any(|late| late == key)
                    && !quoted.clone().any(|known| known == "format") =>
            {
                format!("`{key}` must come before the first {table}")
            }
            Some(key) => format!(
                "unknown field `{key}`. {}",
                suggestion(key, quoted.filter(|&known| known != "advisories"))
            ),
            None => complaint.to_owned(),
        };
        Flaw(span, cause)
    })
}

/// Stands in for the description of a problem that has only a generator. Nothing is built from it.
fn any_text() -> Description {
    Description {
        signature: Some(Passage::verbatim("text(stdin: string) -> string", 0)),
        layout: None,
        constraints: Passage::verbatim("0 <= len(stdin) <= 10^6; stdin[i] in \"a\"", 0),
    }
}

impl Manifest {
    fn description(&self, file: File) -> Result<(Description, Supply), Flaw> {
        let passage = |text: &Option<Text>| text.as_ref().map(|text| file.passage(text));
        let refuse = |cause: &str| Flaw(0..0, cause.to_owned());
        let Some(first) = self.signature.as_ref().or(self.layout.as_ref()) else {
            return match (
                &self.generator,
                self.constraints.as_ref().or(self.oracle_within.as_ref()),
            ) {
                (Some(_), None) => Ok((any_text(), Supply::Opaque)),
                (_, Some(bounds)) => Err(flaw(
                    bounds,
                    "these need a `signature` or a `layout` to name the values",
                )),
                (None, None) => Err(refuse(
                    "a problem needs a `signature`, a `layout` or a `generator`",
                )),
            };
        };
        let nothing = Spanned::new(first.span(), String::new());
        let description = Description {
            signature: passage(&self.signature),
            layout: passage(&self.layout),
            constraints: file.passage(self.constraints.as_ref().unwrap_or(&nothing)),
        };
        Ok((description, Supply::Built))
    }

    fn build(self, file: File, origin: Origin) -> Result<Problem, Flaw> {
        let passage = |text: &Option<Text>| text.as_ref().map(|text| file.passage(text));
        let (description, supply) = self.description(file)?;
        let Compiled {
            mut signature,
            layout,
            domain,
            promise,
        } = description.compile()?;
        if supply == Supply::Opaque {
            (signature.entry, signature.returns) = (String::new(), Type::Output);
        }
        let name = self.name(origin)?;
        let mut problem = Problem {
            title: self.title.clone().unwrap_or_else(|| name.clone()),
            name,
            statement: self.statement.clone().unwrap_or_default(),
            comparison: self.comparison(&signature.returns)?,
            signature,
            layout,
            stated_layout: description
                .layout
                .as_ref()
                .map(|layout| layout.lines().join("\n")),
            constraints: description
                .constraints
                .lines()
                .join("\n")
                .replace(['$', '`'], ""),
            reach: Reach::unknown(&domain),
            domain,
            promise,
            limits: self.limits()?,
            source: match origin {
                Origin::Folder(folder) => {
                    Source::Programs(self.find_programs(folder, Standing::Oracle)?)
                }
                #[cfg(feature = "cli")]
                Origin::OneOff(standing) => {
                    Source::Programs(self.find_programs("".as_ref(), standing)?)
                }
                Origin::Peer => Source::Peer,
                Origin::BuiltIn(oracle) => Source::BuiltIn(oracle),
            },
            supply,
            examples: Vec::new(),
            subtasks: Vec::new(),
            advisories: Vec::new(),
        };
        if let Some(within) = passage(&self.oracle_within) {
            problem.set_reach(&within, true)?;
        }
        problem.examples = examples::read(&self.examples, &problem, file)?;
        for SubtaskTable {
            points,
            constraints,
        } in &self.subtasks
        {
            let (_, domain) = problem
                .domain
                .further(&passage(constraints).unwrap_or_default())?;
            problem.subtasks.push(Subtask {
                points: not_negative(points)?,
                domain,
            });
        }
        for Advisory {
            kind,
            constraints,
            ordinary_stack,
        } in self.advisories
        {
            let domain = Description {
                constraints: file.passage(&constraints),
                ..description.clone()
            }
            .compile()?
            .domain;
            problem.advisories.push(AdvisoryDomain {
                kind: kind.into_inner(),
                domain,
                ordinary_stack,
            });
        }
        Ok(problem)
    }

    /// It becomes a folder under `cases`.
    fn name(&self, origin: Origin) -> Result<String, Flaw> {
        let is_plain = |name: &str| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || "-_".contains(c))
        };
        let of_folder = |folder: &Path| {
            Some(
                folder
                    .join(".")
                    .canonicalize()
                    .ok()?
                    .file_name()?
                    .to_str()?
                    .to_owned(),
            )
        };
        match (&self.name, origin) {
            (Some(name), _) if is_plain(name.get_ref()) => Ok(name.get_ref().clone()),
            (Some(name), _) => Err(flaw(
                name,
                "a name may hold only letters, digits, `-` and `_`",
            )),
            (None, Origin::Folder(folder))
                if let Some(name) = of_folder(folder).filter(|name| is_plain(name)) =>
            {
                Ok(name)
            }
            (None, _) => Err(Flaw(0..0, "missing key `name`".to_owned())),
        }
    }

    fn comparison(&self, returns: &Type) -> Result<Comparison, Flaw> {
        let is_unordered = match &self.order {
            Some(order) if !order.get_ref().eq_ignore_ascii_case("any") => {
                return Err(flaw(
                    order,
                    "`order` can only be \"any\". Leave it out if the order counts",
                ));
            }
            Some(order) if returns.item().is_none() && *returns != Type::Output => {
                return Err(flaw(
                    order,
                    format!("the answer is of type {returns}, and only a list has an order"),
                ));
            }
            order => order.is_some(),
        };
        Ok(Comparison::new(
            self.tolerance.as_ref().map(not_negative).transpose()?,
            is_unordered,
        ))
    }

    fn limits(&self) -> Result<Limits, Flaw> {
        fn read<T>(
            given: &Option<Spanned<Tree>>,
            parse: fn(&str) -> Result<T, String>,
            usual: T,
        ) -> Result<T, Flaw> {
            let Some(given) = given else { return Ok(usual) };
            parse(given.get_ref().to_string().trim_matches('"')).map_err(|cause| flaw(given, cause))
        }
        let usual = Limits::default();
        Ok(Limits {
            time: read(&self.time_limit, limits::duration, usual.time)?,
            memory: read(&self.memory_limit, limits::memory, usual.memory)?,
        })
    }

    fn find_programs(&self, folder: &Path, standing: Standing) -> Result<Programs, Flaw> {
        if let Some(advisory) = self.advisories.first() {
            return Err(flaw(
                &advisory.kind,
                "only built-in problems have advisories",
            ));
        }
        let find = |name: &Option<Text>| {
            let found = |name: &Text| match folder.join(name.get_ref()) {
                path if path.is_file() => Ok(path),
                path => Err(flaw(name, format!("there is no file {}", path.display()))),
            };
            name.as_ref().map(found).transpose()
        };
        let missing = || {
            Flaw(
                self.name.as_ref().map_or(0..0, Spanned::span),
                "missing key `oracle`, the file that holds the brute force".to_owned(),
            )
        };
        Ok(Programs {
            standing,
            oracle: find(&self.oracle)?.ok_or_else(missing)?,
            reference: find(&self.reference)?,
            valid: find(&self.valid)?,
            checker: find(&self.checker)?,
            generator: find(&self.generator)?,
        })
    }
}

fn not_negative(number: &Spanned<f64>) -> Result<f64, Flaw> {
    Some(*number.get_ref())
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or_else(|| flaw(number, "expected a number that is 0 or more"))
}
