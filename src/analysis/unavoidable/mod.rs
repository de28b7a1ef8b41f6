//! The minimal unavoidable sets of a full grid, up to some size.

mod disjoint;
mod trades;

use std::collections::BTreeSet;

use super::{Analyst, Improper, Undecided};
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::util::budget::Meter;
use trades::Trades;

/// A list ends with the size at which it passes this many sets, which bounds its memory.
const MOST_SETS: usize = 1_000_000;

/// The cells in which other solutions differ from a grid. A proper puzzle has a clue in each such set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unavoidable {
    /// The full grid.
    pub solution: Grid,
    /// The minimal sets, by size and then in reading order.
    pub sets: Vec<Vec<Cell>>,
    /// They are all that have at most this many cells.
    pub max_cells: usize,
    /// The places in `sets` of the most that were found to share no cell. No proper puzzle has fewer clues than that.
    pub disjoint: Vec<usize>,
    /// Whether no more of the listed sets can be disjoint.
    pub disjoint_is_most: bool,
    /// Why `max_cells` is less than was asked for, if it is.
    pub cut_short: Option<Undecided>,
}

impl Analyst {
    /// The minimal unavoidable sets of a full grid, or of a proper puzzle's solution, that have at most `max_cells`
    /// cells. The default is 16 for a grid up to 4x4, 12 up to 9x9, and 8 above.
    ///
    /// ```
    /// let found = ninefold::analysis::Analyst::new().unavoidable(&"1234 3412 2143 4321".parse()?, Some(4))?;
    /// assert_eq!((found.sets.len(), found.disjoint.len()), (8, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn unavoidable(&mut self, puzzle: &Puzzle, max_cells: Option<usize>) -> Result<Unavoidable, Improper> {
        puzzle.rules().require_ordinary("the search for unavoidable sets").map_err(Undecided::Unsupported)?;
        let mut meter = self.budget.start();
        let full = puzzle.with_grid(self.only_solution(puzzle)?);
        let (side, cells) = (full.side(), full.rules().cells());
        let wanted = max_cells.unwrap_or(match side {
            ..=4 => 16,
            5..=9 => 12,
            _ => 8,
        });
        let (mut sets, mut max_cells) = (Vec::new(), 0);
        let cut_short = list(&full, wanted.min(cells), &mut meter, &mut sets, &mut max_cells).err();
        let (disjoint, disjoint_is_most) = disjoint::most_disjoint(&sets, cells, &meter);
        let sets = sets.iter().map(|set| set.iter().map(|&cell| Cell::at(cell.into(), side)).collect()).collect();
        Ok(Unavoidable { solution: full.grid().clone(), sets, max_cells, disjoint, disjoint_is_most, cut_short })
    }
}

/// Adds the sets of one size after another, so that the list is whole up to the size that is `done`.
fn list(
    full: &Puzzle,
    most: usize,
    meter: &mut Meter,
    sets: &mut Vec<Vec<u16>>,
    done: &mut usize,
) -> Result<(), Undecided> {
    let mut trades = Trades::new(full);
    // For each cell, the places of the sets that start there.
    let mut starting = vec![Vec::<usize>::new(); full.rules().cells()];
    for size in 1..=most {
        if sets.len() > MOST_SETS {
            return Err(Undecided::Failed("a list ends once it has a million sets".to_owned()));
        }
        let mut new = BTreeSet::new();
        trades.search(size, meter, &mut |cells| {
            let mut smaller = cells.iter().flat_map(|&cell| &starting[usize::from(cell)]);
            if cells.len() == size && !smaller.any(|&set| sets[set].iter().all(|cell| cells.contains(cell))) {
                let mut set = cells.to_vec();
                set.sort_unstable();
                new.insert(set);
            }
        })?;
        for set in new {
            starting[usize::from(set[0])].push(sets.len());
            sets.push(set);
        }
        *done = size;
    }
    Ok(())
}
