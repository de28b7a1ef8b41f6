//! A rellik cage, in which no choice of values has a given sum.

use fixedbitset::FixedBitSet;

use super::kit::prelude::*;

const NAME: &str = "rellik cage";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("RellikCage", |arguments| {
        let sum = arguments.number()?;
        arguments.rule_on(|cells| Rellik::new(cells, sum))
    })],
    samplers: &[(NAME, sample)],
    examples: &[],
};

rule_struct! {
    /// The cells all differ, and no one or more of them add up to a sum.
    Rellik {
        /// The cells.
        cells: Vec<Cell>,
        /// The total that is banned.
        sum: u32,
    }
}

/// The total that is missing and nearest to the highest value, as that bans most.
fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    let highest = u32::from(*solved.board.values().end());
    fitting(solved, rng, Growth::Area, 2..=4, &|cells, values| {
        let missing = (1..=total(values) + 1).filter(|&sum| !can_total(values, sum));
        Rellik::new(cells, missing.min_by_key(|sum| sum.abs_diff(highest)).unwrap_or(0)).into()
    })
}

fn can_total(values: &[u8], sum: u32) -> bool {
    let mut totals = std::collections::BTreeSet::<u32>::new();
    for value in values.iter().map(|&value| u32::from(value)) {
        totals.extend(totals.iter().map(|total| total + value).chain([value]).collect::<Vec<_>>());
    }
    totals.contains(&sum)
}

impl Definition for Rellik {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.all_differ(&self.cells, Role::Cage);
        check.require(&self.cells, |values| !can_total(values, self.sum));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, highest) = (context.distinct_indexes(&self.cells)?, usize::from(*context.board.values().end()));
        let differ = context.all_different(cells.clone(), Role::Cage)?;
        let Some(sum) = Some(self.sum as usize).filter(|&sum| sum <= cells.len() * highest) else {
            return Ok(vec![differ]);
        };
        // The state is what each choice so far, even that of nothing, lacks of the sum.
        let next = |lacks: &FixedBitSet, value: u8| {
            let less = lacks.ones().filter_map(|lack| lack.checked_sub(value.into()));
            (!lacks.contains(value.into())).then(|| lacks | &less.collect())
        };
        Ok(vec![differ, context.automaton(cells, FixedBitSet::from_iter([sum]), next, |_| true)?])
    }

    fn explanation(&self, _: &Board) -> String {
        "Values in a rellik cage (≠) all differ, and no one or more of them add up to its number.".to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME} of {}: {}", self.sum, Cell::list(&self.cells))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Cage { cells: self.cells.clone(), label: Some(format!("≠{}", self.sum)) }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss((self.sum > 0).then(|| IssItem::new("RellikCage").text(self.sum).cells(&self.cells)))
    }
}
