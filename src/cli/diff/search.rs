//! The difference between two judged solvers.

use super::model::Found;
use crate::common::error::Result;
use crate::course::grader::Grader;
use crate::course::intake::Version;
use crate::judge::difference::{Difference, Pair};
use crate::judge::{Judgement, Verdict};
use crate::problem::Standing;
use crate::value::Json;

/// The difference, and whether the search for it was cut short.
pub fn difference(
    grader: &Grader,
    versions: &[Version; 2],
    judgements: [&Judgement; 2],
) -> Result<(Option<Found>, bool)> {
    let has_oracle = grader.key.problem.standing() != Standing::Baseline;
    // The new side has then matched every answer that the old one could give.
    if !has_oracle
        && matches!(judgements[0].verdict, Verdict::TLE | Verdict::MLE)
        && judgements[1].is_accepted()
    {
        return Ok((None, true));
    }
    let (mut found, is_partial) = search(grader, versions, judgements)?;
    // The old side only stood in for an oracle.
    if let Some(found) = found.as_mut().filter(|_| !has_oracle) {
        (found.expected, found.right) = (Json::new(serde_json::Value::Null), "unknown");
    }
    Ok((found, is_partial))
}

fn search(
    grader: &Grader,
    versions: &[Version; 2],
    judgements: [&Judgement; 2],
) -> Result<(Option<Found>, bool)> {
    let signature = &grader.key.problem.signature;
    let rejected: Vec<usize> = (0..2)
        .filter(|&side| !judgements[side].is_accepted())
        .collect();
    let found = match (
        &rejected[..],
        rejected
            .first()
            .and_then(|&side| judgements[side].counterexample.as_ref()),
    ) {
        // The other side matches the oracle, so the counterexample is the difference.
        (&[side], Some(counterexample)) if !counterexample.expected.is_null() => {
            let judgement = judgements[side];
            let failed = counterexample.actual.clone().unwrap_or_else(|| {
                Json::new(format!("{}: {}", judgement.verdict, judgement.message))
            });
            let (input, expected) = (
                counterexample.input.clone(),
                counterexample.expected.clone(),
            );
            let (old, new) = if side == 0 {
                (failed, expected.clone())
            } else {
                (expected.clone(), failed)
            };
            return Ok((
                Some(Found {
                    input,
                    old,
                    new,
                    expected,
                    right: ["new", "old"][side],
                }),
                false,
            ));
        }
        _ => {
            let (mut old, mut new) = (grader.solver(&versions[0])?, grader.solver(&versions[1])?);
            let isolation = old.isolation().max(new.isolation());
            let mut pair = Pair {
                suite: grader.suite(isolation)?,
                solvers: [&mut *old, &mut *new],
                is_partial: false,
            };
            let shown = judgements
                .iter()
                .filter_map(|judgement| judgement.counterexample.as_ref());
            let failures: Vec<_> = shown
                .filter_map(|shown| signature.read_named(&shown.input).ok())
                .collect();
            let found = if rejected.is_empty() {
                pair.search_unchecked()?
            } else {
                pair.search(&failures)?
            };
            (
                found,
                pair.is_partial
                    || judgements
                        .iter()
                        .any(|judgement| judgement.coverage.cut_short),
            )
        }
    };
    let describe = |Difference {
                        input,
                        expected,
                        sides,
                    }| {
        let right = if sides[0].1 && sides[1].1 {
            "unknown"
        } else if sides[0].1 {
            "old"
        } else if sides[1].1 {
            "new"
        } else {
            "neither"
        };
        let [old, new] = sides.map(|(outcome, _)| {
            outcome.map_or_else(
                |fault| Json::new(format!("{}: {}", Verdict::from(fault.kind), fault.message)),
                |answer| signature.answer_json(&answer),
            )
        });
        Found {
            input: signature.name_input(&input),
            old,
            new,
            expected: signature.answer_json(&expected),
            right,
        }
    };
    Ok((found.0.map(describe), found.1))
}
