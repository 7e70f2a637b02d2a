//! What a search that found nothing has left out.

use super::Suite;
use crate::common::phrase::{counted, grouped};
use crate::inputs::Phase;
use crate::problem::{Standing, Supply};

impl Suite {
    /// `unanswered` counts the inputs within the oracle's reach that it gave up on.
    pub(super) fn gaps(&self, unanswered: usize) -> Vec<String> {
        let (problem, mut gaps) = (self.problem(), Vec::new());
        let oracle = problem.oracle_title();
        if unanswered > 0 {
            let inputs = counted(unanswered, "input");
            gaps.push(format!(
                "{oracle} gave no answer to {inputs}. Those were run only for crashes, time and memory"
            ));
        }
        if problem.supply != Supply::Built {
            gaps.push("only the generator's inputs were tried. With a layout and constraints, the smallest and the largest are too".to_owned());
            return gaps;
        }
        let answerable = match &problem.reach.text[..] {
            within if !within.is_empty() && self.settings.max_size.is_none() => {
                format!("`{within}`")
            }
            _ => self.domain.describe(),
        };
        if self.last_phase() == Phase::UNCHECKED {
            let cause = match problem.standing() {
                Standing::Oracle => "the problem has no reference".to_owned(),
                _ => format!("{oracle} cannot answer the largest inputs"),
            };
            gaps.push(format!(
                "{cause}, so answers were checked only for {answerable}. Larger inputs were run for crashes, time and memory"
            ));
        } else if problem.promise.is_some() && !self.whole_domain.is_covered_by(&self.domain) {
            gaps.push(format!(
                "the problem has no reference to check its bounds on `answer` with, so nothing was tried beyond {answerable}"
            ));
        }
        if !problem.domain.is_covered_by(&self.whole_domain) {
            let longest = grouped(self.whole_domain.sizes().1);
            gaps.push(format!("nothing longer than {longest} was generated"));
        }
        if self
            .prepared(self.last_phase())
            .iter()
            .all(|cases| cases.len() == 0)
        {
            gaps.push(
                "no valid input of the largest size was found: add some as examples or cases"
                    .to_owned(),
            );
        }
        gaps
    }
}
