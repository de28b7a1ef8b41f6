//! Configurations set against each other puzzle by puzzle, in one measure.

use std::collections::HashMap;

use super::column::{Column, Unit};
use super::runs::grouped;
use super::significance::Effect;
use crate::experiment::{Outcome, Record};

/// A time of 0 has no logarithm, and no clock tells it from this.
const NANOSECOND: f64 = 1e-9;

/// What one run brings to a pair.
#[derive(Clone, Copy)]
struct Entry {
    /// `None` if the run cannot be compared.
    value: Option<f64>,
    timed_out: bool,
}

/// Each configuration's value of one measure on each puzzle.
pub(in crate::experiment) struct Pairing<'a> {
    pub configs: Vec<&'a str>,
    /// By configuration, and then by puzzle. `None` for a puzzle that it was not given.
    entries: Vec<Vec<Option<Entry>>>,
}

/// One configuration, A, against another, B.
#[derive(Default)]
pub(in crate::experiment) struct Pairs {
    /// The logarithm of A over B, for each puzzle on which they can be compared.
    pub logs: Vec<f64>,
    /// The pairs among those in which a timeout stands at its limit.
    pub timeouts: usize,
    /// The puzzles that both were given, and on which they cannot be compared.
    pub left_out: usize,
}

impl Pairs {
    pub fn effect(&self) -> Option<Effect> {
        Effect::of(&self.logs)
    }
}

impl<'a> Pairing<'a> {
    /// `runs` has one for each configuration and puzzle.
    pub fn new(runs: &[&'a Record], measure: &Column) -> Self {
        let mut places = HashMap::new();
        for run in runs {
            let next = places.len();
            places.entry((&run.suite, run.puzzle)).or_insert(next);
        }
        let by_puzzle = |runs: Vec<&Record>| {
            let mut entries = vec![None; places.len()];
            runs.iter().for_each(|run| entries[places[&(&run.suite, run.puzzle)]] = Some(entry(run, measure)));
            entries
        };
        let configs = grouped(runs.iter().copied(), |run| run.config.as_str()).into_iter();
        let (configs, entries) = configs.map(|(config, runs)| (config, by_puzzle(runs))).unzip();
        Self { configs, entries }
    }

    pub fn place(&self, config: &str) -> Option<usize> {
        self.configs.iter().position(|&known| known == config)
    }

    /// Compares each A with its B, by their places in `configs`. With several such `matches`, a puzzle's logarithm is
    /// its mean over those that can be compared, so that the puzzles remain the independent trials.
    pub fn pairs(&self, matches: &[[usize; 2]]) -> Pairs {
        let mut pairs = Pairs::default();
        for puzzle in 0..self.entries.first().map_or(0, Vec::len) {
            let given = || matches.iter().filter_map(|&[a, b]| self.entries[a][puzzle].zip(self.entries[b][puzzle]));
            let logs =
                || given().filter_map(|(a, b)| Some((log_ratio(a.value?, b.value?), a.timed_out || b.timed_out)));
            match logs().count() {
                0 => pairs.left_out += usize::from(given().next().is_some()),
                count => {
                    pairs.logs.push(logs().map(|(log, _)| log).sum::<f64>() / count as f64);
                    pairs.timeouts += usize::from(logs().any(|(_, timed_out)| timed_out));
                }
            }
        }
        pairs
    }
}

/// A timeout took at least its limit, so it enters a comparison of times at that. Its counters are not compared.
fn entry(run: &Record, measure: &Column) -> Entry {
    let timed_out = run.outcome == Outcome::Timeout;
    let value = if timed_out && measure.is_time_to_answer() { Some(run.limit) } else { measure.reading(run) };
    let least = if measure.unit() == Unit::Seconds { NANOSECOND } else { 0.0 };
    Entry { value: value.filter(|value| value.is_finite() && *value >= 0.0).map(|value| value.max(least)), timed_out }
}

/// A pair with a count of 0 has 1 added to both sides, which keeps its direction.
fn log_ratio(a: f64, b: f64) -> f64 {
    let (a, b) = if a == 0.0 || b == 0.0 { (a + 1.0, b + 1.0) } else { (a, b) };
    // The larger goes on top, so that a ratio and its inverse tie exactly in the test.
    if a < b { -(b / a).ln() } else { (a / b).ln() }
}
