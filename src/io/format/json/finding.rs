//! Finds the puzzles in a JSON value: by the usual names where it has them, and otherwise by shape.

use serde_json::Value;

use super::grids::{grid, is_cell, is_foreign_cell};
use super::{KEPT_INPUT, apply, boards, ipuz, kept, own};
use crate::io::format::draft::{Draft, is_full, quote};
use crate::io::format::line::holds_puzzle;
use crate::io::format::object::Object;
use crate::io::format::symbols::{Symbols, square_side};
use crate::io::format::{fpuzzles, names};
use crate::model::Board;

pub(super) const NO_PUZZLE: &str =
    "the JSON has no puzzle: it needs a grid as a string or an array, under a key such as `puzzle`";
/// How many of a list's first items are asked whether they are cells. A blank one may not say.
pub(super) const ITEMS_OF_EVIDENCE: usize = 30;
/// A string or a flat list this long is a damaged puzzle, and a shorter one may be anything.
const LONG: usize = 70;

type Found = Vec<Result<Draft, String>>;

/// Whether a list of this `length`, which begins with `start`, has puzzles for items, and not rows or cells.
pub(super) fn lists_puzzles(start: &[Value], length: usize) -> bool {
    match start.first() {
        Some(Value::Object(_)) => !start.iter().take(ITEMS_OF_EVIDENCE).any(is_cell),
        Some(Value::String(text)) => text.len() >= 16 && text.len() != length,
        Some(Value::Array(inner)) => {
            let is_flat_grid = inner.len() != length && inner.len() >= 16 && square_side(inner.len()).is_some();
            let is_row = |item: &Value| {
                item.is_array()
                    || item
                        .as_str()
                        .is_some_and(|text| text.len() > 3 && text.len() == inner.len() || holds_puzzle(text))
            };
            inner.first().is_some_and(is_row) || is_flat_grid
        }
        _ => false,
    }
}

pub(super) fn why_none(value: &Value) -> &'static str {
    let is_place = |key: &String| key.len() <= 6 && key.ends_with(|last: char| last.is_ascii_digit());
    let is_map =
        |object: &Object| object.len() >= 4 && object.iter().all(|(key, value)| is_place(key) && !value.is_object());
    let mut objects = [value].into_iter().chain(value.as_object().into_iter().flat_map(Object::values));
    match objects.any(|value| value.as_object().is_some_and(is_map)) {
        true => "this is a map of cells, which cannot be read: give the grid as an array, with 0 for a blank",
        false => NO_PUZZLE,
    }
}

/// Every puzzle in a value, sound or damaged.
pub(in crate::io::format) fn puzzles_in(value: &Value, symbols: &mut Symbols) -> Found {
    let unless_short = |length: usize, draft: Result<Draft, String>| {
        Vec::from_iter(Some(draft).filter(|draft| draft.is_ok() || length >= LONG))
    };
    match value {
        Value::Object(object) => in_object(object, symbols),
        Value::String(text) if holds_puzzle(text) => unless_short(text.len(), grid(value, symbols)),
        Value::Array(items) if lists_puzzles(items, items.len()) => {
            let each: Vec<_> = items.iter().map(|item| puzzles_in(item, symbols)).collect();
            let has_any = each.iter().any(|found| !found.is_empty());
            // Among puzzles, an item that is none is a lost record.
            let or_error = |(found, item): (Found, _)| {
                if found.is_empty() && has_any { vec![Err(why_none(item).to_owned())] } else { found }
            };
            each.into_iter().zip(items).flat_map(or_error).collect()
        }
        Value::Array(items) if items.len() >= 4 => {
            let width = |row: &Value| row.as_array().map(Vec::len).or(row.as_str().map(str::len)).unwrap_or(1);
            match items.iter().map(width).sum::<usize>() {
                ..16 => Vec::new(),
                cells => unless_short(cells, grid(value, symbols)),
            }
        }
        _ => Vec::new(),
    }
}

fn in_object(object: &Object, symbols: &mut Symbols) -> Found {
    if let Some(input) = object.get(KEPT_INPUT).filter(|input| kept::is_kept(input)) {
        return puzzles_in(input, symbols);
    } else if let Some(board) = boards::stated(object) {
        return vec![board.and_then(|board| on_board(object, board))];
    } else if fpuzzles::is_fpuzzles(object) && !has_foreign_cells(object) {
        return vec![fpuzzles::read(object)];
    } else if ipuz::is_ipuz(object) {
        return vec![ipuz::read(object, symbols)];
    } else if object.contains_key("cells") && object.contains_key("cellSize") {
        return vec![Err(fpuzzles::link::ONLY_DRAWINGS.to_owned())];
    }
    let holds_grid = |value: &Value| match value {
        Value::Array(items) => !lists_puzzles(items, items.len()),
        other => other.as_str().is_some_and(|text| text.len() >= 16),
    };
    let named = object
        .iter()
        .filter(|(_, value)| holds_grid(value))
        .filter_map(|(key, _)| Some((names::puzzle_rank(key)?, key)));
    // Beside a puzzle in a code, a link may only say where that came from.
    let in_code = || {
        object
            .iter()
            .find(|&(key, value)| key == "text" && value.as_str().is_some_and(holds_puzzle))
            .map(|(key, _)| key)
    };
    match named.min().map(|(_, key)| key).or_else(in_code) {
        Some(key) => vec![under_name(object, key, symbols)],
        None => by_shape(object, symbols),
    }
}

fn on_board(object: &Object, board: Board) -> Result<Draft, String> {
    let is_board = |key: &str| [boards::BOARD_KEY, boards::CORNERS_KEY].contains(&key);
    let named = object
        .keys()
        .filter(|key| !is_board(key) && !object[*key].is_number())
        .filter_map(|key| Some((names::puzzle_rank(key)?, key)));
    let (_, key) = named.min().ok_or(NO_PUZZLE)?;
    let grid = boards::grid(&object[key], &board)?;
    // Its regions are still to come, so the draft keeps even an ordinary board.
    let mut draft = Draft { board: Some(board), ..Draft::new(grid, Default::default()) };
    apply(object.iter().filter(|(other, _)| *other != key && !is_board(other)), &mut draft)?;
    Ok(draft)
}

/// Whether an object that looks like f-puzzles JSON is another app's rows of cells.
fn has_foreign_cells(object: &Object) -> bool {
    let cells = || object["grid"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten();
    if object.contains_key("size") {
        return cells().all(is_foreign_cell);
    }
    cells().any(is_foreign_cell)
        || cells().all(|cell| is_cell(cell) && cell.as_object().is_some_and(|cell| cell.len() == 1))
}

/// The puzzle under `key`, unless that is the solution of one under another key.
fn under_name(object: &Object, key: &String, symbols: &mut Symbols) -> Result<Draft, String> {
    let (mut draft, mut true_key) = (grid(&object[key], symbols)?, key);
    for (other, value) in object.iter().filter(|(other, _)| !own::is_known(other)) {
        if is_full(&draft.grid)
            && let Some(puzzle) = grid(value, symbols).ok().filter(|puzzle| puzzle.is_solved_by(&draft))
        {
            let solution = std::mem::replace(&mut draft, puzzle).grid;
            (draft.details.solution, true_key) = (Some(solution), other);
        }
    }
    apply(object.iter().filter(|(other, _)| ![key, true_key].contains(other)), &mut draft)?;
    Ok(draft)
}

/// The grids under any keys. Full ones beside as many puzzles are their solutions.
fn by_shape(object: &Object, symbols: &mut Symbols) -> Found {
    let all =
        object.iter().filter(|(key, _)| !own::is_known(key)).map(|(key, value)| (key, puzzles_in(value, symbols)));
    let mut all: Vec<_> = all.filter(|(_, found)| !found.is_empty()).collect();
    let taken: Vec<_> = all.iter().map(|&(key, _)| key).collect();
    pair_solutions(&mut all);
    let (has_many_keys, is_alone) = (all.len() > 1, matches!(&all[..], [(_, found)] if found.len() == 1));
    // A title or an id beside many puzzles is not that of each.
    let beside: Vec<_> = object
        .iter()
        .filter(|(key, _)| if is_alone { !taken.contains(key) } else { own::is_about_rules(key) })
        .collect();
    let mut drafts = Found::new();
    for (key, found) in all {
        let id = (has_many_keys && found.len() == 1).then_some(key);
        drafts.extend(found.into_iter().map(|draft| {
            let mut draft = draft.map_err(|cause| format!("{}: {cause}", quote(key)))?;
            apply(beside.iter().copied(), &mut draft)?;
            draft.details.id = draft.details.id.take().or(id.cloned());
            Ok(draft)
        }));
    }
    drafts
}

/// Takes out the keys whose grids are solutions, and gives each to its puzzle.
fn pair_solutions(all: &mut Vec<(&String, Found)>) {
    let is_named_solution = |key: &str| names::is_solution(&names::plain(key));
    let are_full = |found: &Found| found.iter().all(|draft| draft.as_ref().is_ok_and(|draft| is_full(&draft.grid)));
    let solved: Vec<_> = all.extract_if(.., |(key, found)| is_named_solution(key) || are_full(found)).collect();
    let puzzle_keys = all.len();
    for (key, solutions) in solved {
        let are_solved = |puzzles: &Found| {
            let mut pairs = puzzles.iter().flatten().zip(solutions.iter().flatten());
            puzzles.len() == solutions.len()
                && (puzzle_keys == 1 || pairs.all(|(puzzle, grid)| puzzle.is_solved_by(grid)))
        };
        let Some((_, puzzles)) = all[..puzzle_keys].iter_mut().find(|(_, puzzles)| are_solved(puzzles)) else {
            // Full grids that solve nothing here are puzzles, unless their name says otherwise.
            all.extend((!is_named_solution(key)).then_some((key, solutions)));
            continue;
        };
        for (puzzle, solution) in puzzles.iter_mut().zip(solutions) {
            if let Ok(puzzle) = puzzle {
                puzzle.take_solution(solution.map(|solved| solved.grid));
            }
        }
    }
}
