//! A lunchbox: a sandwich sum on any cells, between the least and the greatest value that they hold.

use super::kit::prelude::*;

const NAME: &str = "lunchbox";
/// Up to this many values, the automaton also remembers which it has read between the crusts, and so knows that they all
/// differ. That prunes far more, and doubles the states with each further value. Remembering those outside too costs more
/// than it saves.
const MOST_VALUES_REMEMBERED: usize = 9;
/// Beyond that and up to this many, it counts the cells between the crusts, and so knows how many different values can
/// make the sum.
const MOST_VALUES_COUNTED: usize = 16;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("Lunchbox", |arguments| {
        let sum = arguments.number()?;
        arguments.rule_on(|cells| Lunchbox::new(cells, sum))
    })],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::Line, 3..=5, &|cells, values| {
            Lunchbox::new(cells, filling(values).unwrap_or(0)).into()
        })
    })],
    examples: &[],
};

rule_struct! {
    /// The cells all differ, and those between the least and the greatest of their values add up to a sum.
    Lunchbox {
        /// The cells, in order.
        cells: Vec<Cell>,
        /// The total, which is 0 where the two values are neighbours.
        sum: u32,
    }
}

/// The total between the least and the greatest of at least two different values.
pub(super) fn filling(values: &[u8]) -> Option<u32> {
    let place = |wanted: &u8| values.iter().position(|value| value == wanted);
    let (low, high) = (place(values.iter().min()?)?, place(values.iter().max()?)?);
    values.get(low.min(high) + 1..low.max(high)).map(total)
}

/// The cells, which all differ, have `sum` between their least value and their greatest.
pub(super) fn between_extremes(context: &Context, cells: Vec<usize>, sum: u32) -> Lowered {
    if cells.len() < 2 {
        return Err("it needs two values to lie between".to_owned());
    }
    let values: Vec<_> = context.board.values().collect();
    let crusts: Vec<_> = all_pairs(&values).filter(|&(low, high)| usize::from(high - low) + 1 >= cells.len()).collect();
    let mut branches =
        crusts.iter().map(|&(low, high)| Ok(vec![between_crusts(context, cells.clone(), low, high, sum)?]));
    if crusts.len() == 1 { branches.next().expect("there is one") } else { context.any_of(branches) }
}

/// Where the automaton is in relation to the crusts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    Before,
    /// With `rest` of the sum still to come, after `length` cells if those are counted, and then the `other` crust.
    Between {
        rest: u32,
        length: u8,
        other: u8,
    },
    After,
}

fn between_crusts(context: &Context, cells: Vec<usize>, low: u8, high: u8, sum: u32) -> Result<Constraint, String> {
    let remembers = usize::from(high - low) < MOST_VALUES_REMEMBERED;
    let counts = !remembers && context.value_count() <= MOST_VALUES_COUNTED;
    let inner = (low + 1..high).map(u32::from);
    let can_make_the_sum = |length: u8| {
        (inner.clone().take(length.into()).sum()..=inner.clone().rev().take(length.into()).sum()).contains(&sum)
    };
    let largest_sum: u32 = inner.clone().sum();
    let next = |&(stage, used): &(Stage, ValueSet), value: u8| {
        let stage = match (stage, value == low || value == high) {
            _ if !(used & context.only(value)).is_empty() || sum > largest_sum || !(low..=high).contains(&value) => {
                return None;
            }
            (Stage::Before | Stage::After, false) => stage,
            (Stage::Before, true) => {
                Stage::Between { rest: sum, length: 0, other: if value == low { high } else { low } }
            }
            (Stage::Between { rest, length, other }, false) => {
                Stage::Between { rest: rest.checked_sub(value.into())?, length: length + u8::from(counts), other }
            }
            (Stage::Between { rest: 0, length, other }, true)
                if value == other && (!counts || can_make_the_sum(length)) =>
            {
                Stage::After
            }
            (Stage::Between { .. } | Stage::After, true) => return None,
        };
        let is_between = matches!(stage, Stage::Between { .. });
        Some((stage, if remembers && is_between { used | context.only(value) } else { ValueSet::EMPTY }))
    };
    context.automaton(cells, (Stage::Before, ValueSet::EMPTY), next, |&(stage, _)| stage == Stage::After)
}

impl Definition for Lunchbox {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.all_differ(&self.cells, Role::Cage);
        check.require(&self.cells, |values| !are_distinct(values) || filling(values) == Some(self.sum));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.distinct_indexes(&self.cells)?;
        Ok([vec![context.all_different(cells.clone(), Role::Cage)?], between_extremes(context, cells, self.sum)?]
            .concat())
    }

    fn explanation(&self, _: &Board) -> String {
        "Values in a lunchbox (L) all differ, and those between its least and its greatest add up to its number."
            .to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME} of {}: {}", self.sum, Cell::list(&self.cells))
    }

    /// A line shows the order of its cells.
    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        let (cells, label) = (self.cells.clone(), Some(format!("L{}", self.sum)));
        vec![Glyph::Cage { cells: cells.clone(), label }, Glyph::Line { cells, label: None, colour: [225; 3] }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(IssItem::new("Lunchbox").text(self.sum).cells(&self.cells))
    }
}
