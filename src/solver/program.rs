//! A whole program, judged through standard input and output.
//!
//! In a search, the driver runs it again and again in one process, with fresh globals each time.
//! That only finds suspects quickly. Real processes decide: they run the first cases, any that the
//! driver cannot see through, every confirmation, and what the judge asks for before it accepts.

use std::fs::File;
use std::io::Seek;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::runner::{Runner, Session, accept, exit_fault};
use super::{Isolation, Outcome};
use crate::common::error::{Error, Result};
use crate::common::fault::{Fault, FaultKind};
use crate::common::phrase::clipped;
use crate::language::protocol::{self, Reply};
use crate::sandbox::{Ending, Process};
use crate::spec::layout;
use crate::value::Batch;

/// These show whether the program works at all outside the driver's imitation of a process.
const REAL_FIRST_CASES: usize = 2;
const MOST_MISHAPS_IN_A_ROW: usize = 3;

#[derive(Default)]
pub struct Program {
    /// The file that holds the input, and the read-only handle that processes share.
    stdin: Option<(NamedTempFile, File)>,
    /// A generator's seed.
    argument: Option<i32>,
    host: Option<Process>,
    counts: Vec<Vec<u8>>,
    cases_run: usize,
    mishaps: usize,
    time_used: Duration,
}

impl Program {
    /// Makes `text` what standard input holds.
    fn offer(&mut self, runner: &Runner, text: &str) -> std::io::Result<()> {
        let (file, reader) = match &mut self.stdin {
            Some(stdin) => stdin,
            empty => {
                let file = NamedTempFile::new_in(runner.workshop.cache.scratch())?;
                let reader = File::open(file.path())?;
                empty.insert((file, reader))
            }
        };
        file.as_file().write_all_at(text.as_bytes(), 0)?;
        file.as_file().set_len(text.len() as u64)?;
        reader.rewind()
    }

    fn start(&self, runner: &Runner, once: bool) -> Result<Process> {
        runner.start(
            once,
            self.stdin
                .as_ref()
                .map(|(file, reader)| (reader, file.path())),
            self.argument.map(i32::cast_unsigned),
        )
    }

    fn run_alone(&mut self, runner: &Runner) -> Result<Outcome> {
        let mut process = self.start(runner, true)?;
        let reply = runner.occupy(|| {
            loop {
                // A program may start itself again, for a larger stack.
                match protocol::next_reply(&mut process, runner.allowance_to_load()) {
                    Ok(Ok(Reply::Started)) => {}
                    reply => return reply,
                }
            }
        })?;
        self.time_used += process.time_used();
        Ok(match reply {
            Err(Ending::Exited(status)) if status.success() => read_answer(runner, &process),
            Err(ending) => runner
                .check_rejection(&process)
                .map(|()| Err(runner.fault_of(ending, &process)))?,
            Ok(reply) => accept(reply)?.and_then(|_| Err(protocol::garbled())),
        })
    }

    /// `None` if the host did not live to tell.
    fn run_in_host(&mut self, runner: &Runner) -> Result<Option<Outcome>> {
        let mut host = match self.host.take() {
            Some(host) => host,
            None => {
                let ready = self
                    .start(runner, false)
                    .and_then(|mut host| Ok((runner.await_ready(&mut host)?, host)));
                match ready {
                    Ok((None, host)) => host,
                    Ok(_) | Err(Error::Compile(_)) => return Ok(None),
                    Err(other) => return Err(other),
                }
            }
        };
        let (allowance, time_before) = (runner.allowance(), host.time_used());
        protocol::write_request(host.outbox(), 1, true, self.argument.as_slice());
        let reply = runner.occupy(|| {
            host.start_meter();
            protocol::next_reply(&mut host, allowance)
        })?;
        host.collect_output(allowance);
        self.counts = host.asides.as_mut().map_or_default(std::mem::take);
        self.time_used += host.time_used().saturating_sub(time_before);
        let outcome = match reply {
            Err(Ending::OutOfTime) => {
                return Ok(Some(Err(runner.fault_of(Ending::OutOfTime, &host))));
            }
            Ok(Reply::Exited(0)) => read_answer(runner, &host),
            Ok(Reply::Exited(code)) => Err(exit_fault(
                ExitStatus::from_raw((code & 0xff) << 8),
                &String::from_utf8_lossy(host.stderr()),
            )),
            Ok(Reply::Fault(fault))
                if fault.kind == FaultKind::Crash && fault != protocol::garbled() =>
            {
                Err(fault)
            }
            _ => return Ok(None),
        };
        self.host = Some(host);
        Ok(Some(outcome))
    }
}

fn read_answer(runner: &Runner, process: &Process) -> Outcome {
    let (signature, output) = (&runner.signature, String::from_utf8_lossy(process.stdout()));
    let answer = layout::read_answer(&signature.returns, &output, runner.may_print_bare)
        .map(|answer| signature.encode_answer(&answer));
    answer.ok_or_else(|| match output.trim() {
        "" => Fault::new(FaultKind::Malformed, "no output"),
        output => Fault::new(FaultKind::Malformed, format!("{:?}", clipped(output, 200))),
    })
}

impl Session for Program {
    const ISOLATION: Isolation = Isolation::Case;

    fn run(
        &mut self,
        runner: &Runner,
        inputs: &Batch,
        cases: Range<usize>,
        answers: &mut Batch,
    ) -> Result<Option<Fault>> {
        let words = inputs.get(cases.start);
        let print = |layout: &layout::Layout| layout.print(&runner.signature.decode_input(words));
        let text = runner.layout.as_ref().map(print).unwrap_or_default();
        self.argument = runner.layout.is_none().then(|| words[0]);
        let offer = |program: &mut Self| {
            program
                .offer(runner, &text)
                .map_err(|cause| runner.workshop.cache.unwritable(cause))
        };
        self.cases_run += 1;
        let may_reuse = runner.may_rerun_program();
        let mut outcome = None;
        if runner.counters.is_some() {
            // Only the host counts.
            offer(self)?;
            let ended = Fault::new(FaultKind::Crash, "ended its host");
            outcome = Some(self.run_in_host(runner)?.unwrap_or(Err(ended)));
        } else if may_reuse
            && self.cases_run > REAL_FIRST_CASES
            && self.mishaps < MOST_MISHAPS_IN_A_ROW
        {
            offer(self)?;
            outcome = self.run_in_host(runner)?;
            self.mishaps = if outcome.is_some() {
                0
            } else {
                self.mishaps + 1
            };
        }
        let outcome = match outcome {
            Some(outcome) => outcome,
            None => offer(self).and_then(|()| self.run_alone(runner))?,
        };
        Ok(outcome.map(|answer| answers.push(&answer)).err())
    }

    fn load(&mut self, runner: &Runner, sample: &Batch) -> Result<Option<Fault>> {
        if runner.unit.repairs().is_empty() || sample.is_empty() {
            return Ok(None);
        }
        self.cases_run = 0;
        let fault = self.run(runner, sample, 0..1, &mut Batch::default())?;
        Ok(fault.filter(|fault| fault.kind == FaultKind::Crash))
    }

    fn take_counts(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.counts)
    }

    fn end_process(&mut self) {
        self.host = None;
    }

    fn time_used(&self) -> Duration {
        self.time_used
    }
}
