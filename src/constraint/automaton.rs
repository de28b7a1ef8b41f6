//! The regular constraint: a deterministic automaton reads the cells in order.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use super::{Allowance, Diagram, TooLarge};
use crate::util::bits::ValueSet;

/// The most edges that an automaton's diagram can come to, at 32 bytes each.
const MOST_EDGES: usize = 2_000_000;

/// The cells' values, in order, are a word that a deterministic automaton accepts. It starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    cells: Vec<usize>,
    states: Arc<[State]>,
}

#[derive(Debug, PartialEq, Eq)]
struct State {
    is_accepting: bool,
    /// By value. It is empty for a state that is only reached at the last cell.
    successors: Vec<Option<u32>>,
}

impl Automaton {
    /// Numbers the states that `next` reaches from `start` over `cells`, of which there is at least one. `next` gives
    /// `None` to reject the word.
    pub(crate) fn explore<S: Clone + Eq + Hash>(
        cells: Vec<usize>,
        value_count: usize,
        start: S,
        next: &dyn Fn(&S, u8) -> Option<S>,
        accepts: &dyn Fn(&S) -> bool,
    ) -> Result<Self, TooLarge> {
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        // Each state, with the fewest cells that lead to it.
        let mut found = vec![(start, 0)];
        let mut states = Vec::new();
        while let Some((state, depth)) = found.get(states.len()).cloned() {
            if found.len() * value_count > MOST_EDGES {
                return Err(TooLarge);
            }
            let mut number_of = |successor: S| {
                *numbers.entry(successor).or_insert_with_key(|successor| {
                    found.push((successor.clone(), depth + 1));
                    found.len() as u32 - 1
                })
            };
            let values = (1..=value_count as u8).filter(|_| depth < cells.len());
            let successors = values.map(|value| next(&state, value).map(&mut number_of)).collect();
            states.push(State { is_accepting: accepts(&state), successors });
        }
        let automaton = Self { cells, states: states.into() };
        automaton.check_size(value_count).map(|()| automaton)
    }

    /// Makes sure that its diagram can be built, so that no solver has to refuse it later.
    fn check_size(&self, value_count: usize) -> Result<(), TooLarge> {
        if self.states.len() * value_count * self.cells.len() <= MOST_EDGES {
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

    /// The state after `value` is read in `state`, or `None` if that rejects the word.
    pub fn next(&self, state: usize, value: u8) -> Option<usize> {
        let successor = self.states.get(state)?.successors.get(usize::from(value).checked_sub(1)?)?;
        successor.map(|state| state as usize)
    }

    /// Whether a word may end in `state`.
    pub fn accepts(&self, state: usize) -> bool {
        self.states.get(state).is_some_and(|state| state.is_accepting)
    }

    pub(super) fn holds(&self, values: &[u8]) -> bool {
        let end = self.cells.iter().try_fold(0, |state, &cell| self.next(state, values[cell]));
        end.is_some_and(|state| self.accepts(state))
    }

    pub(crate) fn diagram<'a>(
        &self,
        domains: &[ValueSet],
        allowance: impl Into<Allowance<'a>>,
    ) -> Result<Diagram, TooLarge> {
        let next = |_, state: i64, value| self.next(state as usize, value).map(|state| state as i64);
        Diagram::unfold(&self.cells, domains, allowance.into(), &next, &|state| self.accepts(state as usize))
    }
}
