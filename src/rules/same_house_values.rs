//! With more values than a house has cells: all the largest houses use one set of them.

use super::SameValues;
use super::kit::prelude::*;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("RegionSameValues", from_iss)],
    samplers: &[],
    examples: &[Rule::SameHouseValues(SameHouseValues::new())],
};

rule_struct! {
    /// The rows, columns and regions that have the most cells all hold the same values.
    SameHouseValues {}
}

/// The largest of the board's own houses and some `others`.
fn largest(board: &Board, others: &[Vec<Cell>]) -> SameValues {
    let mut houses = [&board.rows(), &board.columns(), &board.regions(), others].concat();
    let most = houses.iter().map(Vec::len).max().unwrap_or(0);
    // Houses with room for every value are alike anyway.
    houses.retain(|cells| cells.len() == most && most < board.value_count());
    SameValues::new(houses)
}

/// Where a text has both boxes and pieces, the pieces count too, and are not among the board's regions.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let geometry = arguments.geometry;
    let has_both = !geometry.boxes.is_empty() && !geometry.pieces.is_empty();
    Ok(vec![if has_both { largest(&geometry.board, &geometry.pieces).into() } else { SameHouseValues::new().into() }])
}

impl Definition for SameHouseValues {
    whole_grid!("same house values");

    fn check(&self, check: &mut Check) {
        largest(check.board, &[]).check(check);
    }

    fn lower(&self, context: &Context) -> Lowered {
        largest(context.board, &[]).lower(context)
    }

    fn explanation(&self, _: &Board) -> String {
        "The rows, columns and regions that have the most cells all hold one set of values.".to_owned()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        largest(context.board, &[]).spelling(context)
    }

    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.clone().into()]
    }
}
