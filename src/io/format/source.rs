//! Numbered lines, with every kind of line ending.

use std::io::{self, BufRead, BufReader, Read};

use super::encoding::{Input, decoded, text_of};
use super::limits::{LARGEST_DOCUMENT, LARGEST_RECORD, too_large};
use crate::model::Grid;

const BUFFER_BYTES: usize = 128 << 10;

pub(crate) struct Source<'a> {
    input: BufReader<Input<'a>>,
    /// The number of the last line read.
    pub line: usize,
    /// The input ended in the middle of the last line read.
    pub is_unterminated: bool,
    /// The last line ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let input = BufReader::with_capacity(BUFFER_BYTES, decoded(input));
        Self { input, line: 0, is_unterminated: false, after_return: false }
    }

    /// The bytes not yet read, for a file that is not text.
    pub(super) fn bytes(&mut self) -> &mut dyn BufRead {
        &mut self.input
    }

    /// Whether reading on is certain not to wait for a slow pipe.
    pub fn has_buffered(&self) -> bool {
        self.input.buffer().len() > 1
    }

    /// The next line without its ending.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if std::mem::take(&mut self.after_return) && buffer.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            bytes.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            if bytes.len() > LARGEST_RECORD {
                let is_document = bytes.trim_ascii_start().first().is_some_and(|first| b"[{<".contains(first));
                let limit = if is_document { LARGEST_DOCUMENT } else { LARGEST_RECORD };
                if bytes.len() > limit {
                    return Err(io::Error::other(too_large("line", limit)));
                }
            }
            let (used, done) = (end.map_or(buffer.len(), |end| end + 1), end.is_some() || buffer.is_empty());
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.input.consume(used);
            if done {
                self.line += 1;
                self.is_unterminated = end.is_none();
                return Ok(Some(text_of(bytes)));
            }
        }
    }

    /// Takes the next line if it is already buffered and is the digits and dots of a grid of `SIDE`, with enough
    /// blanks not to be a jigsaw layout or a solution. Nearly every line of a large set is.
    #[inline(always)]
    pub(super) fn next_plain<const SIDE: usize>(&mut self) -> Option<Grid> {
        let buffer = self.input.buffer();
        let start = usize::from(self.after_return && buffer.first() == Some(&b'\n'));
        let (&ending, symbols) = buffer.get(start..=start + SIDE * SIDE)?.split_last()?;
        let (mut values, mut strays, mut blanks, mut zeros) = ([0; 81], 0u8, 0u8, 0u8);
        for (value, &symbol) in values.iter_mut().zip(symbols) {
            *value = symbol.saturating_sub(b'0');
            strays |= u8::from(symbol.wrapping_sub(b'0') > SIDE as u8) & u8::from(symbol != b'.');
            blanks += u8::from(*value == 0);
            zeros += u8::from(symbol == b'0');
        }
        // A few zeros among dots may be values.
        if !matches!(ending, b'\n' | b'\r') || strays != 0 || blanks <= SIDE as u8 || (1..=SIDE as u8).contains(&zeros)
        {
            return None;
        }
        self.input.consume(start + SIDE * SIDE + 1);
        self.after_return = ending == b'\r';
        self.line += 1;
        Some(Grid::small(values, SIDE * SIDE))
    }
}
