//! Grows the tree of an assumption at some level, taking the easiest kind of inner step whenever singles stall.

use super::argument::{Argument, Forest};
use super::conflicts::Conflicts;
use super::patterns;
use super::reach::{Partners, Reach};
use super::set::Set;
use super::state::{Network, State};
use super::tree::{Cause, InnerStep, Proof, Tree};
use super::{CHAINS, DYNAMIC, FORCING_CHAINS, PATTERNS};
use crate::util::budget::{Limit, Meter};

/// Most trees lead nowhere, so all are first grown roughly, and only the useful ones again to be measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// Only the claims matter.
    Rough,
    /// Each inner step has its shortest proof, and the shorter ones are taken first.
    Measured,
}

/// How far each kind of inner step has read the tree's narrowed choices. A new step needs a newly narrowed one.
#[derive(Default)]
struct Read {
    locked_threes: usize,
    locked_twos: usize,
    rings: usize,
    chains: usize,
}

pub(super) struct Grower<'a, const WORDS: usize> {
    pub network: &'a Network<'a, WORDS>,
    pub start: &'a State<WORDS>,
    pub level: u8,
    /// The members of each choice of three or more, the smaller choices first.
    wide_choices: Vec<&'a [u32]>,
    conflicts_at_start: Conflicts<WORDS>,
    conflicts: Conflicts<WORDS>,
    /// The false candidates that `conflicts` has been told of.
    ignored: Set<WORDS>,
    read: Read,
    care: Care,
    found: Vec<(usize, InnerStep<WORDS>)>,
}

impl<'a, const WORDS: usize> Grower<'a, WORDS> {
    pub fn new(network: &'a Network<'a, WORDS>, start: &'a State<WORDS>, level: u8) -> Self {
        let (mut conflicts_at_start, mut wide_choices) = (Conflicts::default(), Vec::new());
        if (CHAINS..DYNAMIC).contains(&level) {
            conflicts_at_start = Conflicts::new(network, start);
        }
        if level == FORCING_CHAINS {
            let wide = start.open_choices().filter(|&choice| start.left[choice].count() > 2);
            wide_choices.extend(wide.map(|choice| &network.graph.choices[choice]));
            // With equal lengths side by side, the processor can predict the loops over them.
            wide_choices.sort_unstable_by_key(|members| members.len());
            let members = wide_choices.iter().flat_map(|members| members.iter().map(|&member| member as usize));
            conflicts_at_start.ignore(members.collect::<Set<WORDS>>() - start.open);
        }
        Self {
            network,
            start,
            level,
            wide_choices,
            conflicts_at_start,
            conflicts: Conflicts::default(),
            ignored: Set::EMPTY,
            read: Read::default(),
            care: Care::Rough,
            found: Vec::new(),
        }
    }

    /// Replaces `tree` by that of a candidate being true.
    pub fn grow(&mut self, tree: &mut Tree<WORDS>, assumed: usize, care: Care, meter: &mut Meter) -> Result<(), Limit> {
        tree.assume(self.start, assumed);
        tree.follow_singles(self.network);
        meter.tick(tree.claims.len())?;
        if self.level < PATTERNS || tree.is_contradictory {
            return Ok(());
        }
        (self.read, self.care, self.ignored) = (Read::default(), care, Set::EMPTY);
        self.conflicts.copy_from(&self.conflicts_at_start);
        while !tree.is_contradictory && self.take_inner_steps(tree, meter)? {
            tree.follow_singles(self.network);
            meter.tick(64)?;
        }
        Ok(())
    }

    /// Takes every step of the easiest kind that has one, and says whether there was any.
    fn take_inner_steps(&mut self, tree: &mut Tree<WORDS>, meter: &mut Meter) -> Result<bool, Limit> {
        let mut removed = self.locked(tree);
        if !removed.any() {
            removed = self.rings(tree);
        }
        if !removed.any() && self.level >= DYNAMIC {
            removed = self.dynamic_chains(tree, meter)?;
        } else if !removed.any() && self.level >= CHAINS {
            removed = self.chains(tree);
        }
        if self.care == Care::Rough {
            tree.deny_all(removed, Cause::Inner(0));
            return Ok(removed.any());
        }
        let has_found = !self.found.is_empty();
        self.found.sort_by_key(|(_, step)| step.length);
        for (candidate, step) in self.found.drain(..) {
            tree.deny(candidate, Cause::Inner(tree.inner_steps.len() as u16));
            tree.inner_steps.push(step);
        }
        Ok(has_found)
    }

    /// Notes a step, which rests on what the tree has ruled out of the candidates that it `used`.
    fn note(&mut self, tree: &Tree<WORDS>, candidate: usize, proof: Proof, used: Set<WORDS>, length: usize) {
        let premises = used - tree.state.open;
        self.found.push((candidate, InnerStep { proof, premises, length, found_after: tree.claims.len() }));
    }

    #[inline]
    fn note_pattern(&mut self, tree: &Tree<WORDS>, removed: Set<WORDS>, proof: Proof, choices: [usize; 2]) {
        if self.care == Care::Measured {
            let used = self.network.members[choices[0]] | self.network.members[choices[1]];
            removed.members().for_each(|candidate| self.note(tree, candidate, proof, used, 0));
        }
    }

    fn locked(&mut self, tree: &Tree<WORDS>) -> Set<WORDS> {
        let mut removed = Set::EMPTY;
        // A choice of more than three does not fit where a box meets a line.
        for (size, choices) in [(2, &tree.twos[self.read.locked_twos..]), (3, &tree.threes[self.read.locked_threes..])]
        {
            for choice in choices.iter().map(|&choice| usize::from(choice)) {
                if tree.state.left[choice].count() == size && !self.network.graph.is_cell_choice(choice) {
                    let more = patterns::locked(self.network, &tree.state, choice) - removed;
                    self.note_pattern(tree, more, Proof::Locked(choice), [choice; 2]);
                    removed |= more;
                }
            }
        }
        (self.read.locked_twos, self.read.locked_threes) = (tree.twos.len(), tree.threes.len());
        removed
    }

    fn rings(&mut self, tree: &Tree<WORDS>) -> Set<WORDS> {
        let mut removed = Set::EMPTY;
        for &choice in &tree.twos[self.read.rings..] {
            let choice = usize::from(choice);
            let Some(ends) = tree.state.ends(self.network, choice) else { continue };
            patterns::rings(self.network, &tree.state, ends, |other, ruled_out| {
                self.note_pattern(tree, ruled_out - removed, Proof::Ring(choice, other), [choice, other]);
                removed |= ruled_out;
            });
        }
        self.read.rings = tree.twos.len();
        removed
    }

    /// What alternating chains rule out or, failing that and if the level has them, forcing chains.
    fn chains(&mut self, tree: &Tree<WORDS>) -> Set<WORDS> {
        let (network, state) = (self.network, &tree.state);
        let links = tree.twos[self.read.chains..].iter().filter_map(|&choice| state.ends(network, choice.into()));
        let mut removed = links.fold(Set::EMPTY, |all, ends| all | self.conflicts.add_link(ends, state.open));
        self.read.chains = tree.twos.len();
        if !removed.any() && self.level == FORCING_CHAINS {
            self.conflicts.ignore(tree.false_ones - self.ignored);
            self.ignored = tree.false_ones;
            let excluded = self.wide_choices.iter().map(|members| self.conflicts.excluded_by_all(members));
            removed = excluded.fold(Set::EMPTY, |all, more| all | more) & state.open;
        }
        if self.care == Care::Measured && removed.any() {
            let partners = Partners::new(network, state);
            removed.members().for_each(|candidate| self.prove_by_chains(tree, &partners, candidate));
        }
        removed
    }

    fn prove_by_chains(&mut self, tree: &Tree<WORDS>, partners: &Partners<WORDS>, candidate: usize) {
        let members = &self.network.members;
        let reach = Reach::new(self.network, &tree.state, partners, candidate);
        let (proof, mut used, length) = if reach.makes_false(candidate) {
            (Proof::Chain, Set::from_iter([candidate]), reach.length_to(candidate))
        } else {
            let (choice, length) = reach.emptied_choice().expect("the conflicts come from the same links");
            (Proof::ForcingChain(choice), members[choice], length)
        };
        for end in (used & tree.state.open).members() {
            reach.walk_back(end, |_, choice, _| used |= members[choice]);
        }
        self.note(tree, candidate, proof, used, length);
    }

    fn dynamic_chains(&mut self, tree: &Tree<WORDS>, meter: &mut Meter) -> Result<Set<WORDS>, Limit> {
        let level = self.level - DYNAMIC;
        let mut forest = Forest::grow(self.network, &tree.state, level, meter)?;
        if self.care == Care::Measured {
            for Argument { removed, cases, length, rests_on } in forest.arguments(meter)? {
                self.note(tree, removed, Proof::Dynamic(cases, level), rests_on, length);
            }
        }
        Ok(forest.removed())
    }
}
