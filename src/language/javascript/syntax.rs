//! Reading JavaScript.

use tree_sitter::Node;

use crate::language::syntax::node::{
    Text, child_of_kind, children, descendants, field_children, named_children,
};
use crate::language::syntax::{
    Binding, Edits, Function, Grammar, Param, Scope, ScopeKind, Shape, Target,
};
use crate::spec::MOST_PARAMS;

pub struct JavaScript;

impl Grammar for JavaScript {
    fn parser(&self) -> tree_sitter::Language {
        tree_sitter_javascript::LANGUAGE.into()
    }

    fn classify<'t>(&self, node: Node<'t>, text: Text) -> Shape<'t> {
        let inner = match node.kind() {
            "comment" | "hash_bang_line" => return Shape::Kept,
            "import_statement" => {
                let clause = child_of_kind(node, "import_clause").into_iter();
                let names: Vec<String> = clause
                    .flat_map(|clause| text.identifiers(clause))
                    .map(str::to_owned)
                    .collect();
                return Shape::Import {
                    keys: names.clone(),
                    names,
                };
            }
            "export_statement" if let Some(alias) = exported_alias(node, text) => {
                return Shape::Function(alias);
            }
            "export_statement" => node
                .child_by_field_name("declaration")
                .or(node.child_by_field_name("value")),
            "expression_statement" => node.named_child(0),
            _ => None,
        };
        let inner = inner.unwrap_or(node);
        let declarators: Vec<Node> = named_children(inner)
            .into_iter()
            .filter(|child| child.kind() == "variable_declarator")
            .collect();
        let (name, value) = match (inner.kind(), &declarators[..]) {
            (_, [only]) => (text.field(*only, "name"), only.child_by_field_name("value")),
            ("assignment_expression", _) => (
                text.field(inner, "left"),
                inner.child_by_field_name("right"),
            ),
            ("pair", _) => (
                text.field(inner, "key").trim_matches(['"', '\'']),
                inner.child_by_field_name("value"),
            ),
            ("field_definition", _) => (
                text.field(inner, "property"),
                inner.child_by_field_name("value"),
            ),
            _ => (text.field(inner, "name"), Some(inner)),
        };
        let scope = |kind, body| {
            Shape::Scope(
                Scope {
                    name: name.to_owned(),
                    kind,
                },
                body,
            )
        };
        match value.map(|value| (value.kind(), value, value.child_by_field_name("body"))) {
            Some(("class" | "class_declaration", _, Some(body))) => scope(ScopeKind::Class, body),
            Some(("object", object, _))
                if descendants(object).any(is_function)
                    || name == "module.exports" && child_of_kind(object, "pair").is_some() =>
            {
                scope(ScopeKind::Namespace, object)
            }
            Some((_, function, Some(body))) if is_function(function) => {
                let in_class = node
                    .parent()
                    .is_some_and(|parent| parent.kind() == "class_body");
                let (qualifier, name, on_prototype) = match name.rsplit_once('.') {
                    // The function is the module, and only its own name says what it is.
                    Some(("module", "exports")) => {
                        (Some("module.exports="), text.field(function, "name"), false)
                    }
                    Some((owner, name)) => (
                        Some(owner.trim_end_matches(".prototype")),
                        name,
                        owner.ends_with(".prototype"),
                    ),
                    None => (None, name, false),
                };
                let params = function
                    .child_by_field_name("parameter")
                    .map_or_else(|| field_children(function, "parameters"), |only| vec![only]);
                let params = params.into_iter().map(|param| Param {
                    is_optional: matches!(param.kind(), "assignment_pattern" | "rest_pattern"),
                    name: text
                        .identifiers(param)
                        .next()
                        .unwrap_or_default()
                        .to_owned(),
                    untyped_name: Some(text.of(param).to_owned()),
                    ..Param::default()
                });
                Shape::Function(Function {
                    name: name.to_owned(),
                    params: params.collect(),
                    returns: None,
                    has_receiver: on_prototype
                        || in_class && child_of_kind(node, "static").is_none(),
                    qualifier: qualifier.map(str::to_owned),
                    is_placeholder: named_children(body)
                        .iter()
                        .all(|statement| statement.kind() == "throw_statement"),
                })
            }
            _ => {
                let targets = declarators
                    .iter()
                    .filter_map(|declarator| declarator.child_by_field_name("name"));
                let member = matches!(inner.kind(), "field_definition" | "pair").then_some(name);
                let names: Vec<String> = targets
                    .flat_map(|target| text.identifiers(target))
                    .chain(member)
                    .map(str::to_owned)
                    .collect();
                let keys = if inner.kind() == "lexical_declaration" {
                    names.clone()
                } else {
                    Vec::new()
                };
                match value.is_some_and(|value| is_require(value, text)) {
                    true => Shape::Import { names, keys },
                    false => Shape::Other { names, keys },
                }
            }
        }
    }

    fn input_names(&self) -> &'static [&'static str] {
        &[
            "stdin",
            "readFileSync",
            "readSync",
            "createInterface",
            "argv",
        ]
    }

    fn binding<'t>(&self, node: Node<'t>) -> Option<Binding<'t>> {
        match node.kind() {
            _ if is_function(node) => Some(Binding::Scope),
            "formal_parameters" => Some(Binding::Assigns(node)),
            "variable_declarator" | "for_in_statement" => node.named_child(0).map(Binding::Assigns),
            // Inside a function this sets whichever variable is in scope, and declares none.
            "assignment_expression" => node.named_child(0).map(Binding::Updates),
            "identifier" if node.next_sibling().is_some_and(|next| next.kind() == "=>") => {
                Some(Binding::Assigns(node))
            }
            _ => None,
        }
    }

    fn target(&self, part: Node) -> Option<Target> {
        match part.kind() {
            "member_expression" => Some(Target::Member),
            "subscript_expression" => Some(Target::Item),
            "assignment_pattern" => Some(Target::Annotated),
            _ => None,
        }
    }

    fn is_variable(&self, identifier: Node) -> bool {
        !matches!(
            identifier.kind(),
            "property_identifier" | "private_property_identifier"
        )
    }

    fn documentation<'s>(&self, function: Node, text: Text<'s>) -> &'s str {
        let before = function.prev_named_sibling();
        let comment = before.filter(|before| before.kind() == "comment");
        comment.map_or("", |comment| text.of(comment))
    }

    /// Puts a class around methods that have none.
    fn rewritten(&self, root: Node, text: Text) -> Option<Edits> {
        let mut edits = root.has_error().then(Edits::default)?;
        edits.replace(
            0..0,
            "class Solution { ",
            "put a class around methods that have none",
        );
        edits.supply(text.0.len(), "\n}");
        let wrapped = edits.clone().apply(text.0).0;
        Text(&wrapped)
            .parse(&self.parser())
            .is_some_and(|tree| !tree.root_node().has_error())
            .then_some(edits)
    }

    fn empty_statement(&self) -> Option<&'static str> {
        Some("")
    }
}

/// The `b` of `export { a as b }`, which may take any number of arguments for all that it shows.
fn exported_alias(export: Node, text: Text) -> Option<Function> {
    let specifiers = named_children(child_of_kind(export, "export_clause")?);
    let alias = specifiers
        .iter()
        .find_map(|specifier| specifier.child_by_field_name("alias"))?;
    Some(Function {
        name: text.of(alias).to_owned(),
        params: vec![
            Param {
                is_optional: true,
                ..Param::default()
            };
            MOST_PARAMS
        ],
        qualifier: Some("dpjudgeExports".to_owned()),
        ..Function::default()
    })
}

fn is_function(node: Node) -> bool {
    matches!(
        node.kind(),
        "function_declaration" | "function_expression" | "arrow_function" | "method_definition"
    )
}

/// `require('name')`, or a member of that.
fn is_require(value: Node, text: Text) -> bool {
    let call = std::iter::successors(Some(value), |node| node.child_by_field_name("object"))
        .last()
        .unwrap_or(value);
    text.field(call, "function") == "require"
}

/// `source` with `require` for its imports, since a module cannot be run twice in one process.
pub fn as_script(source: &str) -> String {
    let (text, mut edits) = (Text(source), Edits::default());
    let tree = text.parse(&JavaScript.parser());
    for node in tree.iter().flat_map(|tree| children(tree.root_node())) {
        let exported = node
            .child_by_field_name("declaration")
            .or(node.child_by_field_name("value"));
        match (node.kind(), exported) {
            ("export_statement", Some(value)) => {
                edits.replace_quietly(node.start_byte()..value.start_byte(), "")
            }
            ("hash_bang_line" | "export_statement", _) => {
                edits.replace_quietly(node.byte_range(), "")
            }
            ("import_statement", _) => {
                edits.replace_quietly(node.byte_range(), required(node, text))
            }
            _ => {}
        }
    }
    edits.apply(source).0
}

/// An import, written with `require`.
fn required(import: Node, text: Text) -> String {
    let bindings = child_of_kind(import, "import_clause")
        .map(named_children)
        .unwrap_or_default();
    let declare = |binding: Node| {
        let pattern = text
            .of(binding)
            .trim_start_matches("* as ")
            .replace(" as ", ": ")
            .replace('\n', " ");
        format!("var {pattern} = require({});", text.field(import, "source"))
    };
    bindings.into_iter().map(declare).collect()
}
