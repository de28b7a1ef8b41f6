//! Rows in which a blank is a gap, so that only the places of the values say which cells they are in.

use super::block::Rows;
use super::{Row, is_bar, is_separator, labels, number};

/// The longest value is 100.
const LONGEST_CELL: usize = 3;
/// A row with more parts than this between its bars has a cell in each, and not a box.
const MOST_BOXES: usize = 4;

/// The fields of a row from a spreadsheet, if each is a cell, or the first a label.
pub(super) fn of_sheet(line: &str) -> Option<Vec<String>> {
    let separator = ['\t', ',', ';'].into_iter().find(|&separator| line.contains(separator))?;
    let fields: Vec<_> = line.split(separator).map(|field| field.trim().trim_matches('"').trim()).collect();
    let is_cell = |field: &&str| *field == "+" || field.len() <= LONGEST_CELL && !field.contains(is_separator);
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    let starts_well = filled.next().is_none_or(|first| is_cell(first) || labels::is_named(first));
    (starts_well && filled.all(is_cell)).then(|| fields.into_iter().map(str::to_owned).collect())
}

/// Whether a row writes its blanks out, and has empty fields only at its ends.
pub(super) fn is_only_padded(fields: &[String]) -> bool {
    let filled = || fields.iter().filter(|field| !field.is_empty());
    let mut from_first = fields.iter().skip_while(|field| field.is_empty()).take(filled().count());
    filled().any(|field| number(field) == Some(0)) && !from_first.any(String::is_empty)
}

/// The cells of a drawing such as `|4| |7|`, `| 4   7 |     2 |` or `4 + + 7`.
pub(super) fn of_drawing(line: &str) -> Option<Vec<String>> {
    let parts: Vec<_> = line.trim().split(is_bar).collect();
    let parts: Vec<_> = match parts[..] {
        ["", ref inner @ .., ""] => inner.iter().copied().filter(|part| !part.is_empty()).collect(),
        [whole] if whole.contains('+') && whole.split_whitespace().any(|word| word == "+") => {
            whole.split_whitespace().collect()
        }
        _ => return None,
    };
    let spaced_out = |part: &&str| {
        let symbols: Vec<_> = part.chars().collect();
        let is_spaced =
            symbols.len() >= 5 && symbols.len() % 2 == 1 && symbols.iter().step_by(2).all(|&gap| gap == ' ');
        is_spaced
            .then(|| symbols.iter().skip(1).step_by(2).map(|symbol| symbol.to_string().trim().to_owned()).collect())
    };
    let boxes = parts.iter().map(spaced_out).collect::<Option<Vec<Vec<_>>>>().filter(|_| parts.len() < MOST_BOXES);
    let one_each = || parts.iter().map(|part| part.trim().to_owned()).collect();
    let cells: Vec<String> = boxes.map_or_else(one_each, |boxes| boxes.concat());
    let is_cell = |cell: &String| cell.len() <= LONGEST_CELL && !cell.contains(char::is_whitespace);
    (cells.len() >= MOST_BOXES && cells.iter().all(is_cell)).then_some(cells)
}

/// The rows by their slots, if they make sense only so.
pub(super) fn aligned(rows: &Rows) -> Option<Rows> {
    let certain = || rows.iter().map(|(_, row)| row).filter(|row| !row.doubtful);
    let by_slots = |row: &Row| row.slots.as_ref().unwrap_or(&row.cells).len();
    let first = certain().next()?;
    let is_sound =
        |row: &Row| row.cells.len() == first.cells.len() && (!row.barred || row.slots.is_none() || fits(row));
    if certain().all(is_sound) || certain().any(|row| by_slots(row) != by_slots(first)) {
        return None;
    }
    // The bars of such a drawing stand around cells, and say nothing of boxes.
    let align = |row: &Row| Row {
        cells: row.slots.clone().unwrap_or_else(|| row.cells.clone()),
        slots: None,
        barred: false,
        boxes: 0,
        ..*row
    };
    Some(rows.iter().map(|(line, row)| (*line, align(row))).collect())
}

/// Whether no value is too large for a row of this many cells.
fn fits(row: &Row) -> bool {
    row.cells.iter().all(|cell| number(cell).is_none_or(|value| value <= row.cells.len()))
}
