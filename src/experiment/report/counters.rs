//! The table of the backends' own measures of work, such as nodes.

use super::contest::on_common_puzzles;
use super::section::Section;
use crate::experiment::Record;
use crate::experiment::query::runs::{Part, metric_names, parts};
use crate::experiment::query::statistics::Sample;
use crate::io::format::table::{Table, Value};

/// An outside program can name any number of counters, and a table has room for only so many.
const MOST_COUNTERS: usize = 24;
/// A time, which the summary has.
const NOT_A_COUNTER: &str = "startup";

/// `None` unless the runs solve or count, and some backend keeps a counter.
pub(super) fn of(all: &[&Record]) -> Option<Section> {
    let is_counter = |name: &&str| *name != NOT_A_COUNTER && all[0].task.is_solving();
    let names: Vec<_> = metric_names(all).into_iter().filter(is_counter).take(MOST_COUNTERS).collect();
    if names.is_empty() {
        return None;
    }
    let mut table = Table::new(&[&["suite", "group", "backend", "puzzles"], &names[..]].concat());
    for Part { suite, group, runs } in parts(all) {
        for (config, runs) in on_common_puzzles(runs.into_iter().filter(|run| run.outcome.is_answer())) {
            let mut row = vec![suite.into(), group.into(), config.into(), runs.len().into()];
            row.extend(names.iter().map(|name| Value::from(median(&runs, name))));
            table.rows.push(row);
        }
    }
    let legend = "The median of each counter, rounded. A run that was cut short says little of the work needed, so the medians \
        are over the puzzles of a suite that every backend in its rows answered.";
    (!table.rows.is_empty()).then(|| Section::new("counters", "Work", legend, table.without_empty_columns()))
}

/// Some statistics of outside solvers are fractions, which are not rounded.
fn median(runs: &[&Record], counter: &str) -> Option<Value> {
    let values = || runs.iter().filter_map(|run| run.metric(counter));
    let median = Sample::new(values())?.quantile(0.5);
    // The median of an even number of repeats may end in a half.
    let is_count = values().all(|value| value >= 0.0 && (2.0 * value).fract() == 0.0);
    Some(if is_count { Value::Count(median.round() as u64) } else { Value::Amount(median) })
}
