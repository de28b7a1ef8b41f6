//! The names of the text formats.

use std::fmt;
use std::str::FromStr;

/// A way of writing puzzles down. `docs/formats.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// A puzzle on each line.
    Line,
    /// A row on each line, with or without a frame.
    Grid,
    /// SadMan's and SudoCue's .sdk.
    Sdk,
    /// The candidates of each cell, as a grid or as one string.
    PencilMarks,
    /// A table with a header.
    Csv,
    /// JSON objects or arrays.
    Json,
    /// The JSON of f-puzzles.
    Fpuzzles,
    /// A link to f-puzzles.
    FpuzzlesLink,
    /// A link to SudokuPad.
    SudokuPad,
    /// A link to SudokuWiki.
    SudokuWiki,
    /// A game ID of Simon Tatham's Solo.
    Solo,
    /// A line of HoDoKu's library. Read only.
    Hodoku,
    /// OpenSudoku's XML. Read only.
    OpenSudoku,
    /// MiniZinc data. Read only.
    Dzn,
    /// A jigsaw layout alone on each line. Read only.
    Layout,
    /// The text of Interactive Sudoku Solver.
    Iss,
    /// A link to Interactive Sudoku Solver.
    IssLink,
    /// A killer in the code of SumoCue.
    SumoCue,
    /// A killer with one character for each cell.
    ShortKiller,
}

const NAMES: [(&str, Syntax); 19] = [
    ("line", Syntax::Line),
    ("grid", Syntax::Grid),
    ("sdk", Syntax::Sdk),
    ("pencilmarks", Syntax::PencilMarks),
    ("csv", Syntax::Csv),
    ("json", Syntax::Json),
    ("fpuzzles", Syntax::Fpuzzles),
    ("fpuzzles-link", Syntax::FpuzzlesLink),
    ("sudokupad", Syntax::SudokuPad),
    ("sudokuwiki", Syntax::SudokuWiki),
    ("solo", Syntax::Solo),
    ("iss", Syntax::Iss),
    ("iss-link", Syntax::IssLink),
    ("sumocue", Syntax::SumoCue),
    ("short-killer", Syntax::ShortKiller),
    ("hodoku", Syntax::Hodoku),
    ("opensudoku", Syntax::OpenSudoku),
    ("dzn", Syntax::Dzn),
    ("layout", Syntax::Layout),
];

impl Syntax {
    /// Its refusal of the rule with this name.
    pub(super) fn cannot_hold(self, rule: &str) -> String {
        format!("{self} cannot hold this {rule} rule")
    }

    /// Whether a [`Writer`](super::Writer) can write it.
    pub(crate) fn is_writable(self) -> bool {
        !matches!(self, Self::Hodoku | Self::OpenSudoku | Self::Dzn | Self::Layout)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(_, syntax)| syntax)
    }
}

impl FromStr for Syntax {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let plain = name.to_ascii_lowercase().replace(['-', '.', '_'], "");
        let plain = match plain.as_str() {
            "sdm" | "lines" => "line",
            "sdx" | "ss" | "euler" => "grid",
            "sukaku" | "pencilmark" | "pencil" => "pencilmarks",
            "tsv" => "csv",
            "jsonl" | "ipuz" => "json",
            "xml" => "opensudoku",
            other => other,
        };
        let found = NAMES.iter().find(|(known, _)| known.replace('-', "") == plain).map(|&(_, syntax)| syntax);
        found.ok_or_else(|| format!("unknown format `{name}`: use {}", NAMES.map(|(name, _)| name).join(", ")))
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES.iter().find(|(_, syntax)| syntax == self).map_or("", |(name, _)| name))
    }
}
