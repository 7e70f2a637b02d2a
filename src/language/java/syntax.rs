//! Reading Java.

use tree_sitter::Node;

use crate::language::syntax::node::{
    Text, child_of_kind, children, descendants, field_children, named_children,
};
use crate::language::syntax::{
    Edits, Function, Grammar, Param, Prepared, Repair, RepairKind, Scope, ScopeKind, Shape,
};

/// What online judges import. An explicit import takes precedence over these.
pub const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; import java.util.stream.*; ";

pub struct Java;

impl Grammar for Java {
    fn parser(&self) -> tree_sitter::Language {
        tree_sitter_java::LANGUAGE.into()
    }

    fn classify<'t>(&self, node: Node<'t>, text: Text) -> Shape<'t> {
        let name = text.field(node, "name").to_owned();
        let has_modifier = |word| {
            child_of_kind(node, "modifiers")
                .is_some_and(|modifiers| child_of_kind(modifiers, word).is_some())
        };
        match (node.kind(), node.child_by_field_name("body")) {
            ("method_declaration", Some(_)) => {
                let params = field_children(node, "parameters").into_iter().map(|param| {
                    let ty = match param.kind() {
                        "spread_parameter" => {
                            let item = text.of(param).split("...").next();
                            format!("{}[]", item.unwrap_or_default())
                        }
                        _ => text.field(param, "type").to_owned() + text.field(param, "dimensions"),
                    };
                    Param {
                        name: text
                            .identifiers(param)
                            .last()
                            .unwrap_or_default()
                            .to_owned(),
                        ty,
                        ..Param::default()
                    }
                });
                let returns = Some(text.field(node, "type").to_owned());
                Shape::Function(Function {
                    name,
                    params: params.collect(),
                    returns,
                    has_receiver: !has_modifier("static"),
                    ..Function::default()
                })
            }
            (
                kind @ ("class_declaration" | "interface_declaration" | "record_declaration"),
                Some(body),
            ) => {
                let is_abstract = kind == "interface_declaration" || has_modifier("abstract");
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
            ("field_declaration" | "local_variable_declaration", _) => {
                let declarators = named_children(node)
                    .into_iter()
                    .filter(|child| child.kind() == "variable_declarator");
                let names: Vec<String> = declarators
                    .map(|declarator| text.field(declarator, "name").to_owned())
                    .collect();
                Shape::Other {
                    keys: names.clone(),
                    names,
                }
            }
            ("import_declaration", _) if is_foreign(node, text) => {
                let name = text
                    .identifiers(node)
                    .last()
                    .filter(|_| child_of_kind(node, "asterisk").is_none());
                Shape::Import {
                    names: Vec::from_iter(name.map(str::to_owned)),
                    keys: Vec::new(),
                }
            }
            (
                "import_declaration" | "package_declaration" | "line_comment" | "block_comment",
                _,
            ) => Shape::Kept,
            ("constructor_declaration" | "enum_declaration", _) => Shape::Other {
                names: vec![name],
                keys: Vec::new(),
            },
            _ => Shape::STATEMENT,
        }
    }

    fn input_names(&self) -> &'static [&'static str] {
        &["in", "console"]
    }

    fn prepare(&self, root: Node, text: Text) -> Prepared {
        let (nodes, mut prepared) = (named_children(root), Prepared::default());
        let package = nodes
            .first()
            .filter(|first| first.kind() == "package_declaration");
        let top = package.map_or(0, Node::end_byte);
        prepared.edits.supply(top, IMPORTS);
        prepared.is_excerpt = package.is_some();
        // Each pasted version brings its own heading, and Java wants one at the top.
        let mut code_has_begun = false;
        for &node in &nodes[usize::from(package.is_some())..] {
            match node.kind() {
                "import_declaration" if !code_has_begun => {}
                "import_declaration" if !is_foreign(node, text) => {
                    prepared.edits.supply(top, text.of(node).replace('\n', " "));
                    prepared
                        .edits
                        .replace(node.byte_range(), "", "moved an import to the top");
                }
                "import_declaration" | "package_declaration" => {
                    prepared.edits.replace(
                        node.byte_range(),
                        "",
                        "set aside a heading that is not at the top",
                    );
                }
                _ => code_has_begun = true,
            }
        }
        let imports = nodes
            .iter()
            .filter(|&&node| node.kind() == "import_declaration" && is_foreign(node, text));
        let foreign: Vec<&str> = imports
            .filter_map(|&import| text.identifiers(import).last())
            .collect();
        let annotations = descendants(root)
            .filter(|&node| is_annotation(node) && foreign.contains(&text.field(node, "name")));
        let set_aside =
            |repair: Repair, node: Node| repair.with(node.byte_range(), [node; 2], text, "");
        prepared
            .repairs
            .push(annotations.fold(Repair::new(RepairKind::Scaffolding), set_aside));
        prepared
    }

    /// A solver works without its annotations, so they keep no import in use.
    fn is_variable(&self, identifier: Node) -> bool {
        identifier
            .prev_sibling()
            .is_none_or(|before| before.kind() != "@")
    }

    fn is_private(&self, function: Node, _text: Text) -> bool {
        let modifiers = child_of_kind(function, "modifiers");
        modifiers.is_some_and(|modifiers| child_of_kind(modifiers, "private").is_some())
    }

    /// Puts a class around methods that have none.
    fn rewritten(&self, root: Node, _text: Text) -> Option<Edits> {
        child_of_kind(root, "method_declaration")
            .filter(|_| !root.has_error() || child_of_kind(root, "class_declaration").is_none())?;
        let is_heading =
            |node: &Node| matches!(node.kind(), "import_declaration" | "package_declaration");
        let start = children(root)
            .into_iter()
            .rfind(is_heading)
            .map_or(0, |node| node.end_byte());
        let mut edits = Edits::default();
        edits.replace(
            start..start,
            "class BareMethods { ",
            "put a class around methods that have none",
        );
        edits.supply(root.end_byte(), "\n}");
        Some(edits)
    }
}

fn is_annotation(node: Node) -> bool {
    matches!(node.kind(), "annotation" | "marker_annotation")
}

/// An import from the JDK that fails is a misspelling, and never a matter of missing files.
fn is_foreign(import: Node, text: Text) -> bool {
    !matches!(text.identifiers(import).next(), Some("java" | "javax"))
}

/// `source` without its `package` line.
pub fn unpackaged(source: &str) -> String {
    let (text, mut edits) = (Text(source), Edits::default());
    let tree = text.parse(&Java.parser());
    let package = tree
        .as_ref()
        .and_then(|tree| child_of_kind(tree.root_node(), "package_declaration"));
    package
        .into_iter()
        .for_each(|package| edits.replace_quietly(package.byte_range(), ""));
    edits.apply(source).0
}

/// `source` as it must be to run many times in one process: it neither ends that, nor closes its streams.
pub fn rerunnable(source: &str) -> String {
    let (text, mut edits) = (Text(source), Edits::default());
    for node in text
        .parse(&Java.parser())
        .iter()
        .flat_map(|tree| descendants(tree.root_node()))
    {
        match (
            node.kind(),
            text.field(node, "object"),
            text.field(node, "name"),
            text.field(node, "field"),
        ) {
            ("method_invocation", "System", "exit", _) => edits.replace_quietly(
                node.start_byte()..node.start_byte() + "System".len(),
                "Dpjudge",
            ),
            ("field_access", "FileDescriptor", _, stream @ ("in" | "out")) => {
                let opened = node.parent().and_then(|arguments| arguments.parent());
                if let Some(opened) =
                    opened.filter(|&new| text.field(new, "type").ends_with("putStream"))
                {
                    edits.replace_quietly(opened.byte_range(), format!("Dpjudge.{stream}put()"));
                }
            }
            _ => {}
        }
    }
    // A class in a package could not name the driver.
    unpackaged(&edits.apply(source).0)
}
