//! The AVX-512 and AVX2 vectors.
//!
//! The types are private, and reach a kernel only through [`try_run`], after it has seen that the
//! processor has their instructions. That is what makes every intrinsic here safe to call.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use wide::bytemuck::cast;

use super::{Isa, Kernel, Narrow, PIECE_LANES, Piece, Vector};

pub(super) fn detected() -> Isa {
    let scalar =
        is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt");
    let avx512 = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    match (scalar && is_x86_feature_detected!("avx2"), avx512) {
        (true, true) => Isa::Avx512,
        (true, false) => Isa::Avx2,
        (false, _) => Isa::Portable,
    }
}

/// Runs the kernel on the widest vector allowed, or hands it back if there is none.
pub(super) fn try_run<K: Kernel>(allowed: Isa, kernel: K) -> Option<K> {
    #[target_feature(enable = "avx512f,avx512bw,avx2,bmi1,bmi2,popcnt")]
    fn run_avx512(kernel: impl Kernel) {
        kernel.run::<Avx512>();
    }
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn run_avx2(kernel: impl Kernel) {
        kernel.run::<Avx2>();
    }
    match allowed.min(detected()) {
        // SAFETY: `detected` saw each feature that the function enables.
        Isa::Avx512 => unsafe { run_avx512(kernel) },
        // SAFETY: as above.
        Isa::Avx2 => unsafe { run_avx2(kernel) },
        Isa::Portable => return Some(kernel),
    }
    None
}

/// Methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident $(<const $constant:ident>)? ($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $constant: i32>)? ($($arguments)*) $(-> $result)? {
            // SAFETY: see the module's note.
            unsafe { $body }
        }
    )*};
}

/// A type for a register, with its logical operators.
macro_rules! register {
    ($($name:ident),* : $register:ty, $and:ident $or:ident $xor:ident) => {$(
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $name($register);

        impl BitAnd for $name {
            type Output = Self;
            intrinsics! { fn bitand(self, other: Self) -> Self { Self($and(self.0, other.0)) } }
        }

        impl BitOr for $name {
            type Output = Self;
            intrinsics! { fn bitor(self, other: Self) -> Self { Self($or(self.0, other.0)) } }
        }

        impl BitXor for $name {
            type Output = Self;
            intrinsics! { fn bitxor(self, other: Self) -> Self { Self($xor(self.0, other.0)) } }
        }
    )*};
}

register!(Avx512, Avx512Narrow: __m512i, _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512);
register!(Avx2, Avx2Narrow: __m256i, _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256);

macro_rules! vector {
    ($name:ident with $narrow:ident, $lanes:literal lanes, $($methods:tt)*) => {
        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u32::MAX)
            }
        }

        impl Vector for $name {
            const LANES: usize = $lanes;
            type Narrow = $narrow;

            intrinsics! { $($methods)* }

            #[inline(always)]
            fn words(&self) -> &[u32] {
                // SAFETY: the register is exactly this many words, and more strictly aligned.
                unsafe { &*std::ptr::from_ref(self).cast::<[u32; $lanes]>() }
            }

            #[inline(always)]
            fn words_mut(&mut self) -> &mut [u32] {
                // SAFETY: as in `words`, and any bits make a valid register.
                unsafe { &mut *std::ptr::from_mut(self).cast::<[u32; $lanes]>() }
            }
        }
    };
}

vector! {
    Avx512 with Avx512Narrow, 16 lanes,
    fn splat(word: u32) -> Self { Self(_mm512_set1_epi32(word as i32)) }
    fn zero_lanes(self) -> u32 { _mm512_testn_epi32_mask(self.0, self.0).into() }
}

vector! {
    Avx2 with Avx2Narrow, 8 lanes,
    fn splat(word: u32) -> Self { Self(_mm256_set1_epi32(word as i32)) }
    fn zero_lanes(self) -> u32 {
        _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) as u32
    }
}

// Tables for byte shuffles. The first two hold the low and the high byte of the candidates for each value.
const LOW_CANDIDATES: [u8; 16] = [0xFF, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const HIGH_CANDIDATES: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
// These hold the value that each half of a byte of candidates stands for. The ninth candidate is narrowed to 255.
const LOW_VALUES: [u8; 16] = [0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 9];
const HIGH_VALUES: [u8; 16] = [0, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];

/// `interleaving` names the instructions that interleave the low and the high halves of two registers' pieces, in
/// units of 16, 32 and 64 bits.
macro_rules! narrow {
    ($name:ident, $lanes:literal lanes, interleaving $($low:ident $high:ident),*; $($methods:tt)*) => {
        impl Narrow for $name {
            const LANES: usize = $lanes;

            #[inline(always)]
            fn load(pieces: &[Piece]) -> Self {
                // SAFETY: the slice is as long as the register, and any bits make a valid register.
                unsafe { pieces[..Self::PIECES].as_ptr().cast::<Self>().read_unaligned() }
            }

            #[inline(always)]
            fn store(self, pieces: &mut [Piece]) {
                // SAFETY: as in `load`.
                unsafe { pieces[..Self::PIECES].as_mut_ptr().cast::<Self>().write_unaligned(self) }
            }

            intrinsics! {
                $($methods)*

                fn transpose(rows: [Self; PIECE_LANES]) -> [Self; PIECE_LANES] {
                    // Each stage interleaves the first four with the last four, so they start in bit-reversed order.
                    let mut rows = [rows[0].0, rows[4].0, rows[2].0, rows[6].0, rows[1].0, rows[5].0, rows[3].0, rows[7].0];
                    $(
                        let [a, b, c, d, e, f, g, h] = rows;
                        rows = [$low(a, e), $high(a, e), $low(b, f), $high(b, f), $low(c, g), $high(c, g), $low(d, h), $high(d, h)];
                    )*
                    let [a, b, c, d, e, f, g, h] = rows;
                    [Self(a), Self(b), Self(c), Self(d), Self(e), Self(f), Self(g), Self(h)]
                }

                fn candidates_of(values: [u8; 16]) -> [Piece; 2] {
                    let low = _mm_shuffle_epi8(cast(LOW_CANDIDATES), cast(values));
                    let high = _mm_shuffle_epi8(cast(HIGH_CANDIDATES), cast(values));
                    [cast(_mm_unpacklo_epi8(low, high)), cast(_mm_unpackhi_epi8(low, high))]
                }

                fn values_of(candidates: [Piece; 2]) -> [u8; 16] {
                    let (bytes, half) = (_mm_packus_epi16(cast(candidates[0]), cast(candidates[1])), _mm_set1_epi8(15));
                    let low = _mm_shuffle_epi8(cast(LOW_VALUES), _mm_and_si128(bytes, half));
                    let high = _mm_shuffle_epi8(cast(HIGH_VALUES), _mm_and_si128(_mm_srli_epi16::<4>(bytes), half));
                    cast(_mm_or_si128(low, high))
                }
            }
        }
    };
}

narrow! {
    Avx512Narrow, 32 lanes,
    interleaving _mm512_unpacklo_epi16 _mm512_unpackhi_epi16, _mm512_unpacklo_epi32 _mm512_unpackhi_epi32,
        _mm512_unpacklo_epi64 _mm512_unpackhi_epi64;
    fn splat(word: u16) -> Self { Self(_mm512_set1_epi16(word as i16)) }
    fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
    fn add(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
    fn shl<const BITS>(self) -> Self { Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(BITS))) }
    fn signed_min(self, other: Self) -> Self { Self(_mm512_min_epi16(self.0, other.0)) }
    fn signed_max(self, other: Self) -> Self { Self(_mm512_max_epi16(self.0, other.0)) }
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        Self(_mm512_mask_blend_epi16(self.zero_lanes(), otherwise.0, then.0))
    }
    fn zero_lanes(self) -> u32 { _mm512_testn_epi16_mask(self.0, self.0) }
}

narrow! {
    Avx2Narrow, 16 lanes,
    interleaving _mm256_unpacklo_epi16 _mm256_unpackhi_epi16, _mm256_unpacklo_epi32 _mm256_unpackhi_epi32,
        _mm256_unpacklo_epi64 _mm256_unpackhi_epi64;
    fn splat(word: u16) -> Self { Self(_mm256_set1_epi16(word as i16)) }
    fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
    fn add(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
    fn shl<const BITS>(self) -> Self { Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(BITS))) }
    fn signed_min(self, other: Self) -> Self { Self(_mm256_min_epi16(self.0, other.0)) }
    fn signed_max(self, other: Self) -> Self { Self(_mm256_max_epi16(self.0, other.0)) }
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        Self(_mm256_blendv_epi8(otherwise.0, then.0, _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())))
    }
    fn zero_lanes(self) -> u32 {
        let is_zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
        _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(is_zero), _mm256_extracti128_si256::<1>(is_zero))) as u32
    }
}
