//! A node of the search: the candidates of one puzzle's cells.

use std::ops::{BitAnd, BitOr, Index, IndexMut};

use wide::bytemuck::{cast_slice, cast_slice_mut};

use super::vector::{Narrow, PIECE_LANES, Piece};
use crate::util::bits::{Bits, ValueSet};

/// The most values, and so the longest side.
pub(super) const MOST_VALUES: usize = 9;
pub(super) const MOST_CELLS: usize = MOST_VALUES * MOST_VALUES;
/// A node is whole pieces, which leaves a few places to spare after its cells.
pub(super) const PIECES: usize = MOST_CELLS.div_ceil(PIECE_LANES);
pub(super) const PLACES: usize = PIECES * PIECE_LANES;
/// A spare place that never has a candidate.
pub(super) const NO_CELL: u8 = PLACES as u8 - 1;
/// The candidates of a blank cell of a 9x9.
pub(super) const ALL_NINE: u16 = 0x1FF;

/// The values of a grid in reading order, 0 for a blank. A smaller grid than 9x9 uses the first few.
pub(crate) type Values = [u8; MOST_CELLS];

/// For each cell in reading order, bit `value - 1` for each value that it can take.
#[derive(Clone, Copy)]
pub(crate) struct Node(pub(super) [Piece; PIECES]);

impl Node {
    /// No cell has a candidate.
    pub(super) const EMPTY: Self = Self([Piece::ZERO; PIECES]);

    /// Each given's value, and all nine values in each blank. The first sweep clears the givens from their peers.
    pub fn of(values: &[u8]) -> Self {
        Self::of_in::<Piece>(values)
    }

    /// As [`Node::of`], in the instruction set of `V`.
    #[inline(always)]
    pub(super) fn of_in<V: Narrow>(values: &[u8]) -> Self {
        let mut padded = [0; MOST_CELLS];
        let values: &Values = match values.first_chunk() {
            Some(whole) => whole,
            None => {
                padded[..values.len()].copy_from_slice(values);
                &padded
            }
        };
        let mut node = Self::EMPTY;
        let (sixteens, last) = (values.as_chunks().0, values[MOST_CELLS - 1]);
        for (at, &sixteen) in sixteens.iter().enumerate() {
            [node.0[2 * at], node.0[2 * at + 1]] = V::candidates_of(sixteen);
        }
        node.0[PIECES - 1] = V::candidates_of([last; 16])[0] & Piece::new([u16::MAX, 0, 0, 0, 0, 0, 0, 0]);
        node
    }

    /// The values, if each cell has one candidate.
    #[inline(always)]
    pub(super) fn values_in<V: Narrow>(&self) -> Values {
        let mut values = [0; MOST_CELLS];
        for (at, sixteen) in values.as_chunks_mut().0.iter_mut().enumerate() {
            *sixteen = V::values_of([self.0[2 * at], self.0[2 * at + 1]]);
        }
        values[MOST_CELLS - 1] = self[MOST_CELLS - 1].trailing_zeros() as u8 + 1;
        values
    }

    /// Every bit in each of these cells, and none in the rest.
    pub(super) fn mask(cells: u128) -> Self {
        let (bits, bytes) = (Piece::new([1, 2, 4, 8, 16, 32, 64, 128]), cells.to_le_bytes());
        Self(std::array::from_fn(|piece| (Piece::splat(bytes[piece].into()) & bits).simd_eq(bits)))
    }

    /// Combines two nodes cell by cell.
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(Piece, Piece) -> Piece) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(piece, other)| *piece = combine(*piece, other));
        self
    }

    /// The candidates that `other` lacks.
    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }

    /// The `candidates` in each cell that has any of them, and none in the rest.
    pub(super) fn where_any(self, candidates: u16) -> Self {
        let candidates = Piece::splat(candidates);
        Self(self.0.map(|own| (own & candidates).if_zero(Piece::ZERO, candidates)))
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[u16] {
        cast_slice(&self.0)
    }

    /// The first cell that has a candidate.
    pub(super) fn first_cell(&self) -> Option<usize> {
        let (at, piece) = self.0.iter().enumerate().find(|(_, piece)| **piece != Piece::ZERO)?;
        Some(at * PIECE_LANES + piece.zero_lanes().trailing_ones() as usize)
    }

    /// Replaces a cell's candidates. It writes a whole piece, as a copy of the node would have to wait for a narrower write.
    #[inline]
    pub(super) fn set(&mut self, cell: usize, candidates: u16) {
        let is_cell = Piece::new([0, 1, 2, 3, 4, 5, 6, 7]).simd_eq(Piece::splat((cell % PIECE_LANES) as u16));
        let piece = &mut self.0[cell / PIECE_LANES];
        *piece = is_cell.bitselect(Piece::splat(candidates), *piece);
    }

    pub fn exclude(&mut self, cell: usize, values: ValueSet) {
        self[cell] &= !(u32::from_values(values) as u16);
    }

    /// Without the `candidates` in the cells where `cells` has all its bits.
    #[inline(always)]
    pub(super) fn cleared(self, candidates: u16, cells: &Self) -> Self {
        self.zip(*cells, |own, cells| own & !(cells & Piece::splat(candidates)))
    }
}

impl BitAnd for Node {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, Piece::bitand)
    }
}

impl BitOr for Node {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, Piece::bitor)
    }
}

/// The bit of a value, or none for a blank.
#[inline]
pub(super) fn candidate(value: u8) -> u16 {
    1 << value >> 1
}

#[inline(always)]
pub(super) fn lowest(candidates: u16) -> u16 {
    candidates & candidates.wrapping_neg()
}

impl Index<usize> for Node {
    type Output = u16;

    #[inline(always)]
    fn index(&self, cell: usize) -> &u16 {
        &self.cells()[cell]
    }
}

impl IndexMut<usize> for Node {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut u16 {
        &mut cast_slice_mut(&mut self.0)[cell]
    }
}
