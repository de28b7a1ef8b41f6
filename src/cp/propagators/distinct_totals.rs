//! The least and the greatest total of cells that all differ, going by their bounds alone.

use crate::util::bits::Bits;

/// The most values for which a [`Packing`] has room in its words.
pub(super) const MOST_VALUES: usize = 32;

/// Cells packed towards one end of the values: each takes the first free place from its own bound on.
#[derive(Clone, Copy, Default)]
struct Packing {
    taken: u64,
    /// The places that some cell has had to pass over.
    passed: u64,
    total: usize,
}

impl Packing {
    #[inline]
    fn add(&mut self, bound: usize) {
        let place = first_gap(self.taken, bound);
        self.taken |= place;
        self.passed |= place.wrapping_sub(1 << bound);
        self.total += place.lowest();
    }

    /// Without a cell, those that had to pass it move down, up to the first place that none had to pass.
    #[inline]
    fn total_without(self, bound: usize) -> usize {
        self.total - first_gap(self.passed, bound).lowest()
    }
}

/// The lowest bit from `start` on that is not in a set. An addition carries up to it.
#[inline]
fn first_gap(set: u64, start: usize) -> u64 {
    set.wrapping_add(1 << start) & !set
}

/// Place `p` is the value `p + 1` from below, and `MOST_VALUES - p` from above.
#[derive(Clone, Copy, Default)]
pub(super) struct DistinctTotals {
    from_below: Packing,
    from_above: Packing,
    cells: usize,
}

impl DistinctTotals {
    #[inline]
    pub fn of<B: Bits>(cells: impl Iterator<Item = B>) -> Self {
        let mut totals = Self::default();
        for candidates in cells {
            totals.from_below.add(candidates.lowest());
            totals.from_above.add(MOST_VALUES - 1 - candidates.highest());
            totals.cells += 1;
        }
        totals
    }

    #[inline]
    pub fn range(self) -> (i64, i64) {
        as_values(self.cells, self.from_below.total, self.from_above.total)
    }

    /// The range of the other cells than one, which has these candidates.
    #[inline]
    pub fn range_without<B: Bits>(self, candidates: B) -> (i64, i64) {
        let above = self.from_above.total_without(MOST_VALUES - 1 - candidates.highest());
        as_values(self.cells - 1, self.from_below.total_without(candidates.lowest()), above)
    }
}

#[inline]
fn as_values(cells: usize, below: usize, above: usize) -> (i64, i64) {
    ((below + cells) as i64, (MOST_VALUES * cells) as i64 - above as i64)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn leaving_a_cell_out_gives_the_range_of_the_others() {
        let rng = &mut crate::util::rng::seeded(1);
        for _ in 0..2000 {
            let cells: Vec<u32> = (0..rng.random_range(1..9)).map(|_| rng.random_range(1..512u32)).collect();
            let all = DistinctTotals::of(cells.iter().copied());
            for at in 0..cells.len() {
                let others = DistinctTotals::of(cells[..at].iter().chain(&cells[at + 1..]).copied());
                assert_eq!(all.range_without(cells[at]), others.range(), "{cells:?} without {at}");
            }
        }
        assert_eq!(DistinctTotals::of([0b11u32, 0b111, 0b1_1111_1111].into_iter()).range(), (6, 14));
    }
}
