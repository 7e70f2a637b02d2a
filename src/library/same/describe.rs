//! The problem that two functions' parameter types and some constraints describe.

use crate::common::error::{Error, Result};
use crate::library::solution::Declared;
use crate::problem::Problem;
use crate::problem::manifest::{Keys, Origin};
use crate::spec::parts::parts;
use crate::spec::{Param, Signature, modest};
use crate::value::Type;

/// Its answer is whether the functions agree.
pub fn problem(names: &str, constraints: &str, [old, new]: [Vec<Declared>; 2]) -> Result<Problem> {
    let names: Vec<&str> = names
        .split([',', ' '])
        .filter(|name| !name.is_empty())
        .collect();
    if names.len() != old.len() || names.len() != new.len() {
        let (named, old, new) = (names.len(), old.len(), new.len());
        return Err(Error::Input(format!(
            "there are {named} names, for {old} parameters in the old function and {new} in the new one"
        )));
    }
    let (mut params, mut limits) = (Vec::new(), Vec::new());
    for ((name, old), new) in names.into_iter().zip(old).zip(new) {
        if old.ty.widened() != new.ty.widened() {
            let (old, new) = (old.ty, new.ty);
            return Err(Error::Input(format!(
                "`{name}` is {old} in the old function, and {new} in the new one"
            )));
        }
        let both = old.limits.iter().zip(new.limits);
        limits.extend(both.map(|(old, new)| (old.0.max(new.0), old.1.min(new.1))));
        params.push(Param {
            name: name.to_owned(),
            ty: narrower(&old.ty, &new.ty),
        });
    }
    let stated = match constraints.trim() {
        "" => modest::constraints(&params),
        _ => vec![constraints.to_owned()],
    };
    let lines = [stated, of_types(&params, &limits)].concat();
    let signature = Signature {
        entry: "same".to_owned(),
        params,
        returns: Type::Bool,
        is_in_place: false,
    };
    (Keys::default().with("name", "same"))
        .with("signature", signature.to_string())
        .with("constraints", lines.join("\n"))
        .problem(Origin::Peer, str::to_owned)
}

/// `int` wherever either of two types of one shape has it.
fn narrower(left: &Type, right: &Type) -> Type {
    match (left, right) {
        (Type::List(left), Type::List(right)) => Type::list_of(narrower(left, right)),
        (Type::Tuple(left), Type::Tuple(right)) => Type::Tuple(
            left.iter()
                .zip(right)
                .map(|(left, right)| narrower(left, right))
                .collect(),
        ),
        (Type::Long, _) => right.clone(),
        _ => left.clone(),
    }
}

/// Keeps each integer to what its Rust type can hold, where the problem's type holds more.
fn of_types(params: &[Param], limits: &[(i128, u128)]) -> Vec<String> {
    let integers = parts(params)
        .into_iter()
        .filter(|part| matches!(part.ty, Type::Int | Type::Long));
    let mut lines = Vec::new();
    for (part, &(least, most)) in integers.zip(limits) {
        let widest = if part.ty == Type::Int {
            i32::MAX.into()
        } else {
            i64::MAX
        };
        lines.extend((least > -i128::from(widest)).then(|| format!("{least} <= {}", part.name)));
        lines.extend((most < widest as u128).then(|| format!("{} <= {most}", part.name)));
    }
    lines
}
