//! The settings behind every question about a puzzle's clues.

use std::time::{Duration, Instant};

use super::{Undecided, UniquenessOracle};
use crate::backend::Goal;
use crate::cp::Scheme;
use crate::model::{Grid, Symmetry};
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Solver, Status};
use crate::util::budget::Budget;

/// Why a question about a puzzle's clues has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Improper {
    /// See [`Analyst::conflict`] for the cause.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// See [`Analyst::ambiguity`] for a cure.
    #[error("the puzzle has more than one solution")]
    Multiple,
    /// The puzzle has one solution, but the scheme stalls on it.
    #[error("{0} does not solve the puzzle without search, even with all its clues")]
    NeedsSearch(Scheme),
    /// The search ended first.
    #[error(transparent)]
    Undecided(#[from] Undecided),
}

impl Improper {
    /// The word that the command line prints.
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Unsolvable => Status::Unsolvable.as_str(),
            Self::Multiple => Status::Multiple.as_str(),
            Self::NeedsSearch(_) => "stalled",
            Self::Undecided(Undecided::Unsupported(_)) => Status::Unsupported.as_str(),
            Self::Undecided(_) => Status::Unknown.as_str(),
        }
    }
}

/// Finds the clues that a puzzle does not need, and what is wrong with one that is not proper.
/// A clue is a given value. Every rule stays, except in the methods that have `rules` in their names.
///
/// ```
/// use ninefold::analysis::Analyst;
///
/// let puzzle = "004300209005009001070060043006002087190007400050083000600000105003508690042910300".parse()?;
/// let mut analyst = Analyst::new();
/// assert_eq!(analyst.redundant(&puzzle)?.len(), 28);
/// assert!(analyst.minimize(&puzzle)?.puzzle.clues() > 35 - 28);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analyst {
    pub(super) oracle: UniquenessOracle,
    pub(super) budget: Budget,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    /// Whether the user has chosen a solver. Every claim must then come from it, and none from a shortcut.
    pub(super) is_independent: bool,
}

/// A puzzle's only solution, and the time that proving it took.
pub(super) struct Proof {
    pub solution: Grid,
    pub spent: Duration,
}

impl Analyst {
    /// An analyst with the fastest solver and no time limit.
    pub fn new() -> Self {
        let oracle = UniquenessOracle::new(Solver::auto(), None);
        Self { oracle, budget: Budget::default(), seed: 0, symmetry: Symmetry::None, is_independent: false }
    }

    /// Has `solver` decide everything, with no shortcuts. Its limits give way to [`Self::with_budget`].
    pub fn with_solver(mut self, solver: Solver) -> Self {
        self.oracle.solver = solver;
        Self { is_independent: true, ..self }
    }

    /// Counts a clue as needed if `scheme` cannot solve the puzzle without it.
    pub fn with_scheme(self, scheme: Scheme) -> Self {
        Self { oracle: UniquenessOracle::new(self.oracle.solver, Some(scheme)), ..self }
    }

    /// Limits the work on each question about each puzzle.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Seeds the order in which clues are tried. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes minimizing remove a clue only together with its images.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The size of batch in which questions about puzzles like this one are answered fastest.
    pub(crate) fn batch_for(&self, puzzle: &Puzzle) -> usize {
        self.oracle.batch_for(puzzle)
    }

    pub(crate) fn only_solution(&mut self, puzzle: &Puzzle) -> Result<Grid, Improper> {
        only(self.prove(std::slice::from_ref(puzzle))).map(|proof| proof.solution)
    }

    /// Proves each puzzle proper, under the scheme if there is one.
    pub(super) fn prove(&mut self, puzzles: &[Puzzle]) -> Vec<Result<Proof, Improper>> {
        self.oracle.solver.set_budget(self.budget.clone());
        let answers = self.oracle.solver.answer_batch(puzzles, Goal::Unique);
        let prove = |(puzzle, answer): (&Puzzle, Answer)| {
            let solution = match (Undecided::status(&answer)?, answer.solution()) {
                (Status::Unique, Some(solution)) => solution.clone(),
                (Status::Unsolvable, _) => return Err(Improper::Unsolvable),
                _ => return Err(Improper::Multiple),
            };
            let mut spent = Duration::from_secs_f64(answer.seconds().max(0.0));
            if let Some(propagator) = &mut self.oracle.propagator {
                let started = Instant::now();
                if !propagator.solves(puzzle, &mut self.budget.less(spent).start()).map_err(Undecided::from)? {
                    return Err(Improper::NeedsSearch(propagator.scheme()));
                }
                spent += started.elapsed();
            }
            Ok(Proof { solution, spent })
        };
        puzzles.iter().zip(answers).map(prove).collect()
    }
}

impl Default for Analyst {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Analyst {
    fn clone(&self) -> Self {
        let scheme = self.oracle.propagator.as_ref().map(|propagator| propagator.scheme());
        let oracle = UniquenessOracle::new(self.oracle.solver.clone(), scheme);
        Self { oracle, budget: self.budget.clone(), ..*self }
    }
}

/// The one result of a batch of one.
pub(super) fn only<T>(mut results: Vec<T>) -> T {
    results.pop().expect("each puzzle has a result")
}
