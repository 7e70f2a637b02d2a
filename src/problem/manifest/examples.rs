//! The `[[examples]]` of a manifest, checked against its constraints.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Tree;
use toml::Spanned;

use super::place::{File, flaw};
use crate::common::flaw::Flaw;
use crate::problem::{Case, Problem};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    input: Option<Spanned<BTreeMap<String, Tree>>>,
    output: Option<Spanned<Tree>>,
    stdin: Option<Spanned<String>>,
    stdout: Option<Spanned<String>>,
    #[serde(rename = "note")]
    _note: Option<String>,
}

pub fn read(
    examples: &[Spanned<Example>],
    problem: &Problem,
    file: File,
) -> Result<Vec<Case>, Flaw> {
    let cases: Vec<Case> = examples
        .iter()
        .map(|example| read_one(example, problem, file))
        .collect::<Result<_, _>>()?;
    let outputs: Vec<_> = cases
        .iter()
        .filter_map(|case| Some(problem.signature.encode_answer(case.output.as_ref()?)))
        .collect();
    problem.look_for_reals(&outputs.iter().map(Vec::as_slice).collect());
    Ok(cases)
}

fn read_one(table: &Spanned<Example>, problem: &Problem, file: File) -> Result<Case, Flaw> {
    let (example, signature) = (table.get_ref(), &problem.signature);
    let (input, given) = match (&example.input, &example.stdin) {
        (Some(input), None) => (
            signature.read_entries(&Vec::from_iter(input.get_ref().clone())),
            input.span(),
        ),
        (None, Some(stdin)) => (problem.read_input(stdin.get_ref()), stdin.span()),
        _ => return Err(flaw(table, "an example has either `input` or `stdin`")),
    };
    let input = input.map_err(|cause| Flaw::new(&given, cause))?;
    let words = problem.domain.words(&input);
    if let Some(complaint) = problem
        .domain
        .complaint(&words)
        .filter(|_| !problem.allows(&words))
    {
        return Err(Flaw::new(&given, format!("this example {complaint}")));
    }
    let (output, answered) = match (&example.output, &example.stdout) {
        (Some(output), None) => (
            Some(signature.returns.read_json(output.get_ref())),
            output.span(),
        ),
        (None, Some(stdout)) => (Some(problem.read_output(stdout.get_ref())), stdout.span()),
        (None, None) => (None, given),
        _ => return Err(flaw(table, "an example has either `output` or `stdout`")),
    };
    let output = output
        .transpose()
        .map_err(|cause| Flaw::new(&answered, cause))?;
    let promised = problem.promise.as_ref().zip(output.as_ref());
    match promised
        .and_then(|(promise, output)| promise.broken_by(&words, &signature.encode_answer(output)))
    {
        Some(broken) => Err(Flaw::new(
            &answered,
            format!("this example breaks `{broken}`"),
        )),
        None => Ok(Case {
            input,
            output,
            place: file.place(answered.start),
        }),
    }
}
