//! The lists and atoms of some parameters, under the names that constraints have for them.

use super::Param;
use super::notation::Term;
use crate::value::Type;

/// Such as `edges`, `edges[i]` or `edges[i][0]`. A tuple is only its fields.
pub struct Part {
    pub name: String,
    pub ty: Type,
    /// From the input down: a position, or `None` for every item.
    pub path: Vec<Option<usize>>,
}

/// Each comes before those inside it.
pub fn parts(params: &[Param]) -> Vec<Part> {
    let is_free = |index: &&str| params.iter().all(|param| param.name != *index);
    let indices: Vec<&str> = Term::INDEX_NAMES.into_iter().filter(is_free).collect();
    let mut parts = Vec::new();
    for (position, Param { name, ty }) in params.iter().cloned().enumerate() {
        Part {
            name,
            ty,
            path: vec![Some(position)],
        }
        .add(&indices, &mut parts);
    }
    parts
}

impl Part {
    /// How many lists it is inside.
    pub fn depth(&self) -> usize {
        self.path.iter().filter(|step| step.is_none()).count()
    }

    fn inner(&self, index: impl std::fmt::Display, ty: &Type, steps: &[Option<usize>]) -> Self {
        Self {
            name: format!("{}[{index}]", self.name),
            ty: ty.clone(),
            path: [&self.path, steps].concat(),
        }
    }

    fn add(self, indices: &[&str], parts: &mut Vec<Self>) {
        let (index, others) = indices.split_first().unwrap_or((&"*", &[]));
        let item = match &self.ty {
            Type::Tuple(fields) => {
                for (column, field) in fields.iter().enumerate() {
                    self.inner(column, field, &[Some(column)])
                        .add(indices, parts);
                }
                return;
            }
            Type::String | Type::Output => Some(self.inner(index, &Type::Char, &[None])),
            Type::TreeNode => Some(self.inner(index, &Type::Int, &[None, Some(0)])),
            other => other.item().map(|item| self.inner(index, item, &[None])),
        };
        parts.push(self);
        item.into_iter().for_each(|item| item.add(others, parts));
    }
}
