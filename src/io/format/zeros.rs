//! Whether 0 is a blank or the first value.
//!
//! It is a value where another mark is in use for blanks, the largest value never occurs, and the
//! zeros do not clash. Every value is then read as one more.

use crate::constraint::{Constraint, Relation};
use crate::model::Grid;
use crate::puzzle::Rules;

/// The givens counted from 1, if they were written from 0. In `grid`, the `zeros` are still blanks.
pub(super) fn counted_from_one(grid: &Grid, zeros: &[usize], is_stated: bool, rules: &Rules) -> Option<Grid> {
    let side = grid.side();
    let may_be_values = is_stated || !zeros.is_empty() && grid.filled() + zeros.len() < side * side;
    if !may_be_values || zeros.len() > side || grid.values().contains(&(side as u8)) {
        return None;
    }
    let peers = rules.peer_lists();
    if zeros.iter().any(|&cell| peers[cell].iter().any(|&peer| zeros.contains(&peer.into()))) {
        return None;
    }
    let value = |(cell, &value): (usize, &u8)| if value > 0 || zeros.contains(&cell) { value + 1 } else { 0 };
    Some(Grid::collect(grid.values().iter().enumerate().map(value)))
}

/// The solution of such a puzzle, which has no blanks, unless it was written from 1.
pub(super) fn solution_from_one(solution: Grid) -> Grid {
    match solution.values().contains(&(solution.side() as u8)) {
        true => solution,
        false => Grid::collect(solution.values().iter().map(|value| value + 1)),
    }
}

/// Whether the rules say the same when every value is one more. Sums and parities do not.
pub(super) fn survive_a_shift(rules: &Rules) -> bool {
    use Relation::*;
    rules.constraints().iter().all(|constraint| match constraint {
        Constraint::Table(_)
        | Constraint::Automaton(_)
        | Constraint::Count(_)
        | Constraint::LinearRange(_)
        | Constraint::Connected(_)
        | Constraint::Partition(_)
        | Constraint::Any(_) => false,
        Constraint::AllDifferent { .. } => true,
        Constraint::Pair { relation, .. } => matches!(relation, Different | Less | Difference(_) | NotDifference(_)),
        Constraint::OneOf { .. } | Constraint::Linear { .. } => false,
    })
}

/// Whether two zeros share a row or a column of a square of symbols.
pub(super) fn share_a_line(symbols: &[char]) -> bool {
    let side = symbols.len().isqrt();
    let zeros: Vec<_> = (0..symbols.len()).filter(|&cell| symbols[cell] == '0').collect();
    zeros.iter().any(|a| zeros.iter().any(|b| a < b && (a / side == b / side || a % side == b % side)))
}
