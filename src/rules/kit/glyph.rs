//! The marks that rules are drawn with. Pictures, the terminal and the web page know these, and no rule.

use std::collections::BTreeMap;

use super::GridLine;
use crate::model::{Board, Cell};
use crate::rules::Diagonal;

/// One mark on or beside the grid.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Glyph {
    /// A thin line from corner to corner, through these cells.
    Diagonal { direction: Diagonal, cells: Vec<Cell> },
    /// A group of cells with a grey ground.
    Shading { cells: Vec<Cell> },
    /// Cells with a coloured ground, which other glyphs explain.
    Tint { cells: Vec<Cell>, colour: Rgb },
    /// A grey circle behind a value.
    Circle { cell: Cell },
    /// A grey square behind a value.
    Square { cell: Cell },
    /// A line through the cells, with no direction.
    Line { cells: Vec<Cell>, label: Option<String>, colour: Rgb },
    /// A ring around a value, which hides any line beneath.
    Ring { cell: Cell },
    /// The same, as a square on its corner.
    Diamond { cell: Cell },
    /// A few small letters at the foot of a cell.
    Tag { cell: Cell, text: String },
    /// Text in a ring, at the bottom right corner of a cell.
    Corner { cell: Cell, text: String },
    /// Text outside the grid, with an arrow that goes `down` and `right` to a cell.
    Pointer { cell: Cell, down: i8, right: i8, text: String },
    /// A wide line that starts at a bulb.
    BulbLine { cells: Vec<Cell> },
    /// A ring around `bulb`, and an arrow from it through `shaft`.
    Arrow { bulb: Vec<Cell>, shaft: Vec<Cell> },
    /// A dashed outline, with a label in its first cell.
    Cage { cells: Vec<Cell>, label: Option<String> },
    /// A dot between two cells.
    Dot { cells: [Cell; 2], colour: Dot, label: Option<String> },
    /// One character between two cells.
    Sign { cells: [Cell; 2], sign: char },
    /// Text outside the grid: left of a row or above a column, or at the other end if it is `reversed`.
    Outside { line: GridLine, reversed: bool, text: String },
    /// For a rule with no customary mark: a letter in each cell, which refers to the rule's statement in the caption.
    Footnote { cells: Vec<Cell> },
}

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// The colour of a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Dot {
    White,
    Black,
}

impl Glyph {
    /// The name of a puzzle's footnote, counted from 0: `A` to `Z`, then `AA`.
    pub fn footnote_name(number: usize) -> String {
        let earlier = if number < 26 { String::new() } else { Self::footnote_name(number / 26 - 1) };
        format!("{earlier}{}", char::from(b'A' + (number % 26) as u8))
    }

    /// Each footnote among `glyphs`, as its name and its cells.
    pub fn footnotes(glyphs: &[Self]) -> impl Iterator<Item = (String, &[Cell])> {
        let cells =
            glyphs.iter().filter_map(|glyph| if let Self::Footnote { cells } = glyph { Some(cells) } else { None });
        cells.enumerate().map(|(number, cells)| (Self::footnote_name(number), cells.as_slice()))
    }
}

/// The text in the ring of places around the rectangle. Its rows and columns count from -1.
pub(crate) struct Margins {
    texts: BTreeMap<(i16, i16), String>,
    height: i16,
    width: i16,
}

impl Margins {
    /// A pointer's arrow is one character of its text.
    pub fn of(glyphs: &[Glyph], board: &Board) -> Self {
        let (height, width) = (board.height() as i16, board.width() as i16);
        let mut texts = BTreeMap::<_, String>::new();
        for glyph in glyphs {
            let end = |reversed: bool, length: i16| if reversed { length } else { -1 };
            let (place, text) = match *glyph {
                Glyph::Outside { line: GridLine::Row(row), reversed, ref text } => {
                    ((row.into(), end(reversed, width)), text.clone())
                }
                Glyph::Outside { line: GridLine::Column(column), reversed, ref text } => {
                    ((end(reversed, height), column.into()), text.clone())
                }
                Glyph::Pointer { cell, down, right, ref text } => {
                    let place = (i16::from(cell.row) - i16::from(down), i16::from(cell.column) - i16::from(right));
                    (
                        place,
                        format!("{text}{}", [['↖', '↗'], ['↙', '↘']][usize::from(down > 0)][usize::from(right > 0)]),
                    )
                }
                _ => continue,
            };
            let known = texts.entry(place).or_default();
            *known += if known.is_empty() { "" } else { "," };
            *known += &text;
        }
        Self { texts, height, width }
    }

    /// Each text, with its row and its column.
    pub fn texts(&self) -> impl Iterator<Item = (i16, i16, &str)> {
        self.texts.iter().map(|(&(row, column), text)| (row, column, text.as_str()))
    }

    /// The characters of the longest text above, right of, below and left of the rectangle.
    pub fn longest(&self) -> [usize; 4] {
        let longest = |is_there: &dyn Fn(i16, i16) -> bool| {
            let there = self.texts().filter(|&(row, column, _)| is_there(row, column));
            there.map(|(.., text)| text.chars().count()).max().unwrap_or(0)
        };
        [
            longest(&|row, _| row < 0),
            longest(&|_, column| column >= self.width),
            longest(&|row, _| row >= self.height),
            longest(&|_, column| column < 0),
        ]
    }
}
