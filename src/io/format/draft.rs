//! What one format has read of a puzzle, before the reader's options complete its rules.

use super::Alphabet;
use super::entry::{Details, ReadError};
use crate::model::{Board, Cell, Grid, Regions};
use crate::rules::Rule;
use crate::util::bits::ValueSet;
pub(crate) use crate::util::text::quote;

/// A draft with the line where it starts.
pub(super) type Record = Result<(usize, Draft), ReadError>;

pub(super) struct Draft {
    pub grid: Grid,
    /// Blank cells that are written as 0, which may turn out to be a value. One more than the side is enough to clash.
    pub zeros: Vec<usize>,
    /// The format says that values start at 0, even if there is no other mark for a blank.
    pub counts_from_zero: bool,
    /// The cells that pencil marks restrict, each with the values left to it.
    pub marks: Vec<(usize, ValueSet)>,
    /// `None` for an ordinary square. Any other board has its own regions, and the grid is its square.
    pub board: Option<Board>,
    /// `None` if the format does not say.
    pub regions: Option<Regions>,
    /// The boxes that the bars of a drawing show. The user's word comes before these.
    pub drawn_boxes: Option<Regions>,
    pub extras: Vec<Rule>,
    /// Rules in words.
    pub prose: Option<String>,
    pub alphabet: Alphabet,
    pub details: Details,
    pub warnings: Vec<String>,
}

impl Draft {
    pub fn new(grid: Grid, alphabet: Alphabet) -> Self {
        Self {
            grid,
            zeros: Vec::new(),
            counts_from_zero: false,
            marks: Vec::new(),
            board: None,
            regions: None,
            drawn_boxes: None,
            prose: None,
            extras: Vec::new(),
            alphabet,
            details: Details::default(),
            warnings: Vec::new(),
        }
    }

    /// On any board, from a grid of its numbers.
    pub fn on_board(board: Board, grid: Grid) -> Self {
        let draft = Self::new(grid, Alphabet::Numbers);
        match board.ordinary_regions() {
            Some(regions) => Self { regions: (!board.has_usual_regions()).then_some(regions), ..draft },
            None => Self { board: Some(board), ..draft },
        }
    }

    /// From numbers in reading order, 0 for a blank.
    pub fn from_numbers(numbers: &[usize]) -> Result<Self, String> {
        let side = numbers.len().isqrt();
        if let Some(at) = numbers.iter().position(|&number| number > side && side * side == numbers.len()) {
            return Err(
                crate::model::ModelError::Value { cell: Cell::at(at, side), value: numbers[at], side }.to_string()
            );
        }
        let values: Vec<u8> = numbers.iter().map(|&number| number as u8).collect();
        Ok(Self::new(Grid::new(&values).map_err(|error| error.to_string())?, Alphabet::Numbers))
    }

    /// `is_zero` says for each cell whether it is written as 0.
    pub fn with_zeros(mut self, is_zero: impl Iterator<Item = bool>) -> Self {
        let cells = is_zero.enumerate().filter(|&(cell, is_zero)| is_zero && self.grid[cell] == 0);
        self.zeros = cells.map(|(cell, _)| cell).take(self.grid.side() + 1).collect();
        self
    }

    pub fn note_prose(&mut self, prose: &str) {
        self.prose = Some(prose.trim().to_owned());
    }

    /// Keeps a player's grid, givens and entries together, for a hint to start from.
    pub fn note_state(&mut self, values: &[u8]) {
        if let Some(state) = Grid::new(values).ok().filter(|state| *state != self.grid) {
            self.details.note("state", &state.to_string());
        }
    }

    /// A solution that cannot be read does not spoil its puzzle.
    pub fn take_solution(&mut self, solution: Result<Grid, String>) {
        match solution {
            Ok(solution) => self.details.solution = Some(solution),
            Err(cause) => self.warnings.push(format!("the supplied solution is left out: {cause}")),
        }
    }

    /// Whether `grid` keeps most givens, as even a wrong solution does. A layout keeps about one in nine.
    pub fn agrees_with(&self, grid: &Grid) -> bool {
        let kept = || self.grid.entries().filter(|&(cell, value)| grid[cell] == value).count();
        grid.side() == self.grid.side() && 2 * kept() > self.grid.filled()
    }

    /// Whether this is a puzzle, and `other` is meant as its solution.
    pub fn is_solved_by(&self, other: &Self) -> bool {
        !is_full(&self.grid) && is_full(&other.grid) && self.agrees_with(&other.grid)
    }

    /// Whether `grid` keeps every given of this puzzle.
    pub fn is_extended_by(&self, grid: &Grid) -> bool {
        grid.side() == self.grid.side() && self.grid.entries().all(|(cell, value)| grid[cell] == value)
    }
}

pub(super) fn located(line: usize, draft: Result<Draft, String>) -> Record {
    draft.map(|draft| (line, draft)).map_err(|cause| ReadError::new(line, cause))
}

pub(super) fn is_full(grid: &Grid) -> bool {
    !grid.values().contains(&0)
}
