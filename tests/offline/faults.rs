//! The files in `tests/faults`: one of each kind that is easy to misread.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::common::command::*;
use crate::common::*;

pub fn fault(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults").join(name)
}

fn on(arguments: &str, name: &str) -> Ran {
    finish(command(arguments).arg("--quiet").arg(fault(name)), "")
}

fn json_of(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(fault(name)).unwrap()).unwrap()
}

#[test]
fn each_gives_its_puzzles_or_one_refusal_that_names_it() {
    let refused = [
        ("binary-data.parquet", "Parquet"),
        ("killer-letter-map.txt", "cages"),
        ("foreign-xml.xml", "not OpenSudoku's"),
        ("xcsp.xml", "XCSP"),
        ("triples.txt", "triples"),
        ("wiki-jigsaw-shape-no-page.txt", "`shape` names a jigsaw"),
        ("sudokupad-own-format.txt", "drawings and not rules"),
        ("short.dzn", "declares a side of 9, but has 16 cells"),
    ];
    for (name, cause) in refused {
        let ran = on("convert --to line", name).exits(2).says(cause);
        assert!(
            ran.err.lines().count() == 1 && ran.lines().iter().all(|line| *line == "invalid"),
            "{name}: {}",
            ran.err
        );
    }
    for row in std::fs::read_to_string(fault("expected.tsv")).unwrap().lines().skip(1) {
        let [name, count, first, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        if refused.iter().all(|(known, _)| *known != name) {
            let ran = on("convert --to line", name);
            assert!(ran.code == 0 && ran.out.starts_with(first), "{name}: {}{}", ran.out, ran.err);
            assert_eq!(ran.lines().len().to_string(), count, "{name}");
        }
    }
}

#[test]
fn a_solution_beside_its_puzzle_is_kept_whatever_they_are_called() {
    for name in ["solution-taken-for-puzzle.csv", "solution-taken-json.json", "json-nested.json"] {
        let ran = on("convert --to json", name).exits(0);
        assert_eq!((&ran.json()[0]["solution"][1], ran.err.as_str()), (&json!(3), ""), "{name}");
    }
}

#[test]
fn rules_and_marks_count_as_their_formats_mean_them() {
    for (name, count, warning) in [
        ("fp-centre-marks.json", "144", "centre marks"),
        ("fp-marks-under-given.json", "72", ""),
        ("fp-fog.json", "288", ""),
        ("fp-xv-blank.json", "288", ""),
        ("fp-region-minus-one.json", "576", ""),
        ("fp-solution-string.json", "72", "the supplied solution is wrong"),
        ("ipuz-greaterthan.ipuz", "24", ""),
        ("ipuz-charset-0123.ipuz", "24", "`0123` are read as the values 1 to 4"),
        ("ipuz-notes.ipuz", "288", "only in words are not applied: `Cells a knight's"),
        ("opensudoku-data-v3.xml", "1", ""),
    ] {
        let ran = on("count", name).exits(0).says(warning);
        assert_eq!((ran.lines(), ran.err.is_empty()), (vec![count], warning.is_empty()), "{name}: {}", ran.err);
    }
}

#[test]
fn disjoint_groups_of_a_jigsaw_go_by_each_cells_place_in_its_region() {
    let read = puzzle(&json_of("fp-disjoint-jigsaw.json").to_string());
    let groups = read.rules().constraints().iter().filter_map(|constraint| match constraint {
        ninefold::Constraint::AllDifferent { cells, role: ninefold::Role::Extra } => Some(cells.clone()),
        _ => None,
    });
    assert_eq!(groups.collect::<Vec<_>>(), [[0, 3, 4, 10], [1, 6, 8, 13], [2, 7, 9, 14], [5, 11, 12, 15]]);
}

#[test]
fn ipuz_signs_hold_on_every_side_and_by_name() {
    let with_style = |row: usize, column: usize, style: Value| {
        let mut file = json_of("ipuz-greaterthan.ipuz");
        file["styles"] = json!({ "big": { "greaterthan": "R" } });
        file["puzzle"][0][0] = json!(0);
        file["puzzle"][row][column] = json!({ "given": file["puzzle"][row][column], "style": style });
        piped("solve", file.to_string())
    };
    assert!(with_style(0, 0, json!("big")).exits(0).out.starts_with("43"));
    assert!(with_style(0, 1, json!({ "lessthan": "L" })).exits(0).out.starts_with("43"));
    assert_eq!(&with_style(1, 1, json!({ "greaterthan": "T" })).exits(0).out[5..6], "4");
    with_style(0, 0, json!({ "lessthan": "T" })).exits(2).says("no cell on its other side");
    with_style(0, 0, json!({ "equal": "R" })).exits(2).says("`equal`");
    with_style(0, 0, json!("other")).exits(2).says("not in `styles`");
    with_style(0, 0, json!({ "shapebg": "circle" })).exits(0).says("`shapebg` is not a rule");
}

#[test]
fn centre_marks_beside_a_players_entries_are_only_notes() {
    let mut file = json_of("fp-centre-marks.json");
    file["grid"][3][3] = json!({ "value": 2 });
    assert_eq!(piped("count", file.to_string()).exits(0).says("a player's notes").lines(), ["288"]);
}

/// The JSON in a link to SudokuPad.
fn unpacked(link: &str) -> Value {
    let packed = link.trim().strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    let packed = percent_encoding::percent_decode_str(packed).decode_utf8().unwrap();
    serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(&packed).unwrap()).unwrap()).unwrap()
}

#[test]
fn sudokupad_gets_marks_and_short_groups_in_the_forms_that_it_reads() {
    let marked = unpacked(&on("convert --to sudokupad", "pencil-mark-4x4.json").exits(0).out);
    assert_eq!(marked["grid"][0][0]["centerPencilMarks"], json!([3, 4]));
    let grouped = unpacked(&on("convert --to sudokupad", "group-of-two.json").exits(0).out);
    assert_eq!(
        (&grouped["killercage"], &grouped["extraregion"]),
        (&json!([{ "cells": ["R1C1", "R2C3"] }]), &Value::Null)
    );
    let far = json!({ "puzzle": EXAMPLE, "rules": [{ "type": "pair", "cells": ["r1c3", "r3c3"], "relation": "difference 1" }] });
    piped("convert --to sudokupad", far.to_string()).exits(1).says("share no edge");
}

#[test]
fn every_key_for_sudokupad_is_one_that_its_loader_reads_or_is_put_into_words() {
    // From `fpuzzlesdecoder.js` in SudokuPad/sudokutools at f538286.
    let read = "size grid title author ruleset solution antiknight antiking arrow killercage diagonal+ diagonal- ratio \
        difference xv thermometer even odd extraregion";
    let read_in_a_cell = ["value", "given", "region", "centerPencilMarks"];
    let in_words = [("nonconsecutive", "do not differ by 1"), ("disjointgroups", "same place"), ("negative", "unless")];
    let mut writer = ninefold::format::Writer::new(ninefold::format::Syntax::SudokuPad);
    let puzzles =
        (0..200).map(random::variant).chain(["pencil-mark", "killer", "kropki", "xv"].into_iter().flat_map(dataset));
    let files: Vec<_> =
        puzzles.filter_map(|puzzle| writer.write(&puzzle.into()).ok()).map(|link| unpacked(&link)).collect();
    assert!(files.len() > 150);
    for file in files {
        for key in file.as_object().unwrap().keys() {
            let is_worded =
                in_words.iter().any(|(name, words)| name == key && file["ruleset"].as_str().unwrap().contains(words));
            assert!(read.split(' ').any(|name| name == key) || is_worded, "{key}");
        }
        for cell in file["grid"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap()) {
            let is_shown = |key: &String| {
                key == "givenPencilMarks" && (cell[key] == cell["centerPencilMarks"] || cell["given"] == true)
            };
            assert!(
                cell.as_object().unwrap().keys().all(|key| read_in_a_cell.contains(&key.as_str()) || is_shown(key)),
                "{cell}"
            );
        }
    }
}

#[test]
fn solo_is_not_given_a_cage_of_one_cell() {
    on("convert --to solo", "killer-one-cell-cage.json")
        .exits(1)
        .says("at least two cells, and the one at r1c3 has one");
}
