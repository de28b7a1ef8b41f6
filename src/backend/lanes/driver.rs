//! Keeps the lanes busy: sweeps them together, and does the scalar work of each.

use std::ops::ControlFlow;
use std::time::Instant;

use super::batch::{Batch, SWEEPS_A_ROUND};
use super::guess::{self, Guess};
use super::layout::Layout;
use super::node::{Node, Values, lowest};
use super::sharing::{Lanes, Work};
use super::vector::{Isa, Kernel, Narrow, Vector};
use crate::cp::Stop;
use crate::util::bits::Bits;
use crate::util::budget::{Budget, Limit};

/// Turns of the driver between looks at the clock: a few microseconds.
const TURNS_BETWEEN_POLLS: u64 = 16;
/// Some tens of milliseconds, and a multiple of the above.
const TURNS_BETWEEN_PAUSES: u64 = 1 << 16;

/// The root of a search.
pub(crate) enum Start<'a> {
    /// The givens, with 0 for a blank.
    Values(&'a [u8]),
    Node(&'a Node),
}

/// Supplies the puzzles to search, and takes their results. It gives each puzzle a number of its own
/// choosing, the ticket, which comes back with the results.
pub(crate) trait JobSource {
    /// The next puzzle, if one is ready. Asked again after `None` whenever another finishes, so
    /// results may lead to more work.
    fn next(&mut self) -> Option<(usize, Start<'_>)>;
    /// Takes a solution, in both its forms, and says whether to look for another.
    fn solution(&mut self, ticket: usize, node: &Node, values: &Values) -> ControlFlow<()>;
    /// Called once for each puzzle, when its search has ended.
    fn finished(&mut self, ticket: usize, finish: Finish);

    /// Whether the rest of a search's solutions may come in any order. It then no longer gives up.
    fn takes_any_order(&self, _ticket: usize) -> bool {
        false
    }

    /// Offers solutions that can be counted without being found, and says whether the source takes them so.
    fn takes_unseen(&mut self, _ticket: usize, _solutions: u64) -> bool {
        false
    }

    /// Called now and then in a long run, with the sweeps so far, summed over the lanes.
    fn pause(&mut self, _sweeps: u64) {}

    /// The fail limit: the guesses in a row without a solution after which a search gives up. Unlike the clock,
    /// this has the same effect on every machine.
    fn patience(&self) -> u64 {
        u64::MAX
    }
}

/// How one search ended, and what it cost.
pub(crate) struct Finish {
    /// `Continue` if the search is exhausted, and `Break` if the source stopped it.
    pub end: Result<ControlFlow<()>, Stop>,
    pub sweeps: u64,
    pub guesses: u64,
}

/// Searches every puzzle of the source, each within the budget.
pub(crate) fn run(isa: Isa, layout: &Layout, source: &mut dyn JobSource, budget: &Budget) {
    isa.dispatch(Arguments { layout, source, budget });
}

/// The arguments of [`run`], on their way to the code for one instruction set.
struct Arguments<'a> {
    layout: &'a Layout,
    source: &'a mut dyn JobSource,
    budget: &'a Budget,
}

impl Kernel for Arguments<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { layout, source, budget } = self;
        let (batch, lanes) = (&mut Batch::<V::Narrow>::new(layout), Lanes::new(V::Narrow::LANES));
        let now = budget.timeout.map(|_| Instant::now());
        Driver { layout, batch, lanes, now, patience: source.patience(), source, budget }.run();
    }
}

struct Driver<'a, V> {
    layout: &'a Layout,
    batch: &'a mut Batch<V>,
    lanes: Lanes,
    /// The last reading of the clock, if there is a time limit.
    now: Option<Instant>,
    patience: u64,
    source: &'a mut dyn JobSource,
    budget: &'a Budget,
}

impl<V: Narrow> Driver<'_, V> {
    #[inline(always)]
    fn run(mut self) {
        let mut busy = u32::MAX;
        for turn in 0.. {
            if turn == 0 || self.lanes.busy != busy {
                self.refill();
            }
            self.share();
            busy = self.lanes.busy;
            if busy == 0 {
                return;
            }
            let outcome = self.batch.propagate(self.layout, busy);
            self.lanes.sweeps += outcome.rounds * SWEEPS_A_ROUND;
            if turn % TURNS_BETWEEN_POLLS == 0 {
                if self.budget.is_limited() {
                    self.enforce_budget();
                }
                if turn % TURNS_BETWEEN_PAUSES == 0 && turn > 0 {
                    self.source.pause(self.lanes.sweeps * V::LANES as u64);
                }
            }
            let mut counted = 0;
            for lane in (outcome.have_two & self.lanes.busy).ones() {
                if self.source.takes_unseen(self.lanes.ticket(lane), 2) {
                    counted |= 1 << lane;
                    self.lanes.note_spared_guess(lane);
                }
            }
            for lane in (outcome.stalled & !counted & self.lanes.busy).ones() {
                self.guess(lane);
            }
            for lane in (outcome.failed | outcome.solved | counted).ones() {
                // A search that ends frees all its lanes, so this one may no longer be busy.
                if self.lanes.busy.has(lane) && (!outcome.solved.has(lane) || self.report(lane)) {
                    self.backtrack(lane);
                }
            }
        }
    }

    /// Starts a new puzzle in each idle lane, while the source has any.
    #[inline(always)]
    fn refill(&mut self) {
        for lane in self.lanes.idle().ones() {
            let Some((ticket, start)) = self.source.next() else { return };
            let root = match start {
                Start::Values(values) => Node::of_in::<V>(values),
                Start::Node(node) => *node,
            };
            self.batch.set_node(lane, &(root & self.layout.domains));
            self.lanes.start(lane, ticket, self.now);
        }
    }

    /// Gives each idle lane a branch of another lane's search.
    #[inline(always)]
    fn share(&mut self) {
        for lane in self.lanes.idle().ones() {
            let Some(node) = self.lanes.take_over_branch(lane) else { return };
            self.batch.set_node(lane, node);
        }
    }

    /// Branches: the lane goes on with a candidate placed, and keeps the node without it for backtracking.
    #[inline(always)]
    fn guess(&mut self, lane: usize) {
        let Guess { cell, candidate } = match self.batch.chosen_pair(lane) {
            Some(cell) => Guess { cell, candidate: lowest(*self.batch.cell(lane, cell)) },
            None => match guess::choose(self.layout, &self.batch.node(lane)) {
                Some(guess) => guess,
                // The next round tells whether this is a solution.
                None => return,
            },
        };
        // Clearing a placed value from its peers here saves most of a sweep.
        let (rest, peers) = (*self.batch.cell(lane, cell) ^ candidate, &self.layout.peer_masks[cell]);
        let node = self.batch.node(lane);
        self.lanes.branch(lane, node.cleared(if rest & (rest - 1) == 0 { rest } else { 0 }, peers))[cell] = rest;
        self.batch.set_node(lane, &node.cleared(candidate, peers));
        *self.batch.cell(lane, cell) = candidate;
    }

    /// Hands over a solution, unless one that comes before it may still be found: the lane then waits.
    /// Says whether the lane should backtrack to look for more.
    #[inline(always)]
    fn report(&mut self, lane: usize) -> bool {
        let ticket = self.lanes.ticket(lane);
        if !self.lanes.leads(lane) && !self.source.takes_any_order(ticket) {
            self.lanes.wait(lane, SWEEPS_A_ROUND);
            return false;
        }
        if self.gives_up(lane) {
            return false;
        }
        self.lanes.note_solution(lane);
        let node = self.batch.node(lane);
        let goes_on = self.source.solution(ticket, &node, &node.values_in::<V>()).is_continue();
        if !goes_on {
            self.finish(self.lanes.leader(lane), Ok(ControlFlow::Break(())));
        }
        goes_on
    }

    /// Ends the lane's search if it has passed the fail limit, and says whether it has.
    #[inline(always)]
    fn gives_up(&mut self, lane: usize) -> bool {
        let is_lost =
            self.lanes.fruitless_guesses(lane) > self.patience && !self.source.takes_any_order(self.lanes.ticket(lane));
        if is_lost {
            self.finish(lane, Err(Stop::GaveUp));
        }
        is_lost
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        if self.gives_up(lane) {
            return;
        }
        if let Some(node) = self.lanes.next_branch(lane) {
            self.batch.set_node(lane, node);
        } else if self.lanes.is_alone(lane) {
            self.lanes.close(lane);
            if !self.gives_up(lane) {
                self.finish(lane, Ok(ControlFlow::Continue(())));
            }
        } else {
            self.lanes.leave(lane);
        }
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, end: Result<ControlFlow<()>, Stop>) {
        let (ticket, Work { sweeps, guesses }) = (self.lanes.ticket(lane), self.lanes.end_search(lane));
        self.source.finished(ticket, Finish { end, sweeps, guesses });
    }

    /// Ends each search that is cancelled or out of time.
    fn enforce_budget(&mut self) {
        self.now = self.now.map(|_| Instant::now());
        for lane in self.lanes.busy.ones() {
            let spent = self.now.zip(self.lanes.started(lane)).map(|(now, started)| now - started);
            let is_late = self.budget.timeout.is_some() && spent >= self.budget.timeout;
            let limit = self.budget.is_cancelled().then_some(Limit::Cancelled).or(is_late.then_some(Limit::Time));
            if let Some(limit) = limit.filter(|_| self.lanes.busy.has(lane) && self.lanes.leads(lane)) {
                self.finish(lane, Err(Stop::Limit(limit)));
            }
        }
    }
}
