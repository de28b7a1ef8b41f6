//! The rows, columns and regions of a board, in each of which the values differ.

use super::{Board, unfit};
use crate::model::{Cell, ModelError, Regions};

const NO_HOUSES: &str = "it has no houses, and so no regions: state them as groups";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Houses {
    /// Not even rows and columns.
    None,
    /// Rows and columns alone.
    Lines,
    /// Also boxes of this height and width, in each grid.
    Boxes(usize, usize),
    /// Also pieces. Each place of the rectangle has the number of its piece, in order of first appearance.
    Pieces(Vec<Option<u16>>),
}

impl Houses {
    pub fn usual(height: usize, width: usize) -> Self {
        usual_boxes(height, width, height.max(width)).map_or(Self::Lines, |(height, width)| Self::Boxes(height, width))
    }

    pub fn of(regions: &Regions) -> Self {
        match regions.box_shape() {
            Some((1, _)) => Self::Lines,
            Some((height, width)) => Self::Boxes(height, width),
            None => Self::Pieces(regions.labels().iter().map(|&label| Some(label.into())).collect()),
        }
    }
}

/// The height and width of the squarest boxes of `cells` cells that tile a rectangle, wide before tall.
pub(crate) fn usual_boxes(height: usize, width: usize, cells: usize) -> Option<(usize, usize)> {
    let short_sides = (2..=cells.isqrt()).rev().filter(|&short| cells.is_multiple_of(short));
    let mut shapes = short_sides.flat_map(|short| [(short, cells / short), (cells / short, short)]);
    shapes.find(|&(rows, columns)| height.is_multiple_of(rows) && width.is_multiple_of(columns))
}

impl Board {
    /// The same board with no rows, columns or regions, so that only its rules restrain it.
    pub fn without_houses(self) -> Self {
        Self { houses: Houses::None, ..self }
    }

    /// The same board with boxes of this shape in each grid. A height or a width of 1 means no regions.
    pub fn with_boxes(self, height: usize, width: usize) -> Result<Self, ModelError> {
        let (rows, columns) = self.grid_shape();
        match (height, width) {
            (1, _) | (_, 1) if !self.has_houses() => Ok(self),
            _ if !self.has_houses() => unfit(NO_HOUSES.to_owned()),
            (1, _) | (_, 1) => Ok(Self { houses: Houses::Lines, ..self }),
            _ if rows.is_multiple_of(height) && columns.is_multiple_of(width) => {
                Ok(Self { houses: Houses::Boxes(height, width), ..self })
            }
            _ => unfit(format!("{height}x{width} boxes do not fit a {rows}x{columns} grid")),
        }
    }

    /// The same board with jigsaw pieces, from a label of any kind for each place of the rectangle in reading order.
    /// `None` is in no piece.
    pub fn with_pieces<T: PartialEq>(self, labels: &[Option<T>]) -> Result<Self, ModelError> {
        if !self.has_houses() {
            return unfit(NO_HOUSES.to_owned());
        } else if labels.len() != self.height * self.width {
            return unfit(format!("its regions need {} labels, not {}", self.height * self.width, labels.len()));
        }
        let mut firsts = Vec::new();
        let number = |(place, label): (Cell, &Option<T>)| {
            label.as_ref().filter(|_| self.is_in_grid(place))?;
            let at = place.index(self.width);
            let known = firsts.iter().position(|&first: &usize| labels[first] == *label);
            firsts.extend(known.is_none().then_some(at));
            Some(known.unwrap_or(firsts.len() - 1) as u16)
        };
        let pieces: Vec<_> = self.rectangle().zip(labels).map(number).collect();
        Ok(Self { houses: if firsts.is_empty() { Houses::Lines } else { Houses::Pieces(pieces) }, ..self })
    }

    /// The same board with the regions that a text names: `none`, a box shape such as `3x2`, or a label for each place of
    /// the rectangle, as single characters or as separated words. The label `.` is no region.
    pub(crate) fn with_regions_named(self, text: &str) -> Result<Self, ModelError> {
        let words: Vec<_> = text
            .split(|symbol: char| symbol.is_whitespace() || symbol == ',')
            .filter(|word| !word.is_empty())
            .collect();
        let labels: Vec<String> = match (&words[..], Regions::parse_box_shape(text)) {
            (["none"], _) => return self.with_boxes(1, 1),
            (_, Ok((height, width))) => return self.with_boxes(height, width),
            _ if words.len() == self.height * self.width => words.into_iter().map(str::to_owned).collect(),
            _ => words.concat().chars().map(String::from).collect(),
        };
        self.with_pieces(&labels.into_iter().map(|label| (label != ".").then_some(label)).collect::<Vec<_>>())
    }

    /// The same board with the regions of a square that is as large as its rectangle.
    pub(crate) fn with_regions_of(self, regions: &Regions) -> Result<Self, ModelError> {
        match regions.box_shape() {
            Some((height, width)) => self.with_boxes(height, width),
            None => self.with_pieces(&regions.labels().iter().map(Some).collect::<Vec<_>>()),
        }
    }

    /// Whether the values in each row, column and region differ.
    pub fn has_houses(&self) -> bool {
        self.houses != Houses::None
    }

    /// The height and width of its boxes, if it has any.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        if let Houses::Boxes(height, width) = self.houses { Some((height, width)) } else { None }
    }

    /// For each place of the rectangle, its jigsaw piece, if the regions are pieces.
    pub(crate) fn pieces(&self) -> Option<&[Option<u16>]> {
        if let Houses::Pieces(labels) = &self.houses { Some(labels) } else { None }
    }

    pub(crate) fn has_regions(&self) -> bool {
        matches!(self.houses, Houses::Boxes(..) | Houses::Pieces(_))
    }

    /// Whether its regions are those that it would have if nothing were said of them.
    pub(crate) fn has_usual_regions(&self) -> bool {
        let (height, width) = self.grid_shape();
        self.houses == Houses::None || self.houses == Houses::usual(height, width)
    }

    /// Whether each row and column runs right across the rectangle, and holds different values.
    pub(crate) fn has_whole_lines(&self) -> bool {
        self.has_houses() && self.corners.is_empty() && self.holes.is_empty()
    }

    /// The height and width of each of its grids.
    pub(crate) fn grid_shape(&self) -> (usize, usize) {
        if self.corners.is_empty() { (self.height, self.width) } else { (self.value_count(), self.value_count()) }
    }

    /// The top left cell of each of its grids, of which there is at least one.
    pub(crate) fn grid_corners(&self) -> &[Cell] {
        if self.corners.is_empty() { &[Cell { row: 0, column: 0 }] } else { &self.corners }
    }

    /// The blocks of one shape that tile the grid at `corner`, in reading order, each without its holes.
    pub(crate) fn tiles(&self, corner: Cell, (height, width): (usize, usize)) -> Vec<Vec<Cell>> {
        let (rows, columns) = self.grid_shape();
        let tile = |place: Cell| {
            let first = corner.moved(usize::from(place.row) * height, usize::from(place.column) * width);
            first.block(height, width).filter(|&cell| self.is_in_grid(cell)).collect::<Vec<_>>()
        };
        let places = Cell { row: 0, column: 0 }.block(rows / height, columns / width);
        places.map(tile).filter(|cells| !cells.is_empty()).collect()
    }

    /// The tiles of every grid. One that two grids share is there once.
    fn tiles_of_all_grids(&self, shape: (usize, usize)) -> Vec<Vec<Cell>> {
        let mut tiles: Vec<_> = self.grid_corners().iter().flat_map(|&corner| self.tiles(corner, shape)).collect();
        if !self.corners.is_empty() {
            let mut seen = std::collections::HashSet::new();
            tiles.retain(|cells| seen.insert(cells.clone()));
        }
        tiles
    }

    /// The cells of each row of each grid. A board with no houses has none.
    pub(crate) fn rows(&self) -> Vec<Vec<Cell>> {
        if self.has_houses() { self.tiles_of_all_grids((1, self.grid_shape().1)) } else { Vec::new() }
    }

    /// As [`Board::rows`].
    pub(crate) fn columns(&self) -> Vec<Vec<Cell>> {
        if self.has_houses() { self.tiles_of_all_grids((self.grid_shape().0, 1)) } else { Vec::new() }
    }

    /// The cells of each box or piece, in reading order.
    pub(crate) fn regions(&self) -> Vec<Vec<Cell>> {
        match &self.houses {
            Houses::None | Houses::Lines => Vec::new(),
            Houses::Boxes(height, width) => self.tiles_of_all_grids((*height, *width)),
            Houses::Pieces(labels) => {
                let mut pieces =
                    vec![Vec::new(); labels.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1)];
                for (cell, label) in self.rectangle().zip(labels).filter(|&(cell, _)| self.is_in_grid(cell)) {
                    label.iter().for_each(|&piece| pieces[usize::from(piece)].push(cell));
                }
                pieces.retain(|cells| !cells.is_empty());
                pieces
            }
        }
    }

    /// For each place of the square, the first of [`Board::regions`] that it is in.
    pub(crate) fn region_numbers(&self) -> Vec<Option<usize>> {
        let mut numbers = vec![None; self.side * self.side];
        for (number, cells) in self.regions().iter().enumerate().rev() {
            cells.iter().for_each(|cell| numbers[cell.index(self.side)] = Some(number));
        }
        numbers
    }

    /// Its regions, if it is an [ordinary](Board::is_ordinary) square.
    pub(crate) fn ordinary_regions(&self) -> Option<Regions> {
        match &self.houses {
            _ if !self.is_ordinary() => None,
            Houses::None | Houses::Lines => Regions::none(self.side).ok(),
            Houses::Boxes(height, width) => Regions::boxes(*height, *width).ok(),
            Houses::Pieces(labels) => Regions::jigsaw(labels).ok(),
        }
    }
}
