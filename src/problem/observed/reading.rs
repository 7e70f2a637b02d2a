//! Reads a generator's inputs before any constraints have given their values types.

use crate::common::flaw::Flaw;
use crate::spec::layout::{Facts, Layout, Place};
use crate::spec::notation::{Outline, Term};
use crate::spec::{Param, Signature};
use crate::value::{Input, Type, Value};

/// The index of a text that does not follow the layout, and why.
pub type Misfit = (usize, String);

/// Enough for reading: any name can be a count, and a string is one token.
struct Tokens;

impl Facts for Tokens {
    fn counted_by(&self, _name: &str) -> Option<(Place, i64)> {
        Some((Place { value: 0, depth: 0 }, 0))
    }

    fn has_only_words(&self, _param: usize) -> bool {
        true
    }
}

fn read_all(layout: &Layout, texts: &[String]) -> Result<Vec<Input>, Misfit> {
    let read = |(index, text): (usize, &String)| layout.read(text).map_err(|cause| (index, cause));
    texts.iter().enumerate().map(read).collect()
}

/// Without an `outline`, the layout is the usual one.
pub fn read(
    signature: &Signature,
    outline: Option<&Outline>,
    texts: &[String],
) -> Result<Result<Vec<Input>, Misfit>, Flaw> {
    let usual = |are_grids| read_all(&Layout::of_input(signature, |_| are_grids), texts);
    Ok(match outline {
        Some(outline) => read_all(&Layout::stated(outline, signature, &Tokens)?, texts),
        None => usual(true).or_else(|misfit| usual(false).or(Err(misfit))),
    })
}

/// A parameter for each name, whose tokens have the type that `leaf` gives for its position.
fn typed(outline: &Outline, leaf: impl Fn(usize, &str) -> Type) -> Signature {
    let params = outline
        .items()
        .enumerate()
        .map(|(position, (item, row, is_per_case))| {
            let depth = usize::from(is_per_case) + row.repeats.len() + item.count.iter().len();
            let ty = (0..depth).fold(leaf(position, &item.name), |item, _| Type::list_of(item));
            Param {
                name: item.name.clone(),
                ty,
            }
        });
    Signature {
        entry: String::new(),
        params: params.collect(),
        returns: Type::Output,
        is_in_place: false,
    }
}

/// The narrowest types that the tokens of all `texts` fit.
pub fn guess_signature(outline: &Outline, texts: &[String]) -> Result<Signature, Flaw> {
    let counts = outline
        .items()
        .flat_map(|(item, row, _)| row.repeats.iter().chain(&item.count));
    let counts = counts.chain(outline.cases.iter().map(|(count, _)| count));
    let counted: Vec<&str> = counts.flat_map(Term::walk).filter_map(Term::name).collect();
    let words = typed(outline, |_, name| {
        if counted.contains(&name) {
            Type::Long
        } else {
            Type::String
        }
    });
    let Ok(inputs) = read(&words, Some(outline), texts)? else {
        return Ok(words);
    };
    Ok(typed(outline, |position, name| {
        let mut values: Vec<&Value> = inputs.iter().map(|input| &input[position]).collect();
        for _ in 0..words.params[position].ty.list_depth() {
            values = values.into_iter().flat_map(Value::items).collect();
        }
        match counted.contains(&name) {
            true => Type::Long,
            false => type_of(&Vec::from_iter(values.into_iter().map(Value::text))),
        }
    }))
}

fn type_of(tokens: &[String]) -> Type {
    // `0110` is a string of digits.
    let is_integer = |token: &String| {
        token
            .parse::<i64>()
            .is_ok_and(|own| own.to_string() == *token)
    };
    let is_real = |token: &String| token.contains('.') && token.parse::<f64>().is_ok();
    if tokens.iter().all(is_integer) {
        Type::Long
    } else if tokens
        .iter()
        .all(|token| is_integer(token) || is_real(token))
    {
        Type::Double
    } else {
        Type::String
    }
}
