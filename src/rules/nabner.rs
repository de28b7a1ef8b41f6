//! A nabner line, on which no two values are equal or consecutive.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;
use super::renban::each_once;

const NAME: &str = "nabner";
const STYLE: LineStyle = LineStyle::new("N", [226, 200, 80]).in_fpuzzles(NAME, Some("Nabner"));

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes(NAME, |shape| shape.rule_on_each_line(|cells| Nabner::new(each_once(cells))))],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 3..=4, &|cells, _| Nabner::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// Every two values on a line differ by at least 2, wherever on it they are.
    Nabner {
        /// The cells along the line, each once.
        cells: Vec<Cell>,
    }
}

impl Definition for Nabner {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require_of_pairs(all_pairs(&self.cells), |a, b| a.abs_diff(b) >= 2);
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.distinct_indexes(&self.cells)?;
        let mut constraints = vec![context.all_different(cells.clone(), Role::Extra)?];
        constraints.extend(context.allowing(&mut all_pairs(&cells), &|a, b| a.max(b) - a.min(b) > 1)?);
        Ok(constraints)
    }

    fn explanation(&self, _: &Board) -> String {
        "No two values anywhere on a nabner line (N) are equal or consecutive.".to_owned()
    }

    fn statement(&self) -> String {
        lines::statement(NAME, &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&self.cells, None)]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        STYLE.spelling(&self.cells)
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_an_end(&self.cells, &|cells| Self::new(cells).into())
    }
}
