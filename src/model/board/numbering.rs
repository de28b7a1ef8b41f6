//! Between a board's true values and places, and the square of numbers from 1 that solvers see.

use super::{Board, unfit};
use crate::model::{Cell, Grid, ModelError};
use crate::util::bits::ValueSet;

impl Board {
    /// The value that solvers know by this number, which is from 1 to [`Board::value_count`].
    #[inline]
    pub fn value(&self, number: u8) -> u8 {
        self.values.start().saturating_add(number - 1)
    }

    /// The number by which solvers know a value, if the board has that value.
    #[inline]
    pub fn number(&self, value: u8) -> Option<u8> {
        self.values.contains(&value).then(|| value - self.values.start() + 1)
    }

    /// What is added to a number to make its value.
    pub(crate) fn offset(&self) -> i64 {
        i64::from(*self.values.start()) - 1
    }

    /// The numbers that a place of the square can hold in a grid.
    pub(crate) fn numbers_at(&self, place: Cell) -> ValueSet {
        ValueSet::up_to(if self.contains(place) { self.value_count() } else { 1 })
    }

    /// The places at which a grid of this board's side has a number that cannot be there.
    pub(crate) fn misfits(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let entries = grid.entries().map(|(index, number)| (Cell::at(index, grid.side()), number));
        entries.filter(|&(place, number)| !self.numbers_at(place).contains(number)).map(|(place, _)| place)
    }

    /// The grid for these values: the rectangle's in reading order, and then the extra cells'. `None` is a blank or no
    /// cell.
    pub fn grid(&self, values: &[Option<u8>]) -> Result<Grid, ModelError> {
        let places = self.places();
        if values.len() != places.len() {
            return unfit(format!("it has {} places, not {}", places.len(), values.len()));
        }
        let mut grid = Grid::blank(self.side);
        for (place, value) in places.into_iter().zip(values).filter_map(|(place, &value)| Some((place, value?))) {
            let (first, last) = self.values().into_inner();
            match self.number(value) {
                _ if !self.contains(place) => return unfit(format!("{place} is no cell, and cannot hold {value}")),
                None => return unfit(format!("{place} holds {value}, but the values run from {first} to {last}")),
                Some(number) => grid.set(place.index(self.side), number),
            }
        }
        Ok(grid)
    }

    /// The true values in a grid of this board, in the form that [`Board::grid`] takes.
    ///
    /// # Panics
    /// If the grid is not of the board's [side](Board::side).
    pub fn values_in(&self, grid: &Grid) -> Vec<Option<u8>> {
        assert_eq!(grid.side(), self.side, "the grid is not of this board");
        self.places().into_iter().map(|place| self.value_at(grid, place)).collect()
    }

    /// `None` for a blank, or for a place that is no cell.
    pub(crate) fn value_at(&self, grid: &Grid, place: Cell) -> Option<u8> {
        let number = usize::from(grid[place.index(self.side)]);
        self.values().nth(number.checked_sub(1)?).filter(|_| self.contains(place))
    }

    /// The cells that a grid of any side shares with this board, with `filler` at each place that is no cell: 0 for
    /// givens, and 1 for a solution.
    pub(crate) fn refitted(&self, grid: &Grid, filler: u8) -> Grid {
        let side = grid.side();
        let number_at = |place: Cell| match self.contains(place) {
            true if place.is_within(side) => grid[place.index(side)],
            true => 0,
            false => filler,
        };
        Grid::collect((0..self.side * self.side).map(|index| number_at(Cell::at(index, self.side))))
    }

    /// The rectangle in reading order, with its holes, and then the extra cells.
    pub fn places(&self) -> Vec<Cell> {
        self.rectangle().chain(self.extra_cells.iter().copied()).collect()
    }
}
