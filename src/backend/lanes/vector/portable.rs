//! The vectors for any processor. The compiler and the crate `wide` make them NEON on Arm, and SSE2 on x86.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use wide::bytemuck::cast;
use wide::{i16x8, u8x16};

use super::{Narrow, PIECE_LANES, Piece, Vector};

const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Portable([u32; LANES]);

macro_rules! lanewise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Portable {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u32::MAX)
    }
}

impl Vector for Portable {
    const LANES: usize = LANES;
    type Narrow = Piece;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([word; LANES])
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..LANES).fold(0, |mask, lane| mask | u32::from(self.0[lane] == 0) << lane)
    }

    #[inline(always)]
    fn words(&self) -> &[u32] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }
}

impl Narrow for Piece {
    const LANES: usize = PIECE_LANES;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self::splat(word)
    }

    #[inline(always)]
    fn load(pieces: &[Piece]) -> Self {
        pieces[0]
    }

    #[inline(always)]
    fn store(self, pieces: &mut [Piece]) {
        pieces[0] = self;
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn shl<const BITS: i32>(self) -> Self {
        self << BITS
    }

    #[inline(always)]
    fn signed_min(self, other: Self) -> Self {
        cast(i16x8::min(cast(self), cast(other)))
    }

    #[inline(always)]
    fn signed_max(self, other: Self) -> Self {
        cast(i16x8::max(cast(self), cast(other)))
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        self.simd_eq(Self::ZERO).bitselect(then, otherwise)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.simd_eq(Self::ZERO).to_bitmask()
    }

    #[inline(always)]
    fn transpose(rows: [Self; PIECE_LANES]) -> [Self; PIECE_LANES] {
        Self::transpose(rows)
    }

    #[inline(always)]
    fn candidates_of(values: [u8; 16]) -> [Piece; 2] {
        let candidates = |values: Piece| {
            // SSE2 cannot shift each lane by its own count, so 2^(value - 1) is built from the bits of the exponent.
            let exponent = values - Self::ONE;
            let factor = |bit: u16| (exponent & Self::splat(bit)).if_zero(Self::ONE, Self::splat(1 << bit));
            values.if_zero(Self::splat(0x1FF), factor(1) * factor(2) * factor(4) * factor(8))
        };
        let values = u8x16::new(values);
        [candidates(Self::from_u8x16_low(values)), candidates(Self::from_u8x16_high(values))]
    }

    #[inline(always)]
    fn values_of([low, high]: [Piece; 2]) -> [u8; 16] {
        // Narrowing turns the ninth candidate into 255, which has every bit of an exponent: 7. It needs 1 more.
        let bytes = u8x16::narrow_i16x8(cast(low), cast(high));
        let bit = |among: u8, bit: u8| !(bytes & u8x16::splat(among)).simd_eq(u8x16::ZERO) & u8x16::splat(bit);
        let exponent = bit(0b1010_1010, 1) | bit(0b1100_1100, 2) | bit(0b1111_0000, 4);
        (exponent + u8x16::ONE + (bytes.simd_eq(u8x16::MAX) & u8x16::ONE)).to_array()
    }
}
