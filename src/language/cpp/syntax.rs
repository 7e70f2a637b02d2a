//! Reading C++.

use tree_sitter::Node;

use crate::language::syntax::node::{
    Text, child_of_kind, children, descendants, field_children, named_children,
};
use crate::language::syntax::{
    Edits, Function, Grammar, NODE_CLASSES, Param, Prepared, Repair, RepairKind, Scope, ScopeKind,
    Shape,
};

/// `#define int long long` may come after the entry, whose types must keep the meaning that they had there.
const SAVE_INT: &str = r#"_Pragma("push_macro(\"int\")") "#;
pub const RESTORE_INT: &str = r#"#pragma pop_macro("int")"#;
/// Of GoogleTest, Catch2, doctest and Boost.Test.
const TEST_MACROS: [&str; 6] = [
    "TEST",
    "TEST_F",
    "TEST_P",
    "TEST_CASE",
    "SCENARIO",
    "BOOST_AUTO_TEST_CASE",
];

pub struct Cpp;

impl Grammar for Cpp {
    fn parser(&self) -> tree_sitter::Language {
        tree_sitter_cpp::LANGUAGE.into()
    }

    fn classify<'t>(&self, node: Node<'t>, text: Text) -> Shape<'t> {
        let inner = if node.kind() == "template_declaration" {
            named_children(node).pop().unwrap_or(node)
        } else {
            node
        };
        let declared_type = inner
            .child_by_field_name("type")
            .filter(|_| inner.kind() != "function_definition");
        let definition = declared_type
            .filter(|ty| ty.child_by_field_name("body").is_some())
            .unwrap_or(inner);
        let name = text.field(definition, "name").to_owned();
        match (definition.kind(), definition.child_by_field_name("body")) {
            ("function_definition", Some(_)) => {
                function(definition, text, inner != node).map_or(Shape::STATEMENT, Shape::Function)
            }
            ("class_specifier" | "struct_specifier", Some(body)) => {
                let is_pure = |member: Node| {
                    text.of(member).starts_with("virtual")
                        && text.of(member).replace(' ', "").ends_with("=0;")
                };
                let kind = if children(body).into_iter().any(is_pure) {
                    ScopeKind::AbstractClass
                } else {
                    ScopeKind::Class
                };
                Shape::Scope(Scope { name, kind }, body)
            }
            ("namespace_definition", Some(body)) => Shape::Scope(
                Scope {
                    name,
                    kind: ScopeKind::Namespace,
                },
                body,
            ),
            ("linkage_specification", Some(body)) => {
                Shape::Transparent(if body.kind() == "declaration_list" {
                    body
                } else {
                    node
                })
            }
            ("preproc_if" | "preproc_elif" | "preproc_ifdef", _) if is_switched_off(node, text) => {
                node.child_by_field_name("alternative")
                    .map_or(Shape::Prefix, Shape::Transparent)
            }
            ("preproc_if" | "preproc_ifdef" | "preproc_elif" | "preproc_else", _) => {
                Shape::Transparent(node)
            }
            ("declaration" | "field_declaration", _) => {
                let declarators: Vec<Node> = inner
                    .children_by_field_name("declarator", &mut inner.walk())
                    .collect();
                let names: Vec<String> = declarators
                    .iter()
                    .map(|&declarator| text.of(innermost(declarator)).to_owned())
                    .collect();
                let is_prototype = declarators
                    .iter()
                    .any(|declarator| declarator.kind() == "function_declarator");
                Shape::Other {
                    keys: if is_prototype {
                        Vec::new()
                    } else {
                        names.clone()
                    },
                    names,
                }
            }
            // In a conditional section, each branch may have its own definition.
            ("type_definition" | "alias_declaration" | "preproc_def", _)
                if node
                    .parent()
                    .is_some_and(|parent| parent.kind() == "translation_unit") =>
            {
                let key = node
                    .child_by_field_name("declarator")
                    .map_or(name, |alias| text.of(innermost(alias)).to_owned());
                Shape::Other {
                    names: Vec::new(),
                    keys: vec![key],
                }
            }
            ("preproc_include", _) if is_standard(text.field(node, "path")) => Shape::Kept,
            ("preproc_include", _) => Shape::Import {
                names: Vec::new(),
                keys: Vec::new(),
            },
            ("comment" | "access_specifier" | "preproc_call", _) => Shape::Kept,
            // Branches of a conditional section must keep their directives.
            ("identifier" | "number_literal" | "preproc_defined", _) => Shape::Kept,
            _ => Shape::STATEMENT,
        }
    }

    fn input_names(&self) -> &'static [&'static str] {
        &[
            "cin",
            "scanf",
            "stdin",
            "getchar",
            "getchar_unlocked",
            "read",
            "gets",
        ]
    }

    fn prepare(&self, root: Node, text: Text) -> Prepared {
        // A namespace that a missing header would have declared.
        let is_foreign = |code: &str| code.starts_with("using namespace") && !code.contains("std");
        let usings = children(root)
            .into_iter()
            .filter(|&node| is_foreign(text.of(node)));
        let usings = usings.map(|node| {
            Repair::new(RepairKind::Unused).with(node.byte_range(), [node; 2], text, "")
        });
        Prepared {
            repairs: usings.chain([without_tests(root, text)]).collect(),
            ..Prepared::default()
        }
    }

    fn is_unparsed(&self, node: Node) -> bool {
        node.kind() == "preproc_arg"
    }

    fn is_private(&self, function: Node, _text: Text) -> bool {
        !is_public(as_member(function))
    }

    fn expose(&self, function: Node, text: Text, edits: &mut Edits) {
        let is_about_int = |line: &str| {
            line.starts_with('#') && line.split_whitespace().take(3).any(|word| word == "int")
        };
        if text.0[function.start_byte()..]
            .lines()
            .map(str::trim_start)
            .any(is_about_int)
        {
            edits.supply(function.start_byte(), SAVE_INT);
        }
        let member = as_member(function);
        if !is_public(member) {
            let start = member.start_byte();
            edits.replace(start..start, "public: ", "made the entry public");
        }
        // The driver must be able to name a class of nodes that is nested beside the entry.
        for other in member.parent().map(named_children).unwrap_or_default() {
            let class = other.child_by_field_name("type");
            let class = class.filter(|class| class.child_by_field_name("body").is_some());
            if class.is_some_and(|class| NODE_CLASSES.contains(&text.field(class, "name")))
                && !is_public(other)
            {
                let start = other.start_byte();
                edits.replace(start..start, "public: ", "made the class of nodes public");
            }
        }
    }
}

/// `function` with its `template` heading, if it has one.
fn as_member(function: Node) -> Node {
    function
        .parent()
        .filter(|parent| parent.kind() == "template_declaration")
        .unwrap_or(function)
}

fn is_public(member: Node) -> bool {
    let body = member.parent();
    let Some(body) = body.filter(|parent| parent.kind() == "field_declaration_list") else {
        return true;
    };
    let access = std::iter::successors(Some(member), Node::prev_sibling)
        .find(|node| node.kind() == "access_specifier");
    match access {
        Some(access) => child_of_kind(access, "public").is_some(),
        None => body
            .parent()
            .is_some_and(|class| class.kind() == "struct_specifier"),
    }
}

/// The paths that `source` includes in quotes.
pub fn included(source: &str) -> Vec<String> {
    let text = Text(source);
    // Parsing is the slow part, and a function seldom includes anything.
    let tree = source
        .contains("include")
        .then(|| text.parse(&Cpp.parser()))
        .flatten();
    let includes = tree
        .iter()
        .flat_map(|tree| descendants(tree.root_node()))
        .filter(|node| node.kind() == "preproc_include");
    let quoted = includes.filter_map(|node| {
        text.field(node, "path")
            .strip_prefix('"')?
            .strip_suffix('"')
    });
    quoted.map(str::to_owned).collect()
}

/// A standard header that cannot be had is a misspelling, and never a matter of missing files.
fn is_standard(path: &str) -> bool {
    path.starts_with("<bits/") || path.starts_with('<') && !path.contains('.')
}

/// Whether `section` starts with `#if 0`, `#ifndef ONLINE_JUDGE`, or `#ifdef` of a name that
/// nothing defines.
fn is_switched_off(section: Node, text: Text) -> bool {
    let name = text.field(section, "name");
    let defines = |line: &str| {
        line.split_once("define")
            .is_some_and(|(_, rest)| rest.split_whitespace().next() == Some(name))
    };
    let is_undefined =
        || name != "ONLINE_JUDGE" && !name.starts_with('_') && !text.0.lines().any(defines);
    text.field(section, "condition") == "0"
        || text.of(section).starts_with("#ifndef") && name == "ONLINE_JUDGE"
        || text.of(section).starts_with("#ifdef") && is_undefined()
}

/// The tests all go together, as each would cost another run of the compiler.
fn without_tests(root: Node, text: Text) -> Repair {
    let nodes = named_children(root);
    let mut repair = Repair::new(RepairKind::Scaffolding);
    for (index, &node) in nodes.iter().enumerate() {
        let is_test = text
            .of(node)
            .split_once('(')
            .is_some_and(|(name, _)| TEST_MACROS.contains(&name.trim_end()));
        // With a string for its name, a test parses as a call and then a block.
        let last = nodes[index..]
            .iter()
            .take(2)
            .find(|part| is_test && text.of(**part).ends_with('}'));
        if let Some(last) =
            last.filter(|last| **last == node || last.kind() == "compound_statement")
        {
            repair = repair.with(node.start_byte()..last.end_byte(), [node, *last], text, "");
        }
    }
    repair
}

/// The declarator inside `declarator`, and so on down to the name.
fn layers(declarator: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(declarator), |outer| match outer.kind() {
        "reference_declarator" => outer.named_child(0),
        _ => outer.child_by_field_name("declarator"),
    })
}

fn innermost(declarator: Node) -> Node {
    layers(declarator).last().unwrap_or(declarator)
}

/// How many `*` and `[]` there are in `declarator`.
fn pointers(declarator: Option<Node>) -> usize {
    let layers = declarator.into_iter().flat_map(layers);
    let is_pointer = |kind: &&str| kind.contains("pointer") || kind.contains("array");
    layers.map(|layer| layer.kind()).filter(is_pointer).count()
}

/// Such a type cannot own its items, so the driver holds them in the usual one.
fn is_view(ty: &str) -> bool {
    ty.contains("span") || ty.ends_with("string_view")
}

fn function(node: Node, text: Text, is_template: bool) -> Option<Function> {
    let declarator = layers(node.child_by_field_name("declarator")?)
        .find(|layer| layer.kind() == "function_declarator")?;
    let full_name = text.field(declarator, "declarator");
    let (qualifier, name) = full_name
        .rsplit_once("::")
        .map_or((None, full_name), |(owner, name)| {
            (Some(owner.trim().to_owned()), name.trim())
        });
    let mut params: Vec<Param> = Vec::new();
    let mut awaits_length = false;
    for param in field_children(declarator, "parameters") {
        let (own, ty) = (
            param.child_by_field_name("declarator"),
            text.field(param, "type"),
        );
        // One pointer to a node is the node, and no array.
        let is_node = NODE_CLASSES.iter().any(|class| ty.ends_with(class));
        let held = usize::from(is_node).min(pointers(own));
        let is_pointer = pointers(own) > held;
        if !std::mem::replace(&mut awaits_length, is_pointer) {
            let ty = Some(ty).filter(|&ty| !is_template && ty != "auto" && !is_view(ty));
            let name = own.and_then(|own| text.identifier(innermost(own)));
            params.push(Param {
                name: name.unwrap_or_default().to_owned(),
                ty: ty.map_or_default(|ty| ty.to_owned() + &"*".repeat(held)),
                is_optional: param.kind() == "optional_parameter_declaration",
                is_pointer,
                ..Param::default()
            });
        }
    }
    let is_static = children(node)
        .into_iter()
        .any(|child| text.of(child) == "static");
    let is_member = std::iter::successors(node.parent(), Node::parent)
        .take(3)
        .any(|outer| outer.kind() == "field_declaration_list");
    Some(Function {
        name: name.to_owned(),
        params,
        returns: Some(text.field(node, "type"))
            .filter(|&ty| ty != "auto")
            .map(|ty| {
                ty.to_owned() + &"*".repeat(pointers(node.child_by_field_name("declarator")))
            }),
        has_receiver: !is_static && (is_member || qualifier.is_some()),
        qualifier,
        is_placeholder: false,
    })
}
