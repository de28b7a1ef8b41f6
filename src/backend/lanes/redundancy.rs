//! Which clues of proper classic puzzles are needed, for many puzzles at once.
//!
//! A clue is needed if some solution of the rest has another value in its cell. Finding one from the clues alone takes a
//! dozen guesses in a sparse puzzle. But there is nearly always one close to the known solution, so each search keeps
//! most of that and frees only a *neighbourhood* of the clue. If that holds no solution, a larger one is tried.

use std::ops::ControlFlow;

use super::layout::Cells;
use super::node::{ALL_NINE, MOST_CELLS, candidate};
use super::{Finish, Isa, JobSource, Layout, Node, Start, Values, run};
use crate::model::Grid;
use crate::util::bits::Bits;
use crate::util::budget::Budget;

/// The guesses after which a clue is left undecided, for a search with stronger propagation.
const FAIL_LIMIT: u64 = 2000;

#[derive(Clone, Copy)]
enum Neighbourhood {
    Band,
    Stack,
    /// The cells of so many values: the clue's own, and those that have the fewest clues.
    Values(usize),
}

/// The last is the whole grid.
const NEIGHBOURHOODS: [Neighbourhood; 5] = {
    use Neighbourhood::*;
    [Band, Stack, Values(4), Values(6), Values(9)]
};

/// What the searches have shown of one puzzle's clues.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clues {
    /// A bit for each cell.
    pub redundant: Cells,
    /// Some search was cut short, or passed the [`FAIL_LIMIT`].
    pub is_undecided: bool,
}

/// Tests each clue of each puzzle, which is given with its only solution. The budget is for each search.
pub(crate) fn test_clues(isa: Isa, puzzles: &[(&Grid, &Grid)], budget: &Budget) -> Vec<Clues> {
    let bands = [0, 1, 2].map(|band| Node::mask(Cells::below(27) << (27 * band)));
    let first_stack = (0..9).fold(0, |cells, row| cells | 0b111 << (9 * row));
    let stacks = [0, 1, 2].map(|stack| Node::mask(first_stack << (3 * stack)));
    let (proper, clues) = (Vec::with_capacity(puzzles.len()), vec![Clues::default(); puzzles.len()]);
    let mut tests = Tests { puzzles, proper, waiting: Vec::new(), bands, stacks, root: Node::EMPTY, clues };
    run(isa, &Layout::classic(), &mut tests, budget);
    tests.clues
}

struct Proper {
    givens: Node,
    solution: Node,
    /// For each number, that many of the values with the fewest clues.
    rarest: [u16; 10],
}

impl Proper {
    fn new(givens: &Grid, solution: &Grid, clues: Cells) -> Self {
        // Each value is in the low bits of its count, so that one sort ranks them.
        let mut counts: [u16; 9] = std::array::from_fn(|index| index as u16);
        clues.ones().for_each(|cell| counts[usize::from(givens[cell]) - 1] += 16);
        counts.sort_unstable();
        let mut rarest = [0; 10];
        (0..9).for_each(|rank| rarest[rank + 1] = rarest[rank] | 1 << (counts[rank] % 16));
        Self { givens: Node::of(givens.values()), solution: Node::of(solution.values()), rarest }
    }
}

/// One search: a clue, and the index of the neighbourhood to free.
#[derive(Clone, Copy)]
struct Test {
    puzzle: usize,
    cell: usize,
    stage: usize,
}

impl Test {
    fn ticket(self) -> usize {
        (self.puzzle * MOST_CELLS + self.cell) * NEIGHBOURHOODS.len() + self.stage
    }

    fn of(ticket: usize) -> Self {
        let clue = ticket / NEIGHBOURHOODS.len();
        Self { puzzle: clue / MOST_CELLS, cell: clue % MOST_CELLS, stage: ticket % NEIGHBOURHOODS.len() }
    }
}

struct Tests<'a> {
    puzzles: &'a [(&'a Grid, &'a Grid)],
    /// The puzzles whose tests have begun.
    proper: Vec<Proper>,
    waiting: Vec<Test>,
    bands: [Node; 3],
    stacks: [Node; 3],
    /// That of the latest test.
    root: Node,
    clues: Vec<Clues>,
}

impl JobSource for Tests<'_> {
    fn next(&mut self) -> Option<(usize, Start<'_>)> {
        while self.waiting.is_empty() {
            let puzzle = self.proper.len();
            let (givens, solution) = self.puzzles.get(puzzle)?;
            let clues = givens.filled_cells();
            self.proper.push(Proper::new(givens, solution, clues));
            self.waiting.extend(clues.ones().map(|cell| Test { puzzle, cell, stage: 0 }));
        }
        let test @ Test { puzzle, cell, stage } = self.waiting.pop()?;
        let (Proper { givens, solution, rarest }, own) =
            (&self.proper[puzzle], candidate(self.puzzles[puzzle].0[cell]));
        let freed = match NEIGHBOURHOODS[stage] {
            Neighbourhood::Band => self.bands[cell / 27],
            Neighbourhood::Stack => self.stacks[cell % 9 / 3],
            Neighbourhood::Values(count) => {
                solution.where_any(if rarest[count] & own == 0 { rarest[count - 1] | own } else { rarest[count] })
            }
        };
        self.root = *solution | *givens & freed;
        self.root.set(cell, ALL_NINE ^ own);
        Some((test.ticket(), Start::Node(&self.root)))
    }

    fn solution(&mut self, _: usize, _: &Node, _: &Values) -> ControlFlow<()> {
        ControlFlow::Break(())
    }

    fn finished(&mut self, ticket: usize, finish: Finish) {
        let test @ Test { puzzle, cell, stage } = Test::of(ticket);
        match finish.end {
            Ok(ControlFlow::Break(())) => {}
            Ok(_) if stage + 1 < NEIGHBOURHOODS.len() => self.waiting.push(Test { stage: stage + 1, ..test }),
            Ok(_) => self.clues[puzzle].redundant |= Cells::bit(cell),
            Err(_) => self.clues[puzzle].is_undecided = true,
        }
    }

    fn patience(&self) -> u64 {
        FAIL_LIMIT
    }
}

#[cfg(test)]
mod tests {
    use crate::analysis::Analyst;
    use crate::generate::{Generator, Recipe};
    use crate::{Rules, Solver};

    #[test]
    fn finds_what_another_backend_finds() {
        for clues in [23, 26, 32, 60, 81] {
            let mut recipe = Recipe::new(Rules::classic());
            recipe.clues = Some(clues);
            let made = Generator::new(recipe, 5).unwrap().make_many(0..12);
            // A puzzle that is not proper must not shift the results of those after it.
            let mut puzzles: Vec<_> = made.into_iter().map(|made| made.unwrap().puzzle).collect();
            puzzles.insert(3, crate::Puzzle::empty(Rules::classic()));
            let expected = Analyst::new().with_solver(Solver::new("cp").unwrap()).redundant_batch(&puzzles);
            assert_eq!(Analyst::new().redundant_batch(&puzzles), expected);
            assert!(clues < 26 || expected.iter().flatten().any(|cells| !cells.is_empty()));
        }
    }
}
