//! Questions about whole sets: canonical forms, audits, and hunts for few clues.

use ninefold::analysis::{Analyst, canonical};
use ninefold::format::Entry;
use ninefold::generate::Hunt;
use pyo3::prelude::*;

use crate::host::{bad_value, interruptible};
use crate::puzzle::{Puzzle, entries};
use crate::solve::solver;

#[pyfunction]
pub fn canon(puzzle: &Puzzle) -> PyResult<Puzzle> {
    let puzzle = puzzle.0.puzzle();
    let form = canonical(puzzle)
        .ok_or_else(|| bad_value("only plain boxes up to 9x9, with no pencil marks, have a minlex form"))?;
    Ok(Puzzle(ninefold::Puzzle::new(puzzle.rules().clone(), form).map_err(bad_value)?.into()))
}

#[pyfunction]
pub fn audit(
    py: Python<'_>,
    puzzles: Vec<Py<Puzzle>>,
    against: Option<Vec<Py<Puzzle>>>,
    backend: &str,
    timeout: Option<f64>,
) -> PyResult<String> {
    let (solver, against) = (solver(py, backend, 0)?, against.as_deref().map(entries));
    interruptible(py, timeout, |budget, _| {
        let mut analyst = Analyst::new().with_solver(solver).with_budget(budget);
        serde_json::to_string(&analyst.audit("puzzle", &entries(&puzzles), against.as_deref())).map_err(bad_value)
    })
}

/// It ends at the first of its `bounds`: the puzzles wanted, the steps, and the seconds.
#[pyfunction]
pub fn hunt(
    py: Python<'_>,
    clues: usize,
    starts: Vec<Py<Puzzle>>,
    bounds: (Option<usize>, Option<u64>, Option<f64>),
    seed: u64,
) -> PyResult<Vec<Puzzle>> {
    let (wanted, steps) = (bounds.0.unwrap_or(usize::MAX), bounds.1.unwrap_or(u64::MAX));
    interruptible(py, bounds.2, |budget, cancel| {
        let (meter, mut found) = (budget.start(), Vec::new());
        let mut hunt = Hunt::new(clues, seed).map_err(bad_value)?.with_cancel(cancel);
        for start in starts.iter().take_while(|_| meter.check().is_ok()) {
            hunt.start_from(start.get().0.puzzle()).map_err(bad_value)?;
        }
        while found.len() < wanted && hunt.steps() < steps && meter.check().is_ok() {
            found.append(&mut hunt.round());
        }
        Ok(found.into_iter().take(wanted).map(Entry::from).map(Puzzle).collect())
    })
}
