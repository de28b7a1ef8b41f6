//! What a propagator is shown when it is asked for a reason.

use std::cell::Cell;

use super::Store;
use super::history::History;
use super::words::{Word, each_word};
use crate::util::bits::{Bits, ValueSet};

/// Cells, each with values that it had lost. Wherever all these are lost, the inference holds.
pub type Reason = Vec<(usize, ValueSet)>;

/// One removal or conflict of a propagator, and the candidates as they stood just before it.
pub struct Inference<'a> {
    pub(super) moment: Moment<'a>,
    pub(super) scope: usize,
    /// The scope is these cells, or this value.
    pub(super) cells: &'a [u16],
    pub(super) value: Option<u8>,
    pub(super) removal: Option<(usize, ValueSet)>,
    pub(super) all_values: ValueSet,
    /// The values that the reason rules out of the removal's cell, which may be more than were asked for.
    pub(super) ruled_out: Cell<ValueSet>,
}

/// A point in the search.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub store: &'a Store,
    pub history: &'a History,
    /// The place of the removal on the trail, or the end of the trail for a conflict.
    pub position: usize,
    /// For a cell, the removals that cost nothing to name: they hold at the root, or the clause has them already.
    pub granted: &'a dyn Fn(usize) -> ValueSet,
}

impl Inference<'_> {
    /// The number of the scope that was run.
    pub fn scope(&self) -> usize {
        self.scope
    }

    /// The cell, and those of the values that left it which need a reason. It is `None` if the propagator declared a
    /// conflict by itself.
    pub fn removal(&self) -> Option<(usize, ValueSet)> {
        self.removal
    }

    /// The values that the cell had lost by then.
    #[inline]
    pub fn removed_from(&self, cell: usize) -> ValueSet {
        self.all_values.without(self.candidates(cell))
    }

    /// The values that the cell still had.
    #[inline]
    pub fn candidates(&self, cell: usize) -> ValueSet {
        let Moment { store, history, position, .. } = self.moment;
        each_word!(&store.words, store => history.candidates_before(store, cell, position).to_values())
    }

    /// All that the scope had lost by then.
    pub fn removed_from_scope(&self) -> Reason {
        match self.value {
            Some(value) => self.removed_among(0..self.moment.store.cells(), ValueSet::of(value)),
            None => self.removed_among(self.cells.iter().map(|&cell| cell.into()), self.all_values),
        }
    }

    /// All that the whole grid had lost by then, which is a sound reason for anything.
    pub fn removed_from_grid(&self) -> Reason {
        self.removed_among(0..self.moment.store.cells(), self.all_values)
    }

    pub(super) fn removed_among(&self, cells: impl Iterator<Item = usize>, values: ValueSet) -> Reason {
        let mut reason = Reason::with_capacity(cells.size_hint().0);
        reason.extend(cells.map(|cell| (cell, self.removed_from(cell) & values)).filter(|(_, lost)| !lost.is_empty()));
        reason
    }

    /// [`Inference::candidates`], as a word.
    #[inline]
    pub(super) fn word<B: Word>(&self, cell: usize) -> B {
        self.moment.history.candidates_before(B::peek(self.moment.store), cell, self.moment.position)
    }

    #[inline]
    pub(super) fn all<B: Bits>(&self) -> B {
        B::from_values(self.all_values)
    }

    /// The values that a reason should leave to the cell if it can, as it would pay to name their removal.
    #[inline]
    pub(super) fn costly<B: Bits>(&self, cell: usize) -> B {
        B::from_values(self.all_values.without((self.moment.granted)(cell)))
    }

    /// Says that the reason rules these values out of the removal's cell too, so that they need none of their own.
    #[inline]
    pub(super) fn rule_out<B: Bits>(&self, values: B) {
        self.ruled_out.set(self.ruled_out.get() | values.to_values() & self.all_values);
    }
}
