//! The candidates of a grid as a graph, in which each has a number.
//!
//! Two candidates are *rivals*, or weakly linked, if they cannot both be true. A *choice* is a set of which exactly one
//! is true: the candidates of a cell, or the places of a value in a house. A choice of two is a strong link.

use std::ops::Deref;

use crate::techniques::CandidateGrid;
use crate::techniques::layout::RelatedPair;
use crate::util::bits::Bits;
use crate::util::budget::{Limit, Meter};
use crate::util::lists::Lists;
use crate::util::sorting;

/// A general constraint with more blank cells than this gives no links, because a player would not see them.
const MOST_LINKED_CELLS: usize = 16;
/// In place of the number of a candidate that the grid does not have.
const ABSENT: u32 = u32::MAX;

/// A grid with its links.
pub(super) struct LinkGraph<'a> {
    pub grid: &'a CandidateGrid,
    tables: &'a LinkTables,
}

impl Deref for LinkGraph<'_> {
    type Target = LinkTables;

    #[inline]
    fn deref(&self) -> &LinkTables {
        self.tables
    }
}

/// A grid keeps these until it next changes, so that the finders of chains can share them.
#[derive(Clone)]
pub(in crate::techniques) struct LinkTables {
    /// Each candidate's cell and value.
    pub candidates: Vec<(usize, usize)>,
    /// For each candidate, its rivals: those of its own cell first.
    pub rivals: Lists<u32>,
    /// The rivals that general constraints make, in both directions, sorted.
    rivals_by_rule: Vec<(u32, u32)>,
    /// The members of each choice: those of cells first, and then those of houses.
    pub choices: Lists<u32>,
    cell_choices: usize,
    /// The house of each choice after those of cells.
    houses: Vec<usize>,
    pub choices_of: Lists<usize>,
}

impl LinkTables {
    fn new(grid: &CandidateGrid, meter: &mut Meter) -> Result<Self, Limit> {
        let candidates: Vec<_> = grid.candidates_in(0..grid.cell_count()).collect();
        let mut numbers = vec![ABSENT; grid.cell_count() * grid.value_count];
        for (number, &(cell, value)) in (0..).zip(&candidates) {
            numbers[cell * grid.value_count + value] = number;
        }
        let number = |(cell, value): (usize, usize)| numbers[cell * grid.value_count + value];
        let rivals_by_rule = rivals_by_rule(grid, meter, &number)?;
        let (mut unread, mut rivals, mut own_rivals) = (rivals_by_rule.as_slice(), Lists::new(), Vec::new());
        for (own, &(cell, value)) in (0..).zip(&candidates) {
            let by_rule;
            (by_rule, unread) = unread.split_at(unread.partition_point(|&(first, _)| first == own));
            own_rivals.extend((grid.candidates[cell] ^ u128::bit(value)).ones().map(|other| number((cell, other))));
            own_rivals.extend(unfit_partners(grid, cell, value).map(number));
            // Their order settles which of two equal chains is taken. Each is written, and only a candidate kept, as a
            // branch here could not be predicted.
            let mut kept = own_rivals.len();
            own_rivals.resize(kept + grid.layout.peers[cell].len(), 0);
            for peer in grid.peers(cell) {
                own_rivals[kept] = number((peer, value));
                kept += usize::from(own_rivals[kept] != ABSENT);
            }
            own_rivals.truncate(kept);
            own_rivals.extend(by_rule.iter().map(|&(_, rival)| rival));
            rivals.push_slice(&own_rivals);
            own_rivals.clear();
        }

        let by_cell = candidates.chunk_by(|a, b| a.0 == b.0);
        let mut choices: Lists<u32> = by_cell.map(|own| own.iter().copied().map(number)).collect();
        let cell_choices = choices.len();
        let mut houses = Vec::new();
        for house in grid.houses() {
            for value in (0..grid.value_count).filter(|&value| grid.places(house, value).any()) {
                choices.push(grid.holders(house, value).map(|cell| number((cell, value))));
                houses.push(house);
            }
        }
        let choices_of = choices.inverse(candidates.len(), |&candidate| candidate as usize);
        Ok(Self { candidates, rivals, rivals_by_rule, choices, cell_choices, houses, choices_of })
    }
}

impl<'a> LinkGraph<'a> {
    pub fn new(grid: &'a CandidateGrid, meter: &mut Meter) -> Result<Self, Limit> {
        let tables = match grid.links.get() {
            Some(known) => known,
            None => LinkTables::new(grid, meter).map(|tables| grid.links.get_or_init(|| Box::new(tables)))?,
        };
        Ok(Self { grid, tables })
    }

    #[inline]
    pub fn is_cell_choice(&self, choice: usize) -> bool {
        choice < self.cell_choices
    }

    /// `None` for the choice of a cell.
    pub fn house_of(&self, choice: usize) -> Option<usize> {
        choice.checked_sub(self.cell_choices).map(|at| self.houses[at])
    }

    pub fn are_rivals(&self, a: usize, b: usize) -> bool {
        let (a_cell, a_value) = self.candidates[a];
        let (b_cell, b_value) = self.candidates[b];
        if a_cell == b_cell {
            return a != b;
        }
        a_value == b_value && self.grid.sees(a_cell, b_cell)
            || unfit_partners(self.grid, a_cell, a_value).any(|unfit| unfit == (b_cell, b_value))
            || self.rivals_by_rule.binary_search(&(a as u32, b as u32)).is_ok()
    }
}

/// The candidates that a dot, a thermometer or the like rules out, if a cell has a value.
fn unfit_partners(grid: &CandidateGrid, cell: usize, value: usize) -> impl Iterator<Item = (usize, usize)> {
    grid.layout.related_pairs_of[cell].iter().flat_map(move |&pair| {
        let RelatedPair { a, b, relation, .. } = grid.layout.related_pairs[pair];
        let fits = move |other: usize| {
            let (first, second) = if cell == a { (value, other) } else { (other, value) };
            relation.holds(first as u8 + 1, second as u8 + 1)
        };
        let partner = if cell == a { b } else { a };
        grid.candidates_in([partner]).filter(move |&(_, other)| !fits(other))
    })
}

/// Tries each candidate of each general constraint, and pairs it with those that the constraint then rules out.
fn rivals_by_rule(
    grid: &CandidateGrid,
    meter: &mut Meter,
    number: &dyn Fn((usize, usize)) -> u32,
) -> Result<Vec<(u32, u32)>, Limit> {
    let mut rivals = Vec::new();
    let mut narrowed = Vec::new();
    for general in &grid.layout.general {
        let blanks = grid.blanks_among(&general.cells);
        if !(2..=MOST_LINKED_CELLS).contains(&blanks.len()) {
            continue;
        }
        let narrower = grid.layout.narrower(general, meter)?;
        narrowed.resize(grid.cell_count(), 0);
        for tried @ (cell, value) in grid.candidates_in(blanks.iter().copied()) {
            meter.tick(narrower.work())?;
            general.cells.iter().for_each(|&cell| narrowed[cell] = grid.allowed(cell));
            narrowed[cell] = u128::bit(value);
            if !narrower.narrow(&mut narrowed) {
                continue;
            }
            let others = blanks.iter().copied().filter(|&other| other != cell);
            for ruled_out in others.flat_map(|other| grid.among([other], !narrowed[other])) {
                rivals.extend([(number(tried), number(ruled_out)), (number(ruled_out), number(tried))]);
            }
        }
    }
    sorting::sort(&mut rivals);
    rivals.dedup();
    Ok(rivals)
}
