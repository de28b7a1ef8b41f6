//! The tables beside the summary: throughput, and how our grades follow published ones.

use super::section::Section;
use crate::experiment::query::runs::{grouped, place_of_grade};
use crate::experiment::query::statistics::{correlation_interval, rank_correlation};
use crate::experiment::{Outcome, Record, Task, Timing};
use crate::io::format::table::{Table, Value};

/// The metrics of the grade task that rise with difficulty.
pub(super) const GRADES: [&str; 4] = ["scheme", "rating", "level", "human_score"];

/// What one configuration did with a suite in batches.
pub(super) struct Throughput<'a> {
    pub suite: &'a str,
    pub config: &'a str,
    pub runs: usize,
    answered: usize,
    seconds: f64,
}

impl Throughput<'_> {
    pub fn each_second(&self) -> f64 {
        self.answered as f64 / self.seconds.max(1e-9)
    }
}

pub(super) fn throughputs(records: &[Record]) -> Vec<Throughput<'_>> {
    let batched = records.iter().filter(|run| run.timing == Timing::Batch && run.outcome != Outcome::Unsupported);
    let measure = |((suite, config), runs): (_, Vec<&Record>)| Throughput {
        suite,
        config,
        runs: runs.len(),
        answered: runs.iter().filter(|run| run.outcome.is_answer()).count(),
        seconds: runs.iter().map(|run| run.seconds).sum(),
    };
    grouped(batched, |run| (run.suite.as_str(), run.config.as_str())).into_iter().map(measure).collect()
}

pub(super) fn throughput(batches: &[Throughput<'_>]) -> Option<Section> {
    let mut table = Table::new(&["suite", "backend", "runs", "answered", "total", "each_second"]);
    table.rows.extend(batches.iter().map(|batch| {
        let counts = [batch.suite.into(), batch.config.into(), batch.runs.into(), batch.answered.into()];
        counts.into_iter().chain([Value::Seconds(batch.seconds), Value::Number(batch.each_second())]).collect()
    }));
    let legend = "Puzzles are given many at a time, to one prepared search. each_second is the answers over the total \
        time, which includes that of runs with no answer.";
    (!batches.is_empty()).then(|| Section::new("throughput", "Throughput in batches", legend, table))
}

/// The graded puzzles of each suite and configuration whose groups have an order, each with its group's place.
pub(super) fn ordered_groups<'a>(runs: &[&'a Record]) -> Vec<Vec<(f64, &'a Record)>> {
    let graded = runs.iter().copied().filter(|run| run.task == Task::Grade && run.outcome == Outcome::Unique);
    let placed = graded.filter_map(|run| Some((place_of_grade(&run.group)?, run)));
    let suites =
        grouped(placed, |(_, run)| (run.suite.as_str(), run.config.as_str())).into_iter().map(|(_, runs)| runs);
    suites.filter(|runs| runs.iter().any(|(place, _)| *place != runs[0].0)).collect()
}

/// The rank correlation of a metric with the places of the puzzles' groups, and the number of puzzles that have it.
pub(super) fn correlation(runs: &[(f64, &Record)], metric: &str) -> Option<(f64, usize)> {
    let pairs: Vec<_> = runs.iter().filter_map(|(place, run)| Some([*place, run.exact_metric(metric)?])).collect();
    Some((rank_correlation(&pairs)?, pairs.len()))
}

pub(super) fn correlations(runs: &[&Record]) -> Option<Section> {
    let metrics = || GRADES.into_iter().chain(["givens"]);
    let with_interval = |(strength, pairs)| {
        Value::Number(strength).within(correlation_interval(strength, pairs).map(|ends| ends.map(Value::Number)))
    };
    let mut table = Table::new(&["suite", "config", "puzzles"].into_iter().chain(metrics()).collect::<Vec<_>>());
    table.rows.extend(ordered_groups(runs).iter().map(|runs| {
        let names = [runs[0].1.suite.as_str().into(), runs[0].1.config.as_str().into(), runs.len().into()];
        names.into_iter().chain(metrics().map(|metric| correlation(runs, metric).map(with_interval).into())).collect()
    }));
    let legend = "Spearman's rank correlation of each measure with the suite's own groups, and its 95% interval. \
        scheme is the place of the weakest scheme that solves a puzzle.";
    (!table.rows.is_empty()).then(|| Section::new("correlations", "Against the published grades", legend, table))
}
