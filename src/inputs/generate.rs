//! Shaped, random and steered inputs of a chosen size: what the strategies build theirs from.

use super::frame::Frame;
use super::random;
use super::shapes::Shape;
use super::skeleton::Skeleton;
use super::spread::{Spread, Spreads};
use crate::common::rng::Rng;
use crate::domain::{Atoms, Domain, Sheet};
use crate::problem::{Problem, Steering};
use crate::value::Batch;

/// A random input that needs more steps than this is left to the phase of largest inputs.
pub(super) const MOST_RANDOM_WORK: usize = 4_096;
/// The least sizes get every shape.
pub(super) const MOST_SHAPED_SIZES: usize = 32;
/// A table that is this long costs a solver next to nothing.
const SHORT_TABLE: usize = 200;

/// Appends inputs from one domain to a batch.
pub struct Generator<'a> {
    pub(super) problem: &'a Problem,
    pub(super) domain: &'a Domain,
    /// The part of `domain` that the oracle answers, and that is cheap to try very often.
    pub(super) small: Domain,
    pub(super) steering: Option<Box<dyn Steering>>,
    pub(super) rng: Rng,
    pub(super) row: Vec<i32>,
    pub batch: Batch,
    /// The work of the inputs so far that are not small.
    pub(super) work: usize,
    /// How many shaped inputs there have been. Each gets the next skeleton.
    pub(super) shaped: usize,
}

impl<'a> Generator<'a> {
    pub fn new(problem: &'a Problem, domain: &'a Domain, rng: Rng) -> Self {
        let cap = |slot| {
            (domain.is_size(slot).then_some(MOST_SHAPED_SIZES))
                .or(domain.is_size_like(slot).then_some(SHORT_TABLE))
        };
        let small = problem.reach.part_of(domain).capped(cap);
        Self {
            problem,
            domain,
            small,
            steering: problem.steering(),
            rng,
            row: Vec::new(),
            batch: Batch::default(),
            work: 0,
            shaped: 0,
        }
    }

    /// Keeps small inputs cheap for a solver that fills a table, as a knapsack's capacity would
    /// not. Gives what was small until now, if that differs.
    pub(super) fn shorten_tables(&mut self) -> Option<Domain> {
        let short = self
            .small
            .capped(|slot| self.small.may_size_a_table(slot).then_some(SHORT_TABLE));
        let differs = self.domain.has_sequences() && !self.small.is_covered_by(&short);
        differs.then(|| std::mem::replace(&mut self.small, short))
    }

    /// One random input of `size`, steered if it can be.
    pub fn sized(&mut self, size: usize) {
        self.push_random(size, false, true);
    }

    /// One input of `size` in every dimension.
    pub fn full(&mut self, size: usize) {
        let Self { domain, rng, .. } = self;
        let sheet = Frame::even(domain, size).shaken(rng).build(|run, _| {
            match domain.is_size_like(run.slot) {
                true => run.atoms.high,
                false => rng.between(run.atoms.low, run.atoms.high),
            }
        });
        self.push_sheet(sheet, false);
    }

    /// A few inputs, plain and random, that are as large in every dimension as the domain allows.
    pub fn hardest(&mut self) {
        let (domain, size) = (self.domain, self.domain.sizes().1);
        let is_high = |slot: usize| domain.is_single(slot) && domain.is_integer(slot);
        for (shape, skeleton) in
            Shape::plain()
                .into_iter()
                .zip([Skeleton::Path, Skeleton::Star, Skeleton::Balanced])
        {
            let mut frame = Frame::even(domain, size);
            frame.skeleton = skeleton;
            let sheet = frame.build(|run, index| {
                if is_high(run.slot) {
                    run.atoms.high
                } else {
                    shape.number(run.atoms, index, run.len)
                }
            });
            self.push_sheet(sheet, false);
        }
        self.full(size);
        let mut frame = Frame::even(domain, size);
        self.push_frame(frame.clone());
        frame.resize(domain.cases().as_slice(), usize::MAX);
        self.push_frame(frame);
    }

    /// Then the input has no shape, and enumeration has already tried every small one.
    pub(super) fn is_one_number(&self) -> bool {
        self.domain.slots().len() == 1 && self.domain.is_size_like(0)
    }

    pub(super) fn work_at(&self, size: usize) -> usize {
        let guess = || {
            Frame::even(self.domain, size)
                .work()
                .max(size.min(MOST_RANDOM_WORK * 16))
        };
        self.problem.known_work(size).unwrap_or_else(guess)
    }

    /// The length nearest to `size` and the atoms of the one row that is steered.
    pub(super) fn row_bounds(&self, size: usize, small: bool) -> (usize, Atoms) {
        let domain = if small { &self.small } else { self.domain };
        (
            domain.atoms(0).clamp(size as i128) as usize,
            domain.atoms(1),
        )
    }

    pub(super) fn push_shape(&mut self, shape: Shape, size: usize, small: bool, steered: bool) {
        if self.steering.is_some() {
            let (size, atoms) = self.row_bounds(size, small);
            self.row.clear();
            self.row
                .extend((0..size).map(|index| shape.number(atoms, index, size) as i32));
            return self.push_row(steered);
        }
        // With nothing to steer, the twin of each shape varies its other lengths and its scalars.
        let (domain, rng) = (if small { &self.small } else { self.domain }, &mut self.rng);
        let mut frame = if steered && small {
            Frame::random(domain, size, rng)
        } else {
            Frame::even(domain, size)
        };
        frame.skeleton = Skeleton::ALL[self.shaped % Skeleton::ALL.len()];
        self.shaped += 1;
        let sheet = frame.build(|run, index| match steered && domain.is_single(run.slot) {
            true => Spread::choose(rng).draw(run.atoms, rng),
            false => shape.number(run.atoms, index, if run.len > 1 { run.len } else { size }),
        });
        self.push_sheet(sheet, small);
    }

    pub(super) fn push_random(&mut self, size: usize, small: bool, steered: bool) {
        if self.steering.is_none() {
            let sheet = random::input(
                if small { &self.small } else { self.domain },
                size,
                &mut self.rng,
            );
            return self.push_sheet(sheet, small);
        }
        let ((size, atoms), mut spread) =
            (self.row_bounds(size, small), Spread::choose(&mut self.rng));
        self.row.clear();
        self.row
            .extend((0..size).map(|_| spread.draw(atoms, &mut self.rng) as i32));
        self.push_row(steered);
    }

    /// Random values in `frame`. Single numbers are mostly at their greatest, where they cost most.
    pub(super) fn push_frame(&mut self, frame: Frame) {
        let (domain, rng) = (self.domain, &mut self.rng);
        let mut spreads = Spreads::choose(domain.slots().len(), rng);
        let sheet =
            frame.shaken(rng).build(
                |run, _| match domain.is_single(run.slot) && !rng.one_in(3) {
                    true => run.atoms.high,
                    false => spreads.draw(run, rng),
                },
            );
        self.push_sheet(sheet, false);
    }

    pub(super) fn push_row(&mut self, steered: bool) {
        let Some(steering) = &mut self.steering else {
            return;
        };
        let small = self.row.len() as i128 <= self.problem.reach.domain.range(0).high;
        if steered {
            let margin = self.rng.pick(steering.critical_margins());
            steering.steer(
                &mut self.row,
                self.domain.atoms(1),
                margin,
                if small { 2 } else { 12 },
            );
        }
        if !small {
            self.work += self.problem.work(self.row.len());
        }
        self.batch.push_with(|words| {
            words.push(self.row.len() as i32);
            words.extend_from_slice(&self.row);
        });
    }

    pub(super) fn push_sheet(&mut self, sheet: Option<Sheet>, small: bool) {
        let Some(sheet) = sheet else { return };
        if !small {
            self.work = self
                .work
                .saturating_add(self.problem.work(self.domain.work(&sheet)));
        }
        self.domain.push(&sheet, &mut self.batch);
    }
}
