//! The rules that a puzzle can do without.

use ninefold::analysis::Analyst;
use ninefold::{Puzzle, Rule, Solver, Status};
use serde_json::json;

use crate::common::command::*;
use crate::common::*;

fn generated(variant: &str, seed: u64) -> Puzzle {
    puzzle(
        &ninefold(&format!("generate --size 6 --clues 8 --variant {variant} --seed {seed} --format json")).exits(0).out,
    )
}

/// The places of the rules without which `sat` finds the same solution, and no other.
fn spare_by_sat(puzzle: &Puzzle) -> Vec<usize> {
    let (extras, mut solver) = (puzzle.rules().extras(), Solver::new("sat").unwrap());
    let solution = solver.solve(puzzle).solution().cloned();
    let is_spare = |&place: &usize| {
        let answer =
            solver.prove_unique(&puzzle.with_extras([&extras[..place], &extras[place + 1..]].concat()).unwrap());
        answer.status() == Status::Unique && answer.solution() == solution.as_ref()
    };
    (0..extras.len()).filter(is_spare).collect()
}

#[test]
fn each_listed_rule_can_go_and_a_minimized_puzzle_has_none() {
    for (seed, variant) in
        (0..).zip(["killer", "kropki-negative", "xv-negative", "thermometer", "renban", "skyscrapers"])
    {
        let puzzle = generated(variant, seed);
        assert_eq!(Analyst::new().redundant_rules(&puzzle).unwrap().rules, spare_by_sat(&puzzle), "{puzzle}");

        let reduced = Analyst::new().minimize_rules(&puzzle, false).unwrap();
        let extras = puzzle.rules().extras().iter().enumerate();
        let kept = extras.filter(|(place, _)| !reduced.removed_rules.contains(place)).map(|(_, rule)| rule);
        assert!(kept.eq(reduced.puzzle.rules().extras()));
        let shortened = Analyst::new().minimize_rules(&puzzle, true).unwrap().puzzle;
        assert_eq!(Analyst::new().redundant_rules(&shortened).unwrap().shorter, []);
        for smaller in [reduced.puzzle, shortened] {
            assert_eq!((spare_by_sat(&smaller), Analyst::new().redundant(&smaller)), (vec![], Ok(vec![])), "{smaller}");
            assert_eq!(puzzle.check(Solver::new("sat").unwrap().solve(&smaller).solution().unwrap()), Ok(()));
        }
    }
}

#[test]
fn no_dot_can_go_under_the_negative_rule() {
    let puzzle = generated("kropki-negative", 1);
    let spare = Analyst::new().redundant_rules(&puzzle).unwrap().rules;
    let is_black = |rule: &Rule| matches!(rule, Rule::Pair { relation: ninefold::Relation::Ratio(_), .. });
    assert!(!spare.is_empty() && !spare.iter().any(|&place| is_black(&puzzle.rules().extras()[place])));
}

#[test]
fn any_cage_of_the_first_killer_can_go() {
    let killer = dataset("killer").remove(0).to_string();
    let found = &piped("redundant --rules --format json", &killer).exits(0).json()[0];
    assert_eq!((&found["status"], &found["redundant_rules"]), (&json!("not-minimal"), &json!(Vec::from_iter(0..30))));
    for command in ["redundant", "minimize"] {
        let ran = piped(&format!("{command} --format json"), &killer).exits(0).says("only the givens were tried");
        assert_eq!(ran.json()[0]["tried"], "givens");
    }
    assert!(!piped("redundant --format pretty", &killer).exits(0).out.contains("minimal"));
    assert!(!ninefold("redundant easy").exits(0).err.contains("givens"));
}

#[test]
fn a_line_can_be_shorter() {
    // Only the first step of the thermometer tells the two solutions apart.
    let thermometer = json!({ "type": "thermometer", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"] });
    let text = json!({ "puzzle": "..343412..434321", "rules": [thermometer] }).to_string();
    let shorter = json!({ "type": "thermometer", "cells": ["r1c1", "r1c2"] });
    let found = &piped("redundant --rules --format json", &text).exits(0).json()[0];
    assert_eq!(
        (&found["redundant_rules"], &found["shorter_rules"]),
        (&json!([]), &json!([{ "place": 0, "rule": shorter }]))
    );
}

#[test]
fn a_line_of_output_states_the_rules_that_are_left() {
    let reduced = ninefold("minimize --rules --variant diagonal 1234341243212143").exits(0);
    assert_eq!(piped("count", reduced.out).exits(0).out, "1\n");
}
