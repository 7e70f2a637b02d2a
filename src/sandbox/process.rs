//! Talks to a child without ever blocking on it, and meters its time and output.

use std::fs::File;
use std::io::{ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::OwnedFd;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::child::{TICK, Watched};
use super::{Launch, activity, platform, spawn};
use crate::common::error::{Context, Result};

/// However busy the machine is, a child gets no more wall time than this many allowances.
const WALL_FACTOR: u32 = 15;
const REPLIES: usize = 0;

#[derive(Clone, Copy)]
pub struct Allowance {
    /// CPU time plus time asleep. Time spent waiting for a core is not counted.
    pub time: Duration,
    /// Bytes on all streams together.
    pub output: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooManyThreads,
    Flooded,
}

struct Stream {
    /// `None` once the child has closed it.
    pipe: Option<PipeReader>,
    received: Vec<u8>,
}

pub struct Process {
    child: Arc<Watched>,
    requests: PipeWriter,
    outbox: Vec<u8>,
    sent: usize,
    streams: [Stream; 3],
    /// Replies that the caller has taken and put aside, if it expects any such.
    pub asides: Option<Vec<Vec<u8>>>,
    buffer: Box<[u8]>,
    /// When the meter was started, and the time used by then.
    meter: (Instant, Duration),
    /// The last sample: when it was taken and the CPU time by then.
    sample: (Instant, Duration),
    slept: Duration,
    _held: ([OwnedFd; 2], Vec<File>),
}

impl Process {
    pub fn start(mut launch: Launch) -> Result<Self> {
        activity::check_interrupt()?;
        tracing::debug!(folder = %launch.folder.display(), "running {}", launch.command_line());
        let spawned = spawn::spawn(&mut launch)
            .or_harness(format_args!("cannot start {}", launch.program.display()))?;
        let unused = (Instant::now(), Duration::ZERO);
        Ok(Self {
            child: Watched::new(spawned.child, launch.memory),
            requests: spawned.requests,
            outbox: Vec::new(),
            sent: 0,
            streams: spawned.streams.map(|pipe| Stream {
                pipe: Some(pipe),
                received: Vec::new(),
            }),
            buffer: vec![0; 1 << 16].into(),
            asides: None,
            meter: unused,
            sample: unused,
            slept: Duration::ZERO,
            _held: (spawned.lifeline, launch.leases),
        })
    }

    /// The bytes that are waiting to be sent. Append to them, then call [`Self::wait`].
    pub fn outbox(&mut self) -> &mut Vec<u8> {
        self.outbox.drain(..std::mem::take(&mut self.sent));
        &mut self.outbox
    }

    pub fn replies(&mut self) -> &mut Vec<u8> {
        &mut self.streams[REPLIES].received
    }

    pub fn stdout(&self) -> &[u8] {
        &self.streams[1].received
    }

    pub fn stderr(&self) -> &[u8] {
        &self.streams[2].received
    }

    /// Starts a new allowance, forgetting what was printed before.
    pub fn start_meter(&mut self) {
        self.streams[1..]
            .iter_mut()
            .for_each(|stream| stream.received.clear());
        self.renew_time();
    }

    /// Starts a new allowance of time only.
    pub fn renew_time(&mut self) {
        self.meter = (Instant::now(), self.time_used());
    }

    /// CPU time plus time asleep, since the child started.
    pub fn time_used(&self) -> Duration {
        platform::cpu_time(self.child.pid).unwrap_or(self.sample.1) + self.slept
    }

    /// Checks the peak of memory now, rather than at the watchdog's next round.
    pub fn check_limits(&mut self) -> Option<Ending> {
        self.child.enforce_limits();
        self.child
            .ending()
            .filter(|ending| !matches!(ending, Ending::Exited(_)))
    }

    pub fn has_ended(&self) -> bool {
        self.child.ending().is_some()
    }

    /// Collects what has been printed and not yet read.
    pub fn collect_output(&mut self, allowance: Allowance) {
        for stream in 1..self.streams.len() {
            while self.received() <= allowance.output && self.receive(stream) {}
        }
    }

    /// Waits until there are more replies (`None`) or the child has ended.
    pub fn wait(&mut self, allowance: Allowance) -> Result<Option<Ending>> {
        loop {
            activity::check_interrupt()?;
            if let Ok(count) = self.send() {
                self.sent += count;
            }
            let ready = self.poll();
            (1..ready.len())
                .filter(|&stream| ready[stream])
                .for_each(|stream| _ = self.receive(stream));
            if self.received() > allowance.output {
                return Ok(Some(self.child.end(Some(Ending::Flooded))));
            }
            let due = self.sample.0.elapsed() >= TICK;
            if due && self.take_sample(allowance) {
                return Ok(Some(self.child.end(Some(Ending::OutOfTime))));
            }
            if ready[REPLIES] && self.receive(REPLIES) {
                return Ok(None);
            }
            if (due || self.streams[REPLIES].pipe.is_none())
                && let Some(ending) = self.child.ending()
            {
                self.collect_output(allowance);
                return Ok((!self.receive(REPLIES)).then_some(ending));
            }
        }
    }

    fn received(&self) -> usize {
        self.streams
            .iter()
            .map(|stream| stream.received.len())
            .sum()
    }

    fn send(&mut self) -> std::io::Result<usize> {
        match &self.outbox[self.sent..] {
            [] => Ok(0),
            // A child that has closed its end will never take the rest.
            unsent => self.requests.write(unsent).or_else(|error| {
                if error.kind() == ErrorKind::BrokenPipe {
                    Ok(unsent.len())
                } else {
                    Err(error)
                }
            }),
        }
    }

    /// Which streams can be read, after at most a tick.
    fn poll(&self) -> [bool; 3] {
        let open = || {
            self.streams
                .iter()
                .enumerate()
                .filter_map(|(index, stream)| Some((index, stream.pipe.as_ref()?)))
        };
        let mut watched: Vec<PollFd> = open()
            .map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN))
            .collect();
        if self.sent < self.outbox.len() {
            watched.push(PollFd::new(&self.requests, PollFlags::OUT));
        }
        // Pipes close a moment before a child can be reaped.
        let timeout = if watched.is_empty() { TICK / 100 } else { TICK };
        let _ = poll(&mut watched, Timespec::try_from(timeout).ok().as_ref());
        let mut ready = [false; 3];
        open()
            .zip(&watched)
            .for_each(|((index, _), polled)| ready[index] = !polled.revents().is_empty());
        ready
    }

    /// Reads once, and says whether anything came.
    fn receive(&mut self, stream: usize) -> bool {
        let stream = &mut self.streams[stream];
        match stream.pipe.as_mut().map(|pipe| pipe.read(&mut self.buffer)) {
            Some(Ok(0)) => stream.pipe = None,
            Some(Ok(count)) => {
                stream.received.extend_from_slice(&self.buffer[..count]);
                return true;
            }
            _ => {}
        }
        false
    }

    /// Says whether the child is out of time.
    fn take_sample(&mut self, allowance: Allowance) -> bool {
        let (taken, cpu_before) = self.sample;
        let cpu = platform::cpu_time(self.child.pid).unwrap_or(cpu_before);
        // A longer gap means that we were not looking, which is no evidence of sleep.
        let unexplained = taken
            .elapsed()
            .min(2 * TICK)
            .saturating_sub(cpu.saturating_sub(cpu_before));
        if unexplained > TICK / 2 && !platform::is_runnable(self.child.pid) {
            self.slept += unexplained;
        }
        self.sample = (Instant::now(), cpu);
        (cpu + self.slept).saturating_sub(self.meter.1) > allowance.time
            || self.meter.0.elapsed()
                > allowance
                    .time
                    .max(Duration::from_secs(1))
                    .saturating_mul(WALL_FACTOR)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.end(None);
    }
}
