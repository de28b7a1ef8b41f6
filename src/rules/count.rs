//! A limit on how many cells hold some values.

use rand::RngExt;

use super::kit::prelude::*;
use crate::constraint;

const NAME: &str = "count";

pub(super) const KIND: Kind = Kind {
    aliases: &[],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

/// The number of cells that hold one of the values lies in a range.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Count {
    /// The cells, each once.
    pub cells: Vec<Cell>,
    /// The values that count.
    pub values: Vec<u8>,
    /// The fewest cells that hold one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<usize>,
    /// The most cells that hold one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<usize>,
}

impl Count {
    /// At least `min` and at most `max` of `cells` hold one of `values`.
    pub fn new(cells: Vec<Cell>, values: Vec<u8>, min: Option<usize>, max: Option<usize>) -> Self {
        Self { cells, values, min, max }
    }
}

/// About half the values, counted along a line.
fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let cells = canvas.claim_line(start, 5, rng)?;
    let values: Vec<u8> =
        canvas.board.values().filter(|&value| value == canvas.value(start) || rng.random_ratio(1, 3)).collect();
    let count = cells.iter().filter(|&&cell| values.contains(&canvas.value(cell))).count();
    Some(Count::new(cells, values, Some(count), Some(count + usize::from(rng.random_ratio(1, 4)))).into())
}

impl Definition for Count {
    general_rule!();

    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| {
            let count = values.iter().filter(|value| self.values.contains(value)).count();
            self.min.is_none_or(|min| count >= min) && self.max.is_none_or(|max| count <= max)
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, values) = (context.distinct_indexes(&self.cells)?, context.numbers(&self.values)?);
        let (min, max) = (self.min.unwrap_or(0), self.max.unwrap_or(usize::MAX));
        if min > max {
            return Err(format!("`min` is {min}, which is more than the `max` of {max}"));
        }
        Ok(vec![Constraint::Count(constraint::Count::new(cells, values, min..=max))])
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        let (cells, values) = (Cell::list(&self.cells), wording::joined(&self.values, " "));
        format!("{NAME}: {} of {cells} hold one of ({values})", wording::range(self.min, self.max))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::NONE
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self { cells: motion.cells(&self.cells), ..self.clone() }.into()]
    }
}
