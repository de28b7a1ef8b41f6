//! New puzzles: a random full grid, with clues removed.

mod distinct;
mod full_grid;
mod grading;
mod hunt;
mod marks;
mod moves;
mod pattern;
mod rating_hunt;
mod recipe;

use std::ops::Range;
use std::time::{Duration, Instant};

pub use distinct::Distinct;
use full_grid::{Filler, Unfilled};
use grading::{Grading, Reached};
pub use hunt::Hunt;
pub use marks::Marks;
use pattern::PatternSearch;
pub use rating_hunt::{RatedPuzzle, RatingHunt};
pub use recipe::{Order, Recipe};

use crate::analysis::dig::{Dig, dig_all};
use crate::analysis::{Undecided, UniquenessOracle};
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::util::rng::{self, Rng};

/// McGuire, Tugemann and Civario (2014) showed that no 16 clues fix a classic grid.
const FEWEST_CLASSIC_CLUES: usize = 17;
/// Up to 4x4 there are so few puzzles that this many tries meet every grade that there is.
const TRIES_ON_A_TINY_GRID: usize = 5000;

/// After this many repeats in a row, a recipe is taken to have no more puzzles.
pub(crate) const MOST_REPEATS: u64 = 2000;

/// A new puzzle, and the grid that it was dug from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// A solution: the only one, if the recipe asks for that.
    pub solution: Grid,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle can meet the recipe.
    #[error("{0}")]
    Impossible(String),
    /// The search ended first.
    #[error("{cause}; {reached}")]
    #[non_exhaustive]
    NotReached {
        /// What ended it.
        cause: Undecided,
        /// How near it came, in words.
        reached: String,
    },
}

fn clues_reached(fewest: Option<usize>) -> String {
    fewest.map_or("no full grid was found".to_owned(), |clues| format!("the fewest clues reached were {clues}"))
}

/// Makes puzzles to one recipe. Puzzle `i` of a seed is the same on every machine, whatever else
/// is made with it.
///
/// ```
/// use ninefold::generate::{Generator, Recipe};
///
/// let mut recipe = Recipe::new(ninefold::Rules::classic());
/// recipe.clues = Some(30);
/// assert_eq!(Generator::new(recipe, 7)?.make(0)?.puzzle.clues(), 30);
/// # Ok::<(), ninefold::generate::GenerateError>(())
/// ```
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    orbits: Vec<Vec<usize>>,
    filler: Filler,
    oracle: UniquenessOracle,
    grading: Grading,
}

/// The search for one puzzle, over as many grids as it takes.
struct Attempts {
    rng: Rng,
    spent: Duration,
    /// The grids dug so far.
    count: usize,
    fewest_clues: Option<usize>,
    reached: Reached,
    result: Option<Result<Generated, GenerateError>>,
}

impl Generator {
    /// Fails at once on a recipe that is known to be out of reach.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self, GenerateError> {
        let orbits = recipe.symmetry.orbits(recipe.rules.board());
        recipe.check(&orbits).map_err(GenerateError::Impossible)?;
        let solver = Solver::new("auto").map_err(|error| GenerateError::Impossible(error.to_string()))?;
        let oracle = UniquenessOracle::new(solver, recipe.ceiling());
        Ok(Self { filler: Filler::new(&recipe), recipe, seed, orbits, oracle, grading: Grading::new() })
    }

    /// The puzzle with this index.
    pub fn make(&mut self, index: u64) -> Result<Generated, GenerateError> {
        self.make_many(index..index + 1).pop().expect("each index has a result")
    }

    /// The puzzles with these indexes. Classic puzzles come many times faster in hundreds. Two may
    /// be alike: see [`Generator::make_distinct`].
    pub fn make_many(&mut self, indexes: Range<u64>) -> Vec<Result<Generated, GenerateError>> {
        if let Some(clues) = self.recipe.clues.filter(|_| self.recipe.needs_hunt()) {
            return indexes.map(|index| hunt::one(clues, rng::derive(self.seed, index), &self.recipe.budget)).collect();
        }
        if let Some(cells) = &self.recipe.pattern {
            let fill = |index| {
                PatternSearch::new(&self.recipe, &mut self.grading, rng::derive(self.seed, index))
                    .run(cells, &mut self.filler)
            };
            return indexes.map(fill).collect();
        }
        let mut all: Vec<_> = indexes.map(|index| Attempts::new(rng::derive(self.seed, index))).collect();
        while all.iter().any(|attempts| attempts.result.is_none()) {
            self.attempt(all.iter_mut().filter(|attempts| attempts.result.is_none()));
        }
        all.into_iter().filter_map(|attempts| attempts.result).collect()
    }

    /// The first `count` puzzles of which no two are alike, as `ninefold generate` makes them.
    pub fn make_distinct(&mut self, count: usize) -> Result<Vec<Generated>, GenerateError> {
        let mut distinct = Distinct::default();
        let mut puzzles = Vec::new();
        // The next index to make, and the repeats since the last new puzzle.
        let (mut next, mut repeats) = (0, 0);
        while puzzles.len() < count {
            let indexes = next..next + self.recipe.batch().min((count - puzzles.len()) as u64);
            next = indexes.end;
            for made in self.make_many(indexes) {
                let made = Some(made?).filter(|made| distinct.admits(&made.puzzle, &self.recipe));
                repeats = if made.is_some() { 0 } else { repeats + 1 };
                puzzles.extend(made);
            }
            if repeats >= MOST_REPEATS {
                return Err(GenerateError::Impossible(format!("only {} came out different", puzzles.len())));
            }
        }
        Ok(puzzles)
    }

    /// Fills and digs one more grid for each search that has no result yet.
    fn attempt<'a>(&mut self, unfinished: impl Iterator<Item = &'a mut Attempts>) {
        let Self { recipe, orbits, filler, oracle, grading, .. } = self;
        let (mut digs, mut owners) = (Vec::new(), Vec::new());
        for attempts in unfinished {
            let started = Instant::now();
            match filler.fill(&mut attempts.rng, &mut recipe.budget.less(attempts.spent).start()) {
                Ok(full) => {
                    let mut dig = plan(recipe, full.clone(), orbits, &mut attempts.rng);
                    dig.spent = attempts.spent + started.elapsed();
                    digs.push(dig);
                    owners.push((attempts, recipe.rules.board().refitted(full.grid(), 1)));
                }
                Err(Unfilled::Impossible(error)) => attempts.result = Some(Err(error)),
                Err(Unfilled::Limit(limit)) => attempts.give_up(recipe, limit.into()),
            }
        }
        match (recipe.unique, recipe.level.filter(|_| recipe.climbs())) {
            (false, _) => digs.iter_mut().for_each(Dig::remove_blindly),
            // Level 1 has a digging of its own, in `Attempts::finish`.
            (true, Some(1)) => {}
            (true, _) => dig_all(&mut digs, oracle, &recipe.budget),
        }
        for (dig, (attempts, solution)) in digs.into_iter().zip(owners) {
            let started = Instant::now();
            attempts.spent = dig.spent;
            attempts.count += 1;
            match attempts.finish(recipe, grading, orbits, dig, solution) {
                Ok(None) if recipe.rules.side() <= 4 && attempts.count >= TRIES_ON_A_TINY_GRID => {
                    attempts
                        .give_up(recipe, Undecided::Failed(format!("none of {TRIES_ON_A_TINY_GRID} puzzles fitted")));
                }
                Ok(made) => attempts.result = made.map(Ok),
                Err(cause) => attempts.give_up(recipe, cause),
            }
            attempts.spent += started.elapsed();
        }
    }
}

/// A dig in the recipe's order, down to its number of clues.
fn plan<'a>(recipe: &Recipe, puzzle: Puzzle, orbits: &'a [Vec<usize>], rng: &mut Rng) -> Dig<'a> {
    let mut dig = Dig::new(puzzle, orbits, recipe.clues.unwrap_or(0), rng);
    if recipe.order != Order::Random {
        dig.order_by(|cell| recipe.order.turn(cell, recipe.rules.side()));
    }
    // Extra cells are a rule's working, which a puzzle should give away only where it must.
    let board = recipe.rules.board();
    if !board.extra_cells().is_empty() {
        dig.order_by(|cell| board.is_in_grid(Cell::at(cell, board.side())).then_some(0));
    }
    dig
}

impl Attempts {
    fn new(seed: u64) -> Self {
        Self {
            rng: rng::seeded(seed),
            spent: Duration::ZERO,
            count: 0,
            fewest_clues: None,
            reached: Reached::default(),
            result: None,
        }
    }

    /// The puzzle, once any digging by level is done, if it is all that the recipe asks.
    fn finish(
        &mut self,
        recipe: &Recipe,
        grading: &mut Grading,
        orbits: &[Vec<usize>],
        mut dig: Dig<'_>,
        solution: Grid,
    ) -> Result<Option<Generated>, Undecided> {
        let meter = &mut recipe.budget.less(self.spent).start();
        self.fewest_clues = Some(dig.puzzle.clues().min(self.fewest_clues.unwrap_or(usize::MAX)));
        // A dig that was cut short will do only if it had already reached the clues asked for.
        if let Some(cause) = dig.cut_short.take().filter(|_| recipe.clues != Some(dig.puzzle.clues())) {
            return Err(cause);
        }
        match recipe.level.filter(|_| recipe.climbs()) {
            Some(1) => Grading::dig_easiest(&mut dig, meter)?,
            Some(level @ 3..) => {
                let mut further = plan(recipe, dig.puzzle.clone(), orbits, &mut self.rng);
                grading.climb(&mut further, &solution, level, meter)?;
                dig.puzzle = further.puzzle;
            }
            _ => {}
        }
        let made = Generated { puzzle: dig.puzzle, solution };
        let fits = recipe.clues.is_none_or(|clues| clues == made.puzzle.clues())
            && grading.fits(recipe, &made, &mut self.reached, meter)?;
        Ok(fits.then_some(made))
    }

    fn give_up(&mut self, recipe: &Recipe, cause: Undecided) {
        let reached = self.reached.in_words(recipe).unwrap_or_else(|| clues_reached(self.fewest_clues));
        self.result = Some(Err(GenerateError::NotReached { cause, reached }));
    }
}
