//! The tree of implications: all that follows from one assumption, nearest first, with the cause of each claim.

use std::hint::select_unpredictable;
use std::ops::Not;

use super::graph::LinkGraph;
use crate::techniques::Link;
use crate::util::lists::Lists;

/// That a candidate is true, or that it is false. It is stored as twice the candidate's number, plus 1 for true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Claim(u32);

impl Claim {
    #[inline]
    pub fn new(candidate: usize, holds: bool) -> Self {
        Self(2 * candidate as u32 + u32::from(holds))
    }

    #[inline]
    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Claim {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Which links are followed.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// Those between the candidates of one cell.
    pub in_cells: bool,
    /// Those from the last place but one of a value in a house, to the last.
    pub in_houses: bool,
    /// Whether what has been ruled out on the way narrows a choice.
    pub is_dynamic: bool,
}

impl Links {
    #[inline(always)]
    pub fn follow(self, graph: &LinkGraph<'_>, choice: usize) -> bool {
        if graph.is_cell_choice(choice) { self.in_cells } else { self.in_houses }
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The number of claims on the line that reached it from the assumption, itself included. 0 if it is not reached.
    depth: u32,
    /// For a false candidate, the true one that rules it out. For a true one, the choice of which it is the last left.
    cause: u32,
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    /// By claim.
    nodes: Vec<Node>,
    /// The claims in the order reached.
    order: Vec<Claim>,
    /// A candidate that came out both true and false. A dynamic tree ends there.
    pub contradiction: Option<usize>,
}

/// The members that a choice has left. With the sum of their numbers, the last one is known with no search.
#[derive(Clone, Copy)]
struct Remaining {
    count: u32,
    sum: u32,
}

/// Working space for growing trees.
pub(super) struct TreeBuilder<'a> {
    graph: &'a LinkGraph<'a>,
    /// By choice: before any assumption, and in the dynamic tree that is being grown.
    whole: Vec<Remaining>,
    left: Vec<Remaining>,
    /// The rivals that a true claim is followed to, if not all.
    chosen_rivals: Option<Lists<u32>>,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(graph: &'a LinkGraph<'a>) -> Self {
        let all_of = |members: &[u32]| Remaining { count: members.len() as u32, sum: members.iter().sum() };
        let whole: Vec<_> = graph.choices.iter().map(all_of).collect();
        Self { graph, left: whole.clone(), whole, chosen_rivals: None }
    }

    /// From now on, trees with these links have only the candidates that are in a strong link.
    pub fn keep_to_linked(&mut self, links: Links) {
        let graph = self.graph;
        let mut linked = vec![false; graph.candidates.len()];
        for (choice, members) in graph.choices.iter().enumerate() {
            if members.len() == 2 && links.follow(graph, choice) {
                members.iter().for_each(|&member| linked[member as usize] = true);
            }
        }
        let chosen = |candidate: usize| {
            let rivals = if linked[candidate] { self.rivals(candidate, links) } else { &[] };
            rivals.iter().copied().filter(|&rival| linked[rival as usize])
        };
        self.chosen_rivals = Some((0..linked.len()).map(chosen).collect());
    }

    #[inline(always)]
    fn rivals(&self, candidate: usize, links: Links) -> &'a [u32] {
        let graph = self.graph;
        // Its first choice is its cell, and its first rivals are the rest of that cell.
        let skipped = if links.in_cells { 0 } else { self.whole[graph.choices_of[candidate][0]].count as usize - 1 };
        &graph.rivals[candidate][skipped..]
    }

    /// Replaces `tree` by that of an assumption, breadth first, to at most `most_depth`.
    pub fn grow(&mut self, tree: &mut Tree, assumption: Claim, links: Links, most_depth: usize) {
        tree.clear(self.graph.candidates.len());
        if links.is_dynamic {
            self.left.copy_from_slice(&self.whole);
        }
        tree.add(assumption, Node { depth: 1, cause: 0 });
        let ends = |tree: &Tree| links.is_dynamic && tree.contradiction.is_some();
        // Places in the tree's order: the true claims that have just been reached, and the next false one to follow.
        let (mut true_ones, mut next_false) = (0..usize::from(assumption.holds()), 0);
        loop {
            // True claims go first, as they would for a person who writes each value in.
            for at in true_ones {
                let claim = tree.order[at];
                if !ends(tree) && tree.depth(claim) < most_depth {
                    self.follow_true(tree, claim.candidate(), tree.depth(claim) as u32 + 1, links);
                }
            }
            let reached = tree.len();
            while tree.len() == reached {
                let Some(&claim) = tree.order.get(next_false).filter(|_| !ends(tree)) else { return };
                next_false += 1;
                if !claim.holds() && tree.depth(claim) < most_depth {
                    self.follow_false(tree, claim.candidate(), tree.depth(claim) as u32 + 1, links);
                }
            }
            true_ones = reached..tree.len();
        }
    }

    /// The rivals of a true candidate are false.
    #[inline(always)]
    fn follow_true(&mut self, tree: &mut Tree, candidate: usize, depth: u32, links: Links) {
        let rivals = self.chosen_rivals.as_ref().map_or(self.rivals(candidate, links), |chosen| &chosen[candidate]);
        // Each rival is written, and only a new one kept, as a branch here could not be predicted.
        let mut kept = tree.len();
        tree.order.extend(rivals.iter().map(|&rival| Claim::new(rival as usize, false)));
        let first = kept;
        for at in first..tree.order.len() {
            let claim = tree.order[at];
            tree.order[kept] = claim;
            let node = &mut tree.nodes[claim.index()];
            let is_new = node.depth == 0;
            *node = select_unpredictable(is_new, Node { depth, cause: candidate as u32 }, *node);
            kept += usize::from(is_new);
            if links.is_dynamic && tree.depth(!claim) != 0 {
                tree.contradiction.get_or_insert(claim.candidate());
            }
        }
        tree.order.truncate(kept);
    }

    /// If a false candidate leaves one member in a choice, that one is true.
    #[inline(always)]
    fn follow_false(&mut self, tree: &mut Tree, candidate: usize, depth: u32, links: Links) {
        let graph = self.graph;
        for &choice in graph.choices_of[candidate].iter().filter(|&&choice| links.follow(graph, choice)) {
            let before = if links.is_dynamic { self.left[choice] } else { self.whole[choice] };
            let after = Remaining { count: before.count - 1, sum: before.sum - candidate as u32 };
            self.left[choice] = after;
            if after.count == 1 {
                tree.add(Claim::new(after.sum as usize, true), Node { depth, cause: choice as u32 });
            }
        }
    }
}

impl Tree {
    #[inline]
    fn clear(&mut self, candidates: usize) {
        self.nodes.resize(2 * candidates, Node::default());
        self.order.drain(..).for_each(|claim| self.nodes[claim.index()].depth = 0);
        self.contradiction = None;
    }

    /// Adds a claim, unless it has been reached before.
    #[inline]
    fn add(&mut self, claim: Claim, node: Node) {
        if self.depth(claim) == 0 {
            self.nodes[claim.index()] = node;
            self.order.push(claim);
            if self.depth(!claim) != 0 {
                self.contradiction.get_or_insert(claim.candidate());
            }
        }
    }

    /// 0 if the claim does not follow.
    #[inline]
    pub fn depth(&self, claim: Claim) -> usize {
        self.nodes[claim.index()].depth as usize
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn assumption(&self) -> Claim {
        self.order[0]
    }

    pub fn claims(&self) -> impl Iterator<Item = Claim> {
        self.order.iter().copied()
    }

    /// The claims that one follows from directly.
    fn causes<'a>(&self, graph: &'a LinkGraph<'_>, of: Claim) -> impl Iterator<Item = Claim> + use<'a> {
        let Node { depth, cause } = self.nodes[of.index()];
        let is_derived = depth > 1;
        let choice = if is_derived && of.holds() { &graph.choices[cause as usize] } else { &[][..] };
        let ruled_out =
            choice.iter().map(|&other| Claim::new(other as usize, false)).filter(move |&other| other != !of);
        ruled_out.chain((is_derived && !of.holds()).then_some(Claim::new(cause as usize, true)))
    }

    /// Fills `found` with a claim and all that it rests on.
    pub fn ancestors(&self, graph: &LinkGraph<'_>, of: Claim, found: &mut Vec<Claim>) {
        found.clear();
        found.push(of);
        let mut next = 0;
        while let Some(&known) = found.get(next) {
            for cause in self.causes(graph, known) {
                if !found.contains(&cause) {
                    found.push(cause);
                }
            }
            next += 1;
        }
    }

    /// The reasoning from the assumption to a claim.
    pub fn chain(&self, graph: &LinkGraph<'_>, to: Claim) -> Vec<Link> {
        let mut needed = Vec::new();
        self.ancestors(graph, to, &mut needed);
        let claims: Vec<_> = self.claims().filter(|claim| needed.contains(claim)).collect();
        let place_of = |cause: Claim| claims.iter().position(|&known| known == cause);
        let link = |&claim: &Claim| Link {
            causes: self.causes(graph, claim).filter_map(place_of).collect(),
            ..Link::new(graph.grid.named([graph.candidates[claim.candidate()]])[0], claim.holds())
        };
        claims.iter().map(link).collect()
    }
}
