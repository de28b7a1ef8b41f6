//! Innies and outies: whole houses have a known total, so what their cages leave over has one too.

use std::collections::BTreeSet;

use super::linear::Sum;
use crate::constraint::Role;
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};

/// Longer sums cost more than they prune, unless their cells are all in one house.
const MOST_TERMS: usize = 5;
const MOST_REGIONS: usize = 3;

/// The short sums that follow from the `stated` ones.
pub(super) fn derive(rules: &Rules, stated: &[Sum]) -> Vec<Sum> {
    derive_where(rules, stated, &|length, is_in_one_house| length <= MOST_TERMS || is_in_one_house)
}

/// The longer sums that [`derive`] leaves out, up to so many terms.
pub(super) fn derive_long(rules: &Rules, stated: &[Sum], most_terms: usize) -> Vec<Sum> {
    derive_where(rules, stated, &|length, is_in_one_house| {
        (MOST_TERMS + 1..=most_terms).contains(&length) && !is_in_one_house
    })
}

/// `is_wanted` is told the number of a sum's terms, and whether they are what is left of one house.
fn derive_where(rules: &Rules, stated: &[Sum], is_wanted: &dyn Fn(usize, bool) -> bool) -> Vec<Sum> {
    let cages: Vec<_> = stated.iter().filter(|sum| sum.terms.iter().all(|&(_, weight)| weight == 1)).collect();
    if cages.is_empty() {
        return Vec::new();
    }
    let totals = Totals(rules.domains(), rules);
    let (mut derived, mut weights) = (BTreeSet::new(), vec![0; rules.cells()]);

    for houses in areas(rules, &totals) {
        let mut area = vec![0; rules.cells()];
        houses.iter().copied().flatten().for_each(|&cell| area[cell] += 1);
        let whole: i64 = houses.iter().filter_map(|cells| totals.of(cells)).sum();
        let inside: Vec<_> =
            cages.iter().map(|cage| cage.terms.iter().filter(|&&(cell, _)| area[cell] > 0).count()).collect();
        // A cage across the border is left out (innies), taken in (outies), or whichever is shorter.
        let choices: [fn(usize, usize) -> bool; 3] =
            [|inside, size| inside == size, |inside, _| inside > 0, |inside, size| 2 * inside > size];
        for is_taken in choices {
            weights.copy_from_slice(&area);
            let mut total = whole;
            for (cage, _) in cages.iter().zip(&inside).filter(|&(cage, &inside)| is_taken(inside, cage.terms.len())) {
                cage.terms.iter().for_each(|&(cell, _)| weights[cell] -= 1);
                total -= cage.total;
            }
            let length = weights.iter().filter(|&&weight| weight != 0).count();
            let is_in_one_house = houses.len() == 1 && weights.iter().all(|&weight| weight >= 0);
            if is_wanted(length, is_in_one_house) && weights != area {
                let sign = weights.iter().find(|&&weight| weight != 0).map_or(1, |weight: &i64| weight.signum());
                let terms = weights.iter().map(|weight| sign * weight).enumerate().filter(|&(_, weight)| weight != 0);
                derived.insert(Sum { terms: terms.collect(), total: sign * total });
            }
        }
    }
    derived.into_iter().filter(|sum| !stated.contains(sum)).collect()
}

/// The totals of the groups that have no value to spare.
struct Totals<'a>(Vec<ValueSet>, &'a Rules);

impl Totals<'_> {
    /// A group that is smaller than a house has one too, if the rules leave it only as many values as it has cells.
    fn of(&self, cells: &[usize]) -> Option<i64> {
        let Self(domains, rules) = self;
        let values = match rules.is_house(cells) {
            true => ValueSet::up_to(rules.value_count()),
            false => cells.iter().fold(ValueSet::EMPTY, |values, &cell| values | domains[cell]),
        };
        (values.len() == cells.len()).then(|| values.iter().map(i64::from).sum())
    }
}

/// Groups with known totals: each house alone, and in each grid runs of rows or of columns, and sets of regions.
fn areas<'a>(rules: &'a Rules, totals: &Totals) -> Vec<Vec<&'a [usize]>> {
    let mut areas: Vec<_> = rules.houses().map(|(cells, _)| vec![cells]).collect();
    // The work grows with the fourth power of the side.
    let longest_run = if rules.value_count() <= 25 { rules.value_count() } else { 2 };
    for mut grid in rules.grids() {
        grid.groups.retain(|(cells, _)| totals.of(cells).is_some());
        areas.extend(grid.groups.iter().filter(|(cells, _)| !rules.is_house(cells)).map(|&(cells, _)| vec![cells]));
        let family =
            |wanted| grid.groups.iter().filter(|group| group.1 == wanted).map(|&(cells, _)| cells).collect::<Vec<_>>();
        for lines in [family(Role::Row), family(Role::Column)] {
            areas.extend((2..=longest_run).flat_map(|length| lines.windows(length)).map(<[_]>::to_vec));
        }
        let regions = family(Role::Region);
        if regions.len() <= 9 {
            let sets = (0..1u32 << regions.len()).filter(|set| (2..=MOST_REGIONS).contains(&set.count()));
            areas.extend(sets.map(|set| set.ones().map(|region| regions[region]).collect()));
        }
    }
    areas
}
