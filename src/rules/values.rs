//! Cells that may hold only some values.

use rand::RngExt;

use super::kit::iss::IssArgument;
use super::kit::prelude::*;

const NAME: &str = "values";

pub(super) const KIND: Kind = Kind { aliases: &[], samplers: &[(NAME, sample)], examples: &[] };

rule_struct! {
    /// Each cell holds one of the values. Unlike a pencil mark, this is a rule, and so may be inside another.
    Values {
        /// The cells.
        cells: Vec<Cell>,
        /// The values that they may hold.
        values: Vec<u8>,
    }
}

fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    scatter(solved, solved.usual_count(), rng, &|canvas, cell, rng| {
        let values = solved.board.values().filter(|&value| value == canvas.value(cell) || rng.random_ratio(1, 3));
        Some(Values::new(vec![cell], values.collect()).into())
    })
}

impl Definition for Values {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        self.cells.iter().for_each(|&cell| check.require(&[cell], |held| self.values.contains(&held[0])));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let values = context.numbers(&self.values)?;
        Ok(context.indexes(&self.cells)?.into_iter().map(|cell| Constraint::OneOf { cell, values }).collect())
    }

    fn explanation(&self, board: &Board) -> String {
        match self.glyphs(board).is_empty() {
            true => format!("The grid holds only the values {}.", wording::joined(&self.values, " ")),
            false => wording::FOOTNOTES.to_owned(),
        }
    }

    fn statement(&self) -> String {
        format!("{NAME}: {} hold one of ({})", Cell::list(&self.cells), wording::joined(&self.values, " "))
    }

    /// A letter in every cell would only be in the way.
    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        let is_everywhere = self.cells.iter().copied().eq(board.grid_cells());
        Vec::from_iter((!is_everywhere).then(|| Glyph::Footnote { cells: self.cells.clone() }))
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(
            IssItem::new("").with(self.cells.iter().map(|&cell| IssArgument::Given(cell, self.values.clone()))),
        )
    }
}
