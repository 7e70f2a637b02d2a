//! All that is wished of an input but its values: its sizes, and the shape of its graphs and trees.

use super::skeleton::Skeleton;
use crate::common::rng::Rng;
use crate::domain::{Atoms, Domain, Edge, Graph, Role, Run, Sheet, Source};

/// An input of a larger size than this holds one case, unless it is made to hold many.
const LARGEST_WITH_CASES: usize = 12;

#[derive(Clone)]
pub struct Frame<'a> {
    domain: &'a Domain,
    /// For each slot that is a size, what it should be.
    sizes: Vec<Option<usize>>,
    /// Whether the lists of one slot differ in length, up to its size.
    is_ragged: bool,
    /// Whether a value that breaks a rule is moved well inside it, and not just to its edge.
    is_random: bool,
    pub skeleton: Skeleton,
    rng: Rng,
}

impl<'a> Frame<'a> {
    /// The largest dimension is `size`, and `other` gives each of the rest.
    pub fn new(domain: &'a Domain, size: usize, mut other: impl FnMut() -> usize) -> Self {
        let (slots, cases) = (0..domain.slots().len(), domain.cases());
        let dimensions = domain.size_slots().filter(|&slot| Some(slot) != cases);
        let leader = dimensions.min_by_key(|&slot| -domain.range(slot).high);
        let leader = leader
            .or(cases)
            .or_else(|| slots.clone().find(|&slot| domain.is_size_like(slot)));
        let wish = |slot: usize| match leader {
            Some(leader) if slot == leader => Some(size),
            Some(leader)
                if let Some((_, plus)) = domain
                    .schema()
                    .tied_to(slot)
                    .find(|&(own, _)| own == leader) =>
            {
                Some(size.saturating_add_signed(plus as isize))
            }
            _ if Some(slot) == cases => Some(if size > LARGEST_WITH_CASES {
                1
            } else {
                other().clamp(1, 3)
            }),
            _ => domain.is_size(slot).then(&mut other),
        };
        Self {
            domain,
            sizes: slots.map(wish).collect(),
            is_ragged: false,
            is_random: false,
            skeleton: Skeleton::Path,
            rng: Rng::new(0, 0),
        }
    }

    /// `size` in every dimension.
    pub fn even(domain: &'a Domain, size: usize) -> Self {
        Self::new(domain, size, || size)
    }

    /// The largest dimension is `size`, and no other is more.
    pub fn random(domain: &'a Domain, size: usize, rng: &mut Rng) -> Self {
        let other = || match rng.below(3) {
            0 => size,
            1 => rng.below(size + 1),
            _ => rng.size_between(size.min(1), size),
        };
        let frame = Self::new(domain, size, other).shaken(rng);
        Self {
            is_ragged: !rng.one_in(3),
            ..frame
        }
    }

    /// The same sizes, with all else left to chance.
    pub fn shaken(self, rng: &mut Rng) -> Self {
        Self {
            is_random: true,
            skeleton: rng.pick(&Skeleton::ALL),
            rng: rng.fork(),
            ..self
        }
    }

    pub fn resize(&mut self, slots: &[usize], size: usize) {
        slots.iter().for_each(|&slot| self.sizes[slot] = Some(size));
    }

    /// The valid input that is nearest to these wishes, if one is found. `number` is told how many
    /// atoms the run's slot has so far.
    pub fn build(self, number: impl FnMut(&Run, usize) -> i64) -> Option<Sheet> {
        self.domain
            .build(&mut Wishes {
                frame: self,
                number,
            })
            .ok()
    }

    /// [`Domain::work`] for these sizes alone.
    pub fn sizes_work(self) -> usize {
        let domain = self.domain;
        let sheet = domain.build_sizes(&mut Wishes {
            frame: self,
            number: |_: &Run, _| 0,
        });
        sheet.map_or(usize::MAX, |sheet| domain.work(&sheet))
    }

    /// [`Domain::work`] for an input of these sizes, with other size-like numbers at their greatest.
    pub fn work(self) -> usize {
        let (domain, sizes) = (self.domain, self.sizes.clone());
        let Ok(mut sheet) = domain.build_sizes(&mut Wishes {
            frame: self,
            number: |_: &Run, _| 0,
        }) else {
            return 0;
        };
        for slot in (0..sizes.len()).filter(|&slot| domain.is_size_like(slot)) {
            sheet[slot].values =
                vec![sizes[slot].map_or(domain.range(slot).high as i64, |size| size as i64)];
        }
        domain.work(&sheet)
    }
}

/// [`Domain::work`] for the largest input of `domain`.
pub fn most_work(domain: &Domain) -> usize {
    Frame::even(domain, domain.sizes().1).work()
}

struct Wishes<'a, F> {
    frame: Frame<'a>,
    number: F,
}

impl<F: FnMut(&Run, usize) -> i64> Source for Wishes<'_, F> {
    fn fill(&mut self, run: &Run, numbers: &mut Vec<i64>) {
        let (
            Frame {
                sizes,
                is_ragged,
                skeleton,
                rng,
                ..
            },
            start,
        ) = (&mut self.frame, numbers.len());
        match sizes[run.slot] {
            Some(size) => {
                let mut wish = |index: usize| {
                    if *is_ragged && start + index > 0 {
                        rng.below(size + 1)
                    } else {
                        size
                    }
                };
                numbers.extend((0..run.len).map(|index| run.near(wish(index) as i128)));
            }
            None if run.about.role == Role::Depth => {
                numbers.extend((0..run.len).map(|node| skeleton.rank(node, run.len, rng) as i64));
            }
            None => {
                numbers.extend((start..start + run.len).map(|placed| (self.number)(run, placed)))
            }
        }
    }

    /// Mirroring keeps the scale of the values that were drawn.
    fn moved(&mut self, number: i64, allowed: Atoms) -> i64 {
        let edge = allowed.clamp(number);
        let excess = i128::from(number) - i128::from(edge);
        match self.frame.is_random && excess != 0 {
            true => allowed
                .clamp(i128::from(edge) - (excess - excess.signum()) % allowed.count() as i128),
            false => edge,
        }
    }

    fn edges(&mut self, graph: &Graph, vertices: usize, count: usize) -> Option<Vec<Edge>> {
        self.frame
            .skeleton
            .edges(graph, vertices, count, &mut self.frame.rng)
    }
}
