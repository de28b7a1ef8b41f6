//! The terms in which a rule states its predicate. A grid may have blanks, and a blank breaks nothing.

use smallvec::SmallVec;

use super::Context;
use crate::constraint::Role;
use crate::model::{Board, Cell, Grid};
use crate::rules::Rule;

/// A place where a grid breaks a rule.
pub(crate) enum Breach<'a> {
    /// Two cells of a group hold one value.
    Repeat { value: u8, first: Cell, second: Cell, role: Role },
    /// The values of these cells do not go together.
    Broken(&'a [Cell]),
}

/// A grid under test, and where to report what it breaks. Its values are the true ones.
pub(crate) struct Check<'a> {
    pub context: &'a Context<'a>,
    pub board: &'a Board,
    grid: &'a Grid,
    report: &'a mut dyn FnMut(Breach),
}

impl<'a> Check<'a> {
    pub fn new(context: &'a Context<'a>, grid: &'a Grid, report: &'a mut dyn FnMut(Breach)) -> Self {
        Self { context, board: context.board, grid, report }
    }

    /// It is `None` for a blank.
    #[inline]
    pub fn value(&self, cell: Cell) -> Option<u8> {
        let number = self.grid[cell.index(self.board.side())];
        (1..=self.board.value_count()).contains(&number.into()).then(|| self.board.value(number))
    }

    /// It is `None` if any of the cells is blank.
    #[inline]
    pub fn values(&self, cells: &[Cell]) -> Option<SmallVec<[u8; 32]>> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    /// Once all the cells are filled, their values in order must pass `test`.
    #[inline]
    pub fn require(&mut self, cells: &[Cell], test: impl FnOnce(&[u8]) -> bool) {
        if self.values(cells).is_some_and(|values| !test(&values)) {
            self.fail(cells);
        }
    }

    /// As [`Check::require`], for each two cells alone.
    pub fn require_of_pairs(&mut self, pairs: impl Iterator<Item = (Cell, Cell)>, test: impl Fn(u8, u8) -> bool) {
        pairs.for_each(|(a, b)| self.require(&[a, b], |values| test(values[0], values[1])));
    }

    /// Reports that the rule is broken at these cells.
    pub fn fail(&mut self, cells: &[Cell]) {
        (self.report)(Breach::Broken(cells));
    }

    /// No value may be in two of the cells.
    pub fn all_differ(&mut self, cells: &[Cell], role: Role) {
        let mut seen = 0u128;
        for &second in cells {
            let Some(value) = self.value(second) else { continue };
            let bit = 1 << (value - self.board.values().start());
            if seen & bit != 0 {
                let first = cells.iter().copied().find(|&cell| self.value(cell) == Some(value)).unwrap_or(second);
                (self.report)(Breach::Repeat { value, first, second, role });
            }
            seen |= bit;
        }
    }

    /// Checks `rules`, which are a list inside the rule under test.
    pub fn all_of(&mut self, rules: &[Rule]) {
        let context = self.context.inside(rules);
        rules.iter().for_each(|rule| rule.check(&mut Check::new(&context, self.grid, self.report)));
    }

    /// Whether the grid breaks one of `rules`, which are a list inside the rule under test. Nothing is reported.
    pub fn breaks_one_of(&self, rules: &[Rule]) -> bool {
        let mut is_broken = false;
        Check::new(self.context, self.grid, &mut |_| is_broken = true).all_of(rules);
        is_broken
    }
}
