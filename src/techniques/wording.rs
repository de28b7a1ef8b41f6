//! The pieces of English that the reasons of steps share.

use std::fmt::Display;

/// Such as `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    join(items.into_iter().map(|item| item.to_string()).collect(), "and")
}

/// Such as `a, b or c`.
pub(super) fn alternatives(items: impl IntoIterator<Item = impl Display>) -> String {
    join(items.into_iter().map(|item| item.to_string()).collect(), "or")
}

/// Such as `(1, 2, 5)`. One item stands alone.
pub(super) fn tuple(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() == 1 { items.concat() } else { format!("({})", items.join(", ")) }
}

fn join(mut items: Vec<String>, conjunction: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

pub(crate) fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
