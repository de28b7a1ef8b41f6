//! A whole row or column, which a clue outside the grid belongs to.

use std::fmt;
use std::str::FromStr;

use crate::model::{Board, Cell};
use crate::util::text::quote;

/// A row or a column, written `r2` or `c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum GridLine {
    /// A row, counted from 0.
    Row(u8),
    /// A column, counted from 0.
    Column(u8),
}

impl GridLine {
    /// The rows, then the columns.
    pub(crate) fn all(board: &Board) -> impl Iterator<Item = Self> + use<> {
        (0..board.height() as u8).map(Self::Row).chain((0..board.width() as u8).map(Self::Column))
    }

    /// Its places in the rectangle, from the left or the top unless it is `reversed`.
    pub(crate) fn seen_from(self, reversed: bool, board: &Board) -> Vec<Cell> {
        let mut cells: Vec<_> = match self {
            Self::Row(row) => Cell { row, column: 0 }.block(1, board.width()).collect(),
            Self::Column(column) => Cell { row: 0, column }.block(board.height(), 1).collect(),
        };
        if reversed {
            cells.reverse();
        }
        cells
    }

    /// The edge of the grid at which it starts, or at which it ends if it is `reversed`.
    pub(crate) fn end(self, reversed: bool) -> &'static str {
        match (self, reversed) {
            (Self::Row(_), false) => "left",
            (Self::Row(_), true) => "right",
            (Self::Column(_), false) => "top",
            (Self::Column(_), true) => "bottom",
        }
    }
}

impl fmt::Display for GridLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(row) => write!(f, "r{}", u16::from(row) + 1),
            Self::Column(column) => write!(f, "c{}", u16::from(column) + 1),
        }
    }
}

impl FromStr for GridLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number_after = |letters: [char; 2]| text.trim().strip_prefix(letters)?.parse::<u8>().ok()?.checked_sub(1);
        let line = number_after(['r', 'R']).map(Self::Row).or(number_after(['c', 'C']).map(Self::Column));
        line.ok_or_else(|| format!("{} is not a row or a column, such as r2 or c4", quote(text)))
    }
}

crate::util::text::stored_as_text!(GridLine);
