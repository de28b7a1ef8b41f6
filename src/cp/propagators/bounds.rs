//! Bounds consistency for all-different, by Hall intervals (Puget, "A Fast Algorithm for the Bound Consistency of
//! alldiff Constraints", 1998, in its simple quadratic form). Inner candidates are left alone.

use crate::cp::reasons::hall_set;
use crate::cp::words::{WordStore, each_word};
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::Bits;
use crate::util::lists::Lists;

pub(super) struct Bounds {
    groups: Lists<u16>,
    value_count: usize,
    /// The greatest and least candidate of each cell of the group in hand, sorted.
    intervals: Vec<(usize, usize)>,
}

impl Propagator for Bounds {
    fn scopes(&self) -> Scopes {
        Scopes::of_lists(self.groups.clone())
    }

    fn cost(&self) -> usize {
        self.value_count.pow(2)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        hall_set::of_group_of_any_size(inference)
    }

    fn propagate(&mut self, group: usize, store: &mut Store) -> Result<(), Conflict> {
        each_word!(&mut store.words, store => self.narrow(group, store))
    }
}

impl Bounds {
    pub fn new(rules: &Rules) -> Self {
        let value_count = rules.value_count();
        Self { groups: super::cell_lists(rules.groups()), value_count, intervals: Vec::with_capacity(value_count) }
    }

    fn narrow<B: Bits>(&mut self, group: usize, store: &mut WordStore<B>) -> Result<(), Conflict> {
        let cells = self.groups[group].iter().map(|&cell| usize::from(cell));
        self.intervals.clear();
        self.intervals.extend(cells.clone().map(|cell| (store[cell].highest(), store[cell].lowest())));
        self.intervals.sort_unstable();
        let starts = self.intervals.iter().fold(B::NONE, |starts, &(_, least)| starts | B::bit(least));
        for start in starts.ones() {
            let inside = self.intervals.iter().filter(|&&(_, least)| least >= start);
            for (count, &(end, _)) in (1..).zip(inside) {
                let width = end - start + 1;
                if count > width {
                    return Err(Conflict);
                }
                // An interval of one value is forward checking's.
                if count == width && width > 1 && trim(cells.clone(), B::span(start, end), store)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

/// Moves the bounds of the cells that reach outside a Hall interval out of it.
fn trim<B: Bits>(cells: impl Iterator<Item = usize>, hall: B, store: &mut WordStore<B>) -> Result<bool, Conflict> {
    let mut trimmed = false;
    for cell in cells {
        let (candidates, outside) = (store[cell], store[cell] & !hall);
        if outside.any() {
            store.keep(cell, B::span(outside.lowest(), outside.highest()))?;
            trimmed |= store[cell] != candidates;
        }
    }
    Ok(trimmed)
}
