//! A zipper line, on which cells equally far from the middle have one total.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;
use super::palindrome::mirrored;

const NAME: &str = "zipper line";
const STYLE: LineStyle = LineStyle::new("Z", [185, 160, 240]).in_fpuzzles("zipperline", Some("Zipper Line"));

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(STYLE.fpuzzles_key, |shape| shape.rule_on_each_line(Zipper::new)),
        Alias::Iss("Zipper", |arguments| arguments.rule_on(Zipper::new)),
    ],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 3..=7, &|cells, _| Zipper::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// Every two cells that are equally far from the middle of a line have one total. A middle cell holds that total.
    Zipper {
        /// The cells along the line.
        cells: Vec<Cell>,
    }
}

impl Definition for Zipper {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| {
            let last = values.len() - 1;
            let pair_total =
                |at: usize| if 2 * at == last { values[at].into() } else { total(&[values[at], values[last - at]]) };
            (0..=last).all(|at| pair_total(at) == pair_total(0))
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.path(&self.cells)?;
        let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
        context.equal_totals(&mirrored(&cells).map(|(a, b)| vec![a, b]).chain(middle).collect::<Vec<_>>())
    }

    fn explanation(&self, _: &Board) -> String {
        "On a zipper line (Z), cells equally far from the middle have one total, which a middle cell holds.".to_owned()
    }

    fn statement(&self) -> String {
        lines::statement(NAME, &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&self.cells, None)]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        STYLE.spelling(&self.cells).and_iss(IssItem::new("Zipper").cells(&self.cells))
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_both_ends(&self.cells, 3, &|cells| Self::new(cells).into())
    }
}
