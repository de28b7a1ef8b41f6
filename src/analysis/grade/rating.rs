//! The figures of Sudoku Explainer's scale, from a walk along the easiest steps.

use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::techniques::{CandidateGrid, Path, Repertoire, Technique};
use crate::util::budget::{Limit, Meter};

/// The hardest step of a path. Ratings are in tenths.
#[derive(Default)]
pub(crate) struct Rated {
    pub tenths: u16,
    pub is_bound: bool,
    pub hardest: Option<Technique>,
    pub first_step: Option<u16>,
    pub to_first_placement: Option<u16>,
    /// The limit that ended the walk, which leaves the hardest step so far as a bound.
    pub cut_short: Option<Limit>,
}

/// Follows the easiest steps towards the solution. Techniques above `ceiling` tenths are not tried, and a puzzle that
/// needs them gets a bound.
pub(crate) fn rate(puzzle: &Puzzle, solution: &Grid, repertoire: Repertoire, ceiling: u16, meter: &mut Meter) -> Rated {
    let (mut rated, mut grid) = (Rated::default(), CandidateGrid::new(puzzle));
    match rated.walk(&mut grid, Path::bare(solution, repertoire, ceiling), meter) {
        Ok(true) => rated,
        Ok(false) => {
            // Forcing chains are not tried among the thousands of candidates of a large grid.
            let untried = if puzzle.side() > 16 { Technique::Nishio } else { Technique::Trial };
            let tenths = rated.tenths.max(untried.tenths().min(ceiling));
            Rated { tenths, is_bound: true, hardest: Some(Technique::Trial), ..rated }
        }
        Err(limit) => Rated { is_bound: true, cut_short: Some(limit), ..rated },
    }
}

impl Rated {
    /// Takes in the steps of a path, and says whether the techniques were enough.
    fn walk(&mut self, grid: &mut CandidateGrid, mut path: Path<'_>, meter: &mut Meter) -> Result<bool, Limit> {
        while !grid.is_full() && !path.is_rating_settled(grid, meter)? {
            let Some(step) = path.next(grid, meter)? else { return Ok(false) };
            if step.tenths > self.tenths {
                (self.tenths, self.hardest) = (step.tenths, Some(step.technique));
            }
            self.first_step.get_or_insert(step.tenths);
            if !step.placements.is_empty() {
                self.to_first_placement.get_or_insert(self.tenths);
            }
            grid.apply(&step);
        }
        // A rating can be settled before any value is placed.
        self.to_first_placement = self.to_first_placement.or(self.first_step.and(Some(self.tenths)));
        Ok(true)
    }
}
