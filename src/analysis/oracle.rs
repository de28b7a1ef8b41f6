//! Decides whether proper puzzles stay proper when they lose clues, many at a time.

use std::time::{Duration, Instant};

use super::Propagator;
use crate::backend::lanes::Isa;
use crate::backend::{End, Goal};
use crate::cp::Scheme;
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Solver, Status};
use crate::util::bits::ValueSet;
use crate::util::budget::{Budget, Limit};

/// Why a question about a puzzle was left open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecided {
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The backend does not take the puzzle.
    #[error("{0}")]
    Unsupported(String),
    /// The backend gave up or failed.
    #[error("{0}")]
    Failed(String),
}

impl Undecided {
    /// The answer's status, if that settles its question.
    pub(crate) fn status(answer: &Answer) -> Result<Status, Self> {
        match answer.status() {
            Status::Unknown | Status::Unsupported => Err(Self::of(answer)),
            status => Ok(status),
        }
    }

    /// Why a search ended before it had an answer.
    pub(crate) fn of(answer: &Answer) -> Self {
        match answer.end() {
            End::Interrupted(limit) => Self::Limit(*limit),
            End::Refused(_) => Self::Unsupported(answer.reason().unwrap_or_default()),
            _ => Self::Failed(answer.reason().unwrap_or_default()),
        }
    }
}

/// A proper puzzle, and the cells whose clues it would lose.
pub(crate) struct Removal<'a> {
    pub puzzle: &'a Puzzle,
    pub cells: &'a [usize],
}

impl Removal<'_> {
    /// The puzzle without those clues.
    pub fn reduced(&self) -> Puzzle {
        self.cells.iter().fold(self.puzzle.clone(), |puzzle, &cell| puzzle.with_given(cell, 0))
    }
}

/// The oracle's answer about one removal.
pub(crate) struct Verdict {
    pub stays_proper: Result<bool, Undecided>,
    /// A solution that the lost clues ruled out, where search found one.
    pub witness: Option<Grid>,
    pub spent: Duration,
}

/// Tests removals of clues by search. With a scheme, it tests them by propagation, and "proper" means that the scheme solves the puzzle without search.
pub(crate) struct UniquenessOracle {
    pub solver: Solver,
    pub propagator: Option<Propagator>,
}

impl UniquenessOracle {
    pub fn new(solver: Solver, scheme: Option<Scheme>) -> Self {
        Self { solver, propagator: scheme.map(Propagator::new) }
    }

    /// The size of batch in which questions about puzzles like this one are answered fastest.
    pub fn batch_for(&self, puzzle: &Puzzle) -> usize {
        if self.propagator.is_some() { 1 } else { self.solver.settings().batch_for(puzzle) }
    }

    /// The instruction set to use, if the vector engine may decide on classic puzzles in the oracle's place.
    pub fn vector_engine(&self) -> Option<Isa> {
        Isa::best().ok().filter(|_| self.propagator.is_none() && self.solver.is_auto())
    }

    /// A verdict for each removal, each within the budget.
    pub fn decide(&mut self, removals: &[Removal<'_>], budget: Budget) -> Vec<Verdict> {
        if let Some(propagator) = &mut self.propagator {
            let decide = |removal: &Removal<'_>| {
                let started = Instant::now();
                let solves = propagator.solves(&removal.reduced(), &mut budget.start());
                Verdict { stays_proper: solves.map_err(Undecided::from), witness: None, spent: started.elapsed() }
            };
            return removals.iter().map(decide).collect();
        }
        self.solver.set_budget(budget);
        // A single clue can go if no solution has another value in its cell. Asking just that saves
        // finding the known solution again.
        let singly = removals.iter().all(|removal| removal.cells.len() == 1);
        let question = |removal: &Removal<'_>| match removal.cells {
            &[cell] if singly => removal.reduced().excluding(cell, ValueSet::of(removal.puzzle.grid()[cell])),
            _ => removal.reduced(),
        };
        let questions: Vec<_> = removals.iter().map(question).collect();
        let mut verdicts = Vec::with_capacity(removals.len());
        let goal = if singly { Goal::First } else { Goal::Unique };
        self.solver.answer_each(&questions, goal, &mut |answer| {
            let Removal { puzzle, cells } = removals[verdicts.len()];
            let mut found = answer.solution().into_iter().chain(answer.second_solution());
            verdicts.push(Verdict {
                stays_proper: Undecided::status(&answer)
                    .map(|status| matches!(status, Status::Unsolvable | Status::Unique)),
                witness: found.find(|grid| cells.iter().any(|&cell| grid[cell] != puzzle.grid()[cell])).cloned(),
                spent: Duration::from_secs_f64(answer.seconds().max(0.0)),
            });
        });
        verdicts
    }
}
