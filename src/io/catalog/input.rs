//! What a user's word for an input stands for: a file, a dataset, or a puzzle typed in place.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::{Cursor, Read};
use std::path::Path;

use super::Dataset;

/// An input, with its name for messages.
pub(crate) struct Opened {
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
}

/// A file, taken from `folder`, comes before a dataset of the same name.
pub(crate) fn open(word: &OsStr, folder: &Path) -> Result<Opened, String> {
    let (name, path) = (word.to_string_lossy().into_owned(), folder.join(word));
    let bytes = if path.exists() && !path.is_dir() {
        std::fs::File::open(&path).map(|file| Box::new(file) as Box<dyn Read + Send>)
    } else if let Some(dataset) = Dataset::named(&name) {
        dataset.open()
    } else if path.is_dir() {
        return Err(format!("{name}: this is a folder, not a file of puzzles"));
    } else if is_typed_puzzle(&name) {
        return Ok(Opened { name: "argument".to_owned(), bytes: Box::new(Cursor::new(name)) });
    } else {
        return Err(format!("{name}: no such file or dataset (see `ninefold datasets list`)"));
    };
    bytes.map(|bytes| Opened { name: name.clone(), bytes }).map_err(|error| format!("{name}: {error}"))
}

/// A mistyped file name and a damaged puzzle need different messages.
fn is_typed_puzzle(word: &str) -> bool {
    let has_extension = word.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=10).contains(&end.len()) && end.chars().all(|symbol| symbol.is_ascii_lowercase() && symbol != 'x')
            || end == "txt"
    });
    let letters = word.chars().filter(|&symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X')).count();
    // Each item of Interactive Sudoku Solver's text is a dot, and then a capitalised name or its arguments.
    let is_iss = matches!(word.as_bytes(), [b'.', b'A'..=b'Z' | b'~', ..]);
    let is_notation = is_iss || word.contains([':', '\n', '{', '[']) || word.len() >= 99;
    !word.is_empty() && !has_extension && (is_notation || 4 * letters < word.len() || is_layout(word))
}

/// A label for each cell of a square, with no more kinds of label than a jigsaw has regions.
fn is_layout(word: &str) -> bool {
    let (side, labels) = (word.len().isqrt(), word.bytes().collect::<HashSet<_>>());
    side > 3 && side * side == word.len() && labels.len() <= side && labels.iter().all(u8::is_ascii_alphanumeric)
}
