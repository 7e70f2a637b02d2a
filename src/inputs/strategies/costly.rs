//! Worst cases for time and memory that need a structure, which is found by counting steps.
//!
//! Short inputs are changed for as long as that makes them cost more. The costliest are then grown
//! to a middle size, and those that stand out there are grown to the largest.

use crate::common::clues::Literals;
use crate::common::rng::Rng;
use crate::domain::{Domain, Sheet};
use crate::inputs::frame::Frame;
use crate::inputs::mutate::Mutator;
use crate::inputs::resize::{Growth, is_dimension};
use crate::inputs::shapes::Shape;
use crate::inputs::strategy::{Clues, Errand, FollowUp, Observer, Plan, Seen, Strategy};
use crate::inputs::{Phase, varied};
use crate::value::Batch;

/// The greatest length, and the greatest single number, of a short input and of a middling one.
const SHORT: [usize; 2] = [20, 250];
/// Where no input is longer than this, they are all short.
const LONGEST_SHORT: usize = 32;
const MIDDLING: [usize; 2] = [80, 1_000];
const ROUND: usize = 36;
const MOST_ROUNDS: usize = 24;
/// Climbing ends after so many rounds in a row that gain less than a tenth.
const MOST_IDLE_ROUNDS: usize = 3;
const PLAIN_SHAPES: usize = 12;
const KEPT: usize = 4;
/// Random inputs of middle size, which show what is usual.
const USUAL: usize = 3;

pub struct Costly;

impl Strategy for Costly {
    fn phase(&self) -> Phase {
        Phase::COSTLY
    }

    fn rounds(&self, _plan: &Plan) -> usize {
        0
    }

    fn observer(&self, plan: &Plan, clues: &Clues) -> Option<Box<dyn Observer>> {
        // A game's cost follows from its length, and the largest inputs have that.
        let most_steps = clues
            .most_steps
            .filter(|_| plan.problem.steering().is_none() && plan.guided_count >= ROUND)?;
        let capped = |[length, number]: [usize; 2]| {
            let domain = plan.whole_domain;
            domain.capped(|slot| match domain.is_size(slot) {
                _ if Some(slot) == domain.cases() => Some(1),
                true => Some(length),
                false => is_dimension(domain, slot).then_some(number),
            })
        };
        Some(Box::new(Climb {
            short: capped([
                if plan.whole_domain.sizes().1 <= LONGEST_SHORT {
                    LONGEST_SHORT
                } else {
                    SHORT[0]
                },
                SHORT[1],
            ]),
            middling: capped(MIDDLING),
            literals: clues.literals.clone(),
            rng: self.phase().rng(plan.seed, 0),
            most_steps,
            steps_left: 4 * most_steps,
            costliest: Vec::new(),
            stage: Stage::Climbing { bests: Vec::new() },
        }))
    }
}

enum Stage {
    /// With the most steps that had been seen at the start of each round.
    Climbing {
        bests: Vec<usize>,
    },
    /// Each middling input with how it was grown, if it was, and its steps once they are known.
    Growing(Vec<Grown>),
    Done,
}

struct Grown {
    words: Vec<i32>,
    origin: Option<(Sheet, Growth)>,
    steps: Option<usize>,
}

struct Climb {
    short: Domain,
    middling: Domain,
    literals: Literals,
    rng: Rng,
    most_steps: usize,
    steps_left: usize,
    /// Short inputs with their steps, the costliest first.
    costliest: Vec<(usize, Sheet)>,
    stage: Stage,
}

fn batch(domain: &Domain, sheets: impl Iterator<Item = Sheet>) -> Batch {
    let mut batch = Batch::default();
    sheets.for_each(|sheet| domain.push(&sheet, &mut batch));
    batch
}

impl Observer for Climb {
    fn observe(&mut self, _plan: &Plan, seen: Seen) {
        let steps = seen.steps();
        match &mut self.stage {
            Stage::Growing(grown) => grown
                .iter_mut()
                .filter(|own| own.words == seen.input)
                .for_each(|own| own.steps = Some(steps)),
            Stage::Climbing { .. } if steps > 0 => {
                if seen.phase == Phase::COSTLY {
                    self.steps_left = self.steps_left.saturating_sub(steps);
                }
                let rank = self.costliest.partition_point(|&(own, _)| own > steps);
                let sheet = (rank < KEPT)
                    .then(|| self.short.sheet(seen.input))
                    .flatten();
                if let Some(sheet) = sheet.filter(|sheet| self.short.is_in_ranges(sheet)) {
                    // One of the same cost is most likely the same pattern.
                    self.costliest.retain(|&(own, _)| own != steps);
                    self.costliest.insert(rank, (steps, sheet));
                    self.costliest.truncate(KEPT);
                }
            }
            _ => {}
        }
    }

    fn follow_up(&mut self, plan: &Plan, _go_on: bool) -> Option<FollowUp> {
        let best = self.costliest.first().map_or(0, |&(steps, _)| steps);
        let (inputs, errand, most_steps) = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Climbing { mut bests } => {
                let is_idle = bests
                    .iter()
                    .nth_back(MOST_IDLE_ROUNDS - 1)
                    .is_some_and(|&old| best <= old + old / 10);
                if is_idle
                    || bests.len() == MOST_ROUNDS
                    || self.steps_left == 0
                    || best > self.most_steps
                {
                    let grown = self.grown();
                    let inputs = grown.iter().map(|own| &own.words[..]).collect();
                    self.stage = Stage::Growing(grown);
                    (inputs, Errand::Count, 5 * self.most_steps)
                } else {
                    let inputs = if bests.is_empty() {
                        self.starts()
                    } else {
                        self.climbers()
                    };
                    bests.push(best);
                    self.stage = Stage::Climbing { bests };
                    (inputs, Errand::Count, self.steps_left)
                }
            }
            Stage::Growing(grown) => (self.largest(plan.whole_domain, grown), Errand::Run, 0),
            Stage::Done => return None,
        };
        Some(FollowUp {
            inputs,
            errand,
            most_steps,
        })
    }
}

impl Climb {
    /// Runs, ramps and spikes, also with a common factor that the single numbers have or lack.
    fn starts(&self) -> Batch {
        let (domain, mut sheets) = (&self.short, Vec::new());
        for shape in Shape::all().into_iter().take(PLAIN_SHAPES) {
            // One item fewer may make a total odd.
            for (factor, below, fewer) in [(1, 0, 0), (2, 0, 0), (2, 1, 0), (2, 1, 1), (2, 1, 2)] {
                let sheet = Frame::even(domain, domain.sizes().1.saturating_sub(fewer)).build(
                    |run, index| match domain.is_single(run.slot) {
                        true => run.atoms.high.saturating_sub(below),
                        false => shape.number(run.atoms, index, run.len),
                    },
                );
                let sheet = sheet.and_then(|sheet| varied::multiplied(domain, sheet, |_| factor));
                sheets.extend(sheet.filter(|sheet| !sheets.contains(sheet)));
            }
        }
        batch(domain, sheets.into_iter())
    }

    fn climbers(&mut self) -> Batch {
        let (domain, rng) = (&self.short, &mut self.rng);
        let mutator = Mutator::new(domain, &self.literals);
        let sheets = (0..ROUND).filter_map(|turn| match self.costliest.get(turn % (KEPT + 2)) {
            Some((_, parent)) => mutator.mutant(parent, rng),
            None => varied::within(
                Frame::even(domain, LONGEST_SHORT).shaken(rng),
                domain,
                SHORT[0],
                rng,
            ),
        });
        batch(domain, sheets)
    }

    fn grown(&mut self) -> Vec<Grown> {
        let (domain, rng) = (&self.middling, &mut self.rng);
        let usual = (0..USUAL).map(|_| {
            let sheet = Frame::even(domain, MIDDLING[0])
                .shaken(rng)
                .build(|run, _| match domain.is_single(run.slot) {
                    true => run.atoms.high,
                    false => rng.between(run.atoms.low, run.atoms.high),
                });
            (sheet, None)
        });
        let origins = self
            .costliest
            .iter()
            .flat_map(|(_, sheet)| Growth::ALL.map(|growth| (sheet.clone(), growth)));
        let grown =
            origins.map(|(sheet, growth)| (growth.apply(domain, &sheet), Some((sheet, growth))));
        let mut all = Vec::<Grown>::new();
        for (sheet, origin) in usual.chain(grown) {
            let words = batch(domain, sheet.into_iter())
                .iter()
                .next()
                .map(<[i32]>::to_vec);
            let words = words.filter(|words| all.iter().all(|own| own.words != *words));
            all.extend(words.map(|words| Grown {
                words,
                origin,
                steps: None,
            }));
        }
        all
    }

    /// Those of `grown` that cost far more than usual, at the largest size.
    fn largest(&self, domain: &Domain, mut grown: Vec<Grown>) -> Batch {
        let usual = grown
            .iter()
            .filter(|own| own.origin.is_none())
            .filter_map(|own| own.steps)
            .max();
        grown.retain(|own| {
            own.steps
                > usual
                    .map(|usual| 2 * usual)
                    .map(|bar| bar.min(self.most_steps))
        });
        grown.sort_by_key(|own| std::cmp::Reverse(own.steps));
        let is_cut_off = |own: &&Grown| own.steps > Some(self.most_steps);
        let count = grown.iter().filter(is_cut_off).count().max(2);
        let origins = grown.into_iter().filter_map(|own| own.origin).take(count);
        batch(
            domain,
            origins.filter_map(|(sheet, growth)| growth.apply(domain, &sheet)),
        )
    }
}
