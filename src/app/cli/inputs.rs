//! The inputs of a command, one after another, taken in batches.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use super::Exit;
use crate::io::catalog::{self, Opened};
use crate::io::format::{Label, ReadError, ReadOptions, Reader};
use crate::puzzle::Puzzle;

/// A warning or an error about an input, and where among a batch's puzzles it arose.
#[derive(Clone)]
pub(super) struct Trouble {
    /// The number of the batch's puzzles that come before it.
    pub after: usize,
    pub kind: TroubleKind,
    pub line: usize,
    pub cause: String,
    /// The cause, with the file and the line.
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TroubleKind {
    Warning,
    /// A record that takes its place in the output as `invalid`.
    InvalidRecord,
    UnreadableInput,
}

impl Trouble {
    /// The best exit status that a command can have once it has met this.
    pub fn exit(&self) -> Exit {
        if self.kind == TroubleKind::Warning { Exit::Answered } else { Exit::BadInput }
    }
}

/// Consecutive records of one input.
#[derive(Default)]
pub(super) struct Batch {
    pub source: Arc<str>,
    /// The records of all inputs before this batch.
    pub records_before: usize,
    pub puzzles: Vec<Puzzle>,
    pub labels: Vec<Label>,
    pub troubles: Vec<Trouble>,
}

impl Batch {
    fn add_trouble(&mut self, kind: TroubleKind, ReadError { line, cause, .. }: ReadError) {
        let prefix = if kind == TroubleKind::Warning { "warning: " } else { "" };
        let message = format!("{}:{line}: {prefix}{cause}", self.source);
        self.troubles.push(Trouble { after: self.labels.len(), kind, line, cause, message });
    }
}

pub(super) struct Inputs {
    /// The arguments whose inputs are not yet opened.
    words: std::vec::IntoIter<OsString>,
    options: ReadOptions,
    /// The input being read, with its name.
    current: Option<(Arc<str>, Reader<'static>)>,
    /// The records read so far from all inputs, invalid ones included.
    records: usize,
}

impl Inputs {
    pub fn new(words: &[OsString], options: ReadOptions) -> Self {
        let words = if words.is_empty() { vec!["-".into()] } else { words.to_vec() };
        Self { words: words.into_iter(), options, current: None, records: 0 }
    }

    /// Text already in hand.
    pub fn from_text(name: &str, text: String, options: ReadOptions) -> Self {
        let reader = Reader::new(std::io::Cursor::new(text), options.clone());
        Self { words: Vec::new().into_iter(), options, current: Some((name.into(), reader)), records: 0 }
    }

    /// Whether the next record is likely to come without waiting for a pipe.
    pub fn is_ready(&self) -> bool {
        self.current.as_ref().is_some_and(|(_, reader)| reader.is_ready())
    }

    /// Replaces the contents of `batch` with the next records, or returns false if every input has ended.
    /// `wanted` is shown the first puzzle, and says how many to take. The batch ends early rather than
    /// wait for a pipe, so that a program that writes one puzzle and waits gets its answer.
    pub fn fill(&mut self, batch: &mut Batch, wanted: &dyn Fn(&Puzzle) -> usize) -> bool {
        let has_more = self.write_over(batch, wanted);
        batch.puzzles.truncate(batch.labels.len());
        has_more
    }

    /// The new puzzles take the places of old ones, and are as many as the labels.
    fn write_over(&mut self, batch: &mut Batch, wanted: &dyn Fn(&Puzzle) -> usize) -> bool {
        batch.labels.clear();
        batch.troubles.clear();
        batch.records_before = self.records;
        if self.current.is_none() {
            let Some(word) = self.words.next() else { return false };
            match open(&word) {
                Ok(Opened { name, bytes }) => {
                    self.current = Some((name.into(), Reader::new(bytes, self.options.clone())))
                }
                Err(message) => {
                    let (kind, cause) = (TroubleKind::UnreadableInput, message.clone());
                    batch.troubles.push(Trouble { after: 0, kind, line: 0, cause, message });
                }
            }
        }
        let Some((name, reader)) = &mut self.current else { return true };
        batch.source = name.clone();
        let mut size = 1;
        let is_spent = loop {
            match reader.next() {
                None => break true,
                Some(Ok(entry)) => {
                    let (puzzle, label) = entry.into_parts();
                    if batch.labels.is_empty() {
                        size = wanted(&puzzle);
                    }
                    match batch.puzzles.get_mut(batch.labels.len()) {
                        Some(old) => *old = puzzle,
                        None => batch.puzzles.push(puzzle),
                    }
                    batch.labels.push(label);
                    self.records += 1;
                }
                Some(Err(error)) => {
                    let kind = if error.is_record { TroubleKind::InvalidRecord } else { TroubleKind::UnreadableInput };
                    self.records += usize::from(error.is_record);
                    batch.add_trouble(kind, error);
                }
            }
            let room = size.saturating_sub(self.records - batch.records_before);
            for old in batch.puzzles[batch.labels.len()..].iter_mut().take(room) {
                let Some(label) = reader.read_over(old) else { break };
                batch.labels.push(label);
                self.records += 1;
            }
            if self.records - batch.records_before >= size || !reader.is_ready() {
                break false;
            }
        };
        reader.take_warnings().into_iter().for_each(|odd| batch.add_trouble(TroubleKind::Warning, odd));
        self.current.take_if(|_| is_spent);
        true
    }
}

fn open(word: &OsString) -> Result<Opened, String> {
    if word == "-" {
        return Ok(Opened { name: "stdin".to_owned(), bytes: Box::new(std::io::stdin()) });
    }
    catalog::open(word, Path::new(""))
}
