//! Aligned exclusion: a few cells cannot between them take all the candidates of an *excluder*, a cell that sees them
//! all. A candidate goes if every way to fill the other cells would do that.

use smallvec::SmallVec;

use super::mask_where;
use super::screens::aligned::is_promising;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::wording::{alternatives, tuple};
use crate::techniques::{CandidateGrid, Step, Technique};
use crate::util::bits::Bits;
use crate::util::sorting;

fn undecided_cells(grid: &CandidateGrid) -> Vec<usize> {
    (0..grid.cell_count()).filter(|&cell| grid.candidates[cell].several()).collect()
}

fn step(grid: &CandidateGrid, cells: &[usize], excluders: Vec<usize>) -> Step {
    let technique = if cells.len() == 2 { Technique::AlignedPairExclusion } else { Technique::AlignedTripleExclusion };
    let fillings = fillings(grid, cells);
    let emptied_by = |filling: &Vec<usize>| {
        let taken = filling.iter().fold(0, |all, &value| all | u128::bit(value));
        excluders.iter().copied().find(|&excluder| grid.candidates[excluder] & !taken == 0)
    };
    let mut reason =
        format!("Try each way to fill {} that repeats no value in a house", grid.names(cells.iter().copied()));
    let mut emptied = Vec::new();
    for (at, &cell) in cells.iter().enumerate() {
        for value in grid.candidates[cell].ones() {
            let with_it = fillings.iter().filter(|filling| filling[at] == value);
            let Some(failures) =
                with_it.map(|filling| Some((emptied_by(filling)?, filling))).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            emptied.extend(failures.iter().map(|&(excluder, _)| excluder));
            reason += &format!(". With {} at {}, {}", grid.value(value), grid.name(cell), in_words(grid, failures));
        }
    }
    let needed: Vec<_> = excluders.iter().copied().filter(|excluder| emptied.contains(excluder)).collect();
    let step = grid.step(technique, &[], grid.candidates_in(cells.iter().chain(&needed).copied()), reason);
    grid.sketcher().role("aligned cells", cells).role("cells that see them all", &needed).on(step)
}

/// Each choice of candidates for the cells in which peers differ.
fn fillings(grid: &CandidateGrid, cells: &[usize]) -> Vec<Vec<usize>> {
    let Some((&last, earlier)) = cells.split_last() else { return vec![Vec::new()] };
    let mut found = Vec::new();
    for start in fillings(grid, earlier) {
        let is_free =
            |&value: &usize| earlier.iter().zip(&start).all(|(&cell, &own)| own != value || !grid.sees(cell, last));
        found.extend(grid.candidates[last].ones().filter(is_free).map(|value| [&start[..], &[value]].concat()));
    }
    found
}

/// Each of the `failures` is an excluder, and a filling that leaves it no candidate.
fn in_words(grid: &CandidateGrid, mut failures: Vec<(usize, &Vec<usize>)>) -> String {
    sorting::sort_by_key(&mut failures, |&(excluder, _)| excluder);
    let of_one = |alike: &[(usize, &Vec<usize>)]| {
        let ways = alike.iter().map(|(_, filling)| tuple(filling.iter().map(|&value| grid.value(value))));
        format!("{} would leave {} no value", alternatives(ways), grid.name(alike[0].0))
    };
    let parts: Vec<_> = failures.chunk_by(|a, b| a.0 == b.0).map(of_one).collect();
    if parts.is_empty() { "there is none".to_owned() } else { parts.join(", and ") }
}

pub(in crate::techniques) fn pairs(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    if grid.bitboards().is_some_and(|boards| !is_promising(grid, boards, 2)) {
        return Ok(());
    }
    let bivalue = grid.bivalue_cells();
    let undecided = undecided_cells(grid);
    for (at, &a) in undecided.iter().enumerate() {
        let can_exclude = |&cell: &usize| grid.sees(a, cell) && (grid.candidates[cell] & grid.candidates[a]).any();
        let seen_from_a: Vec<_> = bivalue.iter().copied().filter(can_exclude).collect();
        sink.tick(undecided.len())?;
        if seen_from_a.len() < 2 {
            continue;
        }
        for &b in &undecided[..at] {
            let excluders = seen_from_a.iter().copied().filter(|&cell| grid.sees(b, cell));
            if excluders.clone().nth(1).is_none() {
                continue;
            }
            let is_possible = |x: usize, y: usize| {
                if x == y {
                    !grid.sees(a, b)
                } else {
                    excluders.clone().all(|cell| grid.candidates[cell] != u128::bit(x) | u128::bit(y))
                }
            };
            let unpartnered = |cell: usize, other: usize| {
                let has_partner = move |x: usize| grid.candidates[other].ones().any(|y| is_possible(x, y));
                grid.candidates_in([cell]).filter(move |&(_, x)| !has_partner(x))
            };
            let removed = unpartnered(a, b).chain(unpartnered(b, a));
            let tenths = Technique::AlignedPairExclusion.tenths();
            sink.remove(tenths, removed, || step(grid, &[b, a], excluders.clone().collect()))?;
        }
    }
    Ok(())
}

pub(in crate::techniques) fn triples(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    if grid.bitboards().is_some_and(|boards| !is_promising(grid, boards, 3)) {
        return Ok(());
    }
    let undecided = undecided_cells(grid);
    for (at, &a) in undecided.iter().enumerate() {
        // The peers of `a` that could be excluders. A set of them is a mask over this list.
        let small = grid.peers(a).filter(|&cell| (2..=3).contains(&grid.candidates[cell].count()));
        let small: Vec<_> = small.take(u128::BITS as usize).collect();
        let with_seen = |&cell: &usize| (cell, mask_where(&small, |other| grid.sees(cell, other)));
        let partners: Vec<_> = undecided[..at].iter().map(with_seen).filter(|(_, seen)| seen.several()).collect();
        for (at, &(b, seen_from_b)) in partners.iter().enumerate() {
            sink.tick(8 * at)?;
            for &(c, seen_from_c) in partners[..at].iter().filter(|(_, seen)| (seen & seen_from_b).several()) {
                offer_triple(grid, sink, [c, b, a], (seen_from_b & seen_from_c).ones().map(|at| small[at]))?;
            }
        }
    }
    Ok(())
}

fn offer_triple(
    grid: &CandidateGrid,
    sink: &mut Sink<'_>,
    cells @ [a, b, c]: [usize; 3],
    excluders: impl Iterator<Item = usize> + Clone,
) -> Flow {
    let all = cells.map(|cell| grid.candidates[cell]);
    // Only an excluder whose candidates are all among theirs can be left with none.
    let theirs = all[0] | all[1] | all[2];
    let at_risk: SmallVec<[u128; 16]> =
        excluders.clone().map(|cell| grid.candidates[cell]).filter(|&values| values & !theirs == 0).collect();
    if at_risk.is_empty() {
        return Ok(());
    }
    let unless_seen = |one: usize, other: usize, value: u128| if grid.sees(one, other) { !value } else { u128::MAX };
    let mut supported = [0; 3];
    for x in all[0].ones().map(u128::bit) {
        for y in (all[1] & unless_seen(a, b, x)).ones().map(u128::bit) {
            let open = all[2] & unless_seen(a, c, x) & unless_seen(b, c, y);
            let third = at_risk.iter().fold(open, |third, values| third & !forbidden_by(values & !(x | y)));
            if third.any() {
                supported = [supported[0] | x, supported[1] | y, supported[2] | third];
                if supported == all {
                    return Ok(());
                }
            }
        }
    }
    let removed = cells.into_iter().zip(supported).flat_map(|(cell, kept)| grid.among([cell], !kept));
    sink.remove(Technique::AlignedTripleExclusion.tenths(), removed, || step(grid, &cells, excluders.collect()))
}

/// What the third cell cannot take, when the first two have `left` these candidates to an excluder.
#[inline]
fn forbidden_by(left: u128) -> u128 {
    if left.several() {
        0
    } else if left.any() {
        left
    } else {
        u128::MAX
    }
}
