//! The links of a small grid as sets, and what is left of them under some assumptions.

use super::set::Set;
use crate::model::Grid;
use crate::techniques::chains::graph::LinkGraph;
use crate::util::lists::Lists;

/// A [`LinkGraph`] in which rivals and choices are sets.
pub(super) struct Network<'a, const WORDS: usize> {
    pub graph: &'a LinkGraph<'a>,
    /// By candidate.
    pub rivals: Vec<Set<WORDS>>,
    /// By choice.
    pub members: Vec<Set<WORDS>>,
    pub choices_of: Lists<u16>,
}

impl<'a, const WORDS: usize> Network<'a, WORDS> {
    pub fn new(graph: &'a LinkGraph<'a>) -> Self {
        let as_set = |list: &[u32]| list.iter().map(|&candidate| candidate as usize).collect();
        Self {
            graph,
            rivals: graph.rivals.iter().map(as_set).collect(),
            members: graph.choices.iter().map(as_set).collect(),
            choices_of: graph.choices_of.iter().map(|own| own.iter().map(|&choice| choice as u16)).collect(),
        }
    }

    /// The candidates that are true of a full grid.
    pub fn set_of(&self, solution: &Grid) -> Set<WORDS> {
        let numbered = self.graph.candidates.iter().enumerate();
        numbered.filter(|&(_, &(cell, value))| usize::from(solution[cell]) == value + 1).map(|(at, _)| at).collect()
    }

    /// The state with nothing assumed.
    pub fn start(&self) -> State<WORDS> {
        let all_of = |members: &[u32]| members.iter().fold(Left(0), |left, &member| left.with(member as usize));
        State { open: (0..self.rivals.len()).collect(), left: self.graph.choices.iter().map(all_of).collect() }
    }
}

/// The members of a choice that are not false: their count in the low four bits, and the sum of their numbers above
/// that. From the sum, the last member is known with no search.
#[derive(Clone, Copy)]
pub(super) struct Left(u16);

impl Left {
    pub const MOST_MEMBERS: usize = 15;

    #[inline]
    fn with(self, member: usize) -> Self {
        Self(self.0.wrapping_add((member as u16) << 4 | 1))
    }

    #[inline]
    pub fn without(self, member: usize) -> Self {
        Self(self.0.wrapping_sub((member as u16) << 4 | 1))
    }

    #[inline]
    pub fn count(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// The one member, if the count is 1.
    #[inline]
    pub fn last(self) -> usize {
        usize::from(self.0 >> 4)
    }
}

#[derive(Clone)]
pub(super) struct State<const WORDS: usize> {
    /// The candidates that are neither true nor false.
    pub open: Set<WORDS>,
    /// By choice.
    pub left: Vec<Left>,
}

impl<const WORDS: usize> State<WORDS> {
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.open = other.open;
        self.left.copy_from_slice(&other.left);
    }

    /// The strong links of an open candidate: each choice in which it has one other member left, with that member.
    #[inline]
    pub fn partners(&self, network: &Network<'_, WORDS>, candidate: usize) -> impl Iterator<Item = (usize, usize)> {
        network.choices_of[candidate].iter().filter_map(move |&choice| {
            let left = self.left[usize::from(choice)];
            (left.count() == 2).then(|| (choice.into(), left.without(candidate).last()))
        })
    }

    /// The two ends of a choice, if it is a strong link.
    #[inline]
    pub fn ends(&self, network: &Network<'_, WORDS>, choice: usize) -> Option<[usize; 2]> {
        let left = self.left[choice];
        if left.count() != 2 {
            return None;
        }
        let first = (network.members[choice] & self.open).first()?;
        Some([first, left.without(first).last()])
    }

    /// The choices that are not yet made.
    pub fn open_choices(&self) -> impl Iterator<Item = usize> {
        (0..self.left.len()).filter(|&choice| self.left[choice].count() > 1)
    }
}
