//! The level, from four factors. Each is a count or the fixpoint of some rules, and so is the same
//! for every equivalent form of a puzzle.

use serde::Serialize;

use crate::analysis::Propagator;
use crate::constraint::Role;
use crate::cp::Scheme;
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::techniques::{CandidateGrid, patterns_solve};
use crate::util::budget::{Limit, Meter};

pub(crate) const NAMES: [&str; 5] = ["extremely easy", "easy", "medium", "difficult", "evil"];
/// In hundredths: givens, fewest givens in a line, techniques, search.
const WEIGHTS: [u32; 4] = [10, 5, 65, 20];
/// For a 9x9, the fewest givens, and the fewest in a line, that score 1, 2, 3 and 4.
const GIVENS: [f64; 4] = [50.0, 36.0, 32.0, 28.0];
const IN_A_LINE: [f64; 4] = [5.0, 4.0, 3.0, 2.0];
/// The most guesses that score 1, 2, 3 and 4.
const GUESSES: [f64; 4] = [0.0, 2.0, 3.0, 6.0];

/// One measure of a puzzle, and its score from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Factor {
    /// What was measured.
    pub value: f64,
    /// From 1 to 5.
    pub score: u8,
}

impl Factor {
    /// Scores 1, and one more for each of the floors that the value is below.
    fn by_floors(value: f64, floors: [f64; 4]) -> Self {
        Self { value, score: 1 + floors.iter().filter(|&&floor| value < floor).count() as u8 }
    }

    /// Scores 1, and one more for each of the ceilings that the value is above.
    fn by_ceilings(value: f64, ceilings: [f64; 4]) -> Self {
        Self { value, score: 1 + ceilings.iter().filter(|&&ceiling| value > ceiling).count() as u8 }
    }
}

/// A level and its factors.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The weighted mean of the scores, rounded.
    #[serde(skip)]
    pub level: u8,
    /// The number of givens.
    pub givens: Factor,
    /// The fewest givens in any row or column.
    pub fewest_in_line: Factor,
    /// 1 for hidden singles in boxes, 2 for all singles, 3 for intersections and subsets, 4 for
    /// fish and wings, and 5 for more.
    pub techniques: Factor,
    /// The cells that one must expect to guess in, one at a time, before singles finish the grid.
    pub search: Factor,
}

impl Level {
    /// From `extremely easy` to `evil`.
    pub fn name(&self) -> &'static str {
        NAMES[usize::from(self.level) - 1]
    }

    pub(crate) fn parse(text: &str) -> Result<u8, String> {
        let spaced = text.replace('-', " ");
        let named = NAMES.iter().position(|name| name.eq_ignore_ascii_case(&spaced)).map(|at| at as u8 + 1);
        let level = named.or(text.parse().ok()).filter(|level| (1..=5).contains(level));
        level.ok_or_else(|| format!("a level is from 1 to 5, or one of {}", NAMES.join(", ")))
    }
}

/// The share of a grid that a minimal puzzle fills grows with the side: 30% at 9x9, 43% at 25x25.
fn minimal_share(side: usize) -> f64 {
    (0.3 + 0.008 * (side as f64 - 9.0)).min(0.55)
}

/// The givens that leave a grid of this side as open as `classic` givens leave a 9x9.
pub(crate) fn givens_like(classic: f64, side: usize) -> f64 {
    let blanks = (1.0 - classic / 81.0) * (1.0 - minimal_share(side)) / (1.0 - minimal_share(9));
    // Rounding error must not move a 9x9's own thresholds.
    (1.0 - blanks) * (side * side) as f64 - 1e-6
}

/// The fewest givens in any row or column.
fn fewest_in_a_line(puzzle: &Puzzle) -> usize {
    let lines = puzzle.rules().groups().filter(|(_, role)| matches!(role, Role::Row | Role::Column));
    lines.map(|(cells, _)| cells.iter().filter(|&&cell| puzzle.grid()[cell] != 0).count()).min().unwrap_or(0)
}

/// Works out levels. It keeps its propagators from one puzzle to the next.
pub(crate) struct Leveller {
    singles: Propagator,
    subsets: Propagator,
}

impl Leveller {
    pub fn new() -> Self {
        Self { singles: Propagator::new(Scheme::SINGLES), subsets: Propagator::new(Scheme::SUBSETS) }
    }

    pub fn level(&mut self, puzzle: &Puzzle, solution: &Grid, meter: &mut Meter) -> Result<Level, Limit> {
        // Any board is taken as so many square grids of its values.
        let side = puzzle.rules().value_count();
        let grids = puzzle.rules().board().cells().count() as f64 / (side * side) as f64;
        let givens = Factor::by_floors(puzzle.clues() as f64, GIVENS.map(|floor| givens_like(floor, side) * grids));
        let line_floors = IN_A_LINE.map(|floor| givens_like(9.0 * floor, side) / side as f64);
        let fewest_in_line = Factor::by_floors(fewest_in_a_line(puzzle) as f64, line_floors);
        let tier = self.tier(puzzle, meter)?;
        let techniques = Factor { value: tier.into(), score: tier };
        let search = Factor::by_ceilings(self.guesses(puzzle, solution, meter)?, GUESSES);

        let factors = [givens, fewest_in_line, techniques, search];
        let hundredths: u32 =
            factors.iter().zip(WEIGHTS).map(|(factor, weight)| weight * u32::from(factor.score)).sum();
        Ok(Level { level: ((hundredths + 50) / 100) as u8, givens, fewest_in_line, techniques, search })
    }

    /// The score of [`Level::techniques`].
    fn tier(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Result<u8, Limit> {
        if self.singles.solves(puzzle, meter)? {
            return Ok(if CandidateGrid::new(puzzle).fills_at_a_glance() { 1 } else { 2 });
        }
        let left = self.subsets.run_on(puzzle, meter)?;
        if left.is_solved() {
            return Ok(3);
        }
        let mut grid = CandidateGrid::new(&puzzle.with_grid(left.grid()));
        left.candidates().iter().enumerate().for_each(|(cell, &values)| grid.keep(cell, values));
        Ok(if patterns_solve(&mut grid, meter)? { 4 } else { 5 })
    }

    /// The number of cells that singles leave open, divided by the number of those that are backdoors: cells whose
    /// value would let singles finish.
    fn guesses(&mut self, puzzle: &Puzzle, solution: &Grid, meter: &mut Meter) -> Result<f64, Limit> {
        let stalled = puzzle.with_grid(self.singles.run_on(puzzle, meter)?.grid());
        let open = stalled.rules().cells() - stalled.clues();
        let mut backdoors = 0;
        for (cell, value) in solution.entries().filter(|&(cell, _)| stalled.grid()[cell] == 0) {
            backdoors += usize::from(self.singles.solves_last_with(cell, value, meter)?);
        }
        Ok(open as f64 / backdoors.max(1) as f64)
    }
}
