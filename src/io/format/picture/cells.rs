//! Where each cell lies in a picture.

use crate::io::drawing::scene::Point;
use crate::model::Cell;

/// The side of a cell.
pub(super) const CELL: f32 = 48.0;

pub(super) fn corner(cell: Cell) -> Point {
    (CELL * f32::from(cell.column), CELL * f32::from(cell.row))
}

pub(super) fn centre(cell: Cell) -> Point {
    (corner(cell).0 + CELL / 2.0, corner(cell).1 + CELL / 2.0)
}
