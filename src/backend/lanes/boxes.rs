//! Propagation under the rows, columns and boxes of classic Sudoku, box by box.
//!
//! A *triad* is the three cells where a row or a column crosses a box. A value lies once in each row and each box of a
//! band, so the triads that hold it form a permutation of three. That one rule carries all that the rows and the columns
//! have to say, the reasoning on lines against boxes included, and leaves the singles to be found inside a box.

use super::node::PLACES;
use super::singles::{Findings, apply_singles, for_each_cell, spread};
use super::vector::Narrow;

/// Three diagonals of boxes. Those of one diagonal share no row or column, so the processor can overlap their work.
pub(super) const ORDER: [Neighbours; 9] = {
    let (indexes, mut order, mut at) = ([0, 4, 8, 1, 5, 6, 2, 3, 7], [Neighbours::of(0); 9], 0);
    while at < 9 {
        order[at] = Neighbours::of(indexes[at]);
        at += 1;
    }
    order
};

/// The cells of a box, from its first.
pub(super) const IN_BOX: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// A box, and those that share its rows or its columns.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    pub index: usize,
    pub first_cell: usize,
    pub in_band: [usize; 2],
    pub in_stack: [usize; 2],
}

impl Neighbours {
    #[inline(always)]
    const fn of(index: usize) -> Self {
        let (band, stack) = (index / 3, index % 3);
        Self {
            index,
            first_cell: 27 * band + 3 * stack,
            in_band: [3 * band + (stack + 1) % 3, 3 * band + (stack + 2) % 3],
            in_stack: [(index + 3) % 9, (index + 6) % 9],
        }
    }
}

/// What a sweep keeps of a box beside its cells.
#[derive(Clone, Copy)]
pub(super) struct Summary<V> {
    /// The candidates of each triad.
    rows: [V; 3],
    columns: [V; 3],
    /// The values of the fixed cells, as the last sweep left them.
    fixed: V,
}

impl<V: Narrow> Summary<V> {
    #[inline(always)]
    pub fn of([a, b, c, d, e, f, g, h, i]: [V; 9], fixed: V) -> Self {
        Self { rows: [a | b | c, d | e | f, g | h | i], columns: [a | d | g, b | e | h, c | f | i], fixed }
    }
}

#[inline(always)]
pub(super) fn cells_of_box<V: Narrow>(cells: &[V; PLACES], first_cell: usize) -> [V; 9] {
    let (cells, mut own) = (&cells[first_cell..][..=IN_BOX[8]], [cells[0]; 9]);
    for_each_cell!(|at| own[at] = cells[IN_BOX[at]]);
    own
}

#[inline(always)]
fn store_box<V: Narrow>(cells: &mut [V; PLACES], first_cell: usize, own: [V; 9]) {
    let cells = &mut cells[first_cell..][..=IN_BOX[8]];
    for_each_cell!(|at| cells[IN_BOX[at]] = own[at]);
}

/// Makes the summaries anew, but for those of the first diagonal, which a sweep writes before it reads them.
#[inline(always)]
pub(super) fn summarise<V: Narrow>(cells: &[V; PLACES], boxes: &mut [Summary<V>; 9]) {
    for place in &ORDER[3..] {
        boxes[place.index] = Summary::of(cells_of_box(cells, place.first_cell), V::splat(0));
    }
}

/// For each of three lines, the values for which two other boxes can take the two other lines, one each.
#[inline(always)]
fn supported<V: Narrow>(a: &[V; 3], b: &[V; 3]) -> [V; 3] {
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}

/// Visits each box once, and each gains from those before it.
#[inline(always)]
pub(super) fn sweep<V: Narrow>(cells: &mut [V; PLACES], boxes: &mut [Summary<V>; 9], findings: &mut Findings<V>) {
    for diagonal in ORDER.as_chunks::<3>().0 {
        // Each step of a visit waits for the one before. Two short loops give the processor more to do meanwhile.
        let mut spreads = [V::splat(0); 3];
        for (&Neighbours { first_cell, in_band, in_stack, .. }, own_spread) in diagonal.iter().zip(&mut spreads) {
            let rows = supported(&boxes[in_band[0]].rows, &boxes[in_band[1]].rows);
            let columns = supported(&boxes[in_stack[0]].columns, &boxes[in_stack[1]].columns);
            let mut own = cells_of_box(cells, first_cell);
            for_each_cell!(|at| own[at] = own[at] & rows[at / 3] & columns[at % 3]);
            store_box(cells, first_cell, own);
            *own_spread = spread(own);
        }
        for (&Neighbours { index, first_cell, .. }, &spread) in diagonal.iter().zip(&spreads) {
            let mut own = cells_of_box(cells, first_cell);
            let fixed = apply_singles(&mut own, spread);
            store_box(cells, first_cell, own);
            findings.note_house(spread, fixed);
            findings.note_progress(boxes[index].fixed ^ fixed);
            boxes[index] = Summary::of(own, fixed);
        }
    }
}
