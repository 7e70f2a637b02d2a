//! A function in a long-lived process, fed in slices.
//!
//! A fast solver answers a whole slice in one reply. If anything goes wrong there, the slice is
//! run again with a reply after each case, which shows the case at fault.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::Isolation;
use super::runner::{Runner, Session};
use crate::common::error::{Error, Result};
use crate::common::fault::{Fault, FaultKind};
use crate::language::protocol::{self, Reply};
use crate::sandbox::Process;
use crate::value::{Batch, Type};

/// Slices grow or shrink towards this duration.
const SLICE_TIME: Duration = Duration::from_millis(30);
const FIRST_SLICE_WORDS: usize = 256;
const MOST_SLICE_WORDS: usize = 1 << 16;
/// A slice of no more cases than this gets a reply for each from the start.
const FEW_CASES: usize = 64;
/// A slice that has taken this long is cut short, so that the caller can count the cost.
const MOST_SLICE_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Worker {
    process: Option<Process>,
    /// How many cases the present process has answered.
    answered: usize,
    /// Unknown until a slice has been timed.
    slice_words: Option<usize>,
    counts: Vec<Vec<u8>>,
    time_used: Duration,
}

impl Worker {
    /// Sends one slice, to a new process if there is none.
    fn exchange(
        &mut self,
        runner: &Runner,
        inputs: &Batch,
        cases: Range<usize>,
        one_by_one: bool,
        answers: &mut Batch,
    ) -> Result<Option<Fault>> {
        if let Some(fault) = self.load(runner, inputs)? {
            return Ok(Some(fault));
        }
        let mut process = self
            .process
            .take()
            .ok_or_else(|| Error::Harness("the worker is gone".to_owned()))?;
        protocol::write_request(
            process.outbox(),
            cases.len(),
            one_by_one,
            inputs.words(cases.clone()),
        );
        let (before, time_before) = (answers.len(), process.time_used());
        let (mut fault, elapsed) = runner.occupy(|| {
            let started = Instant::now();
            Ok((
                collect(runner, &mut process, before + cases.len(), answers)?,
                started.elapsed(),
            ))
        })?;
        if let (None, Some(ending)) = (&fault, process.check_limits()) {
            // The peak belongs to some case of this slice, and a rerun will show which.
            answers.truncate(before);
            fault = Some(runner.fault_of(ending, &process));
        }
        self.time_used += process.time_used().saturating_sub(time_before);
        self.answered += answers.len() - before;
        self.counts = process.asides.as_mut().map_or_default(std::mem::take);
        let words = inputs.words(cases.clone()).len();
        self.slice_words =
            Some((words as f64 * SLICE_TIME.div_duration_f64(elapsed).min(8.0)) as usize);
        // A driver survives an exception, but after anything else the process is of no more use.
        let is_usable = match &fault {
            None => answers.len() == before + cases.len(),
            Some(fault) => {
                !fault.kind.is_about_resources()
                    && *fault != protocol::garbled()
                    && !process.has_ended()
            }
        };
        self.process = is_usable.then_some(process);
        Ok(fault)
    }
}

/// Reads replies until there are `goal` answers.
fn collect(
    runner: &Runner,
    process: &mut Process,
    goal: usize,
    answers: &mut Batch,
) -> Result<Option<Fault>> {
    let (time_before, answer_type) = (process.time_used(), runner.signature.returns.widened());
    while answers.len() < goal {
        process.start_meter();
        let fault = match runner.next_reply(process, runner.allowance())? {
            Ok(Reply::Answers(count, bytes)) if (1..=goal - answers.len()).contains(&count) => {
                keep(&answer_type, count, &protocol::words(&bytes), answers)
            }
            Ok(_) => Some(protocol::garbled()),
            Err(fault) => Some(fault),
        };
        if fault.is_some()
            || !runner.is_careful() && process.time_used() - time_before > MOST_SLICE_TIME
        {
            return Ok(fault);
        }
    }
    Ok(None)
}

/// Appends `count` answers if `words` hold exactly that many.
fn keep(answer_type: &Type, count: usize, mut words: &[i32], answers: &mut Batch) -> Option<Fault> {
    let before = answers.len();
    let mut take = || words.split_off(..answer_type.width(words)?);
    answers.extend(std::iter::from_fn(&mut take).take(count));
    if answers.len() == before + count && words.is_empty() {
        return None;
    }
    answers.truncate(before);
    Some(Fault::new(FaultKind::Malformed, "a value of another type"))
}

impl Session for Worker {
    const ISOLATION: Isolation = Isolation::Worker;

    fn run(
        &mut self,
        runner: &Runner,
        inputs: &Batch,
        cases: Range<usize>,
        answers: &mut Batch,
    ) -> Result<Option<Fault>> {
        let quota = self
            .slice_words
            .unwrap_or(FIRST_SLICE_WORDS)
            .min(MOST_SLICE_WORDS);
        let mut slice = cases.start..inputs.end_within(cases, quota);
        if runner.counters.is_some() {
            slice.end = slice.end.min(slice.start + protocol::MOST_COUNTED_CASES);
            return self.exchange(runner, inputs, slice, true, answers);
        }
        let before = answers.len();
        let mut unlocated = None;
        if !runner.is_careful() && slice.len() > FEW_CASES {
            match self.exchange(runner, inputs, slice.clone(), false, answers)? {
                None => return Ok(None),
                Some(fault) => {
                    unlocated = Some(fault).filter(|fault| !fault.kind.is_about_resources())
                }
            }
        }
        loop {
            let fault = self.exchange(runner, inputs, slice.clone(), true, answers)?;
            let progress = answers.len() - before;
            match fault {
                // Leaks pile up over many cases, so only the first case of a process can be blamed.
                Some(Fault {
                    kind: FaultKind::Memory | FaultKind::Threads | FaultKind::Killed,
                    ..
                }) if self.answered > 0 || slice.len() > 1 => {
                    if progress > 0 {
                        return Ok(None);
                    }
                    slice.end = slice.start + 1;
                }
                // It did not happen again, so it depends on earlier cases or on chance.
                None if unlocated.is_some() => {
                    answers.truncate(before);
                    return Ok(unlocated);
                }
                fault => return Ok(fault),
            }
        }
    }

    fn load(&mut self, runner: &Runner, _sample: &Batch) -> Result<Option<Fault>> {
        if self.process.is_some() {
            return Ok(None);
        }
        self.answered = 0;
        let mut process = runner.start(false, None, None)?;
        let fault = runner.await_ready(&mut process)?;
        self.time_used += process.time_used();
        self.process = fault.is_none().then_some(process);
        Ok(fault)
    }

    fn take_counts(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.counts)
    }

    fn end_process(&mut self) {
        (self.process, self.slice_words) = (None, None);
    }

    fn time_used(&self) -> Duration {
        self.time_used
    }
}
