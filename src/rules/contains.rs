//! Values that are among some cells, at least or exactly as often as they are listed.

use super::kit::prelude::*;

const NAME: &str = "contains";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::Iss("ContainAtLeast", |arguments| from_iss(arguments, false)),
        Alias::Iss("ContainExact", |arguments| from_iss(arguments, true)),
    ],
    samplers: &[(NAME, sample)],
    examples: &[],
};

rule_struct! {
    /// The cells hold each of some values at least as often as it is listed. Any other values are free.
    Contains {
        /// The cells, each once.
        cells: Vec<Cell>,
        /// The values.
        values: Vec<u8>,
    }
    flags {
        /// Whether they hold each no more often than that, too.
        exactly => exactly,
    }
}

fn from_iss(arguments: &mut Arguments, exactly: bool) -> Result<Vec<Rule>, String> {
    let values = arguments.joined_numbers()?;
    arguments.rule_on(|cells| Contains { cells, values, exactly })
}

fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    fitting(solved, rng, Growth::Area, 3..=5, &|cells, values| {
        Contains { exactly: cells.len() == 4, cells, values: values[1..3].to_vec() }.into()
    })
}

impl Definition for Contains {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |held| {
            let mut surpluses =
                self.values.iter().map(|&value| occurrences(held, value).checked_sub(occurrences(&self.values, value)));
            surpluses.all(|surplus| surplus.is_some_and(|surplus| surplus == 0 || !self.exactly))
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, listed) = (context.distinct_indexes(&self.cells)?, context.numbers(&self.values)?);
        let range = |least| if self.exactly { least..=least } else { least..=usize::MAX };
        let count = |wanted| context.count(&cells, |value| value == wanted, range(occurrences(&self.values, wanted)));
        let mut constraints: Vec<_> = listed.iter().map(|number| count(context.board.value(number))).collect();
        // That follows from the others, but they cannot see that they leave no cell to spare.
        constraints.extend(
            (listed.len() > 1)
                .then(|| context.count(&cells, |value| self.values.contains(&value), range(self.values.len()))),
        );
        Ok(constraints)
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        let often = if self.exactly { "exactly" } else { "at least" };
        format!(
            "{} hold each of ({}) {often} as often as it is listed",
            Cell::list(&self.cells),
            wording::joined(&self.values, " ")
        )
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells.clone() }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        let item = IssItem::new(if self.exactly { "ContainExact" } else { "ContainAtLeast" });
        Spelling::iss(
            (!self.values.is_empty()).then(|| item.text(wording::joined(&self.values, "_")).cells(&self.cells)),
        )
    }
}
