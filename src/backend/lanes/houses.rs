//! Propagation under any other houses, and between peers that share no house.

use super::layout::Layout;
use super::node::{MOST_VALUES, PLACES};
use super::singles::{Findings, apply_singles, for_each_cell, spread};
use super::vector::Narrow;

/// Applies the leftovers, then the singles of each listed house, and then clears singles from loose peers. `fixed_in`
/// keeps each house's fixed values from one sweep to the next.
#[inline(always)]
pub(super) fn sweep<V: Narrow>(
    layout: &Layout,
    cells: &mut [V; PLACES],
    fixed_in: &mut [V],
    findings: &mut Findings<V>,
) {
    let zero = V::splat(0);
    for pairs in &layout.leftovers {
        let (mut first, mut second) = (zero, zero);
        for &[a, b] in pairs {
            (first, second) = (first | cells[usize::from(a)], second | cells[usize::from(b)]);
        }
        for &[a, b] in pairs {
            cells[usize::from(a)] = cells[usize::from(a)] & second;
            cells[usize::from(b)] = cells[usize::from(b)] & first;
        }
    }
    for (house, before) in layout.listed_houses().iter().zip(fixed_in) {
        let mut own = [zero; MOST_VALUES];
        for_each_cell!(|at| own[at] = cells[usize::from(house[at])]);
        let spread = spread(own);
        let fixed = apply_singles(&mut own, spread);
        for_each_cell!(|at| cells[usize::from(house[at])] = own[at]);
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
