//! A numbered room: the first cell of a row or a column says how far along it the clue's value is.

use super::kit::outside::{self, outside_clue, outside_struct};
use super::kit::prelude::*;

const NAME: &str = "numbered room";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("NumberedRoom", |arguments| outside::from_iss(arguments, NumberedRoom::rule))],
    samplers: &[(NAME, |solved, rng| outside::sample(solved, rng, NumberedRoom::rule, &clue_of))],
    examples: &[],
};

outside_struct! {
    /// Cell x of a row or a column holds a clue, where x is the value of the first cell.
    NumberedRoom, "The value of cell x."
}

fn clue_of(values: &[u8]) -> Option<u32> {
    values.get(usize::from(values[0]).checked_sub(1)?).map(|&value| value.into())
}

impl Definition for NumberedRoom {
    outside_clue!(NAME, "n");

    fn check(&self, check: &mut Check) {
        self.view().check(check, clue_of);
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.grid_line(self.line, self.reversed)?;
        context.element(cells[0], &cells, context.board.value(context.number(self.clue)?))
    }

    fn explanation(&self, _: &Board) -> String {
        "A numbered room clue (n) is the value that lies as many cells from its side as the value of the first cell says.".to_owned()
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(self.view().iss("NumberedRoom"))
    }
}
