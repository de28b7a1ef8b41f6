//! The branching heuristic: a cell with the fewest candidates, and among those the one with the most
//! open peers. This is the rule of Brélaz ("New methods to color the vertices of a graph", 1979).
#![allow(clippy::needless_range_loop, reason = "a closure would not be compiled for the kernel's instruction set")]

use wide::bytemuck::cast;
use wide::u8x16;

use super::boxes::{IN_BOX, Neighbours, ORDER, cells_of_box};
use super::layout::{Cells, Layout};
use super::node::{MOST_CELLS, Node, PIECES, PLACES, lowest};
use super::singles::for_each_cell;
use super::vector::Narrow;
use crate::util::bits::Bits;

/// A choice holds its cell in this many low bits, and its score above them. So one maximum finds both.
const CELL_BITS: i32 = 7;
/// More than the fixed cells that a score can count against a cell, so that every choice is positive.
const BEST_SCORE: u16 = 22;

/// A candidate to try in a cell.
pub(super) struct Guess {
    pub cell: usize,
    pub candidate: u16,
}

/// The working space of [`choose_pairs`], by box. Clearing it afresh each time would take a sixth of that one's time.
pub(super) struct Scratch<V> {
    /// Minus the number of fixed cells in each triad, shifted to be a score.
    rows: [[V; 3]; 9],
    columns: [[V; 3]; 9],
    /// Every bit for a cell that has two candidates.
    pairs: [[V; 9]; 9],
}

impl<V: Narrow> Scratch<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(0);
        Self { rows: [[zero; 3]; 9], columns: [[zero; 3]; 9], pairs: [[zero; 9]; 9] }
    }

    /// The lanes that had at most `count` open cells when the pairs were last chosen.
    #[inline(always)]
    pub fn lanes_with_few_open_cells(&self, count: u16) -> u32 {
        let mut excess = V::splat((MOST_CELLS as u16 - count) << CELL_BITS);
        for &[top, middle, bottom] in &self.rows {
            excess = excess.add(top.add(middle).add(bottom));
        }
        excess.signed_max(V::splat(0)).zero_lanes()
    }
}

/// For each lane, the choice among its cells with two candidates, by their peers in classic Sudoku.
#[inline(always)]
pub(super) fn choose_pairs<V: Narrow>(cells: &[V; PLACES], Scratch { rows, columns, pairs }: &mut Scratch<V>) -> V {
    let (zero, all) = (V::splat(0), V::splat(u16::MAX));
    for &Neighbours { index, first_cell, .. } in &ORDER {
        let (mut rest, mut fixed) = (cells_of_box(cells, first_cell), [zero; 9]);
        for_each_cell!(|at| {
            rest[at] = rest[at].without_lowest();
            fixed[at] = rest[at].if_zero(all, zero);
            pairs[index][at] = rest[at].without_lowest().if_zero(all, zero).without(fixed[at]);
        });
        let [a, b, c, d, e, f, g, h, i] = fixed;
        rows[index] = [score(a, b, c), score(d, e, f), score(g, h, i)];
        columns[index] = [score(a, d, g), score(b, e, h), score(c, f, i)];
    }
    let mut best = [zero; 3];
    for &Neighbours { index, first_cell, in_band, in_stack } in &ORDER {
        let [top, middle, bottom] = rows[index];
        let of_box = V::splat(BEST_SCORE << CELL_BITS | first_cell as u16).add(top).add(middle.add(bottom));
        let (mut of_row, mut of_column) = ([zero; 3], [zero; 3]);
        for line in 0..3 {
            of_row[line] = rows[in_band[0]][line].add(rows[in_band[1]][line]).add(V::splat(IN_BOX[3 * line] as u16));
            of_column[line] = columns[in_stack[0]][line].add(columns[in_stack[1]][line]).add(V::splat(line as u16));
            of_row[line] = of_row[line].add(of_box);
        }
        for_each_cell!(
            |at| best[at % 3] = best[at % 3].signed_max(of_row[at / 3].add(of_column[at % 3]) & pairs[index][at])
        );
    }
    best[0].signed_max(best[1]).signed_max(best[2])
}

#[inline(always)]
fn score<V: Narrow>(a: V, b: V, c: V) -> V {
    a.add(b).add(c).shl::<CELL_BITS>()
}

#[inline(always)]
pub(super) fn cell_of_choice(choice: u16) -> Option<usize> {
    (choice != 0).then_some(usize::from(choice) % (1 << CELL_BITS))
}

/// The guess for one node under any layout, or none if every cell is fixed.
#[inline(always)]
pub(super) fn choose(layout: &Layout, node: &Node) -> Option<Guess> {
    let mut rest = *node;
    let open = drop_lowest(&mut rest) & Cells::below(layout.cells());
    if open == 0 {
        return None;
    }
    let mut fewest = open & !drop_lowest(&mut rest);
    if fewest == 0
        && let Some(guess) = value_with_two_places(layout, node)
    {
        return Some(guess);
    }
    while fewest == 0 {
        fewest = open & !drop_lowest(&mut rest);
    }
    let mut best = 0;
    for (first, half) in [(0, fewest as u64), (64, (fewest >> 64) as u64)] {
        for bit in half.ones() {
            best = best.max((layout.peers[first + bit] & open).count() << CELL_BITS | (first + bit));
        }
    }
    let cell = best % (1 << CELL_BITS);
    Some(Guess { cell, candidate: lowest(node[cell]) })
}

/// Takes a candidate from each cell, and gives the cells that still have some.
#[inline(always)]
fn drop_lowest(node: &mut Node) -> Cells {
    let mut emptied = [0; 16];
    for at in 0..PIECES.div_ceil(2) {
        let pieces = [2 * at, (2 * at + 1).min(PIECES - 1)];
        let rest = [node.0[pieces[0]].without_lowest(), node.0[pieces[1]].without_lowest()];
        [node.0[pieces[0]], node.0[pieces[1]]] = rest;
        let is_empty = u8x16::narrow_i16x8(cast(rest[0]), cast(rest[1])).simd_eq(u8x16::ZERO).to_bitmask();
        emptied[2 * at..][..2].copy_from_slice(&(is_empty as u16).to_le_bytes());
    }
    !Cells::from_le_bytes(emptied)
}

/// A place of a value that has just two in some house. Without this, a sparse puzzle can spend
/// minutes guessing far from the one house that has no solution.
fn value_with_two_places(layout: &Layout, node: &Node) -> Option<Guess> {
    let cells = node.cells();
    layout.houses.iter().find_map(|house| {
        // The values with at least one, two and three places.
        let mut seen = [0; 3];
        for_each_cell!(|at| {
            let candidates = cells[usize::from(house[at])];
            seen = [seen[0] | candidates, seen[1] | seen[0] & candidates, seen[2] | seen[1] & candidates];
        });
        let candidate = Some(lowest(seen[1] & !seen[2])).filter(|&candidate| candidate != 0)?;
        let is_open_place = |&cell: &usize| cells[cell] & candidate != 0 && cells[cell] != candidate;
        Some(Guess { cell: house.iter().map(|&cell| usize::from(cell)).find(is_open_place)?, candidate })
    })
}
