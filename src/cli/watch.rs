//! `--watch`: judging again whenever a file is saved.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::output::{Output, remark};
use super::{Exit, complain};
use crate::common::error::Result;
use crate::course::intake::names;
use crate::sandbox::activity;

const LEAST_INTERVAL: Duration = Duration::from_millis(30);
/// A large folder is looked at less often, so that looking takes at most one part in this many.
const IDLENESS: u32 = 20;

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// Polling the files' times and sizes also sees editors that save by renaming.
pub struct Watch<'a> {
    paths: &'a [PathBuf],
    output: &'a Output,
    seen: Stamps,
}

impl<'a> Watch<'a> {
    /// A change counts from now on.
    pub fn new(paths: &'a [PathBuf], output: &'a Output) -> Self {
        let mut watch = Self {
            paths,
            output,
            seen: Vec::new(),
        };
        watch.seen = watch.stamps();
        watch
    }

    /// Runs `judge` now and after each change, until the user stops it.
    pub fn run(mut self, mut judge: impl FnMut() -> Result<Exit>) -> Exit {
        loop {
            let exit = judge().unwrap_or_else(|error| complain(&error));
            remark("Watching for changes. Press Ctrl-C to stop.");
            if self.wait_for_change().is_err() {
                return exit;
            }
        }
    }

    fn stamps(&self) -> Stamps {
        let entries = self
            .paths
            .iter()
            .flat_map(|path| walkdir::WalkDir::new(names::meant(path)))
            .flatten();
        // Our own output may land in a watched folder, and must not set off another run.
        let files = entries.map(walkdir::DirEntry::into_path).filter(|path| {
            path.is_file()
                && !self.output.is_destination(path)
                && path
                    .extension()
                    .is_none_or(|extension| extension != "jsonl")
        });
        let stamp = |path: &Path| {
            path.metadata()
                .and_then(|metadata| Ok((metadata.modified()?, metadata.len())))
                .ok()
        };
        let mut stamps: Stamps = files.map(|path| (path.clone(), stamp(&path))).collect();
        stamps.sort();
        stamps
    }

    /// Returns once the files have changed and then held still.
    fn wait_for_change(&mut self) -> Result<()> {
        let (mut changed, mut interval) = (false, LEAST_INTERVAL);
        loop {
            std::thread::sleep(interval);
            activity::check_interrupt()?;
            let (started, now) = (Instant::now(), self.stamps());
            interval = LEAST_INTERVAL.max(IDLENESS * started.elapsed());
            let before = std::mem::replace(&mut self.seen, now);
            if changed && before == self.seen {
                return Ok(());
            }
            changed |= before != self.seen;
        }
    }
}
