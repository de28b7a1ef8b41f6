//! Grids drawn in plain text, with walls around their regions and cages.

use super::{Alphabet, Notation};
use crate::model::{Board, Cell, Grid};
use crate::puzzle::Rules;
use crate::rules::{Glyph, Rule};
use crate::util::bits::ValueSet;

/// A grid with its regions and cages drawn, and its other rules listed beneath. With plain boxes,
/// the drawing reads back as the same grid.
///
/// ```
/// let puzzle: ninefold::Puzzle = "1......2.3....4.".parse()?;
/// let drawing = ninefold::format::draw(puzzle.rules(), puzzle.grid(), Default::default());
/// assert_eq!(drawing.lines().take(2).collect::<Vec<_>>(), ["+-----+-----+", "| 1 . | . . |"]);
/// # Ok::<(), ninefold::format::ReadError>(())
/// ```
pub fn draw(rules: &Rules, grid: &Grid, alphabet: Alphabet) -> String {
    draw_marked(rules, grid, &[], alphabet)
}

/// As [`draw`], with the candidates of each cell.
pub fn draw_candidates(rules: &Rules, candidates: &[ValueSet], alphabet: Alphabet) -> String {
    draw_texts(rules, &lists(candidates, Notation::new(rules, alphabet)))
}

/// As [`draw`], with brackets around the `marked` cells.
pub(crate) fn draw_marked(rules: &Rules, grid: &Grid, marked: &[Cell], alphabet: Alphabet) -> String {
    draw_texts(rules, &symbols(grid, marked, Notation::new(rules, alphabet)))
}

/// Only the regions, for a file.
pub(super) fn draw_plain(rules: &Rules, grid: &Grid, alphabet: Alphabet) -> String {
    with_regions(rules, &symbols(grid, &[], Notation::new(rules, alphabet)))
}

pub(super) fn draw_plain_candidates(rules: &Rules, candidates: &[ValueSet], alphabet: Alphabet) -> String {
    with_regions(rules, &lists(candidates, Notation::new(rules, alphabet)))
}

fn symbols(grid: &Grid, marked: &[Cell], notation: Notation) -> Vec<String> {
    let text = |(cell, &value): (usize, &u8)| match notation.symbol(value) {
        symbol if marked.is_empty() => symbol,
        symbol if marked.contains(&Cell::at(cell, grid.side())) => format!("[{symbol}]"),
        symbol => format!("{symbol} "),
    };
    grid.values().iter().enumerate().map(text).collect()
}

fn lists(candidates: &[ValueSet], notation: Notation) -> Vec<String> {
    let separator = if notation.width() > 1 { "," } else { "" };
    let list = |values: &ValueSet| match values.is_empty() {
        true => "_".to_owned(),
        false => values.iter().map(|value| notation.symbol(value)).collect::<Vec<_>>().join(separator),
    };
    candidates.iter().map(list).collect()
}

fn with_regions(rules: &Rules, cells: &[String]) -> String {
    let side = rules.side();
    match rules.regions().box_shape() {
        _ if !rules.is_ordinary() => walled(cells, rules.board(), &vec![None; cells.len()], &[]),
        Some((1, _)) => boxed(cells, side, side, side),
        Some((height, width)) => boxed(cells, side, height, width),
        None => walled(cells, rules.board(), &vec![None; cells.len()], &[]),
    }
}

/// The cages that walls can show, and the other rules in words.
struct Cages {
    of_cell: Vec<Option<usize>>,
    sums: Vec<(usize, String)>,
    listed: String,
}

impl Cages {
    /// Every rule is listed unless it is a killer cage, in one piece, that overlaps no other.
    fn of(rules: &Rules) -> Self {
        let (side, mut of_cell, mut sums, mut listed) =
            (rules.side(), vec![None; rules.cells()], vec![], String::new());
        for (index, rule) in rules.extras().iter().enumerate() {
            match &rule.glyphs(rules.board())[..] {
                [Glyph::Cage { cells, label }]
                    if matches!(rule, Rule::Cage { .. })
                        && cells.iter().all(|cell| of_cell[cell.index(side)].is_none())
                        && Cell::are_connected(cells, side) =>
                {
                    cells.iter().for_each(|cell| of_cell[cell.index(side)] = Some(index));
                    let sum = label.as_deref().unwrap_or("?").to_owned();
                    sums.extend(cells.iter().min().map(|first| (first.index(side), sum)));
                }
                _ => listed += &format!("# {}\n", rule.statement()),
            }
        }
        Self { of_cell, sums, listed }
    }

    fn around(&self, rules: &Rules, cells: &[String]) -> String {
        walled(cells, rules.board(), &self.of_cell, &self.sums)
    }
}

/// As [`draw`], with any text in each cell.
pub(crate) fn draw_texts(rules: &Rules, cells: &[String]) -> String {
    let cages = Cages::of(rules);
    if cages.sums.is_empty() {
        return with_regions(rules, cells) + &cages.listed;
    }
    let key = "# Thin walls part cages and heavy ones regions; a cage goes on through a dotted wall. A sum is above its cage.\n";
    cages.around(rules, cells) + key + &cages.listed
}

/// The walls around blank cells `width` characters wide. With no cages, every cell has its own.
pub(crate) fn empty_walls(rules: &Rules, width: usize) -> String {
    let mut cages = Cages::of(rules);
    cages.sums.retain(|(_, sum)| sum.len() <= width);
    if cages.sums.is_empty() {
        cages.of_cell = (0..rules.cells()).map(Some).collect();
    }
    cages.around(rules, &vec![" ".repeat(width - 2); rules.cells()])
}

fn widest(cells: &[String]) -> usize {
    cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0)
}

fn boxed(cells: &[String], side: usize, height: usize, width: usize) -> String {
    let room = widest(cells);
    let rule = format!("+{}", "-".repeat(width * (room + 1) + 1)).repeat(side / width) + "+\n";
    let mut out = rule.clone();
    for band in cells.chunks(side * height) {
        for row in band.chunks(side) {
            for (column, cell) in row.iter().enumerate() {
                out += &format!("{}{cell:>room$} ", if column % width == 0 { "| " } else { "" });
            }
            out += "|\n";
        }
        out += &rule;
    }
    out
}

/// What stands between two cells, lightest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Wall {
    Open,
    Cage,
    RegionInsideCage,
    Region,
}

/// Indexed by the walls above, right of, below and left of a corner, as bits from the lowest.
const LIGHT_CORNERS: [char; 16] = [' ', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const HEAVY_CORNERS: [char; 16] = [' ', '┃', '━', '┗', '┃', '┃', '┏', '┣', '━', '┛', '━', '┻', '┓', '┫', '┳', '╋'];

fn walled(cells: &[String], board: &Board, cages: &[Option<usize>], sums: &[(usize, String)]) -> String {
    let (side, (height, width), regions) = (board.side(), board.extent(), board.region_numbers());
    let area_of = |cell: usize| (board.is_in_grid(Cell::at(cell, side)), regions[cell]);
    let room = sums.iter().map(|(_, sum)| sum.len()).fold(widest(cells) + 2, usize::max);
    // Positions count from 1, so that the ring outside the grid has an index too.
    let index = |row: usize, column: usize| {
        ((1..=side).contains(&row) && (1..=side).contains(&column))
            .then(|| (row - 1) * side + column - 1)
            .filter(|&cell| board.contains(Cell::at(cell, side)))
    };
    let between = |a: Option<usize>, b: Option<usize>| {
        let [cage_a, cage_b] = [a, b].map(|cell| cages[cell?]);
        match (a.map(area_of) != b.map(area_of), cage_a != cage_b) {
            (true, false) if cage_a.is_some() => Wall::RegionInsideCage,
            (true, _) => Wall::Region,
            (false, true) => Wall::Cage,
            (false, false) => Wall::Open,
        }
    };
    let above = |row, column| between(index(row - 1, column), index(row, column));
    let left = |row, column| between(index(row, column - 1), index(row, column));
    let mut out = String::new();
    for row in 1..=height + 1 {
        let (mut rule, mut values) = (String::new(), String::new());
        for column in 1..=width + 1 {
            let around = [left(row - 1, column), above(row, column), left(row, column), above(row, column - 1)];
            let arms = |least: Wall| around.iter().rev().fold(0, |arms, &wall| arms << 1 | usize::from(wall >= least));
            rule.push(if arms(Wall::RegionInsideCage) > 0 {
                HEAVY_CORNERS[arms(Wall::RegionInsideCage)]
            } else {
                LIGHT_CORNERS[arms(Wall::Cage)]
            });
            let sum = sums.iter().find(|(cell, _)| Some(*cell) == index(row, column)).map_or("", |(_, sum)| sum);
            rule = rule + sum + &[" ", "─", "·", "━"][above(row, column) as usize].repeat(room - sum.len());
            let cell = index(row, column).map_or("", |cell| &cells[cell]);
            values += &format!("{}{cell:>width$} ", [' ', '│', ':', '┃'][left(row, column) as usize], width = room - 1);
        }
        out += &format!("{}\n", rule.trim_end());
        out.extend((row <= height).then(|| format!("{}\n", values.trim_end())));
    }
    out
}
