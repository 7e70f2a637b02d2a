//! A problem with no folder: the options that describe it, and what its files and its generator add.

pub mod signature;

use std::path::Path;
use std::sync::Arc;

use heck::ToKebabCase;

use crate::common::error::{Error, Result};
use crate::common::flaw::Flaw;
use crate::course::intake::Submission;
use crate::domain::compile::Description;
use crate::judge;
use crate::language::Workshop;
use crate::problem::manifest::{Keys, Origin};
use crate::problem::{Problem, Standing, Supply, observed};
use crate::spec::modest;
use crate::spec::notation::{self, Passage};
use signature::{Entry, Outline, UNKNOWN};

/// The keys of a manifest whose values are files.
pub const PROGRAM_KEYS: [&str; 4] = ["oracle", "generator", "checker", "valid"];

#[derive(clap::Args)]
#[command(next_help_heading = "Describing the problem")]
pub struct Described {
    /// What a whole program reads, such as 'n; a[n]' or 't cases: n m; m lines: u v'
    #[arg(long, value_name = "TEXT")]
    layout: Option<String>,
    /// A function, such as 'solve(a: list<int>, k: int) -> long' [default: what the source declares]
    #[arg(long, value_name = "TEXT")]
    signature: Option<String>,
    /// The statement's bounds, such as '1 <= n <= 2*10^5; 1 <= a[i] <= 10^9'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    constraints: Option<String>,
    /// A program that takes a seed as its argument and prints one input
    #[arg(long, value_name = "FILE")]
    generator: Option<String>,
    /// A file whose function `check` says whether an answer that differs is right too
    #[arg(long, value_name = "FILE")]
    checker: Option<String>,
    /// A file whose function `valid` turns away inputs that constraints cannot
    #[arg(long, value_name = "FILE")]
    valid: Option<String>,
    /// The error allowed in reals [default: 1e-6]
    #[arg(long, value_name = "NUMBER")]
    tolerance: Option<String>,
    /// `any`, if the items of the answer may come in any order
    #[arg(long, value_name = "any")]
    order: Option<String>,
    /// Further constraints, within which the brute force is asked [default: found by timing it]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    oracle_within: Option<String>,
}

/// A manifest in the making.
pub struct Draft {
    pub keys: Keys,
    /// What the source declares, unless a signature was given.
    pub entry: Option<Entry>,
    /// Where the constraints are from, unless they were given.
    pub guess: Option<Guess>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Guess {
    Modest,
    Observed,
}

pub fn option_for(key: &str) -> String {
    format!("--{}", key.to_kebab_case())
}

/// The problem that `keys` describe, which is still to be named.
fn compiled(keys: Keys, origin: Origin) -> Result<Problem> {
    keys.with("name", "-").problem(origin, option_for)
}

impl Described {
    /// Those that were given.
    pub fn keys(&self) -> Keys {
        let all = [
            ("signature", &self.signature),
            ("layout", &self.layout),
            ("constraints", &self.constraints),
            ("generator", &self.generator),
            ("checker", &self.checker),
            ("valid", &self.valid),
            ("tolerance", &self.tolerance),
            ("order", &self.order),
            ("oracle_within", &self.oracle_within),
        ];
        Keys(
            all.into_iter()
                .filter_map(|(key, value)| Some((key, value.clone()?)))
                .collect(),
        )
    }

    pub fn is_given(&self) -> bool {
        !self.keys().0.is_empty()
    }

    /// As a command line would give them again.
    pub fn arguments(&self) -> Vec<String> {
        self.keys()
            .0
            .into_iter()
            .flat_map(|(key, value)| [option_for(key), value])
            .collect()
    }

    /// The generator, the checker and `valid`.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        [&self.generator, &self.checker, &self.valid]
            .into_iter()
            .flatten()
    }

    /// Fills in what `files` and the generator show. The first file names the entry.
    pub fn draft(
        &self,
        files: &[&Submission],
        workshop: impl FnOnce() -> Result<Arc<Workshop>>,
    ) -> Result<Draft> {
        let outlines = files
            .iter()
            .map(|file| Outline::of(file))
            .collect::<Result<Vec<_>>>();
        let is_described = self.layout.is_some() || self.generator.is_some();
        let entry = match outlines {
            _ if self.signature.is_some() => None,
            // Such as Markdown, which can still hold a whole program.
            Err(_) if is_described => None,
            outlines => Entry::of(&outlines?, is_described),
        };
        let mut draft = Draft {
            keys: self.keys(),
            entry,
            guess: None,
        };
        if let Some(entry) = &draft.entry {
            draft.keys.0.insert(0, ("signature", entry.signature()));
        }
        if self.constraints.is_none() {
            draft.guess_constraints(workshop)?;
        }
        let is_sound = |keys: &Keys| compiled(keys.clone(), Origin::Peer).is_ok();
        let widened = draft.entry.as_ref().and_then(Entry::widened);
        if let Some(widened) = widened.filter(|_| !is_sound(&draft.keys)) {
            draft.keys = Some(draft.keys.clone().with("signature", widened))
                .filter(is_sound)
                .unwrap_or(draft.keys);
        }
        Ok(draft)
    }
}

impl Draft {
    pub fn lacks_types(&self) -> bool {
        self.entry
            .as_ref()
            .is_some_and(|entry| entry.signature().contains(UNKNOWN))
    }

    fn guess_constraints(
        &mut self,
        workshop: impl FnOnce() -> Result<Arc<Workshop>>,
    ) -> Result<()> {
        let passage = |key| self.keys.get(key).map(|text| Passage::verbatim(text, 0));
        let description = Description {
            signature: passage("signature"),
            layout: passage("layout"),
            constraints: Passage::default(),
        };
        let (guess, lines) = match (
            self.keys.get("generator"),
            &description.signature,
            &description.layout,
        ) {
            (Some(_), None, None) | (None, None, _) => return Ok(()),
            (Some(generator), ..) if !self.lacks_types() => (
                Guess::Observed,
                self.observe(generator, description, &workshop()?)?,
            ),
            (_, stated, _) => {
                let stated = || Some(notation::signature(stated.as_ref()?).ok()?.0.params);
                let params = self.entry.as_ref().map(Entry::params).or_else(stated);
                (
                    Guess::Modest,
                    modest::constraints(&params.unwrap_or_default()),
                )
            }
        };
        self.keys = self.keys.clone().with("constraints", lines.join("\n"));
        self.guess = Some(guess);
        Ok(())
    }

    fn observe(
        &self,
        generator: &str,
        description: Description,
        workshop: &Arc<Workshop>,
    ) -> Result<Vec<String>> {
        let keys = Keys::default()
            .with("name", "-")
            .with("oracle", generator)
            .with("generator", generator);
        let problem = keys.problem(Origin::OneOff(Standing::BruteForce), |_| {
            option_for("generator")
        })?;
        let texts = judge::samples(generator.as_ref(), &problem, workshop)?;
        // Compiling the keys shows such a mistake in its place.
        let shown = |Flaw(_, cause)| {
            compiled(self.keys.clone(), Origin::Peer)
                .err()
                .unwrap_or(Error::Input(cause))
        };
        observed::constraints(description, &texts).map_err(shown)?.map_err(|(index, cause)| {
            let seed = index + 1;
            Error::Input(format!("the generator {generator} fails on the seed {seed}: it does not follow the layout: {cause}"))
        })
    }

    /// The problem that `oracle` answers, and a remark if its bounds are ours.
    pub fn problem(&self, oracle: &Path, standing: Standing) -> Result<(Problem, Option<String>)> {
        let [signature, layout, constraints, generator] =
            ["signature", "layout", "constraints", "generator"].map(|key| self.keys.get(key));
        let lack = match (signature, layout, constraints, generator) {
            (Some(signature), ..) if self.lacks_types() => Some(format!(
                "the source does not give every type. Fill in each `{UNKNOWN}` of --signature '{signature}'"
            )),
            (None, None, Some(_), _) | (None, None, _, None) => Some(
                "say what the programs read, as in --layout 'n; a[n]' --constraints '1 <= n <= 10^5; 1 <= a[i] <= 10^9', or give only a --generator".to_owned(),
            ),
            (_, Some(_), None, _) => Some("a layout needs --constraints with the bounds of its values, or a --generator".to_owned()),
            _ => None,
        };
        if let Some(lack) = lack {
            return Err(Error::Input(lack));
        }
        let keys = self.keys.clone().with("oracle", oracle.to_string_lossy());
        let mut problem = compiled(keys, Origin::OneOff(standing))?;
        problem.name = name_of(oracle, &problem);
        if self.guess == Some(Guess::Observed) {
            problem.supply = Supply::Observed;
        }
        let remark = (self.guess == Some(Guess::Modest)).then(|| {
            let bounds = problem.constraints.replace('\n', "; ");
            format!("These bounds are defaults. Give the statement's in their place:\n    --constraints '{bounds}'")
        });
        Ok((problem, remark))
    }
}

/// Saved cases go under this name. Every problem's brute force is called `brute`, so the shape of
/// the input tells them apart.
fn name_of(oracle: &Path, problem: &Problem) -> String {
    let names: Vec<&str> = problem
        .signature
        .params
        .iter()
        .map(|param| &param.name[..])
        .collect();
    let shape = format!(
        "{names:?} {}",
        problem
            .stated_layout
            .as_deref()
            .unwrap_or_default()
            .replace(' ', "")
    );
    let stem = oracle
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_kebab_case();
    format!("{stem}-{}", &blake3::hash(shape.as_bytes()).to_hex()[..6])
}
