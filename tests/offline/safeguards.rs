//! Commands lose no answer, no input and no rule, and say what is wrong.

use std::io::{BufRead, BufReader};

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::common::command::*;
use crate::common::study::Study;
use crate::common::*;
use crate::faults::fault;

#[test]
fn answers_before_a_stuck_puzzle_are_out_before_the_command_is_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let (lines, large) = (fault("count-then-stuck.txt"), folder.path().join("large.txt"));
    let solved = format!("{EXAMPLE_SOLUTION}\n");
    std::fs::write(&large, format!("{}{}\n", "1234341221434321\n".repeat(20), solved)).unwrap();
    for (arguments, file) in [
        ("count --threads 1", &lines),
        ("count --threads 2", &lines),
        ("count --threads 1 --timeout 1h", &lines),
        ("count --threads 1 --backend dlx --format json", &lines),
        ("minimize --threads 1 --exact", &large),
    ] {
        let mut child = command(arguments).arg(file).spawn().unwrap();
        let (out, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), std::sync::mpsc::channel());
        std::thread::spawn(move || out.lines().try_for_each(|line| sender.send(line.unwrap())));
        let printed = (0..20).map_while(|_| lines.recv_timeout(std::time::Duration::from_secs(60)).ok()).count();
        let is_stuck = child.try_wait().unwrap().is_none();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!((printed, is_stuck), (20, true), "{arguments}");
    }
}

#[test]
fn answers_that_are_handed_over_early_are_neither_lost_nor_repeated() {
    let set = format!("{EXAMPLE}\n{TWO_SOLUTIONS}\nnot a puzzle\n{}\n{CLASHING}\n", ".".repeat(81)).repeat(2);
    for threads in [1, 2] {
        let ran = piped(&format!("count --timeout 400ms --threads {threads}"), &set).exits(2);
        let lines: Vec<_> = ran.lines().into_iter().map(|line| if line.ends_with('+') { "+" } else { line }).collect();
        assert_eq!(lines, ["1", "2", "invalid", "+", "0"].repeat(2));
    }
}

#[test]
#[cfg(unix)]
fn out_never_replaces_an_input_under_any_name() {
    let study = Study::new("name = 'mine'", EXAMPLE);
    std::fs::hard_link(study.path("set.txt"), study.path("hard")).unwrap();
    std::os::unix::fs::symlink("set.txt", study.path("soft")).unwrap();
    for start in ["convert --to pdf", "convert --to json", "export --to cnf"] {
        for rest in [
            "--out set.txt set.txt",
            "--out hard ./set.txt",
            "--out soft set.txt",
            "--out set.txt",
            "--out study.toml --variant study.toml soft",
        ] {
            let mut command = command(&format!("{start} {rest}"));
            let ran = command
                .current_dir(study.path(""))
                .stdin(std::fs::File::open(study.path("set.txt")).unwrap())
                .output()
                .unwrap();
            assert!(
                ran.status.code() == Some(2) && String::from_utf8_lossy(&ran.stderr).contains("it is an input"),
                "{start} {rest}"
            );
        }
    }
    finish(command("convert --to line --out study.toml set.txt").current_dir(study.path("")), "").exits(0);
    assert_eq!(
        ["set.txt", "study.toml"].map(|name| std::fs::read_to_string(study.path(name)).unwrap().trim().to_owned()),
        [EXAMPLE; 2]
    );
}

#[test]
fn time_limits_cover_the_set_up() {
    let starts = dataset("minimal").iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>().repeat(2000);
    piped("hunt --time 50ms --seed 1 -", starts)
        .exits(1)
        .says("the time ran out after")
        .says("0 puzzles found in 0 steps");
    // This ends in the drawing of the layout, long before a grid is sought.
    ninefold("generate --size 100 --variant jigsaw --timeout 1ms").exits(1).says("the time limit was reached");
}

#[test]
fn a_thousand_overlapping_groups_are_as_strong_as_a_few() {
    use rand::seq::SliceRandom;
    let (solution, rng) = (puzzle(EXAMPLE_SOLUTION), &mut random::rng(1));
    let mut cells: Vec<_> = (0..81).collect();
    let mut group = || {
        cells.shuffle(rng);
        let holder =
            |value| ninefold::Cell::at(*cells.iter().find(|&&cell| solution.grid()[cell] == value).unwrap(), 9);
        json!({ "type": "group", "cells": (1..=9).map(holder).collect::<Vec<_>>() })
    };
    let (few, many): (Vec<_>, Vec<_>) = ((0..3).map(|_| group()).collect(), (0..1000).map(|_| group()).collect());
    let left = |rules: &[serde_json::Value]| {
        let text = json!({ "puzzle": format!("{:.<81}", &EXAMPLE[..50]), "rules": rules }).to_string();
        piped("propagate --scheme fc+intersections --format json", text).exits(0).json().remove(0)["candidates"].take()
    };
    assert_eq!(left(&few), left(&few.iter().cycle().take(1000).cloned().collect::<Vec<_>>()));
    assert_eq!(left(&many), json!(solution.grid().values().iter().map(|value| [value]).collect::<Vec<_>>()));
}

#[test]
fn lines_that_leave_their_rules_out_say_so_in_a_pipe() {
    let ran =
        ninefold("generate --variant diagonal --seed 1").exits(0).says("use --format json, or give --variant diagonal");
    assert_eq!(ran.out.len(), 82);
    piped("minimize --variant diagonal", &ran.out).exits(0).says("--variant diagonal to whatever reads these");
    ninefold("generate --box 3x2 --seed 1").says("give --box 3x2");
    for flags in ["", "--box 3x3", "--variant diagonal --format json", "--variant killer --size 4"] {
        assert_eq!(ninefold(&format!("generate --seed 1 --quiet {flags}")).exits(0).err, "", "{flags}");
    }
}

#[test]
fn puzzles_with_holes_are_all_different() {
    let ran = ninefold("generate --size 4 --holes 1 -n 100 --seed 1").exits(0);
    assert_eq!(ran.lines().into_iter().collect::<std::collections::HashSet<_>>().len(), 100);
    assert_eq!(ninefold("generate --holes 80 -n 20 --seed 1").exits(0).lines().len(), 20);
    ninefold("generate --holes 81 -n 2 --seed 1").exits(1).says("only 1 puzzle came out different");
}

#[test]
fn faulty_puzzles_are_not_new_and_their_clashes_are_named() {
    let audit = piped("audit --against easy --format json", format!("{CLASHING}\n{TWO_SOLUTIONS}\n{HARD}\n"))
        .exits(1)
        .json()
        .remove(0);
    assert_eq!(
        (&audit["new"], &audit["new_puzzles"][0]["line"], &audit["distinct"]),
        (&json!(1), &json!(3), &json!(3))
    );
    assert!(audit["offenders"][0]["detail"].as_str().unwrap().contains("9 at r1c2 and r1c3"), "{audit}");
    piped("hint --enter r1c1=3", CLASHING).exits(1).says("the givens clash").says("9 at r1c2 and r1c3");
    piped("hint --enter r2c7=7", TWO_SOLUTIONS).exits(1).says("The entries clash").says("7 at r2c1 and r2c7");
}

#[test]
fn characters_that_the_font_lacks_get_a_warning() {
    let titled = |id: &str| json!({ "id": id, "puzzle": EXAMPLE }).to_string();
    piped("convert --to png", titled("数独")).exits(0).says("font lacks the characters `数独`");
    piped("convert --to pdf --title 独", titled("a")).exits(0).says("`独`");
    assert_eq!(piped("convert --to pdf --title Ärger", titled("судоку")).exits(0).err, "");
    Study::ran("title = '数'\nbackends = ['cp']\nsuites = ['set.txt']", EXAMPLE)
        .1
        .exits(0)
        .says("font lacks the characters `数`");
}

#[test]
fn a_mangled_proof_with_the_right_checksum_gets_a_verdict() {
    use rand::RngExt;
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut random::rng(1));
    let prove = |flags: &str| {
        finish(command(&format!("prove -q -f json {flags} --dir")).arg(folder.path()), "12..3...21.3..2.")
    };
    let file = std::path::PathBuf::from(prove("").exits(0).json()[0]["proof"].as_str().unwrap());
    let sound = std::fs::read(&file).unwrap();
    // A clause of 2^48 literals, a variable as large, hashes of 65 bits, and a name that is taken away twice.
    let huge = [0x80, 0, 0, 0, 0, 0, 0, 0x01];
    let starts: [&[u8]; 4] = [&[&[15][..], &huge].concat(), &[&[9][..], &huge].concat(), &[27, 131], &[7, 1, 7, 1]];
    let mangled = (0..150).map(|_| {
        let mut proof = sound.clone();
        (0..rng.random_range(1..4))
            .for_each(|_| proof[rng.random_range(0..sound.len())] = rng.random::<u8>() >> rng.random_range(0..4) | 1);
        proof
    });
    let mut refused = 0;
    for proof in starts.map(|start| [start, &sound].concat()).into_iter().chain(mangled) {
        let checksum: String = Sha256::digest(&proof).iter().map(|byte| format!("{byte:02x}")).collect();
        std::fs::write(&file, proof).and_then(|()| std::fs::write(file.with_extension("sha256"), checksum)).unwrap();
        let ran = prove("--check");
        assert!(ran.code <= 1 && ran.code >= 0 && ran.err.is_empty(), "{}: {}", ran.code, ran.err);
        refused += usize::from(ran.json()[0]["status"] == "unproved");
    }
    assert!(refused > 30, "{refused}");
}
