//! A problem folder's oracle, reference, `valid`, checker and generator, as one [`Oracle`].

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::generator::Generator;
use super::trusted::{Program, Role};
use crate::common::error::{Error, Result};
use crate::language::Workshop;
use crate::problem::oracle::{answer_some, cross_checked};
use crate::problem::{self, Cases, Effort, Oracle, Problem};
use crate::spec::Signature;
use crate::value::{Batch, Type, Value, words};

pub struct Programs {
    pub(super) oracle: Program,
    reference: Option<Program>,
    pub(super) valid: Option<Program>,
    checker: Option<Program>,
    pub(super) generator: Option<Generator>,
    /// Whether `valid` has failed on an input that is too large to answer.
    is_valid_outgrown: AtomicBool,
    effort: OnceLock<Option<Effort>>,
    pub(super) thinning: usize,
    pub(super) remarks: Vec<String>,
}

impl Programs {
    pub fn load(
        files: &problem::Programs,
        problem: &Problem,
        workshop: &Arc<Workshop>,
    ) -> Result<Self> {
        let own = std::slice::from_ref(&problem.signature);
        let load = |role, path: &Option<PathBuf>, signatures: &[Signature]| {
            path.as_ref()
                .map(|path| Program::load(role, path, signatures, problem, workshop))
                .transpose()
        };
        let generator = files.generator.as_ref();
        Ok(Self {
            oracle: Program::load(Role::Oracle, &files.oracle, own, problem, workshop)?,
            reference: load(Role::Reference, &files.reference, own)?,
            valid: load(
                Role::Validator,
                &files.valid,
                &problem.signature.predicates("valid", &[]),
            )?,
            checker: load(
                Role::Checker,
                &files.checker,
                &problem
                    .signature
                    .predicates("check", &["expected", "actual"]),
            )?,
            generator: generator
                .map(|path| Generator::load(path, problem, workshop))
                .transpose()?,
            is_valid_outgrown: AtomicBool::new(false),
            effort: OnceLock::new(),
            thinning: 1,
            remarks: Vec::new(),
        })
    }
}

/// `inputs` as `program` takes them: as they are, or as their text.
pub(super) fn questions(program: &Program, problem: &Problem, inputs: &Batch) -> Batch {
    if !program.signature.takes_stdin() {
        return inputs.clone();
    }
    let mut texts = Batch::default();
    for input in inputs.iter() {
        texts.push_with(|text| words::push_text(&problem.print_input(input), text));
    }
    texts
}

/// What `checker` says of the expected and the actual answer.
fn check(
    checker: &Program,
    problem: &Problem,
    input: &[i32],
    answers: [&[i32]; 2],
) -> Result<bool> {
    let (ty, mut words) = (
        &problem.signature.returns,
        questions(checker, problem, &[input].into_iter().collect())
            .get(0)
            .to_vec(),
    );
    for mut answer in answers.map(|answer| problem.signature.decode_answer(answer)) {
        // A whole program is given each output on one line.
        if checker.is_whole_program && *ty == Type::Output {
            answer = Value::of_text(
                &answer
                    .text()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        }
        let start = words.len();
        ty.encode(&answer, &mut words);
        // An integer too wide for the declared type must not be cut down to a right one.
        if ty.decode(&mut &words[start..]) != Some(answer) {
            return Ok(false);
        }
    }
    Ok(checker.answers(&[&words[..]].into_iter().collect())?.get(0) == [1])
}

impl Oracle for Programs {
    fn exhaustive(&self, problem: &Problem, input: &[Value]) -> Result<Value> {
        let answers = self
            .oracle
            .compute(&problem.signature.encode_inputs([&input.to_vec()]), false)?;
        Ok(problem.signature.decode_answer(answers.get(0)))
    }

    fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    fn answer(&self, problem: &Problem, inputs: Batch) -> Result<Cases> {
        let reference = self
            .reference
            .as_ref()
            .map(|own| (&own.title[..], |inputs: &Batch| own.answers(inputs)));
        cross_checked(
            self,
            problem,
            inputs,
            |inputs| self.oracle.answers(inputs),
            reference,
        )
    }

    fn answer_quickly(&self, problem: &Problem, inputs: Batch) -> Result<Cases> {
        // The reference need not cope with an input that breaks a promise.
        let Some(reference) = self
            .reference
            .as_ref()
            .filter(|_| problem.promise.is_none())
        else {
            return self.answer(problem, inputs);
        };
        let expected = reference.answers(&inputs)?;
        Ok(Cases {
            by_oracle: vec![false; inputs.len()],
            inputs,
            expected,
        })
    }

    fn effort(&self, problem: &Problem) -> Option<&Effort> {
        let author = self.reference.as_ref().unwrap_or(&self.oracle);
        self.effort
            .get_or_init(|| super::effort::count(author, problem).ok())
            .as_ref()
    }

    fn has_filter(&self) -> bool {
        self.valid.is_some()
    }

    /// `valid` may be as slow as the oracle. A large input that it cannot check is left out.
    fn validity(&self, problem: &Problem, inputs: &Batch) -> Result<Vec<bool>> {
        let Some(valid) = &self.valid else {
            return Ok(vec![true; inputs.len()]);
        };
        let is_answerable: Vec<bool> = inputs
            .iter()
            .map(|input| self.has_reference() || problem.reach.holds(input))
            .collect();
        let ask = |inputs: &Batch| valid.answers(&questions(valid, problem, inputs));
        let large = answer_some(
            inputs,
            |index| !is_answerable[index] && !self.is_valid_outgrown.load(Ordering::Relaxed),
            |inputs| {
                ask(inputs).or_else(|error| match error {
                    Error::Problem(_) => {
                        self.is_valid_outgrown.store(true, Ordering::Relaxed);
                        Ok(Batch::default())
                    }
                    other => Err(other),
                })
            },
        )?;
        let small = answer_some(inputs, |index| is_answerable[index], ask)?;
        Ok(small
            .iter()
            .zip(large.iter())
            .map(|(small, large)| small == [1] || large == [1])
            .collect())
    }

    fn accepts(
        &self,
        problem: &Problem,
        input: &[i32],
        expected: &[i32],
        actual: &[i32],
    ) -> Result<bool> {
        let signature = &problem.signature;
        let is_printed = self
            .reference
            .iter()
            .chain([&self.oracle])
            .any(|program| program.is_whole_program);
        let is_other_reading = || {
            let [right, said] = [expected, actual].map(|answer| problem.other_reading(answer));
            right.is_some_and(|right| {
                right == actual || said.is_some_and(|said| said == right || said == expected)
            })
        };
        let is_same = problem.agrees(expected, actual) || is_printed && is_other_reading();
        let Some(checker) = self.checker.as_ref().filter(|_| !is_same) else {
            return Ok(is_same);
        };
        match check(checker, problem, input, [expected, actual]) {
            // Output can be any text at all. A checker that can read the right one, and not this, rejects it.
            Err(Error::Problem(_))
                if signature.returns == Type::Output
                    && check(checker, problem, input, [expected; 2])? =>
            {
                Ok(false)
            }
            verdict => verdict,
        }
    }

    /// A whole program's answers come from the driver's imitation of a process.
    fn vouch_for(&self, problem: &Problem, input: &[i32], expected: &[i32]) -> Result<()> {
        let author = match problem.reach.holds(input) {
            true => Some(&self.oracle),
            false => self.reference.as_ref(),
        };
        let Some(author) = author.filter(|author| author.is_whole_program) else {
            return Ok(());
        };
        match author.answer_for_real(input)? {
            Some(real) if !self.accepts(problem, input, &real, expected)? => {
                let [first, second] =
                    [expected, &real].map(|answer| problem.signature.answer_json(answer).brief());
                Err(author.fault(input, &format!("it answers {first} after other inputs, and {second} in a process of its own")))
            }
            _ => Ok(()),
        }
    }

    fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    fn generate(&self, problem: &Problem, seeds: &[i32]) -> Result<Batch> {
        let generator = self.generator.as_ref();
        generator.map_or(Ok(Batch::default()), |own| own.inputs(problem, seeds))
    }

    fn thinning(&self) -> usize {
        self.thinning
    }

    fn remarks(&self) -> &[String] {
        &self.remarks
    }
}
