//! Naked and hidden singles in one house, and what they show of a node's state.
//!
//! A house's *fixed* values are the exclusive or of its singles. Each cell loses those of the others, which are the
//! house's less its own. So two cells that hold the same single empty each other.

use super::vector::Narrow;

/// A cell's candidates once it has taken any hidden single, and its single if it then has one. `spread` holds the
/// values that have several places in the house.
#[inline(always)]
pub(super) fn singles_of<V: Narrow>(candidates: V, spread: V) -> (V, V) {
    let hidden = candidates.without(spread);
    let candidates = hidden.if_zero(candidates, hidden);
    (candidates, candidates.without_lowest().if_zero(candidates, V::splat(0)))
}

/// What one sweep has seen in the houses.
pub(super) struct Findings<V> {
    /// The values that every house can still place.
    pub placeable: V,
    /// The values that every house has fixed.
    pub fixed: V,
    /// How many houses have had a cell fixed since the sweep before.
    pub progress: V,
}

impl<V: Narrow> Findings<V> {
    #[inline(always)]
    pub fn new(values: V) -> Self {
        Self { placeable: values, fixed: values, progress: V::splat(0) }
    }

    /// A value that is neither spread nor fixed has no place, or shares its only place with another such value.
    #[inline(always)]
    pub fn note_house(&mut self, spread: V, fixed: V) {
        self.placeable = self.placeable & (spread | fixed);
        self.fixed = self.fixed & fixed;
    }

    #[inline(always)]
    pub fn note_progress(&mut self, change: V) {
        self.progress = self.progress.add(change.if_zero(V::splat(0), V::splat(1)));
    }
}
