//! A hidden skyscraper clue: the first value of a row or a column that is lower than an earlier one.

use super::kit::outside::{self, outside_clue, outside_struct};
use super::kit::prelude::*;

const NAME: &str = "hidden skyscraper";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("HiddenSkyscraper", |arguments| outside::from_iss(arguments, HiddenSkyscraper::rule))],
    samplers: &[(NAME, |solved, rng| outside::sample(solved, rng, HiddenSkyscraper::rule, &clue_of))],
    examples: &[],
};

outside_struct! {
    /// A value is the first in a row or a column to be lower than an earlier one.
    HiddenSkyscraper, "That value."
}

fn clue_of(values: &[u8]) -> Option<u32> {
    steps(values).find(|(before, value)| value < before).map(|(_, value)| value.into())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    Start,
    /// Values have risen to this one.
    Rising(u8),
    Found,
}

impl Definition for HiddenSkyscraper {
    outside_clue!(NAME, "h");

    fn check(&self, check: &mut Check) {
        self.view().check(check, clue_of);
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.number(self.clue)?;
        // The values all differ, so the clue's is read just once.
        let next = |&stage: &Stage, value: u8| match (stage, u32::from(value) == self.clue) {
            (Stage::Start, false) => Some(Stage::Rising(value)),
            (Stage::Rising(highest), false) => (value > highest).then_some(Stage::Rising(value)),
            (Stage::Rising(highest), true) => (value < highest).then_some(Stage::Found),
            (Stage::Found, false) => Some(Stage::Found),
            (Stage::Start | Stage::Found, true) => None,
        };
        let cells = context.grid_line(self.line, self.reversed)?;
        Ok(vec![context.automaton(cells, Stage::Start, next, |&stage| stage == Stage::Found)?])
    }

    fn explanation(&self, _: &Board) -> String {
        "A hidden skyscraper clue (h) is the first value from its side that is lower than an earlier one.".to_owned()
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(self.view().iss("HiddenSkyscraper"))
    }
}
