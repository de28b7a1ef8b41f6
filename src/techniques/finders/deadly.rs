//! Deadly patterns: candidates that, left to themselves, would allow two solutions or none. The puzzle has exactly one,
//! so some cell of the pattern holds an *extra* candidate instead. A cell that has any is a *guardian*.
//!
//! Unique rectangles, unique loops and BUG share the conclusions here, and the numbers of their types.

use super::for_each_choice;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};
use crate::util::bits::Bits;

pub(super) const LARGEST_SUBSET: usize = 5;
/// The roles of a pattern's cells.
pub(super) const PLAIN_CELLS: &str = "cells with no extra value";
pub(super) const GUARDIANS: &str = "guardians, with extra values";

pub(super) struct DeadlyPattern<'a> {
    pub grid: &'a CandidateGrid,
    pub technique: Technique,
    pub tenths: u16,
    /// Gives the opening of a step's reason, and its pattern.
    pub describe: &'a dyn Fn() -> (String, Vec<(usize, usize)>),
    /// Each guardian, with its extra candidates.
    pub guardians: &'a [(usize, u128)],
}

impl DeadlyPattern<'_> {
    pub fn step(&self, houses: &[usize], outcome: String) -> Step {
        let (opening, pattern) = (self.describe)();
        let reason = format!("{opening}, the puzzle would have two solutions. {outcome}");
        let mut plain: Vec<_> = pattern.iter().map(|&(cell, _)| cell).filter(|&cell| !self.is_guardian(cell)).collect();
        plain.dedup();
        let step = self.grid.step(self.technique, houses, pattern, reason);
        self.grid.sketcher().role(PLAIN_CELLS, &plain).role(GUARDIANS, &Vec::from_iter(self.guardian_cells())).on(step)
    }

    pub fn guardian_cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.guardians.iter().map(|&(cell, _)| cell)
    }

    pub fn is_guardian(&self, cell: usize) -> bool {
        self.guardian_cells().any(|guardian| guardian == cell)
    }

    pub fn extras(&self) -> u128 {
        self.guardians.iter().fold(0, |all, (_, extra)| all | extra)
    }

    /// The houses that hold every guardian.
    pub fn shared_houses(&self) -> impl Iterator<Item = usize> {
        let layout = &self.grid.layout;
        let of_first = layout.houses_of(self.guardians[0].0).map(|(house, _)| house);
        of_first.filter(|&house| self.guardian_cells().all(|cell| layout.groups[house].contains(&cell)))
    }

    /// Type 1: the only guardian holds an extra. Type 2, which is rated `surcharge` higher: there is only one extra
    /// value, and some guardian holds it.
    pub fn offer_types_1_and_2(&self, sink: &mut Sink<'_>, surcharge: u16) -> Flow {
        let (grid, extras) = (self.grid, self.extras());
        let step = || {
            let (values, cells) = (grid.value_list(extras), grid.names(self.guardian_cells()));
            self.step(&[], format!("That takes {values} at {cells}").replace(" and ", " or "))
        };
        if let [(cell, _)] = *self.guardians {
            sink.remove(self.tenths, grid.among([cell], !extras), step)
        } else if extras.is_power_of_two() {
            sink.remove(self.tenths + surcharge, grid.seen_by(extras.lowest(), self.guardian_cells()), step)
        } else {
            Ok(())
        }
    }

    /// Type 3: the extra values act as one more cell of a naked subset.
    pub fn offer_type_3(&self, sink: &mut Sink<'_>, surcharge: u16) -> Flow {
        let (grid, extras) = (self.grid, self.extras());
        let with_extras = |&cell: &usize| {
            let can_join = grid.candidates[cell].any() && !self.is_guardian(cell);
            if can_join { grid.candidates[cell] | extras } else { 0 }
        };
        for house in self.shared_houses() {
            let masks: Vec<_> = grid.layout.groups[house].iter().map(with_extras).collect();
            for size in 2..=LARGEST_SUBSET {
                for_each_choice(&masks, size - 1, size, &mut |places, held| {
                    let members = grid.cells_at(house, places);
                    let subset = members.clone().chain(self.guardian_cells());
                    let removed = held.ones().flat_map(|value| grid.seen_by(value, subset.clone()));
                    sink.remove(self.tenths + surcharge + size as u16 - 1, removed, || {
                        let (guardians, members) = (grid.names(self.guardian_cells()), grid.names(members.clone()));
                        let held = grid.value_list(held);
                        self.step(&[house], format!("One of {guardians} therefore joins {members} in holding {held}"))
                    })
                })?;
            }
        }
        Ok(())
    }
}
