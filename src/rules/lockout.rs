//! A lockout line, whose values lie outside those at its two ends.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "lockout line";
const STYLE: LineStyle = LineStyle::new("L", [150, 175, 235]).in_fpuzzles("lockout", Some("Lockout"));

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(STYLE.fpuzzles_key, |shape| shape.rule_on_each_line(Lockout::new)),
        Alias::Iss("Lockout", |arguments| {
            let difference =
                Some(arguments.number()?).filter(|&least| least != usual_difference(&arguments.geometry.board));
            arguments.rule_on(|cells| Lockout { cells, difference })
        }),
    ],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 3..=5, &|cells, _| Lockout::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// The ends of a line are far apart in value, and no value inside it equals either or lies between them.
    Lockout {
        /// The cells along the line, with its ends.
        cells: Vec<Cell>,
    }
    optional {
        /// The least difference between the ends. `None` is half the number of values, rounded down.
        difference: u8 => with_difference,
    }
}

fn usual_difference(board: &Board) -> u8 {
    (board.value_count() / 2) as u8
}

impl Lockout {
    fn least_difference(&self, board: &Board) -> u8 {
        self.difference.unwrap_or(usual_difference(board))
    }
}

impl Definition for Lockout {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        let ([first, last], least) = (lines::ends(&self.cells), self.least_difference(check.board));
        check.require(&[first, last], |ends| ends[0].abs_diff(ends[1]) >= least);
        for &cell in lines::inner(&self.cells) {
            check.require(&[cell, first, last], |values| {
                values[1..].iter().all(|&end| values[0] < end) || values[1..].iter().all(|&end| values[0] > end)
            });
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let least = self.least_difference(context.board);
        lines::bounded_by_ends(context, &self.cells, &|low, high, inner| {
            inner.map_or(high - low >= least, |value| !(low..=high).contains(&value))
        })
    }

    fn explanation(&self, board: &Board) -> String {
        format!(
            "The diamonds of a lockout line (L) differ by at least {}, and its other values are less than both or greater than both.",
            self.difference.map_or_else(|| usual_difference(board).to_string(), |_| "its number".to_owned())
        )
    }

    fn statement(&self) -> String {
        let apart = self.difference.map(|least| format!(" with ends at least {least} apart")).unwrap_or_default();
        lines::statement(&format!("{NAME}{apart}"), &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        let diamonds = lines::ends(&self.cells).map(|cell| Glyph::Diamond { cell });
        [STYLE.glyph(&self.cells, self.difference.map(u32::from))].into_iter().chain(diamonds).collect()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let least = self.least_difference(context.board);
        let fpuzzles = match least == usual_difference(context.board) {
            true => STYLE.spelling_with_ends(&self.cells, "rectangle", &lines::ends(&self.cells)),
            false => Spelling::NONE,
        };
        fpuzzles.and_iss(IssItem::new("Lockout").text(least).cells(&self.cells))
    }
}
