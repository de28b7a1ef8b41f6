//! Sub-puzzles that are still proper: a minimal one by digging, or the smallest.

use super::analyst::only;
use super::dig::{Dig, dig_all};
use super::minimum::MinimumSearch;
use super::{Analyst, Improper, Undecided};
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::util::rng;

/// A proper puzzle with fewer clues, or as many if none could go.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimized {
    /// The reduced puzzle.
    pub puzzle: Puzzle,
    /// The clues that it has lost.
    pub removed: Vec<Cell>,
    /// From [`Analyst::minimum`]: no proper sub-puzzle has fewer clues than this.
    pub lower_bound: Option<usize>,
    /// Why the work stopped early, if it did. The puzzle is proper all the same.
    pub cut_short: Option<Undecided>,
    /// From [`Analyst::minimize_rules`]: the places, among the original's rules, of those that it has lost.
    pub removed_rules: Vec<usize>,
    /// From the same: the places there of the lines that are or can be shorter, each with its shorter form.
    pub shorter_rules: Vec<(usize, Rule)>,
}

impl Minimized {
    pub(super) fn new(
        original: &Puzzle,
        puzzle: Puzzle,
        lower_bound: Option<usize>,
        cut_short: Option<Undecided>,
    ) -> Self {
        let removed = original.grid().differences(puzzle.grid());
        Self { removed, puzzle, lower_bound, cut_short, removed_rules: Vec::new(), shorter_rules: Vec::new() }
    }

    /// Whether it is proved to be a smallest proper sub-puzzle.
    pub fn is_exact(&self) -> bool {
        self.lower_bound == Some(self.puzzle.clues())
    }
}

impl Analyst {
    /// Removes clues one by one, in seeded order, until no more can go. The result is minimal,
    /// but another order may leave fewer.
    pub fn minimize(&mut self, puzzle: &Puzzle) -> Result<Minimized, Improper> {
        only(self.minimize_batch(std::slice::from_ref(puzzle)))
    }

    /// [`Analyst::minimize`] for each puzzle. Classic ones go many times faster in a batch.
    pub fn minimize_batch(&mut self, puzzles: &[Puzzle]) -> Vec<Result<Minimized, Improper>> {
        let mut results = Vec::with_capacity(puzzles.len());
        for alike in puzzles.chunk_by(|a, b| a.rules().board() == b.rules().board()) {
            let orbits = self.symmetry.orbits(alike[0].rules().board());
            let proofs = self.prove(alike);
            let mut digs = Vec::new();
            for (puzzle, proof) in alike.iter().zip(&proofs) {
                let Ok(proof) = proof else { continue };
                let mut dig = Dig::new(puzzle.clone(), &orbits, 0, &mut rng::seeded(self.seed));
                dig.spent = proof.spent;
                digs.push(dig);
            }
            dig_all(&mut digs, &mut self.oracle, &self.budget);
            let mut digs = digs.into_iter();
            results.extend(alike.iter().zip(proofs).map(|(puzzle, proof)| {
                let dig = proof.map(|_| digs.next().expect("each proper puzzle was dug"))?;
                Ok(Minimized::new(puzzle, dig.puzzle, None, dig.cut_short))
            }));
        }
        results
    }

    /// Finds a proper sub-puzzle with the fewest clues, and proves it so. If the budget runs out,
    /// gives the best found and a lower bound.
    pub fn minimum(&mut self, puzzle: &Puzzle) -> Result<Minimized, Improper> {
        let meter = self.budget.start();
        let solution = self.only_solution(puzzle)?;
        let mut search = MinimumSearch::new(&mut self.oracle, meter, puzzle, self.symmetry);
        let cut_short = search.run(&solution, !self.is_independent, &mut rng::seeded(self.seed)).err();
        Ok(Minimized::new(puzzle, search.best, Some(search.bound), cut_short))
    }
}
