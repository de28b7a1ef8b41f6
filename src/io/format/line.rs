//! A puzzle on one line, with whatever fields stand around it.

use super::alphabet::{Alphabet, is_blank};
use super::draft::{Draft, is_full};
use super::symbols::{Symbols, candidate_string, decode, is_rounded_number, two_digits};
use crate::model::{Grid, Regions};
use crate::puzzle::Puzzle;
use crate::util::bits::ValueSet;

/// A field this long, and mostly digits and blanks, is a puzzle even if it cannot be read as one.
const LONG_FIELD: usize = 36;

/// The fields of a line. Spaces separate them unless it has a stronger separator, in which case
/// an empty field keeps its place.
fn fields(line: &str) -> Vec<&str> {
    let strong = ['\t', ',', ';'].into_iter().find(|&separator| line.contains(separator));
    let weak = |symbol: char| symbol.is_whitespace() || matches!(symbol, ':' | '|' | ',' | ';');
    let mut fields = Vec::new();
    for part in line.split(|symbol| Some(symbol) == strong).map(unquote) {
        if strong.is_some() && !part.split(weak).map(unquote).any(looks_like_puzzle) {
            fields.push(part);
        } else {
            fields.extend(part.split(weak).map(unquote).filter(|field| !field.is_empty()));
        }
    }
    fields
}

/// Drops quotes, and the `="…"` that keeps a spreadsheet from reading text as a number.
pub(super) fn unquote(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix("=\"").unwrap_or(field).trim_matches(['"', '\'']).trim()
}

fn looks_like_puzzle(field: &str) -> bool {
    match field.chars().count() {
        16 | 25 => decode(&field.chars().collect::<Vec<_>>(), Alphabet::Numbers).is_ok(),
        length @ LONG_FIELD.. => is_mostly_cells(field, length),
        _ => is_rounded_number(field),
    }
}

fn is_mostly_cells(field: &str, length: usize) -> bool {
    let count = |wanted: fn(char) -> bool| field.chars().filter(|&symbol| wanted(symbol)).count();
    let digits_and_blanks =
        count(|symbol| symbol.is_ascii_digit() || is_blank(symbol) || matches!(symbol, 'x' | 'X' | '+'));
    let is_one_case = count(|symbol| symbol.is_ascii_uppercase()) == 0
        || count(|symbol| symbol.is_ascii_lowercase() && symbol != 'x') == 0;
    let is_lettered =
        length >= 99 && is_one_case && count(|symbol| symbol.is_ascii_alphanumeric() || is_blank(symbol)) + 2 >= length;
    5 * digits_and_blanks >= 4 * length || is_lettered
}

/// The field of a line that is its puzzle, sound or damaged.
pub(super) fn puzzle_field(line: &str) -> Option<&str> {
    let fields = fields(line);
    puzzle_index(&fields).map(|at| fields[at])
}

/// Whether a field of a table or a string of JSON is a puzzle, sound or damaged.
pub(super) fn holds_puzzle(field: &str) -> bool {
    let (whole, field) = (field.trim(), unquote(field));
    puzzle_field(field) == Some(field)
        || super::codes::killers::is_short(whole)
        || whole.starts_with("{\"ninefold\"")
        || super::codes::detect(field).is_some()
        || super::rows::cells_of(field).is_some()
}

/// The first that could be one. A short one yields to a long one, as it may be an id.
fn puzzle_index(fields: &[&str]) -> Option<usize> {
    let first = |shortest| fields.iter().position(|field| field.len() >= shortest && looks_like_puzzle(field));
    first(55).or_else(|| first(0))
}

/// Reads a line for which [`puzzle_field`] finds a puzzle. `names` are those of the fields, if known.
pub(super) fn read(line: &str, names: &[String], symbols: &mut Symbols) -> Result<Draft, String> {
    let fields = fields(line);
    let at = puzzle_index(&fields).ok_or("the line holds no puzzle")?;
    let mut draft = symbols.puzzle(fields[at])?;
    if at > 0 && names.is_empty() {
        draft.details.id = Some(fields[..at].join(" ").trim().to_owned()).filter(|id| !id.is_empty());
    }
    let cells = draft.grid.values().len();
    for (index, &field) in fields.iter().enumerate().filter(|&(index, _)| index > at || index < at && !names.is_empty())
    {
        let is_integer = field.parse::<u64>().is_ok();
        match (names.get(index), field.split_once('=')) {
            _ if [cells, fields[at].len()].contains(&field.len()) && !field.contains(' ')
                || field.len() >= LONG_FIELD && looks_like_puzzle(field) =>
            {
                attach_grid(&mut draft, field)?;
            }
            (Some(name), _) if name == "label" => draft.details.id = Some(field.to_owned()),
            (Some(name), _) => draft.details.note(if name == "er" { "rating" } else { name }, field),
            (None, Some((name @ "ED", ratings))) => {
                draft.details.note("rating", ratings.split('/').next().unwrap_or(ratings));
                draft.details.note(name, ratings);
            }
            (None, Some((name, value))) => draft.details.note(name, value),
            _ if is_integer
                && index == at + 1
                && !fields[at].contains('+')
                && line.contains(&format!("{}:", fields[at])) =>
            {
                draft.details.note("count", field)
            }
            _ if !is_integer && field.contains('.') && field.parse::<f64>().is_ok() => {
                draft.details.note("rating", field)
            }
            _ => draft.details.note(&format!("field{}", index + 1), field),
        }
    }
    Ok(draft)
}

/// Takes a second grid beside a puzzle as its solution or its jigsaw layout.
pub(super) fn attach_grid(draft: &mut Draft, field: &str) -> Result<(), String> {
    let symbols: Vec<char> = field.chars().collect();
    let side = draft.grid.side();
    let regions = Regions::jigsaw(&symbols).map_err(|error| format!("the jigsaw layout: {error}"));
    let regions = regions.and_then(|regions| {
        if regions.side() == side { Ok(regions) } else { Err("the layout is of another size".to_owned()) }
    });
    if !regions.as_ref().is_ok_and(|regions| regions.detached_cell().is_none()) {
        let grid = match draft.alphabet {
            Alphabet::TwoDigits => two_digits(&symbols).map(|solved| solved.grid),
            _ if symbols.len() != side * side => {
                return Err(format!("the second grid has {} characters, not {}", symbols.len(), side * side));
            }
            alphabet => decode(&symbols, alphabet),
        };
        let has_blanks = symbols.iter().any(|&symbol| is_blank(symbol));
        // With values from 0, a solution seems to lack one value.
        let is_full_from_zero =
            |grid: &Grid| !has_blanks && grid.filled() + side == side * side && draft.zeros.len() <= side;
        let is_part = |grid: &Grid| grid.entries().all(|(cell, value)| draft.grid[cell] == value);
        let has_no_runs = symbols.chunks(side).all(|row| row.windows(2).all(|pair| pair[0] != pair[1]));
        match grid {
            Ok(grid) if is_full(&draft.grid) && !is_full(&grid) && grid.filled() > 0 && is_part(&grid) => {
                draft.details.solution = Some(std::mem::replace(&mut draft.grid, grid));
                return Ok(());
            }
            Ok(grid)
                if is_full(&grid) && (has_no_runs || draft.agrees_with(&grid))
                    || is_full_from_zero(&grid) && draft.agrees_with(&grid) =>
            {
                draft.details.solution = Some(grid);
                return Ok(());
            }
            Ok(_) if has_blanks => {
                return Err("there are two puzzles on the line".to_owned());
            }
            _ => {}
        }
    }
    draft.regions = Some(regions?);
    Ok(())
}

/// A puzzle on one line: its givens, then a small jigsaw's layout, then a JSON object for all else. On any other board
/// than an ordinary square, it is our JSON alone.
/// Without `states_rules`, the reader is trusted to be told the rules again.
pub(crate) fn write_line(puzzle: &Puzzle, alphabet: Alphabet, states_rules: bool) -> String {
    let (side, rules) = (puzzle.side(), puzzle.rules());
    if !rules.is_ordinary() && (states_rules || !rules.board().extra_cells().is_empty()) {
        return serde_json::Value::Object(super::puzzle_object(puzzle)).to_string();
    }
    let (regions, mut line) = (rules.regions(), super::Notation::new(rules, alphabet).line(puzzle.grid()));
    let mut rest = super::rule_fields(puzzle);
    rest.retain(|key, _| states_rules || key == "excluded");
    if rest.contains_key("excluded") && puzzle.clues() == 0 && (4..=9).contains(&side) && rules.is_ordinary() {
        let slots = |allowed: ValueSet| {
            (1..=side as u8).map(move |value| if allowed.contains(value) { char::from(b'0' + value) } else { '.' })
        };
        let symbols: Vec<_> = puzzle.givens().candidates().into_iter().flat_map(slots).collect();
        if candidate_string(&symbols).is_some() {
            line = symbols.into_iter().collect();
            rest.shift_remove("excluded");
        }
    }
    if rest.contains_key("regions")
        && (5..=9).contains(&side)
        && regions.detached_cell().is_none()
        && line.len() == side * side
    {
        line = format!("{line} {}", Grid::collect(regions.labels().iter().map(|label| label + 1)));
        rest.shift_remove("regions");
    }
    if rest.is_empty() { line } else { format!("{line} {}", serde_json::Value::Object(rest)) }
}
