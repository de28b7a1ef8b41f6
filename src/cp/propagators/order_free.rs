//! A table or an automaton on cells that all differ may care only which values they hold, and not in what order: a renban
//! line holds a run. It is then a list of sets, which is quick to try, and tells which values it must hold.

use std::collections::BTreeMap;

use super::onlookers::Onlookers;
use super::value_sets::{MOST_VALUES, ValueSets};
use crate::constraint::Diagram;
use crate::cp::words::Word;
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::util::bits::Bits;
use crate::util::lists::Lists;

/// The search for a diagram's sets gives up when a layer has more pairs of a node and a set than this.
const MOST_STATES: usize = 1000;
/// On this many cells, one round of singles is domain consistent. On more, the diagram may still find something.
const MOST_CELLS_FOR_SINGLES: usize = 3;
const PLACES: [usize; MOST_VALUES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

pub(super) struct OrderFree {
    scopes: Vec<(Vec<usize>, Onlookers)>,
    /// A list for each scope.
    sets: ValueSets,
    most_sets: usize,
}

impl OrderFree {
    /// Finds the diagrams of these lists that care for no order, and takes out those that it makes needless.
    pub fn take_from(lists: [&mut Vec<Diagram>; 2], peers: &Lists<u16>, value_count: usize) -> Option<Self> {
        let (mut scopes, mut sets) = (Vec::new(), Vec::new());
        let mut replaces = |diagram: &Diagram| {
            let cells: Vec<_> = diagram.layers.iter().map(|layer| layer.cell).collect();
            let sees_earlier = |at: usize| cells[..at].iter().all(|&other| peers[cells[at]].contains(&(other as u16)));
            // A whole house has only one set, so its diagram is there for the order.
            let can_be = value_count <= MOST_VALUES && cells.len() < value_count && (0..cells.len()).all(sees_earlier);
            let Some(own) = can_be.then(|| sets_of(diagram)).flatten() else { return false };
            sets.push(own);
            let onlookers = Onlookers::new(&cells, peers);
            scopes.push((cells, onlookers));
            diagram.layers.len() <= MOST_CELLS_FOR_SINGLES
        };
        lists.into_iter().for_each(|diagrams| diagrams.retain(|diagram| !replaces(diagram)));
        let most_sets = sets.iter().map(Vec::len).max()?;
        Some(Self { scopes, sets: ValueSets::new(sets.iter().map(Vec::as_slice)), most_sets })
    }
}

/// The sets of different values that a diagram accepts, if it accepts each in every order.
fn sets_of(diagram: &Diagram) -> Option<Vec<u16>> {
    // The number of paths to each node with each set of values.
    let mut paths = BTreeMap::from([((0, 0u32), 1u64)]);
    for layer in &diagram.layers {
        let mut next = BTreeMap::new();
        for (&(node, used), &count) in &paths {
            let edges = &layer.edges[layer.edges.partition_point(|edge| edge.from < node)..];
            let mut offered = 0;
            for edge in edges.iter().take_while(|edge| edge.from == node) {
                let values = u32::from_values(edge.values);
                // In a nondeterministic diagram, paths would count some orders twice.
                if values & offered != 0 || next.len() > MOST_STATES {
                    return None;
                }
                offered |= values;
                (values & !used)
                    .ones()
                    .for_each(|value| *next.entry((edge.to, used | 1 << value)).or_default() += count);
            }
        }
        paths = next;
    }
    let orders: u64 = (1..=diagram.layers.len() as u64).product();
    paths.into_iter().map(|((_, set), count)| (count == orders).then_some(set as u16)).collect()
}

impl Propagator for OrderFree {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.scopes.iter().map(|(cells, _)| cells.iter().copied()))
    }

    fn cost(&self) -> usize {
        4 * self.most_sets
    }

    fn propagate(&mut self, scope: usize, store: &mut Store) -> Result<(), Conflict> {
        let ((cells, onlookers), store) = (&self.scopes[scope], u32::view(store));
        let (mut candidates, mut supported, mut fixed) = ([0; MOST_VALUES], [0; MOST_VALUES], 0);
        for (values, &cell) in candidates.iter_mut().zip(cells) {
            *values = store[cell];
            fixed |= if values.several() { 0 } else { *values };
        }
        let required =
            self.sets.share_out(scope, scope + 1, &candidates[..cells.len()], &mut supported).ok_or(Conflict)?;
        cells.iter().zip(supported).try_for_each(|(&cell, values)| store.keep(cell, values))?;
        onlookers.exclude(required & !fixed, &PLACES, &supported[..cells.len()], store)
    }

    /// Gives each cell back, in turn, the values with which still no set fits.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (scope, (cells, onlookers)) = (inference.scope(), &self.scopes[inference.scope()]);
        let (narrowed, removed) =
            inference.removal().map_or((usize::MAX, 0), |(cell, gone)| (cell, u32::from_values(gone)));
        // An onlooker that held the value would take it from the places that it sees.
        let seen = onlookers.seen_by(narrowed);
        let barred = |place: usize| if seen.has(place) { removed } else { 0 };
        let (mut allowed, mut supported) = ([0; MOST_VALUES], [0; MOST_VALUES]);
        for (place, &cell) in cells.iter().enumerate() {
            allowed[place] = if cell == narrowed { removed } else { inference.word::<u32>(cell) & !barred(place) };
        }
        let widen = |(place, &cell): (usize, &usize)| {
            let (kept, costly) = (allowed[place], inference.costly::<u32>(cell) & !allowed[place] & !barred(place));
            if costly != 0 {
                allowed[place] = costly;
                let outcome = self.sets.share_out(scope, scope + 1, &allowed[..cells.len()], &mut supported);
                allowed[place] = kept | costly & !outcome.map_or(0, |_| supported[place]);
            }
            (cell, (inference.all::<u32>() & !allowed[place] & !barred(place)).to_values())
        };
        cells.iter().enumerate().filter(|&(_, &cell)| cell != narrowed).map(widen).collect()
    }
}
