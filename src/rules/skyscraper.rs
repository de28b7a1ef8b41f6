//! A skyscraper clue: how many values of a row or a column are higher than all before them.

use super::kit::outside::{self, outside_clue, outside_struct};
use super::kit::prelude::*;

const NAME: &str = "skyscraper";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(NAME, |shape| outside::from_fpuzzles(shape, Skyscraper::rule)),
        Alias::Iss("Skyscraper", |arguments| outside::from_iss(arguments, Skyscraper::rule)),
    ],
    samplers: &[(NAME, |solved, rng| outside::sample(solved, rng, Skyscraper::rule, &clue_of))],
    examples: &[],
};

outside_struct! {
    /// So many values of a row or a column are higher than all before them. A 0 is never seen.
    Skyscraper, "The number of values that are seen."
}

fn clue_of(values: &[u8]) -> Option<u32> {
    let is_seen = |&at: &usize| values[at] > 0 && values[..at].iter().all(|&before| before < values[at]);
    Some((0..values.len()).filter(is_seen).count() as u32)
}

impl Definition for Skyscraper {
    outside_clue!(NAME, "s");

    fn check(&self, check: &mut Check) {
        self.view().check(check, clue_of);
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, lowest) = (context.grid_line(self.line, self.reversed)?, *context.board.values().start());
        // The state is the cells read, the highest of their values, and how many were seen. The values all differ, so
        // the highest must leave room for the others below it.
        let next = |&(read, highest, seen): &(u8, u8, u32), value: u8| {
            let (is_repeat, seen) = (read > 0 && value == highest, seen + u32::from(value > highest));
            let highest = highest.max(value);
            (!is_repeat && seen <= self.clue && highest - lowest >= read).then_some((read + 1, highest, seen))
        };
        Ok(vec![context.automaton(cells, (0, 0, 0), next, |&(.., seen)| seen == self.clue)?])
    }

    fn explanation(&self, _: &Board) -> String {
        "A skyscraper clue (s) counts the values seen from its side, where a higher value hides the lower ones behind it.".to_owned()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        self.view()
            .fpuzzles(NAME, "Skyscraper", context.board)
            .and_iss((self.clue > 0).then(|| self.view().iss("Skyscraper")))
    }
}
