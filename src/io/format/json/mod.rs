//! JSON: documents, lists and lines of it, with puzzles at any depth.

mod boards;
mod finding;
mod grids;
mod ipuz;
mod kept;
mod own;

use std::collections::BTreeMap;

pub(super) use finding::puzzles_in;
use grids::grid;
pub(super) use kept::Verbatim;
pub(crate) use kept::{KEPT_INPUT, kept_object};
pub(super) use own::{apply, with_solution, write};
pub(crate) use own::{puzzle_object, rule_fields, with_board};
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::ReadError;
use super::draft::{Draft, Record};
use super::limits::{LARGEST_RECORD, MOST_ITEMS, too_large};
use super::object::Object;
use super::symbols::Symbols;

/// The records of a document that starts at `line`. An error means that it is not JSON.
pub(super) fn read(text: &str, line: usize, symbols: &mut Symbols) -> Result<Vec<Record>, ReadError> {
    let broken = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        ReadError::new(
            line + error.line().saturating_sub(1),
            format!("the JSON is damaged at column {}: {cause}", error.column()),
        )
    };
    let (mut records, mut counted) = (Vec::new(), (0, line));
    for document in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let (items, beside) = items(document.map_err(broken)?);
        for item in items {
            if records.len() >= MOST_ITEMS {
                let cause = format!("the document has more than {MOST_ITEMS} items: give one puzzle a line instead");
                return Ok(vec![Err(ReadError::of_input(line, cause))]);
            }
            let offset = item.get().as_ptr() as usize - text.as_ptr() as usize;
            counted = (offset, counted.1 + text[counted.0..offset].matches('\n').count());
            for draft in parsed(item).map_or_else(|cause| vec![Err(cause)], |item| drafts(&item, symbols)) {
                let draft = draft.and_then(|mut draft| apply(&beside, &mut draft).map(|()| draft));
                records.push(draft.map(|draft| (counted.1, draft)).map_err(|cause| ReadError::new(counted.1, cause)));
            }
        }
    }
    // A list of other things is refused once, and not item by item.
    if records.iter().all(|record: &Record| record.as_ref().is_err_and(|error| error.cause == finding::NO_PUZZLE)) {
        records.truncate(1);
    }
    Ok(records)
}

/// The one puzzle of an object that is written in a field of a table.
pub(super) fn read_object(text: &str, symbols: &mut Symbols) -> Result<Draft, String> {
    let object: Object = serde_json::from_str(text).map_err(|error| format!("the JSON is damaged: {error}"))?;
    let mut found = puzzles_in(&object.into(), symbols);
    if found.len() == 1 { found.remove(0) } else { Err("the JSON in a field must be one puzzle".to_owned()) }
}

fn parsed(item: &RawValue) -> Result<Value, String> {
    if item.get().len() > LARGEST_RECORD {
        return Err(too_large("puzzle's text", LARGEST_RECORD));
    }
    serde_json::from_str(item.get()).map_err(|error| error.to_string())
}

/// A list of which one item more than the limit is kept, to show that it is too long.
#[derive(Default)]
struct Capped<'a>(Vec<&'a RawValue>);

impl<'de: 'a, 'a> Deserialize<'de> for Capped<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Capped<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut list: S) -> Result<Self, S::Error> {
        while let Some(item) = list.next_element()? {
            self.0.extend((self.0.len() <= MOST_ITEMS).then_some::<&RawValue>(item));
        }
        Ok(self)
    }
}

/// The puzzles of a list, or of a list under a key such as `puzzles`, or else the document itself.
/// With them come the other keys beside such a list. Each is parsed alone, as a document may be large.
fn items(document: &RawValue) -> (Vec<&RawValue>, Object) {
    const LISTS: [&str; 5] = ["puzzles", "data", "records", "games", "sudokus"];
    let may_wrap = document.get().starts_with('{') && LISTS.iter().any(|key| document.get().contains(key));
    let fields: BTreeMap<String, &RawValue> =
        may_wrap.then(|| serde_json::from_str(document.get()).ok()).flatten().unwrap_or_default();
    let has_kept = fields.get(KEPT_INPUT).is_some_and(|input| parsed(input).is_ok_and(|input| kept::is_kept(&input)));
    let lists: Vec<_> = LISTS.iter().filter_map(|&key| fields.get(key)).filter(|_| !has_kept).collect();
    let list = if let [&only] = lists[..] { only } else { document };
    let Capped(list) = serde_json::from_str(list.get()).unwrap_or_default();
    let start: Vec<_> = list.iter().take(finding::ITEMS_OF_EVIDENCE).map_while(|item| parsed(item).ok()).collect();
    if !finding::lists_puzzles(&start, list.len()) {
        return (vec![document], Object::new());
    }
    let beside = fields.iter().filter(|(key, _)| own::is_about_rules(key));
    (list, beside.filter_map(|(key, value)| Some((key.clone(), parsed(value).ok()?))).collect())
}

/// The puzzles of one item, or why it has none.
fn drafts(item: &Value, symbols: &mut Symbols) -> Vec<Result<Draft, String>> {
    let found = match item {
        Value::Array(items) if !finding::lists_puzzles(items, items.len()) => return vec![grid(item, symbols)],
        Value::Array(_) | Value::Object(_) => puzzles_in(item, symbols),
        _ => return vec![grid(item, symbols)],
    };
    if found.is_empty() { vec![Err(finding::why_none(item).to_owned())] } else { found }
}
