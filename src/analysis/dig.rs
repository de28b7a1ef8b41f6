//! Digging: removing clues one orbit at a time, while the puzzle stays proper.
//!
//! An orbit is a set of cells that a symmetry maps onto each other; with no symmetry it is one cell.
//! Many puzzles are dug in step, so that their tests fill the lanes of the vector engine.

use std::time::{Duration, Instant};

use rand::seq::SliceRandom;

use super::oracle::{Removal, Undecided, UniquenessOracle};
use crate::backend::lanes::{self, DigJob, Isa};
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::util::budget::{Budget, Limit};
use crate::util::rng::Rng;
use crate::util::sorting;

/// One proper puzzle being dug.
pub(crate) struct Dig<'a> {
    pub puzzle: Puzzle,
    /// Why digging stopped before every orbit was tried, if it did.
    pub cut_short: Option<Undecided>,
    pub spent: Duration,
    /// The orbits still to try, the last first.
    untried: Vec<&'a [usize]>,
    clues: usize,
    /// The fewest clues to leave.
    pub floor: usize,
}

impl<'a> Dig<'a> {
    /// Plans to try, in random order, each of `orbits` that holds a clue.
    pub fn new(puzzle: Puzzle, orbits: &'a [Vec<usize>], floor: usize, rng: &mut Rng) -> Self {
        let holds_clue = |orbit: &&[usize]| orbit.iter().any(|&cell| puzzle.grid()[cell] != 0);
        let mut untried: Vec<_> = orbits.iter().map(Vec::as_slice).collect();
        untried.retain(holds_clue);
        untried.shuffle(rng);
        Self { clues: puzzle.clues(), puzzle, cut_short: None, spent: Duration::ZERO, untried, floor }
    }

    /// Removes orbits down to the floor, whatever becomes of uniqueness.
    pub fn remove_blindly(&mut self) {
        while let Some(orbit) = self.next_orbit() {
            self.remove(orbit);
        }
    }

    /// Tries the orbits in rising order of the least `turn` among their cells. Ties stay in random order.
    pub fn order_by(&mut self, turn: impl Fn(usize) -> Option<usize>) {
        sorting::sort_by_key(&mut self.untried, |orbit| std::cmp::Reverse(orbit.iter().map(|&cell| turn(cell)).min()));
    }

    /// Asks `accepts` about the puzzle without each orbit in turn: `Some(true)` removes the orbit,
    /// `Some(false)` keeps it, and `None` ends the digging.
    pub fn remove_while(
        &mut self,
        mut accepts: impl FnMut(&Puzzle) -> Result<Option<bool>, Limit>,
    ) -> Result<(), Limit> {
        while let Some(cells) = self.next_orbit() {
            match accepts(&Removal { puzzle: &self.puzzle, cells }.reduced())? {
                Some(true) => self.remove(cells),
                Some(false) => {}
                None => break,
            }
        }
        Ok(())
    }

    fn clues_in(&self, orbit: &[usize]) -> usize {
        orbit.iter().filter(|&&cell| self.puzzle.grid()[cell] != 0).count()
    }

    /// The next orbit that can go without taking the clues below the floor.
    fn next_orbit(&mut self) -> Option<&'a [usize]> {
        while let Some(orbit) = self.untried.pop().filter(|_| self.cut_short.is_none()) {
            if self.clues >= self.floor + self.clues_in(orbit) {
                return Some(orbit);
            }
        }
        None
    }

    fn remove(&mut self, orbit: &[usize]) {
        self.clues -= self.clues_in(orbit);
        orbit.iter().for_each(|&cell| self.puzzle.set_given(cell, 0));
    }
}

/// Digs each puzzle until it has no orbit left to try. Each has the whole budget to itself.
pub(crate) fn dig_all(digs: &mut [Dig<'_>], oracle: &mut UniquenessOracle, budget: &Budget) {
    let suits_lanes = |dig: &Dig<'_>| dig.puzzle.is_plain_classic() && dig.untried.iter().all(|orbit| orbit.len() == 1);
    if let Some(isa) = oracle.vector_engine().filter(|_| digs.iter().all(suits_lanes)) {
        return dig_in_lanes(digs, isa, budget);
    }
    // Each round tests one orbit of every puzzle that has one left.
    loop {
        let turns: Vec<_> =
            digs.iter_mut().enumerate().filter_map(|(index, dig)| Some((index, dig.next_orbit()?))).collect();
        let Some(least_spent) = turns.iter().map(|&(index, _)| digs[index].spent).min() else { return };
        let removals: Vec<_> =
            turns.iter().map(|&(index, cells)| Removal { puzzle: &digs[index].puzzle, cells }).collect();
        let verdicts = oracle.decide(&removals, budget.less(least_spent));
        for ((index, orbit), verdict) in turns.into_iter().zip(verdicts) {
            let dig = &mut digs[index];
            dig.spent += verdict.spent;
            match verdict.stays_proper {
                Ok(true) => dig.remove(orbit),
                Ok(false) => {}
                Err(undecided) => dig.cut_short = Some(undecided),
            }
            if budget.timeout.is_some_and(|timeout| dig.spent >= timeout) && !dig.untried.is_empty() {
                dig.cut_short.get_or_insert(Limit::Time.into());
            }
        }
    }
}

/// As [`dig_all`], for classic puzzles and single cells. It is faster, as it builds no puzzle for each test.
fn dig_in_lanes(digs: &mut [Dig<'_>], isa: Isa, budget: &Budget) {
    let Some(least_spent) = digs.iter().map(|dig| dig.spent).min() else { return };
    let job = |dig: &mut Dig<'_>| {
        let untried = dig.untried.drain(..).map(|orbit| orbit[0] as u8).collect();
        DigJob::new(std::array::from_fn(|cell| dig.puzzle.grid()[cell]), untried, dig.clues.saturating_sub(dig.floor))
    };
    let started = Instant::now();
    let mut jobs: Vec<_> = digs.iter_mut().map(job).collect();
    lanes::dig(isa, &mut jobs, &budget.less(least_spent));
    let share = started.elapsed() / digs.len() as u32;
    for (dig, job) in digs.iter_mut().zip(jobs) {
        dig.puzzle = dig.puzzle.with_grid(Grid::classic(job.values));
        dig.clues = dig.puzzle.clues();
        dig.spent += share;
        dig.cut_short = job.cut_short.map(Undecided::from);
    }
}
