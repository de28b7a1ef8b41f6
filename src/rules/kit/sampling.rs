//! Random marks that fit a full grid.
//!
//! A seed must give the same puzzle in every release, so a released sampler keeps every use of its random numbers.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Check, Context};
use crate::model::{Board, Cell, Grid};
use crate::rules::Rule;
use crate::util::rng::Rng;

/// Few random shapes obey a rule by chance, so this many are tried from each cell.
const TRIES_FROM_A_CELL: usize = 12;

/// Draws all the marks of one kind for one puzzle. The full grid obeys them.
pub(crate) type Sampler = fn(Solved, &mut Rng) -> Vec<Rule>;

/// A full grid on its board, and the rules that it was filled under.
#[derive(Clone, Copy)]
pub(crate) struct Solved<'a> {
    pub grid: &'a Grid,
    pub board: &'a Board,
    pub rules: &'a [Rule],
}

impl Solved<'_> {
    pub(in crate::rules) fn value(self, cell: Cell) -> u8 {
        self.board.value(self.grid[cell.index(self.board.side())])
    }

    pub(in crate::rules) fn values(self, cells: &[Cell]) -> Vec<u8> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    pub(in crate::rules) fn total(self, cells: &[Cell]) -> u32 {
        cells.iter().map(|&cell| u32::from(self.value(cell))).sum()
    }

    /// About as many marks as a setter would draw: one for each row of a square grid.
    pub(in crate::rules) fn usual_count(self) -> usize {
        self.board.grid_cells().count().div_ceil(self.board.value_count())
    }

    /// Whether the grid obeys a rule that fits the board.
    pub(in crate::rules) fn obeys(self, rule: &Rule) -> bool {
        let (context, mut is_broken) = (Context::new(self.board, self.rules), false);
        rule.check(&mut Check::new(&context, self.grid, &mut |_| is_broken = true));
        !is_broken
    }

    /// The cells of the grid, in random order.
    pub(in crate::rules) fn shuffled_cells(self, rng: &mut Rng) -> Vec<Cell> {
        let mut cells: Vec<_> = self.board.grid_cells().collect();
        cells.shuffle(rng);
        cells
    }
}

/// A full grid, on which shapes are drawn that share no cell.
pub(in crate::rules) struct Canvas<'a> {
    solved: Solved<'a>,
    is_used: Vec<bool>,
}

impl<'a> std::ops::Deref for Canvas<'a> {
    type Target = Solved<'a>;

    fn deref(&self) -> &Solved<'a> {
        &self.solved
    }
}

/// Where a shape may gain its next cell.
#[derive(Clone, Copy)]
pub(in crate::rules) enum Growth {
    /// Beside its last cell.
    Line,
    /// Beside its last cell, or at one of its corners.
    KingsLine,
    /// Beside any of its cells.
    Area,
}

/// Offers each cell, in random order, as the start of a mark, until `draw` has made `most` of them.
pub(in crate::rules) fn scatter(
    solved: Solved,
    most: usize,
    rng: &mut Rng,
    draw: &dyn Fn(&mut Canvas, Cell, &mut Rng) -> Option<Rule>,
) -> Vec<Rule> {
    let starts = solved.shuffled_cells(rng);
    let mut canvas = Canvas { solved, is_used: vec![false; solved.board.side().pow(2)] };
    starts.into_iter().filter_map(|start| draw(&mut canvas, start, rng)).take(most).collect()
}

/// Grows random shapes, and keeps of each its longest beginning that obeys the rule that `make` draws on it. `make` takes
/// the cells and their values.
pub(in crate::rules) fn fitting(
    solved: Solved,
    rng: &mut Rng,
    growth: Growth,
    sizes: RangeInclusive<usize>,
    make: &dyn Fn(Vec<Cell>, &[u8]) -> Rule,
) -> Vec<Rule> {
    scatter(solved, solved.usual_count(), rng, &|canvas, start, rng| {
        let try_one = |_| {
            let most = rng.random_range(*sizes.start() as u32..=*sizes.end() as u32) as usize;
            let cells = canvas.grow(start, most, growth, rng, &|_, _| true)?;
            let beginnings = (*sizes.start()..=cells.len()).rev().map(|size| &cells[..size]);
            let mut rules = beginnings.map(|cells| (cells.to_vec(), make(cells.to_vec(), &solved.values(cells))));
            rules.find(|(_, rule)| solved.obeys(rule) && rule.lower(&Context::new(solved.board, solved.rules)).is_ok())
        };
        let (cells, rule) = (0..TRIES_FROM_A_CELL).find_map(try_one)?;
        canvas.claim(cells);
        Some(rule)
    })
}

impl Canvas<'_> {
    fn is_free(&self, cell: Cell) -> bool {
        !self.is_used[cell.index(self.board.side())]
    }

    /// Up to `most` free cells from `start`, unless that is taken. `fits` is asked about the shape so far and a cell.
    pub fn grow(
        &self,
        start: Cell,
        most: usize,
        growth: Growth,
        rng: &mut Rng,
        fits: &dyn Fn(&[Cell], Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let mut cells = vec![Some(start).filter(|&start| self.is_free(start))?];
        while cells.len() < most {
            let last = cells[cells.len() - 1];
            let mut open: Vec<_> = match growth {
                Growth::Line => self.board.neighbours(last).collect(),
                Growth::KingsLine => self.board.neighbours(last).chain(self.uncrossed_corners(last, &cells)).collect(),
                Growth::Area => cells.iter().flat_map(|&cell| self.board.neighbours(cell)).collect(),
            };
            open.retain(|&next| self.is_free(next) && !cells.contains(&next) && fits(&cells, next));
            let Some(&next) = open.choose(rng) else { break };
            cells.push(next);
        }
        Some(cells)
    }

    /// The cells at the corners of `from` that a line can reach without crossing another, or itself.
    fn uncrossed_corners(&self, from: Cell, line: &[Cell]) -> impl Iterator<Item = Cell> {
        let is_open = move |cell: Cell| self.is_free(cell) && !line.contains(&cell);
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter();
        let corners = corners.filter_map(move |(down, right)| self.board.step(from, down, right));
        corners.filter(move |to| is_open(Cell { row: from.row, ..*to }) || is_open(Cell { column: from.column, ..*to }))
    }

    /// As [`Canvas::grow`], for an area whose values all differ.
    pub fn grow_group(&self, start: Cell, most: usize, rng: &mut Rng) -> Option<Vec<Cell>> {
        let is_new = |group: &[Cell], next| group.iter().all(|&cell| self.value(cell) != self.value(next));
        self.grow(start, most, Growth::Area, rng, &is_new)
    }

    /// Keeps later shapes off these cells.
    pub fn claim(&mut self, cells: Vec<Cell>) -> Vec<Cell> {
        cells.iter().for_each(|cell| self.is_used[cell.index(self.solved.board.side())] = true);
        cells
    }

    /// Claims the cells, unless one is taken or is no cell of the grid.
    pub fn claim_if_free(&mut self, cells: Vec<Cell>) -> Option<Vec<Cell>> {
        cells.iter().all(|&cell| self.board.is_in_grid(cell) && self.is_free(cell)).then(|| self.claim(cells))
    }

    /// Claims a line of two to `most` cells from `start`, whatever their values.
    pub fn claim_line(&mut self, start: Cell, most: usize, rng: &mut Rng) -> Option<Vec<Cell>> {
        let cells = self.grow(start, most, Growth::Line, rng, &|_, _| true)?;
        (cells.len() >= 2).then(|| self.claim(cells))
    }
}
