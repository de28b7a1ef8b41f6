//! Wings: a few cells of which one must hold a value, so that no cell that sees them all can.

use smallvec::SmallVec;

use super::screens::wings::promising;
use super::{count, for_each_choice, two_of};
use crate::techniques::bitboards::mask_of;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Technique};
use crate::util::bits::Bits;

/// The XY-wing, whose pivot has 2 candidates, and the XYZ-wing, whose pivot has 3.
pub(in crate::techniques) fn pivoted(grid: &CandidateGrid, sink: &mut Sink<'_>, pivot_size: usize) -> Flow {
    let technique = [Technique::XyWing, Technique::XyzWing][pivot_size - 2];
    for (pivot, &own) in grid.candidates.iter().enumerate().filter(|(_, own)| count(**own) == pivot_size) {
        let is_pincer = |values: u128| count(values) == 2 && count(values & own) == pivot_size - 1;
        let pincers: SmallVec<[_; 20]> = grid.peers(pivot).filter(|&cell| is_pincer(grid.candidates[cell])).collect();
        for [a, b] in two_of(&pincers) {
            let shared = grid.candidates[a] & grid.candidates[b];
            let either = grid.candidates[a] | grid.candidates[b];
            if shared.is_power_of_two() && either == own | shared && either.count() == 3 {
                // Only the pivot of an XYZ-wing has the shared value itself.
                let holders = [a, b, pivot].into_iter().take(pivot_size);
                sink.remove(technique.tenths(), grid.seen_by(shared.lowest(), holders.clone()), || {
                    let choice = format!("Whichever of {} goes in {}", grid.value_list(own), grid.name(pivot));
                    let reason =
                        format!("{choice}, one of {} is {}", grid.names(holders.clone()), grid.value_list(shared));
                    let mut sketcher = grid.sketcher();
                    for pincer in [a, b] {
                        sketcher.weak((grid.candidates[pincer] ^ shared).lowest(), [&[pivot], &[pincer]]);
                    }
                    let step = grid.step(technique, &[], grid.among([pivot, a, b], either), reason);
                    sketcher.role("pivot", &[pivot]).role("pincers", &[a, b]).on(step)
                })?;
            }
        }
    }
    Ok(())
}

/// The W-wing: two cells with the same two candidates, which between them see both places of one of those in a house.
pub(in crate::techniques) fn w(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let technique = Technique::WWing;
    let bivalue = grid.bivalue_cells();
    for twins in two_of(&bivalue).filter(|&[a, b]| grid.candidates[a] == grid.candidates[b] && !grid.sees(a, b)) {
        let both = grid.candidates[twins[0]];
        sink.tick(grid.layout.house_count)?;
        for (linked, other) in [(both.lowest(), both.highest()), (both.highest(), both.lowest())] {
            let is_seen = |cell| twins.iter().any(|&twin| grid.sees(twin, cell));
            let is_bridge =
                |&house: &usize| grid.places(house, linked).count() == 2 && grid.holders(house, linked).all(is_seen);
            for house in grid.houses().filter(is_bridge) {
                sink.remove(technique.tenths(), grid.seen_by(other, twins), || {
                    let bridge = grid.holders(house, linked).map(|cell| (cell, linked));
                    let (mut sketcher, ends) = (grid.sketcher(), Vec::from_iter(grid.holders(house, linked)));
                    sketcher.role("pincers", &twins).role("bridge", &ends).conjugates(house, linked);
                    for (end, twin) in ends.iter().flat_map(|&end| twins.map(|twin| (end, twin))) {
                        if grid.sees(twin, end) {
                            sketcher.weak(linked, [&[twin], &[end]]);
                        }
                    }
                    let (cells, name) = (grid.names(twins), grid.group_name(house));
                    let (linked, other) = (grid.value(linked), grid.value(other));
                    let reason = format!(
                        "{cells} each hold {linked} or {other}. \
                         If both were {linked}, {name} would have no place for it, and so one is {other}"
                    );
                    sketcher.on(grid.step(technique, &[house], grid.among(twins, both).chain(bridge), reason))
                })?;
            }
        }
    }
    Ok(())
}

/// The WXYZ-wing and larger ones: an almost locked set, which is `size` cells of a group with one value too many, and a
/// cell with two of those values.
pub(in crate::techniques) fn larger(grid: &CandidateGrid, sink: &mut Sink<'_>, size: usize) -> Flow {
    let bivalue = grid.bivalue_cells();
    let screen = grid.bitboards().map(|boards| (boards, mask_of(bivalue.iter().copied())));
    let mut masks = Vec::new();
    for (group, cells) in grid.layout.groups.iter().enumerate() {
        masks.clear();
        masks.extend(cells.iter().map(|&cell| grid.candidates[cell]));
        for_each_choice(&masks, size, size + 1, &mut |places, held| {
            sink.tick(4 * bivalue.len())?;
            if count(held) <= size {
                return Ok(());
            }
            let set = AlmostLockedSet { group, places, held };
            if let Some((boards, bivalue)) = screen {
                let wings = promising(boards, bivalue, mask_of(grid.cells_at(group, places)), held);
                return wings.ones().try_for_each(|wing| offer_larger(grid, sink, set, wing));
            }
            let is_outside = |wing: usize| grid.cells_at(group, places).all(|cell| cell != wing);
            let mut wings = bivalue.iter().filter(|&&wing| grid.candidates[wing] & !held == 0 && is_outside(wing));
            wings.try_for_each(|&wing| offer_larger(grid, sink, set, wing))
        })?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct AlmostLockedSet {
    group: usize,
    places: u128,
    held: u128,
}

#[inline]
fn offer_larger(grid: &CandidateGrid, sink: &mut Sink<'_>, set: AlmostLockedSet, wing: usize) -> Flow {
    let cells = grid.cells_at(set.group, set.places);
    let holders = |value: usize| cells.clone().filter(move |&cell| grid.has(cell, value));
    let own = grid.candidates[wing];
    // A value is linked if the wing sees all its places in the set, so that the two cannot both hold it.
    let is_linked = |&value: &usize| holders(value).all(|cell| grid.sees(wing, cell));
    let linked = own.ones().filter(is_linked).fold(0, |all, value| all | u128::bit(value));
    if !linked.any() {
        return Ok(());
    }
    // With one linked value, the wing's other value is somewhere in the pattern. With two, every value is.
    let certain = if linked == own { set.held } else { own ^ linked };
    let removed =
        certain.ones().flat_map(|value| grid.seen_by(value, holders(value).chain(own.has(value).then_some(wing))));

    let size = set.places.count();
    let technique =
        [Technique::WxyzWing, Technique::VwxyzWing, Technique::UvwxyzWing, Technique::TuvwxyzWing][size - 3];
    // The two smaller wings are hardest to see when their largest cell has three candidates.
    let largest = cells.clone().map(|cell| grid.candidates[cell].count()).max().unwrap_or(0);
    let surcharge = if size <= 4 { (size - 2).saturating_sub(largest.abs_diff(3)) as u16 } else { 0 };
    sink.remove(technique.tenths() + surcharge, removed, || {
        let (members, name) = (grid.names(cells.clone()), grid.name(wing));
        let (held, certain) = (grid.value_list(set.held), grid.value_list(certain));
        let reason = format!(
            "{members} hold all but one of {held}. Either value of {name} leaves {certain} among them and {name}"
        );
        let mut sketcher = grid.sketcher();
        for value in linked.ones() {
            sketcher.weak(value, [&[wing], &Vec::from_iter(holders(value))]);
        }
        let step = grid.step(technique, &[set.group], grid.among(cells.clone().chain([wing]), set.held), reason);
        sketcher.role("almost locked set", &Vec::from_iter(cells.clone())).role("wing", &[wing]).on(step)
    })
}
