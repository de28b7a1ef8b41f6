//! Output that is an input again, and lists of solutions.

use std::collections::HashSet;
use std::ops::ControlFlow;

use ninefold::Solver;
use serde_json::json;

use crate::common::command::*;
use crate::common::*;

const COMMANDS: [&str; 13] = [
    "solve",
    "solve --all",
    "count",
    "propagate --scheme fc",
    "redundant",
    "minimize",
    "canon",
    "grade",
    "hint",
    "explain",
    "prove",
    "ideal",
    "layout",
];

#[test]
fn every_answer_can_keep_its_puzzle_and_be_read_as_that() {
    let small = ["1.....2..3.....4".to_owned(), "12343412214343..".to_owned()].join("\n");
    let varied =
        format!("{}\n{}\n{GENEROUS} level=easy\n{TWO_SOLUTIONS}\n", dataset("kropki")[0], dataset("jigsaw")[0]);
    for command in COMMANDS {
        let set = match command {
            "ideal" => &small,
            "layout" => "1122112233443344",
            _ => &varied,
        };
        let from = if command == "layout" { "--from layout" } else { "" };
        let read = piped(&format!("convert --to json {from}"), set).exits(0).out;
        for format in ["", "--format csv"] {
            let kept = piped(&format!("{command} --keep {format}"), set).out;
            let again = piped("convert --to json", &kept).exits(0);
            assert_eq!((&again.out, &*again.err), (&read, ""), "{command} {format}");
        }
    }
    ninefold("grade --keep --format line easy").exits(2).says("--keep needs --format json");
}

#[test]
fn a_kept_puzzle_has_its_own_fields_in_their_own_types() {
    let fields =
        json!({ "id": 7, "Rating": 3.5, "code": "007", "year": "2020", "seen": false, "tags": ["a"], "note": null });
    let mut object = fields.clone();
    object["puzzle"] = EXAMPLE.into();
    let graded = piped("grade --keep", object.to_string()).exits(0);
    let kept = &graded.json()[0];
    assert!(
        kept["rating"] == 1.5
            && fields.as_object().unwrap().iter().all(|(key, value)| kept["input"].get(key) == Some(value)),
        "{kept}"
    );
    assert_eq!(piped("count --keep", &graded.out).exits(0).json()[0]["input"], kept["input"]);
    let row = &piped("solve --keep", format!("puzzle,code,rating,seen\n{EXAMPLE},007,2.50,true\n")).exits(0).json()[0]
        ["input"];
    assert_eq!([&row["code"], &row["rating"], &row["seen"]], [&json!("007"), &json!(2.5), &json!(true)]);
}

#[test]
fn an_unreadable_record_stays_one() {
    let kept = piped("solve --keep", format!("{EXAMPLE}\n{}\n{EXAMPLE}\n", &EXAMPLE[1..])).exits(2).out;
    assert_eq!(piped("solve", kept).exits(2).lines(), [EXAMPLE_SOLUTION, "invalid", EXAMPLE_SOLUTION]);
}

#[test]
fn every_complete_backend_lists_the_same_solutions() {
    let listed = |flags: &str| {
        let answer = &ninefold(&format!("solve --all --format json {flags} 12.............3")).exits(0).json()[0];
        assert!(answer["exact"] == true && answer["solutions"].as_array().unwrap().len() == 6, "{flags}: {answer}");
        answer["solutions"].as_array().unwrap().iter().map(ToString::to_string).collect::<HashSet<_>>()
    };
    let all = listed("");
    assert_eq!(all.len(), 6);
    for backend in
        ["backtrack", "cp", "sat", "ilp", "coloring", "dlx", "groebner", "sat --timeout 1min", "ilp --timeout 1min"]
    {
        assert_eq!(listed(&format!("--backend {backend}")), all, "{backend}");
    }
}

#[test]
fn a_list_that_is_cut_short_says_so() {
    let blank = ".".repeat(81);
    for flags in ["", "--backend sat --timeout 1min"] {
        let ran = ninefold(&format!("solve --all --limit 3 {flags} {blank} {TWO_SOLUTIONS}")).exits(0);
        let words: Vec<_> = ran.lines().iter().map(|line| line.split(' ').map(str::len).collect::<Vec<_>>()).collect();
        assert_eq!(words, [&[81, 81, 81, 1][..], &[81, 81]]);
    }
    let late =
        &ninefold(&format!("solve --all --backend sat --timeout 300ms --format json {blank}")).exits(1).json()[0];
    assert!(
        late["status"] == "unknown"
            && late["exact"] == false
            && late["count"] == late["solutions"].as_array().unwrap().len()
    );
    assert_eq!(ninefold(&format!("solve --all {CLASHING}")).exits(1).lines(), ["unsolvable"]);
    ninefold("solve --limit 2 easy").exits(2).says("--all");
}

#[test]
fn auto_repeats_no_solution_when_it_changes_backend() {
    // Both have more solutions than `auto` remembers.
    let sparse = dataset("seventeen")[0].clone();
    let first_clue = sparse.grid().entries().next().unwrap().0;
    let latin = ninefold::catalog::variant("latin").unwrap().rules_for(5).unwrap();
    for puzzle in [ninefold::Puzzle::empty(latin), sparse.with_given(first_clue, 0)] {
        let (mut solver, mut seen) = (Solver::new("auto").unwrap(), HashSet::new());
        let answer = solver.list(&puzzle, &mut |solution| {
            assert!(puzzle.check(solution).is_ok() && seen.insert(solution.clone()));
            ControlFlow::Continue(())
        });
        assert!(answer.is_exact() && answer.count() > 10_000, "{}", answer.count());
        assert_eq!([answer.count(), seen.len() as u64], [solver.count(&puzzle).count(); 2]);
    }
}
