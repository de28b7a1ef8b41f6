//! Dutch flatmates: every 5 has a 1 just above it, or a 9 just below it.

use super::kit::prelude::*;

const ABOVE: u8 = 1;
const FLATMATE: u8 = 5;
const BELOW: u8 = 9;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("DutchFlatmates", |_| Ok(vec![DutchFlatmates::new().into()]))],
    samplers: &[],
    examples: &[Rule::DutchFlatmates(DutchFlatmates::new())],
};

rule_struct! {
    /// Every 5 has a 1 just above it, or a 9 just below it, or both. The values must be 1 to 9.
    DutchFlatmates {}
}

impl Definition for DutchFlatmates {
    whole_grid!("Dutch flatmates");

    fn check(&self, check: &mut Check) {
        let board = check.board;
        for cell in board.grid_cells() {
            let [above, below] = [-1, 1].map(|down| board.step(cell, down, 0));
            let may_be = |other: Option<Cell>, wanted| {
                other.is_some_and(|other| check.value(other).is_none_or(|value| value == wanted))
            };
            if check.value(cell) == Some(FLATMATE) && !may_be(above, ABOVE) && !may_be(below, BELOW) {
                check.fail(&[above, Some(cell), below].into_iter().flatten().collect::<Vec<_>>());
            }
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let board = context.board;
        if board.values() != (ABOVE..=BELOW) {
            return Err("it needs the values 1 to 9".to_owned());
        }
        // The state is whether the cell above is a 1, and whether it is a 5 that still needs its 9.
        let next = |&(follows_a_one, is_owed): &(bool, bool), value| {
            (!is_owed || value == BELOW).then_some((value == ABOVE, value == FLATMATE && !follows_a_one))
        };
        let column = |top| {
            context.automaton(context.indexes(&board.ray(top, 1, 0))?, (false, false), next, |&(_, is_owed)| !is_owed)
        };
        board.grid_cells().filter(|&cell| board.step(cell, -1, 0).is_none()).map(column).collect()
    }

    fn explanation(&self, _: &Board) -> String {
        "Every 5 has a 1 just above it, or a 9 just below it.".to_owned()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::iss(IssItem::new("DutchFlatmates").unless_nested(context))
    }

    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        if motion == Motion::Transpose {
            motion.restated(self.clone().into(), board)
        } else {
            vec![self.clone().into()]
        }
    }
}
