//! Solving, counting and proving uniqueness, derived once from the backend contract.

mod answer;
mod auto;
mod executor;
mod listing;
#[cfg(feature = "cli")]
mod split;
mod structure;
pub mod worker;

use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rayon::prelude::*;

pub use answer::{Answer, Status};
pub(crate) use auto::Choice;

use crate::backend::{AUTO, End, Goal, Registry, SearchResult, SpecError};
use crate::puzzle::Puzzle;
use crate::solve::worker::Launch;
use crate::util::budget::{Budget, Cancel};
use executor::{Executor, Question};

/// A backend with its limits, ready for any number of puzzles.
///
/// ```
/// use ninefold::{Puzzle, Solver, Status};
///
/// let puzzle: Puzzle = "12.. .... .... ...3".replace(' ', "").parse()?;
/// let mut solver = Solver::new("sat:encoding=minimal")?;
/// assert_eq!(solver.prove_unique(&puzzle).status(), Status::Multiple);
/// assert_eq!(solver.count(&puzzle).count(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    settings: Settings,
    executor: Executor,
    /// For the backend that `auto` turns to, so that the first one's preparation is kept.
    fallback_executor: Executor,
    /// Kept to save allocating for each batch.
    results: Vec<SearchResult>,
}

/// All of a solver but its working state, so threads can share it and build their own.
#[derive(Clone)]
pub(crate) struct Settings {
    choice: Choice,
    budget: Budget,
    seed: u64,
    launch: Option<Launch>,
}

impl Settings {
    pub fn solver(&self) -> Solver {
        Solver {
            settings: self.clone(),
            executor: Executor::new(self.launch.clone()),
            fallback_executor: Executor::new(self.launch.clone()),
            results: Vec::new(),
        }
    }

    /// The size of batch in which the backend is fastest on puzzles like this one.
    pub fn batch_for(&self, puzzle: &Puzzle) -> usize {
        self.choice.pick(puzzle.rules(), Goal::First).method.batch
    }
}

impl Solver {
    /// A built-in backend from its spec, such as `auto`, `sat` or `cp:scheme=hacb`.
    pub fn new(spec: &str) -> Result<Self, SpecError> {
        Self::from_registry(&Registry::builtin(), spec)
    }

    /// `auto`, for the library's own questions. If `NINEFOLD_SIMD` has a bad value, `cp` takes its place.
    pub(crate) fn auto() -> Self {
        static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
            Solver::new(AUTO).or_else(|_| Solver::new(auto::RESTARTING)).expect("`cp` is built in").settings
        });
        SETTINGS.solver()
    }

    /// A backend of `registry` from its spec.
    pub fn from_registry(registry: &Registry, spec: &str) -> Result<Self, SpecError> {
        let choice = Choice::new(registry, spec)?;
        Ok(Settings { choice, budget: Budget::default(), seed: 0, launch: None }.solver())
    }

    /// Limits the time for each puzzle. The limit holds as far as the backend can poll it; see
    /// [`Solver::with_worker`] for one that always holds.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.settings.budget.timeout = Some(timeout);
        self
    }

    /// Stops when `cancel` is raised.
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.settings.budget.cancel = Some(cancel);
        self
    }

    /// Seeds the backend's random choices. The default is 0.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Under a limit, runs a backend that does not [poll it](crate::backend::Method::polling_meter)
    /// in a process that can be killed.
    pub fn with_worker(mut self, launch: Launch) -> Self {
        self.settings.launch = Some(launch);
        self.settings.solver()
    }

    /// Finds a solution.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Answer {
        self.answer(puzzle, Goal::First)
    }

    /// Finds a solution, and proves it the only one or finds another.
    pub fn prove_unique(&mut self, puzzle: &Puzzle) -> Answer {
        self.answer(puzzle, Goal::Unique)
    }

    /// Counts the solutions.
    pub fn count(&mut self, puzzle: &Puzzle) -> Answer {
        self.answer(puzzle, Goal::Count)
    }

    /// Answers any question about one puzzle.
    pub fn answer(&mut self, puzzle: &Puzzle, goal: Goal) -> Answer {
        let mut only = None;
        self.answer_each(std::slice::from_ref(puzzle), goal, &mut |answer| only = Some(answer));
        Rc::unwrap_or_clone(only.expect("each puzzle has an answer"))
    }

    /// Answers each puzzle, in order, on this thread. Classic puzzles go many times faster in a
    /// batch than one by one.
    pub fn answer_batch(&mut self, puzzles: &[Puzzle], goal: Goal) -> Vec<Answer> {
        let mut answers = Vec::with_capacity(puzzles.len());
        self.answer_each(puzzles, goal, &mut |answer| answers.push(Answer::clone(&answer)));
        answers
    }

    /// Answers each puzzle, in order, on all the threads of the current rayon pool.
    pub fn answer_parallel(&self, puzzles: &[Puzzle], goal: Goal) -> Vec<Answer> {
        let settings = &self.settings;
        let batch = puzzles.first().map_or(1, |puzzle| settings.batch_for(puzzle));
        let answer = |solver: &mut Self, batch| solver.answer_batch(batch, goal);
        puzzles.par_chunks(batch).map_init(|| settings.solver(), answer).flatten_iter().collect()
    }

    pub(crate) fn is_auto(&self) -> bool {
        matches!(self.settings.choice, Choice::Auto(_))
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Replaces the limits, for one step of a longer job.
    pub(crate) fn set_budget(&mut self, budget: Budget) {
        self.settings.budget = budget;
    }

    /// Passes each answer to `take`, in order. In the vector engine, an answer does not wait for a
    /// slow puzzle that comes after it. Unless `take` keeps an answer, the next one uses its memory.
    pub(crate) fn answer_each(&mut self, puzzles: &[Puzzle], goal: Goal, take: &mut dyn FnMut(Rc<Answer>)) {
        let Self { settings, executor, fallback_executor, results } = self;
        let Settings { choice, budget, seed, .. } = &*settings;
        let question = Question { goal, seed: *seed, budget };
        for alike in puzzles.chunk_by(|a, b| a.rules() == b.rules()) {
            let first = choice.pick(alike[0].rules(), goal);
            let backend: Arc<str> = choice.label(first).into();
            let mut answer = Rc::new(Answer { goal, result: SearchResult::new(End::GaveUp), backend });
            let mut finish = |result: &mut SearchResult, puzzle: &Puzzle| match choice.fallback(puzzle, result) {
                None => {
                    std::mem::swap(&mut Rc::make_mut(&mut answer).result, result);
                    take(answer.clone());
                }
                Some(fallback) => {
                    let result = fallback_executor.retry(fallback, puzzle, question, result.seconds);
                    take(Rc::new(Answer { goal, result, backend: choice.label(fallback).into() }));
                }
            };
            let mut unanswered = alike.iter();
            let mut postponed = Vec::new();
            executor.run(first, alike, question, results, &mut |mut result| {
                let puzzle = unanswered.next().expect("each result has a puzzle");
                // The batch is still running, so a fallback now would use up the time of its other puzzles.
                let must_wait = budget.timeout.is_some() && choice.fallback(puzzle, &result).is_some();
                if must_wait || !postponed.is_empty() {
                    postponed.push((result, puzzle));
                } else {
                    finish(&mut result, puzzle);
                }
            });
            postponed.iter_mut().for_each(|(result, puzzle)| finish(result, puzzle));
            results.iter_mut().zip(unanswered).for_each(|(result, puzzle)| finish(result, puzzle));
            results.clear();
        }
    }
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        self.settings.solver()
    }
}
