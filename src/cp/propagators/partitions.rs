//! Forward checking in unknown regions: cells with one label hold different values.

use crate::constraint::Partition;
use crate::cp::words::each_word;
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};

pub(super) struct Partitions {
    partitions: Vec<Partition>,
    value_count: usize,
}

impl Partitions {
    pub fn new(partitions: Vec<Partition>, value_count: usize) -> Option<Self> {
        (!partitions.is_empty()).then_some(Self { partitions, value_count })
    }
}

impl Propagator for Partitions {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.partitions.iter().map(|partition| partition.members().flat_map(<[usize; 2]>::from)))
    }

    fn cost(&self) -> usize {
        self.partitions.iter().map(|partition| 4 * partition.cells().len()).max().unwrap_or(0)
    }

    fn propagate(&mut self, partition: usize, store: &mut Store) -> Result<(), Conflict> {
        each_word!(&mut store.words, store => {
            let deductions = self.partitions[partition].deduce(store.cells()).ok_or(Conflict)?;
            deductions.into_iter().try_for_each(|(cell, kept)| store.keep(cell, kept))
        })
    }

    /// The cells whose value and label are both fixed, and the fixed half of the one that loses a candidate.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let is_fixed = |cell: usize| inference.removed_from(cell).len() + 1 == self.value_count;
        let is_narrowed = |cell: usize| inference.removal().is_some_and(|(narrowed, _)| narrowed == cell);
        let members = self.partitions[inference.scope()].members().map(<[usize; 2]>::from);
        let telling = members.filter(|both| both.iter().all(|&cell| is_fixed(cell) || is_narrowed(cell)));
        telling.flatten().filter(|&cell| is_fixed(cell)).map(|cell| (cell, inference.removed_from(cell))).collect()
    }
}
