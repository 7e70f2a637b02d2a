//! When an answer that differs from the expected one is right all the same.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Problem;
use crate::common::phrase::{clipped, grouped};
use crate::value::{Batch, Type, Value, words};

const USUAL_TOLERANCE: f64 = 1e-6;

pub struct Comparison {
    /// The absolute or relative error that is allowed in reals.
    pub tolerance: f64,
    /// Whether the answer's outer list may come in any order.
    pub is_unordered: bool,
    /// Whether the numbers in a program's output are reals. The types of a signature say so themselves.
    has_reals: AtomicBool,
}

impl Comparison {
    pub fn new(tolerance: Option<f64>, is_unordered: bool) -> Self {
        Self {
            tolerance: tolerance.unwrap_or(USUAL_TOLERANCE),
            is_unordered,
            has_reals: tolerance.is_some().into(),
        }
    }

    pub fn has_reals(&self) -> bool {
        self.has_reals.load(Ordering::Relaxed)
    }

    fn is_close(&self, expected: f64, actual: f64) -> bool {
        expected == actual
            || expected.is_finite()
                && (expected - actual).abs() <= self.tolerance * expected.abs().max(1.0)
    }

    fn values_agree(&self, ty: &Type, expected: &Value, actual: &Value) -> bool {
        let (expected_items, actual_items) = (expected.items(), actual.items());
        let pairs = expected_items.iter().zip(actual_items);
        match ty {
            Type::Double => self.is_close(expected.real(), actual.real()),
            Type::List(item) => {
                expected_items.len() == actual_items.len()
                    && pairs
                        .into_iter()
                        .all(|(left, right)| self.values_agree(item, left, right))
            }
            Type::Tuple(fields) => fields
                .iter()
                .zip(pairs)
                .all(|(field, (left, right))| self.values_agree(field, left, right)),
            _ => expected == actual,
        }
    }

    fn tokens_agree(&self, expected: &str, actual: &str) -> bool {
        let is_word =
            |word: &str| expected.eq_ignore_ascii_case(word) && actual.eq_ignore_ascii_case(word);
        let are_close = || {
            number(expected)
                .zip(number(actual))
                .is_some_and(|(expected, actual)| self.is_close(expected, actual))
        };
        expected == actual || is_word("yes") || is_word("no") || self.has_reals() && are_close()
    }

    fn outputs_agree(&self, expected: &str, actual: &str) -> bool {
        let has_rows = self.is_unordered
            && expected
                .lines()
                .filter(|line| line.split_whitespace().nth(1).is_some())
                .count()
                > 1;
        let [expected, actual] = [expected, actual].map(|text| match self.is_unordered {
            true => sorted_tokens(text, has_rows),
            false => text.split_whitespace().collect(),
        });
        expected.len() == actual.len()
            && expected
                .iter()
                .zip(actual)
                .all(|(left, right)| self.tokens_agree(left, right))
    }

    /// How many tokens of two outputs agree before one does not, unless their order is free.
    pub fn agreeing_tokens(&self, expected: &str, actual: &str) -> Option<usize> {
        let pairs = expected.split_whitespace().zip(actual.split_whitespace());
        let agreeing = pairs.take_while(|(left, right)| self.tokens_agree(left, right));
        (!self.is_unordered).then(|| agreeing.count())
    }

    /// Where two outputs first differ, for those that are too long to take in at a glance.
    fn first_difference(&self, expected: &str, actual: &str) -> Option<String> {
        let agreeing = self.agreeing_tokens(expected, actual)?;
        let quoted = |token: &str| format!("`{}`", clipped(token, 60));
        let found = actual.split_whitespace().nth(agreeing).map(quoted);
        let mut placed = expected.lines().zip(1..).flat_map(|(text, line)| {
            text.split_whitespace()
                .zip(1..)
                .map(move |(token, column)| (token, line, column))
        });
        Some(match placed.nth(agreeing) {
            Some((token, line, column)) => format!(
                "line {}, token {}: expected {}, got {}",
                grouped(line),
                grouped(column),
                quoted(token),
                found.as_deref().unwrap_or("nothing more")
            ),
            None => format!("expected the output to end, got {}", found?),
        })
    }
}

/// `inf` and `nan` are words here.
fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

/// `1e5` could be an answer that is made of letters and digits, and no language prints a real so.
fn is_real(token: &str) -> bool {
    (token.contains('.') || token.contains("e-") || token.contains("e+")) && number(token).is_some()
}

/// The tokens of `text` in one order, whatever order its rows, or else its tokens, came in.
fn sorted_tokens(text: &str, has_rows: bool) -> Vec<&str> {
    let mut items: Vec<Vec<&str>> = match has_rows {
        true => text
            .lines()
            .map(|line| line.split_whitespace().collect())
            .collect(),
        false => text.split_whitespace().map(|token| vec![token]).collect(),
    };
    let key = |token: &&str| {
        (
            number(token).map(Value::of_real),
            token.to_lowercase(),
            token.to_string(),
        )
    };
    items.sort_by_cached_key(|item| item.iter().map(key).collect::<Vec<_>>());
    items.concat()
}

impl Problem {
    /// Whether two encoded answers are the same, as far as the problem cares.
    pub fn agrees(&self, mut expected: &[i32], mut actual: &[i32]) -> bool {
        let (comparison, ty) = (&self.comparison, &self.signature.returns);
        if expected == actual {
            return true;
        } else if *ty == Type::Output {
            let texts = words::take_text(&mut expected).zip(words::take_text(&mut actual));
            return texts
                .is_some_and(|(expected, actual)| comparison.outputs_agree(&expected, &actual));
        }
        let mut answers = [expected, actual].map(|answer| self.signature.decode_answer(answer));
        if comparison.is_unordered {
            answers
                .iter_mut()
                .for_each(|answer| answer.items_mut().sort_unstable());
        }
        comparison.values_agree(ty, &answers[0], &answers[1])
    }

    /// How a program's wrong output differs from the right one, on one line.
    pub fn output_departure(&self, expected: &str, actual: &str) -> String {
        const MOST_BYTES: usize = 60;
        let is_short = |text: &str| text.len() <= MOST_BYTES && !text.contains('\n');
        let shown = |text: &str| {
            if text.is_empty() {
                "no output".to_owned()
            } else {
                clipped(&text.replace('\n', " "), MOST_BYTES)
            }
        };
        match self.comparison.first_difference(expected, actual) {
            _ if self.has_checker() => format!("the checker rejects {}", shown(actual)),
            Some(difference) if !(is_short(expected) && is_short(actual)) => difference,
            _ => format!("expected {}, got {}", shown(expected), shown(actual)),
        }
    }

    /// Learns from right `answers` whether the numbers in an output are reals.
    pub fn look_for_reals(&self, answers: &Batch) {
        let has_real = |mut answer: &[i32]| {
            words::take_text(&mut answer).is_some_and(|text| text.split_whitespace().any(is_real))
        };
        if self.signature.returns == Type::Output
            && !self.comparison.has_reals()
            && answers.iter().any(has_real)
        {
            self.comparison.has_reals.store(true, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_compared_token_by_token() {
        let exact = Comparison::new(None, false);
        assert!(exact.outputs_agree("YES\n1 2\n", "yes 1\r\n2  "));
        for (expected, actual) in [
            ("First", "first"),
            ("1000000000", "1000000001"),
            ("1", "1.0"),
            ("1", "1 1"),
            ("1", ""),
        ] {
            assert!(!exact.outputs_agree(expected, actual), "{actual}");
        }
        assert_eq!(
            exact.first_difference("1\n2 3", "1 2 4").unwrap(),
            "line 2, token 2: expected `3`, got `4`"
        );
    }

    #[test]
    fn reals_may_be_off_by_an_absolute_or_a_relative_error() {
        let loose = Comparison::new(Some(1e-6), false);
        assert!(loose.outputs_agree("0 1000000.0 2.0", "-0.0000009 1000000.9 2"));
        assert!(
            ["0.000002", "nan", "inf"]
                .iter()
                .all(|actual| !loose.outputs_agree("0.0", actual))
        );
        assert!(!loose.is_close(f64::INFINITY, 1.0) && !loose.is_close(1.0, f64::NAN));
    }

    #[test]
    fn any_order_moves_whole_rows() {
        let unordered = Comparison::new(None, true);
        assert!(
            unordered.outputs_agree("3 1 2", "1\n2\n3")
                && unordered.outputs_agree("1 2\n3 4", "3 4\n1 2")
        );
        assert!(
            !unordered.outputs_agree("1 2\n3 4", "2 1\n3 4")
                && !unordered.outputs_agree("1 1 2", "1 2 2")
        );
    }
}
