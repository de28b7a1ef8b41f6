//! The cells of a puzzle as ISS names them: those of the grid, and the groups of extra cells after it.

use std::collections::HashMap;

use crate::model::{Board, Cell};
use crate::util::text::quote;

/// The prefix of the cells that label unknown regions.
pub(crate) const CHAOS_LABELS: &str = "CC";
/// The prefixes of the cells that hold what each row, each column and each box of a doppelganger lacks. ISS names the first
/// two by the way that they are drawn, so `DGC` is a column of cells with one for each row.
pub(crate) const MISSING_VALUES: [&str; 3] = ["DGC", "DGR", "DGB"];
/// Rows and columns past 9 are letters.
const RADIX: u32 = 17;

/// Cells that ISS lays out in rows of one width, wherever they lie on our board.
pub(crate) struct CellGroup {
    /// It is empty for the grid.
    pub prefix: String,
    pub cells: Vec<Cell>,
    pub columns: usize,
}

impl CellGroup {
    /// A lone cell has no number.
    pub fn name(&self, place: usize) -> String {
        if self.cells.len() == 1 { self.prefix.clone() } else { format!("{}{}", self.prefix, place + 1) }
    }
}

/// All that the layout items of a text have said.
pub(crate) struct Geometry {
    pub board: Board,
    /// The number of cells in a box, if the text states it.
    pub region_size: Option<usize>,
    /// The boxes, unless the text has none.
    pub boxes: Vec<Vec<Cell>>,
    pub pieces: Vec<Vec<Cell>>,
    /// The grid comes first.
    groups: Vec<CellGroup>,
    /// Each cell's group, and its place there.
    places: HashMap<Cell, (usize, usize)>,
}

/// Such as `R1Ca`.
pub(crate) fn grid_cell_name(cell: Cell) -> String {
    let digit = |line: u8| char::from_digit(u32::from(line) + 1, RADIX).unwrap_or('?');
    format!("R{}C{}", digit(cell.row), digit(cell.column))
}

impl Geometry {
    /// `board` has the cells of the `extra` groups.
    pub fn new(board: Board, extra: Vec<CellGroup>) -> Self {
        let grid = CellGroup { prefix: String::new(), cells: board.rectangle().collect(), columns: board.width() };
        let groups: Vec<_> = [grid].into_iter().chain(extra).collect();
        let mut places = HashMap::new();
        for (number, group) in groups.iter().enumerate() {
            places.extend(group.cells.iter().enumerate().map(|(place, &cell)| (cell, (number, place))));
        }
        Self { board, region_size: None, boxes: Vec::new(), pieces: Vec::new(), groups, places }
    }

    pub fn group(&self, prefix: &str) -> Option<&CellGroup> {
        self.groups.iter().find(|group| group.prefix == prefix)
    }

    pub fn cell(&self, name: &str) -> Result<Cell, String> {
        let line = |digit: u8| u8::try_from(char::from(digit).to_digit(RADIX)?).ok()?.checked_sub(1);
        let found = || match *name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => {
                Some(Cell { row: line(row)?, column: line(column)? }).filter(|&cell| self.board.is_in_grid(cell))
            }
            _ => {
                let prefix = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
                let group = self.group(prefix).filter(|_| !prefix.is_empty())?;
                let place = name[prefix.len()..].parse().unwrap_or(1usize).checked_sub(1)?;
                group.cells.get(place).copied().filter(|_| group.name(place) == name)
            }
        };
        found().ok_or_else(|| format!("{} is not a cell of this puzzle", quote(name)))
    }

    pub fn name(&self, cell: Cell) -> String {
        match self.places[&cell] {
            (0, _) => grid_cell_name(cell),
            (group, place) => self.groups[group].name(place),
        }
    }

    /// The cell's group, and its row and its column there.
    pub fn position(&self, cell: Cell) -> (&CellGroup, isize, isize) {
        let (group, place) = self.places[&cell];
        let group = &self.groups[group];
        (group, (place / group.columns) as isize, (place % group.columns) as isize)
    }

    /// The cell of the same group that is `down` rows and `right` columns away.
    pub fn step(&self, from: Cell, down: isize, right: isize) -> Option<Cell> {
        let (group, row, column) = self.position(from);
        let (row, column) = (usize::try_from(row + down).ok()?, usize::try_from(column + right).ok()?);
        group.cells.get(row * group.columns + column).copied().filter(|_| column < group.columns)
    }

    /// The number of cells in a region.
    pub fn region_cells(&self) -> usize {
        self.region_size.unwrap_or(self.board.longer_side())
    }
}
