//! How a solver's time grows with the size of its input. It never affects a verdict.

use std::fmt;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Suite;
use crate::common::error::Result;
use crate::common::phrase::grouped;
use crate::inputs::Phase;
use crate::solver::{Conditions, Purpose, Solver};
use crate::value::Batch;

/// A measurement is repeated until it takes this long, and the best of several is kept.
const LEAST_TIME: Duration = Duration::from_millis(8);
const ROUNDS: usize = 5;
const MOST_TIME: Duration = Duration::from_secs(1);
const MOST_BATCH_WORDS: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Growth {
    /// `linear`, `quadratic` or `worse`, or `None` if the measurements are not clear.
    pub order: Option<String>,
    /// Sizes, each with the seconds that one case took.
    pub seconds: Vec<(usize, f64)>,
}

/// The seconds that one case of `size` takes, or `None` if the solver fails on it.
fn time_per_case(suite: &Suite, solver: &mut dyn Solver, size: usize) -> Result<Option<f64>> {
    let mut generator = suite
        .plan()
        .generator(&suite.whole_domain, Phase::LARGEST, size + 1);
    (0..4).for_each(|_| generator.full(size));
    let validity = suite
        .key
        .oracle()
        .admits(suite.problem(), &generator.batch)?;
    let mut inputs: Batch = generator
        .batch
        .iter()
        .zip(validity)
        .filter(|&(_, valid)| valid)
        .map(|(input, _)| input)
        .collect();
    let (mut best, mut rounds, began) = (f64::INFINITY, 0, Instant::now());
    while !inputs.is_empty() && rounds < ROUNDS && (rounds == 0 || began.elapsed() < MOST_TIME) {
        let (mut answers, started) = (Batch::default(), Instant::now());
        while answers.len() < inputs.len() {
            if solver
                .run(&inputs, answers.len()..inputs.len(), &mut answers)?
                .is_some()
            {
                return Ok(None);
            }
        }
        best = best.min(started.elapsed().as_secs_f64() / inputs.len() as f64);
        if started.elapsed() < LEAST_TIME && inputs.word_count() < MOST_BATCH_WORDS {
            inputs = inputs.iter().chain(inputs.iter()).collect();
        } else {
            rounds += 1;
        }
    }
    Ok(best.is_finite().then_some(best))
}

/// There is none where inputs of a chosen size cannot be built.
pub fn measure_growth(suite: &Suite, solver: &mut dyn Solver) -> Result<Option<Growth>> {
    if suite.problem().supply != crate::problem::Supply::Built {
        return Ok(None);
    }
    solver.restart(Conditions {
        purpose: Purpose::Benchmark,
        ordinary_stack: false,
    });
    let (least, largest) = suite.whole_domain.sizes();
    // A JIT is warmed on the largest size before anything counts.
    time_per_case(suite, solver, largest)?;
    let mut seconds = Vec::new();
    for size in [largest / 4, largest / 2, largest]
        .into_iter()
        .filter(|&size| size >= least.max(4))
    {
        seconds.extend(time_per_case(suite, solver, size)?.map(|time| (size, time)));
    }
    Ok(Some(Growth {
        order: order(&seconds).map(str::to_owned),
        seconds,
    }))
}

/// Clear only when both doublings tell the same story.
fn order(seconds: &[(usize, f64)]) -> Option<&'static str> {
    let name = |from: &(usize, f64), to: &(usize, f64)| match (to.1 / from.1).ln()
        / (to.0 as f64 / from.0 as f64).ln()
    {
        0.7..=1.3 => Some("linear"),
        1.6..=2.35 => Some("quadratic"),
        2.6.. => Some("worse"),
        _ => None,
    };
    let [small, middle, large] = seconds else {
        return None;
    };
    name(small, middle).filter(|&order| name(middle, large) == Some(order))
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let times: Vec<_> = self
            .seconds
            .iter()
            .map(|&(size, time)| {
                format!(
                    "{:.1?} at {}",
                    Duration::try_from_secs_f64(time).unwrap_or_default(),
                    grouped(size)
                )
            })
            .collect();
        let order = match self.order.as_deref() {
            Some("worse") => "worse than quadratic",
            order => order.unwrap_or("not clear"),
        };
        write!(formatter, "{order} ({})", times.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::order;

    #[test]
    fn names_an_order_only_when_both_doublings_agree() {
        let of = |times: [f64; 3]| order(&[(250, times[0]), (500, times[1]), (1000, times[2])]);
        assert_eq!(of([1.0, 2.1, 4.0]), Some("linear"));
        assert_eq!(of([1.0, 3.8, 16.0]), Some("quadratic"));
        assert_eq!(of([1.0, 8.0, 70.0]), Some("worse"));
        assert_eq!(of([1.0, 2.0, 8.0]), None);
        assert_eq!(of([1.0, 1.0, 1.1]), None);
        assert_eq!(order(&[(500, 1.0), (1000, 2.0)]), None);
    }
}
