//! What a scheme leaves of a puzzle, with no search.

use std::sync::Arc;

use crate::cp::{Engine, Halt, Scheme};
use crate::model::Grid;
use crate::puzzle::{Puzzle, Rules};
use crate::util::bits::ValueSet;
use crate::util::budget::{Budget, Limit, Meter};

/// Runs one scheme on any number of puzzles.
///
/// ```
/// use ninefold::analysis::Propagator;
///
/// let puzzle = "1... ..2. .3.. ....".parse()?;
/// let left = |scheme: &str| Propagator::new(scheme.parse().unwrap()).run(&puzzle).unwrap().candidates_left();
/// assert!(left("fci") < left("fc"));
/// # Ok::<(), ninefold::format::ReadError>(())
/// ```
pub struct Propagator {
    scheme: Scheme,
    budget: Budget,
    /// The engine for the rules last seen.
    prepared: Option<(Arc<Rules>, Engine)>,
}

impl Propagator {
    /// A propagator with no time limit.
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme, budget: Budget::default(), prepared: None }
    }

    /// Limits the work on each puzzle.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Applies the scheme until nothing changes.
    pub fn run(&mut self, puzzle: &Puzzle) -> Result<Propagation, Limit> {
        self.run_on(puzzle, &mut self.budget.start())
    }

    /// As [`Propagator::run`], on a clock that is already running.
    pub(crate) fn run_on(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Propagation, Limit> {
        let engine = self.engine(puzzle.rules());
        match engine.load(puzzle.givens(), meter) {
            Ok(()) => Ok(Propagation { candidates: engine.candidates() }),
            Err(Halt::Conflict) => Ok(Propagation { candidates: vec![ValueSet::EMPTY; puzzle.rules().cells()] }),
            Err(Halt::Limit(limit)) => Err(limit),
        }
    }

    pub(crate) fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Whether the scheme alone solves the puzzle.
    pub(crate) fn solves(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Result<bool, Limit> {
        let engine = self.engine(puzzle.rules());
        match engine.load(puzzle.givens(), meter) {
            Ok(()) => Ok(engine.is_solved()),
            Err(Halt::Conflict) => Ok(false),
            Err(Halt::Limit(limit)) => Err(limit),
        }
    }

    /// Whether the scheme solves the puzzle that it last ran on, which has a solution, given one more value.
    pub(crate) fn solves_last_with(&mut self, cell: usize, value: u8, meter: &mut Meter) -> Result<bool, Limit> {
        self.prepared.as_mut().expect("it has run").1.is_solved_with(cell, value, meter)
    }

    fn engine(&mut self, rules: &Arc<Rules>) -> &mut Engine {
        self.prepared.take_if(|(known, _)| known != rules);
        &mut self.prepared.get_or_insert_with(|| (rules.clone(), Engine::new(rules, self.scheme))).1
    }
}

/// The fixpoint of a scheme on a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Propagation {
    candidates: Vec<ValueSet>,
}

impl Propagation {
    /// What is left in each cell, in reading order. After a contradiction, nothing.
    pub fn candidates(&self) -> &[ValueSet] {
        &self.candidates
    }

    /// The candidates in all cells, a fixed cell counting as one.
    pub fn candidates_left(&self) -> usize {
        self.candidates.iter().map(|values| values.len()).sum()
    }

    /// Whether every cell is fixed, which proves the solution unique.
    pub fn is_solved(&self) -> bool {
        self.candidates.iter().all(|values| values.single().is_some())
    }

    /// Whether the scheme has proved that there is no solution.
    pub fn is_contradiction(&self) -> bool {
        self.candidates[0].is_empty()
    }

    /// The grid as far as it is fixed.
    pub fn grid(&self) -> Grid {
        Grid::collect(self.candidates.iter().map(|values| values.single().unwrap_or(0)))
    }
}
