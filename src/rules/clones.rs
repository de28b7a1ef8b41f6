//! Clones: two shapes that hold the same values in the same places.

use serde_json::json;

use super::kit::prelude::*;
use crate::util::text::counted;

const NAME: &str = "clones";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes("clone", |shape| Ok(vec![Clones::new(shape.cells, shape.clone_cells).into()]))],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count() / 2, rng, &sample))],
    examples: &[],
};

rule_struct! {
    /// Each cell of one shape holds the same value as its counterpart in another.
    Clones {
        /// The cells of the first shape.
        cells: Vec<Cell>,
        /// Their counterparts, in the same order.
        copy: Vec<Cell>,
    }
}

/// The largest shape at `start` that is also at another cell with its value, if that is more than one cell.
fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let twins = canvas.board.grid_cells().filter(|&cell| cell != start && canvas.value(cell) == canvas.value(start));
    let shapes = twins.filter_map(|twin| {
        let shift = Motion::between(start, twin);
        let is_alike = |_: &[Cell], cell| {
            canvas.board.is_in_grid(shift.cell(cell)) && canvas.value(shift.cell(cell)) == canvas.value(cell)
        };
        canvas.grow(start, 5, Growth::Area, rng, &is_alike).map(|cells| Clones::new(cells.clone(), shift.cells(&cells)))
    });
    let clones = shapes.max_by_key(|clones| clones.cells.len()).filter(|clones| clones.cells.len() > 1)?;
    canvas.claim_if_free(clones.cells(canvas.board)).map(|_| clones.into())
}

impl Definition for Clones {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&self.cells[..], &self.copy].concat()
    }

    fn check(&self, check: &mut Check) {
        check.require_of_pairs(self.cells.iter().copied().zip(self.copy.iter().copied()), |a, b| a == b);
    }

    fn lower(&self, context: &Context) -> Lowered {
        if self.cells.len() != self.copy.len() {
            return Err(format!("it has {}, but its copy has {}", counted(self.cells.len(), "cell"), self.copy.len()));
        }
        context.equal(context.indexes(&self.cells)?.into_iter().zip(context.indexes(&self.copy)?))
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME}: {} hold the same values as {}, in that order", Cell::list(&self.cells), Cell::list(&self.copy))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        let cells = self.cells(board);
        vec![Glyph::Tint { cells: cells.clone(), colour: [235, 228, 200] }, Glyph::Footnote { cells }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::fpuzzles([FpuzzlesEntry::Item(
            "clone",
            json!({ "cells": cell_names(&self.cells), "cloneCells": cell_names(&self.copy) }),
        )])
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self::new(motion.cells(&self.cells), motion.cells(&self.copy)).into()]
    }
}
