//! Inputs that the solver itself suggests: its constants, and changes to whatever has given a rare
//! answer or has taken it down a rare branch.

mod corpus;
mod literal;
mod texture;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::common::clues::Literals;
use crate::common::rng::Rng;
use crate::domain::{Domain, Sheet};
use crate::inputs::mutate::Mutator;
use crate::inputs::resize::is_dimension;
use crate::inputs::strategy::{Clues, Errand, FollowUp, Observer, Plan, Seen, Strategy};
use crate::inputs::{HEAVY_CHUNK, Phase, most_work, varied};
use crate::problem::Effort;
use crate::value::Batch;
use corpus::Corpus;
use texture::Texture;

const ROUND: usize = 128;
/// Counting is slow, so it is done in one round of this many.
const COUNTED_ROUND: usize = 6;
/// What a case costs beyond its steps, counted in steps.
const OVERHEAD: usize = 100;
/// The steps that an average case may take. One that needs more is tried less often, by as much.
const USUAL_STEPS: usize = 300;
/// A counted step takes as long as this many others.
const COUNTING_COST: usize = 3;
/// Where the largest inputs keep the solver busy anyway, up to this many more steps are taken meanwhile.
const MOST_EXTRA_STEPS: usize = 4_000_000;
const MOST_SEEN_IN_FULL: usize = 4_000;
const MOST_REMEMBERED: usize = 1 << 18;
/// An oracle that steers has found what a longer search would.
const STEERED_CASES: usize = 400;

pub struct Guided;

impl Strategy for Guided {
    fn phase(&self) -> Phase {
        Phase::GUIDED
    }

    fn rounds(&self, _plan: &Plan) -> usize {
        0
    }

    fn observer(&self, plan: &Plan, clues: &Clues) -> Option<Box<dyn Observer>> {
        let largest = plan
            .problem
            .work(most_work(plan.whole_domain))
            .saturating_mul(HEAVY_CHUNK);
        let (cases, extra) = match (plan.problem.steering(), clues.is_blind) {
            (Some(_), true) => return None,
            (Some(_), false) => (plan.guided_count.min(STEERED_CASES), 0),
            (None, true) => (plan.guided_count, 0),
            (None, false) => (
                plan.guided_count / 3,
                MOST_EXTRA_STEPS.min(largest / 2) * plan.guided_count / plan.scale.guided,
            ),
        };
        // A brute force costs far more than a reference.
        let share = if plan.problem.has_reference() { 1 } else { 3 };
        let (cases, extra) = (cases / share, extra / share);
        Some(Box::new(Guide {
            literals: clues.literals.clone(),
            is_counted: clues.most_steps.is_some(),
            corpus: Corpus::default(),
            examples: Batch::default(),
            rng: self.phase().rng(plan.seed, 2 * usize::from(clues.is_blind)),
            tried: FxHashSet::default(),
            seen: 0,
            round: 0,
            cases_left: cases + extra / (OVERHEAD + USUAL_STEPS),
            steps_left: cases * (OVERHEAD + USUAL_STEPS) + extra,
            fills_tables: clues.most_steps.is_none(),
            effort: Effort::default(),
        }))
    }
}

struct Guide {
    literals: Literals,
    is_counted: bool,
    corpus: Corpus,
    /// They have the structure that a statement is about, so they are never replaced.
    examples: Batch,
    rng: Rng,
    /// The hashes of recent inputs, which need not be run again.
    tried: FxHashSet<u64>,
    seen: usize,
    round: usize,
    cases_left: usize,
    steps_left: usize,
    /// Whether the solver takes a step for each unit of a single number, as far as is known.
    fills_tables: bool,
    effort: Effort,
}

/// The greatest of the single numbers that may size a table, apart from those that [`Domain::work`] counts.
fn tables(domain: &Domain, sheet: &Sheet) -> usize {
    let slots = domain
        .value_slots()
        .filter(|&slot| is_dimension(domain, slot) && !domain.is_size_like(slot));
    let greatest = slots.filter_map(|slot| {
        sheet[slot]
            .values
            .iter()
            .map(|value| value.unsigned_abs() as usize)
            .max()
    });
    greatest.max().unwrap_or(1).max(1)
}

impl Observer for Guide {
    fn observe(&mut self, plan: &Plan, seen: Seen) {
        if seen.phase == Phase::EXAMPLES {
            self.examples.push(seen.input);
        }
        let is_own = seen.phase == Phase::GUIDED;
        self.seen += 1;
        // A game has tens of thousands of small cases, all much alike.
        let is_kept = seen.input.len() <= corpus::MOST_WORDS
            && seen.phase != Phase::COSTLY
            && (is_own || self.seen < MOST_SEEN_IN_FULL || self.seen.is_multiple_of(16));
        let Some(sheet) = (is_own || is_kept)
            .then(|| plan.domain.sheet(seen.input))
            .flatten()
        else {
            return;
        };
        if is_own {
            self.charge(plan, seen, &sheet);
        }
        if is_kept {
            self.tried.insert(FxBuildHasher.hash_one(seen.input));
            let (texture, returns) = (
                Texture::of(plan.domain, &sheet),
                &plan.problem.signature.returns,
            );
            self.corpus.add(
                seen,
                texture,
                returns,
                &self.literals.numbers,
                &mut self.rng,
            );
        }
    }

    fn follow_up(&mut self, plan: &Plan, go_on: bool) -> Option<FollowUp> {
        if !go_on && (self.cases_left == 0 || self.steps_left == 0) {
            return None;
        }
        self.round += 1;
        let (inputs, most_steps) = match self.round {
            // They have run already, but not with counters.
            1 if self.is_counted => {
                let sample = self
                    .corpus
                    .inputs()
                    .step_by(self.corpus.inputs().count().div_ceil(2 * ROUND).max(1));
                (
                    self.examples.iter().chain(sample).collect(),
                    self.steps_left / 64,
                )
            }
            1 => (Batch::default(), 0),
            2 => {
                let mut generator = plan.generator(plan.whole_domain, Phase::GUIDED, 1);
                generator.with_literals(
                    &self.literals,
                    &|sheet| self.cost(plan, sheet),
                    self.steps_left / 2,
                );
                (generator.batch, self.steps_left / 16)
            }
            _ => {
                let count = if go_on {
                    ROUND
                } else {
                    ROUND.min(self.cases_left)
                };
                self.cases_left = self.cases_left.saturating_sub(count);
                let inputs = self.next_inputs(plan, count);
                // A small domain runs out of new inputs.
                (
                    Some(inputs).filter(|inputs| !inputs.is_empty() || count < ROUND)?,
                    count * USUAL_STEPS,
                )
            }
        };
        let is_counted = self.round <= 3 || self.round.is_multiple_of(COUNTED_ROUND);
        Some(FollowUp {
            inputs,
            errand: if is_counted {
                Errand::Explore
            } else {
                Errand::Run
            },
            most_steps,
        })
    }
}

impl Guide {
    /// Takes what a case has cost from the budget.
    fn charge(&mut self, plan: &Plan, seen: Seen, sheet: &Sheet) {
        let table = tables(plan.domain, sheet);
        self.fills_tables |= table > 200 && seen.steps() > table.max(50 * seen.input.len());
        if seen.steps() > 0 {
            self.effort
                .record(plan.domain, sheet, self.work(plan, sheet), seen.steps());
        }
        // The first rounds have bounds of their own.
        if self.round > 2 {
            let cost = self.cost(plan, sheet).max(COUNTING_COST * seen.steps());
            self.steps_left = self.steps_left.saturating_sub(OVERHEAD + cost);
        }
    }

    /// The steps that the solver or the oracle is likely to take on `sheet`, whichever are more.
    fn cost(&self, plan: &Plan, sheet: &Sheet) -> usize {
        let (domain, work) = (plan.domain, self.work(plan, sheet));
        let oracle = plan
            .oracle
            .effort(plan.problem)
            .and_then(|own| own.steps(domain, sheet, domain.work(sheet)));
        // Where the solver is not counted, it is taken to be much like the oracle.
        let counted = self.effort.steps(domain, sheet, work).max(oracle);
        let atoms = (0..domain.slots().len())
            .map(|slot| sheet[slot].values.len())
            .sum();
        counted.unwrap_or(work).clamp(atoms, 1 << 30)
    }

    /// The size of the table that a sound solver would fill.
    fn work(&self, plan: &Plan, sheet: &Sheet) -> usize {
        let table = if self.fills_tables {
            tables(plan.domain, sheet)
        } else {
            1
        };
        plan.problem
            .work(plan.domain.work(sheet))
            .saturating_mul(table)
    }

    fn next_inputs(&mut self, plan: &Plan, count: usize) -> Batch {
        let (domain, rng, mut inputs) = (plan.domain, &mut self.rng.fork(), Batch::default());
        if self.tried.len() > MOST_REMEMBERED {
            self.tried.clear();
        }
        let mutator = Mutator::new(domain, &self.literals);
        for _ in 0..4 * count {
            let parent = match rng.below(10) {
                0 | 1 => None,
                2 if rng.one_in(2) && !self.examples.is_empty() => {
                    Some(self.examples.get(rng.below(self.examples.len())))
                }
                _ => self.corpus.pick(rng),
            };
            let sheet = match parent
                .filter(|words| words.len() < 1_000)
                .and_then(|words| domain.sheet(words))
            {
                Some(parent) => mutator.mutant(&parent, rng),
                None => {
                    let (least, most) = rng.pick(&[
                        (2, 6),
                        (3, 8),
                        (3, 8),
                        (6, 14),
                        (6, 14),
                        (10, 40),
                        (16, 200),
                    ]);
                    varied::input(domain, rng.size_between(least, most), rng)
                }
            };
            let Some(sheet) = sheet else { continue };
            // A heavy input is less likely by more than its weight, or the few would cost as much as all the rest.
            let cost = self.cost(plan, &sheet).max(1);
            if [3, 24]
                .into_iter()
                .all(|times| rng.below(cost) < times * USUAL_STEPS)
            {
                domain.push(&sheet, &mut inputs);
                if !self
                    .tried
                    .insert(FxBuildHasher.hash_one(inputs.get(inputs.len() - 1)))
                {
                    inputs.truncate(inputs.len() - 1);
                }
            }
            if inputs.len() == count {
                break;
            }
        }
        inputs
    }
}
