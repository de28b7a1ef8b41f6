//! Which candidates exclude each other through a chain of strong links, for all of them at once.

use super::set::Set;
use super::state::{Network, State};

/// For each open candidate, those that are false by an alternating chain if it is true. A chain can be read from either
/// end, so the relation is symmetric. That makes a new strong link cheap to add.
#[derive(Clone, Default)]
pub(super) struct Conflicts<const WORDS: usize> {
    rows: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Conflicts<WORDS> {
    pub fn new(network: &Network<'_, WORDS>, state: &State<WORDS>) -> Self {
        Self::through(
            network.rivals.clone(),
            state.open_choices().filter_map(|choice| state.ends(network, choice)),
            state.open,
        )
    }

    /// The conflicts by chains that have only these rivals and strong links.
    pub fn through(rivals: Vec<Set<WORDS>>, links: impl Iterator<Item = [usize; 2]>, open: Set<WORDS>) -> Self {
        let mut conflicts = Self { rows: rivals };
        for ends in links {
            conflicts.add_link(ends, open);
        }
        conflicts
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.rows.clone_from(&other.rows);
    }

    /// Takes in that one of `a` and `b` is true, and gives the candidates that exclude both, which are false.
    #[inline]
    pub fn add_link(&mut self, [a, b]: [usize; 2], open: Set<WORDS>) -> Set<WORDS> {
        let (against_a, against_b) = (self.rows[a] & open, self.rows[b] & open);
        against_a.members().for_each(|candidate| self.rows[candidate] |= against_b);
        against_b.members().for_each(|candidate| self.rows[candidate] |= against_a);
        against_a & against_b
    }

    /// Whether some candidate excludes itself. If one does, conflicts whose chain uses a link twice may be missing.
    pub fn has_any_with_itself(&self) -> bool {
        self.rows.iter().enumerate().any(|(candidate, row)| row.has(candidate))
    }

    /// A false candidate is no case of its choices, so it must not keep the other cases from agreeing.
    #[inline]
    pub fn ignore(&mut self, false_candidates: Set<WORDS>) {
        false_candidates.members().for_each(|candidate| self.rows[candidate] = Set::FULL);
    }

    #[inline]
    pub fn excluded_by(&self, candidate: usize) -> Set<WORDS> {
        self.rows[candidate]
    }

    /// The candidates that every member of a choice excludes.
    #[inline]
    pub fn excluded_by_all(&self, members: &[u32]) -> Set<WORDS> {
        members.iter().fold(Set::FULL, |all, &member| all & self.rows[member as usize])
    }
}
