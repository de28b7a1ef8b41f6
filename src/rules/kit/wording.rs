//! Phrases that several rules share.

use std::fmt::Display;

use crate::model::Cell;

/// The explanation of every rule that is drawn as a footnote.
pub(in crate::rules) const FOOTNOTES: &str = "A capital letter in a cell refers to the rule of that letter.";

/// Such as `at least 3` or `from 3 to 5`.
pub(in crate::rules) fn range<T: Display + PartialEq>(min: Option<T>, max: Option<T>) -> String {
    match (min, max) {
        (Some(min), Some(max)) if min == max => format!("exactly {min}"),
        (Some(min), Some(max)) => format!("from {min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, Some(max)) => format!("at most {max}"),
        (None, None) => "any number".to_owned(),
    }
}

pub(in crate::rules) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A setter's own name for a rule, before the rest of its statement.
pub(in crate::rules) fn named(name: Option<&str>, kind: &str) -> String {
    name.map_or_else(|| kind.to_owned(), |name| format!("{kind} {}", crate::util::text::quote(name)))
}

/// The statements of some rules, in brackets.
pub(in crate::rules) fn all_of(rules: &[crate::rules::Rule]) -> String {
    format!("[{}]", joined(rules.iter().map(|rule| rule.statement().trim_end_matches('.').to_owned()), "; and "))
}

/// The cells, or the first and the last of a whole block of them.
pub(in crate::rules) fn abridged(cells: &[Cell]) -> String {
    let block = cells.first().zip(cells.last()).filter(|&(first, last)| {
        let (down, right) = (last.row.saturating_sub(first.row), last.column.saturating_sub(first.column));
        first.block(usize::from(down) + 1, usize::from(right) + 1).eq(cells.iter().copied())
    });
    block.map_or_else(|| Cell::list(cells), |(first, last)| format!("{first} to {last}"))
}
