//! An experiment in a folder of its own.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use ninefold::experiment::{Record, read_records};

use super::command::*;

/// The columns that every file of records has.
pub const HEADER: &str = "format,run,suite,puzzle,id,side,clues,group,task,timing,config,used,repeat,seed,limit,outcome,seconds,solutions,metrics,note\n";

pub struct Study(tempfile::TempDir);

impl Study {
    /// `set` is put beside the spec, as `set.txt`.
    pub fn new(spec: &str, set: &str) -> Self {
        let study = Self(tempfile::Builder::new().prefix("a 100% $tudy's ").tempdir().unwrap());
        study.write("study.toml", spec);
        study.write("set.txt", set);
        study
    }

    /// Records in `out`, from `suite config puzzle clues outcome seconds metrics` for each, with a limit of 10 s.
    pub fn of_records(runs: &[impl AsRef<str>]) -> Self {
        let row = |(run, text): (usize, &str)| {
            let words: Vec<_> = text.split(' ').chain([""]).collect();
            let [suite, config, puzzle, clues, outcome, seconds, metrics, ..] = words[..] else { panic!("{text}") };
            format!(
                "1,{run},{suite},{puzzle},,9,{clues},,first,latency,\"{config}\",\"{config}\",1,0,10,{outcome},{seconds},1,{metrics},\n"
            )
        };
        let study = Self::new("", "");
        std::fs::create_dir(study.path("out")).unwrap();
        study.write(
            "out/records.csv",
            HEADER.to_owned() + &runs.iter().map(AsRef::as_ref).enumerate().map(row).collect::<String>(),
        );
        study
    }

    pub fn ran(spec: &str, set: &str) -> (Self, Ran) {
        let study = Self::new(spec, set);
        let ran = study.run("");
        (study, ran)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// `ninefold experiment ...`, in the study's folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(&format!("experiment {arguments}"));
        command.current_dir(self.0.path());
        command
    }

    pub fn experiment(&self, arguments: &str) -> Ran {
        finish(&mut self.command(arguments), "")
    }

    pub fn run(&self, flags: &str) -> Ran {
        self.experiment(&format!("run study.toml --out out {flags}"))
    }

    /// By configuration, suite, puzzle and repeat.
    pub fn records(&self) -> Vec<Record> {
        let mut records = read_records(self.path("out/records.csv")).unwrap();
        records.sort_by_key(|record| (record.config.clone(), record.suite.clone(), record.run));
        records
    }

    /// A file of the results, or nothing.
    pub fn file(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path("out").join(name)).unwrap_or_default()).into_owned()
    }

    /// A row of the summary, from column to value.
    pub fn summary(&self, config: &str) -> std::collections::HashMap<String, String> {
        let mut table = csv::Reader::from_path(self.path("out/summary.csv")).unwrap();
        let mut rows = table.deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap);
        rows.find(|row| row["backend"] == config).unwrap()
    }

    #[track_caller]
    pub fn has_each_run_once(&self, runs: usize) {
        let mut numbers: Vec<_> = self.records().iter().map(|record| record.run).collect();
        numbers.sort();
        assert_eq!(numbers, (0..runs).collect::<Vec<_>>());
        assert!(self.records().iter().all(|record| !record.outcome.is_fault()));
    }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
