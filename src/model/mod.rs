//! Boards, cells and the values in them. Nothing here knows a rule.

mod board;
mod cell;
mod error;
mod givens;
mod grid;
mod regions;
mod symmetry;

pub use board::Board;
pub(crate) use board::{BoardKeys, usual_boxes};
pub use cell::Cell;
pub use error::ModelError;
pub(crate) use error::check_side;
pub use givens::Givens;
pub use grid::Grid;
pub use regions::Regions;
pub use symmetry::Symmetry;

/// The largest side of a grid.
pub const MAX_SIDE: usize = 100;
