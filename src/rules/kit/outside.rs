//! What the clues share that look along a row or a column from outside the grid.

use rand::RngExt;
use serde_json::json;

use super::GridLine;
use super::foreign::outside_name;
use super::prelude::*;

/// Declares the struct of such a clue, and how to make one from either end.
macro_rules! outside_struct {
    ($(#[$note:meta])* $name:ident, $clue_note:literal) => {
        rule_struct! {
            $(#[$note])*
            $name {
                /// The row or the column.
                line: crate::rules::GridLine,
                #[doc = $clue_note]
                clue: u32,
            }
            flags {
                /// Whether it looks from the right or the bottom, and not from the left or the top.
                reversed => from_far_end,
            }
        }

        impl $name {
            fn rule(line: crate::rules::GridLine, reversed: bool, clue: u32) -> Rule {
                Self { line, clue, reversed }.into()
            }

            fn view(&self) -> super::kit::outside::View {
                super::kit::outside::View { line: self.line, reversed: self.reversed, clue: self.clue }
            }
        }
    };
}
pub(in crate::rules) use outside_struct;

/// `name`, `cells`, `statement`, `glyphs` and `moved`. The `tag` goes before the number, to tell it from other clues.
macro_rules! outside_clue {
    ($name:expr, $tag:expr) => {
        fn name(&self) -> &'static str {
            $name
        }

        fn cells(&self, board: &Board) -> Vec<Cell> {
            self.line.seen_from(self.reversed, board)
        }

        fn statement(&self) -> String {
            format!("{} of {}: {} from the {}", $name, self.clue, self.line, self.line.end(self.reversed))
        }

        fn glyphs(&self, _: &Board) -> Vec<Glyph> {
            vec![Glyph::Outside { line: self.line, reversed: self.reversed, text: format!("{}{}", $tag, self.clue) }]
        }

        fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
            let (line, is_turned) = motion.line(self.line);
            vec![Self::rule(line, self.reversed != is_turned, self.clue)]
        }
    };
}
pub(in crate::rules) use outside_clue;

/// Makes a clue of one kind from its line, whether it is at the far end, and its number.
type Make = fn(GridLine, bool, u32) -> Rule;

/// A clue of any kind.
#[derive(Clone, Copy)]
pub(in crate::rules) struct View {
    pub line: GridLine,
    pub reversed: bool,
    pub clue: u32,
}

impl View {
    /// Its predicate, from the clue that the values of a full line would have.
    pub fn check(self, check: &mut Check, clue_of: fn(&[u8]) -> Option<u32>) {
        check.require(&self.line.seen_from(self.reversed, check.board), |values| clue_of(values) == Some(self.clue));
    }

    pub fn iss(self, name: &'static str) -> IssItem {
        let item = IssItem::new(name).text(self.line.to_string().to_uppercase());
        if self.reversed { item.text("").text(self.clue) } else { item.text(self.clue).text("") }
    }

    /// With the drawing of its number, which is all that plain f-puzzles and SudokuPad show.
    pub fn fpuzzles(self, key: &'static str, script_name: &str, board: &Board) -> Spelling {
        let (cell, value) = (outside_name(self.line, self.reversed, board), self.clue.to_string());
        let text =
            json!({ "cells": [cell], "value": value, "fontC": "#000000", "size": 0.7, "fromConstraint": script_name });
        Spelling::fpuzzles([
            FpuzzlesEntry::Item(key, json!({ "cell": cell, "value": value })),
            FpuzzlesEntry::Item("text", text),
        ])
    }
}

/// A line, then the clue at its start and the one at its far end, of which either may be empty.
pub(in crate::rules) fn from_iss(arguments: &mut Arguments, make: Make) -> Result<Vec<Rule>, String> {
    let line = arguments.grid_line()?;
    let clues = [(false, arguments.optional_number()?), (true, arguments.optional_number()?)];
    Ok(clues.into_iter().filter_map(|(reversed, clue)| Some(make(line, reversed, clue?))).collect())
}

pub(in crate::rules) fn from_fpuzzles(shape: Shape, make: Make) -> Result<Vec<Rule>, String> {
    let (line, reversed) = shape.grid_line()?;
    // The editor adds the clue before its number is typed.
    Ok(Vec::from_iter(shape.number()?.map(|clue| make(line, reversed, clue))))
}

/// Clues at about half of the ends of the lines.
pub(in crate::rules) fn sample(
    solved: Solved,
    rng: &mut Rng,
    make: Make,
    clue_of: &dyn Fn(&[u8]) -> Option<u32>,
) -> Vec<Rule> {
    let lines = GridLine::all(solved.board).filter(|_| solved.board.has_whole_lines());
    let ends = lines.flat_map(|line| [(line, false), (line, true)]).filter(|_| rng.random());
    let clue = |(line, reversed): (GridLine, bool)| {
        Some(make(line, reversed, clue_of(&solved.values(&line.seen_from(reversed, solved.board)))?))
    };
    ends.filter_map(clue).collect()
}
