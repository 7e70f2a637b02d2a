//! `dpjudge diff`.

mod model;
mod search;
mod subject;
mod text;

use super::Exit;
use super::one_off::Described;
use super::options::Judging;
use super::output::{self, Output};
use crate::common::error::{Error, Result};
use crate::course::grader::Judged;
use crate::judge::{self, Advisory, Verdict};
use crate::problem::Standing;
use crate::report::{self, FORMAT, Format, Reach};
use model::{Comparison, Side};
use search::difference;
use subject::Subject;
use text::write_text;

const FORMATS: &[Format] = &[Format::Text, Format::Json];

/// Find the smallest input on which two solvers differ, and say which is right
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dpjudge diff memo.py rolling.cpp\n  dpjudge diff HEAD~1:solver.rs solver.rs\n  dpjudge diff old.py new.py --constraints '1 <= len(a) <= 1000; -50 <= a[i] <= 50'"
)]
#[command(mut_arg("format", output::only(FORMATS)))]
pub struct Args {
    /// A file, or REV:path in git
    old: String,
    /// A file, or REV:path in git
    new: String,
    #[command(flatten)]
    described: Described,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Exit> {
    let workshop = args.judging.workshop()?;
    let Subject {
        problem,
        mut versions,
        remark,
        inputs,
        _copy,
    } = Subject::of(args, &workshop)?;
    let cases = args.judging.case_folder().join(&problem.name);
    args.output.check(FORMATS, &inputs.with_cases(&cases))?;
    let has_oracle = problem.standing() != Standing::Baseline;
    let named = |error: Error| {
        if has_oracle {
            error
        } else {
            error.naming_the_program()
        }
    };
    let grader = args.judging.grader(&workshop, problem).map_err(named)?;
    let paths = [&args.old, &args.new];
    let judged = crate::common::parallel::map(2, grader.settings.jobs, |side| {
        grader.judge_file(paths[side], &versions[side])
    });
    let mut sides = Vec::new();
    for ((path, version), judged) in paths.into_iter().zip(&mut versions).zip(judged) {
        let judged = judged.map_err(named)?;
        let (
            edits,
            Judged {
                version: as_read,
                judgement,
                ..
            },
        ) = (judged.edits(), judged);
        *version = as_read;
        match judgement.verdict {
            Verdict::NJ => return Err(Error::Harness(format!("{path}: {}", judgement.message))),
            Verdict::CE => {
                super::complain(&Error::Compile(format!(
                    "{path}: CE: {}",
                    judgement.message
                )));
                return Ok(Exit::Rejected);
            }
            _ => {}
        }
        // One side at a time, so that neither slows the other.
        let mut solver = grader.solver(version)?;
        let growth = judgement
            .is_accepted()
            .then(|| judge::measure_growth(grader.suite(solver.isolation())?, &mut *solver))
            .transpose()?
            .flatten();
        sides.push(Side {
            path: path.clone(),
            judgement,
            edits,
            growth,
        });
    }
    let (new, old) = (sides.remove(1), sides.remove(0));
    let (difference, partial) = difference(&grader, &versions, [&old.judgement, &new.judgement])?;
    let only_in = |ours: &Side, theirs: &Side| {
        let is_known = |advisory: &&Advisory| {
            !theirs.judgement.is_accepted() && theirs.judgement.advisories.is_empty()
                || theirs
                    .judgement
                    .advisories
                    .iter()
                    .any(|other| other.kind == advisory.kind)
        };
        ours.judgement
            .advisories
            .iter()
            .filter(|advisory| !is_known(advisory))
            .cloned()
            .collect()
    };
    let run = args
        .judging
        .report(&grader.key.problem.name, Reach::of(&grader.key.problem));
    let (advisories_gained, advisories_lost) = (only_in(&new, &old), only_in(&old, &new));
    let comparison = Comparison {
        format: FORMAT,
        problem: run.problem,
        seed: run.seed,
        confined: run.confined,
        has_oracle,
        remarks: Vec::from_iter(remark),
        reach: run.reach,
        difference,
        partial,
        advisories_gained,
        advisories_lost,
        old,
        new,
    };
    args.output.write(|out| {
        if args.output.format() == Format::Json {
            report::json::write(&comparison, out)
        } else {
            write_text(&comparison, out)
        }
    })?;
    args.judging.save(
        &grader.key.problem,
        [&comparison.old.judgement, &comparison.new.judgement].into_iter(),
    )?;
    // Two solvers that crash alike have not been shown to give the same answers.
    let gave_answers = matches!(comparison.new.judgement.verdict, Verdict::AC | Verdict::WA)
        && comparison
            .new
            .judgement
            .counterexample
            .as_ref()
            .is_none_or(|failure| failure.actual.is_some());
    Ok(if comparison.difference.is_some() || !gave_answers {
        Exit::Rejected
    } else {
        Exit::Success
    })
}
