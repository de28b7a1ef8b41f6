//! An index to the trail, by which a cell's candidates at any earlier moment are found in a few steps.

use super::words::WordStore;
use crate::util::bits::Bits;

/// Links each change to the one before it in the same cell. A *position* is an index into the trail.
#[derive(Default)]
pub(super) struct History {
    /// For each cell, one more than the position of its latest change, or 0.
    latest: Vec<u32>,
    /// For each position that has been read: its cell, and what `latest` held for that cell before.
    links: Vec<(u16, u32)>,
}

impl History {
    pub fn of<B: Bits>(store: &WordStore<B>) -> Self {
        let mut history = Self { latest: vec![0; store.cells().len()], links: Vec::new() };
        history.catch_up(store);
        history
    }

    /// Reads the changes since the last call.
    #[inline]
    pub fn catch_up<B: Bits>(&mut self, store: &WordStore<B>) {
        let first = self.links.len();
        self.links.extend(
            store.trail()[first..]
                .iter()
                .zip(first as u32 + 1..)
                .map(|(change, end)| (change.cell, std::mem::replace(&mut self.latest[usize::from(change.cell)], end))),
        );
    }

    /// Forgets the changes from `position` on.
    #[inline]
    pub fn truncate(&mut self, position: usize) {
        for (cell, before) in self.links.drain(position.min(self.links.len())..).rev() {
            self.latest[usize::from(cell)] = before;
        }
    }

    /// The positions of the cell's changes, latest first.
    #[inline]
    pub fn changes_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.latest_change_of(cell), |&position| self.change_before(position))
    }

    #[inline]
    pub fn latest_change_of(&self, cell: usize) -> Option<usize> {
        (self.latest[cell] as usize).checked_sub(1)
    }

    /// The change to the same cell before the one at `position`.
    #[inline]
    pub fn change_before(&self, position: usize) -> Option<usize> {
        (self.links[position].1 as usize).checked_sub(1)
    }

    /// The cell's candidates just before the change at `position`.
    #[inline]
    pub fn candidates_before<B: Bits>(&self, store: &WordStore<B>, cell: usize, position: usize) -> B {
        let (mut candidates, mut end) = (store[cell], self.latest[cell] as usize);
        while end > position {
            candidates |= store.trail()[end - 1].removed;
            end = self.links[end - 1].1 as usize;
        }
        candidates
    }
}
