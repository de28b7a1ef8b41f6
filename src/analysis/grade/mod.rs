//! How hard a puzzle is, in four ways. `docs/grades.md` has the definitions and how well they do.
//!
//! ```
//! let puzzle = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4".parse()?;
//! let grade = ninefold::grade::Grader::new().grade(&puzzle)?;
//! assert!(grade.rating < 2.5 && grade.level.level == 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod human;
mod level;

pub use level::{Factor, Level};
pub(crate) use level::{Leveller, NAMES as LEVEL_NAMES, givens_like};

use crate::analysis::Position;
use crate::analysis::{Analyst, Improper, Propagator, Undecided};
use crate::cp::Scheme;
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::techniques::{Repertoire, Technique};
use crate::util::budget::{Budget, Limit, Meter};

/// All that is said of one proper puzzle. It is the same on every call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The hardest step on Sudoku Explainer's scale, when each step is the easiest on offer.
    pub rating: f64,
    /// Whether the techniques ran out, so that the true rating is at least this.
    pub rating_is_bound: bool,
    /// The technique of that step. `None` for a full grid.
    pub hardest: Option<Technique>,
    /// The named schemes, with and without shaving, that solve it with no search.
    pub schemes: Vec<Scheme>,
    /// From 1 to 5, with its factors.
    pub level: Level,
    /// The predicted time of players, in seconds for a classic 9x9. For other puzzles it only ranks.
    pub human_score: f64,
    /// How scarce singles are along the way: with the rating, all that the prediction rests on.
    pub scanning: f64,
}

/// Grades any number of puzzles.
pub struct Grader {
    repertoire: Repertoire,
    budget: Budget,
    analyst: Analyst,
    leveller: Leveller,
    schemes: Vec<Propagator>,
}

impl Grader {
    /// Rates as SukakuExplainer does, with no time limit.
    pub fn new() -> Self {
        let schemes = Scheme::ladder().map(Propagator::new).collect();
        Self {
            repertoire: Repertoire::Sukaku,
            budget: Budget::default(),
            analyst: Analyst::new(),
            leveller: Leveller::new(),
            schemes,
        }
    }

    /// Rates with other techniques.
    pub fn with_repertoire(self, repertoire: Repertoire) -> Self {
        Self { repertoire, ..self }
    }

    /// Limits the work on each puzzle.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { analyst: self.analyst.with_budget(budget.clone()), budget, ..self }
    }

    /// Proves a puzzle proper, and grades it.
    pub fn grade(&mut self, puzzle: &Puzzle) -> Result<Grade, Improper> {
        let mut meter = self.budget.start();
        let solution = self.analyst.only_solution(puzzle)?;
        Ok(self.grade_proper(puzzle, &solution, &mut meter).map_err(Undecided::from)?)
    }

    fn grade_proper(&mut self, puzzle: &Puzzle, solution: &Grid, meter: &mut Meter) -> Result<Grade, Limit> {
        let rated = rate(Position::solved_by(puzzle, solution.clone()), self.repertoire, u16::MAX, meter)?;
        let mut schemes: Vec<Scheme> = Vec::new();
        for propagator in &mut self.schemes {
            let scheme = propagator.scheme();
            if schemes.iter().any(|&weaker| scheme.includes(weaker)) || propagator.solves(puzzle, meter)? {
                schemes.push(scheme);
            }
        }
        let rating = f64::from(rated.tenths) / 10.0;
        let scanning = human::scanning(puzzle, solution, meter)?;
        Ok(Grade {
            rating,
            rating_is_bound: rated.is_bound,
            hardest: rated.hardest,
            schemes,
            level: self.leveller.level(puzzle, solution, meter)?,
            human_score: human::score(scanning, rating),
            scanning,
        })
    }
}

impl Default for Grader {
    fn default() -> Self {
        Self::new()
    }
}

/// The hardest step of a path.
pub(crate) struct Rated {
    pub tenths: u16,
    pub is_bound: bool,
    pub hardest: Option<Technique>,
}

/// Follows the easiest steps to the solution. Techniques above `ceiling` tenths are not tried, and a puzzle that needs
/// them gets a bound.
pub(crate) fn rate(
    mut position: Position,
    repertoire: Repertoire,
    ceiling: u16,
    meter: &mut Meter,
) -> Result<Rated, Limit> {
    let mut rated = Rated { tenths: 0, is_bound: false, hardest: None };
    while position.grid().values().contains(&0) {
        let Some(step) = position.step_within(repertoire, ceiling, meter)? else {
            // Forcing chains are not tried among the thousands of candidates of a large grid.
            let untried = if position.grid().side() > 16 { Technique::Nishio } else { Technique::Trial };
            return Ok(Rated {
                tenths: rated.tenths.max(untried.tenths().min(ceiling)),
                is_bound: true,
                hardest: Some(Technique::Trial),
            });
        };
        if step.tenths > rated.tenths {
            rated.tenths = step.tenths;
            rated.hardest = Some(step.technique);
        }
        position.apply(&step);
    }
    Ok(rated)
}
