//! One row of a grid that is written over several lines.

pub(super) mod arranging;
pub(super) mod block;
mod cell;
pub(super) mod labels;
mod slots;

use cell::{is_marks, marks};
pub(super) use cell::{is_missing, number};

use super::draft::quote;
use crate::util::sorting;

/// Groups of cells, as in `1.. ... 7..`, are at most this many to a row: the boxes of a 25x25.
const MOST_GROUPS: usize = 5;

#[derive(Clone)]
pub(super) struct Row {
    /// The text of each cell. An empty one comes from a spreadsheet.
    pub cells: Vec<String>,
    /// The cells as their places show them, gaps and all, if that is another reading.
    slots: Option<Vec<String>>,
    /// It may as well be a rule between bands, or an empty line of a spreadsheet.
    pub doubtful: bool,
    /// It has bars between its boxes.
    pub barred: bool,
    /// The number of boxes that its bars make.
    pub boxes: usize,
}

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '\u{2500}'..='\u{257F}')
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace()
        || is_bar(symbol)
        || matches!(symbol, ',' | ';' | '/' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '+')
}

/// Whether a line is only the ruling of a grid, such as `+---+---+` or `.-----.-----.`.
pub(super) fn is_frame(line: &str) -> bool {
    let is_ruling = |symbol: char| symbol.is_whitespace() || is_bar(symbol) || "-+=*.:'\",;".contains(symbol);
    let has_dots = line.contains("..") || line.contains(". .");
    line.chars().all(is_ruling)
        && !has_dots
        && (line.contains("---")
            || line.contains("+--+")
            || line.contains("===")
            || line.contains(['─', '━', '═'])
            || !line.contains(['.', '*', '-']))
}

impl Row {
    /// `None` if the line is prose.
    pub fn parse(line: &str) -> Option<Self> {
        let line = &*cell::with_plain_numbers(line);
        let barred = line.contains(is_bar);
        let boxes = line.split(is_bar).filter(|part| part.contains(|symbol| !is_separator(symbol))).count();
        let fields = slots::of_sheet(line);
        let tokens: Vec<&str> = match &fields {
            Some(fields) => fields.iter().map(String::as_str).filter(|field| !field.is_empty()).collect(),
            None => line.split(is_separator).filter(|token| !token.is_empty()).collect(),
        };
        let cells = match &fields {
            Some(fields) if !slots::is_only_padded(fields) => fields.clone(),
            _ => labelled_groups(&tokens, line).unwrap_or_else(|| match is_grouped(&tokens) {
                true => tokens.iter().flat_map(|token| token.chars()).map(String::from).collect(),
                false => tokens.iter().map(|&token| token.to_owned()).collect(),
            }),
        };
        let slots = fields.or_else(|| slots::of_drawing(line)).filter(|slots| *slots != cells);
        let cells = if cells.is_empty() { slots.clone()? } else { cells };
        let row = Self { cells, slots, doubtful: is_frame(line), barred, boxes };
        (row.doubtful || row.is_plausible() && !is_date(line)).then_some(row)
    }

    /// Whether it may be a row of a grid of about this width, by its cells or by its slots.
    pub fn is_about(&self, width: usize) -> bool {
        self.slots.iter().chain([&self.cells]).any(|cells| cells.len().abs_diff(width) <= 2)
    }

    /// The most cells that it may have.
    pub fn room(&self) -> usize {
        self.slots.as_ref().map_or(0, Vec::len).max(self.cells.len())
    }

    /// Whether it is one value, with no places marked out for others.
    pub fn is_one_value(&self) -> bool {
        self.cells.len() == 1
            && self.slots.as_ref().is_none_or(|slots| slots[1..].iter().all(String::is_empty) && !self.barred)
    }

    /// Mostly numbers and blanks, or the letters of a large grid. A stray symbol in a row must
    /// be an error, so this cannot ask for all to be right.
    fn is_plausible(&self) -> bool {
        let is_letter =
            |cell: &&String| cell.len() == 1 && cell.starts_with(|symbol: char| symbol.is_ascii_alphabetic());
        let numeric = self.cells.iter().filter(|cell| number(cell).is_some() || is_marks(cell)).count();
        let mut letters: Vec<_> = self.cells.iter().filter(is_letter).filter(|cell| number(cell).is_none()).collect();
        if 4 * numeric >= 3 * self.cells.len() {
            return true;
        }
        let is_lower = |letter: &&String| letter.starts_with(char::is_lowercase);
        let is_one_case = letters.iter().all(is_lower) || !letters.iter().any(is_lower);
        let count = letters.len();
        sorting::sort(&mut letters);
        letters.dedup();
        self.cells.len() >= 10 && numeric + count == self.cells.len() && is_one_case && letters.len() + 1 >= count
    }
}

/// Whether each token is a run of cells: the boxes of a row, or the rows of a whole puzzle.
fn is_grouped(tokens: &[&str]) -> bool {
    let lengths = || tokens.iter().map(|token| token.chars().count());
    let is_whole_puzzle = tokens.len() > 3
        && lengths().all(|length| length == tokens.len())
        && tokens.iter().any(|token| token.contains(['.', '0', '_', '-']));
    let is_boxes_of_puzzle = tokens.len() == 27 && lengths().all(|length| length == 3);
    let is_numbers =
        tokens.iter().any(|token| *token == "-1" || token.len() == 3 && token.ends_with(".0") && tokens.len() > 3);
    is_whole_puzzle
        || is_boxes_of_puzzle
        || tokens.len() <= MOST_GROUPS && !is_numbers && lengths().all(|length| length > 1)
}

/// A label and then runs of cells, as in `A | 4.. 7.. 2.6`.
fn labelled_groups(tokens: &[&str], line: &str) -> Option<Vec<String>> {
    let (&label, groups) = tokens.split_first().filter(|(_, groups)| groups.len() <= 9)?;
    let cells: Vec<_> = groups.iter().flat_map(|group| group.chars()).map(String::from).collect();
    let is_even = groups.iter().all(|group| group.len() == groups[0].len() && group.len() > label.len());
    // Without these, `1 234 234 234` would not be four lists of candidates.
    let is_set_apart = groups.len() == 1
        || label.parse::<u8>().is_err()
        || cells.iter().any(|cell| number(cell) == Some(0))
        || line.split(is_bar).next().is_some_and(|first| first.trim() == label);
    let is_row = (4..=9).contains(&cells.len()) && cells.iter().all(|cell| number(cell).is_some());
    (labels::place(label).is_some() && is_row && is_even && is_set_apart)
        .then(|| [vec![label.to_owned()], cells].concat())
}

fn is_date(line: &str) -> bool {
    let line = line.trim_matches(|symbol: char| symbol.is_whitespace() || ",;\"".contains(symbol));
    let lengths: Vec<_> = line.split(['-', '/', '.']).map(str::len).collect();
    matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
}

/// The cells of a whole puzzle that is written with separators, as one field.
pub(super) fn cells_of(field: &str) -> Option<Vec<String>> {
    let cells = Row::parse(field.contains(is_separator).then_some(field)?)?.cells;
    crate::io::format::symbols::square_side(cells.len()).filter(|&side| side > 3).map(|_| cells)
}

/// The values of a row as a person types it, 0 for a blank. `None` for a frame or an empty line.
pub(crate) fn read_row(line: &str) -> Result<Option<Vec<usize>>, String> {
    if is_frame(line) {
        return Ok(None);
    }
    let row = Row::parse(line).ok_or_else(|| format!("{} is not a row of digits and blanks", quote(line.trim())))?;
    let value = |cell: &String| number(cell).ok_or_else(|| format!("{} is not a value or a blank", quote(cell)));
    row.cells.iter().map(value).collect::<Result<_, _>>().map(Some)
}
