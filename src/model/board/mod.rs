//! The places that a puzzle fills, and the values that they take.

mod houses;
mod keys;
mod numbering;

use std::ops::RangeInclusive;

use houses::Houses;
pub(crate) use houses::usual_boxes;
pub(crate) use keys::BoardKeys;

use super::{Cell, MAX_SIDE, ModelError, Regions};
use crate::util::sorting;

/// The shape of a puzzle: its height and width, its range of values, its houses, the places that are no cell, and any
/// extra cells.
///
/// A [`Grid`](super::Grid) is always a square of the numbers from 1, so a board lies in the top left of the least square
/// that has room for it. Its values are numbered from 1, and each place of the square that is no cell holds 1 in every
/// solution. [`Board::grid`] and [`Board::values_in`] translate.
///
/// ```
/// use ninefold::Board;
///
/// let board = Board::new(1, 3, 0..=2)?.without(["r1c2".parse()?])?.with_extra_cells(["r3c1".parse()?])?;
/// let grid = board.grid(&[Some(0), None, None, Some(2)])?;
/// assert_eq!(grid.values(), [1, 0, 0, 0, 0, 0, 3, 0, 0]);
/// assert_eq!(board.values_in(&grid), [Some(0), None, None, Some(2)]);
/// # Ok::<(), ninefold::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    height: usize,
    width: usize,
    values: RangeInclusive<u8>,
    houses: Houses,
    /// The top left cell of each overlapping grid. It is empty if the rectangle is one grid.
    corners: Vec<Cell>,
    /// Sorted, and each once.
    holes: Vec<Cell>,
    /// In the order that their values are listed.
    extra_cells: Vec<Cell>,
    sorted_extra_cells: Vec<Cell>,
    side: usize,
}

fn unfit<T>(problem: String) -> Result<T, ModelError> {
    Err(ModelError::Board(problem))
}

impl Board {
    /// A whole rectangle, whose rows, columns and boxes each hold different values. The boxes have as many cells as its
    /// longer side, and are the squarest that tile it, if any do. Its height, its width and the number of its values are
    /// each from 1 to [`MAX_SIDE`].
    pub fn new(height: usize, width: usize, values: RangeInclusive<u8>) -> Result<Self, ModelError> {
        for (what, size) in [("height", height), ("width", width), ("number of values", values.len())] {
            if !(1..=MAX_SIDE).contains(&size) {
                return unfit(format!("its {what} must be from 1 to {MAX_SIDE}, not {size}"));
            }
        }
        Ok(Self::whole(height, width, values, Houses::usual(height, width)))
    }

    fn whole(height: usize, width: usize, values: RangeInclusive<u8>, houses: Houses) -> Self {
        let side = height.max(width).max(values.len());
        let none = Vec::new;
        let (corners, holes, extra_cells, sorted_extra_cells) = (none(), none(), none(), none());
        Self { height, width, values, houses, corners, holes, extra_cells, sorted_extra_cells, side }
    }

    pub(crate) fn square(regions: &Regions) -> Self {
        let side = regions.side();
        Self::whole(side, side, 1..=side as u8, Houses::of(regions))
    }

    /// Square grids that may overlap, as in a samurai. Each has its top left at one of `corners`, a side of as many cells
    /// as there are values, and the usual boxes.
    pub fn overlapping(corners: &[Cell], values: RangeInclusive<u8>) -> Result<Self, ModelError> {
        let side = values.len();
        let reach = |along: fn(&Cell) -> u8| corners.iter().map(|corner| usize::from(along(corner)) + side).max();
        let (Some(height), Some(width)) = (reach(|corner| corner.row), reach(|corner| corner.column)) else {
            return unfit("it has no grids".to_owned());
        };
        let mut board = Self { houses: Houses::usual(side, side), ..Self::new(height, width, values)? };
        if (height, width) == (side, side) && corners.iter().all(|corner| *corner == corners[0]) {
            return Ok(board);
        } else if corners.len() > MOST_GRIDS {
            return unfit(format!("it has more than the limit of {MOST_GRIDS} grids"));
        }
        board.corners = corners.to_vec();
        sorting::sort(&mut board.corners);
        board.corners.dedup();
        let is_in = |place: Cell, corner: &Cell| {
            let is_within = |at: u8, first: u8| at >= first && usize::from(at - first) < side;
            is_within(place.row, corner.row) && is_within(place.column, corner.column)
        };
        board.holes = board.rectangle().filter(|&place| !corners.iter().any(|corner| is_in(place, corner))).collect();
        Ok(board)
    }

    /// The same board, on which these places of the rectangle are no cell.
    pub fn without(mut self, holes: impl IntoIterator<Item = Cell>) -> Result<Self, ModelError> {
        self.holes.extend(holes);
        sorting::sort(&mut self.holes);
        self.holes.dedup();
        match self.holes.iter().find(|&&hole| !self.is_in_rectangle(hole)) {
            Some(hole) => unfit(format!("{hole} is outside its {}x{}", self.height, self.width)),
            None if self.holes.len() == self.height * self.width => unfit("it has no cells".to_owned()),
            None => Ok(self),
        }
    }

    /// The same board, with cells at these places below or to the right of the rectangle. They are in no house. A place
    /// that is an extra cell already stays as it is.
    pub fn with_extra_cells(mut self, places: impl IntoIterator<Item = Cell>) -> Result<Self, ModelError> {
        for place in places {
            if self.is_in_rectangle(place) {
                return unfit(format!("the extra cell {place} is inside its {}x{}", self.height, self.width));
            } else if !place.is_within(MAX_SIDE) {
                return unfit(format!("the extra cell {place} is beyond the limit of {MAX_SIDE} rows and columns"));
            } else if let Err(at) = self.sorted_extra_cells.binary_search(&place) {
                self.sorted_extra_cells.insert(at, place);
                self.extra_cells.push(place);
                self.side = self.side.max(usize::from(place.row.max(place.column)) + 1);
            }
        }
        Ok(self)
    }

    /// The same board in a square that has at least this many places that are no cell, as far as the limit allows.
    pub(crate) fn with_spare_places(mut self, spare: usize) -> Self {
        let wanted = self.cells().count() + spare;
        self.side = self.side.max((wanted - 1).isqrt() + 1).min(MAX_SIDE);
        self
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The greater of its height and width.
    pub fn longer_side(&self) -> usize {
        self.height.max(self.width)
    }

    /// The values that a cell can hold.
    pub fn values(&self) -> RangeInclusive<u8> {
        self.values.clone()
    }

    /// The number of values. Solvers number them from 1 to this.
    #[inline]
    pub fn value_count(&self) -> usize {
        usize::from(self.values.end() - self.values.start()) + 1
    }

    /// The places of the rectangle that are no cell, in reading order.
    pub fn holes(&self) -> &[Cell] {
        &self.holes
    }

    /// The cells outside the rectangle, in the order that their values are listed.
    pub fn extra_cells(&self) -> &[Cell] {
        &self.extra_cells
    }

    /// The top left cell of each overlapping grid. It is empty if the rectangle is one grid.
    pub fn corners(&self) -> &[Cell] {
        &self.corners
    }

    /// The side of the square that it lies in.
    #[inline]
    pub fn side(&self) -> usize {
        self.side
    }

    /// Whether a place of the square is a cell, in the rectangle or extra.
    #[inline]
    pub fn contains(&self, place: Cell) -> bool {
        self.is_in_grid(place) || self.sorted_extra_cells.binary_search(&place).is_ok()
    }

    /// Whether a place is a cell of the rectangle.
    #[inline]
    pub(crate) fn is_in_grid(&self, place: Cell) -> bool {
        self.is_in_rectangle(place) && self.holes.binary_search(&place).is_err()
    }

    #[inline]
    fn is_in_rectangle(&self, place: Cell) -> bool {
        usize::from(place.row) < self.height && usize::from(place.column) < self.width
    }

    /// The places of the rectangle in reading order, with its holes.
    pub(crate) fn rectangle(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell { row: 0, column: 0 }.block(self.height, self.width)
    }

    /// The cells of the rectangle, in reading order.
    pub(crate) fn grid_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.rectangle().filter(|&place| self.is_in_grid(place))
    }

    /// The cells of the rectangle, and then the extra cells.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.grid_cells().chain(self.extra_cells.iter().copied())
    }

    /// The cell of the rectangle that is `down` rows and `right` columns away, if there is one.
    #[inline]
    pub(crate) fn step(&self, from: Cell, down: i8, right: i8) -> Option<Cell> {
        from.step(down, right, self.side).filter(|&place| self.is_in_grid(place))
    }

    /// The cells of the rectangle from `start` on in one direction, up to its edge or a hole.
    pub(crate) fn ray(&self, start: Cell, down: i8, right: i8) -> Vec<Cell> {
        std::iter::successors(Some(start), |&cell| self.step(cell, down, right)).collect()
    }

    /// The cells of the rectangle that share an edge with `cell`.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.neighbours(self.side).filter(|&place| self.is_in_grid(place))
    }

    /// The rows and the columns that its cells span, the extra ones included.
    pub(crate) fn extent(&self) -> (usize, usize) {
        let widen = |(rows, columns): (usize, usize), cell: &Cell| {
            (rows.max(usize::from(cell.row) + 1), columns.max(usize::from(cell.column) + 1))
        };
        self.extra_cells.iter().fold((self.height, self.width), widen)
    }

    /// Where more extra cells can start: at the left, with an empty row above them.
    pub(crate) fn free_corner(&self) -> Cell {
        Cell { row: self.extent().0 as u8 + 1, column: 0 }
    }

    /// Whether it is one square of the values from 1 to its side, whose rows, columns and any regions are houses.
    pub(crate) fn is_ordinary(&self) -> bool {
        (self.height, self.width) == (self.side, self.side)
            && self.values == (1..=self.side as u8)
            && self.has_whole_lines()
            && (self.box_shape().is_some_and(|(height, width)| height * width == self.side)
                || self.regions().iter().flatten().count().is_multiple_of(self.side.pow(2))
                    && self.regions().iter().all(|region| region.len() == self.side))
    }

    /// Such as `6x9 board`, or `21x21 board of 5 grids`.
    pub(crate) fn summary(&self) -> String {
        let (first, last) = self.values().into_inner();
        let shape = format!("{}x{} board", self.height, self.width);
        match self.corners.len() {
            0 if (first, usize::from(last)) == (1, self.longer_side()) => shape,
            0 => format!("{shape} of the values {first} to {last}"),
            grids => format!("{shape} of {grids} grids"),
        }
    }
}

/// Each grid adds three houses for each value.
const MOST_GRIDS: usize = 200;
