//! Values as JSON. Reading goes by the type, so nothing is rounded or guessed.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Tree;

use super::{Type, Value, tree};
use crate::common::phrase::{clipped, grouped};

/// A JSON value, such as `[1,1,2]` or `true`. It displays as compact JSON and serialises as the
/// value itself.
// Kept as text: a tree of 100,000 coins is sixteen times larger, and a class holds many.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Json(Arc<str>);

impl Json {
    /// The compact JSON text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn is_null(&self) -> bool {
        &*self.0 == "null"
    }

    pub(crate) fn new(tree: impl Into<Tree>) -> Self {
        Self(tree.into().to_string().into())
    }

    pub(crate) fn tree(&self) -> Tree {
        serde_json::from_str(&self.0).unwrap_or_default()
    }

    /// The text, with the middle of a long list left out.
    pub(crate) fn brief(&self) -> String {
        const MOST_CHARS: usize = 160;
        if self.0.len() > MOST_CHARS
            && let Tree::Array(items) = self.tree()
            && items.len() > 16
        {
            let join = |items: &[Tree]| {
                let items: Vec<_> = items.iter().map(Tree::to_string).collect();
                clipped(&items.join(","), MOST_CHARS)
            };
            let (head, tail) = (join(&items[..8]), join(&items[items.len() - 4..]));
            return format!("[{head},…,{tail}] ({} items)", grouped(items.len()));
        }
        clipped(&self.0, MOST_CHARS)
    }

    /// How `actual` differs from this, even where [`Self::brief`] would hide that.
    pub(crate) fn departure(&self, actual: &Self) -> String {
        let whole = format!("expected {}, got {}", self.brief(), actual.brief());
        if self.brief() == *self.0 {
            return whole;
        }
        let items = |json: &Self| match json.tree() {
            Tree::Array(items) => items,
            Tree::String(text) => text
                .chars()
                .map(|letter| letter.to_string().into())
                .collect(),
            _ => Vec::new(),
        };
        let (right, wrong) = (items(self), items(actual));
        let lengths = format!(
            "expected a length of {}, got {}",
            grouped(right.len()),
            grouped(wrong.len())
        );
        match right
            .into_iter()
            .zip(wrong)
            .enumerate()
            .find(|(_, (right, wrong))| right != wrong)
        {
            Some((index, (right, wrong))) => {
                format!(
                    "at index {index}: {}",
                    Self::new(right).departure(&Self::new(wrong))
                )
            }
            None => lengths,
        }
    }
}

impl fmt::Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.tree().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Tree::deserialize(deserializer).map(Self::new)
    }
}

/// An input, by parameter name. It displays as `[1,1,2]`, or as `coins = [1,3], amount = 6` when
/// there are several parameters, with long lists abridged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedInput(IndexMap<String, Json>);

impl NamedInput {
    /// The value of the parameter called `name`.
    pub fn get(&self, name: &str) -> Option<&Json> {
        self.0.get(name)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&String, &Json)> {
        self.0.iter()
    }
}

impl FromIterator<(String, Json)> for NamedInput {
    fn from_iter<I: IntoIterator<Item = (String, Json)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl fmt::Display for NamedInput {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let show = |(name, value): (&String, &Json)| match self.0.len() {
            1 => value.brief(),
            _ => format!("{name} = {}", value.brief()),
        };
        formatter.write_str(&self.0.iter().map(show).collect::<Vec<_>>().join(", "))
    }
}

impl Type {
    pub fn write_json(&self, value: &Value) -> Tree {
        let items = value.items().iter();
        match self {
            Self::Bool => (value.atom() != 0).into(),
            Self::Int | Self::Long => value.atom().into(),
            Self::Double if value.real().is_finite() => value.real().into(),
            // JSON has no number for these.
            Self::Double => value.real().to_string().into(),
            Self::Char | Self::String | Self::Output => value.text().into(),
            Self::List(item) => items.map(|value| item.write_json(value)).collect(),
            Self::ListNode => items.map(Value::atom).collect(),
            Self::Tuple(fields) => (fields.iter().zip(items))
                .map(|(field, value)| field.write_json(value))
                .collect(),
            Self::TreeNode => tree::entries(value).into_iter().collect(),
        }
    }

    pub fn read_json(&self, json: &Tree) -> Result<Value, String> {
        let value = match (self, json) {
            (Self::Bool, Tree::Bool(truth)) => Some(Value::Atom((*truth).into())),
            (Self::Int, _) => json
                .as_i64()
                .filter(|&atom| i32::try_from(atom).is_ok())
                .map(Value::Atom),
            (Self::Long, _) => json.as_i64().map(Value::Atom),
            (Self::Double, _) => json.as_f64().map(Value::of_real),
            (Self::Char, Tree::String(text)) => {
                let letter = text.parse::<char>().ok();
                letter.map(|letter| Value::Atom(u32::from(letter).into()))
            }
            (Self::String | Self::Output, Tree::String(text)) => Some(Value::of_text(text)),
            (Self::Output, Tree::Number(number)) => Some(Value::of_text(&number.to_string())),
            (_, Tree::Array(parts)) if let Some(item) = self.item() => {
                let items = parts.iter().map(|part| item.read_json(part));
                Some(Value::Seq(items.collect::<Result<_, _>>()?))
            }
            (Self::Tuple(fields), Tree::Array(parts)) if fields.len() == parts.len() => {
                let fields = (fields.iter().zip(parts)).map(|(field, part)| field.read_json(part));
                Some(Value::Seq(fields.collect::<Result<_, _>>()?))
            }
            (Self::TreeNode, Tree::Array(parts)) => {
                let entry = |part: &Tree| match part {
                    Tree::Null => Ok(None),
                    _ => Self::Int.read_json(part).map(|value| Some(value.atom())),
                };
                tree::of_entries(&parts.iter().map(entry).collect::<Result<Vec<_>, _>>()?)
            }
            // TOML has no `null`, so an example may give its trees as a string of JSON.
            (_, Tree::String(text))
                if self.has(&Self::TreeNode)
                    && let Ok(inner @ Tree::Array(_)) = serde_json::from_str(text) =>
            {
                Some(self.read_json(&inner)?)
            }
            _ => None,
        };
        value.ok_or_else(|| {
            let wanted = match self {
                Self::Bool => "true or false".to_owned(),
                Self::Int => "a 32-bit integer".to_owned(),
                Self::Long => "a 64-bit integer".to_owned(),
                Self::Char => "a string of one character".to_owned(),
                Self::TreeNode => "a tree in level order, such as [1,null,2]".to_owned(),
                Self::Output => "the output as a string".to_owned(),
                other => format!("a {other}"),
            };
            let found = clipped(&json.to_string(), 40);
            format!("expected {wanted}, found {found}")
        })
    }

    /// `value` with each of its strings trimmed.
    pub fn trimmed(&self, value: &Value) -> Value {
        let items = value.items().iter();
        match self {
            Self::String => Value::of_text(value.text().trim()),
            Self::List(item) => Value::Seq(items.map(|value| item.trimmed(value)).collect()),
            _ => value.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn nothing_is_rounded_or_guessed() {
        for (ty, tree) in [
            ("int", json!(1.0)),
            ("int", json!(1_i64 << 31)),
            ("bool", json!(1)),
            ("list<int>", json!([null])),
        ] {
            assert!(
                ty.parse::<Type>().unwrap().read_json(&tree).is_err(),
                "{tree} is no {ty}"
            );
        }
    }

    #[test]
    fn a_difference_that_abridging_would_hide_is_spelt_out() {
        let long = "x".repeat(300);
        let departure = |right: Tree, wrong: Tree| Json::new(right).departure(&Json::new(wrong));
        assert_eq!(departure(json!([1]), json!([2])), "expected [1], got [2]");
        assert_eq!(
            departure(json!(long), json!(long.clone() + "x")),
            "expected a length of 300, got 301"
        );
        let [right, wrong] = ["a", "b"].map(|last| json!(["", long.clone() + last]));
        assert_eq!(
            departure(right, wrong),
            r#"at index 1: at index 300: expected "a", got "b""#
        );
    }
}
