//! A value index: one cell says how far along a list of cells the value of another is.

use super::kit::prelude::*;

const NAME: &str = "value index";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("ValueIndexing", |arguments| {
        let (value, index) = (arguments.cell()?, arguments.cell()?);
        arguments.rule_on(|cells| ValueIndex::new(value, index, cells))
    })],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 4..=7, &|cells, _| {
            ValueIndex::new(cells[0], cells[1], cells[2..].to_vec()).into()
        })
    })],
    examples: &[],
};

rule_struct! {
    /// The cell at some place of a list holds the same value as another cell. The field calls it the element constraint.
    ValueIndex {
        /// The cell whose value is repeated.
        value: Cell,
        /// The cell that holds the place, counted from 1.
        index: Cell,
        /// The list.
        cells: Vec<Cell>,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    Start,
    Value(u8),
    /// The value is this many cells on.
    Seeking(u8, u8),
    Found,
}

impl Definition for ValueIndex {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&[self.value, self.index], &self.cells[..]].concat()
    }

    fn check(&self, check: &mut Check) {
        check.require(&self.cells(check.board), |values| {
            values[1] > 0 && values.get(usize::from(values[1]) + 1) == Some(&values[0])
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.indexes(&self.cells)?;
        let next = |&stage: &Stage, value: u8| match stage {
            Stage::Start => Some(Stage::Value(value)),
            Stage::Value(wanted) => (value > 0).then_some(Stage::Seeking(wanted, value)),
            Stage::Seeking(wanted, 1) => (value == wanted).then_some(Stage::Found),
            Stage::Seeking(wanted, steps) => Some(Stage::Seeking(wanted, steps - 1)),
            Stage::Found => Some(Stage::Found),
        };
        let cells = context.indexes(&self.cells(context.board))?;
        Ok(vec![context.automaton(cells, Stage::Start, next, |&stage| stage == Stage::Found)?])
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        format!(
            "{NAME}: {} says which of {}, from 1, has the value of {}",
            self.index,
            Cell::list(&self.cells),
            self.value
        )
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::iss(IssItem::new("ValueIndexing").cells(&self.cells(context.board)))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self::new(motion.cell(self.value), motion.cell(self.index), motion.cells(&self.cells)).into()]
    }
}
