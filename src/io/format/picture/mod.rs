//! Puzzles as pictures: one as SVG or PNG, and many as a PDF booklet.
//!
//! ```
//! let puzzle: ninefold::Puzzle = "1......2.3....4.".parse()?;
//! assert!(ninefold::format::picture::svg(&puzzle.into()).starts_with("<svg"));
//! # Ok::<(), ninefold::format::ReadError>(())
//! ```

mod board;
mod booklet;
mod cells;
mod glyphs;
mod outside;

pub use booklet::{Booklet, Paper};

use super::{Entry, WriteError};
use crate::io::drawing::{png, scene, svg};

/// Room around a single picture, in the units of a scene.
const MARGIN: f32 = 12.0;
/// Pixels of a PNG for each unit, unless it would then be wider than [`WIDEST`].
const DENSITY: f32 = 2.0;
const WIDEST: f32 = 4000.0;

fn framed(entry: &Entry) -> scene::Scene {
    let board = board::captioned(entry, entry.id(), None);
    let mut page = scene::Scene::new(board.width + 2.0 * MARGIN, board.height + 2.0 * MARGIN);
    page.place(&board, (MARGIN, MARGIN), 1.0);
    page
}

/// A puzzle with its title, its marks, and its rules in words.
pub fn svg(entry: &Entry) -> String {
    svg::write(&framed(entry))
}

/// The lines and glyphs of the rules, with no values, to lay over a grid of cells. Text outside the grid overflows it.
pub(crate) fn backdrop(rules: &std::sync::Arc<crate::Rules>) -> String {
    svg::write(&board::grid(&crate::Puzzle::empty(rules.clone()), None, Default::default()))
}

/// The picture of [`svg()`], as the bytes of a PNG file.
pub fn png(entry: &Entry) -> Result<Vec<u8>, WriteError> {
    let page = framed(entry);
    png::write(&page, DENSITY.min(WIDEST / page.width)).map_err(WriteError)
}
