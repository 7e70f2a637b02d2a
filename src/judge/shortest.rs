//! An input that nothing describes cannot be shrunk, so the generator is asked for a shorter one that fails.

use super::stage::answered;
use super::trial::{Failure, PHASE_TIME, Trial};
use crate::common::error::Result;
use crate::common::parallel;
use crate::inputs::strategies::generated;
use crate::value::Batch;
use crate::value::words::take_text;

/// How many rounds of the generator's inputs are chosen from.
const ROUNDS: usize = 12;
/// The oracle answers so many at a time, as an early one will most often do.
const GROUP: usize = 32;

/// Fewer tokens, then fewer characters, then the order of the alphabet.
fn rank(mut input: &[i32]) -> (usize, usize, String) {
    let text = take_text(&mut input).unwrap_or_default();
    (text.split_whitespace().count(), text.len(), text)
}

impl Trial<'_> {
    pub fn shortest_generated(&mut self, failure: Failure) -> Result<Failure> {
        if !failure.is_shrinkable() {
            return Ok(failure);
        }
        let plan = self.suite.plan();
        let rounds = parallel::map(ROUNDS, self.suite.settings.jobs, |round| {
            generated(&plan, round, plan.scale.chunk)
        });
        let rounds = rounds.into_iter().collect::<Result<Vec<_>>>()?;
        let to_beat = rank(&plan.problem.domain.words(&failure.input));
        let mut shorter: Vec<&[i32]> = rounds.iter().flat_map(Batch::iter).collect();
        shorter.retain(|input| rank(input) < to_beat);
        shorter.sort_by_cached_key(|input| rank(input));
        shorter.dedup();
        let deadline = self.solver.time_used() + 2 * PHASE_TIME;
        for group in shorter.chunks(GROUP) {
            if self.solver.time_used() >= deadline {
                break;
            }
            let cases = answered(&plan, group.iter().copied().collect())?;
            if let Some(Some(found)) = self.run_to_failure(&cases, None)?.break_value() {
                return Ok(found);
            }
        }
        Ok(failure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::words::push_text;

    #[test]
    fn fewer_tokens_beat_fewer_characters() {
        let of = |text: &str| {
            let mut words = Vec::new();
            push_text(text, &mut words);
            rank(&words)
        };
        assert!(of("1\n1000000") < of("2\n1 1") && of("2\n1 1") < of("2\n10 1"));
    }
}
