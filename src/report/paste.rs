//! A counterexample as a contestant wants it: the input as text to paste, and both outputs with
//! their first difference marked.

use std::io::{self, Write};

use super::terminal::{printable, printable_lines};
use crate::common::phrase::{clipped, counted, excerpt};
use crate::judge::Counterexample;
use crate::value::Json;

/// A longer input is only begun.
const MOST_INPUT_BYTES: usize = 4_000;
/// The lines of an output that are shown on each side of the difference.
const CONTEXT_LINES: usize = 4;
/// Likewise the characters.
const CONTEXT_CHARS: usize = 45;

/// `names` are those of the brute force and the solution.
pub fn write(failure: &Counterexample, names: [&str; 2], out: &mut dyn Write) -> io::Result<()> {
    let named = || {
        let lines = failure
            .input
            .entries()
            .map(|(name, value)| format!("{name} = {value}\n"));
        lines.collect()
    };
    let input: String = failure.stdin.clone().unwrap_or_else(named);
    let (title, input) = match input.len() > MOST_INPUT_BYTES {
        true => (
            "The start of the input (--save-input FILE writes it all)",
            excerpt(&input),
        ),
        false => ("Input", input),
    };
    writeln!(out, "\n{title}:\n{}\n", printable_lines(&input, ""))?;
    let text = |answer: &Json| match answer.tree() {
        serde_json::Value::String(text) if failure.stdin.is_some() => text,
        _ => answer.to_string(),
    };
    let expected = Some(&failure.expected).filter(|expected| !expected.is_null());
    let outputs = [expected.map(text), failure.actual.as_ref().map(text)];
    let places = match (&outputs, failure.agreeing_tokens) {
        ([Some(expected), Some(actual)], Some(agreeing)) => {
            [expected, actual].map(|output| Some(start_of_token(output, agreeing)))
        }
        // Reals may differ and still agree.
        ([Some(expected), Some(actual)], None) if !expected.contains('.') => {
            [Some(start_of_difference(expected, actual)); 2]
        }
        _ => [None; 2],
    };
    for (((title, name), output), place) in ["Expected", "Actual"]
        .into_iter()
        .zip(names)
        .zip(&outputs)
        .zip(places)
    {
        if let Some(output) = output {
            let shown = place.map_or_else(
                || printable_lines(&excerpt(output), ""),
                |place| marked(output, place),
            );
            writeln!(out, "{title}, from {}:\n{shown}\n", printable(name))?;
        }
    }
    Ok(())
}

/// The offset of the token that has `before` others before it, or else of the end.
fn start_of_token(text: &str, before: usize) -> usize {
    let token = text.split_whitespace().nth(before);
    token
        .and_then(|token| text.substr_range(token))
        .map_or(text.len(), |range| range.start)
}

/// Where the number or word starts in which two texts first differ.
fn start_of_difference(left: &str, right: &str) -> usize {
    let same = left
        .chars()
        .zip(right.chars())
        .take_while(|(left, right)| left == right);
    let same: String = same.map(|(letter, _)| letter).collect();
    let is_in_string = same.matches('"').count() % 2 == 1;
    same.trim_end_matches(|letter: char| {
        !is_in_string && (letter.is_alphanumeric() || letter == '-')
    })
    .len()
}

/// The lines around `place`, with a mark under it.
fn marked(text: &str, place: usize) -> String {
    let (before, after) = text.split_at(place);
    let (mut earlier, mut later): (Vec<_>, Vec<_>) =
        (before.split('\n').collect(), after.split('\n').collect());
    let (head, tail) = (earlier.pop().unwrap_or_default(), later.remove(0));
    let cut = head.chars().count().saturating_sub(CONTEXT_CHARS);
    let ellipsis = if cut > 0 { "…" } else { "" };
    let head = printable(
        &ellipsis
            .chars()
            .chain(head.chars().skip(cut))
            .collect::<String>(),
    )
    .replace('\t', " ");
    let token = tail.split([' ', '\t', ',', ']']).next().unwrap_or_default();
    let mark = match token.chars().count().min(CONTEXT_CHARS) {
        0 if after.is_empty() => "^ it ends here".to_owned(),
        width => "^".repeat(width.max(1)),
    };
    let context = |line: &&str| printable(&clipped(line, 2 * CONTEXT_CHARS));
    let omitted = |lines: &[&str]| {
        (lines.len() > CONTEXT_LINES)
            .then(|| format!("… {}", counted(lines.len() - CONTEXT_LINES, "line")))
    };
    let own = [
        format!("{head}{}", printable(&clipped(tail, CONTEXT_CHARS))),
        format!("{}{mark}", " ".repeat(head.chars().count())),
    ];
    let lines = (omitted(&earlier).into_iter())
        .chain(
            earlier[earlier.len().saturating_sub(CONTEXT_LINES)..]
                .iter()
                .map(context),
        )
        .chain(own)
        .chain(later.iter().take(CONTEXT_LINES).map(context))
        .chain(omitted(&later));
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_stands_under_the_token_that_differs() {
        let text = "1\n20 300 4\n5";
        assert_eq!(
            marked(text, start_of_token(text, 2)),
            "1\n20 300 4\n   ^^^\n5"
        );
        assert_eq!(marked("7", start_of_token("7", 1)), "7\n ^ it ends here");
        assert_eq!(start_of_difference("[1,-25]", "[1,-27]"), 3);
    }

    #[test]
    fn a_long_output_is_cut_around_the_mark() {
        let text = format!("{}{} 9 1", "0\n".repeat(100), "1 ".repeat(500).trim_end());
        let shown = marked(&text, start_of_token(&text, 600));
        let [.., line, mark] = shown.lines().collect::<Vec<_>>()[..] else {
            panic!("{shown}")
        };
        assert!(
            shown.starts_with("… 96 lines\n0\n") && shown.len() < 150,
            "{shown}"
        );
        assert_eq!(line.chars().nth(mark.len() - 1), Some('9'));
    }
}
