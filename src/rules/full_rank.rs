//! A full rank clue: the place of a row or a column among them all, when each is read as a number from both its ends.

use std::cmp::Ordering;

use super::full_rank_ties::{self, Ties, compared, readings};
use super::kit::outside::{self, outside_clue, outside_struct};
use super::kit::prelude::*;

const NAME: &str = "full rank";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("FullRank", |arguments| outside::from_iss(arguments, FullRank::rule))],
    samplers: &[(NAME, sample)],
    examples: &[],
};

outside_struct! {
    /// Every row and column is read as a number from each of its ends, and this one has a rank among them. Unless a
    /// [`FullRankTies`](super::FullRankTies) allows it, no other is the same number.
    FullRank, "One more than how many of the numbers are smaller."
}

fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    let numbers: Vec<_> = readings(solved.board)
        .iter()
        .flatten()
        .filter(|_| solved.board.has_whole_lines())
        .map(|cells| solved.values(cells))
        .collect();
    let count = |own: &[u8], order| numbers.iter().filter(|number| number.as_slice().cmp(own) == order).count() as u32;
    let rank = |own: &[u8]| {
        (own.len() == solved.board.value_count() && count(own, Ordering::Equal) == 1)
            .then(|| 1 + count(own, Ordering::Less))
    };
    outside::sample(solved, rng, FullRank::rule, &rank)
}

impl Definition for FullRank {
    outside_clue!(NAME, "#");

    fn check(&self, check: &mut Check) {
        let cells = self.cells(check.board);
        let numbers: Option<Vec<_>> = readings(check.board).iter().flatten().map(|cells| check.values(cells)).collect();
        let (Some(numbers), Some(own)) = (numbers, check.values(&cells)) else { return };
        let is_tied = numbers.iter().filter(|&number| *number == own).count() > 1;
        let rank = 1 + numbers.iter().filter(|&number| *number < own).count();
        if rank != self.clue as usize || is_tied && full_rank_ties::in_force(check.context) != Ties::Any {
            check.fail(&cells);
        }
    }

    /// Each value starts one line on each of the four sides. So the rank gives the first value, and how many of the three
    /// other lines that start with it are smaller.
    fn lower(&self, context: &Context) -> Lowered {
        let (own, board) = (context.grid_line(self.line, self.reversed)?, context.board);
        full_rank_ties::require_houses(context)?;
        if !(1..=4 * own.len()).contains(&(self.clue as usize)) {
            return Err(format!("a rank is from 1 to {}, not {}", 4 * own.len(), self.clue));
        }
        let (first, smaller) = (board.value(self.clue.div_ceil(4) as u8), (self.clue - 1) % 4);
        let may_tie = full_rank_ties::in_force(context) == Ties::Any;
        let own_cells = self.cells(board);
        let mut rivals = Vec::new();
        for side in readings(board).iter().filter(|side| !side.contains(&own_cells)) {
            // The line of this side that starts with the same value is smaller, or it is not.
            let one_that_is = |is_smaller: bool| {
                context.any_of(side.iter().map(|cells| {
                    let fits = |order| {
                        if is_smaller {
                            order == Ordering::Less
                        } else {
                            order == Ordering::Greater || may_tie && order == Ordering::Equal
                        }
                    };
                    let cells = context.indexes(cells)?;
                    Ok(vec![context.one_of(cells[0], |value| value == first), compared(context, &cells, &own, &fits)?])
                }))
            };
            rivals.push([one_that_is(false)?, one_that_is(true)?]);
        }
        let choices = (0..1u32 << rivals.len()).filter(|choice| choice.count_ones() == smaller);
        let branch = |choice: u32| {
            Ok(rivals.iter().zip(0..).flat_map(|(rival, at)| rival[(choice >> at & 1) as usize].clone()).collect())
        };
        Ok([vec![context.one_of(own[0], |value| value == first)], context.any_of(choices.map(branch))?].concat())
    }

    fn explanation(&self, _: &Board) -> String {
        "Read every row and column as a number from both ends: a full rank clue (#) is the place of its own, from the smallest.".to_owned()
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(self.view().iss("FullRank"))
    }
}
