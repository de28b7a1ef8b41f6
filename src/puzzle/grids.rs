//! The rows, columns and regions of each grid of a board, for reasoning that needs houses that do not overlap.

use super::Rules;
use crate::constraint::Role;
use crate::model::Cell;

/// The rows, columns and regions that lie within one grid.
pub(crate) struct GridHouses<'a> {
    /// In reading order, each with its role.
    pub groups: Vec<(&'a [usize], Role)>,
    value_count: usize,
}

impl<'a> GridHouses<'a> {
    /// The groups of one role, if they are houses, and as many as there are values. They then cover the grid once.
    pub fn family(&self, role: Role) -> Option<Vec<&'a [usize]>> {
        let family: Vec<_> = self.groups.iter().filter(|group| group.1 == role).map(|&(cells, _)| cells).collect();
        let cells: std::collections::HashSet<_> = family.iter().copied().flatten().collect();
        let is_whole = family.len() == self.value_count && cells.len() == self.value_count.pow(2);
        is_whole.then_some(family)
    }
}

impl Rules {
    /// The houses of each of the board's grids. An ordinary square is one grid.
    pub(crate) fn grids(&self) -> Vec<GridHouses<'_>> {
        let (board, (height, width)) = (self.board(), self.board().grid_shape());
        let of_grid = |corner: &Cell| {
            let is_inside = |&cell: &usize| {
                let Cell { row, column } = Cell::at(cell, self.side());
                usize::from(row.wrapping_sub(corner.row)) < height
                    && usize::from(column.wrapping_sub(corner.column)) < width
            };
            let is_own = |&(cells, role): &(&[usize], Role)| {
                matches!(role, Role::Row | Role::Column | Role::Region) && cells.iter().all(is_inside)
            };
            let mut groups: Vec<_> = self.groups().filter(is_own).collect();
            // A line that two grids share is listed with the first of them.
            crate::util::sorting::sort_by_key(&mut groups, |&(cells, role)| (role as u8, cells[0]));
            GridHouses { groups, value_count: self.value_count() }
        };
        board.grid_corners().iter().map(of_grid).collect()
    }
}
