//! A between line, whose values lie between those at its two ends.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "between line";
const STYLE: LineStyle = LineStyle::new("B", [160, 160, 160]).in_fpuzzles("betweenline", None);

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(STYLE.fpuzzles_key, |shape| shape.rule_on_each_line(Between::new)),
        Alias::Iss("Between", |arguments| arguments.rule_on(Between::new)),
    ],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 3..=6, &|cells, _| Between::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// The values inside a line lie strictly between those at its ends. A line of two cells says nothing.
    Between {
        /// The cells along the line, with its ends.
        cells: Vec<Cell>,
    }
}

impl Definition for Between {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        let [first, last] = lines::ends(&self.cells);
        for &cell in lines::inner(&self.cells) {
            check.require(&[first, cell, last], |values| {
                values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
            });
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        lines::bounded_by_ends(context, &self.cells, &|low, high, inner| {
            inner.is_none_or(|value| low < value && value < high)
        })
    }

    fn explanation(&self, _: &Board) -> String {
        "Values on a between line (B) lie strictly between those in the circles at its ends.".to_owned()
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

    /// ISS refuses a line with no inner cell.
    fn spelling(&self, _: &Context) -> Spelling {
        STYLE.spelling(&self.cells).and_iss((self.cells.len() > 2).then(|| IssItem::new("Between").cells(&self.cells)))
    }
}
