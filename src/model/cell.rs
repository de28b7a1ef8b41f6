//! A cell's name, as people write it.

use std::fmt;
use std::str::FromStr;

use super::ModelError;

/// A position in a grid, written `r2c4`. Solvers use the index in reading order instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cell {
    /// The row, counted from 0.
    pub row: u8,
    /// The column, counted from 0.
    pub column: u8,
}

impl Cell {
    /// The cell at `index` in reading order.
    pub fn at(index: usize, side: usize) -> Self {
        Self { row: (index / side) as u8, column: (index % side) as u8 }
    }

    /// The cell's index in reading order.
    pub fn index(self, side: usize) -> usize {
        usize::from(self.row) * side + usize::from(self.column)
    }

    /// The cell `down` rows and `right` columns away, if that is on the grid.
    pub(crate) fn step(self, down: i8, right: i8, side: usize) -> Option<Self> {
        let row = self.row.checked_add_signed(down)?;
        let column = self.column.checked_add_signed(right)?;
        Some(Self { row, column }).filter(|cell| cell.is_within(side))
    }

    /// The place `down` rows and `right` columns on. One past any grid stays past it.
    pub(crate) fn moved(self, down: usize, right: usize) -> Self {
        let on = |start: u8, steps: usize| u8::try_from(usize::from(start) + steps).unwrap_or(u8::MAX);
        Self { row: on(self.row, down), column: on(self.column, right) }
    }

    /// The places of the rectangle that has this one at its top left, in reading order.
    pub(crate) fn block(self, height: usize, width: usize) -> impl Iterator<Item = Self> + Clone {
        (0..height).flat_map(move |down| (0..width).map(move |right| self.moved(down, right)))
    }

    /// The steps from row to row and from column to column between two cells.
    pub(crate) fn distance(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row)) + usize::from(self.column.abs_diff(other.column))
    }

    pub(crate) fn is_within(self, side: usize) -> bool {
        usize::from(self.row.max(self.column)) < side
    }

    /// The cells that share an edge with this one.
    pub(crate) fn neighbours(self, side: usize) -> impl Iterator<Item = Self> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |(down, right)| self.step(down, right, side))
    }

    /// Whether each cell can reach the others through shared edges.
    pub(crate) fn are_connected(cells: &[Self], side: usize) -> bool {
        let (mut reached, mut next) = (cells[..cells.len().min(1)].to_vec(), 0);
        while let Some(&cell) = reached.get(next) {
            let fresh: Vec<_> =
                cell.neighbours(side).filter(|other| cells.contains(other) && !reached.contains(other)).collect();
            reached.extend(fresh);
            next += 1;
        }
        reached.len() == cells.len()
    }

    /// The cells' names, separated by spaces.
    pub(crate) fn list(cells: &[Self]) -> String {
        cells.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u16::from(self.row) + 1, u16::from(self.column) + 1)
    }
}

impl FromStr for Cell {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let from_one = |digits: &str| digits.parse::<u8>().ok()?.checked_sub(1);
        let parsed = || {
            let (row, column) = text.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Some(Self { row: from_one(row)?, column: from_one(column)? })
        };
        parsed().ok_or_else(|| ModelError::CellName(text.to_owned()))
    }
}

crate::util::text::stored_as_text!(Cell);
