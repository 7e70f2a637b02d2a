//! What a solver's source tells a search about it.

/// The constants that are written in it, in source order and each once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Literals {
    pub numbers: Vec<i64>,
    /// Lists of numbers, and strings as their code points.
    pub sequences: Vec<Vec<i64>>,
}

/// A stretch of code that is counted each time it is entered. One count is one *step*.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub line: usize,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    not(feature = "workers"),
    expect(dead_code, reason = "a closure has no source")
)]
pub enum Place {
    /// It is a function's body, or is otherwise not worth naming if it never runs.
    Apart,
    /// At the top level of a whole program.
    Top,
    /// In the block with this index.
    Inside(usize),
}

/// The first lines of the blocks that did not run although the code around them did.
pub fn never_run(blocks: &[Block], has_run: &[bool]) -> Vec<usize> {
    let was_passed_by = |block: &Block| match block.place {
        Place::Apart => false,
        Place::Top => true,
        Place::Inside(outer) => has_run[outer],
    };
    let unrun = blocks
        .iter()
        .zip(has_run)
        .filter(|&(block, &ran)| !ran && was_passed_by(block));
    let mut lines: Vec<usize> = unrun.map(|(block, _)| block.line).collect();
    lines.dedup();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outermost_unrun_block_of_a_used_function_is_named() {
        let places = [
            Place::Apart,
            Place::Inside(0),
            Place::Inside(1),
            Place::Apart,
            Place::Inside(3),
        ];
        let blocks: Vec<_> = (1..)
            .zip(places)
            .map(|(line, place)| Block { line, place })
            .collect();
        assert_eq!(never_run(&blocks, &[true, false, false, false, false]), [2]);
    }
}
