//! The text of Interactive Sudoku Solver, and the two codes for killers. The counts are those that ISS gives.

use serde_json::json;

use crate::common::command::*;
use crate::common::*;

/// Items on a 4x4, unless they state a shape, and their solutions.
const COUNTS: &str = include_str!("iss-counts.tsv");

#[test]
fn each_item_means_what_it_does_in_iss_and_is_written_back() {
    for (items, count) in COUNTS.lines().skip(1).map(|line| line.split_once('\t').unwrap()) {
        let text = if items.starts_with(".Shape") { items.to_owned() } else { format!(".Shape~4x4{items}") };
        let link = piped("convert --to iss-link", &text).exits(0).out;
        for (input, backend) in [(&text, "cp"), (&text, "sat"), (&link, "auto")] {
            assert_eq!(
                piped(&format!("count --backend {backend}"), input).exits(0).out.trim(),
                count,
                "{backend} on {input}"
            );
        }
    }
}

#[test]
fn white_space_comments_and_empty_items_change_nothing() {
    let plain = puzzle(".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R3C1~R3C2");
    for text in [
        "..Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R3C1~R3C2",
        "# mine\r\n.Shape~4x4\r\n\r\n.Cage~3~R1C1~R1C2 .Thermo\r\n~R3C1~R3C2\r\n",
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.Cage%7E3%7ER1C1%7ER1C2.Thermo%7ER3C1%7ER3C2",
    ] {
        assert_eq!(puzzle(text), plain, "{text}");
    }
}

#[test]
fn bad_items_are_named() {
    let nested = ".Or".repeat(10_000) + ".Cage~3~R1C1~R1C2" + &".End".repeat(10_000);
    for (text, fault) in [
        (".Cage~3~R1C1.Snake~R1C1~R1C2", "Snake"),
        (".Shape~4x4.Thermo~R1C1~R5C1", "R5C1"),
        (".Shape~17x17", "16"),
        (".Cage~x~R1C1", "`x`"),
        (".NFA~_____________~_~R1C1", "NFA"),
        (&nested, "deep"),
    ] {
        piped("solve", text).exits(2).says(fault);
    }
}

#[test]
fn a_killer_goes_through_both_codes() {
    let cages = |text: &str| {
        let mut rules = piped("convert --to json", text).exits(0).json()[0]["rules"].as_array().unwrap().clone();
        rules.sort_by_key(ToString::to_string);
        rules
    };
    let killer = json!({ "puzzle": vec![0; 81], "rules": cages(&dataset("killer")[0].to_string()) }).to_string();
    for code in ["sumocue", "short-killer"] {
        assert_eq!(cages(&piped(&format!("convert --to {code}"), &killer).exits(0).out), cages(&killer), "{code}");
        piped(&format!("convert --to {code}"), EXAMPLE).says("holds only a 9x9 with no givens");
    }
}

#[test]
fn its_text_can_be_typed_in_place() {
    for (text, count) in [(".Shape~4x4", "288\n"), (".~R1C1_1.Shape~4x4", "72\n")] {
        assert_eq!(crate::common::command::ninefold(&format!("count {text}")).exits(0).out, count);
    }
}
