//! Anything that answers a batch of inputs: a closure, a worker process or a whole program.

pub mod closure;
#[cfg(feature = "workers")]
mod program;
#[cfg(feature = "workers")]
mod repair;
#[cfg(feature = "workers")]
mod runner;
#[cfg(feature = "workers")]
mod source;
#[cfg(all(test, feature = "workers"))]
mod tests;
#[cfg(feature = "workers")]
mod worker;

use std::ops::Range;
use std::time::Duration;

#[cfg(feature = "cli")]
pub use repair::Loaded;
#[cfg(feature = "workers")]
pub use runner::Runner;

use crate::common::clues::{Block, Literals};
use crate::common::error::Result;
use crate::common::fault::{Fault, Hint};
use crate::value::Batch;

/// Why cases are being run, which decides how much care each one gets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    /// As fast as possible. Any fault is only a suspicion.
    #[default]
    Search,
    /// Like `Search`, but a whole program gets a real process and the full limits for each case.
    SearchForReal,
    /// One case at a time, with the full limits and a full account of any crash.
    Confirm,
    /// Like `Confirm`, but only to find the line of a crash.
    Locate,
    /// Like `Confirm`, but built without checks that cost time and memory.
    Measure,
    /// Like `Measure`, with nothing else running.
    MeasureAlone,
    /// Like `Search`, but built without checks and given the full limits.
    #[cfg(feature = "cli")]
    Benchmark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    pub purpose: Purpose,
    /// Whether to use the language's own default stack in place of a large one.
    pub ordinary_stack: bool,
}

/// What a restart does to a solver's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Isolation {
    /// It shares this process, so it can be neither reset nor stopped.
    None,
    /// Cases share a worker until the next restart.
    Worker,
    /// Every case starts clean.
    Case,
}

/// A failure that a more careful run did not show.
#[derive(Clone, Copy, PartialEq)]
pub enum FalseAlarm {
    /// Time or memory ran out, perhaps because of the checks.
    Overrun,
    /// A whole program failed only in the driver's imitation of a process.
    Imitation,
}

/// An encoded answer, or why there was none.
pub type Outcome = Result<Vec<i32>, Fault>;

/// A copy of a solver that counts its steps. Nothing that it does is held against the solver.
pub struct CountingCopy {
    pub solver: Box<dyn Solver + Send>,
    pub blocks: Vec<Block>,
    /// A case is ended when it enters one block more often than this.
    pub most_steps: u32,
    /// More than the solver as written takes on any machine.
    pub steps_per_second: u64,
    pub time_limit: Duration,
}

pub trait Solver {
    /// Appends answers to the first of `cases`, stopping early to stay responsive. A fault belongs
    /// to the first case left unanswered. A failure of the harness is an `Err`, never a fault.
    fn run(
        &mut self,
        inputs: &Batch,
        cases: Range<usize>,
        answers: &mut Batch,
    ) -> Result<Option<Fault>>;

    /// Builds it and runs what comes before any case. A whole program has no such part, so it may
    /// be tried on the first input of `sample`.
    #[cfg(feature = "workers")]
    fn load(&mut self, _sample: &Batch) -> Result<Option<Fault>> {
        Ok(None)
    }

    /// Forgets all that earlier cases left behind, as far as [`Self::isolation`] allows.
    fn restart(&mut self, conditions: Conditions);

    fn isolation(&self) -> Isolation;

    /// The time that it has used. Unlike wall time, this does not grow while others run.
    fn time_used(&self) -> Duration;

    /// Another of the same solver that shares no state with this one, if there can be one.
    fn twin(&self) -> Option<Box<dyn Solver + Send>> {
        None
    }

    fn literals(&self) -> Literals {
        Literals::default()
    }

    /// `None` if there can be none, or if it takes a compiler and `may_compile` is false.
    fn counting_copy(&self, _may_compile: bool) -> Option<CountingCopy> {
        None
    }

    /// From a counting copy: how often each block was entered, in each case of the last `run`.
    fn take_counts(&mut self) -> Vec<Vec<u32>> {
        Vec::new()
    }

    /// Says that a failure seen in a search did not hold up, so that what caused it may be given up.
    fn acquitted(&mut self, _alarm: FalseAlarm) {}

    /// Whether a search only imitates a process for each case.
    fn is_imitated(&self) -> bool {
        false
    }

    /// Advice on a fault that is typical of its language.
    fn hint(&self, _fault: &Fault) -> Option<Hint> {
        None
    }

    /// Whether a whole program's `fault` may have come of reading its input.
    fn was_reading(&self, _fault: &Fault) -> bool {
        false
    }

    /// What it has given up looking for, if anything.
    fn gap(&self) -> Option<String> {
        None
    }

    /// The outcome of each input in turn, until `keep_going` says no.
    fn outcomes(
        &mut self,
        inputs: &Batch,
        keep_going: &mut dyn FnMut(usize, Outcome, Duration) -> Result<bool>,
    ) -> Result<()> {
        let mut next = 0;
        while next < inputs.len() {
            let mut answers = Batch::default();
            let fault = self.run(inputs, next..inputs.len(), &mut answers)?;
            let time_used = self.time_used();
            for outcome in answers
                .iter()
                .map(|answer| Ok(answer.to_vec()))
                .chain(fault.map(Err))
            {
                if !keep_going(next, outcome, time_used)? {
                    return Ok(());
                }
                next += 1;
            }
        }
        Ok(())
    }
}
