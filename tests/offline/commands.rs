//! What scripts rely on: words, fields, order and exit status.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::common::command::*;
use crate::common::*;

#[test]
fn every_backend_solves_the_example() {
    for spec in backends().into_iter().chain(["lp", "graph", "naive"].map(String::from)) {
        assert_eq!(ninefold(&format!("solve --backend {spec} {EXAMPLE}")).exits(0).lines(), [EXAMPLE_SOLUTION]);
    }
}

#[test]
fn each_record_gets_a_line_and_a_reason() {
    let input = format!("{EXAMPLE}\n{TWO_SOLUTIONS}\n{}\n{CLASHING}\n{EXAMPLE}\n", &EXAMPLE[1..]);
    let ran = piped("solve --unique", input).exits(2);
    assert_eq!(ran.lines(), [EXAMPLE_SOLUTION, "multiple", "invalid", "unsolvable", EXAMPLE_SOLUTION]);
    ran.says("stdin:2: multiple: two solutions differ at r2c7 r2c8 r2c9 r4c7 r4c8 r4c9")
        .says("stdin:3: the puzzle has 80 characters")
        .says("stdin:4: unsolvable: the givens clash: 9 at r1c2 and r1c3");
}

#[test]
fn json_has_the_fixed_fields() {
    let input = format!("first {EXAMPLE}\n{}\n{CLASHING}\n", &EXAMPLE[1..]);
    let objects = piped("solve --unique --format json", &input).exits(2).json();
    let digits: Vec<_> = EXAMPLE_SOLUTION.bytes().map(|digit| digit - b'0').collect();
    for (field, value) in [
        ("index", json!(1)),
        ("id", json!("first")),
        ("status", json!("unique")),
        ("solution", json!(digits)),
        ("backend", json!("simd")),
    ] {
        assert_eq!(objects[0][field], value);
    }
    assert!(objects[0]["seconds"].as_f64().unwrap() > 0.0);
    assert_eq!((&objects[1]["index"], &objects[1]["status"]), (&json!(2), &json!("invalid")));
    assert_eq!((objects[2].get("id"), objects[2].get("solution")), (None, Some(&json!(null))));

    let counted = piped("count --format json", TWO_SOLUTIONS).exits(0).json().remove(0);
    assert_eq!((&counted["count"], &counted["exact"]), (&json!(2), &json!(true)));
}

#[test]
fn csv_keeps_an_id_from_running_as_a_formula() {
    let ran = piped("solve --format csv", format!("@SUM(A1) {EXAMPLE}")).exits(0);
    assert!(ran.lines()[0].starts_with("index,id,status,solution,"));
    assert!(ran.lines()[1].starts_with(&format!("1,'@SUM(A1),solved,{EXAMPLE_SOLUTION},")), "{}", ran.out);
}

#[test]
fn a_pretty_solution_reads_back() {
    let ran = piped("solve --format pretty", EXAMPLE).exits(0);
    assert!(ran.out.contains("| 2 5 8 | 7 3 6 | 9 4 1 |"));
    assert_eq!(puzzle(&ran.out), puzzle(EXAMPLE_SOLUTION));
}

#[test]
fn counts_say_when_they_stopped_early() {
    let input = format!("{TWO_SOLUTIONS}\n{CLASHING}\n{}\n", ".".repeat(81));
    assert_eq!(piped("count --limit 1000", input).exits(0).lines(), ["2", "0", "1000+"]);
}

#[test]
fn a_refusal_names_the_obstacle() {
    assert_eq!(ninefold("solve --backend simd sixteen").exits(1).says("up to 9x9").lines(), ["unsupported"; 10]);
    ninefold("solve --backend simd thermometer").exits(1).says("`thermometer`");
    piped("count --backend coloring --variant non-consecutive", EXAMPLE).exits(1).says("non-consecutive");
}

#[test]
fn order_does_not_depend_on_the_threads() {
    let run = |threads| {
        ninefold(&format!("count --limit 300 --threads {threads} sparse minimal six easy sparse")).exits(0).out
    };
    assert_eq!((run(1).lines().count(), run(1)), (450, run(5)));
}

#[test]
fn bad_usage_says_what_would_do() {
    for (arguments, complaint) in [
        ("solve --backend quantum easy", "unknown backend `quantum`: use auto, backtrack"),
        ("solve --backend sat:encodng=minimal easy", "it has: encoding"),
        ("solve --backend sat:encoding=tiny easy", "not one of extended, minimal"),
        ("solve --timeout soon easy", "such as 10s"),
        ("solve --threads 0 easy", "--threads"),
        ("solve --variant squiggle easy", "not a variant"),
        ("solve missing.txt", "missing.txt: no such file or dataset"),
        ("solve src", "a folder"),
        ("solve", "stdin:1: no puzzle found"),
        ("datasets fetch nothing", "no dataset is called"),
        ("experiment run nothing", "the bundled studies are"),
    ] {
        assert_eq!(ninefold(arguments).exits(2).says(complaint).out, "");
    }
    finish(command("solve easy").env("NINEFOLD_SIMD", "sse"), "").exits(2).says("NINEFOLD_SIMD");
}

#[test]
fn inputs_after_a_missing_one_are_still_done() {
    assert_eq!(ninefold(&format!("solve missing.txt {EXAMPLE}")).exits(2).lines(), [EXAMPLE_SOLUTION]);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = command("generate --count 100000000 --seed 1").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let mut child = command("solve").spawn().unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..3 {
        questions.write_all(format!("{EXAMPLE}\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), EXAMPLE_SOLUTION);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn backends_and_datasets_are_listed() {
    let names = |arguments| {
        ninefold(arguments)
            .exits(0)
            .json()
            .iter()
            .map(|row| row["name"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names("backends --format json"), backends());
    assert!(names("datasets list --format json").contains(&"royle17".to_owned()));
    assert!(ninefold("datasets").exits(0).out.contains("Gordon Royle"));
}

#[test]
fn a_set_that_is_not_there_says_how_to_get_it() {
    let cache = tempfile::tempdir().unwrap();
    let mut solve = command("solve royle17");
    finish(solve.env_remove("NINEFOLD_DATA").env("NINEFOLD_CACHE", cache.path()), "")
        .exits(2)
        .says("datasets fetch royle17");
}
