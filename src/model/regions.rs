//! The third family of houses, beside rows and columns: boxes, jigsaw pieces, or none.

use super::error::{check_side, side_of};
use super::{Cell, ModelError};

/// How a grid is cut into regions, each of which holds every value once.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Regions {
    side: usize,
    /// Each cell's region, numbered in order of first appearance. A Latin square has its rows.
    labels: Vec<u8>,
}

impl Regions {
    /// Boxes `height` rows high and `width` columns wide. The side is their product.
    pub fn boxes(height: usize, width: usize) -> Result<Self, ModelError> {
        let side = check_side(height.saturating_mul(width))?;
        // Boxes one cell wide are the columns, which add nothing.
        let (height, width) = if width == 1 { (1, side) } else { (height, width) };
        let label = |cell: usize| (cell / side / height * height + cell % side / width) as u8;
        Ok(Self { side, labels: (0..side * side).map(label).collect() })
    }

    /// The usual boxes: as square as possible, and wider than high. A prime side has none.
    pub fn standard(side: usize) -> Result<Self, ModelError> {
        let height = (1..=check_side(side)?.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
        Self::boxes(height, side / height)
    }

    /// No regions, as in a Latin square.
    pub fn none(side: usize) -> Result<Self, ModelError> {
        Self::boxes(1, side)
    }

    /// Jigsaw pieces, from a label of any kind for each cell in reading order.
    pub fn jigsaw<T: PartialEq>(labels: &[T]) -> Result<Self, ModelError> {
        let side = side_of(labels.len())?;
        let mut firsts: Vec<&T> = Vec::new();
        let mut numbers = Vec::with_capacity(labels.len());
        for (cell, label) in labels.iter().enumerate() {
            let known = firsts.iter().position(|&first| first == label);
            if known.is_none() {
                let size = labels.iter().filter(|&other| other == label).count();
                if size != side {
                    return Err(ModelError::RegionSize { cell: Cell::at(cell, side), size, side });
                }
                firsts.push(label);
            }
            numbers.push(known.unwrap_or(firsts.len() - 1) as u8);
        }
        Ok(Self { side, labels: numbers })
    }

    /// Reads a height and a width, such as `2x3`.
    pub(crate) fn parse_box_shape(text: &str) -> Result<(usize, usize), String> {
        let parsed = text
            .trim()
            .split_once(['x', 'X'])
            .and_then(|(height, width)| Some((height.parse().ok()?, width.parse().ok()?)));
        parsed.ok_or_else(|| format!("`{text}` is not a height and a width, such as 2x3"))
    }

    /// The side of the grid.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Each cell's region in reading order, numbered from 0. With no regions, each cell's row.
    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    /// The height and width of the boxes, unless these are jigsaw pieces. With no regions the
    /// height is 1.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        let width = self.labels.iter().take_while(|&&label| label == 0).count();
        let height = self.side / width;
        (Self::boxes(height, width).as_ref() == Ok(self)).then_some((height, width))
    }

    /// Whether there are no regions.
    pub fn is_none(&self) -> bool {
        matches!(self.box_shape(), Some((1, _)))
    }

    /// A cell that cannot reach the rest of its region through shared edges, if there is one.
    pub fn detached_cell(&self) -> Option<Cell> {
        let Self { side, ref labels } = *self;
        let mut reached = vec![false; labels.len()];
        // All regions are flooded at once, each from its first cell.
        let mut frontier = Vec::with_capacity(labels.len());
        frontier.extend((0..side).filter_map(|region| labels.iter().position(|&label| usize::from(label) == region)));
        frontier.iter().for_each(|&cell| reached[cell] = true);
        while let Some(cell) = frontier.pop() {
            let column = cell % side;
            let beside = [
                cell.wrapping_sub(side),
                cell + side,
                cell - usize::from(column > 0),
                cell + usize::from(column + 1 < side),
            ];
            for next in beside {
                if labels.get(next) == Some(&labels[cell]) && !std::mem::replace(&mut reached[next], true) {
                    frontier.push(next);
                }
            }
        }
        reached.iter().position(|&reached| !reached).map(|cell| Cell::at(cell, self.side))
    }

    /// The cells of each region.
    pub(crate) fn cells(&self) -> Vec<Vec<usize>> {
        let mut regions: Vec<_> = (0..self.side).map(|_| Vec::with_capacity(self.side)).collect();
        for (cell, &label) in self.labels.iter().enumerate() {
            regions[usize::from(label)].push(cell);
        }
        regions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn standard_boxes_are_as_square_as_possible() {
        for (side, shape) in
            [(1, (1, 1)), (6, (2, 3)), (7, (1, 7)), (12, (3, 4)), (63, (7, 9)), (65, (5, 13)), (100, (10, 10))]
        {
            assert_eq!(Regions::standard(side).unwrap().box_shape(), Some(shape));
        }
    }

    #[test]
    fn a_layout_that_draws_boxes_is_boxes() {
        assert_eq!(Regions::jigsaw(b"ddccddccbbaabbaa"), Regions::boxes(2, 2));
        assert_eq!(Regions::jigsaw(b"aaabacbbccdbcddd").unwrap().box_shape(), None);
    }

    #[test]
    fn layouts_are_checked_for_sizes_and_connectedness() {
        let error = Regions::jigsaw(b"aaaaabbbccccdddd").unwrap_err();
        assert_eq!(error.to_string(), "the region at r1c1 has 5 cells, but needs 4");
        assert_eq!(Regions::jigsaw(b"aaabacbbccdbcddd").unwrap().detached_cell(), None);
        assert_eq!(Regions::jigsaw(b"abba").unwrap().detached_cell(), Some(Cell::at(2, 2)));
    }
}
