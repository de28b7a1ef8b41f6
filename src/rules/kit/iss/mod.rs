//! Rules in the text of Interactive Sudoku Solver (ISS): the arguments to read them from, and the items to write.

mod arguments;
mod geometry;
mod item;
pub(in crate::rules) mod machine;

pub(crate) use arguments::{Arguments, bits};
pub(crate) use geometry::{CHAOS_LABELS, CellGroup, Geometry, MISSING_VALUES, grid_cell_name};
pub(in crate::rules) use item::written_bits;
pub(crate) use item::{IssArgument, IssItem, items_of, slot};

pub(crate) use super::context::DEEPEST_NESTING;

/// The URL-safe alphabet of base64, in which a character of a set of bits has six of them, the lowest first.
const SIX_BITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Patterns and automata are base64 with no padding, and with anything in their last spare bits.
pub(in crate::rules) const BASE64: base64::engine::GeneralPurpose = base64::engine::GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    base64::engine::GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(base64::engine::DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);
