//! Puzzles in other formats, as pictures, and as models for other solvers.

use ninefold::Budget;
use ninefold::export::{AtMostOne, Encoding, Export, ExportError};
use ninefold::format::picture::{self, Booklet};
use ninefold::format::{Entry, Writer};
use ninefold::grade::Grader;
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::host::{bad_value, interruptible};
use crate::puzzle::{Puzzle, entries};

#[pyfunction]
pub fn convert(
    py: Python<'_>,
    puzzles: Vec<Py<Puzzle>>,
    to: &str,
    title: &str,
    paper: &str,
    timeout: Option<f64>,
) -> PyResult<Vec<u8>> {
    let entries = entries(&puzzles);
    interruptible(py, timeout, |budget, _| match (to, &entries[..]) {
        ("svg", [only]) => Ok(picture::svg(only).into_bytes()),
        ("png", [only]) => picture::png(only).map_err(bad_value),
        ("svg" | "png", _) => Err(bad_value("a picture holds one puzzle: use pdf for a set")),
        ("pdf", _) => Ok(booklet(&entries, Booklet::new(title).with_paper(paper.parse().map_err(bad_value)?), budget)),
        _ => {
            let mut writer = Writer::new(to.parse().map_err(bad_value)?);
            Ok(entries
                .iter()
                .map(|entry| writer.write(entry))
                .collect::<Result<String, _>>()
                .map_err(bad_value)?
                .into_bytes())
        }
    })
}

fn booklet(entries: &[Entry], mut booklet: Booklet, budget: Budget) -> Vec<u8> {
    let mut grader = Grader::new().with_budget(budget);
    for entry in entries {
        // The booklet itself says why a puzzle has no answer.
        _ = grader.add_to(&mut booklet, entry.clone());
    }
    booklet.pdf()
}

/// `clauses` are the encoding and the form of "at most one", for `cnf`.
#[pyfunction]
pub fn export(
    py: Python<'_>,
    puzzle: &Puzzle,
    to: &str,
    clauses: (Option<String>, Option<String>),
    simplify: bool,
    timeout: Option<f64>,
) -> PyResult<String> {
    let mut export = Export::new(to.parse().map_err(bad_value)?);
    let language = export.language.extension();
    if (clauses != (None, None) && language != "cnf") || (simplify && !["cnf", "lp"].contains(&language)) {
        return Err(bad_value("`encoding` and `amo` are only for cnf, and `simplify` for cnf and lp"));
    }
    export.encoding =
        clauses.0.map(|name| name.parse::<Encoding>()).transpose().map_err(bad_value)?.unwrap_or_default();
    export.amo =
        clauses.1.filter(|name| name != "auto").map(|name| name.parse::<AtMostOne>()).transpose().map_err(bad_value)?;
    (export.simplify, export.title) = (simplify, puzzle.0.id().map(str::to_owned));
    interruptible(py, timeout, |budget, _| {
        export.write(puzzle.0.puzzle(), &mut budget.start()).map_err(|error| match error {
            ExportError::Interrupted(_) => PyTimeoutError::new_err(error.to_string()),
            _ => bad_value(error),
        })
    })
}
