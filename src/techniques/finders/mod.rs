//! The patterns, one family to a file. Each finder offers a sink every step that it sees.

pub(super) mod aligned;
pub(super) mod bug;
pub(super) mod colouring;
mod deadly;
pub(super) mod fish;
pub(super) mod general;
pub(super) mod intersections;
pub(super) mod loops;
pub(super) mod rectangles;
pub(super) mod relations;
mod screens;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod subsets;
mod sum_reasons;
pub(super) mod sums;
pub(super) mod wings;

use std::ops::Shl;

use super::sink::Flow;
use crate::util::bits::Bits;

/// Each way to choose `size` of the masks that are not empty, whose union has at most `most` members. `take` gets the
/// indexes chosen, as a mask, and the union.
fn for_each_choice(masks: &[u128], size: usize, most: usize, take: &mut dyn FnMut(u128, u128) -> Flow) -> Flow {
    if masks.len() <= SMALL && masks.iter().fold(0, |all, mask| all | mask) >> SMALL == 0 {
        let mut small = [0; SMALL];
        small.iter_mut().zip(masks).for_each(|(small, &mask)| *small = mask as u32);
        Choosing { masks: &small, most, count: |mask: u32| COUNTS[mask as usize].into(), take }.run(size)
    } else {
        Choosing { masks, most, count: u128::count, take }.run(size)
    }
}

/// The masks of a 9x9 have this many bits. A table counts them faster than the instructions that every processor has.
const SMALL: usize = 9;
static COUNTS: [u8; 1 << SMALL] = {
    let (mut counts, mut mask) = ([0; 1 << SMALL], 0);
    while mask < counts.len() {
        counts[mask] = mask.count_ones() as u8;
        mask += 1;
    }
    counts
};

/// The number of members of a mask, quickly if it is small.
#[inline]
fn count(mask: u128) -> usize {
    if mask >> SMALL == 0 { COUNTS[mask as usize].into() } else { mask.count() }
}

struct Choosing<'a, B, Count> {
    masks: &'a [B],
    most: usize,
    count: Count,
    take: &'a mut dyn FnMut(u128, u128) -> Flow,
}

impl<B: Bits + From<bool> + Into<u128> + Shl<usize, Output = B>, Count: Fn(B) -> usize> Choosing<'_, B, Count> {
    fn run(&mut self, size: usize) -> Flow {
        let filled = self.masks.iter().enumerate().fold(B::NONE, |all, (at, mask)| all | B::from(mask.any()) << at);
        self.extend(filled, B::NONE, B::NONE, size)
    }

    /// Chooses `left` more from the indexes that are still `open`.
    fn extend(&mut self, open: B, chosen: B, union: B, left: usize) -> Flow {
        if left == 0 {
            return (self.take)(chosen.into(), union.into());
        }
        let fits = |at: usize| (self.count)(union | self.masks[at]) <= self.most;
        let mut open = open.ones().fold(B::NONE, |all, at| all | B::from(fits(at)) << at);
        for _ in left..=(self.count)(open) {
            let next = open.lowest();
            open = open.without_lowest();
            self.extend(open, chosen | B::bit(next), union | self.masks[next], left - 1)?;
        }
        Ok(())
    }
}

/// The indexes of the items that pass a test, as a mask. There are at most 128 items.
#[inline]
fn mask_where<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> u128 {
    items.iter().rev().fold(0, |mask, &item| mask << 1 | u128::from(test(item)))
}

/// Each two of the items, the earlier first.
fn two_of(items: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    items.iter().enumerate().flat_map(|(at, &later)| items[..at].iter().map(move |&earlier| [earlier, later]))
}
