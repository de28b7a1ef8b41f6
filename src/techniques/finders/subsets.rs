//! Naked subsets, n cells of a group with n values between them, and hidden ones, n values with n places in a house.

use super::for_each_choice;
use crate::techniques::memo::Search;
use crate::techniques::sink::{Cost, Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};
use crate::util::bits::Bits;

pub(in crate::techniques) fn naked(grid: &CandidateGrid, sink: &mut Sink<'_>, size: usize) -> Flow {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][size - 2];
    let mut masks = Vec::new();
    for (group, cells) in grid.layout.groups.iter().enumerate() {
        grid.fruitless_in_group[group].unless_noted(Search::Naked(size), sink, |sink| {
            masks.clear();
            masks.extend(cells.iter().map(|&cell| grid.candidates[cell]));
            sink.tick(size * cells.len())?;
            for_each_choice(&masks, size, size, &mut |places, held| {
                let cells = grid.cells_at(group, places);
                let removed = held.ones().flat_map(|value| grid.seen_by(value, cells.clone()));
                sink.remove(technique.tenths(), removed, || {
                    let (name, members) = (grid.group_name(group), grid.names(cells.clone()));
                    let reason = format!("In {name}, {members} hold {} between them", grid.value_list(held));
                    grid.step(technique, &[group], grid.among(cells.clone(), held), reason)
                })
            })
        })?;
    }
    Ok(())
}

/// Some values that have no more places in a house than their number.
#[derive(Clone, Copy)]
struct HiddenSubset {
    house: usize,
    held: u128,
    places: u128,
}

impl HiddenSubset {
    fn step(self, grid: &CandidateGrid, technique: Technique, more: &str) -> Step {
        let cells = grid.cells_at(self.house, self.places);
        let (name, members) = (grid.group_name(self.house), grid.names(cells.clone()));
        let reason = format!("In {name}, {} can only be at {members}{more}", grid.value_list(self.held));
        grid.step(technique, &[self.house], grid.among(cells, self.held), reason)
    }
}

fn for_each_hidden(
    grid: &CandidateGrid,
    sink: &mut Sink<'_>,
    (size, search): (usize, Search),
    mut take: impl FnMut(&mut Sink<'_>, HiddenSubset) -> Flow,
) -> Flow {
    let mut masks = Vec::new();
    for house in grid.houses() {
        grid.fruitless_in_group[house].unless_noted(search, sink, |sink| {
            masks.clear();
            masks.extend((0..grid.value_count).map(|value| grid.places(house, value)));
            sink.tick(size * masks.len())?;
            for_each_choice(&masks, size, size, &mut |held, places| take(sink, HiddenSubset { house, held, places }))
        })?;
    }
    Ok(())
}

pub(in crate::techniques) fn hidden(grid: &CandidateGrid, sink: &mut Sink<'_>, size: usize) -> Flow {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][size - 2];
    for_each_hidden(grid, sink, (size, Search::Hidden(size)), |sink, subset| {
        let removed = grid.among(grid.cells_at(subset.house, subset.places), !subset.held);
        sink.remove(technique.tenths(), removed, || subset.step(grid, technique, ""))
    })
}

/// A hidden subset that leaves another value one place in its house.
pub(in crate::techniques) fn direct(grid: &CandidateGrid, sink: &mut Sink<'_>, size: usize) -> Flow {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][size - 2];
    for_each_hidden(grid, sink, (size, Search::DirectHidden(size)), |sink, subset| {
        for value in 0..grid.value_count {
            let places = grid.places(subset.house, value);
            let left = places & !subset.places;
            if places.several() && left.is_power_of_two() {
                sink.place(Cost::rated(technique.tenths()), (grid.first_cell_at(subset.house, left), value), || {
                    subset.step(grid, technique, &format!(", which leaves {} one place", grid.value(value)))
                })?;
            }
        }
        Ok(())
    })
}
