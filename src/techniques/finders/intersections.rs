//! Locked candidates: a value whose places in one house all lie in another, or are all seen from one cell.

use crate::constraint::Role;
use crate::techniques::bitboards::Bitboards;
use crate::techniques::layout::Overlap;
use crate::techniques::memo::Search;
use crate::techniques::sink::{Cost, Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};
use crate::util::bits::Bits;

/// Passes on each house and value whose places are all shared with another house. Regions come first.
fn for_each_locked(
    grid: &CandidateGrid,
    sink: &mut Sink<'_>,
    search: Search,
    mut take: impl FnMut(&mut Sink<'_>, usize, usize, Overlap) -> Flow,
) -> Flow {
    let mut fruitful_values = 0;
    let unnoted = grid.values_to_search(search);
    for house in grid.houses() {
        let overlaps = grid.layout.overlaps(house);
        sink.tick(grid.layout.house_count)?;
        for value in unnoted.ones() {
            let places = grid.places(house, value);
            let may_be_locked = |boards: Bitboards<'_>| {
                let cells = boards.holders[value] & boards.masks.groups[house];
                boards.masks.overlaps[house].iter().fold(false, |any, overlap| any | (cells & !overlap == 0))
            };
            if places.several() && grid.bitboards().is_none_or(may_be_locked) {
                for &overlap in overlaps.iter().filter(|overlap| places & !overlap.own_places == 0) {
                    let offers = sink.offers;
                    take(sink, house, value, overlap)?;
                    fruitful_values |= u128::from(sink.offers > offers) << value;
                }
            }
        }
    }
    grid.note_fruitless_values(search, fruitful_values);
    Ok(())
}

fn step(grid: &CandidateGrid, technique: Technique, houses: [usize; 2], value: usize, more: &str) -> Step {
    let [own, other] = houses.map(|house| grid.group_name(house));
    let reason = format!("In {own}, {} can only be in {other}{more}", grid.value(value));
    grid.step(technique, &houses, grid.holders(houses[0], value).map(|cell| (cell, value)), reason)
}

pub(in crate::techniques) fn locked(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    for_each_locked(grid, sink, Search::Locked, |sink, house, value, Overlap { other, other_places, .. }| {
        let technique = if grid.role(house) == Role::Region { Technique::Pointing } else { Technique::Claiming };
        let removed = grid.cells_at(other, grid.places(other, value) & !other_places).map(|cell| (cell, value));
        sink.remove(technique.tenths(), removed, || step(grid, technique, [house, other], value, ""))
    })
}

/// The same pattern, when it leaves the value one place in a third house, of the first one's kind.
pub(in crate::techniques) fn direct(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    for_each_locked(grid, sink, Search::DirectLocked, |sink, house, value, Overlap { other, .. }| {
        let role = grid.role(house);
        let technique = if role == Role::Region { Technique::DirectPointing } else { Technique::DirectClaiming };
        let overlaps = grid.layout.overlaps(other);
        sink.tick(grid.layout.house_count)?;
        for &Overlap { other: third, other_places: crossed_out, .. } in overlaps.iter() {
            if third == house || grid.role(third) != role {
                continue;
            }
            let places = grid.places(third, value);
            let left = places & !crossed_out;
            let is_apart = || grid.cells_at(third, crossed_out).all(|cell| !grid.layout.groups[house].contains(&cell));
            if places.several() && left.is_power_of_two() && is_apart() {
                sink.place(Cost::rated(technique.tenths()), (grid.first_cell_at(third, left), value), || {
                    let more = format!(", which leaves it one place in {}", grid.group_name(third));
                    step(grid, technique, [house, other], value, &more)
                })?;
            }
        }
        Ok(())
    })
}

/// A cell that sees all of a value's places in a house. In a classic grid that is always pointing or claiming.
pub(in crate::techniques) fn generalised(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    if grid.layout.rules.is_classic() {
        return Ok(());
    }
    let technique = Technique::GeneralisedIntersection;
    for house in grid.houses() {
        sink.tick(grid.cell_count())?;
        for value in (0..grid.value_count).filter(|&value| grid.places(house, value).several()) {
            let holders = grid.holders(house, value);
            sink.remove(technique.tenths(), grid.seen_by(value, holders.clone()), || {
                let (name, cells) = (grid.group_name(house), grid.names(holders.clone()));
                let reason =
                    format!("In {name}, {} must be at one of {cells}, which other cells see", grid.value(value));
                grid.step(technique, &[house], holders.clone().map(|cell| (cell, value)), reason)
            })?;
        }
    }
    Ok(())
}
