//! Questions about whole sets: canonical forms, audits, and hunts for few clues or a high rating.

use ninefold::analysis::{Analyst, AuditOptions, canonical_form};
use ninefold::format::Entry;
use ninefold::generate::{Hunt, RatingHunt};
use pyo3::prelude::*;

use crate::host::{bad_value, interruptible};
use crate::puzzle::{Puzzle, entries};
use crate::solve::solver;

/// The form, and the number of automorphisms.
#[pyfunction]
pub fn canon(puzzle: &Puzzle) -> PyResult<(Puzzle, u64)> {
    let puzzle = puzzle.0.puzzle();
    let form = canonical_form(puzzle).map_err(bad_value)?;
    Ok((
        Puzzle(ninefold::Puzzle::new(puzzle.rules().clone(), form.grid).map_err(bad_value)?.into()),
        form.automorphisms,
    ))
}

/// `more` has the clues that each puzzle must have, and whether to group by grid and by pattern.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    puzzles: Vec<Py<Puzzle>>,
    against: Option<Vec<Py<Puzzle>>>,
    more: (Option<usize>, bool, bool),
    backend: &str,
    timeout: Option<f64>,
) -> PyResult<String> {
    let (solver, against) = (solver(py, backend, 0)?, against.as_deref().map(entries));
    let mut options = AuditOptions::default();
    (options.clues, options.by_grid, options.by_pattern) = more;
    interruptible(py, timeout, |budget, _| {
        let mut analyst = Analyst::new().with_solver(solver).with_budget(budget);
        serde_json::to_string(&analyst.audit_with("puzzle", &entries(&puzzles), against.as_deref(), options))
            .map_err(bad_value)
    })
}

/// Under the rules of a puzzle, whose clues do not matter. Its `aim` is a number of clues or a range of ratings. It ends at
/// the first of its `bounds`: the puzzles wanted, the steps, and the seconds.
#[pyfunction]
pub fn hunt(
    py: Python<'_>,
    rules: &Puzzle,
    aim: (Option<usize>, Option<(f64, f64)>),
    starts: Vec<Py<Puzzle>>,
    bounds: (Option<usize>, Option<u64>, Option<f64>),
    seed: u64,
) -> PyResult<Vec<Puzzle>> {
    let (clues, rating) = aim;
    let (wanted, steps) = (bounds.0.unwrap_or(usize::MAX), bounds.1.unwrap_or(u64::MAX));
    interruptible(py, bounds.2, |budget, _| {
        let (meter, mut found) = (budget.start(), Vec::new());
        let rules = rules.0.puzzle().rules().clone();
        // The two kinds of hunt have the same methods, but no trait.
        macro_rules! run {
            ($hunt:expr, $as_puzzle:expr) => {{
                let mut hunt = $hunt.map_err(bad_value)?.with_meter(meter.clone());
                for start in starts.iter().take_while(|_| meter.check().is_ok()) {
                    hunt.start_from(start.get().0.puzzle()).map_err(bad_value)?;
                }
                while found.len() < wanted && hunt.steps() < steps && meter.check().is_ok() {
                    found.extend(hunt.round().into_iter().map($as_puzzle));
                    hunt.failure().map_or(Ok(()), |error| Err(bad_value(error)))?;
                }
            }};
        }
        let most_clues = clues.or(rules.is_classic().then_some(17));
        match rating {
            Some(_) if clues.is_some() => return Err(bad_value("a hunt is for `clues` or for a `rating`, not both")),
            Some((low, high)) => run!(RatingHunt::new(rules, low..=high, seed), |find| find.puzzle),
            None => run!(Hunt::under(rules, most_clues, seed), std::convert::identity),
        }
        Ok(found.into_iter().take(wanted).map(Entry::from).map(Puzzle).collect())
    })
}
