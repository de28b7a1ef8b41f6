//! Records drawn together: by puzzle, by suite and by group.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::statistics::Sample;
use crate::experiment::{Outcome, Record, Timing};
use crate::util::sorting;

/// A suite with more groups than this must be grouped by some measure, and not by grades. It is summed
/// up only as a whole.
const MOST_GROUPS: usize = 100;

/// The items with each key, in order of first appearance.
pub(in crate::experiment) fn grouped<T, K: Hash + Eq + Clone>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

/// The runs of a suite, or of one group in it.
pub(in crate::experiment) struct Part<'a> {
    pub suite: &'a str,
    pub group: Option<&'a str>,
    pub runs: Vec<&'a Record>,
}

impl Part<'_> {
    /// Whether this is a group of the suite `other`.
    #[cfg(feature = "plots")]
    pub fn is_within(&self, other: &Self) -> bool {
        self.suite == other.suite && self.group.is_some() && other.group.is_none()
    }
}

/// Where a group stands, if it is a number or one of the usual names of grades.
pub(in crate::experiment) fn place_of_grade(group: &str) -> Option<f64> {
    const GRADES: [&str; 9] =
        ["beginner", "simple", "easy", "medium", "intermediate", "hard", "expert", "diabolical", "evil"];
    let grade = || GRADES.iter().position(|grade| group.eq_ignore_ascii_case(grade)).map(|place| place as f64);
    group.parse().ok().filter(|number: &f64| number.is_finite()).or_else(grade)
}

/// Each suite as a whole, and then each of its groups: by their places, or as they come.
pub(in crate::experiment) fn parts<'a>(runs: &[&'a Record]) -> Vec<Part<'a>> {
    let rank = |group: &str| place_of_grade(group).unwrap_or(f64::INFINITY);
    let mut parts = Vec::new();
    for (suite, runs) in grouped(runs.iter().copied(), |run| run.suite.as_str()) {
        let mut groups = grouped(runs.iter().copied().filter(|run| !run.group.is_empty()), |run| run.group.as_str());
        if groups.len() > MOST_GROUPS {
            groups.clear();
        }
        sorting::sort_by(&mut groups, |a, b| rank(a.0).total_cmp(&rank(b.0)));
        parts.push(Part { suite, group: None, runs });
        parts.extend(groups.into_iter().map(|(group, runs)| Part { suite, group: Some(group), runs }));
    }
    parts
}

/// Stands for any measure of a run that timed out. It ranks above every number.
pub(in crate::experiment) const TIMED_OUT: f64 = f64::INFINITY;
/// Stands for any measure of a run that gave up or failed, which more time would not have helped. In a [`Sample`] it
/// ranks above [`TIMED_OUT`].
pub(in crate::experiment) const NO_ANSWER: f64 = f64::NAN;

/// The `value` of a run that answered, or what stands for it if the run did not.
pub(in crate::experiment) fn if_answered(record: &Record, value: Option<f64>) -> Option<f64> {
    match record.outcome {
        outcome if outcome.is_answer() => value,
        Outcome::Timeout => Some(TIMED_OUT),
        _ => Some(NO_ANSWER),
    }
}

/// The time that a run took to answer.
pub(in crate::experiment) fn time(record: &Record) -> f64 {
    if_answered(record, Some(record.seconds)).unwrap_or(NO_ANSWER)
}

/// The times of the runs that were not refused, if there are any.
pub(in crate::experiment) fn sample_of_times(runs: &[&Record]) -> Option<Sample> {
    Sample::new(runs.iter().filter(|run| run.outcome != Outcome::Unsupported).map(|run| time(run)))
}

/// One record for each configuration and puzzle of a timing, with the median of each measure over the repeats.
/// The repeats of a puzzle are next to each other in `records`.
pub(in crate::experiment) fn merge_repeats<'a>(records: &[&'a Record], timing: Timing) -> Vec<Cow<'a, Record>> {
    let are_repeats = |a: &&Record, b: &&Record| {
        (a.puzzle, a.timing, &a.config, &a.suite) == (b.puzzle, b.timing, &b.config, &b.suite)
    };
    let merged = |repeats: &[&'a Record]| match repeats {
        [only] => Cow::Borrowed(*only),
        _ => Cow::Owned(merged(repeats)),
    };
    records.chunk_by(are_repeats).filter(|repeats| repeats[0].timing == timing).map(merged).collect()
}

pub(in crate::experiment) fn borrowed<'a>(merged: &'a [Cow<'_, Record>]) -> Vec<&'a Record> {
    merged.iter().map(AsRef::as_ref).collect()
}

/// It has the outcome of the middle repeat; of two, the slower. A fault in any repeat is never outvoted.
fn merged(repeats: &[&Record]) -> Record {
    let mut runs = repeats.to_vec();
    sorting::sort_by(&mut runs, |a, b| time(a).total_cmp(&time(b)));
    let middle = runs.iter().copied().find(|run| run.outcome.is_fault()).unwrap_or(runs[runs.len() / 2]);
    let mean_penalised = Sample::new(runs.iter().map(|run| run.penalised())).map(|times| times.mean());
    let mut record = Record { mean_penalised, ..middle.clone() };
    if !middle.outcome.is_answer() {
        return record;
    }
    let median = |value: &dyn Fn(&Record) -> Option<f64>| {
        let values = Sample::new(runs.iter().filter_map(|run| if_answered(run, value(run))));
        values.map(|values| values.quantile(0.5)).filter(|median| median.is_finite())
    };
    record.seconds = median(&|run| Some(run.seconds)).unwrap_or(middle.seconds);
    record.cpu_seconds = median(&|run| run.cpu_seconds);
    if runs.iter().any(|run| run.metrics != middle.metrics) {
        let medians = middle.each_metric().map(|(name, own)| (name, median(&|run| run.metric(name)).unwrap_or(own)));
        record.metrics = Record::pack_metrics(medians);
    }
    record
}

/// The name of every metric, in order of first appearance.
pub(in crate::experiment) fn metric_names<'a>(records: &[&'a Record]) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    records
        .iter()
        .flat_map(|record| record.each_metric())
        .map(|(name, _)| name)
        .filter(|name| seen.insert(*name))
        .collect()
}

/// Each configuration, in order of first appearance.
pub(in crate::experiment) fn configs<'a>(records: &[&'a Record]) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    records.iter().map(|record| record.config.as_str()).filter(|config| seen.insert(*config)).collect()
}
