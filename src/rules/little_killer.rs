//! A little killer: the sum of a diagonal, on which values may repeat.

use rand::seq::IndexedRandom;
use serde_json::json;

use super::Linear;
use super::kit::prelude::*;
use crate::util::text::quote;

const NAME: &str = "little killer";
const FPUZZLES_KEY: &str = "littlekillersum";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes(FPUZZLES_KEY, from_fpuzzles), Alias::Iss("LittleKiller", from_iss)],
    samplers: &[(NAME, sample)],
    examples: &[],
};

rule_struct! {
    /// The cells of a diagonal add up to a sum.
    LittleKiller {
        /// Its first cell, at the edge of the grid.
        cell: Cell,
        /// The way that it goes from there, up to the other edge.
        direction: Heading,
        /// The total.
        sum: u32,
    }
}

/// A diagonal direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Heading {
    /// Down and to the right.
    DownRight,
    /// Down and to the left.
    DownLeft,
    /// Up and to the left.
    UpLeft,
    /// Up and to the right.
    UpRight,
}

/// Each with its step down and right, its name in f-puzzles, and its words.
const HEADINGS: [(Heading, (i8, i8), &str, &str); 4] = [
    (Heading::DownRight, (1, 1), "DR", "down and right"),
    (Heading::DownLeft, (1, -1), "DL", "down and left"),
    (Heading::UpLeft, (-1, -1), "UL", "up and left"),
    (Heading::UpRight, (-1, 1), "UR", "up and right"),
];

impl Heading {
    fn step(self) -> (i8, i8) {
        HEADINGS[self as usize].1
    }

    fn of_step(step: (i8, i8)) -> Self {
        HEADINGS.iter().find(|heading| heading.1 == step).expect("the step is diagonal").0
    }
}

fn from_fpuzzles(shape: Shape) -> Result<Vec<Rule>, String> {
    let found = HEADINGS.iter().find(|heading| heading.2 == shape.direction);
    let &(direction, (down, right), ..) =
        found.ok_or_else(|| format!("{} is not UL, UR, DL or DR", quote(&shape.direction)))?;
    let (row, column) = shape.place()?;
    let from_zero =
        |place: usize, step: i8| (place as u8).checked_add_signed(step - 1).ok_or("it points away from the grid");
    let cell = Cell { row: from_zero(row, down)?, column: from_zero(column, right)? };
    // The editor adds the clue before its number is typed.
    Ok(Vec::from_iter(shape.number()?.map(|sum| LittleKiller::new(cell, direction, sum).into())))
}

/// ISS names one end of each diagonal of two or more cells, and its edge gives the direction.
fn heading_of_iss(cell: Cell, board: &Board) -> Option<Heading> {
    let (is_last_row, is_last_column) =
        (usize::from(cell.row) + 1 == board.height(), usize::from(cell.column) + 1 == board.width());
    match (cell.row, cell.column) {
        _ if is_last_row && (cell.column == 0 || is_last_column) => None,
        (_, 0) => Some(Heading::DownRight),
        (0, _) => Some(Heading::DownLeft),
        _ if is_last_column => Some(Heading::UpLeft),
        _ => is_last_row.then_some(Heading::UpRight),
    }
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (sum, cell) = (arguments.number()?, arguments.cell()?);
    let direction =
        heading_of_iss(cell, &arguments.geometry.board).ok_or_else(|| format!("no diagonal starts at {cell}"))?;
    Ok(vec![LittleKiller::new(cell, direction, sum).into()])
}

/// Some of the diagonals that ISS names, which each have a place outside the grid to themselves. A 9x9 gets six: with ten,
/// so few givens are left that proving them minimal can take over ten seconds, and more diagonals take longer.
fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    let clue = |cell| {
        let rule = LittleKiller::new(cell, heading_of_iss(cell, solved.board)?, 0);
        Some(Rule::from(LittleKiller { sum: solved.total(&rule.cells(solved.board)), ..rule }))
    };
    let clues = Vec::from_iter(solved.board.grid_cells().filter_map(clue));
    clues.sample(rng, (solved.board.height() + solved.board.width()).div_ceil(3)).cloned().collect()
}

impl Definition for LittleKiller {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        let (down, right) = self.direction.step();
        board.ray(self.cell, down, right)
    }

    fn check(&self, check: &mut Check) {
        check.require(&self.cells(check.board), |values| total(values) == self.sum);
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (down, right) = self.direction.step();
        context.index_in_grid(self.cell)?;
        if context.board.step(self.cell, -down, -right).is_some() {
            return Err(format!("{} is not where its diagonal enters the grid", self.cell));
        }
        Ok(vec![context.sum(&context.indexes(&self.cells(context.board))?, self.sum)])
    }

    fn explanation(&self, _: &Board) -> String {
        "A number with an arrow outside the grid is the sum of the diagonal that it points along, where values may repeat.".to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME} of {}: from {} {}", self.sum, self.cell, HEADINGS[self.direction as usize].3)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        let (down, right) = self.direction.step();
        vec![Glyph::Pointer { cell: self.cell, down, right, text: self.sum.to_string() }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let (board, cells, (down, right)) = (context.board, self.cells(context.board), self.direction.step());
        let outside = |place: u8, step: i8| i16::from(place) + 1 - i16::from(step);
        let item = json!({
            "cell": format!("R{}C{}", outside(self.cell.row, down), outside(self.cell.column, right)),
            "cells": cell_names(&cells), "direction": HEADINGS[self.direction as usize].2, "value": self.sum.to_string(),
        });
        // On a rectangle, ISS knows some diagonals by only one of the ends that it might.
        let is_named =
            |&(cell, step): &(Cell, _)| heading_of_iss(cell, board).is_some_and(|heading| heading.step() == step);
        let ends = [(self.cell, (down, right)), (cells[cells.len() - 1], (-down, -right))];
        let start = ends
            .into_iter()
            .find(is_named)
            .filter(|_| board.has_whole_lines() && board.height() == board.width() && cells.len() > 1);
        let total = Some(self.sum.into());
        let iss = match start {
            Some((cell, _)) => Some(vec![IssItem::new("LittleKiller").text(self.sum).cells(&[cell])]),
            None => Linear::new(cells, total, total).spelling(context).iss,
        };
        Spelling { iss, ..Spelling::fpuzzles([FpuzzlesEntry::Item(FPUZZLES_KEY, item)]) }
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        let (down, right) = self.direction.step();
        let step = match motion {
            Motion::Transpose => (right, down),
            Motion::Mirror { .. } => (down, -right),
            Motion::Shift { .. } => (down, right),
        };
        vec![Self::new(motion.cell(self.cell), Heading::of_step(step), self.sum).into()]
    }
}
