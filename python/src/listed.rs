//! Grids as Python lists.

use ninefold::{Cell, Grid, Rules, ValueSet};

/// In reading order. An ordinary square has 0 for a blank. Any other board has its true values, with `None` for a blank
/// or no cell, and then its extra cells.
pub fn values(rules: &Rules, grid: &Grid) -> Vec<Option<u8>> {
    if rules.is_ordinary() { grid.values().iter().copied().map(Some).collect() } else { rules.board().values_in(grid) }
}

/// An entry for each place, laid out as [`values`] are. `entry` takes a cell's index in the square.
pub fn for_each_cell<T>(rules: &Rules, entry: impl Fn(usize) -> Vec<T>) -> Vec<Vec<T>> {
    let board = rules.board();
    let of = |place: Cell| if board.contains(place) { entry(place.index(rules.side())) } else { Vec::new() };
    board.places().into_iter().map(of).collect()
}

/// The true values of each cell's candidates.
pub fn candidates(rules: &Rules, candidates: &[ValueSet]) -> Vec<Vec<u8>> {
    for_each_cell(rules, |cell| candidates[cell].iter().map(|number| rules.board().value(number)).collect())
}
