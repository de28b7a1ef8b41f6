//! Domain consistency for all-different: keep the candidates that are in some matching (Régin, "A Filtering
//! Algorithm for Constraints of Difference in CSPs", 1994).

use crate::cp::matching::Matcher;
use crate::cp::reasons::hall_set;
use crate::cp::words::Word;
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::Bits;
use crate::util::lists::Lists;

pub(super) struct Domain<B> {
    groups: Lists<u16>,
    value_count: usize,
    matcher: Matcher<B>,
}

impl<B: Bits> Domain<B> {
    pub fn new(rules: &Rules) -> Self {
        let value_count = rules.value_count();
        Self { groups: super::cell_lists(rules.groups()), value_count, matcher: Matcher::new(value_count) }
    }
}

impl<B: Word> Propagator for Domain<B> {
    fn scopes(&self) -> Scopes {
        Scopes::of_lists(self.groups.clone())
    }

    fn cost(&self) -> usize {
        8 * self.value_count
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        hall_set::of_group::<B>(inference)
    }

    fn propagate(&mut self, group: usize, store: &mut Store) -> Result<(), Conflict> {
        let store = B::view(store);
        let cells = &self.groups[group];
        let cell = |place: usize| usize::from(cells[place]);
        // Forward checking has already set the fixed cells apart.
        let open = (0..cells.len())
            .fold(B::NONE, |open, place| open | if store[cell(place)].several() { B::bit(place) } else { B::NONE });
        // Fewer open cells than this hide nothing from forward checking and channelling.
        let fewest_worth_matching = if cells.len() == self.value_count { 4 } else { 3 };
        if open.count() < fewest_worth_matching {
            return Ok(());
        }
        self.matcher.edges.clear();
        self.matcher.edges.extend(open.ones().map(|place| store[cell(place)]));
        if self.matcher.prune()? {
            for (place, &supported) in open.ones().zip(&self.matcher.edges) {
                store.keep(cell(place), supported)?;
            }
        }
        Ok(())
    }
}
