//! Whether any candidate can go by aligned exclusion, if an excluder need not see the cells that it takes nothing from.

use smallvec::SmallVec;

use crate::techniques::CandidateGrid;
use crate::techniques::bitboards::Bitboards;
use crate::util::bits::Bits;

/// With a fixed number of values, the loops over them are unrolled.
const MOST_VALUES: usize = 9;

/// What one candidate, taken as true, leaves of the other cells.
struct Aftermath {
    /// By value, the cells that can still hold it.
    holders: [u128; MOST_VALUES],
    /// The excluders that have two other values left: the cells that see each, and those values.
    pairs: SmallVec<[(u128, u128); 20]>,
}

/// Whether an aligned exclusion of this many cells, 2 or 3, may remove anything.
pub(in crate::techniques) fn is_promising(grid: &CandidateGrid, boards: Bitboards<'_>, size: usize) -> bool {
    let [_, undecided, wider_than_two, wider_than_three] = boards.with_more_than();
    let excluders = undecided & !if size == 2 { wider_than_two } else { wider_than_three };
    let mut before = [0; MOST_VALUES];
    let Some(used) = before.get_mut(..boards.holders.len()) else { return true };
    used.copy_from_slice(boards.holders);
    let mut after = Aftermath { holders: before, pairs: SmallVec::new() };
    undecided.ones().any(|cell| {
        let (others, peers) = (undecided ^ u128::bit(cell), boards.masks.peers[cell]);
        (excluders & peers).several()
            && grid.candidates[cell].ones().any(|value| {
                let with_value = boards.holders[value];
                let useful = excluders & peers & (with_value | if size == 2 { 0 } else { !wider_than_two });
                after.holders = before;
                after.holders[value] &= !peers;
                after.pairs.clear();
                for excluder in useful.ones() {
                    let (sight, left) = (boards.masks.peers[excluder], grid.candidates[excluder] & !u128::bit(value));
                    if left.several() {
                        after.pairs.push((sight, left))
                    } else {
                        after.holders[left.lowest()] &= !sight
                    }
                }
                after.empties_one_of(others) || size > 2 && after.blocks_two_of(others, boards)
            })
    })
}

impl Aftermath {
    #[inline]
    fn empties_one_of(&self, cells: u128) -> bool {
        self.holders.iter().fold(cells, |empty, holders| empty & !holders).any()
    }

    /// Whether two of the cells have no way left to be filled together.
    fn blocks_two_of(&self, cells: u128, boards: Bitboards<'_>) -> bool {
        let (mut once, mut twice, mut has_free_value) = (0, 0, 0);
        let mut threatened = [0; MOST_VALUES];
        for &(sight, values) in &self.pairs {
            threatened[values.lowest()] |= sight;
            threatened[values.highest()] |= sight;
        }
        for (holders, threatened) in self.holders.iter().zip(&threatened) {
            (once, twice) = (once | holders, twice | once & holders);
            has_free_value |= holders & !threatened;
        }
        // Either the two are left with the same one value, or an excluder has each of their values.
        let has_clash = |holders: &u128| {
            let alone = holders & cells & !twice;
            alone.several() && alone.ones().any(|cell| (boards.masks.peers[cell] & alone).any())
        };
        let suspects = cells & !has_free_value;
        self.holders.iter().any(has_clash)
            || suspects.several() && suspects.ones().any(|cell| self.partners_blocked_by(cell, suspects, boards).any())
    }

    /// Those of the `suspects` that every value of a cell leaves with none.
    fn partners_blocked_by(&self, cell: usize, suspects: u128, boards: Bitboards<'_>) -> u128 {
        let mut blocked = suspects & u128::below(cell);
        for own in (0..self.holders.len()).filter(|&value| self.holders[value].has(cell)) {
            if !blocked.any() {
                break;
            }
            let mut left = self.holders;
            left[own] &= !boards.masks.peers[cell];
            for &(sight, values) in self.pairs.iter().filter(|(sight, values)| sight.has(cell) && values.has(own)) {
                left[(values ^ u128::bit(own)).lowest()] &= !sight;
            }
            blocked = left.iter().fold(blocked, |empty, holders| empty & !holders);
        }
        blocked
    }
}
