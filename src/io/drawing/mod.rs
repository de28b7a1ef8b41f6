//! Drawings of puzzles and of figures alike, and the three formats that they are written in.

mod deflate;
pub(crate) mod font;
mod palette;
pub(crate) mod pdf;
mod pdf_font;
pub(crate) mod png;
pub(crate) mod scene;
pub(crate) mod svg;
