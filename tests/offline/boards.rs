//! On a board that is no square of houses, every answer agrees with brute force or is a refusal.

use ninefold::analysis::{Analyst, canonical};
use ninefold::backend::End;
use ninefold::export::{Export, Language};
use ninefold::format::{Syntax, Writer, picture};
use ninefold::worker::Launch;
use ninefold::{Board, Cell, Grid, Meter, Puzzle, Regions, Rule, Rules, Solver};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::random::rng;
use crate::common::*;

const TAKE_ANY_BOARD: [&str; 7] = ["auto", "backtrack", "cp", "sat", "cdcl", "ilp", "dlx"];

/// A board with groups on it, and the givens as true values, in the order of [`Board::grid`].
struct Case {
    board: Board,
    groups: Vec<Vec<Cell>>,
    givens: Vec<Option<u8>>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let rng = &mut rng(seed);
        let (height, width) = *[(1, 5), (2, 2), (2, 3), (3, 2), (4, 1)].choose(rng).unwrap();
        let (first, count) = (rng.random_range(0..=2), rng.random_range(2..=4));
        let holes = Vec::from_iter((0..rng.random_range(0..=1)).map(|_| Cell::at(rng.random_range(0..4), width)));
        let board =
            Board::new(height, width, first..=first + count - 1).unwrap().without_houses().without(holes).unwrap();
        let board = board.with_extra_cells(rng.random::<bool>().then(|| Cell::at(height * width, width))).unwrap();
        let places = board.places();
        let cells = Vec::from_iter(places.iter().copied().filter(|&place| board.contains(place)));
        let group = |_| {
            let size = rng.random_range(2..=usize::from(count));
            cells.sample(rng, size).copied().collect()
        };
        let groups = (0..seed % 5).map(group).collect();
        let given =
            |&place: &Cell| (board.contains(place) && rng.random_bool(0.5)).then(|| rng.random_range(board.values()));
        let givens = places.iter().map(given).collect();
        Self { board, groups, givens }
    }

    fn puzzle(&self) -> Puzzle {
        let groups = self.groups.iter().map(|cells| Rule::Group { cells: cells.clone() });
        Puzzle::new(Rules::on_board(self.board.clone(), groups).unwrap(), self.board.grid(&self.givens).unwrap())
            .unwrap()
    }

    fn solutions(&self, givens: &[Option<u8>]) -> Vec<Vec<Option<u8>>> {
        let places = self.board.places();
        let mut fillings = vec![Vec::new()];
        for (&place, &given) in places.iter().zip(givens) {
            let choices = match given {
                None if self.board.contains(place) => self.board.values().map(Some).collect(),
                _ => vec![given],
            };
            let longer = |start: &Vec<_>| Vec::from_iter(choices.iter().map(|choice| [start, &[*choice][..]].concat()));
            fillings = fillings.iter().flat_map(longer).collect();
        }
        fillings.retain(|filling| {
            let value = |cell: &Cell| filling[places.iter().position(|place| place == cell).unwrap()];
            self.groups.iter().all(|group| group.iter().all(|a| group.iter().all(|b| a == b || value(a) != value(b))))
        });
        fillings
    }
}

/// A 1x3 of the values 0 and 1, whose middle is no cell, and whose ends differ.
fn two_cells() -> Puzzle {
    let board = Board::new(1, 3, 0..=1).unwrap().without_houses().without([Cell::at(1, 3)]).unwrap();
    Case { board, groups: vec![vec![Cell::at(0, 3), Cell::at(2, 3)]], givens: vec![Some(0), None, None] }.puzzle()
}

#[test]
fn every_backend_counts_as_brute_force_does_or_refuses() {
    let cases = Vec::from_iter((0..60).map(Case::new).map(|case| (case.solutions(&case.givens), case)));
    for size in 0..=2 {
        assert!(cases.iter().any(|(solutions, _)| solutions.len().min(2) == size));
    }
    for spec in specs() {
        let mut solver = impatient_solver(&spec);
        let is_taken = TAKE_ANY_BOARD.contains(&spec.split(':').next().unwrap());
        for (solutions, case) in cases.iter().filter(|(solutions, _)| solutions.len() < 50) {
            let (puzzle, context) = (case.puzzle(), format!("{spec} on {:?} {:?}", case.board, case.groups));
            let answer = solver.count(&puzzle);
            match answer.end() {
                End::Refused(refusal) => {
                    assert!(!is_taken && refusal.to_string().contains("board"), "{context}: {refusal}")
                }
                End::GaveUp => assert!(may_give_up(&spec), "{context}"),
                end => assert_eq!(
                    (is_taken, end, answer.count()),
                    (true, &End::Exhausted, solutions.len() as u64),
                    "{context}"
                ),
            }
            for grid in answer.solution().into_iter().chain(answer.second_solution()) {
                assert!(solutions.contains(&case.board.values_in(grid)) && puzzle.check(grid).is_ok(), "{context}");
            }
        }
    }
}

#[test]
fn redundant_clues_agree_with_brute_force() {
    let proper = (0..400).map(Case::new).filter(|case| case.solutions(&case.givens).len() == 1);
    let mut found = 0;
    for case in proper {
        let is_spare = |&(at, _): &(usize, Cell)| {
            let mut fewer = case.givens.clone();
            fewer[at].take().is_some() && case.solutions(&fewer).len() == 1
        };
        let spare = Vec::from_iter(case.board.places().into_iter().enumerate().filter(is_spare).map(|(_, cell)| cell));
        found += spare.len();
        assert_eq!(Analyst::new().redundant(&case.puzzle()), Ok(spare), "{:?} {:?}", case.board, case.groups);
    }
    assert!(found > 20, "{found}");
}

#[test]
fn a_worker_is_told_the_board() {
    let launch = Launch::new(env!("CARGO_BIN_EXE_ninefold"), []);
    let mut solver = Solver::new("sat").unwrap().with_timeout(std::time::Duration::from_secs(600)).with_worker(launch);
    let latin = Puzzle::empty(Rules::new(Regions::none(2).unwrap(), []).unwrap());
    let free = Puzzle::empty(Rules::on_board(Board::new(2, 2, 1..=2).unwrap().without_houses(), []).unwrap());
    assert_ne!(latin, free);
    assert_eq!([&free, &latin, &two_cells()].map(|puzzle| solver.count(puzzle).count()), [16, 2, 1]);
}

#[test]
fn the_checker_and_the_givens_keep_to_the_board() {
    let puzzle = two_cells();
    let check = |values: [u8; 9]| puzzle.check(&Grid::new(&values).unwrap()).map_err(|violation| violation.to_string());
    assert_eq!(check([1, 1, 2, 1, 1, 1, 1, 1, 1]), Ok(()));
    assert_eq!(check([1, 1, 3, 1, 1, 1, 1, 1, 1]).unwrap_err(), "the board rule is broken at r1c3");
    assert_eq!(check([1, 2, 2, 1, 1, 1, 1, 1, 1]).unwrap_err(), "the board rule is broken at r1c2");
    assert!(check([1; 9]).unwrap_err().starts_with("0 at r1c1 and r1c3"));

    let too_large = Puzzle::new(puzzle.rules().clone(), Grid::new(&[3, 0, 0, 0, 0, 0, 0, 0, 0]).unwrap());
    assert_eq!(too_large.unwrap_err().to_string(), "the board: r1c1 cannot hold the number 3");
}

#[test]
fn a_rule_that_does_not_fit_is_refused_by_name() {
    let board = two_cells().rules().board().clone().with_extra_cells([Cell::at(3, 3)]).unwrap();
    let refusal = |rule| Rules::on_board(board.clone(), [rule]).unwrap_err().to_string();
    let group = |indexes: &[usize]| Rule::Group { cells: indexes.iter().map(|&index| Cell::at(index, 3)).collect() };
    assert!(refusal(group(&[0, 1])).contains("r1c2 is not a cell"));
    assert!(refusal(group(&[0, 2, 3])).contains("3 cells cannot all differ with 2 values"));
    assert!(refusal(Rule::Odd { cell: Cell::at(1, 3) }).contains("odd/even"));
}

#[test]
fn a_rule_after_very_many_repeats_is_kept() {
    let group = |cells: [usize; 2]| Rule::Group { cells: cells.map(|index| Cell::at(index, 3)).into() };
    let groups = std::iter::repeat_n(group([0, 1]), 500_001).chain([group([1, 2])]);
    let rules = Rules::on_board(Board::new(1, 3, 0..=1).unwrap().without_houses(), groups).unwrap();
    assert_eq!(rules.extras(), [group([0, 1]), group([1, 2])]);
}

#[test]
fn what_is_built_on_rows_and_columns_refuses() {
    let puzzle = two_cells();
    assert!(puzzle.transposed().unwrap_err().to_string().contains("1x3 board"));
    assert!(Writer::new(Syntax::Sdk).write(&puzzle.into()).unwrap_err().to_string().contains("1x3 board"));

    let free = Puzzle::empty(Rules::on_board(Board::new(4, 4, 1..=4).unwrap().without_houses(), []).unwrap());
    assert_eq!((free.shuffled(0), canonical(&free)), (None, None));
    assert!(!picture::svg(&free.into()).contains("Each row"));
}

#[test]
fn an_export_has_no_rows() {
    let free = Puzzle::empty(Rules::on_board(Board::new(2, 3, 0..=1).unwrap().without_houses(), []).unwrap());
    let model = Export::new(Language::MiniZinc).write(&free, &mut Meter::default()).unwrap();
    assert!(!model.contains("constraint all_different"), "{model}");
}
