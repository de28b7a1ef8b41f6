//! Connectivity: an area loses the cells that it cannot reach, and gains those without which it would fall apart.

use crate::constraint::{Connected, Flood, Membership};
use crate::cp::words::each_word;
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::util::bits::{Bits, ValueSet};

pub(super) struct Connectivity {
    areas: Vec<Connected>,
    all_values: ValueSet,
    flood: Flood,
}

impl Connectivity {
    pub fn new(areas: Vec<Connected>, value_count: usize) -> Option<Self> {
        (!areas.is_empty()).then(|| Self { areas, all_values: ValueSet::up_to(value_count), flood: Flood::default() })
    }
}

impl Propagator for Connectivity {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.areas.iter().map(|area| area.cells().iter().copied()))
    }

    fn cost(&self) -> usize {
        self.areas.iter().map(|area| 8 * area.cells().len()).max().unwrap_or(0)
    }

    fn propagate(&mut self, area: usize, store: &mut Store) -> Result<(), Conflict> {
        each_word!(&mut store.words, store => {
            let deductions = self.areas[area].deduce(store.cells(), &mut self.flood).ok_or(Conflict)?;
            deductions.into_iter().try_for_each(|(cell, kept)| store.keep(cell, kept))
        })
    }

    /// The cells that are inside, and the wall of outside cells around all that is still open. Once a cell is inside,
    /// what lies behind that wall cannot matter.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let area = &self.areas[inference.scope()];
        let left = |&cell: &usize| u128::from_values(self.all_values.without(inference.removed_from(cell)));
        let known: Vec<_> = area.cells().iter().map(|cell| area.membership(left(cell))).collect();
        let has_root = known.contains(&Membership::Inside);
        let is_in_wall =
            |place| !has_root || area.neighbours(place).iter().any(|&next| known[next] != Membership::Outside);
        let lost = |(place, &cell): (usize, &usize)| match known[place] {
            Membership::Inside => Some((cell, self.all_values.without(area.values()))),
            Membership::Outside if is_in_wall(place) => Some((cell, area.values())),
            Membership::Outside | Membership::Undecided => None,
        };
        area.cells().iter().enumerate().filter_map(lost).filter(|(_, values)| !values.is_empty()).collect()
    }
}
