//! How long the chain to each claim of a tree is.

use super::set::Set;
use super::state::{Network, State};
use super::tree::{Cause, Claim, Tree};

/// What an argument needs to know of a measured tree.
pub(super) struct Measured<const WORDS: usize> {
    pub false_ones: Set<WORDS>,
    /// The length of the two chains that contradict each other, and what they rest on.
    pub contradiction: Option<(usize, Set<WORDS>)>,
    /// By candidate, the place of the claim about it.
    places: Vec<u16>,
    /// By claim: its candidate, and each that it follows from, however indirectly.
    rests_on: Vec<Set<WORDS>>,
    /// By claim.
    lengths: Vec<u32>,
}

impl<const WORDS: usize> Default for Measured<WORDS> {
    fn default() -> Self {
        let (places, rests_on, lengths) = Default::default();
        Self { false_ones: Set::EMPTY, contradiction: None, places, rests_on, lengths }
    }
}

impl<const WORDS: usize> Measured<WORDS> {
    pub fn new(network: &Network<'_, WORDS>, start: &State<WORDS>, tree: &Tree<WORDS>) -> Self {
        let mut measured = Self {
            false_ones: tree.false_ones,
            contradiction: None,
            places: vec![0; network.rivals.len()],
            rests_on: Vec::with_capacity(tree.claims.len()),
            lengths: Vec::with_capacity(tree.claims.len()),
        };
        let own_length = |claim: Claim| match claim.cause {
            Cause::Inner(step) => tree.inner_steps[usize::from(step)].length,
            _ => 0,
        };
        let mut by_inner_chains = Set::EMPTY;
        for (place, &claim) in tree.claims.iter().enumerate() {
            let candidate = usize::from(claim.candidate);
            let inner_length = |among: Set<WORDS>| -> usize {
                (among & by_inner_chains).members().map(|cause| own_length(tree.claims[measured.place(cause)])).sum()
            };
            let (mut rests_on, before) = if let Cause::Rival(rival) = claim.cause {
                (measured.rests_on(rival.into()), measured.length(rival.into()))
            } else {
                let premises = tree.premises(network, claim);
                let all = (premises & start.open).members().fold(premises, |all, cause| all | measured.rests_on(cause));
                (all, (all & start.open).count() + inner_length(all))
            };
            let length = before + 1 + own_length(claim);
            if tree.is_contradictory && place + 1 == tree.claims.len() {
                // The scale counts a claim in each chain that has it, but an inner step only once.
                let other = measured.rests_on(candidate);
                let both = length + measured.length(candidate) - inner_length(rests_on & other);
                measured.contradiction = Some((both, rests_on | other));
                break;
            }
            rests_on.insert(candidate);
            if own_length(claim) > 0 {
                by_inner_chains.insert(candidate);
            }
            measured.places[candidate] = place as u16;
            measured.rests_on.push(rests_on);
            measured.lengths.push(length as u32);
        }
        measured
    }

    /// The place of the first claim about a candidate.
    #[inline]
    pub fn place(&self, candidate: usize) -> usize {
        self.places[candidate].into()
    }

    #[inline]
    pub fn rests_on(&self, candidate: usize) -> Set<WORDS> {
        self.rests_on[self.place(candidate)]
    }

    /// The number of claims that it takes to reach the one about a candidate, those of inner steps included.
    #[inline]
    pub fn length(&self, candidate: usize) -> usize {
        self.lengths[self.place(candidate)] as usize
    }
}
