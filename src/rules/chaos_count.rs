//! A chaos count: a cell that counts how many of some cells share an unknown region.

use super::chaos::Count;
use super::chaos_arrow::without_start_from_iss;
use super::kit::iss::IssArgument;
use super::kit::prelude::*;

const NAME: &str = "chaos count";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("ChaosCount", from_iss)],
    samplers: &[(NAME, |solved, rng| {
        Count::sample(solved, rng, &|cell| {
            vec![ChaosCount::new(cell).into(), ChaosCount::new(cell).without_start().into()]
        })
    })],
    examples: &[],
};

rule_struct! {
    /// A cell counts how many of some cells are in the same [`Chaos`](super::Chaos) region as the first of them.
    ChaosCount {
        /// The cell that holds the count.
        cell: Cell,
    }
    optional {
        /// The cells. `None` is `cell`, and then those that touch it at an edge or a corner.
        cells: Vec<Cell> => with_cells,
    }
    flags {
        /// Whether the count leaves out the first.
        without_start => without_start,
    }
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (cell, without_start, labels) = (arguments.cell()?, without_start_from_iss(arguments)?, arguments.cells()?);
    let cells = (!labels.is_empty()).then(|| arguments.labelled(&labels)).transpose()?;
    Ok(vec![ChaosCount { cell, cells, without_start }.into()])
}

impl ChaosCount {
    /// Its own cell first, and the others in reading order.
    fn surroundings(&self, board: &Board) -> Vec<Cell> {
        let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))).filter(|&step| step != (0, 0));
        [self.cell].into_iter().chain(steps.filter_map(|(down, right)| board.step(self.cell, down, right))).collect()
    }

    /// Each cell after the first is an arm of its own. It is `None` if there are no cells.
    pub(super) fn as_count(&self, board: &Board) -> Option<Count> {
        let cells = self.cells.clone().unwrap_or_else(|| self.surroundings(board));
        let (&start, others) = cells.split_first()?;
        Some(Count {
            counter: self.cell,
            offset: self.without_start.into(),
            start,
            arms: others.iter().map(|&cell| vec![cell]).collect(),
        })
    }

    fn is_of_surroundings(&self, board: &Board) -> bool {
        let around = self.surroundings(board);
        self.cells.as_ref().is_none_or(|cells| {
            cells[0] == self.cell && cells.len() == around.len() && around.iter().all(|cell| cells.contains(cell))
        })
    }
}

impl Definition for ChaosCount {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        vec![self.cell]
    }

    fn check(&self, check: &mut Check) {
        self.as_count(check.board).iter().for_each(|count| count.check(check));
    }

    fn lower(&self, context: &Context) -> Lowered {
        self.as_count(context.board).ok_or("it has no cells")?.lower(context)
    }

    fn explanation(&self, board: &Board) -> String {
        match (self.is_of_surroundings(board), self.without_start) {
            (false, _) => wording::FOOTNOTES,
            (_, false) => "A cell marked 3×3 counts the cells of its region in the block around it, itself included.",
            (_, true) => "A cell marked (3×3) counts the other cells of its region in the block around it.",
        }
        .to_owned()
    }

    fn statement(&self) -> String {
        let cells = self.cells.as_deref().map_or_else(|| "itself and the cells around it".to_owned(), Cell::list);
        let first = if self.without_start { "without" } else { "with" };
        format!("{NAME}: {} counts those of {cells} that are in the region of the first, {first} the first", self.cell)
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![match self.is_of_surroundings(board) {
            true => Glyph::Tag { cell: self.cell, text: if self.without_start { "(3×3)" } else { "3×3" }.to_owned() },
            false => Glyph::Footnote { cells: vec![self.cell] },
        }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let item = IssItem::new("ChaosCount").cells(&[self.cell]).text(u8::from(self.without_start));
        Spelling::iss(item.with(self.cells.iter().flatten().copied().map(IssArgument::Label)).unless_nested(context))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![
            Self {
                cell: motion.cell(self.cell),
                cells: self.cells.as_deref().map(|cells| motion.cells(cells)),
                ..*self
            }
            .into(),
        ]
    }
}
