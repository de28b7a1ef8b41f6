//! What one puzzle says beyond its rules.

use super::Grid;
use crate::util::bits::ValueSet;

/// Fixed values, and candidates that are ruled out.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Givens {
    grid: Grid,
    /// Sorted by cell, with no empty sets, so that equal givens compare equal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    excluded: Vec<(usize, ValueSet)>,
}

impl Givens {
    /// The fixed values.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Each cell that has values ruled out, with those values.
    #[inline]
    pub fn excluded(&self) -> &[(usize, ValueSet)] {
        &self.excluded
    }

    /// What each cell may hold before any rule is applied.
    pub fn candidates(&self) -> Vec<ValueSet> {
        let all = ValueSet::up_to(self.grid.side());
        let of_value = |&value| if value == 0 { all } else { ValueSet::of(value) };
        let mut candidates: Vec<_> = self.grid.values().iter().map(of_value).collect();
        for &(cell, values) in &self.excluded {
            candidates[cell] = candidates[cell].without(values);
        }
        candidates
    }

    pub(crate) fn set(&mut self, cell: usize, value: u8) {
        self.grid.set(cell, value);
    }

    pub(crate) fn exclude(&mut self, cell: usize, values: ValueSet) {
        assert!(cell < self.grid.values().len(), "cell {cell} is outside the grid");
        let values = values & ValueSet::up_to(self.grid.side());
        match self.excluded.binary_search_by_key(&cell, |&(cell, _)| cell) {
            Ok(at) => self.excluded[at].1 = self.excluded[at].1 | values,
            Err(at) if !values.is_empty() => self.excluded.insert(at, (cell, values)),
            Err(_) => {}
        }
    }

    /// The same, with nothing said of these cells, which are sorted.
    pub(crate) fn without(&self, cells: &[usize]) -> Self {
        let mut rest = self.clone();
        cells.iter().for_each(|&cell| rest.set(cell, 0));
        rest.excluded.retain(|(cell, _)| cells.binary_search(cell).is_err());
        rest
    }

    pub(crate) fn with_grid(&self, grid: Grid) -> Self {
        debug_assert_eq!(grid.side(), self.grid.side());
        Self { grid, excluded: self.excluded.clone() }
    }
}

impl From<Grid> for Givens {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self { grid, excluded: Vec::new() }
    }
}
