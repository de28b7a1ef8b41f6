//! Propagation under any other houses, and between peers that share no house.
#![allow(clippy::needless_range_loop, reason = "a closure would not be compiled for the kernel's instruction set")]

use super::layout::Layout;
use super::node::{MOST_VALUES, PLACES};
use super::singles::{Findings, singles_of};
use super::vector::Narrow;

/// Applies the singles to each of the layout's listed houses in turn. `fixed_in` keeps each one's fixed values.
#[inline(always)]
pub(super) fn sweep<V: Narrow>(
    layout: &Layout,
    cells: &mut [V; PLACES],
    fixed_in: &mut [V],
    findings: &mut Findings<V>,
) {
    let zero = V::splat(0);
    let mut singles = [zero; MOST_VALUES];
    for (house, before) in layout.listed_houses.chunks_exact(layout.side).zip(fixed_in) {
        let (mut seen, mut spread, mut fixed) = (zero, zero, zero);
        for &cell in house {
            let candidates = cells[usize::from(cell)];
            spread = spread | seen & candidates;
            seen = seen | candidates;
        }
        for (&cell, single) in house.iter().zip(&mut singles) {
            let cell = &mut cells[usize::from(cell)];
            (*cell, *single) = singles_of(*cell, spread);
            fixed = fixed ^ *single;
        }
        for (&cell, &single) in house.iter().zip(&singles) {
            let cell = &mut cells[usize::from(cell)];
            *cell = cell.without(fixed ^ single);
        }
        findings.note_house(spread, fixed);
        findings.note_progress(*before ^ fixed);
        *before = fixed;
    }
    for (cell, peers) in &layout.loose_peers {
        let candidates = cells[usize::from(*cell)];
        let single = candidates.without_lowest().if_zero(candidates, zero);
        for &peer in peers {
            cells[usize::from(peer)] = cells[usize::from(peer)].without(single);
        }
    }
}
