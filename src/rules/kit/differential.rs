//! The searches that learn clauses or nogoods, against one that does not, on every kind of rule.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::harness::{Case, cases};
use crate::backend::End;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::util::bits::ValueSet;
use crate::util::rng::{self, Rng};

/// The least number of puzzles to try. The default is a quick slice.
const COUNT_VARIABLE: &str = "NINEFOLD_DIFFERENTIAL";
/// It is well past the solutions that are forbidden by clauses, so that both ways to leave a solution are tried.
const MOST_SOLUTIONS: usize = 50;
/// A sparse puzzle that takes the plain search more failures than this is passed over.
const PLAIN: &str = "cp:scheme=fci,branch=conflict,value-sets=false,equal-cells=false,patience=300";
/// The weak schemes meet many conflicts, and the strong ones have the most kinds of reason.
const LEARNING: [&str; 6] = [
    "cp:scheme=fc,combinations=false,learn=true",
    "cp:scheme=bci,learn=true",
    "cp:scheme=hacb,learn=true",
    "cp:scheme=fc+cardinality+flow,learn=true",
    "cdcl:presolve=fc",
    "cp:scheme=fc,combinations=false,branch=conflict,restarts=luby+nogoods",
];

/// It has few givens, and some candidates barred, which may be those of the grid that it came from.
fn dug(case: &Case, rng: &mut Rng) -> Puzzle {
    let board = case.puzzle.rules().board();
    let mut cells: Vec<_> = board.cells().map(|cell| cell.index(board.side())).collect();
    cells.shuffle(rng);
    let share = match board.value_count() {
        ..=6 => rng.random_range(0.0..0.3),
        7..=9 => rng.random_range(0.15..0.4),
        _ => rng.random_range(0.35..0.5),
    };
    let blanks = &cells[(share * cells.len() as f64) as usize..];
    let puzzle =
        blanks.iter().fold(case.puzzle.with_grid(case.grid.clone()), |puzzle, &cell| puzzle.with_given(cell, 0));
    blanks[..rng.random_range(0..6)].iter().fold(puzzle, |puzzle, &cell| {
        puzzle.excluding(cell, ValueSet::of(rng.random_range(1..=board.value_count() as u8)))
    })
}

/// The solutions, each checked, and the failures on the way. It is `None` if the search gave up.
fn solutions(solver: &mut Solver, puzzle: &Puzzle) -> Option<(BTreeSet<Vec<u8>>, u64)> {
    let mut found = BTreeSet::new();
    let answer = solver.list(puzzle, &mut |grid| {
        assert!(puzzle.check(grid).is_ok() && found.insert(grid.values().to_vec()), "{grid:?} in {puzzle}");
        if found.len() < MOST_SOLUTIONS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(answer.end(), End::Exhausted | End::CallerStopped | End::GaveUp), "{answer:?} on {puzzle}");
    (*answer.end() != End::GaveUp).then(|| (found, answer.counters().get("failures").unwrap_or(0)))
}

#[test]
fn learning_finds_the_solutions_of_plain_search_on_every_rule() {
    let wanted: u64 = std::env::var(COUNT_VARIABLE).map_or(1, |count| count.parse().unwrap());
    let (compared, failures) = (AtomicU64::new(0), AtomicU64::new(0));
    // Drawing the rules takes longer than solving, so a long run digs each case more often.
    let puzzles_a_case = (wanted / 20_000).max(2);
    for seed in (0..).take_while(|_| compared.load(Ordering::Relaxed) < wanted) {
        cases(seed..seed + 1).par_iter().enumerate().for_each(|(number, case)| {
            let rng = &mut rng::seeded(seed << 32 | number as u64);
            for _ in 0..puzzles_a_case {
                let (puzzle, spec) = (dug(case, rng), LEARNING[rng.random_range(0..LEARNING.len())]);
                let Some((expected, _)) = solutions(&mut Solver::new(PLAIN).unwrap(), &puzzle) else { continue };
                let learner = &mut Solver::new(spec).unwrap().with_seed(seed);
                let (found, own_failures) = solutions(learner, &puzzle).unwrap();
                let both_stopped = found.len() == MOST_SOLUTIONS && expected.len() == MOST_SOLUTIONS;
                assert!(both_stopped || found == expected, "{spec} on {}, seed {seed}: {puzzle}", case.file);
                compared.fetch_add(1, Ordering::Relaxed);
                failures.fetch_add(own_failures, Ordering::Relaxed);
            }
        });
    }
    let (compared, failures) = (compared.into_inner(), failures.into_inner());
    println!("{compared} puzzles agree, after {failures} failures");
    assert!(failures > compared, "{failures} failures in {compared} puzzles teach too little");
}
