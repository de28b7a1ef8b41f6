//! Text to puzzles and back. Symbols exist only here: everywhere else a value is a number.
//!
//! ```
//! use ninefold::format::{ReadOptions, Reader};
//!
//! let text = "# two small ones\n1...  ....  ..2.  ....\n.... .3.. .... ...4\n";
//! let reader = Reader::new(text.as_bytes(), ReadOptions::default());
//! let entries = reader.collect::<Result<Vec<_>, _>>()?;
//! assert_eq!((entries.len(), entries[1].line()), (2, 3));
//! # Ok::<(), ninefold::format::ReadError>(())
//! ```

mod alphabet;
mod binary;
mod boards;
mod codes;
mod columns;
mod draft;
mod draw;
mod dzn;
mod encoding;
mod entry;
pub(crate) mod fields;
mod fpuzzles;
mod iss;
mod json;
mod limits;
mod line;
mod literal;
mod names;
mod notation;
mod object;
mod opensudoku;
mod pattern;
#[cfg(feature = "pictures")]
pub mod picture;
mod reader;
mod rows;
mod source;
mod symbols;
mod syntax;
pub(crate) mod table;
mod text;
mod writer;
mod zeros;

pub use alphabet::Alphabet;
pub(crate) use draft::quote;
pub use draw::{draw, draw_candidates};
pub(crate) use draw::{draw_marked, draw_texts, empty_walls};
pub(crate) use encoding::{decoded, read_text};
pub(crate) use entry::Label;
pub use entry::{Entry, ReadError};
pub(crate) use json::{KEPT_INPUT, kept_object, puzzle_object, rule_fields, with_board};
pub(crate) use limits::LARGEST_RECORD;
pub(crate) use line::write_line;
pub(crate) use notation::Notation;
pub use pattern::read_pattern;
pub use reader::{ReadOptions, Reader};
pub(crate) use rows::read_row;
pub(crate) use source::Source;
pub use syntax::Syntax;
pub use writer::{WriteError, Writer};

use crate::model::Grid;
use crate::puzzle::Puzzle;

/// Reads the one puzzle in a text, in any format that [`Reader`] detects.
impl std::str::FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
        let first = reader.next().expect("a reader gives a puzzle or an error")?;
        match reader.next() {
            None => Ok(first.into_puzzle()),
            Some(second) => Err(ReadError::new(second?.line(), "a second puzzle, where one was expected")),
        }
    }
}

/// One line: digits with `.` for a blank up to 9x9, and separated numbers above.
impl std::fmt::Display for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Alphabet::Numbers.line(self))
    }
}

/// One line that reads back as the same puzzle.
impl std::fmt::Display for Puzzle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&write_line(self, Alphabet::Numbers, true))
    }
}
