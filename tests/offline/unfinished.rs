//! True candidates and estimates, for puzzles that have many solutions.

use ninefold::analysis::Analyst;
use ninefold::{Puzzle, Rules, Solver};
use serde_json::json;

use crate::common::command::*;
use crate::common::*;

#[test]
fn true_candidates_and_their_counts_are_those_of_all_solutions() {
    let mut crowded = 0;
    for seed in 0..12 {
        let puzzle = if seed % 2 == 0 { random::classic(seed, 26..30) } else { random::variant(seed) };
        if !Solver::new("auto").unwrap().answer(&puzzle, ninefold::Goal::CountUpTo(50_000)).is_exact() {
            continue;
        }
        let (mut tallies, mut solutions) = (vec![vec![0u64; puzzle.side()]; puzzle.rules().cells()], 0);
        enumeration::each_grid(&puzzle, |grid| {
            grid.entries().for_each(|(cell, value)| tallies[cell][usize::from(value) - 1] += 1);
            solutions += 1;
        });
        crowded += usize::from(solutions > 200);
        for cap in [1, 7, 300] {
            let found = Analyst::new().true_candidates(&puzzle, cap).unwrap();
            for (cell, tally) in tallies.iter().enumerate() {
                let expected =
                    (1..).zip(tally).filter(|&(_, &count)| count > 0).map(|(value, &count)| (value, count.min(cap)));
                assert!(expected.eq(found.candidates[cell].iter().zip(found.counts[cell].iter().copied())), "{puzzle}");
            }
        }
    }
    assert!(crowded > 0);
}

#[test]
fn the_command_lists_and_caps_them() {
    assert_eq!(ninefold("candidates 12343412........").exits(0).out, "1 2 3 4 3 4 1 2 24 13 24 13 24 13 24 13\n");
    let found = &ninefold("candidates --counts 3 --format json 12343412........").exits(0).json()[0];
    assert_eq!(
        (&found["candidates"][8], &found["counts"][8], &found["counts"][0]),
        (&json!([2, 4]), &json!([2, 2]), &json!([3]))
    );
    assert_eq!(ninefold("candidates 11..............").exits(1).out, "unsolvable\n");
    let on_board = &piped("candidates --format json", ".Shape~1x2~0-2.NoBoxes.~R1C1_1").exits(0).json()[0];
    assert_eq!(on_board["candidates"], json!([[1], [0, 2]]));
}

#[test]
fn a_timeout_gives_no_candidates() {
    let empty = Puzzle::empty(Rules::standard(25).unwrap()).to_string();
    assert_eq!(piped("candidates --counts 1000 --timeout 50ms", empty).exits(1).out, "unknown\n");
}

#[test]
fn the_interval_holds_the_known_counts_about_as_often_as_it_says() {
    for (side, truth, runs) in [(6, 28_200_960.0, 100), (9, 6.670_903_752e21, 20)] {
        let empty = Puzzle::empty(Rules::standard(side).unwrap());
        let estimates =
            Vec::from_iter((0..runs).map(|seed| Analyst::new().with_seed(seed).estimate(&empty, 1000).unwrap()));
        let holding = estimates.iter().filter(|found| (found.low..=found.high).contains(&truth)).count();
        assert!(holding as u64 * 100 >= runs * 85, "{holding} of {runs} at side {side}");
        assert!(estimates.iter().all(|found| !found.rough && found.high < 2.0 * found.low), "{estimates:?}");
    }
}

#[test]
fn few_solutions_are_counted_and_few_samples_are_rough() {
    let counted = &ninefold("count --estimate --format json ................").exits(0).json()[0];
    assert!(["estimate", "low", "high"].iter().all(|&key| counted[key] == 288.0) && counted["exact"] == true);
    assert_eq!(ninefold("count --estimate 11..............").exits(0).out, "0 0 0\n");
    let rough = Analyst::new().estimate(&Puzzle::empty(Rules::classic()), 5).unwrap();
    assert!(rough.rough && rough.low < 6.67e21 && 6.68e21 < rough.high);
}

#[test]
fn a_count_beyond_any_float_keeps_its_logarithm() {
    let free =
        json!({ "board": { "height": 20, "width": 20, "max": 10, "houses": false }, "puzzle": vec![None::<u8>; 400] });
    assert_eq!(
        piped("count --estimate --samples 101", free.to_string()).exits(0).out,
        "1.000e400 1.000e400 1.000e400\n"
    );
}
