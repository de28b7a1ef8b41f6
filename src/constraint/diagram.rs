//! A constraint as a layered decision diagram, which propagators, encodings and hints all share.
//!
//! There is a layer of edges for each cell, and each path from the root to the sink is one way to fill the
//! cells. See Pesant, "A Regular Language Membership Constraint for Finite Sequences of Variables" (2004).

use foldhash::HashMap;

use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::Meter;
use crate::util::sorting;

/// The work of building a diagram is limited to this many steps for each edge that it may have.
const STEPS_AN_EDGE: usize = 16;
const NODES_BETWEEN_POLLS: u32 = 64;

/// A diagram or an automaton would outgrow its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooLarge;

/// What the building of a diagram may use. A bare number of edges is an allowance with no time limit.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    pub edges: usize,
    /// If it runs out, the diagram is [`TooLarge`] for the time left. The caller polls it to tell the two causes apart.
    pub meter: Option<&'a Meter>,
}

impl From<usize> for Allowance<'_> {
    fn from(edges: usize) -> Self {
        Self { edges, meter: None }
    }
}

impl Allowance<'_> {
    fn poll(self) -> Result<(), TooLarge> {
        self.meter.map_or(Ok(()), Meter::check).map_err(|_| TooLarge)
    }
}

/// The values of a cell that lead from a node of its layer to a node of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    pub values: ValueSet,
}

/// One cell's step. Its nodes are numbered from 0, and the edges of a node lie together. They share no value, unless
/// they are those of a nondeterministic automaton.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layer {
    pub cell: usize,
    pub nodes: usize,
    pub edges: Vec<Edge>,
}

/// The root is node 0 of the first layer, and the last layer's edges all lead to node 0, the sink.
///
/// It is reduced: every node lies on a path, and no two nodes of a layer have the same paths onwards. If the
/// constraint cannot hold, no layer has any node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagram {
    pub layers: Vec<Layer>,
}

impl Diagram {
    /// Runs a machine from state 0 over `cells`, of which there is at least one. `next` takes the layer, the state
    /// and a value, and `accepts` takes the state after the last cell. A layer's nodes are in the order of their states.
    pub fn unfold<'a>(
        cells: &[usize],
        domains: &[ValueSet],
        allowance: impl Into<Allowance<'a>>,
        next: &dyn Fn(usize, i64, u8) -> Option<i64>,
        accepts: &dyn Fn(i64) -> bool,
    ) -> Result<Self, TooLarge> {
        Self::unfold_branching(cells, domains, allowance.into(), next, accepts)
    }

    /// As [`Diagram::unfold`], where a value may lead to several states.
    pub fn unfold_branching<Next: IntoIterator<Item = i64>>(
        cells: &[usize],
        domains: &[ValueSet],
        allowance: Allowance,
        next: &dyn Fn(usize, i64, u8) -> Next,
        accepts: &dyn Fn(i64) -> bool,
    ) -> Result<Self, TooLarge> {
        let mut layers = Vec::with_capacity(cells.len());
        let mut states = vec![0];
        let (mut edges_left, mut steps_left) = (allowance.edges, allowance.edges.saturating_mul(STEPS_AN_EDGE));
        for (layer, &cell) in cells.iter().enumerate() {
            steps_left = steps_left.checked_sub(states.len() * domains[cell].len()).ok_or(TooLarge)?;
            let mut numbers = HashMap::default();
            let mut reached = Vec::new();
            let mut edges = Vec::new();
            for (from, &state) in (0..).zip(&states) {
                if from % NODES_BETWEEN_POLLS == 0 {
                    allowance.poll()?;
                }
                let first = edges.len();
                let steps = |value| next(layer, state, value).into_iter().map(move |state| (value, state));
                for (value, state) in domains[cell].iter().flat_map(steps) {
                    let to = *numbers.entry(state).or_insert_with(|| {
                        reached.push(state);
                        reached.len() as u32 - 1
                    });
                    join(&mut edges, first, Edge { from, to, values: ValueSet::of(value) });
                }
                edges_left = edges_left.checked_sub(edges.len() - first).ok_or(TooLarge)?;
            }
            sort_states(&mut reached, &mut edges);
            layers.push(Layer { cell, nodes: states.len(), edges });
            states = reached;
        }
        let mut survivors: Vec<_> = states.into_iter().map(|state| accepts(state).then_some(0)).collect();
        for layer in layers.iter_mut().rev() {
            allowance.poll()?;
            survivors = layer.reduce(&survivors);
        }
        Ok(Self { layers })
    }

    pub fn edge_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.len()).sum()
    }

    /// Whether no filling of the cells obeys the constraint.
    pub fn is_empty(&self) -> bool {
        self.layers[0].edges.is_empty()
    }

    /// Sets `supported` to the values of each layer that lie on a path through the candidates of the cells, and
    /// says whether there is such a path. That is domain consistency, unless a cell has two layers.
    pub fn find_supports<B: Bits>(
        &self,
        candidates: &[B],
        reachability: &mut Reachability,
        supported: &mut Vec<B>,
    ) -> bool {
        let Reachability(marks) = reachability;
        marks.clear();
        marks.resize(self.layers.iter().map(|layer| layer.nodes).sum::<usize>() + 1, 0);
        let usable = |layer: &Layer, edge: &Edge| candidates[layer.cell] & B::from_values(edge.values);

        marks[0] = FROM_ROOT;
        let mut first = 0;
        for layer in &self.layers {
            let (here, next) = marks[first..].split_at_mut(layer.nodes);
            for edge in &layer.edges {
                next[edge.to as usize] |= here[edge.from as usize] & u8::from(usable(layer, edge).any());
            }
            first += layer.nodes;
        }
        if self.is_empty() || marks[first] != FROM_ROOT {
            return false;
        }

        marks[first] = ON_A_PATH;
        supported.clear();
        supported.resize(self.layers.len(), B::NONE);
        for (layer, supported) in self.layers.iter().zip(supported).rev() {
            first -= layer.nodes;
            let (here, next) = marks[first..].split_at_mut(layer.nodes);
            for edge in &layer.edges {
                let values = usable(layer, edge);
                if (next[edge.to as usize] == ON_A_PATH) & (here[edge.from as usize] != 0) & values.any() {
                    here[edge.from as usize] = ON_A_PATH;
                    *supported |= values;
                }
            }
        }
        true
    }
}

/// Working space for [`Diagram::find_supports`]: a mark for each node.
#[derive(Default)]
pub(crate) struct Reachability(Vec<u8>);

const FROM_ROOT: u8 = 1;
const ON_A_PATH: u8 = 2;

impl Layer {
    /// Drops the nodes that lead nowhere, and merges those that are alike. It takes the new number of each node of the
    /// next layer, if that has survived, and gives the same for its own.
    fn reduce(&mut self, next_survivors: &[Option<u32>]) -> Vec<Option<u32>> {
        let mut survivors = vec![None; self.nodes];
        let mut numbers: HashMap<Vec<(u32, ValueSet)>, u32> = HashMap::default();
        let mut kept = Vec::new();
        for edges in self.edges.chunk_by(|a, b| a.from == b.from) {
            let (first, from) = (kept.len(), numbers.len() as u32);
            // Edges are in the order of their least values, and stay so, which makes like nodes compare equal.
            for edge in edges {
                if let Some(to) = next_survivors[edge.to as usize] {
                    join(&mut kept, first, Edge { from, to, values: edge.values });
                }
            }
            if kept.len() == first {
                continue;
            }
            let onwards = kept[first..].iter().map(|edge| (edge.to, edge.values)).collect();
            let number = *numbers.entry(onwards).or_insert(from);
            if number != from {
                kept.truncate(first);
            }
            survivors[edges[0].from as usize] = Some(number);
        }
        self.nodes = numbers.len();
        self.edges = kept;
        survivors
    }
}

/// Sorts the states that `edges` lead to, and renumbers the edges' ends to match. The numbers of a sum's variables in
/// an exported formula, and so the names of saved proofs, rest on this order.
fn sort_states(states: &mut [i64], edges: &mut [Edge]) {
    if states.is_sorted() {
        return;
    }
    let unsorted = states.to_vec();
    sorting::sort(states);
    let places: Vec<_> = unsorted.iter().map(|state| states.partition_point(|other| other < state) as u32).collect();
    edges.iter_mut().for_each(|edge| edge.to = places[edge.to as usize]);
}

/// Adds an edge of the node whose edges start at `first`, as part of one that has the same end if there is one.
fn join(edges: &mut Vec<Edge>, first: usize, edge: Edge) {
    match edges[first..].iter_mut().find(|known| known.to == edge.to) {
        Some(known) => known.values = known.values | edge.values,
        None => edges.push(edge),
    }
}
