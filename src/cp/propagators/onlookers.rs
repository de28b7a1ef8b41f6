//! A value that some cells must hold between them leaves every other cell that sees all its places there.

use crate::cp::Conflict;
use crate::cp::words::WordStore;
use crate::util::bits::Bits;
use crate::util::lists::Lists;

/// The cells outside a list of at most 32 that see two or more of it. A *place* is an index into that list.
pub(super) struct Onlookers {
    /// Rising, each with the places that it sees.
    cells: Vec<(u16, u32)>,
    /// The same, grouped by the places that they see.
    groups: Vec<(u32, Vec<u16>)>,
}

impl Onlookers {
    pub fn new(list: &[usize], peers: &Lists<u16>) -> Self {
        let mut seen = vec![0u32; if list.len() > 1 { peers.len() } else { 0 }];
        for (place, &cell) in list.iter().enumerate().filter(|_| list.len() > 1) {
            peers[cell].iter().for_each(|&peer| seen[usize::from(peer)] |= 1 << place);
        }
        let is_onlooker = |&(cell, places): &(u16, u32)| places.several() && !list.contains(&cell.into());
        let cells: Vec<_> = (0..).zip(seen).filter(is_onlooker).collect();
        let mut groups: Vec<(u32, Vec<u16>)> = Vec::new();
        for &(cell, places) in &cells {
            match groups.iter_mut().find(|group| group.0 == places) {
                Some(group) => group.1.push(cell),
                None => groups.push((places, vec![cell])),
            }
        }
        Self { cells, groups }
    }

    /// The places that a cell sees, if it is an onlooker.
    pub fn seen_by(&self, cell: usize) -> u32 {
        self.cells.iter().find(|&&(own, _)| usize::from(own) == cell).map_or(0, |&(_, places)| places)
    }

    /// `candidates` are those of the `places` that can still hold a `required` value.
    #[inline]
    pub fn exclude<B: Bits>(
        &self,
        required: B,
        places: &[usize],
        candidates: &[B],
        store: &mut WordStore<B>,
    ) -> Result<(), Conflict> {
        if !required.any() {
            return Ok(());
        }
        // There is seldom anything to remove, and this finds that out with few branches.
        let mut removable = B::NONE;
        for (seen, cells) in &self.groups {
            let unseen = |all: B, (&place, &values): (&usize, &B)| {
                all | std::hint::select_unpredictable(seen.has(place), B::NONE, values)
            };
            let confined = required & !places.iter().zip(candidates).fold(B::NONE, unseen);
            if confined.any() {
                removable |= confined & super::union(cells, store.cells());
            }
        }
        for value in removable.ones() {
            let holder = |all: u32, (&place, values): (&usize, &B)| all | u32::from(values.has(value)) << place;
            let holders = places.iter().zip(candidates).fold(0, holder);
            for &(cell, _) in self.cells.iter().filter(|&&(_, seen)| holders & !seen == 0) {
                store.keep(cell.into(), !B::bit(value))?;
            }
        }
        Ok(())
    }
}
