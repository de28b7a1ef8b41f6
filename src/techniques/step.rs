//! One deduction, with its evidence as data and in words.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::{Sketch, Technique, list};
use crate::constraint::Role;
use crate::model::Cell;
use crate::util::sorting;

/// A value in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The value. In a step it is the true value, which on some boards differs from its [number](crate::Board::number).
    pub value: u8,
}

/// A row, column, box or other group, written as `row 3`. In a `variant-rule` step it is the cells of that rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct House {
    /// What players call it.
    pub name: String,
    /// What it is in the puzzle.
    #[serde(skip)]
    pub role: Role,
    /// Its cells.
    pub cells: Vec<Cell>,
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// One claim in a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// What it is about.
    #[serde(flatten)]
    pub candidate: Candidate,
    /// Whether the cell holds the value, or does not.
    pub holds: bool,
    /// The places in the chain of the claims that it follows from. The assumption has none.
    pub causes: Vec<usize>,
    /// The cell or the house in which a true candidate is the last left. Only the chains past dynamic ones say it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_in: Option<String>,
    /// In a nested chain, the step that rules the candidate out once the `causes` hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inner_step: Option<Box<Step>>,
}

impl Link {
    /// A claim with no causes yet.
    pub(super) fn new(candidate: Candidate, holds: bool) -> Self {
        Self { candidate, holds, causes: Vec::new(), last_in: None, inner_step: None }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}{}", self.candidate.cell, if self.holds { "" } else { "not " }, self.candidate.value)
    }
}

/// A deduction. Its placements and eliminations are true of the puzzle's one solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// How it was found.
    pub technique: Technique,
    #[serde(rename = "rating", serialize_with = "as_rating")]
    pub(crate) tenths: u16,
    /// The values that it places.
    pub placements: Vec<Candidate>,
    /// The candidates that it rules out. For a mistake, the wrong entries.
    pub eliminations: Vec<Candidate>,
    /// The houses that the pattern lies in.
    pub houses: Vec<House>,
    /// The candidates that make the pattern.
    pub pattern: Vec<Candidate>,
    /// The lines of reasoning, each from its own assumption.
    pub chains: Vec<Vec<Link>>,
    /// Why, in words that a player can follow.
    pub reason: String,
    #[serde(skip)]
    pub(crate) sketch: Sketch,
}

fn as_rating<S: serde::Serializer>(tenths: &u16, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(f64::from(*tenths) / 10.0)
}

impl Step {
    /// A step at its technique's least rating, with no evidence and no conclusion yet.
    pub(crate) fn new(technique: Technique, reason: String) -> Self {
        Self {
            technique,
            tenths: technique.tenths(),
            placements: Vec::new(),
            eliminations: Vec::new(),
            houses: Vec::new(),
            pattern: Vec::new(),
            chains: Vec::new(),
            reason,
            sketch: Sketch::default(),
        }
    }

    /// Its difficulty on Sudoku Explainer's scale.
    pub fn rating(&self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// Where to look, without saying for what.
    pub fn place(&self) -> String {
        if !self.houses.is_empty() {
            return list(&self.houses);
        }
        let mut seen = BTreeSet::new();
        list(self.cells().filter(|&cell| seen.insert(cell)).take(3))
    }

    /// The cell of each candidate in its pattern and its conclusion.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.pattern.iter().chain(&self.eliminations).chain(&self.placements).map(|candidate| candidate.cell)
    }

    /// What to do, such as `place 5 at r1c2` or `remove 3 from r4c5 and r4c6`.
    pub fn action(&self) -> String {
        let mut parts: Vec<_> =
            self.placements.iter().map(|Candidate { cell, value }| format!("place {value} at {cell}")).collect();
        let mut removed = self.eliminations.clone();
        sorting::sort_by_key(&mut removed, |candidate| candidate.value);
        // Values that leave the same cells are named together.
        let mut removals: Vec<(Vec<u8>, String)> = Vec::new();
        for alike in removed.chunk_by(|a, b| a.value == b.value) {
            let cells = list(alike.iter().map(|candidate| candidate.cell));
            match removals.iter_mut().find(|(_, known)| *known == cells) {
                Some((values, _)) => values.push(alike[0].value),
                None => removals.push((vec![alike[0].value], cells)),
            }
        }
        parts.extend(removals.into_iter().map(|(values, cells)| format!("remove {} from {cells}", list(values))));
        parts.join("; ")
    }
}

/// The reason, and then the move.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, so {}.", self.reason, self.action())
    }
}
