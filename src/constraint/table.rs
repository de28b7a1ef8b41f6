//! The table constraint: a list of all the ways to fill some cells.

use std::sync::Arc;

use super::{Allowance, Diagram, TooLarge};
use crate::util::bits::ValueSet;
use crate::util::sorting;

/// The cells' values are one of a list of tuples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    cells: Vec<usize>,
    /// Sorted, so that those with one beginning lie together.
    tuples: Arc<[Vec<u8>]>,
}

impl Table {
    /// There is at least one cell, and each tuple has a value for each.
    pub(crate) fn new(cells: Vec<usize>, mut tuples: Vec<Vec<u8>>) -> Self {
        debug_assert!(!cells.is_empty() && tuples.iter().all(|tuple| tuple.len() == cells.len()));
        sorting::sort(&mut tuples);
        tuples.dedup();
        Self { cells, tuples: tuples.into() }
    }

    /// The same tuples for as many other cells.
    pub(crate) fn on(&self, cells: Vec<usize>) -> Self {
        Self { cells, tuples: self.tuples.clone() }
    }

    /// Whether one was made from the other by [`Table::on`], or both from a third.
    pub(crate) fn shares_tuples_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tuples, &other.tuples)
    }

    /// The cells, in the order of a tuple's values.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The allowed tuples, each once.
    pub fn tuples(&self) -> impl Iterator<Item = &[u8]> {
        self.tuples.iter().map(Vec::as_slice)
    }

    pub(crate) fn allows(&self, tuple: &[u8]) -> bool {
        self.tuples.binary_search_by(|known| known.as_slice().cmp(tuple)).is_ok()
    }

    pub(super) fn holds(&self, values: &[u8]) -> bool {
        let filling = self.cells.iter().map(|&cell| values[cell]);
        self.tuples.binary_search_by(|tuple| tuple.iter().copied().cmp(filling.clone())).is_ok()
    }

    pub(crate) fn diagram<'a>(
        &self,
        domains: &[ValueSet],
        allowance: impl Into<Allowance<'a>>,
    ) -> Result<Diagram, TooLarge> {
        // The state is the first tuple that begins with the values read so far.
        let next = |layer: usize, first: i64, value: u8| {
            let wanted = (&self.tuples.get(first as usize)?[..layer], value);
            let at = self.tuples.partition_point(|tuple| (&tuple[..layer], tuple[layer]) < wanted);
            let tuple = self.tuples.get(at)?;
            ((&tuple[..layer], tuple[layer]) == wanted).then_some(at as i64)
        };
        Diagram::unfold(&self.cells, domains, allowance.into(), &next, &|_| true)
    }
}
