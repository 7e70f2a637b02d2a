//! All the cases of a run, generated and answered once however many solvers are judged.

use std::sync::{Arc, OnceLock};

use super::advisory_cases::{self, AdvisorySuite};
use super::stage::{self, Chunks, Stage};
use super::{AnswerKey, Settings};
use crate::common::error::{Error, Result};
use crate::domain::Domain;
use crate::inputs::strategy::{Plan, Strategy};
use crate::inputs::{HEAVY_CHUNK, Phase, Scale, strategies};
use crate::problem::{Case, Cases, Problem, Supply};
use crate::solver::Isolation;
use crate::value::Input;

pub struct Suite {
    pub key: Arc<AnswerKey>,
    pub settings: Settings,
    /// The problem's domain, as far as the settings allow.
    pub whole_domain: Domain,
    /// The part of that for which right answers can be had.
    pub domain: Domain,
    isolation: Isolation,
    /// The written cases, and then the strategies by phase.
    pub(super) stages: Vec<Stage>,
    /// Why passing these cases would mean nothing, if so.
    pub(super) too_trivial: Option<String>,
    /// A fault of the problem's that came to light while a solver was judged.
    pub late_fault: OnceLock<Error>,
    pub(super) advisories: Vec<AdvisorySuite>,
    /// Written cases beyond the oracle's bounds, each with what came of asking it all the same.
    unchecked: Vec<(Case, OnceLock<Option<Result<()>>>)>,
}

impl Suite {
    /// Also checks the problem's examples and reference, and the saved cases, against the oracle.
    pub fn new(key: &Arc<AnswerKey>, settings: &Settings, isolation: Isolation) -> Result<Self> {
        Self::with_strategies(key, settings, isolation, strategies::ALL)
    }

    pub(super) fn with_strategies(
        key: &Arc<AnswerKey>,
        settings: &Settings,
        isolation: Isolation,
        strategies: &[&'static dyn Strategy],
    ) -> Result<Self> {
        let problem = &key.problem;
        let limited = |domain: &Domain| {
            settings
                .max_size
                .map_or(domain.clone(), |size| domain.up_to_size(size))
        };
        let written = problem.examples.iter().chain(&settings.saved);
        let unchecked =
            written.filter(|case| case.output.is_some() && !problem.can_answer(&case.input));
        let mut suite = Self {
            key: Arc::clone(key),
            settings: settings.clone(),
            whole_domain: limited(&problem.domain),
            domain: limited(problem.answerable_domain()),
            isolation,
            stages: Vec::new(),
            too_trivial: None,
            late_fault: OnceLock::new(),
            advisories: Vec::new(),
            unchecked: unchecked
                .map(|case| (case.clone(), OnceLock::new()))
                .collect(),
        };
        let (examples, outsiders) = suite.written_cases()?;
        suite.stages = stage::prepare(&suite.plan(), examples, strategies, settings.jobs)?;
        suite.too_trivial = (key.oracle().filters(problem) && problem.supply == Supply::Built)
            .then(|| suite.triviality())
            .flatten();
        suite.advisories = advisory_cases::suites(&suite.plan(), settings, outsiders)?;
        Ok(suite)
    }

    pub fn problem(&self) -> &Problem {
        &self.key.problem
    }

    pub(super) fn plan(&self) -> Plan<'_> {
        let mut scale = Scale::of(self.problem(), self.isolation == Isolation::Case);
        scale.chunk = scale.chunk.div_ceil(self.key.oracle().thinning());
        // Each of them takes a real process, and short ones have few ways to differ.
        if let (Isolation::Case, Some(size)) = (self.isolation, self.settings.max_size) {
            scale.most_largest = size.clamp(HEAVY_CHUNK, scale.most_largest);
        }
        let usual_count = if self.settings.time.is_some() {
            usize::MAX
        } else {
            scale.random_chunks * scale.chunk
        };
        Plan {
            problem: self.problem(),
            oracle: self.key.oracle(),
            whole_domain: &self.whole_domain,
            domain: &self.domain,
            seed: self.settings.seed,
            scale,
            random_count: self.settings.count.unwrap_or(usual_count),
            guided_count: scale.guided.min(self.settings.count.unwrap_or(usize::MAX))
                / self.key.oracle().thinning(),
            is_unstoppable: self.isolation == Isolation::None,
        }
    }

    /// In the order that they are run.
    pub(super) fn phases(&self) -> impl Iterator<Item = Phase> {
        self.stages.iter().map(|stage| stage.phase)
    }

    pub(super) fn stage(&self, phase: Phase) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.phase == phase)
    }

    /// The chunks of `phase` that are held in memory.
    pub fn prepared(&self, phase: Phase) -> &[Arc<Cases>] {
        self.stage(phase).map_or(&[], |stage| &stage.prepared)
    }

    /// The phase that holds the largest inputs of all.
    pub(super) fn last_phase(&self) -> Phase {
        if self.prepared(Phase::UNCHECKED).is_empty() {
            Phase::LARGEST
        } else {
            Phase::UNCHECKED
        }
    }

    /// Gives `consume` the chunks of `phase` in order.
    pub fn with_chunks<T>(&self, phase: Phase, consume: impl FnOnce(&mut Chunks) -> T) -> T {
        match self.stage(phase) {
            Some(stage) => stage.with_chunks(&self.plan(), self.settings.jobs, consume),
            None => consume(&mut std::iter::empty()),
        }
    }

    /// The examples and saved cases: those in the judged domain, and those outside it.
    fn written_cases(&self) -> Result<(Cases, Cases)> {
        let (mut inside, mut outside, mut seen) = (
            Cases::default(),
            Cases::default(),
            std::collections::HashSet::new(),
        );
        for (index, case) in self
            .problem()
            .examples
            .iter()
            .chain(&self.settings.saved)
            .enumerate()
        {
            let (is_valid, is_example) = (
                self.key.is_valid(&case.input)?,
                index < self.problem().examples.len(),
            );
            if !is_valid && is_example {
                return Err(Error::Problem(format!(
                    "{}: `valid` rejects this example",
                    case.place
                )));
            }
            let answered = self.key.written_case(case, is_valid)?;
            let is_judged = is_valid
                && self
                    .problem()
                    .keeps_promise(answered.inputs.get(0), answered.expected.get(0));
            if !is_judged && is_example {
                return Err(Error::Problem(format!(
                    "{}: this example's answer is not known to be within the bounds on `answer`",
                    case.place
                )));
            }
            if seen.insert(&case.input) {
                if is_judged { &mut inside } else { &mut outside }.push_from(&answered, 0);
            }
        }
        Ok((inside, outside))
    }

    /// Why the right answer to `input` is less than certain, if it is. Someone is about to be blamed
    /// for answering `actual`, so the oracle is asked now even beyond its bounds.
    pub(super) fn doubt_about(
        &self,
        input: &Input,
        expected: &[i32],
        actual: &[i32],
        isolation: Isolation,
    ) -> Result<Option<String>> {
        let problem = self.problem();
        if let Some((case, check)) = self.unchecked.iter().find(|(case, _)| case.input == *input) {
            let check = check.get_or_init(|| {
                (!problem.is_built_in()).then(|| self.key.checked_case(case).map(drop))
            });
            return match check {
                Some(Ok(())) => Ok(None),
                Some(Err(contradiction @ Error::Input(_))) => Err(contradiction.clone()),
                _ => Ok(Some(format!(
                    "the expected answer is that of {}, and is too large to check",
                    case.place
                ))),
            };
        }
        let (signature, words) = (&problem.signature, problem.domain.words(input));
        let blame = |fault: Error| self.late_fault.get_or_init(|| fault).clone();
        match self.key.oracle().vouch_for(problem, &words, expected) {
            Err(fault @ Error::Problem(_)) => return Err(blame(fault)),
            other => other?,
        }
        if problem.is_built_in() || problem.reach.holds(&words) {
            return Ok(None);
        }

        let right = match self.key.ask_oracle(input) {
            Err(Error::Problem(_)) => None,
            answer => Some(answer?),
        };
        let backs = |answer| {
            right.as_ref().map_or(Ok(false), |right| {
                self.key.accepts(isolation, &words, right, answer)
            })
        };
        if backs(expected)? {
            return Ok(None);
        }
        // Beyond its bounds the oracle may be wrong itself, but hardly in just the solver's way.
        if backs(actual)? {
            let [said, right] =
                [expected, actual].map(|answer| signature.answer_json(answer).brief());
            let input = signature.name_input(input);
            let fault = format!(
                "its reference fails on {input}: it answers {said}, but the oracle answers {right}"
            );
            return Err(blame(Error::Problem(fault)));
        }
        Ok(Some(
            "the expected answer is the reference's, as the oracle could not confirm it".to_owned(),
        ))
    }

    /// Says so if the filters have let through nothing but the very shortest inputs.
    fn triviality(&self) -> Option<String> {
        let (signature, (least, largest)) = (&self.problem().signature, self.domain.sizes());
        let enough = largest.min(least.max(1) + 2);
        let answered = self
            .phases()
            .filter(|phase| ![Phase::EXAMPLES, Phase::UNCHECKED].contains(phase));
        let answered = answered.flat_map(|phase| self.prepared(phase));
        let mut inputs = answered
            .flat_map(|cases| cases.inputs.iter())
            .map(|words| signature.decode_input(words));
        let is_trivial = self.domain.has_sequences()
            && !inputs.any(|input| input.iter().any(|value| value.longest() >= enough));
        is_trivial.then(|| {
            let filter = if self.key.oracle().has_filter() { "`valid` accepts" } else { "bounds on `answer` allow" };
            format!("the problem's {filter} no generated input as long as {enough}, so passing shows nothing. Describe the inputs more closely")
        })
    }
}
