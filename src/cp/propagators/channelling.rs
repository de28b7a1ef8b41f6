//! Channelling: a value with one place left in a house goes there. Players call it a hidden single.

use crate::cp::words::{WordStore, each_word};
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};
use crate::util::lists::Lists;

pub(super) struct Channelling {
    houses: Lists<u16>,
    value_count: usize,
    all_values: ValueSet,
}

impl Propagator for Channelling {
    fn scopes(&self) -> Scopes {
        Scopes::of_lists(self.houses.clone())
    }

    fn cost(&self) -> usize {
        self.value_count
    }

    fn propagate(&mut self, house: usize, store: &mut Store) -> Result<(), Conflict> {
        each_word!(&mut store.words, store => self.narrow(house, store))
    }

    /// The value had left the rest of the house.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let placed = inference.removal().map(|(cell, _)| cell);
        let others =
            self.houses[inference.scope()].iter().map(|&cell| cell.into()).filter(|&cell| Some(cell) != placed);
        let lacking = others.clone().fold(self.all_values, |lacking, cell| lacking.without(inference.candidates(cell)));
        let lonely =
            inference.removal().map_or(lacking, |(cell, gone)| lacking.without(gone) & inference.candidates(cell));
        let value = ValueSet::of(lonely.iter().next().expect("it has acted on a value that the others lack"));
        inference.rule_out(!u128::from_values(value));
        others.map(|cell| (cell, value)).collect()
    }
}

impl Channelling {
    pub fn new(rules: &Rules) -> Self {
        let value_count = rules.value_count();
        Self { houses: super::cell_lists(rules.houses()), value_count, all_values: ValueSet::up_to(value_count) }
    }

    #[inline]
    fn narrow<B: Bits>(&self, house: usize, store: &mut WordStore<B>) -> Result<(), Conflict> {
        let cells = &self.houses[house];
        let (mut once, mut twice, mut unplaced) = (B::NONE, B::NONE, B::NONE);
        for &cell in cells {
            let candidates = store[usize::from(cell)];
            twice |= once & candidates;
            once |= candidates;
            unplaced |= if candidates.several() { candidates } else { B::NONE };
        }
        if once != B::from_values(self.all_values) {
            return Err(Conflict);
        }
        let lonely = unplaced & !twice;
        if lonely.any() {
            for cell in cells.iter().map(|&cell| usize::from(cell)) {
                let here = store[cell] & lonely;
                if here.any() {
                    // If two values need this cell, the next run finds one with no place.
                    store.keep(cell, B::bit(here.lowest()))?;
                }
            }
        }
        Ok(())
    }
}
