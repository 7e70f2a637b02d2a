//! Reading Rust.

use tree_sitter::Node;

use crate::language::syntax::node::{
    Text, child_of_kind, descendants, field_children, named_children,
};
use crate::language::syntax::{
    Edits, Function, Grammar, Param, Prepared, Repair, RepairKind, Scope, ScopeKind, Shape,
};

/// Where the code that calls the entry belongs: beside it, so that nothing need be public.
pub const GLUE_MARK: &str = "/*dpjudge*/";
/// What a file's own `main` is renamed to, as the driver has one too.
pub const OWN_MAIN: &str = "dpjudge_own_main";

pub struct Rust;

impl Grammar for Rust {
    fn parser(&self) -> tree_sitter::Language {
        tree_sitter_rust::LANGUAGE.into()
    }

    fn classify<'t>(&self, node: Node<'t>, text: Text) -> Shape<'t> {
        let name = text.field(node, "name").to_owned();
        let attributes =
            std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling).take(4);
        let is_test = attributes
            .take_while(|before| before.kind() == "attribute_item")
            .any(|attribute| text.of(attribute) == "#[cfg(test)]");
        match (node.kind(), node.child_by_field_name("body")) {
            ("line_comment" | "block_comment" | "attribute_item", _) => Shape::Prefix,
            _ if is_test || only_forwards(node, text) => Shape::STATEMENT,
            ("function_item", Some(_)) => {
                let (receivers, params): (Vec<_>, Vec<_>) = field_children(node, "parameters")
                    .into_iter()
                    .partition(|param| param.kind() == "self_parameter");
                let generics: Vec<&str> = field_children(node, "type_parameters")
                    .into_iter()
                    .filter(|generic| generic.kind() == "type_parameter")
                    .map(|generic| text.field(generic, "name"))
                    .collect();
                // A generic parameter is given the usual type, so only its borrow counts.
                let params = params.into_iter().map(|param| {
                    let ty = text.field(param, "type");
                    let is_generic = text.identifiers(param).any(|name| generics.contains(&name));
                    let borrow = if ty.starts_with('&') { "&" } else { "" };
                    let pattern = param.child_by_field_name("pattern");
                    let name = pattern.and_then(|pattern| text.identifiers(pattern).next());
                    Param {
                        name: name.unwrap_or_default().to_owned(),
                        ty: if is_generic { borrow } else { ty }.to_owned(),
                        ..Param::default()
                    }
                });
                let returns = Some(text.field(node, "return_type").to_owned());
                Shape::Function(Function {
                    name,
                    params: params.collect(),
                    returns,
                    has_receiver: !receivers.is_empty(),
                    ..Function::default()
                })
            }
            ("impl_item", Some(body)) => Shape::Scope(
                Scope {
                    name: text.field(node, "type").to_owned(),
                    kind: ScopeKind::Extension,
                },
                body,
            ),
            ("trait_item", Some(body)) => Shape::Scope(
                Scope {
                    name,
                    kind: ScopeKind::AbstractClass,
                },
                body,
            ),
            ("mod_item", Some(body)) => Shape::Scope(
                Scope {
                    name,
                    kind: ScopeKind::Namespace,
                },
                body,
            ),
            ("use_declaration", _) => {
                let keys = imported_names(text.field(node, "argument"));
                // The judge supplies `Solution`, and a path into `std` that fails is a misspelling.
                let names = keys
                    .iter()
                    .filter(|&name| name != "Solution")
                    .cloned()
                    .collect();
                match text.identifiers(node).next() {
                    Some("std" | "core" | "alloc") => Shape::Other { names, keys },
                    _ => Shape::Import { names, keys },
                }
            }
            ("mod_item" | "extern_crate_declaration", None) => Shape::Import {
                keys: vec![name.clone()],
                names: vec![name],
            },
            ("inner_attribute_item", _) => Shape::Kept,
            _ if name.is_empty() => Shape::STATEMENT,
            _ => Shape::Other {
                keys: vec![name.clone()],
                names: vec![name],
            },
        }
    }

    fn input_names(&self) -> &'static [&'static str] {
        &["stdin"]
    }

    /// A trait from the parent module cannot be had, but its methods can stand alone.
    fn prepare(&self, root: Node, text: Text) -> Prepared {
        let without_trait = |item: Node| {
            let name = item
                .child_by_field_name("trait")
                .filter(|&name| text.of(name).starts_with("super::"))?;
            let range = name.start_byte()..item.child_by_field_name("type")?.start_byte();
            (!only_forwards(item, text))
                .then(|| Repair::new(RepairKind::Import).with(range, [name; 2], text, ""))
        };
        Prepared {
            repairs: named_children(root)
                .into_iter()
                .filter_map(without_trait)
                .collect(),
            ..Prepared::default()
        }
    }

    /// Puts an `impl` around methods that have none.
    fn rewritten(&self, root: Node, text: Text) -> Option<Edits> {
        let is_method = |item: Node| {
            item.kind() == "function_item"
                && text
                    .identifiers(item)
                    .any(|name| matches!(name, "self" | "Self"))
        };
        let items = named_children(root);
        let is_bare = !root.has_error()
            && child_of_kind(root, "impl_item").is_none()
            && items.iter().any(|&item| {
                is_method(item) && !descendants(item).any(|node| node.kind() == "impl_item")
            });
        let mut edits = Edits::default();
        for function in items
            .into_iter()
            .filter(|item| item.kind() == "function_item" && text.field(*item, "name") != "main")
        {
            let start = function.start_byte();
            edits.replace(
                start..start,
                "impl Solution { ",
                "put an `impl` around a method that has none",
            );
            edits.supply(function.end_byte(), " }");
        }
        is_bare.then_some(edits)
    }

    fn is_private(&self, function: Node, _text: Text) -> bool {
        child_of_kind(function, "visibility_modifier").is_none()
    }

    fn expose(&self, function: Node, text: Text, edits: &mut Edits) {
        let around: Vec<Node> = std::iter::successors(function.parent(), Node::parent).collect();
        // Each module passes the glue on to the one around it, so that none need be public.
        let mut addition = GLUE_MARK.to_owned();
        for module in around.iter().filter(|outer| outer.kind() == "mod_item") {
            edits.supply(module.end_byte() - 1, addition);
            addition = format!(
                "pub(crate) use self::{}::dpjudge_call;",
                text.field(*module, "name")
            );
        }
        edits.supply(text.0.len(), format!("\n{addition}"));
        let top_level = around
            .last()
            .copied()
            .map(named_children)
            .unwrap_or_default();
        for name in top_level
            .iter()
            .filter_map(|item| item.child_by_field_name("name"))
            .filter(|&name| text.of(name) == "main")
        {
            edits.replace(
                name.byte_range(),
                OWN_MAIN,
                "renamed `main`, as the function is called directly",
            );
        }
    }
}

fn imported_names(tree: &str) -> Vec<String> {
    let last_words = tree
        .split([',', '{', '}'])
        .filter_map(|path| path.trim().rsplit([':', ' ']).next());
    last_words
        .filter(|name| !matches!(*name, "" | "*" | "_" | "self"))
        .map(str::to_owned)
        .collect()
}

/// Whether `node` implements a trait by calling the type's own method of the same name.
fn only_forwards(node: Node, text: Text) -> bool {
    let has_own = |name: &str| {
        node.parent()
            .into_iter()
            .flat_map(named_children)
            .any(|other| {
                other.kind() == "impl_item"
                    && other.child_by_field_name("trait").is_none()
                    && text.field(other, "type") == text.field(node, "type")
                    && field_children(other, "body")
                        .into_iter()
                        .any(|member| text.field(member, "name") == name)
            })
    };
    let forwards = |method: Node| {
        let name = text.field(method, "name");
        text.identifiers(method)
            .filter(|&used| used == name)
            .count()
            > 1
            && has_own(name)
    };
    node.child_by_field_name("trait").is_some()
        && field_children(node, "body").into_iter().any(forwards)
}

/// What a file says about a type, such as the one that the entry belongs to.
#[derive(Default)]
pub struct Owner {
    pub is_declared: bool,
    pub has_fields: bool,
    pub has_new: bool,
    /// Whether it has `new(value) -> Self`.
    pub is_made_from_a_value: bool,
}

pub fn owner(source: &str, name: &str) -> Owner {
    let text = Text(source);
    let mut owner = Owner::default();
    for node in text
        .parse(&Rust.parser())
        .iter()
        .flat_map(|tree| descendants(tree.root_node()))
    {
        match node.kind() {
            "struct_item" | "enum_item" | "type_item" if text.field(node, "name") == name => {
                owner.is_declared = true;
                owner.has_fields = !field_children(node, "body").is_empty();
            }
            "impl_item" if text.field(node, "type") == name => {
                let members = field_children(node, "body").into_iter();
                for new in members.filter(|&member| text.field(member, "name") == "new") {
                    let arity = field_children(new, "parameters").len();
                    owner.has_new |= arity == 0;
                    owner.is_made_from_a_value |=
                        arity == 1 && ["Self", name].contains(&text.field(new, "return_type"));
                }
            }
            _ => {}
        }
    }
    owner
}
