//! Sets of cells as masks, for a grid of up to 128 cells.
//!
//! The finders work on lists of cells, which suit any size. Most of their searches find nothing, and on a small grid a
//! *screen* shows that with masks in a fraction of the time. A screen may let a vain search through, but never stops one
//! that has a step, so the steps are the same with it and without.

use super::layout::Layout;
use crate::util::bits::Bits;
use crate::util::lists::Lists;

/// The cells of a layout's parts.
pub(super) struct Masks {
    /// By cell.
    pub peers: Vec<u128>,
    pub groups: Vec<u128>,
    /// For each house, what it shares with each other house, where that is more than one cell.
    pub overlaps: Lists<u128>,
}

impl Masks {
    /// `None` if the cells do not fit in a mask.
    pub fn new(layout: &Layout) -> Option<Self> {
        if layout.peers.len() > u128::BITS as usize {
            return None;
        }
        let groups: Vec<_> = layout.groups.iter().map(|cells| mask_of(cells.iter().copied())).collect();
        let houses = &groups[..layout.house_count];
        let overlaps_of = |&own: &u128| {
            houses.iter().map(move |other| own & other).filter(move |&shared| shared.several() && shared != own)
        };
        Some(Self {
            peers: layout.peers.iter().map(|peers| mask_of(peers.iter().map(|&peer| peer.into()))).collect(),
            overlaps: houses.iter().map(overlaps_of).collect(),
            groups,
        })
    }
}

#[inline]
pub(super) fn mask_of(cells: impl IntoIterator<Item = usize>) -> u128 {
    cells.into_iter().fold(0, |all, cell| all | u128::bit(cell))
}

/// A grid's candidates as masks of cells.
#[derive(Clone, Copy)]
pub(super) struct Bitboards<'a> {
    pub masks: &'a Masks,
    /// For each value, the cells that have it as a candidate.
    pub holders: &'a [u128],
}

impl Bitboards<'_> {
    /// The cells that see all of these.
    #[inline]
    pub fn seeing(&self, cells: u128) -> u128 {
        cells.ones().fold(u128::MAX, |all, cell| all & self.masks.peers[cell])
    }

    /// The cells with more than 0, 1, 2 and 3 candidates.
    #[inline]
    pub fn with_more_than(&self) -> [u128; 4] {
        let add = |[one, two, three, four]: [u128; 4], &cells: &u128| {
            [one | cells, two | one & cells, three | two & cells, four | three & cells]
        };
        self.holders.iter().fold([0; 4], add)
    }
}
