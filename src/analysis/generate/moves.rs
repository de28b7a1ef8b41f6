//! The work of a hunt's steps: from puzzles that lack a clue, or from nothing, to minimal proper ones.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rand::seq::IteratorRandom;

use super::full_grid::{Filler, Unfilled};
use super::{GenerateError, Recipe};
use crate::analysis::{Analyst, Minimized, canonical_form};
use crate::backend::Goal;
use crate::backend::lanes::{self, Isa};
use crate::model::Grid;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::{Solver, Status};
use crate::util::budget::{Budget, Meter};
use crate::util::rng::{self, Rng};

/// A proper puzzle that a step has reached.
pub(super) enum Reached {
    /// In minlex form, if it has one.
    Minimal(Grid),
    /// There was no time to make it minimal.
    Unfinished(Puzzle),
}

impl Reached {
    pub fn minimal(self) -> Option<Grid> {
        if let Self::Minimal(form) = self { Some(form) } else { None }
    }
}

impl From<Minimized> for Reached {
    fn from(Minimized { puzzle, cut_short, .. }: Minimized) -> Self {
        if cut_short.is_some() { Self::Unfinished(puzzle) } else { Self::Minimal(form(&puzzle)) }
    }
}

/// The minlex form, or the grid as it is if it has none.
pub(super) fn form(puzzle: &Puzzle) -> Grid {
    canonical_form(puzzle).map_or_else(|_| puzzle.grid().clone(), |form| form.grid)
}

/// The part of a hunt that its threads share.
pub(super) struct Moves {
    pub rules: Arc<Rules>,
    isa: Isa,
    pub meter: Meter,
}

impl Moves {
    pub fn new(rules: Arc<Rules>) -> Result<Self, GenerateError> {
        Ok(Self { rules, isa: Isa::best().map_err(GenerateError::Impossible)?, meter: Meter::default() })
    }

    /// The user's puzzles made minimal, as far as there is time. An error comes with the place of its puzzle.
    pub fn minimal_starts(&self, puzzles: &[Puzzle]) -> Result<Vec<Puzzle>, (usize, GenerateError)> {
        let refuse =
            |at, cause: &str| (at, GenerateError::Impossible(format!("a hunt cannot start from this: {cause}")));
        let rules = &self.rules;
        if let Some(at) = puzzles.iter().position(|own| own.rules() != rules || !own.givens().excluded().is_empty()) {
            let kind = if rules.is_classic() { "classic 9x9".to_owned() } else { rules.summary() };
            return Err(refuse(at, &format!("it is not a {kind} puzzle")));
        }
        let reduced = self.analyst().minimize_batch(puzzles).into_iter().enumerate();
        let in_time = reduced.take_while(|(_, reduced)| reduced.is_ok() || self.meter.check().is_ok());
        in_time.map(|(at, reduced)| Ok(reduced.map_err(|improper| refuse(at, &improper.to_string()))?.puzzle)).collect()
    }

    /// A classic puzzle is made minimal in microseconds, so it is never cut short.
    pub fn analyst(&self) -> Analyst {
        Analyst::new().with_budget(if self.rules.is_classic() { Budget::default() } else { self.meter.rest() })
    }

    pub fn dig_afresh(&self, seed: u64) -> Result<Vec<Reached>, GenerateError> {
        match Filler::new(&Recipe::new(self.rules.clone())).fill(&mut rng::seeded(seed), &mut self.meter.clone()) {
            Ok(full) => Ok(self.analyst().with_seed(seed).minimize(&full).into_iter().map(Reached::from).collect()),
            Err(Unfilled::Impossible(error)) => Err(error),
            Err(Unfilled::Limit(_)) => Ok(Vec::new()),
        }
    }

    /// The minimal puzzles that one more clue makes of these grids.
    pub fn complete(&self, grids: &[Grid]) -> Vec<Reached> {
        let open: Vec<_> = grids.iter().map(|grid| Puzzle::from_parts(self.rules.clone(), grid.clone())).collect();
        let completing = if self.rules.is_classic() {
            // These searches are short, so they need not look at the clock.
            lanes::completing_clues(self.isa, grids, &Budget { timeout: None, ..self.meter.rest() })
        } else {
            let mut solver = Solver::auto();
            open.iter().map(|puzzle| completing_clues(puzzle, &mut solver, &self.meter)).collect()
        };
        let mut proper = Vec::new();
        for (puzzle, clues) in open.iter().zip(completing) {
            proper.extend(clues.into_iter().map(|(cell, value)| puzzle.clone().with_given(cell, value)));
        }
        proper.sort_by(|a, b| a.grid().cmp(b.grid()));
        proper.dedup();
        // Each puzzle of a batch would have all the time that is left.
        let at_once = if self.rules.is_classic() { usize::MAX } else { 1 };
        proper
            .chunks(at_once)
            .flat_map(|some| self.analyst().minimize_batch(some))
            .flatten()
            .map(Reached::from)
            .collect()
    }
}

/// The cells and values of which any one leaves the puzzle exactly one solution, as far as there is time to find them.
fn completing_clues(puzzle: &Puzzle, solver: &mut Solver, meter: &Meter) -> Vec<(usize, u8)> {
    let (side, domains, seen_givens) = (puzzle.side(), puzzle.rules().domains(), puzzle.seen_givens());
    let slot = |cell: usize, value: u8| cell * side + usize::from(value) - 1;
    // A candidate that has been seen in two different solutions needs no search of its own.
    let (mut solutions, mut sightings) = (HashSet::new(), vec![0u32; side * puzzle.rules().cells()]);
    let mut completing = Vec::new();
    for cell in (0..puzzle.rules().cells()).filter(|&cell| puzzle.grid()[cell] == 0) {
        for value in domains[cell].without(seen_givens[cell]).iter() {
            if sightings[slot(cell, value)] > 1 {
                continue;
            } else if meter.check().is_err() {
                return completing;
            }
            solver.set_budget(meter.rest());
            let answer = solver.answer(&puzzle.clone().with_given(cell, value), Goal::Unique);
            completing.extend((answer.status() == Status::Unique).then_some((cell, value)));
            for solution in answer.solution().into_iter().chain(answer.second_solution()) {
                if solutions.insert(solution.clone()) {
                    solution.entries().for_each(|(cell, value)| sightings[slot(cell, value)] += 1);
                }
            }
        }
    }
    completing
}

pub(super) fn fingerprint(form: &Grid) -> u64 {
    let mut hasher = DefaultHasher::new();
    form.hash(&mut hasher);
    hasher.finish()
}

pub(super) fn without(grid: &Grid, cells: &[usize]) -> Grid {
    let mut rest = grid.clone();
    cells.iter().for_each(|&cell| rest.set(cell, 0));
    rest
}

/// Removes two clues and adds one that breaks no rule, all at random.
pub(super) fn begin_wide_move(rules: &Arc<Rules>, grid: &Grid, rng: &mut Rng) -> Option<Grid> {
    let rest = Puzzle::from_parts(rules.clone(), without(grid, &grid.entries().map(|(cell, _)| cell).sample(rng, 2)));
    let cell = (0..rules.cells()).filter(|&cell| rest.grid()[cell] == 0).choose(rng)?;
    let all = (1..=rules.side() as u8).map(|value| rest.clone().with_given(cell, value));
    Some(all.filter(|puzzle| puzzle.clashes().is_empty()).choose(rng)?.grid().clone())
}
