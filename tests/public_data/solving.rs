//! Solutions, counts and the catalogue.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use ninefold::analysis::Propagator;
use ninefold::backend::End;
use ninefold::catalog::{Origin, datasets};
use ninefold::format::Entry;
use ninefold::{Goal, Solver, Status};
use sha2::{Digest, Sha256};

use crate::common::command::*;
use crate::common::*;
use crate::{data, entries, puzzles, table};

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn solutions_match_the_reference() {
    for row in table("../reference/solutions.csv") {
        let solve = |backend: &str, isa| {
            let mut solve = command(&format!("solve --unique --backend {backend}"));
            sha256(finish(solve.arg(data(&row["file"])).env("NINEFOLD_SIMD", isa), "").exits(0).out)
        };
        for isa in ["avx512", "avx2", "portable"] {
            assert_eq!(solve("auto", isa), row["sha256_of_solution_lines"], "{} on {isa}", row["file"]);
        }
        for backend in exhaustive_backends().iter().filter(|_| row["file"] == "classic/top95.txt") {
            assert_eq!(solve(backend, ""), row["sha256_of_solution_lines"], "{backend}");
        }
    }
}

pub fn every_backend_gives_the_known_counts() {
    let (entries, puzzles) = (entries("classic/known-counts.txt"), puzzles("classic/known-counts.txt"));
    assert_eq!(entries.len(), 43);
    for spec in exhaustive_backends() {
        for (entry, answer) in entries.iter().zip(Solver::new(&spec).unwrap().answer_parallel(&puzzles, Goal::Count)) {
            let count = entry.fields().find(|&(name, _)| name == "count").unwrap().1;
            assert_eq!(
                (&*answer.count().to_string(), answer.is_exact()),
                (count, true),
                "{spec}, line {}",
                entry.line()
            );
            assert!(entry.solution().is_none() || entry.solution() == answer.solution());
        }
    }
}

/// Each spec has a limit on its work and none on its time, so the numbers that finish are fixed.
pub fn the_other_backends_give_the_known_counts_where_they_finish() {
    let entries = entries("classic/known-counts.txt");
    let count = |entry: &Entry| entry.fields().find(|&(name, _)| name == "count").unwrap().1.parse::<u64>().unwrap();
    let specs = [
        ("groebner", 12, 12),
        ("rules", 9, 9),
        ("rules:proper=true,upto=bug", 9, 9),
        ("sat:search=false", 9, 9),
        ("ilp:search=false", 9, 9),
        ("anneal:patience=5", 0, 20),
        ("ants:patience=1000", 9, 33),
    ];
    for (spec, least_exact, least_solved) in specs {
        // The rest would take `groebner` minutes.
        let is_small = |entry: &&Entry| entry.puzzle().clues() >= 32 && count(entry) < 20;
        let entries: Vec<_> = entries.iter().filter(|entry| spec != "groebner" || is_small(entry)).collect();
        let puzzles: Vec<_> = entries.iter().map(|entry| entry.puzzle().clone()).collect();
        let answers = Solver::new(spec).unwrap().answer_parallel(&puzzles, Goal::Count);
        for (entry, answer) in entries.iter().zip(&answers) {
            let is_right = match answer.end() {
                End::Exhausted => answer.count() == count(entry),
                end => *end == End::GaveUp && answer.count() <= count(entry),
            };
            assert!(is_right, "{spec}, line {}: {answer:?}", entry.line());
            assert!(answer.counters().get("standard_monomials").is_none_or(|monomials| monomials == count(entry)));
        }
        let exact = answers.iter().filter(|answer| answer.is_exact()).count();
        let solved = answers.iter().filter(|answer| answer.count() > 0).count();
        assert!(exact >= least_exact && solved >= least_solved, "{spec}: {exact} exact, {solved} solved");
    }
}

pub fn the_slower_methods_solve_the_easy_set() {
    let puzzles = puzzles("graded/exchange-easy.txt");
    for (spec, step) in [("ants", 1), ("groebner", 5), ("anneal", 5)] {
        let sample: Vec<_> = puzzles.iter().step_by(step).cloned().collect();
        let answers = Solver::new(spec).unwrap().answer_parallel(&sample, Goal::First);
        assert!(answers.iter().all(|answer| answer.status() == Status::Solved), "{spec}");
    }
}

/// Unit propagation on the extended encoding is naked and hidden singles, and on the minimal one
/// naked singles alone.
pub fn unit_propagation_is_as_strong_as_singles() {
    let puzzles: Vec<_> = puzzles("classic/royle17.txt").into_iter().step_by(50).collect();
    for (encoding, scheme) in [("extended", "fci"), ("compact", "fci"), ("minimal", "fc")] {
        let solver = Solver::new(&format!("sat:encoding={encoding},simplify=false,search=false")).unwrap();
        let mut propagator = Propagator::new(scheme.parse().unwrap());
        for (puzzle, answer) in puzzles.iter().zip(solver.answer_parallel(&puzzles, Goal::Unique)) {
            let filled = propagator.run(puzzle).unwrap().grid().filled() as u64;
            assert_eq!(
                (answer.counters().get("filled"), answer.is_exact()),
                (Some(filled), filled == 81),
                "{encoding}"
            );
        }
    }
}

pub fn many_solutions_are_all_counted() {
    let counts = finish(command("count").arg(data("classic/many-solutions.txt")), "").exits(0);
    assert_eq!(counts.out.lines().map(|count| count.parse::<u64>().unwrap()).sum::<u64>(), 1_982_741);
}

pub fn the_catalogue_matches_its_sources() {
    let (sources, mut catalogued) = (table("sources.csv"), 0);
    for set in datasets() {
        if let Origin::Public { file, url, sha256: checksum, .. } = &set.origin {
            // The list of sources has some commits by their first digits, which could come to mean another.
            let (commit, source) =
                (url.split('/').nth(5).unwrap(), &sources.iter().find(|row| row["file"] == *file).unwrap()["url"]);
            assert!(source == url || *source == url.replace(commit, &commit[..12]), "{url}");
            assert_eq!(
                (&sha256(std::fs::read(data(file)).unwrap()), entries(file).len()),
                (checksum, set.puzzles),
                "{file}"
            );
            catalogued += 1;
        }
    }
    assert_eq!(catalogued, sources.len());
}

pub fn a_set_is_fetched_verified_and_used() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mirror = format!("http://{}", listener.local_addr().unwrap());
    // Whatever is asked for, this mirror sends top95.
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
            let body = std::fs::read_to_string(data("classic/top95.txt")).unwrap();
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        }
    });
    let cache = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let mut command = command(arguments);
        finish(command.env_remove("NINEFOLD_DATA").env("NINEFOLD_CACHE", cache.path()).env("NO_PROXY", "*"), "")
    };
    run(&format!("datasets fetch top95 top1465 --mirror {mirror}")).exits(1).says("magictour").says("checksum");
    assert_eq!(run("solve top95").exits(0).lines().len(), 95);
    run("solve top1465").exits(2).says("not downloaded");
}
