//! What is asked of a search, and what it found.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Counters, End, Found, Run};
use crate::model::Grid;
use crate::puzzle::Puzzle;

/// The question put to a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// Find one solution.
    First,
    /// Find one solution, and prove that there is no other or find a second.
    Unique,
    /// Count all the solutions.
    Count,
    /// Count the solutions, and stop on reaching this many.
    CountUpTo(u64),
}

impl Goal {
    /// The number of solutions that ends the search.
    #[inline]
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::Count => u64::MAX,
            Self::CountUpTo(limit) => limit,
        }
    }
}

/// What one search found.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SearchResult {
    /// The solutions seen.
    pub count: u64,
    /// The first of them.
    pub first: Option<Grid>,
    /// The second, for [`Goal::Unique`].
    pub second: Option<Box<Grid>>,
    /// How the search ended.
    pub end: End,
    /// The time taken. Puzzles solved side by side share theirs out by work done.
    pub seconds: f64,
    /// The backend's own measures of work.
    pub counters: Counters,
}

impl SearchResult {
    /// A search that has ended with nothing found, in no time.
    #[inline]
    pub fn new(end: End) -> Self {
        Self { count: 0, first: None, second: None, end, seconds: 0.0, counters: Counters::default() }
    }

    /// Times `search`, which is told to stop once the goal is met.
    pub(crate) fn collect(goal: Goal, search: impl FnOnce(Found<'_>) -> Run) -> Self {
        let mut result = Self::new(End::GaveUp);
        let started = Instant::now();
        let run = search(&mut |grid| result.add(goal, || grid.clone()));
        Self { seconds: started.elapsed().as_secs_f64(), end: run.end, counters: run.counters, ..result }
    }

    /// Counts a solution, builds its grid only if that is to be kept, and says whether the goal
    /// needs more.
    #[inline]
    pub fn add(&mut self, goal: Goal, grid: impl FnOnce() -> Grid) -> ControlFlow<()> {
        match self.count {
            0 => self.first = Some(grid()),
            1 if goal == Goal::Unique => self.second = Some(Box::new(grid())),
            _ => {}
        }
        self.count += 1;
        if self.count < goal.limit() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl SearchResult {
    /// As [`SearchResult::collect`], but checks every solution first. The checks are not timed.
    pub(crate) fn collect_checked(puzzle: &Puzzle, goal: Goal, search: impl FnOnce(Found<'_>) -> Run) -> Self {
        let (mut checking, mut violation) = (Duration::ZERO, None);
        let mut result = Self::collect(goal, |found| {
            search(&mut |grid| {
                let started = Instant::now();
                violation = violation.take().or(puzzle.check(grid).err());
                checking += started.elapsed();
                if violation.is_some() { ControlFlow::Break(()) } else { found(grid) }
            })
        });
        result.seconds -= checking.as_secs_f64();
        match violation {
            Some(violation) => result.condemn(violation.to_string()),
            None => result.check(puzzle, goal),
        }
        result
    }

    /// Counts the solutions of `search`, and passes each that the checker accepts to `listed`, until that breaks.
    pub(crate) fn collect_listed(puzzle: &Puzzle, listed: Found<'_>, search: impl FnOnce(Found<'_>) -> Run) -> Self {
        let mut violation = None;
        let mut result = Self::collect(Goal::Count, |counted| {
            search(&mut |grid| {
                violation = violation.take().or(puzzle.check(grid).err());
                if violation.is_some() {
                    return ControlFlow::Break(());
                }
                counted(grid)?;
                listed(grid)
            })
        });
        if let Some(violation) = violation {
            result.condemn(violation.to_string());
        }
        result
    }

    /// Turns the end into [`End::Wrong`] if what was kept cannot be right.
    pub(crate) fn check(&mut self, puzzle: &Puzzle, goal: Goal) {
        let mut kept = self.first.iter().chain(self.second.as_deref());
        if let Some(violation) = kept.find_map(|grid| puzzle.check(grid).err()) {
            self.condemn(violation.to_string());
        } else if self.second.is_some() && self.second.as_deref() == self.first.as_ref() {
            self.condemn("one solution was given twice".to_owned());
        } else if self.end == End::CallerStopped && self.count < goal.limit() {
            self.condemn("the search stopped before it was asked to".to_owned());
        }
    }

    fn condemn(&mut self, reason: String) {
        *self = Self { seconds: self.seconds, ..Self::new(End::Wrong(reason)) };
    }
}
