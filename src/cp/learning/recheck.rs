//! In a debug build, a reason is rechecked by a search for a counterexample: a way to fill the scope that the reason
//! allows, that the propagator accepts, and that has a value which was removed.

use std::sync::Arc;

use crate::cp::inference::Moment;
use crate::cp::words::{Author, each_word};
use crate::cp::{Engine, Reason, Scheme};
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::Meter;

/// The reasons that are all checked. A long search then has one checked in every `SAMPLING`.
const ALL_OF_THE_FIRST: u64 = 500;
const SAMPLING: u64 = 200;
/// A search for a counterexample gives up after this many nodes.
const MOST_NODES: usize = 40;

pub(super) struct Rechecker {
    rules: Arc<Rules>,
    scheme: Scheme,
    /// A second engine, made when it is first needed.
    twin: Option<Engine>,
    reasons: u64,
}

impl Rechecker {
    pub fn new(rules: Arc<Rules>, scheme: Scheme) -> Self {
        Self { rules, scheme, twin: None, reasons: 0 }
    }

    pub fn start(&mut self) {
        self.reasons = 0;
    }

    /// # Panics
    /// If the reason names a value that had not been lost, or is not enough.
    pub fn check(
        &mut self,
        engine: &Engine,
        moment: Moment<'_>,
        author: Author,
        scope: usize,
        removal: Option<(usize, ValueSet)>,
        reason: &Reason,
    ) {
        let Some(queue) = engine.posted.queues.get(usize::from(author.0)) else { return };
        let had = |cell| each_word!(&moment.store.words, store => moment.history.candidates_before(store, cell, moment.position).to_values());
        let is_true = reason.iter().all(|&(cell, lost)| (had(cell) & lost).is_empty());
        assert!(is_true, "a reason of `{}` names a value that had not been lost: {reason:?}", queue.name);
        self.reasons += 1;
        if self.reasons > ALL_OF_THE_FIRST && !self.reasons.is_multiple_of(SAMPLING) {
            return;
        }
        let twin = self.twin.get_or_insert_with(|| Engine::new(&self.rules, self.scheme));
        let all = ValueSet::up_to(twin.value_count);
        let kept = reason.iter().map(|&(cell, lost)| (cell, all.without(lost))).chain(removal);
        let mut nodes_left = MOST_NODES;
        let is_refuted = twin.start_from(kept).is_ok() && twin.can_fill(author, scope, &mut nodes_left);
        assert!(!is_refuted, "a reason of `{}` is not enough for {removal:?}: {reason:?}", queue.name);
    }
}

impl Engine {
    /// Whether it finds a way to fill a scope, under forward checking and the propagator of that scope alone.
    fn can_fill(&mut self, author: Author, scope: usize, nodes_left: &mut usize) -> bool {
        loop {
            if self.run_to_fixpoint(0, &mut Meter::default()).is_err() {
                return false;
            }
            let before = self.store.changes();
            if self.posted.queues[usize::from(author.0)].propagator.propagate(scope, &mut self.store).is_err() {
                return false;
            } else if self.store.changes() == before {
                break;
            }
        }
        let queue = &self.posted.queues[usize::from(author.0)];
        let (value, store) = (queue.value_of(scope), &self.store);
        let open = match value {
            Some(value) => store.open_cells().find(|&cell| store.candidates(cell).contains(value)),
            None => {
                let cells = queue.cells_of(scope).iter().map(|&cell| usize::from(cell));
                cells.filter(|&cell| !store.is_fixed(cell)).min_by_key(|&cell| store.size(cell))
            }
        };
        let Some(cell) = open else { return true };
        let mark = self.store.mark();
        self.store.candidates(cell).iter().any(|value| {
            let Some(left) = nodes_left.checked_sub(1) else { return false };
            *nodes_left = left;
            self.undo(mark);
            self.store.keep(cell, ValueSet::of(value)).is_ok() && self.can_fill(author, scope, nodes_left)
        })
    }
}
