//! A hash that equivalent classic puzzles share, which is many times cheaper than the minlex form.

use crate::model::Grid;
use crate::util::bits::Bits;

/// More tell few more puzzles apart.
const REFINEMENTS: usize = 3;

/// Colour refinement: a clue's colour is a hash of those of its value, box, row and column, and theirs are the sums of their
/// clues' colours. No step tells rows from columns or depends on any order, so no rearrangement changes the result.
pub(crate) fn invariant(grid: &Grid) -> u64 {
    // Each clue's places in `colours`: its value, box, row, column, band and stack.
    let (mut clues, mut count) = ([[0u8; 6]; 81], 0);
    for (clue, cell) in clues.iter_mut().zip(grid.filled_cells().ones()) {
        let (row, column) = (cell as u8 / 9, cell as u8 % 9);
        *clue = [grid[cell], 10 + row / 3 * 3 + column / 3, 20 + row, 30 + column, 40 + row / 3, 43 + column / 3];
        count += 1;
    }
    let (mut colours, mut total) = ([0u64; 64], 0u64);
    for _ in 0..REFINEMENTS {
        let before = std::mem::replace(&mut colours, [0; 64]);
        for clue in &clues[..count] {
            let [value, region, row, column, band, stack] = clue.map(|place| before[usize::from(place) % 64]);
            let lines = mix(row ^ band.rotate_left(21)).wrapping_add(mix(column ^ stack.rotate_left(21)));
            let colour = mix(lines ^ value.rotate_left(13) ^ region.rotate_left(34));
            for &place in clue {
                let sum = &mut colours[usize::from(place) % 64];
                *sum = sum.wrapping_add(colour);
            }
            total = total.wrapping_add(colour);
        }
    }
    total
}

fn mix(word: u64) -> u64 {
    let product = (word ^ word >> 29 ^ 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::io::format::Reader;

    #[test]
    fn equivalent_puzzles_share_it_and_few_others_do() {
        let set =
            Reader::new(crate::io::catalog::Dataset::named("seventeen").unwrap().open().unwrap(), Default::default());
        let mut seen = HashSet::new();
        for (entry, seed) in set.zip(0..) {
            let puzzle = entry.unwrap().into_puzzle();
            assert_eq!(invariant(puzzle.grid()), invariant(puzzle.shuffled(seed).unwrap().grid()), "{puzzle}");
            seen.insert(invariant(puzzle.grid()));
        }
        assert!(seen.len() >= 295, "{} of 300", seen.len());
    }
}
