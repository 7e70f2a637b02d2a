//! `dpjudge stress`.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use super::inputs::Inputs;
use super::one_off::Described;
use super::options::Judging;
use super::output::Output;
use super::watch::Watch;
use super::{Exit, check};
use crate::common::error::{Context, Error, Result};
use crate::course::intake::{Intake, Submission, Version};
use crate::language::Workshop;
use crate::problem::{Problem, Standing};
use crate::report::{Format, Report};
use crate::solver::{Isolation, Runner};

/// Find the smallest input on which a solution and a brute force disagree
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dpjudge stress sol.cpp brute.py --layout 'n; a[n]' --constraints '1 <= n <= 2*10^5; 1 <= a[i] <= 10^9'
  dpjudge stress sol.cpp brute.py --generator gen.py
  dpjudge stress Solution.java brute.py --constraints '1 <= len(nums) <= 2500; -10^4 <= nums[i] <= 10^4'")]
#[command(mut_arg("problem", |option| option.hide(true)))]
pub struct Args {
    /// The file to judge
    solution: String,
    /// A file that is plainly right, however slow
    brute: String,
    /// Judge again whenever one of the files is saved
    #[arg(long)]
    watch: bool,
    /// Write the whole text of the failing input to FILE
    #[arg(long, value_name = "FILE")]
    save_input: Option<PathBuf>,
    #[command(flatten)]
    described: Described,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Exit> {
    if args.judging.problem.is_some() {
        return Err(Error::Input(
            "a problem has its own oracle: use `dpjudge check` with `--problem`".to_owned(),
        ));
    }
    let files = [&args.solution, &args.brute]
        .into_iter()
        .chain(args.described.files());
    let files: Vec<PathBuf> = files.map(PathBuf::from).collect();
    let workshop = args.judging.workshop()?;
    let once = || stress(args, &files, &workshop).map_err(Error::naming_the_program);
    match args.watch {
        true => Ok(Watch::new(&files, &args.output).run(once)),
        false => once(),
    }
}

fn stress(args: &Args, files: &[PathBuf], workshop: &Arc<Workshop>) -> Result<Exit> {
    let [solution, brute] = [
        Submission::named(&args.solution)?,
        Submission::named(&args.brute)?,
    ];
    let draft = args
        .described
        .draft(&[&solution, &brute], || Ok(Arc::clone(workshop)))?;
    let (problem, remark) = draft.problem(args.brute.as_ref(), Standing::BruteForce)?;
    let inputs = Inputs::named(files).with_cases(&args.judging.case_folder().join(&problem.name));
    args.output.check(Format::ALL, &inputs)?;
    if let Some(input) = args
        .save_input
        .as_deref()
        .and_then(|file| inputs.overwritten_by(file))
    {
        return Err(Error::Input(format!(
            "`--save-input` would overwrite {}",
            input.display()
        )));
    }
    let first = solution
        .text()
        .ok()
        .and_then(|text| solution.versions(text, &problem).into_iter().next());
    let early = first.as_ref().and_then(|Version { language, unit, .. }| {
        let limits = args.judging.limits(&problem);
        Some((
            *language,
            Runner::new(workshop, *language, unit.clone().ok()?, &problem, limits),
        ))
    });
    let is_function =
        first.is_some_and(|version| version.unit.is_ok_and(|unit| unit.call.is_some()));
    std::thread::scope(|scope| {
        // The compiler works while the brute force does.
        let (building, built) = mpsc::channel::<()>();
        scope.spawn(move || {
            if let Some((language, runner)) = early {
                runner.build();
                drop(building);
                language.warm_up(workshop);
            }
        });
        let grader = args.judging.grader(workshop, problem)?;
        grader.suite(if is_function {
            Isolation::Worker
        } else {
            Isolation::Case
        })?;
        let _ = built.recv();
        let intake = Intake {
            submissions: vec![solution],
            skipped: Vec::new(),
        };
        let mut report = check::grade(&args.judging, &grader, intake)?;
        if let Some(skipped) = report.skipped.first() {
            return Err(Error::Input(format!(
                "{}: {}",
                skipped.path, skipped.reason
            )));
        }
        report.options.splice(0..0, args.described.arguments());
        (report.brute, report.remarks) = (Some(args.brute.clone()), Vec::from_iter(remark));
        let exit = check::publish(&args.judging, &args.output, &grader, &report)?;
        save_input(args, &report, &grader.key.problem).map(|()| exit)
    })
}

fn save_input(args: &Args, report: &Report, problem: &Problem) -> Result<()> {
    let failure = report
        .results
        .iter()
        .find_map(|graded| graded.judgement.counterexample.as_ref());
    let Some((file, failure)) = args.save_input.as_ref().zip(failure) else {
        return Ok(());
    };
    let input = problem
        .signature
        .read_named(&failure.input)
        .or_harness("the counterexample")?;
    std::fs::write(file, problem.layout.print(&input)).or_input(file.display())
}
