//! A grid as a player has it: values written in, and candidates in the other cells.
//!
//! Here a value is counted from 0, and is a bit of a mask; only steps have the true values. A candidate is a pair of a cell and
//! a value. A *place* is a cell's position within a group.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::bitboards::Bitboards;
use super::chains::LinkTables;
use super::layout::Layout;
use super::memo::{Memo, Search};
use super::wording::alternatives;
use super::{Candidate, House, Step, Technique, list};
use crate::constraint::{Constraint, Role};
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::util::bits::{Bits, ValueSet};

/// The values and candidates of a puzzle in progress. Candidates are only ever removed.
#[derive(Clone)]
pub(crate) struct CandidateGrid {
    pub(super) layout: Arc<Layout>,
    pub(super) value_count: usize,
    pub(super) givens: Grid,
    pub(crate) values: Grid,
    /// Empty for a filled cell.
    pub(crate) candidates: Vec<u128>,
    /// For each house and value, the places where it is a candidate.
    places: Vec<u128>,
    /// For each value, the cells where it is a candidate. Empty if the layout has no masks.
    holders: Vec<u128>,
    /// For each value and for each group, the searches that have found nothing since it last lost a candidate.
    pub(super) fruitless_on_value: Vec<Memo>,
    pub(super) fruitless_in_group: Vec<Memo>,
    /// For each general constraint, how many candidates its cells had when it last gave no step.
    pub(super) fruitless_constraints: Vec<Memo>,
    /// The links that the finders of chains follow, once one of them has asked.
    pub(super) links: OnceLock<Box<LinkTables>>,
    /// Whether arguments from having one solution are sound.
    pub(super) allows_uniqueness: bool,
}

impl CandidateGrid {
    /// The givens written in, and their values gone from the cells that they see.
    pub fn new(puzzle: &Puzzle) -> Self {
        let rules = puzzle.rules();
        let layout = Layout::of(rules);
        let every_value = u128::below(rules.value_count());
        let mut grid = Self {
            value_count: rules.value_count(),
            givens: puzzle.grid().clone(),
            values: Grid::blank(puzzle.side()),
            candidates: vec![every_value; rules.cells()],
            places: vec![every_value; layout.house_count * rules.value_count()],
            holders: layout
                .masks
                .as_ref()
                .map_or(Vec::new(), |_| vec![u128::below(rules.cells()); rules.value_count()]),
            fruitless_on_value: vec![Memo::default(); rules.value_count()],
            fruitless_in_group: vec![Memo::default(); layout.groups.len()],
            fruitless_constraints: vec![Memo::default(); layout.general.len()],
            links: OnceLock::new(),
            allows_uniqueness: rules.is_ordinary() && layout.has_only_groups && puzzle.givens().excluded().is_empty(),
            layout: layout.clone(),
        };
        for (cell, value) in puzzle.grid().entries() {
            grid.place(cell, usize::from(value) - 1);
        }
        if !rules.is_ordinary() {
            let is_no_cell = |&cell: &usize| !rules.board().contains(Cell::at(cell, rules.side()));
            (0..rules.cells()).filter(is_no_cell).for_each(|cell| grid.place(cell, 0));
        }
        for &(cell, excluded) in puzzle.givens().excluded() {
            grid.keep(cell, every_value.to_values().without(excluded));
        }
        if !layout.has_only_groups {
            layout.domains.iter().enumerate().for_each(|(cell, &domain)| grid.keep(cell, domain));
        }
        grid
    }

    pub fn place(&mut self, cell: usize, value: usize) {
        self.place_telling(cell, value, |_, _, _| {});
    }

    /// Places a value. `tell` gets the grid, the cell and the value after each candidate that this removes.
    #[inline]
    pub(super) fn place_telling(&mut self, cell: usize, value: usize, mut tell: impl FnMut(&Self, usize, usize)) {
        let mut remove = |grid: &mut Self, cell, value| {
            grid.remove(cell, value);
            tell(grid, cell, value);
        };
        self.candidates[cell].ones().for_each(|own| remove(self, cell, own));
        self.values.set(cell, value as u8 + 1);
        if let Some(boards) = self.bitboards() {
            (boards.holders[value] & boards.masks.peers[cell]).ones().for_each(|peer| remove(self, peer, value));
            return;
        }
        for at in 0..self.layout.peers[cell].len() {
            let peer = self.layout.peers[cell][at].into();
            if self.has(peer, value) {
                remove(self, peer, value);
            }
        }
    }

    pub fn keep(&mut self, cell: usize, values: ValueSet) {
        (self.candidates[cell] & !u128::from_values(values)).ones().for_each(|value| self.remove(cell, value));
    }

    #[inline]
    pub fn remove(&mut self, cell: usize, value: usize) {
        if self.has(cell, value) {
            self.candidates[cell] ^= u128::bit(value);
            self.fruitless_on_value[value] = Memo::default();
            self.links.take();
            if let Some(holders) = self.holders.get_mut(value) {
                *holders ^= u128::bit(cell);
            }
            for &(group, place) in &self.layout.groups_of[cell] {
                self.fruitless_in_group[group] = Memo::default();
                // Only the first groups are houses, and have places.
                if let Some(places) = self.places.get_mut(group * self.value_count + value) {
                    *places ^= u128::bit(place);
                }
            }
        }
    }

    pub fn apply(&mut self, step: &Step) {
        for &removed in &step.eliminations {
            let (cell, value) = self.indexes_of(removed);
            self.remove(cell, value);
        }
        for &placed in &step.placements {
            let (cell, value) = self.indexes_of(placed);
            self.place(cell, value);
        }
    }

    /// A step's candidate, as the cell and the value that this grid knows it by.
    #[inline]
    pub(super) fn indexes_of(&self, Candidate { cell, value }: Candidate) -> (usize, usize) {
        (cell.index(self.layout.rules.side()), usize::from(value - self.value(0)))
    }

    pub fn is_full(&self) -> bool {
        !self.values.values().contains(&0)
    }

    #[inline]
    pub fn cell_count(&self) -> usize {
        self.candidates.len()
    }

    /// `None` if the grid has more than 128 cells.
    #[inline]
    pub(super) fn bitboards(&self) -> Option<Bitboards<'_>> {
        Some(Bitboards { masks: self.layout.masks.as_ref()?, holders: &self.holders })
    }

    /// The values on which a search is not known to be fruitless.
    #[inline]
    pub(super) fn values_to_search(&self, search: Search) -> u128 {
        self.fruitless_on_value.iter().rev().fold(0, |all, fruitless| all << 1 | u128::from(!fruitless.has(search)))
    }

    /// Notes that a search has found nothing on any value but the `fruitful` ones.
    pub(super) fn note_fruitless_values(&self, search: Search, fruitful: u128) {
        (u128::below(self.value_count) & !fruitful).ones().for_each(|value| self.fruitless_on_value[value].add(search));
    }

    /// The first blank cell with the fewest candidates.
    pub fn narrowest_cell(&self) -> Option<usize> {
        let blanks = (0..self.cell_count()).filter(|&cell| self.values[cell] == 0);
        blanks.min_by_key(|&cell| self.candidates[cell].count())
    }

    #[inline]
    pub(super) fn has(&self, cell: usize, value: usize) -> bool {
        self.candidates[cell].has(value)
    }

    /// A cell's candidates, or its value if it is filled.
    pub fn allowed(&self, cell: usize) -> u128 {
        self.candidates[cell] | u128::from_values(ValueSet::of(self.values[cell]))
    }

    pub(super) fn houses(&self) -> Range<usize> {
        0..self.layout.house_count
    }

    #[inline]
    pub(super) fn role(&self, group: usize) -> Role {
        self.layout.named_groups[group].role
    }

    /// Whether two different cells cannot hold the same value.
    #[inline]
    pub(super) fn sees(&self, a: usize, b: usize) -> bool {
        self.layout.sees(a, b)
    }

    #[inline]
    pub(super) fn places(&self, house: usize, value: usize) -> u128 {
        self.places[house * self.value_count + value]
    }

    /// The cell at the first of some places in a group.
    #[inline]
    pub(super) fn first_cell_at(&self, group: usize, places: u128) -> usize {
        self.layout.groups[group][places.lowest()]
    }

    pub(super) fn cells_at(&self, group: usize, places: u128) -> impl Iterator<Item = usize> + Clone {
        places.ones().map(move |place| self.layout.groups[group][place])
    }

    /// The cells of a house that have a candidate.
    pub(super) fn holders(&self, house: usize, value: usize) -> impl Iterator<Item = usize> + Clone {
        self.cells_at(house, self.places(house, value))
    }

    /// Whether a house still needs a value, and has it only in cells that are `within`.
    pub(super) fn is_confined(&self, house: usize, value: usize, within: impl FnMut(usize) -> bool) -> bool {
        self.places(house, value).any() && self.holders(house, value).all(within)
    }

    pub(super) fn blanks_among(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| self.values[cell] == 0).collect()
    }

    /// The cells with exactly two candidates.
    pub(super) fn bivalue_cells(&self) -> Vec<usize> {
        (0..self.cell_count()).filter(|&cell| self.candidates[cell].without_lowest().is_power_of_two()).collect()
    }

    pub(super) fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.layout.peers[cell].iter().map(|&peer| peer.into())
    }

    /// The index and the scope of each constraint, other than a group, that has all these cells.
    pub(super) fn constraints_on(&self, cells: &[usize]) -> impl Iterator<Item = (usize, Vec<usize>)> {
        let all = self.layout.rules.constraints().iter().enumerate();
        let scopes = all
            .filter(|(_, own)| !matches!(own, Constraint::AllDifferent { .. }))
            .map(|(index, own)| (index, own.scope()));
        scopes.filter(|(_, scope)| cells.iter().all(|cell| scope.contains(cell)))
    }

    /// The candidates that must go if one of `cells` holds `value`.
    pub(super) fn seen_by(
        &self,
        value: usize,
        cells: impl IntoIterator<Item = usize, IntoIter: Clone>,
    ) -> impl Iterator<Item = (usize, usize)> {
        let mut others = cells.into_iter();
        // A small grid has the answer as a mask, and a large one tries each peer of the first cell.
        let (mask, peers_of_first) = match (others.next(), self.bitboards()) {
            (None, _) => (0, &[][..]),
            (Some(first), None) => (0, &self.layout.peers[first]),
            (Some(first), Some(Bitboards { masks, holders })) => {
                (others.clone().fold(holders[value] & masks.peers[first], |all, cell| all & masks.peers[cell]), &[][..])
            }
        };
        let is_hit = move |&cell: &usize| self.has(cell, value) && others.clone().all(|other| self.sees(cell, other));
        let tried = peers_of_first.iter().map(|&peer| usize::from(peer)).filter(is_hit);
        mask.ones().chain(tried).map(move |cell| (cell, value))
    }

    /// Those of `values` that are candidates in `cells`.
    pub fn among(&self, cells: impl IntoIterator<Item = usize>, values: u128) -> impl Iterator<Item = (usize, usize)> {
        cells.into_iter().flat_map(move |cell| (self.candidates[cell] & values).ones().map(move |value| (cell, value)))
    }

    /// All the candidates of `cells`.
    pub fn candidates_in(&self, cells: impl IntoIterator<Item = usize>) -> impl Iterator<Item = (usize, usize)> {
        self.among(cells, u128::MAX)
    }
}

/// The grid's parts as a step shows them.
impl CandidateGrid {
    pub fn name(&self, cell: usize) -> Cell {
        Cell::at(cell, self.layout.rules.side())
    }

    /// The true value of one that is counted from 0.
    pub fn value(&self, value: usize) -> u8 {
        self.layout.rules.board().value(value as u8 + 1)
    }

    /// The values of a mask, such as `1, 2 and 5`.
    pub fn value_list(&self, mask: u128) -> String {
        list(mask.ones().map(|value| self.value(value)))
    }

    /// The values of a mask, such as `1, 2 or 5`.
    pub(super) fn value_alternatives(&self, mask: u128) -> String {
        alternatives(mask.ones().map(|value| self.value(value)))
    }

    /// What a sum of the true values comes to, if that of their numbers is `total`.
    pub(super) fn true_total(&self, terms: &[(usize, i64)], total: i64) -> i64 {
        total.saturating_add(self.layout.rules.board().offset() * terms.iter().map(|(_, weight)| weight).sum::<i64>())
    }

    /// What a player must know of the rule behind a constraint, as the opening of a reason.
    pub(super) fn rule_in_words(&self, constraint: usize) -> String {
        let rules = &self.layout.rules;
        rules
            .rule_behind(constraint)
            .and_then(|rule| rule.own_explanation(rules.board()))
            .map(|text| text + " ")
            .unwrap_or_default()
    }

    pub(super) fn names(&self, cells: impl IntoIterator<Item = usize>) -> String {
        list(cells.into_iter().map(|cell| self.name(cell)))
    }

    pub(super) fn group_name(&self, group: usize) -> &House {
        &self.layout.named_groups[group]
    }

    pub(super) fn group_names(&self, groups: &[usize]) -> String {
        list(groups.iter().map(|&group| self.group_name(group)))
    }

    /// Such as `r1c1 + 2×r1c2 - r2c2`.
    pub(super) fn sum_in_words(&self, terms: &[(usize, i64)]) -> String {
        let term = |&(cell, weight): &(usize, i64)| {
            let sign = if weight < 0 { '-' } else { '+' };
            let factor = if weight.abs() == 1 { String::new() } else { format!("{}×", weight.abs()) };
            format!(" {sign} {factor}{}", self.name(cell))
        };
        terms.iter().map(term).collect::<String>().trim_start_matches([' ', '+']).to_owned()
    }

    /// Such as `r1c2 + r1c3 = r1c1`, with no minus sign. `total` is that of the values' numbers.
    pub(super) fn equation(&self, terms: &[(usize, i64)], total: i64) -> String {
        let total = self.true_total(terms, total);
        let side = |sign: i64| {
            let own: Vec<_> =
                terms.iter().map(|&(cell, weight)| (cell, sign * weight)).filter(|term| term.1 > 0).collect();
            let constant = (-sign * total).max(0);
            let words = match (own.is_empty(), constant) {
                (true, _) => constant.to_string(),
                (false, 0) => self.sum_in_words(&own),
                (false, _) => format!("{} + {constant}", self.sum_in_words(&own)),
            };
            (own.len(), words)
        };
        let (added, taken) = (side(1), side(-1));
        if added.0 < taken.0 { format!("{} = {}", taken.1, added.1) } else { format!("{} = {}", added.1, taken.1) }
    }

    pub fn named(&self, candidates: impl IntoIterator<Item = (usize, usize)>) -> Vec<Candidate> {
        let named = |(cell, value): (usize, usize)| Candidate { cell: self.name(cell), value: self.value(value) };
        candidates.into_iter().map(named).collect()
    }

    /// A candidate as a game shows it, with the number of its value.
    pub(super) fn numbered(&self, (cell, value): (usize, usize)) -> Candidate {
        Candidate { cell: self.name(cell), value: value as u8 + 1 }
    }

    /// A step with its evidence, and no conclusion yet.
    pub fn step(
        &self,
        technique: Technique,
        houses: &[usize],
        pattern: impl IntoIterator<Item = (usize, usize)>,
        reason: String,
    ) -> Step {
        let houses = houses.iter().map(|&house| self.group_name(house).clone()).collect();
        Step { houses, pattern: self.named(pattern), ..Step::new(technique, reason) }
    }
}
