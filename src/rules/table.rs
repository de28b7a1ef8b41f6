//! A list of all the ways to fill some cells.

use std::collections::HashMap;

use rand::RngExt;

use super::kit::prelude::*;
use crate::constraint;
use crate::util::sorting;
use crate::util::text::counted;

const NAME: &str = "table";
/// A statement spells out at most this many lists.
const MOST_LISTS_IN_WORDS: usize = 100;

pub(super) const KIND: Kind = Kind {
    aliases: &[],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

/// The cells' values are one of the allowed lists.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Table {
    /// The cells.
    pub cells: Vec<Cell>,
    /// Each list has a value for each cell, in their order.
    pub allowed: Vec<Vec<u8>>,
}

impl Table {
    /// The values of `cells` are one of the `allowed` lists.
    pub fn new(cells: Vec<Cell>, allowed: Vec<Vec<u8>>) -> Self {
        Self { cells, allowed }
    }
}

/// The true values, hidden among random lists.
fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let cells = canvas.claim_line(start, 3, rng)?;
    let values = canvas.board.values();
    let mut allowed: Vec<Vec<u8>> =
        values.clone().map(|_| cells.iter().map(|_| rng.random_range(values.clone())).collect()).collect();
    allowed.push(cells.iter().map(|&cell| canvas.value(cell)).collect());
    sorting::sort(&mut allowed);
    allowed.dedup();
    Some(Table::new(cells, allowed).into())
}

impl Definition for Table {
    general_rule!();

    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| self.allowed.iter().any(|tuple| tuple == values));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.indexes(&self.cells)?;
        for (number, tuple) in (1..).zip(&self.allowed) {
            if tuple.len() != cells.len() {
                return Err(format!(
                    "list {number} has {} for {}",
                    counted(tuple.len(), "value"),
                    counted(cells.len(), "cell")
                ));
            }
            context.numbers(tuple)?;
        }
        // A cell that is listed again keeps its first column, and the tuples that agree on it.
        let mut first_columns = HashMap::new();
        let firsts: Vec<_> = (0..cells.len()).map(|at| *first_columns.entry(cells[at]).or_insert(at)).collect();
        let kept: Vec<_> = (0..cells.len()).filter(|&at| firsts[at] == at).collect();
        let agrees = |tuple: &&Vec<u8>| firsts.iter().zip(*tuple).all(|(&first, &value)| tuple[first] == value);
        let tuples = self
            .allowed
            .iter()
            .filter(agrees)
            .map(|tuple| kept.iter().filter_map(|&at| context.board.number(tuple[at])).collect());
        let table = constraint::Table::new(kept.iter().map(|&at| cells[at]).collect(), tuples.collect());
        Ok(vec![Constraint::Table(table)])
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        let lists = match self.allowed.len() {
            0 => "an empty set of lists".to_owned(),
            1..=MOST_LISTS_IN_WORDS => {
                wording::joined(self.allowed.iter().map(|tuple| format!("({})", wording::joined(tuple, " "))), " ")
            }
            count => format!("{count} lists, which are too many to print"),
        };
        format!("{NAME}: {} are one of {lists}", Cell::list(&self.cells))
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
