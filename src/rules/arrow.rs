//! An arrow, whose shaft adds up to the number in its bulb.

use serde_json::json;
use smallvec::SmallVec;

use super::kit::prelude::*;
use crate::util::sorting;

const NAME: &str = "arrow";
/// The most cells in a bulb. Their values read as the digits of one number.
const LONGEST_BULB: usize = 4;
/// A random walk seldom meets the bulb's value exactly, so the sampler takes this many from each cell.
const WALKS: usize = 4;

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(NAME, from_fpuzzles),
        Alias::Iss("Arrow", |arguments| from_iss(1, arguments)),
        Alias::Iss("PillArrow", |arguments| from_iss(arguments.number()?, arguments)),
    ],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

pub(super) struct Arrow<'a> {
    pub bulb: &'a [Cell],
    pub shaft: &'a [Cell],
}

/// Each line is an arrow of its own, and starts inside the bulb.
fn from_fpuzzles(mut shape: Shape) -> Result<Vec<Rule>, String> {
    let lines = shape.take_lines()?;
    let shaft = |line: Vec<Cell>| line.into_iter().skip_while(|cell| shape.cells.contains(cell)).collect();
    Ok(lines.map(|line| Rule::Arrow { bulb: shape.cells.clone(), shaft: shaft(line) }).collect())
}

/// ISS reads a bulb of several cells in reading order, however they are listed.
fn from_iss(digits: usize, arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let mut bulb = arguments.cells()?;
    let shaft = bulb.split_off(digits.min(bulb.len()));
    sorting::sort(&mut bulb);
    Ok(vec![Rule::Arrow { bulb, shaft }])
}

fn sample(canvas: &mut Canvas, bulb: Cell, rng: &mut Rng) -> Option<Rule> {
    let target = u32::from(canvas.value(bulb));
    let fits = |line: &[Cell], next| canvas.total(&line[1..]) + u32::from(canvas.value(next)) <= target;
    let mut walks = (0..WALKS).filter_map(|_| canvas.grow(bulb, 5, Growth::Line, rng, &fits));
    let cells = walks.find(|cells| cells.len() > 1 && canvas.total(&cells[1..]) == target)?;
    Some(Rule::Arrow { bulb: vec![bulb], shaft: canvas.claim(cells).split_off(1) })
}

impl Definition for Arrow<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [self.bulb, self.shaft].concat()
    }

    fn check(&self, check: &mut Check) {
        let cells: SmallVec<[Cell; 16]> = self.bulb.iter().chain(self.shaft).copied().collect();
        check.require(&cells, |values| {
            let (digits, shaft) = values.split_at(self.bulb.len());
            let number = digits.iter().fold(0, |number, &digit| 10 * number + u64::from(digit));
            digits[1..].iter().all(|&digit| digit <= 9)
                && number == shaft.iter().map(|&value| u64::from(value)).sum::<u64>()
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let bulb = context.distinct_indexes(self.bulb)?;
        if self.shaft.is_empty() {
            return Err("it has no shaft".to_owned());
        }
        if bulb.len() > LONGEST_BULB {
            return Err(format!("a bulb has up to {LONGEST_BULB} cells"));
        }
        let shaft = context.indexes(self.shaft)?.into_iter().map(|cell| (cell, 1));
        let digits = bulb.iter().rev().zip(0..).map(|(&cell, place)| (cell, -10i64.pow(place)));
        let later_digits = bulb[1..].iter().filter(|_| *context.board.values().end() > 9);
        let single_digits = later_digits.map(|&cell| context.one_of(cell, |digit| digit <= 9));
        Ok(single_digits.chain([context.equation(digits.chain(shaft), 0)]).collect())
    }

    fn explanation(&self, _: &Board) -> String {
        "Values on an arrow add up to the number in its bulb.".to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME}: {} is the sum of {}", Cell::list(self.bulb), Cell::list(self.shaft))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Arrow { bulb: self.bulb.to_vec(), shaft: self.shaft.to_vec() }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let first = self.shaft[0];
        let distance = |cell: &&Cell| cell.row.abs_diff(first.row).max(cell.column.abs_diff(first.column));
        let line = cell_names(self.bulb.iter().min_by_key(distance).into_iter().chain(self.shaft));
        // ISS takes a bulb of two or three cells if each is right of, below or diagonally below the one before.
        let follows = |(a, b): (Cell, Cell)| {
            [(0, 1), (1, 0), (1, 1)].iter().any(|&(down, right)| context.board.step(a, down, right) == Some(b))
        };
        let iss = match self.bulb.len() {
            1 => Some(IssItem::new("Arrow")),
            digits => (digits <= 3 && steps(self.bulb).all(follows)).then(|| IssItem::new("PillArrow").text(digits)),
        };
        Spelling::fpuzzles([FpuzzlesEntry::Item(NAME, json!({ "cells": cell_names(self.bulb), "lines": [line] }))])
            .and_iss(iss.map(|item| item.cells(self.bulb).cells(self.shaft)))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Rule::Arrow { bulb: motion.cells(self.bulb), shaft: motion.cells(self.shaft) }]
    }
}
