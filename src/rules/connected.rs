//! Connectivity: the cells that hold one of some values form one area.

use super::kit::iss::IssArgument;
use super::kit::prelude::*;
use crate::constraint;
use crate::util::text::quote;

const NAME: &str = "connected area";

pub(super) const KIND: Kind =
    Kind { aliases: &[Alias::Iss("ConnectedValues", from_iss)], samplers: &[(NAME, sample)], examples: &[] };

rule_struct! {
    /// At least one cell holds one of some values, and all that do are joined by their edges.
    Connected {
        /// The values.
        values: Vec<u8>,
    }
    optional {
        /// The cells that it is about, each once. `None` is the whole grid.
        cells: Vec<Cell> => with_cells,
        /// The number of cells in the area.
        size: usize => with_size,
    }
}

/// The prefix of a group of extra cells or nothing for the grid, the values, and perhaps a size.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (prefix, geometry) = (arguments.text(), arguments.geometry);
    let group = geometry.group(prefix).ok_or_else(|| format!("{} is not a group of cells", quote(prefix)))?;
    let keeps_its_shape = |&cell: &Cell| {
        let (_, row, column) = geometry.position(cell);
        group.cells[0].moved(row as usize, column as usize) == cell
    };
    if !group.cells.iter().all(keeps_its_shape) {
        return Err(format!("{} has too many rows to be one area", quote(prefix)));
    }
    let cells = (!prefix.is_empty()).then(|| group.cells.clone());
    Ok(vec![Connected { values: arguments.joined_numbers()?, cells, size: arguments.optional_number()? }.into()])
}

/// The fewest of the lowest values that are connected, in the whole grid or in its top left quarter.
fn sample(solved: Solved, _: &mut Rng) -> Vec<Rule> {
    let (board, values) = (solved.board, Vec::from_iter(solved.board.values()));
    let is_near =
        |cell: &Cell| usize::from(cell.row) <= board.height() / 2 && usize::from(cell.column) <= board.width() / 2;
    let quarter: Vec<_> = board.grid_cells().filter(is_near).collect();
    let area = |cells: Option<Vec<Cell>>| {
        let rules = (1..values.len()).map(|count| {
            let values = values[..count].to_vec();
            let size =
                cells.as_ref().map(|cells| cells.iter().filter(|&&cell| values.contains(&solved.value(cell))).count());
            Rule::from(Connected { values, cells: cells.clone(), size })
        });
        rules.into_iter().find(|rule| solved.obeys(rule))
    };
    [None, Some(quarter)].into_iter().filter_map(area).collect()
}

impl Connected {
    fn scope(&self, board: &Board) -> Vec<Cell> {
        self.cells.clone().unwrap_or_else(|| board.grid_cells().collect())
    }
}

/// The constraints that the cells with one of the `values`, which are numbers, form one area of any `size`.
pub(super) fn one_area(
    cells: &[usize],
    neighbours: &constraint::Adjacency,
    values: ValueSet,
    size: Option<usize>,
) -> Vec<Constraint> {
    let count = size.map(|size| Constraint::Count(constraint::Count::new(cells.to_vec(), values, size..=size)));
    count
        .into_iter()
        .chain([Constraint::Connected(constraint::Connected::new(cells.to_vec(), neighbours.clone(), values, size))])
        .collect()
}

impl Definition for Connected {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.clone().unwrap_or_default()
    }

    fn check(&self, check: &mut Check) {
        let (cells, side) = (self.scope(check.board), check.board.side());
        check.require(&cells, |values| {
            let area: Vec<_> = cells
                .iter()
                .zip(values)
                .filter(|(_, value)| self.values.contains(value))
                .map(|(&cell, _)| cell)
                .collect();
            !area.is_empty() && self.size.is_none_or(|size| size == area.len()) && Cell::are_connected(&area, side)
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.require_outermost()?;
        let (cells, values) = (self.scope(context.board), context.numbers(&self.values)?);
        context.spend(100 * cells.len())?;
        Ok(one_area(&context.distinct_indexes(&cells)?, &context.adjacency(&cells), values, self.size))
    }

    fn explanation(&self, _: &Board) -> String {
        if self.cells.is_some() {
            wording::FOOTNOTES.to_owned()
        } else {
            format!("{}.", self.statement().replacen("the", "The", 1))
        }
    }

    fn statement(&self) -> String {
        let among =
            self.cells.as_deref().map(|cells| format!(" among {}", wording::abridged(cells))).unwrap_or_default();
        let size =
            self.size.map(|size| format!(" of {}", crate::util::text::counted(size, "cell"))).unwrap_or_default();
        format!("the cells{among} that hold one of ({}) form one {NAME}{size}", wording::joined(&self.values, " "))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        Vec::from_iter(self.cells.clone().map(|cells| Glyph::Footnote { cells }))
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let cells = self.cells.clone().filter(|cells| !cells.iter().copied().eq(context.board.grid_cells()));
        let item = IssItem::new("ConnectedValues")
            .with([IssArgument::Group(cells.unwrap_or_default())])
            .text(wording::joined(&self.values, "_"));
        Spelling::iss(
            (!self.values.is_empty() && self.size != Some(0)).then(|| self.size.iter().fold(item, IssItem::text)),
        )
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self { cells: self.cells.as_deref().map(|cells| motion.cells(cells)), ..self.clone() }.into()]
    }
}
