//! Files as each version of each format wrote them. A sample is never edited: a new version gets a new one.

use std::path::{Path, PathBuf};

use ninefold::experiment::{Experiment, Outcome, read_records};
use ninefold::game::{Game, Move, Options};
use ninefold::{Puzzle, Solver};

use crate::common::command::*;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn copy_of(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(sample(name)).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn model_1() {
    let rules = ninefold::catalog::variant(sample("model-1.toml").to_str().unwrap()).unwrap().rules_for(4).unwrap();
    assert_eq!(rules.summary(), "4x4 diagonal, killer cage");
    assert_eq!(Solver::new("backtrack").unwrap().count(&Puzzle::empty(rules)).count(), 8);
}

#[test]
fn experiment_1() {
    assert_eq!(Experiment::load(sample("experiment-1/spec.toml")).unwrap().name(), "sample");
    let records = read_records(sample("experiment-1/records.csv")).unwrap();
    assert!(records.len() == 12 && records.iter().all(|record| record.outcome == Outcome::Unique));
    let folder = copy_of("experiment-1");
    finish(command("experiment run spec.toml --out .").current_dir(&folder), "").exits(0);
    assert_eq!(read_records(folder.path().join("records.csv")).unwrap(), records, "it was run again");
}

/// Its records have no column for processor time, which the new ones must keep all the same.
#[test]
fn experiment_1_grows() {
    let (folder, old) = (copy_of("experiment-1"), read_records(sample("experiment-1/records.csv")).unwrap());
    let spec = std::fs::read_to_string(sample("experiment-1/spec.toml")).unwrap();
    std::fs::write(
        folder.path().join("spec.toml"),
        spec.replace("[\"cp\"", "[\"dlx\", \"cp\"").replace("repeats = 2", "repeats = 3"),
    )
    .unwrap();
    finish(command("experiment run spec.toml --out .").current_dir(&folder), "").exits(0);
    let records = read_records(folder.path().join("records.csv")).unwrap();
    assert!(records.len() == 24 && records[..12] == old);
    assert!(
        records[12..]
            .iter()
            .all(|run| run.run >= 12 && run.cpu_seconds.is_some() == cfg!(unix) && !run.metrics.contains("cpu"))
    );
    assert_eq!(finish(command("experiment puzzles .").current_dir(&folder), "").exits(0).lines().len(), 2);
}

#[test]
fn experiment_2() {
    let folder = copy_of("experiment-2");
    finish(command("experiment run spec.toml --out .").current_dir(&folder), "")
        .exits(0)
        .says("18 of 18 runs had been made");
    assert!(folder.path().join("nodes.pdf").exists());
}

/// A shard with no runs, which is refused if the puzzles are not those of the manifest.
#[test]
fn sweeps_1() {
    let folder = copy_of("sweeps-1");
    let resume = |flags| {
        finish(command(&format!("experiment run spec.toml --out . --shard 9999/9999 {flags}")).current_dir(&folder), "")
    };
    resume("").exits(0);
    resume("--seed 12").exits(2).says("has changed");
}

#[test]
fn json_1() {
    let text = std::fs::read_to_string(sample("puzzles-1.jsonl")).unwrap();
    let ran = piped("convert --to json", &text).exits(0);
    assert_eq!((ran.out, ran.err), (text, String::new()));
}

#[test]
fn game_1() {
    let mut game = Game::from_json(&std::fs::read_to_string(sample("player-1/game-autosave.json")).unwrap()).unwrap();
    let view = game.view(&Options::default());
    assert_eq!((view.kind.as_str(), view.hints, view.can_undo), ("4x4 killer cage", 1, true));
    assert_eq!(view.cells[0].marks.iter().collect::<Vec<_>>(), [1, 2]);
    assert_eq!(game.play(Move::Redo, &Options::default()), Ok(()));
}

#[test]
fn player_1() {
    let folder = copy_of("player-1");
    let out = finish(command("play").env("NINEFOLD_HOME", folder.path()), "options\nstats\n").exits(0).out;
    assert!(out.contains("mark-wrong      on") && out.contains("extremely easy") && !out.contains("cannot"), "{out}");
}

/// Each of the 24 fillings of the shared box leaves 12 ways to finish a grid. Half of the first grid's have the renban.
#[test]
fn model_2() {
    let rules = ninefold::catalog::variant(sample("model-2.toml").to_str().unwrap()).unwrap().rules_for(4).unwrap();
    assert_eq!(Solver::new("cp").unwrap().count(&Puzzle::empty(rules)).count(), 24 * 6 * 12);
}

#[test]
fn puzzles_2() {
    let solved = &piped("solve --unique --format json", std::fs::read(sample("puzzles-2.jsonl")).unwrap()).json()[0];
    assert_eq!(format!("{} {}", solved["solution"], solved["extra"]), "[0,2,1,2,1,0] [0]");
}
