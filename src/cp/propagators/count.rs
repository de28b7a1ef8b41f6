//! Domain consistency for a count of the cells that hold one of some values.

use crate::constraint::Count;
use crate::cp::words::{WordStore, each_word};
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::util::bits::Bits;

pub(super) struct Counts(Vec<Count>);

impl Propagator for Counts {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.0.iter().map(|count| count.cells().iter().copied()))
    }

    fn cost(&self) -> usize {
        self.0.iter().map(|count| count.cells().len()).max().unwrap_or(0)
    }

    fn propagate(&mut self, count: usize, store: &mut Store) -> Result<(), Conflict> {
        each_word!(&mut store.words, store => self.narrow(count, store))
    }

    /// As many other cells as the count allows were already counted, or already left out.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let count = &self.0[inference.scope()];
        let (counted, range) = (count.values(), count.range());
        let uncounted = inference.all_values.without(counted);
        let sides = [(uncounted, Some(*range.end())), (counted, count.cells().len().checked_sub(*range.start()))];
        for (lost, most) in sides {
            let Some(most) = most.filter(|_| !range.is_empty()) else { return Reason::new() };
            let removal = inference.removal();
            let is_on_side = |cell: usize| match removal {
                Some((narrowed, removed)) if cell == narrowed => (removed & lost).is_empty(),
                _ => (inference.candidates(cell) & lost).is_empty(),
            };
            let cells: Vec<_> = count.cells().iter().copied().filter(|&cell| is_on_side(cell)).take(most + 1).collect();
            if cells.len() > most {
                let others = cells.into_iter().filter(|&cell| removal.is_none_or(|(narrowed, _)| narrowed != cell));
                return others.map(|cell| (cell, lost)).collect();
            }
        }
        inference.removed_from_scope()
    }
}

impl Counts {
    pub fn new(counts: Vec<Count>) -> Option<Self> {
        (!counts.is_empty()).then_some(Self(counts))
    }

    fn narrow<B: Bits>(&self, count: usize, store: &mut WordStore<B>) -> Result<(), Conflict> {
        let count = &self.0[count];
        let (values, range) = (B::from_values(count.values()), count.range());
        let certain = count.cells().iter().filter(|&&cell| !(store[cell] & !values).any()).count();
        let possible = count.cells().iter().filter(|&&cell| (store[cell] & values).any()).count();
        if range.is_empty() || certain > *range.end() || possible < *range.start() {
            return Err(Conflict);
        }
        // The cells that could go either way are forced only when the count is at one end of its range.
        let forced = match (certain == *range.end(), possible == *range.start()) {
            (true, _) => !values,
            (false, true) => values,
            (false, false) => return Ok(()),
        };
        for &cell in count.cells() {
            if (store[cell] & forced).any() {
                store.keep(cell, forced)?;
            }
        }
        Ok(())
    }
}
