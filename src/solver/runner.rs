//! What worker and whole-program solvers share: starting a process, and reading how it ended.

use std::fs::File;
use std::ops::Range;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use super::{Conditions, FalseAlarm, Isolation, Purpose};
use crate::common::error::{Context, Error, Result};
use crate::common::fault::{Fault, FaultKind};
use crate::common::phrase::clipped;
use crate::language::protocol::{self, Reply};
use crate::language::syntax::Unit;
use crate::language::{Job, Language, Workshop};
use crate::problem::{Limits, Problem};
use crate::sandbox::{Allowance, Ending, Launch, MOST_THREADS, Process, activity};
use crate::spec::Signature;
use crate::spec::layout::Layout;
use crate::value::Batch;

const MOST_OUTPUT: usize = 32 << 20;
/// A solver that runs out of time having printed this much was flooding, only slowly.
const FLOOD_BYTES: usize = 256 << 10;
/// A search gives up on a case this soon, since the confirmation will wait the full limit anyway.
const FIRST_PATIENCE: Duration = Duration::from_millis(300);
/// Loading may fill tables and import libraries, so a search waits this much longer for it.
const PATIENCE_TO_LOAD: Duration = Duration::from_secs(1);
/// What a runtime may use before it says that it has started.
const START_UP: Allowance = Allowance {
    time: Duration::from_secs(20),
    output: 1 << 20,
};
/// Where addresses cannot be fixed, an older sanitiser fails to start about one time in four.
const MOST_STARTS: usize = 16;
/// Checks and shortcuts are given up after this many false alarms.
const MOST_FALSE_ALARMS: usize = 3;

/// One way of putting cases to a [`Runner`]'s processes.
pub(super) trait Session: Default + Send + 'static {
    const ISOLATION: Isolation;

    /// As [`super::Solver::run`].
    fn run(
        &mut self,
        runner: &Runner,
        inputs: &Batch,
        cases: Range<usize>,
        answers: &mut Batch,
    ) -> Result<Option<Fault>>;

    /// As [`super::Solver::load`].
    fn load(&mut self, runner: &Runner, sample: &Batch) -> Result<Option<Fault>>;

    /// As [`super::Solver::take_counts`], still encoded.
    fn take_counts(&mut self) -> Vec<Vec<u8>>;

    fn end_process(&mut self);

    fn time_used(&self) -> Duration;
}

/// One version of one source file, ready to be started as often as needed.
#[derive(Clone)]
pub struct Runner {
    pub(super) workshop: Arc<Workshop>,
    pub(super) language: &'static dyn Language,
    pub(super) unit: Unit,
    pub(super) signature: Signature,
    /// What a whole program reads. One that has none gets its one integer as an argument.
    pub(super) layout: Option<Layout>,
    /// Whether a whole program may print a list without its length.
    pub(super) may_print_bare: bool,
    pub(super) limits: Limits,
    /// For a counting copy: how many counters it has, and the most that one may reach.
    pub(super) counters: Option<(usize, u32)>,
    depth: usize,
    big_integers: bool,
    pub(super) conditions: Conditions,
    pub(super) false_alarms: Vec<FalseAlarm>,
    is_trusted: bool,
    is_patient: bool,
}

impl Runner {
    pub fn new(
        workshop: &Arc<Workshop>,
        language: &'static dyn Language,
        unit: Unit,
        problem: &Problem,
        limits: Limits,
    ) -> Self {
        Self {
            workshop: Arc::clone(workshop),
            language,
            unit,
            signature: problem.signature.clone(),
            limits,
            layout: Some(problem.layout.clone()),
            may_print_bare: problem.stated_layout.is_some(),
            depth: problem.domain.depth(),
            big_integers: problem.domain.has_big_integers(),
            conditions: Conditions::default(),
            false_alarms: Vec::new(),
            counters: None,
            is_trusted: false,
            is_patient: false,
        }
    }

    /// For a problem's `valid` or checker, whose signature is not the problem's.
    pub fn with_signature(self, signature: Signature) -> Self {
        let layout = self.layout.map(|layout| layout.extended(&signature));
        Self {
            signature,
            layout,
            ..self
        }
    }

    /// For a generator, whose `signature` has only the seed.
    pub fn seeded(self, signature: Signature) -> Self {
        Self {
            signature,
            layout: None,
            ..self
        }
    }

    pub fn with_unit(&self, unit: Unit) -> Self {
        Self {
            unit,
            ..self.clone()
        }
    }

    /// Without checks and with the full limits from the start, for code that is not on trial.
    pub fn trusted(self) -> Self {
        Self {
            is_trusted: true,
            ..self.patient()
        }
    }

    /// With the full limits from the start.
    pub fn patient(self) -> Self {
        Self {
            is_patient: true,
            ..self
        }
    }

    /// Builds it ahead of its first case, which will then show any failure.
    #[cfg(feature = "cli")]
    pub fn build(&self) {
        drop(self.launch(self.unit.call.is_none(), None));
    }

    /// With a real process for each case of a whole program.
    pub fn never_imitated(self) -> Self {
        Self {
            false_alarms: vec![FalseAlarm::Imitation; MOST_FALSE_ALARMS],
            ..self
        }
    }

    fn overruns(&self) -> usize {
        self.false_alarms
            .iter()
            .filter(|&&alarm| alarm == FalseAlarm::Overrun)
            .count()
    }

    pub(super) fn affords_checks(&self) -> bool {
        !self.is_trusted && self.overruns() < MOST_FALSE_ALARMS
    }

    pub(super) fn may_rerun_program(&self) -> bool {
        self.language.reruns_programs()
            && self.false_alarms.len() < MOST_FALSE_ALARMS
            && !self.is_careful()
            && self.conditions.purpose != Purpose::SearchForReal
    }

    pub(super) fn is_careful(&self) -> bool {
        matches!(
            self.conditions.purpose,
            Purpose::Confirm | Purpose::Locate | Purpose::Measure | Purpose::MeasureAlone
        )
    }

    pub(super) fn allowance(&self) -> Allowance {
        let is_hasty =
            self.conditions.purpose == Purpose::Search && !self.is_patient && self.overruns() == 0;
        Allowance {
            time: if is_hasty {
                self.limits.time.min(FIRST_PATIENCE)
            } else {
                self.limits.time
            },
            output: MOST_OUTPUT,
        }
    }

    /// For loading a function's file, or for all of a program.
    pub(super) fn allowance_to_load(&self) -> Allowance {
        Allowance {
            time: self
                .limits
                .time
                .min(self.allowance().time.saturating_add(PATIENCE_TO_LOAD)),
            ..self.allowance()
        }
    }

    /// Runs `work`, which waits on the process, with the machine to itself if that is called for.
    pub(super) fn occupy<T>(&self, work: impl FnOnce() -> T) -> T {
        activity::occupy(self.conditions.purpose == Purpose::MeasureAlone, work)
    }

    /// Builds if need be, and starts a process, whose time counts from when its runtime is up.
    /// A runtime that fails before that has run none of the submission, which is then not to blame.
    pub(super) fn start(
        &self,
        once: bool,
        stdin: Option<(&File, &Path)>,
        argument: Option<u32>,
    ) -> Result<Process> {
        let mut last_words = String::new();
        for _ in 0..MOST_STARTS {
            let mut launch = self.launch(once, argument)?;
            // A program's input is given open and by path, since `/dev/stdin` opens it again.
            if let Some((file, path)) = stdin {
                launch.readable.push(path.to_owned());
                launch.stdin = Some(file.try_clone().or_harness("cannot pass on the input")?);
            }
            if let Some((blocks, most)) = self.counters {
                launch = launch
                    .env("DPJUDGE_BLOCKS", blocks.to_string())
                    .env("DPJUDGE_MOST_STEPS", most.to_string());
            }
            let mut process = Process::start(launch)?;
            process.asides = self.counters.map(|_| Vec::new());
            if !self.language.greets() {
                return Ok(process);
            }
            match activity::occupy(false, || protocol::next_reply(&mut process, START_UP))? {
                Ok(Reply::Started) | Err(Ending::OutOfMemory) => {
                    process.renew_time();
                    return Ok(process);
                }
                ending => {
                    last_words = clipped(String::from_utf8_lossy(process.stderr()).trim(), 300);
                    if matches!(ending, Err(Ending::OutOfTime)) {
                        break;
                    }
                }
            }
        }
        Err(Error::Harness(
            format!("the runtime does not start. {last_words}")
                .trim_end()
                .to_owned(),
        ))
    }

    fn launch(&self, once: bool, argument: Option<u32>) -> Result<Launch> {
        let purpose = self.conditions.purpose;
        let job = Job {
            unit: &self.unit,
            signature: &self.signature,
            locates: purpose == Purpose::Locate,
            checked: matches!(purpose, Purpose::Confirm | Purpose::Locate)
                || matches!(purpose, Purpose::Search | Purpose::SearchForReal)
                    && self.affords_checks(),
            explains_crashes: self.is_careful(),
            once,
            argument,
            ordinary_stack: self.conditions.ordinary_stack,
            memory: self.limits.memory,
            depth: self.depth,
            big_integers: self.big_integers,
        };
        let source = self.language.source(&job);
        self.workshop.log_source(self.language.file_name(), &source);
        let build = format!(
            "{} {} {} {source} {:?}",
            self.language.name(),
            job.checked,
            once,
            self.unit.neighbours
        );
        self.workshop.unless_rejected(&build, || {
            self.language.launch(&job, &source, &self.workshop)
        })
    }

    /// Waits for the submission to load.
    pub(super) fn await_ready(&self, process: &mut Process) -> Result<Option<Fault>> {
        match self.occupy(|| self.next_reply(process, self.allowance_to_load()))? {
            Ok(Reply::Ready) => Ok(None),
            Ok(_) => Ok(Some(protocol::garbled())),
            Err(fault) => Ok(Some(fault)),
        }
    }

    /// The next reply that is not about a failure. An exit with any status is a fault.
    pub(super) fn next_reply(
        &self,
        process: &mut Process,
        allowance: Allowance,
    ) -> Result<Result<Reply, Fault>> {
        match protocol::next_reply(process, allowance)? {
            Ok(reply) => accept(reply),
            Err(ending) => self
                .check_rejection(process)
                .map(|()| Err(self.fault_of(ending, process))),
        }
    }

    /// Fails if the process ended because its source is not valid.
    pub(super) fn check_rejection(&self, process: &Process) -> Result<()> {
        let complaint = self
            .language
            .read_rejection(&String::from_utf8_lossy(process.stderr()));
        complaint.map_or(Ok(()), |complaint| {
            Err(Error::Compile(clipped(&complaint, 2_000)))
        })
    }

    pub(super) fn fault_of(&self, ending: Ending, process: &Process) -> Fault {
        let printed = process.stdout().len() + process.stderr().len();
        match ending {
            Ending::OutOfTime if printed > FLOOD_BYTES => {
                Fault::new(FaultKind::Output, "kept printing until its time ran out")
            }
            Ending::OutOfTime => Fault::new(
                FaultKind::Time,
                format!("took more than {:?}", self.limits.time),
            ),
            Ending::OutOfMemory => Fault::new(
                FaultKind::Memory,
                format!("used more than {} MiB", self.limits.memory >> 20),
            ),
            Ending::TooManyThreads => Fault::new(
                FaultKind::Threads,
                format!("started more than {MOST_THREADS} threads"),
            ),
            Ending::Flooded => Fault::new(
                FaultKind::Output,
                format!("printed more than {} MiB", MOST_OUTPUT >> 20),
            ),
            Ending::Exited(status) => {
                let stderr = process.stderr();
                let stderr =
                    String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(1 << 18)..]);
                let fault = self
                    .language
                    .read_crash(&stderr)
                    .unwrap_or_else(|| exit_fault(status, &stderr));
                Fault {
                    message: clipped(&fault.message, 500),
                    ..fault
                }
            }
        }
    }
}

/// Sorts a reply into an error, a fault or neither.
pub(super) fn accept(reply: Reply) -> Result<Result<Reply, Fault>> {
    match reply {
        Reply::Rejected(complaint) => Err(Error::Compile(complaint)),
        Reply::Unable(cause) => Err(Error::Harness(cause)),
        Reply::Fault(fault) => Ok(Err(fault)),
        reply => Ok(Ok(reply)),
    }
}

pub(super) fn exit_fault(status: ExitStatus, stderr: &str) -> Fault {
    let last_words = stderr
        .trim()
        .lines()
        .last()
        .map(|line| format!(": {line}"))
        .unwrap_or_default();
    match (status.signal(), status.code()) {
        (Some(libc::SIGKILL | libc::SIGTERM), _) => {
            Fault::new(FaultKind::Killed, format!("ended by {status}"))
        }
        (_, Some(0)) => Fault::new(FaultKind::Crash, "exited without answering"),
        (_, Some(code)) => Fault::new(
            FaultKind::Crash,
            format!("exited with status {code}{last_words}"),
        ),
        _ => Fault::new(FaultKind::Crash, format!("ended by {status}{last_words}")),
    }
}
