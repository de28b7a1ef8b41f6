//! A game's hints, which a player must be able to check on the board.

use ninefold::game::{HintView, Move, Phase, View};
use ninefold::logic::{Position, Technique};
use ninefold::{Cell, Puzzle};
use serde_json::{Value, json};

use crate::common::*;
use crate::game::Playing;

/// After its XY-wing, a hidden single rests on the candidate that the wing removed.
const WINGED: &str = ".86.71........8...5.9...........3..4..74..8..61.....2....5..3..89.1.4..742......9";

/// Each whole hint from the start to the solution, with the view that it is in.
fn hints_of(puzzle: Puzzle) -> impl Iterator<Item = (View, HintView)> {
    let mut playing = Playing::new(puzzle);
    std::iter::repeat_with(move || playing.play(Move::Step)).map_while(|view| Some((view.clone(), view.hint?)))
}

fn first_hint(puzzles: Vec<Puzzle>, technique: &str) -> Value {
    let mut hints = puzzles.into_iter().flat_map(hints_of).map(|(_, hint)| hint);
    json!(hints.find(|hint| hint.text.starts_with(technique)).unwrap_or_else(|| panic!("no {technique}")))
}

fn example_with(rule: &str) -> Puzzle {
    puzzle(&format!(r#"{{"puzzle": "{EXAMPLE}", "rules": [{rule}]}}"#))
}

/// Whether a player sees room for a value: by the marks if there are any, and else by the values on the board.
fn has_room(view: &View, cell: Cell, value: u8) -> bool {
    let peers = &ninefold::Rules::classic().peers()[cell.index(9)];
    match view.cells[cell.index(9)] {
        shown if view.cells.iter().any(|cell| !cell.marks.is_empty()) => shown.marks.contains(value),
        shown => shown.value == 0 && peers.iter().all(|&peer| view.cells[peer].value != value),
    }
}

#[test]
fn a_hidden_single_has_one_place_on_the_board_at_every_stage() {
    let mut after_removals = 0;
    for puzzle in [puzzle(WINGED)].into_iter().chain(dataset("level5").into_iter().take(3)) {
        let mut playing = Playing::new(puzzle);
        while playing.view().phase == Phase::Playing {
            let stages = [(); 3].map(|()| playing.play(Move::Hint));
            let hint = stages[2].hint.as_ref().unwrap();
            for view in stages.iter().filter(|_| hint.text.starts_with("Hidden single")) {
                let places = hint.focus.iter().filter(|&&cell| has_room(view, cell, hint.placements[0].value));
                assert_eq!(places.count(), 1, "{}", hint.text);
                after_removals += json!(hint)["removed_earlier"].as_array().unwrap().len();
            }
            playing.play(Move::Hint);
        }
    }
    assert!(after_removals > 0);
}

#[test]
fn a_pattern_has_its_roles_and_its_links() {
    let wing = first_hint(vec![puzzle(WINGED)], "XY-wing. ");
    assert_eq!((&wing["roles"][0]["name"], &wing["roles"][1]["name"]), (&json!("pivot"), &json!("pincers")));
    let ends = |end: usize| wing["links"].as_array().unwrap().iter().map(move |link| &link["ends"][end][0]["cell"]);
    assert!(ends(0).all(|cell| *cell == wing["roles"][0]["cells"][0]), "{wing}");
    assert_eq!(json!(Vec::from_iter(ends(1))), wing["roles"][1]["cells"]);
}

#[test]
fn a_chain_starts_with_its_conclusion_and_each_claim_of_its_walk_rests_on_those_in_force() {
    let mut walked = 0;
    for (_, hint) in hints_of(puzzle(HARD)).filter(|(_, hint)| !hint.chains.is_empty()).take(12) {
        assert!(["remove", "place"].contains(&hint.text.split_once(": ").unwrap().1.split(' ').next().unwrap()));
        let walk = json!(hint)["walk"].as_array().unwrap().clone();
        for station in &walk {
            let previous = |station: &Value| station["previous"].as_u64();
            let in_force = Vec::from_iter(std::iter::successors(previous(station), |&at| previous(&walk[at as usize])));
            let mut causes = station["causes"].as_array().unwrap().iter();
            assert!(causes.all(|cause| in_force.contains(&cause.as_u64().unwrap())), "{station}");
        }
        walked += walk.len();
    }
    assert!(walked > 100);
}

#[test]
fn a_cage_of_one_cell_comes_before_any_single() {
    let hint = first_hint(vec![example_with(r#"{"type": "cage", "cells": ["r2c3"], "sum": 9}"#)], "");
    assert_eq!(hint["text"], "Sum. The killer cage rule says that r2c3 = 9, so place 9 at r2c3.");
}

#[test]
fn a_cage_names_the_combinations_that_fail() {
    let hint = first_hint(dataset("killer"), "Sum. The killer cage rule says that r9c8 + r9c9 = 5. Different");
    let text = hint["text"].as_str().unwrap();
    assert!(text.contains("only as 1+4 or 2+3. The candidates rule out 2+3 (no cell can be 3)."), "{text}");
    assert!(text.ends_with("remove 2, 5, 6 and 7 from r9c8 and r9c9; remove 4 from r7c7, r7c8, r7c9, r8c7, r8c8, r9c3, r9c4, r9c5 and r9c6."));
}

#[test]
fn an_aligned_exclusion_names_each_way_that_fails() {
    let mut checked = 0;
    for puzzle in dataset("level5").into_iter().take(5) {
        let position = Position::new(&puzzle).unwrap();
        for technique in [Technique::AlignedPairExclusion, Technique::AlignedTripleExclusion] {
            for step in position.steps_of(technique, &mut Default::default()).unwrap() {
                for removed in &step.eliminations {
                    assert!(step.reason.contains(&format!("With {} at {}, ", removed.value, removed.cell)), "{step}");
                }
                assert_eq!(step.reason.matches("With ").count(), step.eliminations.len(), "{step}");
                checked += usize::from(step.reason.contains(") would leave r"));
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn a_trial_in_a_variant_is_walked_to_a_contradiction_that_the_board_shows() {
    let mut emptied_cells = 0;
    let hints = dataset("arrow").into_iter().take(3).flat_map(hints_of);
    for (view, hint) in hints.filter(|(_, hint)| hint.text.starts_with("Trial: ")) {
        let walk = json!(hint)["walk"].as_array().unwrap().clone();
        let ending = walk[walk.len() - 2]["text"].as_str().unwrap();
        assert!(
            walk[0]["text"].as_str().unwrap().starts_with("Suppose that r") && ending.starts_with("Now "),
            "{}",
            hint.text
        );
        if let Some(cell) = ending.strip_suffix(" has no candidate left.").map(|start| &start["Now ".len()..]) {
            let claims: Vec<_> = walk.iter().flat_map(|station| station["claims"].as_array().unwrap()).collect();
            let is_denied = |value| claims.contains(&&json!({ "cell": cell, "value": value, "holds": false }));
            assert!(view.cells[cell.parse::<Cell>().unwrap().index(9)].marks.iter().all(is_denied), "{}", hint.text);
            emptied_cells += 1;
        }
    }
    assert!(emptied_cells > 0);
}

#[test]
fn an_inequality_says_less_than() {
    let texts: Vec<_> = hints_of(dataset("thermometer").remove(0)).map(|(_, hint)| hint.text).collect();
    assert!(texts.iter().any(|text| text.contains(" is less than r")) && !texts.concat().contains("below"));
}
