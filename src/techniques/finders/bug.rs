//! BUG, the bivalue universal grave: with two candidates in every blank cell, and two places for every missing value in
//! every house, a grid has no solution or at least two. So if a grid is that but for a few extra candidates, one of
//! those is true.

use super::deadly::DeadlyPattern;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Technique};
use crate::util::bits::Bits;

const MOST_GUARDIANS: usize = 6;
/// What the types after the first add to the rating, in tenths.
const SURCHARGE: u16 = 1;

pub(in crate::techniques) fn find(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let has_only_houses = grid.layout.groups.len() == grid.layout.house_count;
    let has_singles = grid.candidates.iter().any(|values| values.is_power_of_two());
    let crowded: Vec<_> = (0..grid.cell_count()).filter(|&cell| grid.candidates[cell].count() > 2).collect();
    if !grid.allows_uniqueness || !has_only_houses || has_singles || !(1..=MOST_GUARDIANS).contains(&crowded.len()) {
        return Ok(());
    }
    let counts_in = |house| (0..grid.value_count).map(move |value| grid.places(house, value).count());
    let mut place_counts: Vec<_> = grid.houses().flat_map(counts_in).collect();
    let Some(guardians) = find_extras(grid, &crowded, &mut place_counts) else { return Ok(()) };
    let describe = || {
        let in_words = |&(cell, extra): &(usize, u128)| format!("{} at {}", grid.value_list(extra), grid.name(cell));
        let extras = guardians.iter().map(in_words).collect::<Vec<_>>().join(", ");
        let opening = format!("Without {extras}, every cell and every value would have two choices, and if one fitted");
        (opening, guardians.iter().flat_map(|&(cell, extra)| grid.among([cell], extra)).collect())
    };
    let technique = Technique::Bug;
    let deadly =
        DeadlyPattern { grid, technique, tenths: technique.tenths(), describe: &describe, guardians: &guardians };
    deadly.offer_types_1_and_2(sink, SURCHARGE)?;
    offer_type_4(&deadly, sink)?;
    if guardians.len() > 1 { deadly.offer_type_3(sink, SURCHARGE) } else { Ok(()) }
}

/// Two guardians are the only places of a value in a house. One holds it, and so the other holds its extra.
fn offer_type_4(deadly: &DeadlyPattern<'_>, sink: &mut Sink<'_>) -> Flow {
    let grid = deadly.grid;
    let [(a, a_extra), (b, b_extra)] = *deadly.guardians else { return Ok(()) };
    let shared = grid.candidates[a] & grid.candidates[b] & !(a_extra | b_extra);
    for house in deadly.shared_houses() {
        for value in shared.ones().filter(|&value| grid.places(house, value).count() == 2) {
            let others = |&(cell, extra): &(usize, u128)| grid.among([cell], !(extra | u128::bit(value)));
            sink.remove(deadly.tenths + SURCHARGE, deadly.guardians.iter().flat_map(others), || {
                let cells = grid.names([a, b]);
                let outcome =
                    format!("One of {cells} takes its extra value, and the other must be {}", grid.value(value));
                deadly.step(&[house], outcome)
            })?;
        }
    }
    Ok(())
}

/// For each of the `crowded` cells, the candidates to take away so that it keeps two, and every count of a value's
/// places in a house ends as 0 or 2.
fn find_extras(grid: &CandidateGrid, crowded: &[usize], place_counts: &mut [usize]) -> Option<Vec<(usize, u128)>> {
    let Some((&cell, rest)) = crowded.split_first() else {
        return place_counts.iter().all(|&count| count == 0 || count == 2).then(Vec::new);
    };
    let own = grid.candidates[cell];
    let counts_of = |value| grid.layout.houses_of(cell).map(move |(house, _)| house * grid.value_count + value);
    for high in own.ones() {
        for low in (own & u128::below(high)).ones() {
            let extra = own & !(u128::bit(high) | u128::bit(low));
            let affected = || extra.ones().flat_map(counts_of);
            if affected().all(|at| place_counts[at] > 2) {
                affected().for_each(|at| place_counts[at] -= 1);
                if let Some(later) = find_extras(grid, rest, place_counts) {
                    return Some([vec![(cell, extra)], later].concat());
                }
                affected().for_each(|at| place_counts[at] += 1);
            }
        }
    }
    None
}
