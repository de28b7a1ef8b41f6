//! The puzzle around a rule, and the checks that a rule fits it.

use std::cell::Cell as Counter;
use std::collections::BTreeSet;

use super::GridLine;
use crate::model::{Board, Cell};
use crate::rules::Rule;
use crate::util::bits::ValueSet;

/// The most work in lowering all the rules of a puzzle, counted roughly in edges of automata and diagrams.
const MOST_WORK: usize = 50_000_000;
/// How many lists of rules may lie one inside another.
pub(crate) const DEEPEST_NESTING: usize = 8;

/// What a rule needs to know of the puzzle around it.
pub(crate) struct Context<'a> {
    pub board: &'a Board,
    /// The list that the rule is in: the puzzle's own, or one inside another rule.
    list: &'a [Rule],
    outer: Option<&'a Context<'a>>,
    /// Only the outermost context counts.
    work: Counter<usize>,
}

impl<'a> Context<'a> {
    pub fn new(board: &'a Board, rules: &'a [Rule]) -> Self {
        Self { board, list: rules, outer: None, work: Counter::new(0) }
    }

    /// The context of the rules in one list inside a rule, such as an `any`.
    pub(in crate::rules) fn inside(&'a self, list: &'a [Rule]) -> Self {
        Self { outer: Some(self), ..Self::new(self.board, list) }
    }

    fn levels(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |context| context.outer)
    }

    /// Whether the rule is in the puzzle's own list.
    pub(in crate::rules) fn is_outermost(&self) -> bool {
        self.outer.is_none()
    }

    /// For a rule that has no decision diagram, or that has cells of its own.
    pub(in crate::rules) fn require_outermost(&self) -> Result<(), String> {
        if self.is_outermost() { Ok(()) } else { Err("it cannot be inside another rule".to_owned()) }
    }

    /// For a rule that has lists of its own.
    pub(in crate::rules) fn require_room_to_nest(&self) -> Result<(), String> {
        match self.levels().count() > DEEPEST_NESTING {
            true => Err(format!("it is nested more than {DEEPEST_NESTING} deep")),
            false => Ok(()),
        }
    }

    /// The rules that hold wherever this one does: those of its own list, and of each list around that.
    pub(in crate::rules) fn rules_in_force(&self) -> impl Iterator<Item = &Rule> {
        self.levels().flat_map(|context| context.list)
    }

    pub(in crate::rules) fn value_count(&self) -> usize {
        self.board.value_count()
    }

    pub(in crate::rules) fn index(&self, cell: Cell) -> Result<usize, String> {
        let (height, width) = (self.board.height(), self.board.width());
        if self.board.contains(cell) {
            Ok(cell.index(self.board.side()))
        } else if usize::from(cell.row) < height && usize::from(cell.column) < width {
            Err(format!("{cell} is not a cell of the board"))
        } else {
            Err(format!("{cell} is outside the {height}x{width} grid"))
        }
    }

    /// As [`Context::index`], for a rule that has no meaning at an extra cell.
    pub(in crate::rules) fn index_in_grid(&self, cell: Cell) -> Result<usize, String> {
        let index = self.index(cell)?;
        if self.board.is_in_grid(cell) { Ok(index) } else { Err(format!("{cell} is an extra cell, outside the grid")) }
    }

    /// There must be at least one cell.
    pub(in crate::rules) fn indexes(&self, cells: &[Cell]) -> Result<Vec<usize>, String> {
        if cells.is_empty() {
            return Err("it has no cells".to_owned());
        }
        self.spend(cells.len())?;
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    /// As [`Context::indexes`], where no cell may be listed twice.
    pub(in crate::rules) fn distinct_indexes(&self, cells: &[Cell]) -> Result<Vec<usize>, String> {
        let mut seen = BTreeSet::new();
        match cells.iter().find(|&cell| !seen.insert(cell)) {
            Some(cell) => Err(format!("{cell} is listed twice")),
            None => self.indexes(cells),
        }
    }

    /// As [`Context::indexes`], for a line of at least two cells.
    pub(in crate::rules) fn path(&self, cells: &[Cell]) -> Result<Vec<usize>, String> {
        let indexes = self.indexes(cells)?;
        if indexes.len() < 2 { Err("a line needs two cells".to_owned()) } else { Ok(indexes) }
    }

    /// For a rule that counts on each row and each column holding different values from edge to edge.
    pub(in crate::rules) fn require_whole_lines(&self) -> Result<(), String> {
        match self.board.has_whole_lines() {
            true => Ok(()),
            false => Err("it needs one grid with no holes, whose rows and columns hold different values".to_owned()),
        }
    }

    /// The cells of a whole row or column, from the left or the top unless it is `reversed`. They all differ.
    pub(in crate::rules) fn grid_line(&self, line: GridLine, reversed: bool) -> Result<Vec<usize>, String> {
        self.require_whole_lines()?;
        let indexes = line.seen_from(reversed, self.board).into_iter().map(|cell| self.index_in_grid(cell));
        let outside = |_| format!("{line} is outside the {}x{} grid", self.board.height(), self.board.width());
        indexes.collect::<Result<_, _>>().map_err(outside)
    }

    /// The numbers by which solvers know these values. Each must be a value of the board.
    pub(in crate::rules) fn numbers(&self, values: &[u8]) -> Result<ValueSet, String> {
        values.iter().map(|&value| self.number(value.into())).collect()
    }

    /// As [`Context::numbers`], for one.
    pub(in crate::rules) fn number(&self, value: u32) -> Result<u8, String> {
        let (first, last) = self.board.values().into_inner();
        let number = u8::try_from(value).ok().and_then(|value| self.board.number(value));
        number.ok_or_else(|| format!("{value} is not a value, as those run from {first} to {last}"))
    }

    /// The numbers of the values that pass `test`.
    pub(in crate::rules) fn numbers_where(&self, test: impl Fn(u8) -> bool) -> ValueSet {
        (1..=self.value_count() as u8).filter(|&number| test(self.board.value(number))).collect()
    }

    /// Counts work against the puzzle's limit, so that many rules, each within its own, cannot stall a reader.
    pub(in crate::rules) fn spend(&self, work: usize) -> Result<(), String> {
        let total = &self.levels().last().unwrap_or(self).work;
        total.set(total.get().saturating_add(work));
        if total.get() > MOST_WORK {
            return Err(format!(
                "the puzzle's rules together take more than the limit of {MOST_WORK} steps to compile"
            ));
        }
        Ok(())
    }
}
