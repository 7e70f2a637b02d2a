//! A Rust function or closure, called in this process.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

use super::{Conditions, Isolation, Solver};
use crate::common::error::Result;
use crate::common::fault::{Fault, FaultKind};
use crate::value::Batch;

thread_local! {
    static IS_SOLVING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// `call` decodes an input, and appends the encoded answer.
pub struct ClosureSolver<F> {
    call: F,
    time_limit: Duration,
}

/// What `work` returns, or else where and why it panicked. Nothing is printed.
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // Shrinking provokes hundreds of panics. Only the hook can see where they happened and
    // keep them quiet, and it leaves panics anywhere else to the hook that was there before.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match IS_SOLVING.get() {
            true => LAST_PANIC.set(Some(panic.to_string().replacen(":\n", ": ", 1))),
            false => previous(panic),
        }));
    });
    let was_solving = IS_SOLVING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_SOLVING.set(was_solving);
    result.map_err(|_| LAST_PANIC.take().unwrap_or_else(|| "panicked".to_owned()))
}

impl<F: FnMut(&[i32], &mut Vec<i32>)> ClosureSolver<F> {
    pub fn new(call: F, time_limit: Duration) -> Self {
        Self { call, time_limit }
    }
}

impl<F: FnMut(&[i32], &mut Vec<i32>)> Solver for ClosureSolver<F> {
    fn run(
        &mut self,
        inputs: &Batch,
        cases: Range<usize>,
        answers: &mut Batch,
    ) -> Result<Option<Fault>> {
        let result = caught(|| {
            let mut started = Instant::now();
            for index in cases {
                answers.push_with(|words| (self.call)(inputs.get(index), words));
                let ended = Instant::now();
                if ended - std::mem::replace(&mut started, ended) > self.time_limit {
                    answers.truncate(answers.len() - 1);
                    return Some(Fault::new(
                        FaultKind::Time,
                        format!("took more than {:?}", self.time_limit),
                    ));
                }
            }
            None
        });
        Ok(result.unwrap_or_else(|panic| Some(Fault::new(FaultKind::Crash, panic))))
    }

    fn restart(&mut self, _conditions: Conditions) {}

    fn isolation(&self) -> Isolation {
        Isolation::None
    }

    /// Always zero, so that a slow debug build is never a reason to cover less.
    fn time_used(&self) -> Duration {
        Duration::ZERO
    }
}
