//! A quadruple: values that are in the four cells around a corner.

use rand::RngExt;
use serde_json::json;

use super::Contains;
use super::kit::prelude::*;

const NAME: &str = "quadruple";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes(NAME, from_fpuzzles), Alias::Iss("Quad", from_iss)],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

rule_struct! {
    /// A 2x2 block holds each of some values at least as often as it is listed.
    Quadruple {
        /// The top left cell of the block.
        cell: Cell,
        /// The values, of which there are up to four.
        values: Vec<u8>,
    }
}

/// It is a quadruple if the cells are a 2x2 block.
fn around(mut cells: Vec<Cell>, values: Vec<u8>) -> Rule {
    crate::util::sorting::sort(&mut cells);
    match cells.first() {
        Some(&cell) if cell.block(2, 2).eq(cells.iter().copied()) => Quadruple::new(cell, values).into(),
        _ => Contains::new(cells, values).into(),
    }
}

/// The editor adds the circle before its values are typed.
fn from_fpuzzles(shape: Shape) -> Result<Vec<Rule>, String> {
    Ok(Vec::from_iter((!shape.values.is_empty()).then(|| around(shape.cells, shape.values))))
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let first = arguments.cell()?;
    let block = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| arguments.geometry.step(first, down, right));
    let cells = block.into_iter().collect::<Option<_>>().ok_or("its cell is not the top left of a 2x2 block")?;
    Ok(vec![around(cells, arguments.numbers()?)])
}

fn sample(canvas: &mut Canvas, cell: Cell, rng: &mut Rng) -> Option<Rule> {
    let cells = canvas.claim_if_free(cell.block(2, 2).collect())?;
    let mut values = canvas.values(&cells[..rng.random_range(2..=4u32) as usize]);
    values.sort_unstable();
    Some(Quadruple::new(cell, values).into())
}

impl Quadruple {
    fn as_contains(&self) -> Contains {
        Contains::new(self.cell.block(2, 2).collect(), self.values.clone())
    }
}

impl Definition for Quadruple {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.as_contains().cells
    }

    fn check(&self, check: &mut Check) {
        self.as_contains().check(check);
    }

    fn lower(&self, context: &Context) -> Lowered {
        match self.values.len() {
            1..=4 => self.as_contains().lower(context),
            count => Err(format!("it has from 1 to 4 values, not {count}")),
        }
    }

    fn explanation(&self, _: &Board) -> String {
        "The values in a circle on a corner are all in the four cells around it.".to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME} of {}: {}", wording::joined(&self.values, " "), Cell::list(&self.as_contains().cells))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Corner { cell: self.cell, text: wording::joined(&self.values, " ") }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let cells = self.cells(context.board);
        let item = json!({ "cells": cell_names(&cells), "values": self.values });
        let iss = match cells.iter().all(|&cell| context.board.is_in_grid(cell)) {
            true => Some(vec![self.values.iter().fold(IssItem::new("Quad").cells(&[self.cell]), IssItem::text)]),
            false => self.as_contains().spelling(context).iss,
        };
        Spelling { iss, ..Spelling::fpuzzles([FpuzzlesEntry::Item(NAME, item)]) }
    }

    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        vec![around(motion.cells(&self.cells(board)), self.values.clone())]
    }
}
