//! The generator, and the suites that it made.

use ninefold::catalog::{Origin, datasets};
use ninefold::{Solver, Status};

use crate::common::command::*;
use crate::common::*;

#[test]
fn each_bundled_suite_is_what_its_command_makes() {
    for set in datasets() {
        if let Origin::Bundled { command, .. } = &set.origin {
            // A hunt takes minutes, so only its first finds are made again.
            let (command, lines) = match command.starts_with("hunt") {
                true => (command.replace(&format!("--count {}", set.puzzles), "--count 3"), 3),
                false => (command.clone(), set.puzzles),
            };
            let stored = std::io::read_to_string(set.open().unwrap()).unwrap();
            assert_eq!(
                ninefold(&command).exits(0).lines(),
                stored.lines().take(lines).collect::<Vec<_>>(),
                "{}",
                set.name
            );
            assert_eq!(dataset(&set.name).len(), set.puzzles);
        }
    }
}

#[test]
fn puzzles_are_proper_and_minimal() {
    let mut oracle = Solver::new("backtrack").unwrap();
    for options in ["--size 4", "--box 3x2", "--size 9", "--size 5 --variant latin", "--size 6 --variant diagonal"] {
        for object in
            ninefold(&format!("generate --count 4 --seed 1 --format csv {options}")).exits(0).lines()[1..].iter()
        {
            let text = object.split(',').nth(3).unwrap();
            assert_eq!(piped(&format!("count --backend backtrack {options}"), text).exits(0).out, "1\n", "{options}");
        }
    }
    for puzzle in dataset("six") {
        for (cell, _) in puzzle.grid().entries() {
            assert_eq!(oracle.prove_unique(&puzzle.clone().with_given(cell, 0)).status(), Status::Multiple);
        }
    }
}

#[test]
fn any_number_of_clues_can_be_left() {
    for (clues, options) in
        [(0, "--allow-multiple"), (10, "--allow-multiple"), (20, ""), (23, ""), (81, ""), (30, "--symmetry rotate180")]
    {
        let made = puzzle(&ninefold(&format!("generate --seed 1 --clues {clues} {options}")).exits(0).out);
        let is_unique = Solver::new("cp").unwrap().prove_unique(&made).status() == Status::Unique;
        assert_eq!((made.clues(), is_unique), (clues, clues > 10));
        let is_symmetric = (0..81).all(|cell| (made.grid()[cell] == 0) == (made.grid()[80 - cell] == 0));
        assert!(is_symmetric || !options.contains("rotate180"));
    }
}

#[test]
fn a_fresh_seed_is_printed_and_repeats_the_run() {
    let [first, second] = [(); 2].map(|()| ninefold("generate --count 3 --threads 2").exits(0));
    assert_ne!(first.out, second.out);
    let seed = first.err.lines().next().unwrap().strip_prefix("seed ").unwrap();
    assert_eq!(ninefold(&format!("generate --count 3 --threads 1 --seed {seed}")).out, first.out);
}

#[test]
fn what_cannot_be_reached_is_said() {
    ninefold("generate --clues 16").exits(2).says("at least 17 clues");
    ninefold("generate --clues 82").exits(2).says("only 81 cells");
    ninefold("generate --clues 30 --symmetry rotate90").exits(2).says("no pattern of 30 clues");
    let ran = ninefold("generate --size 6 --clues 5 --timeout 300ms").exits(1).says("the fewest clues reached were");
    assert_eq!(ran.out, "unknown\n");
    ninefold("generate --size 4 --variant anti-king").exits(1).says("no grid obeys these rules");
}

/// The quick invariant is the same for every full grid, so each needs its minlex form, and must need it only once.
#[test]
fn thousands_of_full_grids_are_told_apart() {
    let grids = ninefold("generate --clues 81 --count 5000 --seed 1").exits(0).out;
    let (mut distinct, mut new) = (ninefold::generate::Distinct::default(), 0);
    for grid in grids.lines().map(|line| line.parse::<ninefold::Puzzle>().unwrap()) {
        new += usize::from(distinct.insert(&grid));
        assert!(!distinct.insert(&grid.shuffled(1).unwrap()));
    }
    assert_eq!(new, 5000);
}
