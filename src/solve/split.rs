//! One long count or search, shared among the threads of the current rayon pool.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::auto::LARGEST_SMALL_SIDE;
use super::{Answer, Choice, Settings, Solver};
use crate::backend::{End, Goal, SearchResult};
use crate::puzzle::Puzzle;
use crate::util::budget::{Budget, Cancel, Limit};
use crate::util::parallel::{self, lock};
use crate::util::rng;

/// How long a puzzle has one thread before it counts as long.
const PROBE: Duration = Duration::from_millis(100);
/// Parts differ greatly in size, so each thread needs many.
const PARTS_A_THREAD: usize = 24;
/// Bounds the splitting, which gains no part where a cell has only one value left.
const MOST_SPLITS: usize = 4096;

impl Solver {
    /// As [`Solver::answer_each`], but each puzzle first gets a short probe. One that outlasts it starts
    /// again on every thread, if `are_idle` says that some have nothing to do. Backends other than
    /// `auto` and `simd` keep to one thread, so that they are compared fairly.
    pub(crate) fn answer_each_sharing(
        &mut self,
        puzzles: &[Puzzle],
        goal: Goal,
        are_idle: &dyn Fn() -> bool,
        take: &mut dyn FnMut(Rc<Answer>),
    ) {
        let budget = self.settings.budget.clone();
        let may_share = !matches!(&self.settings.choice, Choice::Named(named) if named.method.batch == 1);
        if !may_share || budget.cancel.is_some() || budget.timeout.is_some_and(|timeout| timeout < 10 * PROBE) {
            return self.answer_each(puzzles, goal, take);
        }
        self.set_budget(Budget::timeout(PROBE));
        // To keep their order, the answers from the first long puzzle on have to wait for it.
        let mut waiting = Vec::new();
        self.answer_each(puzzles, goal, &mut |answer| match answer.end() {
            End::Interrupted(_) => waiting.push(answer),
            _ if waiting.is_empty() => take(answer),
            _ => waiting.push(answer),
        });
        self.set_budget(budget.less(PROBE));
        let rest = &puzzles[puzzles.len() - waiting.len()..];
        for (answer, puzzle) in waiting.into_iter().zip(rest) {
            let started = Instant::now();
            let mut whole = match answer.end() {
                End::Interrupted(_) if !are_idle() => self.answer(puzzle, goal),
                End::Interrupted(_) if puzzle.side() > LARGEST_SMALL_SIDE && goal.limit() <= 2 => {
                    self.settings.race(puzzle, goal)
                }
                End::Interrupted(_) => self.settings.divide(puzzle, goal, &answer),
                _ => {
                    take(answer);
                    continue;
                }
            };
            whole.result.seconds = answer.seconds() + started.elapsed().as_secs_f64();
            take(Rc::new(whole));
        }
        self.set_budget(budget);
    }
}

impl Settings {
    /// Gives every thread the whole puzzle, with a seed of its own, and takes the first answer. This
    /// suits a large grid, whose time is heavy-tailed, and of which a part can be far harder than the whole.
    fn race(&self, puzzle: &Puzzle, goal: Goal) -> Answer {
        let won = Cancel::new();
        let run = |thread: usize| {
            let seed = if thread == 0 { self.seed } else { rng::derive(self.seed, thread as u64) };
            let answer = self.solver().with_seed(seed).with_cancel(won.clone()).answer(puzzle, goal);
            won.raise();
            answer
        };
        // An answer is best. Failing that, the true cause is better than a cancellation by the winner.
        let rank = |answer: &Answer| (answer.reason().is_some(), *answer.end() == Limit::Cancelled.into());
        parallel::map(parallel::threads(), &run).into_iter().min_by_key(rank).expect("there is a thread")
    }

    /// Splits the puzzle into many parts, which the threads take as they come free: embarrassingly
    /// parallel search (Régin, Rezgui and Malapert, 2013). The answer names the backend of the `probe`.
    fn divide(&self, puzzle: &Puzzle, goal: Goal, probe: &Answer) -> Answer {
        let meter = self.budget.start();
        let enough = Cancel::new();
        let sum = Mutex::new(SearchResult::new(End::Exhausted));
        let parts = parts(puzzle, PARTS_A_THREAD * parallel::threads());
        parallel::map(parts.len(), &|index| {
            let mut solver = self.solver();
            solver.set_budget(Budget { cancel: Some(enough.clone()), ..meter.rest() });
            let result = solver.answer(&parts[index], goal).result;
            let mut sum = lock(&sum);
            absorb(&mut sum, result, goal);
            if sum.end != End::Exhausted {
                enough.raise();
            }
        });
        let result = lock(&sum).clone();
        Answer { result, ..probe.clone() }
    }
}

/// Adds what one part found. The sum stays exhausted only while every part is.
fn absorb(sum: &mut SearchResult, part: SearchResult, goal: Goal) {
    let known = [sum.first.take(), sum.second.take().map(|grid| *grid)];
    let found = [part.first, part.second.map(|grid| *grid)];
    let mut grids = known.into_iter().chain(found).flatten();
    sum.first = grids.next();
    sum.second = grids.next().filter(|_| goal == Goal::Unique).map(Box::new);
    sum.count = sum.count.saturating_add(part.count).min(goal.limit());
    let total = |(name, value): (&str, u64)| (name.to_owned(), value + sum.counters.get(name).unwrap_or(0));
    sum.counters = part.counters.iter().map(total).collect();
    if sum.count == goal.limit() {
        sum.end = End::CallerStopped;
    } else if sum.end == End::Exhausted {
        sum.end = part.end;
    }
}

/// Puzzles whose solutions together are those of `puzzle`, each once.
/// They come from a breadth-first search that branches on a cell with the fewest values.
fn parts(puzzle: &Puzzle, wanted: usize) -> Vec<Puzzle> {
    let mut parts = VecDeque::from([puzzle.clone()]);
    for _ in 0..MOST_SPLITS {
        if parts.len() >= wanted {
            break;
        }
        let Some(part) = parts.pop_front() else { break };
        let (candidates, seen) = (part.givens().candidates(), part.seen_givens());
        let blanks = (0..candidates.len()).filter(|&cell| part.grid()[cell] == 0);
        let domains = blanks.map(|cell| (cell, candidates[cell].without(seen[cell])));
        match domains.min_by_key(|(_, values)| values.len()) {
            Some((cell, values)) => parts.extend(values.iter().map(|value| part.clone().with_given(cell, value))),
            None => parts.push_back(part),
        }
    }
    parts.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_add_up_to_the_whole() {
        let texts = [
            "1...............",
            "11..............",
            "1234341221434321",
            &format!("{:.<81}", "2587369416198243574379152683952714867624"),
        ];
        for (text, goal) in texts
            .iter()
            .flat_map(|text| [Goal::First, Goal::Unique, Goal::Count, Goal::CountUpTo(7)].map(|goal| (text, goal)))
        {
            let (puzzle, mut solver): (Puzzle, _) = (text.parse().unwrap(), Solver::auto());
            let whole = solver.answer(&puzzle, goal);
            for shared in [solver.settings.divide(&puzzle, goal, &whole), solver.settings.race(&puzzle, goal)] {
                assert_eq!((shared.count(), shared.end()), (whole.count(), whole.end()), "{text} {goal:?}");
                assert!(
                    shared
                        .solution()
                        .into_iter()
                        .chain(shared.second_solution())
                        .all(|grid| puzzle.check(grid).is_ok())
                );
                assert_eq!(
                    shared.second_solution().is_some_and(|second| Some(second) != shared.solution()),
                    whole.second_solution().is_some()
                );
            }
        }
    }
}
