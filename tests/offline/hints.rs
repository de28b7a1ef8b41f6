//! Hints, grades and the rule-based solver under the general rules.

use std::collections::BTreeSet;

use ninefold::analysis::Analyst;
use ninefold::backend::End;
use ninefold::game::{Game, Move, Options, Phase};
use ninefold::grade::Grader;
use ninefold::logic::{Position, Repertoire, Step, Technique};
use ninefold::{Cancel, Cell, Goal, Grid, Limit, Meter, Puzzle, Regions, Rule, Rules, Solver, Status};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::common::command::*;
use crate::common::*;

fn under(rule: Value, givens: &str) -> Puzzle {
    let rules = Rules::new(Regions::standard(9).unwrap(), [serde_json::from_value::<Rule>(rule).unwrap()]).unwrap();
    puzzle(givens).grid().entries().fold(Puzzle::empty(rules), |puzzle, (cell, value)| puzzle.with_given(cell, value))
}

fn steps_of(puzzle: &Puzzle, technique: Technique) -> Vec<Step> {
    Position::new(puzzle).unwrap().steps_of(technique, &mut Meter::default()).unwrap()
}

#[test]
fn no_step_removes_a_true_candidate_under_general_rules() {
    let rules_met = |seed: u64| {
        let puzzle = random::proper_with_general_rules(seed, if seed < 6 { 9 } else { 6 });
        paths::follow(&puzzle, Repertoire::All, true);
        let steps = steps_of(&puzzle, Technique::VariantRule);
        Vec::from_iter(steps.iter().map(|step| step.reason.split(' ').nth(1).unwrap().to_owned()))
    };
    let met: BTreeSet<_> = (0..60u64).into_par_iter().flat_map_iter(rules_met).collect();
    assert_eq!(Vec::from_iter(met), ["any", "count", "linear", "regex", "table"]);
}

#[test]
fn the_steps_keep_every_solution_of_a_puzzle_that_has_several() {
    (0..40u64).into_par_iter().for_each(|seed| {
        let proper = random::proper_with_general_rules(seed, 6);
        let open = proper.grid().entries().take(1).fold(proper.clone(), |puzzle, (cell, _)| puzzle.with_given(cell, 0));
        let count = |spec| Solver::new(spec).unwrap().answer(&open, Goal::CountUpTo(200)).count();
        assert_eq!([count("crook"), count("rules:guess=true,upto=bug")], [count("backtrack"); 2], "{open}");
    });
}

#[test]
fn a_step_names_its_rule_and_its_cells_and_says_why() {
    // The candidates: r1c3 has 6, 8; r1c4 has 6, 7, 8; r1c6 has 6, 7; r1c8 has 4, 6.
    let cases = [
        (
            json!({ "type": "table", "cells": ["r1c3", "r1c4"], "allowed": [[8, 7], [8, 6], [6, 6], [1, 8]] }),
            "The table rule applies to r1c3 and r1c4 (table: r1c3 r1c4 are one of (8 7) (8 6) (6 6) (1 8)). With the \
             candidates left, r1c3 and r1c4 can only be (8, 6) or (8, 7), so remove 6 from r1c3; remove 8 from r1c4.",
        ),
        (
            json!({ "type": "linear", "cells": ["r1c1", "r1c8"], "weights": [1, 2], "min": 5, "max": 11 }),
            "The linear rule needs r1c1 + 2×r1c8 to be between 5 and 11. With the candidates left, r1c8 can only be 4, \
             so remove 6 from r1c8.",
        ),
        (
            json!({ "type": "count", "cells": ["r1c2", "r1c6"], "values": [5, 7], "min": 1, "max": 1 }),
            "The count rule needs exactly 1 of r1c2 and r1c6 to be 5 or 7. With the candidates left, r1c6 can only be \
             6, so remove 7 from r1c6.",
        ),
    ];
    for (rule, expected) in cases {
        let steps = steps_of(&under(rule.clone(), EXAMPLE), Technique::VariantRule);
        assert_eq!(String::from_iter(steps.iter().take(1).map(Step::to_string)), expected);
        for step in steps {
            assert_eq!(
                step.place(),
                format!("the {} rule at {}", rule["type"], step.houses[0].cells[0]).replace('"', "")
            );
            assert_eq!(json!(step.houses[0].cells), rule["cells"]);
        }
    }
}

#[test]
fn a_value_that_a_rule_needs_leaves_the_cells_that_see_all_its_places() {
    let rule = json!({ "type": "count", "cells": ["r2c4", "r3c4", "r3c5"], "values": [9], "min": 1 });
    let steps = steps_of(&under(rule, EXAMPLE), Technique::VariantRule);
    let expected = "it can be obeyed only with 9 at r2c4 or r3c4, so remove 9 from";
    assert!(steps.iter().any(|step| step.to_string().contains(expected)), "{steps:?}");
}

#[test]
fn a_sum_too_large_for_a_diagram_is_narrowed_by_its_bounds() {
    let solution = puzzle(EXAMPLE_SOLUTION).grid().clone();
    let cells = Vec::from_iter(0..81);
    let weight = |&cell: &usize| if cell == 7 { 1_000_000 } else { 1 + (cell as i64).pow(2) % 997 };
    let total: i64 = cells.iter().map(|cell| weight(cell) * i64::from(solution[*cell])).sum();
    let names = Vec::from_iter(cells.iter().map(|&cell| Cell::at(cell, 9)));
    let weights = Vec::from_iter(cells.iter().map(weight));
    let rule = json!({ "type": "linear", "cells": names, "weights": weights, "min": total - 1, "max": total });
    let step = steps_of(&under(rule, EXAMPLE), Technique::VariantRule).remove(0);
    assert!(step.reason.contains("the weighted sum of r1c1, r1c2, r1c3 and 78 more cells"), "{step}");
    assert!(step.to_string().ends_with("only if r1c8 is 4, so remove 6 from r1c8."), "{step}");
}

#[test]
fn an_exact_sum_too_long_to_list_is_a_general_rule() {
    let regions = Regions::standard(12).unwrap();
    let solution = random::full_grid(&regions, &[], 1).unwrap();
    // With every 1 and 2 left blank, only the sum can tell them apart. It has one of those cells, and 100 clues.
    let (blanks, clues): (Vec<_>, Vec<_>) = solution.entries().partition(|&(_, value)| value <= 2);
    let terms = [&blanks[..1], &clues[..100]].concat();
    let cells = Vec::from_iter(terms.iter().map(|&(cell, _)| Cell::at(cell, 12)));
    let total: u32 = terms.iter().map(|&(_, value)| u32::from(value)).sum();
    let rule = serde_json::from_value(json!({ "type": "linear", "cells": cells, "min": total, "max": total })).unwrap();
    let puzzle = Puzzle::empty(Rules::new(regions, [rule]).unwrap());
    let puzzle = clues.into_iter().fold(puzzle, |puzzle, (cell, value)| puzzle.with_given(cell, value));
    let steps = |spec| Solver::new(spec).unwrap().solve(&puzzle).counters().get("steps").unwrap();
    assert_eq!(steps("rules:upto=sum"), 0);
    assert!(steps("rules:upto=variant-rule") > 1);
}

/// A dot and a table of the same pairs say the same, so chains must run through both.
#[test]
fn chains_follow_general_rules_as_they_follow_dots() {
    let as_table = |rule: &Rule| {
        let Rule::Pair { cells, relation } = rule else { return rule.clone() };
        let pairs = (1..=9).flat_map(|a| (1..=9).map(move |b| [a, b])).filter(|&[a, b]| relation.holds(a, b));
        serde_json::from_value(json!({ "type": "table", "cells": cells, "allowed": Vec::from_iter(pairs) })).unwrap()
    };
    let dotted = dataset("xv").remove(0);
    let rules = Rules::new(Regions::standard(9).unwrap(), dotted.rules().extras().iter().map(as_table)).unwrap();
    let tabled = Puzzle::new(rules, dotted.givens().clone()).unwrap();
    assert!(tabled.rules().summary().contains("table"));
    let mut positions = [tabled, dotted].map(|puzzle| Position::new(&puzzle).unwrap());
    let is_direct = |step: &Step| step.rating() <= 2.7;
    while let Some(step) = positions[0].next_step(Repertoire::All, &mut Meter::default()).unwrap().filter(is_direct) {
        positions.iter_mut().for_each(|position| position.apply(&step));
    }
    let [through_tables, through_dots] = positions.map(|position| {
        let steps = position.steps_of(Technique::AlternatingChain, &mut Meter::default()).unwrap();
        BTreeSet::from_iter(steps.into_iter().flat_map(|step| step.eliminations))
    });
    assert!(!through_dots.is_empty());
    assert_eq!(through_tables, through_dots);
}

/// A general rule might be all that stops two values from trading places.
#[test]
fn no_technique_argues_from_uniqueness_under_a_general_rule() {
    use Technique::*;
    let uses_uniqueness = |puzzle: &Puzzle| {
        let steps = Position::new(puzzle).unwrap().explain(Repertoire::All, &mut Meter::default()).unwrap();
        let of_uniqueness = [UniqueRectangle, UniqueLoop, HiddenRectangle, AvoidableRectangle, Bug];
        steps.iter().any(|step| of_uniqueness.contains(&step.technique))
    };
    let classic = dataset("level5").into_iter().find(uses_uniqueness).unwrap();
    let always_true = json!({ "type": "count", "cells": ["r1c1"], "values": [1], "max": 1 });
    assert!(!uses_uniqueness(&under(always_true, &classic.to_string())));
}

#[test]
fn a_puzzle_under_general_rules_is_explained_graded_and_played() {
    let puzzle = under(json!({ "type": "regex", "cells": ["r2c7", "r2c8"], "pattern": "6." }), TWO_SOLUTIONS);
    let text = puzzle.to_string();
    let hint = piped("hint", &text).exits(0).out;
    assert!(hint.contains("variant-rule (2.7). The regex rule applies to r2c7 and r2c8 (regex: "), "{hint}");
    assert_eq!(piped("hint --stage 1", &text).exits(0).out, "Look at the regex rule at r2c7.\n");
    assert_eq!(piped("explain --format json", &text).exits(0).json()[0]["steps"][0]["technique"], "variant-rule");
    let grade = Grader::new().grade(&puzzle).unwrap();
    assert_eq!((grade.rating, grade.rating_is_bound, grade.hardest), (2.7, false, Some(Technique::VariantRule)));
    assert_eq!(Solver::new("rules").unwrap().prove_unique(&puzzle).status(), Status::Unique);
    assert_eq!(Solver::new("rules:upto=pointing").unwrap().solve(&puzzle).end(), &End::GaveUp);

    let (mut game, options) = (Game::new(puzzle, Default::default()).unwrap(), Options::default());
    game.play(Move::Hint, &options).unwrap();
    assert_eq!(json!(game.view(&options).hint.unwrap().focus), json!(["r2c7", "r2c8"]));
    while game.view(&options).phase == Phase::Playing {
        game.play(Move::Hint, &options).unwrap();
    }
    assert_eq!(game.view(&options).phase, Phase::Won);
}

#[test]
fn techniques_keep_their_numbers_and_are_listed_easiest_first() {
    assert_eq!((Technique::Claiming as usize, Technique::Trial as usize), (11, 59));
    let all = Vec::from_iter(Technique::all());
    assert_eq!(all[10..13], [Technique::Sum, Technique::VariantRule, Technique::Claiming]);
    assert_eq!(all.last(), Some(&Technique::Trial));
}

/// Groups of nine that the solution obeys, each with a random cell for each value.
fn many_houses(solution: &Grid, count: usize) -> Vec<Rule> {
    let rng = &mut random::rng(1);
    let mut cells = Vec::from_iter(0..81);
    let group = |_| {
        cells.shuffle(rng);
        let with_value = |value| Cell::at(*cells.iter().find(|&&cell| solution[cell] == value).unwrap(), 9);
        Rule::Group { cells: (1..=9).map(with_value).collect() }
    };
    (0..count).map(group).collect()
}

#[test]
fn thousands_of_houses_are_reasoned_about_and_can_be_cancelled() {
    let solution = puzzle(EXAMPLE_SOLUTION).grid().clone();
    let empty = Puzzle::empty(Rules::new(Regions::standard(9).unwrap(), many_houses(&solution, 5000)).unwrap());
    let cancel = Cancel::new();
    cancel.raise();
    assert_eq!(
        Solver::new("rules").unwrap().with_cancel(cancel).solve(&empty).end(),
        &End::Interrupted(Limit::Cancelled)
    );

    // So many groups make any two cells of different values peers, and one clue for each value settles the grid.
    let first_row = solution.entries().take(9).fold(empty, |puzzle, (cell, value)| puzzle.with_given(cell, value));
    assert_eq!(Solver::new("rules").unwrap().solve(&first_row).solution(), Some(&solution));
}

#[test]
fn intersections_are_found_among_more_houses_than_have_their_overlaps_stored() {
    // Rows again, in other orders: new houses that rule out nothing new.
    let rng = &mut random::rng(1);
    let row = |number: usize| {
        let mut cells = Vec::from_iter((0..9).map(|column| Cell::at(number % 9 * 9 + column, 9)));
        cells.shuffle(rng);
        Rule::Group { cells }
    };
    let rules = Rules::new(Regions::standard(9).unwrap(), Vec::from_iter((0..500).map(row))).unwrap();
    let classic = Analyst::new().minimize(&puzzle(EXAMPLE)).unwrap().puzzle;
    let crowded =
        classic.grid().entries().fold(Puzzle::empty(rules), |puzzle, (cell, value)| puzzle.with_given(cell, value));
    let removed = |puzzle| {
        BTreeSet::from_iter(steps_of(puzzle, Technique::Pointing).into_iter().flat_map(|step| step.eliminations))
    };
    assert!(!removed(&classic).is_empty());
    assert_eq!(removed(&crowded), removed(&classic));
}
