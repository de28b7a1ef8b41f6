//! The bounds of a long or weighted sum, taken house by house: nine cells of one row add up to 45, not to at least 9.
//!
//! No one way to split a sum gives the best bound on both sides, so each sum is split by rows, by columns, by regions, and
//! greedily by any groups. Sums that cross the same houses, as neighbouring diagonals do, are also bounded together.

use std::collections::BTreeSet;

use super::combinations;
use super::distinct_totals::{self, DistinctTotals};
use super::joined_sums;
use super::linear::{BoundedSum, Sum};
use super::tight_innies;
use crate::constraint::{Role, Slack, term_range};
use crate::cp::reasons::sum_bounds;
use crate::cp::words::{WordStore, each_word};
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::Bits;
use crate::util::lists::Lists;
use crate::util::sorting;

/// Cells that all differ and have one weight.
type Part = (i64, Vec<usize>);

/// Each scope is one way to split one sum.
pub(super) struct HouseBounds {
    splits: Vec<(Vec<Part>, i64, i64)>,
    value_count: usize,
    /// Working space: the least and the greatest that each part adds.
    ranges: Vec<(i64, i64)>,
}

impl HouseBounds {
    /// It leaves out the short plain sums, for which `combinations` finds as much.
    pub fn new(rules: &Rules, sums: &[Sum], ranges: &[BoundedSum]) -> Option<Self> {
        let stated = sums;
        let is_worth_it = |sum: &&Sum| sum.terms.len() > rules.value_count() || !combinations::can_take(rules, sum);
        let mut sums: Vec<_> = sums.iter().filter(is_worth_it).cloned().map(BoundedSum::from).collect();
        if stated.is_empty() && ranges.is_empty() || rules.value_count() > distinct_totals::MOST_VALUES {
            return None;
        }
        let roles: Vec<_> = rules.groups().map(|(_, role)| role).collect();
        let groups_of = super::cell_lists(rules.groups()).inverse(rules.cells(), |&cell| usize::from(cell));
        sums.extend(joined_sums::derive(rules, stated).into_iter().map(BoundedSum::from));
        sums.extend(tight_innies::derive(rules, stated).into_iter().map(BoundedSum::from));
        let mut splits = Vec::new();
        for sum in sums.iter().chain(ranges) {
            let preferences = [Some(Role::Row), Some(Role::Column), Some(Role::Region), None];
            let ways = preferences.map(|role| split(&sum.terms, &groups_of, &|group| role == Some(roles[group])));
            let useful =
                BTreeSet::from(ways).into_iter().filter(|parts| parts.iter().any(|(_, cells)| cells.len() > 1));
            for parts in useful {
                splits.extend(by_complements(rules, &parts).map(|(parts, whole)| {
                    (parts, sum.least.saturating_sub(whole), sum.greatest.saturating_sub(whole))
                }));
                splits.push((parts, sum.least, sum.greatest));
            }
        }
        (!splits.is_empty()).then(|| Self { splits, value_count: rules.value_count(), ranges: Vec::new() })
    }

    fn narrow<B: Bits>(&mut self, split: usize, store: &mut WordStore<B>) -> Result<(), Conflict> {
        let (parts, least, greatest) = &self.splits[split];
        let weighted = |weight: i64, (low, high): (i64, i64)| {
            if weight < 0 { (weight * high, weight * low) } else { (weight * low, weight * high) }
        };
        let totals_of =
            |cells: &[usize], store: &WordStore<B>| DistinctTotals::of(cells.iter().map(|&cell| store[cell]));
        self.ranges.clear();
        for (weight, cells) in parts {
            self.ranges.push(weighted(*weight, totals_of(cells, store).range()));
        }
        let slack = Slack::new(*least, *greatest, self.ranges.iter().copied()).ok_or(Conflict)?;
        for ((weight, cells), &range) in parts.iter().zip(&self.ranges) {
            let Some((low, high)) = slack.narrowed(range) else { continue };
            // This is worked out again because an earlier part may have narrowed a cell that both have.
            let totals = totals_of(cells, store);
            for &cell in cells {
                let others = weighted(*weight, totals.range_without(store[cell]));
                let (own, allowed) = (term_range(store[cell], *weight), low - others.1..=high - others.0);
                if own.0 < *allowed.start() || own.1 > *allowed.end() {
                    let fits = |&bit: &usize| allowed.contains(&(weight * (bit as i64 + 1)));
                    store.keep(cell, store[cell].ones().filter(fits).fold(B::NONE, |kept, bit| kept | B::bit(bit)))?;
                }
            }
        }
        Ok(())
    }
}

/// The same sum, in which a part that is most of a house is that house's total less its other cells. It gives the new parts
/// and what those totals add, if there is such a part.
fn by_complements(rules: &Rules, parts: &[Part]) -> Option<(Vec<Part>, i64)> {
    let (values, mut whole, mut has_changed) = (rules.value_count(), 0, false);
    let turned = |(weight, cells): &Part| {
        let mut houses = rules.houses().take_while(|_| 2 * cells.len() > values);
        let Some((house, _)) = houses.find(|(house, _)| cells.iter().all(|cell| house.contains(cell))) else {
            return (*weight, cells.clone());
        };
        (whole, has_changed) = (whole + weight * (values * (values + 1) / 2) as i64, true);
        (-weight, house.iter().copied().filter(|cell| !cells.contains(cell)).collect())
    };
    let parts: Vec<_> = parts.iter().map(turned).filter(|(_, cells)| !cells.is_empty()).collect();
    (has_changed && !parts.is_empty()).then_some((parts, whole))
}

/// Takes the largest part that a group offers, again and again, from the groups that are preferred while they offer any.
fn split(terms: &[(usize, i64)], groups_of: &Lists<usize>, is_preferred: &dyn Fn(usize) -> bool) -> Vec<Part> {
    let (mut rest, mut parts) = (terms.to_vec(), Vec::new());
    loop {
        let mut offers: Vec<_> = rest
            .iter()
            .flat_map(|&(cell, weight)| groups_of[cell].iter().map(move |&group| (group, weight, cell)))
            .collect();
        sorting::sort(&mut offers);
        let offers = offers.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|offer| offer.len() > 1);
        let Some(best) = offers.max_by_key(|offer| (is_preferred(offer[0].0), offer.len())) else { break };
        let cells: Vec<_> = best.iter().map(|&(.., cell)| cell).collect();
        rest.retain(|(cell, _)| !cells.contains(cell));
        parts.push((best[0].1, cells));
    }
    parts.extend(rest.into_iter().map(|(cell, weight)| (weight, vec![cell])));
    sorting::sort(&mut parts);
    parts
}

impl Propagator for HouseBounds {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(
            self.splits.iter().map(|(parts, ..)| parts.iter().flat_map(|(_, cells)| cells.iter().copied())),
        )
    }

    fn cost(&self) -> usize {
        self.splits.iter().map(|(parts, ..)| parts.len() * self.value_count).max().unwrap_or(0)
    }

    fn propagate(&mut self, split: usize, store: &mut Store) -> Result<(), Conflict> {
        each_word!(&mut store.words, store => self.narrow(split, store))
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (parts, least, greatest) = &self.splits[inference.scope()];
        let parts = parts.iter().map(|(weight, cells)| (*weight, &cells[..]));
        sum_bounds::explain(inference, parts, *least, *greatest).unwrap_or_else(|| inference.removed_from_scope())
    }
}
