//! An extra group of cells that all differ.

use serde_json::json;

use super::kit::foreign::SudokuPad;
use super::kit::prelude::*;

const NAME: &str = "extra group";
const FPUZZLES_KEY: &str = "extraregion";
pub(super) const EXPLANATION: &str = "Values in a shaded group all differ.";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(FPUZZLES_KEY, |shape| Ok(vec![Rule::Group { cells: shape.cells }])),
        Alias::Iss("AllDifferent", from_iss),
    ],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count().isqrt(), rng, &sample))],
    examples: &[],
};

pub(super) struct Group<'a> {
    pub cells: &'a [Cell],
}

/// To ISS, a cell that is listed twice is there once.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (mut cells, mut seen) = (arguments.cells()?, std::collections::HashSet::new());
    cells.retain(|&cell| seen.insert(cell));
    Ok(vec![Rule::Group { cells }])
}

fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let cells = canvas.grow_group(start, canvas.board.value_count(), rng)?;
    (cells.len() >= 3).then(|| Rule::Group { cells: canvas.claim(cells) })
}

pub(super) fn extra_region(cells: &[Cell]) -> FpuzzlesEntry {
    FpuzzlesEntry::Item(FPUZZLES_KEY, json!({ "cells": cell_names(cells) }))
}

impl Definition for Group<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, check: &mut Check) {
        check.all_differ(self.cells, Role::Extra);
    }

    fn lower(&self, context: &Context) -> Lowered {
        Ok(vec![context.all_different(context.distinct_indexes(self.cells)?, Role::Extra)?])
    }

    fn explanation(&self, _: &Board) -> String {
        EXPLANATION.to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME}: {}", Cell::list(self.cells))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Shading { cells: self.cells.to_vec() }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        // SudokuPad takes an extra region of n cells to hold the values 1 to n.
        let sudokupad = if self.cells.len() < context.value_count() {
            SudokuPad::Substitute(Rule::Cage { cells: self.cells.to_vec(), sum: None })
        } else {
            SudokuPad::AsFpuzzles
        };
        Spelling {
            sudokupad,
            ..Spelling::fpuzzles([extra_region(self.cells)]).and_iss(IssItem::new("AllDifferent").cells(self.cells))
        }
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Rule::Group { cells: motion.cells(self.cells) }]
    }
}
