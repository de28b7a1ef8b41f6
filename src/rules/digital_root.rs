//! A cage whose total has a given digital root.

use serde_json::json;

use super::kit::prelude::*;

const NAME: &str = "digital root cage";
/// In f-puzzles it is a drawing of a cage, with a value that starts so.
const FPUZZLES_KEY: &str = "cage";
const TAG: &str = "DR";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesDrawing(FPUZZLES_KEY, |shape| {
        Some(DigitalRoot::new(shape.cells, shape.value.strip_prefix(TAG)?.trim().parse().ok()?).into())
    })],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::Area, 2..=4, &|cells, values| {
            DigitalRoot::new(cells, root_of(total(values)) as u8).into()
        })
    })],
    examples: &[],
};

rule_struct! {
    /// The cells all differ, and adding up the digits of their total, again and again, gives one digit.
    DigitalRoot {
        /// The cells.
        cells: Vec<Cell>,
        /// That digit, from 1 to 9.
        root: u8,
    }
}

fn root_of(number: u32) -> u32 {
    if number < 10 { number } else { root_of(number / 10 + number % 10) }
}

impl Definition for DigitalRoot {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.all_differ(&self.cells, Role::Cage);
        check.require(&self.cells, |values| root_of(total(values)) == u32::from(self.root));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.distinct_indexes(&self.cells)?;
        if !(1..=9).contains(&self.root) {
            return Err(format!("a digital root is from 1 to 9, not {}", self.root));
        }
        // The state is the root so far, which is the total's remainder on division by 9, with 9 for a multiple above 0.
        let next =
            |&root: &u32, value: u8| Some((root + u32::from(value)).checked_sub(1).map_or(0, |less| less % 9 + 1));
        Ok(vec![
            context.all_different(cells.clone(), Role::Cage)?,
            context.automaton(cells, 0, next, |&root| root == u32::from(self.root))?,
        ])
    }

    fn explanation(&self, _: &Board) -> String {
        "Values in a cage marked DR all differ, and their total has its number as its digital root.".to_owned()
    }

    fn statement(&self) -> String {
        format!("cage with the digital root {}: {}", self.root, Cell::list(&self.cells))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Cage { cells: self.cells.clone(), label: Some(format!("{TAG}{}", self.root)) }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        let value = format!("{TAG}{}", self.root);
        let item =
            json!({ "cells": cell_names(&self.cells), "value": value, "outlineC": "#000000", "fontC": "#000000" });
        Spelling::fpuzzles([FpuzzlesEntry::Item(FPUZZLES_KEY, item)])
    }
}
