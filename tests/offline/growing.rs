//! Experiments that grow after they have finished, and the puzzles behind their records.

use std::collections::HashSet;

use ninefold::experiment::{Record, Timing};

use crate::common::command::*;
use crate::common::study::*;
use crate::common::*;

const SMALL: &str =
    "backends = ['cp', { spec = 'dlx', sample = 2 }]\nsuites = [{ input = 'minimal', first = 5 }]\nrepeats = 2";
const GROWN: &str =
    "backends = ['backtrack:values=random', { spec = 'dlx', sample = 4 }, 'cp']\nrepeats = 3\nthroughput = true
    suites = [{ sweep = { from = 30, to = 31, each = 2 } }, { input = 'minimal', first = 5 }]";

/// All that a run is known by, and what its seed makes of it.
fn work(study: &Study) -> HashSet<String> {
    let work = |run: &Record| {
        let metrics = if run.timing == Timing::Latency { &run.metrics } else { "" };
        format!("{:?}", (&run.suite, &run.config, run.puzzle, run.repeat, run.timing, run.seed, metrics))
    };
    study.records().iter().map(work).collect()
}

#[test]
fn only_the_new_runs_are_made_and_old_records_stay_as_they_are() {
    let (study, _) = Study::ran(SMALL, "");
    let before = study.file("records.csv");
    study.write("study.toml", GROWN);
    study.run("").exits(0).says("14 of 156 runs had been made already");
    let numbers: HashSet<_> = study.records().iter().map(|run| run.run).collect();
    assert!(study.file("records.csv").starts_with(&before) && numbers.len() == 156 && study.records().len() == 156);
    assert_eq!(work(&study), work(&Study::ran(GROWN, "").0));
    assert!(study.summary("cp")["puzzles"] == "5" && study.file("summary.md").contains("median of 3 runs"));
    assert!(study.file("manifest.toml").starts_with("format = 2"), "an earlier release would number the runs wrongly");
    let grown = study.file("records.csv");
    study.run("--jobs 2").exits(0).says("156 of 156 runs had been made already");
    assert!(study.file("records.csv") == grown && study.file("manifest.toml").matches("[[hosts]]").count() == 1);
}

#[test]
fn an_unfinished_experiment_grows_in_shards() {
    let study = Study::new(SMALL, "");
    study.run("--shard 1/2").exits(0);
    study.write("study.toml", SMALL.replace("repeats = 2", "repeats = 3"));
    study.run("--shard 2/3").exits(0);
    study.write("study.toml", GROWN);
    ["1/2", "2/2"].iter().for_each(|shard| drop(study.run(&format!("--shard {shard}")).exits(0)));
    assert!(!study.experiment("report out").exits(0).err.contains("unfinished"));
    assert_eq!((study.records().len(), work(&study)), (156, work(&Study::ran(GROWN, "").0)));
}

#[test]
fn a_spec_that_loses_or_alters_runs_is_refused() {
    let named = SMALL.replace("'cp'", "{ name = 'mine', spec = 'cp' }");
    let (study, _) = Study::ran(&named, "");
    for (old, new, complaint) in [
        ("repeats = 2", "repeats = 1", "`repeats` was 2, and is now 1"),
        ("{ name = 'mine', spec = 'cp' }, ", "", "`mine` is no longer in it"),
        ("spec = 'cp'", "spec = 'sat'", "`mine` has other settings now"),
        ("sample = 2", "sample = 1", "`dlx` has other settings now"),
        ("first = 5", "first = 6", "`minimal` has other settings now"),
    ] {
        study.write("study.toml", named.replace(old, new));
        study.run("").exits(2).says(complaint);
    }
}

#[test]
fn a_sample_can_be_of_each_group_and_another_set_can_be_left_out() {
    let minimal = dataset("minimal");
    let set: String = minimal[..30]
        .iter()
        .enumerate()
        .map(|(at, puzzle)| format!("{puzzle} level={}\n", if at < 4 { "rare" } else { "common" }))
        .collect();
    let spec = "backends = ['cp', { spec = 'dlx', sample = 1 }]
        suites = [{ input = 'set.txt', group_by = 'level', sample = 3, per_group = true, except = 'seen.txt' }]";
    let study = Study::new(spec, &set);
    study.write("seen.txt", format!("{}\n{}\n", minimal[0], minimal[2].shuffled(5).unwrap()));
    study.run("").exits(0);
    let records = study.records();
    let taken = |config, group| {
        records
            .iter()
            .filter(|run| run.config == config && run.group == group)
            .map(|run| run.puzzle)
            .collect::<Vec<_>>()
    };
    assert_eq!(taken("cp", "rare"), [2, 4]);
    assert_eq!(
        [("cp", "common"), ("dlx", "common"), ("dlx", "rare")].map(|(config, group)| taken(config, group).len()),
        [3, 1, 1]
    );
    let without = |ids| {
        Study::ran(
            &format!("backends = ['cp']\nsuites = [{{ input = 'set.txt', except_ids = {ids} }}]"),
            &format!("id,puzzle\n7,{EXAMPLE}\nb,{HARD}\n"),
        )
    };
    assert_eq!(without("[7]").0.records().iter().map(|run| (run.puzzle, &*run.id)).collect::<Vec<_>>(), [(2, "b")]);
    without("['c']").1.exits(2).says("the id of none of its puzzles");
    Study::ran("backends = ['cp']\nsuites = [{ input = 'easy', per_group = true }]", "")
        .1
        .exits(2)
        .says("needs `groups` or `group_by`");
}

#[test]
fn the_puzzles_behind_timeouts_come_back_from_any_folder() {
    let spec = "task = 'count'\nbackends = ['cp', 'dlx']\ntimeout = '500ms'\nwarm_up = false
        suites = [{ sweep = { from = 5, to = 81, step = 76, each = 1 } }, { input = 'set.txt', variants = ['diagonal'] }]";
    let (study, _) = Study::ran(spec, &format!("mine {EXAMPLE}"));
    let elsewhere = |flags: &str| finish(command(&format!("experiment puzzles {flags}")).arg(study.path("out")), "");
    let hard = elsewhere("--outcome timeout").exits(0);
    assert_eq!(hard.lines().iter().map(|line| puzzle(line).clues()).collect::<Vec<_>>(), [5]);
    let all = elsewhere("--format json").exits(0).json();
    assert!(all.len() == 3 && all[2]["id"] == "mine" && all[2]["suite"] == "set" && all[2]["rules"].is_array());
    assert!(elsewhere("--outcome crashed").exits(0).out.is_empty());
    elsewhere("--outcome slow").exits(2).says("no outcome is `slow`");
    study.write("set.txt", GENEROUS);
    elsewhere("").exits(2).says("its puzzles have changed");
}

#[test]
fn a_shuffled_or_generated_puzzle_comes_back_as_it_was_met() {
    let (study, _) =
        Study::ran("backends = ['backtrack']\nrepeats = 3\nequivalent_forms = true\nsuites = ['set.txt']", HARD);
    let solved = piped("solve --backend backtrack --format json", study.experiment("puzzles out").exits(0).out).json();
    let nodes: Vec<_> = solved.iter().map(|answer| answer["counters"]["nodes"].as_f64()).collect();
    assert_eq!(nodes, study.records().iter().map(|run| run.metric("nodes")).collect::<Vec<_>>());
    let (study, _) = Study::ran("task = 'generate'\nsuites = [{ sweep = { to = 0, each = 4 } }]", "");
    let clues: Vec<_> =
        study.experiment("puzzles out").exits(0).lines().iter().map(|line| Some(puzzle(line).clues() as f64)).collect();
    assert_eq!(clues, study.records().iter().map(|run| run.metric("givens")).collect::<Vec<_>>());
}
