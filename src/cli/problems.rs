//! `dpjudge problems`.

use super::Exit;
use super::inputs::Inputs;
use super::output::{self, Output};
use crate::common::error::Result;
use crate::language::LANGUAGES;
use crate::problem::{Problem, Supply};
use crate::report::terminal::{printable, printable_lines};
use crate::report::{self, Format};

const FORMATS: &[Format] = &[Format::Text, Format::Json];

/// List the built-in problems, with their domains and their signature in each language
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dpjudge problems\n  dpjudge problems --problem problems/coin-change"
)]
#[command(mut_arg("format", output::only(FORMATS)))]
pub struct Args {
    /// Describe only this built-in problem or problem folder
    #[arg(short, long, value_name = "NAME|DIR")]
    problem: Option<String>,
    #[command(flatten)]
    output: Output,
}

#[derive(serde::Serialize)]
struct Listing<'a> {
    name: &'a str,
    title: &'a str,
    statement: &'a str,
    domain: String,
    /// What a whole program reads.
    layout: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    subtasks: Vec<Subtask>,
    advisories: Vec<&'a str>,
    signatures: indexmap::IndexMap<&'static str, String>,
}

#[derive(serde::Serialize)]
struct Subtask {
    points: f64,
    domain: String,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problems = args
        .problem
        .as_ref()
        .map_or_else(crate::catalogue::all, |name| {
            crate::catalogue::load(name).map(|problem| vec![problem])
        })?;
    let place = args.problem.as_deref().unwrap_or_default();
    let inputs = problems.iter().fold(Inputs::default(), |inputs, problem| {
        inputs.with_problem(problem, place)
    });
    args.output.check(FORMATS, &inputs)?;
    let listings: Vec<Listing> = problems.iter().map(listing).collect();
    args.output.write(|out| {
        if args.output.format() == Format::Json {
            return report::json::write(&listings, out);
        }
        for listing in &listings {
            writeln!(
                out,
                "{}: {}\n    {}",
                listing.name,
                printable(listing.title),
                printable_lines(listing.statement, "    ")
            )?;
            let advisories = (!listing.advisories.is_empty())
                .then(|| ("advisories", listing.advisories.join(", ")));
            let signatures = listing
                .signatures
                .iter()
                .map(|(&language, signature)| (language, signature.clone()));
            for (label, text) in [
                ("domain", listing.domain.clone()),
                ("layout", listing.layout.clone()),
            ]
            .into_iter()
            .chain(listing.subtasks.iter().map(|own| {
                (
                    "subtask",
                    format!("{} points for {}", own.points, own.domain),
                )
            }))
            .chain(advisories)
            .chain(signatures)
            {
                writeln!(out, "    {label:<11} {}", printable(&text))?;
            }
            writeln!(out)?;
        }
        Ok(())
    })?;
    Ok(Exit::Success)
}

fn listing(problem: &Problem) -> Listing<'_> {
    Listing {
        name: &problem.name,
        title: &problem.title,
        statement: problem.statement.trim(),
        domain: match problem.supply {
            Supply::Opaque => "the generator's inputs".to_owned(),
            _ => problem.domain.describe(),
        },
        layout: problem.layout_in_brief(),
        subtasks: problem
            .subtasks
            .iter()
            .map(|own| Subtask {
                points: own.points,
                domain: own.domain.describe(),
            })
            .collect(),
        advisories: problem
            .advisories
            .iter()
            .map(|advisory| advisory.kind.as_str())
            .collect(),
        signatures: LANGUAGES
            .iter()
            .filter(|_| !problem.signature.entry.is_empty())
            .map(|language| (language.name(), language.declaration(&problem.signature)))
            .collect(),
    }
}
