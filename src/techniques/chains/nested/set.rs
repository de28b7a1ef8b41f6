//! A set of candidates, by their numbers in a [`LinkGraph`](crate::techniques::chains::graph::LinkGraph).

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of the numbers below 64 × `WORDS`. Its size is fixed, so that it is copied and combined in a few registers.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members, rising.
    #[inline]
    pub fn members(self) -> Members<WORDS> {
        let occupied = self.0.iter().enumerate().fold(0, |all, (at, &word)| all | u32::from(word != 0) << at);
        Members { words: self.0, occupied }
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        self.members().next()
    }
}

pub(super) struct Members<const WORDS: usize> {
    words: [u64; WORDS],
    /// A bit for each word that has members left. With it, only the end of the whole set takes a branch.
    occupied: u32,
}

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let at = self.occupied.trailing_zeros() as usize;
        let word = self.words.get_mut(at)?;
        let member = 64 * at + word.trailing_zeros() as usize;
        *word &= word.wrapping_sub(1);
        self.occupied &= self.occupied - u32::from(*word == 0);
        Some(member)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

/// An operator and its assigning form, word by word.
macro_rules! operators {
    ($($name:ident $method:ident $assigning:ident $assign:ident |$a:ident, $b:ident| $word:expr;)*) => {$(
        impl<const WORDS: usize> $assigning for Set<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for at in 0..WORDS {
                    let ($a, $b) = (self.0[at], other.0[at]);
                    self.0[at] = $word;
                }
            }
        }

        impl<const WORDS: usize> $name for Set<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    )*};
}

operators! {
    BitAnd bitand BitAndAssign bitand_assign |a, b| a & b;
    BitOr bitor BitOrAssign bitor_assign |a, b| a | b;
    Sub sub SubAssign sub_assign |a, b| a & !b;
}
