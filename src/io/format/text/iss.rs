//! The text of Interactive Sudoku Solver, which may run over many lines.

use super::Text;
use super::kind::{Kind, bare};
use crate::io::format::codes::killers;
use crate::io::format::draft::located;
use crate::io::format::limits::{LARGEST_RECORD, too_large};
use crate::io::format::{ReadError, Syntax, iss};

/// A grid, a layout and the empty lines between them come within this many lines of the start.
const MOST_LINES_BEFORE_ITEMS: usize = 40;

impl Text<'_> {
    /// Reads one puzzle, if such text starts at the next line. As in ISS, empty lines do not end it. A line that states a
    /// second `Shape` starts the next puzzle.
    pub(super) fn read_iss(&mut self) -> bool {
        let is_chosen = matches!(self.options.syntax, Some(Syntax::Iss | Syntax::IssLink));
        let Some(first) = self.lines.peek(0).filter(|line| !iss::is_link(bare(&line.raw))) else { return false };
        let (first_line, starts_items) = (first.number, iss::starts_items(bare(&first.raw)));
        let leading = match self.options.syntax {
            None if starts_items => 0,
            None if !self.started => match self.parts_before_items() {
                Some(lines) => lines,
                None => return false,
            },
            _ if is_chosen => usize::MAX,
            _ => return false,
        };
        let (mut text, mut taken, mut has_shape, mut is_in_a_grid) = (String::new(), 0, false, false);
        while let Some(line) = self.lines.peek(0) {
            let raw = if iss::starts_items(bare(&line.raw)) { bare(&line.raw) } else { line.raw.trim() };
            let is_comment = matches!(line.kind, Kind::Comment(_));
            // A grid after an empty line is one more part of the puzzle.
            let is_grid =
                matches!(line.kind, Kind::Puzzle | Kind::Row(_) | Kind::Frame) || killers::detect(raw).is_some();
            is_in_a_grid = is_grid
                && !iss::continues_items(raw)
                && (is_in_a_grid
                    || text.ends_with(
                        "

",
                    ));
            let goes_on = taken < leading || is_comment || raw.is_empty() || iss::continues_items(raw) || is_in_a_grid;
            if !goes_on || raw.starts_with(iss::SHAPE) && has_shape || iss::is_link(raw) {
                break;
            }
            has_shape |= raw.contains(iss::SHAPE) && !is_comment;
            text += &if is_comment { String::new() } else { format!("{raw}\n") };
            taken += 1;
            self.lines.pop();
            if text.len() > LARGEST_RECORD {
                self.lines.abandon();
                self.ready.push_back(Err(ReadError::new(first_line, too_large("puzzle's text", LARGEST_RECORD))));
                return true;
            }
        }
        let mut draft = iss::read(&text);
        draft.iter_mut().for_each(|draft| draft.details = std::mem::take(&mut self.heading));
        self.listing = false;
        self.ready.push_back(located(first_line, draft));
        true
    }

    /// The lines at the start of the input that are grids, if an empty line and then items follow them.
    fn parts_before_items(&mut self) -> Option<usize> {
        let mut text = String::new();
        for ahead in 0..MOST_LINES_BEFORE_ITEMS {
            let line = self.lines.peek_if_ready(ahead)?;
            if iss::starts_items(line.raw.trim()) {
                return (text.ends_with("\n\n") && iss::is_one_puzzle_of_grids(&text)).then_some(ahead);
            } else if !matches!(line.kind, Kind::Comment(_)) {
                text = text + line.raw.trim() + "\n";
            }
        }
        None
    }
}
