//! One grid in JSON: a string, a flat array, or an array of rows, whose cells may be objects.

use serde_json::Value;

use crate::io::format::boards::layouts;
use crate::io::format::draft::{Draft, quote};
use crate::io::format::object::{Object, scalar};
use crate::io::format::rows::block::from_cells;
use crate::io::format::symbols::{Symbols, square_side};
use crate::io::format::{codes, names};

/// What apps call the value of a cell.
const VALUE_KEYS: [&str; 6] = ["value", "val", "digit", "number", "num", "v"];
/// What they call the flag that is false for a player's entry.
const GIVEN_KEYS: [&str; 12] = [
    "given",
    "isgiven",
    "fixed",
    "isfixed",
    "clue",
    "isclue",
    "original",
    "isoriginal",
    "initial",
    "isinitial",
    "locked",
    "readonly",
];

fn field<'a>(cell: &'a Object, keys: &[&str]) -> Option<&'a Value> {
    cell.iter().find(|(key, _)| keys.contains(&names::plain(key).replace('_', "").as_str())).map(|(_, value)| value)
}

/// Whether a value is an object for one cell.
pub(super) fn is_cell(value: &Value) -> bool {
    let is_small = |value: &Value| value.is_null() || scalar(value).is_some_and(|text| text.len() <= 3);
    let is_grid = |value: &Value| {
        value.as_array().is_some_and(|items| items.len() > 25 || items.iter().any(Value::is_array))
            || value.as_str().is_some_and(crate::io::format::line::holds_puzzle)
            || value.is_object()
    };
    value.as_object().is_some_and(|cell| field(cell, &VALUE_KEYS).is_some_and(is_small) && !cell.values().any(is_grid))
}

/// Whether a cell has its value under a key that f-puzzles does not use.
pub(super) fn is_foreign_cell(value: &Value) -> bool {
    value.as_object().is_some_and(|cell| field(cell, &VALUE_KEYS[1..]).or(field(cell, &GIVEN_KEYS[1..])).is_some())
}

pub(super) fn grid(value: &Value, symbols: &mut Symbols) -> Result<Draft, String> {
    let texts: Option<Vec<_>> = value.as_array().and_then(|rows| rows.iter().map(Value::as_str).collect());
    let pasted = || Some(&layouts::of_rows(texts.as_deref().filter(|rows| rows.len() > 9)?)?.board);
    if let Some(board) = symbols.board.as_ref().or_else(pasted).filter(|_| value.is_array()) {
        return Ok(Draft::on_board(board.clone(), super::boards::grid(value, board)?));
    }
    let items = match value {
        Value::String(text) => return codes::read_field(text.trim(), symbols),
        Value::Array(items) => items,
        other => return Err(format!("{} is not a puzzle", quote(&other.to_string()))),
    };
    let row = |item: &Value| match item {
        Value::Array(cells) => cells.iter().map(text_of_cell).collect(),
        Value::String(text) if text.chars().count() > 3 => Ok(text.chars().map(String::from).collect()),
        single => Ok(vec![text_of_cell(single)?]),
    };
    let rows: Vec<Vec<String>> = items.iter().map(row).collect::<Result<_, String>>()?;
    if rows.len() > 3 && rows.iter().all(|row| row.len() == 3) {
        return Err(
            "these look like triples of a row, a column and a value: write the grid out, with 0 for a blank".to_owned()
        );
    }
    if let Some(at) =
        rows.iter().position(|row| row.len() != rows.len()).filter(|_| rows.iter().any(|row| row.len() != 1))
    {
        return Err(format!("row {} has {} cells, but there are {} rows", at + 1, rows[at].len(), rows.len()));
    }
    let cells: Vec<_> = rows.iter().flatten().map(|cell| cell.trim()).collect();
    let side = square_side(cells.len());
    if items.iter().any(Value::is_object) && !side.is_some_and(|side| is_in_reading_order(items, side)) {
        return Err("this is a list of cells: it needs every cell, blank or not, in reading order".to_owned());
    }
    side.ok_or_else(|| format!("{} cells do not make a square grid", cells.len()))?;
    from_cells(&cells, symbols)
}

fn text_of_cell(cell: &Value) -> Result<String, String> {
    let stray = || format!("{} is not a value or a blank", quote(&cell.to_string()));
    let Value::Object(fields) = cell else {
        return scalar(cell).or(cell.is_null().then(String::new)).ok_or_else(stray);
    };
    let is_entry = field(fields, &GIVEN_KEYS) == Some(&false.into())
        || field(fields, &["editable", "iseditable"]) == Some(&true.into());
    match field(fields, &VALUE_KEYS) {
        Some(value) if !is_entry => text_of_cell(value),
        Some(_) => Ok(String::new()),
        None if fields.values().any(Value::is_number) && field(fields, &["row", "r", "y"]).is_none() => Err(stray()),
        None => Ok(String::new()),
    }
}

/// Whether the cells that state their places stand at them, counted from 0 or from 1.
fn is_in_reading_order(cells: &[Value], side: usize) -> bool {
    let is_at = |cell: &Value, keys: &[&str], place: usize| {
        cell.as_object().and_then(|cell| field(cell, keys)).is_none_or(|stated| stated.as_u64() == Some(place as u64))
    };
    [0, 1].into_iter().any(|first| {
        cells.iter().enumerate().all(|(at, cell)| {
            is_at(cell, &["row", "r", "y"], first + at / side)
                && is_at(cell, &["column", "col", "c", "x"], first + at % side)
        })
    })
}
