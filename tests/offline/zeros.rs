//! When 0 is a value, and when a blank.

use ninefold::Regions;
use serde_json::json;

use crate::common::command::*;
use crate::common::*;
use crate::faults::fault;

/// The cells of a grid with each value one less.
fn from_zero(grid: &str, blank: &str) -> Vec<String> {
    grid.chars().map(|symbol| symbol.to_digit(10).map_or(blank.to_owned(), |value| (value - 1).to_string())).collect()
}

#[test]
fn values_from_zero_are_read_in_any_format_with_a_warning() {
    let rows = |blank, separator| {
        from_zero(EXAMPLE, blank).chunks(9).map(|row| row.join(separator) + "\n").collect::<String>()
    };
    let line = from_zero(EXAMPLE, ".").concat();
    let solved = from_zero(EXAMPLE_SOLUTION, "").concat();
    let squares = from_zero(EXAMPLE, "")
        .iter()
        .map(|value| json!({ "value": value, "given": !value.is_empty() }))
        .collect::<Vec<_>>();
    for text in [
        line.clone(),
        format!("{line} {solved}"),
        format!("puzzle,solution\n{line},{solved}"),
        rows("-1", " "),
        rows("", ","),
        rows(".", ""),
        format!("[{}]", from_zero(EXAMPLE, "null").join(",")),
        format!("x = array2d(0..8, 0..8, [{}]);", from_zero(EXAMPLE, "_").join(",")),
        json!({ "size": 9, "grid": squares.chunks(9).collect::<Vec<_>>() }).to_string(),
    ] {
        let ran = piped("convert --to line", &text).exits(0).says("0 is read as a value and not a blank");
        assert_eq!((ran.lines(), ran.err.lines().count()), (vec![EXAMPLE], 1), "{text}\n{}", ran.err);
    }
    // The quick path for long lists must not take the zeros for blanks.
    assert_eq!(piped("convert --to line", format!("{EXAMPLE}\n{line}\n").repeat(20)).lines(), [EXAMPLE; 40]);
}

#[test]
fn otherwise_zero_stays_a_blank() {
    for (flags, text) in [
        ("", "0123000000000000"),
        ("", "0.4............."),
        ("", "01..0..........."),
        ("", "01...0.........."),
        ("--alphabet numbers", "01.............."),
        ("--variant diagonal", "01.............0"),
    ] {
        let ran = piped(&format!("convert --to json {flags}"), text).exits(0);
        assert_eq!((&ran.json()[0]["puzzle"][0], ran.err.as_str()), (&json!(0), ""), "{text}");
    }
    let caged =
        json!({ "puzzle": "01..............", "rules": [{ "type": "cage", "cells": ["r2c1", "r2c2"], "sum": 5 }] });
    piped("solve", caged.to_string()).exits(2).says("0 seems to be a value");
}

#[test]
fn a_quasigroup_keeps_its_clues_and_gains_no_boxes() {
    finish(command("solve").arg(fault("zero-based-latin.pls")), "").exits(0);
    let cyclic = |blank: &str, first: usize| {
        let cell = |row: usize, column: usize| {
            if column == 3 { blank.to_owned() } else { ((row + column) % 4 + first).to_string() }
        };
        (0..4).map(|row| (0..4).map(|column| cell(row, column) + " ").collect::<String>() + "\n").collect::<String>()
    };
    for rows in [cyclic("-1", 0), cyclic("-1", 1)] {
        let read = puzzle(&format!("order 4\n{rows}"));
        assert_eq!(
            (read.grid().to_string().as_str(), read.rules().regions()),
            ("123.234.341.412.", &Regions::none(4).unwrap())
        );
    }
    piped("solve", format!("order 4\n{}", cyclic("0", 1))).exits(1).says("if it is a quasigroup, give --variant latin");
}

#[test]
fn symbols_that_are_just_the_rows_or_the_columns_are_a_grid_that_clashes() {
    for grid in ["1234123412341234", "1111222233334444", &"123456789".repeat(9)] {
        assert_eq!(ninefold(&format!("solve {grid}")).exits(1).says("the givens clash").lines(), ["unsolvable"]);
    }
    assert!(puzzle("1122211322133334444455555").rules().regions().box_shape().is_none());
}
