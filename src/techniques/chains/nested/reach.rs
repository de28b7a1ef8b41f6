//! The shortest alternating chains that rule one candidate out, as the proof of an inner step.

use smallvec::SmallVec;

use super::set::Set;
use super::state::{Network, State};

/// What one round of a breadth-first search makes true, and what that makes false for the first time.
#[derive(Clone, Copy)]
struct Layer<const WORDS: usize> {
    true_ones: Set<WORDS>,
    false_ones: Set<WORDS>,
}

/// All that strong links make of one candidate being true, with the state held still.
pub(super) struct Reach<'a, const WORDS: usize> {
    network: &'a Network<'a, WORDS>,
    state: &'a State<WORDS>,
    layers: SmallVec<[Layer<WORDS>; 8]>,
    false_ones: Set<WORDS>,
}

/// For each candidate, the other ends of its strong links.
pub(super) struct Partners<const WORDS: usize> {
    of: Vec<Set<WORDS>>,
    linked: Set<WORDS>,
}

impl<const WORDS: usize> Partners<WORDS> {
    pub fn new(network: &Network<'_, WORDS>, state: &State<WORDS>) -> Self {
        let (mut of, mut linked) = (vec![Set::EMPTY; network.rivals.len()], Set::EMPTY);
        for [a, b] in (0..state.left.len()).filter_map(|choice| state.ends(network, choice)) {
            for (end, other) in [(a, b), (b, a)] {
                of[end].insert(other);
                linked.insert(end);
            }
        }
        Self { of, linked }
    }
}

impl<'a, const WORDS: usize> Reach<'a, WORDS> {
    /// The search ends early if it makes `start` itself false.
    pub fn new(
        network: &'a Network<'a, WORDS>,
        state: &'a State<WORDS>,
        links: &Partners<WORDS>,
        start: usize,
    ) -> Self {
        let mut reach = Self { network, state, layers: SmallVec::new(), false_ones: Set::EMPTY };
        let mut true_ones = Set::from_iter([start]);
        let mut followed = true_ones;
        while true_ones.any() && !reach.false_ones.has(start) {
            let rivals = true_ones.members().fold(Set::EMPTY, |all, candidate| all | network.rivals[candidate]);
            let false_ones = (rivals & state.open) - reach.false_ones;
            reach.false_ones |= false_ones;
            reach.layers.push(Layer { true_ones, false_ones });
            true_ones =
                (false_ones & links.linked).members().fold(Set::EMPTY, |all, end| all | links.of[end]) - followed;
            followed |= true_ones;
        }
        reach
    }

    pub fn makes_false(&self, candidate: usize) -> bool {
        self.false_ones.has(candidate)
    }

    fn layer_of(&self, false_one: usize) -> usize {
        self.layers.iter().take_while(|layer| !layer.false_ones.has(false_one)).count()
    }

    /// The number of claims from the start to a candidate that it makes false.
    pub fn length_to(&self, false_one: usize) -> usize {
        2 * self.layer_of(false_one) + 2
    }

    /// The claims to each member of a choice, in all.
    pub fn length_to_all(&self, choice: usize) -> usize {
        (self.network.members[choice] & self.state.open).members().map(|member| self.length_to(member)).sum()
    }

    /// Of the choices that lose every member, the one with the fewest claims in all, and that number.
    pub fn emptied_choice(&self) -> Option<(usize, usize)> {
        let Self { network, state, .. } = *self;
        let spared = state.open - self.false_ones;
        let is_emptied = |&choice: &usize| !(network.members[choice] & spared).any() && state.left[choice].count() > 1;
        let emptied = (0..state.left.len()).filter(is_emptied);
        emptied.map(|choice| (choice, self.length_to_all(choice))).min_by_key(|&(_, length)| length)
    }

    /// Reads the chain to a false candidate backwards, as from that one being true. For each strong link on the way,
    /// `take` gets the end that is then false, the choice, and the end that is then true.
    #[inline]
    pub fn walk_back(&self, false_one: usize, mut take: impl FnMut(usize, usize, usize)) {
        let mut current = false_one;
        for layer in (1..=self.layer_of(false_one)).rev() {
            let rivals = self.layers[layer].true_ones & self.network.rivals[current];
            let near = rivals.first().expect("a true rival made it false");
            let is_cause = |&(_, partner): &(usize, usize)| self.layers[layer - 1].false_ones.has(partner);
            let (choice, far) = self.state.partners(self.network, near).find(is_cause).expect("a link made it true");
            take(near, choice, far);
            current = far;
        }
    }
}
