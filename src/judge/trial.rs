//! Runs one solver on cases, and keeps what is needed to look into a failure.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Counterexample, Suite, Verdict};
use crate::common::error::Result;
use crate::common::fault::FaultKind;
use crate::problem::Cases;
use crate::solver::{Conditions, Isolation, Outcome, Purpose, Solver};
use crate::value::{Batch, Input, Type};

/// A solver that is slow on every case gets this much of its own time in each phase.
pub const PHASE_TIME: Duration = Duration::from_secs(3);
/// Calls further back than this many words of input are not remembered.
const MOST_HISTORY_WORDS: usize = 4 << 20;

pub struct Trial<'a> {
    pub suite: &'a Suite,
    pub solver: &'a mut dyn Solver,
    pub ordinary_stack: bool,
    /// How cases run while nothing is being looked into.
    pub usual: Purpose,
    /// The cases since the last restart.
    history: Vec<(Arc<Cases>, Range<usize>)>,
    history_words: usize,
}

/// How far a run through some cases got.
pub struct Scan {
    /// The cases that were run. A suspect is the last of them.
    pub done: Range<usize>,
    pub suspect: Option<Suspect>,
}

/// A case that went wrong once.
pub struct Suspect {
    pub cases: Arc<Cases>,
    pub index: usize,
    pub outcome: Outcome,
    pub history: Vec<(Arc<Cases>, Range<usize>)>,
}

/// A failure that has been confirmed.
#[derive(Clone)]
pub struct Failure {
    pub input: Input,
    pub expected: Vec<i32>,
    pub outcome: Outcome,
    pub cause: Cause,
}

#[derive(Clone, PartialEq)]
pub enum Cause {
    /// The input alone.
    Input,
    /// The input, after these others.
    EarlierCalls(Vec<Input>),
    /// Nothing that can be repeated.
    Chance,
}

pub fn verdict_of(failed: &Outcome) -> Verdict {
    failed
        .as_ref()
        .map_or_else(|fault| fault.kind.into(), |_| Verdict::WA)
}

/// Whether a fresh `solver` gets each of `cases` right.
#[cfg(feature = "cli")]
pub fn passes_all(suite: &Suite, solver: &mut dyn Solver, cases: &Cases) -> Result<bool> {
    let mut trial = Trial::new(suite, solver);
    let outcomes = trial.afresh(Purpose::Confirm, cases, true)?;
    outcomes.last().map_or(Ok(true), |last| {
        trial.passes(cases, outcomes.len() - 1, last)
    })
}

impl<'a> Trial<'a> {
    pub fn new(suite: &'a Suite, solver: &'a mut dyn Solver) -> Self {
        Self {
            suite,
            solver,
            ordinary_stack: false,
            usual: Purpose::Search,
            history: Vec::new(),
            history_words: 0,
        }
    }

    pub fn restart(&mut self, purpose: Purpose) {
        self.solver.restart(Conditions {
            purpose,
            ordinary_stack: self.ordinary_stack,
        });
        (self.history, self.history_words) = (Vec::new(), 0);
    }

    pub fn passes(&self, cases: &Cases, index: usize, outcome: &Outcome) -> Result<bool> {
        self.suite
            .key
            .passes(self.solver.isolation(), cases, index, outcome)
    }

    /// Runs cases from `first` on, until one goes wrong or the solver's time reaches `deadline`.
    pub fn scan(&mut self, cases: &Arc<Cases>, first: usize, deadline: Duration) -> Result<Scan> {
        let mut next = first;
        while next < cases.len() && self.solver.time_used() < deadline {
            let (start, mut answers) = (next, Batch::default());
            let fault = self
                .solver
                .run(&cases.inputs, start..cases.len(), &mut answers)?;
            let mut end = start + answers.len();
            let mut wrong = fault.map(Err);
            self.suite
                .settings
                .progress
                .fetch_add(answers.len(), Ordering::Relaxed);
            if let Some(outcome) = &wrong
                && self.passes(cases, end, outcome)?
            {
                (end, wrong) = (end + 1, None);
            }
            if answers.words(0..answers.len()) != cases.expected.words(start..start + answers.len())
            {
                for (index, answer) in (start..).zip(answers.iter()) {
                    let (input, expected) = (cases.inputs.get(index), cases.expected.get(index));
                    if !self
                        .suite
                        .key
                        .accepts(self.solver.isolation(), input, expected, answer)?
                    {
                        (end, wrong) = (index, Some(Ok(answer.to_vec())));
                        break;
                    }
                }
            }
            if self.history_words < MOST_HISTORY_WORDS {
                self.history_words += cases.inputs.words(start..end).len();
                self.history.push((Arc::clone(cases), start..end));
            }
            if let Some(outcome) = wrong {
                let history = std::mem::take(&mut self.history);
                let suspect = Suspect {
                    cases: Arc::clone(cases),
                    index: end,
                    outcome,
                    history,
                };
                return Ok(Scan {
                    done: first..end + 1,
                    suspect: Some(suspect),
                });
            }
            next = end;
        }
        Ok(Scan {
            done: first..next,
            suspect: None,
        })
    }

    /// The outcomes in a fresh worker, up to the first fault and, if `to_first_failure`, no further
    /// than the first wrong answer.
    pub fn afresh(
        &mut self,
        purpose: Purpose,
        cases: &Cases,
        to_first_failure: bool,
    ) -> Result<Vec<Outcome>> {
        let (key, mut outcomes) = (&self.suite.key, Vec::<Outcome>::new());
        let isolation = self.solver.isolation();
        // Someone else may have killed the worker. Only a solver that kills itself dies every time.
        for _ in 0..3 {
            outcomes.clear();
            self.restart(purpose);
            self.solver
                .outcomes(&cases.inputs, &mut |index, outcome, _| {
                    let go_on = match to_first_failure {
                        true => key.passes(isolation, cases, index, &outcome)?,
                        false => outcome.is_ok(),
                    };
                    outcomes.push(outcome);
                    Ok(go_on)
                })?;
            if !outcomes.last().is_some_and(|last| {
                last.as_ref()
                    .is_err_and(|fault| fault.kind == FaultKind::Killed)
            }) {
                break;
            }
        }
        self.restart(self.usual);
        Ok(outcomes)
    }

    pub fn failure(&self, cases: &Cases, index: usize, outcome: Outcome, cause: Cause) -> Failure {
        let input = self
            .suite
            .problem()
            .signature
            .decode_input(cases.inputs.get(index));
        Failure {
            input,
            expected: cases.expected.get(index).to_vec(),
            outcome,
            cause,
        }
    }
}

impl Failure {
    /// Whether it follows from its input alone, and is cheap enough to provoke again and again.
    pub fn is_shrinkable(&self) -> bool {
        let is_costly = (self.outcome.as_ref()).is_err_and(|fault| fault.kind.is_about_resources());
        self.cause == Cause::Input && !is_costly
    }

    pub fn message(&self, suite: &Suite) -> String {
        let signature = &suite.problem().signature;
        let expected = signature.answer_json(&self.expected);
        match &self.outcome {
            Ok(answer) if signature.returns == Type::Output => {
                let [expected, actual] =
                    [&self.expected, answer].map(|answer| signature.decode_answer(answer).text());
                suite.problem().output_departure(&expected, &actual)
            }
            Ok(answer) => expected.departure(&signature.answer_json(answer)),
            Err(fault) if fault.kind == FaultKind::Malformed => {
                let (expected, actual) = (expected.brief(), &fault.message);
                let bare = |text: &str| text.replace([' ', '"', '\''], "");
                // A list of the string "1" can look just like a list of the number.
                let kind = format!(", which is not of type {}", signature.returns);
                format!(
                    "expected {expected}, got {actual}{}",
                    if bare(&expected) == bare(actual) {
                        &kind
                    } else {
                        ""
                    }
                )
            }
            Err(fault) => fault.message.clone(),
        }
    }

    pub fn counterexample(&self, suite: &Suite, isolation: Isolation) -> Counterexample {
        let signature = &suite.problem().signature;
        let earlier = if let Cause::EarlierCalls(earlier) = &self.cause {
            &earlier[..]
        } else {
            &[]
        };
        let is_by_token = signature.returns == Type::Output && !suite.problem().has_checker();
        let printed = self.outcome.as_ref().ok().filter(|_| is_by_token);
        Counterexample {
            agreeing_tokens: printed.and_then(|actual| {
                let [expected, actual] =
                    [&self.expected, actual].map(|answer| signature.decode_answer(answer).text());
                suite
                    .problem()
                    .comparison
                    .agreeing_tokens(&expected, &actual)
            }),
            input: signature.name_input(&self.input),
            expected: signature.answer_json(&self.expected),
            actual: self
                .outcome
                .as_ref()
                .ok()
                .map(|answer| signature.answer_json(answer)),
            stdin: (isolation == Isolation::Case || signature.returns == Type::Output)
                .then(|| suite.problem().layout.print(&self.input)),
            smallest_among: None,
            after: earlier
                .iter()
                .map(|input| signature.name_input(input))
                .collect(),
            play: suite.key.oracle().play(suite.problem(), &self.input),
        }
    }
}
