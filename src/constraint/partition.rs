//! Regions that are part of the answer: each cell has a second cell, whose value labels its region.

use std::sync::Arc;

use super::Adjacency;
use crate::util::bits::{Bits, ValueSet};

/// Cells with the same label hold different values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    cells: Vec<usize>,
    labels: Vec<usize>,
    pub(crate) shape: Arc<RegionShape>,
}

/// What other constraints say of the regions. It only helps to reason. Its cells are places in the partition's list.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RegionShape {
    /// Each region is connected, and has this many cells.
    pub size: usize,
    pub neighbours: Adjacency,
    pub clues: Vec<RegionClue>,
}

/// A cell that counts some of the cells in the region of `start`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RegionClue {
    /// The counting cell itself, and not its place.
    pub counter: usize,
    /// Its number plus this is the count, apart from `start`.
    pub offset: i64,
    pub start: usize,
    /// Each is counted up to its first cell in another region. None has `start` at its head.
    pub arms: Vec<Vec<usize>>,
}

impl Partition {
    pub(crate) fn new(cells: Vec<usize>, labels: Vec<usize>, shape: RegionShape) -> Self {
        Self { cells, labels, shape: Arc::new(shape) }
    }

    /// The cells that are parted, each once.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// For each of those, the cell that holds its label.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// Each cell, with the one that holds its label.
    pub(crate) fn members(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.cells.iter().copied().zip(self.labels.iter().copied())
    }

    /// Whether no two cells that are filled, and have their labels, break it. A blank is 0.
    pub(crate) fn can_hold(&self, value_at: &dyn Fn(usize) -> u8) -> bool {
        let mut used = [ValueSet::EMPTY; crate::model::MAX_SIDE + 1];
        self.members().all(|(cell, label)| {
            let (value, label) = (value_at(cell), usize::from(value_at(label)));
            let before = used[label];
            used[label] = before | ValueSet::of(value);
            label == 0 || !before.contains(value)
        })
    }

    /// Forward checking: a value that a region has leaves its other cells, and that region leaves the other cells that
    /// have the value. It gives each cell with the values that it keeps, or `None` if the constraint is broken.
    pub(crate) fn deduce<B: Bits>(&self, candidates: &[B]) -> Option<Vec<(usize, B)>> {
        let (mut values_of_region, mut regions_of_value) = ([B::NONE; 128], [B::NONE; 128]);
        for (values, regions) in self.members().map(|(cell, label)| (candidates[cell], candidates[label])) {
            if !values.several() && !regions.several() {
                (!(values_of_region[regions.lowest()] & values).any()).then_some(())?;
                values_of_region[regions.lowest()] |= values;
                regions_of_value[values.lowest()] |= regions;
            }
        }
        let deduction = |(cell, label): (usize, usize)| {
            let (open, taken) = match (candidates[cell].several(), candidates[label].several()) {
                (true, false) => (cell, values_of_region[candidates[label].lowest()]),
                (false, true) => (label, regions_of_value[candidates[cell].lowest()]),
                _ => return None,
            };
            (candidates[open] & taken).any().then_some((open, !taken))
        };
        Some(self.members().filter_map(deduction).collect())
    }
}
