//! Constraints for a generator that comes with none: all that its inputs are seen to keep.
//!
//! They are a guess, so they only steer shrinking. No verdict rests on an input built from them.

mod guesses;
mod reading;

use std::collections::BTreeSet;

use crate::common::flaw::Flaw;
use crate::domain::compile::Description;
use crate::spec::Param;
use crate::spec::notation::{self, Outline, Passage};
use crate::spec::parts::{Part, parts};
use crate::value::{Input, Type, Value};
pub use reading::Misfit;

/// A least value up to this is taken for the real bound. Above it, the generator has only left
/// the smallest inputs out.
const LIKELY_LOWER_BOUND: i64 = 3;
const MOST_DIGITS: usize = 12;

/// The constraints that `texts` keep, given a `signature`, a `layout` or both.
pub fn constraints(
    mut description: Description,
    texts: &[String],
) -> Result<Result<Vec<String>, Misfit>, Flaw> {
    let outline = description
        .layout
        .as_ref()
        .map(Outline::parse)
        .transpose()?;
    let signature = match (&description.signature, &outline) {
        (Some(stated), _) => notation::signature(stated)?.0,
        (None, outline) => reading::guess_signature(&outline.clone().unwrap_or_default(), texts)?,
    };
    let inputs = match reading::read(&signature, outline.as_ref(), texts)? {
        Ok(inputs) => inputs,
        Err(misfit) => return Ok(Err(misfit)),
    };
    let parts = named_parts(&signature.params, outline.as_ref());
    let counts = outline
        .iter()
        .flat_map(Outline::statements)
        .collect::<Vec<_>>();
    let is_count = |part: &Part| counts.iter().any(|count| count.mentions(&part.name));
    let is_counted = |part: &&Part| description.signature.is_none() && part.ty.item().is_some();
    let mut lines: Vec<String> = (parts.iter().filter(|part| !is_counted(part)))
        .filter_map(|part| bounds(part, is_count(part), &values(part, &inputs)))
        .collect();
    for alternatives in guesses::all(&parts, description.signature.is_none()) {
        let holds = |guess: &String| {
            description.constraints =
                Passage::verbatim(&format!("{}\n{guess}", lines.join("\n")), 0);
            description
                .compile()
                .is_ok_and(|own| inputs.iter().all(|input| own.domain.contains(input)))
        };
        let found = alternatives.into_iter().find(holds);
        lines.extend(found);
    }
    Ok(Ok(lines))
}

/// Under `t cases:`, a name stands for its value in one case.
fn named_parts(params: &[Param], outline: Option<&Outline>) -> Vec<Part> {
    let is_per_case = |param: &Param| {
        let mut items = outline.into_iter().flat_map(Outline::items);
        items.any(|(item, _, is_per_case)| is_per_case && item.name == param.name)
    };
    let in_one_case = |param: &Param| Param {
        name: param.name.clone(),
        ty: param.ty.inside(is_per_case(param).into()).clone(),
    };
    let mut parts = parts(&Vec::from_iter(params.iter().map(in_one_case)));
    for part in &mut parts {
        if part.path[0].is_some_and(|position| is_per_case(&params[position])) {
            part.path.insert(1, None);
        }
    }
    parts
}

fn values<'a>(part: &Part, inputs: &'a [Input]) -> Vec<&'a Value> {
    let follow = |items: &'a [Value], step: Option<usize>| step.map_or(items, |at| &items[at..=at]);
    let first = inputs
        .iter()
        .flat_map(|input| follow(input, part.path[0]))
        .collect();
    part.path[1..].iter().fold(first, |values: Vec<_>, &step| {
        values
            .into_iter()
            .flat_map(|value| follow(value.items(), step))
            .collect()
    })
}

fn bounds(Part { name, ty, .. }: &Part, is_count: bool, values: &[&Value]) -> Option<String> {
    let range = |name: &str, is_size: bool, numbers: Vec<i64>| {
        let [least, most] =
            [numbers.iter().min(), numbers.iter().max()].map(|end| end.copied().unwrap_or(0));
        let least = match is_size {
            true if least > LIKELY_LOWER_BOUND => 2,
            true => least,
            false => least.min(1),
        };
        format!("{least} <= {name} <= {most}")
    };
    let each = || values.iter();
    Some(match ty {
        Type::Bool => return None,
        Type::Int | Type::Long => range(name, is_count, each().map(|value| value.atom()).collect()),
        Type::Double => {
            let digits = |value: &&Value| {
                value
                    .real()
                    .to_string()
                    .split('.')
                    .nth(1)
                    .map_or(1, str::len)
            };
            let digits = each().map(digits).max()?.min(MOST_DIGITS);
            let (least, most) = (each().min()?.real(), each().max()?.real());
            format!("{least:.digits$} <= {name} <= {most:.digits$}")
        }
        Type::Char => {
            let mut letters = Vec::from_iter(BTreeSet::from_iter(each().map(|value| value.text())));
            // Anywhere else it would make a range.
            letters.sort_by_key(|letter| letter == "-");
            format!("{name} in \"{}\"", letters.concat())
        }
        _ => range(
            &format!("len({name})"),
            true,
            each().map(|value| value.items().len() as i64).collect(),
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn observed(layout: &str, texts: &[&str]) -> Result<Vec<String>, Misfit> {
        let layout = Some(Passage::verbatim(layout, 0));
        let texts = Vec::from_iter(texts.iter().map(|text| text.to_string()));
        constraints(
            Description {
                layout,
                ..Default::default()
            },
            &texts,
        )
        .unwrap()
    }

    #[track_caller]
    fn assert_has(lines: &[String], wanted: &[&str]) {
        assert!(
            wanted.iter().all(|line| lines.contains(&line.to_string())),
            "{lines:#?}"
        );
    }

    #[test]
    fn a_tree_stays_a_tree() {
        let lines = observed(
            "n; n-1 lines: u v",
            &["5\n1 2\n3 2\n4 1\n4 5\n", "4\n4 1\n2 1\n2 3\n"],
        )
        .unwrap();
        assert_has(&lines, &["2 <= n <= 5", "u[i] <= n", "tree(n, u, v)"]);
    }

    #[test]
    fn digits_with_a_leading_zero_are_a_string() {
        let lines = observed("t cases: n; s", &["2\n3\n010\n1\n1\n", "1\n2\n11\n"]).unwrap();
        assert_has(&lines, &["s[i] in \"01\"", "len(s) == n"]);
    }

    #[test]
    fn a_text_that_breaks_the_layout_is_named() {
        let misfit = observed("n; a[n]", &["1\n5\n", "3\n1 2\n"]).unwrap_err();
        assert_eq!(misfit, (1, "line 2: the text ends too soon".to_owned()));
    }
}
