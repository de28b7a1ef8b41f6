//! Runs a backend, in this process or in a worker, and checks the answers of one that is not trusted.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::backend::{Configured, End, Found, Goal, Refusal, Run, Search, SearchResult};
use crate::puzzle::{Puzzle, Rules};
use crate::solve::worker::{Job, Launch, Order, Worker};
use crate::util::budget::Budget;

/// What is asked about each puzzle of a batch.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub goal: Goal,
    pub seed: u64,
    pub budget: &'a Budget,
}

/// The working state of a solver.
pub(super) struct Executor {
    prepared: Option<Prepared>,
    worker: Option<Worker>,
}

/// The search for the backend and the rules last seen.
struct Prepared {
    spec: String,
    rules: Arc<Rules>,
    search: Result<Box<dyn Search>, Refusal>,
}

impl Executor {
    pub fn new(launch: Option<Launch>) -> Self {
        Self { prepared: None, worker: launch.map(Worker::new) }
    }

    /// Fills the empty `results` for puzzles that share their rules. In a long batch, the results of
    /// the first puzzles may go to `early` instead, as soon as they are known.
    pub fn run(
        &mut self,
        configured: &Configured,
        puzzles: &[Puzzle],
        question: Question<'_>,
        results: &mut Vec<SearchResult>,
        early: &mut dyn FnMut(SearchResult),
    ) {
        let Configured { spec, method, backend } = configured;
        let Question { goal, seed, budget } = question;
        // A backend that does not poll its limits can be held to them only by killing its process.
        if let Some(worker) = self.worker.as_mut().filter(|_| budget.is_limited() && !method.polls_meter) {
            let jobs: Vec<_> = puzzles.iter().map(|puzzle| Job { puzzle, seed }).collect();
            let order = Order { backend: spec, goal, budget, together: false };
            if let Err(error) = worker.run(order, &jobs, &mut |timed| results.push(timed.result)) {
                results.resize(puzzles.len(), SearchResult::new(End::Crashed(error.to_string())));
            }
            return;
        }
        let rules = puzzles[0].rules();
        self.prepared.take_if(|prepared| prepared.rules != *rules || prepared.spec != *spec);
        let prepare = || Prepared { spec: spec.clone(), rules: rules.clone(), search: backend.prepare(rules) };
        // A lone puzzle's time limit covers the preparation that is made for it.
        let is_timed = self.prepared.is_none() && puzzles.len() == 1 && budget.timeout.is_some();
        let started = is_timed.then(Instant::now);
        let prepared = self.prepared.get_or_insert_with(prepare);
        let rest = started.map(|started| budget.less(started.elapsed()));
        let budget = rest.as_ref().unwrap_or(budget);
        match &mut prepared.search {
            Err(refusal) => results.resize(puzzles.len(), SearchResult::new(End::Refused(refusal.clone()))),
            Ok(search) if method.trusted => search.run_batch_eagerly(puzzles, goal, seed, budget, results, early),
            Ok(search) if method.batch > 1 => {
                search.run_batch(puzzles, goal, seed, budget, results);
                results.resize(puzzles.len(), SearchResult::new(End::Wrong("the batch gave no answer".to_owned())));
                results.iter_mut().zip(puzzles).for_each(|(result, puzzle)| result.check(puzzle, goal));
            }
            Ok(search) => results.extend(puzzles.iter().map(|puzzle| {
                if puzzle.clashes().is_empty() {
                    SearchResult::collect_checked(puzzle, goal, |found| {
                        search.run(puzzle.givens(), seed, &mut budget.start(), found)
                    })
                } else {
                    SearchResult::new(End::Exhausted)
                }
            })),
        }
    }

    /// Passes each solution of one puzzle to `found`, once it has been checked.
    pub fn list(
        &mut self,
        configured: &Configured,
        puzzle: &Puzzle,
        question: Question<'_>,
        found: Found<'_>,
    ) -> SearchResult {
        let (Configured { spec, method, backend }, Question { goal, seed, budget }) = (configured, question);
        if !puzzle.clashes().is_empty() {
            return SearchResult::new(backend.prepare(puzzle.rules()).map_or_else(End::Refused, |_| End::Exhausted));
        }
        if let Some(worker) = self.worker.as_mut().filter(|_| budget.is_limited() && !method.polls_meter) {
            let listing =
                worker.list(Order { backend: spec, goal, budget, together: false }, Job { puzzle, seed }, found);
            return listing.unwrap_or_else(|error| SearchResult::new(End::Crashed(error.to_string())));
        }
        let meter = &mut budget.start();
        SearchResult::collect_listed(puzzle, found, |both| match backend.prepare(puzzle.rules()) {
            Ok(mut search) => search.run(puzzle.givens(), seed, meter, both),
            Err(refusal) => Run::new(End::Refused(refusal)),
        })
    }

    /// Starts again on a puzzle that another backend gave up after `seconds`. These count against the
    /// budget, and are part of the result's time.
    pub fn retry(
        &mut self,
        configured: &Configured,
        puzzle: &Puzzle,
        question: Question<'_>,
        seconds: f64,
    ) -> SearchResult {
        let budget = &question.budget.less(Duration::from_secs_f64(seconds));
        let (mut results, mut early) = (Vec::new(), None);
        let question = Question { budget, ..question };
        self.run(configured, std::slice::from_ref(puzzle), question, &mut results, &mut |result| early = Some(result));
        let result = early.or(results.pop()).expect("each puzzle has a result");
        SearchResult { seconds: seconds + result.seconds, ..result }
    }
}
