//! Every clue that would make a puzzle proper, for many puzzles at once.
//!
//! A candidate completes a puzzle if it lies in exactly one solution, so each could take a search for
//! two. But every solution that is found contains 81 candidates, and one that has been seen in two
//! different solutions is ruled out. So most candidates never need a search of their own.

use std::ops::ControlFlow;

use super::node::{candidate, lowest};
use super::{Finish, Isa, JobSource, Layout, Node, Start, Values, run};
use crate::model::Grid;
use crate::util::budget::Budget;

/// The guesses without a solution after which a candidate is given up.
const FAIL_LIMIT: u64 = 2000;

/// For each classic grid, the cells and values of which any one leaves it exactly one solution.
/// A candidate whose search is cut short, or passes the [`FAIL_LIMIT`], is left out.
pub(crate) fn completing_clues(isa: Isa, grids: &[Grid], budget: &Budget) -> Vec<Vec<(usize, u8)>> {
    let layout = Layout::classic();
    let scans = grids.iter().map(|grid| Scan::new(&layout, grid)).collect();
    let mut source = Scans { scans, idle: Vec::new(), budget };
    // A grid has every solution of one with more clues. So those with most go first, and rule out candidates for the rest.
    let most = grids.iter().map(Grid::filled).max();
    let (fullest, rest): (Vec<_>, Vec<_>) = (0..grids.len()).partition(|&at| Some(grids[at].filled()) == most);
    source.idle.clone_from(&fullest);
    run(isa, &layout, &mut source, budget);
    for &at in &rest {
        for &fuller in &fullest {
            let Scan { givens, ruled_out, .. } = source.scans[fuller];
            if givens.without(source.scans[at].givens).first_cell().is_none() {
                source.scans[at].rule_out(ruled_out);
            }
        }
    }
    source.idle = rest;
    run(isa, &layout, &mut source, budget);
    source.scans.into_iter().map(|scan| scan.completing).collect()
}

/// One puzzle. Its searches run one after another, so that each gains from the last.
struct Scan {
    givens: Node,
    /// The candidates that may be in a solution.
    possible: Node,
    untested: Node,
    /// The candidates in any solution so far.
    seen: Node,
    /// Those in two.
    ruled_out: Node,
    /// The cell and the candidate under test.
    test: (usize, u16),
    /// The root of that test, and then its latest solution.
    latest: Node,
    is_solved: bool,
    completing: Vec<(usize, u8)>,
}

impl Scan {
    fn new(layout: &Layout, grid: &Grid) -> Self {
        let givens = Node::of(grid.values());
        let clear = |node: Node, (cell, value)| node.cleared(candidate(value), &layout.peer_masks[cell]);
        let possible = grid.entries().fold(givens, clear);
        let mut untested = possible;
        grid.entries().for_each(|(cell, _)| untested[cell] = 0);
        let (seen, ruled_out, latest) = (Node::EMPTY, Node::EMPTY, Node::EMPTY);
        Self {
            givens,
            possible,
            untested,
            seen,
            ruled_out,
            test: (0, 0),
            latest,
            is_solved: false,
            completing: Vec::new(),
        }
    }

    fn rule_out(&mut self, candidates: Node) {
        self.ruled_out = self.ruled_out | candidates;
        self.untested = self.untested.without(candidates);
    }

    /// Makes the puzzle with the next untested candidate as a clue, if one is left.
    fn begin_test(&mut self) -> bool {
        let Some(cell) = self.untested.first_cell() else { return false };
        self.test = (cell, lowest(self.untested[cell]));
        (self.latest, self.is_solved) = (self.possible, false);
        self.latest.set(cell, self.test.1);
        true
    }
}

struct Scans<'a> {
    scans: Vec<Scan>,
    /// The scans with no search in a lane.
    idle: Vec<usize>,
    budget: &'a Budget,
}

impl JobSource for Scans<'_> {
    fn next(&mut self) -> Option<(usize, Start<'_>)> {
        let mut tickets = std::iter::from_fn(|| self.idle.pop().filter(|_| !self.budget.is_cancelled()));
        let ticket = tickets.find(|&ticket| self.scans[ticket].begin_test())?;
        Some((ticket, Start::Node(&self.scans[ticket].latest)))
    }

    fn solution(&mut self, ticket: usize, &solution: &Node, _: &Values) -> ControlFlow<()> {
        let scan = &mut self.scans[ticket];
        let solution = solution & scan.possible;
        // A candidate that this shares with a different solution is ruled out. If it has a candidate
        // never seen, it differs from all the solutions so far. If not, it may repeat one from an
        // earlier search, and is known to differ only from the last one of this search.
        if solution.without(scan.seen).first_cell().is_some() {
            scan.rule_out(solution & scan.seen);
        } else if scan.is_solved {
            scan.rule_out(solution & scan.latest);
        }
        (scan.seen, scan.latest, scan.is_solved) = (scan.seen | solution, solution, true);
        if scan.untested[scan.test.0] & scan.test.1 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn finished(&mut self, ticket: usize, finish: Finish) {
        let scan = &mut self.scans[ticket];
        let (cell, candidate) = scan.test;
        scan.untested[cell] &= !candidate;
        match (finish.end, scan.is_solved) {
            // The candidate is in no solution, so later searches need not try it.
            (Ok(ControlFlow::Continue(())), false) => scan.possible[cell] &= !candidate,
            // The search ran to its end with no second solution.
            (Ok(ControlFlow::Continue(())), true) => scan.completing.push((cell, candidate.ilog2() as u8 + 1)),
            _ => {}
        }
        self.idle.push(ticket);
    }

    fn patience(&self) -> u64 {
        FAIL_LIMIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Goal, Puzzle, Solver, Status};

    #[test]
    fn finds_what_trying_every_clue_finds() {
        let proper: Puzzle =
            "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4".parse().unwrap();
        let minimal = crate::analysis::Analyst::new().minimize(&proper).unwrap().puzzle;
        let mut open: Vec<_> = minimal.grid().entries().map(|(cell, _)| minimal.clone().with_given(cell, 0)).collect();
        // These lack two clues, and so gain from the searches of those that lack one.
        let cells = minimal.grid().entries().map(|(cell, _)| cell).skip(1);
        let emptier: Vec<_> = cells.map(|cell| open[0].clone().with_given(cell, 0)).collect();
        open.extend(emptier);
        let grids: Vec<_> = open.iter().map(|puzzle| puzzle.grid().clone()).collect();
        for (puzzle, mut found) in open.iter().zip(completing_clues(Isa::best().unwrap(), &grids, &Budget::default())) {
            let clues: Vec<_> = (0..81)
                .filter(|&cell| puzzle.grid()[cell] == 0)
                .flat_map(|cell| (1..=9).map(move |value| (cell, value)))
                .collect();
            let tries: Vec<_> = clues.iter().map(|&(cell, value)| puzzle.clone().with_given(cell, value)).collect();
            let answers = Solver::auto().answer_batch(&tries, Goal::Unique);
            let expected = clues.into_iter().zip(answers).filter(|(_, answer)| answer.status() == Status::Unique);
            found.sort_unstable();
            assert!(!found.is_empty() || puzzle.clues() + 1 < minimal.clues());
            assert!(expected.map(|(clue, _)| clue).eq(found));
        }
    }
}
