//! An equality cage, with as many odd values as even ones, and as many low as high.

use super::kit::prelude::*;

const NAME: &str = "equality cage";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("EqualityCage", |arguments| arguments.rule_on(EqualityCage::new))],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::Area, 2..=6, &|cells, _| EqualityCage::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// The cells all differ. Half are odd and half even, and half are low and half high. A middle value is neither.
    EqualityCage {
        /// The cells.
        cells: Vec<Cell>,
    }
}

impl Definition for EqualityCage {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        let (first, last) = check.board.values().into_inner();
        check.all_differ(&self.cells, Role::Cage);
        check.require(&self.cells, |values| {
            let is_half =
                |test: &dyn Fn(u8) -> bool| 2 * values.iter().filter(|&&value| test(value)).count() == values.len();
            is_half(&|value| value % 2 == 1)
                && is_half(&|value| value - first < last - value)
                && is_half(&|value| value - first > last - value)
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, values) = (context.distinct_indexes(&self.cells)?, Vec::from_iter(context.board.values()));
        // This range is empty for an odd number of cells.
        let half = cells.len().div_ceil(2)..=cells.len() / 2;
        let (low, high) = (&values[..values.len() / 2], &values[values.len().div_ceil(2)..]);
        let mut constraints = vec![
            context.count(&cells, |value| value % 2 == 0, half.clone()),
            context.count(&cells, |value| low.contains(&value), half.clone()),
            context.count(&cells, |value| high.contains(&value), half),
        ];
        constraints.extend(
            cells.iter().map(|&cell| context.one_of(cell, |value| low.contains(&value) || high.contains(&value))),
        );
        constraints.push(context.all_different(cells, Role::Cage)?);
        Ok(constraints)
    }

    fn explanation(&self, _: &Board) -> String {
        "Values in an equality cage (=) all differ, and are half odd and half even, and half low and half high."
            .to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME}: {}", Cell::list(&self.cells))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Cage { cells: self.cells.clone(), label: Some("=".to_owned()) }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(self.cells.len().is_multiple_of(2).then(|| IssItem::new("EqualityCage").cells(&self.cells)))
    }
}
