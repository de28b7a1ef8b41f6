//! Forcing chains: what follows from every option of a choice is true, and an assumption that contradicts itself is
//! false.

use super::graph::LinkGraph;
use super::tree::{Claim, Links, Tree, TreeBuilder};
use super::{AGREEMENT, CONTRADICTION, chain_cost, rating, reason_from};
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};

/// A tree is kept for each candidate, so memory grows with the square of their number.
const MOST_CANDIDATES: usize = 3000;

/// Follows one value only, and keeps track of what is ruled out on the way.
pub(in crate::techniques) fn nishio(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let links = Links { in_cells: false, in_houses: true, is_dynamic: true };
    search(grid, sink, links, Technique::Nishio, Technique::Nishio)
}

pub(in crate::techniques) fn forcing(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let links = Links { in_cells: true, in_houses: true, is_dynamic: false };
    search(grid, sink, links, Technique::CellForcingChain, Technique::HouseForcingChain)
}

pub(in crate::techniques) fn dynamic(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let links = Links { in_cells: true, in_houses: true, is_dynamic: true };
    search(grid, sink, links, Technique::DynamicForcingChain, Technique::DynamicForcingChain)
}

/// A step that starts from a value's places in a house is called `from_house`, and any other `from_cell`.
fn search(
    grid: &CandidateGrid,
    sink: &mut Sink<'_>,
    links: Links,
    from_cell: Technique,
    from_house: Technique,
) -> Flow {
    let graph = LinkGraph::new(grid, sink.meter)?;
    if graph.candidates.len() > MOST_CANDIDATES {
        return Ok(());
    }
    let mut builder = TreeBuilder::new(&graph);
    let mut if_true = vec![Tree::default(); graph.candidates.len()];
    let mut if_false = Tree::default();
    let mut conclusions = Conclusions { graph: &graph, sink, technique: from_cell, ancestors: Vec::new() };
    for (candidate, tree) in if_true.iter_mut().enumerate() {
        builder.grow(tree, Claim::new(candidate, true), links, usize::MAX);
        conclusions.sink.tick(8 * tree.len())?;
        if links.is_dynamic {
            builder.grow(&mut if_false, Claim::new(candidate, false), links, usize::MAX);
            conclusions.offer_contradiction(tree)?;
            conclusions.offer_contradiction(&if_false)?;
            if links.in_cells {
                conclusions.offer_shared(&[tree, &if_false], None)?;
            }
        }
    }
    if !links.in_cells {
        return Ok(());
    }
    for (choice, members) in graph.choices.iter().enumerate() {
        let house = graph.house_of(choice);
        conclusions.technique = if house.is_some() { from_house } else { from_cell };
        let trees: Vec<_> = members.iter().map(|&member| &if_true[member as usize]).collect();
        conclusions.offer_shared(&trees, house)?;
    }
    Ok(())
}

/// Turns trees of implications into steps.
struct Conclusions<'a, 'b> {
    graph: &'a LinkGraph<'a>,
    sink: &'a mut Sink<'b>,
    technique: Technique,
    /// Working space.
    ancestors: Vec<Claim>,
}

impl Conclusions<'_, '_> {
    /// If a tree makes a candidate both true and false, offers the opposite of its assumption.
    fn offer_contradiction(&mut self, tree: &Tree) -> Flow {
        let Some(candidate) = tree.contradiction else { return Ok(()) };
        let lines = [true, false].map(|holds| (tree, Claim::new(candidate, holds)));
        self.offer(&lines, !tree.assumption(), None, CONTRADICTION)
    }

    /// Offers each claim that follows in all the trees, of which one must be right.
    fn offer_shared(&mut self, trees: &[&Tree], house: Option<usize>) -> Flow {
        let Some(smallest) = trees.iter().min_by_key(|tree| tree.len()) else { return Ok(()) };
        self.sink.tick(smallest.len())?;
        for shared in smallest.claims().filter(|&shared| trees.iter().all(|tree| tree.depth(shared) > 0)) {
            if self.could_want(trees.iter().map(|tree| tree.depth(shared)).sum()) {
                let lines: Vec<_> = trees.iter().map(|&tree| (tree, shared)).collect();
                self.offer(&lines, shared, house, AGREEMENT)?;
            }
        }
        Ok(())
    }

    fn could_want(&self, length: usize) -> bool {
        self.sink.wants(chain_cost(self.technique, length, 1))
    }

    /// Each of the `lines` of reasoning runs from its tree's assumption to its claim.
    fn offer(&mut self, lines: &[(&Tree, Claim)], conclusion: Claim, house: Option<usize>, outcome: &str) -> Flow {
        let (graph, technique) = (self.graph, self.technique);
        let mut length = 0;
        for (at, &(tree, end)) in lines.iter().enumerate() {
            // A line has at least as many claims as its depth, which is known without listing them.
            let at_least: usize = lines[at..].iter().map(|&(tree, end)| tree.depth(end)).sum();
            if !self.could_want(length + at_least) {
                return Ok(());
            }
            tree.ancestors(graph, end, &mut self.ancestors);
            length += self.ancestors.len();
        }
        let step = || {
            let chains: Vec<_> = lines.iter().map(|&(tree, end)| tree.chain(graph, end)).collect();
            let reason = reason_from(&chains, outcome);
            let pattern = chains.iter().flatten().map(|link| link.candidate).collect();
            Step { pattern, chains, ..graph.grid.step(technique, house.as_slice(), [], reason) }
        };
        let candidate = graph.candidates[conclusion.candidate()];
        if conclusion.holds() {
            // A placement beats a removal by a chain of the same length.
            self.sink.place(chain_cost(technique, length, 2), candidate, step)
        } else {
            self.sink.remove_by_chain(rating(technique, length), length, [candidate], step)
        }
    }
}
