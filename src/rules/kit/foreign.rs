//! Rules in the formats of other programs: the names to read them by, and the forms to write them in.

use serde_json::Value;

use super::GridLine;
use super::iss::{Arguments, IssItem};
use crate::model::{Board, Cell};
use crate::rules::Rule;
use crate::util::text::quote;

/// A name for a rule in one format.
pub(crate) enum Alias {
    /// A key of f-puzzles that is set to true.
    FpuzzlesSwitch(&'static str, Rule),
    /// A key of f-puzzles with a list of shapes, and how to read one.
    FpuzzlesShapes(&'static str, fn(Shape) -> Result<Vec<Rule>, String>),
    /// A key of f-puzzles with a list of drawings, and the rule that one stands for, if it does.
    FpuzzlesDrawing(&'static str, fn(Shape) -> Option<Rule>),
    /// A word in the `negative` list of f-puzzles, and the bans that it adds to the puzzle's other rules.
    FpuzzlesNegative(&'static str, fn(&[Rule]) -> Vec<Rule>),
    /// A name in the text of Interactive Sudoku Solver, and how to read its arguments.
    Iss(&'static str, fn(&mut Arguments) -> Result<Vec<Rule>, String>),
    /// The last part of an ipuz `kind`.
    IpuzKind(&'static str, &'static [Rule]),
    /// A solver's page on SudokuWiki, and the letter that starts its packed boards.
    SudokuWiki { page: &'static str, letter: char, rules: &'static [Rule] },
}

/// How each format that can hold rules writes one. `None` has the rule refused by name.
pub(crate) struct Spelling {
    pub fpuzzles: Option<Vec<FpuzzlesEntry>>,
    pub sudokupad: SudokuPad,
    pub solo: Option<Solo>,
    /// The page of the solver that applies it.
    pub sudokuwiki: Option<&'static str>,
    /// Here `None` has the rule restated in general terms, if it can be.
    pub iss: Option<Vec<IssItem>>,
}

impl Spelling {
    /// No other program has a name for the rule.
    pub const NONE: Self =
        Self { fpuzzles: None, sudokupad: SudokuPad::AsFpuzzles, solo: None, sudokuwiki: None, iss: None };

    /// Only f-puzzles and SudokuPad hold the rule.
    pub fn fpuzzles(entries: impl IntoIterator<Item = FpuzzlesEntry>) -> Self {
        Self { fpuzzles: Some(entries.into_iter().collect()), ..Self::NONE }
    }

    /// Only ISS has a name for the rule.
    pub fn iss(item: impl Into<Option<IssItem>>) -> Self {
        Self::NONE.and_iss(item)
    }

    pub fn and_iss(self, item: impl Into<Option<IssItem>>) -> Self {
        Self { iss: item.into().map(|item| vec![item]), ..self }
    }
}

/// What a rule adds to the object of f-puzzles.
pub(crate) enum FpuzzlesEntry {
    /// A key that is set to true.
    Switch(&'static str),
    /// An item of the list at a key.
    Item(&'static str, Value),
}

/// SudokuPad reads the JSON of f-puzzles, but shows or checks a few rules in its own way.
pub(crate) enum SudokuPad {
    AsFpuzzles,
    /// It shows this rule as the original is meant.
    Substitute(Rule),
    /// What it cannot show.
    Refused(String),
}

/// The parts of a game ID of Simon Tatham's Solo.
pub(crate) enum Solo {
    /// One of the diagonals, which Solo has both or neither of.
    Diagonal,
    Cage {
        cells: Vec<Cell>,
        sum: u32,
    },
}

/// One item of a list in f-puzzles.
pub(crate) struct Shape<'a> {
    /// The side of the grid.
    pub side: usize,
    /// Each cell's region, if only some cells are in one.
    pub partial_regions: Option<&'a [Option<i64>]>,
    /// It may lie outside the grid, as `R0C3` does.
    pub cell: Option<String>,
    pub cells: Vec<Cell>,
    pub lines: Vec<Vec<Cell>>,
    pub clone_cells: Vec<Cell>,
    pub values: Vec<u8>,
    /// In upper case, and empty if there is none.
    pub direction: String,
    /// In upper case, and empty if there is none.
    pub value: String,
}

impl Shape<'_> {
    /// Its value, if it has one.
    pub fn number<T: TryFrom<u32>>(&self) -> Result<Option<T>, String> {
        if self.value.is_empty() {
            return Ok(None);
        }
        let number: u32 = self.value.parse().map_err(|_| format!("{} is not a number", quote(&self.value)))?;
        T::try_from(number).map(Some).map_err(|_| format!("{number} is too large"))
    }

    /// Its one cell, inside the grid.
    pub fn only_cell(&self) -> Result<Cell, String> {
        self.cell.as_ref().ok_or("it needs a cell")?.parse::<Cell>().map_err(|error| error.to_string())
    }

    /// The row and the column of its one cell, where the ring around the grid has 0 and one more than the side.
    pub fn place(&self) -> Result<(usize, usize), String> {
        let name = self.cell.as_ref().ok_or("it needs a cell")?;
        let place = || {
            let (row, column) = name.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Some((row.parse().ok()?, column.parse().ok()?))
                .filter(|&(row, column): &(usize, usize)| row.max(column) <= self.side + 1)
        };
        place().ok_or_else(|| format!("{} is not in the grid or next to it", quote(name)))
    }

    /// The row or column at whose end its cell lies, and whether that is the far end.
    pub fn grid_line(&self) -> Result<(GridLine, bool), String> {
        let is_inside = |number: usize| (1..=self.side).contains(&number);
        match self.place() {
            Ok((row, column)) if is_inside(row) && !is_inside(column) => Ok((GridLine::Row(row as u8 - 1), column > 0)),
            Ok((row, column)) if is_inside(column) && !is_inside(row) => {
                Ok((GridLine::Column(column as u8 - 1), row > 0))
            }
            _ => {
                let name = self.cell.as_ref().ok_or("it needs a cell")?;
                Err(format!("{} is not at the end of a row or a column", quote(name)))
            }
        }
    }

    /// A rule on each of its lines.
    pub fn rule_on_each_line<R: Into<Rule>>(mut self, make: impl Fn(Vec<Cell>) -> R) -> Result<Vec<Rule>, String> {
        Ok(self.take_lines()?.map(|cells| make(cells).into()).collect())
    }

    /// Its lines, of which there must be one.
    pub fn take_lines(&mut self) -> Result<impl Iterator<Item = Vec<Cell>> + use<>, String> {
        if self.lines.is_empty() {
            return Err("it needs a line".to_owned());
        }
        Ok(std::mem::take(&mut self.lines).into_iter())
    }
}

/// A cell as f-puzzles names it.
pub(crate) fn cell_name(cell: &Cell) -> Value {
    cell.to_string().to_uppercase().into()
}

pub(crate) fn cell_names<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Value {
    cells.into_iter().map(cell_name).collect()
}

/// The place at one end of a row or a column, as f-puzzles names it.
pub(crate) fn outside_name(line: GridLine, reversed: bool, board: &Board) -> Value {
    let end = if reversed { board.side() + 1 } else { 0 };
    match line {
        GridLine::Row(row) => format!("R{}C{end}", row + 1).into(),
        GridLine::Column(column) => format!("R{end}C{}", column + 1).into(),
    }
}
