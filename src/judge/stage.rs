//! The strategies of one phase, and their inputs with answers.

use std::ops::Range;
use std::sync::{Arc, OnceLock, mpsc};

use crate::common::error::{Error, Result};
use crate::common::parallel;
use crate::common::phrase::grouped;
use crate::domain::Domain;
use crate::inputs::strategy::{Plan, Proposal, Strategy};
use crate::inputs::{HEAVY_CHUNK, Phase};
use crate::problem::{Cases, Supply};
use crate::value::Batch;

/// A problem whose filters let through less than this share of inputs cannot be tested well.
const LEAST_VALID_PERCENT: usize = 2;
/// A long stage has at least this many times the default number of random cases.
const LONG_STAGE_FACTOR: usize = 16;

pub type Chunks<'a> = dyn Iterator<Item = Result<Arc<Cases>>> + 'a;

pub struct Stage {
    pub phase: Phase,
    pub strategies: Vec<&'static dyn Strategy>,
    /// The first rounds. Later ones are made as they are needed, so memory stays flat.
    pub prepared: Vec<Arc<Cases>>,
    /// The domains that these cover in full.
    pub scopes: Vec<Domain>,
}

/// The `written` cases, and then a stage for each phase that `strategies` name.
pub fn prepare(
    plan: &Plan,
    written: Cases,
    strategies: &[&'static dyn Strategy],
    jobs: usize,
) -> Result<Vec<Stage>> {
    let mut stages = vec![Stage {
        prepared: vec![written.into()],
        ..Stage::new(Phase::EXAMPLES)
    }];
    let takes_part = |strategy: &&&dyn Strategy| match plan.problem.supply {
        Supply::Built => plan.oracle.thinning() == 1 || !strategy.consults_oracle(),
        _ => strategy.phase() == Phase::GENERATED,
    };
    for &strategy in strategies.iter().filter(takes_part) {
        let stage = match stages
            .iter()
            .position(|stage| stage.phase == strategy.phase())
        {
            Some(index) => &mut stages[index],
            None => stages.push_mut(Stage::new(strategy.phase())),
        };
        stage.strategies.push(strategy);
    }
    let (proposed, valid) = fill(&mut stages, plan, false, jobs)?;
    if 100 * valid < LEAST_VALID_PERCENT * proposed {
        let (valid, proposed) = (grouped(valid), grouped(proposed));
        let filter = if plan.oracle.has_filter() {
            "its `valid` accepts"
        } else {
            "its bounds on `answer` allow"
        };
        return Err(Error::Problem(format!(
            "{filter} only {valid} of {proposed} generated inputs. Say more in `constraints`, which inputs are built to fit"
        )));
    }
    fill(&mut stages, plan, true, jobs)?;
    Ok(stages)
}

/// Prepares the strategies that consult the oracle, or those that do not. Counts the inputs that
/// they propose, and the valid ones.
fn fill(
    stages: &mut [Stage],
    plan: &Plan,
    consults_oracle: bool,
    jobs: usize,
) -> Result<(usize, usize)> {
    let mut rounds = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        for &strategy in stage
            .strategies
            .iter()
            .filter(|strategy| strategy.consults_oracle() == consults_oracle)
        {
            rounds.extend(
                (0..later_rounds(strategy, plan).start).map(|round| (index, strategy, round)),
            );
        }
    }
    // A lone round is a long one, and had better start early.
    rounds.sort_by_key(|&(_, strategy, _)| strategy.rounds(plan) > 1);
    let proposals = parallel::map(rounds.len(), jobs, |job| {
        let (_, strategy, round) = rounds[job];
        Ok(thinned(
            strategy.propose(plan, round)?,
            strategy.phase(),
            plan.oracle.thinning(),
        ))
    });
    let proposals = proposals.into_iter().collect::<Result<Vec<_>>>()?;
    let mut pieces = Vec::new();
    for (&(index, ..), proposal) in rounds.iter().zip(&proposals) {
        let (inputs, stage) = (&proposal.inputs, &mut stages[index]);
        let chunk = if stage.phase.is_heavy {
            HEAVY_CHUNK
        } else {
            plan.scale.chunk
        };
        let starts = (0..inputs.len().max(1)).step_by(chunk);
        pieces.extend(starts.map(|start| (index, inputs, start..inputs.len().min(start + chunk))));
        stage.scopes.extend_from_slice(&proposal.scopes);
    }
    // After one fault in the problem, the rest would only repeat it slowly.
    let fault = OnceLock::<Error>::new();
    let answers = parallel::map(pieces.len(), jobs, |job| {
        let (_, inputs, range) = &pieces[job];
        let answer = || answered(plan, range.clone().map(|index| inputs.get(index)).collect());
        fault
            .get()
            .cloned()
            .map_or_else(answer, Err)
            .inspect_err(|error| drop(fault.set(error.clone())))
    });
    let mut valid = 0;
    for ((index, ..), cases) in pieces.into_iter().zip(answers) {
        valid += stages[index].prepared.push_mut(cases?).len();
    }
    Ok((
        proposals.iter().map(|proposal| proposal.inputs.len()).sum(),
        valid,
    ))
}

/// One input in `thinning`, for a slow oracle. Phases that come in rounds have shorter ones instead.
fn thinned(proposal: Proposal, phase: Phase, thinning: usize) -> Proposal {
    let all = || proposal.inputs.iter();
    let inputs = match phase {
        _ if thinning == 1 => None,
        Phase::RANDOM | Phase::GENERATED | Phase::UNCHECKED => None,
        Phase::SMALL => Some(
            all()
                .take(proposal.inputs.len().div_ceil(thinning))
                .collect(),
        ),
        _ => Some(all().step_by(thinning).collect()),
    };
    Proposal {
        inputs: inputs.unwrap_or(proposal.inputs),
        ..proposal
    }
}

/// The valid ones of `inputs`, with their answers.
pub fn answered(plan: &Plan, inputs: Batch) -> Result<Arc<Cases>> {
    Ok(plan.oracle.valid_cases(plan.problem, inputs)?.0.into())
}

/// The rounds that are not kept in memory.
fn later_rounds(strategy: &dyn Strategy, plan: &Plan) -> Range<usize> {
    let rounds = strategy.rounds(plan);
    rounds.min(plan.scale.random_chunks)..rounds
}

impl Stage {
    fn new(phase: Phase) -> Self {
        Self {
            phase,
            strategies: Vec::new(),
            prepared: Vec::new(),
            scopes: Vec::new(),
        }
    }

    /// Whether it has so many cases that they repay starting a second worker.
    pub fn is_long(&self, plan: &Plan) -> bool {
        self.strategies
            .iter()
            .any(|strategy| strategy.rounds(plan) >= LONG_STAGE_FACTOR * plan.scale.random_chunks)
    }

    /// Gives `consume` the chunks in order. Others are being made while it works on one.
    pub fn with_chunks<T>(
        &self,
        plan: &Plan,
        jobs: usize,
        consume: impl FnOnce(&mut Chunks) -> T,
    ) -> T {
        let of_strategy =
            |&strategy| later_rounds(strategy, plan).map(move |round| (strategy, round));
        let later = self.strategies.iter().flat_map(of_strategy);
        let make = |(strategy, round): (&dyn Strategy, usize)| {
            answered(plan, strategy.propose(plan, round)?.inputs)
        };
        let makers = later.clone().take(jobs).count();
        std::thread::scope(|scope| {
            let start_maker = |maker: usize| {
                let (sender, receiver) = mpsc::sync_channel(4);
                let mut rounds = later.clone().skip(maker).step_by(makers);
                scope.spawn(move || rounds.try_for_each(|round| sender.send(make(round)).ok()));
                receiver
            };
            let receivers: Vec<_> = (0..makers).map(start_maker).collect();
            let made = receivers
                .iter()
                .cycle()
                .map_while(|receiver| receiver.recv().ok());
            consume(&mut self.prepared.iter().cloned().map(Ok).chain(made))
        })
    }
}
