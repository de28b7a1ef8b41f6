//! A double arrow, whose two ends add up to the cells between them.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "double arrow";
const STYLE: LineStyle = LineStyle::new("DA", [220, 130, 170]).in_fpuzzles("doublearrow", Some("Double Arrow"));

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(STYLE.fpuzzles_key, |shape| shape.rule_on_each_line(DoubleArrow::new)),
        Alias::Iss("DoubleArrow", |arguments| arguments.rule_on(DoubleArrow::new)),
    ],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 3..=6, &|cells, _| DoubleArrow::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// The two ends of a line have the same total as the cells between them.
    DoubleArrow {
        /// The cells along the line, with its ends.
        cells: Vec<Cell>,
    }
}

impl Definition for DoubleArrow {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| 2 * total(&lines::ends(values)) == total(values));
    }

    fn lower(&self, context: &Context) -> Lowered {
        match context.indexes(&self.cells)? {
            cells if cells.len() < 3 => Err("it needs a cell between its ends".to_owned()),
            cells => context.equal_totals(&[lines::ends(&cells).to_vec(), lines::inner(&cells).to_vec()]),
        }
    }

    fn explanation(&self, _: &Board) -> String {
        "The values on a double arrow (DA) have the same total as the two in its circles.".to_owned()
    }

    fn statement(&self) -> String {
        lines::statement(NAME, &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        [STYLE.glyph(&self.cells, None)]
            .into_iter()
            .chain(lines::ends(&self.cells).map(|cell| Glyph::Ring { cell }))
            .collect()
    }

    fn spelling(&self, _: &Context) -> Spelling {
        STYLE
            .spelling_with_ends(&self.cells, "circle", &lines::ends(&self.cells))
            .and_iss(IssItem::new("DoubleArrow").cells(&self.cells))
    }
}
