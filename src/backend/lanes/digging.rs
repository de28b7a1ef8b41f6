//! Removes clues one at a time from many proper puzzles at once.

use std::ops::ControlFlow;

use super::node::{ALL_NINE, candidate};
use super::{Finish, Isa, JobSource, Layout, Node, Start, Values, run};
use crate::cp::Stop;
use crate::util::budget::{Budget, Limit};

/// One puzzle being dug. Its tests run one after another, because each removal changes the next.
pub(crate) struct DigJob {
    pub values: [u8; 81],
    /// The cells to try, the last first.
    pub untried: Vec<u8>,
    /// How many more clues may go.
    pub allowance: usize,
    /// The limit that stopped the digging, if one did.
    pub cut_short: Option<Limit>,
    /// The puzzle, or during a test the puzzle that is tested.
    node: Node,
    /// For each row, column and box, a bit for each value that is given there.
    given: [u16; 27],
}

/// For each cell, its row, column and box.
const HOUSES: [[u8; 3]; 81] = {
    let (mut houses, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        houses[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    houses
};

fn houses(cell: usize) -> [usize; 3] {
    HOUSES[cell].map(usize::from)
}

impl DigJob {
    pub fn new(values: [u8; 81], untried: Vec<u8>, allowance: usize) -> Self {
        let mut given = [0; 27];
        for (cell, &value) in values.iter().enumerate() {
            houses(cell).into_iter().for_each(|house| given[house] |= candidate(value));
        }
        Self { node: Node::of(&values), values, untried, allowance, cut_short: None, given }
    }

    /// Forbids the next clue's value in its cell, if a clue is left to try. The clue can go if there is then no
    /// solution. Clues that their peers force are removed on the way, with no search.
    fn begin_test(&mut self) -> bool {
        while let Some(&cell) = self.untried.last().filter(|_| self.allowance > 0 && self.cut_short.is_none()) {
            let cell = usize::from(cell);
            let is_forced = houses(cell).into_iter().fold(0, |seen, house| seen | self.given[house]) == ALL_NINE;
            if !is_forced {
                self.node.set(cell, ALL_NINE ^ candidate(self.values[cell]));
                return true;
            }
            self.conclude(true);
        }
        false
    }

    /// Moves on from the clue under test, and removes it if it can go.
    fn conclude(&mut self, can_go: bool) {
        let Some(cell) = self.untried.pop().map(usize::from) else { return };
        self.node.set(cell, if can_go { ALL_NINE } else { candidate(self.values[cell]) });
        if can_go {
            houses(cell).into_iter().for_each(|house| self.given[house] &= !candidate(self.values[cell]));
            self.values[cell] = 0;
            self.allowance -= 1;
        }
    }
}

/// Runs every job to its end. The budget is for each test of a clue.
pub(crate) fn dig(isa: Isa, jobs: &mut [DigJob], budget: &Budget) {
    run(isa, &Layout::classic(), &mut DigJobs { idle: (0..jobs.len()).rev().collect(), jobs }, budget);
}

struct DigJobs<'a> {
    jobs: &'a mut [DigJob],
    /// Those with no search in a lane.
    idle: Vec<usize>,
}

impl JobSource for DigJobs<'_> {
    fn next(&mut self) -> Option<(usize, Start<'_>)> {
        let ticket = std::iter::from_fn(|| self.idle.pop()).find(|&ticket| self.jobs[ticket].begin_test())?;
        Some((ticket, Start::Node(&self.jobs[ticket].node)))
    }

    fn solution(&mut self, _: usize, _: &Node, _: &Values) -> ControlFlow<()> {
        ControlFlow::Break(())
    }

    fn finished(&mut self, ticket: usize, finish: Finish) {
        match finish.end {
            Ok(flow) => self.jobs[ticket].conclude(flow.is_continue()),
            Err(Stop::Limit(limit)) => self.jobs[ticket].cut_short = Some(limit),
            Err(Stop::GaveUp) => unreachable!("these searches have no fail limit"),
        }
        self.idle.push(ticket);
    }
}
