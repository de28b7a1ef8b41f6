//! Each built-in variant and board works in every part of the program.

use ninefold::export::{Export, Language};
use ninefold::format::picture;
use ninefold::game::{Game, Move, Options, Phase};
use ninefold::generate::{Generator, Recipe};
use ninefold::grade::Grader;
use ninefold::logic::Repertoire;
use ninefold::{Board, Budget, Cell, Meter, Puzzle, Rules, Solver, Status, Variant, catalog};
use rayon::prelude::*;
use serde_json::json;

use crate::common::command::*;
use crate::common::*;

fn assert_works_everywhere(puzzle: &Puzzle, backends: &[&str]) {
    for backend in backends {
        let answer = Solver::new(backend).unwrap().prove_unique(puzzle);
        assert_eq!(answer.status(), Status::Unique, "{backend} on {puzzle}");
        assert_eq!(puzzle.check(answer.solution().unwrap()), Ok(()));
    }
    paths::follow(puzzle, Repertoire::All, false);
    assert!((1..=5).contains(&Grader::new().grade(puzzle).unwrap().level.level));
    assert!(picture::svg(&puzzle.clone().into()).contains("</svg>"));
    assert!(Export::new(Language::MiniZinc).write(puzzle, &mut Meter::default()).unwrap().contains("constraint"));

    let (mut game, options) = (Game::new(puzzle.clone(), Budget::default()).unwrap(), Options::default());
    game.play(Move::Step, &options).unwrap();
    game.play(Move::Step, &options).unwrap();
    game = Game::from_json(&game.to_json()).unwrap();
    while game.view(&options).phase == Phase::Playing {
        game.play(Move::Step, &options).unwrap();
    }
    assert_eq!(game.view(&options).phase, Phase::Won, "{puzzle}");
}

#[test]
fn each_variant_generates_a_puzzle_that_works_everywhere() {
    let is_of_9x9 =
        |name: &str| ["anti-king", "dutch-flatmates", "non-consecutive", "windoku", "anti-taxicab"].contains(&name);
    let layouts = ["samurai", "butterfly", "sohei", "windmill", "flower", "gattai8", "shogun", "sumo"];
    let variants = Vec::from_iter(catalog::variants().filter(|variant| !layouts[2..].contains(&variant.name())));
    variants.into_par_iter().for_each(|variant| {
        let name = variant.name().to_owned();
        let side = match name.as_str() {
            name if is_of_9x9(name) || layouts.contains(&name) => 9,
            "chaos" | "chaos-arrows" | "chaos-counts" | "doppelganger" | "connected" => 4,
            _ => 6,
        };
        let recipe = Recipe::for_variants(side, None, &[variant]).unwrap_or_else(|error| panic!("{name}: {error}"));
        let made = Generator::new(recipe, 1).unwrap().make(0).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(made.puzzle.check(&made.solution), Ok(()), "{name}");
        assert_works_everywhere(&made.puzzle, &["cp", "sat"]);
    });
}

#[test]
fn a_little_killer_of_9x9_has_few_enough_diagonals_to_be_dug() {
    let made = ninefold("generate --variant little-killer --count 3 --seed 1 --format json").exits(0).json();
    assert_eq!(Vec::from_iter(made.iter().map(|puzzle| puzzle["rules"].as_array().unwrap().len())), [6; 3]);
}

#[test]
fn each_kind_of_board_works_everywhere() {
    let boards = [Board::new(4, 6, 1..=6), Board::new(6, 6, 0..=5), Board::new(4, 4, 3..=8)];
    let two_grids = Board::overlapping(&[Cell::at(0, 6), Cell::at(14, 6)], 0..=3);
    for board in boards.into_iter().chain([two_grids]) {
        let mut recipe = Recipe::new(Rules::on_board(board.unwrap(), []).unwrap());
        recipe.marks.push(ninefold::generate::Marks::Cages);
        let puzzle = Generator::new(recipe, 2).unwrap().make(0).unwrap().puzzle;
        assert_works_everywhere(&puzzle, &["cp", "sat", "backtrack", "ilp"]);
    }
}

const FROM_ZERO: &str = ".Shape~2x3~0-2.NoBoxes.~R1C1_0~R1C2_2~R2C1_2";

#[test]
fn a_board_is_answered_in_its_true_values() {
    let solved = &piped("solve --unique --format json", FROM_ZERO).exits(0).json()[0];
    assert_eq!(solved["solution"], json!([0, 2, 1, 2, 1, 0]));
    assert_eq!(solved["board"], json!({ "height": 2, "width": 3, "min": 0, "max": 2 }));
    assert_eq!(piped("solve", FROM_ZERO).exits(0).out, "021210\n");
    assert!(piped("explain", FROM_ZERO).exits(0).out.contains("place 0 at r2c3"));
    assert!(piped("hint --enter r2c2=0", FROM_ZERO).exits(0).out.contains("the 0 at r2c2 is wrong"));
    for format in ["json", "csv", "line"] {
        let reduced = piped(&format!("minimize --format {format}"), FROM_ZERO).exits(0).out;
        assert_eq!(piped("solve --unique", reduced).exits(0).out, "021210\n", "{format}");
    }
}

#[test]
fn extra_cells_follow_the_grid() {
    let text = ".Shape~1x2.Var~A.Arrow~VA~R1C1.~R1C1_2";
    let solved = &piped("solve --unique --format json", text).exits(0).json()[0];
    assert_eq!((&solved["solution"], &solved["extra"]), (&json!([2, 1]), &json!([2])));
}

#[test]
fn a_record_has_the_side_of_the_grid_without_its_extra_cells() {
    let (study, _) =
        study::Study::ran("suites = ['set.txt']\nbackends = ['cp']", ".Shape~4x4.ChaosConstruction.NoBoxes");
    assert_eq!(study.records()[0].side, 4);
}

#[test]
fn a_samurai_is_recognised_with_spaces_and_named_with_dots() {
    let made = puzzle(&ninefold("generate --variant samurai --symmetry rotate90 --seed 3 --format json").exits(0).out);
    let rows = |gap: char| -> String {
        let board = made.rules().board();
        let symbol = |(place, value): (Cell, Option<u8>)| match value {
            Some(value) => char::from(b'0' + value),
            None if board.contains(place) => '.',
            None => gap,
        };
        let symbols = Vec::from_iter(board.places().into_iter().zip(board.values_in(made.grid())).map(symbol));
        symbols.chunks(21).map(|row| String::from_iter(row) + "\n").collect()
    };
    assert_eq!(puzzle(&rows(' ')), made);
    piped("solve", rows('.')).exits(2).says("samurai");
    piped("solve --unique --variant samurai", rows('.')).exits(0);
}

#[test]
fn a_model_file_gives_any_corners() {
    let model = Variant::parse("format = 2\nname = 'twins'\n[board]\ngrids = [[0, 0], [2, 2]]\nmax = 4").unwrap();
    // The grids share a box, whose 24 fillings each leave 12 ways to finish either grid.
    assert_eq!(Solver::new("cp").unwrap().count(&Puzzle::empty(model.rules_for(4).unwrap())).count(), 24 * 12 * 12);
}

#[test]
fn a_reason_says_what_the_rule_is() {
    let reason =
        piped("explain", ".Shape~4x4.Renban~R1C1~R1C2.~R1C1_1~R2C3_1~R3C2_1~R2C1_3~R3C3_4~R4C1_4").exits(0).out;
    assert!(reason.contains("place 2 at r1c2"), "{reason}");
    let made = ninefold("generate --size 6 --variant skyscrapers --seed 1 --format json").exits(0).out;
    let reasons = piped("explain", made).exits(0).out;
    assert!(
        reasons.contains("The skyscraper rule applies to") && reasons.contains("a higher value hides"),
        "{reasons}"
    );
}

#[test]
fn what_cannot_be_done_on_a_board_is_refused_by_name() {
    ninefold("generate --variant windmill --symmetry mirror").exits(2).says("does not have this symmetry");
    for command in ["scan --clues 2", "unavoidable", "canon"] {
        assert_eq!(piped(command, FROM_ZERO).exits(1).says("2x3 board").out, "unsupported\n");
    }
    ninefold("hunt --size 4 --variant chaos").exits(2).says("a hunt takes only a square");
    assert!(ninefold("fewest --size 4 --variant chaos --format json").exits(1).out.contains("takes only a square"));
    ninefold("generate --variant samurai --variant jigsaw").exits(2).says("21x21 board");
    assert!(piped("solve --backend simd --format json", FROM_ZERO).exits(1).out.contains("unsupported"));
    piped("convert --to fpuzzles", FROM_ZERO).says("2x3 board");
}

#[test]
fn a_guessing_automaton_is_counted_once_for_each_grid() {
    let puzzle = random::with_a_guessing_automaton();
    let grids = enumeration::all_grids(&Rules::standard(4).unwrap());
    let expected = grids.iter().filter(|grid| puzzle.check(grid).is_ok()).count() as u64;
    assert!((1..288).contains(&expected));
    for backend in ["backtrack", "cp", "cp:learn=true", "cdcl", "sat", "ilp"] {
        assert_eq!(Solver::new(backend).unwrap().count(&puzzle).count(), expected, "{backend}");
    }
    assert!(Solver::new("dlx").unwrap().count(&puzzle).reason().unwrap().contains("automaton rule is too large"));
}
