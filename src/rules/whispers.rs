//! A whispers line, on which neighbours are far apart in value.

use serde_json::json;

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "whispers";
const STYLE: LineStyle = LineStyle::new("", [103, 208, 103]);
/// What ISS takes a line with no number for, whatever the grid.
const DIFFERENCE_OF_ISS: u8 = 5;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes(NAME, from_fpuzzles), Alias::Iss("Whisper", from_iss)],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

/// Neighbours on a line differ by at least some amount. German whispers have 5 on a 9x9, and Dutch ones 4.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Whispers {
    /// The cells along the line. A loop has its first cell again at the end.
    pub cells: Vec<Cell>,
    /// The least difference. `None` is half the number of values, rounded up, as in f-puzzles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<u8>,
}

impl Whispers {
    /// A German whispers line along `cells`.
    pub fn new(cells: Vec<Cell>) -> Self {
        Self { cells, difference: None }
    }

    /// The same line, with another least difference.
    pub fn with_difference(self, difference: u8) -> Self {
        Self { difference: Some(difference), ..self }
    }

    fn least_difference(&self, value_count: usize) -> u8 {
        self.difference.unwrap_or(german(value_count))
    }

    /// The difference, if a player would not assume it.
    fn label(&self, board: &Board) -> Option<u8> {
        self.difference.filter(|&difference| difference != german(board.value_count()))
    }
}

fn german(value_count: usize) -> u8 {
    value_count.div_ceil(2) as u8
}

fn from_fpuzzles(mut shape: Shape) -> Result<Vec<Rule>, String> {
    let difference = shape.number()?.filter(|&difference| difference != german(shape.side));
    Ok(shape.take_lines()?.map(|cells| Whispers { cells, difference }.into()).collect())
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let is_stated = arguments.rest.first().is_some_and(|first| !first.starts_with(char::is_alphabetic));
    let least = if is_stated { arguments.number()? } else { DIFFERENCE_OF_ISS };
    let difference = Some(least).filter(|&least| least != german(arguments.geometry.board.value_count()));
    arguments.rule_on(|cells| Whispers { cells, difference })
}

fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let least = german(canvas.board.value_count());
    let is_far = |line: &[Cell], next| canvas.value(next).abs_diff(canvas.value(line[line.len() - 1])) >= least;
    let cells = canvas.grow(start, 7, Growth::Line, rng, &is_far)?;
    (cells.len() >= 3).then(|| Whispers::new(canvas.claim(cells)).into())
}

impl Definition for Whispers {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, check: &mut Check) {
        let least = self.least_difference(check.context.value_count());
        for step in self.cells.windows(2) {
            check.require(step, |values| values[0].abs_diff(values[1]) >= least);
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, least) = (context.path(&self.cells)?, self.least_difference(context.value_count()));
        if !(1..context.value_count()).contains(&least.into()) {
            return Err(format!("the difference must be from 1 to {}, not {least}", context.value_count() - 1));
        }
        // The state is the value before, if there is one.
        let next = |before: &Option<u8>, value: u8| {
            before.is_none_or(|before| before.max(value) - before.min(value) >= least).then_some(Some(value))
        };
        Ok(vec![context.automaton(cells, None, next, |_| true)?])
    }

    fn explanation(&self, board: &Board) -> String {
        match self.label(board) {
            None => format!("Neighbours on a green whispers line differ by at least {}.", german(board.value_count())),
            Some(_) => "Neighbours on a green line that has only a number differ by at least that number.".to_owned(),
        }
    }

    fn statement(&self) -> String {
        let difference = self.difference.map(|difference| format!(" at least {difference} apart")).unwrap_or_default();
        format!("{NAME}{difference}: {}", Cell::list(&self.cells))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&self.cells, self.label(board).map(u32::from))]
    }

    /// The key comes from Rangsk's user script. Plain f-puzzles and SudokuPad show only the drawing that the script
    /// exports beside it. The script removes the drawings that bear a name which it knows, and draws those itself.
    fn spelling(&self, context: &Context) -> Spelling {
        let board = context.board;
        let (lines, least) = ([cell_names(&self.cells)], self.least_difference(board.value_count()));
        let (name, colour) = match i16::from(least) - i16::from(german(board.value_count())) {
            0 => ("German Whispers".to_owned(), "#67F067"),
            -1 => ("Dutch Whispers".to_owned(), "#FF9A00"),
            _ => (format!("Whispers {least}"), "#9FB8D0"),
        };
        let mut entries = vec![
            FpuzzlesEntry::Item(NAME, json!({ "lines": lines, "value": least.to_string() })),
            FpuzzlesEntry::Item(
                "line",
                json!({ "lines": lines, "outlineC": colour, "width": 0.25, "fromConstraint": name }),
            ),
        ];
        entries.extend(self.label(board).map(|label| {
            let (cells, value) = (cell_names(&self.cells[..2]), label.to_string());
            let text =
                json!({ "cells": cells, "value": value, "fontC": "#000000", "size": 0.4, "fromConstraint": name });
            FpuzzlesEntry::Item("text", text)
        }));
        Spelling::fpuzzles(entries).and_iss(IssItem::new("Whisper").text(least).cells(&self.cells))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self { cells: motion.cells(&self.cells), ..*self }.into()]
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_an_end(&self.cells, &|cells| Self { cells, ..*self }.into())
    }
}
