//! The clues that can each go, one at a time.

use super::analyst::{Proof, only};
use super::oracle::Removal;
use super::swaps::Swaps;
use super::{Analyst, Improper, Undecided};
use crate::backend::Goal;
use crate::backend::lanes::{self, Clues};
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::Limit;

/// Bounds the memory of the questions in flight.
const MOST_CELLS_AT_ONCE: usize = 1024 * 81;

impl Analyst {
    /// The clues that the puzzle can lose, any one of them, and stay proper. They cannot as a
    /// rule all go together: see [`Analyst::minimize`].
    pub fn redundant(&mut self, puzzle: &Puzzle) -> Result<Vec<Cell>, Improper> {
        only(self.redundant_batch(std::slice::from_ref(puzzle)))
    }

    /// [`Analyst::redundant`] for each puzzle. Classic ones go many times faster in a batch.
    pub fn redundant_batch(&mut self, puzzles: &[Puzzle]) -> Vec<Result<Vec<Cell>, Improper>> {
        let mut results = Vec::new();
        // The time that each puzzle has used so far.
        let mut spent = Vec::new();
        let mut questions = Vec::new();
        let proofs = self.prove(puzzles);
        let mut tested = self.test_in_lanes(puzzles, &proofs).into_iter().flatten();
        for (index, (puzzle, proof)) in puzzles.iter().zip(proofs).enumerate() {
            spent.push(proof.as_ref().map(|proof| proof.spent).unwrap_or_default());
            results.push(proof.map(|proof| {
                let (redundant, doubtful) = match tested.next() {
                    Some(Clues { redundant, is_undecided: false }) => (redundant, Vec::new()),
                    _ => (0, self.doubtful_clues(puzzle, &proof.solution)),
                };
                questions.extend(doubtful.into_iter().enumerate().map(|(turn, cell)| Question {
                    turn,
                    index,
                    cell: [cell],
                }));
                redundant.ones().map(|cell| Cell::at(cell, puzzle.side())).collect::<Vec<_>>()
            }));
        }
        // Under a time limit a round has one question for each puzzle, so that a puzzle's time is
        // counted before it asks the next.
        let is_timed = self.budget.timeout.is_some();
        if is_timed {
            questions.sort_by_key(|question| question.turn);
        }
        let largest = puzzles.iter().map(|puzzle| puzzle.rules().cells()).max().unwrap_or(1);
        let rounds = questions.chunk_by(|a, b| !is_timed || a.turn == b.turn);
        for round in rounds.flat_map(|round| round.chunks(MOST_CELLS_AT_ONCE / largest)) {
            for &Question { index, .. } in round {
                if self.budget.timeout.is_some_and(|limit| spent[index] >= limit) {
                    results[index] = Err(Undecided::from(Limit::Time).into());
                }
            }
            let open: Vec<_> = round.iter().filter(|question| results[question.index].is_ok()).collect();
            let removals: Vec<_> =
                open.iter().map(|asked| Removal { puzzle: &puzzles[asked.index], cells: &asked.cell }).collect();
            let least_spent = open.iter().map(|question| spent[question.index]).min().unwrap_or_default();
            let verdicts = self.oracle.decide(&removals, self.budget.less(least_spent));
            for (&Question { index, cell: [cell], .. }, verdict) in open.into_iter().zip(verdicts) {
                spent[index] += verdict.spent;
                match (verdict.stays_proper, &mut results[index]) {
                    (Ok(true), Ok(cells)) => cells.push(Cell::at(cell, puzzles[index].side())),
                    (Err(undecided), result) => *result = Err(undecided.into()),
                    _ => {}
                }
            }
        }
        results
    }

    /// The second solution that appears when a proper puzzle loses the clue at `cell`. `None` if
    /// there is no such solution, or no such clue.
    pub fn solution_without(&mut self, puzzle: &Puzzle, cell: Cell) -> Result<Option<Grid>, Undecided> {
        let index = cell.index(puzzle.side());
        if !cell.is_within(puzzle.side()) || puzzle.grid()[index] == 0 {
            return Ok(None);
        }
        let question = puzzle.clone().with_given(index, 0).excluding(index, ValueSet::of(puzzle.grid()[index]));
        self.oracle.solver.set_budget(self.budget.clone());
        let answer = self.oracle.solver.answer(&question, Goal::First);
        Undecided::status(&answer).map(|_| answer.solution().cloned())
    }

    /// What the vector engine finds of each proper puzzle's clues, if it may be asked. It cannot hold a puzzle to a time limit.
    fn test_in_lanes(&self, puzzles: &[Puzzle], proofs: &[Result<Proof, Improper>]) -> Option<Vec<Clues>> {
        let is_free = !self.is_independent && self.budget.timeout.is_none();
        let isa = self.oracle.vector_engine().filter(|_| is_free && puzzles.iter().all(Puzzle::is_plain_classic))?;
        let with_solution =
            puzzles.iter().zip(proofs).map(|(puzzle, proof)| Some((puzzle.grid(), &proof.as_ref().ok()?.solution)));
        Some(lanes::test_clues(isa, &with_solution.flatten().collect::<Vec<_>>(), &self.budget))
    }

    /// The clues that it takes a search to decide. The only clue of an unavoidable set is known to be needed.
    fn doubtful_clues(&self, puzzle: &Puzzle, solution: &Grid) -> Vec<usize> {
        let givens = puzzle.grid().values();
        let swaps = Swaps::new(puzzle, solution).filter(|_| !self.is_independent);
        let stands_alone = |clue: usize| {
            let is_no_other_clue = |cell: usize| (givens[cell] == 0) | (cell == clue);
            swaps.as_ref().is_some_and(|swaps| swaps.any_through(clue, is_no_other_clue, |_| true))
        };
        puzzle.grid().entries().map(|(cell, _)| cell).filter(|&clue| !stands_alone(clue)).collect()
    }
}

/// Whether one puzzle can lose one clue.
struct Question {
    /// Its place among the questions of its puzzle.
    turn: usize,
    /// The puzzle's place in the batch.
    index: usize,
    cell: [usize; 1],
}
