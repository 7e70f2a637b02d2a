//! Reading Python, and telling Python 2 from Python 3.

use std::collections::HashSet;

use tree_sitter::Node;

use super::node::{Text, child_of_kind, descendants, field_children, named_children};
use super::{Edits, Function, Grammar, Param, Scope, ScopeKind, Shape};

const PYTHON2_FUNCTIONS: &[&str] = &["xrange", "raw_input", "unichr", "unicode", "long", "cmp"];
const PYTHON2_ATTRIBUTES: &[&str] = &["maxint", "has_key", "iteritems", "iterkeys", "itervalues", "izip", "imap"];

pub struct Python;

impl Grammar for Python {
    fn parser(&self) -> tree_sitter::Language {
        tree_sitter_python::LANGUAGE.into()
    }

    fn classify<'t>(&self, node: Node<'t>, text: Text) -> Shape<'t> {
        let definition = node.child_by_field_name("definition").unwrap_or(node);
        let name = text.field(definition, "name").to_owned();
        match (definition.kind(), definition.child_by_field_name("body")) {
            ("comment", _) => Shape::Transparent(node),
            ("class_definition", Some(body)) => {
                let is_abstract =
                    text.identifiers(body).any(|name| matches!(name, "abstractmethod" | "NotImplementedError"));
                Shape::Scope(
                    Scope { name, kind: if is_abstract { ScopeKind::AbstractClass } else { ScopeKind::Class } },
                    body,
                )
            }
            ("function_definition", Some(body)) => {
                let decorators = named_children(node).into_iter().filter(|child| child.kind() == "decorator");
                let is_static = decorators.into_iter().any(|decorator| text.of(decorator).contains("staticmethod"));
                let in_class = node.parent().is_some_and(|parent| parent.kind() == "block");
                let is_inert = |statement: &Node| {
                    matches!(statement.kind(), "pass_statement" | "raise_statement")
                        || statement.named_child(0).is_some_and(|only| matches!(only.kind(), "string" | "ellipsis"))
                            && statement.kind() == "expression_statement"
                };
                Shape::Function(Function {
                    returns: definition.child_by_field_name("return_type").map(|ty| text.of(ty).to_owned()),
                    is_placeholder: named_children(body).iter().all(is_inert),
                    ..function(name, definition, text, in_class && !is_static)
                })
            }
            _ => {
                let assignment = child_of_kind(node, "assignment").unwrap_or(node);
                let Some(target) = assignment.child_by_field_name("left").filter(|_| assignment.kind() == "assignment")
                else {
                    return Shape::STATEMENT;
                };
                match assignment.child_by_field_name("right") {
                    Some(lambda) if lambda.kind() == "lambda" => {
                        Shape::Function(function(text.of(target).to_owned(), lambda, text, false))
                    }
                    _ if matches!(target.kind(), "attribute" | "subscript") => Shape::STATEMENT,
                    _ => Shape::Other { names: text.identifiers(target).map(str::to_owned).collect(), key: None },
                }
            }
        }
    }

    fn input_names(&self) -> &'static [&'static str] {
        &["input", "raw_input", "stdin", "open", "fileinput", "read", "argv"]
    }

    /// The driver finds out which imports fail, as only the interpreter knows.
    fn prepare(&self, _root: Node, _text: Text, _edits: &mut Edits) -> Option<Vec<String>> {
        None
    }

    /// Takes off the indentation of a method that was copied out of its class.
    fn rewritten(&self, _root: Node, text: Text) -> Option<String> {
        let mut definitions = text
            .0
            .lines()
            .filter(|line| line.trim_start().starts_with("def ") || line.trim_start().starts_with("class "));
        let first = definitions.next()?;
        let indent = &first[..first.len() - first.trim_start().len()];
        let is_inside_block = text
            .0
            .lines()
            .take_while(|&line| line != first)
            .any(|line| line.ends_with(':') && line.starts_with(char::is_alphabetic));
        let dedent = || text.0.split_inclusive('\n').map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
        (!indent.is_empty() && !is_inside_block).then(dedent)
    }

    fn empty_statement(&self) -> Option<&'static str> {
        Some("pass")
    }
}

fn function(name: String, node: Node, text: Text, is_method: bool) -> Function {
    let mut params = field_children(node, "parameters");
    params.retain(|param| !param.kind().ends_with("separator"));
    let has_receiver = params.first().is_some_and(|&first| is_method || text.of(first) == "self");
    let params = params.into_iter().skip(has_receiver.into()).map(|param| Param {
        ty: text.field(param, "type").to_owned(),
        is_optional: param.kind().contains("default") || text.of(param).starts_with('*'),
        is_pointer: false,
    });
    Function { name, params: params.collect(), has_receiver, ..Function::default() }
}

/// What shows `source` to be Python 2, if anything does. Code that suits both is Python 3.
pub fn python2_sign(source: &str) -> Option<String> {
    let text = Text(source);
    let tree = text.parse(&Python.parser())?;
    let nodes = || descendants(tree.root_node());
    let is_python3 = |node: Node| {
        matches!(
            node.kind(),
            "typed_parameter"
                | "typed_default_parameter"
                | "interpolation"
                | "nonlocal_statement"
                | "named_expression"
                | "->"
        )
    };
    if nodes().any(is_python3) {
        return None;
    }
    let shebang = source.lines().next().filter(|line| line.starts_with("#!") && line.contains("python2"));
    let binders = nodes().filter_map(|node| match node.kind() {
        "function_definition" => node.child_by_field_name("name"),
        "assignment" => node.child_by_field_name("left"),
        "parameters" | "import_from_statement" => Some(node),
        _ => None,
    });
    let defined: HashSet<&str> = binders.flat_map(|node| text.identifiers(node)).collect();
    let is_one_of = |names: &[&str], name: &str| names.contains(&name) && !defined.contains(name);
    let sign = nodes().find(|&node| match node.kind() {
        "print_statement" | "exec_statement" | "<>" => true,
        "except_clause" => child_of_kind(node, ",").is_some(),
        "integer" => text.of(node).ends_with(['l', 'L']),
        "call" => is_one_of(PYTHON2_FUNCTIONS, text.field(node, "function")),
        "attribute" => is_one_of(PYTHON2_ATTRIBUTES, text.field(node, "attribute")),
        _ => false,
    });
    let sign = sign.map(|node| (text.of(node).lines().next().unwrap_or_default(), node.start_position().row + 1));
    sign.or(shebang.map(|line| (line, 1)))
        .map(|(code, line)| format!("`{}` on line {line}", crate::phrase::clipped(code, 40)))
}
