//! What a backend does, and the ways in which its run can end.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Goal, SearchResult};
use crate::cp::{Observer, Statistics, Stop};
use crate::encode::Unbuilt;
use crate::model::{Givens, Grid};
use crate::puzzle::{Puzzle, Rules};
use crate::util::budget::{Budget, Limit, Meter};

/// A solving method with its options set.
pub trait Backend: Send + Sync {
    /// Gets ready to solve puzzles under `rules`, or names what it cannot do. It must never
    /// ignore a constraint.
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal>;
}

/// Takes each solution, and says whether to look for another.
pub type Found<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// A backend made ready for one set of rules.
pub trait Search: Send {
    /// Passes solutions to `found`, each once, until it breaks, none is left, or `meter` runs
    /// out. The same seed must give the same run.
    fn run(&mut self, givens: &Givens, seed: u64, meter: &mut Meter, found: Found<'_>) -> Run;

    /// As [`Search::run`], and tells `observer` of each step. The default refuses.
    fn run_observed(
        &mut self,
        givens: &Givens,
        seed: u64,
        meter: &mut Meter,
        observer: &mut dyn Observer,
        found: Found<'_>,
    ) -> Run {
        let _ = (givens, seed, meter, observer, found);
        Run::new(End::Refused(Refusal::new("its search cannot be observed")))
    }

    /// Adds a result for each puzzle, in order. The budget is for each one. A search that is
    /// faster on many puzzles at once overrides this.
    fn run_batch(
        &mut self,
        puzzles: &[Puzzle],
        goal: Goal,
        seed: u64,
        budget: &Budget,
        results: &mut Vec<SearchResult>,
    ) {
        for puzzle in puzzles {
            results
                .push(SearchResult::collect(goal, |found| self.run(puzzle.givens(), seed, &mut budget.start(), found)));
        }
    }

    /// As [`Search::run_batch`], but in a long batch the first results may go to `early`, in order,
    /// instead of waiting in `results` for a slow puzzle after them.
    fn run_batch_eagerly(
        &mut self,
        puzzles: &[Puzzle],
        goal: Goal,
        seed: u64,
        budget: &Budget,
        results: &mut Vec<SearchResult>,
        early: &mut dyn FnMut(SearchResult),
    ) {
        let _ = early;
        self.run_batch(puzzles, goal, seed, budget, results);
    }
}

/// Why a backend will not take a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// A refusal that names the rule or the size that is the obstacle.
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// How a run ended. Only `Exhausted` proves that there is no solution, or no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum End {
    /// Every solution has been found.
    Exhausted,
    /// The caller wanted no more.
    CallerStopped,
    /// The budget ran out.
    Interrupted(Limit),
    /// An incomplete method has nothing left to try.
    GaveUp,
    /// The backend cannot take the puzzle.
    Refused(Refusal),
    /// The backend crashed, or a library under it reported an error.
    Crashed(String),
    /// The backend gave a grid that fails the checker.
    Wrong(String),
}

impl End {
    /// The end of a search that may give up.
    #[inline]
    pub(super) fn of_search(result: Result<ControlFlow<()>, Stop>) -> Self {
        match result {
            Ok(flow) => Ok(flow).into(),
            Err(Stop::Limit(limit)) => limit.into(),
            Err(Stop::GaveUp) => Self::GaveUp,
        }
    }

    /// Why the run ended before its goal, if it did.
    pub(crate) fn reason(&self) -> Option<String> {
        match self {
            Self::Exhausted | Self::CallerStopped => None,
            Self::Interrupted(limit) => Some(limit.to_string()),
            Self::GaveUp => Some("the method gave up".to_owned()),
            Self::Refused(refusal) => Some(refusal.to_string()),
            Self::Crashed(cause) => Some(format!("the backend crashed: {cause}")),
            Self::Wrong(cause) => Some(format!("the backend's answer is wrong: {cause}")),
        }
    }
}

impl From<Limit> for End {
    fn from(limit: Limit) -> Self {
        Self::Interrupted(limit)
    }
}

impl From<Unbuilt> for End {
    fn from(unbuilt: Unbuilt) -> Self {
        match unbuilt {
            Unbuilt::TooLarge(reason) => Self::Refused(Refusal::new(reason)),
            Unbuilt::Interrupted(limit) => limit.into(),
        }
    }
}

/// The end of a complete search: `Continue` if it saw everything, `Break` if `found` broke.
impl From<Result<ControlFlow<()>, Limit>> for End {
    #[inline]
    fn from(result: Result<ControlFlow<()>, Limit>) -> Self {
        match result {
            Ok(ControlFlow::Continue(())) => Self::Exhausted,
            Ok(ControlFlow::Break(())) => Self::CallerStopped,
            Err(limit) => Self::Interrupted(limit),
        }
    }
}

/// How a run ended, and the work that it did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// The backend's own measures of work.
    pub counters: Counters,
}

impl Run {
    /// A run with no counters.
    pub fn new(end: impl Into<End>) -> Self {
        Self { end: end.into(), counters: Counters::default() }
    }

    /// Adds a counter.
    #[inline]
    pub fn counting(mut self, name: &'static str, value: u64) -> Self {
        self.counters.0.push((name.into(), value));
        self
    }

    pub(super) fn with_statistics(self, statistics: Statistics) -> Self {
        let run = self
            .counting("nodes", statistics.nodes)
            .counting("failures", statistics.failures)
            .counting("propagations", statistics.propagations)
            .counting("restarts", statistics.restarts);
        if statistics.probes > 0 { run.counting("probes", statistics.probes) } else { run }
    }
}

/// Named measures of work. One that a backend lacks is absent, not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counters(SmallVec<[(Cow<'static, str>, u64); 2]>);

impl Counters {
    /// The counter with this name, if the backend keeps one.
    pub fn get(&self, name: &str) -> Option<u64> {
        self.iter().find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// Each counter's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, value)| (name.as_ref(), *value))
    }
}

impl FromIterator<(String, u64)> for Counters {
    fn from_iter<I: IntoIterator<Item = (String, u64)>>(counters: I) -> Self {
        Self(counters.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}
