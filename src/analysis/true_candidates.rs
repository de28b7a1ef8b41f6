//! The values that each cell has in some solution, and in how many.

use std::ops::ControlFlow;

use super::{Analyst, Undecided};
use crate::puzzle::Puzzle;
use crate::util::bits::ValueSet;
use crate::util::budget::Meter;

/// A puzzle with fewer solutions than this is settled by listing them, which is quicker than a search for each candidate.
const FIRST_LISTING: u64 = 200;

/// What each cell of an unfinished puzzle can really be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrueCandidates {
    /// For each cell in reading order, the values that it has in some solution. With no solution, each is empty.
    pub candidates: Vec<ValueSet>,
    /// For each cell, and each of its candidates from the least, the solutions that have it, up to the cap.
    pub counts: Vec<Vec<u64>>,
}

impl TrueCandidates {
    /// Whether the puzzle has any solution.
    pub fn is_solvable(&self) -> bool {
        !self.candidates[0].is_empty()
    }
}

impl Analyst {
    /// The true candidates of a puzzle with any number of solutions. Counting stops at `cap`, which is at least 1.
    ///
    /// ```
    /// let puzzle = "1234 3412 .... ....".parse()?;
    /// let found = ninefold::analysis::Analyst::new().true_candidates(&puzzle, 10)?;
    /// assert_eq!(found.candidates[8].iter().collect::<Vec<_>>(), [2, 4]);
    /// assert_eq!(found.counts[8], [2, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn true_candidates(&mut self, puzzle: &Puzzle, cap: u64) -> Result<TrueCandidates, Undecided> {
        self.true_candidates_within(puzzle, cap.max(1), &self.budget.start())
    }

    pub(super) fn true_candidates_within(
        &mut self,
        puzzle: &Puzzle,
        cap: u64,
        meter: &Meter,
    ) -> Result<TrueCandidates, Undecided> {
        let (cells, values) = (puzzle.rules().cells(), puzzle.rules().value_count());
        // For each cell and value, a lower bound on its solutions.
        let mut known = vec![vec![0; values]; cells];
        if !self.tally(puzzle, cap.max(FIRST_LISTING), &mut known, meter)? {
            // Each value that proves false is ruled out of the searches that follow.
            let mut narrowed = puzzle.clone();
            for (cell, allowed) in puzzle.candidates().into_iter().enumerate() {
                let seen = |known: &[Vec<u64>]| {
                    allowed.iter().filter(|&value| known[cell][usize::from(value) - 1] > 0).collect()
                };
                // One search for any value not yet seen refutes all the false ones together.
                while seen(&known) != allowed
                    && !self.tally(&narrowed.clone().excluding(cell, seen(&known)), 1, &mut known, meter)?
                {
                }
                let own: ValueSet = seen(&known);
                narrowed = narrowed.excluding(cell, allowed.without(own));
                for value in own.iter() {
                    if known[cell][usize::from(value) - 1] < cap {
                        self.tally(&narrowed.clone().with_given(cell, value), cap, &mut known, meter)?;
                    }
                }
            }
        }
        let seen =
            |counts: &Vec<u64>| (1..).zip(counts).filter(|&(_, &count)| count > 0).map(|(value, _)| value).collect();
        let capped =
            |counts: &Vec<u64>| counts.iter().filter(|&&count| count > 0).map(|&count| count.min(cap)).collect();
        Ok(TrueCandidates { candidates: known.iter().map(seen).collect(), counts: known.iter().map(capped).collect() })
    }

    /// Lists up to `most` solutions, and raises the `known` bounds to what these show. It is true if there were fewer.
    fn tally(&mut self, puzzle: &Puzzle, most: u64, known: &mut [Vec<u64>], meter: &Meter) -> Result<bool, Undecided> {
        meter.check()?;
        // Two listings may share solutions, so their tallies cannot be added.
        let (mut tally, mut listed) = (vec![vec![0; known[0].len()]; known.len()], 0);
        self.oracle.solver.set_budget(meter.rest());
        let answer = self.oracle.solver.list(puzzle, &mut |solution| {
            solution.entries().for_each(|(cell, value)| tally[cell][usize::from(value) - 1] += 1);
            listed += 1;
            if listed < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        known
            .iter_mut()
            .flatten()
            .zip(tally.into_iter().flatten())
            .for_each(|(bound, count)| *bound = count.max(*bound));
        if listed < most && !answer.is_exact() { Err(Undecided::of(&answer)) } else { Ok(listed < most) }
    }
}
