//! Every solution of a puzzle, as each is found.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::executor::Question;
use super::{Answer, Solver};
use crate::backend::{End, Found, Goal};
use crate::model::Grid;
use crate::puzzle::Puzzle;

/// `auto`'s first choice may give up, and the next must not repeat its solutions, so those are remembered. After this
/// many it hands over in any case, which bounds the memory.
const MOST_REMEMBERED: u64 = 10_000;

impl Solver {
    /// Passes each solution to `found`, once, until that breaks. The answer counts them, and is exact if they are all.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut all = Vec::new();
    /// let answer = ninefold::Solver::new("auto")?.list(&"12.............3".parse()?, &mut |solution| {
    ///     all.push(solution.clone());
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!((all.len(), answer.is_exact()), (6, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn list(&mut self, puzzle: &Puzzle, found: Found<'_>) -> Answer {
        let is_auto = self.is_auto();
        let Self { settings, executor, .. } = self;
        let question = Question { goal: Goal::Count, seed: settings.seed, budget: &settings.budget };
        let (mut listed, mut is_stopped) = (0, false);
        let mut pass_on = |solution: &Grid| {
            listed += 1;
            is_stopped = found(solution).is_break();
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let (mut seen, mut is_full) = (HashSet::new(), false);
        let mut used = settings.choice.pick(puzzle.rules(), question.goal);
        let mut result = executor.list(used, puzzle, question, &mut |solution| {
            pass_on(solution)?;
            seen.extend(is_auto.then(|| solution.clone()));
            is_full = seen.len() as u64 == MOST_REMEMBERED;
            if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Some(next) =
            if is_full { settings.choice.tireless(puzzle) } else { settings.choice.fallback(puzzle, &result) }
        {
            let (spent, first) = (result.seconds, result.first);
            let budget = &settings.budget.less(Duration::from_secs_f64(spent));
            result = executor.list(next, puzzle, Question { budget, ..question }, &mut |solution| {
                if seen.contains(solution) { ControlFlow::Continue(()) } else { pass_on(solution) }
            });
            (used, result.seconds, result.first) = (next, result.seconds + spent, first.or(result.first));
        }
        result.count = listed;
        if is_stopped {
            result.end = End::CallerStopped;
        }
        Answer { goal: Goal::Count, result, backend: settings.choice.label(used).into() }
    }
}
