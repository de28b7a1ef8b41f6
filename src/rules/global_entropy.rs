//! Global entropy: every 2x2 block holds a low, a middle and a high value.

use super::entropic::{band, bands_in_words};
use super::kit::prelude::*;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("GlobalEntropy", |_| Ok(vec![GlobalEntropy::new().into()]))],
    samplers: &[],
    examples: &[Rule::GlobalEntropy(GlobalEntropy::new())],
};

rule_struct! {
    /// Every 2x2 block of the grid holds a low, a middle and a high value, as an [`Entropic`](super::Entropic) line has them.
    GlobalEntropy {}
}

fn blocks(board: &Board) -> impl Iterator<Item = Vec<Cell>> {
    let blocks = board.grid_cells().map(|cell| cell.block(2, 2).collect::<Vec<_>>());
    blocks.filter(|cells| cells.iter().all(|&cell| board.is_in_grid(cell)))
}

/// Every 2x2 block has a value of each class, of which there are three.
pub(super) fn check_blocks(check: &mut Check, class_of: &dyn Fn(u8) -> u8) {
    for cells in blocks(check.board) {
        check.require(&cells, |values| (0..3).all(|class| values.iter().any(|&value| class_of(value) == class)));
    }
}

/// The constraints of [`check_blocks`].
pub(super) fn lower_blocks(context: &Context, class_of: &dyn Fn(u8) -> u8) -> Lowered {
    // The state has a bit for each class seen.
    let next = |&seen: &u8, value| Some(seen | 1 << class_of(value));
    blocks(context.board)
        .map(|cells| context.automaton(context.indexes(&cells)?, 0, next, |&seen| seen == 0b111))
        .collect()
}

impl Definition for GlobalEntropy {
    whole_grid!("global entropy");

    fn check(&self, check: &mut Check) {
        let board = check.board;
        check_blocks(check, &|value| band(value, board));
    }

    fn lower(&self, context: &Context) -> Lowered {
        lower_blocks(context, &|value| band(value, context.board))
    }

    fn explanation(&self, board: &Board) -> String {
        format!("Every 2x2 block holds {}.", bands_in_words(board))
    }

    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::iss(
            IssItem::new("GlobalEntropy").unless_nested(context).filter(|_| context.board.values() == (1..=9)),
        )
    }

    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.clone().into()]
    }
}
