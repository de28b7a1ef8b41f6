//! All the records of an experiment, from however many files they are in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::appender::Appender;
use super::folder::{RECORDS, keep_copy, lock_if_idle, record_files, shard_files};
use super::reading::scan;
use super::{Record, Timing};
use crate::experiment::ExperimentError;
use crate::util::sorting;
use crate::util::text::counted;

/// A record, and the place of its file in the list of those read.
type Filed = (Record, usize);

/// The records of a file, or all those of a folder, each once, by suite, timing, configuration, puzzle and repeat.
/// If no run is going on, a folder's other files are merged into its `records.csv`.
pub(in crate::experiment) fn gather(source: &Path, warnings: &mut Vec<String>) -> Result<Vec<Record>, ExperimentError> {
    let has_parts = !shard_files(source).is_empty() || record_files(source).len() > 1;
    let lock = has_parts.then(|| lock_if_idle(source)).flatten();
    let files = if source.is_dir() { record_files(source) } else { vec![source.to_owned()] };
    let mut records: Vec<Filed> = Vec::new();
    // For each file, whether it holds anything that the merged records will not.
    let mut holds_more = Vec::new();
    for (place, file) in files.iter().enumerate() {
        let tail = scan(file, &mut |record| {
            records.push((record, place));
            Ok(())
        })?;
        holds_more.push(tail.is_cut || tail.dialect.is_some_and(|dialect| dialect.has_users_columns()));
    }
    if records.is_empty() {
        return Err(ExperimentError::at(source, "there are no records here"));
    }
    sorting::sort_by(&mut records, |(a, _), (b, _)| identity(a).cmp(&identity(b)));
    records.dedup_by(|(later, place), (first, _)| {
        let is_repeat = identity(later) == identity(first);
        holds_more[*place] |= is_repeat && later != first;
        is_repeat
    });
    if lock.is_some() {
        merge(source, &files, &records, &holds_more, warnings)?;
    }
    let late = records.iter().filter(|(record, _)| record.outcome.is_answer() && record.seconds > 2.0 * record.limit);
    if let late @ 1.. = late.count() {
        let advice = "a spreadsheet may have moved a column, or dropped a decimal point";
        warnings.push(format!("{}: {} far past the time limit: {advice}", source.display(), counted(late, "answer")));
    }
    Ok(with_repeats_together(records.into_iter().map(|(record, _)| record).collect()))
}

/// Puts the runs that were added to an experiment among those that it had. Suites and configurations stay in the
/// order in which they first come.
fn with_repeats_together(records: Vec<Record>) -> Vec<Record> {
    let (mut suites, mut configs) = (HashMap::new(), HashMap::new());
    let mut keys = Vec::with_capacity(records.len());
    for (at, record) in records.iter().enumerate() {
        let (suite, config) =
            (*suites.entry(&record.suite).or_insert(at), *configs.entry(&record.config).or_insert(at));
        keys.push((suite, record.timing == Timing::Batch, config, record.puzzle, record.repeat));
    }
    let mut keyed: Vec<_> = keys.into_iter().zip(records).collect();
    sorting::sort_by_key(&mut keyed, |(key, _)| *key);
    keyed.into_iter().map(|(_, record)| record).collect()
}

/// What makes two records the same run. The number alone will not do, as a user may have joined the
/// records of several experiments in one file.
fn identity(record: &Record) -> (usize, &str, &str, usize) {
    (record.run, &record.suite, &record.config, record.puzzle)
}

/// Adds to `records.csv` what it lacks, and only then removes the shards.
fn merge(
    folder: &Path,
    files: &[PathBuf],
    records: &[Filed],
    holds_more: &[bool],
    warnings: &mut Vec<String>,
) -> Result<(), ExperimentError> {
    let (whole, shards) = (folder.join(RECORDS), shard_files(folder));
    let mut appender = Appender::open(whole.clone(), &mut |file| keep_copy(folder, file, warnings))?;
    records.iter().filter(|(_, place)| files[*place] != whole).try_for_each(|(record, _)| appender.append(record))?;
    appender.finish()?;
    for (shard, &holds_more) in files.iter().zip(holds_more).filter(|(file, _)| shards.contains(file)) {
        let kept = if holds_more { keep_copy(folder, shard, warnings) } else { Ok(()) };
        kept.and_then(|()| std::fs::remove_file(shard)).map_err(|error| ExperimentError::at(shard, error))?;
    }
    Ok(())
}
