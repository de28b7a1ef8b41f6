//! Every example in every command's help, run by a shell as a user would.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::common::command::*;
use crate::common::study::*;
use crate::common::*;

/// The examples that would take minutes or leave this machine, each with what is run in its place.
const SHORTENED: [(&str, &str); 7] = [
    ("--rating 10..12", "--rating 8..12 --count 1"),
    ("--time 10min", "--time 10min --clues 24 --count 1"),
    ("--exact --timeout 10s --format json easy", "--exact --timeout 10s --format json six"),
    ("run claims --reduced --jobs 2", "run claims --reduced --jobs 2 --shard 99999/99999 --out unfinished"),
    ("fetch royle17 &&", "fetch royle17 --help &&"),
    ("fetch royle17 top95", "fetch royle17 top95 --help"),
    ("--port 8000 --no-open", "--port 8000 --no-open --help"),
];

fn examples(command: &str, found: &mut Vec<String>) {
    let help = ninefold(&format!("{command} --help")).exits(0).out;
    let (_, listed) = help.split_once("Example").unwrap();
    // A long example is wrapped onto a line of its own.
    found.extend(
        listed
            .split("\n  ninefold ")
            .skip(1)
            .map(|rest| format!("ninefold {}", rest.split_whitespace().collect::<Vec<_>>().join(" "))),
    );
    let names = help.split_once("Commands:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
    let names = names.lines().filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").for_each(|name| examples(&format!("{command} {name}"), found));
}

#[test]
fn every_example_runs() {
    let study = Study::new("", "");
    let stand_in = |name: &str, script: &str| {
        study.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(study.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    };
    for folder in ["bin", "data/classic", ".local/share/bash-completion/completions"] {
        std::fs::create_dir_all(study.path(folder)).unwrap();
    }
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_ninefold"), study.path("bin/ninefold")).unwrap();
    ["bin/cadical", "bin/man"].into_iter().for_each(|name| stand_in(name, "cat >/dev/null"));
    stand_in("bin/squeue", "");
    // Runs each task of the array at once.
    stand_in(
        "bin/sbatch",
        r#"while [ "$1" != --array ]; do shift; done; last=${2##*-}; shift 2
        for task in $(seq "$last"); do SLURM_ARRAY_TASK_ID=$task sh "$@" >&2 || exit; done; echo 7"#,
    );
    let proper = format!("{}\n{}\n", dataset("seventeen")[0], dataset("seventeen")[1]);
    ["puzzles.txt", "my-finds.txt", "data/classic/royle17.txt"].into_iter().for_each(|name| study.write(name, &proper));
    study.write("puzzle.sdk", piped("convert --to sdk", EXAMPLE).out);
    study.write("killer.json", piped("convert --to json", dataset("killer")[0].to_string()).out);
    study.write("my-study.toml", "backends = ['cp']\nsuites = ['puzzles.txt']");
    for folder in ["before", "after"] {
        study.experiment(&format!("run my-study.toml --out {folder}")).exits(0);
    }

    study.experiment("run quick --jobs 2").exits(0);

    let (mut all, mut done) = (Vec::new(), BTreeSet::new());
    examples("", &mut all);
    assert!(
        all.len() > 45 && SHORTENED.iter().all(|(long, _)| all.iter().any(|example| example.contains(long))),
        "{all:?}"
    );
    let path = format!("{}:{}", study.path("bin").display(), std::env::var("PATH").unwrap());
    for example in all.into_iter().filter(|example| done.insert(example.clone())) {
        let mut example = SHORTENED.iter().fold(example, |example, (long, short)| example.replace(long, short));
        let mut shell = Command::new("bash");
        shell.current_dir(study.path(""));
        shell
            .env("PATH", &path)
            .env("HOME", study.path(""))
            .env("NINEFOLD_HOME", study.path("home"))
            .env("NINEFOLD_DATA", study.path("data"));
        if example.contains("run claims") {
            // These studies need the public sets. Without them only the command's words are checked.
            match std::env::var_os("NINEFOLD_DATA").filter(|folder| !folder.is_empty()) {
                Some(folder) => _ = shell.env("NINEFOLD_DATA", std::path::absolute(folder).unwrap()),
                None => example += " --help",
            }
        }
        shell.args(["-e", "-o", "pipefail", "-c", &example]);
        let ran = finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "");
        assert_eq!(ran.code, 0, "{example}\n{}", ran.err);
    }
}
