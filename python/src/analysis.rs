//! Questions about one puzzle beyond its solutions.

use ninefold::Scheme;
use ninefold::analysis::{Analyst, Improper, Propagator, Undecided};
use ninefold::grade::Grader;
use ninefold::logic::{Candidate, Position, Repertoire, Step};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use serde_json::json;

use crate::host::{bad_value, interruptible};
use crate::listed;
use crate::puzzle::Puzzle;

pyo3::create_exception!(
    ninefold,
    ImproperPuzzle,
    PyValueError,
    "The puzzle lacks the one solution that the question needs."
);

/// A `TimeoutError` for a limit, and otherwise a `RuntimeError`.
pub fn undecided(cause: &Undecided, words: String) -> PyErr {
    match cause {
        Undecided::Limit(_) => PyTimeoutError::new_err(words),
        _ => PyRuntimeError::new_err(words),
    }
}

pub fn improper(error: Improper) -> PyErr {
    match &error {
        Improper::Undecided(cause) => undecided(cause, cause.to_string()),
        _ => ImproperPuzzle::new_err(error.to_string()),
    }
}

fn cut_short(limit: ninefold::Limit) -> PyErr {
    PyTimeoutError::new_err(limit.to_string())
}

fn analyst(scheme: Option<&str>) -> PyResult<Analyst> {
    let scheme: Option<Scheme> = scheme.map(str::parse).transpose().map_err(bad_value)?;
    Ok(scheme.into_iter().fold(Analyst::new(), Analyst::with_scheme))
}

#[pyfunction]
pub fn propagate(py: Python<'_>, puzzle: &Puzzle, scheme: &str, timeout: Option<f64>) -> PyResult<String> {
    interruptible(py, timeout, |budget, _| {
        let mut propagator = Propagator::new(scheme.parse().map_err(bad_value)?).with_budget(budget);
        let left = propagator.run(puzzle.0.puzzle()).map_err(cut_short)?;
        let rules = puzzle.0.puzzle().rules();
        let candidates = listed::candidates(rules, left.candidates());
        let fields = json!({
            "solved": left.is_solved(),
            "contradiction": left.is_contradiction(),
            "candidates_left": candidates.iter().map(Vec::len).sum::<usize>(),
            "candidates": candidates,
            "grid": listed::values(rules, &left.grid()),
        });
        Ok(fields.to_string())
    })
}

#[pyfunction]
pub fn redundant(py: Python<'_>, puzzle: &Puzzle, scheme: Option<&str>, timeout: Option<f64>) -> PyResult<Vec<String>> {
    interruptible(py, timeout, |budget, _| {
        let cells = analyst(scheme)?.with_budget(budget).redundant(puzzle.0.puzzle()).map_err(improper)?;
        Ok(cells.into_iter().map(String::from).collect())
    })
}

#[pyfunction]
pub fn redundant_rules(
    py: Python<'_>,
    puzzle: &Puzzle,
    scheme: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<String> {
    interruptible(py, timeout, |budget, _| {
        let found = analyst(scheme)?.with_budget(budget).redundant_rules(puzzle.0.puzzle()).map_err(improper)?;
        Ok(json!({ "rules": found.rules, "shorter": found.shorter }).to_string())
    })
}

#[pyfunction]
pub fn candidates(py: Python<'_>, puzzle: &Puzzle, cap: u64, timeout: Option<f64>) -> PyResult<String> {
    interruptible(py, timeout, |budget, _| {
        let rules = puzzle.0.puzzle().rules();
        let found = Analyst::new().with_budget(budget).true_candidates(puzzle.0.puzzle(), cap);
        let found = found.map_err(|cause| improper(cause.into()))?;
        let counts = listed::for_each_cell(rules, |cell| found.counts[cell].clone());
        Ok(json!({ "candidates": listed::candidates(rules, &found.candidates), "counts": counts }).to_string())
    })
}

/// The three numbers, their logarithms, whether they are exact and whether rough, and the samples. JSON has no infinity.
type Estimated = ([f64; 3], [f64; 3], [bool; 2], u64);

#[pyfunction]
pub fn estimate(py: Python<'_>, puzzle: &Puzzle, samples: u64, timeout: Option<f64>, seed: u64) -> PyResult<Estimated> {
    interruptible(py, timeout, |budget, _| {
        let found = Analyst::new().with_budget(budget).with_seed(seed).estimate(puzzle.0.puzzle(), samples);
        let found = found.map_err(|cause| improper(cause.into()))?;
        Ok(([found.estimate, found.low, found.high], found.log10, [found.exact, found.rough], found.samples))
    })
}

#[pyfunction]
pub fn minimize(
    py: Python<'_>,
    puzzle: &Puzzle,
    ways: [bool; 3],
    scheme: Option<&str>,
    symmetry: &str,
    timeout: Option<f64>,
    seed: u64,
) -> PyResult<(Puzzle, String)> {
    interruptible(py, timeout, |budget, _| {
        let symmetry = symmetry.parse().map_err(bad_value)?;
        let mut analyst = analyst(scheme)?.with_budget(budget).with_seed(seed).with_symmetry(symmetry);
        let [exact, rules, shorten] = ways;
        let found = match (exact, rules) {
            (true, true) => return Err(bad_value("an exact minimum is of the givens alone")),
            (_, false) if shorten => return Err(bad_value("`shorten` needs `rules`")),
            (true, false) => analyst.minimum(puzzle.0.puzzle()),
            (false, true) => analyst.minimize_rules(puzzle.0.puzzle(), shorten),
            (false, false) => analyst.minimize(puzzle.0.puzzle()),
        };
        let found = found.map_err(improper)?;
        let fields = json!({
            "clues": found.puzzle.clues(),
            "removed": found.removed,
            "removed_rules": found.removed_rules,
            "shorter_rules": found.shorter_rules,
            "exact": found.is_exact(),
            "lower_bound": found.lower_bound,
            "reason": found.cut_short.as_ref().map(ToString::to_string),
        });
        Ok((Puzzle(found.puzzle.into()), fields.to_string()))
    })
}

#[pyfunction]
pub fn backdoors(py: Python<'_>, puzzle: &Puzzle, scheme: &str, timeout: Option<f64>) -> PyResult<String> {
    interruptible(py, timeout, |budget, _| {
        let scheme = scheme.parse().map_err(bad_value)?;
        let found = Analyst::new().with_budget(budget).backdoors(puzzle.0.puzzle(), scheme).map_err(improper)?;
        found.cut_short.map_or(Ok(()), |cause| Err(improper(cause.into())))?;
        Ok(json!({ "size": found.size, "count": found.count, "example": found.example }).to_string())
    })
}

#[pyfunction]
pub fn grade(py: Python<'_>, puzzle: &Puzzle, timeout: Option<f64>) -> PyResult<String> {
    interruptible(py, timeout, |budget, _| {
        let grade = Grader::new().with_budget(budget).grade(puzzle.0.puzzle()).map_err(improper)?;
        let fields = json!({
            "rating": grade.rating,
            "rating_is_bound": grade.rating_is_bound,
            "hardest": grade.hardest,
            "level": grade.level.level,
            "level_name": grade.level.name(),
            "schemes": grade.schemes.iter().map(Scheme::to_string).collect::<Vec<_>>(),
            "human_score": grade.human_score,
            "rating_to_first_placement": grade.rating_to_first_placement,
            "rating_of_first_step": grade.rating_of_first_step,
            "trial_depth": grade.trial_depth,
        });
        Ok(fields.to_string())
    })
}

fn step_fields(step: &Step) -> serde_json::Value {
    json!({
        "technique": step.technique,
        "rating": step.rating(),
        "placements": step.placements,
        "eliminations": step.eliminations,
        "text": step.to_string(),
        "where": step.place(),
        "outline": step.outline(),
    })
}

#[pyfunction]
pub fn explain(py: Python<'_>, puzzle: &Puzzle, timeout: Option<f64>) -> PyResult<String> {
    interruptible(py, timeout, |budget, _| {
        let meter = &mut budget.start();
        let position = Position::within(puzzle.0.puzzle(), budget).map_err(improper)?;
        let steps = position.explain(Repertoire::All, meter).map_err(cut_short)?;
        Ok(steps.iter().map(step_fields).collect::<serde_json::Value>().to_string())
    })
}

/// A cell such as `r2c4`, and a value.
type Move = (String, u8);

/// The next step, once the player has made these `moves`: the values entered, and the candidates removed.
#[pyfunction]
pub fn hint(
    py: Python<'_>,
    puzzle: &Puzzle,
    moves: [Vec<Move>; 2],
    techniques: &str,
    timeout: Option<f64>,
) -> PyResult<String> {
    let candidate =
        |(cell, value): &Move| PyResult::Ok(Candidate { cell: cell.parse().map_err(bad_value)?, value: *value });
    interruptible(py, timeout, |budget, _| {
        let meter = &mut budget.start();
        let mut position = Position::within(puzzle.0.puzzle(), budget).map_err(improper)?;
        moves[0].iter().try_for_each(|entry| position.enter(candidate(entry)?).map_err(bad_value))?;
        moves[1].iter().try_for_each(|removed| position.remove(candidate(removed)?).map_err(bad_value))?;
        let step = position.next_step(techniques.parse().map_err(bad_value)?, meter).map_err(cut_short)?;
        Ok(step.iter().map(step_fields).collect::<serde_json::Value>().to_string())
    })
}
