//! An X-sum: the total of the first cells of a row or a column, as many as the first of them says.

use super::kit::outside::{self, outside_clue, outside_struct};
use super::kit::prelude::*;

const NAME: &str = "X-sum";
/// Up to this many values, the automaton also remembers which it has read, and so knows that they all differ.
const MOST_VALUES_REMEMBERED: usize = 10;

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes("xsum", |shape| outside::from_fpuzzles(shape, XSum::rule)),
        Alias::Iss("XSum", |arguments| outside::from_iss(arguments, XSum::rule)),
    ],
    samplers: &[(NAME, |solved, rng| outside::sample(solved, rng, XSum::rule, &clue_of))],
    examples: &[],
};

outside_struct! {
    /// The first x cells of a row or a column add up to a clue, where x is the value of the first, and is at least 1.
    XSum, "The total."
}

fn clue_of(values: &[u8]) -> Option<u32> {
    values.get(..values[0].into()).filter(|counted| !counted.is_empty()).map(total)
}

impl Definition for XSum {
    outside_clue!(NAME, "x");

    fn check(&self, check: &mut Check) {
        self.view().check(check, clue_of);
    }

    fn lower(&self, context: &Context) -> Lowered {
        let remembers = context.value_count() <= MOST_VALUES_REMEMBERED;
        // The state is the cells still to count, once the first has said, with what they must total and the values so far.
        let next = |&(cells_left, rest, used): &(Option<u8>, u32, ValueSet), value: u8| {
            let done = (Some(0), 0, ValueSet::EMPTY);
            if cells_left == Some(0) {
                return Some(done);
            }
            let (cells_left, rest) = (cells_left.unwrap_or(value).checked_sub(1)?, rest.checked_sub(value.into())?);
            let more = if remembers { Some(used | context.only(value)).filter(|&more| more != used)? } else { used };
            if cells_left == 0 { (rest == 0).then_some(done) } else { Some((Some(cells_left), rest, more)) }
        };
        let (cells, start) = (context.grid_line(self.line, self.reversed)?, (None, self.clue, ValueSet::EMPTY));
        Ok(vec![context.automaton(cells, start, next, |state| state.0 == Some(0))?])
    }

    fn explanation(&self, _: &Board) -> String {
        "An X-sum (x) is the total of the first cells from its side, as many as the value of the first says.".to_owned()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        self.view().fpuzzles("xsum", "X Sum", context.board).and_iss((self.clue > 0).then(|| self.view().iss("XSum")))
    }
}
