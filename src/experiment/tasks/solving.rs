//! Solving, proving uniqueness and counting, timed inside a worker.

use std::time::Duration;

use super::{Done, Measure, Referee, Trial};
use crate::backend::Goal;
use crate::backend::SearchResult;
use crate::experiment::Timing;
use crate::puzzle::Puzzle;
use crate::solve::Choice;
use crate::solve::worker::{Order, Worker};
use crate::util::budget::Budget;

/// A backend that is slower than this does not notice cold caches.
const WARM_UP_LIMIT: Duration = Duration::from_millis(10);

/// The solver that is being timed.
pub(super) enum Subject {
    /// A backend of the registry, or `auto`.
    BuiltIn(Choice),
    /// A program that speaks the worker's protocol.
    Outside { spec: String, name: String },
}

impl Subject {
    /// The spec of the backend to try first.
    fn first(&self, puzzle: &Puzzle, goal: Goal) -> &str {
        match self {
            Self::BuiltIn(choice) => &choice.pick(puzzle.rules(), goal).spec,
            Self::Outside { spec, .. } => spec,
        }
    }

    /// What `auto` turns to when its first choice gives up.
    fn fallback(&self, puzzle: &Puzzle, result: &SearchResult) -> Option<&str> {
        let Self::BuiltIn(choice) = self else { return None };
        choice.fallback(puzzle, result).map(|fallback| fallback.spec.as_str())
    }
}

pub(super) struct Solving {
    pub subject: Subject,
    pub worker: Worker,
    pub referee: Referee,
    pub warms_up: bool,
}

impl Measure for Solving {
    fn run(&mut self, trials: &[Trial<'_>], timing: Timing, done: Done<'_>) -> Result<(), String> {
        let mut start = 0;
        let first = |trial: &Trial<'_>| self.subject.first(trial.puzzle, self.referee.goal);
        let alike = trials.chunk_by(|a, b| first(a) == first(b));
        for alike in alike.collect::<Vec<_>>() {
            self.run_alike(alike, timing, &mut |at, measured| done(start + at, measured))
                .map_err(|error| error.to_string())?;
            start += alike.len();
        }
        Ok(())
    }
}

impl Solving {
    /// Runs trials that all start with the same backend.
    fn run_alike(&mut self, trials: &[Trial<'_>], timing: Timing, done: Done<'_>) -> std::io::Result<()> {
        let Self { subject, worker, referee, warms_up } = self;
        let (backend, budget) = (subject.first(trials[0].puzzle, referee.goal), &referee.budget.clone());
        let order = Order { backend, goal: referee.goal, budget, together: false };
        if *warms_up {
            // The first run after a pause pays for page faults, so one is made and thrown away. It uses
            // the last puzzle, whose branches the processor will have forgotten by the time it is measured.
            let brief = &Budget { timeout: budget.timeout.min(Some(WARM_UP_LIMIT)), ..budget.clone() };
            worker.run(Order { budget: brief, ..order }, &trials[trials.len() - 1..], &mut drop)?;
        }
        let (name, startup) = match &*subject {
            Subject::BuiltIn(_) => (backend, None),
            Subject::Outside { name, .. } => (name.as_str(), Some(worker.startup(order)?)),
        };
        let mut at = 0;
        // The trials for `auto`'s fallback: each one's place, its backend, and the search that gave up.
        let mut given_up = Vec::new();
        worker.run(Order { together: timing == Timing::Batch, ..order }, trials, &mut |timed| {
            match subject.fallback(trials[at].puzzle, &timed.result) {
                Some(fallback) => given_up.push((at, fallback, timed)),
                None => done(at, referee.judge(name, trials[at].puzzle, timed, startup)),
            }
            at += 1;
        })?;
        for (at, backend, first) in given_up {
            let budget = &budget.less(Duration::from_secs_f64(first.result.seconds));
            worker.run(Order { backend, budget, ..order }, &trials[at..=at], &mut |mut timed| {
                timed.result.seconds += first.result.seconds;
                timed.cpu_seconds = timed.cpu_seconds.zip(first.cpu_seconds).map(|(second, first)| first + second);
                done(at, referee.judge(backend, trials[at].puzzle, timed, None));
            })?;
        }
        Ok(())
    }
}
