//! The keys beside a puzzle in a JSON object: ours, and those that data sets use.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::io::format::draft::{Draft, quote};
use crate::io::format::object::{Object, is_empty, scalar};
use crate::io::format::symbols::Symbols;
use crate::io::format::{Label, codes, fpuzzles, names};
use crate::model::{Cell, Regions};
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::util::bits::ValueSet;

/// The version of our objects that this release writes, and the newest that it reads.
const FORMAT: u64 = 1;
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
    let (side, mut shape) = (draft.grid.side(), (None, None));
    for (key, value) in fields {
        if is_empty(value) {
            draft.details.keep_verbatim(key, value);
            continue;
        }
        let fails = |problem: &dyn std::fmt::Display| format!("{}: {problem}", quote(key));
        let plain = names::plain(key);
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
    if let (Some(height), Some(width)) = shape {
        let boxes = Regions::boxes(height as usize, width as usize).ok().filter(|boxes| boxes.side() == side);
        let boxes = boxes.ok_or_else(|| format!("{height}x{width} boxes do not fit a {side}x{side} grid"))?;
        draft.regions =
            draft.regions.take().or(Some(boxes).filter(|boxes| Regions::standard(side).as_ref() != Ok(boxes)));
    }
    draft.details.find_id();
    Ok(())
}

/// The scalars of nested arrays, separated by spaces.
fn flattened(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(flattened).collect::<Vec<_>>().join(" "),
        other => scalar(other).unwrap_or_else(|| other.to_string()),
    }
}

/// The keys that say all of a puzzle beyond its givens and the usual boxes.
pub(crate) fn rule_fields(puzzle: &Puzzle) -> Object {
    let (rules, mut fields) = (puzzle.rules(), Object::new());
    let mut add = |key: &str, value| drop(fields.insert(key.to_owned(), value));
    if !rules.is_classic() && Regions::standard(rules.side()).as_ref() != Ok(rules.regions()) {
        match rules.regions().box_shape() {
            Some((height, width)) => [("box_height", height), ("box_width", width)]
                .into_iter()
                .for_each(|(key, length)| add(key, length.into())),
            None => add("regions", json!(rules.regions().labels())),
        }
    }
    if !rules.extras().is_empty() {
        add("rules", json!(rules.extras()));
    }
    if !puzzle.givens().excluded().is_empty() {
        let by_cell = puzzle
            .givens()
            .excluded()
            .iter()
            .map(|(cell, values)| (Cell::at(*cell, rules.side()).to_string(), json!(values)));
        add("excluded", Value::Object(by_cell.collect()));
    }
    fields
}

/// Our own object for a puzzle alone.
pub(crate) fn puzzle_object(puzzle: &Puzzle) -> Object {
    let main = [(VERSION_KEY, json!(FORMAT)), ("puzzle", json!(puzzle.grid()))];
    main.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(rule_fields(puzzle)).collect()
}

/// Our own object for a puzzle, with its place, its id and any solution that came with it.
pub(super) fn described(puzzle: &Puzzle, label: &Label, index: usize) -> Object {
    let mut object = Object::new();
    let main = [
        (VERSION_KEY, json!(FORMAT)),
        ("index", json!(index)),
        ("id", json!(label.id())),
        ("puzzle", json!(puzzle.grid())),
        ("solution", json!(label.solution())),
    ];
    object.extend(main.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value)));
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
