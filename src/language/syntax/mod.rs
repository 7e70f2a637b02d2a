//! Finds the versions of an entry function in a source file, and makes each one buildable alone.
//!
//! A file runs as it was written wherever it can. This module only lists what could be set aside,
//! and the compiler or interpreter shows what has to be. Every edit keeps each line where it was,
//! so that messages carry the user's own line numbers.

mod counters;
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command needs the types")
)]
mod declared;
mod draft;
mod edits;
mod file;
mod find;
mod literals;
mod names;
mod needs;
pub(super) mod node;
mod outline;
mod prose;
mod split;
mod supplied;
#[cfg(test)]
mod tests;
mod type_names;
mod unit;
mod versions;

use tree_sitter::Node;

pub use counters::{Counting, with_counters};
#[cfg(feature = "cli")]
pub use declared::Returns;
pub use declared::{Declared, declared_signatures};
pub use edits::Edit;
pub use find::{Found, find, is_solution};
pub use literals::literals;
pub use unit::Unit;

pub(super) use edits::Edits;
pub(super) use names::{Binding, Target};
pub(super) use supplied::{Origin, node_types};
pub(super) use unit::{Repair, RepairKind};

use node::Text;

/// The class that online judges call.
const JUDGED_CLASS: &str = "Solution";
/// The classes that they supply.
pub(super) const NODE_CLASSES: [&str; 2] = ["TreeNode", "ListNode"];

/// What the shared analysis needs to know about one language.
pub trait Grammar: Sync {
    fn parser(&self) -> tree_sitter::Language;

    /// What a statement, or a member of a scope, is.
    fn classify<'t>(&self, node: Node<'t>, text: Text) -> Shape<'t>;

    /// Names that give away reading standard input.
    fn input_names(&self) -> &'static [&'static str];

    /// What the language itself calls for, whichever version is judged.
    fn prepare(&self, _root: Node, _text: Text) -> Prepared {
        Prepared::default()
    }

    /// What `node` does with names. Only a language that runs statements as it loads must say.
    fn binding<'t>(&self, _node: Node<'t>) -> Option<Binding<'t>> {
        None
    }

    /// What a part of a pattern that is assigned to stands for, unless it is plain.
    fn target(&self, _part: Node) -> Option<Target> {
        None
    }

    /// Whether `node` is code that the parser leaves as one piece of text, such as a macro's body.
    fn is_unparsed(&self, _node: Node) -> bool {
        false
    }

    /// Whether an identifier stands for something in scope, as a member's name does not.
    fn is_variable(&self, _identifier: Node) -> bool {
        true
    }

    /// What makes a file of a fragment that could not be built, such as methods without their class.
    fn rewritten(&self, _root: Node, _text: Text) -> Option<Edits> {
        None
    }

    /// Whether `function` is marked as not for use from outside.
    fn is_private(&self, _function: Node, _text: Text) -> bool {
        false
    }

    /// The comment that may give the types of `function`, in a language that need not declare them.
    fn documentation<'s>(&self, _function: Node, _text: Text<'s>) -> &'s str {
        ""
    }

    /// Lets a driver call `function`.
    fn expose(&self, _function: Node, _text: Text, _edits: &mut Edits) {}

    /// For a language that runs top-level statements as it loads: a statement that does nothing.
    fn empty_statement(&self) -> Option<&'static str> {
        None
    }
}

#[derive(Default)]
pub struct Prepared {
    pub edits: Edits,
    /// Those that are finer than setting a whole item aside.
    pub repairs: Vec<Repair>,
    /// Whether the file shows that it belongs with others, which cannot be had.
    pub is_excerpt: bool,
}

pub enum Shape<'t> {
    /// An import that may be of something which cannot be had, with the names that it is known to bring.
    Import {
        names: Vec<String>,
        keys: Vec<String>,
    },
    Function(Function),
    Scope(Scope, Node<'t>),
    /// A wrapper whose children are what matters, such as a conditional section.
    Transparent(Node<'t>),
    /// Belongs to the next item, as an attribute or comment does.
    Prefix,
    /// Stays in every version.
    Kept,
    /// Defines these variables, if any. Two that share a key cannot coexist.
    Other {
        names: Vec<String>,
        keys: Vec<String>,
    },
}

impl Shape<'_> {
    pub const STATEMENT: Self = Self::Other {
        names: Vec::new(),
        keys: Vec::new(),
    };
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    /// Without the receiver.
    pub params: Vec<Param>,
    /// The declared type, if there is one.
    pub returns: Option<String>,
    /// Whether it needs an instance to be called on.
    pub has_receiver: bool,
    /// The owner, where the definition names it rather than sits inside it.
    pub qualifier: Option<String>,
    /// Whether the body only marks a place for subclasses.
    pub is_placeholder: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Param {
    pub name: String,
    /// The declared type, or empty.
    pub ty: String,
    /// Its name, in a language that needs no type.
    pub untyped_name: Option<String>,
    pub is_optional: bool,
    /// A C array: a pointer, with its length as the next argument.
    pub is_pointer: bool,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub name: String,
    pub kind: ScopeKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScopeKind {
    Class,
    AbstractClass,
    /// Adds members to a type that is declared elsewhere.
    Extension,
    /// A namespace, module or plain object: its members are reached without an instance.
    Namespace,
}

/// How to reach one version's entry.
#[derive(Clone, Debug)]
pub struct Call {
    /// The scopes around it, outermost first.
    pub path: Vec<Scope>,
    pub function: Function,
}

impl Call {
    /// The names of the scopes and then the qualifier.
    pub fn owner(&self) -> Vec<&str> {
        let names = self
            .path
            .iter()
            .map(|scope| scope.name.as_str())
            .chain(self.function.qualifier.as_deref());
        names.filter(|name| !name.is_empty()).collect()
    }

    /// The entry, in a language that joins names with dots and makes instances with `new`.
    pub fn dotted(&self) -> String {
        let (owner, name) = (self.owner().join("."), &self.function.name);
        match (owner.is_empty(), self.function.has_receiver) {
            (true, _) => name.clone(),
            (false, true) => format!("new {owner}().{name}"),
            (false, false) => format!("{owner}.{name}"),
        }
    }
}
