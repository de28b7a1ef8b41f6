//! The searches that guide `cdcl` through large grids. Each is held to a number of failures, which no machine changes.

use ninefold::{Goal, Puzzle, Regions, Rule, Solver, Status};
use rand::seq::index::sample;

use crate::common::random::{full_grid, rng};

fn with_holes(regions: Regions, extras: &[Rule], holes: usize, seed: u64) -> Puzzle {
    let grid = full_grid(&regions, extras, seed).unwrap();
    let rules = ninefold::Rules::new(regions, extras.to_vec()).unwrap();
    let givens = sample(&mut rng(seed), rules.cells(), rules.cells() - holes);
    givens.into_iter().fold(Puzzle::empty(rules), |puzzle, cell| puzzle.with_given(cell, grid[cell]))
}

fn has_many_solutions(puzzle: &Puzzle, fail_limit: u64) -> bool {
    let answer = Solver::new(&format!("cdcl:patience={fail_limit}")).unwrap().answer(puzzle, Goal::Unique);
    answer.status() == Status::Multiple && puzzle.check(answer.solution().unwrap()).is_ok()
}

/// The effort varies a hundredfold from one grid to the next, so only a share of many can be asked for.
#[test]
fn local_search_finds_two_solutions_of_most_half_filled_36x36s() {
    let is_settled =
        |&seed: &u64| has_many_solutions(&with_holes(Regions::standard(36).unwrap(), &[], 648, seed), 10_000);
    let settled: Vec<_> = (1..=16).filter(is_settled).collect();
    assert!(settled.len() > 8, "only the seeds {settled:?}");
}

#[test]
fn dives_keep_to_the_rules_that_beliefs_do_not_know() {
    assert!(has_many_solutions(&with_holes(Regions::standard(16).unwrap(), &[Rule::ANTI_KNIGHT], 220, 1), 20_000));
}
