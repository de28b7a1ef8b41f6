//! Naked and hidden singles in one house, and what they show of a node's state.
//!
//! A house's *fixed* values are the exclusive or of its singles. Each cell loses those of the others, which are the
//! house's less its own. So two cells that hold the same single empty each other.

use super::vector::Narrow;

/// Repeats a statement for each cell of a house. The compiler would leave a loop rolled up, and its vectors in memory.
macro_rules! for_each_cell {
    (|$at:ident| $statement:expr) => {
        for_each_cell!(|$at| $statement, 0 1 2 3 4 5 6 7 8)
    };
    (|$at:ident| $statement:expr, $($index:literal)*) => {
        $({ let $at: usize = $index; $statement; })*
    };
}
pub(super) use for_each_cell;

/// The values that have several places in a house.
#[inline(always)]
pub(super) fn spread<V: Narrow>([a, b, c, d, e, f, g, h, i]: [V; 9]) -> V {
    // With the cells in a square, such a value is in two rows or in two columns.
    in_two_or_more(a | b | c, d | e | f, g | h | i) | in_two_or_more(a | d | g, b | e | h, c | f | i)
}

/// Fixes the hidden singles of a house, and clears all its singles from its other cells. It gives the fixed values.
#[inline(always)]
pub(super) fn apply_singles<V: Narrow>(cells: &mut [V; 9], spread: V) -> V {
    let zero = V::splat(0);
    let (mut singles, mut fixed) = ([zero; 9], zero);
    for_each_cell!(|at| {
        let hidden = cells[at].without(spread);
        cells[at] = hidden.if_zero(cells[at], hidden);
        singles[at] = cells[at].without_lowest().if_zero(cells[at], zero);
        fixed = fixed ^ singles[at];
    });
    for_each_cell!(|at| cells[at] = cells[at].without(fixed ^ singles[at]));
    fixed
}

#[inline(always)]
fn in_two_or_more<V: Narrow>(a: V, b: V, c: V) -> V {
    a & b | c & (a | b)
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
