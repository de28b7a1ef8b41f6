//! How hard a puzzle is, in five ways. `docs/grades.md` has the definitions and how well they do.
//!
//! ```
//! let puzzle = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4".parse()?;
//! let grade = ninefold::grade::Grader::new().grade(&puzzle)?;
//! assert!(grade.rating < 2.5 && grade.level.level == 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "pictures")]
mod booklet;
mod human;
mod level;
mod rating;

pub use level::{Factor, Level};
pub(crate) use level::{Leveller, NAMES as LEVEL_NAMES, givens_like};
pub(crate) use rating::rate;

use crate::analysis::{Analyst, Improper, Propagator, Undecided};
use crate::cp::Scheme;
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::techniques::{CandidateGrid, Repertoire, Technique};
use crate::util::budget::{Budget, Limit, Meter};

/// The schemes that are run first, because they settle the most others.
const TELLING_SCHEMES: [&str; 4] = ["fci", "hacbc", "fci+shave", "hacbc+shave"];
/// No 9x9 is known to need a depth above 3, and each further one takes far longer.
const DEEPEST_TRIAL: u8 = 4;

/// All that is said of one proper puzzle. It is the same on every call that is not cut short.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The hardest step on Sudoku Explainer's scale, when each step is the easiest on offer.
    pub rating: f64,
    /// Whether the techniques or the time ran out, so that the true rating is at least this.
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
    /// The hardest step up to the first that places a value. `None` if the path has none, or ends before it.
    pub rating_to_first_placement: Option<f64>,
    /// The rating of the first step. `None` if there is none.
    pub rating_of_first_step: Option<f64>,
    /// How deeply shaving over singles must nest to solve it: Berthier's T&E, with 0 for singles alone. `None` if it is
    /// above 1 and was not worked out, for lack of time or because nested chains do not take the puzzle's rules.
    pub trial_depth: Option<u8>,
    /// The limit that ended the work early, leaving the rating a bound or the depth unknown.
    pub cut_short: Option<Limit>,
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
        let telling = TELLING_SCHEMES.map(|name| name.parse::<Scheme>().expect("these are named schemes"));
        let others = Scheme::ladder().filter(|scheme| !telling.contains(scheme));
        let schemes = telling.into_iter().chain(others).map(Propagator::new).collect();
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

    /// Limits the work on each puzzle. If the time ends while it is rated, the grade has a bound and is cut short.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { analyst: self.analyst.with_budget(budget.clone()), budget, ..self }
    }

    /// Proves a puzzle proper, and grades it.
    pub fn grade(&mut self, puzzle: &Puzzle) -> Result<Grade, Improper> {
        let mut meter = self.budget.start();
        let solution = self.analyst.only_solution(puzzle)?;
        Ok(self.grade_proper(puzzle, &solution, &mut meter).map_err(Undecided::from)?)
    }

    /// A scheme solves all that a weaker one does, so a few runs settle most of the others.
    fn solving_schemes(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<Scheme>, Limit> {
        let (mut solving, mut failing) = (Vec::<Scheme>::new(), Vec::<Scheme>::new());
        for propagator in &mut self.schemes {
            let scheme = propagator.scheme();
            let solves = solving.iter().any(|&weaker| scheme.includes(weaker))
                || !failing.iter().any(|stronger| stronger.includes(scheme)) && propagator.solves(puzzle, meter)?;
            if solves { solving.push(scheme) } else { failing.push(scheme) }
        }
        Ok(Scheme::ladder().filter(|scheme| solving.contains(scheme)).collect())
    }

    fn grade_proper(&mut self, puzzle: &Puzzle, solution: &Grid, meter: &mut Meter) -> Result<Grade, Limit> {
        // What takes longest comes last, as that alone has a part worth giving when the time ends.
        let schemes = self.solving_schemes(puzzle, meter)?;
        let scanning = human::scanning(puzzle, solution, meter)?;
        let level = self.leveller.level(puzzle, solution, meter)?;
        let rated = rate(puzzle, solution, self.repertoire, u16::MAX, meter);
        let trial_depth = trial_depth(puzzle, solution, &schemes, meter);
        let cut_short = rated.cut_short.or(trial_depth.err());
        if let Some(limit) = cut_short.filter(|&limit| limit != Limit::Time || rated.first_step.is_none()) {
            return Err(limit);
        }
        let as_rating = |tenths: u16| f64::from(tenths) / 10.0;
        Ok(Grade {
            rating: as_rating(rated.tenths),
            rating_is_bound: rated.is_bound,
            hardest: rated.hardest,
            schemes,
            level,
            human_score: human::score(scanning, as_rating(rated.tenths)),
            scanning,
            rating_to_first_placement: rated.to_first_placement.map(as_rating),
            rating_of_first_step: rated.first_step.map(as_rating),
            trial_depth: trial_depth.unwrap_or(None),
            cut_short,
        })
    }
}

impl Default for Grader {
    fn default() -> Self {
        Self::new()
    }
}

/// Depths 0 and 1 are the schemes `fci` and `fci+shave`, so they are read from those that are `solving` the puzzle.
fn trial_depth(puzzle: &Puzzle, solution: &Grid, solving: &[Scheme], meter: &mut Meter) -> Result<Option<u8>, Limit> {
    let singles = |shave| Scheme { channelling: true, shave, ..Scheme::default() };
    if let Some(shave) = [false, true].into_iter().find(|&shave| solving.contains(&singles(shave))) {
        return Ok(Some(shave.into()));
    }
    let grid = CandidateGrid::new(puzzle);
    if grid.allows_nesting() { grid.trial_depth(solution, DEEPEST_TRIAL, meter) } else { Ok(None) }
}
