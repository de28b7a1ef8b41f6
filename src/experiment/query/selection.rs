//! The runs that a figure, a table or a comparison is made from.

use std::borrow::Cow;
use std::collections::HashSet;

use super::column::Column;
use super::filter::Condition;
use super::runs::{configs, merge_repeats};
use crate::experiment::{Record, Timing};

/// The records that meet every filter.
pub(in crate::experiment) fn filtered<'a>(all: &[&'a Record], filters: &[String]) -> Result<Vec<&'a Record>, String> {
    let mut runs = all.to_vec();
    filters.iter().try_for_each(|filter| Condition::parse(filter)?.apply(all, &mut runs))?;
    Ok(runs)
}

/// A run for each configuration and puzzle that meets the filters, or for each repeat if one of the `columns` tells
/// those apart. Times in batches are taken only if the filters leave no others.
pub(in crate::experiment) fn select<'a>(
    all: &[&'a Record],
    filters: &[String],
    columns: &[&Column],
) -> Result<Vec<Cow<'a, Record>>, String> {
    let runs = filtered(all, filters)?;
    if runs.is_empty() {
        return Err(format!("no run has {}", filters.join(" and ")));
    }
    let timing = if runs.iter().any(|run| run.timing == Timing::Latency) { Timing::Latency } else { Timing::Batch };
    if columns.iter().any(|column| column.is_of_repeats()) {
        return Ok(runs.into_iter().filter(|run| run.timing == timing).map(Cow::Borrowed).collect());
    }
    Ok(merge_repeats(&runs, timing))
}

/// The runs that have a reading of `measure`. A configuration that does not keep it is left out whole, with a warning,
/// or its timeouts alone would stand for it.
pub(in crate::experiment) fn measured<'a>(
    runs: &[&'a Record],
    measure: &Column,
    warnings: &mut Vec<String>,
) -> Result<Vec<&'a Record>, String> {
    let keeps_it = |run: &&&Record| measure.number(run).is_some();
    let keepers: HashSet<_> = runs.iter().filter(keeps_it).map(|run| run.config.as_str()).collect();
    let answerers: HashSet<_> =
        runs.iter().filter(|run| run.outcome.is_answer()).map(|run| run.config.as_str()).collect();
    // One that never answered may have been stopped before it could say.
    let lacks_it = |config: &str| !keepers.contains(config) && answerers.contains(config);
    let read: Vec<_> =
        runs.iter().copied().filter(|run| !lacks_it(&run.config) && measure.reading(run).is_some()).collect();
    if read.is_empty() {
        return Err(format!("none of these runs has `{}`", measure.name));
    }
    let shown = configs(&read);
    let lacking = configs(runs).into_iter().filter(|config| !shown.contains(config));
    warnings.extend(lacking.map(|config| format!("`{config}` has no `{}`, and is left out", measure.name)));
    Ok(read)
}
