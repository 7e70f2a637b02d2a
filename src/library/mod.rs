//! Judging a Rust function in the caller's own process.

pub mod arbitrary;
mod largest;
mod nodes;
mod same;
mod solution;

use std::path::PathBuf;
use std::sync::Arc;

pub use largest::largest_inputs;
pub use nodes::{ListNode, TreeNode};
pub use same::{Diff, Difference, assert_same};
pub use solution::{Function, Solution};

use crate::common::error::Error;
use crate::judge::{self, AnswerKey, Judgement, Settings, Suite};
use crate::problem::case_file;
use crate::solver::Isolation;
use crate::solver::closure::ClosureSolver;
use crate::value::{Type, words};

/// Test threads have 2 MiB, which a linear recursion in a debug build can exhaust.
const STACK_BYTES: usize = 256 << 20;

/// Judges `solver` on `problem` with the default settings. See [`Judge`] for others.
///
/// # Panics
///
/// With the smallest counterexample and its explanation if the solver is rejected, and with the
/// cause if it cannot be judged.
///
/// ```should_panic
/// // Panics with: expected false, got true; input [1,1,2].
/// dpjudge::assert_solves("coins-ii", |_values: &[i32]| true);
/// ```
#[track_caller]
pub fn assert_solves<Arguments>(problem: &str, solver: impl Solution<Arguments>) {
    match Judge::new(problem).run(solver) {
        Ok(judgement) => assert!(judgement.is_accepted(), "{judgement}"),
        Err(error) => panic!("{error}"),
    }
}

/// Settings for judging a function, through the same engine as the command.
///
/// The function runs on the calling thread, with a large stack. It cannot be stopped, so an
/// endless loop hangs the test, and the `deep` advisory is left to the command.
///
/// ```
/// use dpjudge::{Judge, Verdict};
///
/// let judgement = Judge::new("coins-i").seed(7).run(|n: i32| n % 2 == 1)?;
/// assert_eq!(judgement.verdict, Verdict::WA);
/// assert_eq!(judgement.counterexample.unwrap().input.to_string(), "2");
/// # Ok::<(), dpjudge::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Judge {
    problem: String,
    settings: Settings,
    cases: Option<PathBuf>,
}

impl Judge {
    /// `problem` is the name of a built-in problem or the path of a problem folder.
    pub fn new(problem: impl Into<String>) -> Self {
        Self {
            problem: problem.into(),
            settings: Settings::default(),
            cases: None,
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

    /// Whether an advisory is a rejection.
    pub fn strict(mut self, strict: bool) -> Self {
        self.settings.strict = strict;
        self
    }

    /// The folder whose `<problem>/*.jsonl` are replayed first. The default is `cases`, if it exists.
    pub fn cases(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cases = Some(folder.into());
        self
    }

    /// Judges `solver`. A panic in it is a counterexample like any other.
    ///
    /// # Errors
    ///
    /// If the problem or a case file is at fault, or the solver's types are not the problem's.
    pub fn run<Arguments, S: Solution<Arguments>>(
        &self,
        mut solver: S,
    ) -> Result<Judgement, Error> {
        let problem = crate::catalogue::load(&self.problem)?;
        let signature = problem.signature.clone();
        // With only a layout, a function takes the input's text and gives the output's.
        let takes_text = signature.returns == Type::Output;
        let (types, returns) = match takes_text {
            true => (vec![Type::String], Type::String),
            false => (
                signature
                    .params
                    .iter()
                    .map(|param| param.ty.clone())
                    .collect(),
                signature.returns.clone(),
            ),
        };
        if !S::fits(&types, &returns) {
            let wanted = if takes_text {
                "a layout, which needs `fn(&str) -> String`".to_owned()
            } else {
                signature.to_string()
            };
            return Err(Error::Input(format!(
                "the solver's types do not fit {wanted}"
            )));
        }
        let settings = Settings {
            saved: case_file::read_given(self.cases.as_deref(), &problem)?,
            ..self.settings.clone()
        };
        let suite = Suite::new(
            &Arc::new(AnswerKey::new(problem)?),
            &settings,
            Isolation::None,
        )?;
        let call = |input: &[i32], answer: &mut Vec<i32>| {
            let mut text = Vec::new();
            if takes_text {
                words::push_text(&suite.problem().print_input(input), &mut text);
            }
            solver.call(&types, if takes_text { &text } else { input }, answer);
        };
        stacker::grow(STACK_BYTES, || {
            judge::judge(
                &suite,
                &mut ClosureSolver::new(call, suite.problem().limits.time),
            )
        })
    }
}
