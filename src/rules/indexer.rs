//! An indexing cell, whose value says where in its row, its column or its region its own place is written.

use rand::seq::IndexedRandom;
use serde_json::json;

use super::GridLine;
use super::kit::prelude::*;
use crate::util::text::choice;

const NAME: &str = "indexer";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes("columnindexer", |shape| Ok(each(shape.cells, Indexed::Column))),
        Alias::FpuzzlesShapes("rowindexer", |shape| Ok(each(shape.cells, Indexed::Row))),
        Alias::FpuzzlesShapes("boxindexer", |shape| Ok(each(shape.cells, Indexed::Box))),
        Alias::Iss("Indexing", |arguments| {
            let of = choice(arguments.text(), &[("C", Indexed::Column), ("R", Indexed::Row)])?;
            Ok(each(arguments.cells()?, of))
        }),
    ],
    samplers: &[(NAME, |solved, rng| scatter(solved, 2 * solved.usual_count(), rng, &sample))],
    examples: &[],
};

rule_struct! {
    /// A cell's value says where its own place is written. With v at row r and column c, a column indexer puts c at row r
    /// and column v. Cells with no mark may do so too.
    Indexer {
        /// The cell.
        cell: Cell,
        /// What its value is the number of.
        of: Indexed,
    }
}

/// What an [`Indexer`] gives the number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Indexed {
    /// A column, in its own row.
    Column,
    /// A row, in its own column.
    Row,
    /// A place in reading order, in its own box or jigsaw piece.
    Box,
}

fn each(cells: Vec<Cell>, of: Indexed) -> Vec<Rule> {
    cells.into_iter().map(|cell| Indexer::new(cell, of).into()).collect()
}

fn sample(canvas: &mut Canvas, cell: Cell, rng: &mut Rng) -> Option<Rule> {
    let rules = [Indexed::Column, Indexed::Row, Indexed::Box].map(|of| Rule::from(Indexer::new(cell, of)));
    let fits = |rule: &Rule| rule.lower(&Context::new(canvas.board, &[])).is_ok() && canvas.obeys(rule);
    rules.into_iter().filter(fits).collect::<Vec<_>>().choose(rng).cloned()
}

impl Indexer {
    fn word(&self) -> &'static str {
        match self.of {
            Indexed::Column => "column",
            Indexed::Row => "row",
            Indexed::Box => "box",
        }
    }

    /// The cells that it looks along, and its own place among them, from 1.
    fn house(&self, board: &Board) -> Option<(Vec<Cell>, u8)> {
        let cells = match self.of {
            Indexed::Column => GridLine::Row(self.cell.row).seen_from(false, board),
            Indexed::Row => GridLine::Column(self.cell.column).seen_from(false, board),
            Indexed::Box => board.regions().into_iter().find(|cells| cells.contains(&self.cell))?,
        };
        let place = cells.iter().position(|&cell| cell == self.cell)? as u8 + 1;
        Some((cells, place))
    }
}

impl Definition for Indexer {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        vec![self.cell]
    }

    fn check(&self, check: &mut Check) {
        let (Some((cells, place)), Some(value)) = (self.house(check.board), check.value(self.cell)) else { return };
        match usize::from(value).checked_sub(1).and_then(|at| cells.get(at)) {
            Some(&pointed) => check.require(&[self.cell, pointed], |values| values[1] == place),
            None => check.fail(&[self.cell]),
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let pointer = context.index_in_grid(self.cell)?;
        if self.of != Indexed::Box {
            context.require_whole_lines()?;
        }
        let (cells, place) = self.house(context.board).ok_or("its cell is in no box or region")?;
        context.element(pointer, &context.indexes(&cells)?, place)
    }

    fn explanation(&self, _: &Board) -> String {
        match self.of {
            Indexed::Column => {
                "A value in a cell marked col is the column in which its row has the number of the cell's own column."
            }
            Indexed::Row => {
                "A value in a cell marked row is the row in which its column has the number of the cell's own row."
            }
            Indexed::Box => {
                "A value in a cell marked box is the place at which its box has the number of the cell's own place."
            }
        }
        .to_owned()
    }

    fn statement(&self) -> String {
        format!("{} {NAME}: {}", self.word(), self.cell)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![
            Glyph::Tint { cells: vec![self.cell], colour: [215, 238, 210] },
            Glyph::Tag { cell: self.cell, text: self.word()[..3].to_owned() },
        ]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let (key, script_name, letter) = match self.of {
            Indexed::Column => ("columnindexer", "Column Indexer", Some("C")),
            Indexed::Row => ("rowindexer", "Row Indexer", Some("R")),
            Indexed::Box => ("boxindexer", "Box Indexer", None),
        };
        let cells = cell_names([&self.cell]);
        let label = json!({ "cells": cells, "value": &self.word()[..3], "fontC": "#A0A0A0", "size": 0.35, "fromConstraint": script_name });
        let is_in_range = self.house(context.board).is_some_and(|(_, place)| context.number(place.into()).is_ok());
        Spelling::fpuzzles([FpuzzlesEntry::Item(key, json!({ "cells": cells })), FpuzzlesEntry::Item("text", label)])
            .and_iss(
                letter.filter(|_| is_in_range).map(|letter| IssItem::new("Indexing").text(letter).cells(&[self.cell])),
            )
    }

    /// Places are counted from the left and the top, so a reflection keeps the rule only where it keeps their order.
    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        let of = match (motion, self.of) {
            (Motion::Transpose, Indexed::Column) => Indexed::Row,
            (Motion::Transpose, Indexed::Row) => Indexed::Column,
            (Motion::Shift { .. }, of) | (Motion::Mirror { .. }, of @ Indexed::Row) => of,
            _ => return motion.restated(self.clone().into(), board),
        };
        vec![Self::new(motion.cell(self.cell), of).into()]
    }
}
