//! The constants in a source file: sentinels, table sizes and special cases.

use indexmap::IndexSet;
use tree_sitter::Node;

use super::Grammar;
use super::node::{Text, descendants, named_children};
use crate::common::clues::Literals;

/// Of each kind. A file with more has a table of them.
const MOST: usize = 48;
const LONGEST_SEQUENCE: usize = 200;
const MOST_NESTING: usize = 4;

pub fn literals(grammar: &dyn Grammar, source: &str) -> Literals {
    let text = Text(source);
    let Some(tree) = text.parse(&grammar.parser()) else {
        return Literals::default();
    };
    let (mut numbers, mut sequences, mut done) = (IndexSet::new(), IndexSet::new(), 0);
    for node in descendants(tree.root_node()).filter(Node::is_named) {
        if node.start_byte() < done {
            continue;
        } else if let Some(number) = constant(node, text, MOST_NESTING) {
            numbers.insert(number);
        } else if let Some(items) = sequence(node, text) {
            sequences.extend(
                (1..=LONGEST_SEQUENCE)
                    .contains(&items.len())
                    .then_some(items),
            );
        } else {
            continue;
        }
        done = node.end_byte();
    }
    Literals {
        numbers: numbers.into_iter().take(MOST).collect(),
        sequences: sequences.into_iter().take(MOST).collect(),
    }
}

/// The value of a number, or of arithmetic on numbers such as `10**9 + 7` or `1 << 20`.
fn constant(node: Node, text: Text, room: usize) -> Option<i64> {
    let kind = node.kind();
    if ["integer", "number", "float"]
        .iter()
        .any(|word| kind.contains(word))
    {
        return number(text.of(node));
    }
    let is_arithmetic = ["binary_", "unary_", "parenthesized_"]
        .iter()
        .any(|start| kind.starts_with(start));
    let room = room.checked_sub(1).filter(|_| is_arithmetic)?;
    match named_children(node)[..] {
        [only] if text.of(node).starts_with('-') => constant(only, text, room)?.checked_neg(),
        [only] => constant(only, text, room),
        [left, right] => {
            let operator = text.0[left.end_byte()..right.start_byte()].trim();
            let (left, right) = (constant(left, text, room)?, constant(right, text, room)?);
            match operator {
                "+" => left.checked_add(right),
                "-" => left.checked_sub(right),
                "*" => left.checked_mul(right),
                "**" => left.checked_pow(right.try_into().ok()?),
                "<<" => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}

/// A whole number as any of the languages spells it, such as `0x3f3f3f3f`, `1e9` or `1'000LL`.
fn number(spelt: &str) -> Option<i64> {
    let spelt = spelt.replace(['_', '\''], "").to_lowercase();
    let digits = spelt.split(['u', 'l', 'i', 'n']).next()?;
    match digits.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok().or_else(|| {
            let real = digits.parse::<f64>().ok()?;
            (real.fract() == 0.0 && real.abs() < 9e18).then_some(real as i64)
        }),
    }
}

fn sequence(node: Node, text: Text) -> Option<Vec<i64>> {
    match node.kind() {
        "string" | "string_literal" | "char_literal" | "character_literal" => Some(
            text.of(node)
                .trim_matches(['"', '\''])
                .chars()
                .map(|letter| letter as i64)
                .collect(),
        ),
        "list" | "array" | "initializer_list" | "array_initializer" | "array_expression" => {
            let items = named_children(node)
                .into_iter()
                .map(|item| constant(item, text, MOST_NESTING));
            items
                .collect::<Option<Vec<_>>>()
                .filter(|items| items.len() > 1)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::language::by_tag;

    #[test]
    fn constants_are_worked_out_in_each_language() {
        for (tag, source) in [
            ("py", "f(10**9 + 7, -(1 << 20), x + 0xff, [3, -4], 'ab')"),
            ("js", "f(1e9 + 7, -1048576, x + 0xFF, [3, -4], 'ab')"),
            (
                "cpp",
                "auto v = f(1'000'000'007LL, -(1 << 20), x + 0xffu, {3, -4}, \"ab\");",
            ),
            (
                "java",
                "class A { int v = f(1_000_000_007L, -1048576, 255, new int[] {3, -4}, \"ab\"); }",
            ),
            (
                "rs",
                "fn g() { f(1_000_000_007i64, -(1 << 20), 255usize, [3, -4], \"ab\"); }",
            ),
        ] {
            let found = super::literals(by_tag(tag).unwrap().grammar(), source);
            assert_eq!(found.numbers, [1_000_000_007, -(1 << 20), 255], "{tag}");
            assert_eq!(found.sequences, [[3, -4], [97, 98]], "{tag}");
        }
    }
}
