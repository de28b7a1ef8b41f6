//! The configurations side by side, on the puzzles that all of them were given.

use std::collections::HashMap;

use crate::experiment::Record;
use crate::experiment::query::runs::{NO_ANSWER, grouped};
use crate::util::sorting;

pub(super) struct Contest<'a> {
    pub configs: Vec<&'a str>,
    /// For each configuration, its run of each puzzle.
    pub runs: Vec<Vec<&'a Record>>,
}

impl<'a> Contest<'a> {
    /// `None` unless at least two configurations share a puzzle.
    pub fn new(runs: &[&'a Record]) -> Option<Self> {
        let (configs, runs): (Vec<_>, Vec<_>) = on_common_puzzles(runs.iter().copied()).into_iter().unzip();
        (configs.len() > 1 && !runs[0].is_empty()).then_some(Self { configs, runs })
    }

    pub fn puzzles(&self) -> usize {
        self.runs[0].len()
    }

    /// The virtual best solver: for each puzzle, the least `cost` of any configuration.
    pub fn best(&self, cost: impl Fn(&Record) -> f64) -> Vec<f64> {
        (0..self.puzzles()).map(|at| self.runs.iter().map(|runs| cost(runs[at])).fold(NO_ANSWER, f64::min)).collect()
    }
}

/// Each configuration among `runs`, with its run of each puzzle that they all have a run of.
pub(super) fn on_common_puzzles<'a>(runs: impl Iterator<Item = &'a Record>) -> Vec<(&'a str, Vec<&'a Record>)> {
    let mut configs = grouped(runs, |run| run.config.as_str());
    let key = |run: &'a Record| (run.suite.as_str(), run.puzzle);
    // How many configurations have a run of each puzzle.
    let mut takers = HashMap::new();
    for (_, runs) in &mut configs {
        sorting::sort_by_key(runs, |run| key(run));
        runs.dedup_by_key(|run| key(run));
        runs.iter().for_each(|run| *takers.entry(key(run)).or_insert(0) += 1);
    }
    let everyone = configs.len();
    configs.iter_mut().for_each(|(_, runs)| runs.retain(|run| takers[&key(run)] == everyone));
    configs
}
