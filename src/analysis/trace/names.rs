//! What a trace calls its puzzle, and that puzzle's cells, values and houses.

use std::collections::HashMap;

use crate::constraint::Role;
use crate::cp::Decision;
use crate::io::format::{Label, Notation};
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::util::sorting;
use crate::util::text::printable;

pub(crate) struct Names<'a> {
    pub puzzle: &'a Puzzle,
    pub label: &'a Label,
    /// The puzzle's place in the input, from 1.
    pub index: usize,
    pub(super) cells: Vec<String>,
    /// By their cells, in rising order.
    houses: HashMap<Vec<usize>, String>,
}

impl<'a> Names<'a> {
    pub fn new(puzzle: &'a Puzzle, label: &'a Label, index: usize) -> Self {
        let (rules, side) = (puzzle.rules(), puzzle.side());
        let region = if rules.regions().box_shape().is_some() { "box" } else { "region" };
        let mut houses = HashMap::new();
        for (cells, role) in rules.houses() {
            let cells = rising(cells);
            let first = Cell::at(cells[0], side);
            let name = match role {
                Role::Row => format!("row {}", first.row + 1),
                Role::Column => format!("column {}", first.column + 1),
                Role::Region => format!("{region} {}", rules.regions().labels()[cells[0]] + 1),
                Role::Diagonal | Role::Cage | Role::Extra => format!("{role} from {first}"),
            };
            houses.entry(cells).or_insert(name);
        }
        let cells = (0..rules.cells()).map(|cell| Cell::at(cell, side).to_string()).collect();
        Self { puzzle, label, index, cells, houses }
    }

    /// Such as `Puzzle 3: its id`.
    pub(super) fn title(&self) -> String {
        let id = self.label.id().map(|id| format!(": {}", printable(id))).unwrap_or_default();
        format!("Puzzle {}{id}", self.index)
    }

    /// Such as `row 3`, if these cells make a house.
    pub(super) fn house(&self, cells: &[usize]) -> Option<&str> {
        let house = self.puzzle.rules().is_house(cells).then(|| self.houses.get(&rising(cells)));
        house.flatten().map(String::as_str)
    }

    /// A value in the alphabet that the puzzle was read in.
    pub(super) fn symbol(&self, value: u8) -> String {
        Notation::new(self.puzzle.rules(), self.label.alphabet).symbol(value)
    }

    /// Such as `r2c4 = 5`, or `r2c4 ∉ {1 2}`.
    pub(super) fn decision(&self, decision: Decision, is_refutation: bool) -> String {
        let (cell, values) = (decision.cell(), decision.values());
        let symbols: Vec<_> = values.iter().map(|value| self.symbol(value)).collect();
        let (cell, symbols) = (&self.cells[cell], symbols.join(" "));
        match (values.len(), is_refutation) {
            (1, false) => format!("{cell} = {symbols}"),
            (1, true) => format!("{cell} ≠ {symbols}"),
            (_, false) => format!("{cell} ∈ {{{symbols}}}"),
            (_, true) => format!("{cell} ∉ {{{symbols}}}"),
        }
    }
}

fn rising(cells: &[usize]) -> Vec<usize> {
    let mut cells = cells.to_vec();
    sorting::sort(&mut cells);
    cells
}
