//! `play` as a dialogue, and the data folder.

use std::io::{BufRead, BufReader, Write};

use crate::common::command::*;
use crate::common::*;

const NEARLY_DONE: &str = "12343412214343..";

struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, arguments: &str, typed: &str) -> Ran {
        finish(command(&format!("play {arguments}")).env("NINEFOLD_HOME", self.0.path()).current_dir(&self.0), typed)
    }

    #[track_caller]
    fn shows(&self, arguments: &str, typed: &str, texts: &[&str]) -> String {
        let out = self.run(arguments, typed).exits(0).out;
        texts.iter().for_each(|text| assert!(out.contains(text), "no `{text}` in:\n{out}"));
        out
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }
}

#[test]
fn a_game_ends_with_its_score_which_is_recorded_once() {
    let home = Home::new();
    let refusals = ["r1c1 is a given", "outside the 4x4 grid", "from 1 to 4, not 7", "each from 1", "or `help`"];
    home.shows(NEARLY_DONE, "1 1 2\n5 5 1\n4 3 7\n0 1 1\nwhat\n", &refusals);
    let said = ["Invalid move: 3 at r4c2 and r4c3", "[3]", "with 1 mistake and 0 hints. Score: ", "A new high score!"];
    home.shows("", "4 3 3\nr4c3=2\n441\n", &said);
    assert!(!home.shows(NEARLY_DONE, "4,3,2\n4 4 1\n", &["0 mistakes"]).contains("high score"));
    let table = home.shows(NEARLY_DONE, "stats\n", &["Best time"]);
    let row: Vec<_> = table.lines().rfind(|line| line.starts_with("4x4")).unwrap().split_whitespace().collect();
    assert_eq!(row[..5], ["4x4", "extremely", "easy", "1", "1"]);
}

#[test]
fn a_killed_game_goes_on_from_its_last_move() {
    let home = Home::new();
    let mut child = command(&format!("play {EXAMPLE}")).env("NINEFOLD_HOME", home.0.path()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"1 3 8\n").unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap().contains("| 2 5 8 |")));
    child.kill().unwrap();
    child.wait().unwrap();
    home.shows("", "", &["| 2 5 8 |", "The game is saved"]);
}

#[test]
fn saves_keep_any_name_and_no_game_is_lost() {
    let home = Home::new();
    home.shows(EXAMPLE, "1 3 8\nsave ../Nul é\nsave ../nul é\nsaves\n", &["../Nul é: 9x9, easy", "../nul é: 9x9"]);
    home.shows(GENEROUS, "save ../Nul é\n", &["saved as previous", "another puzzle is saved as"]);
    home.shows("--load previous", "delete ../nul é\nload ../nul é\n", &["| 2 5 8 |", "no game is saved as"]);
    home.run("--load missing", "").exits(2).says("no game is saved as `missing`");
}

#[test]
fn every_unfinished_game_is_kept_with_its_date_and_progress() {
    let home = Home::new();
    home.shows(EXAMPLE, "1 3 8\n", &[]);
    home.shows(GENEROUS, "1 1 8\n1 2 6\n", &[]);
    let listed = ["previous: 9x9", "2 of 46 cells filled, saved 20", "previous-2: 9x9", "1 of 53 cells filled", " UTC"];
    home.shows(NEARLY_DONE, "saves\n", &listed);
    // To go back and forth between two games makes no more copies.
    assert!(!home.shows("", "4 3 2\nload previous\nload previous\nload previous\nsaves\n", &[]).contains("previous-3"));
}

#[test]
fn a_game_is_counted_once_it_is_touched() {
    let home = Home::new();
    assert!(!home.shows(NEARLY_DONE, "check\nstats\n", &["Best time"]).lines().any(|line| line.starts_with("4x4 ")));
    assert!(home.shows("", "4 3 2\nstats\n", &[]).lines().any(|line| line.starts_with("4x4 ")));
}

#[test]
fn damaged_files_are_reported_and_kept() {
    let home = Home::new();
    for name in ["game-autosave.json", "game-mine.json", "player.json"] {
        std::fs::write(home.path(name), b"{\"format\": 1, \xff").unwrap();
    }
    home.shows("", "load mine\n", &["is kept as", "game-autosave.damaged-1", "player.damaged-1", "left as it is"]);
    for name in ["game-autosave.damaged-1", "game-mine.json", "player.damaged-1"] {
        assert_eq!(std::fs::read(home.path(name)).unwrap(), b"{\"format\": 1, \xff");
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_the_game_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let out = finish(command(&format!("play {NEARLY_DONE}")).env("NINEFOLD_HOME", file.path()), "4 3 2\n").exits(0).out;
    assert!(out.contains("was not saved") && out.contains("| 2 . |") && !out.contains("The game is saved"), "{out}");
}

#[test]
fn puzzles_do_not_repeat() {
    let home = Home::new();
    std::fs::write(home.path("set.txt"), format!("{EXAMPLE}\n{TWO_SOLUTIONS}\n{GENEROUS}\n")).unwrap();
    assert_ne!(home.shows("set.txt --seed 1", "", &[]), home.shows("set.txt --seed 1", "", &[]));
    home.run("set.txt", "").exits(2).says("more than one solution");
    std::fs::write(home.path("set.txt"), format!("{EXAMPLE}\n{GENEROUS}\n")).unwrap();
    home.run("set.txt", "").exits(2).says("all 2 puzzles have been played");
    let new = |home: &Home| home.shows("--size 6 --variant killer --seed 1", "", &["6x6 killer cage, easy"]);
    let first = new(&home);
    assert!(first != new(&home) && first == new(&Home::new()));
}

#[test]
fn options_last_and_a_pause_hides_the_board() {
    let home = Home::new();
    home.shows(EXAMPLE, "set mark-wrong on\nset colour on\npause\n", &["`colour` is not an option"]);
    assert!(!home.shows("", "1 3 6\nmarks\n", &["Paused at", "the game is paused"]).contains('|'));
    home.shows("", "resume\nmark 2 1 3\nmark 2 1 6\npause\n", &["(36)"]);
    home.shows("", "resume\n1 3 6\nanswer\n", &["[6]", "The answer was shown. Score: 0."]);
}
