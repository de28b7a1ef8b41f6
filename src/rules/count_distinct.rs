//! A cell that counts the different values in some others.

use super::kit::prelude::*;

const NAME: &str = "count of distinct values";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("CountDistinct", |arguments| {
        let counter = arguments.cell()?;
        arguments.rule_on(|cells| CountDistinct::new(counter, cells))
    })],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::Line, 3..=7, &|cells, _| CountDistinct::new(cells[0], cells[1..].to_vec()).into())
    })],
    examples: &[],
};

rule_struct! {
    /// One cell holds the number of different values in some others.
    CountDistinct {
        /// The cell that holds the number.
        counter: Cell,
        /// The cells whose values are counted.
        cells: Vec<Cell>,
    }
}

impl Definition for CountDistinct {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&[self.counter], &self.cells[..]].concat()
    }

    fn check(&self, check: &mut Check) {
        let board = check.board;
        check.require(&self.cells(board), |values| {
            board.values().filter(|value| values[1..].contains(value)).count() == usize::from(values[0])
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = [context.indexes(&self.cells)?, vec![context.index(self.counter)?]].concat();
        // The state is the cells still to read, and the values seen. The counter is read last.
        let next = |&(left, seen): &(usize, ValueSet), value: u8| match left {
            1 => (seen.len() == usize::from(value)).then_some((0, ValueSet::EMPTY)),
            _ => Some((left.checked_sub(1)?, seen | context.only(value))),
        };
        Ok(vec![context.automaton(cells.clone(), (cells.len(), ValueSet::EMPTY), next, |_| true)?])
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        format!("{} is the number of different values in {}", self.counter, Cell::list(&self.cells))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Ring { cell: self.counter }, Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::iss(IssItem::new("CountDistinct").cells(&self.cells(context.board)))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self::new(motion.cell(self.counter), motion.cells(&self.cells)).into()]
    }
}
