//! Sets of different values, tried against some cells eight sets at a time.

use wide::u16x8;

use crate::util::bits::Bits;

/// A set of values is one lane of a vector.
pub(super) const MOST_VALUES: usize = 16;
const LANES: usize = 8;
/// Any eight in a row are a mask of the first few lanes.
const FIRST_LANES: [u16; 2 * LANES] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Lists of sets, end to end.
pub(super) struct ValueSets {
    /// After the last list comes a vector's worth of empty sets, so that any set can start a vector.
    sets: Vec<u16>,
    starts: Vec<u32>,
}

impl ValueSets {
    pub fn new<'a>(lists: impl Iterator<Item = &'a [u16]>) -> Self {
        let (mut sets, mut starts) = (Vec::new(), vec![0]);
        for list in lists {
            sets.extend(list);
            starts.push(sets.len() as u32);
        }
        sets.extend([0; LANES]);
        Self { sets, starts }
    }

    /// Sets `supported` to what each of some cells, which all differ, can take in a set of the lists `first..end`. Each set
    /// has as many values as there are cells, and is judged by one round of singles. It gives the values that all the sets
    /// which fit have, or `None` if none fits.
    #[inline]
    pub fn share_out(
        &self,
        first: usize,
        end: usize,
        cells: &[u32],
        supported: &mut [u32; MOST_VALUES],
    ) -> Option<u32> {
        let (start, end) = (self.starts[first] as usize, self.starts[end] as usize);
        // With their number known, the loops over the cells have no branches to mispredict.
        match cells.len() {
            2 => self.share_among::<2>(start, end, &cells[..2], supported),
            3 => self.share_among::<3>(start, end, &cells[..3], supported),
            4 => self.share_among::<4>(start, end, &cells[..4], supported),
            5 => self.share_among::<5>(start, end, &cells[..5], supported),
            _ => self.share_among::<MOST_VALUES>(start, end, cells, supported),
        }
    }

    #[inline(always)]
    fn share_among<const MOST: usize>(
        &self,
        start: usize,
        end: usize,
        cells: &[u32],
        supported: &mut [u32; MOST_VALUES],
    ) -> Option<u32> {
        let (none, one) = (u16x8::splat(0), u16x8::splat(1));
        let is_empty = |values: u16x8| values.simd_eq(none);
        let (mut taken, mut omitted, mut any_fits, mut first) = ([none; MOST], none, none, start);
        while first < end {
            let sets = vector(&self.sets[first..]) & vector(&FIRST_LANES[LANES.saturating_sub(end - first)..]);
            first += LANES;
            let (mut once, mut twice, mut claimed, mut faults) = (none, none, none, none);
            for &cell in cells {
                let values = u16x8::splat(cell as u16) & sets;
                let single = values & is_empty(values & (values - one));
                faults |= is_empty(values) | claimed & single;
                twice |= once & values;
                once |= values;
                claimed |= single;
            }
            let fits = is_empty(faults | once ^ sets);
            for (taken, &cell) in taken.iter_mut().zip(cells) {
                let values = u16x8::splat(cell as u16) & sets & fits;
                let hidden_singles = values & !twice;
                let unclaimed = values & (!claimed | is_empty(values & (values - one)));
                *taken |= hidden_singles | unclaimed & is_empty(hidden_singles);
            }
            omitted |= !sets & fits;
            any_fits |= fits;
        }
        for (supported, &taken) in supported.iter_mut().zip(&taken[..cells.len()]) {
            *supported = union(taken);
        }
        any_fits.any().then(|| !union(omitted) & u32::below(MOST_VALUES))
    }
}

#[inline(always)]
fn vector(lanes: &[u16]) -> u16x8 {
    u16x8::from(*lanes.first_chunk::<LANES>().expect("the lists are padded"))
}

#[inline(always)]
fn union(lanes: u16x8) -> u32 {
    let [low, high]: [u64; 2] = wide::bytemuck::cast(lanes);
    let half = low | high;
    let quarter = half as u32 | (half >> 32) as u32;
    (quarter | quarter >> 16) & 0xffff
}
