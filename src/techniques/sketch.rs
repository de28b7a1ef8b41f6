//! What a board can draw of a pattern: the role of each cell, and the links between its candidates.

use serde::Serialize;

use super::{Candidate, CandidateGrid, Step};
use crate::model::Cell;

/// Its values are the board's [numbers](crate::Board::number), as in all that a game shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Sketch {
    roles: Vec<CellRole>,
    links: Vec<PatternLink>,
}

/// The cells that play one part in a pattern, under the name that players give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct CellRole {
    name: &'static str,
    cells: Vec<Cell>,
}

/// At least one end of a strong link is true, and at most one of a weak link. An end is true if any candidate of it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct PatternLink {
    ends: [Vec<Candidate>; 2],
    is_strong: bool,
}

/// Builds a [`Sketch`] from the cells and values that finders work with.
pub(super) struct Sketcher<'a> {
    grid: &'a CandidateGrid,
    sketch: Sketch,
}

impl CandidateGrid {
    pub(super) fn sketcher(&self) -> Sketcher<'_> {
        Sketcher { grid: self, sketch: Sketch::default() }
    }
}

impl Sketcher<'_> {
    /// A role with no cells is left out.
    pub fn role(&mut self, name: &'static str, cells: &[usize]) -> &mut Self {
        if !cells.is_empty() {
            self.sketch.roles.push(CellRole { name, cells: cells.iter().map(|&cell| self.grid.name(cell)).collect() });
        }
        self
    }

    /// The value is at one of these two ends.
    pub fn strong(&mut self, value: usize, ends: [&[usize]; 2]) -> &mut Self {
        self.link([(ends[0], value), (ends[1], value)], true)
    }

    /// The value is not at both of these ends.
    pub fn weak(&mut self, value: usize, ends: [&[usize]; 2]) -> &mut Self {
        self.link([(ends[0], value), (ends[1], value)], false)
    }

    /// The strong link between a value's places in a house, if it has only two.
    pub fn conjugates(&mut self, house: usize, value: usize) -> &mut Self {
        match self.grid.holders(house, value).collect::<Vec<_>>()[..] {
            [a, b] => self.strong(value, [&[a], &[b]]),
            _ => self,
        }
    }

    fn link(&mut self, ends: [(&[usize], usize); 2], is_strong: bool) -> &mut Self {
        let ends = ends.map(|(cells, value)| cells.iter().map(|&cell| self.grid.numbered((cell, value))).collect());
        let link = PatternLink { ends, is_strong };
        if !self.sketch.links.contains(&link) {
            self.sketch.links.push(link);
        }
        self
    }

    pub fn on(&mut self, step: Step) -> Step {
        Step { sketch: std::mem::take(&mut self.sketch), ..step }
    }
}
