//! The options of every command that judges.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rand::TryRng;

use super::inputs::Inputs;
use crate::common::error::Result;
use crate::course::grader::Grader;
use crate::judge::Settings;
use crate::language::Workshop;
use crate::problem::limits::{duration, memory};
use crate::problem::{Limits, Problem, case_file};
use crate::report::{FORMAT, Reach, Report};

pub const DEFAULT_PROBLEM: &str = "coins-ii";

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// A built-in problem or a problem folder [default: coins-ii]
    #[arg(short, long, value_name = "NAME|DIR")]
    pub problem: Option<String>,
    /// The seed of the random cases
    #[arg(long, value_name = "N|random", default_value = "1", value_parser = seed)]
    seed: u64,
    /// How many random cases follow the fixed phases
    #[arg(long, value_name = "N", value_parser = count)]
    count: Option<usize>,
    /// How long to go on with random cases, such as 30s or 5m
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    time: Option<Duration>,
    /// The longest list or string to generate
    #[arg(long, value_name = "N", value_parser = count)]
    max_size: Option<usize>,
    /// Reject a solver that fails outside the judged domain
    #[arg(long)]
    strict: bool,
    /// Replay DIR/<problem>/*.jsonl first [default: cases, if it exists]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Add new counterexamples to the case folder
    #[arg(long)]
    save: bool,
    /// CPU time for each case [default: the problem's, or 2s]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Memory for each case, such as 512MiB. A bare number is MiB [default: the problem's, or 256]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory_limit: Option<u64>,
    /// How many submissions to judge at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<u16>>,
    /// Run compilers and submissions unconfined, with all your access
    #[arg(long)]
    no_sandbox: bool,
}

impl Judging {
    pub fn load_problem(&self) -> Result<Problem> {
        crate::catalogue::load(self.problem_place())
    }

    /// `named`, and the files that judging `problem` reads.
    pub fn inputs(&self, named: Inputs, problem: &Problem) -> Inputs {
        named
            .with_problem(problem, self.problem_place())
            .with_cases(&self.case_folder().join(&problem.name))
    }

    pub fn problem_place(&self) -> &str {
        self.problem.as_deref().unwrap_or(DEFAULT_PROBLEM)
    }

    pub fn case_folder(&self) -> PathBuf {
        self.cases
            .clone()
            .unwrap_or(case_file::DEFAULT_FOLDER.into())
    }

    pub fn workshop(&self) -> Result<Arc<Workshop>> {
        super::catch_interrupts();
        Workshop::open(!self.no_sandbox).map(Arc::new)
    }

    pub fn grader(&self, workshop: &Arc<Workshop>, problem: Problem) -> Result<Grader> {
        // `--save` creates the folder when it has something to put there.
        let is_still_to_come =
            self.save && self.cases.as_ref().is_some_and(|folder| !folder.exists());
        let saved = if is_still_to_come {
            Vec::new()
        } else {
            case_file::read_given(self.cases.as_deref(), &problem)?
        };
        let jobs = self
            .jobs
            .map_or(Settings::default().jobs, |jobs| jobs.get().into());
        let settings = Settings {
            seed: self.seed,
            count: self.count,
            time: self.time,
            max_size: self.max_size,
            strict: self.strict,
            jobs,
            saved,
            ..Settings::default()
        };
        let limits = self.limits(&problem);
        Grader::new(workshop, problem, settings, limits)
    }

    pub fn limits(&self, problem: &Problem) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(problem.limits.time),
            memory: self.memory_limit.unwrap_or(problem.limits.memory),
        }
    }

    /// Saves the counterexamples, if that was asked for.
    pub fn save<'a>(
        &self,
        problem: &Problem,
        judgements: impl Iterator<Item = &'a crate::judge::Judgement>,
    ) -> Result<()> {
        let folder = self.case_folder();
        for file in
            crate::course::intake::save::save(&folder, problem, judgements.filter(|_| self.save))?
        {
            super::output::remark(&format!(
                "saved {}",
                crate::report::terminal::printable(&file.display().to_string())
            ));
        }
        Ok(())
    }

    /// A report of this run with no results yet.
    pub fn report(&self, problem: &str, reach: Reach) -> Report {
        let time = |duration| {
            humantime::format_duration(duration)
                .to_string()
                .replace(' ', "")
        };
        let valued = [
            (
                "--problem",
                self.problem
                    .clone()
                    .filter(|problem| problem != DEFAULT_PROBLEM),
            ),
            ("--count", self.count.map(|count| count.to_string())),
            ("--time", self.time.map(time)),
            ("--max-size", self.max_size.map(|size| size.to_string())),
            (
                "--cases",
                self.cases
                    .as_ref()
                    .map(|folder| folder.display().to_string()),
            ),
            ("--time-limit", self.time_limit.map(time)),
            (
                "--memory-limit",
                self.memory_limit.map(|bytes| (bytes >> 20).to_string()),
            ),
        ];
        let valued = valued
            .into_iter()
            .filter_map(|(option, value)| Some([option.to_owned(), value?]))
            .flatten();
        let options = valued
            .chain(self.strict.then(|| "--strict".to_owned()))
            .collect();
        Report {
            format: FORMAT,
            problem: problem.to_owned(),
            reach,
            seed: self.seed,
            confined: !self.no_sandbox,
            options,
            brute: None,
            remarks: Vec::new(),
            results: Vec::new(),
            skipped: Vec::new(),
        }
    }
}

fn seed(text: &str) -> Result<u64, String> {
    match text.eq_ignore_ascii_case("random") {
        // 32 bits survive any JSON reader, and are short enough to type.
        true => rand::rngs::SysRng
            .try_next_u32()
            .map(u64::from)
            .map_err(|cause| cause.to_string()),
        false => text
            .parse()
            .map_err(|_| "expected a whole number or `random`".to_owned()),
    }
}

fn count(text: &str) -> Result<usize, String> {
    text.replace(['_', ','], "")
        .parse()
        .map_err(|_| "expected a whole number".to_owned())
}
