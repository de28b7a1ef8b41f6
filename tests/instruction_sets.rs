//! The vector engine under each instruction set. A set that the processor lacks shows as ignored, as the engine would
//! fall back on a narrower one and the test would prove nothing.

mod common;

use common::command::{command, finish};
use common::*;
use libtest_mimic::{Arguments, Trial};
use ninefold::{Answer, Goal, Puzzle, Status};

/// Commands whose whole output is the same under every instruction set.
const COMMANDS: [&str; 8] = [
    "solve sparse minimal six",
    "count --limit 5000 sparse",
    "solve --unique jigsaw diagonal windoku anti-knight anti-king latin odd-even pencil-mark",
    "generate --count 300 --seed 3",
    "generate --count 5 --seed 3 --variant windoku",
    "redundant easy seventeen",
    "audit seventeen easy",
    "hunt --clues 20 --steps 16 --seed 3",
];

fn is_available(isa: &str) -> bool {
    #[cfg(target_arch = "x86_64")]
    let (avx2, avx512) = (is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512bw"));
    #[cfg(not(target_arch = "x86_64"))]
    let (avx2, avx512) = (false, false);
    let cap = std::env::var("NINEFOLD_SIMD").unwrap_or_default().to_lowercase();
    match isa {
        "avx512" => avx512 && cap != "avx2" && cap != "portable",
        "avx2" => avx2 && cap != "portable",
        _ => true,
    }
}

/// Classic puzzles, and variants with some clues gone or changed, each in a run that shares its rules.
fn puzzles() -> Vec<Puzzle> {
    let mut puzzles: Vec<_> = (0..600).map(|seed| random::classic(seed, 0..40)).chain(dataset("minimal")).collect();
    let sets = ["jigsaw", "diagonal", "windoku", "anti-knight", "anti-king", "latin", "odd-even", "six"];
    for proper in sets.into_iter().flat_map(|name| dataset(name).into_iter().take(2)) {
        for (cell, value) in proper.grid().entries() {
            let other = value % proper.side() as u8 + 1;
            puzzles.extend([0, value, other].map(|value| proper.clone().with_given(cell, value)));
        }
    }
    puzzles
}

fn a_batch_gives_the_answers_of_lone_searches(isa: &str) {
    let puzzles = puzzles();
    // The larger limit is past the point where lanes count in any order.
    for goal in [Goal::Unique, Goal::CountUpTo(150)] {
        let essence = |answer: &Answer| {
            (answer.count(), answer.end().clone(), answer.solution().cloned(), answer.second_solution().cloned())
        };
        let batch = impatient_solver(&format!("simd:isa={isa}")).answer_batch(&puzzles, goal);
        let counts = impatient_solver("cp:scheme=hacb,branch=conflict").answer_batch(&puzzles, goal);
        let mut alone = impatient_solver("simd:isa=portable");
        for ((puzzle, answer), expected) in puzzles.iter().zip(&batch).zip(counts) {
            assert_eq!(essence(answer), essence(&alone.answer(puzzle, goal)), "{puzzle}");
            assert_eq!((answer.count(), answer.end()), (expected.count(), expected.end()), "{puzzle}");
            assert!(
                answer.solution().into_iter().chain(answer.second_solution()).all(|grid| puzzle.check(grid).is_ok())
            );
        }
        for status in [Status::Unique, Status::Multiple, Status::Unsolvable] {
            assert!(batch.iter().filter(|answer| answer.status() == status).count() > 100, "{status}");
        }
    }
}

/// A full batch is where the last few cells of a count are settled without a search.
fn long_counts_agree_with_another_backend(isa: &str) {
    let puzzles: Vec<_> = (0..150).map(|seed| random::classic(seed, 28..33)).collect();
    for goal in [Goal::Count, Goal::CountUpTo(101)] {
        let counts = |spec: &str| {
            let answers = impatient_solver(spec).answer_batch(&puzzles, goal);
            answers.iter().map(|answer| (answer.count(), answer.end().clone())).collect::<Vec<_>>()
        };
        let expected = counts("cp");
        assert_eq!(counts(&format!("simd:isa={isa}")), expected);
        assert!(expected.iter().filter(|(count, _)| *count > 100).count() > 30);
    }
}

fn commands_print_what_the_portable_path_prints(isa: &str) {
    let run = |arguments: &str, isa: &str| finish(command(arguments).env("NINEFOLD_SIMD", isa), "").out;
    assert!(run("backends", isa).contains(&format!("Vector instructions in use: {isa}\n")));
    for arguments in COMMANDS {
        let printed = run(&format!("{arguments} --threads 1"), isa);
        assert!(!printed.is_empty() && !printed.contains("unknown"), "{arguments}");
        assert_eq!(printed, run(&format!("{arguments} --threads 2"), "portable"), "{arguments}");
    }
}

fn main() {
    let tests = [
        ("a_batch_gives_the_answers_of_lone_searches", a_batch_gives_the_answers_of_lone_searches as fn(&str)),
        ("long_counts_agree_with_another_backend", long_counts_agree_with_another_backend),
        ("commands_print_what_the_portable_path_prints", commands_print_what_the_portable_path_prints),
    ];
    let mut trials = Vec::new();
    for isa in ["portable", "avx2", "avx512"] {
        for (name, test) in tests {
            let run = move || {
                test(isa);
                Ok(())
            };
            trials.push(Trial::test(format!("{isa}::{name}"), run).with_ignored_flag(!is_available(isa)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
