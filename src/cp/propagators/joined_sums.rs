//! Sums that crowd into the same houses, as neighbouring diagonals do, can be near their bounds together though each
//! alone is far from its own.

use fixedbitset::FixedBitSet;

use super::linear::Sum;
use crate::constraint::Role;
use crate::puzzle::Rules;
use crate::util::sorting;

/// The search takes time in proportion to the cube of this.
const MOST_SUMS: usize = 32;

/// Some sums that share no cell, as one.
#[derive(Clone)]
struct Joined {
    members: Vec<usize>,
    cells: FixedBitSet,
    total: i64,
    /// How many of the cells each house has.
    in_house: Vec<i64>,
}

/// The totals of sets of plain sums that lie as near to their bounds as their average member does.
pub(super) fn derive(rules: &Rules, stated: &[Sum]) -> Vec<Sum> {
    let is_plain = |sum: &&Sum| sum.terms.iter().all(|&(_, weight)| weight == 1);
    let lies_in_a_group =
        |sum: &Sum| rules.groups().any(|(cells, _)| sum.terms.iter().all(|(cell, _)| cells.contains(cell)));
    let sums: Vec<_> = stated.iter().filter(is_plain).filter(|sum| !lies_in_a_group(sum)).take(MOST_SUMS).collect();
    // The houses of each kind must not overlap, as those of several grids do.
    if sums.len() < 2 || !rules.board().corners().is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for role in [Role::Region, Role::Row, Role::Column] {
        let houses: Vec<_> = rules.groups().filter(|&(_, own)| own == role).map(|(cells, _)| cells).collect();
        let alone = |(at, sum): (usize, &&Sum)| {
            let mut cells = FixedBitSet::with_capacity(rules.cells());
            cells.extend(sum.terms.iter().map(|&(cell, _)| cell));
            let in_house =
                houses.iter().map(|house| house.iter().filter(|&&cell| cells[cell]).count() as i64).collect();
            Joined { members: vec![at], cells, total: sum.total, in_house }
        };
        let singles: Vec<_> = sums.iter().enumerate().map(alone).collect();
        found.extend(singles.iter().filter_map(|first| tightest_from(first, &singles, rules.value_count() as i64)));
    }
    sorting::sort(&mut found);
    found.dedup();
    let as_sum = |members: Vec<usize>| Sum {
        terms: members.iter().flat_map(|&at| sums[at].terms.clone()).collect(),
        total: members.iter().map(|&at| sums[at].total).sum(),
    };
    found.into_iter().map(as_sum).collect()
}

/// Adds the sum that leaves the least slack, again and again, and gives the best set on the way that is tight enough.
fn tightest_from(first: &Joined, singles: &[Joined], value_count: i64) -> Option<Vec<usize>> {
    let (mut joined, mut best, mut least) = (first.clone(), None, i64::MAX);
    let mut members_slack = slack(&[first], value_count);
    loop {
        let free = singles.iter().filter(|single| single.cells.is_disjoint(&joined.cells));
        let Some(next) = free.min_by_key(|&single| slack(&[&joined, single], value_count)) else { return best };
        joined.members.extend(&next.members);
        joined.members.sort_unstable();
        joined.cells.union_with(&next.cells);
        joined.total += next.total;
        joined.in_house.iter_mut().zip(&next.in_house).for_each(|(own, more)| *own += more);
        members_slack += slack(&[next], value_count);
        let own = slack(&[&joined], value_count);
        if own < least && own * joined.members.len() as i64 <= members_slack {
            (best, least) = (Some(joined.members.clone()), own);
        }
    }
}

/// How far the total of the parts is from the least or the greatest that different values in each house allow.
fn slack(parts: &[&Joined], value_count: i64) -> i64 {
    let cells: i64 = parts.iter().map(|part| part.cells.count_ones(..) as i64).sum();
    let total: i64 = parts.iter().map(|part| part.total).sum();
    let sizes = (0..parts[0].in_house.len()).map(|house| parts.iter().map(|part| part.in_house[house]).sum::<i64>());
    let least = cells + sizes.map(|size| size * (size - 1) / 2).sum::<i64>();
    (total - least).min((value_count + 1) * cells - least - total)
}
