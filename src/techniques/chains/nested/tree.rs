//! All that singles make of one assumption, with the cause of each claim. Inner steps can add to it when they stall.

use super::argument::Cases;
use super::set::Set;
use super::state::{Network, State};

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// This candidate is true.
    Rival(u16),
    /// It is the last left of this choice.
    LastOf(u16),
    /// The place of its step among a measured tree's inner steps.
    Inner(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub candidate: u16,
    pub holds: bool,
    pub cause: Cause,
}

/// How an inner step rules its candidate out.
#[derive(Clone, Copy)]
pub(super) enum Proof {
    /// The candidate is a rival of all that is left of this choice.
    Locked(usize),
    /// These two strong links make a ring.
    Ring(usize, usize),
    /// An alternating chain leads from the candidate being true to its being false.
    Chain,
    /// Alternating chains lead from each member of this choice to the candidate being false.
    ForcingChain(usize),
    /// A dynamic forcing chain of this level.
    Dynamic(Cases, u8),
}

/// A step that is taken under the assumption.
#[derive(Clone, Copy)]
pub(super) struct InnerStep<const WORDS: usize> {
    pub proof: Proof,
    /// The false candidates that it rests on.
    pub premises: Set<WORDS>,
    /// The number of claims in its own chains.
    pub length: usize,
    /// How many claims the tree had when the step was found.
    pub found_after: usize,
}

pub(super) struct Tree<const WORDS: usize> {
    pub state: State<WORDS>,
    /// The candidates that it has made false.
    pub false_ones: Set<WORDS>,
    /// In the order reached. The first is the assumption.
    pub claims: Vec<Claim>,
    pub inner_steps: Vec<InnerStep<WORDS>>,
    /// Whether the last claim denies an earlier one. The tree ends there.
    pub is_contradictory: bool,
    /// The choices that it has narrowed to three members, and those that it has narrowed to two, in that order of time.
    pub threes: Vec<u16>,
    pub twos: Vec<u16>,
    /// The claims before this place have been followed.
    followed: usize,
    /// The true claims that wait to be followed.
    waiting: Vec<u16>,
}

impl<const WORDS: usize> Tree<WORDS> {
    pub fn new(state: &State<WORDS>) -> Self {
        Self {
            state: state.clone(),
            false_ones: Set::EMPTY,
            claims: Vec::with_capacity(Set::<WORDS>::CAPACITY / 2),
            inner_steps: Vec::new(),
            is_contradictory: false,
            threes: Vec::with_capacity(Set::<WORDS>::CAPACITY),
            twos: Vec::with_capacity(Set::<WORDS>::CAPACITY),
            followed: 0,
            waiting: Vec::with_capacity(16),
        }
    }

    /// Starts again from a state, with an open candidate true.
    #[inline]
    pub fn assume(&mut self, state: &State<WORDS>, candidate: usize) {
        self.state.copy_from(state);
        (self.false_ones, self.is_contradictory, self.followed) = (Set::EMPTY, false, 0);
        self.claims.clear();
        self.inner_steps.clear();
        self.threes.clear();
        self.twos.clear();
        self.waiting.clear();
        self.affirm(candidate, Cause::Assumed);
    }

    /// Makes an open candidate false.
    #[inline]
    pub fn deny(&mut self, candidate: usize, cause: Cause) {
        self.state.open.remove(candidate);
        self.false_ones.insert(candidate);
        self.claims.push(Claim { candidate: candidate as u16, holds: false, cause });
    }

    /// Makes some open candidates false.
    #[inline]
    pub fn deny_all(&mut self, candidates: Set<WORDS>, cause: Cause) {
        self.state.open -= candidates;
        self.false_ones |= candidates;
        for candidate in candidates.members() {
            self.claims.push(Claim { candidate: candidate as u16, holds: false, cause });
        }
    }

    #[inline]
    fn affirm(&mut self, candidate: usize, cause: Cause) {
        self.state.open.remove(candidate);
        self.waiting.push(candidate as u16);
        self.claims.push(Claim { candidate: candidate as u16, holds: true, cause });
    }

    fn contradict(&mut self, candidate: usize, holds: bool, cause: Cause) {
        self.claims.push(Claim { candidate: candidate as u16, holds, cause });
        self.is_contradictory = true;
    }

    /// Follows singles breadth first, until they stall or contradict each other.
    pub fn follow_singles(&mut self, network: &Network<'_, WORDS>) {
        loop {
            // True claims go first, as they would for a person who writes each value in.
            for at in 0..self.waiting.len() {
                let candidate = self.waiting[at];
                let rivals = network.rivals[usize::from(candidate)];
                // A rival that was true before would have made this one false, so only those that wait can clash.
                if let Some(&rival) = self.waiting[at + 1..].iter().find(|&&other| rivals.has(other.into())) {
                    return self.contradict(rival.into(), false, Cause::Rival(candidate));
                }
                self.deny_all(rivals & self.state.open, Cause::Rival(candidate));
            }
            self.waiting.clear();
            while self.waiting.is_empty() {
                let Some(&Claim { candidate, holds, .. }) = self.claims.get(self.followed) else { return };
                self.followed += 1;
                if holds {
                    continue;
                }
                for &choice in &network.choices_of[candidate.into()] {
                    let left = &mut self.state.left[usize::from(choice)];
                    *left = left.without(candidate.into());
                    let (count, last) = (left.count(), left.last());
                    push_if(count == 3, &mut self.threes, choice);
                    push_if(count == 2, &mut self.twos, choice);
                    if count == 1 {
                        if self.state.open.has(last) {
                            self.affirm(last, Cause::LastOf(choice));
                        } else if self.false_ones.has(last) {
                            return self.contradict(last, true, Cause::LastOf(choice));
                        }
                    }
                }
            }
        }
    }

    /// The candidates whose claims one follows from directly, with any that were false before the assumption.
    #[inline]
    pub fn premises(&self, network: &Network<'_, WORDS>, claim: Claim) -> Set<WORDS> {
        match claim.cause {
            Cause::Assumed => Set::EMPTY,
            Cause::Rival(rival) => Set::from_iter([rival.into()]),
            Cause::LastOf(choice) => network.members[usize::from(choice)] - Set::from_iter([claim.candidate.into()]),
            Cause::Inner(step) => self.inner_steps[usize::from(step)].premises,
        }
    }

    /// The state from which an inner step was found, given the one that the tree started from.
    pub fn state_before(&self, network: &Network<'_, WORDS>, start: &State<WORDS>, step: usize) -> State<WORDS> {
        let mut state = start.clone();
        for claim in &self.claims[..self.inner_steps[step].found_after] {
            state.open.remove(claim.candidate.into());
            for &choice in network.choices_of[claim.candidate.into()].iter().filter(|_| !claim.holds) {
                let left = &mut state.left[usize::from(choice)];
                *left = left.without(claim.candidate.into());
            }
        }
        state
    }
}

/// Pushing and then cutting back takes no branch, which suits a condition that the processor cannot predict.
#[inline(always)]
fn push_if(is_wanted: bool, list: &mut Vec<u16>, item: u16) {
    let kept = list.len() + usize::from(is_wanted);
    list.push(item);
    list.truncate(kept);
}
