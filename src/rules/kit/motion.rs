//! The ways to move a rule: the two reflections from which all eight symmetries of the square are made, and shifts.

use super::{Context, GridLine};
use crate::model::{Board, Cell, Regions};
use crate::rules::Rule;

/// A way to move the cells of a grid. Only an ordinary square is reflected, and each reflection undoes itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// Rows become columns.
    Transpose,
    /// Left becomes right, in a grid of this side.
    Mirror { side: u8 },
    /// Every cell goes the same way. One that would leave the square lands where no grid reaches.
    Shift { down: i16, right: i16 },
}

impl Motion {
    /// The shift that takes one cell to another.
    pub fn between(from: Cell, to: Cell) -> Self {
        Self::Shift {
            down: i16::from(to.row) - i16::from(from.row),
            right: i16::from(to.column) - i16::from(from.column),
        }
    }

    pub fn cell(self, Cell { row, column }: Cell) -> Cell {
        let on = |start: u8, steps: i16| u8::try_from(i16::from(start) + steps).unwrap_or(u8::MAX);
        match self {
            Self::Transpose => Cell { row: column, column: row },
            Self::Mirror { side } => Cell { row, column: side - 1 - column },
            Self::Shift { down, right } => Cell { row: on(row, down), column: on(column, right) },
        }
    }

    pub fn cells(self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    pub fn lists(self, lists: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
        lists.iter().map(|cells| self.cells(cells)).collect()
    }

    /// The line that holds the same cells afterwards, and whether it has them in reverse order.
    pub fn line(self, line: GridLine) -> (GridLine, bool) {
        match (self, line) {
            (Self::Transpose, GridLine::Row(row)) => (GridLine::Column(row), false),
            (Self::Transpose, GridLine::Column(column)) => (GridLine::Row(column), false),
            (_, GridLine::Row(row)) => {
                (GridLine::Row(self.cell(Cell { row, column: 0 }).row), matches!(self, Self::Mirror { .. }))
            }
            (_, GridLine::Column(column)) => (GridLine::Column(self.cell(Cell { row: 0, column }).column), false),
        }
    }

    /// Where the cell at an index goes in a reflection.
    pub fn index(self, cell: usize, side: usize) -> usize {
        self.cell(Cell::at(cell, side)).index(side)
    }

    /// The regions after a reflection.
    pub fn regions(self, regions: &Regions) -> Regions {
        if regions.is_none() {
            return regions.clone();
        }
        let (side, labels) = (regions.side(), regions.labels());
        let moved: Vec<_> = (0..labels.len()).map(|cell| labels[self.index(cell, side)]).collect();
        Regions::jigsaw(&moved).expect("a reflection keeps every size")
    }

    /// For a `rule` that stands for the groups that `groups_of` finds on the board. It stays as it is if those are
    /// still the right groups, and otherwise they are spelt out.
    pub(in crate::rules) fn groups(
        self,
        rule: Rule,
        board: &Board,
        groups_of: fn(&Board) -> Vec<Vec<Cell>>,
    ) -> Vec<Rule> {
        let after = board.ordinary_regions().filter(|_| !matches!(self, Self::Shift { .. }));
        let found = after.map_or(Vec::new(), |regions| groups_of(&Board::square(&self.regions(&regions))));
        let moved = self.lists(&groups_of(board));
        let is_found = |cells: &Vec<Cell>| found.iter().any(|group| cells.iter().all(|cell| group.contains(cell)));
        if moved.len() == found.len() && moved.iter().all(is_found) {
            return vec![rule];
        }
        moved.into_iter().map(|cells| Rule::Group { cells }).collect()
    }

    /// For a `rule` whose meaning rests on which way is up or left, and on no other rule: the general rules that say it,
    /// moved.
    pub(in crate::rules) fn restated(self, rule: Rule, board: &Board) -> Vec<Rule> {
        let general = rule.restated(&Context::new(board, &[])).expect("the rule has small decision diagrams");
        general.iter().flat_map(|rule| rule.moved(self, board)).collect()
    }
}
