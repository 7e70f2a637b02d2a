//! Finds how far an oracle reaches, by timing it on ever larger inputs.
//!
//! Each dimension grows in turn for as long as the oracle stays quick, so none starves the others.

use std::time::Duration;

use crate::common::error::Result;
use crate::domain::Domain;

/// What any input may take, as a search asks for thousands of small ones.
const LEAST_TIME: Duration = Duration::from_micros(2_500);
/// Larger inputs are fewer, and each may take this much longer for each step of a sound solver.
const TIME_PER_STEP: Duration = Duration::from_micros(10);
const MOST_TIME: Duration = Duration::from_millis(100);
/// Up to this size, a crash is the oracle's fault and no sign of its limits.
const LARGEST_TRIVIAL: i128 = 8;
const FIRST_SIZE: i128 = 3;
/// A list of integers with no more values than this is no dimension.
const FEWEST_VALUES: u128 = 16;

/// A part of the domain to try the oracle on.
pub struct Probe<'a> {
    pub domain: &'a Domain,
    /// For each input.
    pub allowance: Duration,
    #[cfg_attr(
        not(feature = "workers"),
        expect(dead_code, reason = "a function's panic is an outcome")
    )]
    pub may_crash: bool,
}

struct Dimension {
    slot: usize,
    /// How far from zero it may be.
    cap: i128,
    /// The least cap that was too much.
    too_much: i128,
    greatest: i128,
}

impl Dimension {
    fn next(&self, is_size: bool) -> Option<i128> {
        let step = match self.cap {
            ..64 => self.cap / if is_size { 4 } else { 2 } + 1,
            64..1_000_000 => self.cap,
            _ => self.cap * 30,
        };
        let step = step.min((self.too_much - self.cap) / 2);
        (step > self.cap / 8 && self.cap < self.greatest)
            .then(|| self.greatest.min(self.cap + step))
    }
}

struct Search<'a> {
    domain: &'a Domain,
    dimensions: Vec<Dimension>,
}

/// What `oracle_within` should say, given whether the oracle `is_quick` on a probe.
/// One that `is_unstoppable` is never tried on much more than it has already managed.
pub fn find(
    domain: &Domain,
    is_unstoppable: bool,
    mut is_quick: impl FnMut(Probe) -> Result<bool>,
) -> Result<String> {
    let sizes = domain.size_groups().into_iter().map(|group| group[0]);
    let is_wide = |&slot: &usize| {
        domain.is_integer(slot)
            && (domain.is_single(slot) || domain.atoms(slot).count() > FEWEST_VALUES)
    };
    let dimension = |slot: usize| {
        let magnitudes = domain.range(slot).abs();
        Dimension {
            slot,
            cap: magnitudes.low.max(FIRST_SIZE),
            too_much: i128::MAX,
            greatest: magnitudes.high,
        }
    };
    let mut search = Search {
        domain,
        dimensions: sizes
            .chain(domain.value_slots().filter(is_wide))
            .map(dimension)
            .collect(),
    };
    let all = 0..search.dimensions.len();
    // Most integers cost a brute force nothing, however large they are.
    for index in all.clone() {
        let Dimension {
            slot,
            cap,
            greatest,
            ..
        } = search.dimensions[index];
        if !domain.is_size(slot) && cap < greatest && !is_unstoppable {
            search.raise(index, greatest, |part, _| {
                is_quick(Probe {
                    domain: part,
                    allowance: LEAST_TIME / 6,
                    may_crash: true,
                })
            })?;
            search.dimensions[index].too_much = i128::MAX;
        }
    }
    // Many cases only multiply the time, so they come last.
    for are_cases in [false, true] {
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for index in all.clone() {
                let (own, is_size) = (
                    &search.dimensions[index],
                    domain.is_size(search.dimensions[index].slot),
                );
                if let Some(cap) = own
                    .next(is_size)
                    .filter(|_| (Some(own.slot) == domain.cases()) == are_cases)
                {
                    let may_crash = !is_size || cap > LARGEST_TRIVIAL;
                    search.raise(index, cap, |part, allowance| {
                        is_quick(Probe {
                            domain: part,
                            allowance,
                            may_crash,
                        })
                    })?;
                    is_growing = true;
                }
            }
        }
    }
    Ok(search.text())
}

impl Search<'_> {
    fn limited(&self) -> impl Iterator<Item = &Dimension> {
        self.dimensions.iter().filter(|own| own.cap < own.greatest)
    }

    fn part(&self) -> Domain {
        self.domain.capped(|slot| {
            self.limited()
                .find(|own| own.slot == slot)
                .map(|own| own.cap as usize)
        })
    }

    fn raise(
        &mut self,
        index: usize,
        cap: i128,
        is_quick: impl FnOnce(&Domain, Duration) -> Result<bool>,
    ) -> Result<()> {
        let before = std::mem::replace(&mut self.dimensions[index].cap, cap);
        let part = self.part();
        let tables = self
            .limited()
            .filter(|own| part.may_size_a_table(own.slot))
            .map(|own| own.cap as usize);
        let steps = tables.fold(crate::inputs::most_work(&part), usize::saturating_mul);
        let allowance = LEAST_TIME + TIME_PER_STEP.saturating_mul(steps.min(1 << 20) as u32);
        if !is_quick(&part, allowance.min(MOST_TIME))? {
            (self.dimensions[index].cap, self.dimensions[index].too_much) = (before, cap);
        }
        Ok(())
    }

    fn text(&self) -> String {
        let part = self.part();
        let bound = |own: &Dimension| {
            let (name, range, whole) = (
                &self.domain.slots()[own.slot].name,
                part.range(own.slot),
                self.domain.range(own.slot),
            );
            match (
                range.low > whole.low && range.low < 0,
                range.high < whole.high,
            ) {
                (true, true) => Some(format!("{} <= {name} <= {}", range.low, range.high)),
                (true, false) => Some(format!("{} <= {name}", range.low)),
                (false, true) => Some(format!("{name} <= {}", range.high)),
                (false, false) => None,
            }
        };
        self.limited()
            .filter_map(bound)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::manifest::tests::problem;

    /// `seconds` is told the greatest length, item and amount.
    fn reach(seconds: fn([f64; 3]) -> f64) -> String {
        let keys = "signature = 'f(a: list<int>, amount: int) -> int'\nconstraints = '1 <= len(a) <= 100; |a[i]| <= 10^9; 0 <= amount <= 10^4'";
        let time = |domain: &Domain| seconds([0, 1, 2].map(|slot| domain.range(slot).high as f64));
        find(&problem(keys).unwrap().domain, false, |probe| {
            Ok(time(probe.domain) <= probe.allowance.as_secs_f64())
        })
        .unwrap()
    }

    #[test]
    fn only_what_costs_time_is_limited() {
        assert_eq!(reach(|_| 0.0), "");
        assert_eq!(reach(|[len, ..]| len.exp2() * 1e-6), "len(a) <= 11");
        let both = reach(|[len, _, amount]| (len + amount / 4.0).exp2() * 1e-6);
        assert!(
            both.starts_with("len(a) <= ")
                && both.contains("; amount <= ")
                && !both.contains("a[i]"),
            "{both}"
        );
    }
}
