//! A palindrome line, which reads the same from either end.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "palindrome";
const STYLE: LineStyle = LineStyle::new("P", [175, 175, 175]).in_fpuzzles(NAME, None);

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(NAME, |shape| shape.rule_on_each_line(Palindrome::new)),
        Alias::Iss("Palindrome", |arguments| arguments.rule_on(Palindrome::new)),
    ],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 3..=6, &|cells, _| Palindrome::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// A line reads the same from either end.
    Palindrome {
        /// The cells along the line.
        cells: Vec<Cell>,
    }
}

/// Each cell of the first half with the one that mirrors it.
pub(super) fn mirrored<T: Copy>(cells: &[T]) -> impl Iterator<Item = (T, T)> {
    cells.iter().copied().zip(cells.iter().copied().rev()).take(cells.len() / 2)
}

impl Definition for Palindrome {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require_of_pairs(mirrored(&self.cells), |a, b| a == b);
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.equal(mirrored(&context.indexes(&self.cells)?))
    }

    fn explanation(&self, _: &Board) -> String {
        "A palindrome line (P) reads the same from either end.".to_owned()
    }

    fn statement(&self) -> String {
        lines::statement(NAME, &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&self.cells, None)]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        STYLE.spelling(&self.cells).and_iss(IssItem::new("Palindrome").cells(&self.cells))
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_both_ends(&self.cells, 2, &|cells| Self::new(cells).into())
    }
}
