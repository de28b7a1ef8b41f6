//! `trace`: its events must be the search itself, and a cut must never pass for an end.

use ninefold::analysis::Propagator;
use ninefold::{Cell, Grid, Puzzle, Solver, ValueSet};
use serde_json::{Value, json};

use crate::common::command::*;
use crate::common::*;

/// One node, rebuilt from the events alone.
#[derive(Clone)]
struct Node {
    depth: u64,
    /// The puzzle under the decisions that lead here.
    decided: Puzzle,
    candidates: Vec<ValueSet>,
    has_failed: bool,
}

fn number(event: &Value, field: &str) -> usize {
    event[field].as_u64().unwrap_or_else(|| panic!("no {field} in {event}")) as usize
}

fn cell_and_values(event: &Value, side: usize) -> (usize, ValueSet) {
    let cell: Cell = event["cell"].as_str().unwrap().parse().unwrap();
    (cell.index(side), serde_json::from_value(event["values"].clone()).unwrap())
}

fn replay(puzzle: &Puzzle, events: &[Value]) -> Vec<Node> {
    let (side, every) = (puzzle.side(), ValueSet::up_to(puzzle.side()));
    let root = Node { depth: 0, decided: puzzle.clone(), candidates: vec![every; side * side], has_failed: false };
    let mut nodes = vec![root];
    for event in events {
        if event.get("parent").is_some() {
            let parent = nodes[number(event, "parent")].clone();
            assert!(!parent.has_failed, "{event}");
            nodes.push(Node { depth: parent.depth + 1, ..parent });
        }
        assert_eq!(number(event, "node"), nodes.len() - 1, "{event}");
        let node = nodes.last_mut().unwrap();
        assert!(!node.has_failed && event["depth"] == node.depth, "{event}");
        match event["event"].as_str().unwrap() {
            "decision" => {
                let (cell, values) = cell_and_values(event, side);
                let excluded = if event["branch"] == "right" { values } else { every.without(values) };
                node.decided = node.decided.clone().excluding(cell, excluded);
            }
            "removal" => {
                let (cell, values) = cell_and_values(event, side);
                assert!(!values.is_empty() && node.candidates[cell] & values == values, "{event}");
                assert!(event["cause"].as_str().is_some_and(|name| !name.is_empty()), "{event}");
                node.candidates[cell] = node.candidates[cell].without(values);
            }
            "conflict" => node.has_failed = true,
            "solution" => {
                let grid: Grid = serde_json::from_value(event["solution"].clone()).unwrap();
                node.decided.check(&grid).unwrap();
                assert!(
                    node.candidates.iter().map(|values| values.single()).eq(grid.values().iter().copied().map(Some))
                );
            }
            other => assert_eq!(other, "restart"),
        }
    }
    nodes
}

fn traced(flags: &str, puzzle: &Puzzle) -> Ran {
    piped(&format!("trace --to json {flags}"), puzzle.to_string())
}

fn count(events: &[Value], field: &str, value: impl Into<Value>) -> u64 {
    let value = value.into();
    events.iter().filter(|event| event[field] == value).count() as u64
}

/// Puzzles of several kinds, some with many solutions and some with none.
fn assorted() -> Vec<Puzzle> {
    let fixed = [puzzle(TWO_SOLUTIONS), puzzle(CLASHING), puzzle(EXAMPLE).with_given(2, 6), puzzle(EXAMPLE_SOLUTION)];
    let random = (0..12).map(random::variant).chain((0..2).map(random::killer));
    fixed.into_iter().chain(random).chain([random::classic(1, 24..26)]).collect()
}

#[test]
fn replaying_the_events_gives_the_fixpoint_at_every_node() {
    let mut nodes = 0;
    for (scheme, options) in [("fc", ""), ("hac", ",branch=places"), ("hacbc", ",values=random"), ("fci+shave", "")] {
        let mut propagator = Propagator::new(scheme.parse().unwrap());
        for puzzle in assorted() {
            let flags = format!(
                "--all --limit 8 -b cp:scheme={scheme}{options},combinations=false,innies=false,leftovers=false"
            );
            for node in replay(&puzzle, &traced(&flags, &puzzle).json()) {
                let fixpoint = propagator.run(&node.decided).unwrap();
                assert_eq!(node.has_failed, fixpoint.is_contradiction(), "{scheme}: {}", node.decided);
                assert!(node.has_failed || node.candidates == fixpoint.candidates(), "{scheme}: {}", node.decided);
                nodes += 1;
            }
        }
    }
    assert!(nodes > 500, "{nodes}");
}

#[test]
fn the_events_agree_with_the_counters_of_an_unobserved_search() {
    let mut restarts = 0;
    let specs = specs().into_iter().filter(|spec| spec.starts_with("cp") && !spec.contains("learn"));
    let restarting = ["luby", "luby+nogoods"].map(|restarts| format!("cp:scheme=fc,restarts={restarts},values=random"));
    for spec in specs.filter(|spec| !spec.contains("scheme")).chain(restarting) {
        for puzzle in [puzzle(if spec.contains("luby") { HARD } else { TWO_SOLUTIONS }), random::killer(3)] {
            let events = traced(&format!("--unique --seed 5 -b {spec}"), &puzzle).json();
            let answer = Solver::new(&spec).unwrap().with_seed(5).prove_unique(&puzzle);
            let counter = |name| answer.counters().get(name).unwrap();
            assert_eq!(count(&events, "branch", "left"), counter("nodes"), "{spec}");
            assert_eq!(count(&events, "event", "conflict"), counter("failures"), "{spec}");
            assert_eq!(count(&events, "event", "restart"), counter("restarts"), "{spec}");
            assert_eq!(
                count(&events, "event", "solution") - count(&events, "repeated", true),
                answer.count(),
                "{spec}"
            );
            let last = events.last().unwrap();
            assert_eq!(last["status"], answer.status().as_str(), "{spec}");
            assert_eq!(last["counters"]["nodes"], counter("nodes"), "{spec}");
            replay(&puzzle, &events);
            restarts += counter("restarts");
        }
    }
    assert!(restarts > 0);
}

#[test]
fn backtracking_is_traced_as_a_binary_tree() {
    for spec in ["backtrack", "backtrack:values=random", "backtrack:cells=reading,values=falling"] {
        let barred = puzzle(EXAMPLE).excluding(2, ValueSet::up_to(9));
        for puzzle in assorted().into_iter().filter(|puzzle| puzzle.side() < 9 || puzzle.clues() > 26).chain([barred]) {
            let events = traced(&format!("--unique -b {spec}"), &puzzle).json();
            let answer = Solver::new(spec).unwrap().prove_unique(&puzzle);
            replay(&puzzle, &events);
            assert_eq!(events.last().unwrap()["counters"]["nodes"], answer.counters().get("nodes").unwrap());
            assert_eq!(count(&events, "event", "solution"), answer.count(), "{spec}: {puzzle}");
            // Each right branch follows a leaf, and a finished tree has one for each left branch.
            let rights = count(&events, "branch", "right");
            assert_eq!(count(&events, "event", "conflict") + answer.count(), rights + 1, "{spec}: {puzzle}");
            assert!(!answer.is_exact() || count(&events, "branch", "left") == rights, "{spec}: {puzzle}");
        }
    }
}

#[test]
fn a_removal_names_the_house_that_it_is_in() {
    let events = traced("", &puzzle(HARD)).exits(0).json();
    let in_houses: Vec<_> =
        events.iter().filter(|event| event["event"] == "removal" && event["house"].is_string()).collect();
    assert!(in_houses.len() > 20);
    for event in in_houses {
        let Cell { row, column } = event["cell"].as_str().unwrap().parse().unwrap();
        let houses = [("row", row), ("column", column), ("box", row / 3 * 3 + column / 3)];
        assert!(houses.iter().any(|(kind, at)| event["house"] == format!("{kind} {}", at + 1)), "{event}");
    }
}

#[test]
fn the_goal_decides_how_far_the_search_goes() {
    let empty = "................";
    for (flags, input, solutions, exit, said) in [
        ("", empty, 1, 0, "stopped there, as asked"),
        ("--unique", empty, 2, 1, "multiple"),
        ("--all --limit 5", empty, 5, 0, "stopped there, as asked"),
        ("--all", empty, 288, 0, "288 solutions; the whole tree was searched"),
        ("--unique", HARD, 1, 0, "unique"),
        ("--quiet", CLASHING, 0, 1, "unsolvable"),
    ] {
        let events = piped(&format!("trace {flags}"), input).exits(exit).says(said).json();
        assert_eq!(count(&events, "event", "solution"), solutions, "{flags}");
    }
}

#[test]
fn every_format_says_where_it_was_cut() {
    for (flags, reason) in
        [("--max-nodes 20", "the limit of 20 nodes"), ("--timeout 20ms --max-nodes 99999999", "the time limit")]
    {
        for target in ["json", "dot", "html"] {
            let ran = piped(&format!("trace --all --quiet --to {target} {flags}"), padded("1").to_string());
            let ran = ran.exits(1).says("unknown").says(reason);
            let cut = &ran.err[ran.err.find("cut at node").unwrap()..].trim_end();
            assert!(ran.out.contains(cut) && !ran.out.contains("whole tree was searched"), "{target} {flags}");
        }
    }
    let events = piped("trace --max-nodes 20", HARD).exits(1).json();
    assert_eq!(replay(&puzzle(HARD), &events).len(), 20);
    assert_eq!(events.last().unwrap()["status"], "unknown");
}

#[test]
fn a_tree_that_just_fits_its_limit_is_not_cut() {
    let nodes = replay(&puzzle(HARD), &piped("trace --unique", HARD).json()).len();
    piped(&format!("trace --unique --to dot --max-nodes {nodes}"), HARD).exits(0).says("unique");
    piped(&format!("trace --unique --to dot --max-nodes {}", nodes - 1), HARD).exits(1).says("unknown");
}

#[test]
fn a_set_is_traced_puzzle_by_puzzle() {
    let set = format!(
        "{}\n{}\n{}\n",
        json!({"id": "a", "puzzle": EXAMPLE}),
        json!({"puzzle": "12"}),
        json!({"puzzle": HARD})
    );
    let events = piped("trace", &set).exits(2).says("stdin:2").json();
    let ends: Vec<_> = events.iter().filter(|event| event["status"] == "solved").collect();
    assert_eq!(
        ends.iter().map(|end| json!([end["index"], end["id"]])).collect::<Vec<_>>(),
        [json!([1, "a"]), json!([3, null])]
    );
    assert_eq!(piped("trace --to dot", &set).out.matches("digraph").count(), 2);
    assert_eq!(piped("trace --to html", &set).exits(2).says("use --dir").out, "");

    let folder = tempfile::tempdir().unwrap();
    finish(command("trace --to html --dir").arg(folder.path()), &set).exits(2);
    assert_eq!(["1.html", "2.html", "3.html"].map(|name| folder.path().join(name).exists()), [true, false, true]);
}

#[test]
fn a_file_gets_the_format_of_its_ending_and_is_kept_if_nothing_is_traced() {
    let folder = tempfile::tempdir().unwrap();
    let [page, input] = ["search.html", "puzzle.txt"].map(|name| folder.path().join(name));
    finish(command("trace --out").arg(&page), HARD).exits(0);
    finish(command("trace -b dlx --out").arg(&page), HARD).exits(1);
    assert!(std::fs::read_to_string(&page).unwrap().starts_with("<!doctype html>"));
    std::fs::write(&input, HARD).unwrap();
    finish(command("trace --out").args([&input, &input]), "").exits(2).says("it is an input");
    finish(command("trace --out").arg(folder.path().join("missing/events")), HARD).exits(2).says("missing/events");
}

#[test]
fn a_backend_that_cannot_be_observed_is_refused_by_name() {
    for spec in ["sat", "simd", "cp:learn=true"] {
        assert_eq!(piped(&format!("trace -b {spec}"), EXAMPLE).exits(1).says("unsupported").says(spec).out, "");
    }
    piped("trace -b auto", EXAMPLE).exits(2).says("`auto` cannot be traced");
}
