//! Puzzles, from text, numbers and files.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::PathBuf;

use ninefold::catalog::{self, Dataset};
use ninefold::format::{self, Entry, ReadOptions, Reader, Syntax, Writer, picture};
use pyo3::prelude::*;

use crate::host::{bad_value, warn};
use crate::listed;

/// A puzzle with its rules. `Puzzle(text)` reads any format that the command does.
#[pyclass(frozen, module = "ninefold")]
pub struct Puzzle(pub Entry);

pub fn options(variants: &[String]) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    options.variants =
        variants.iter().map(|name| catalog::variant(name).map_err(bad_value)).collect::<PyResult<_>>()?;
    Ok(options)
}

pub fn entries(puzzles: &[Py<Puzzle>]) -> Vec<Entry> {
    puzzles.iter().map(|puzzle| puzzle.get().0.clone()).collect()
}

fn read_all(py: Python<'_>, input: impl Read + Send, variants: &[String]) -> PyResult<Vec<Puzzle>> {
    let mut reader = Reader::new(input, options(variants)?);
    let mut puzzles = Vec::new();
    while let Some(entry) = reader.next() {
        puzzles.push(Puzzle(entry.map_err(bad_value)?));
        reader.take_warnings().into_iter().try_for_each(|warning| warn(py, warning))?;
        py.check_signals()?;
    }
    reader.take_warnings().into_iter().try_for_each(|warning| warn(py, warning))?;
    Ok(puzzles)
}

#[pyfunction]
pub fn read(py: Python<'_>, source: PathBuf, variants: Vec<String>) -> PyResult<Vec<Puzzle>> {
    match source.to_str().and_then(Dataset::named).filter(|_| !source.is_file()) {
        Some(dataset) => read_all(py, dataset.open()?, &variants),
        None => {
            let named =
                |error: std::io::Error| std::io::Error::new(error.kind(), format!("{}: {error}", source.display()));
            read_all(py, std::fs::File::open(&source).map_err(named)?, &variants)
        }
    }
}

/// As [`read`], or else the puzzles of the text itself.
#[pyfunction]
pub fn read_input(py: Python<'_>, input: &str, variants: Vec<String>) -> PyResult<Vec<Puzzle>> {
    if std::path::Path::new(input).exists() || Dataset::named(input).is_some() {
        return read(py, input.into(), variants);
    }
    let neither =
        |error: PyErr| bad_value(format!("there is no such file or dataset, and as a puzzle: {}", error.value(py)));
    read_all(py, input.as_bytes(), &variants).map_err(neither)
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (text, variants = Vec::new()))]
    fn new(py: Python<'_>, text: &str, variants: Vec<String>) -> PyResult<Self> {
        match <[Self; 1]>::try_from(read_all(py, text.as_bytes(), &variants)?) {
            Ok([only]) => Ok(only),
            Err(all) => Err(bad_value(format!("the text has {} puzzles, where one was expected", all.len()))),
        }
    }

    /// The number of rows, columns and values. On a board that is no ordinary square, the longer side of its `shape`.
    #[getter]
    fn side(&self) -> usize {
        self.0.puzzle().rules().board().longer_side()
    }

    /// The number of givens.
    #[getter]
    fn clues(&self) -> usize {
        self.0.puzzle().clues()
    }

    /// The givens in reading order, with 0 for a blank. On a board that is no ordinary square, a blank is `None`.
    #[getter]
    fn grid(&self) -> Vec<Option<u8>> {
        listed::values(self.0.puzzle().rules(), self.0.puzzle().grid())
    }

    /// The rows and the columns of its board.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let board = self.0.puzzle().rules().board();
        (board.height(), board.width())
    }

    /// Its rules beyond the houses, each in words, in the order that places among them refer to.
    #[getter]
    fn rules(&self) -> Vec<String> {
        self.0.puzzle().rules().extras().iter().map(ninefold::Rule::statement).collect()
    }

    /// Its id or title, if its input gave one.
    #[getter]
    fn id(&self) -> Option<&str> {
        self.0.id()
    }

    /// All else that its input said of it, such as a published grade.
    #[getter]
    fn fields(&self) -> std::collections::BTreeMap<&str, &str> {
        self.0.fields().collect()
    }

    /// The puzzle in a text format of `ninefold convert`.
    fn convert(&self, to: &str) -> PyResult<String> {
        Writer::new(to.parse().map_err(bad_value)?).write(&self.0).map_err(bad_value)
    }

    /// The grid drawn in characters.
    fn draw(&self) -> String {
        format::draw(self.0.puzzle().rules(), self.0.puzzle().grid(), self.0.alphabet())
    }

    fn _repr_svg_(&self) -> String {
        picture::svg(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.puzzle().to_string()
    }

    fn __repr__(&self) -> String {
        format!("Puzzle({:?})", self.__str__())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.puzzle() == other.0.puzzle()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.puzzle().grid().hash(&mut hasher);
        hasher.finish()
    }

    // For `pickle` and `copy`.
    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((Writer::new(Syntax::Json).write(&self.0).map_err(bad_value)?,))
    }
}
