//! The search for puzzles with few clues, by trading clues for others.
//!
//! A move {-m,+n} removes m clues and adds n. The hunt keeps a pool of minimal puzzles for each
//! number of clues, and always works on the lowest pool that has any: {-1,+1} fills that pool,
//! {-2,+1} feeds the one below, and {-2,+2} looks further around the puzzles already found.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::moves::{Moves, Reached, begin_wide_move, fingerprint, form, without};
use super::{GenerateError, Generated, Generator, Recipe};
use crate::model::Grid;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::Solver;
use crate::util::budget::{Budget, Cancel, Meter};
use crate::util::rng::{self, Rng};
use crate::util::{parallel, sorting};

/// The steps of a round, which run side by side. It is fixed, so that threads change nothing.
const STEPS_A_ROUND: usize = 8;
/// Past this, a new puzzle takes the place of a random one.
const LARGEST_POOL: usize = 50_000;
/// The random {-2,+2} moves begun in one step, about as many as the pairs in a {-2,+1} step.
const WIDE_MOVES: usize = 150;
/// How many puzzles are generated when the pools are empty.
const FRESH_PUZZLES: u64 = 256;
/// Without the vector engine a move takes far longer, so a step makes only a sample of this many.
const MOVES_UNDER_OTHER_RULES: usize = 40;

/// A seeded search for minimal puzzles with at most some number of clues.
///
/// ```
/// let mut hunt = ninefold::generate::Hunt::new(20, 1)?;
/// let found = std::iter::repeat_with(|| hunt.round()).flatten().next().unwrap();
/// assert!(found.clues() <= 20);
/// # Ok::<(), ninefold::generate::GenerateError>(())
/// ```
pub struct Hunt {
    /// The most clues of a find. If the hunt is after records, it is one less than the fewest so far, and `None` once
    /// that is 0.
    target: Option<usize>,
    is_after_records: bool,
    moves: Moves,
    /// How the steps of a round are shared among threads.
    map: StepMap,
    rng: Rng,
    generator: Generator,
    /// How many puzzles the generator has been asked for.
    generated: u64,
    /// The puzzles not yet worked on, by number of clues.
    pools: BTreeMap<usize, Vec<Grid>>,
    /// A hash of each minlex form met.
    seen: HashSet<u64>,
    /// The puzzles that have reached the target, from which {-2,+2} moves start.
    found: Vec<Grid>,
    fewest_clues: Option<usize>,
    /// The best of the proper puzzles that there was no time to make minimal.
    unfinished: Option<Puzzle>,
    failure: Option<GenerateError>,
    steps: u64,
}

/// The grids that one step tries to complete with one more clue.
type Step = Vec<Grid>;
type Outcomes = Result<Vec<Reached>, GenerateError>;
type StepMap = fn(usize, &(dyn Fn(usize) -> Outcomes + Sync)) -> Vec<Outcomes>;

impl Hunt {
    /// A hunt for classic puzzles with at most `clues` clues, which starts from generated ones.
    pub fn new(clues: usize, seed: u64) -> Result<Self, GenerateError> {
        Self::under(Rules::classic(), Some(clues), seed)
    }

    /// A hunt under any rules on an ordinary square. With no number of `clues`, a find is a puzzle that has fewer than any before it.
    pub fn under(rules: Arc<Rules>, clues: Option<usize>, seed: u64) -> Result<Self, GenerateError> {
        rules.require_ordinary("a hunt").map_err(GenerateError::Impossible)?;
        let recipe = Recipe::new(rules.clone());
        // The generator knows how few clues are too few.
        Generator::new(Recipe { clues: clues.map(|clues| clues.min(rules.cells())), ..recipe.clone() }, seed)?;
        Ok(Self {
            target: clues.or(Some(usize::MAX)),
            is_after_records: clues.is_none(),
            moves: Moves::new(rules)?,
            map: parallel::map,
            rng: rng::seeded(seed),
            generator: Generator::new(recipe, seed)?,
            generated: 0,
            pools: BTreeMap::new(),
            seen: HashSet::new(),
            found: Vec::new(),
            fewest_clues: None,
            unfinished: None,
            failure: None,
            steps: 0,
        })
    }

    /// Cuts a round short when `cancel` is raised. What it has found is still returned.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        self.with_meter(Budget { timeout: None, cancel: Some(cancel) }.start())
    }

    /// Cuts a round short when `meter` runs out, in place of any earlier limit. On a large grid a round can take minutes.
    pub fn with_meter(mut self, meter: Meter) -> Self {
        self.moves.meter = meter;
        self
    }

    /// Keeps to the calling thread, unless that is in a pool.
    pub(crate) fn in_pool_only(self) -> Self {
        Self { map: parallel::map_in_pool, ..self }
    }

    /// Adds a proper puzzle under the hunt's rules to start from. It is never reported as a find.
    pub fn start_from(&mut self, puzzle: &Puzzle) -> Result<(), GenerateError> {
        self.start_from_all(std::slice::from_ref(puzzle)).map_err(|(_, error)| error)
    }

    /// As [`Hunt::start_from`], but much faster for many. An error comes with the place of its puzzle.
    pub(crate) fn start_from_all(&mut self, puzzles: &[Puzzle]) -> Result<(), (usize, GenerateError)> {
        for (puzzle, minimal) in puzzles.iter().zip(self.moves.minimal_starts(puzzles)?) {
            self.admit(form(&minimal));
            if minimal != *puzzle {
                self.seen.insert(fingerprint(&form(puzzle)));
            }
        }
        Ok(())
    }

    /// Takes a few steps, on the threads of the current rayon pool, and gives the puzzles that they found: each minimal,
    /// in minlex form if it has one, and different from all before.
    pub fn round(&mut self) -> Vec<Puzzle> {
        let outcomes = if !self.pools.is_empty() {
            let steps: Vec<_> = (0..STEPS_A_ROUND).filter_map(|turn| self.plan(turn)).collect();
            let moves = &self.moves;
            (self.map)(steps.len(), &|index| Ok(moves.complete(&steps[index])))
        } else if self.moves.rules.is_classic() {
            self.generated += FRESH_PUZZLES;
            let made = self.generator.make_many(self.generated - FRESH_PUZZLES..self.generated);
            vec![Ok(made.iter().flatten().map(|made| Reached::Minimal(form(&made.puzzle))).collect())]
        } else {
            let (seed, moves) = (self.rng.random(), &self.moves);
            (self.map)(STEPS_A_ROUND, &|index| moves.dig_afresh(rng::derive(seed, index as u64)))
        };
        self.steps += STEPS_A_ROUND as u64;
        let mut finds = Vec::new();
        self.failure = outcomes.iter().find_map(|outcome| outcome.as_ref().err().cloned());
        for reached in outcomes.into_iter().flatten().flatten() {
            match reached {
                Reached::Minimal(form) => {
                    let is_wanted = Some(form.filled()) <= self.target;
                    if self.admit(form.clone()) && is_wanted {
                        finds.push(Puzzle::from_parts(self.moves.rules.clone(), form));
                    }
                }
                Reached::Unfinished(puzzle) => {
                    self.unfinished = self.unfinished.take().into_iter().chain([puzzle]).min_by_key(Puzzle::clues);
                }
            }
        }
        finds
    }

    /// Why the hunt can never find a puzzle, once a round has shown that: no grid obeys its rules.
    pub fn failure(&self) -> Option<&GenerateError> {
        self.failure.as_ref()
    }

    pub(crate) fn best_unfinished(&self) -> Option<Puzzle> {
        self.unfinished.clone()
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The fewest clues of any puzzle met so far.
    pub fn fewest_clues(&self) -> Option<usize> {
        self.fewest_clues
    }

    /// Puts a minlex form in its pool, and says whether it is new.
    fn admit(&mut self, form: Grid) -> bool {
        if !self.seen.insert(fingerprint(&form)) {
            return false;
        }
        let clues = form.filled();
        self.fewest_clues = Some(self.fewest_clues.map_or(clues, |fewest| fewest.min(clues)));
        let pool = self.pools.entry(clues).or_default();
        if pool.len() == LARGEST_POOL {
            take_random(pool, &mut self.rng);
        }
        if self.is_after_records && Some(clues) <= self.target {
            (self.target, self.found) = (clues.checked_sub(1), Vec::new());
        }
        let is_record = self.is_after_records && Some(clues) == self.fewest_clues;
        if (is_record || Some(clues) <= self.target) && self.found.len() < LARGEST_POOL {
            self.found.push(form.clone());
        }
        pool.push(form);
        true
    }

    /// Chooses a puzzle, and begins the moves of a round's step number `turn` from it.
    fn plan(&mut self, turn: usize) -> Option<Step> {
        let mut pool = self.pools.first_entry()?;
        let is_above_target = Some(*pool.key()) > self.target;
        let rules = &self.moves.rules;
        // With no puzzle at the target left to work on, a round's first step looks around an earlier find.
        if let Some(grid) = self.found.choose(&mut self.rng).filter(|_| turn == 0 && is_above_target) {
            let moves = if rules.is_classic() { WIDE_MOVES } else { MOVES_UNDER_OTHER_RULES };
            return Some((0..moves).filter_map(|_| begin_wide_move(rules, grid, &mut self.rng)).collect());
        }
        let grid = take_random(pool.get_mut(), &mut self.rng);
        if pool.get().is_empty() {
            pool.remove();
        }
        let cells: Vec<_> = grid.entries().map(|(cell, _)| cell).collect();
        // A pair of one cell with itself is a {-1,+1} move. At the target, no other move is made.
        let pairs =
            cells.iter().enumerate().flat_map(|(at, &first)| cells[..=at].iter().map(move |&second| [first, second]));
        let mut wanted: Vec<_> = pairs.filter(|[first, second]| first == second || is_above_target).collect();
        if !rules.is_classic() {
            // {-1,+1} moves keep the pool filled, so they come first.
            wanted.shuffle(&mut self.rng);
            sorting::sort_by_key(&mut wanted, |[first, second]| first != second);
            wanted.truncate(MOVES_UNDER_OTHER_RULES);
        }
        Some(wanted.iter().map(|pair| without(&grid, pair)).collect())
    }
}

/// The first puzzle of a hunt that has exactly `clues` clues, in a random form.
pub(super) fn one(clues: usize, seed: u64, budget: &Budget) -> Result<Generated, GenerateError> {
    let meter = budget.start();
    let mut hunt = Hunt::new(clues, seed)?;
    // The caller has threads of its own.
    hunt.map = |count, step| (0..count).map(step).collect();
    loop {
        let mut exact = hunt.round().into_iter().filter(|puzzle| puzzle.clues() == clues);
        if let Some(puzzle) = exact.find_map(|puzzle| puzzle.shuffled(seed))
            && let Some(solution) = Solver::auto().solve(&puzzle).solution().cloned()
        {
            return Ok(Generated { puzzle, solution });
        }
        meter.check().map_err(|limit| GenerateError::NotReached {
            cause: limit.into(),
            reached: super::clues_reached(hunt.fewest_clues),
        })?;
    }
}

fn take_random(pool: &mut Vec<Grid>, rng: &mut Rng) -> Grid {
    pool.swap_remove(rng.random_range(0..pool.len() as u32) as usize)
}
