//! A puzzle as the JSON of f-puzzles.

use serde_json::{Value, json};

use crate::io::format::object::Object;
use crate::io::format::{Label, Syntax};
use crate::model::Regions;
use crate::puzzle::{Puzzle, describe_rules};
use crate::rules::Rule;
use crate::rules::foreign::{FpuzzlesEntry, SudokuPad};

/// The nearest JSON. The caller reads it back to see whether anything was lost. `syntax` is named in a refusal.
pub(in crate::io::format) fn write(puzzle: &Puzzle, label: &Label, syntax: Syntax) -> Result<String, String> {
    write_under(puzzle.rules().extras(), puzzle, label, syntax)
}

fn write_under(extras: &[Rule], puzzle: &Puzzle, label: &Label, syntax: Syntax) -> Result<String, String> {
    let (side, rules) = (puzzle.side(), puzzle.rules());
    let mut object = Object::from_iter([("size".to_owned(), side.into())]);
    let author = label.fields().find(|&(name, _)| name == "author").map(|(_, author)| author);
    for (key, text) in
        [("title", label.id()), ("author", author), ("ruleset", Some(&describe_rules(rules.board(), extras)))]
    {
        object.extend(text.map(|text| (key.to_owned(), text.into())));
    }
    object.insert("grid".to_owned(), squares(puzzle).chunks(side).map(Value::from).collect());
    for rule in extras {
        for entry in rule.spelling(&rules.context()).fpuzzles.ok_or_else(|| syntax.cannot_hold(rule.name()))? {
            match entry {
                FpuzzlesEntry::Switch(key) => drop(object.insert(key.to_owned(), true.into())),
                FpuzzlesEntry::Item(key, item) => {
                    let list = object.entry(key).or_insert(json!([])).as_array_mut();
                    if let Some(list) = list.filter(|list| !list.contains(&item)) {
                        list.push(item);
                    }
                }
            }
        }
    }
    object.extend(label.solution().map(|solution| ("solution".to_owned(), json!(solution))));
    Ok(Value::Object(object).to_string())
}

/// As [`write`], in the forms that SudokuPad shows and checks as they are meant.
pub(in crate::io::format) fn write_for_sudokupad(puzzle: &Puzzle, label: &Label) -> Result<String, String> {
    let shown = |rule: &Rule| match rule.spelling(&puzzle.rules().context()).sudokupad {
        SudokuPad::AsFpuzzles => Ok(rule.clone()),
        SudokuPad::Substitute(other) => Ok(other),
        SudokuPad::Refused(what) => Err(format!("sudokupad cannot show {what}")),
    };
    let extras: Vec<_> = puzzle.rules().extras().iter().map(shown).collect::<Result<_, _>>()?;
    write_under(&extras, puzzle, label, Syntax::SudokuPad)
}

fn squares(puzzle: &Puzzle) -> Vec<Value> {
    let (regions, usual) =
        (puzzle.rules().regions(), Regions::standard(puzzle.side()).expect("a puzzle's side is in range"));
    let mut squares = vec![json!({}); puzzle.rules().cells()];
    puzzle.grid().entries().for_each(|(cell, value)| squares[cell] = json!({ "value": value, "given": true }));
    let has_none = regions.is_none();
    for (square, (&own, &usual)) in squares.iter_mut().zip(regions.labels().iter().zip(usual.labels())) {
        if has_none || own != usual {
            square["region"] = json!((!has_none).then_some(own));
        }
    }
    let all = crate::ValueSet::up_to(puzzle.side());
    for &(cell, excluded) in puzzle.givens().excluded() {
        squares[cell]["givenPencilMarks"] = json!(all.without(excluded));
        // Solvers read the key above, and SudokuPad only this one.
        if puzzle.grid()[cell] == 0 {
            squares[cell]["centerPencilMarks"] = json!(all.without(excluded));
        }
    }
    squares
}
