//! Solving and counting: one puzzle, or an array of grids.

use std::sync::Mutex;

use ninefold::{Budget, Cancel, Goal, Grid, Solver, Status};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;

use crate::host::{bad_value, interruptible, launch};
use crate::listed;
use crate::puzzle::Puzzle;

/// Enough to keep the lanes full, and few enough to stay in the cache.
const MOST_AT_ONCE: usize = 1024;
/// A status goes to Python as its index in this list.
const STATUSES: [Status; 6] =
    [Status::Solved, Status::Unique, Status::Multiple, Status::Unsolvable, Status::Unknown, Status::Unsupported];

pub fn limited(solver: Solver, budget: &Budget, cancel: Cancel) -> Solver {
    let solver = solver.with_cancel(cancel);
    match budget.timeout {
        Some(timeout) => solver.with_timeout(timeout),
        None => solver,
    }
}

/// The index in [`STATUSES`]. One that is not listed there counts as unknown.
fn code(status: Status) -> u8 {
    STATUSES.iter().position(|&known| known == status).map_or_else(|| code(Status::Unknown), |index| index as u8)
}

pub fn solver(py: Python<'_>, backend: &str, seed: u64) -> PyResult<Solver> {
    Ok(Solver::new(backend).map_err(bad_value)?.with_seed(seed).with_worker(launch(py)?))
}

/// `goal` says whether to count, and how many solutions end the search.
#[pyfunction]
pub fn answer(
    py: Python<'_>,
    puzzle: &Puzzle,
    backend: &str,
    goal: (bool, Option<u64>),
    timeout: Option<f64>,
    seed: u64,
) -> PyResult<String> {
    let goal = match goal {
        (_, Some(0)) => return Err(bad_value("a limit is at least 1")),
        (true, most) => most.map_or(Goal::Count, Goal::CountUpTo),
        (false, Some(1)) => Goal::First,
        (false, _) => Goal::Unique,
    };
    let solver = solver(py, backend, seed)?;
    interruptible(py, timeout, |budget, cancel| {
        let answer = limited(solver, &budget, cancel).answer(puzzle.0.puzzle(), goal);
        let values = |grid| listed::values(puzzle.0.puzzle().rules(), grid);
        let fields = json!({
            "status": answer.status().as_str(),
            "solution": answer.solution().map(values),
            "second_solution": answer.second_solution().map(values),
            "count": answer.count(),
            "exact": answer.is_exact(),
            "backend": answer.backend(),
            "seconds": answer.seconds(),
            "counters": answer.counters().iter().collect::<std::collections::BTreeMap<_, _>>(),
            "reason": answer.reason(),
        });
        Ok(fields.to_string())
    })
}

/// Solves many grids. `batch` is their values, end to end, and a puzzle that has the rules of them all.
/// Gives the solutions, with zeros where there is none; a code for each grid's status; and the codes' words.
#[pyfunction]
pub fn solve_grids<'py>(
    py: Python<'py>,
    batch: (Bound<'py, PyBytes>, Bound<'py, Puzzle>),
    backend: &str,
    unique: bool,
    timeout: Option<f64>,
    seed: u64,
    threads: usize,
) -> PyResult<(Bound<'py, PyBytes>, Vec<u8>, [&'static str; 6])> {
    let grids = batch.0.as_bytes();
    let rules = batch.1.get().0.puzzle().rules();
    if !rules.is_ordinary() {
        return Err(bad_value("an array holds only squares of the values 1 to n: give these puzzles one by one"));
    }
    let cells = rules.cells();
    let solver = solver(py, backend, seed)?;
    let goal = if unique { Goal::Unique } else { Goal::First };
    let mut solutions = vec![0; grids.len()];
    let mut statuses = vec![0; grids.len() / cells];
    // Several parts for each thread, so that all end at about the same time.
    let at_once = (statuses.len() / threads.saturating_mul(4).max(1)).clamp(1, MOST_AT_ONCE);
    let threads = threads.clamp(1, statuses.len().max(1));
    // Each part comes with its own slices of the output, so the threads need not put anything in order.
    let outputs = solutions.chunks_mut(at_once * cells).zip(statuses.chunks_mut(at_once));
    let parts = Mutex::new(grids.chunks(at_once * cells).zip(outputs));
    interruptible(py, timeout, |budget, cancel| {
        let next = || parts.lock().ok()?.next().filter(|_| !cancel.is_raised());
        let work = |mut solver: Solver| -> PyResult<()> {
            while let Some((grids, (solutions, statuses))) = next() {
                let puzzle = |values| Grid::new(values).and_then(|grid| ninefold::Puzzle::new(rules.clone(), grid));
                let puzzles: Vec<_> = grids.chunks(cells).map(puzzle).collect::<Result<_, _>>().map_err(bad_value)?;
                let answers = solver.answer_batch(&puzzles, goal);
                for ((answer, solution), status) in answers.iter().zip(solutions.chunks_mut(cells)).zip(statuses) {
                    *status = code(answer.status());
                    if let Some(grid) = answer.solution() {
                        solution.copy_from_slice(grid.values());
                    }
                }
            }
            Ok(())
        };
        let solver = limited(solver, &budget, cancel.clone());
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| solver.clone()).map(|own| scope.spawn(|| work(own))).collect();
            work(solver)?;
            others.into_iter().try_for_each(|other| other.join().expect("a solver does not panic"))
        })
    })?;
    Ok((PyBytes::new(py, &solutions), statuses, STATUSES.map(Status::as_str)))
}
