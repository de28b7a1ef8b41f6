//! Domain consistency for tables and automata, on their decision diagrams: a cell keeps the values that lie on some
//! path from the root to the sink.
//!
//! Deep in a search few edges are still on a path, so a run leaves those for the runs below it to start from.

use std::hint::select_unpredictable;

use crate::constraint::{Diagram, Layer};
use crate::cp::words::Word;
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};

/// A diagram with more edges than this is cut wherever all its paths meet, so that each piece runs on its own.
const MOST_EDGES_IN_ONE_PIECE: usize = 5000;

/// A piece's nodes are numbered from the root, which is 0, to the sink.
#[derive(Clone, Copy, Default)]
struct Edge<B> {
    values: B,
    from: u32,
    to: u32,
}

/// The edges that lie on a path through some candidates.
#[derive(Default)]
struct Remnant<B> {
    /// By layer.
    candidates: Vec<B>,
    edges: Vec<Edge<B>>,
    /// Where each layer's edges start, and where the last one's end.
    starts: Vec<usize>,
}

impl<B: Word> Remnant<B> {
    #[inline]
    fn layer(&self, layer: usize) -> &[Edge<B>] {
        &self.edges[self.starts[layer]..self.starts[layer + 1]]
    }

    #[inline]
    fn covers(&self, candidates: impl Iterator<Item = B>) -> bool {
        !candidates.zip(&self.candidates).fold(B::NONE, |beyond, (own, &covered)| beyond | own & !covered).any()
    }
}

/// A diagram, or a stretch of one.
struct Piece<B> {
    cells: Vec<usize>,
    sink: usize,
    /// The first `depth` are in use. They start with the whole piece, and each has at most two thirds of the edges of the
    /// one before.
    remnants: Vec<Remnant<B>>,
    depth: usize,
    /// The values that the last run left to each layer. A run on just those would remove nothing.
    settled: Vec<B>,
}

impl<B: Word> Piece<B> {
    fn new(layers: &[Layer]) -> Self {
        let mut whole = Remnant { candidates: vec![!B::NONE; layers.len()], edges: Vec::new(), starts: vec![0] };
        let mut first = 0;
        for layer in layers {
            // The layers of a diagram that cannot hold have no nodes, and its root then has no edges.
            let next = first + layer.nodes.max(1) as u32;
            whole.edges.extend(layer.edges.iter().map(|edge| Edge {
                values: B::from_values(edge.values),
                from: first + edge.from,
                to: next + edge.to,
            }));
            whole.starts.push(whole.edges.len());
            first = next;
        }
        let cells = layers.iter().map(|layer| layer.cell).collect();
        Self { cells, sink: first as usize, remnants: vec![whole], depth: 1, settled: vec![B::NONE; layers.len()] }
    }
}

pub(super) struct Diagrams<B> {
    pieces: Vec<Piece<B>>,
    /// Working space: the remnant that a run is making.
    next: Remnant<B>,
    /// For each node, the last pass that marked it. A run makes one pass forwards and one backwards.
    marks: Vec<u64>,
    passes: u64,
}

impl<B: Word> Diagrams<B> {
    pub fn new(diagrams: Vec<Diagram>) -> Option<Self> {
        let mut pieces = Vec::new();
        for diagram in &diagrams {
            let stays_whole = diagram.edge_count() <= MOST_EDGES_IN_ONE_PIECE;
            pieces.extend(diagram.layers.chunk_by(|_, next| stays_whole || next.nodes > 1).map(Piece::new));
        }
        let sink = pieces.iter().map(|piece| piece.sink).max()?;
        let mut all = Self { pieces, next: Remnant::default(), marks: vec![0; sink + 1], passes: 0 };
        all.next.edges.resize(all.cost() + 1, Edge::default());
        Some(all)
    }
}

impl<B: Word> Propagator for Diagrams<B> {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.pieces.iter().map(|piece| piece.cells.iter().copied()))
    }

    fn cost(&self) -> usize {
        self.pieces.iter().map(|piece| piece.remnants[0].edges.len()).max().unwrap_or(0)
    }

    /// Neither pass has a branch on an edge: each is written to the next remnant, whose end moves on only if it is wanted.
    fn propagate(&mut self, piece: usize, store: &mut Store) -> Result<(), Conflict> {
        let (Self { pieces, next, marks, passes }, store) = (self, B::view(store));
        let Piece { cells, sink, remnants, depth, settled } = &mut pieces[piece];
        next.candidates.clear();
        next.candidates.extend(cells.iter().map(|&cell| store[cell]));
        if next.candidates == *settled {
            return Ok(());
        }
        while !remnants[*depth - 1].covers(next.candidates.iter().copied()) {
            *depth -= 1;
        }
        *passes += 2;
        let (last, reached, on_a_path) = (&remnants[*depth - 1], *passes - 1, *passes);
        let (marks, edges) = (&mut marks[..], &mut next.edges[..]);

        let mut end = 0;
        marks[0] = reached;
        next.starts.clear();
        for (layer, &candidates) in next.candidates.iter().enumerate() {
            next.starts.push(end);
            for &edge in last.layer(layer) {
                let is_usable = (marks[edge.from as usize] == reached) & (edge.values & candidates).any();
                marks[edge.to as usize] = select_unpredictable(is_usable, reached, marks[edge.to as usize]);
                edges[end] = edge;
                end += usize::from(is_usable);
            }
        }
        if marks[*sink] != reached {
            return Err(Conflict);
        }

        let (mut first, mut layer_end) = (end, end);
        marks[*sink] = on_a_path;
        for (layer, start) in next.starts.iter_mut().enumerate().rev() {
            let mut used = B::NONE;
            for at in (*start..layer_end).rev() {
                let edge = edges[at];
                let is_on_a_path = marks[edge.to as usize] == on_a_path;
                marks[edge.from as usize] = select_unpredictable(is_on_a_path, on_a_path, marks[edge.from as usize]);
                used |= select_unpredictable(is_on_a_path, edge.values, B::NONE);
                edges[first - 1] = edge;
                first -= usize::from(is_on_a_path);
            }
            layer_end = std::mem::replace(start, first);
            settled[layer] = used & next.candidates[layer];
        }

        if 3 * (end - first) <= 2 * last.edges.len() {
            remnants.resize_with(remnants.len().max(*depth + 1), Remnant::default);
            let kept = &mut remnants[*depth];
            kept.candidates.clone_from(&next.candidates);
            edges[first..end].clone_into(&mut kept.edges);
            kept.starts.clear();
            kept.starts.extend(next.starts.iter().chain([&end]).map(|start| start - first));
            *depth += 1;
        }
        cells.iter().zip(settled).try_for_each(|(&cell, values)| store.keep(cell, *values))
    }

    /// Gives each cell back, from the root on, all the values that open no path (Gange, Stuckey and Szymanek, "MDD
    /// Propagators with Explanation", 2011).
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let Piece { cells, sink, remnants, depth, .. } = &self.pieces[inference.scope()];
        let (narrowed, removed) =
            inference.removal().map_or((usize::MAX, B::NONE), |(cell, gone)| (cell, B::from_values(gone)));
        // What each layer had, and the most that it is worth giving back.
        let range_of = |&cell: &usize| match cell == narrowed {
            true => (removed, removed),
            false => (inference.word(cell), inference.word::<B>(cell) | inference.costly(cell)),
        };
        let ranges: Vec<(B, B)> = cells.iter().map(range_of).collect();
        let covers = |remnant: &&Remnant<B>| remnant.covers(ranges.iter().map(|&(_, most)| most));
        let remnant = remnants[..*depth].iter().rfind(covers).expect("the first is the whole piece");

        let mut marks = vec![false; 2 * (sink + 1)];
        let (leads_to_sink, is_reached) = marks.split_at_mut(sink + 1);
        leads_to_sink[*sink] = true;
        for (layer, &(had, _)) in ranges.iter().enumerate().rev() {
            for edge in remnant.layer(layer) {
                leads_to_sink[edge.from as usize] |= (edge.values & had).any() & leads_to_sink[edge.to as usize];
            }
        }
        // That can be only if a cell has two layers.
        if leads_to_sink[0] {
            return inference.removed_from_scope();
        }
        let mut reason = Reason::with_capacity(cells.len());
        is_reached[0] = true;
        for (layer, (&cell, &(had, most))) in cells.iter().zip(&ranges).enumerate() {
            let opening = |all: B, edge: &Edge<B>| {
                all | select_unpredictable(
                    is_reached[edge.from as usize] & leads_to_sink[edge.to as usize],
                    edge.values,
                    B::NONE,
                )
            };
            let allowed =
                if had == most { had } else { had | most & !remnant.layer(layer).iter().fold(B::NONE, opening) };
            reason.extend((cell != narrowed).then(|| (cell, (inference.all::<B>() & !allowed).to_values())));
            for edge in remnant.layer(layer) {
                is_reached[edge.to as usize] |= is_reached[edge.from as usize] & (edge.values & allowed).any();
            }
        }
        reason
    }
}
