//! Cells that must be equal, as on a palindrome, share their peers.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use crate::constraint::{Constraint, Relation};
use crate::puzzle::Rules;
use crate::util::lists::Lists;

/// For each cell, all that are equal to a peer of it or of one of its equals.
pub(super) fn shared_peers(rules: &Rules, peers: Lists<u16>) -> Lists<u16> {
    let (mut classes, mut has_any) = (UnionFind::new(rules.cells()), false);
    for constraint in rules.constraints() {
        has_any |= match *constraint {
            Constraint::Pair { a, b, relation: Relation::Difference(0) | Relation::Ratio(1) } => classes.union(a, b),
            Constraint::Linear { ref terms, total: 0 } => match terms[..] {
                [(a, one), (b, other)] if one != 0 && one == -other => classes.union(a, b),
                _ => false,
            },
            _ => false,
        };
    }
    if !has_any {
        return peers;
    }
    let class_of: Vec<usize> = classes.into_labeling();
    let members = Lists::by_key(class_of.len(), class_of.iter().copied().zip(0..rules.cells() as u16));
    let of_class = |equals: &[u16]| {
        let rivals = equals.iter().flat_map(|&cell| &peers[cell.into()]).map(|&peer| class_of[usize::from(peer)]);
        rivals.collect::<BTreeSet<_>>().into_iter().flat_map(|class| &members[class]).copied()
    };
    let by_class: Lists<u16> = members.iter().map(of_class).collect();
    // Equal cells that are peers have no solution, which the search still finds out.
    let of_cell = |(cell, &class): (u16, &usize)| by_class[class].iter().copied().filter(move |&peer| peer != cell);
    (0..).zip(&class_of).map(of_cell).collect()
}
