//! A puzzle as it was read, with all that the file says about it.

use super::Alphabet;
use super::json::Verbatim;
use super::limits::MOST_FIELDS;
use crate::model::Grid;
use crate::puzzle::Puzzle;

/// A record that cannot be read, or a warning about one that can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
    /// Whether a record is lost. If not, the trouble is with the input as a whole.
    pub is_record: bool,
}

impl ReadError {
    pub(super) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), is_record: true }
    }

    pub(super) fn of_input(line: usize, cause: impl Into<String>) -> Self {
        Self { is_record: false, ..Self::new(line, cause) }
    }
}

/// What a file may say beside a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Details {
    pub id: Option<String>,
    pub solution: Option<Grid>,
    pub fields: Vec<(String, String)>,
    pub verbatim: Verbatim,
}

impl Details {
    /// Keeps a field, unless it is empty or its name is taken. One past the limit is kept, for the reader to refuse.
    pub fn note(&mut self, name: &str, value: &str) {
        let (name, value) = (name.trim().to_lowercase(), value.trim());
        if !value.is_empty() && !self.is_too_large() && self.fields.iter().all(|(known, _)| *known != name) {
            self.fields.push((name, value.to_owned()));
        }
    }

    pub fn keep_verbatim(&mut self, key: &str, value: &serde_json::Value) {
        self.verbatim.0.push((key.to_owned(), value.clone()));
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default() && self.verbatim.0.is_empty()
    }

    pub fn is_too_large(&self) -> bool {
        self.fields.len() > MOST_FIELDS
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let at = self
            .fields
            .iter()
            .position(|(known, _)| super::names::plain(known) == name)
            .filter(|_| !self.is_too_large())?;
        Some(self.fields.remove(at).1)
    }

    /// Makes the id of the field whose name says best that it is one.
    pub fn find_id(&mut self) {
        if self.id.is_none() && !self.fields.is_empty() {
            self.id = super::names::ID.iter().find_map(|name| self.take(name));
        }
    }
}

/// One puzzle of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) puzzle: Puzzle,
    pub(super) label: Label,
}

/// All of an entry but its puzzle, so that a batch of puzzles can lie side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub line: usize,
    pub alphabet: Alphabet,
    /// Whether the record had rules of its own, beyond what the reader's options gave it.
    pub states_rules: bool,
    /// Boxed because most lines have none.
    pub(super) details: Option<Box<Details>>,
}

impl Label {
    /// The label of a puzzle that came from no file.
    pub fn new(alphabet: Alphabet) -> Self {
        Self { line: 0, alphabet, states_rules: false, details: None }
    }

    pub fn id(&self) -> Option<&str> {
        self.details.as_ref()?.id.as_deref()
    }

    pub fn solution(&self) -> Option<&Grid> {
        self.details.as_ref()?.solution.as_ref()
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.details.iter().flat_map(|details| &details.fields).map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, label: Label::new(Alphabet::default()) }
    }
}

impl Entry {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle alone.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The line where it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.label.line
    }

    /// The symbols that it was written in.
    pub fn alphabet(&self) -> Alphabet {
        self.label.alphabet
    }

    /// Its id or title, if the input gives one.
    pub fn id(&self) -> Option<&str> {
        self.label.id()
    }

    /// The solution that came with it, as supplied.
    pub fn solution(&self) -> Option<&Grid> {
        self.label.solution()
    }

    /// Everything else said about it, such as a published grade, by lower-case name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.label.fields()
    }

    /// A puzzle with an id and fields, of which any may be empty.
    pub(crate) fn described(puzzle: Puzzle, id: &str, fields: &[(&str, String)]) -> Self {
        let mut details = Details { id: (!id.is_empty()).then(|| id.to_owned()), ..Details::default() };
        fields.iter().for_each(|(name, value)| details.note(name, value));
        Self { puzzle, label: Label { details: Some(Box::new(details)), ..Label::new(Alphabet::default()) } }
    }

    pub(crate) fn from_parts(puzzle: Puzzle, label: Label) -> Self {
        Self { puzzle, label }
    }

    #[inline]
    pub(crate) fn into_parts(self) -> (Puzzle, Label) {
        (self.puzzle, self.label)
    }
}
