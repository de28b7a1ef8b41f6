//! Forcing chains: what follows from every option of a choice is true, and an assumption that contradicts itself is
//! false.

use smallvec::SmallVec;

use super::graph::LinkGraph;
use super::nested::Screen;
use super::tree::{Claim, Links, Tree, TreeBuilder};
use super::{AGREEMENT, CONTRADICTION, chain_cost, rating, reason_from};
use crate::techniques::memo::Search;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};

/// A tree is kept for each candidate, so memory grows with the square of their number.
const MOST_CANDIDATES: usize = 3000;

/// Follows one value only, and keeps track of what is ruled out on the way.
pub(in crate::techniques) fn nishio(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let links = Links { in_cells: false, in_houses: true, is_dynamic: true };
    let Some(graph) = &graph_of(grid, sink)? else { return Ok(()) };
    let (mut builder, mut tree) = (TreeBuilder::new(graph), Tree::default());
    let mut conclusions = Conclusions { graph, sink, technique: Technique::Nishio, ancestors: Vec::new() };
    let mut fruitful_values = 0;
    for (candidate, &(_, value)) in graph.candidates.iter().enumerate() {
        for holds in [true, false].into_iter().filter(|_| !grid.fruitless_on_value[value].has(Search::Nishio)) {
            builder.grow(&mut tree, Claim::new(candidate, holds), links, usize::MAX);
            conclusions.sink.tick(8 * tree.len())?;
            conclusions.offer_contradiction(&tree)?;
            fruitful_values |= u128::from(tree.contradiction.is_some()) << value;
        }
    }
    // Under other rules a candidate has rivals of other values, whose changes would not clear the note.
    if grid.layout.has_only_groups {
        grid.note_fruitless_values(Search::Nishio, fruitful_values);
    }
    Ok(())
}

pub(in crate::techniques) fn forcing(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let links = Links { in_cells: true, in_houses: true, is_dynamic: false };
    let Some(graph) = &graph_of(grid, sink)? else { return Ok(()) };
    let screened = Screen::new(graph).and_then(|screen| screen.forcing_choices(sink.keeps_easiest()));
    let (mut builder, mut if_true) = (TreeBuilder::new(graph), vec![Tree::default(); graph.candidates.len()]);
    let mut conclusions = Conclusions { graph, sink, technique: Technique::CellForcingChain, ancestors: Vec::new() };
    for choice in screened.unwrap_or_else(|| (0..graph.choices.len()).collect()) {
        for &member in &graph.choices[choice] {
            let tree = &mut if_true[member as usize];
            if tree.len() == 0 {
                builder.grow(tree, Claim::new(member as usize, true), links, usize::MAX);
                conclusions.sink.tick(8 * tree.len())?;
            }
        }
        if !graph.is_cell_choice(choice) {
            conclusions.technique = Technique::HouseForcingChain;
        }
        conclusions.offer_shared_in(choice, &if_true)?;
    }
    Ok(())
}

pub(in crate::techniques) fn dynamic(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let links = Links { in_cells: true, in_houses: true, is_dynamic: true };
    let Some(graph) = &graph_of(grid, sink)? else { return Ok(()) };
    let (mut builder, mut if_true) = (TreeBuilder::new(graph), vec![Tree::default(); graph.candidates.len()]);
    let mut if_false = Tree::default();
    let mut conclusions = Conclusions { graph, sink, technique: Technique::DynamicForcingChain, ancestors: Vec::new() };
    for (candidate, tree) in if_true.iter_mut().enumerate() {
        builder.grow(tree, Claim::new(candidate, true), links, usize::MAX);
        conclusions.sink.tick(8 * tree.len())?;
        builder.grow(&mut if_false, Claim::new(candidate, false), links, usize::MAX);
        conclusions.offer_contradiction(tree)?;
        conclusions.offer_contradiction(&if_false)?;
        conclusions.offer_shared(&[tree, &if_false], None)?;
    }
    (0..graph.choices.len()).try_for_each(|choice| conclusions.offer_shared_in(choice, &if_true))
}

/// `None` if there are too many candidates for forcing chains.
fn graph_of<'a>(grid: &'a CandidateGrid, sink: &mut Sink<'_>) -> Flow<Option<LinkGraph<'a>>> {
    Ok(Some(LinkGraph::new(grid, sink.meter)?).filter(|graph| graph.candidates.len() <= MOST_CANDIDATES))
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

    /// Offers what follows from every member of a choice.
    fn offer_shared_in(&mut self, choice: usize, if_true: &[Tree]) -> Flow {
        let trees: SmallVec<[_; 9]> =
            self.graph.choices[choice].iter().map(|&member| &if_true[member as usize]).collect();
        self.offer_shared(&trees, self.graph.house_of(choice))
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
