//! Setters' puzzles, with the answers that other solvers gave.

use std::time::Duration;

use ninefold::format::{Syntax, Writer};
use ninefold::logic::Repertoire;
use ninefold::{Grid, Puzzle, Solver, Status};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::common::{paths, puzzle};
use crate::data;

/// ISS calls it unique, but accepts a second solution when that is given to it whole: its sandwich sums prune too much when
/// the values start at 0.
const WRONGLY_UNIQUE: &str = "0-indexed: Sums and indexing";

fn records(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data(&format!("variants/{file}.jsonl"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text_of(record: &Value) -> &str {
    record["text"].as_str().or(record["link"].as_str()).unwrap()
}

/// The values of the rectangle.
fn listed(puzzle: &Puzzle, solution: &Grid) -> Value {
    let board = puzzle.rules().board();
    json!(board.values_in(solution)[..board.height() * board.width()])
}

/// A puzzle that is not `quick` gets a moment only, and may stay unknown.
fn assert_answer(record: &Value, status: Option<&str>, is_quick: bool) {
    let (puzzle, name) = (puzzle(text_of(record)), &record["name"]);
    let limit = if is_quick { Duration::from_secs(300) } else { Duration::from_millis(100) };
    let answer = Solver::new("auto").unwrap().with_timeout(limit).prove_unique(&puzzle);
    assert!(
        answer.solution().into_iter().chain(answer.second_solution()).all(|grid| puzzle.check(grid).is_ok()),
        "{name}"
    );
    if answer.status() == Status::Unknown && !is_quick {
        return;
    }
    assert!(status.is_none_or(|status| status == answer.status().as_str()), "{name}: {answer:?}");
    if answer.status() == Status::Unique && !record["solution"].is_null() {
        assert_eq!(listed(&puzzle, answer.solution().unwrap()), record["solution"], "{name}");
    }
}

pub fn the_puzzles_of_iss_get_their_answers() {
    let records = records("iss");
    assert_eq!(records.len(), 389);
    records.par_iter().for_each(|record| {
        let status = if record["name"] == WRONGLY_UNIQUE { Some("multiple") } else { record["status"].as_str() };
        assert_answer(record, status, record["iss_ms"].as_f64().is_some_and(|time| time < 1000.0));
    });
}

pub fn the_links_of_f_puzzles_get_their_solutions() {
    let records = records("fpuzzles");
    assert_eq!(records.len(), 143);
    records.par_iter().for_each(|record| assert_answer(record, Some("unique"), record["name"] != "Solver needs SET"));
}

pub fn multi_grids_are_recognised_solved_and_explained() {
    let records = records("multi-grid");
    assert_eq!(records.len(), 56);
    for record in records {
        let rows = |key: &str| Vec::from_iter(record[key].as_array().unwrap().iter().map(|row| row.as_str().unwrap()));
        let puzzle = puzzle(&rows("givens").join("\n"));
        let board = puzzle.rules().board();
        let mut corners: Vec<[u8; 2]> = serde_json::from_value(record["corners"].clone()).unwrap();
        corners.sort_unstable();
        assert_eq!(Vec::from_iter(board.corners().iter().map(|corner| [corner.row, corner.column])), corners);
        let answer = Solver::new("auto").unwrap().prove_unique(&puzzle);
        let digits: String = board.values_in(answer.solution().unwrap()).iter().flatten().map(u8::to_string).collect();
        assert_eq!((answer.status(), digits), (Status::Unique, rows("solution").concat().replace(' ', "")));
        paths::follow(&puzzle, Repertoire::All, false);
    }
}

pub fn each_is_written_back_with_its_meaning() {
    let is_light =
        |record: &Value| record["status"] == "unique" && record["iss_ms"].as_f64().is_some_and(|time| time < 10.0);
    let of_iss = records("iss").into_iter().filter(is_light).filter(|record| record["name"] != WRONGLY_UNIQUE);
    let of_links = records("fpuzzles").into_iter().skip(102);
    let cases = of_iss.map(|record| (record, Syntax::Iss)).chain(of_links.map(|record| (record, Syntax::FpuzzlesLink)));
    Vec::from_iter(cases).into_par_iter().for_each(|(mut record, syntax)| {
        let original = puzzle(text_of(&record));
        assert_eq!(puzzle(&Writer::new(Syntax::Json).write(&original.clone().into()).unwrap()), original);
        record["text"] =
            Writer::new(syntax).write(&original.into()).unwrap_or_else(|error| panic!("{record}: {error}")).into();
        assert_answer(&record, Some("unique"), true);
    });
}

pub fn a_long_arrow_is_bounded_house_by_house() {
    let puzzle = puzzle(&std::fs::read_to_string(data("../faults/long-arrow.json")).unwrap());
    let answer = Solver::new("auto").unwrap().with_timeout(Duration::from_secs(60)).solve(&puzzle);
    assert!(answer.status() != Status::Unknown && answer.counters().get("nodes") < Some(10_000), "{answer:?}");
}
