//! The search loop, driven by a toy strategy.

use std::sync::Arc;
use std::time::Duration;

use super::{AnswerKey, Judgement, Settings, Suite, Verdict, judge};
use crate::common::error::Result;
use crate::inputs::Phase;
use crate::inputs::strategy::{Clues, Errand, FollowUp, Observer, Plan, Proposal, Seen, Strategy};
use crate::problem::manifest::{self, Origin};
use crate::problem::oracle::Reference;
use crate::problem::{Oracle, Problem};
use crate::solver::Isolation;
use crate::solver::closure::ClosureSolver;
use crate::value::{Batch, Value};

const MANIFEST: &str = "format = 2\nname = 'double'\nsignature = 'f(n: int) -> int'\nconstraints = '0 <= n <= 1000'\noracle_within = 'n <= 100'";

/// An oracle with its reference.
struct Double(Reference);

impl Oracle for Double {
    fn exhaustive(&self, _: &Problem, input: &[Value]) -> Result<Value> {
        Ok(Value::Atom((0..input[0].atom()).map(|_| 2).sum()))
    }

    fn reference(&self) -> Option<Reference> {
        Some(self.0)
    }
}

/// Proposes 1, and then three times whatever last passed.
struct Tripling;
struct LastPassed(i32);

impl Strategy for Tripling {
    fn phase(&self) -> Phase {
        Phase {
            name: "tripling",
            stream: 6,
            is_heavy: false,
        }
    }

    fn propose(&self, _: &Plan, _: usize) -> Result<Proposal> {
        Ok(Batch::from_iter([&[1][..]]).into())
    }

    fn observer(&self, _: &Plan, clues: &Clues) -> Option<Box<dyn Observer>> {
        clues.is_blind.then(|| Box::new(LastPassed(0)) as _)
    }
}

impl Observer for LastPassed {
    fn observe(&mut self, _: &Plan, seen: Seen) {
        self.0 = seen.input[0];
    }

    fn follow_up(&mut self, _: &Plan, _: bool) -> Option<FollowUp> {
        let inputs = Batch::from_iter([&[3 * self.0][..]]);
        (3 * self.0 <= 1000).then_some(FollowUp {
            inputs,
            errand: Errand::Explore,
            most_steps: usize::MAX,
        })
    }
}

fn search(oracle: &'static Double, solve: fn(i32) -> i32) -> Result<Judgement> {
    let key = Arc::new(AnswerKey::new(manifest::parse(
        MANIFEST,
        "double",
        Origin::BuiltIn(oracle),
    )?)?);
    let suite = Suite::with_strategies(&key, &Settings::default(), Isolation::None, &[&Tripling])?;
    let call = |input: &[i32], answer: &mut Vec<i32>| answer.extend([solve(input[0]), 0]);
    judge(
        &suite,
        &mut ClosureSolver::new(call, Duration::from_secs(60)),
    )
}

static SOUND: Double = Double(|input| Value::Atom(2 * input[0].atom()));

#[test]
fn an_observer_follows_up_until_it_has_no_more() {
    let judgement = search(&SOUND, |n| 2 * n).unwrap();
    assert_eq!(
        (judgement.verdict, judgement.coverage.phases["tripling"]),
        (Verdict::AC, 7)
    );
    assert_eq!(
        (
            judgement.coverage.by_oracle,
            judgement.coverage.by_reference
        ),
        (5, 2)
    );
}

#[test]
fn a_follow_up_can_be_the_counterexample() {
    let judgement = search(&SOUND, |n| if n == 243 { 0 } else { 2 * n }).unwrap();
    assert_eq!(judgement.verdict, Verdict::WA);
    assert!(
        judgement
            .counterexample
            .unwrap()
            .input
            .to_string()
            .contains("243")
    );
}

#[test]
fn a_built_in_reference_is_checked_against_brute_force() {
    static SQUARING: Double = Double(|input| Value::Atom(input[0].atom().pow(2)));
    let error = search(&SQUARING, |n| 2 * n).unwrap_err().to_string();
    assert!(
        error.contains("it answers 1, but the oracle answers 2"),
        "{error}"
    );
}
