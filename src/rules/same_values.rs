//! Lists of cells that hold the same values, in any order.

use super::equal_sums::{bracketed, halves};
use super::kit::prelude::*;

const NAME: &str = "same values";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("SameValues", from_iss)],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 2..=4, &|cells, _| SameValues::new(halves(&cells)).into())
    })],
    examples: &[],
};

rule_struct! {
    /// Every set of cells holds the same values, each as often, in any order.
    SameValues {
        /// The cells of each set. All have as many.
        sets: Vec<Vec<Cell>>,
    }
}

/// The number of sets, and then all their cells.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (count, cells): (usize, _) = (arguments.number()?, arguments.cells()?);
    match cells.len().checked_div(count).filter(|size| cells.len() <= count || size * count == cells.len()) {
        Some(size) => Ok(vec![SameValues::new(cells.chunks(size.max(1)).map(<[_]>::to_vec).collect()).into()]),
        None => Err(format!("{} cells do not make {count} sets of one size", cells.len())),
    }
}

impl Definition for SameValues {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.sets.concat()
    }

    fn check(&self, check: &mut Check) {
        for pair in self.sets.windows(2) {
            check.require(&pair.concat(), |values| {
                let (own, others) = values.split_at(pair[0].len());
                values.iter().all(|&value| occurrences(own, value) == occurrences(others, value))
            });
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let sets = self.sets.iter().map(|cells| context.indexes(cells)).collect::<Result<Vec<_>, _>>()?;
        if sets.iter().any(|cells| cells.len() != sets[0].len()) {
            return Err("its sets must all have as many cells".to_owned());
        }
        let mut constraints = context.equal_totals(&sets)?;
        for pair in sets.windows(2).filter(|pair| pair[0].len() > 1) {
            // A cell that both have counts for neither.
            let (mut own, mut others) = (pair[0].clone(), pair[1].clone());
            own.retain(|cell| others.iter().position(|other| other == cell).map(|at| others.remove(at)).is_none());
            let cells: Vec<_> = own.into_iter().zip(others).flat_map(|(a, b)| [a, b]).collect();
            for counted in context.board.values().filter(|_| !cells.is_empty()) {
                // The state is whose cell comes next, and how many more of the value the first set has had.
                let next = |&(sign, lead): &(i32, i32), value| Some((-sign, lead + sign * i32::from(value == counted)));
                constraints.push(context.automaton(cells.clone(), (1, 0), next, |&(_, lead)| lead == 0)?);
            }
        }
        Ok(constraints)
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        format!("{} hold the {NAME}", bracketed(&self.sets))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(
            (self.sets.len() > 1).then(|| IssItem::new("SameValues").text(self.sets.len()).cells(&self.sets.concat())),
        )
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self::new(motion.lists(&self.sets)).into()]
    }
}
