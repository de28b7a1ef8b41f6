//! Several lists of cells that have one total.

use super::kit::iss::IssArgument;
use super::kit::prelude::*;

const NAME: &str = "equal sums";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("EqualSum", |arguments| Ok(vec![EqualSums::new(arguments.segments()?).into()]))],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::Line, 3..=6, &|cells, _| EqualSums::new(halves(&cells)).into())
    })],
    examples: &[],
};

rule_struct! {
    /// Every segment has the same total.
    EqualSums {
        /// The cells of each segment.
        segments: Vec<Vec<Cell>>,
    }
}

pub(super) fn halves(cells: &[Cell]) -> Vec<Vec<Cell>> {
    cells.chunks(cells.len().div_ceil(2)).map(<[_]>::to_vec).collect()
}

/// Such as `(r1c1 r1c2) (r2c1)`.
pub(super) fn bracketed(lists: &[Vec<Cell>]) -> String {
    wording::joined(lists.iter().map(|cells| format!("({})", Cell::list(cells))), " ")
}

/// Every segment that is full has the total of the first that is.
pub(super) fn check_totals(check: &mut Check, segments: &[&[Cell]]) {
    let full: Vec<_> = segments.iter().filter_map(|&cells| Some((cells, total(&check.values(cells)?)))).collect();
    if let Some((other, _)) = full.iter().find(|(_, total)| *total != full[0].1) {
        check.fail(&[full[0].0, other].concat());
    }
}

impl Definition for EqualSums {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.segments.concat()
    }

    fn check(&self, check: &mut Check) {
        check_totals(check, &self.segments.iter().map(Vec::as_slice).collect::<Vec<_>>());
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.equal_totals(&self.segments.iter().map(|cells| context.indexes(cells)).collect::<Result<Vec<_>, _>>()?)
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME}: {} have one total", bracketed(&self.segments))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(IssItem::new("EqualSum").segments(&self.segments, IssArgument::Cell))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self::new(motion.lists(&self.segments)).into()]
    }
}
