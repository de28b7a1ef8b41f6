//! Rules that are stated once, and hold at many places.

use super::kit::prelude::*;
use super::{All, Linear, all};

const NAME: &str = "replicate";
/// The work that a copy of one cell is counted as, so that too many copies are refused before they are made.
const WORK_FOR_A_CELL: usize = 20;

pub(super) const KIND: Kind = Kind { aliases: &[], samplers: &[(NAME, sample)], examples: &[] };

rule_struct! {
    /// Some rules hold at many places. Each copy is moved by the rows and the columns from `origin` to its place.
    Replicate {
        /// The rules, which have cells. None is a `replicate`, or has one inside.
        rules: Vec<Rule>,
    }
    optional {
        /// The cell that lands on each place. `None` is r1c1.
        origin: Cell => with_origin,
        /// The places. `None` is every cell of the grid at which the copy lies within the grid.
        at: Vec<Cell> => at,
    }
}

/// The dominoes that have the total of the first.
fn sample(solved: Solved, _: &mut Rng) -> Vec<Rule> {
    let dominoes = solved.board.grid_cells().filter_map(|cell| Some([cell, solved.board.step(cell, 0, 1)?]));
    let Some(first) = dominoes.clone().next() else { return Vec::new() };
    let at = dominoes.filter(|cells| solved.total(cells) == solved.total(&first)).map(|[cell, _]| cell).collect();
    let total = Some(solved.total(&first).into());
    vec![Replicate::new(vec![Linear::new(first.into(), total, total).into()]).with_origin(first[0]).at(at).into()]
}

/// Copies of copies would grow without bound.
fn has_copies(rule: &Rule) -> bool {
    match rule {
        Rule::Replicate(_) => true,
        Rule::All(all) => all.of.iter().any(has_copies),
        Rule::Any(any) => any.of.iter().flatten().any(has_copies),
        _ => false,
    }
}

impl Replicate {
    fn shifts(&self, board: &Board) -> Vec<Motion> {
        let (origin, cells) = (self.origin.unwrap_or(Cell { row: 0, column: 0 }), all::cells_of(&self.rules, board));
        let shift = |place| Motion::between(origin, place);
        let fits = |shift: &Motion| cells.iter().all(|&cell| board.is_in_grid(shift.cell(cell)));
        match &self.at {
            Some(places) => places.iter().copied().map(shift).collect(),
            None => board.rectangle().map(shift).filter(fits).collect(),
        }
    }

    fn copies(&self, board: &Board) -> Vec<Rule> {
        let copy = |shift| self.rules.iter().flat_map(move |rule| rule.moved(shift, board));
        self.shifts(board).into_iter().flat_map(copy).collect()
    }
}

impl Definition for Replicate {
    general_rule!();

    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        all::cells_of(&self.copies(board), board)
    }

    fn check(&self, check: &mut Check) {
        check.all_of(&self.copies(check.board));
    }

    fn lower(&self, context: &Context) -> Lowered {
        if self.rules.iter().any(has_copies) {
            return Err("it cannot hold another `replicate`".to_owned());
        }
        // The rules must fit where they are stated before their cells can be asked for.
        context.all_of(&self.rules)?;
        if let Some(rule) = self.rules.iter().find(|rule| rule.cells(context.board).is_empty()) {
            return Err(format!("the {} rule has no cells to copy", rule.name()));
        }
        let size: usize = self.rules.iter().map(|rule| rule.statement().len()).sum();
        let places = self.at.as_ref().map_or(context.board.height() * context.board.width(), Vec::len);
        context.spend(places.saturating_mul(size * WORK_FOR_A_CELL / "r1c1 ".len()))?;
        context.all_of(&self.copies(context.board))
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        let origin = self.origin.unwrap_or(Cell { row: 0, column: 0 });
        let places = self
            .at
            .as_deref()
            .map_or_else(|| "every cell where it fits".to_owned(), |at| format!("each of {}", Cell::list(at)));
        format!("{} holds with {origin} moved to {places}", wording::all_of(&self.rules))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        all::spelling_of(&self.copies(context.board), context)
    }

    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        All::new(self.copies(board)).moved(motion, board)
    }
}
