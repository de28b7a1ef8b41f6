//! An entropic line, on which every three cells hold a low, a middle and a high value.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "entropic line";
const STYLE: LineStyle = LineStyle::new("E", [250, 175, 125]).in_fpuzzles("entropicline", Some("Entropic Line"));

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(STYLE.fpuzzles_key, |shape| shape.rule_on_each_line(Entropic::new)),
        Alias::Iss("Entropic", |arguments| arguments.rule_on(Entropic::new)),
    ],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 4..=7, &|cells, _| Entropic::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// Every three cells in a row on a line hold a low, a middle and a high value. There are as many low values as high
    /// ones, and that is the nearest to a third of them all.
    Entropic {
        /// The cells along the line.
        cells: Vec<Cell>,
    }
}

/// 0 for a low value, 1 for a middle one and 2 for a high one.
pub(super) fn band(value: u8, board: &Board) -> u8 {
    let (below, above) = (value - board.values().start(), board.values().end() - value);
    let outer = ((board.value_count() + 1) / 3) as u8;
    u8::from(below >= outer) + u8::from(above < outer)
}

/// Such as `a low (1 to 3), a middle and a high value (7 to 9)`.
pub(super) fn bands_in_words(board: &Board) -> String {
    let span = |wanted| {
        let mut values = board.values().filter(|&value| band(value, board) == wanted);
        let first = values.next().unwrap_or_default();
        values.next_back().map_or(first.to_string(), |last| format!("{first} to {last}"))
    };
    format!("a low ({}), a middle and a high value ({})", span(0), span(2))
}

impl Definition for Entropic {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        let board = check.board;
        lines::check_cycle(check, &self.cells, 3, &|value| band(value, board));
    }

    fn lower(&self, context: &Context) -> Lowered {
        lines::cycle(context, &self.cells, 3, &|value| band(value, context.board))
    }

    fn explanation(&self, board: &Board) -> String {
        format!("Every three cells along an entropic line (E) hold {}.", bands_in_words(board))
    }

    fn statement(&self) -> String {
        lines::statement(NAME, &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&self.cells, None)]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        STYLE
            .spelling(&self.cells)
            .and_iss((context.board.values() == (1..=9)).then(|| IssItem::new("Entropic").cells(&self.cells)))
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_an_end(&self.cells, &|cells| Self::new(cells).into())
    }
}
