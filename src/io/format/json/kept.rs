//! A puzzle that a command has kept beside its answer, so that the output is an input again.

use serde_json::Value;

use super::own::{VERSION_KEY, described};
use crate::io::format::object::{Object, is_empty, scalar};
use crate::io::format::{Label, names};
use crate::puzzle::Puzzle;

/// The key, or the column, that holds it.
pub(crate) const KEPT_INPUT: &str = "input";
/// A number with more digits than this would be rounded by those who read the JSON.
const MOST_DIGITS: usize = 15;

/// The keys beside a puzzle, just as its JSON had them. They say nothing more about the puzzle than its fields do, so
/// they have no part in equality.
#[derive(Clone, Debug, Default, Eq)]
pub(in crate::io::format) struct Verbatim(pub Vec<(String, Value)>);

impl PartialEq for Verbatim {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Whether a value is our own object for a puzzle.
pub(super) fn is_kept(value: &Value) -> bool {
    value.get(VERSION_KEY).is_some()
}

/// Our own object, with each field in its own type: that which it had in JSON, or else that which its text spells.
pub(crate) fn kept_object(puzzle: &Puzzle, label: &Label, index: usize) -> Object {
    let mut object = described(puzzle, label, index);
    let mut fields: Vec<_> = label.fields().collect();
    for (key, value) in label.details.iter().flat_map(|details| &details.verbatim.0) {
        let (lower, text) = (key.trim().to_lowercase(), scalar(value));
        let field = fields.iter().position(|&(name, _)| name == lower).map(|at| fields.remove(at));
        if names::ID.contains(&names::plain(key).as_str())
            && field.is_none()
            && text.as_deref().map(str::trim) == label.id()
        {
            object.extend(label.id().map(|_| ("id".to_owned(), value.clone())));
        } else if key == "index" && !is_empty(value) {
            object.insert(key.clone(), value.clone());
        } else {
            object.entry(key).or_insert_with(|| value.clone());
        }
    }
    for (name, text) in fields {
        object.entry(name).or_insert_with(|| spelled(text));
    }
    object
}

/// JSON has no number with a leading zero, so a code such as `007` stays text.
fn spelled(text: &str) -> Value {
    let is_plain_number =
        text.len() <= MOST_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    let typed = (is_plain_number || ["true", "false"].contains(&text)).then(|| text.parse().ok());
    typed.flatten().unwrap_or_else(|| text.into())
}
