//! Domain consistency for tables and automata, on their decision diagrams: a cell keeps the values that lie on some
//! path from the root to the sink.
//!
//! Deep in a search few nodes can still be reached, so a run visits only those.

use std::ops::Range;

use crate::constraint::{Diagram, Layer};
use crate::cp::words::Word;
use crate::cp::{Conflict, Propagator, Scopes, Store};
use crate::util::lists::Lists;

/// A diagram with more edges than this is cut wherever all its paths meet, so that each piece runs on its own.
const MOST_EDGES_IN_ONE_PIECE: usize = 5000;

/// A diagram, or a stretch of one. Its nodes are numbered from the root to the sink.
struct Piece<B> {
    cells: Vec<usize>,
    /// For each node, its edges: their values and the node that they lead to.
    edges: Lists<(B, u32)>,
}

impl<B: Word> Piece<B> {
    fn new(layers: &[Layer]) -> Self {
        let (mut first, mut edges) = (0, Vec::new());
        for layer in layers {
            // The layers of a diagram that cannot hold have no nodes, and its root then has no edges.
            let next = first + layer.nodes.max(1);
            let keyed = layer
                .edges
                .iter()
                .map(|edge| (first + edge.from as usize, (B::from_values(edge.values), next as u32 + edge.to)));
            edges.extend(keyed);
            first = next;
        }
        Self {
            cells: layers.iter().map(|layer| layer.cell).collect(),
            edges: Lists::by_key(first + 1, edges.iter().copied()),
        }
    }
}

pub(super) struct Diagrams<B> {
    pieces: Vec<Piece<B>>,
    /// Working space: the nodes reached from the root, layer after layer, and where each layer's lie among them.
    reached: Vec<u32>,
    layers: Vec<Range<usize>>,
    /// Working space: for each node, whether it is reached, and then whether it is on a path. It is clear between runs.
    marks: Vec<bool>,
    supported: Vec<B>,
}

impl<B: Word> Diagrams<B> {
    pub fn new(diagrams: Vec<Diagram>) -> Option<Self> {
        let mut pieces = Vec::new();
        for diagram in &diagrams {
            let stays_whole = diagram.edge_count() <= MOST_EDGES_IN_ONE_PIECE;
            pieces.extend(diagram.layers.chunk_by(|_, next| stays_whole || next.nodes > 1).map(Piece::new));
        }
        let nodes = pieces.iter().map(|piece| piece.edges.len()).max()?;
        Some(Self {
            pieces,
            reached: vec![0; nodes + 1],
            layers: Vec::new(),
            marks: vec![false; nodes],
            supported: Vec::new(),
        })
    }
}

impl<B: Word> Propagator for Diagrams<B> {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.pieces.iter().map(|piece| piece.cells.iter().copied()))
    }

    fn cost(&self) -> usize {
        self.pieces.iter().map(|piece| piece.edges.iter().map(<[_]>::len).sum()).max().unwrap_or(0)
    }

    fn propagate(&mut self, piece: usize, store: &mut Store) -> Result<(), Conflict> {
        let Self { pieces, reached, layers, marks, supported } = self;
        let (Piece { cells, edges }, store) = (&pieces[piece], B::view(store));
        let (mut first, mut end) = (0, 1);
        layers.clear();
        for &cell in cells {
            let (layer, candidates) = (first..end, store[cell]);
            for at in layer.clone() {
                for &(values, to) in &edges[reached[at] as usize] {
                    // With no branch: a node is always written, and kept only if it is new.
                    let is_new = (values & candidates).any() & !marks[to as usize];
                    marks[to as usize] |= is_new;
                    reached[end] = to;
                    end += usize::from(is_new);
                }
            }
            first = layer.end;
            layers.push(layer);
        }
        let has_path = end > first;
        supported.clear();
        for (&cell, layer) in cells.iter().zip(layers.iter()).rev().filter(|_| has_path) {
            let (candidates, mut used) = (store[cell], B::NONE);
            for &node in &reached[layer.clone()] {
                let onwards =
                    |all: B, &(values, to): &(B, u32)| all | if marks[to as usize] { values } else { B::NONE };
                let own = edges[node as usize].iter().fold(B::NONE, onwards) & candidates;
                marks[node as usize] = own.any();
                used |= own;
            }
            supported.push(used);
        }
        reached[..end].iter().for_each(|&node| marks[node as usize] = false);
        if !has_path {
            return Err(Conflict);
        }
        cells.iter().zip(supported.iter().rev()).try_for_each(|(&cell, &values)| store.keep(cell, values))
    }
}
