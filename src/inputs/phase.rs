//! The named parts of a search. Each has its own allowance of time, and its own count in a result.

use crate::common::rng::Rng;

/// Heavy inputs are run in chunks of this many, and however slow a solver is it gets one chunk.
pub const HEAVY_CHUNK: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase {
    pub name: &'static str,
    /// Picks the phase's random numbers, so each has its own. A change alters what every seed gives.
    pub stream: u8,
    /// Whether its inputs are there to find the limits of time and memory.
    pub is_heavy: bool,
}

impl Phase {
    /// The problem's examples and the saved cases.
    pub const EXAMPLES: Self = Self {
        name: "examples",
        stream: 0,
        is_heavy: false,
    };
    pub const SMALL: Self = Self {
        name: "small",
        stream: 1,
        is_heavy: false,
    };
    pub const EDGES: Self = Self {
        name: "edge",
        stream: 2,
        is_heavy: false,
    };
    /// What the problem's own generator makes.
    pub const GENERATED: Self = Self {
        name: "generated",
        stream: 6,
        is_heavy: false,
    };

    pub const RANDOM: Self = Self {
        name: "random",
        stream: 3,
        is_heavy: false,
    };
    pub const LARGEST: Self = Self {
        name: "largest",
        stream: 4,
        is_heavy: true,
    };
    /// The largest inputs, where nothing can say what their answers are.
    pub const UNCHECKED: Self = Self {
        name: "unchecked",
        stream: 5,
        is_heavy: true,
    };

    /// What the solver's source, its answers and its branches suggest.
    pub const GUIDED: Self = Self {
        name: "guided",
        stream: 8,
        is_heavy: false,
    };
    /// What takes the solver the most steps.
    pub const COSTLY: Self = Self {
        name: "costly",
        stream: 9,
        is_heavy: true,
    };

    pub fn rng(self, seed: u64, round: usize) -> Rng {
        let stream = u64::from(self.stream);
        Rng::new(
            seed,
            (stream / 8) << 56 | (round as u64) << 3 | (stream % 8),
        )
    }
}
