//! The checker: the givens, the houses, and each rule's own predicate. It reads none of the constraints that solvers see.

use smallvec::{SmallVec, smallvec};

use super::Puzzle;
use super::rules::BOARD;
use crate::constraint::Role;
use crate::model::{Cell, Grid, Regions};
use crate::rules::{Breach, Check};

/// A way in which a grid fails a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Violation {
    #[error("the grid is {found}x{found}, not {expected}x{expected}")]
    WrongSide { expected: usize, found: usize },
    #[error("{cell} is blank")]
    Blank { cell: Cell },
    #[error("{cell} holds {found}, not its given {given}")]
    GivenChanged { cell: Cell, given: u8, found: u8 },
    #[error("{value} is ruled out at {cell}")]
    Excluded { cell: Cell, value: u8 },
    #[error("{value} at {first} and {second}, in one {role}")]
    Repeat { value: u8, first: Cell, second: Cell, role: Role },
    #[error("the {rule} rule is broken at {}", Cell::list(cells))]
    Broken { rule: &'static str, cells: Vec<Cell> },
}

impl Violation {
    /// The cells at fault.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::WrongSide { .. } => Vec::new(),
            Self::Blank { cell } | Self::GivenChanged { cell, .. } | Self::Excluded { cell, .. } => vec![*cell],
            Self::Repeat { first, second, .. } => vec![*first, *second],
            Self::Broken { cells, .. } => cells.clone(),
        }
    }
}

pub(super) fn solution(puzzle: &Puzzle, grid: &Grid) -> Result<(), Violation> {
    let side = puzzle.side();
    if grid.side() != side {
        return Err(Violation::WrongSide { expected: side, found: grid.side() });
    }
    for (index, (&given, &found)) in puzzle.grid().values().iter().zip(grid.values()).enumerate() {
        if found == 0 && puzzle.rules().board().contains(Cell::at(index, side)) {
            return Err(Violation::Blank { cell: Cell::at(index, side) });
        }
        if given != 0 && given != found {
            let [given, found] = [given, found].map(|number| puzzle.rules().board().value(number));
            return Err(Violation::GivenChanged { cell: Cell::at(index, side), given, found });
        }
    }
    broken(puzzle, grid).into_iter().next().map_or(Ok(()), Err)
}

/// The rules that the filled cells of `grid` break. A rule with a blank cell is not yet broken.
pub(super) fn broken(puzzle: &Puzzle, grid: &Grid) -> Vec<Violation> {
    let name = |cell| Cell::at(cell, puzzle.side());
    let mut violations = Vec::new();
    for &(cell, values) in puzzle.givens().excluded() {
        if values.contains(grid[cell]) {
            violations.push(Violation::Excluded { cell: name(cell), value: puzzle.rules().board().value(grid[cell]) });
        }
    }
    let (regions, extras) = (puzzle.rules().regions(), puzzle.rules().extras());
    let context = puzzle.rules().context();
    if !puzzle.rules().is_ordinary() {
        let misfits = puzzle.rules().board().misfits(grid);
        violations.extend(misfits.map(|place| Violation::Broken { rule: BOARD, cells: vec![place] }));
    }
    if !puzzle.rules().is_ordinary() || has_repeat_in_a_house(regions, grid) {
        check_houses(&mut Check::new(&context, grid, &mut |breach| record(breach, "house", &mut violations)));
    }
    for rule in extras {
        rule.check(&mut Check::new(&context, grid, &mut |breach| record(breach, rule.name(), &mut violations)));
    }
    violations
}

/// Nearly every grid that is checked is right, so this one pass comes before any search for the culprits.
fn has_repeat_in_a_house(regions: &Regions, grid: &Grid) -> bool {
    let side = regions.side();
    // A bit for each value seen, in each column and then in each region.
    let mut seen: SmallVec<[u128; 18]> = smallvec![0; 2 * side];
    let (in_columns, in_regions) = seen.split_at_mut(side);
    let mut repeated = 0;
    for (values, labels) in grid.values().chunks_exact(side).zip(regions.labels().chunks_exact(side)) {
        let mut in_row = 0;
        for ((&value, &label), in_column) in values.iter().zip(labels).zip(in_columns.iter_mut()) {
            let (bit, in_region) = (1u128 << value, &mut in_regions[usize::from(label)]);
            repeated |= bit & (in_row | *in_column | *in_region);
            in_row |= bit;
            *in_column |= bit;
            *in_region |= bit;
        }
    }
    // Bit 0 is the blank, which may repeat.
    repeated > 1
}

fn check_houses(check: &mut Check) {
    let board = check.board;
    for (houses, role) in [(board.rows(), Role::Row), (board.columns(), Role::Column), (board.regions(), Role::Region)]
    {
        houses.iter().for_each(|cells| check.all_differ(cells, role));
    }
}

/// A repeat is left out if an earlier group has already named the same two cells.
fn record(breach: Breach, rule: &'static str, violations: &mut Vec<Violation>) {
    match breach {
        Breach::Broken(cells) => violations.push(Violation::Broken { rule, cells: cells.to_vec() }),
        Breach::Repeat { value, first, second, role } => {
            let is_same = |known: &Violation| matches!(known, Violation::Repeat { first: a, second: b, .. } if (*a, *b) == (first, second));
            if !violations.iter().any(is_same) {
                violations.push(Violation::Repeat { value, first, second, role });
            }
        }
    }
}
