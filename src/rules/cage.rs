//! A killer cage: different values with a given total.

use rand::seq::IndexedRandom;
use serde_json::json;

use super::Linear;
use super::kit::foreign::Solo;
use super::kit::prelude::*;
use crate::util::sorting;

const NAME: &str = "killer cage";
const FPUZZLES_KEY: &str = "killercage";
/// Small cages are the likeliest, as in printed puzzles.
const SAMPLED_SIZES: [usize; 8] = [2, 2, 3, 3, 3, 4, 4, 5];

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes(FPUZZLES_KEY, from_fpuzzles), Alias::Iss("Cage", from_iss)],
    samplers: &[(NAME, |solved, rng| scatter(solved, usize::MAX, rng, &sample))],
    examples: &[],
};

pub(super) struct Cage<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a Option<u32>,
}

fn from_fpuzzles(shape: Shape) -> Result<Vec<Rule>, String> {
    // A total of 0 is the editors' way to give none.
    Ok(vec![Rule::Cage { sum: shape.number()?.filter(|&sum| sum > 0), cells: shape.cells }])
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (sum, cells) = (arguments.optional_number()?.filter(|&sum| sum > 0), arguments.cells()?);
    let distinct = super::renban::each_once(cells.clone());
    if distinct.len() == cells.len() {
        return Ok(vec![Rule::Cage { sum, cells }]);
    }
    // ISS adds a cell each time that it is listed, and does not ask it to differ from itself.
    let weights = distinct.iter().map(|cell| cells.iter().filter(|&other| other == cell).count() as i64).collect();
    let total =
        sum.map(|sum| Linear::new(distinct.clone(), Some(sum.into()), Some(sum.into())).with_weights(weights).into());
    Ok([Rule::Cage { cells: distinct, sum: None }].into_iter().chain(total).collect())
}

fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let most = *SAMPLED_SIZES.choose(rng)?;
    let mut cells = canvas.grow_group(start, most, rng)?;
    sorting::sort(&mut cells);
    Some(Rule::Cage { sum: Some(canvas.total(&cells)), cells: canvas.claim(cells) })
}

impl Definition for Cage<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, check: &mut Check) {
        check.all_differ(self.cells, Role::Cage);
        if let Some(sum) = *self.sum {
            check.require(self.cells, |values| total(values) == sum);
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.distinct_indexes(self.cells)?;
        let total = self.sum.map(|sum| context.sum(&cells, sum));
        Ok([context.all_different(cells, Role::Cage)?].into_iter().chain(total).collect())
    }

    fn explanation(&self, _: &Board) -> String {
        "Values in a cage all differ, and add up to its sum if it has one.".to_owned()
    }

    fn statement(&self) -> String {
        match self.sum {
            Some(sum) => format!("cage of {sum}: {}", Cell::list(self.cells)),
            None => format!("{NAME}: {}", Cell::list(self.cells)),
        }
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Cage { cells: self.cells.to_vec(), label: self.sum.map(|sum| sum.to_string()) }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        let mut item = json!({ "cells": cell_names(self.cells) });
        if let Some(sum) = self.sum {
            item["value"] = sum.to_string().into();
        }
        let solo = self.sum.map(|sum| Solo::Cage { cells: self.cells.to_vec(), sum });
        // To ISS, a total of 0 is no total.
        let iss = (*self.sum != Some(0)).then(|| IssItem::new("Cage").text(self.sum.unwrap_or(0)).cells(self.cells));
        Spelling { solo, ..Spelling::fpuzzles([FpuzzlesEntry::Item(FPUZZLES_KEY, item)]).and_iss(iss) }
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Rule::Cage { cells: motion.cells(self.cells), sum: *self.sum }]
    }
}
