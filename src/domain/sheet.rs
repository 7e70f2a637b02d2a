//! One input as columns of atoms, one for each slot. It is the form in which inputs are built,
//! checked and edited, whatever their types.

use std::ops::{Index, IndexMut, Range};

use super::schema::{Role, Schema};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    pub values: Vec<i64>,
    /// For lengths, their running totals from 0: where each list's items start.
    starts: Vec<usize>,
    /// While an input is being built, later columns are still to come.
    pub is_drawn: bool,
}

impl Column {
    /// The positions of the items of the list at `position`.
    pub fn items(&self, position: usize) -> Range<usize> {
        self.starts[position]..self.starts[position + 1]
    }

    /// How many items all the lists have.
    pub fn total(&self) -> usize {
        self.starts.last().copied().unwrap_or(0)
    }

    /// The position of the list that holds the item at `position`.
    pub fn list_of(&self, position: usize) -> usize {
        self.starts.partition_point(|&start| start <= position) - 1
    }

    pub fn set_lengths(&mut self, lengths: impl IntoIterator<Item = usize>) {
        self.values = lengths.into_iter().map(|len| len as i64).collect();
        self.recount();
    }

    /// Must follow any change to a column of lengths.
    pub fn recount(&mut self) {
        self.starts.clear();
        self.count_on();
    }

    /// The same, if lengths have only been added.
    pub fn count_on(&mut self) {
        if self.starts.is_empty() {
            self.starts.push(0);
        }
        for index in self.starts.len() - 1..self.values.len() {
            self.starts.push(
                self.total()
                    .saturating_add(self.values[index].max(0) as usize),
            );
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet(Vec<Column>);

impl Index<usize> for Sheet {
    type Output = Column;

    fn index(&self, slot: usize) -> &Column {
        &self.0[slot]
    }
}

impl IndexMut<usize> for Sheet {
    fn index_mut(&mut self, slot: usize) -> &mut Column {
        &mut self.0[slot]
    }
}

impl Sheet {
    pub fn blank(schema: &Schema) -> Self {
        Self(vec![Column::default(); schema.slots.len()])
    }

    /// The positions that lie under `positions`, by way of these `levels`.
    pub fn under(&self, positions: Range<usize>, levels: &[usize]) -> Range<usize> {
        levels.iter().fold(positions, |positions, &level| {
            self[level].starts[positions.start]..self[level].starts[positions.end]
        })
    }

    /// The positions in the list that the indices of `path` lead to, if there is such a list.
    pub fn list_at(&self, levels: &[usize], path: &[usize]) -> Option<Range<usize>> {
        let mut positions = 0..1;
        for (&level, &index) in levels.iter().zip([0].iter().chain(path)) {
            let position = positions
                .nth(index)
                .filter(|&at| at < self[level].values.len())?;
            positions = self[level].items(position);
        }
        Some(positions)
    }

    /// Keeps these `positions` of `slot`, in this order, with all that lies under them.
    pub fn select(&mut self, schema: &Schema, slot: usize, positions: &[usize]) {
        if !self[slot].is_drawn {
            return;
        }
        self[slot].values = positions.iter().map(|&at| self[slot].values[at]).collect();
        if schema.slots[slot].role == Role::Length {
            let items: Vec<usize> = positions
                .iter()
                .flat_map(|&at| self[slot].items(at))
                .collect();
            self[slot].recount();
            schema
                .children(slot)
                .for_each(|child| self.select(schema, child, &items));
        }
    }

    /// Takes out the items of `level` that `goes`, which is given the list's position and the index in it.
    pub fn remove(&mut self, schema: &Schema, level: usize, goes: impl Fn(usize, usize) -> bool) {
        self.rearrange(schema, level, |list, len| {
            (0..len).filter(|&index| !goes(list, index)).collect()
        });
    }

    /// Gives each list of `level` the items whose indices `order` lists, given its position and length.
    pub fn rearrange(
        &mut self,
        schema: &Schema,
        level: usize,
        order: impl Fn(usize, usize) -> Vec<usize>,
    ) {
        let mut kept = Vec::new();
        for list in 0..self[level].values.len() {
            let items = self[level].items(list);
            let own = order(list, items.len());
            self[level].values[list] = own.len() as i64;
            kept.extend(own.into_iter().map(|index| items.start + index));
        }
        self[level].recount();
        schema
            .children(level)
            .for_each(|child| self.select(schema, child, &kept));
    }
}
