//! The report for a person: a few results in full, or a class as a table and groups of failures.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::{Report, details_with_notes, notes};
use indexmap::{IndexMap, IndexSet};

use super::terminal::{coloured, printable, printable_lines, table, write_details};
use crate::common::phrase::{clipped, counted};
use crate::course::grader::Graded;
use crate::judge::Verdict;

/// More results than this are a class.
const MOST_IN_FULL: usize = 3;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if report.results.len() <= MOST_IN_FULL || report.brute.is_some() {
        report
            .results
            .iter()
            .try_for_each(|graded| write_one(report, graded, out))?;
    } else {
        write_class(report, out)?;
    }
    if !report.skipped.is_empty() {
        writeln!(out, "Not judged:")?;
        report.skipped.iter().try_for_each(|skipped| {
            writeln!(
                out,
                "    {}: {}",
                printable(&skipped.path),
                printable(&skipped.reason)
            )
        })?;
        writeln!(out)?;
    }
    // With no folder there is nowhere to pin the reach.
    let reach = report.reach.remark().filter(|_| report.brute.is_none());
    for remark in report.remarks.iter().chain(&reach) {
        writeln!(out, "{}\n", printable_lines(remark, ""))?;
    }
    let tally: Vec<_> = report
        .tally()
        .iter()
        .map(|(verdict, count)| format!("{count} {verdict}"))
        .collect();
    let confinement = if report.confined {
        "confined"
    } else {
        "NOT confined"
    };
    writeln!(
        out,
        "{} ({}, seed {}, {confinement})",
        tally.join(", "),
        printable(&report.problem),
        report.seed
    )
}

/// The labelled lines that follow a result's message.
pub fn details(report: &Report, graded: &Graded) -> Vec<(&'static str, String)> {
    let mut details = details_with_notes(graded);
    details.extend(
        graded
            .growth
            .as_ref()
            .map(|growth| ("growth", growth.to_string())),
    );
    if graded.judgement.counterexample.is_some() {
        details.push(("reproduce", report.reproduce(graded)));
    }
    details
}

fn write_one(report: &Report, graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "{} {}",
        coloured(graded.judgement.verdict),
        printable(&report.name(graded))
    )?;
    writeln!(
        out,
        "    {}",
        printable_lines(&graded.judgement.message, "    ")
    )?;
    let mut details = details(report, graded);
    if let Some((brute, failure)) = report
        .brute
        .as_ref()
        .zip(graded.judgement.counterexample.as_ref())
    {
        super::paste::write(failure, [brute, &graded.path], out)?;
        details.retain(|(label, _)| !matches!(*label, "input" | "stdin" | "expected" | "actual"));
    }
    write_details(out, &details)?;
    writeln!(out)
}

fn write_class(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    // Many results share a note, so each is written once, and the table has its number.
    let mut footnotes = IndexMap::<String, usize>::new();
    for note in report
        .results
        .iter()
        .flat_map(|graded| IndexSet::<_>::from_iter(notes(graded)))
    {
        *footnotes.entry(note).or_default() += 1;
    }
    let row = |graded: &Graded| {
        let remarks = [
            Some(summary(graded)).filter(|summary| !summary.is_empty()),
            references(graded, &footnotes),
        ];
        vec![
            report.name(graded),
            graded.language.clone(),
            crate::common::phrase::grouped(graded.judgement.cases),
            remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
        ]
    };
    let lines = table(
        &["Submission", "Language", "Cases", "Notes"],
        report.results.iter().map(row),
    );
    let verdicts = report
        .results
        .iter()
        .map(|graded| coloured(graded.judgement.verdict));
    for (verdict, line) in ["   ".to_owned()].into_iter().chain(verdicts).zip(lines) {
        writeln!(out, "{verdict} {line}")?;
    }
    writeln!(out)?;
    for (index, (note, &count)) in footnotes.iter().enumerate() {
        writeln!(
            out,
            "Note {} ({}): {}",
            index + 1,
            counted(count, "submission"),
            printable(note)
        )?;
    }
    if !footnotes.is_empty() {
        writeln!(out)?;
    }
    for group in report.by_counterexample() {
        let Some(counterexample) = &group[0].judgement.counterexample else {
            continue;
        };
        writeln!(
            out,
            "{} {} on {}",
            group.len(),
            if group.len() == 1 { "fails" } else { "fail" },
            printable(&counterexample.input.to_string())
        )?;
        let mut details = counterexample.details();
        details.retain(|(label, _)| matches!(*label, "expected" | "play"));
        let diagnoses: IndexSet<_> = group
            .iter()
            .filter_map(|graded| graded.judgement.diagnosis.as_ref())
            .map(|found| (&found.id, &found.text, &found.hint))
            .collect();
        details.extend(diagnoses.into_iter().map(|(id, text, hint)| {
            (
                "why",
                format!("{id}: {text} {}", hint.as_deref().unwrap_or_default())
                    .trim_end()
                    .to_owned(),
            )
        }));
        details.push(("reproduce", report.reproduce(group[0])));
        write_details(out, &details)?;
        for graded in group {
            writeln!(
                out,
                "    {} {}: {}",
                coloured(graded.judgement.verdict),
                printable(&report.name(graded)),
                printable(&graded.judgement.message)
            )?;
        }
        writeln!(out)?;
    }
    let unexplained = report.results.iter().filter(|graded| {
        matches!(graded.judgement.verdict, Verdict::CE | Verdict::NJ)
            && graded.judgement.message != summary(graded)
    });
    unexplained
        .into_iter()
        .try_for_each(|graded| write_one(report, graded, out))
}

/// Points from a row of the table to its notes, as in `notes 1, 3`.
fn references(graded: &Graded, footnotes: &IndexMap<String, usize>) -> Option<String> {
    let indices: BTreeSet<usize> = notes(graded)
        .iter()
        .filter_map(|note| footnotes.get_index_of(note))
        .collect();
    let numbers: Vec<String> = indices
        .iter()
        .map(|index| (index + 1).to_string())
        .collect();
    let noun = if numbers.len() == 1 { "note" } else { "notes" };
    (!numbers.is_empty()).then(|| format!("{noun} {}", numbers.join(", ")))
}

/// One short line about a result.
fn summary(graded: &Graded) -> String {
    let judgement = &graded.judgement;
    let kinds: Vec<_> = judgement
        .advisories
        .iter()
        .map(|advisory| advisory.kind.as_str())
        .collect();
    let parts = [
        judgement.counterexample.as_ref().map(|counterexample| {
            format!(
                "fails on {}",
                clipped(&counterexample.input.to_string(), 40)
            )
        }),
        judgement
            .diagnosis
            .as_ref()
            .map(|diagnosis| diagnosis.id.clone()),
        matches!(judgement.verdict, Verdict::CE | Verdict::NJ)
            .then(|| clipped(judgement.message.lines().next().unwrap_or_default(), 70)),
        (!kinds.is_empty()).then(|| format!("advisories: {}", kinds.join(", "))),
        graded
            .growth
            .as_ref()
            .and_then(|growth| Some(format!("growth: {}", growth.order.as_ref()?))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
