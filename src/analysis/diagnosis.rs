//! What is wrong with a puzzle that has no solution, or many.

use super::dig::{Dig, dig_all};
use super::{Analyst, Undecided};
use crate::model::{Cell, Grid};
use crate::puzzle::{Puzzle, Violation};
use crate::util::bits::ValueSet;
use crate::util::budget::Meter;
use crate::util::rng;
use crate::util::sorting;

/// The clues to add are found by digging a solution. This many random orders are tried, and the
/// shortest list is kept.
const ORDERS: usize = 16;

/// The freedom left in a puzzle, and a way to take it up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ambiguity {
    /// For each cell in reading order, the values that it has in some solution.
    pub candidates: Vec<ValueSet>,
    /// Clues that make the puzzle proper when all are added, none of which could be left out.
    pub additions: Vec<(Cell, u8)>,
}

/// Clues and rules that together allow no solution.
#[cfg(feature = "cli")]
#[derive(serde::Serialize)]
pub(crate) struct Conflict {
    clues: Vec<Cell>,
    /// Places among [`Rules::extras`](crate::Rules::extras).
    rules: Vec<usize>,
}

impl Analyst {
    /// Clues that allow no solution, though they do without any one of them. It is empty if the
    /// rules alone allow none, and `None` if the puzzle has a solution.
    pub fn conflict(&mut self, puzzle: &Puzzle) -> Result<Option<Vec<Cell>>, Undecided> {
        let meter = self.budget.start();
        let side = puzzle.side();
        let mut core = puzzle.clone();
        // A plain repeat is the conflict that a person would want to be shown.
        if let Some(&Violation::Repeat { value, first, second, .. }) = puzzle.clashes().first() {
            core = puzzle
                .with_grid(Grid::blank(side))
                .with_given(first.index(side), value)
                .with_given(second.index(side), value);
        }
        if self.any_solution(&core, &meter)?.is_some() {
            return Ok(None);
        }
        // The deletion filter of Chinneck and Dravnieks (1991): a clue goes if the rest still conflict.
        for (cell, _) in core.grid().clone().entries() {
            let without = core.clone().with_given(cell, 0);
            if self.any_solution(&without, &meter)?.is_none() {
                core = without;
            }
        }
        Ok(Some(core.grid().entries().map(|(cell, _)| Cell::at(cell, side)).collect()))
    }

    /// As [`Analyst::conflict`], and then drops each rule that those clues conflict without.
    #[cfg(feature = "cli")]
    pub(crate) fn conflict_with_rules(&mut self, puzzle: &Puzzle) -> Result<Option<Conflict>, Undecided> {
        let meter = self.budget.start();
        let Some(clues) = self.conflict(puzzle)? else { return Ok(None) };
        let is_clue = |cell: usize| clues.contains(&Cell::at(cell, puzzle.side()));
        let kept =
            puzzle.grid().values().iter().enumerate().map(|(cell, &value)| if is_clue(cell) { value } else { 0 });
        let (mut core, mut needed) = (puzzle.with_grid(Grid::collect(kept)), Vec::new());
        for place in 0..puzzle.rules().extras().len() {
            // Under a negative rule, taking a dot away adds a constraint, and any conflict would then be a new one.
            let is_looser = |without: &Puzzle| {
                without.rules().constraints().iter().all(|constraint| core.rules().constraints().contains(constraint))
            };
            match super::spare_rules::with_rule(&core, needed.len(), None).filter(is_looser) {
                Some(without) if self.any_solution(&without, &meter)?.is_none() => core = without,
                _ => needed.push(place),
            }
        }
        Ok(Some(Conflict { clues, rules: needed }))
    }

    /// The values that each cell can really take, and clues to add. `None` if there is no solution.
    pub fn ambiguity(&mut self, puzzle: &Puzzle) -> Result<Option<Ambiguity>, Undecided> {
        let meter = self.budget.start();
        let Some(solution) = self.any_solution(puzzle, &meter)? else { return Ok(None) };
        let (board, candidates) = (puzzle.rules().board(), self.true_candidates_within(puzzle, 1, &meter)?.candidates);
        let blanks = board.cells().map(|cell| cell.index(puzzle.side())).filter(|&cell| puzzle.grid()[cell] == 0);

        // Digging the solution, but never the puzzle's own clues, leaves a minimal set of additions.
        let orbits: Vec<_> = blanks.map(|cell| vec![cell]).collect();
        let rng = &mut rng::seeded(self.seed);
        let start = |_| Dig::new(puzzle.with_grid(board.refitted(&solution, 0)), &orbits, 0, rng);
        let mut digs: Vec<_> = (0..ORDERS.min(self.batch_for(puzzle))).map(start).collect();
        dig_all(&mut digs, &mut self.oracle, &meter.rest());
        sorting::sort_by_key(&mut digs, |dig| dig.puzzle.clues());
        let Dig { puzzle: proper, cut_short, .. } = digs.swap_remove(0);
        let added = puzzle.grid().differences(proper.grid()).into_iter();
        let additions = added.map(|cell| (cell, solution[cell.index(puzzle.side())])).collect();
        cut_short.map_or(Ok(Some(Ambiguity { candidates, additions })), Err)
    }

    fn any_solution(&mut self, puzzle: &Puzzle, meter: &Meter) -> Result<Option<Grid>, Undecided> {
        meter.check()?;
        self.oracle.solver.set_budget(meter.rest());
        let answer = self.oracle.solver.solve(puzzle);
        Undecided::status(&answer).map(|_| answer.solution().cloned())
    }
}
