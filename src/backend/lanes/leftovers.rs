//! Pairs of sets of cells that hold the same values, so that a value missing from either goes from both.
//!
//! Some houses hold the same values as any others of the same number. Take away the cells that they share, and so do the
//! *leftovers*. With one house on each side, this is the reasoning on lines against boxes.

use super::layout::Cells;
use crate::util::bits::Bits;

/// `houses` are the rows, the columns, the regions, and then all others. Pairs among the first `covered` are left out.
pub(super) fn of(houses: &[Cells], side: usize, covered: usize, is_jigsaw: bool) -> Vec<[Cells; 2]> {
    let mut pairs = Vec::new();
    let mut add = |a: Cells, b: Cells| {
        // Larger leftovers so seldom lack a value that they cost more than they save.
        if (1..=2 * side / 3).contains(&(a & !b).count()) {
            pairs.push([a & !b, b & !a]);
        }
    };
    // A row and a column share only one cell.
    for (at, &house) in houses.iter().enumerate().skip(covered.max(2 * side)) {
        houses[..at].iter().for_each(|&other| add(house, other));
    }
    if is_jigsaw {
        let (union, mut pieces) =
            (|sets: &[Cells]| sets.iter().fold(0, |all, set| all | set), houses[2 * side..3 * side].to_vec());
        for lines in houses[..2 * side].chunks(side) {
            // The first few lines, against as many of the pieces that lie most in them.
            for count in 2..side - 1 {
                let strip = union(&lines[..count]);
                pieces.sort_by_cached_key(|piece| (piece & !strip).count());
                add(strip, union(&pieces[..count]));
            }
        }
    }
    pairs
}
