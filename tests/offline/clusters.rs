//! What is asked of Slurm, seen by scripts that stand in for it. `tests/campaigns_outside.rs` has the real one.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;

use crate::common::command::*;
use crate::common::study::*;
use crate::common::*;

/// A study whose `squeue` and `sbatch` note their arguments, and then run these scripts.
fn cluster(settings: &str, squeue: &str, sbatch: &str) -> Study {
    let study = Study::new(&format!("{settings}\nbackends = ['cp']\nsuites = ['set.txt']"), EXAMPLE);
    std::fs::create_dir(study.path("bin")).unwrap();
    for (name, script) in [("squeue", squeue), ("sbatch", sbatch)] {
        study.write(
            &format!("bin/{name}"),
            format!("#!/bin/sh\necho \"$* $SQUEUE_PARTITION\" >>{name}.log\n{script}\n"),
        );
        std::fs::set_permissions(study.path("bin").join(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    study
}

fn submit(study: &Study, flags: &str) -> Ran {
    let path = format!("{}:{}", study.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = study.command(&format!("submit study.toml --out out --shards 1 {flags}"));
    finish(command.env("PATH", path).env("SQUEUE_PARTITION", "mine"), "")
}

fn last_call(study: &Study, program: &str) -> String {
    std::fs::read_to_string(study.path(&format!("{program}.log"))).unwrap().lines().last().unwrap().to_owned()
}

#[test]
fn the_queue_is_asked_about_every_partition_whatever_the_users_settings() {
    let study = cluster("", "echo 1", "");
    submit(&study, "").exits(0).says("0 shards sent, and 1 in the queue");
    assert!(last_call(&study, "squeue").starts_with("--all ") && !last_call(&study, "squeue").contains("mine"));
}

#[test]
fn the_array_has_the_memory_of_the_spec_and_the_users_throttle() {
    let study = cluster("memory = '1GiB'", "", "echo 7");
    for (flags, wanted, unwanted) in [
        ("--jobs 2", "--mem=2560M", "1-1%"),
        ("-- --mem-per-cpu=3G", "--mem-per-cpu=3G", "--mem="),
        ("-- --array=1-99%4", "--array 1-1%4 ", "--array 1-99"),
        ("-- -a %2", "--array 1-1%2 ", "%4"),
    ] {
        submit(&study, flags).exits(0);
        let call = last_call(&study, "sbatch");
        assert!(call.contains(wanted) && !call.contains(unwanted), "{call}");
    }
    let study = cluster(
        "",
        "",
        "case $* in *--mem*) echo 'Memory specification can not be satisfied' >&2; exit 1;; esac; echo 7",
    );
    assert_eq!(submit(&study, "").exits(0).says("no node offers --mem=4608M").out, "7\n");
}

#[test]
fn waiting_survives_a_poll_that_fails() {
    let squeue = "if [ $(wc -l <squeue.log) = 2 ]; then echo 'Socket timed out' >&2; exit 1; fi";
    let study = cluster(
        "",
        squeue,
        r#"while [ "$1" != --array ]; do shift; done; shift 2; SLURM_ARRAY_TASK_ID=1 sh "$@"; echo 7"#,
    );
    submit(&study, "--wait").exits(0).says("Socket timed out; still waiting");
    study.has_each_run_once(1);
}
