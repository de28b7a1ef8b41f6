//! The one model that every backend solves: [`Rules`], and the [`Givens`] of one puzzle.
//!
//! A *group* is a set of cells that must all differ. A *house* is a group with as many cells as
//! there are values, so it holds each value exactly once.

mod check;
mod faults;
mod grids;
mod rules;
mod transform;
mod variant;
mod wording;

use std::sync::Arc;

pub use check::Violation;
pub(crate) use faults::Fault;
pub(crate) use grids::GridHouses;
pub use rules::Rules;
pub(crate) use transform::Transform;
pub use variant::Variant;
pub(crate) use wording::{describe, describe_cell, describe_rules};

use crate::constraint::{Constraint, Relation};
use crate::model::{Cell, Givens, Grid, ModelError};
use crate::rules::Motion;

/// Rules, and the givens to solve under them.
///
/// Givens that clash make a puzzle with no solution, not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rules: Arc<Rules>,
    givens: Givens,
}

impl Puzzle {
    /// Puts givens under rules of the same side, on whose board they fit.
    #[inline]
    pub fn new(rules: Arc<Rules>, givens: impl Into<Givens>) -> Result<Self, ModelError> {
        let givens = givens.into();
        match (rules.side(), givens.grid().side()) {
            (rules, grid) if rules != grid => Err(ModelError::SideMismatch { rules, grid }),
            _ if rules.is_ordinary() => Ok(Self { rules, givens }),
            _ => Self { rules, givens }.fitted_to_board(),
        }
    }

    /// A place that is no cell has no given, though a solution has 1 there.
    fn fitted_to_board(self) -> Result<Self, ModelError> {
        let misfit = self.rules.board().misfits(self.grid()).next();
        let number_at = |place: Cell| self.grid()[place.index(self.side())];
        match misfit {
            Some(place) => Err(ModelError::Board(format!("{place} cannot hold the number {}", number_at(place)))),
            None => Ok(self.with_grid(self.grid().clone())),
        }
    }

    /// From rules and a grid already known to be of one side.
    #[inline]
    pub(crate) fn from_parts(rules: Arc<Rules>, grid: Grid) -> Self {
        debug_assert_eq!(rules.side(), grid.side());
        let grid = if rules.is_ordinary() { grid } else { rules.board().refitted(&grid, 0) };
        Self { rules, givens: grid.into() }
    }

    /// Puts other givens, with no exclusions, under rules that are [ordinary](Rules::is_ordinary) and of their side.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn replace_givens(&mut self, grid: Grid) {
        self.givens = grid.into();
    }

    /// A puzzle under the usual rules for the grid's side.
    pub fn standard(grid: Grid) -> Self {
        let rules = Rules::standard(grid.side()).expect("a grid's side is in range");
        Self { rules, givens: grid.into() }
    }

    /// A puzzle with no givens.
    pub fn empty(rules: Arc<Rules>) -> Self {
        let givens = Grid::blank(rules.side()).into();
        Self { rules, givens }
    }

    /// A puzzle that has a solution if the rules allow any grid. Where they treat all values alike,
    /// one house is given, which spares a search every relabelling of each dead end.
    pub(crate) fn without_relabellings(rules: Arc<Rules>) -> Self {
        let is_alike = |constraint: &Constraint| {
            matches!(
                constraint,
                Constraint::AllDifferent { .. } | Constraint::Pair { relation: Relation::Different, .. }
            )
        };
        let house = rules.houses().last().filter(|_| rules.constraints().iter().all(is_alike));
        let cells = house.map_or(&[][..], |(cells, _)| cells);
        cells.iter().zip(1..).fold(Self::empty(rules.clone()), |puzzle, (&cell, value)| puzzle.with_given(cell, value))
    }

    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The given values and excluded candidates.
    pub fn givens(&self) -> &Givens {
        &self.givens
    }

    /// The given values.
    pub fn grid(&self) -> &Grid {
        self.givens.grid()
    }

    /// The [side](Rules::side) of its grid.
    pub fn side(&self) -> usize {
        self.rules.side()
    }

    /// The number of given values.
    pub fn clues(&self) -> usize {
        self.grid().filled()
    }

    /// Whether it is a classic 9x9 with no pencil marks, which is all that the tuned methods take.
    #[inline]
    pub(crate) fn is_plain_classic(&self) -> bool {
        self.rules.is_classic() && self.givens.excluded().is_empty()
    }

    /// Checks that `solution` is complete, keeps the givens, and obeys every rule.
    pub fn check(&self, solution: &Grid) -> Result<(), Violation> {
        check::solution(self, solution)
    }

    /// The rules that the givens alone already break.
    pub fn clashes(&self) -> Vec<Violation> {
        check::broken(self, self.grid())
    }

    /// The same puzzle with one cell given `value`, or made blank if that is 0.
    ///
    /// # Panics
    /// If the cell or the value is out of range.
    pub fn with_given(mut self, cell: usize, value: u8) -> Self {
        self.givens.set(cell, value);
        if self.rules.is_ordinary() { self } else { self.fitted_to_board().expect("the value is in range") }
    }

    pub(crate) fn set_given(&mut self, cell: usize, value: u8) {
        self.givens.set(cell, value);
    }

    /// The same puzzle with `values` forbidden at one cell.
    ///
    /// # Panics
    /// If the cell is out of range.
    pub fn excluding(mut self, cell: usize, values: crate::ValueSet) -> Self {
        self.givens.exclude(cell, values & crate::ValueSet::up_to(self.rules.value_count()));
        self
    }

    /// For each blank cell, the givens that share a group with it.
    pub(crate) fn seen_givens(&self) -> Vec<crate::ValueSet> {
        let (grid, mut seen) = (self.grid(), vec![crate::ValueSet::EMPTY; self.rules.cells()]);
        for (cells, _) in self.rules.groups() {
            let used: crate::ValueSet = cells.iter().map(|&cell| grid[cell]).collect();
            cells.iter().filter(|&&cell| grid[cell] == 0).for_each(|&cell| seen[cell] = seen[cell] | used);
        }
        seen
    }

    /// The same rules and exclusions with other given values, of the same side.
    pub(crate) fn with_grid(&self, grid: Grid) -> Self {
        let grid = if self.rules.is_ordinary() { grid } else { self.rules.board().refitted(&grid, 0) };
        Self { rules: self.rules.clone(), givens: self.givens.with_grid(grid) }
    }

    /// The same givens on the same board, with other rules beyond its houses.
    pub fn with_extras(&self, extras: impl IntoIterator<Item = crate::Rule>) -> Result<Self, ModelError> {
        Self::new(self.rules.with_extras(extras)?, self.givens.clone())
    }

    /// What each cell may hold before any rule is applied: a given's number, or those of the board less any ruled out.
    pub(crate) fn candidates(&self) -> Vec<crate::ValueSet> {
        let (board, mut candidates) = (self.rules.board(), self.givens.candidates());
        for (index, values) in candidates.iter_mut().enumerate().filter(|_| !self.rules.is_ordinary()) {
            *values = *values & board.numbers_at(Cell::at(index, board.side()));
        }
        candidates
    }

    /// A random form of the puzzle with as many solutions: values relabelled, and lines moved.
    /// `None` unless the rules are plain rows, columns and boxes.
    pub fn shuffled(&self, seed: u64) -> Option<Self> {
        let transform = Transform::random(&self.rules, &mut crate::util::rng::seeded(seed))?;
        Some(Self { rules: self.rules.clone(), givens: transform.givens(&self.givens) })
    }

    /// The puzzle with its rows as columns, under any rules of an ordinary square. With [`Puzzle::mirrored`], it gives all
    /// eight symmetries of the square. A rule for the whole grid that would no longer fit, as the windows of a 6x6 may
    /// not, becomes groups.
    pub fn transposed(&self) -> Result<Self, ModelError> {
        transform::reflect(self, Motion::Transpose)
    }

    /// The puzzle with left and right exchanged. See [`Puzzle::transposed`].
    pub fn mirrored(&self) -> Result<Self, ModelError> {
        transform::reflect(self, Motion::Mirror { side: self.side() as u8 })
    }
}
