//! The other solutions that differ from a full grid in few cells. Design theory calls such a change a *trade*.
//!
//! The search changes one cell, and follows what that forces: a peer that held the new value must change too. It ends
//! where nothing more is forced and every rule holds. A solution whose cells are a minimal unavoidable set is always
//! reached in that way, from the first of its cells.

use fixedbitset::FixedBitSet;

use crate::constraint::{Constraint, Relation};
use crate::puzzle::Puzzle;
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};
use crate::util::lists::Lists;

/// A cell's row, column, region and value: in each, a trade that changes one cell changes another.
type Houses = [usize; 4];

pub(super) struct Trades<'a> {
    solution: &'a [u8],
    side: usize,
    constraints: &'a [Constraint],
    /// For each cell, the constraints on it that are more than differences.
    checks: Lists<usize>,
    /// For each cell, the other values that its own rules allow.
    options: Vec<ValueSet>,
    /// At `cell * side + value - 1`, the cells that cannot keep their values if that cell takes that one.
    displaced: Lists<u16>,
    peers: Vec<FixedBitSet>,
    /// Empty on a board whose lines are not houses.
    houses: Vec<Houses>,

    /// The grid as it is being changed. A cell that must change, but has no new value yet, is 0.
    values: Vec<u8>,
    /// The cells that differ from the solution.
    changed: Vec<u16>,
    /// The cells that must keep their values, because earlier branches have covered the trades that change them.
    kept: FixedBitSet,
    /// For each of the four kinds of house, the changed cells in each, and the number of houses with exactly one.
    counts: [(Vec<u16>, usize); 4],
    most: usize,
}

impl<'a> Trades<'a> {
    /// For a puzzle with every cell given.
    pub fn new(full: &'a Puzzle) -> Self {
        let (rules, solution, side) = (full.rules(), full.grid().values(), full.side());
        let (peers, constraints) = (rules.peer_lists(), rules.constraints());
        let mut options = rules.domains();
        options.iter_mut().zip(solution).for_each(|(values, &own)| *values = values.without(ValueSet::of(own)));
        full.givens().excluded().iter().for_each(|&(cell, values)| options[cell] = options[cell].without(values));
        let slot = |cell: usize, value: u8| cell * side + usize::from(value) - 1;
        let mut displaced = Vec::new();
        for (cell, peers) in peers.iter().enumerate() {
            displaced.extend(peers.iter().map(|&peer| (slot(cell, solution[usize::from(peer)]), peer)));
        }
        let mut checks = Vec::new();
        for (index, constraint) in constraints.iter().enumerate() {
            match *constraint {
                Constraint::AllDifferent { .. } | Constraint::OneOf { .. } => continue,
                Constraint::Pair { relation: Relation::Different, .. } => continue,
                Constraint::Pair { a, b, relation } => {
                    for value in 1..=side as u8 {
                        displaced.extend((!relation.holds(value, solution[b])).then_some((slot(a, value), b as u16)));
                        displaced.extend((!relation.holds(solution[a], value)).then_some((slot(b, value), a as u16)));
                    }
                }
                _ => {}
            }
            checks.extend(constraint.distinct_cells().into_iter().map(|cell| (cell, index)));
        }
        displaced.sort_unstable();
        displaced.dedup();
        let houses_of = |cell: usize| {
            [cell / side, cell % side, rules.regions().labels()[cell].into(), usize::from(solution[cell]) - 1]
        };
        Self {
            solution,
            side,
            constraints,
            checks: Lists::by_key(solution.len(), checks.iter().copied()),
            options,
            displaced: Lists::by_key(solution.len() * side, displaced.iter().copied()),
            peers: peers.iter().map(|peers| peers.iter().map(|&peer| usize::from(peer)).collect()).collect(),
            houses: (0..solution.len()).filter(|_| rules.is_ordinary()).map(houses_of).collect(),
            values: solution.to_vec(),
            changed: Vec::new(),
            kept: FixedBitSet::with_capacity(solution.len()),
            counts: std::array::from_fn(|_| (vec![0; side], 0)),
            most: 0,
        }
    }

    /// Shows `found` the cells of trades of at most `most` cells. Each minimal unavoidable set of that size is among them.
    pub fn search(&mut self, most: usize, meter: &mut Meter, found: &mut dyn FnMut(&[u16])) -> Result<(), Limit> {
        self.most = most;
        self.change_one_of((0..self.solution.len()).collect(), meter, found)
    }

    /// Branches on which is the first of these cells to change.
    fn change_one_of(
        &mut self,
        mut cells: Vec<usize>,
        meter: &mut Meter,
        found: &mut dyn FnMut(&[u16]),
    ) -> Result<(), Limit> {
        cells.retain(|&cell| self.is_unchanged(cell) && !self.kept[cell]);
        for &cell in &cells {
            self.open(cell);
            self.grow(meter, found)?;
            self.close_from(self.changed.len() - 1);
            self.kept.insert(cell);
        }
        cells.into_iter().for_each(|cell| self.kept.remove(cell));
        Ok(())
    }

    fn grow(&mut self, meter: &mut Meter, found: &mut dyn FnMut(&[u16])) -> Result<(), Limit> {
        let size = self.changed.len();
        meter.tick(size * self.side)?;
        if self.counts.iter().any(|(_, lone)| size + lone > self.most) {
            return Ok(());
        }
        let mut narrowest: Option<(usize, ValueSet)> = None;
        for cell in self.changed.iter().map(|&cell| usize::from(cell)).filter(|&cell| self.values[cell] == 0) {
            let values = self.fitting_values(cell);
            if narrowest.is_none_or(|(_, fewest)| values.len() < fewest.len()) {
                narrowest = Some((cell, values));
            }
            if values.len() <= 1 {
                break;
            }
        }
        let Some((cell, values)) = narrowest else {
            let mut checks = self.changed.iter().flat_map(|&cell| &self.checks[cell.into()]);
            let Some(&broken) = checks.find(|&&index| !self.constraints[index].holds(&self.values)) else {
                found(&self.changed);
                return Ok(());
            };
            return self.change_one_of(self.constraints[broken].distinct_cells(), meter, found);
        };
        for value in values.iter() {
            self.values[cell] = value;
            let slot = cell * self.side + usize::from(value) - 1;
            for at in 0..self.displaced[slot].len() {
                let other = self.displaced[slot][at].into();
                if self.is_unchanged(other) {
                    self.open(other);
                }
            }
            self.grow(meter, found)?;
            self.close_from(size);
        }
        self.values[cell] = 0;
        Ok(())
    }

    /// The new values of a cell that no changed peer has, and that displace only cells for which there is room.
    fn fitting_values(&self, cell: usize) -> ValueSet {
        let changed = self.changed.iter().map(|&other| usize::from(other));
        let taken = changed.filter(|&other| self.peers[cell].contains(other)).map(|peer| self.values[peer]);
        let fits = |&value: &u8| {
            let displaced = self.displaced[cell * self.side + usize::from(value) - 1].iter();
            let mut new = displaced.map(|&other| usize::from(other)).filter(|&other| self.is_unchanged(other));
            new.try_fold(self.most - self.changed.len(), |room, other| {
                room.checked_sub(1).filter(|_| !self.kept[other])
            })
            .is_some()
        };
        self.options[cell].without(taken.collect()).iter().filter(fits).collect()
    }

    fn is_unchanged(&self, cell: usize) -> bool {
        self.values[cell] == self.solution[cell]
    }

    /// Makes a cell one that must change.
    fn open(&mut self, cell: usize) {
        self.values[cell] = 0;
        self.changed.push(cell as u16);
        self.count(cell, 1);
    }

    /// Restores all but the first `size` of the changed cells.
    fn close_from(&mut self, size: usize) {
        for at in size..self.changed.len() {
            let cell = usize::from(self.changed[at]);
            self.values[cell] = self.solution[cell];
            self.count(cell, -1);
        }
        self.changed.truncate(size);
    }

    fn count(&mut self, cell: usize, step: i16) {
        for ((counts, lone), &house) in self.counts.iter_mut().zip(self.houses.get(cell).into_iter().flatten()) {
            *lone -= usize::from(counts[house] == 1);
            counts[house] = counts[house].wrapping_add_signed(step);
            *lone += usize::from(counts[house] == 1);
        }
    }
}
