//! Real files of other programs, and the variant and large sets.

use std::process::Command;
use std::time::Duration;

use ninefold::format::{Alphabet, Syntax, Writer};
use ninefold::{Goal, Solver, Status};

use crate::common::command::*;
use crate::common::*;
use crate::{data, entries, puzzles, table};

pub const SOLO: &str = "sgt-solo";

pub fn every_sample_gives_its_count_and_its_first_solution() {
    let alphabet = Alphabet::FromOne { lower: false };
    for row in table("../formats/expected.tsv") {
        let file = format!("../formats/samples/{}", row["file"]);
        let puzzles = puzzles(&file);
        assert_eq!(
            (puzzles.len().to_string(), alphabet.line(puzzles[0].grid())),
            (row["puzzles"].clone(), row["first_givens"].clone()),
            "{file}"
        );
        if row["solution"] != "-" {
            // This line does not carry its rules.
            let rules = if row["rules"] == "X + windoku" { "--variant diagonal --variant windoku" } else { "" };
            let first =
                finish(command(&format!("solve --unique --format json {rules}")).arg(data(&file)), "").json().remove(0);
            let solution = serde_json::from_value(first["solution"].clone()).unwrap();
            assert_eq!(
                (&first["status"], alphabet.line(&solution)),
                (&"unique".into(), row["solution"].clone()),
                "{file}"
            );
        }
    }
}

pub fn every_sample_reads_back_from_every_format_that_takes_it() {
    let files = table("../formats/expected.tsv").into_iter().map(|row| format!("../formats/samples/{}", row["file"]));
    for entry in files.map(|file| entries(&file).remove(0)).chain(entries("variants/mixed.jsonl")) {
        for syntax in [Syntax::Line, Syntax::Json, Syntax::Csv, Syntax::Fpuzzles, Syntax::SudokuPad] {
            let back = puzzle(&Writer::new(syntax).write(&entry).unwrap());
            assert_eq!(
                (back.givens(), back.rules().constraints().len()),
                (entry.puzzle().givens(), entry.puzzle().rules().constraints().len())
            );
        }
    }
}

pub fn ids_grades_and_solutions_are_kept() {
    let (from_json, from_csv) = (entries("graded/nikoli100.json"), entries("graded/nikoli100.csv"));
    let level =
        |entry: &ninefold::format::Entry| entry.fields().find(|&(name, _)| name == "level").unwrap().1.to_owned();
    assert_eq!((from_json.len(), from_csv.len()), (100, 100));
    for (json, csv) in from_json.iter().zip(&from_csv) {
        assert_eq!((json.id(), json.puzzle(), level(json)), (csv.id(), csv.puzzle(), level(csv)));
        assert_eq!(json.puzzle().check(json.solution().unwrap()), Ok(()));
    }
}

pub fn variant_solutions_match_the_reference() {
    let reference = table("../reference/variant-solutions.csv");
    for (file, spec) in [
        ("mixed.jsonl", "cp"),
        ("mixed.jsonl", "sat"),
        ("mixed.jsonl", "auto"),
        ("mixed.jsonl", "ilp"),
        ("killer-hard.jsonl", "auto"),
    ] {
        let solver = Solver::new(spec).unwrap();
        let solver = if spec == "ilp" { solver.with_timeout(Duration::from_secs(1)) } else { solver };
        let (answers, mut proved) = (solver.answer_parallel(&puzzles(&format!("variants/{file}")), Goal::Unique), 0);
        for row in reference.iter().filter(|row| row["file"] == file) {
            let answer = &answers[row["index"].parse::<usize>().unwrap() - 1];
            assert!(
                answer.status() == Status::Unique || spec == "ilp" && answer.status() == Status::Unknown,
                "{spec}: {row:?}"
            );
            assert!(
                answer.solution().is_none_or(|solution| solution.to_string() == row["solution"]),
                "{spec}: {row:?}"
            );
            proved += usize::from(answer.status() == Status::Unique);
        }
        assert!(proved == 18 || spec == "ilp" && proved > 0);
    }
}

pub fn jigsaw_layouts_match_their_labels() {
    let verdicts = finish(command("layout").arg(data("variants/jigsaw-layouts.csv")), "").exits(1);
    let labels = table("variants/jigsaw-layouts.csv")
        .into_iter()
        .map(|row| if row["fillable"] == "yes" { "fillable" } else { "unfillable" });
    assert_eq!(verdicts.lines(), labels.collect::<Vec<_>>());
}

pub fn large_grids_are_read_and_the_giants_solved() {
    for (name, count) in [
        ("16x16-45", 30),
        ("25x25-40", 30),
        ("25x25-45", 30),
        ("16x16-published", 55),
        ("25x25-published", 18),
        ("latin30", 20),
    ] {
        assert_eq!(puzzles(&format!("large/{name}.txt")).len(), count);
    }
    let giants = puzzles("large/giants.txt");
    for (giant, answer) in giants.iter().zip(Solver::new("auto").unwrap().answer_parallel(&giants, Goal::First)) {
        assert_eq!(giant.check(answer.solution().unwrap()), Ok(()));
    }
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn every_kind_of_solo_id_is_unique_and_solo_takes_ours() {
    let presets = output(Command::new(SOLO).arg("--list-presets"));
    let others = "2x2x 3x2 2x3k 2x4 4x2x 5j 6jx 6jk 3x3xk 9jxk 3x3r4 3x3m8 3x3md2 3x3a 2x2j 5x1 4x3 12j 3x3kda";
    for params in presets.lines().filter_map(|line| line.split(' ').next()).chain(others.split(' ')) {
        let id = output(Command::new(SOLO).args(["--generate", "1", &format!("{params}#1")]));
        let ours = piped("convert --to solo", &id).exits(0).out;
        assert_eq!(puzzle(&ours), puzzle(&id));
        assert_eq!(Solver::new("auto").unwrap().prove_unique(&puzzle(&id)).status(), Status::Unique, "{id}");
        assert_eq!(printed_by_solo(ours.trim()), printed_by_solo(id.trim()), "{id}");
    }
}

/// The numbers that Solo prints for an ID, which are its givens and sums, and then its own solution.
/// Solo fails on an ID that it finds invalid.
fn printed_by_solo(id: &str) -> Vec<String> {
    // Without `--generate`, Solo ignores the ID and prints what it reads from its input, which is nothing.
    let page = output(Command::new(SOLO).args(["--generate", "1", "--print", "1x1", "--with-solutions", id]));
    page.lines().filter_map(|line| Some(line.strip_prefix('(')?.split_once(')')?.0.to_owned())).collect()
}

pub fn solo_opens_what_we_write_as_the_same_puzzle() {
    let made = |flags: &str| ninefold(&format!("generate -n 3 --seed 1 --format json {flags}")).exits(0).out;
    let kinds = [
        "",
        "--size 4",
        "--box 3x2",
        "--variant diagonal",
        "--variant jigsaw --size 7",
        "--variant latin --size 8",
        "--variant latin --size 3",
    ];
    let killers = ninefold("generate -n 300 --seed 1 --size 4 --variant killer --format json").out;
    let (mut writer, mut opened) = (Writer::new(Syntax::Solo), Vec::new());
    for ours in kinds.map(made).concat().lines().chain(killers.lines()).map(puzzle) {
        let Ok(id) = writer.write(&ours.clone().into()) else { continue };
        let solution = Solver::new("auto").unwrap().solve(&ours).solution().unwrap().clone();
        let wanted: Vec<_> = solution.values().iter().map(ToString::to_string).collect();
        assert!(printed_by_solo(id.trim()).ends_with(&wanted), "{id}");
        opened.push(id);
    }
    assert!(opened.len() > 3 * kinds.len() && opened.iter().any(|id| id.contains("k:")), "{opened:?}");
}

pub fn a_booklet_has_each_puzzle_and_then_its_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("booklet.pdf");
    finish(command("convert --to pdf --title Mine --out").arg(&path), format!("first {EXAMPLE}")).exits(0);
    let text = output(Command::new("pdftotext").arg("-raw").arg(&path).arg("-"));
    let pages: Vec<String> = text.split_terminator('\u{c}').map(|page| page.split_whitespace().collect()).collect();
    let puzzle = format!("Mine1.first{}Easy,rated1.5.1", EXAMPLE.replace('.', ""));
    assert_eq!(pages, [puzzle, format!("Answers1.first{EXAMPLE_SOLUTION}2")]);
}
