//! The patterns that a chain may use on its way: locked candidates, naked and hidden pairs, and X-wings.

use super::set::Set;
use super::state::{Network, State};

/// The candidates that are rivals of all that is left of a choice.
#[inline]
pub(super) fn locked<const WORDS: usize>(
    network: &Network<'_, WORDS>,
    state: &State<WORDS>,
    choice: usize,
) -> Set<WORDS> {
    (network.members[choice] & state.open).members().fold(state.open, |all, member| all & network.rivals[member])
}

/// Passes on each other strong link that makes a ring of four candidates with this one, and what the ring rules out.
/// Two cells make a naked pair, two values in a house a hidden pair, and one value in two houses an X-wing.
#[inline]
pub(super) fn rings<const WORDS: usize>(
    network: &Network<'_, WORDS>,
    state: &State<WORDS>,
    [a, b]: [usize; 2],
    mut take: impl FnMut(usize, Set<WORDS>),
) {
    let rivals = &network.rivals;
    for beside_a in (rivals[a] & state.open).members().filter(|&rival| rival != b) {
        for (choice, beside_b) in state.partners(network, beside_a) {
            if rivals[b].has(beside_b) && beside_b != a {
                take(choice, (rivals[a] & rivals[beside_a] | rivals[b] & rivals[beside_b]) & state.open);
            }
        }
    }
}
