//! A trial that a player can follow: suppose a candidate, and take singles and the puzzle's own rules until one fails.
//!
//! Chains know a cage or a line only by the pairs of candidates that it forbids, so in a variant this reaches further.

use super::repertoire::step_among;
use super::walk::{Station, Walk};
use super::{CandidateGrid, Step, Technique};
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::util::bits::Bits;
use crate::util::budget::{Limit, Meter};

/// The candidates to try. Those of the cells with the fewest come first.
const MOST_TRIED: usize = 150;

/// One sentence of a trial.
struct Move {
    words: String,
    pattern: Vec<(usize, usize)>,
    /// For each cell whose candidates it rests on, the values that matter.
    premises: Vec<(usize, u128)>,
    placed: Option<(usize, usize)>,
    removed: Vec<(usize, usize)>,
}

impl CandidateGrid {
    /// The shortest such trial that is found in time, as a step that removes its candidate.
    pub(crate) fn refutation(&self, solution: &Grid, meter: &mut Meter) -> Option<(Step, Walk)> {
        let is_false = |&(cell, value): &(usize, usize)| usize::from(solution[cell]) != value + 1;
        let mut tried: Vec<_> = self.candidates_in(0..self.cell_count()).filter(is_false).collect();
        tried.sort_by_key(|&(cell, _)| self.candidates[cell].count());
        let trials = tried.into_iter().take(MOST_TRIED).map_while(|candidate| self.try_out(candidate, meter).ok());
        let moves = trials.flatten().map(needed).min_by_key(Vec::len)?;

        let (supposed, failure) = (moves[0].placed?, &moves[moves.len() - 1].words);
        let reason = moves.iter().map(|made| made.words.as_str()).collect::<Vec<_>>().join(". ");
        let step =
            Step { eliminations: self.named([supposed]), ..self.step(Technique::Trial, &[], [supposed], reason) };
        let gist =
            format!("If {} is {}, a contradiction follows. {failure}", self.name(supposed.0), self.value(supposed.1));
        let station = |(at, made): (usize, &Move)| {
            let claims = made.removed.iter().map(|&gone| (gone, false)).chain(made.placed.map(|placed| (placed, true)));
            Station::of_move(self, format!("{}.", made.words), claims, &made.pattern, at.checked_sub(1))
        };
        let walk = Walk::concluded(moves.iter().enumerate().map(station).collect(), gist, &step);
        Some((step, walk))
    }

    /// The moves from a supposition to a contradiction, unless they run out first.
    fn try_out(&self, (cell, value): (usize, usize), meter: &mut Meter) -> Result<Option<Vec<Move>>, Limit> {
        use Technique::*;
        let is_plain = |technique| matches!(technique, HiddenSingle | NakedSingle | RelatedCells | Sum | VariantRule);
        let supposition = Step { placements: self.named([(cell, value)]), ..Step::new(Trial, String::new()) };
        let mut grid = self.clone();
        let words = format!("Suppose that {} is {}", self.name(cell), self.value(value));
        let mut moves = vec![Move { words, ..grid.make(&supposition) }];
        loop {
            if let Some(failure) = grid.failure() {
                moves.push(failure);
                return Ok(Some(moves));
            }
            let Some(step) = step_among(&grid, is_plain, meter)? else { return Ok(None) };
            moves.push(grid.make(&step));
        }
    }

    /// Applies a step, and notes what it read and what it changed.
    fn make(&mut self, step: &Step) -> Move {
        let pattern: Vec<_> = step.pattern.iter().map(|&candidate| self.indexes_of(candidate)).collect();
        let placed = step.placements.first().map(|&candidate| self.indexes_of(candidate));
        let premises = match (step.houses.first(), placed) {
            (Some(house), Some((_, value))) => {
                house.cells.iter().map(|cell| (cell.index(self.layout.rules.side()), u128::bit(value))).collect()
            }
            (None, Some((cell, _))) => vec![(cell, u128::MAX)],
            // A rule's filled cells are not in its pattern.
            (_, None) => {
                let cells: Vec<_> = pattern.iter().map(|&(cell, _)| cell).collect();
                self.constraints_on(&cells).flat_map(|(_, scope)| scope).map(|cell| (cell, u128::MAX)).collect()
            }
        };
        let before = self.candidates.clone();
        self.apply(step);
        let lost = |cell: usize| (before[cell] & !self.allowed(cell)).ones().map(move |value| (cell, value));
        let removed = (0..self.cell_count()).flat_map(lost).collect();
        Move { words: format!("{}, so {}", step.reason, step.action()), pattern, premises, placed, removed }
    }

    /// A cell with no candidate, a value with no place, or a rule that the values break.
    fn failure(&self) -> Option<Move> {
        let ending = |words, premises| Move { words, pattern: Vec::new(), premises, placed: None, removed: Vec::new() };
        if let Some(cell) = (0..self.cell_count()).find(|&cell| !self.allowed(cell).any()) {
            return Some(ending(format!("Now {} has no candidate left", self.name(cell)), vec![(cell, u128::MAX)]));
        }
        for house in self.houses() {
            let cells = &self.layout.groups[house];
            let missing =
                cells.iter().fold(u128::below(self.value_count), |missing, &cell| missing & !self.allowed(cell));
            if let Some(value) = missing.ones().next() {
                let words = format!("Now {} has no place for {}", self.group_name(house), self.value(value));
                return Some(ending(words, cells.iter().map(|&cell| (cell, u128::bit(value))).collect()));
            }
        }
        let fault =
            Puzzle::from_parts(self.layout.rules.clone(), self.values.clone()).broken_rules().into_iter().next()?;
        let premises = fault.cells.iter().map(|cell| (cell.index(self.layout.rules.side()), u128::MAX)).collect();
        Some(ending(format!("Now {}", fault.words), premises))
    }
}

/// The supposition, the failure, and the moves between that the failure rests on.
fn needed(moves: Vec<Move>) -> Vec<Move> {
    let (mut kept, mut premises) = (Vec::new(), Vec::new());
    for (at, made) in moves.into_iter().enumerate().rev() {
        let matters = |&(cell, value): &(usize, usize)| {
            premises.iter().any(|&(own, values): &(_, u128)| own == cell && values.has(value))
        };
        if kept.is_empty() || at == 0 || made.removed.iter().chain(&made.placed).any(matters) {
            premises.extend(&made.premises);
            kept.push(made);
        }
    }
    kept.reverse();
    kept
}
