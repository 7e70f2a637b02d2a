//! Inputs with their right answers.

use crate::value::Batch;

#[derive(Default)]
pub struct Cases {
    pub inputs: Batch,
    /// Empty where nothing can answer, and the case only tests for crashes, time and memory.
    pub expected: Batch,
    /// For each, whether the oracle answered rather than the reference.
    pub by_oracle: Vec<bool>,
}

impl Cases {
    /// The one input of `inputs`, with an answer that was not worked out here.
    pub fn given(inputs: Batch, expected: &[i32]) -> Self {
        Self {
            inputs,
            expected: [expected].into_iter().collect(),
            by_oracle: vec![false],
        }
    }

    pub fn unanswered(inputs: Batch) -> Self {
        Self {
            expected: std::iter::repeat_n(&[][..], inputs.len()).collect(),
            by_oracle: vec![false; inputs.len()],
            inputs,
        }
    }

    pub fn len(&self) -> usize {
        self.inputs.len()
    }

    pub fn push_from(&mut self, other: &Self, index: usize) {
        self.inputs.push(other.inputs.get(index));
        self.expected.push(other.expected.get(index));
        self.by_oracle.push(other.by_oracle[index]);
    }

    pub fn picked(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut picked = Self::default();
        indices
            .into_iter()
            .for_each(|index| picked.push_from(self, index));
        picked
    }
}
