//! The givens and rules that a puzzle with several solutions can lose, any one alone, and keep just those solutions.

use std::ops::ControlFlow;

use super::{Analyst, Undecided};
use crate::backend::Goal;
use crate::model::Cell;
use crate::puzzle::Puzzle;

impl Analyst {
    /// The givens whose values follow from the rest.
    pub(crate) fn implied_givens(&mut self, puzzle: &Puzzle) -> Result<Vec<Cell>, Undecided> {
        let (meter, mut implied) = (self.budget.start(), Vec::new());
        for cell in puzzle.grid().entries().map(|(cell, _)| Cell::at(cell, puzzle.side())) {
            meter.check()?;
            if self.within(&meter, |analyst| analyst.solution_without(puzzle, cell))?.is_none() {
                implied.push(cell);
            }
        }
        Ok(implied)
    }

    /// The places of the rules that follow from the rest. Solutions are listed, so this is `None` if there are `most` or more.
    pub(crate) fn implied_rules(&mut self, puzzle: &Puzzle, most: u64) -> Result<Option<Vec<usize>>, Undecided> {
        let (meter, solver) = (self.budget.start(), &mut self.oracle.solver);
        solver.set_budget(meter.rest());
        let counted = solver.answer(puzzle, Goal::CountUpTo(most));
        if !counted.is_exact() {
            return if counted.count() < most { Err(Undecided::of(&counted)) } else { Ok(None) };
        }
        let mut implied = Vec::new();
        for place in 0..puzzle.rules().extras().len() {
            meter.check()?;
            let Some(without) = super::spare_rules::with_rule(puzzle, place, None) else { continue };
            let mut has_stranger = without.rules().board() != puzzle.rules().board();
            solver.set_budget(meter.rest());
            let listed = solver.list(&without, &mut |solution| {
                has_stranger |= puzzle.check(solution).is_err();
                if has_stranger { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if !has_stranger && !listed.is_exact() {
                return Err(Undecided::of(&listed));
            }
            // Under a negative rule, a dot that goes takes solutions with it.
            implied.extend((!has_stranger && listed.count() == counted.count()).then_some(place));
        }
        Ok(Some(implied))
    }
}
