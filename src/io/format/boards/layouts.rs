//! The named layouts of overlapping grids, and how a pasted one is told from a large Sudoku.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{SEPARATORS, is_gap, symbols};
use crate::model::{Board, Cell, Grid};
use crate::puzzle::{Puzzle, Rules, Variant};

/// A proper 9x9 has no fewer, so a sparser grid is no sign of a layout.
const FEWEST_GIVENS: usize = 17;
/// The symbols in a row of a named layout, from the narrowest to the widest.
const SYMBOLS_IN_A_ROW: RangeInclusive<usize> = 9..=45;

pub(in crate::io::format) struct Layout {
    pub name: String,
    pub board: Board,
}

macro_rules! models {
    ($($name:literal),*) => { [$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/models/variants/", $name, ".toml"))),*] };
}

/// Those with the fewest cells come first.
pub(in crate::io::format) fn all() -> &'static [Layout] {
    static ALL: LazyLock<Vec<Layout>> = LazyLock::new(|| {
        let layout = |text| {
            let variant = Variant::parse(text).ok()?;
            Some(Layout { name: variant.name().to_owned(), board: variant.own_board().ok()?? })
        };
        let models = models!("butterfly", "flower", "sohei", "windmill", "samurai", "gattai8", "shogun", "sumo");
        models.into_iter().map(|text| layout(text).expect("the built-in models are tested")).collect()
    });
    &ALL
}

/// A quick test that the first row of every layout passes. It spares a list of large puzzles a trial of each layout on each line.
pub(in crate::io::format) fn may_be_first_row(text: &str) -> bool {
    let characters = text.chars().filter(|&symbol| !is_gap(symbol)).take(SYMBOLS_IN_A_ROW.end() + 1).count();
    SYMBOLS_IN_A_ROW.contains(&characters)
        || SEPARATORS.into_iter().any(|separator| SYMBOLS_IN_A_ROW.contains(&text.split(separator).count()))
}

/// What stands where a layout has no cell.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::io::format) enum Gaps {
    Spaces,
    Blanks,
}

impl Layout {
    /// Whether a text is as long as this row of the layout, and has only digits and blanks.
    pub fn fits_row(&self, row: usize, text: &str, gaps: Gaps) -> bool {
        let places = Cell { row: row as u8, column: 0 }.block(1, self.board.width());
        let (cells, mut symbols) =
            (places.filter(|&place| self.board.contains(place)).count(), symbols(text, &self.board));
        // A spreadsheet's empty field is a gap where the layout has one, and otherwise a blank.
        if symbols.len() == self.board.width() && gaps == Gaps::Spaces {
            let mut columns = 0..;
            symbols.retain(|symbol| {
                self.board.contains(Cell { row: row as u8, column: columns.next().unwrap_or(0) }) || !symbol.is_empty()
            });
        }
        symbols.len() == if gaps == Gaps::Spaces { cells } else { self.board.width() }
            && symbols
                .iter()
                .all(|symbol| super::value(symbol, &self.board).is_ok_and(|value| value.is_none_or(|value| value <= 9)))
    }

    /// A layout with no gaps looks like any square, and is known by its givens instead.
    pub fn has_gaps(&self) -> bool {
        !self.board.holes().is_empty()
    }

    /// The error for a grid that has blanks in all the gaps of this layout.
    pub fn refusal(&self, grid: &Grid) -> Option<String> {
        let Self { name, board } = self;
        (grid.filled() >= FEWEST_GIVENS).then(|| {
            let as_square = if board.height() == board.width() {
                format!(", or --size {} for one large grid", board.side())
            } else {
                String::new()
            };
            format!("this looks like the layout `{name}`, with blanks for its gaps: give --variant {name}{as_square}")
        })
    }
}

/// The layout that these rows have, with spaces for its gaps.
pub(in crate::io::format) fn of_rows(rows: &[&str]) -> Option<&'static Layout> {
    let fits = |layout: &&Layout| {
        rows.len() == layout.board.height()
            && rows.iter().enumerate().all(|(row, text)| layout.fits_row(row, text, Gaps::Spaces))
    };
    all().iter().filter(|layout| layout.has_gaps()).find(fits)
}

/// The layout that a large square is likelier to be, as it has only values of a 9x9, and none in the gaps. With no gaps to
/// go by, the givens must also clash in the large square and not in the layout.
pub(in crate::io::format) fn of_square(grid: &Grid) -> Option<&'static Layout> {
    if grid.side() <= 9 || grid.filled() < FEWEST_GIVENS || grid.values().iter().any(|&value| value > 9) {
        return None;
    }
    all().iter().find(|Layout { board, .. }| {
        let has_no_clash = || {
            Rules::on_board(board.clone(), [])
                .and_then(|rules| Puzzle::new(rules, grid.clone()))
                .is_ok_and(|puzzle| puzzle.clashes().is_empty())
        };
        (board.height(), board.width()) == (grid.side(), grid.side())
            && board.holes().iter().all(|hole| grid[hole.index(grid.side())] == 0)
            && (!board.holes().is_empty() || !Puzzle::standard(grid.clone()).clashes().is_empty() && has_no_clash())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_passes_each_first_row_and_no_whole_puzzle() {
        for layout @ Layout { name, board } in all() {
            let has_cell: Vec<_> = board.rectangle().take(board.width()).map(|place| board.contains(place)).collect();
            for (cell, gap, separator) in [("5", " ", ""), (".", " ", " | "), ("", "", ","), ("--", "", "\t")] {
                let symbols: Vec<_> = has_cell.iter().map(|&has| if has { cell } else { gap }).collect();
                let row = symbols.join(separator);
                assert!(layout.fits_row(0, &row, Gaps::Spaces) && may_be_first_row(&row), "{name}: {row:?}");
            }
            assert!(may_be_first_row(&".".repeat(board.width())), "{name}");
        }
        for line in [["0"; 256].join(" "), ["0"; 81].join(","), ".".repeat(81) + " 7.2"] {
            assert!(!may_be_first_row(&line), "{line}");
        }
    }
}
