//! A vector of 16-bit lanes, each wide enough for the candidates of one cell.

use std::ops::{BitAnd, BitOr, BitXor};

/// 128 bits: the widest vector that every processor has, and the part of a wider one within which lanes move cheaply.
pub(crate) type Piece = wide::u16x8;

/// The lanes of a [`Piece`].
pub(crate) const PIECE_LANES: usize = 8;
/// The lanes of the widest vector. A `u32` has a bit for each.
pub(crate) const MOST_LANES: usize = 32;

/// Some 16-bit words, on which each operation acts lane by lane unless it says otherwise.
pub(crate) trait Narrow: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    const LANES: usize;
    const PIECES: usize = Self::LANES / PIECE_LANES;

    fn splat(word: u16) -> Self;
    /// Joins the first [`Narrow::PIECES`] pieces.
    fn load(pieces: &[Piece]) -> Self;
    fn store(self, pieces: &mut [Piece]);

    /// The bits that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// The sum, which wraps round.
    fn add(self, other: Self) -> Self;
    fn shl<const BITS: i32>(self) -> Self;
    fn signed_min(self, other: Self) -> Self;
    fn signed_max(self, other: Self) -> Self;
    /// `then` in each lane that is zero, and `otherwise` in the rest.
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// A bit for each lane that is zero.
    fn zero_lanes(self) -> u32;

    /// Transposes the 8x8 matrix that the vectors' first pieces make, the one that their second pieces make, and so on.
    fn transpose(rows: [Self; PIECE_LANES]) -> [Self; PIECE_LANES];

    /// The candidates of 16 cells, from their values: every one for a blank.
    fn candidates_of(values: [u8; 16]) -> [Piece; 2];
    /// The values of 16 cells that have one candidate each.
    fn values_of(candidates: [Piece; 2]) -> [u8; 16];

    /// All but the lowest bit. So it is zero where a cell is fixed.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.add(Self::splat(u16::MAX))
    }
}
