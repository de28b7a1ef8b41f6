//! Which searches for alternating and forcing chains can find a step, from the conflicts of all candidates at once.

use super::NARROW;
use super::conflicts::Conflicts;
use super::reach::{Partners, Reach};
use super::set::Set;
use super::state::{Left, Network};
use crate::techniques::chains::graph::LinkGraph;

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

    /// By candidate, whether the easiest alternating chain may start from it. `None` if there is no chain at all.
    pub fn starts_of_chains(&self) -> Option<Vec<bool>> {
        let (network, state) = (&self.network, &self.network.start());
        let conflicts = Conflicts::new(network, state);
        if !conflicts.has_any_with_itself() {
            return None;
        }
        let false_without = |start: usize| {
            state.partners(network, start).fold(Set::EMPTY, |all, (_, partner)| all | conflicts.excluded_by(partner))
        };
        let following: Vec<_> = (0..network.rivals.len()).map(false_without).collect();
        let ends: Set<NARROW> =
            (0..following.len()).filter(|&end| (following[end] & network.rivals[end]).any()).collect();
        // A ring can be entered anywhere, however far from the link at which it removes something.
        let is_on_ring = |start: usize| (following[start] & ends).members().any(|end| following[end].has(start));
        Some((0..following.len()).map(|start| ends.has(start) || is_on_ring(start)).collect())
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
