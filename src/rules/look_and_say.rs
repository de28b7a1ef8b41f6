//! A look-and-say cage, whose clue is read aloud: 2304 is two 3s and no 4.

use super::kit::prelude::*;
use crate::util::text::quote;

const NAME: &str = "look-and-say cage";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("LookAndSay", |arguments| {
        let clue = arguments.text().to_owned();
        arguments.rule_on(|cells| LookAndSay::new(cells, clue))
    })],
    samplers: &[(NAME, sample)],
    examples: &[],
};

rule_struct! {
    /// The cells hold some values exactly as often as a clue says. Values may repeat, and any others are free.
    LookAndSay {
        /// The cells.
        cells: Vec<Cell>,
        /// Pairs of digits: a count, which may be 0, and then its value.
        clue: String,
    }
}

/// The counts of the first cell's value, and of the one after it.
fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    fitting(solved, rng, Growth::Area, 2..=5, &|cells, values| {
        let said = solved.board.values().filter(|&value| value >= values[0] && value <= 9).take(2);
        LookAndSay::new(cells, said.map(|value| format!("{}{value}", occurrences(values, value))).collect()).into()
    })
}

impl LookAndSay {
    /// Each count with its value.
    fn said(&self) -> impl Iterator<Item = (usize, u8)> {
        self.clue.as_bytes().chunks_exact(2).map(|pair| (pair[0].wrapping_sub(b'0').into(), pair[1].wrapping_sub(b'0')))
    }
}

impl Definition for LookAndSay {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| self.said().all(|(count, value)| occurrences(values, value) == count));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.distinct_indexes(&self.cells)?;
        if self.clue.is_empty() || self.clue.len() % 2 == 1 || !self.clue.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(format!("{} is not pairs of digits, each a count and a value", quote(&self.clue)));
        }
        let exactly = |(count, said): (usize, u8)| {
            context.spend(cells.len())?;
            context.number(said.into()).map(|_| context.count(&cells, |value| value == said, count..=count))
        };
        self.said().map(exactly).collect()
    }

    fn explanation(&self, _: &Board) -> String {
        "A clue in quotes is read aloud, so “2304” says that its cage holds exactly two 3s and no 4.".to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME} of {}: {}", self.clue, Cell::list(&self.cells))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Cage { cells: self.cells.clone(), label: Some(format!("“{}”", self.clue)) }]
    }

    /// ISS refuses a clue that names a value twice.
    fn spelling(&self, _: &Context) -> Spelling {
        let is_plain = are_distinct(&self.said().map(|(_, value)| value).collect::<Vec<_>>());
        Spelling::iss(is_plain.then(|| IssItem::new("LookAndSay").text(&self.clue).cells(&self.cells)))
    }
}
