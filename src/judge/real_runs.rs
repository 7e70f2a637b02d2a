//! A whole program is rerun inside one process for speed. Before it is accepted, real processes have their say.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::Suite;
use super::trial::{Failure, PHASE_TIME, Scan, Trial};
use super::twin::Twin;
use crate::common::error::Result;
use crate::problem::Cases;
use crate::solver::Purpose;

/// This many cases of each phase run in real processes, unless the user asks for only shorter inputs than that.
const REAL_CASES: usize = 32;
/// For each half of them. A runtime's start-up counts here, and must not use up the time.
const MOST_TIME: Duration = PHASE_TIME.saturating_mul(8);

/// Some cases of each phase, evenly spread and dealt into two halves. The last phase is real already.
fn sample(suite: &Suite) -> [Arc<Cases>; 2] {
    let most = suite
        .settings
        .max_size
        .map_or(REAL_CASES, |size| size.clamp(1, REAL_CASES));
    let mut halves = [Cases::default(), Cases::default()];
    for phase in suite.phases().filter(|&phase| phase != suite.last_phase()) {
        let chunks = suite.prepared(phase).iter();
        let all: Vec<_> = chunks
            .flat_map(|cases| (0..cases.len()).map(move |index| (cases, index)))
            .collect();
        let count = all.len().min(most);
        for step in 0..count {
            let (cases, index) = all[(step + 1) * all.len() / count - 1];
            halves[step % 2].push_from(cases, index);
        }
    }
    halves.map(Arc::new)
}

impl Trial<'_> {
    pub fn run_as(&mut self, purpose: Purpose) {
        if std::mem::replace(&mut self.usual, purpose) != purpose {
            self.restart(purpose);
        }
    }

    /// Runs a sample again, half of it in a twin. Breaks at a failure, or with none if time ran out.
    pub fn sample_for_real(&mut self) -> Result<ControlFlow<Option<Failure>>> {
        self.run_as(Purpose::SearchForReal);
        let (suite, [own, other]) = (self.suite, sample(self.suite));
        std::thread::scope(|scope| {
            let twin = self
                .solver
                .twin()
                .map(|solver| Twin::start(scope, suite, solver));
            twin.iter().for_each(|twin| twin.begin(&other, MOST_TIME));
            let ending = self.run_to_failure(&own, None)?;
            if ending.is_break() {
                return Ok(ending);
            }
            self.run_to_failure(&other, twin.map(|twin| twin.finish()).transpose()?)
        })
    }

    /// Goes on from the `first` scan of `cases`, if there has been one.
    pub fn run_to_failure(
        &mut self,
        cases: &Arc<Cases>,
        first: Option<Scan>,
    ) -> Result<ControlFlow<Option<Failure>>> {
        let deadline = self.solver.time_used() + MOST_TIME;
        let mut scan = first.map_or_else(|| self.scan(cases, 0, deadline), Ok)?;
        while let Some(suspect) = scan.suspect {
            if let Some(failure) = self.confirm(suspect)? {
                return Ok(ControlFlow::Break(Some(failure)));
            }
            scan = self.scan(cases, scan.done.end, deadline)?;
        }
        Ok(match scan.done.end < cases.len() {
            true => ControlFlow::Break(None),
            false => ControlFlow::Continue(()),
        })
    }
}
