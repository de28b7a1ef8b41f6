//! The moves that turn a puzzle into an equivalent one.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Puzzle, Rules};
use crate::model::{Givens, Grid, ModelError};
use crate::rules::Motion;
use crate::util::rng::Rng;

/// A relabelling of values with a rearrangement of lines that keeps the boxes.
pub(crate) struct Transform {
    /// Where each cell goes.
    cells: Vec<usize>,
    /// What each value becomes; a blank stays blank.
    values: Vec<u8>,
}

impl Transform {
    /// `None` for jigsaws and variants, whose rules these moves would break.
    pub fn random(rules: &Rules, rng: &mut Rng) -> Option<Self> {
        let (height, width) = rules.regions().box_shape().filter(|_| rules.has_only_houses())?;
        let side = rules.side();
        let (rows, columns) = (shuffled_lines(side, height, rng), shuffled_lines(side, width, rng));
        let transpose = (height == width || height == 1) && rng.random();
        let (row_step, column_step) = if transpose { (1, side) } else { (side, 1) };
        let mut cells = Vec::with_capacity(side * side);
        rows.iter().for_each(|row| cells.extend(columns.iter().map(|column| row * row_step + column * column_step)));
        let mut values: Vec<u8> = (0..=side as u8).collect();
        values[1..].shuffle(rng);
        Some(Self { cells, values })
    }

    pub fn grid(&self, grid: &Grid) -> Grid {
        let mut moved = vec![0; self.cells.len()];
        self.cells.iter().zip(grid.values()).for_each(|(&cell, &value)| moved[cell] = self.value(value));
        Grid::collect(moved)
    }

    pub fn givens(&self, givens: &Givens) -> Givens {
        let mut moved = Givens::from(self.grid(givens.grid()));
        for &(cell, values) in givens.excluded() {
            moved.exclude(self.cells[cell], values.iter().map(|value| self.value(value)).collect());
        }
        moved
    }

    fn value(&self, value: u8) -> u8 {
        self.values[usize::from(value)]
    }
}

/// Unlike a shuffle, a reflection keeps neighbours together and values as they are, so every rule can follow it.
pub(super) fn reflect(puzzle: &Puzzle, reflection: Motion) -> Result<Puzzle, ModelError> {
    let (rules, side) = (puzzle.rules(), puzzle.side());
    rules.require_ordinary("a reflection").map_err(ModelError::Board)?;
    let cells = (0..rules.cells()).map(|cell| reflection.index(cell, side)).collect();
    let givens = Transform { cells, values: (0..=side as u8).collect() }.givens(puzzle.givens());
    let extras = rules.extras().iter().flat_map(|rule| rule.moved(reflection, rules.board()));
    Puzzle::new(Rules::new(reflection.regions(rules.regions()), extras)?, givens)
}

/// Shuffles blocks of `block` lines, and the lines inside each.
fn shuffled_lines(side: usize, block: usize, rng: &mut Rng) -> Vec<usize> {
    let mut blocks: Vec<Vec<usize>> = (0..side).step_by(block).map(|first| (first..first + block).collect()).collect();
    blocks.shuffle(rng);
    blocks.iter_mut().for_each(|lines| lines.shuffle(rng));
    blocks.concat()
}
