//! The Sudoku graph: a vertex for each cell, and an edge between cells that must differ.

use petgraph::graph::{NodeIndex, UnGraph};

use crate::constraint::{Constraint, Relation};
use crate::puzzle::Rules;

pub(crate) type Graph = UnGraph<(), ()>;

/// Vertex `i` is cell `i`. Fails with the name of a rule that edges cannot say. Rules on single
/// cells are left to the colourer's lists.
pub(crate) fn encode(rules: &Rules) -> Result<Graph, &'static str> {
    for (index, constraint) in rules.constraints().iter().enumerate() {
        match constraint {
            Constraint::AllDifferent { .. }
            | Constraint::OneOf { .. }
            | Constraint::Pair { relation: Relation::Different, .. } => {}
            Constraint::Pair { .. }
            | Constraint::Linear { .. }
            | Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => return Err(rules.origin(index)),
        }
    }
    let peers = rules.peer_lists();
    let mut graph = Graph::with_capacity(rules.cells(), peers.iter().map(<[u16]>::len).sum::<usize>() / 2);
    for peers in peers.iter() {
        let cell = graph.add_node(());
        for earlier in peers.iter().map(|&peer| NodeIndex::new(peer.into())).filter(|&peer| peer < cell) {
            graph.add_edge(earlier, cell, ());
        }
    }
    Ok(graph)
}
