//! The law of leftovers: n lines and n jigsaw pieces hold the same values, so the cells of the
//! lines outside the pieces hold the same values as the cells of the pieces outside the lines.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::intersections::SameValues;
use crate::constraint::Role;
use crate::puzzle::Rules;

/// `None` for boxes, where intersections say all that this could.
pub(super) fn propagator(rules: &Rules) -> Option<SameValues> {
    let ([grid], Some(_)) = (&rules.grids()[..], rules.board().pieces()) else { return None };
    let (side, pieces) = (rules.value_count(), grid.family(Role::Region).filter(|_| grid.family(Role::Row).is_some())?);
    let (stride, labels) = (rules.side(), rules.board().region_numbers());
    let labels: Vec<_> = labels.into_iter().map(Option::unwrap_or_default).collect();
    let mut scopes = BTreeSet::new();
    // The steps in a cell's index from one line to the next, and along a line: for rows, then for columns.
    for (across, along) in [(stride, 1), (1, stride)] {
        for first in 0..side {
            let (mut lines, mut overlaps) = (Vec::new(), vec![0; side]);
            for last in first..side {
                lines.extend((0..side).map(|place| last * across + place * along));
                lines[lines.len() - side..].iter().for_each(|&cell| overlaps[labels[cell]] += 1);
                // As many pieces as lines: those that have the most cells in them.
                let mut chosen: Vec<_> = (0..side).collect();
                chosen.sort_by_key(|&piece| Reverse(overlaps[piece]));
                chosen.truncate(last - first + 1);
                // Leftovers as large as a house nearly always have room for every value.
                if (1..side).contains(&chosen.iter().map(|&piece| side - overlaps[piece]).sum()) {
                    let innies = lines.iter().filter(|&&cell| !chosen.contains(&labels[cell]));
                    let outies = chosen
                        .iter()
                        .flat_map(|&piece| pieces[piece])
                        .filter(|&&cell| !(first..=last).contains(&(cell / across % stride)));
                    let mut halves: [BTreeSet<_>; 2] = [innies.copied().collect(), outies.copied().collect()];
                    halves.sort();
                    scopes.insert(halves);
                }
            }
        }
    }
    let halves = scopes.iter().map(|halves| halves.iter().flatten().map(|&cell| cell as u16)).collect();
    Some(SameValues { halves, value_count: side })
}
