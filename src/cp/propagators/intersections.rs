//! Intersections: where two houses overlap, the rest of one holds the same values as the rest of
//! the other, so a value missing from either goes from both.

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use super::union;
use crate::constraint::Role;
use crate::cp::words::{WordStore, each_word};
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::Bits;
use crate::util::lists::Lists;

/// Each scope is two lists of cells, of one length and joined, that hold the same values.
pub(super) struct SameValues {
    pub halves: Lists<u16>,
    pub value_count: usize,
}

/// Each scope is one house, which is compared with every house that it meets.
struct Crossings {
    houses: Lists<u16>,
    houses_of: Lists<usize>,
    /// The number of rows and columns, which come first.
    lines: usize,
}

/// The pairs of houses grow as the square of their number. With more houses than this for each value,
/// listing the pairs would take longer than a short time limit allows.
const MOST_HOUSES_A_VALUE: usize = 12;

pub(super) fn propagator(rules: &Rules) -> Box<dyn Propagator> {
    let is_line = |role| matches!(role, Role::Row | Role::Column);
    let lines = rules.houses().filter(|&(_, role)| is_line(role) && rules.board().corners().is_empty()).count();
    let mut seen = HashSet::new();
    // A house that is stated twice adds nothing.
    let is_new = |&(cells, role): &(&[usize], Role)| {
        seen.insert(cells.iter().copied().collect::<FixedBitSet>()) || is_line(role)
    };
    let houses = super::cell_lists(rules.houses().filter(is_new));
    let houses_of = houses.inverse(rules.cells(), |&cell| usize::from(cell));
    if houses.len() > MOST_HOUSES_A_VALUE * rules.value_count() * rules.board().grid_corners().len() {
        return Box::new(Crossings { houses, houses_of, lines });
    }
    let outside = |house: usize, other: usize| {
        let houses_of = &houses_of;
        houses[house].iter().copied().filter(move |&cell| !houses_of[usize::from(cell)].contains(&other))
    };
    let mut rests = Lists::new();
    // A row and a column are not a pair. They come first, so `other` is a line or an earlier house. In overlapping grids
    // two rows may share cells, so there every pair is compared.
    for house in lines..houses.len() {
        let mut crossing: Vec<_> = houses[house]
            .iter()
            .flat_map(|&cell| &houses_of[usize::from(cell)])
            .filter(|&&other| other < house)
            .collect();
        crossing.sort_unstable();
        let mut crossing = if lines == 0 { shared_twice(&crossing) } else { crossing };
        crossing.dedup();
        crossing.into_iter().for_each(|&other| rests.push(outside(house, other).chain(outside(other, house))));
    }
    Box::new(SameValues { halves: rests, value_count: rules.value_count() })
}

/// Two houses that share one cell say no more than channelling does.
fn shared_twice<T: Copy + PartialEq>(sorted: &[T]) -> Vec<T> {
    sorted.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect()
}

impl Propagator for SameValues {
    fn scopes(&self) -> Scopes {
        Scopes::of_lists(self.halves.clone())
    }

    fn cost(&self) -> usize {
        2 * self.value_count
    }

    fn propagate(&mut self, scope: usize, store: &mut Store) -> Result<(), Conflict> {
        each_word!(&mut store.words, store => keep_shared(&self.halves[scope], store))
    }

    /// The values had left the other half.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (cells, (narrowed, removed)) =
            (&self.halves[inference.scope()], inference.removal().expect("it only removes"));
        let (one, other) = cells.split_at(cells.len() / 2);
        let other = if one.contains(&(narrowed as u16)) { other } else { one };
        other.iter().map(|&cell| (cell.into(), removed)).collect()
    }
}

impl Propagator for Crossings {
    fn scopes(&self) -> Scopes {
        Scopes::of_lists(self.houses.clone())
    }

    fn cost(&self) -> usize {
        self.houses.len() * self.houses[0].len()
    }

    /// It reads the houses that its scope meets too. A change there wakes them, and they compare the same pairs.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        inference.removed_from_grid()
    }

    fn propagate(&mut self, house: usize, store: &mut Store) -> Result<(), Conflict> {
        let own = &self.houses[house];
        let mut crossing: Vec<_> = own.iter().flat_map(|&cell| &self.houses_of[usize::from(cell)]).collect();
        crossing.sort_unstable();
        crossing.dedup();
        let mut rests = Vec::new();
        for &other in crossing.into_iter().filter(|&&other| house.max(other) >= self.lines) {
            let other = &self.houses[other];
            rests.clear();
            rests.extend(own.iter().filter(|cell| !other.contains(cell)));
            rests.extend(other.iter().filter(|cell| !own.contains(cell)));
            each_word!(&mut store.words, store => keep_shared(&rests, store))?;
        }
        Ok(())
    }
}

/// Removes the values that only one half of `cells` can hold.
#[inline]
fn keep_shared<B: Bits>(cells: &[u16], store: &mut WordStore<B>) -> Result<(), Conflict> {
    let (one, other) = cells.split_at(cells.len() / 2);
    let unshared = union(one, store.cells()) ^ union(other, store.cells());
    if unshared.any() { store.remove_from(cells, unshared) } else { Ok(()) }
}
