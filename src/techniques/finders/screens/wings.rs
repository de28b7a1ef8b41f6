//! Which cells with two candidates can be the wing of an almost locked set.

use crate::techniques::bitboards::Bitboards;
use crate::util::bits::Bits;

/// Those of the `bivalue` cells that may remove a candidate, together with the `cells` that hold the values `held`.
#[inline]
pub(in crate::techniques) fn promising(boards: Bitboards<'_>, bivalue: u128, cells: u128, held: u128) -> u128 {
    let others = u128::below(boards.holders.len()) & !held;
    let wings = others.ones().fold(bivalue & !cells, |wings, value| wings & !boards.holders[value]);
    if !wings.any() {
        return 0;
    }
    // The cells that have a value and see all its places in the set. A wing is one, and so is any cell that loses one.
    let (mut linked, mut linked_twice) = (0, 0);
    for holders in held.ones().map(|value| boards.holders[value]) {
        let seeing = boards.seeing(holders & cells) & holders;
        (linked, linked_twice) = (linked | seeing, linked_twice | linked & seeing);
    }
    let sees_a_target = |&wing: &usize| linked_twice.has(wing) || (boards.masks.peers[wing] & linked).any();
    (wings & linked).ones().filter(sees_a_target).fold(0, |all, wing| all | u128::bit(wing))
}
