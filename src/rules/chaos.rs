//! Chaos construction: the regions are unknown, and finding them is part of the puzzle.

use std::collections::BTreeMap;

use super::connected::one_area;
use super::kit::prelude::*;
use crate::constraint::{Partition, RegionClue, RegionShape};

const NAME: &str = "chaos construction";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("ChaosConstruction", |arguments| {
        let labels = arguments.geometry.group(super::iss::CHAOS_LABELS).map(|group| group.cells[0]);
        Ok(vec![Chaos { labels, size: arguments.geometry.region_size }.into()])
    })],
    samplers: &[],
    examples: &[Rule::Chaos(Chaos::new())],
};

rule_struct! {
    /// The grid parts into connected regions of one size, in each of which the values differ. A copy of the grid, in
    /// extra cells, labels each cell's region. The labels are the board's values, in the order that the regions first appear
    /// in reading order, so each set of regions has one labelling.
    Chaos {}
    optional {
        /// The top left cell of the copy. `None` is the next free place below the board.
        labels: Cell => with_labels,
        /// The number of cells in a region. `None` is the longer side of the grid.
        size: usize => with_size,
    }
}

/// A clue on the regions: the value of `counter`, plus `offset`, counts `start` and the cells of each arm up to its first in
/// another region.
pub(super) struct Count {
    pub counter: Cell,
    pub offset: u8,
    pub start: Cell,
    pub arms: Vec<Vec<Cell>>,
}

impl Chaos {
    pub(super) fn in_force<'a>(context: &'a Context) -> Result<&'a Self, String> {
        let found =
            context.rules_in_force().find_map(|rule| if let Rule::Chaos(chaos) = rule { Some(chaos) } else { None });
        found.ok_or_else(|| "it needs the `chaos` rule, whose regions it counts in".to_owned())
    }

    /// The cell that labels the region of a cell of the grid.
    pub(crate) fn label(&self, cell: Cell) -> Cell {
        self.labels.map_or(cell, |first| first.moved(cell.row.into(), cell.column.into()))
    }

    pub(crate) fn region_size(&self, board: &Board) -> usize {
        self.size.unwrap_or(board.grid_shape().0.max(board.grid_shape().1))
    }

    /// The clues in force that fit the grid, with their cells as places among `cells`. Any other reports its own fault.
    fn clues(context: &Context, cells: &[Cell]) -> Vec<RegionClue> {
        let place = |cell: &Cell| cells.binary_search(cell).ok();
        let clue = |rule: &Rule| {
            let Count { counter, offset, start, arms } = match rule {
                Rule::ChaosArrow(arrow) => arrow.as_count(context.board)?,
                Rule::ChaosCount(count) => count.as_count(context.board)?,
                _ => return None,
            };
            let arms = arms.iter().map(|arm| arm.iter().map(place).collect()).collect::<Option<_>>()?;
            let offset = context.board.offset() + i64::from(offset) - 1;
            Some(RegionClue { counter: context.index(counter).ok()?, offset, start: place(&start)?, arms })
        };
        context.rules_in_force().filter_map(clue).collect()
    }
}

impl Count {
    /// The count, apart from `offset`, if all the labels that it needs are known.
    pub fn in_grid(&self, label_of: &dyn Fn(Cell) -> Option<u8>) -> Option<usize> {
        let own = label_of(self.start)?;
        let run = |arm: &Vec<Cell>| match arm.iter().position(|&cell| label_of(cell) != Some(own)) {
            Some(end) => label_of(arm[end]).map(|_| end),
            None => Some(arm.len()),
        };
        Some(1 + self.arms.iter().map(run).sum::<Option<usize>>()?)
    }

    pub fn check(&self, check: &mut Check) {
        let Ok(chaos) = Chaos::in_force(check.context) else { return };
        let count = self.in_grid(&|cell| check.value(chaos.label(cell)));
        if count
            .zip(check.value(self.counter))
            .is_some_and(|(count, value)| count != usize::from(value) + usize::from(self.offset))
        {
            check.fail(&[self.counter]);
        }
    }

    pub fn lower(&self, context: &Context) -> Lowered {
        let chaos = Chaos::in_force(context)?;
        let mut cells = vec![context.index(self.counter)?];
        for &cell in [&self.start].into_iter().chain(self.arms.iter().flatten()) {
            cells.push(context.index_in_grid(cell).and(context.index(chaos.label(cell)))?);
        }
        let starts_an_arm: Vec<_> = self.arms.iter().flat_map(|arm| (0..arm.len()).map(|at| at == 0)).collect();
        // The state is the cells read, how many more must count, the start's label, and whether the arm has left its region.
        let next = |&(read, owed, own, has_left): &(usize, usize, u8, bool), value: u8| match read {
            0 => Some((1, (usize::from(value) + usize::from(self.offset)).checked_sub(1)?, 0, false)),
            1 => Some((2, owed, value, false)),
            _ => {
                let has_left = value != own || has_left && !starts_an_arm[read - 2];
                Some((read + 1, owed.checked_sub((!has_left).into())?, own, has_left))
            }
        };
        Ok(vec![context.automaton(cells, (0, 0, 0, false), next, |&(_, owed, ..)| owed == 0)?])
    }

    /// The clues at about half of the cells that hold their counts. `make` gives the clue of a cell.
    pub fn sample(solved: Solved, rng: &mut Rng, make: &dyn Fn(Cell) -> Vec<Rule>) -> Vec<Rule> {
        let has_chaos = solved.rules.iter().any(|rule| matches!(rule, Rule::Chaos(_)));
        scatter(solved, if has_chaos { 3 * solved.usual_count() } else { 0 }, rng, &|_, cell, _| {
            make(cell).into_iter().find(|rule| solved.obeys(rule))
        })
    }
}

impl Definition for Chaos {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        board.grid_cells().map(|cell| self.label(cell)).collect()
    }

    fn check(&self, check: &mut Check) {
        let (board, mut regions) = (check.board, BTreeMap::<u8, Vec<Cell>>::new());
        for cell in board.grid_cells() {
            check.value(self.label(cell)).into_iter().for_each(|label| regions.entry(label).or_default().push(cell));
        }
        regions.values().for_each(|cells| check.all_differ(cells, Role::Region));
        check.require(&self.cells(board), |_| {
            let is_whole =
                |cells: &Vec<Cell>| cells.len() == self.region_size(board) && Cell::are_connected(cells, board.side());
            regions.values().all(is_whole)
                && regions.values().is_sorted()
                && regions.keys().copied().eq(board.values().take(regions.len()))
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (board, size) = (context.board, self.region_size(context.board));
        context.require_outermost()?;
        let grid: Vec<_> = board.grid_cells().collect();
        let Some(regions) = grid.len().checked_div(size).filter(|regions| regions * size == grid.len()) else {
            return Err(format!("{} cells do not part into regions of {size}", grid.len()));
        };
        if regions.max(size) > context.value_count() {
            return Err(format!("{regions} regions of {size} cells need more than {} values", context.value_count()));
        } else if Self::in_force(context)? != self {
            return Err("a puzzle has only one".to_owned());
        }
        let (labels, neighbours) = (context.indexes(&self.cells(board))?, context.adjacency(&grid));
        let mut constraints: Vec<_> =
            labels.iter().map(|&cell| Constraint::OneOf { cell, values: ValueSet::up_to(regions) }).collect();
        // The state is the number of labels so far. A new one is the next of them.
        let next = |&used: &u8, value: u8| {
            board.number(value).filter(|&number| number <= used + 1).map(|number| number.max(used))
        };
        constraints.push(context.automaton(labels.clone(), 0, next, |&used| usize::from(used) == regions)?);
        constraints.extend(
            (1..=regions as u8).flat_map(|label| one_area(&labels, &neighbours, ValueSet::of(label), Some(size))),
        );
        let shape = RegionShape { size, neighbours, clues: Self::clues(context, &grid) };
        constraints.push(Constraint::Partition(Partition::new(context.indexes(&grid)?, labels, shape)));
        Ok(constraints)
    }

    fn explanation(&self, board: &Board) -> String {
        format!(
            "The grid parts into unknown connected regions of {} cells, in each of which the values differ. The second grid \
             numbers each cell's region, in the order that the regions first appear.",
            self.region_size(board)
        )
    }

    fn statement(&self) -> String {
        NAME.to_owned()
    }

    /// The extra cells show by themselves.
    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Tag { cell: self.label(Cell { row: 0, column: 0 }), text: "region".to_owned() }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::iss(context.board.has_houses().then(|| IssItem::new("ChaosConstruction")))
    }

    /// A board with extra cells is not reflected, and this rule is not copied.
    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.clone().into()]
    }
}
