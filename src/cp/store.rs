//! The candidates of every cell, as propagators and branchers see them.

use super::words::{Author, Change, Mark, Word, WordStore, Words, each_word, with_word};
use crate::model::Grid;
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};

/// The current candidates admit no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// The candidates of every cell. It records each removal with the propagator that made it, and the
/// search undoes them when it backtracks.
///
/// No cell is ever empty: a removal that would empty one is a [`Conflict`] instead. A method panics if it is
/// given a cell that the grid does not have.
pub struct Store {
    pub(super) words: Words,
    /// Where [`Store::open_cells`] starts.
    pub(super) first_cell: usize,
    /// The places that are no cell, and that hold a propagator's own variables. Outside the engine they are 1.
    pub(super) lent: Vec<usize>,
}

impl Store {
    pub(super) fn new(rules: &Rules) -> Self {
        let words = with_word!(rules.value_count(), B => B::wrap(WordStore::new(rules.cells())));
        Self { words, first_cell: 0, lent: Vec::new() }
    }

    /// The number of cells.
    #[inline]
    pub fn cells(&self) -> usize {
        each_word!(&self.words, store => store.cells().len())
    }

    /// The values that the cell can still hold.
    #[inline]
    pub fn candidates(&self, cell: usize) -> ValueSet {
        each_word!(&self.words, store => store[cell].to_values())
    }

    /// The number of the cell's candidates.
    #[inline]
    pub fn size(&self, cell: usize) -> usize {
        each_word!(&self.words, store => store[cell].count())
    }

    /// Whether the cell has only one candidate.
    #[inline]
    pub fn is_fixed(&self, cell: usize) -> bool {
        each_word!(&self.words, store => !store[cell].several())
    }

    /// The cell's value, if it is fixed.
    #[inline]
    pub fn value(&self, cell: usize) -> Option<u8> {
        self.candidates(cell).single()
    }

    /// Whether every cell is fixed.
    #[inline]
    pub fn is_complete(&self) -> bool {
        each_word!(&self.words, store => store.is_complete())
    }

    /// The cells that are not fixed, in reading order. After a restart the order starts at a random cell and
    /// wraps round, so that a heuristic breaks its ties differently.
    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (self.first_cell..self.cells()).chain(0..self.first_cell).filter(|&cell| !self.is_fixed(cell))
    }

    /// The fixed cells' values, and 0 elsewhere.
    pub fn grid(&self) -> Grid {
        let mut grid = each_word!(&self.words, store => {
            Grid::collect(store.cells().iter().map(|cell| if cell.several() { 0 } else { cell.lowest() as u8 + 1 }))
        });
        self.lent.iter().for_each(|&place| grid.set(place, 1));
        grid
    }

    /// Removes every candidate of the cell that is not in `allowed`.
    #[inline]
    pub fn keep(&mut self, cell: usize, allowed: ValueSet) -> Result<(), Conflict> {
        each_word!(&mut self.words, store => store.keep(cell, Bits::from_values(allowed)))
    }

    /// Removes any of `values` that the cell has.
    #[inline]
    pub fn remove(&mut self, cell: usize, values: ValueSet) -> Result<(), Conflict> {
        self.keep(cell, self.candidates(cell).without(values))
    }

    #[inline]
    pub(super) fn attribute_to(&mut self, author: Author, scope: usize) {
        each_word!(&mut self.words, store => store.attribute_to(author, scope))
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        each_word!(&self.words, store => store.mark())
    }

    /// The number of changes on the trail.
    #[inline]
    pub(super) fn changes(&self) -> usize {
        self.mark().trail
    }

    #[inline]
    pub(super) fn change(&self, position: usize) -> Change<ValueSet> {
        each_word!(&self.words, store => {
            let Change { cell, author, scope, removed } = store.trail()[position];
            Change { cell, author, scope, removed: removed.to_values() }
        })
    }
}
