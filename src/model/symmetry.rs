//! The symmetries that a pattern of clues can keep.

use std::str::FromStr;

use super::{Board, Cell};

/// A symmetry of the pattern of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// Unchanged by a half turn, as in most newspapers.
    Rotate180,
    /// Unchanged by a quarter turn.
    Rotate90,
    /// Left mirrors right.
    Mirror,
    /// Top mirrors bottom.
    Flip,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// Mirrored in the diagonal from the bottom left.
    AntiDiagonal,
    /// Unchanged by every turn and reflection of the square.
    Full,
}

const NAMES: [(&str, Symmetry); 8] = [
    ("none", Symmetry::None),
    ("rotate180", Symmetry::Rotate180),
    ("rotate90", Symmetry::Rotate90),
    ("mirror", Symmetry::Mirror),
    ("flip", Symmetry::Flip),
    ("diagonal", Symmetry::Diagonal),
    ("anti-diagonal", Symmetry::AntiDiagonal),
    ("full", Symmetry::Full),
];

impl Symmetry {
    /// The sets of cells that must be given or blank together. The rectangle is what turns, and an image that is no cell
    /// of it is left out. Each extra cell is on its own.
    pub(crate) fn orbits(self, board: &Board) -> Vec<Vec<usize>> {
        let images: &[usize] = match self {
            Self::None => &[0],
            Self::Rotate180 => &[0, 2],
            Self::Rotate90 => &[0, 1, 2, 3],
            Self::Mirror => &[0, 4],
            Self::Flip => &[0, 5],
            Self::Diagonal => &[0, 6],
            Self::AntiDiagonal => &[0, 7],
            Self::Full => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        let (side, mut is_taken) = (board.side(), vec![false; board.side().pow(2)]);
        let orbit = |cell: Cell| {
            let (row, column) = (usize::from(cell.row), usize::from(cell.column));
            let (up, left) = (board.height() - 1 - row, board.width() - 1 - column);
            let all = [
                (row, column),
                (column, up),
                (up, left),
                (left, row),
                (row, left),
                (up, column),
                (column, row),
                (left, up),
            ];
            let places = images.iter().map(|&image| all[image].0 * side + all[image].1);
            let is_new =
                |&at: &usize| board.is_in_grid(Cell::at(at, side)) && !std::mem::replace(&mut is_taken[at], true);
            let mut cells: Vec<_> = places.filter(is_new).collect();
            cells.sort_unstable();
            (!cells.is_empty()).then_some(cells)
        };
        let extra = board.extra_cells().iter().map(|cell| vec![cell.index(side)]);
        board.grid_cells().filter_map(orbit).chain(extra).collect()
    }

    /// Whether it takes each cell of the board's rectangle to another.
    pub(crate) fn fits(self, board: &Board) -> bool {
        let is_square = board.height() == board.width();
        let whole = || Board::new(board.height(), board.width(), board.values());
        let is_kept = |whole: Board| {
            let is_cell = |&at: &usize| board.is_in_grid(Cell::at(at, whole.side()));
            self.orbits(&whole).iter().all(|orbit| orbit.iter().all(is_cell) || !orbit.iter().any(is_cell))
        };
        (is_square || matches!(self, Self::None | Self::Rotate180 | Self::Mirror | Self::Flip))
            && (board.holes().is_empty() || whole().is_ok_and(is_kept))
    }
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = if matches!(name, "rotational" | "180") { "rotate180" } else { name };
        let found = NAMES.iter().find(|(known, _)| name.eq_ignore_ascii_case(known));
        found
            .map(|&(_, symmetry)| symmetry)
            .ok_or_else(|| format!("unknown symmetry `{name}`: use {}", NAMES.map(|(name, _)| name).join(", ")))
    }
}
