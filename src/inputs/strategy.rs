//! A strategy proposes inputs, and may observe how a solver does on them in order to propose more.

use super::generate::Generator;
use super::{Phase, Scale};
use crate::common::clues::Literals;
use crate::common::error::Result;
use crate::domain::Domain;
use crate::problem::{Oracle, Problem, Supply};
use crate::value::Batch;

/// What a strategy has to go on.
pub struct Plan<'a> {
    pub problem: &'a Problem,
    pub oracle: &'a dyn Oracle,
    /// The problem's domain, as far as the settings allow.
    pub whole_domain: &'a Domain,
    /// The part of that for which right answers can be had.
    pub domain: &'a Domain,
    pub seed: u64,
    pub scale: Scale,
    pub random_count: usize,
    /// The most cases that an observer may add, unless the user asks it to go on.
    pub guided_count: usize,
    /// Whether the solver runs in this process, where nothing can end a call that takes too long.
    pub is_unstoppable: bool,
}

impl<'a> Plan<'a> {
    /// The phase that `--count` and `--time` lengthen.
    pub fn open_phase(&self) -> Phase {
        match self.problem.supply {
            Supply::Built => Phase::RANDOM,
            _ => Phase::GENERATED,
        }
    }

    /// How many inputs `round` of that phase has.
    pub fn count_in(&self, round: usize) -> usize {
        (self.random_count - round * self.scale.chunk).min(self.scale.chunk)
    }

    pub fn generator(&self, domain: &'a Domain, phase: Phase, round: usize) -> Generator<'a> {
        Generator::new(self.problem, domain, phase.rng(self.seed, round))
    }
}

pub struct Proposal {
    /// All must be within the problem's bounds. Those that `valid` rejects are dropped.
    pub inputs: Batch,
    /// The domains that `inputs` cover in full, from the smallest input up.
    pub scopes: Vec<Domain>,
}

impl From<Batch> for Proposal {
    fn from(inputs: Batch) -> Self {
        Self {
            inputs,
            scopes: Vec::new(),
        }
    }
}

pub trait Strategy: Sync {
    fn phase(&self) -> Phase;

    /// How often [`Self::propose`] is called. 0 sits this problem out.
    fn rounds(&self, _plan: &Plan) -> usize {
        1
    }

    /// Whether proposing asks the oracle, and so had better wait until the problem is known to be sound.
    fn consults_oracle(&self) -> bool {
        false
    }

    /// Inputs for every solver of the run. They must follow from `plan` and `round` alone, since
    /// rounds are made on several threads.
    fn propose(&self, _plan: &Plan, _round: usize) -> Result<Proposal> {
        Ok(Batch::default().into())
    }

    /// A fresh observer of one solver, if the strategy learns from outcomes.
    fn observer(&self, _plan: &Plan, _clues: &Clues) -> Option<Box<dyn Observer>> {
        None
    }
}

/// What is known of a solver before it runs.
pub struct Clues {
    /// Whether nothing is, as the solver is to be watched by its answers alone.
    pub is_blind: bool,
    pub literals: Literals,
    /// If its steps are counted, the count at which a case is cut off.
    pub most_steps: Option<usize>,
}

/// A case that a solver has not failed.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub phase: Phase,
    pub input: &'a [i32],
    /// Empty if it is not known.
    pub expected: &'a [i32],
    /// How often each block of the solver was entered. Empty if that was not counted.
    pub counts: &'a [u32],
}

impl Seen<'_> {
    pub fn steps(&self) -> usize {
        self.counts.iter().map(|&count| count as usize).sum()
    }
}

/// What an observer wants to be run, and to what end.
pub struct FollowUp {
    pub inputs: Batch,
    pub errand: Errand,
    /// Counting ends once the solver has taken this many steps on them.
    pub most_steps: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Errand {
    /// Check the answers, and count the steps.
    Explore,
    /// Only count the steps, which spares the oracle.
    Count,
    /// Check the answers of the solver as written, which is several times as quick.
    Run,
}

/// Watches one solver. It sees the examples, the small and the edge cases, and then all that any
/// observer asks for. Its choices must follow from those alone, and never from a clock.
pub trait Observer {
    fn observe(&mut self, plan: &Plan, seen: Seen);

    /// It is asked until it has no more. If the user has given it time, it is then asked to `go_on`.
    fn follow_up(&mut self, plan: &Plan, go_on: bool) -> Option<FollowUp>;
}
