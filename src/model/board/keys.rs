//! A board as the key `board` of model files and of our JSON has it. Its regions have keys of their own.

use serde::{Deserialize, Serialize};

use super::{Board, unfit};
use crate::model::{Cell, ModelError};

/// Only `height` and `width`, or else `grids`, are needed. All four of the first are always written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BoardKeys {
    pub height: Option<usize>,
    pub width: Option<usize>,
    pub min: Option<u8>,
    pub max: Option<u8>,
    /// The row and the column of each grid's top left cell, counted from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub grids: Vec<[u8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub houses: Option<bool>,
    /// Beyond those between the grids.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extra_cells: Vec<Cell>,
}

/// The side of overlapping grids whose values are not stated.
const USUAL_SIDE: usize = 9;

impl BoardKeys {
    pub fn of(board: &Board) -> Self {
        let between_grids = Board::overlapping(&board.corners, board.values()).map_or(Vec::new(), |whole| whole.holes);
        Self {
            height: Some(board.height),
            width: Some(board.width),
            min: Some(*board.values.start()),
            max: Some(*board.values.end()),
            grids: board.corners.iter().map(|corner| [corner.row, corner.column]).collect(),
            houses: (!board.has_houses()).then_some(false),
            holes: board.holes.iter().copied().filter(|hole| between_grids.binary_search(hole).is_err()).collect(),
            extra_cells: board.extra_cells.clone(),
        }
    }

    /// The board, with the usual boxes.
    pub fn board(&self) -> Result<Board, ModelError> {
        let min = self.min.unwrap_or(1);
        let values = |count: usize| match self.max.map_or_else(|| u8::try_from(usize::from(min) + count - 1), Ok) {
            Ok(max) if min <= max => Ok(min..=max),
            Ok(max) => unfit(format!("`min` is {min}, which is more than the `max` of {max}")),
            Err(_) => unfit(format!("{count} values from {min} run past the limit of {}", u8::MAX)),
        };
        let corners: Vec<_> = self.grids.iter().map(|&[row, column]| Cell { row, column }).collect();
        let board = match (self.height, self.width) {
            _ if !corners.is_empty() => Board::overlapping(&corners, values(USUAL_SIDE)?)?,
            (Some(height), Some(width)) => Board::new(height, width, values(height.max(width).clamp(1, 255))?)?,
            _ => return unfit("it needs a `height` and a `width`, or the corners of its `grids`".to_owned()),
        };
        let stated = (self.height.unwrap_or(board.height), self.width.unwrap_or(board.width));
        if stated != (board.height, board.width) {
            return unfit(format!("its grids span {}x{}, not {}x{}", board.height, board.width, stated.0, stated.1));
        }
        let board = board.without(self.holes.iter().copied())?.with_extra_cells(self.extra_cells.iter().copied())?;
        Ok(if self.houses == Some(false) { board.without_houses() } else { board })
    }
}
