//! What many cages leave of some houses can be a long sum, which says little unless its total is near one of its bounds:
//! eight cells, two in each of four rows, that add up to 65 are all high.

use super::innies;
use super::linear::Sum;
use crate::constraint::Role;
use crate::puzzle::Rules;
use crate::util::sorting;

/// Such sums overlap, so more of them slow each node down and add little.
const MOST_SUMS: usize = 3;

/// The long innies and outies whose totals are nearest to a bound, if that is near enough to prune at once.
/// Most of their cells must be in no stated sum, as the others are bounded well enough by their own cages.
pub(super) fn derive(rules: &Rules, stated: &[Sum]) -> Vec<Sum> {
    let mut is_caged = vec![false; rules.cells()];
    stated.iter().flat_map(|sum| &sum.terms).for_each(|&(cell, _)| is_caged[cell] = true);
    // The houses of each kind must not overlap, as those of several grids do.
    if !is_caged.contains(&false) || !rules.board().corners().is_empty() {
        return Vec::new();
    }
    let mut sums = innies::derive_long(rules, stated, 2 * rules.value_count());
    sums.retain(|sum| 2 * sum.terms.iter().filter(|&&(cell, _)| is_caged[cell]).count() < sum.terms.len());
    let value_count = rules.value_count() as i64;
    let houses_by_cell = [Role::Region, Role::Row, Role::Column].map(|role| {
        let mut houses = vec![None; rules.cells()];
        for (house, (cells, _)) in rules.groups().filter(|&(_, own)| own == role).enumerate() {
            cells.iter().for_each(|&cell| houses[cell] = Some(house));
        }
        houses
    });
    let least_slack = |sum: &Sum| houses_by_cell.iter().map(|houses| slack(sum, houses, value_count)).min();
    let mut ranked: Vec<_> = sums.iter().zip(0..).filter_map(|(sum, at)| Some((least_slack(sum)?, at))).collect();
    sorting::sort(&mut ranked);
    let tight = ranked.into_iter().take_while(|&(slack, _)| slack < value_count - 1);
    tight.take(MOST_SUMS).map(|(_, at): (i64, usize)| sums[at].clone()).collect()
}

/// How far the total is from the least or the greatest that different values in each house allow.
fn slack(sum: &Sum, houses: &[Option<usize>], value_count: i64) -> i64 {
    let (mut least, mut greatest) = (0, 0);
    for (at, &(cell, weight)) in sum.terms.iter().enumerate() {
        let is_rival =
            |&&(other, own): &&(usize, i64)| own == weight && houses[cell].is_some() && houses[other] == houses[cell];
        let rivals = sum.terms[..at].iter().filter(is_rival).count() as i64;
        let ends = [weight * (1 + rivals), weight * (value_count - rivals)];
        least += ends[usize::from(weight < 0)];
        greatest += ends[usize::from(weight > 0)];
    }
    (sum.total - least).min(greatest - sum.total)
}
