//! Holding a rewrite to the function that it replaces.

mod describe;
mod reach;

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::time::Duration;

use super::{Function, STACK_BYTES};
use crate::common::error::Error;
use crate::common::phrase::clipped;
use crate::judge::{self, AnswerKey, Settings, Suite};
use crate::solver::Isolation;
use crate::solver::closure::{ClosureSolver, caught};
use crate::value::{NamedInput, Type};

/// Compares `old` and `new` with the default settings. See [`Diff`] for others.
///
/// `names` are those of the parameters, and `constraints` are written as in a problem's statement.
/// Empty constraints stand for modest ones: lengths and numbers from 1 to 100.
///
/// # Panics
///
/// With the smallest input on which the two differ, and with the cause if they cannot be compared.
///
/// ```should_panic
/// // Panics with: the functions differ on a = [-1].
/// dpjudge::assert_same(
///     "a",
///     "1 <= len(a) <= 1000; -50 <= a[i] <= 50",
///     |a: &[i32]| a.iter().copied().max(),
///     |a: &[i32]| Some(a.iter().copied().fold(0, i32::max)),
/// );
/// ```
#[track_caller]
pub fn assert_same<Old, New, Answer: PartialEq + Debug>(
    names: &str,
    constraints: &str,
    old: impl Function<Old, Output = Answer>,
    new: impl Function<New, Output = Answer>,
) {
    Diff::new(names, constraints).assert_same(old, new);
}

/// Settings for comparing two functions.
///
/// They run on the calling thread, with a large stack. Each is timed on rising sizes first, and
/// sizes at which one is too slow are left out, with a line on standard error that says so.
///
/// ```
/// use dpjudge::Diff;
///
/// let diff = Diff::new("a, k", "0 <= len(a) <= 9; 1 <= a[i] <= 9; 0 <= k <= 9");
/// let (old, new) = (|a: &[u8], k: usize| a[k], |a: Vec<u8>, k: usize| a[k..][0]);
/// assert_eq!(diff.run(old, new)?.unwrap().input.to_string(), "a = [], k = 0");
/// diff.panics_agree(true).assert_same(old, new);
/// # Ok::<(), dpjudge::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diff {
    names: String,
    constraints: String,
    settings: Settings,
    panics_agree: bool,
}

/// The smallest input that was found to tell two functions apart.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference<Answer> {
    /// The input.
    pub input: NamedInput,
    /// The old function's answer, or where and why it panicked.
    pub old: Result<Answer, String>,
    /// The same for the new one.
    pub new: Result<Answer, String>,
}

impl Diff {
    /// The arguments are those of [`assert_same`].
    pub fn new(names: impl Into<String>, constraints: impl Into<String>) -> Self {
        Self {
            names: names.into(),
            constraints: constraints.into(),
            settings: Settings::default(),
            panics_agree: false,
        }
    }

    /// The seed of the random cases. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// How many random cases follow the fixed phases.
    pub fn count(mut self, count: usize) -> Self {
        self.settings.count = Some(count);
        self
    }

    /// The longest list or string to generate.
    pub fn max_size(mut self, size: usize) -> Self {
        self.settings.max_size = Some(size);
        self
    }

    /// Whether the functions agree on an input where both panic. By default any panic is a difference.
    pub fn panics_agree(mut self, agree: bool) -> Self {
        self.panics_agree = agree;
        self
    }

    /// As [`assert_same`], with these settings.
    #[track_caller]
    pub fn assert_same<Old, New, Answer: PartialEq + Debug>(
        &self,
        old: impl Function<Old, Output = Answer>,
        new: impl Function<New, Output = Answer>,
    ) {
        match self.run(old, new) {
            Ok(None) => {}
            Ok(Some(difference)) => panic!("{difference}"),
            Err(error) => panic!("{error}"),
        }
    }

    /// How `old` and `new` differ, if they do.
    ///
    /// # Errors
    ///
    /// If the names, the constraints and the two functions' parameters do not fit together.
    pub fn run<Old, New, Answer: PartialEq + Debug, F, G>(
        &self,
        mut old: F,
        mut new: G,
    ) -> Result<Option<Difference<Answer>>, Error>
    where
        F: Function<Old, Output = Answer>,
        G: Function<New, Output = Answer>,
    {
        let mut problem = describe::problem(
            &self.names,
            &self.constraints,
            [F::declared(), G::declared()],
        )?;
        if let Some(size) = self.settings.max_size {
            problem.domain = problem.domain.up_to_size(size);
        }
        let signature = problem.signature.clone();
        let types: Vec<Type> = signature
            .params
            .iter()
            .map(|param| param.ty.clone())
            .collect();
        let mut both = |input: &[i32]| {
            (
                caught(|| old.apply(&types, input)),
                caught(|| new.apply(&types, input)),
            )
        };
        stacker::grow(STACK_BYTES, || {
            let within = reach::settle(&mut problem, |input| drop(both(input)))?;
            if !within.is_empty() {
                eprintln!(
                    "dpjudge: a function is slow, so the two are compared only for `{within}`"
                );
            }
            let suite = Suite::new(
                &Arc::new(AnswerKey::new(problem)?),
                &self.settings,
                Isolation::None,
            )?;
            // What a function said is kept, as one with state or chance in it may not say it again.
            let mut differences = Vec::new();
            let call = |input: &[i32], answer: &mut Vec<i32>| {
                let (old, new) = both(input);
                let agree = self.agree(&old, &new);
                answer.push(agree.into());
                if !agree {
                    let input = signature.name_input(&signature.decode_input(input));
                    differences.push(Difference { input, old, new });
                }
            };
            let judgement = judge::judge(&suite, &mut ClosureSolver::new(call, Duration::MAX))?;
            let smallest = judgement.counterexample.map(|failure| failure.input);
            let found = differences
                .into_iter()
                .rfind(|own| Some(&own.input) == smallest.as_ref());
            match found {
                None if judgement.verdict != judge::Verdict::AC => {
                    Err(Error::Harness(judgement.message))
                }
                found => Ok(found),
            }
        })
    }

    fn agree<Answer: PartialEq + Debug>(
        &self,
        old: &Result<Answer, String>,
        new: &Result<Answer, String>,
    ) -> bool {
        #[expect(
            clippy::eq_op,
            reason = "an answer with a NaN in it is not equal to itself"
        )]
        match (old, new) {
            (Ok(old), Ok(new)) => {
                old == new || old != old && format!("{old:?}") == format!("{new:?}")
            }
            (Err(_), Err(_)) => self.panics_agree,
            _ => false,
        }
    }
}

impl<Answer: Debug> fmt::Display for Difference<Answer> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let do_both_panic = self.old.is_err() && self.new.is_err();
        let opening = if do_both_panic {
            "both functions panic"
        } else {
            "the functions differ"
        };
        write!(formatter, "{opening} on")?;
        for (index, (name, value)) in self.input.entries().enumerate() {
            let comma = if index > 0 { "," } else { "" };
            write!(
                formatter,
                "{comma} {name} = {}",
                clipped(value.as_str(), 2_000)
            )?;
        }
        for (side, outcome) in [("old", &self.old), ("new", &self.new)] {
            let text = outcome
                .as_ref()
                .map_or_else(Clone::clone, |answer| format!("{answer:?}"));
            write!(formatter, "\n    {side}  {}", clipped(&text, 2_000))?;
        }
        if do_both_panic {
            formatter.write_str("\nIf that is agreement, use `Diff::panics_agree`.")?;
        }
        Ok(())
    }
}
