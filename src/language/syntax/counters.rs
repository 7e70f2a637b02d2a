//! A copy of a source file that counts how often each block is entered.
//!
//! The copy only guides a search. Whatever goes wrong in it is run again in the file as written, so
//! it need not keep its lines, and a copy that does not build costs only the guidance.

use tree_sitter::Node;

use super::Grammar;
use super::node::{Text, descendants, named_children};
use crate::common::clues::{Block, Place};

/// Each case reports every count, so a file with more blocks than this is not counted.
const MOST_BLOCKS: usize = 2_000;

/// How a language counts.
pub struct Counting {
    /// The driver's function, which takes the index of a block.
    pub tick: &'static str,
    /// What declares that.
    pub prelude: &'static str,
    /// Whether the copy needs a compiler, and so is not made for nothing.
    pub is_compiled: bool,
    /// More steps than the file as written takes in a second on any machine.
    pub steps_per_second: u64,
    /// The driver ends a case that enters one block more often than this.
    pub most_steps: u32,
}

struct Copy<'s> {
    text: Text<'s>,
    tick: &'static str,
    blocks: Vec<Block>,
    /// Each with its offset. Those at one offset go in in this order.
    insertions: Vec<(usize, String)>,
    /// The blocks around the present node: where each ends, and its index.
    open: Vec<(usize, usize)>,
    is_program: bool,
}

/// The text of the copy, and its blocks.
pub fn with_counters(
    grammar: &dyn Grammar,
    counting: &Counting,
    source: &str,
    is_program: bool,
) -> Option<(String, Vec<Block>)> {
    let text = Text(source);
    let tree = text.parse(&grammar.parser())?;
    let mut copy = Copy {
        text,
        tick: counting.tick,
        blocks: Vec::new(),
        insertions: Vec::new(),
        open: Vec::new(),
        is_program,
    };
    let (mut skipped, mut ancestors) = (0, Vec::<Node>::new());
    for node in descendants(tree.root_node()).filter(Node::is_named) {
        // `Node::parent` walks down from the root each time.
        while ancestors
            .pop_if(|outer| outer.end_byte() <= node.start_byte())
            .is_some()
        {}
        if runs_in_the_compiler(node, text) || node.is_error() {
            skipped = skipped.max(node.end_byte());
        } else if let Some(&parent) = ancestors.last().filter(|_| node.start_byte() >= skipped) {
            copy.visit(node, parent);
        }
        ancestors.push(node);
    }
    let (mut counted, mut done) = (counting.prelude.to_owned(), 0);
    copy.insertions.sort_by_key(|&(offset, _)| offset);
    for (offset, insertion) in copy.insertions {
        counted.extend([
            &source[std::mem::replace(&mut done, offset)..offset],
            &insertion,
        ]);
    }
    (1..=MOST_BLOCKS)
        .contains(&copy.blocks.len())
        .then(|| (counted + &source[done..], copy.blocks))
}

fn runs_in_the_compiler(node: Node, text: Text) -> bool {
    let body = node
        .child_by_field_name("body")
        .filter(|_| node.kind() == "function_definition");
    body.is_some_and(|body| {
        let head = &text.0[node.start_byte()..body.start_byte()];
        head.contains("constexpr") || head.contains("consteval")
    })
}

fn is_block(node: Node) -> bool {
    matches!(
        node.kind(),
        "block" | "compound_statement" | "statement_block"
    )
}

fn is_function(node: Node) -> bool {
    ["function", "method", "lambda"]
        .iter()
        .any(|word| node.kind().contains(word))
}

/// Whether `node` is the one statement of a branch or a loop that has no braces.
fn is_bare_body(node: Node, parent: Node) -> bool {
    let is_body = |field| parent.child_by_field_name(field) == Some(node);
    let is_statement = |node: Node| node.kind().ends_with("_statement");
    let is_in_place = parent.kind() == "else_clause"
        || (is_statement(parent) || parent.kind() == "for_range_loop")
            && ["consequence", "alternative", "body"]
                .into_iter()
                .any(is_body);
    let is_else_if =
        node.kind() == "if_statement" && (parent.kind() == "else_clause" || is_body("alternative"));
    (is_statement(node) || node.kind() == "for_range_loop")
        && !is_block(node)
        && !is_else_if
        && is_in_place
}

impl Copy<'_> {
    fn visit(&mut self, node: Node, parent: Node) {
        while self
            .open
            .pop_if(|&mut (end, _)| end <= node.start_byte())
            .is_some()
        {}
        let holds_no_code = matches!(
            parent.kind(),
            "class_definition" | "match_statement" | "switch_statement"
        );
        let first = || named_children(node).into_iter().next();
        if is_block(node)
            && !holds_no_code
            && let Some(first) = first()
        {
            let tick = self.count(first, node.end_byte(), is_function(parent));
            match self.text.of(node).starts_with('{') && node.start_byte() < first.start_byte() {
                true => self
                    .insertions
                    .push((node.start_byte() + 1, format!("{tick};"))),
                false => self.put_before(first, &tick),
            }
        } else if is_bare_body(node, parent) {
            let tick = self.count(node, node.end_byte(), false);
            self.insertions.extend([
                (node.start_byte(), format!("{{{tick};")),
                (node.end_byte(), "}".to_owned()),
            ]);
        } else if node.kind() == "return_statement"
            && is_block(parent)
            && node.prev_named_sibling().is_some()
        {
            // An earlier `return` may always come first.
            let tick = self.count(node, node.end_byte(), false);
            self.put_before(node, &tick);
        } else if node.kind() == "for_in_clause" {
            let tick = self.count(node, node.end_byte(), true);
            self.insertions
                .push((node.end_byte(), format!(" if {tick}")));
        }
    }

    /// Adds a block that starts with `first`, and gives the call that counts it.
    fn count(&mut self, first: Node, end: usize, is_apart: bool) -> String {
        let place = match self.open.last() {
            Some(&(_, outer)) if !is_apart => Place::Inside(outer),
            None if !is_apart && self.is_program => Place::Top,
            _ => Place::Apart,
        };
        self.open.push((end, self.blocks.len()));
        self.blocks.push(Block {
            line: first.start_position().row + 1,
            place,
        });
        format!("{}({})", self.tick, self.blocks.len() - 1)
    }

    /// Where indentation counts, a statement that starts its line must go on doing so.
    fn put_before(&mut self, statement: Node, tick: &str) {
        let start = statement.start_byte();
        let before = self.text.0[..start].rsplit('\n').next().unwrap_or_default();
        let gap = if before.trim().is_empty() {
            format!("\n{before}")
        } else {
            String::new()
        };
        self.insertions.push((start, format!("{tick};{gap}")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::by_tag;

    fn counted(tag: &str, source: &str) -> (String, Vec<usize>) {
        let language = by_tag(tag).unwrap();
        let counting = Counting {
            tick: "t",
            prelude: "",
            ..language.counting().unwrap()
        };
        let (text, blocks) = with_counters(language.grammar(), &counting, source, false).unwrap();
        (text, blocks.iter().map(|block| block.line).collect())
    }

    #[test]
    fn python_keeps_its_indentation() {
        let (text, lines) = counted(
            "py",
            "class A:\n  def f(a):\n    if a: return 1\n    return [x for x in a]\n",
        );
        assert_eq!(
            text,
            "class A:\n  def f(a):\n    t(0);\n    if a: t(1);return 1\n    t(2);\n    return [x for x in a if t(3)]\n"
        );
        assert_eq!(lines, [3, 3, 4, 4]);
    }

    #[test]
    fn a_bare_body_gets_braces() {
        let source = "constexpr int g() { return 1; }\nvoid f() { for (;;) if (a) b(); else c(); }";
        let (text, _) = counted("cpp", source);
        assert!(text.ends_with("{ return 1; }\nvoid f() {t(0); for (;;) {t(1);if (a) {t(2);b();} else {t(3);c();}} }"), "{text}");
    }
}
