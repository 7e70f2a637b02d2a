//! A strategy proposes inputs, and may observe how a solver does on them in order to propose more.

use std::ops::Range;
use std::time::Duration;

use super::generate::Generator;
use super::{Phase, Scale};
use crate::common::error::Result;
use crate::domain::Domain;
use crate::problem::{Cases, Oracle, Problem, Supply};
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
    fn propose(&self, plan: &Plan, round: usize) -> Result<Proposal>;

    /// A fresh observer of one solver, if the strategy learns from outcomes.
    fn observer(&self) -> Option<Box<dyn Observer>> {
        None
    }
}

/// Watches one solver from the first case on. The search ends at a confirmed failure, so what it
/// sees are passes.
pub trait Observer {
    /// The solver has got the cases `passed` right, and has run for `time_so_far` in all.
    fn observe(&mut self, cases: &Cases, passed: Range<usize>, time_so_far: Duration);

    /// More inputs, after the rest of the strategy's phase. It is asked until it has none, or the
    /// phase's time is up.
    fn follow_up(&mut self, plan: &Plan) -> Result<Batch>;
}
