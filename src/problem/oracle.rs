//! Where right answers come from.

use std::any::Any;

use super::{Cases, Effort, Mistake, Play, Problem, Steering};
use crate::common::error::{Error, Result};
use crate::value::{Batch, Input, Value};

/// A fast solver that is trusted beyond the sizes that brute force reaches.
pub type Reference = fn(&[Value]) -> Value;

/// Only [`Self::exhaustive`] is required. The rest make the search larger, sharper or faster.
pub trait Oracle: Any + Send + Sync {
    /// The answer by brute force. `input` has one value for each parameter.
    fn exhaustive(&self, problem: &Problem, input: &[Value]) -> Result<Value>;

    fn reference(&self) -> Option<Reference> {
        None
    }

    /// Whether [`Self::answer`] has answers throughout the domain.
    fn has_reference(&self) -> bool {
        self.reference().is_some()
    }

    /// Answers valid inputs. Override it to answer many at once.
    fn answer(&self, problem: &Problem, inputs: Batch) -> Result<Cases> {
        let signature = &problem.signature;
        let each = |inputs: &Batch, solve: &dyn Fn(&[Value]) -> Result<Value>| {
            let mut answers = Batch::default();
            for input in inputs.iter() {
                answers.push(&signature.encode_answer(&solve(&signature.decode_input(input))?));
            }
            Ok(answers)
        };
        let exhaustive = |inputs: &Batch| each(inputs, &|input| self.exhaustive(problem, input));
        let reference = self
            .reference()
            .map(|solve| move |inputs: &Batch| each(inputs, &|input| Ok(solve(input))));
        cross_checked(
            self,
            problem,
            inputs,
            exhaustive,
            reference.map(|solve| ("its reference", solve)),
        )
    }

    /// The same, but a reference need not be checked. Nobody may be rejected on these answers alone.
    fn answer_quickly(&self, problem: &Problem, inputs: Batch) -> Result<Cases> {
        self.answer(problem, inputs)
    }

    /// What [`Self::answer_quickly`] costs, unless it is compiled and so costs next to nothing.
    fn effort(&self, _problem: &Problem) -> Option<&Effort> {
        None
    }

    /// Whether [`Self::validity`] turns any input away.
    fn has_filter(&self) -> bool {
        false
    }

    /// Whether each input keeps what the statement promises beyond its bounds.
    fn validity(&self, _problem: &Problem, inputs: &Batch) -> Result<Vec<bool>> {
        Ok(vec![true; inputs.len()])
    }

    /// Whether `actual` is as right as `expected`. All three are encoded.
    fn accepts(
        &self,
        problem: &Problem,
        _input: &[i32],
        expected: &[i32],
        actual: &[i32],
    ) -> Result<bool> {
        Ok(problem.agrees(expected, actual))
    }

    /// Fails if a more careful look does not bear out `expected`, which is about to reject someone.
    fn vouch_for(&self, _problem: &Problem, _input: &[i32], _expected: &[i32]) -> Result<()> {
        Ok(())
    }

    /// Whether [`Self::generate`] has anything to give.
    fn has_generator(&self) -> bool {
        false
    }

    /// What the problem's own generator makes of some of these seeds.
    fn generate(&self, _problem: &Problem, _seeds: &[i32]) -> Result<Batch> {
        Ok(Batch::default())
    }

    /// A slow oracle is asked about only one in this many of the usual inputs.
    fn thinning(&self) -> usize {
        1
    }

    /// What a user should know about the problem's programs, whatever the verdict.
    fn remarks(&self) -> &[String] {
        &[]
    }

    /// Roughly how many steps a sound solver takes on an input of `size`, if that is known.
    fn work(&self, _size: usize) -> Option<usize> {
        None
    }

    /// Whether a change of answer needs no searching for, as the oracle steers to it or knows of none.
    fn knows_its_boundaries(&self) -> bool {
        false
    }

    fn steering(&self, _problem: &Problem) -> Option<Box<dyn Steering>> {
        None
    }

    /// How the right answer comes about, to be shown beside a counterexample.
    fn play(&self, _problem: &Problem, _input: &Input) -> Option<Play> {
        None
    }

    fn mistakes(&self) -> Vec<Mistake> {
        Vec::new()
    }
}

impl dyn Oracle {
    /// The valid ones of `inputs` with their answers, and their indices in `inputs`.
    pub fn valid_cases(&self, problem: &Problem, inputs: Batch) -> Result<(Cases, Vec<usize>)> {
        self.valid_cases_by(Self::answer, problem, inputs)
    }

    /// The same, with the answers that `answer` gives.
    pub fn valid_cases_by(
        &self,
        answer: fn(&Self, &Problem, Batch) -> Result<Cases>,
        problem: &Problem,
        inputs: Batch,
    ) -> Result<(Cases, Vec<usize>)> {
        let validity = self.validity(problem, &inputs)?;
        let kept: Vec<usize> = (0..inputs.len()).filter(|&index| validity[index]).collect();
        let inputs = if kept.len() == inputs.len() {
            inputs
        } else {
            kept.iter().map(|&index| inputs.get(index)).collect()
        };
        let cases = answer(self, problem, inputs)?;
        if problem.promise.is_none() {
            return Ok((cases, kept));
        }
        let is_kept = |&index: &usize| {
            problem.keeps_promise(cases.inputs.get(index), cases.expected.get(index))
        };
        let promised: Vec<usize> = (0..cases.len()).filter(is_kept).collect();
        Ok((
            cases.picked(promised.iter().copied()),
            promised.iter().map(|&index| kept[index]).collect(),
        ))
    }

    /// Whether an input within the constraints on it can still be turned away.
    pub fn filters(&self, problem: &Problem) -> bool {
        self.has_filter() || problem.promise.is_some()
    }

    /// Whether each input is known to be valid, also by the constraints on its answer.
    pub fn admits(&self, problem: &Problem, inputs: &Batch) -> Result<Vec<bool>> {
        if problem.promise.is_none() {
            return self.validity(problem, inputs);
        }
        let (_, kept) = self.valid_cases(problem, inputs.clone())?;
        Ok((0..inputs.len())
            .map(|index| kept.binary_search(&index).is_ok())
            .collect())
    }
}

/// For [`Source::Peer`](super::Source::Peer). The solver says whether two functions agree, so the
/// right answer is always yes.
pub struct Agreement;

impl Oracle for Agreement {
    fn exhaustive(&self, _problem: &Problem, _input: &[Value]) -> Result<Value> {
        Ok(Value::Atom(1))
    }

    fn answer(&self, _problem: &Problem, inputs: Batch) -> Result<Cases> {
        Ok(Cases {
            expected: std::iter::repeat_n(&[1][..], inputs.len()).collect(),
            by_oracle: vec![true; inputs.len()],
            inputs,
        })
    }

    fn knows_its_boundaries(&self) -> bool {
        true
    }
}

/// The reference answers everything, and is checked on all that brute force can answer. It comes
/// with what a message calls it.
pub fn cross_checked(
    oracle: &(impl Oracle + ?Sized),
    problem: &Problem,
    inputs: Batch,
    exhaustive: impl FnOnce(&Batch) -> Result<Batch>,
    reference: Option<(&str, impl FnOnce(&Batch) -> Result<Batch>)>,
) -> Result<Cases> {
    let signature = &problem.signature;
    let exact = answer_some(
        &inputs,
        |index| problem.reach.holds(inputs.get(index)),
        exhaustive,
    )?;
    let by_oracle: Vec<bool> = exact.iter().map(|answer| !answer.is_empty()).collect();
    problem.look_for_reals(&exact);
    let Some((title, reference)) = reference else {
        return Ok(Cases {
            inputs,
            expected: exact,
            by_oracle,
        });
    };
    // The reference need not cope with an input that breaks the promise.
    let is_asked = |index: usize| {
        !by_oracle[index] || problem.keeps_promise(inputs.get(index), exact.get(index))
    };
    let (fast, mut expected) = (answer_some(&inputs, is_asked, reference)?, Batch::default());
    problem.look_for_reals(&fast);
    for (index, (input, said)) in inputs.iter().zip(fast.iter()).enumerate() {
        let right = if by_oracle[index] {
            exact.get(index)
        } else {
            said
        };
        if is_asked(index)
            && right != said
            && (said.is_empty() || !oracle.accepts(problem, input, right, said)?)
        {
            let [said, right] = [said, right].map(|answer| {
                Some(answer)
                    .filter(|own| !own.is_empty())
                    .map_or("nothing".to_owned(), |own| {
                        signature.answer_json(own).brief()
                    })
            });
            let input = signature.name_input(&signature.decode_input(input));
            return Err(Error::Problem(format!(
                "{title} fails on {input}: it answers {said}, but the oracle answers {right}"
            )));
        }
        expected.push(right);
    }
    Ok(Cases {
        inputs,
        expected,
        by_oracle,
    })
}

/// What `solve` says to each input that `is_asked`, and no words for the others.
pub fn answer_some(
    inputs: &Batch,
    is_asked: impl Fn(usize) -> bool,
    solve: impl FnOnce(&Batch) -> Result<Batch>,
) -> Result<Batch> {
    let asked: Vec<bool> = (0..inputs.len()).map(is_asked).collect();
    let answers = solve(
        &inputs
            .iter()
            .zip(&asked)
            .filter(|(_, asked)| **asked)
            .map(|(input, _)| input)
            .collect(),
    )?;
    let mut answers = answers.iter();
    Ok(asked
        .into_iter()
        .map(|asked| asked.then(|| answers.next()).flatten().unwrap_or_default())
        .collect())
}
