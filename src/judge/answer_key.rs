//! A problem with its oracle ready to be asked.

#[cfg(feature = "workers")]
use std::sync::Arc;

#[cfg(feature = "workers")]
use super::programs::Programs;
use crate::common::error::{Error, Result};
use crate::common::fault::FaultKind;
#[cfg(feature = "workers")]
use crate::language::Workshop;
use crate::problem::oracle::Agreement;
use crate::problem::{Case, Cases, Oracle, Problem, Source};
use crate::solver::{Isolation, Outcome};
use crate::value::{Batch, Input, Value};

pub struct AnswerKey {
    pub problem: Problem,
    oracle: Held,
}

enum Held {
    BuiltIn(&'static dyn Oracle),
    #[cfg(feature = "workers")]
    Loaded(Box<dyn Oracle>),
}

impl AnswerKey {
    /// `workshop` is asked for only if the problem has programs to run.
    #[cfg(feature = "workers")]
    pub fn with_workshop(
        mut problem: Problem,
        workshop: impl FnOnce() -> Result<Arc<Workshop>>,
    ) -> Result<Self> {
        let oracle = match &problem.source {
            Source::BuiltIn(oracle) => Held::BuiltIn(*oracle),
            Source::Peer => Held::BuiltIn(&Agreement),
            Source::Programs(files) => {
                let mut programs = Programs::load(files, &problem, &workshop()?)?;
                programs.try_out(&mut problem)?;
                Held::Loaded(Box::new(programs))
            }
        };
        Ok(Self { problem, oracle })
    }

    pub fn new(problem: Problem) -> Result<Self> {
        cfg_select! {
            feature = "workers" => Self::with_workshop(problem, || Workshop::open(true).map(Arc::new)),
            _ => {
                let cause = "a problem folder needs dpjudge's `workers` feature, which runs its oracle";
                let oracle: &dyn Oracle = match problem.source {
                    Source::BuiltIn(oracle) => oracle,
                    Source::Peer => &Agreement,
                    Source::Programs(_) => return Err(Error::Input(cause.to_owned())),
                };
                Ok(Self { problem, oracle: Held::BuiltIn(oracle) })
            }
        }
    }

    pub fn oracle(&self) -> &dyn Oracle {
        match &self.oracle {
            Held::BuiltIn(oracle) => *oracle,
            #[cfg(feature = "workers")]
            Held::Loaded(oracle) => &**oracle,
        }
    }

    /// Answers inputs that are known to be valid.
    fn answer(&self, inputs: Batch) -> Result<Cases> {
        self.oracle().answer(&self.problem, inputs)
    }

    /// The valid ones of `inputs` with their answers, and their indices in `inputs`.
    pub fn indexed_cases(&self, inputs: Batch) -> Result<(Cases, Vec<usize>)> {
        self.oracle().valid_cases(&self.problem, inputs)
    }

    /// The encoded answer by brute force, even beyond its bounds. Nothing could stop a built-in
    /// oracle there, so that is not asked.
    pub fn ask_oracle(&self, input: &[Value]) -> Result<Vec<i32>> {
        if self.problem.is_built_in() && !self.problem.suits_oracle(input) {
            return Err(Error::Problem("its oracle cannot answer this".to_owned()));
        }
        Ok(self
            .problem
            .signature
            .encode_answer(&self.oracle().exhaustive(&self.problem, input)?))
    }

    /// Whether `input` is within the bounds, and `valid` accepts it.
    pub fn is_valid(&self, input: &Input) -> Result<bool> {
        let inputs = self.problem.signature.encode_inputs([input]);
        Ok(
            self.problem.allows(inputs.get(0))
                && self.oracle().validity(&self.problem, &inputs)?[0],
        )
    }

    /// The same, and its answer is known to keep any bounds on `answer`.
    #[cfg(feature = "cli")]
    pub fn is_judged(&self, input: &Input) -> Result<bool> {
        let inputs = self.problem.signature.encode_inputs([input]);
        Ok(self.problem.allows(inputs.get(0)) && self.oracle().admits(&self.problem, &inputs)?[0])
    }

    pub fn cases(&self, inputs: Batch) -> Result<Cases> {
        Ok(self.indexed_cases(inputs)?.0)
    }

    /// Answers a case that a person wrote, and checks its `output`. If nothing can answer it, the
    /// `output` is taken on trust.
    pub fn written_case(&self, case: &Case, is_judged: bool) -> Result<Cases> {
        let signature = &self.problem.signature;
        let obstacle = match self
            .problem
            .can_answer(&case.input)
            .then(|| self.checked_case(case))
        {
            None if is_judged && case.output.is_none() => {
                return self.answer(signature.encode_inputs([&case.input]));
            }
            None => "this input is too large to work out the answer for".to_owned(),
            Some(Err(Error::Problem(cause))) if is_judged => {
                return Err(Error::Problem(format!(
                    "{cause} (the input is from {})",
                    case.place
                )));
            }
            Some(Err(Error::Problem(cause))) => {
                format!("this input is outside the problem's domain, and {cause}")
            }
            Some(checked) => return checked,
        };
        let needs_output = || {
            Error::Input(format!(
                "{}: {obstacle}, so the case needs an `output`",
                case.place
            ))
        };
        let output = signature.encode_answer(case.output.as_ref().ok_or_else(needs_output)?);
        Ok(Cases::given(
            signature.encode_inputs([&case.input]),
            &output,
        ))
    }

    /// Works out the answer to `case`, however large it is. A wrong `output` is [`Error::Input`].
    pub fn checked_case(&self, case: &Case) -> Result<Cases> {
        let signature = &self.problem.signature;
        let mut cases = self.answer(signature.encode_inputs([&case.input]))?;
        if cases.expected.get(0).is_empty() {
            cases.expected = [&self.ask_oracle(&case.input)?[..]].into_iter().collect();
        }
        let (input, right) = (cases.inputs.get(0), cases.expected.get(0));
        match case
            .output
            .as_ref()
            .map(|output| signature.encode_answer(output))
        {
            Some(output) if !self.accepts(Isolation::Worker, input, right, &output)? => {
                let (said, right) = (
                    signature.answer_json(&output).brief(),
                    signature.answer_json(right).brief(),
                );
                let source = if cases.by_oracle[0] || !self.problem.has_reference() {
                    "oracle"
                } else {
                    "reference"
                };
                Err(Error::Input(format!(
                    "{}: `output` is {said}, but the {source} answers {right}",
                    case.place
                )))
            }
            _ => Ok(cases),
        }
    }

    /// Whether `actual` is a right answer from a solver with this `isolation`. In what a whole program
    /// prints, there may be more than one reading.
    pub fn accepts(
        &self,
        isolation: Isolation,
        input: &[i32],
        expected: &[i32],
        actual: &[i32],
    ) -> Result<bool> {
        if expected == actual || expected.is_empty() {
            return Ok(true);
        }
        let (problem, oracle) = (&self.problem, self.oracle());
        let Some(other) = (isolation == Isolation::Case)
            .then(|| problem.other_reading(actual))
            .flatten()
        else {
            return oracle.accepts(problem, input, expected, actual);
        };
        Ok(Some(&other) == problem.other_reading(expected).as_ref()
            || oracle.accepts(problem, input, expected, actual)?
            || other != actual && oracle.accepts(problem, input, expected, &other)?)
    }

    /// Where no answer is known, one that fits no type may still be right: it could be too large.
    pub fn passes(
        &self,
        isolation: Isolation,
        cases: &Cases,
        index: usize,
        outcome: &Outcome,
    ) -> Result<bool> {
        let (input, expected) = (cases.inputs.get(index), cases.expected.get(index));
        match outcome {
            Ok(answer) => self.accepts(isolation, input, expected, answer),
            Err(fault) => Ok(fault.kind == FaultKind::Malformed && expected.is_empty()),
        }
    }
}
