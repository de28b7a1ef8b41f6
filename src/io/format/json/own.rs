//! The keys beside a puzzle in a JSON object: ours, and those that data sets use.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::boards::{self, BOARD_KEY, EXTRA_KEY};
use crate::io::format::boards::layouts;
use crate::io::format::draft::{Draft, quote};
use crate::io::format::object::{Object, is_empty, scalar};
use crate::io::format::symbols::Symbols;
use crate::io::format::table::Value as Field;
use crate::io::format::{Label, Notation, codes, fpuzzles, names};
use crate::model::{BoardKeys, Cell, Regions};
use crate::puzzle::{Puzzle, Rules};
use crate::rules::Rule;
use crate::util::bits::ValueSet;

/// The newest version of our objects, which has boards. A puzzle on an ordinary square is still written as version 1.
const FORMAT: u64 = 2;
pub(super) const VERSION_KEY: &str = "ninefold";
/// What our own commands print beside a puzzle.
const RESULTS: [&str; 6] = ["counters", "removed", "redundant", "second_solution", "differing_cells", "schemes"];
const RULE_WORDS: [&str; 12] = [
    "cage",
    "killer",
    "thermo",
    "arrow",
    "constraint",
    "diagonal",
    "kropki",
    "dots",
    "knight",
    "zone",
    "sandwich",
    "whisper",
];

fn names_a_rule(plain: &str) -> bool {
    fpuzzles::is_rule_key(plain) || RULE_WORDS.iter().any(|word| plain.contains(word))
}

/// Whether a key beside a list of puzzles may state rules for them all.
pub(super) fn is_about_rules(key: &str) -> bool {
    let plain = names::plain(key);
    let is_ours = [VERSION_KEY, "box_height", "box_width"].contains(&plain.as_str());
    is_ours || names::is_layout(&plain) || names::is_prose(&plain) || names_a_rule(&plain)
}

/// Whether a key has a meaning of its own, so that a grid under it is not a puzzle.
pub(super) fn is_known(key: &str) -> bool {
    let plain = names::plain(key);
    is_about_rules(key) || RESULTS.iter().chain(&["candidates", "excluded"]).any(|known| *known == plain)
}

/// Adds to a draft all that the keys say. One that may be a rule, and cannot be applied, is an error.
pub(in crate::io::format) fn apply<'a>(
    fields: impl IntoIterator<Item = (&'a String, &'a Value)>,
    draft: &mut Draft,
) -> Result<(), String> {
    let (side, mut shape, mut solution_extra) = (draft.grid.side(), (None, None), None);
    for (key, value) in fields {
        if is_empty(value) {
            draft.details.keep_verbatim(key, value);
            continue;
        }
        let fails = |problem: &dyn std::fmt::Display| format!("{}: {problem}", quote(key));
        let plain = names::plain(key);
        if plain == "solution_extra" {
            solution_extra = Some(value);
            continue;
        } else if apply_to_board(&plain, value, draft).map_err(|problem| fails(&problem))? {
            continue;
        }
        match (plain.as_str(), value) {
            (VERSION_KEY, _) if value.as_u64().is_none_or(|format| format > FORMAT) => {
                return Err(format!("the puzzle is in format {value}, and this release reads up to format {FORMAT}"));
            }
            (VERSION_KEY, _) => {}
            ("box_height", _) => shape.0 = value.as_u64(),
            ("box_width", _) => shape.1 = value.as_u64(),
            ("rules", Value::Array(rules)) if !rules[0].is_string() => {
                draft.extras.extend(Vec::<Rule>::deserialize(value).map_err(|error| fails(&error))?)
            }
            ("candidates", Value::Array(_)) => {
                let lists = Vec::<ValueSet>::deserialize(value).ok().filter(|lists| lists.len() == side * side);
                draft.marks.extend(
                    lists.ok_or_else(|| fails(&"it needs a list of values for each cell"))?.into_iter().enumerate(),
                );
            }
            ("excluded", Value::Object(_)) => {
                for (cell, values) in BTreeMap::<Cell, ValueSet>::deserialize(value).map_err(|error| fails(&error))? {
                    let index = cell
                        .is_within(side)
                        .then(|| cell.index(side))
                        .ok_or_else(|| fails(&format!("{cell} is outside the grid")))?;
                    draft.marks.push((index, ValueSet::up_to(side).without(values)));
                }
            }
            (name, _) if names::is_layout(name) => draft.regions = Some(codes::layout(&flattened(value))?),
            (name, _) if names::is_solution(name) => {
                let solved = super::grid(value, &mut Symbols::new(Some(draft.alphabet)));
                draft.take_solution(solved.map(|solved| solved.grid));
            }
            (name, _) if names::is_prose(name) => draft.note_prose(&flattened(value)),
            (name, Value::Array(_) | Value::Object(_) | Value::Bool(_)) if names_a_rule(name) => {
                return Err(format!(
                    "the constraint {} is not supported here: give it in `rules`, or as f-puzzles JSON",
                    quote(key)
                ));
            }
            (name, Value::Array(_) | Value::Object(_)) if RESULTS.contains(&name) => {}
            (_, Value::Array(_) | Value::Object(_)) => {
                draft.warnings.push(format!("{} is not understood, and is left out of the puzzle", quote(key)));
                draft.details.keep_verbatim(key, value);
            }
            _ => {
                draft.details.note(key, &scalar(value).unwrap_or_default());
                draft.details.keep_verbatim(key, value);
            }
        }
    }
    if let Some(board) = &mut draft.board {
        if let (Some(height), Some(width)) = shape {
            *board = board.clone().with_boxes(height as usize, width as usize).map_err(|error| error.to_string())?;
        }
        let solution = draft
            .details
            .solution
            .as_ref()
            .zip(solution_extra)
            .map(|(grid, extra)| boards::with_extra(grid, extra, board));
        solution.into_iter().for_each(|solution| draft.take_solution(solution));
    } else if let (Some(height), Some(width)) = shape {
        let boxes = Regions::boxes(height as usize, width as usize).ok().filter(|boxes| boxes.side() == side);
        let boxes = boxes.ok_or_else(|| format!("{height}x{width} boxes do not fit a {side}x{side} grid"))?;
        draft.regions =
            draft.regions.take().or(Some(boxes).filter(|boxes| Regions::standard(side).as_ref() != Ok(boxes)));
    }
    draft.details.find_id();
    Ok(())
}

/// Applies a key that has another form on a board, and says whether it was one.
fn apply_to_board(name: &str, value: &Value, draft: &mut Draft) -> Result<bool, String> {
    let Some(board) = draft.board.clone() else { return Ok(false) };
    let marks = |places: &[Cell]| boards::marks(value, places, &board).ok_or("it needs a list of values for each cell");
    match name {
        EXTRA_KEY => draft.grid = boards::with_extra(&draft.grid, value, &board)?,
        "candidates" => draft.marks.extend(marks(&Vec::from_iter(board.rectangle()))?),
        "candidates_extra" => draft.marks.extend(marks(board.extra_cells())?),
        "excluded" => {
            for (cell, values) in BTreeMap::<Cell, Vec<u8>>::deserialize(value).map_err(|error| error.to_string())? {
                let index = board
                    .contains(cell)
                    .then(|| cell.index(board.side()))
                    .ok_or_else(|| format!("{cell} is not a cell of the board"))?;
                draft
                    .marks
                    .push((index, ValueSet::up_to(board.value_count()).without(boards::numbers(&values, &board))));
            }
        }
        "layout" if layouts::all().iter().any(|layout| *value == layout.name.as_str()) => {
            draft.details.note(name, &flattened(value))
        }
        _ if names::is_layout(name) => {
            draft.board = Some(
                board.with_regions_named(&flattened(value).replace("null", ".")).map_err(|error| error.to_string())?,
            );
        }
        _ if names::is_solution(name) => draft.take_solution(boards::grid(value, &board)),
        _ => return Ok(name.strip_suffix("_extra").is_some_and(|grid| RESULTS.contains(&grid))),
    }
    Ok(true)
}

/// The scalars of nested arrays, separated by spaces.
fn flattened(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(flattened).collect::<Vec<_>>().join(" "),
        other => scalar(other).unwrap_or_else(|| other.to_string()),
    }
}

/// The keys that say all of a puzzle beyond its board, its givens and the usual boxes.
pub(crate) fn rule_fields(puzzle: &Puzzle) -> Object {
    let (rules, mut fields) = (puzzle.rules(), Object::new());
    let mut add = |key: &str, value| drop(fields.insert(key.to_owned(), value));
    let board = rules.board();
    if !rules.is_classic() && !board.has_usual_regions() {
        match board.pieces() {
            Some(labels) => add("regions", json!(labels)),
            None => {
                let (height, width) = board.box_shape().unwrap_or((1, board.grid_shape().1));
                [("box_height", height), ("box_width", width)]
                    .into_iter()
                    .for_each(|(key, length)| add(key, length.into()));
            }
        }
    }
    if !rules.extras().is_empty() {
        add("rules", json!(rules.extras()));
    }
    if !puzzle.givens().excluded().is_empty() {
        let by_cell =
            puzzle.givens().excluded().iter().filter(|(cell, _)| board.contains(Cell::at(*cell, rules.side()))).map(
                |(cell, values)| {
                    (
                        Cell::at(*cell, rules.side()).to_string(),
                        json!(Notation::new(rules, Default::default()).values(*values)),
                    )
                },
            );
        add("excluded", Value::Object(by_cell.collect()));
    }
    fields
}

/// The fields as an object. Off an ordinary square, the entries of the extra cells follow each grid, and the board comes last.
pub(crate) fn with_board<'a>(fields: impl IntoIterator<Item = (&'a str, &'a Field)>, rules: &Rules) -> Object {
    let (mut object, mut has_grid) = (Object::new(), false);
    for (name, field) in fields {
        object.insert(name.to_owned(), json!(field));
        if let Some(extra) = field.extra() {
            // Lists for each cell are no grid.
            let is_first_grid = !name.ends_with('s') && !std::mem::replace(&mut has_grid, true);
            object.insert(
                if is_first_grid { EXTRA_KEY.to_owned() } else { format!("{name}_{EXTRA_KEY}") },
                extra.clone(),
            );
        }
    }
    object.extend((!rules.is_ordinary()).then(|| (BOARD_KEY.to_owned(), json!(BoardKeys::of(rules.board())))));
    object
}

/// Our own object for a puzzle alone.
pub(crate) fn puzzle_object(puzzle: &Puzzle) -> Object {
    object_of(puzzle, &Label::new(Default::default()), None)
}

/// Our own object for a puzzle, with its place, its id and any solution that came with it.
pub(super) fn described(puzzle: &Puzzle, label: &Label, index: usize) -> Object {
    object_of(puzzle, label, Some(index))
}

/// Our own object for a puzzle, with any solution that came with it.
pub(in crate::io::format) fn with_solution(puzzle: &Puzzle, label: &Label) -> Object {
    let mut object = object_of(puzzle, label, None);
    object.shift_remove("id");
    object
}

fn object_of(puzzle: &Puzzle, label: &Label, index: Option<usize>) -> Object {
    let (rules, notation) = (puzzle.rules(), Notation::new(puzzle.rules(), label.alphabet));
    let main = [
        (VERSION_KEY, Field::Count(if rules.is_ordinary() { 1 } else { FORMAT })),
        ("index", index.into()),
        ("id", label.id().into()),
        ("puzzle", notation.field(puzzle.grid())),
        ("solution", label.solution().map(|grid| notation.field(grid)).into()),
    ];
    let mut object =
        with_board(main.iter().filter(|(_, field)| *field != Field::Missing).map(|(key, field)| (*key, field)), rules);
    object.extend(rule_fields(puzzle));
    object
}

/// Our own object, which holds any puzzle and all that was said about it.
pub(in crate::io::format) fn write(puzzle: &Puzzle, label: &Label, index: usize) -> String {
    let mut object = described(puzzle, label, index);
    for (name, value) in label.fields() {
        object.entry(name).or_insert(value.into());
    }
    Value::Object(object).to_string()
}
