//! Trees and linked lists, in the form that LeetCode gives them to Rust.

use std::cell::RefCell;
use std::rc::Rc;

use super::solution::{Answer, Argument, Declared, Parameter};
use crate::domain::MOST_ATOMS;
use crate::value::Type;
use crate::value::tree::{LEFT, RIGHT};

/// A node of a binary tree. A `TreeNode` parameter or answer is an `Option<Rc<RefCell<TreeNode>>>`.
#[derive(Debug, PartialEq, Eq)]
pub struct TreeNode {
    /// Its value.
    pub val: i32,
    /// Its left child.
    pub left: Branch,
    /// Its right child.
    pub right: Branch,
}

/// A node of a linked list. A `ListNode` parameter or answer is an `Option<Box<ListNode>>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListNode {
    /// Its value.
    pub val: i32,
    /// The rest of the list.
    pub next: Option<Box<ListNode>>,
}

type Branch = Option<Rc<RefCell<TreeNode>>>;

impl TreeNode {
    /// A leaf.
    pub fn new(val: i32) -> Self {
        Self {
            val,
            left: None,
            right: None,
        }
    }
}

impl ListNode {
    /// A last node.
    pub fn new(val: i32) -> Self {
        Self { val, next: None }
    }
}

impl Answer for Branch {
    fn fits(ty: &Type) -> bool {
        *ty == Type::TreeNode
    }

    fn put(&self, words: &mut Vec<i32>) {
        let (count, mut nodes, mut next) = (words.len(), Vec::from_iter(self.clone()), 0);
        words.push(0);
        // Nodes that form a cycle must come to an end too.
        while let Some(node) = nodes.get(next).cloned().filter(|_| next <= MOST_ATOMS) {
            let TreeNode { val, left, right } = &*node.borrow();
            words.extend([
                *val,
                (i64::from(left.is_some()) * LEFT + i64::from(right.is_some()) * RIGHT) as i32,
            ]);
            nodes.extend(left.iter().chain(right).cloned());
            next += 1;
        }
        words[count] = next as i32;
    }
}

impl Parameter for Branch {
    fn declared() -> Declared {
        Type::TreeNode.into()
    }
    fn read(ty: &Type, words: &mut &[i32]) -> Self {
        let (tree, mut below) = (ty.decode(words)?, std::collections::VecDeque::new());
        // From the last node back, each one's children are the earliest that have no parent yet.
        for node in tree.items().iter().rev() {
            let [val, children] = [0, 1].map(|part| node.items()[part].atom());
            let [right, left] = [RIGHT, LEFT]
                .map(|side| (children & side != 0).then(|| below.pop_front()).flatten());
            below.push_back(Rc::new(RefCell::new(TreeNode {
                val: val as i32,
                left,
                right,
            })));
        }
        below.pop_front()
    }
}

impl Answer for Option<Box<ListNode>> {
    fn fits(ty: &Type) -> bool {
        *ty == Type::ListNode
    }

    fn put(&self, words: &mut Vec<i32>) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.next.as_deref());
        words.push(nodes.clone().count() as i32);
        words.extend(nodes.map(|node| node.val));
    }
}

impl Parameter for Option<Box<ListNode>> {
    fn declared() -> Declared {
        Type::ListNode.into()
    }
    fn read(ty: &Type, words: &mut &[i32]) -> Self {
        let list = ty.decode(words)?;
        list.items().iter().rfold(None, |next, item| {
            Some(Box::new(ListNode {
                val: item.atom() as i32,
                next,
            }))
        })
    }
}

impl Argument for Branch {}
impl Argument for Option<Box<ListNode>> {}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn there_and_back<T: Parameter>(ty: Type, given: serde_json::Value) -> T {
        let (mut words, mut again) = (Vec::new(), Vec::new());
        ty.encode(&ty.read_json(&given).unwrap(), &mut words);
        let value = T::read(&ty, &mut &words[..]);
        value.put(&mut again);
        assert_eq!(again, words);
        value
    }

    #[test]
    fn nodes_reach_a_closure_and_come_back() {
        let root =
            there_and_back::<Branch>(Type::TreeNode, json!([1, 2, 3, null, 4, 5, 6, 7])).unwrap();
        assert_eq!(root.borrow().right.as_ref().unwrap().borrow().val, 3);
        let head = there_and_back::<Option<Box<ListNode>>>(Type::ListNode, json!([4, 5])).unwrap();
        assert_eq!((head.val, head.next), (4, Some(Box::new(ListNode::new(5)))));
    }
}
