//! Alternating inference chains: if one candidate is false then another is true, so a rival of both is false.

use super::graph::LinkGraph;
use super::nested::Screen;
use super::tree::{Claim, Links, Tree, TreeBuilder};
use super::{chain_cost, in_words, rating};
use crate::techniques::sink::{Cost, Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};

/// A shorter chain is one strong link, of which intersections say all that there is to say.
const FEWEST_CLAIMS: usize = 4;

/// Which links a family of chains follows, and what its closed and its open chains are called.
#[derive(Clone, Copy)]
struct Family {
    links: Links,
    cycle: Technique,
    open: Technique,
}

const fn family(in_cells: bool, in_houses: bool, cycle: Technique, open: Technique) -> Family {
    Family { links: Links { in_cells, in_houses, is_dynamic: false }, cycle, open }
}

const FAMILIES: [Family; 3] = [
    family(false, true, Technique::XCycle, Technique::XChain),
    family(true, false, Technique::XyCycle, Technique::XyChain),
    family(true, true, Technique::AlternatingCycle, Technique::AlternatingChain),
];

pub(in crate::techniques) fn alternating(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let graph = LinkGraph::new(grid, sink.meter)?;
    let screen = Screen::new(&graph);
    // Where only groups make rivals, a chain that the screen misses has an easier step within it.
    let screen_of_starts = screen.as_ref().filter(|_| sink.keeps_easiest() && grid.layout.has_only_groups);
    let mut builder = TreeBuilder::new(&graph);
    let mut tree = Tree::default();
    for family in FAMILIES {
        let mut most_depth = 2 * graph.candidates.len();
        if !sink.wants(chain_cost(family.cycle, FEWEST_CLAIMS, Cost::MOST_GAIN)) {
            continue;
        }
        let every_candidate = || (0..graph.candidates.len()).collect();
        let starts = screen_of_starts.map_or_else(every_candidate, |screen| screen.starts_of_chains(family.links));
        if !starts.is_empty() {
            // A candidate with no strong link cannot carry a chain on.
            builder.keep_to_linked(family.links);
        }
        for start in starts {
            // Nothing is followed to a depth at which it could not beat the best step so far.
            while most_depth > 0 && !sink.wants(chain_cost(family.cycle, most_depth, Cost::MOST_GAIN)) {
                most_depth -= 1;
            }
            builder.grow(&mut tree, Claim::new(start, false), family.links, most_depth);
            sink.tick(4 * tree.len())?;
            for end in tree.claims().filter(|&end| end.holds() && tree.depth(end) >= FEWEST_CLAIMS) {
                if screen.as_ref().is_none_or(|screen| screen.are_near(start, end.candidate())) {
                    offer(&graph, &tree, sink, start, end, family)?;
                }
            }
        }
    }
    Ok(())
}

/// `tree` shows that if the candidate `start` is false, then `last` holds.
fn offer(graph: &LinkGraph<'_>, tree: &Tree, sink: &mut Sink<'_>, start: usize, last: Claim, family: Family) -> Flow {
    let Family { cycle, open, .. } = family;
    let (end, length) = (last.candidate(), tree.depth(last));
    let step = |technique, outcome: &str| {
        let chain = tree.chain(graph, last);
        let step = Step::new(technique, format!("{}. {outcome}", in_words(&chain)));
        Step { pattern: chain.iter().map(|link| link.candidate).collect(), chains: vec![chain], ..step }
    };
    let shared_rivals = |a: usize, b: usize| {
        let of_a = graph.rivals[a].iter().map(|&rival| rival as usize);
        of_a.filter(move |&rival| graph.are_rivals(rival, b)).map(|rival| graph.candidates[rival])
    };
    if !sink.wants(chain_cost(cycle, length, Cost::MOST_GAIN)) {
        return Ok(());
    }
    if start == end {
        let cost = chain_cost(open, length, 1);
        return sink.place(cost, graph.candidates[start], || step(open, "That contradicts the start"));
    }
    if graph.are_rivals(start, end) {
        let mut ring = Vec::new();
        tree.ancestors(graph, last, &mut ring);
        // The ring runs backwards from the end, so each false claim is at an odd place, and its rival comes next.
        let candidate_at = |at: usize| ring[at % ring.len()].candidate();
        let weak_links = (1..ring.len()).step_by(2).map(|at| (candidate_at(at), candidate_at(at + 1)));
        let is_outside =
            |&(cell, _): &(usize, usize)| ring.iter().all(|own| graph.candidates[own.candidate()].0 != cell);
        let removed = weak_links.flat_map(|(a, b)| shared_rivals(a, b)).filter(is_outside);
        let outcome = "That closes a ring, in which each two neighbours that exclude each other have one true";
        sink.remove_by_chain(rating(cycle, length), length, removed, || step(cycle, outcome))?;
    }
    // The scale counts the candidate removed, assumed and then refuted, as two more claims.
    sink.remove_by_chain(rating(open, length + 2), length + 2, shared_rivals(start, end), || {
        let in_words =
            |(cell, value): (usize, usize)| format!("{} is {}", graph.grid.name(cell), graph.grid.value(value));
        step(open, &format!("Either {} or {}", in_words(graph.candidates[start]), in_words(graph.candidates[end])))
    })
}
