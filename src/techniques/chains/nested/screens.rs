//! Which searches for alternating and forcing chains can find a step, from the conflicts of all candidates at once.

use super::NARROW;
use super::conflicts::Conflicts;
use super::reach::{Partners, Reach};
use super::set::Set;
use super::state::{Left, Network};
use crate::techniques::chains::graph::LinkGraph;
use crate::techniques::chains::tree::Links;

/// Spares the searches over lists of links most of their work. It changes none of their steps.
pub(in crate::techniques::chains) struct Screen<'a> {
    network: Network<'a, NARROW>,
}

impl<'a> Screen<'a> {
    /// `None` if the graph is too large.
    pub fn new(graph: &'a LinkGraph<'a>) -> Option<Self> {
        let fits = graph.candidates.len() <= Set::<NARROW>::CAPACITY && graph.grid.value_count <= Left::MOST_MEMBERS;
        fits.then(|| Self { network: Network::new(graph) })
    }

    /// The candidates, rising, that the easiest alternating chain with these links may start from. It misses chains that
    /// use a link twice, and those of one value that remove another.
    pub fn starts_of_chains(&self, links: Links) -> Vec<usize> {
        let (network, graph) = (&self.network, self.network.graph);
        let strong =
            graph.choices.iter().enumerate().filter(|&(choice, ends)| ends.len() == 2 && links.follow(graph, choice));
        let strong: Vec<_> = strong.map(|(_, ends)| [ends[0] as usize, ends[1] as usize]).collect();
        let mut rivals = network.rivals.clone();
        for (candidate, own) in rivals.iter_mut().enumerate().filter(|_| !links.in_cells) {
            *own -= network.members[graph.choices_of[candidate][0]];
        }
        let conflicts = Conflicts::through(rivals, strong.iter().copied(), Set::FULL);
        if !conflicts.has_any_with_itself() {
            return Vec::new();
        }
        // By candidate, those that are false if it is.
        let mut following = vec![Set::EMPTY; network.rivals.len()];
        for &[a, b] in &strong {
            following[a] |= conflicts.excluded_by(b);
            following[b] |= conflicts.excluded_by(a);
        }
        let ends: Set<NARROW> =
            (0..following.len()).filter(|&end| (following[end] & network.rivals[end]).any()).collect();
        // A ring can be entered anywhere, however far from the link at which it removes something.
        let is_on_ring = |start: usize| (following[start] & ends).members().any(|end| following[end].has(start));
        (0..following.len()).filter(|&start| ends.has(start) || is_on_ring(start)).collect()
    }

    /// Whether two candidates are the same, are rivals, or have a rival in common.
    #[inline]
    pub fn are_near(&self, a: usize, b: usize) -> bool {
        let rivals = &self.network.rivals;
        a == b || rivals[a].has(b) || (rivals[a] & rivals[b]).any()
    }

    /// The choices whose members may all force one claim, or just those that may do so by the `shortest` chains.
    /// `None` if there is no telling.
    pub fn forcing_choices(&self, shortest: bool) -> Option<Vec<usize>> {
        let (network, state) = (&self.network, &self.network.start());
        let conflicts = Conflicts::new(network, state);
        if conflicts.has_any_with_itself() || state.left.iter().any(|left| left.count() < 2) {
            return None;
        }
        let choices = network.graph.choices.iter().map(|members| conflicts.excluded_by_all(members)).enumerate();
        let agreements: Vec<_> = choices.filter(|(_, excluded)| excluded.any()).collect();
        if !shortest || agreements.is_empty() {
            return Some(agreements.into_iter().map(|(choice, _)| choice).collect());
        }
        let (partners, mut lengths) = (Partners::new(network, state), vec![usize::MAX; agreements.len()]);
        for removed in agreements.iter().fold(Set::EMPTY, |all, &(_, excluded)| all | excluded).members() {
            let reach = Reach::new(network, state, &partners, removed);
            for (&(choice, _), least) in agreements.iter().zip(&mut lengths).filter(|((_, all), _)| all.has(removed)) {
                *least = reach.length_to_all(choice).min(*least);
            }
        }
        // Chains that agree on a true claim are each one claim shorter than those to its rival.
        let least = lengths.iter().copied().min()?;
        let is_short = |&(&(choice, _), length): &(&(usize, _), usize)| length - state.left[choice].count() <= least;
        Some(agreements.iter().zip(lengths).filter(is_short).map(|(&(choice, _), _)| choice).collect())
    }
}
