//! The JSON of f-puzzles. A key that is not known to be harmless is refused by name.

pub(super) mod link;
mod squares;
mod write;

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;
use squares::{Square, read_squares};
pub(super) use write::{write, write_for_sudokupad};

use super::draft::{Draft, quote};
use super::object::{Object, is_empty, scalar};
use crate::model::{Board, Cell, Grid, Regions};
use crate::rules::foreign::{Alias, Shape};
use crate::rules::{Rule, gather_windows};

/// Drawings with no meaning of their own.
const COSMETICS: [&str; 5] = ["cage", "circle", "line", "rectangle", "text"];
/// Read elsewhere, or settings of an editor.
const OTHER_KEYS: [&str; 11] = [
    "size",
    "grid",
    "negative",
    "solution",
    "ruleset",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "successMessage",
    // Fog only hides cells from a player.
    "fogofwar",
    "foglight",
];
const NOTES: [&str; 6] = ["title", "author", "id", "source", "date", "comment"];

/// A [`Shape`] as it is written.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Item {
    cell: Option<String>,
    cells: Vec<Cell>,
    clone_cells: Vec<Cell>,
    lines: Vec<Vec<Cell>>,
    value: Value,
    values: Value,
    direction: String,
}

impl Item {
    fn on_grid(self, side: usize, partial_regions: Option<&[Option<i64>]>) -> Result<Shape<'_>, String> {
        let Self { cell, cells, clone_cells, lines, .. } = self;
        let value = scalar(&with_whole_numbers(&self.value)).unwrap_or_default().trim().to_ascii_uppercase();
        let values = parse::<Option<_>>(&with_whole_numbers(&self.values), "values")?.unwrap_or_default();
        let direction = self.direction.trim().to_ascii_uppercase();
        Ok(Shape { side, partial_regions, cell, cells, lines, clone_cells, values, direction, value })
    }
}

/// The rule that a key of the object stands for.
fn alias(key: &str) -> Option<&'static Alias> {
    Rule::aliases()
        .find(|alias| matches!(alias, Alias::FpuzzlesSwitch(name, _) | Alias::FpuzzlesShapes(name, _) if *name == key))
}

pub(super) fn is_fpuzzles(object: &Object) -> bool {
    object.get("grid").is_some_and(|rows| rows[0][0].is_object())
}

pub(super) fn is_rule_key(key: &str) -> bool {
    alias(key).is_some()
}

pub(super) fn read(object: &Object) -> Result<Draft, String> {
    let rows: Vec<Vec<Square>> = parse(&with_whole_numbers(object.get("grid").unwrap_or(&Value::Null)), "grid")?;
    let side = rows.len();
    if let Some(at) = rows.iter().position(|row| row.len() != side) {
        return Err(format!("row {} of `grid` has {} cells, but there are {side} rows", at + 1, rows[at].len()));
    } else if let Some(size) = object.get("size").filter(|size| !size.is_null() && with_whole_numbers(size) != side) {
        return Err(format!("`size` is {size}, but `grid` has {side} rows"));
    }
    let (mut draft, partial_regions) = read_squares(&rows.into_iter().flatten().collect::<Vec<_>>())?;
    for (key, value) in object.iter().filter(|(_, value)| !is_empty(value)) {
        match (key.as_str(), alias(key)) {
            (_, Some(Alias::FpuzzlesSwitch(_, rule))) if *value == true => draft.extras.push(rule.clone()),
            (key, Some(Alias::FpuzzlesShapes(_, read))) => {
                for item in parse::<Vec<Item>>(value, key)? {
                    draft.extras.extend(
                        item.on_grid(side, partial_regions.as_deref())
                            .and_then(read)
                            .map_err(|problem| format!("`{key}`: {problem}"))?,
                    );
                }
            }
            (key, _) if COSMETICS.contains(&key) => {
                let mut drawings = value.as_array().map_or(vec![value], |drawings| drawings.iter().collect());
                drawings.retain(|drawing| rule_drawn(key, drawing, side).map(|rule| draft.extras.push(rule)).is_none());
                if !only_depict_rules(&drawings, object) {
                    draft.warnings.push(format!(
                        "the `{key}` drawings are not rules, so any rule that they stand for is not applied"
                    ));
                }
            }
            (key, _) if NOTES.contains(&key) => draft.details.note(key, &scalar(value).unwrap_or_default()),
            (key, _) if OTHER_KEYS.contains(&key) => {}
            (key, _) => return Err(format!("the constraint {} is not supported", quote(key))),
        }
    }
    if let Some(kinds) = object.get("negative").filter(|kinds| !is_empty(kinds)) {
        for kind in parse::<Vec<String>>(kinds, "negative")? {
            draft.extras.extend(bans(&kind, &draft.extras)?);
        }
    }
    if let Some(regions) = draft.regions.clone().or_else(|| Regions::standard(side).ok()) {
        gather_windows(&Board::square(&regions), &mut draft.extras);
    }
    draft.details.id = draft.details.take("id").or_else(|| draft.details.take("title"));
    object.get("solution").and_then(solution).into_iter().for_each(|solution| draft.take_solution(solution));
    if let Some(prose) = object.get("ruleset").and_then(Value::as_str) {
        draft.note_prose(prose);
    }
    Ok(draft)
}

/// A list, or a string with or without commas. `None` for the blank one that editors leave.
fn solution(value: &Value) -> Option<Result<Grid, String>> {
    let cells: Vec<String> = match value {
        Value::String(text) if text.contains(',') => text.split(',').map(|cell| cell.trim().to_owned()).collect(),
        Value::String(text) => text.trim().chars().map(String::from).collect(),
        other => other.as_array()?.iter().map(|cell| scalar(cell).unwrap_or_default()).collect(),
    };
    let cells: Vec<_> = cells.iter().map(String::as_str).collect();
    let is_blank = cells.iter().all(|cell| super::rows::number(cell) == Some(0));
    (!is_blank).then(|| match super::symbols::square_side(cells.len()) {
        Some(_) => super::rows::block::from_cells(&cells, &mut Default::default()).map(|solved| solved.grid),
        None => Err(format!("its {} cells do not make a square grid", cells.len())),
    })
}

/// Other tools write 4 as "4" or 4.0.
fn with_whole_numbers(value: &Value) -> Value {
    let whole = scalar(value).and_then(|text| text.strip_suffix(".0").unwrap_or(&text).parse::<i64>().ok());
    match value {
        Value::Array(items) => items.iter().map(with_whole_numbers).collect(),
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), with_whole_numbers(value))).collect(),
        other => whole.map_or_else(|| other.clone(), Value::from),
    }
}

fn parse<'a, T: Deserialize<'a>>(value: &'a Value, key: &str) -> Result<T, String> {
    T::deserialize(value).map_err(|error| format!("`{key}`: {error}"))
}

/// The rules that a word of the `negative` list adds to `rules`.
fn bans(kind: &str, rules: &[Rule]) -> Result<Vec<Rule>, String> {
    let bans = Rule::aliases().find_map(|alias| match alias {
        Alias::FpuzzlesNegative(name, bans) if *name == kind => Some(bans(rules)),
        _ => None,
    });
    bans.ok_or_else(|| format!("the negative constraint {} is not supported", quote(kind)))
}

/// The rule that a drawing under this key stands for, if it is one of the few that do.
fn rule_drawn(key: &str, drawing: &Value, side: usize) -> Option<Rule> {
    Rule::aliases().find_map(|alias| match alias {
        Alias::FpuzzlesDrawing(name, read) if *name == key => {
            read(Item::deserialize(drawing).ok()?.on_grid(side, None).ok()?)
        }
        _ => None,
    })
}

/// Rules that f-puzzles lacks are added by a user script, which also exports a drawing of each for other programs.
/// Such a drawing says so, and lies on the lines or the cells of rules that are read.
fn only_depict_rules(drawings: &[&Value], object: &Object) -> bool {
    const EXPORTED: [&str; 4] = ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];
    fn list(value: &Value) -> impl Iterator<Item = &Value> + Clone {
        value.as_array().into_iter().flatten()
    }
    let rules = object.iter().filter(|(key, _)| is_rule_key(key)).flat_map(|(_, items)| list(items));
    let lines: HashSet<_> = rules.clone().flat_map(|item| list(&item["lines"])).collect();
    let own_cells = rules.flat_map(|item| list(&item["cells"]).chain([&item["cell"]]));
    let cells: HashSet<_> = lines.iter().flat_map(|line| list(line)).chain(own_cells).collect();
    drawings.iter().all(|drawing| {
        let is_line = drawing["lines"].as_array().is_some_and(|own| own.iter().all(|line| lines.contains(line)));
        let is_label = drawing["cells"].as_array().is_some_and(|own| own.iter().all(|cell| cells.contains(cell)));
        EXPORTED.iter().any(|key| drawing.get(key).is_some()) && (is_line || is_label)
    })
}
