//! Inputs and answers: their types, their encodings and the order "smaller".

mod batch;
mod json;
pub mod tree;
mod types;
pub mod words;

pub use batch::Batch;
pub use json::{Json, NamedInput};
pub use types::Type;

/// A value of any [`Type`]. Booleans, numbers and characters are atoms, and all else is a sequence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Atom(i64),
    Seq(Vec<Value>),
}

/// One value for each parameter.
pub type Input = Vec<Value>;

impl Value {
    pub fn of_atoms<T: Into<i64>>(atoms: impl IntoIterator<Item = T>) -> Self {
        Self::Seq(
            atoms
                .into_iter()
                .map(|atom| Self::Atom(atom.into()))
                .collect(),
        )
    }

    pub fn of_text(text: &str) -> Self {
        Self::of_atoms(text.chars().map(u32::from))
    }

    /// The atom is the real's sign and magnitude, so that atoms are in the order of their reals.
    pub fn of_real(real: f64) -> Self {
        let magnitude = real.abs().to_bits() as i64;
        Self::Atom(if real < 0.0 { -magnitude } else { magnitude })
    }

    pub fn real(&self) -> f64 {
        f64::from_bits(self.atom().unsigned_abs()).copysign(self.atom() as f64)
    }

    /// The atom, or 0 for a sequence.
    pub fn atom(&self) -> i64 {
        match self {
            Self::Atom(atom) => *atom,
            Self::Seq(_) => 0,
        }
    }

    /// The items, or none for an atom.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Atom(_) => &[],
            Self::Seq(items) => items,
        }
    }

    pub fn items_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Atom(_) => &mut [],
            Self::Seq(items) => items,
        }
    }

    /// The length of the longest sequence in it.
    pub fn longest(&self) -> usize {
        self.items()
            .iter()
            .map(Self::longest)
            .fold(self.items().len(), usize::max)
    }

    /// A string or a character.
    pub fn text(&self) -> String {
        let letter = |item: &Self| char::from_u32(item.atom() as u32);
        match self {
            Self::Atom(_) => letter(self).into_iter().collect(),
            Self::Seq(items) => items.iter().filter_map(letter).collect(),
        }
    }

    /// Every atom, in reading order.
    pub fn atoms_mut(&mut self) -> Vec<&mut i64> {
        fn collect<'a>(value: &'a mut Value, atoms: &mut Vec<&'a mut i64>) {
            match value {
                Value::Atom(atom) => atoms.push(atom),
                Value::Seq(items) => items.iter_mut().for_each(|item| collect(item, atoms)),
            }
        }
        let mut atoms = Vec::new();
        collect(self, &mut atoms);
        atoms
    }
}

/// What "smaller" compares before it falls back on lexicographic order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub elements: usize,
    magnitude: u128,
}

impl Size {
    pub fn of(values: &[Value]) -> Self {
        let mut size = Self::default();
        size.add(values);
        size
    }

    fn add(&mut self, values: &[Value]) {
        for value in values {
            match value {
                Value::Atom(atom) => self.magnitude += u128::from(atom.unsigned_abs()),
                Value::Seq(items) => {
                    self.elements += items.len();
                    self.add(items);
                }
            }
        }
    }
}

/// Fewer elements, then a smaller sum of absolute values, then lexicographic order.
pub fn is_smaller(left: &[Value], right: &[Value]) -> bool {
    (Size::of(left), left) < (Size::of(right), right)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smaller_is_fewer_elements_then_less_magnitude_then_earlier() {
        let rising = [vec![9], vec![0, -1], vec![1, 0], vec![-2, 0], vec![0, 0, 0]]
            .map(|row| [Value::of_atoms(row)]);
        assert!(
            rising.is_sorted_by(|left, right| is_smaller(left, right) && !is_smaller(right, left))
        );
    }

    #[test]
    fn size_counts_every_level_of_nesting() {
        let deep = Value::Seq(vec![
            Value::Seq(vec![Value::of_text("abc")]),
            Value::Seq(Vec::new()),
        ]);
        assert_eq!((deep.longest(), Size::of(&[deep]).elements), (3, 6));
    }
}
