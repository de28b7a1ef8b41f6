//! The search for hard puzzles, by trading clues for others.
//!
//! A puzzle's neighbours are mostly about as hard as it is, so the hunt always goes on from the most promising puzzle
//! that it has met. A rating takes far longer than a move. So a new puzzle is judged by how it resists trial and error,
//! and by the rating of the one it came from, and is rated only when its turn comes.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::RngExt;

use super::GenerateError;
use super::moves::{Moves, Reached, begin_wide_move, fingerprint, form, without};
use crate::analysis::grade::rate;
use crate::model::Grid;
use crate::puzzle::{Puzzle, Rules};
use crate::techniques::{CandidateGrid, Repertoire};
use crate::util::budget::{Limit, Meter};
use crate::util::parallel;
use crate::util::rng::{self, Rng};

/// The steps of a round, which run side by side. It is fixed, so that threads change nothing.
const STEPS_A_ROUND: usize = 8;
/// Past this, the least promising puzzles are forgotten.
const LARGEST_POOL: usize = 50_000;
/// A climb often ends on a plateau. After this many steps with no find and no gain, the hunt starts afresh. A higher
/// plateau took longer to reach, so the square of its height in tenths above 9.0 is added.
const PATIENCE: u64 = 48;
/// The random {-2,+2} moves begun in one step, beside every {-1,+1} move.
const WIDE_MOVES: usize = 30;
/// What each tenth above 9.0 in a rating adds to the promise of a puzzle's neighbours.
const WORTH_OF_A_TENTH: usize = 10;
/// Few puzzles that trials of depth 1 solve are rated this high.
const RARE_AT_DEPTH_ONE: f64 = 9.5;

/// A puzzle, and its rating on Sudoku Explainer's scale.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RatedPuzzle {
    /// It is minimal, and in minlex form if it has one.
    pub puzzle: Puzzle,
    /// As a [`Grader`](crate::grade::Grader) gives it. It is never a bound.
    pub rating: f64,
}

/// A seeded search for minimal puzzles whose rating is in a range.
///
/// ```
/// let mut hunt = ninefold::generate::RatingHunt::new(ninefold::Rules::classic(), 8.5..=12.0, 1)?;
/// let found = std::iter::repeat_with(|| hunt.round()).flatten().next().unwrap();
/// assert!(found.rating >= 8.5 && hunt.hardest().unwrap().rating >= found.rating);
/// # Ok::<(), ninefold::generate::GenerateError>(())
/// ```
pub struct RatingHunt {
    wanted: RangeInclusive<f64>,
    moves: Moves,
    rng: Rng,
    /// The puzzles not yet worked on, the most promising last.
    pool: BTreeSet<Prospect>,
    /// A hash of each minlex form met.
    seen: HashSet<u64>,
    hardest: Option<RatedPuzzle>,
    failure: Option<GenerateError>,
    steps: u64,
    /// The greatest promise since the last fresh start, and the last step that raised it or gave a find.
    peak: (usize, u64),
}

/// A puzzle that waits for its turn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    promise: usize,
    grid: Grid,
    solution: Grid,
    /// The tenths above 9.0 in the rating of the puzzle that it came from.
    height: u8,
    /// Whether the user gave it.
    is_start: bool,
}

/// What one step gives: the puzzle that it worked on, unless that was the user's, and new ones.
type Outcome = (Option<RatedPuzzle>, Vec<Prospect>);

impl RatingHunt {
    /// A hunt under rules that only make cells differ, on a square of up to 9x9. It starts from generated puzzles.
    pub fn new(rules: Arc<Rules>, wanted: RangeInclusive<f64>, seed: u64) -> Result<Self, GenerateError> {
        Self::check(&rules).map_err(GenerateError::Impossible)?;
        let moves = Moves::new(rules)?;
        if !(1.0..).contains(wanted.end()) || wanted.is_empty() {
            return Err(GenerateError::Impossible("no puzzle has such a rating: the least is 1.0".to_owned()));
        }
        let (pool, seen) = Default::default();
        Ok(Self {
            wanted,
            moves,
            rng: rng::seeded(seed),
            pool,
            seen,
            hardest: None,
            failure: None,
            steps: 0,
            peak: (0, 0),
        })
    }

    /// Only where chains are nested do the hardest puzzles have a rating.
    pub(super) fn check(rules: &Arc<Rules>) -> Result<(), String> {
        rules.require_ordinary("a hunt")?;
        let limit = "a hunt by rating needs a grid of up to 9x9 whose rules only make cells differ";
        CandidateGrid::new(&Puzzle::empty(rules.clone())).allows_nesting().then_some(()).ok_or_else(|| limit.to_owned())
    }

    /// Cuts a round short when `meter` runs out. What it has found is still returned.
    pub fn with_meter(mut self, meter: Meter) -> Self {
        self.moves.meter = meter;
        self
    }

    /// Adds a proper puzzle under the hunt's rules to start from. It is never reported, as a find or as the hardest.
    pub fn start_from(&mut self, puzzle: &Puzzle) -> Result<(), GenerateError> {
        self.start_from_all(std::slice::from_ref(puzzle)).map_err(|(_, error)| error)
    }

    /// As [`RatingHunt::start_from`], but faster for many. An error comes with the place of its puzzle.
    pub(crate) fn start_from_all(&mut self, puzzles: &[Puzzle]) -> Result<(), (usize, GenerateError)> {
        for (puzzle, minimal) in puzzles.iter().zip(self.moves.minimal_starts(puzzles)?) {
            // Nothing is known of its rating, so it is taken to be as hard as is wanted.
            let prospect = self.prospect(form(&minimal), Some(*self.wanted.start()));
            prospect.into_iter().for_each(|prospect| self.admit(Prospect { is_start: true, ..prospect }));
            self.seen.insert(fingerprint(&form(puzzle)));
        }
        Ok(())
    }

    /// Takes a few steps, on the threads of the current rayon pool, and gives the puzzles in the range that they met.
    /// Each is different from all before.
    pub fn round(&mut self) -> Vec<RatedPuzzle> {
        let height = self.pool.last().map_or(0, |best| u64::from(best.height));
        if self.steps > self.peak.1 + PATIENCE + height * height {
            self.pool.retain(|prospect| prospect.is_start);
            self.peak = (0, self.steps);
        }
        let seed = self.rng.random();
        let turns: Vec<_> = (0..STEPS_A_ROUND).map(|_| self.pool.pop_last()).collect();
        let outcomes = parallel::map(STEPS_A_ROUND, &|turn| match &turns[turn] {
            Some(prospect) => Ok(self.work_on(prospect, turn == 0, rng::derive(seed, turn as u64)).unwrap_or_default()),
            None if turns[0].is_some() => Ok(Outcome::default()),
            None => Ok((None, self.prospects(self.moves.dig_afresh(rng::derive(seed, turn as u64))?, None))),
        });
        self.steps += STEPS_A_ROUND as u64;
        self.failure = outcomes.iter().find_map(|outcome: &Result<_, GenerateError>| outcome.as_ref().err().cloned());
        let mut finds = Vec::new();
        for (rated, prospects) in outcomes.into_iter().flatten() {
            prospects.into_iter().for_each(|prospect| self.admit(prospect));
            let Some(rated) = rated else { continue };
            if self.hardest.as_ref().is_none_or(|hardest| rated.rating > hardest.rating) {
                self.hardest = Some(rated.clone());
            }
            finds.extend(self.wanted.contains(&rated.rating).then_some(rated));
        }
        let promise = self.pool.last().map_or(0, |best| best.promise);
        if promise > self.peak.0 || !finds.is_empty() {
            self.peak = (promise.max(self.peak.0), self.steps);
        }
        finds
    }

    /// The hardest puzzle rated so far, whether or not it is in the range.
    pub fn hardest(&self) -> Option<&RatedPuzzle> {
        self.hardest.as_ref()
    }

    /// Why the hunt can never find a puzzle, once a round has shown that: no grid obeys its rules.
    pub fn failure(&self) -> Option<&GenerateError> {
        self.failure.as_ref()
    }

    /// The steps taken so far. Each takes one puzzle, and makes its neighbours.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    fn admit(&mut self, prospect: Prospect) {
        if self.seen.insert(fingerprint(&prospect.grid)) {
            self.pool.insert(prospect);
            if self.pool.len() > LARGEST_POOL {
                self.pool.pop_first();
            }
        }
    }

    fn work_on(&self, prospect: &Prospect, is_foremost: bool, seed: u64) -> Result<Outcome, Limit> {
        let (Prospect { grid, solution, is_start, .. }, rules) = (prospect, &self.moves.rules);
        let (puzzle, meter) = (Puzzle::from_parts(rules.clone(), grid.clone()), &mut self.moves.meter.clone());
        let is_deep = CandidateGrid::new(&puzzle).trial_depth(solution, 1, meter)?.is_none();
        let mut rating = None;
        // The foremost puzzle is always rated, so that there is a hardest to report.
        if is_deep || is_foremost || *self.wanted.start() < RARE_AT_DEPTH_ONE {
            let rated = rate(&puzzle, solution, Repertoire::Sukaku, u16::MAX, meter);
            rated.cut_short.map_or(Ok(()), Err)?;
            rating = (!rated.is_bound).then_some(f64::from(rated.tenths) / 10.0);
        }
        let mut prospects = Vec::new();
        // The neighbours of a puzzle that is too hard would lead further from the range.
        if rating.is_none_or(|rating| rating <= *self.wanted.end()) {
            let mut rng = rng::seeded(seed);
            let mut begun: Vec<_> = grid.entries().map(|(cell, _)| without(grid, &[cell])).collect();
            begun.extend((0..WIDE_MOVES).filter_map(|_| begin_wide_move(rules, grid, &mut rng)));
            prospects = self.prospects(self.moves.complete(&begun), rating.filter(|_| is_deep));
        }
        Ok((rating.filter(|_| !is_start).map(|rating| RatedPuzzle { puzzle, rating }), prospects))
    }

    /// The new ones among the puzzles reached from one, whose `rating` is given if it needs trials deeper than 1.
    fn prospects(&self, reached: Vec<Reached>, rating: Option<f64>) -> Vec<Prospect> {
        let is_new = |grid: &Grid| !self.seen.contains(&fingerprint(grid));
        let forms: BTreeSet<_> = reached.into_iter().filter_map(Reached::minimal).filter(is_new).collect();
        forms.into_iter().filter_map(|grid| self.prospect(grid, rating)).collect()
    }

    /// `None` if the time has run out.
    fn prospect(&self, grid: Grid, rating_of_origin: Option<f64>) -> Option<Prospect> {
        let puzzle = Puzzle::from_parts(self.moves.rules.clone(), grid.clone());
        let solution = self.moves.analyst().only_solution(&puzzle).ok()?;
        let resistance = CandidateGrid::new(&puzzle).resistance(&solution, &mut self.moves.meter.clone()).ok()?;
        let height = rating_of_origin.map_or(0, |rating| ((rating - 9.0) * 10.0).round() as u8);
        let promise = resistance + WORTH_OF_A_TENTH * usize::from(height);
        Some(Prospect { promise, grid, solution, height, is_start: false })
    }
}
