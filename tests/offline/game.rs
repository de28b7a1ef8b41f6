//! The game core.

use std::time::Duration;

use ninefold::game::{Game, Move, Options, Phase, View};
use ninefold::{Cell, Grid, Puzzle, Solver};
use rand::{RngExt, SeedableRng};

use crate::common::*;

pub struct Playing {
    game: Game,
    options: Options,
}

impl Playing {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { game: Game::new(puzzle, Default::default()).unwrap(), options: Options::default() }
    }

    pub fn view(&self) -> View {
        self.game.view(&self.options)
    }

    #[track_caller]
    pub fn play(&mut self, action: Move) -> View {
        self.game.play(action, &self.options).unwrap();
        self.view()
    }

    fn refusal(&mut self, action: Move) -> String {
        self.game.play(action, &self.options).unwrap_err().to_string()
    }

    fn fill(&mut self, grid: &Grid) -> View {
        for (index, value) in grid.entries() {
            if self.view().cells[index].value != value {
                self.play(Move::Enter { cell: Cell::at(index, grid.side()), value });
            }
        }
        self.view()
    }
}

fn enter(cell: &str, value: u8) -> Move {
    Move::Enter { cell: cell.parse().unwrap(), value }
}

fn mark(cell: &str, value: u8) -> Move {
    Move::Mark { cell: cell.parse().unwrap(), value }
}

fn marks(view: &View, index: usize) -> Vec<u8> {
    view.cells[index].marks.iter().collect()
}

#[test]
fn only_a_puzzle_with_one_solution_starts() {
    for (text, reason) in
        [(TWO_SOLUTIONS, "more than one"), (CLASHING, "9 at r1c2 and r1c3"), (EXAMPLE_SOLUTION, "full")]
    {
        assert!(Game::new(puzzle(text), Default::default()).unwrap_err().to_string().contains(reason), "{reason}");
    }
}

#[test]
fn the_score_counts_time_mistakes_and_hints() {
    let mut playing = Playing::new(puzzle(EXAMPLE));
    assert_eq!(playing.play(enter("r1c3", 6)).mistakes, None);
    playing.play(Move::Undo);
    playing.play(Move::Hint);
    playing.play(Move::Hint);
    playing.game.advance(Duration::from_secs(1200));
    let end = playing.fill(puzzle(EXAMPLE_SOLUTION).grid());
    assert_eq!((end.phase, end.level, end.mistakes, end.hints), (Phase::Won, Some(2), Some(1), 1));
    assert_eq!(end.score, Some(855), "2000 points, halved, less 5% and 10%");
    assert_eq!(playing.refusal(Move::Undo), "this game is over");
}

#[test]
fn duplicates_and_wrong_answers_are_marked_apart() {
    let mut playing = Playing::new(puzzle(EXAMPLE));
    playing.play(enter("r1c3", 6));
    playing.play(enter("r1c4", 5));
    for (duplicates, wrong) in [(false, false), (true, false), (false, true)] {
        (playing.options.mark_duplicates, playing.options.mark_wrong) = (duplicates, wrong);
        let flags = playing.view().cells[1..4].iter().map(|cell| (cell.duplicate, cell.wrong)).collect::<Vec<_>>();
        assert_eq!(flags, [(duplicates, false), (false, wrong), (duplicates, wrong)]);
    }
    playing.options.mark_wrong = false;
    let checked = playing.play(Move::Check);
    assert!(checked.cells[2].wrong && checked.message.unwrap() == "Wrong: r1c3 r1c4.");
}

#[test]
fn a_full_grid_that_breaks_only_a_diagonal_is_no_win() {
    let variant = dataset("diagonal").remove(0);
    let plain = Puzzle::standard(variant.grid().clone());
    let answer = Solver::new("auto").unwrap().prove_unique(&plain);
    let other = answer.solution().into_iter().chain(answer.second_solution()).find(|grid| variant.check(grid).is_err());
    let end = Playing::new(variant).fill(other.unwrap());
    assert!(end.phase == Phase::Playing && end.broken.iter().all(|broken| broken.contains("diagonal")));
    assert!(end.message.unwrap().contains("a rule is broken"));
}

#[test]
fn a_rule_is_marked_as_soon_as_it_cannot_hold() {
    // The solution has 7, 6 and 2 at the start of row 5, and 1 at r6c3.
    let cage = r#"{"type": "cage", "cells": ["r5c2", "r6c3"], "sum": 7}"#;
    let thermometer = r#"{"type": "thermometer", "cells": ["r6c3", "r5c3", "r5c2"]}"#;
    let arrow = r#"{"type": "arrow", "bulb": ["r5c1"], "shaft": ["r5c2", "r6c3"]}"#;
    let cases = [
        (cage, vec![enter("r6c3", 9)], "with 9 at r6c3 (cage of 7: r5c2 r6c3), as its cells add up to at least 10"),
        (cage, vec![enter("r6c3", 1), enter("r5c2", 3)], "the killer cage rule is broken"),
        (thermometer, vec![enter("r6c3", 8)], "with 8 at r6c3 (thermometer"),
        (thermometer, vec![enter("r6c3", 6), enter("r5c2", 3)], "with 3 at r5c2, 6 at r6c3 (thermometer"),
        // The shaft would need a second 3 in the box.
        (arrow, vec![enter("r5c1", 6), enter("r5c2", 3)], "(arrow"),
    ];
    for (rule, moves, words) in cases {
        let mut playing = Playing::new(puzzle(&format!(r#"{{"puzzle": "{EXAMPLE}", "rules": [{rule}]}}"#)));
        assert!(playing.view().broken.is_empty(), "{rule}");
        let view = moves.into_iter().map(|action| playing.play(action)).last().unwrap();
        assert!(view.broken.iter().any(|broken| broken.contains(words)), "{rule}: {:?}", view.broken);
        assert!(view.cells.iter().any(|cell| cell.duplicate && !cell.given), "{rule}");
        assert!(playing.play(Move::Restart).broken.is_empty(), "{rule}");
    }
}

#[test]
fn no_part_of_a_solution_is_marked_as_broken() {
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(2);
    for name in ["killer", "kropki", "thermometer", "arrow", "lines", "outside", "counts", "indexing", "connected"] {
        let puzzle = dataset(name).remove(0);
        let solution = Solver::new("auto").unwrap().solve(&puzzle).solution().unwrap().clone();
        let mut playing = Playing::new(puzzle.clone());
        for (index, value) in solution.entries().filter(|&(index, _)| puzzle.grid()[index] == 0 && rng.random()) {
            let view = playing.play(Move::Enter { cell: Cell::at(index, puzzle.side()), value });
            assert_eq!(view.broken, [""; 0], "{name}");
        }
    }
}

#[test]
fn marks_that_come_with_a_puzzle_are_shown_and_can_be_had_back() {
    let puzzle = dataset("pencil-mark").remove(0);
    let &(index, excluded) = puzzle.givens().excluded().iter().min_by_key(|(_, values)| values.len()).unwrap();
    let (cell, mut playing) = (Cell::at(index, 9), Playing::new(puzzle));
    let given: Vec<_> = (1..=9).filter(|&value| !excluded.contains(value)).collect();
    assert_eq!((marks(&playing.view(), index), playing.view().kind), (given.clone(), "9x9 pencil marks".to_owned()));
    assert_eq!(marks(&playing.play(Move::Mark { cell, value: given[0] }), index), given[1..]);
    assert!(playing.refusal(Move::Mark { cell, value: excluded.iter().next().unwrap() }).contains("is ruled out"));
    assert_eq!(marks(&playing.play(Move::Erase { cell }), index), given);
}

#[test]
fn a_kind_has_no_inner_name_and_does_not_depend_on_the_order_of_rules() {
    let rules = [
        r#"{"type": "move", "step": [0, 1], "relation": "not sum 18"}"#,
        r#"{"type": "linear", "cells": ["r1c1", "r1c2"], "max": 7}"#,
    ];
    for [first, second] in [rules, [rules[1], rules[0]]] {
        let playing = Playing::new(puzzle(&format!(r#"{{"puzzle": "{EXAMPLE}", "rules": [{first}, {second}]}}"#)));
        assert_eq!(playing.view().kind, "9x9 custom, negative XV");
    }
}

#[test]
fn the_rules_of_a_game_say_what_an_automaton_accepts() {
    let rule = r#"{"type": "automaton", "cells": ["r1c3", "r1c4"], "starts": [0], "accepting": [1],
        "transitions": [[0, 8, 0], [0, 7, 1], [0, 6, 0]]}"#;
    let rules = Playing::new(puzzle(&format!(r#"{{"puzzle": "{EXAMPLE}", "rules": [{rule}]}}"#))).view().rules;
    assert!(
        rules.ends_with("reads r1c3 r1c4 from state 0 to state 1, going from 0 to 0 on 6/8, 0 to 1 on 7."),
        "{rules}"
    );
}

#[test]
fn a_pause_hides_the_board_and_stops_the_clock() {
    let mut playing = Playing::new(puzzle(EXAMPLE));
    playing.play(Move::Hint);
    let paused = playing.play(Move::Pause);
    assert!(paused.cells.is_empty() && paused.hint.is_none());
    playing.game.advance(Duration::from_secs(60));
    for action in [enter("r1c3", 8), Move::Hint, Move::Reveal, Move::Undo] {
        assert_eq!(playing.refusal(action), "the game is paused");
    }
    assert_eq!(playing.play(Move::Resume).seconds, 0);
}

#[test]
fn marks_are_made_by_hand_or_kept_by_the_game() {
    let mut playing = Playing::new(puzzle(EXAMPLE));
    assert_eq!(marks(&playing.play(mark("r1c4", 8)), 3), [8]);
    assert_eq!(marks(&playing.play(enter("r1c3", 8)), 3), [0; 0]);
    assert_eq!(marks(&playing.play(Move::Undo), 3), [8]);
    playing.options.automatic_marks = true;
    assert_eq!(marks(&playing.view(), 2), [6, 8]);
    assert_eq!(playing.refusal(mark("r1c3", 2)), "2 is ruled out at r1c3");
    assert_eq!(marks(&playing.play(mark("r1c3", 8)), 2), [6]);
    assert!(playing.play(Move::Hint).hint.unwrap().text.contains("without the 8 at r1c3"));
}

#[test]
fn a_hint_comes_in_stages_and_a_wrong_entry_comes_first() {
    let mut playing = Playing::new(puzzle(EXAMPLE));
    playing.play(enter("r1c3", 6));
    assert!(playing.play(Move::Hint).hint.unwrap().text.contains("the 6 at r1c3 is wrong"));
    assert_eq!(playing.play(Move::Hint).cells[2].value, 0);
    let stages = [(); 3].map(|()| playing.play(Move::Hint).hint.unwrap());
    assert!(!stages[0].focus.is_empty() && !stages[0].text.contains("single") && stages[1].text.contains("single"));
    assert!(stages[1].placements.is_empty() && stages[1].pattern.is_empty());
    let placed = stages[2].placements[0];
    let after = playing.play(Move::Hint);
    assert_eq!((after.cells[placed.cell.index(9)].value, after.hints), (placed.value, 2));
}

#[test]
fn a_hint_names_no_place_twice() {
    let mut playing = Playing::new(dataset("thermometer").remove(0));
    for _ in 0..10 {
        let text = [(); 4].map(|()| playing.play(Move::Hint).hint)[0].take().unwrap().text;
        let mut words: Vec<_> = text.split([' ', ',', '.']).filter(|word| word.parse::<Cell>().is_ok()).collect();
        let named = words.len();
        words.dedup();
        assert_eq!(words.len(), named, "{text}");
    }
}

#[test]
fn steps_finish_every_variant() {
    let sets = ["level5", "six", "jigsaw", "killer", "latin", "kropki", "thermometer", "arrow", "pencil-mark"];
    for name in sets {
        let mut playing = Playing::new(dataset(name).remove(0));
        let end = (0..1000).map(|_| playing.play(Move::Step)).find(|view| view.phase == Phase::Won);
        assert_eq!(end.map(|end| end.mistakes), Some(Some(0)), "{name}");
    }
}

#[test]
fn any_game_survives_saving_and_can_be_undone_to_its_start() {
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for name in ["six", "jigsaw", "killer", "pencil-mark"] {
        let mut playing = Playing::new(dataset(name).remove(0));
        let (start, side) = (playing.view().cells, playing.game.puzzle().side());
        for _ in 0..120 {
            let cell = Cell { row: rng.random_range(0..=side as u8), column: rng.random_range(0..=side as u8) };
            let value = rng.random_range(0..=side as u8 + 1);
            let (enter, mark, erase) = (Move::Enter { cell, value }, Move::Mark { cell, value }, Move::Erase { cell });
            let moves = [enter, mark, mark, erase, Move::Undo, Move::Redo, Move::FillMarks, Move::Step, Move::Restart];
            let before = playing.game.to_json();
            if playing.game.play(moves[rng.random_range(0..moves.len())], &playing.options).is_err() {
                assert_eq!(playing.game.to_json(), before);
            }
            let loaded = Game::from_json(&playing.game.to_json()).unwrap();
            assert_eq!((loaded.to_json(), loaded.puzzle()), (playing.game.to_json(), playing.game.puzzle()));
        }
        playing.game = Game::from_json(&playing.game.to_json()).unwrap();
        while playing.game.play(Move::Undo, &playing.options).is_ok() {}
        assert_eq!(playing.view().cells, start);
    }
}

#[test]
fn a_save_that_does_not_hold_together_is_refused() {
    let mut playing = Playing::new(puzzle(EXAMPLE));
    playing.play(enter("r1c3", 6));
    let text = playing.game.to_json();
    let damages = [
        ("\"format\":1", "\"format\":2", "reads up to format 1"),
        ("r1c3", "r1c1", "do not fit"),
        ("r1c3", "r10c3", "do not fit"),
        ("\"value\":6", "\"value\":60", "do not fit"),
        ("\"done\":1", "\"done\":2", "do not fit"),
        ("playing", "won", "do not fit"),
        ("\"solution\":[2,5,8", "\"solution\":[2,5,9", "the solution is wrong"),
    ];
    for (good, bad, reason) in damages {
        let error = Game::from_json(&text.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(reason), "{bad}: {error}");
    }
}
