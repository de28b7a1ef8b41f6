//! The arguments of one item of ISS text, which a rule takes from the front.

use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::{CHAOS_LABELS, Geometry, SIX_BITS};
use crate::constraint::Relation;
use crate::model::Cell;
use crate::rules::{GridLine, Rule};
use crate::util::text::quote;

/// It parts the segments of one constraint.
const SEGMENT_BREAK: &str = "-";

pub(crate) struct Arguments<'a> {
    pub rest: &'a [&'a str],
    pub geometry: &'a Geometry,
    /// The rows and columns by which a `Replicate` around the item moves each cell.
    pub shift: (isize, isize),
}

/// A set of bits, in which those past the end are 0.
pub(crate) fn bits(text: &str) -> Result<Vec<bool>, String> {
    let six = |symbol: char| {
        let number = SIX_BITS.iter().position(|&known| char::from(known) == symbol);
        let number = number.ok_or_else(|| format!("{} is not base64", quote(text)))?;
        Ok([0, 1, 2, 3, 4, 5].map(|bit| number >> bit & 1 == 1))
    };
    Ok(text.chars().map(six).collect::<Result<Vec<_>, String>>()?.concat())
}

fn parsed<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{} is not a number that fits here", quote(text)))
}

impl<'a> Arguments<'a> {
    /// It is empty once there are no more.
    pub fn text(&mut self) -> &'a str {
        self.rest.split_off_first().copied().unwrap_or_default()
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T, String> {
        parsed(self.text())
    }

    pub fn optional_number<T: FromStr>(&mut self) -> Result<Option<T>, String> {
        Some(self.text()).filter(|text| !text.is_empty()).map(parsed).transpose()
    }

    /// Numbers joined by `_`.
    pub fn joined_numbers<T: FromStr>(&mut self) -> Result<Vec<T>, String> {
        self.text().split('_').map(parsed).collect()
    }

    /// All the rest.
    pub fn numbers<T: FromStr>(&mut self) -> Result<Vec<T>, String> {
        std::mem::take(&mut self.rest).iter().copied().map(parsed).collect()
    }

    pub fn grid_line(&mut self) -> Result<GridLine, String> {
        self.text().parse()
    }

    pub fn cell_named(&self, name: &str) -> Result<Cell, String> {
        let moved = self.geometry.step(self.geometry.cell(name)?, self.shift.0, self.shift.1);
        moved.ok_or_else(|| format!("a copy of {} falls outside its grid", quote(name)))
    }

    pub fn cell(&mut self) -> Result<Cell, String> {
        let name = self.text();
        self.cell_named(name)
    }

    fn cells_named(&self, names: &[&str]) -> Result<Vec<Cell>, String> {
        names.iter().map(|name| self.cell_named(name)).collect()
    }

    /// All the rest.
    pub fn cells(&mut self) -> Result<Vec<Cell>, String> {
        let names = std::mem::take(&mut self.rest);
        self.cells_named(names)
    }

    /// One rule on all the rest, which are cells.
    pub fn rule_on<R: Into<Rule>>(&mut self, make: impl FnOnce(Vec<Cell>) -> R) -> Result<Vec<Rule>, String> {
        Ok(vec![make(self.cells()?).into()])
    }

    /// All the rest, as lists of cells with `-` between them.
    pub fn segments(&mut self) -> Result<Vec<Vec<Cell>>, String> {
        let names = std::mem::take(&mut self.rest);
        let segments = names.split(|&name| name == SEGMENT_BREAK).filter(|_| !names.is_empty());
        segments.map(|names| self.cells_named(names)).collect()
    }

    /// All the rest, as the arguments of several constraints. An empty argument starts the next, and so does a name
    /// after `_`, which the later ones keep.
    pub fn groups(&mut self) -> Vec<(Option<String>, Self)> {
        let (mut groups, mut name) = (Vec::new(), None);
        while !self.rest.is_empty() {
            let length = self.rest.iter().take_while(|item| !item.is_empty() && !item.starts_with('_')).count();
            let (own, rest) = self.rest.split_at(length);
            groups.extend((length > 0).then(|| (name.clone(), Self { rest: own, ..*self })));
            self.rest = rest;
            if let Some(encoded) = self.text().strip_prefix('_') {
                name = (!encoded.is_empty()).then(|| percent_decode_str(encoded).decode_utf8_lossy().into_owned());
            }
        }
        groups
    }

    /// A mark between every two of the rest that share an edge. `relation` has the one that is listed first first.
    pub fn adjacent_pairs(&mut self, relation: Relation) -> Result<Vec<Rule>, String> {
        let cells = self.cells()?;
        let mut later: std::collections::HashSet<_> = cells.iter().copied().collect();
        let mut pairs = Vec::new();
        for cell in cells {
            later.remove(&cell);
            let beside = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(down, right)| self.geometry.step(cell, down, right));
            let beside = beside.into_iter().flatten().filter(|other| later.contains(other));
            pairs.extend(beside.map(|other| Rule::Pair { cells: [cell, other], relation }));
        }
        if pairs.is_empty() { Err("no two of its cells share an edge".to_owned()) } else { Ok(pairs) }
    }

    /// The cells of the grid whose regions these label.
    pub fn labelled(&self, labels: &[Cell]) -> Result<Vec<Cell>, String> {
        let cell = |&label: &Cell| match self.geometry.position(label) {
            (group, row, column) if group.prefix == CHAOS_LABELS => Ok(Cell { row: row as u8, column: column as u8 }),
            _ => Err(format!("{} is not a {CHAOS_LABELS} cell", self.geometry.name(label))),
        };
        labels.iter().map(cell).collect()
    }
}
