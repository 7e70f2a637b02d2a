//! `dpjudge check`.

use std::path::PathBuf;

use super::Exit;
use super::inputs::Inputs;
use super::options::Judging;
use super::output::{Output, progress_bar};
use super::watch::Watch;
use crate::common::error::{Error, Result};
use crate::course::grader::Grader;
use crate::course::intake::{Intake, Skipped};
use crate::report::{self, Format, Reach, Report};

/// Judge files, folders and zip archives
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dpjudge check Solution.java\n  dpjudge check class.zip -o class.html"
)]
pub struct Args {
    /// Source files, Markdown with fenced code, folders or zip archives
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Judge again whenever one of the files is saved
    #[arg(long)]
    watch: bool,
    /// Time each accepted solver at rising sizes, and report how its time grows
    #[arg(long)]
    growth: bool,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = args.judging.load_problem()?;
    let watch = args.watch.then(|| Watch::new(&args.paths, &args.output));
    args.output.check(
        Format::ALL,
        &args.judging.inputs(Inputs::named(&args.paths), &problem),
    )?;
    let gather = || Intake::gather(&args.paths).map(|intake| args.output.leave_out_of(intake));
    let intake = gather()?;
    if intake.submissions.is_empty() && !args.watch {
        return Err(nothing_found(args, &intake.skipped));
    }
    let mut grader = args.judging.grader(&args.judging.workshop()?, problem)?;
    grader.measures_growth = args.growth;
    match watch {
        Some(watch) => Ok(watch.run(|| check(args, &grader, gather()?))),
        None => check(args, &grader, intake),
    }
}

fn check(args: &Args, grader: &Grader, intake: Intake) -> Result<Exit> {
    let report = grade(&args.judging, grader, intake)?;
    if report.results.is_empty() {
        return Err(nothing_found(args, &report.skipped));
    }
    publish(&args.judging, &args.output, grader, &report)
}

/// Writes the results, and saves their counterexamples if that was asked for.
pub(super) fn publish(
    judging: &Judging,
    output: &Output,
    grader: &Grader,
    report: &Report,
) -> Result<Exit> {
    output.write(|out| report::write(report, output.format(), out))?;
    judging.save(
        &grader.key.problem,
        report.results.iter().map(|graded| &graded.judgement),
    )?;
    Ok(exit_of(report))
}

pub(super) fn grade(judging: &Judging, grader: &Grader, intake: Intake) -> Result<Report> {
    let bar = progress_bar(intake.submissions.len(), &grader.settings.progress);
    let (results, skipped) = grader.grade_all(&intake.submissions, &|| bar.inc(1))?;
    let mut report = Report {
        results,
        skipped: [intake.skipped, skipped].concat(),
        ..judging.report(&grader.key.problem.name, Reach::of(&grader.key.problem))
    };
    report.sort();
    Ok(report)
}

pub(super) fn exit_of(report: &Report) -> Exit {
    report
        .tally()
        .into_keys()
        .map(Exit::from)
        .max()
        .unwrap_or(Exit::Success)
}

fn nothing_found(args: &Args, skipped: &[Skipped]) -> Error {
    let paths: Vec<_> = args
        .paths
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let reasons: String = skipped
        .iter()
        .take(20)
        .map(|skipped| format!("\n    {}: {}", skipped.path, skipped.reason))
        .collect();
    Error::Input(format!(
        "no submission found in {}{}",
        paths.join(", "),
        if skipped.is_empty() {
            ": it is empty"
        } else {
            &reasons
        }
    ))
}
