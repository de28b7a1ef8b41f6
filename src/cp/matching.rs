//! The edges of a bipartite graph that lie in some matching of all its left vertices.
//!
//! This is Régin's algorithm for all-different (1994), on bit sets: find one matching, then keep
//! the edges on an alternating cycle or on an alternating path to a free right vertex.

use super::Conflict;
use crate::util::bits::Bits;

/// Working space, so that filtering does not allocate.
pub(crate) struct Matcher<B> {
    /// For each left vertex, its right neighbours.
    pub edges: Vec<B>,
    /// For each matched right vertex, its left partner.
    owner: Vec<usize>,
    matched: B,
}

impl<B: Bits> Matcher<B> {
    pub fn new(right_vertices: usize) -> Self {
        Self { edges: Vec::with_capacity(right_vertices), owner: vec![0; right_vertices], matched: B::NONE }
    }

    /// Removes from `edges` all that are in no matching, and says whether there were any.
    pub fn prune(&mut self) -> Result<bool, Conflict> {
        self.matched = B::NONE;
        for left in 0..self.edges.len() {
            let mut visited = B::NONE;
            if !self.augment(left, &mut visited) {
                return Err(Conflict);
            }
        }
        // A right vertex leads to every other that its owner could move to.
        let all = self.edges.iter().fold(B::NONE, |all, &edges| all | edges);
        let mut rest = self.matched;
        let mut changed = false;
        let free = all & !self.matched;
        if free.any() {
            let releasable = self.leading_to(free, rest);
            changed |= self.confine(releasable);
            rest &= !releasable;
        }
        while rest.any() {
            let start = B::bit(rest.lowest());
            let component = self.leading_to(start, self.reached_from(start, rest));
            changed |= self.confine(component);
            rest &= !component;
        }
        Ok(changed)
    }

    /// Matches left vertices in this order until one cannot be. It gives that one with all those that stand in its way, and
    /// their neighbours, who are one too few.
    pub fn violated_set(&mut self, mut order: impl Iterator<Item = usize>) -> Option<(B, B)> {
        self.matched = B::NONE;
        order.find_map(|left| {
            let mut visited = B::NONE;
            let is_stuck = !self.augment(left, &mut visited);
            is_stuck.then(|| (visited.ones().fold(B::bit(left), |all, right| all | B::bit(self.owner[right])), visited))
        })
    }

    fn augment(&mut self, left: usize, visited: &mut B) -> bool {
        let free = self.edges[left] & !self.matched;
        if free.any() {
            self.matched |= B::bit(free.lowest());
            self.owner[free.lowest()] = left;
            return true;
        }
        let untried = self.edges[left] & !*visited;
        *visited |= untried;
        let moved = untried.ones().find(|&right| self.augment(self.owner[right], visited));
        moved.map(|right| self.owner[right] = left).is_some()
    }

    #[inline]
    fn successors(&self, right: usize) -> B {
        self.edges[self.owner[right]]
    }

    fn reached_from(&self, start: B, within: B) -> B {
        let (mut reached, mut frontier) = (start, start);
        while frontier.any() && reached != within {
            frontier = frontier.ones().fold(B::NONE, |next, right| next | self.successors(right)) & within & !reached;
            reached |= frontier;
        }
        reached
    }

    /// `targets`, and the vertices of `within` that have a path to them.
    fn leading_to(&self, mut targets: B, within: B) -> B {
        loop {
            let before = targets;
            for right in (within & !targets).ones() {
                targets |= if (self.successors(right) & targets).any() { B::bit(right) } else { B::NONE };
            }
            if targets == before {
                return targets;
            }
        }
    }

    /// Leaves the owners of `rights` no edges outside it.
    fn confine(&mut self, rights: B) -> bool {
        let mut outside = B::NONE;
        for right in (rights & self.matched).ones() {
            let edges = &mut self.edges[self.owner[right]];
            outside |= *edges & !rights;
            *edges &= rights;
        }
        outside.any()
    }
}

#[cfg(test)]
mod tests {
    use petgraph::graph::{NodeIndex, UnGraph};
    use rand::RngExt;

    use super::*;

    fn matches_every_left(edges: &[u32]) -> bool {
        let pairs =
            edges.iter().enumerate().flat_map(|(left, rights)| rights.ones().map(move |right| (left, 10 + right)));
        let graph = UnGraph::<(), ()>::from_edges(pairs.map(|(a, b)| (NodeIndex::new(a), NodeIndex::new(b))));
        petgraph::algo::maximum_matching(&graph).len() == edges.len()
    }

    #[test]
    fn keeps_exactly_the_edges_of_some_matching() {
        let mut rng = crate::util::rng::seeded(1);
        let mut matcher = Matcher::<u32>::new(8);
        for _ in 0..3000 {
            let rights = rng.random_range(1..=8);
            let edges: Vec<u32> = (0..rng.random_range(1..=rights))
                .map(|_| {
                    (rng.random::<u32>() & rng.random::<u32>() | 1 << rng.random_range(0..rights)) & u32::below(rights)
                })
                .collect();
            let usable = |left: usize, right: usize| {
                let mut forced = edges.clone();
                forced[left] = 1 << right;
                matches_every_left(&forced)
            };
            let expected: Vec<u32> = (0..edges.len())
                .map(|left| edges[left].ones().filter(|&right| usable(left, right)).map(|right| 1 << right).sum())
                .collect();
            matcher.edges.clone_from(&edges);
            match matcher.prune() {
                Ok(changed) => assert_eq!((&matcher.edges, changed), (&expected, expected != edges)),
                Err(Conflict) => assert!(!matches_every_left(&edges)),
            }
        }
    }
}
