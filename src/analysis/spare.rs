//! The clues that a proper puzzle may lose, and the unavoidable sets among them.
//!
//! A choice of clues that is not proper has a second solution. The cells where that differs are an *unavoidable set*:
//! every proper puzzle with the first solution has a clue among them.

use fixedbitset::FixedBitSet;

use super::analyst::only;
use super::hitting_set::HittingSetSolver;
use super::oracle::Removal;
use super::swaps::Swaps;
use super::{Undecided, UniquenessOracle};
use crate::model::{Grid, Symmetry};
use crate::puzzle::Puzzle;
use crate::util::budget::Meter;

/// A longer swap, which only a grid above 25x25 has, is met by nearly any choice of clues.
const LARGEST_SWAP: usize = 50;

pub(super) struct SpareClues {
    pub original: Puzzle,
    /// The orbits of clues that may go. They are the elements of the sets.
    pub orbits: Vec<Vec<usize>>,
    pub meter: Meter,
}

impl SpareClues {
    pub fn new(original: &Puzzle, symmetry: Symmetry, meter: Meter) -> Self {
        let with_clues = |mut orbit: Vec<usize>| {
            orbit.retain(|&cell| original.grid()[cell] != 0);
            (!orbit.is_empty()).then_some(orbit)
        };
        let orbits = symmetry.orbits(original.rules().board()).into_iter().filter_map(with_clues).collect();
        Self { original: original.clone(), orbits, meter }
    }

    /// A solver for these elements that knows no set yet.
    pub fn hitting_sets(&self) -> HittingSetSolver {
        HittingSetSolver::new(self.orbits.iter().map(Vec::len).collect())
    }

    /// Teaches a solver the unavoidable sets that take no search to find.
    pub fn teach_swaps(&self, solution: &Grid, hitting_sets: &mut HittingSetSolver) {
        let Some(swaps) = Swaps::new(&self.original, solution) else { return };
        let givens = self.original.grid().values();
        let mut orbit_of = vec![None; givens.len()];
        for (orbit, cells) in self.orbits.iter().enumerate() {
            cells.iter().for_each(|&cell| orbit_of[cell] = Some(orbit));
        }
        // A set that holds a needed clue is met already.
        let is_spare_or_blank = |cell: usize| orbit_of[cell].is_some() || givens[cell] == 0;
        for &clue in self.orbits.iter().flatten().take_while(|_| self.meter.check().is_ok()) {
            swaps.any_through(clue, is_spare_or_blank, |cells| {
                // Each set comes through all its clues, and is taught at the first.
                let is_first = cells.iter().all(|&cell| usize::from(cell) >= clue || givens[usize::from(cell)] == 0);
                if is_first && cells.len() <= LARGEST_SWAP {
                    hitting_sets.learn(&self.set_of(cells.iter().filter_map(|&cell| orbit_of[usize::from(cell)])));
                }
                false
            });
        }
    }

    /// Drops the orbits that cannot go even alone, and counts their clues.
    pub fn set_aside_needed(&mut self, oracle: &mut UniquenessOracle, needed: &mut usize) -> Result<(), Undecided> {
        for at in (0..self.orbits.len()).rev() {
            if self.unavoidable_among([at], oracle)?.is_some() {
                *needed += self.orbits.remove(at).len();
            }
        }
        Ok(())
    }

    /// A minimal set of orbits outside `chosen` that cannot all go, if there is one.
    pub fn missed_set(
        &self,
        chosen: &FixedBitSet,
        oracle: &mut UniquenessOracle,
    ) -> Result<Option<FixedBitSet>, Undecided> {
        let Some(mut set) = self.unavoidable_among(chosen.zeroes(), oracle)? else { return Ok(None) };
        for orbit in 0..self.orbits.len() {
            if set.contains(orbit) && set.count_ones(..) > 2 {
                set = self.unavoidable_among(set.ones().filter(|&other| other != orbit), oracle)?.unwrap_or(set);
            }
        }
        Ok(Some(set))
    }

    /// `None` if the orbits can all go. Otherwise some of them that cannot: those on which a second
    /// solution differs, or all of them if the oracle found none to show.
    pub fn unavoidable_among(
        &self,
        orbits: impl IntoIterator<Item = usize>,
        oracle: &mut UniquenessOracle,
    ) -> Result<Option<FixedBitSet>, Undecided> {
        let orbits: Vec<_> = orbits.into_iter().collect();
        let cells = self.cells(orbits.iter().copied());
        self.meter.check()?;
        let verdict = only(oracle.decide(&[Removal { puzzle: &self.original, cells: &cells }], self.meter.rest()));
        let is_changed = |&orbit: &usize| {
            let differs =
                |other: &Grid| self.orbits[orbit].iter().any(|&cell| other[cell] != self.original.grid()[cell]);
            verdict.witness.as_ref().is_none_or(differs)
        };
        let changed = self.set_of(orbits.into_iter().filter(is_changed));
        Ok((!verdict.stays_proper?).then_some(changed))
    }

    /// The puzzle that keeps only the `chosen` of the spare orbits.
    pub fn keeping(&self, chosen: &FixedBitSet) -> Puzzle {
        Removal { puzzle: &self.original, cells: &self.cells(chosen.zeroes()) }.reduced()
    }

    pub fn cells(&self, orbits: impl Iterator<Item = usize>) -> Vec<usize> {
        orbits.flat_map(|orbit| &self.orbits[orbit]).copied().collect()
    }

    pub fn set_of(&self, orbits: impl IntoIterator<Item = usize>) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(self.orbits.len());
        set.extend(orbits);
        set
    }
}
