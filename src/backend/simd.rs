//! The vector engine as a backend, for grids up to 9x9 whose rules only make cells differ.

use std::iter::Zip;
use std::ops::{ControlFlow, RangeFrom};
use std::slice;
use std::sync::Arc;
use std::time::Instant;

use super::{Backend, End, Found, Goal, Method, Refusal, Run, Search, SearchResult, SpecError};
use crate::backend::lanes::{self, Finish, Isa, JobSource, Layout, Node, Start, Values};
use crate::model::{Givens, Grid};
use crate::puzzle::{Puzzle, Rules};
use crate::util::budget::{Budget, Meter};

/// A count takes so many solutions in order, under the fail limit, before it lets every lane add to it. Dead ends in a
/// variant can be deep, and another backend is then the better one.
const SOLUTIONS_IN_ORDER: u64 = 100;

pub(super) fn method() -> Method {
    Method::new("simd", "up to 9x9, under rules that only make cells differ: a search in each vector lane", |options| {
        let patience = options.patience()?;
        Ok(Simd { isa: Isa::best().map_err(SpecError::new)?.min(options.get("isa")?), patience })
    })
    .with_option("isa", &["avx512", "avx2", "portable"], "the widest instruction set to use, if the processor has it")
    .with_patience("give up after this many guesses in a row with no solution")
    .native()
    .with_batch(256)
}

#[derive(Clone, Copy)]
struct Simd {
    isa: Isa,
    patience: u64,
}

impl Backend for Simd {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        Ok(Box::new(Prepared { options: *self, layout: Layout::of(rules).map_err(Refusal::new)? }))
    }
}

struct Prepared {
    options: Simd,
    layout: Arc<Layout>,
}

impl Search for Prepared {
    fn run(&mut self, givens: &Givens, _seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        let (Simd { isa, patience }, cells) = (self.options, self.layout.cells());
        let mut source =
            Single { root: node_of(givens), has_begun: false, cells, found, patience, run: Run::new(End::GaveUp) };
        lanes::run(isa, &self.layout, &mut source, &meter.rest());
        source.run
    }

    fn run_batch(
        &mut self,
        puzzles: &[Puzzle],
        goal: Goal,
        _seed: u64,
        budget: &Budget,
        tallies: &mut Vec<SearchResult>,
    ) {
        self.run_many(puzzles, goal, budget, tallies, None);
    }

    fn run_batch_eagerly(
        &mut self,
        puzzles: &[Puzzle],
        goal: Goal,
        _seed: u64,
        budget: &Budget,
        tallies: &mut Vec<SearchResult>,
        early: &mut dyn FnMut(SearchResult),
    ) {
        self.run_many(puzzles, goal, budget, tallies, Some(early));
    }
}

impl Prepared {
    fn run_many<'a>(
        &self,
        puzzles: &'a [Puzzle],
        goal: Goal,
        budget: &Budget,
        tallies: &'a mut Vec<SearchResult>,
        early: Option<&'a mut (dyn FnMut(SearchResult) + 'a)>,
    ) {
        let (first, Simd { isa, patience }) = (tallies.len(), self.options);
        tallies.resize_with(first + puzzles.len(), || SearchResult::new(End::GaveUp));
        let is_long_classic_count = self.layout.is_classic && goal.limit() > SOLUTIONS_IN_ORDER;
        let mut source = Many {
            puzzles: (first..).zip(puzzles),
            marked: None,
            cells: self.layout.cells(),
            goal,
            solutions_in_order: if is_long_classic_count { 1 } else { SOLUTIONS_IN_ORDER },
            patience,
            tallies,
            sweeps: 0,
            started: Instant::now(),
            early,
            waiting: first,
        };
        lanes::run(isa, &self.layout, &mut source, budget);
        let seconds_a_sweep = source.started.elapsed().as_secs_f64() / source.sweeps as f64;
        source.tallies.drain(first..source.waiting);
        source.tallies[first..].iter_mut().for_each(|tally| tally.seconds *= seconds_a_sweep);
    }
}

fn node_of(givens: &Givens) -> Node {
    let mut node = Node::of(givens.grid().values());
    givens.excluded().iter().for_each(|&(cell, values)| node.exclude(cell, values));
    node
}

#[inline]
fn run_of(finish: &Finish) -> Run {
    Run::new(End::of_search(finish.end)).counting("nodes", finish.guesses).counting("sweeps", finish.sweeps)
}

/// One puzzle, whose solutions go to the caller.
struct Single<'a> {
    root: Node,
    has_begun: bool,
    cells: usize,
    found: Found<'a>,
    patience: u64,
    run: Run,
}

impl JobSource for Single<'_> {
    fn next(&mut self) -> Option<(usize, Start<'_>)> {
        (!std::mem::replace(&mut self.has_begun, true)).then_some((0, Start::Node(&self.root)))
    }

    fn solution(&mut self, _: usize, _: &Node, values: &Values) -> ControlFlow<()> {
        (self.found)(&Grid::small(*values, self.cells))
    }

    fn patience(&self) -> u64 {
        self.patience
    }

    fn finished(&mut self, _: usize, finish: Finish) {
        self.run = run_of(&finish);
    }
}

/// Tickets are indexes into `tallies`, whose `seconds` hold sweeps until the batch is timed.
struct Many<'a> {
    /// Those not yet begun, with their tickets.
    puzzles: Zip<RangeFrom<usize>, slice::Iter<'a, Puzzle>>,
    /// The root of the latest puzzle that has pencil marks.
    marked: Option<Node>,
    cells: usize,
    goal: Goal,
    solutions_in_order: u64,
    patience: u64,
    tallies: &'a mut Vec<SearchResult>,
    sweeps: u64,
    /// The start of the batch, put back by any time that `early` has taken.
    started: Instant,
    early: Option<&'a mut (dyn FnMut(SearchResult) + 'a)>,
    /// The first ticket whose tally has not gone to `early`.
    waiting: usize,
}

impl JobSource for Many<'_> {
    fn next(&mut self) -> Option<(usize, Start<'_>)> {
        let (ticket, givens) = self.puzzles.next().map(|(ticket, puzzle)| (ticket, puzzle.givens()))?;
        let start = match givens.excluded() {
            [] => Start::Values(givens.grid().values()),
            _ => Start::Node(self.marked.insert(node_of(givens))),
        };
        Some((ticket, start))
    }

    fn solution(&mut self, ticket: usize, _: &Node, values: &Values) -> ControlFlow<()> {
        self.tallies[ticket].add(self.goal, || Grid::small(*values, self.cells))
    }

    fn pause(&mut self, sweeps: u64) {
        let (Some(early), paused) = (&mut self.early, Instant::now()) else { return };
        let seconds_a_sweep = (paused - self.started).as_secs_f64() / sweeps as f64;
        // Only a finished search has counters.
        for tally in self.tallies[self.waiting..].iter().take_while(|tally| tally.counters.iter().next().is_some()) {
            early(SearchResult { seconds: tally.seconds * seconds_a_sweep, ..tally.clone() });
            self.waiting += 1;
        }
        self.started += paused.elapsed();
    }

    fn takes_unseen(&mut self, ticket: usize, solutions: u64) -> bool {
        let is_taken = self.takes_any_order(ticket) && self.tallies[ticket].count + solutions < self.goal.limit();
        self.tallies[ticket].count += if is_taken { solutions } else { 0 };
        is_taken
    }

    fn takes_any_order(&self, ticket: usize) -> bool {
        self.tallies[ticket].count >= self.solutions_in_order
    }

    fn patience(&self) -> u64 {
        self.patience
    }

    fn finished(&mut self, ticket: usize, finish: Finish) {
        let tally = &mut self.tallies[ticket];
        let run = run_of(&finish);
        (tally.end, tally.counters, tally.seconds) = (run.end, run.counters, finish.sweeps as f64);
        self.sweeps += finish.sweeps;
    }
}
