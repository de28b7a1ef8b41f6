//! Puzzles in and out: file formats, pictures, and the catalogue of named sets.

pub mod catalog;
#[cfg(feature = "pictures")]
pub(crate) mod drawing;
pub mod format;
