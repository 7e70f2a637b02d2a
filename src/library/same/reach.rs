//! How far two functions can be compared, given that nothing can stop a slow one.

use std::time::{Duration, Instant};

use crate::common::error::{Error, Result};
use crate::common::flaw::Flaw;
use crate::common::rng::Rng;
use crate::inputs::generate::Generator;
use crate::judge::reach;
use crate::problem::Problem;
use crate::spec::notation::Passage;

/// Few inputs are large, so those may take this many times as long as the many small ones.
const PATIENCE: u32 = 20;
const MOST_TIME: Duration = Duration::from_millis(500);

/// Narrows `problem` to where `call` is quick enough, and gives the constraints that this took.
pub fn settle(problem: &mut Problem, mut call: impl FnMut(&[i32])) -> Result<String> {
    let mut find = |problem: &Problem, patience: u32| {
        reach::find(&problem.domain, true, |probe| {
            let mut generator = Generator::new(problem, probe.domain, Rng::new(0, 0));
            generator.hardest();
            let mut is_quick = |input: &[i32]| {
                let started = Instant::now();
                call(input);
                started.elapsed() <= MOST_TIME.min(patience * probe.allowance)
            };
            // Other tests may be keeping the machine busy.
            Ok(generator
                .batch
                .iter()
                .all(|input| is_quick(input) || is_quick(input)))
        })
    };
    let too_slow = |_: Flaw| Error::Input("the functions are too slow for any input".to_owned());
    let within = find(problem, PATIENCE)?;
    problem.domain = problem
        .domain
        .further(&Passage::verbatim(&within, 0))
        .map_err(too_slow)?
        .1;
    let small = find(problem, 1)?;
    problem
        .set_reach(&Passage::verbatim(&small, 0), false)
        .map_err(too_slow)?;
    Ok(within)
}
