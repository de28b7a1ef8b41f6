//! Naked and hidden singles for the heuristics, `ants` and `anneal`.
//!
//! A search's propagation stops at a dead end. This goes on past one: a cell with no candidate stays blank, and the
//! rest are filled as well as they can be, because the number filled is an ant's score. Here a value is counted from 0.

use std::sync::Arc;

use crate::constraint::{Constraint, Narrower, Relation, Slack, term_range};
use crate::model::{Givens, Grid};
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::{Limit, Meter};
use crate::util::lists::Lists;

/// The cells, houses and constraints that a placement in each cell can affect.
pub(super) struct ConstraintGraph {
    rules: Arc<Rules>,
    value_count: usize,
    peers: Lists<u16>,
    houses: Lists<usize>,
    houses_of: Lists<usize>,
    /// The constraints that say more than "these differ".
    others: Vec<Other>,
    others_of: Lists<usize>,
    /// About how many simple steps it takes to run every narrower once.
    pub narrowing_work: usize,
}

struct Other {
    /// Its place among the constraints of the rules.
    index: usize,
    /// Each cell once.
    cells: Vec<usize>,
    /// For a general constraint.
    narrower: Option<Narrower>,
}

impl ConstraintGraph {
    pub fn new(rules: &Arc<Rules>, meter: &Meter) -> Result<Self, Limit> {
        let houses: Lists<usize> = rules.houses().map(|(cells, _)| cells.iter().copied()).collect();
        let mut domains = None;
        let mut others = Vec::new();
        let mut narrowing_work = 0;
        for (index, constraint) in rules.constraints().iter().enumerate() {
            let narrower = match constraint {
                Constraint::AllDifferent { .. } | Constraint::Pair { relation: Relation::Different, .. } => continue,
                Constraint::Pair { .. } | Constraint::Linear { .. } | Constraint::OneOf { .. } => None,
                Constraint::Table(_)
                | Constraint::Automaton(_)
                | Constraint::Count(_)
                | Constraint::LinearRange(_)
                | Constraint::Connected(_)
                | Constraint::Partition(_)
                | Constraint::Any(_) => {
                    Some(Narrower::new(constraint, domains.get_or_insert_with(|| rules.domains()), meter)?)
                }
            };
            narrowing_work += narrower.as_ref().map_or(0, Narrower::work);
            others.push(Other { index, cells: constraint.distinct_cells(), narrower });
        }
        let scopes: Lists<usize> = others.iter().map(|other| other.cells.iter().copied()).collect();
        Ok(Self {
            rules: rules.clone(),
            value_count: rules.value_count(),
            peers: rules.peer_lists(),
            houses_of: houses.inverse(rules.cells(), |&cell| cell),
            houses,
            others_of: scopes.inverse(rules.cells(), |&cell| cell),
            others,
            narrowing_work,
        })
    }

    /// Drops the peers that share no candidate with their cell, which in a half-filled grid are most.
    pub fn drop_idle_peers<B: Bits>(&mut self, start: &PartialAssignment<B>) {
        let rivals = |(peers, &own): (&[u16], &B)| {
            Vec::from_iter(peers.iter().copied().filter(|&peer| (start.candidates[usize::from(peer)] & own).any()))
        };
        self.peers = self.peers.iter().zip(&start.candidates).map(rivals).collect();
    }
}

/// A grid that is being filled. Its values break no constraint between them, so a full one is a solution.
#[derive(Clone)]
pub(super) struct PartialAssignment<B> {
    /// Counted from 1, with 0 for a blank.
    pub values: Vec<u8>,
    /// Empty for a filled cell.
    pub candidates: Vec<B>,
    /// For each house and value, the number of cells that have it as a candidate.
    place_counts: Vec<u8>,
    /// The singles that wait to be placed, each a cell and a value.
    singles: Vec<(usize, usize)>,
    /// The general constraints that wait to be narrowed. That is costly, so the singles go first.
    stale: Vec<usize>,
    /// Working space for narrowers, by cell.
    narrowed: Vec<B>,
    pub filled: usize,
}

impl<B: Bits> PartialAssignment<B> {
    /// The givens and all that they force, or `None` if that proves that there is no solution.
    pub fn new(graph: &ConstraintGraph, givens: &Givens) -> Option<Self> {
        let allowed = givens.candidates();
        let mut start = Self {
            values: vec![0; allowed.len()],
            candidates: vec![B::below(graph.value_count); allowed.len()],
            place_counts: vec![graph.value_count as u8; graph.houses.len() * graph.value_count],
            // A single is noticed when a candidate is removed, and with only one value none ever is.
            singles: Vec::from_iter((graph.value_count == 1).then_some((0, 0))),
            stale: Vec::new(),
            narrowed: Vec::new(),
            filled: 0,
        };
        for (cell, &values) in allowed.iter().enumerate() {
            start.keep(graph, cell, B::from_values(values));
        }
        (0..graph.others.len()).for_each(|other| start.revise(graph, other));
        start.propagate(graph);
        let is_dead = (0..allowed.len()).any(|cell| start.values[cell] == 0 && !start.candidates[cell].any());
        (!is_dead).then_some(start)
    }

    /// Becomes a copy of another assignment of the same puzzle, without allocating.
    pub fn reset_to(&mut self, other: &Self) {
        self.values.copy_from_slice(&other.values);
        self.candidates.copy_from_slice(&other.candidates);
        self.place_counts.copy_from_slice(&other.place_counts);
        self.filled = other.filled;
    }

    pub fn is_full(&self) -> bool {
        self.filled == self.values.len()
    }

    pub fn grid(&self) -> Grid {
        Grid::collect(self.values.iter().copied())
    }

    /// Places a candidate, and then every single that follows.
    pub fn choose(&mut self, graph: &ConstraintGraph, cell: usize, value: usize) {
        self.singles.push((cell, value));
        self.propagate(graph);
    }

    fn propagate(&mut self, graph: &ConstraintGraph) {
        loop {
            while let Some((cell, value)) = self.singles.pop() {
                if self.candidates[cell].has(value) {
                    self.place(graph, cell, value);
                }
            }
            let Some(other) = self.stale.pop() else { return };
            self.narrow(graph, &graph.others[other]);
        }
    }

    fn place(&mut self, graph: &ConstraintGraph, cell: usize, value: usize) {
        self.values[cell] = value as u8 + 1;
        self.filled += 1;
        // These houses now have the value. From so high a count, its places cannot fall to 1 and look like a single.
        for &house in &graph.houses_of[cell] {
            self.place_counts[house * graph.value_count + value] = u8::MAX;
        }
        let rejected = std::mem::take(&mut self.candidates[cell]) & !B::bit(value);
        rejected.ones().for_each(|other| self.lose_place(graph, cell, other));
        for &peer in &graph.peers[cell] {
            if self.candidates[usize::from(peer)].has(value) {
                self.remove(graph, peer.into(), value);
            }
        }
        graph.others_of[cell].iter().for_each(|&other| self.revise(graph, other));
    }

    fn keep(&mut self, graph: &ConstraintGraph, cell: usize, values: B) {
        (self.candidates[cell] & !values).ones().for_each(|value| self.remove(graph, cell, value));
    }

    #[inline]
    fn remove(&mut self, graph: &ConstraintGraph, cell: usize, value: usize) {
        let left = self.candidates[cell] & !B::bit(value);
        self.candidates[cell] = left;
        if left.any() && !left.several() {
            self.singles.push((cell, left.lowest()));
        }
        self.lose_place(graph, cell, value);
    }

    #[inline]
    fn lose_place(&mut self, graph: &ConstraintGraph, cell: usize, value: usize) {
        for &house in &graph.houses_of[cell] {
            let count = &mut self.place_counts[house * graph.value_count + value];
            *count -= 1;
            if *count == 1 {
                let last = graph.houses[house].iter().find(|&&other| self.candidates[other].has(value));
                self.singles.extend(last.map(|&other| (other, value)));
            }
        }
    }

    /// A cell's value or its candidates. A cell that has neither is given every value, so that it restrains no other.
    fn options(&self, graph: &ConstraintGraph, cell: usize) -> B {
        let options = self.candidates[cell] | B::from_values(ValueSet::of(self.values[cell]));
        if options.any() { options } else { B::below(graph.value_count) }
    }

    /// Keeps the candidates that `fits` accepts. It takes a value counted from 1.
    fn retain(&mut self, graph: &ConstraintGraph, cell: usize, fits: impl Fn(u8) -> bool) {
        let fitting = self.candidates[cell].to_values().iter().filter(|&value| fits(value)).collect();
        self.keep(graph, cell, B::from_values(fitting));
    }

    /// Removes candidates that a constraint rules out. Once only one of its cells is blank, it removes all of them.
    fn revise(&mut self, graph: &ConstraintGraph, other: usize) {
        let constraint = &graph.rules.constraints()[graph.others[other].index];
        match *constraint {
            // The lists of peers say this.
            Constraint::AllDifferent { .. } => {}
            Constraint::OneOf { cell, values } => self.keep(graph, cell, B::from_values(values)),
            Constraint::Pair { a, b, relation } => {
                let [first, second] = [a, b].map(|cell| self.options(graph, cell).to_values());
                self.retain(graph, a, |value| second.iter().any(|partner| relation.holds(value, partner)));
                self.retain(graph, b, |value| first.iter().any(|partner| relation.holds(partner, value)));
            }
            Constraint::Linear { ref terms, total } => {
                let ranges = terms.iter().map(|&(cell, weight)| term_range(self.options(graph, cell), weight));
                let slack = Slack::new(total, total, ranges);
                for &(cell, weight) in terms {
                    let supported = slack.map_or(B::NONE, |slack| slack.supported(self.options(graph, cell), weight));
                    self.keep(graph, cell, supported);
                }
            }
            Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => self.revise_general(graph, constraint, other),
        }
    }

    fn revise_general(&mut self, graph: &ConstraintGraph, constraint: &Constraint, other: usize) {
        let mut blanks = graph.others[other].cells.iter().copied().filter(|&cell| self.values[cell] == 0);
        match (blanks.next(), blanks.next()) {
            (None, _) => {}
            // A narrower is not exact for a cell that an automaton reads twice, so the last cell's values are tried.
            (Some(last), None) => {
                for value in self.candidates[last].ones() {
                    self.values[last] = value as u8 + 1;
                    if !constraint.holds(&self.values) {
                        self.remove(graph, last, value);
                    }
                }
                self.values[last] = 0;
            }
            (Some(_), Some(_)) if self.stale.contains(&other) => {}
            (Some(_), Some(_)) => self.stale.push(other),
        }
    }

    fn narrow(&mut self, graph: &ConstraintGraph, other: &Other) {
        self.narrowed.resize(self.values.len(), B::NONE);
        for &cell in &other.cells {
            self.narrowed[cell] = self.options(graph, cell);
        }
        let can_hold = other.narrower.as_ref().is_none_or(|narrower| narrower.narrow(&mut self.narrowed));
        for &cell in &other.cells {
            self.keep(graph, cell, if can_hold { self.narrowed[cell] } else { B::NONE });
        }
    }
}
