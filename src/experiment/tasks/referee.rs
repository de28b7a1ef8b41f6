//! Checks a backend's answer outside the timer, and names its outcome.

use super::Measured;
use crate::backend::{End, Goal, SearchResult};
use crate::experiment::Outcome;
use crate::puzzle::Puzzle;
use crate::solve::worker::Timed;
use crate::solve::{Solver, Status};
use crate::util::budget::{Budget, Limit};

pub(super) struct Referee {
    pub goal: Goal,
    pub budget: Budget,
    /// The checker can pass a grid, but only another search can test a count.
    solver: Solver,
}

impl Referee {
    pub fn new(goal: Goal, budget: Budget) -> Self {
        let mut solver = Solver::auto();
        solver.set_budget(budget.clone());
        Self { goal, budget, solver }
    }

    /// Checks the result of the backend that was `used`. `startup` is the seconds that it took to start
    /// an outside program.
    pub fn judge(&mut self, used: &str, puzzle: &Puzzle, timed: Timed, startup: Option<f64>) -> Measured {
        let Timed { mut result, cpu_seconds, statistics } = timed;
        result.check(puzzle, self.goal);
        let doubt = self.test_count(puzzle, &mut result);
        let (outcome, note) = match (&result.end, Status::of(self.goal, &result)) {
            (End::Interrupted(Limit::Memory), _) => (Outcome::OutOfMemory, String::new()),
            (End::Interrupted(_), _) => (Outcome::Timeout, String::new()),
            (End::GaveUp, _) => (Outcome::GaveUp, String::new()),
            (End::Refused(refusal), _) => (Outcome::Unsupported, refusal.to_string()),
            (End::Crashed(cause), _) => (Outcome::Crashed, cause.clone()),
            (End::Wrong(cause), _) => (Outcome::Wrong, cause.clone()),
            (End::Exhausted | End::CallerStopped, Status::Unique) => (Outcome::Unique, doubt),
            (End::Exhausted | End::CallerStopped, Status::Multiple) => (Outcome::Multiple, doubt),
            (End::Exhausted | End::CallerStopped, Status::Unsolvable) => (Outcome::Unsolvable, doubt),
            (End::Exhausted | End::CallerStopped, _) => (Outcome::Solved, String::new()),
        };
        let counters = result.counters.iter().map(|(name, value)| (name.to_owned(), value as f64));
        let startup = startup.map(|seconds| ("startup".to_owned(), seconds));
        let metrics =
            counters.chain(statistics).chain(startup).map(|(name, value)| (name.replace([';', '='], "_"), value));
        let (seconds, solutions) = (result.seconds, result.count);
        Measured { used: used.to_owned(), outcome, seconds, cpu_seconds, solutions, metrics: metrics.collect(), note }
    }

    /// Tests a claim that the grids given do not prove: that there are no more solutions, or that there
    /// are more than were given. A false one ends as [`End::Wrong`]. Gives a note if the test ran out of time.
    fn test_count(&mut self, puzzle: &Puzzle, result: &mut SearchResult) -> String {
        let shown = result.first.iter().chain(result.second.as_deref()).count() as u64;
        let is_exact = result.end == End::Exhausted;
        let claims_unseen = result.end == End::CallerStopped && result.count > shown;
        if !is_exact && !claims_unseen {
            return String::new();
        }
        let opinion = self.solver.answer(puzzle, Goal::CountUpTo(result.count.saturating_add(is_exact.into())));
        if opinion.count() > result.count || opinion.is_exact() && opinion.count() < result.count {
            let more = if opinion.is_exact() { "" } else { " or more" };
            let (claimed, found, backend) = (result.count, opinion.count(), opinion.backend());
            result.end = End::Wrong(format!("it claims {claimed} solutions, and {backend} finds {found}{more}"));
        }
        opinion.reason().map(|reason| format!("its count is unconfirmed: {reason}")).unwrap_or_default()
    }
}
