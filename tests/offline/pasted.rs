//! What people paste and save: labelled grids, printed arrays, source code and nested JSON.

use serde_json::{Value, json};

use crate::common::command::*;
use crate::common::*;
use crate::reading::read;

/// The rows of a grid, each written by `row` from its place and its cells.
fn written(grid: &str, blank: &str, row: impl Fn(usize, &[String]) -> String) -> String {
    let cells: Vec<_> = grid.chars().map(|symbol| symbol.to_string().replace('.', blank)).collect();
    cells.chunks(cells.len().isqrt()).enumerate().map(|(at, cells)| row(at, cells) + "\n").collect()
}

fn joined(blank: &str, before: &str, between: &str, after: &str) -> String {
    written(EXAMPLE, blank, |_, cells| format!("{before}{}{after}", cells.join(between)))
}

fn values(grid: &str) -> Value {
    json!(puzzle(grid).grid())
}

#[track_caller]
fn all_give(grid: &str, count: usize, texts: impl IntoIterator<Item = String>) {
    let wrong = |text: &String| read(text) != vec![Ok(puzzle(grid)); count];
    let wrong: Vec<_> = texts
        .into_iter()
        .filter(wrong)
        .map(|text| {
            format!(
                "{text}{:.300?}",
                read(&text).iter().map(|read| read.as_ref().map(ToString::to_string)).collect::<Vec<_>>()
            )
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_frame_of_labels_or_a_margin_is_no_part_of_the_grid() {
    let sparse = format!("{}{}", ".".repeat(9), &HARD[9..]);
    for grid in [EXAMPLE, HARD, &sparse] {
        let labelled = |blank, separator: &str, label: fn(usize) -> String| {
            written(grid, blank, |at, cells| format!("{}{separator}{}", label(at), cells.join(separator)))
        };
        let (from_0, from_1, lettered) =
            (|at: usize| at.to_string(), |at: usize| (at + 1).to_string(), |at: usize| "ABCDEFGHJ"[at..=at].to_owned());
        let boxes = |cells: &[String]| cells.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join(" ");
        let texts = [
            format!(",1,2,3,4,5,6,7,8,9\n{}", labelled("", ",", from_1)),
            format!(";0;1;2;3;4;5;6;7;8\n{}", labelled("0", ";", from_0)),
            format!("\tA\tB\tC\tD\tE\tF\tG\tH\tI\n{}", labelled("", "\t", from_1)),
            format!("   0  1  2  3  4  5  6  7  8\n{}", labelled("0", "  ", from_0)),
            format!("    c1 c2 c3 c4 c5 c6 c7 c8 c9\n{}", labelled(".", "  ", |at| format!("r{}", at + 1))),
            format!("Row,A,B,C,D,E,F,G,H,I\n{}", labelled("", ",", |at| format!("Row {}", at + 1))),
            format!("  1 2 3 4 5 6 7 8 9\n{}  1 2 3 4 5 6 7 8 9\n", labelled(".", " ", lettered)),
            format!(
                "     [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9]\n{}",
                labelled("NA", "   ", |at| format!(" [{},]", at + 1))
            ),
            format!("    123 456 789\n{}", written(grid, ".", |at, cells| format!("{} | {}", at + 1, boxes(cells)))),
            labelled(".", " ", lettered),
            format!(",0,1,2,3,4,5,6,7,8\n\n{}", labelled("0", ",", from_0)),
            written(grid, ".", |at, cells| format!("{}: {}", at + 1, cells.concat())),
            format!("0,1,2,3,4,5,6,7,8\n{}", written(grid, "0", |_, cells| cells.join(","))),
            format!("My puzzle,,,,,,,,,,\n{}", written(grid, "0", |_, cells| format!(",,{}", cells.join(",")))),
        ];
        all_give(grid, 1, texts);
    }
    all_give(
        EXAMPLE,
        1,
        [format!(",,,,,,,,,\n{}", joined("", ",", ",", "")), joined("", "", ",", ",") + ",,,,,,,,,\n"],
    );
}

#[test]
fn a_grid_whose_first_row_or_column_counts_up_keeps_it() {
    let counting = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let turned: String = (0..81).map(|cell| &counting[cell % 9 * 9 + cell / 9..][..1]).collect();
    for grid in [counting, &turned, &format!("{:.<81}", 123456789)] {
        let forms = [(".", " ", ""), ("", ",", ""), ("", ",", ","), ("0", ",", ",")];
        all_give(
            grid,
            1,
            forms.map(|(blank, between, after)| written(grid, blank, |_, cells| cells.join(between) + after)),
        );
    }
    let numbers =
        |row: &mut dyn Iterator<Item = usize>| row.map(|value| format!("{value} ")).collect::<String>() + "\n";
    let large = numbers(&mut (1..=16)) + &numbers(&mut [0; 16].into_iter()).repeat(15);
    assert_eq!(read(large).iter().map(|read| read.as_ref().unwrap().clues()).collect::<Vec<_>>(), [16]);
    let latin: String = (0..10).map(|row| numbers(&mut (0..10).map(|column| (row + column) % 10 + 1))).collect();
    assert_eq!(puzzle(&latin).clues(), 100);
    let sheet = format!(
        ",1,2,3,4\n{}",
        written("...1..1..1..2..3", "", |at, cells| format!("{},{}", at + 1, cells.join(",")))
            .replacen("1,,,,1", "1,,,,2", 1)
    );
    assert_eq!(piped("convert --to line", &sheet).says("read as labels").out.len(), 17);
    assert_eq!(piped("convert --to line --size 5", &sheet).exits(0).out.len(), 26);
}

#[test]
fn drawings_and_posts() {
    let spaced =
        |cells: &[String]| cells.chunks(3).map(|three| format!(" {} ", three.join(" "))).collect::<Vec<_>>().join("|");
    let texts = [
        joined(" ", "| ", " | ", " |").replacen('\n', "\n|---|---|---|---|---|---|---|---|---|\n", 1),
        joined(" ", "│", "│", "│"),
        format!("+-------+-------+-------+\n{}", written(EXAMPLE, " ", |_, cells| format!("|{}|", spaced(cells)))),
        joined("+", "", " ", ""),
        EXAMPLE.replace('.', "+"),
        format!("He wrote:\n{}", joined(".", "> > ", " ", "")),
        format!("[quote=\"a\"][code]{}[/code][/quote]", joined(".", "", "", "").trim_end()),
    ];
    all_give(EXAMPLE, 1, texts);
    all_give(EXAMPLE, 2, [format!("[code]\n{}[/code]\n\n", joined(".", "", "", "")).repeat(2)]);
}

#[test]
fn what_numpy_and_pandas_print_and_save() {
    let decimals = |blank: &'static str, suffix: &'static str| {
        move |_, cells: &[String]| {
            cells
                .iter()
                .map(|cell| if cell.is_empty() { blank.to_owned() } else { format!("{cell}{suffix}") })
                .collect::<Vec<_>>()
                .join(" ")
        }
    };
    let indexed = |at, cells: &[String]| format!("{at}  {}", decimals("NaN", ".0")(at, cells));
    let texts = [
        format!("[{}]", joined("0", " [", " ", "]").trim()),
        format!("array([{}], dtype=int8)", joined("0", "       [", ", ", "],").trim().trim_end_matches(',')),
        format!("tensor([{}])", joined("0", "[", "., ", ".],").trim()),
        format!("[{}]", written(EXAMPLE, "", |at, cells| format!("[{}]", decimals("nan", ".")(at, cells))).trim()),
        format!("[{}]", joined("0", " ", " ", "").trim()),
        written(EXAMPLE, "", decimals("nan", ".000000000000000000e+00")),
        written(EXAMPLE, "", decimals("0.00", ".00")),
        format!("     0    1    2    3    4    5    6    7    8\n{}", written(EXAMPLE, "", indexed)),
    ];
    all_give(EXAMPLE, 1, texts);
    let flat = joined("0", "", ",", ",").replace('\n', "").trim_end_matches(',').to_owned();
    let header = |prefix: &str| (0..81).map(|cell| format!("{prefix}{cell}")).collect::<Vec<_>>().join(",");
    let tables = [
        format!(",{}\n0,{flat}\n1,{flat}\n", header("")),
        format!("{}\n{flat}\n{flat}\n", header("cell_")),
        format!("Mine\n{0}\n{1}\n\n{flat}\n{0}\n{flat}\n", ",".repeat(80), header("")),
        format!(",{}\n0,{flat}\n1,{flat}\n", header("c")),
        json!({ "x": { "0": EXAMPLE, "1": EXAMPLE }, "y": { "0": EXAMPLE_SOLUTION, "1": EXAMPLE_SOLUTION } })
            .to_string(),
    ];
    all_give(EXAMPLE, 2, tables);
}

#[test]
fn arrays_in_source_code() {
    let (braces, brackets) = (joined("0", "  {", ", ", "}, // a row, 9 long"), joined("0", "  [", ", ", "],"));
    let solved = written(EXAMPLE_SOLUTION, "", |_, cells| format!("[{}],", cells.join(",")));
    let texts = [
        format!("/* 1 2 3 */\n#include <stdio.h>\nint grid[9][9] = {{\n{braces}}};\nint main() {{ return 0; }}"),
        format!("int[][] board = new int[][] {{\n{braces}}};"),
        format!("let grid: [[u8; 9]; 9] = [\n{brackets}];"),
        format!("const puzzle = [\n{}];", joined("null", "[", ",", "],")),
        format!(
            "import numpy as np\ng = np.array([\n{brackets}], dtype=int)\nfor row in g:\n    print(row[0], 'it''s')"
        ),
        format!("answer = [{solved}]\nmine = (\n{})", joined("None", "(", ", ", "),")),
        format!("A = [{}];", joined("0", "", " ", ";").trim_end().trim_end_matches(';')),
        format!("rows = [\n{}]", joined(".", "'", "", "',")),
        format!("{{'id': 7, 'board': [{}]}}", brackets.replace('\n', "")),
        joined("0", "{", ",", "},"),
        format!("My level = [hard]\n{EXAMPLE}"),
    ];
    all_give(EXAMPLE, 1, texts);
    piped("solve", format!("a = [{brackets}]\nb = [{}]", brackets.replacen("2, ", "", 1)))
        .exits(2)
        .says("`b`: row 1 has 8 cells");
    piped("solve", format!("a = [{brackets}]\ncages = [[1, 2]]")).exits(2).says("`cages` is not supported");
    piped("solve", format!("a = [{brackets}]\n{HARD}")).exits(2).says("stdin:11: this looks like a puzzle");
}

#[test]
fn grids_are_found_at_any_depth_of_json() {
    let cells = |key: &str| {
        let cell = |(at, value): (usize, &u8)| json!({ "row": at / 9, "col": at % 9, key: if *value == 0 { 5 } else { *value }, "isFixed": *value > 0 });
        puzzle(EXAMPLE).grid().values().iter().enumerate().map(cell).collect::<Vec<_>>()
    };
    let texts = [
        json!({ "a": { "b": [{ "c": values(EXAMPLE) }] }, "times": [1.5, 2.5] }),
        json!({ "done": values(EXAMPLE_SOLUTION), "todo": EXAMPLE }),
        json!({ "board": EXAMPLE_SOLUTION, "masked": EXAMPLE }),
        json!([[EXAMPLE, EXAMPLE_SOLUTION]]),
        json!({ "cells": cells("value") }),
        json!({ "grid": cells("digit").chunks(9).collect::<Vec<_>>() }),
    ];
    all_give(EXAMPLE, 1, texts.map(|value| value.to_string()));
    all_give(EXAMPLE, 1, [format!("{EXAMPLE_SOLUTION},{EXAMPLE}")]);
    let diagonal = json!([{ "type": "diagonal", "direction": "rising" }]);
    for text in [
        json!({ "rules": diagonal, "puzzles": [EXAMPLE, HARD] }),
        json!({ "rules": diagonal, "sets": { "a": EXAMPLE, "b": HARD } }),
    ] {
        assert_eq!(
            read(text.to_string()).iter().map(|read| read.as_ref().unwrap().rules().extras().len()).collect::<Vec<_>>(),
            [1, 1]
        );
    }
    let damaged = json!({ "set": [{ "x": EXAMPLE }, { "x": &HARD[1..] }, { "x": 3 }] });
    assert_eq!(piped("solve", damaged.to_string()).exits(2).lines(), [EXAMPLE_SOLUTION, "invalid", "invalid"]);
}

#[test]
fn what_stays_refused_is_named_once() {
    let npy = |header: &str, data: &[u8]| {
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
    };
    let array = |kind: &str, shape: &str| format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape}, }}");
    let files: [(Vec<u8>, &str); 13] = [
        (vec![json!({ "name": "a" }); 50].into_iter().collect::<Value>().to_string().into(), "the JSON has no puzzle"),
        (json!({ "r1c1": 4, "r1c4": 7, "r2c1": 9, "r2c2": 8 }).to_string().into(), "map of cells"),
        (
            json!([{ "row": 1, "col": 2, "value": 4 }, { "row": 3, "col": 2, "value": 7 }]).to_string().into(),
            "list of cells",
        ),
        ("1 1 4\n1 4 7\n1 7 2\n1 9 6\n2 1 9\n2 2 8\n".into(), "triples"),
        ("<!DOCTYPE html>\n<html><td>4<br></html>".into(), "HTML"),
        (b"%PDF-1.7\n\0\n".into(), "PDF"),
        (b"\x89PNG\r\n\x1a\n\0".into(), "PNG"),
        (b"PK\x03\x04 and no more".into(), "workbook is damaged"),
        (npy(&array("|O", "(1,)"), &[]), "save it as integers"),
        (npy(&array("|u1", "(9, 8)"), &[0; 72]), "shape is [9, 8]"),
        (npy(&array("|u1", "(9999999999, 9, 9)"), &[0; 80]), "cut short"),
        (npy(&array("|u1", "(9, 9, 9)"), &[0, 0, 1].repeat(243)), "one-hot"),
        ("x = [| 1, 2, 3, 4, 0, 0, 0, 0 | 0, 0, 0, 0, 0, 0, 0, 0 |];".into(), "declares a side of 8"),
    ];
    for (bytes, cause) in files {
        assert_eq!(piped("solve --quiet", bytes).exits(2).says(cause).err.lines().count(), 1, "{cause}");
    }
}

#[test]
fn a_model_is_read_in_the_encodings_that_puzzles_are() {
    let folder = tempfile::tempdir().unwrap();
    let model = "name = 'café'\r\nregions = 'none'\r\n";
    let utf_16 = model.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf_16, model.chars().map(|symbol| symbol as u8).collect::<Vec<_>>()] {
        std::fs::write(folder.path().join("model.toml"), bytes).unwrap();
        assert_eq!(
            ninefold::catalog::variant(folder.path().join("model.toml").to_str().unwrap()).unwrap().name(),
            "café"
        );
    }
}
