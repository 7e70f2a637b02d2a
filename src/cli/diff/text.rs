//! A comparison as text.

use std::io::{self, Write};
use std::time::Duration;

use super::model::{Comparison, Side};
use crate::common::phrase::grouped;
use crate::report;
use crate::report::terminal::{coloured, printable, printable_lines, write_details};

pub fn write_text(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    let Comparison { old, new, .. } = comparison;
    match &comparison.difference {
        Some(found) => {
            let verdict = match found.right {
                _ if !comparison.has_oracle => {
                    "and there is no oracle to say which is right".to_owned()
                }
                "unknown" => "which is too large for the oracle".to_owned(),
                "neither" => "and the oracle backs neither".to_owned(),
                side if found.expected.is_null() => format!("where only the {side} one answers"),
                side => format!("and the oracle backs the {side} one"),
            };
            writeln!(
                out,
                "They differ on {}, {verdict}.",
                printable(&found.input.to_string())
            )?;
            let answers = [
                ("old", found.old.brief()),
                ("new", found.new.brief()),
                ("expected", found.expected.brief()),
            ];
            write_details(out, &answers[..2 + usize::from(comparison.has_oracle)])?;
        }
        None if comparison.partial => writeln!(
            out,
            "No difference found, though they are too slow for every case to be compared."
        )?,
        None if new.judgement.is_accepted() => writeln!(out, "No difference found.")?,
        None => writeln!(out, "No difference found, but both are rejected.")?,
    }
    let changes = [
        (old, "old", "lost", &comparison.advisories_lost),
        (new, "new", "gained", &comparison.advisories_gained),
    ];
    for (side, name, change, advisories) in changes {
        writeln!(
            out,
            "\n{} {name}: {}\n    {}",
            coloured(side.judgement.verdict),
            printable(&side.path),
            printable(&side.judgement.message)
        )?;
        let mut details = side.judgement.details();
        details.retain(|(label, _)| {
            !matches!(
                *label,
                "covered" | "checked" | "reached" | "advisory" | "expected" | "actual"
            )
        });
        details.extend(advisories.iter().map(|advisory| {
            (
                change,
                format!(
                    "advisory {} on {}: {}",
                    advisory.kind, advisory.input, advisory.message
                ),
            )
        }));
        details.extend(
            report::edit_notes(&side.edits)
                .into_iter()
                .map(|note| ("note", note)),
        );
        details.extend(
            side.growth
                .as_ref()
                .map(|growth| ("growth", growth.to_string())),
        );
        write_details(out, &details)?;
    }
    let largest = |side: &Side| side.growth.as_ref()?.seconds.last().copied();
    if let Some(((size, before), (_, after))) = largest(old)
        .zip(largest(new))
        .filter(|(old, new)| old.0 == new.0)
    {
        let time = Duration::from_secs_f64;
        writeln!(
            out,
            "\nAt size {} the old one takes {:.1?} and the new one {:.1?}, {:.2} times as long.",
            grouped(size),
            time(before),
            time(after),
            after / before
        )?;
    }
    let reach = comparison.reach.remark().filter(|_| comparison.has_oracle);
    let mut remarks = comparison.remarks.iter().chain(&reach);
    remarks.try_for_each(|remark| writeln!(out, "\n{}", printable_lines(remark, "")))
}
