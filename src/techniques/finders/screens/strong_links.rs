//! Whether strong links on one value can be chained to any effect, if the chain may cross itself.

use smallvec::SmallVec;

use crate::techniques::bitboards::Bitboards;
use crate::util::bits::Bits;

/// No finder chains more links than this.
pub(in crate::techniques) const LONGEST: usize = 5;

/// One end of a strong link, and the holders of the value that see all of it.
#[derive(Clone, Copy)]
struct End {
    cells: u128,
    seen_by: u128,
}

/// A bit for each number of links at which a chain may remove a candidate.
pub(in crate::techniques) fn promising_lengths(boards: Bitboards<'_>, value: usize) -> u32 {
    // The two ends of a link lie side by side, so that flipping the lowest bit of a place gives the other end.
    let ends = ends_of_links(boards, boards.holders[value]);
    if ends.len() > u64::BITS as usize {
        return u32::MAX;
    }
    // For each end: the ends that hold the value if it does, by one more link, and those that share a target with it.
    let (mut next, mut share_target) = ([0u64; 64], [0u64; 64]);
    for (at, end) in ends.iter().enumerate() {
        let (mut seen, mut sharing) = (0, 0);
        for (other_at, other) in ends.iter().enumerate() {
            seen |= u64::from(other.cells & !end.seen_by == 0) << (other_at ^ 1);
            sharing |= u64::from(other.seen_by & end.seen_by != 0) << other_at;
        }
        // An end sees its own link's other end, which leads nowhere.
        (next[at], share_target[at]) = (seen & !u64::bit(at), sharing);
    }
    let mut promising = 0;
    for (first, &targeted) in share_target[..ends.len()].iter().enumerate() {
        let mut reached = u64::bit(first ^ 1);
        for length in 2..=LONGEST {
            reached = reached.ones().fold(0, |all, end| all | next[end]);
            promising |= u32::from((reached & targeted).any()) << length;
        }
    }
    promising
}

/// Where the two ends of a grouped link share a cell, the one here has it in one end only, which is no weaker.
fn ends_of_links(boards: Bitboards<'_>, holders: u128) -> SmallVec<[End; 64]> {
    let mut ends = SmallVec::<[End; 64]>::new();
    for (house, overlaps) in boards.masks.groups.iter().zip(boards.masks.overlaps.iter()) {
        let places = house & holders;
        if !places.several() {
            continue;
        }
        let mut add =
            |cells: [u128; 2]| ends.extend(cells.map(|cells| End { cells, seen_by: boards.seeing(cells) & holders }));
        let all_but_first = places.without_lowest();
        if !all_but_first.several() {
            add([places ^ all_but_first, all_but_first]);
            continue;
        }
        for (at, overlap) in overlaps.iter().enumerate().filter(|&(_, overlap)| (places & overlap).several()) {
            let rest = places & !overlap;
            // Two groups that share no cell make one link, which is taken from the earlier.
            let holds_rest =
                |(other_at, other): (usize, &u128)| rest & !other == 0 && (other_at > at || places & other != rest);
            if rest.any() && (!rest.several() || overlaps.iter().enumerate().any(holds_rest)) {
                add([places & overlap, rest]);
            }
        }
    }
    ends
}
