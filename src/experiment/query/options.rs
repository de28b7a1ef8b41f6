//! The options of a configuration, read back from its records.

use crate::backend::AUTO;
use crate::experiment::Record;

/// A run's configuration, spelled out. The choice that `auto` made is no option of the user's.
fn words(record: &Record) -> impl Iterator<Item = &str> {
    let spelled_out = if record.used.is_empty() || record.config == AUTO { &record.config } else { &record.used };
    spelled_out.split([':', ',', ' '])
}

/// Each option's name and value.
pub(in crate::experiment) fn options(record: &Record) -> impl Iterator<Item = (&str, &str)> {
    words(record).filter_map(|word| word.split_once('='))
}

/// What the options are of, such as `cp`.
pub(in crate::experiment) fn method(record: &Record) -> String {
    words(record).filter(|word| !word.contains('=')).collect::<Vec<_>>().join(" ")
}
