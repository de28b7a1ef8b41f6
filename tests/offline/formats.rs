//! Other programs' formats: each read as it is, written so that it reads back, and refused by name.

use std::io::Write;

use ninefold::format::{Entry, Reader, Syntax, Writer};
use ninefold::{Puzzle, Regions, Rule};
use serde_json::json;

use crate::common::command::*;
use crate::common::*;
use crate::reading::read;

fn entries(text: &str) -> Vec<Entry> {
    Reader::new(text.as_bytes(), Default::default()).map(Result::unwrap).collect()
}

fn field<'a>(entry: &'a Entry, wanted: &str) -> Option<&'a str> {
    entry.fields().find(|&(name, _)| name == wanted).map(|(_, value)| value)
}

/// The constraints, whatever the order of the rules and of their cells.
fn meaning(puzzle: &Puzzle) -> Vec<String> {
    let sorted = |constraint: &ninefold::Constraint| match constraint.clone() {
        ninefold::Constraint::AllDifferent { mut cells, .. } => format!("{:?}", (cells.sort(), cells)),
        other => format!("{other:?}"),
    };
    let mut all: Vec<_> = puzzle.rules().constraints().iter().map(sorted).collect();
    all.sort();
    all
}

#[test]
fn what_is_written_reads_back_as_the_same_puzzle() {
    let marked = puzzle(EXAMPLE).excluding(2, ninefold::ValueSet::of(6));
    let puzzles = (0..250)
        .map(random::variant)
        .chain((0..30).map(random::killer))
        .chain((0..30).map(|seed| random::classic(seed, 0..82)));
    let puzzles: Vec<_> = puzzles.chain(dataset("sixteen")).chain([marked]).collect();
    for name in [
        "line",
        "json",
        "csv",
        "grid",
        "sdk",
        "pencilmarks",
        "fpuzzles",
        "fpuzzles-link",
        "sudokupad",
        "sudokuwiki",
        "solo",
    ] {
        let (mut writer, mut text, mut written) = (Writer::new(name.parse().unwrap()), String::new(), Vec::new());
        for puzzle in &puzzles {
            match writer.write(&puzzle.clone().into()) {
                Ok(piece) => (text += &piece, written.push(puzzle)).0,
                Err(_) => assert!(!["line", "json", "csv", "fpuzzles"].contains(&name), "{name}: {puzzle}"),
            }
        }
        let back = read(&text);
        assert!(back.len() == written.len() && back.len() >= 20, "{name}: {} of {}", back.len(), written.len());
        for (back, puzzle) in back.into_iter().zip(written) {
            let back = back.unwrap_or_else(|error| panic!("{name}: {error}: {puzzle}"));
            let left = |puzzle| ninefold::analysis::Propagator::new(Default::default()).run(puzzle).unwrap();
            assert_eq!((meaning(&back), left(&back)), (meaning(puzzle), left(puzzle)), "{name}: {puzzle}");
            assert!(name == "pencilmarks" || back.givens() == puzzle.givens(), "{name}: {puzzle}");
        }
    }
}

#[test]
fn a_format_names_the_rule_that_it_cannot_hold() {
    for to in ["grid", "sdk", "pencilmarks", "solo", "sudokuwiki"] {
        piped(&format!("convert --to {to} --variant anti-knight"), format!("{:.<81}", 123))
            .exits(1)
            .says("cannot hold this anti-knight rule");
    }
    assert!(Writer::new(Syntax::Dzn).write(&puzzle(EXAMPLE).into()).is_err());
}

#[test]
fn a_table_is_read_by_its_column_names_however_it_was_saved() {
    let clean = format!(
        "solution,Level,puzzle,id\n{EXAMPLE_SOLUTION},easy,{0},007\n,\"very, \"\"hard\"\"\",{0},=x\n",
        EXAMPLE.replace('.', "0")
    );
    let semicolons = clean.replace(',', ";").replace("very;", "very,");
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(clean.as_bytes()).unwrap();
    assert_eq!(read(packed.finish().unwrap()), [Ok(puzzle(EXAMPLE)), Ok(puzzle(EXAMPLE))]);
    for text in [
        &clean,
        &semicolons,
        &semicolons.replace(';', "\t"),
        &format!("My puzzles, 2024,,\n,,,\n{}", clean.replace('\n', "\r\n,,,\r\n")),
        &format!("sep=;\n{semicolons}"),
    ] {
        let entries = entries(text);
        assert!(entries.len() == 2 && entries.iter().all(|entry| *entry.puzzle() == puzzle(EXAMPLE)), "{text}");
        assert_eq!((entries[0].id(), entries[0].solution()), (Some("007"), Some(puzzle(EXAMPLE_SOLUTION).grid())));
        assert_eq!([0, 1].map(|at| field(&entries[at], "level")), [Some("easy"), Some("very, \"hard\"")]);
    }
    let again = piped("convert --to csv", &clean).exits(0).out;
    assert!(again.contains("\n'=x,") && entries(&again)[1].id() == Some("=x"), "{again}");
}

#[test]
fn a_spreadsheets_damage_is_named() {
    let ran = piped("solve", format!("id,puzzle\n1,1.54E+80\n2,{}\n3,\n4,{EXAMPLE}\n", &GENEROUS[2..])).exits(2);
    let ran = ran
        .says("stdin:2: `1.54E+80` is a puzzle that a spreadsheet rounded")
        .says("stdin:3: the puzzle has 79")
        .says("leading zeros");
    assert_eq!(ran.says("stdin:4: the puzzle is missing").lines(), ["invalid", "invalid", "invalid", EXAMPLE_SOLUTION]);
    assert_eq!(
        piped("solve", format!("{}\n{EXAMPLE}\n", &EXAMPLE[1..])).exits(2).lines(),
        ["invalid", EXAMPLE_SOLUTION]
    );
    piped("solve", format!("id,puzzle\n1,{EXAMPLE}\n2,1\n")).exits(2).says("stdin:3: `1` is not a puzzle");
    let ran = piped("solve", format!("id,puzzle\n1,1\n2,{EXAMPLE}\n")).exits(2);
    assert_eq!(ran.says("stdin:2: ").lines(), ["invalid", EXAMPLE_SOLUTION]);
    piped("solve", format!("puzzle,solution\n{GENEROUS},{EXAMPLE_SOLUTION}\n"))
        .exits(0)
        .says("the supplied solution is wrong");
}

#[test]
fn json_xml_and_minizinc_in_their_usual_shapes() {
    let values = puzzle(EXAMPLE).grid().values().to_vec();
    let rows: Vec<_> = values.chunks(9).collect();
    let list =
        |blank: &str| values.iter().map(|value| value.to_string().replace('0', blank)).collect::<Vec<_>>().join(", ");
    let saved: String =
        values.iter().map(|value| if *value == 0 { "5|1,2,|1|".to_owned() } else { format!("{value}|-|0|") }).collect();
    let texts = [
        json!(values).to_string(),
        json!(rows).to_string(),
 format!("```json\n{}\n```", json!(rows)),
 json!({ "size": "9", "grid": rows.iter().map(|row| row.iter().map(|&value| json!({ "value": f64::from(value), "given": true })).collect()).collect::<Vec<Vec<_>>>() }).to_string(),
        serde_json::to_string_pretty(&json!([{ "ID": 7, "Clues": rows, "rules": "Normal 9x9 sudoku rules apply." }]))
            .unwrap(),
        json!({ "puzzles": [EXAMPLE] }).to_string(),
        json!({ "board": rows }).to_string().replace('0', "null"),
        json!({ "kind": ["http://ipuz.org/sudoku#1"], "puzzle": rows }).to_string(),
        format!("[{},\n]", rows.iter().map(|row| format!("{row:?}")).collect::<Vec<_>>().join(",\n")),
        format!(
            "<?xml version='1.0'?>\n<opensudoku><name>a &amp; b</name>\n<game data='{}'/></opensudoku>",
            EXAMPLE.replace('.', "0")
        ),
        format!(
            "<opensudoku version=\"2\"><folder name=\"x\"><game data=\"version: 1\n{saved}\"/></folder></opensudoku>"
        ),
        format!("% 1 2 3\nx = array2d(1..n, 1..n, [ % 4, 5\n{}]);\nn = 9;", list("_")),
        format!("/* [1] */ n = 3;\nstart = [| {} |];", list("<>")),
        format!(":0100:1:{}:::168:", EXAMPLE.replacen('.', "+8", 1)),
    ];
    for text in texts {
        assert_eq!(piped("convert --to line --quiet", &text).exits(0).lines(), [EXAMPLE], "{text}");
    }
}

#[test]
fn a_broken_json_line_costs_only_itself() {
    let good = json!({ "puzzle": EXAMPLE }).to_string();
    let ran =
        piped("solve", format!("{good}\n{}\n{good}\n", &good[..40])).exits(2).says("stdin:2: the JSON is damaged");
    assert_eq!(ran.lines(), [EXAMPLE_SOLUTION, "invalid", EXAMPLE_SOLUTION]);
}

#[test]
fn no_rule_is_dropped_in_silence() {
    let with = |key: &str, value| {
        let mut object: serde_json::Value = serde_json::from_str(&piped("convert --to fpuzzles", EXAMPLE).out).unwrap();
        object[key] = value;
        piped("solve --quiet", object.to_string())
    };
    with("battlefield", json!([{ "cell": "R0C1", "value": "5" }])).exits(2).says("`battlefield` is not supported");
    with("negative", json!(["renban"])).exits(2).says("`renban` is not supported");
    with("killercage", json!([{ "cells": ["R1C1"], "value": "<5" }])).exits(2).says("`<5` is not a number");
    with("ruleset", json!("Corners are prime.")).exits(0).says("rules given only in words are not applied: `Corners");
    with("line", json!([{ "lines": [["R1C1", "R2C2"]] }])).exits(0).says("drawings are not rules");
    assert_eq!(with("palindrome", json!([])).exits(0).err, "");
    for (text, complaint) in [
        (json!({ "puzzle": EXAMPLE, "cages": [[1, 2]] }).to_string(), "`cages` is not supported"),
        (json!({ "puzzle": EXAMPLE, "rules": [{ "type": "snake" }] }).to_string(), "unknown variant `snake`"),
        (json!({ "ninefold": 3, "puzzle": EXAMPLE }).to_string(), "format 3"),
        (format!("https://www.sudokuwiki.org/killersudoku.aspx?bd={EXAMPLE}"), "`killersudoku` puzzles cannot be read"),
        (format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={EXAMPLE}"), "no `jigmap`"),
        ("https://sudokupad.app/abc123".to_owned(), "only a key"),
        ("https://sudokupad.app/sclN4IgzglgXgpiBcBOANCALhNAbO8QCUIAHInMEVAQ".to_owned(), "drawings and not rules"),
        ("https://f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA".to_owned(), "damaged or cut short"),
        ("3x3#12345".to_owned(), "a seed"),
        ("2x2:1f2a3d4".to_owned(), "15 cells"),
        ("x = [1, 0, 0, 0];\ncages = [1, 1, 2, 2];".to_owned(), "`cages`, may be a rule"),
    ] {
        piped("solve", text).exits(2).says(complaint);
    }
    let jigsaw =
        Puzzle::empty(ninefold::Rules::new(Regions::jigsaw(random::JIGSAW_6.as_bytes()).unwrap(), []).unwrap());
    piped("solve", ninefold::format::draw(jigsaw.rules(), jigsaw.grid(), Default::default())).says("walls");
}

#[test]
fn links_survive_a_browser_and_a_command_line() {
    let link = piped("convert --to fpuzzles-link --variant windoku", GENEROUS).exits(0).out;
    for text in [link.replace('+', " "), link.replace('+', "%2B").replace('=', "%3D")] {
        assert_eq!(puzzle(&text).rules().extras(), [Rule::Windows {}]);
    }
    for to in ["fpuzzles-link", "sudokupad", "sudokuwiki", "solo"] {
        let link = piped(&format!("convert --to {to}"), EXAMPLE).exits(0).out;
        assert_eq!(ninefold(&format!("solve {link}")).exits(0).lines(), [EXAMPLE_SOLUTION]);
    }
}

#[test]
fn the_answer_is_in_the_alphabet_that_was_read() {
    let large = &dataset("sixteen")[0];
    let solution = ninefold::Solver::new("auto").unwrap().solve(large).solution().cloned().unwrap();
    for name in ["1-9A", "1-9a", "0-9A", "A-Z", "numbers", "two-digits"] {
        let alphabet: ninefold::format::Alphabet = name.parse().unwrap();
        assert_eq!(piped("solve", alphabet.line(large.grid())).exits(0).lines(), [alphabet.line(&solution)], "{name}");
    }
}

#[test]
fn from_overrides_detection() {
    let rows = "1234............\n".repeat(16);
    assert_eq!(piped("convert --to line --from line", &rows).exits(0).lines().len(), 16);
    assert_eq!(piped("convert --to line --from grid", &rows).exits(0).lines().len(), 1);
    for from in ["solo", "json", "csv", "opensudoku", "dzn", "hodoku", "fpuzzles", "pencilmarks", "grid"] {
        piped(&format!("solve --from {from}"), EXAMPLE).exits(2).says("stdin:1: ");
    }
}

#[test]
fn pictures_hold_the_puzzle_and_keep_its_title_as_text() {
    let titled = json!({ "id": "<script>&", "puzzle": EXAMPLE }).to_string();
    let svg = piped("convert --to svg", &titled).exits(0).out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: String =
        document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    assert_eq!(texts, format!("<script>&{}", EXAMPLE.replace('.', "")));
    for seed in 0..40 {
        let entry = random::variant(seed).into();
        assert!(roxmltree::Document::parse(&ninefold::format::picture::svg(&entry)).is_ok());
        assert!(ninefold::format::picture::png(&entry).unwrap().starts_with(b"\x89PNG"));
    }
    ninefold("convert --to png easy").exits(2).says("use --to pdf");
    assert!(piped("convert --to pdf", TWO_SOLUTIONS).exits(1).says("printed with no answer").out.starts_with("%PDF"));
    for (flag, size) in [("", "595 842"), ("--paper Letter", "612 792")] {
        assert!(
            piped(&format!("convert --to pdf {flag}"), EXAMPLE)
                .exits(0)
                .out
                .contains(&format!("MediaBox [0 0 {size}]"))
        );
    }
    piped("convert --to pdf --paper a5", EXAMPLE).exits(2).says("use a4 or letter");
}
