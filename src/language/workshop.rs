//! Where building happens: the cache, the confinement and the running of compilers.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Job, Toolchain};
use crate::cache::{Cache, Entry};
use crate::common::error::{Error, Result};
use crate::common::phrase::clipped;
use crate::sandbox::{
    self, Allowance, COMPILER_CPU_SECONDS, Ending, Launch, Process, Role, activity,
};

pub const COMPILER_MEMORY: u64 = 2 << 30;
const MOST_COMPILER_OUTPUT: usize = 4 << 20;
const MOST_SHOWN_LINES: usize = 40;

/// What a compiler says when the machine, not the source, has stopped it.
const ACCIDENTS: [&str; 7] = [
    "Killed signal",
    "Terminated signal",
    "terminated with signal",
    "SIGKILL",
    "SIGTERM",
    "No space left on device",
    "Disk quota exceeded",
];

type Resident = Arc<Mutex<Option<Process>>>;

pub struct Workshop {
    pub cache: Cache,
    pub confined: bool,
    /// Compilers that stay running between submissions, by their programs.
    residents: Mutex<HashMap<PathBuf, Resident>>,
    /// The sources that the log has shown.
    logged: Mutex<HashSet<blake3::Hash>>,
    /// What compilers have said in this run. The cache holds only what they accept.
    rejections: Mutex<HashMap<blake3::Hash, String>>,
}

impl Workshop {
    pub fn open(confined: bool) -> Result<Self> {
        if confined {
            let refusal = |cause| {
                Error::Harness(format!(
                    "cannot confine submissions: {cause}. For code that you trust, pass --no-sandbox"
                ))
            };
            sandbox::check_confinement().map_err(refusal)?;
        }
        Ok(Self {
            cache: Cache::open_default()?,
            confined,
            residents: Mutex::default(),
            logged: Mutex::default(),
            rejections: Mutex::default(),
        })
    }

    /// Logs a source exactly as it is built, once however often it is started.
    pub fn log_source(&self, name: &str, source: &str) {
        let is_new = || {
            self.logged
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(blake3::hash(source.as_bytes()))
        };
        if tracing::enabled!(tracing::Level::TRACE) && is_new() {
            let numbered: String = source
                .lines()
                .zip(1..)
                .map(|(line, number)| format!("\n{number:>5} | {line}"))
                .collect();
            tracing::trace!("{name} as it is built:{numbered}");
        }
    }

    /// What `launch` gives, unless a compiler has already rejected all that `build` spells out.
    pub fn unless_rejected(
        &self,
        build: &str,
        launch: impl FnOnce() -> Result<Launch>,
    ) -> Result<Launch> {
        let key = blake3::hash(build.as_bytes());
        let rejections = || {
            self.rejections
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(complaint) = rejections().get(&key) {
            return Err(Error::Compile(complaint.clone()));
        }
        launch().inspect_err(|error| {
            if let Error::Compile(complaint) = error {
                rejections().insert(key, complaint.clone());
            }
        })
    }

    /// Where a running `program` is kept for the next build.
    pub(super) fn resident(&self, program: &Path) -> Resident {
        let mut residents = self
            .residents
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        Arc::clone(residents.entry(program.to_owned()).or_default())
    }

    /// Has `cat` read a file of ours: it must succeed unconfined, and fail confined.
    #[cfg(feature = "cli")]
    pub fn test_confinement(&self) -> Result<()> {
        let canary = self.cache.scratch().join("canary");
        std::fs::write(&canary, "canary").map_err(|cause| self.cache.unwritable(cause))?;
        let program = crate::common::error::Context::or_harness(
            which::which_in("cat", Some("/usr/bin:/bin"), "/"),
            "`cat`",
        )?;
        let cat = Toolchain {
            program,
            version: String::new(),
            readable: Vec::new(),
        };
        let can_read = |confined| {
            let mut process = Process::start(
                Launch {
                    confined,
                    ..self.launch(&cat, Vec::new())
                }
                .args([&canary]),
            )?;
            while process
                .wait(Allowance {
                    time: Duration::from_secs(5),
                    output: 1 << 16,
                })?
                .is_none()
            {}
            Result::<bool>::Ok(process.stdout() == b"canary")
        };
        match (can_read(false)?, can_read(true)?) {
            (true, false) => Ok(()),
            (false, _) => Err(Error::Harness("the test could not be run, as `cat` does not work".to_owned())),
            (true, true) => Err(Error::Harness(
                "a confined process could read the cache folder: move it out of the system's library folders"
                    .to_owned(),
            )),
        }
    }

    /// A launch of `toolchain`'s program that can read `entries`.
    pub(super) fn launch(&self, toolchain: &Toolchain, entries: Vec<Entry>) -> Launch {
        let (folders, leases): (Vec<_>, _) = entries
            .into_iter()
            .map(|entry| (entry.folder, entry.lease))
            .unzip();
        Launch {
            program: toolchain.program.clone(),
            args: Vec::new(),
            env: Vec::new(),
            folder: self.cache.scratch().to_owned(),
            readable: [toolchain.readable.clone(), folders].concat(),
            role: Role::Worker,
            confined: self.confined,
            stack: sandbox::ORDINARY_STACK,
            memory: COMPILER_MEMORY,
            fixed_addresses: false,
            stdin: None,
            leases,
        }
    }

    /// `overhead` is memory that the runtime needs for itself.
    pub(super) fn worker(
        &self,
        toolchain: &Toolchain,
        entries: Vec<Entry>,
        job: &Job,
        overhead: u64,
    ) -> Launch {
        let memory = job.memory.saturating_add(overhead);
        Launch {
            stack: job.stack(),
            memory,
            ..self.launch(toolchain, entries)
        }
        .env("ONLINE_JUDGE", "true")
    }

    /// A compiler that can write in `folder` only.
    pub(super) fn compiler(
        &self,
        toolchain: &Toolchain,
        entries: Vec<Entry>,
        folder: &Path,
    ) -> Launch {
        let tools = toolchain.program.parent().unwrap_or(Path::new("/usr/bin"));
        let mut launch = Launch {
            role: Role::Compiler,
            folder: folder.to_owned(),
            ..self.launch(toolchain, entries)
        };
        launch.readable.push(tools.to_owned());
        launch
            .env("PATH", format!("{}:/usr/bin:/bin", tools.display()))
            .env("TMPDIR", folder)
            .env("LC_ALL", "C")
    }

    /// Runs a compiler to its end. A rejection is [`Error::Compile`], and is never cached.
    pub(super) fn compile(&self, launch: Launch) -> Result<()> {
        let folder = launch.folder.clone();
        // The kernel limits each process's CPU time. This only ends a compiler that is stuck.
        let allowance = Allowance {
            time: Duration::from_secs(10 * COMPILER_CPU_SECONDS),
            output: MOST_COMPILER_OUTPUT,
        };
        let (ending, output) = activity::occupy(false, || {
            let mut process = Process::start(launch)?;
            loop {
                if let Some(ending) = process.wait(allowance)? {
                    return Ok((
                        ending,
                        String::from_utf8_lossy(&[process.stderr(), process.stdout()].concat())
                            .into_owned(),
                    ));
                }
            }
        })?;
        let signal = match ending {
            Ending::Exited(status) if status.success() => return Ok(()),
            Ending::Exited(status) => std::os::unix::process::ExitStatusExt::signal(&status),
            _ => None,
        };
        // Lines that quote the source could say anything.
        let says = |words: &str| {
            output.lines().any(|line| {
                line.contains(words) && !line.contains(" | ") && !line.starts_with("submission.")
            })
        };
        if signal == Some(libc::SIGXCPU) || says("CPU time limit exceeded") {
            Err(over_limit(&ending_phrase(Ending::OutOfTime)))
        } else if says("out of memory") || says("memory exhausted") || says("memory allocation of")
        {
            Err(over_limit(&ending_phrase(Ending::OutOfMemory)))
        } else if let Err(cause) = std::fs::write(folder.join("room"), [1; 1 << 16]) {
            Err(self.cache.unwritable(cause))
        } else if matches!(signal, Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT))
            || matches!(ending, Ending::OutOfTime)
            || ACCIDENTS.into_iter().any(says)
        {
            let cause = format!(
                "the compiler was stopped from outside: {}",
                abridged(&output)
            );
            Err(if says("No space") || says("quota") {
                self.cache.unwritable("no space left")
            } else {
                Error::Harness(cause.trim_end_matches([':', ' ']).to_owned())
            })
        } else if matches!(ending, Ending::Exited(_) | Ending::Flooded) {
            Err(Error::Compile(abridged(&output)))
        } else {
            Err(over_limit(&ending_phrase(ending)))
        }
    }
}

pub(super) fn ending_phrase(ending: Ending) -> String {
    match ending {
        Ending::OutOfTime => format!("{COMPILER_CPU_SECONDS} s"),
        Ending::OutOfMemory => format!("{} GiB of memory", COMPILER_MEMORY >> 30),
        _ => "its share of threads or output".to_owned(),
    }
}

pub(super) fn over_limit(limit: &str) -> Error {
    Error::Compile(format!("compiling needs more than {limit}"))
}

/// For building dpjudge's own files, where a rejection says nothing about a submission.
pub(super) fn own_build<T>(advice: &str, result: Result<T>) -> Result<T> {
    result.map_err(|error| match error {
        Error::Compile(output) => Error::Harness(format!(
            "the toolchain cannot build the driver: install {advice}\n{output}"
        )),
        other => other,
    })
}

fn abridged(output: &str) -> String {
    let mut lines: Vec<String> = output
        .trim()
        .lines()
        .take(MOST_SHOWN_LINES + 1)
        .map(|line| clipped(line, 300))
        .collect();
    if lines.len() > MOST_SHOWN_LINES {
        lines[MOST_SHOWN_LINES] = "…".to_owned();
    }
    lines.join("\n")
}
