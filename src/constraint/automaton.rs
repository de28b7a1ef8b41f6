//! The regular constraint: a deterministic automaton reads the cells in order.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Allowance, Diagram, TooLarge};
use crate::util::bits::ValueSet;

/// The most edges that an automaton's diagram can come to, at 32 bytes each.
const MOST_EDGES: usize = 2_000_000;

/// The cells' values, in order, are a word that an automaton accepts. It starts in state 0. It is deterministic unless
/// that would make it too large.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    cells: Vec<usize>,
    states: Arc<[State]>,
    is_deterministic: bool,
}

#[derive(Debug, PartialEq, Eq)]
struct State {
    is_accepting: bool,
    /// Values, rising, each with a state that it leads to. A state that is only reached at the last cell has none.
    steps: Vec<(u8, u32)>,
}

impl Automaton {
    /// Numbers the states that `next` reaches from `start` over `cells`, of which there is at least one. `next` gives
    /// the states that a value may lead to, of which there are none where it rejects the word.
    pub(crate) fn explore<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        cells: Vec<usize>,
        value_count: usize,
        start: S,
        next: &dyn Fn(&S, u8) -> Next,
        accepts: &dyn Fn(&S) -> bool,
    ) -> Result<Self, TooLarge> {
        let mut numbers = HashMap::from_iter([(start.clone(), 0)]);
        // Each state, with the fewest cells that lead to it.
        let mut found = vec![(start, 0)];
        let (mut states, mut step_count) = (Vec::new(), 0);
        while let Some((state, depth)) = found.get(states.len()).cloned() {
            if (found.len() * value_count).max(step_count) > MOST_EDGES {
                return Err(TooLarge);
            }
            let mut number_of = |successor: S| {
                *numbers.entry(successor).or_insert_with_key(|successor| {
                    found.push((successor.clone(), depth + 1));
                    found.len() as u32 - 1
                })
            };
            let mut steps = Vec::with_capacity(value_count);
            for value in (1..=value_count as u8).filter(|_| depth < cells.len()) {
                steps.extend(next(&state, value).into_iter().map(|successor| (value, number_of(successor))));
            }
            step_count += steps.len();
            states.push(State { is_accepting: accepts(&state), steps });
        }
        let is_deterministic = states.iter().all(|state| state.steps.is_sorted_by(|a, b| a.0 < b.0));
        let automaton = Self { cells, states: states.into(), is_deterministic };
        automaton.check_size(value_count).map(|()| automaton)
    }

    /// Makes sure that its diagram can be built, so that no solver has to refuse it later.
    fn check_size(&self, value_count: usize) -> Result<(), TooLarge> {
        if self.states.iter().map(|state| state.steps.len()).sum::<usize>() * self.cells.len() <= MOST_EDGES {
            return Ok(());
        }
        let domains = vec![ValueSet::up_to(value_count); self.cells.iter().max().map_or(0, |last| last + 1)];
        self.diagram(&domains, MOST_EDGES).map(drop)
    }

    /// The cells, in the order that they are read.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.states.len()
    }

    /// The states that may follow when `value` is read in `state`. There are none if that rejects the word.
    pub fn next(&self, state: usize, value: u8) -> impl Iterator<Item = usize> {
        let steps = self.states.get(state).map_or(&[][..], |state| &state.steps);
        let from_value = &steps[steps.partition_point(|step| step.0 < value)..];
        from_value.iter().take_while(move |step| step.0 == value).map(|step| step.1 as usize)
    }

    /// Whether a state and a value never lead to more than one state.
    pub fn is_deterministic(&self) -> bool {
        self.is_deterministic
    }

    /// Whether a word may end in `state`.
    pub fn accepts(&self, state: usize) -> bool {
        self.states.get(state).is_some_and(|state| state.is_accepting)
    }

    /// Whether it accepts some word that has, in each cell, one of the values that `values_at` gives.
    pub(crate) fn can_accept(&self, values_at: impl Fn(usize) -> RangeInclusive<u8>) -> bool {
        let (mut states, mut reached) = (vec![0], Vec::new());
        for &cell in &self.cells {
            reached.extend(
                states.drain(..).flat_map(|state| values_at(cell).flat_map(move |value| self.next(state, value))),
            );
            reached.sort_unstable();
            reached.dedup();
            std::mem::swap(&mut states, &mut reached);
        }
        states.into_iter().any(|state| self.accepts(state))
    }

    pub(super) fn holds(&self, values: &[u8]) -> bool {
        self.can_accept(|cell| values[cell]..=values[cell])
    }

    pub(crate) fn diagram<'a>(
        &self,
        domains: &[ValueSet],
        allowance: impl Into<Allowance<'a>>,
    ) -> Result<Diagram, TooLarge> {
        let next = |_, state: i64, value| self.next(state as usize, value).map(|state| state as i64);
        Diagram::unfold_branching(&self.cells, domains, allowance.into(), &next, &|state| self.accepts(state as usize))
    }
}
