//! Reading Python.

use tree_sitter::Node;

use crate::language::syntax::node::{Text, child_of_kind, field_children, named_children};
use crate::language::syntax::{
    Binding, Edits, Function, Grammar, Param, Scope, ScopeKind, Shape, Target,
};

/// The modules whose names online judges import. Later ones win where names clash.
pub const SUPPLIED: [&str; 12] = [
    "string",
    "re",
    "random",
    "copy",
    "operator",
    "typing",
    "math",
    "bisect",
    "heapq",
    "itertools",
    "functools",
    "collections",
];

pub struct Python;

impl Grammar for Python {
    fn parser(&self) -> tree_sitter::Language {
        tree_sitter_python::LANGUAGE.into()
    }

    fn classify<'t>(&self, node: Node<'t>, text: Text) -> Shape<'t> {
        let definition = node.child_by_field_name("definition").unwrap_or(node);
        let name = text.field(definition, "name").to_owned();
        match (definition.kind(), definition.child_by_field_name("body")) {
            ("comment", _) => Shape::Kept,
            ("class_definition", Some(body)) => {
                let is_abstract = text
                    .identifiers(body)
                    .any(|name| matches!(name, "abstractmethod" | "NotImplementedError"));
                Shape::Scope(
                    Scope {
                        name,
                        kind: if is_abstract {
                            ScopeKind::AbstractClass
                        } else {
                            ScopeKind::Class
                        },
                    },
                    body,
                )
            }
            ("function_definition", Some(body)) => {
                let decorators = named_children(node)
                    .into_iter()
                    .filter(|child| child.kind() == "decorator");
                let is_static = decorators
                    .into_iter()
                    .any(|decorator| text.of(decorator).contains("staticmethod"));
                let in_class = node.parent().is_some_and(|parent| parent.kind() == "block");
                let is_inert = |statement: &Node| {
                    matches!(statement.kind(), "pass_statement" | "raise_statement")
                        || statement
                            .named_child(0)
                            .is_some_and(|only| matches!(only.kind(), "string" | "ellipsis"))
                            && statement.kind() == "expression_statement"
                };
                Shape::Function(Function {
                    returns: definition
                        .child_by_field_name("return_type")
                        .map(|ty| text.of(ty).to_owned()),
                    is_placeholder: named_children(body).iter().all(is_inert),
                    ..function(name, definition, text, in_class && !is_static)
                })
            }
            ("import_statement" | "import_from_statement", _) => import(node, text),
            _ => {
                let assignment = child_of_kind(node, "assignment").unwrap_or(node);
                let Some(target) = assignment
                    .child_by_field_name("left")
                    .filter(|_| assignment.kind() == "assignment")
                else {
                    return Shape::STATEMENT;
                };
                match assignment.child_by_field_name("right") {
                    Some(lambda) if lambda.kind() == "lambda" => {
                        Shape::Function(function(text.of(target).to_owned(), lambda, text, false))
                    }
                    _ if matches!(target.kind(), "attribute" | "subscript") => Shape::STATEMENT,
                    _ => Shape::Other {
                        names: text.identifiers(target).map(str::to_owned).collect(),
                        keys: Vec::new(),
                    },
                }
            }
        }
    }

    fn input_names(&self) -> &'static [&'static str] {
        &[
            "input",
            "raw_input",
            "stdin",
            "open",
            "fileinput",
            "read",
            "argv",
            "parse_args",
            "parse_known_args",
        ]
    }

    fn binding<'t>(&self, node: Node<'t>) -> Option<Binding<'t>> {
        match node.kind() {
            "function_definition" | "lambda" | "generator_expression" => Some(Binding::Scope),
            "list_comprehension" | "set_comprehension" | "dictionary_comprehension" => {
                Some(Binding::Scope)
            }
            "global_statement" => Some(Binding::Global),
            "parameters" | "lambda_parameters" | "as_pattern_target" => {
                Some(Binding::Assigns(node))
            }
            "assignment"
            | "augmented_assignment"
            | "for_statement"
            | "for_in_clause"
            | "named_expression" => node.named_child(0).map(Binding::Assigns),
            _ => None,
        }
    }

    fn target(&self, part: Node) -> Option<Target> {
        match part.kind() {
            "attribute" => Some(Target::Member),
            "subscript" => Some(Target::Item),
            "typed_parameter" | "default_parameter" | "typed_default_parameter" => {
                Some(Target::Annotated)
            }
            _ => None,
        }
    }

    fn is_variable(&self, identifier: Node) -> bool {
        let touches = |node: Option<Node>, kind| node.is_some_and(|node| node.kind() == kind);
        let is_keyword = || {
            touches(identifier.next_sibling(), "=")
                && touches(identifier.parent(), "keyword_argument")
        };
        !touches(identifier.prev_sibling(), ".") && !is_keyword()
    }

    fn documentation<'s>(&self, function: Node, text: Text<'s>) -> &'s str {
        let definition = function
            .child_by_field_name("definition")
            .unwrap_or(function);
        let first = field_children(definition, "body").into_iter().next();
        first.map_or("", |docstring| text.of(docstring))
    }

    /// Takes off the indentation of a method that was copied out of its class.
    fn rewritten(&self, root: Node, text: Text) -> Option<Edits> {
        let first = named_children(root)
            .into_iter()
            .find(|node| node.kind().ends_with("_definition"))?;
        let line_start = first.start_byte() - first.start_position().column;
        let indent = &text.0[line_start..first.start_byte()];
        if indent.is_empty() || !indent.trim().is_empty() {
            return None;
        }
        let mut edits = Edits::default();
        let account = "took off the indentation of a method that has no class";
        edits.replace(line_start..first.start_byte(), "", account);
        let starts = [0]
            .into_iter()
            .chain(text.0.match_indices('\n').map(|(at, _)| at + 1));
        for start in
            starts.filter(|&start| start != line_start && text.0[start..].starts_with(indent))
        {
            edits.replace_quietly(start..start + indent.len(), "");
        }
        Some(edits)
    }

    fn empty_statement(&self) -> Option<&'static str> {
        Some("pass")
    }
}

fn import<'t>(node: Node, text: Text) -> Shape<'t> {
    let bound = |import: Node| {
        let name = import.child_by_field_name("alias").unwrap_or(import);
        text.identifiers(name).next().map(str::to_owned)
    };
    let names: Vec<String> = node
        .children_by_field_name("name", &mut node.walk())
        .filter_map(bound)
        .collect();
    // What `from collection import *` was meant to bring is supplied anyway, which would hide the slip.
    let module = text.field(node, "module_name");
    let is_misspelt = names.is_empty()
        && SUPPLIED
            .iter()
            .any(|known| strsim::osa_distance(known, module) <= 1);
    if is_misspelt {
        Shape::Kept
    } else {
        Shape::Import {
            names,
            keys: Vec::new(),
        }
    }
}

fn function(name: String, node: Node, text: Text, is_method: bool) -> Function {
    let mut params = field_children(node, "parameters");
    params.retain(|param| !param.kind().ends_with("separator"));
    let has_receiver = params
        .first()
        .is_some_and(|&first| is_method || text.of(first) == "self");
    let params = params
        .into_iter()
        .skip(has_receiver.into())
        .map(|param| Param {
            name: text
                .identifiers(param)
                .next()
                .unwrap_or_default()
                .to_owned(),
            ty: text.field(param, "type").to_owned(),
            is_optional: param.kind().contains("default") || text.of(param).starts_with('*'),
            untyped_name: Some(text.of(param).to_owned()),
            is_pointer: false,
        });
    Function {
        name,
        params: params.collect(),
        has_receiver,
        ..Function::default()
    }
}
