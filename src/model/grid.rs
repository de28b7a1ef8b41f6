//! A square of values: the givens of a puzzle, or a solution.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::error::{check_side, side_of};
use super::{Cell, ModelError};

/// A square of values in reading order, 0 for a blank.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(try_from = "Vec<u8>")]
pub struct Grid {
    // Inline up to 9x9: a batch of those solves faster than it could allocate.
    values: SmallVec<[u8; 81]>,
}

impl Grid {
    /// A grid from its values in reading order. Their number gives the side.
    pub fn new(values: &[u8]) -> Result<Self, ModelError> {
        let side = side_of(values.len())?;
        match values.iter().position(|&value| usize::from(value) > side) {
            Some(at) => Err(ModelError::Value { cell: Cell::at(at, side), value: values[at].into(), side }),
            None => Ok(Self { values: SmallVec::from_slice(values) }),
        }
    }

    /// A grid from a map of label to value, where row i and column j, counted from 1, have the
    /// label (i-1)·side + j. Cells without an entry are blank.
    ///
    /// ```
    /// use ninefold::Grid;
    /// let grid = Grid::from_labels(4, [(1, 3), (6, 2)])?;
    /// assert_eq!(&grid.values()[..6], [3, 0, 0, 0, 0, 2]);
    /// assert_eq!(grid.to_labels(), [(1, 3), (6, 2)].into());
    /// # Ok::<(), ninefold::ModelError>(())
    /// ```
    pub fn from_labels(side: usize, entries: impl IntoIterator<Item = (usize, u8)>) -> Result<Self, ModelError> {
        let mut values = vec![0; check_side(side)?.pow(2)];
        for (label, value) in entries {
            *values.get_mut(label.wrapping_sub(1)).ok_or(ModelError::Label { label, side })? = value;
        }
        Self::new(&values)
    }

    /// The filled cells as a map of label to value; see [`Grid::from_labels`].
    pub fn to_labels(&self) -> BTreeMap<usize, u8> {
        self.entries().map(|(cell, value)| (cell + 1, value)).collect()
    }

    pub(crate) fn blank(side: usize) -> Self {
        Self { values: SmallVec::from_elem(0, side * side) }
    }

    /// A 9x9 grid from values already known to be in range.
    #[inline]
    pub(crate) fn classic(values: [u8; 81]) -> Self {
        Self { values: SmallVec::from_buf(values) }
    }

    /// The same for any grid up to 9x9, which has the first so many `cells`.
    #[inline]
    pub(crate) fn small(values: [u8; 81], cells: usize) -> Self {
        Self { values: SmallVec::from_buf_and_len(values, cells) }
    }

    /// A grid from values already known to be in range and square in number.
    pub(crate) fn collect(values: impl IntoIterator<Item = u8>) -> Self {
        Self { values: values.into_iter().collect() }
    }

    /// The number of rows.
    #[inline]
    pub fn side(&self) -> usize {
        self.values.len().isqrt()
    }

    /// All values in reading order, 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The index and value of each filled cell.
    pub fn entries(&self) -> impl Iterator<Item = (usize, u8)> + Clone {
        self.values.iter().copied().enumerate().filter(|&(_, value)| value != 0)
    }

    /// The number of cells that are not blank.
    pub fn filled(&self) -> usize {
        self.entries().count()
    }

    /// A bit for each filled cell of a grid up to 9x9. To go through these takes no branch that is hard to predict.
    pub(crate) fn filled_cells(&self) -> u128 {
        let bits = |values: &[u8]| values.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value != 0));
        let (low, high) = self.values.split_at(self.values.len().min(64));
        u128::from(bits(high)) << 64 | u128::from(bits(low))
    }

    /// Sets the cell at an index; 0 blanks it.
    ///
    /// # Panics
    /// If the cell or the value is out of range.
    pub fn set(&mut self, cell: usize, value: u8) {
        assert!(usize::from(value) <= self.side(), "{value} is too large for the grid");
        self.values[cell] = value;
    }

    /// The cells where two grids of one side differ.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        let pairs = self.values.iter().zip(other.values()).enumerate();
        pairs.filter(|(_, (a, b))| a != b).map(|(cell, _)| Cell::at(cell, self.side())).collect()
    }
}

impl Clone for Grid {
    // The derived clone copies one byte at a time.
    fn clone(&self) -> Self {
        Self { values: SmallVec::from_slice(&self.values) }
    }
}

impl std::ops::Index<usize> for Grid {
    type Output = u8;

    #[inline]
    fn index(&self, cell: usize) -> &u8 {
        &self.values[cell]
    }
}

impl TryFrom<Vec<u8>> for Grid {
    type Error = ModelError;

    fn try_from(values: Vec<u8>) -> Result<Self, ModelError> {
        Self::new(&values)
    }
}

impl serde::Serialize for Grid {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.values())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn malformed_grids_are_named() {
        assert_eq!(Grid::new(&[0; 80]), Err(ModelError::CellCount(80)));
        assert_eq!(Grid::new(&[]), Err(ModelError::Side(0)));
        assert_eq!(Grid::new(&[0; 101 * 101]), Err(ModelError::Side(101)));
        assert_eq!(
            Grid::new(&[0, 0, 3, 0]).unwrap_err().to_string(),
            "r2c1 holds 3, but the values of a 2x2 grid end at 2"
        );
    }

    #[test]
    fn labels_count_from_one() {
        let grid = Grid::from_labels(9, [(81, 5), (13, 7)]).unwrap();
        assert_eq!((grid[80], grid["r2c4".parse::<Cell>().unwrap().index(9)]), (5, 7));
        for label in [0, 82] {
            assert_eq!(Grid::from_labels(9, [(label, 1)]), Err(ModelError::Label { label, side: 9 }));
        }
    }
}
