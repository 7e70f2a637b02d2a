//! The command line: one file for each command.

mod check;
mod diff;
mod doctor;
mod explain;
mod export;
#[cfg(fuzzing)]
pub mod fuzzing;
mod inputs;
mod logging;
mod new;
mod one_off;
mod options;
mod output;
mod problems;
mod report;
mod stress;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::common::error::{Error, Result};
use crate::judge::Verdict;
use crate::report::terminal::printable_lines;
use crate::sandbox::activity;

/// Finds the smallest input that breaks a solution to an online-judge problem, and says why.
#[derive(Parser)]
#[command(
    name = "dpjudge",
    version,
    after_help = "\
Example:\n  dpjudge check Solution.java\n
Exit status: 0 all accepted, 1 something rejected, 2 wrong usage or a bad problem or case file, 3 something not judged"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log each command, phase and cache hit; given twice, also each source as it is built
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Stress(stress::Args),
    Verify(verify::Args),
    Diff(diff::Args),
    Explain(explain::Args),
    Report(report::Args),
    Export(export::Args),
    Problems(problems::Args),
    New(new::Args),
    Doctor(doctor::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  dpjudge completions bash > ~/.local/share/bash-completion/completions/dpjudge"
    )]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// The exit status. A later one wins over an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    Rejected = 1,
    Usage = 2,
    NotJudged = 3,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::AC => Self::Success,
            Verdict::NJ => Self::NotJudged,
            _ => Self::Rejected,
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(explain::args_with_negative_rows());
    logging::start(cli.verbose);
    ExitCode::from(run(cli.command).unwrap_or_else(|error| complain(&error)) as u8)
}

fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Problems(args) => problems::run(&args),
        Command::New(args) => new::run(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dpjudge", &mut script);
            output::to_stdout(|out| out.write_all(&script)).map(|()| Exit::Success)
        }
    }
}

fn complain(error: &Error) -> Exit {
    output::remark(&format!(
        "error: {}",
        printable_lines(&error.to_string(), "")
    ));
    match error {
        Error::Harness(_) | Error::Interrupted => Exit::NotJudged,
        _ => Exit::Usage,
    }
}

/// From now on, a first Ctrl-C stops the judging and keeps what is finished. A second ends at once.
fn catch_interrupts() {
    let _ = ctrlc::set_handler(|| {
        if activity::interrupt() {
            std::process::exit(Exit::NotJudged as i32);
        }
    });
}
