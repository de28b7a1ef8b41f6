//! A slow thermometer, along which values never fall.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "slow thermometer";
const STYLE: LineStyle =
    LineStyle::new("slow", [208, 208, 238]).in_fpuzzles("slowthermometer", Some("Slow Thermometer"));

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes(STYLE.fpuzzles_key, |shape| shape.rule_on_each_line(SlowThermometer::new))],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 4..=7, &|cells, _| SlowThermometer::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// Each value along a line is at least the one before.
    SlowThermometer {
        /// The cells, from the bulb.
        cells: Vec<Cell>,
    }
}

impl Definition for SlowThermometer {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require_of_pairs(steps(&self.cells), |before, after| after >= before);
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.allowing(&mut steps(&context.path(&self.cells)?), &|a, b| a <= b)
    }

    fn explanation(&self, _: &Board) -> String {
        "Values along a thermometer marked slow rise or stay the same, from its bulb.".to_owned()
    }

    fn statement(&self) -> String {
        lines::statement(NAME, &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::BulbLine { cells: self.cells.clone() }, STYLE.glyph(&self.cells, None)]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        STYLE.spelling_with_ends(&self.cells, "circle", &self.cells[..1])
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_an_end(&self.cells, &|cells| Self::new(cells).into())
    }
}
