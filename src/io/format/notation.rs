//! How the values of one puzzle are written: by its alphabet on an ordinary square, and as they are on any other board.

use serde_json::{Value as Json, json};

use super::Alphabet;
use super::table::{OnBoard, Value};
use crate::model::{Board, Cell, Grid};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;

/// The symbols and the layout of a puzzle's grids.
#[derive(Clone, Copy)]
pub(crate) struct Notation<'a> {
    rules: &'a Rules,
    alphabet: Alphabet,
}

impl<'a> Notation<'a> {
    #[inline]
    pub fn new(rules: &'a Rules, alphabet: Alphabet) -> Self {
        Self { rules, alphabet }
    }

    fn board(self) -> &'a Board {
        self.rules.board()
    }

    /// The symbol of the value that solvers know by this number, and `.` for a blank.
    pub fn symbol(self, number: u8) -> String {
        match number {
            1.. if !self.rules.is_ordinary() => self.board().value(number).to_string(),
            _ => self.alphabet.symbol(number, self.rules.side()),
        }
    }

    /// The characters of the longest symbol.
    pub fn width(self) -> usize {
        self.symbol(self.rules.value_count() as u8).len()
    }

    /// A grid on one line. On a board it is the rectangle, with `.` for no cell, and without any extra cells.
    pub fn line(self, grid: &Grid) -> String {
        if self.rules.is_ordinary() {
            return self.alphabet.line(grid);
        }
        self.symbols(grid, self.board().rectangle(), ".").join(self.separator())
    }

    #[inline]
    pub fn append_line(self, grid: &Grid, out: &mut Vec<u8>) {
        if self.rules.is_ordinary() {
            self.alphabet.append_line(grid, out)
        } else {
            out.extend(self.line(grid).bytes())
        }
    }

    /// The rectangle with a row on each line, and spaces for the places that are no cell.
    pub fn rows(self, grid: &Grid) -> String {
        let symbols = self.symbols(grid, self.board().rectangle(), " ");
        symbols
            .chunks(self.board().width())
            .map(|row| row.join(self.separator()).trim_end().to_owned() + "\n")
            .collect()
    }

    fn separator(self) -> &'static str {
        if self.width() > 1 { " " } else { "" }
    }

    fn symbols(self, grid: &Grid, places: impl Iterator<Item = Cell>, gap: &str) -> Vec<String> {
        let symbol = |place: Cell| match self.board().contains(place) {
            true => self.symbol(grid[place.index(grid.side())]),
            false => gap.to_owned(),
        };
        places.map(symbol).collect()
    }

    /// A grid as a field of a result.
    pub fn field(self, grid: &Grid) -> Value {
        if self.rules.is_ordinary() {
            return Value::Grid(grid.clone(), self.alphabet);
        }
        let extra = self.symbols(grid, self.board().extra_cells().iter().copied(), ".").join(self.separator());
        let text = if extra.is_empty() { self.line(grid) } else { format!("{} | {extra}", self.line(grid)) };
        Value::OnBoard(Box::new(OnBoard {
            text: Some(text),
            ..self.by_place(&|cell| json!(self.board().value_at(grid, cell)))
        }))
    }

    /// Several grids as one field.
    pub fn fields(self, grids: &[Grid]) -> Value {
        if self.rules.is_ordinary() {
            return Value::Grids(grids.to_vec(), self.alphabet);
        }
        let each: Vec<_> = grids.iter().map(|grid| self.field(grid)).collect();
        let extra =
            (!self.board().extra_cells().is_empty()).then(|| each.iter().map(|grid| json!(grid.extra())).collect());
        let text = each.iter().map(Value::brief).collect::<Vec<_>>().join(";");
        Value::OnBoard(Box::new(OnBoard { rectangle: json!(each), extra, text: Some(text) }))
    }

    /// The true values of a set of numbers.
    pub fn values(self, numbers: ValueSet) -> Vec<u8> {
        (numbers & ValueSet::up_to(self.rules.value_count())).iter().map(|number| self.board().value(number)).collect()
    }

    /// The values of each cell, as a field.
    pub fn candidates(self, candidates: &[ValueSet]) -> Value {
        self.for_each_cell(&|cell| json!(self.values(candidates[cell])))
    }

    /// A field that is laid out as a grid is. `entry` takes a cell's index in the square.
    pub fn for_each_cell(self, entry: &dyn Fn(usize) -> Json) -> Value {
        Value::OnBoard(Box::new(self.by_place(&|cell| entry(cell.index(self.rules.side())))))
    }

    fn by_place(self, entry: &dyn Fn(Cell) -> Json) -> OnBoard {
        let board = self.board();
        let rectangle = board.rectangle().map(|place| if board.contains(place) { entry(place) } else { Json::Null });
        let extra = (!board.extra_cells().is_empty()).then(|| board.extra_cells().iter().copied().map(entry).collect());
        OnBoard { rectangle: rectangle.collect(), extra, text: None }
    }
}
