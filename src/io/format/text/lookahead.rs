//! Lines, with as much looking ahead as a decision needs.

use std::collections::VecDeque;
use std::io::BufRead;

use super::kind::Line;
use crate::io::format::limits::LARGEST_RECORD;
use crate::io::format::source::Source;
use crate::io::format::{ReadError, binary};
use crate::model::Grid;

pub(super) struct Lookahead<'a> {
    source: Source<'a>,
    lines: VecDeque<Line>,
    /// The weight of those lines.
    held: usize,
    /// Why the input ended early, to be reported after the lines before it.
    pub failure: Option<ReadError>,
    ended: bool,
}

impl<'a> Lookahead<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { source, lines: VecDeque::new(), held: 0, failure: None, ended: false }
    }

    /// The line `ahead` lines after the next, unless more text lies between than any puzzle has.
    pub fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.lines.len() <= ahead {
            if self.held > LARGEST_RECORD {
                return None;
            }
            let (number, text) = self.read()?;
            let line = Line::new(number, &text);
            self.held += line.weight();
            self.lines.push_back(line);
        }
        self.lines.get(ahead)
    }

    /// As `peek`, but `None` where it might have to wait for a pipe.
    pub fn peek_if_ready(&mut self, ahead: usize) -> Option<&Line> {
        if ahead < self.lines.len() || self.source.has_buffered() { self.peek(ahead) } else { None }
    }

    pub fn pop(&mut self) -> Option<Line> {
        self.peek(0);
        self.pop_held()
    }

    fn pop_held(&mut self) -> Option<Line> {
        self.lines.pop_front().inspect(|line| self.held -= line.weight())
    }

    /// The next line with its number, and none of the cost of working out what it is.
    pub fn pop_raw(&mut self) -> Option<(usize, String)> {
        self.pop_held().map(|line| (line.number, line.raw)).or_else(|| self.read())
    }

    /// Puts back lines from [`Self::pop_raw`].
    pub fn unread(&mut self, lines: impl IntoIterator<Item = (usize, String), IntoIter: DoubleEndedIterator>) {
        for line in lines.into_iter().rev().map(|(number, text)| Line::new(number, &text)) {
            self.held += line.weight();
            self.lines.push_front(line);
        }
    }

    /// The kind of the input, if it is not text. It has no lines then, only [`Self::bytes`].
    pub fn binary_kind(&mut self) -> Option<binary::Kind> {
        match self.source.bytes().fill_buf().map(binary::Kind::of) {
            Ok(kind) => kind.inspect(|_| self.ended = true),
            Err(error) => {
                self.fail(1, error.to_string());
                None
            }
        }
    }

    pub fn bytes(&mut self) -> &mut dyn BufRead {
        self.source.bytes()
    }

    /// Gives up the rest of the input.
    pub fn abandon(&mut self) {
        self.lines.clear();
        self.held = 0;
        self.ended = true;
    }

    fn read(&mut self) -> Option<(usize, String)> {
        if !self.ended {
            match self.source.next_line() {
                Ok(Some(text)) if text.contains('\0') => self.fail(
                    self.source.line,
                    "this is not a text file, a workbook or a NumPy array: export the puzzles as CSV".to_owned(),
                ),
                Ok(Some(text)) => return Some((self.source.line, text)),
                Ok(None) => self.ended = true,
                Err(error) => self.fail(self.source.line + 1, error.to_string()),
            }
        }
        None
    }

    pub fn is_ready(&self) -> bool {
        !self.lines.is_empty() || self.source.has_buffered()
    }

    /// The next line as a grid of this side, with its number, if it is plainly one and has not been looked at.
    #[inline(always)]
    pub fn next_plain(&mut self, side: usize) -> Option<(usize, Grid)> {
        let grid = match side {
            _ if !self.lines.is_empty() || self.ended => None,
            9 => self.source.next_plain::<9>(),
            6 => self.source.next_plain::<6>(),
            _ => None,
        }?;
        Some((self.source.line, grid))
    }

    pub fn lines_read(&self) -> usize {
        self.source.line
    }

    fn fail(&mut self, line: usize, cause: String) {
        self.failure = Some(ReadError::of_input(line, cause));
        self.ended = true;
    }
}
