//! Propagation to a fixpoint, at any size and on any rules.
//!
//! Propagators run cheapest first, and a costly one only when all cheaper ones are at rest. Each built-in
//! one removes at least as much from fewer candidates, so the fixpoint does not depend on that order.
//! Forward checking runs before them all. It does most of the work, so it is written into the engine.

use std::borrow::Cow;

use super::Probe;
use super::equal_cells::shared_peers;
use super::propagators::{self, Posted};
use super::queue::Queue;
use super::words::{Author, Mark, WordStore, each_word};
use super::{Conflict, Scheme, Store};
use crate::model::Givens;
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::{Limit, Meter};
use crate::util::lists::Lists;

/// Why propagation did not reach a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict,
    Limit(Limit),
}

impl From<Conflict> for Halt {
    fn from(_: Conflict) -> Self {
        Self::Conflict
    }
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// The candidates of one puzzle, and the propagators of one scheme.
pub(crate) struct Engine {
    pub(super) store: Store,
    pub(super) value_count: usize,
    peers: Lists<u16>,
    pub(super) posted: Posted,
    shaves: bool,
    /// Runs of a propagator on one scope, and of forward checking from one cell.
    pub(super) propagations: u64,
}

impl Engine {
    pub fn new(rules: &Rules, scheme: Scheme) -> Self {
        let peers = if scheme.equal_cells { shared_peers(rules, rules.peer_lists()) } else { rules.peer_lists() };
        let mut posted = propagators::post(rules, &peers, scheme);
        Self {
            store: Store { lent: std::mem::take(&mut posted.lent), ..Store::new(rules) },
            value_count: rules.value_count(),
            posted,
            peers,
            shaves: scheme.shave,
            propagations: 0,
        }
    }

    /// Takes up a puzzle and propagates it. The clues are applied in bulk, and leave nothing on the trail.
    pub fn load(&mut self, givens: &Givens, meter: &mut Meter) -> Result<(), Halt> {
        self.forget_puzzle();
        let givens = &*self.without_lent_places(givens);
        let clues = Clues { givens, peers: &self.peers, restricted: &self.posted.restricted };
        each_word!(&mut self.store.words, store => clues.apply_in_bulk(store, self.value_count))?;
        self.propagate(meter)
    }

    /// As [`Self::load`], with the same fixpoint and counters, but every removal is on the trail.
    pub(super) fn load_on_trail(&mut self, givens: &Givens, meter: &mut Meter) -> Result<(), Halt> {
        self.forget_puzzle();
        let givens = &*self.without_lent_places(givens);
        let clues = Clues { givens, peers: &self.peers, restricted: &self.posted.restricted };
        each_word!(&mut self.store.words, store => clues.apply_singly(store, self.value_count))?;
        self.propagate(meter)
    }

    /// Starts from what the rules allow each cell alone, narrowed to the values `kept`. Nothing is propagated.
    pub(super) fn start_from(&mut self, kept: impl Iterator<Item = (usize, ValueSet)>) -> Result<(), Conflict> {
        self.forget_puzzle();
        let mut candidates = vec![ValueSet::up_to(self.value_count); self.store.cells()];
        for (cell, values) in kept.chain(self.posted.restricted.iter().copied()) {
            candidates[cell] = candidates[cell] & values;
        }
        each_word!(&mut self.store.words, store => {
            let fill = |cells: &mut [_]| cells.iter_mut().zip(&candidates).for_each(|(cell, &values)| *cell = Bits::from_values(values));
            store.reset(fill, &vec![0; candidates.len()])
        })
    }

    /// Givens that were made from a solution or from candidates say that each lent place is 1, which must not bind it.
    fn without_lent_places<'a>(&self, givens: &'a Givens) -> Cow<'a, Givens> {
        if self.store.lent.is_empty() { Cow::Borrowed(givens) } else { Cow::Owned(givens.without(&self.store.lent)) }
    }

    fn forget_puzzle(&mut self) {
        self.propagations = 0;
        self.store.first_cell = 0;
        self.posted.queues.iter_mut().for_each(Queue::wake_all);
    }

    /// Leaves the cell only the `allowed` values, and propagates.
    pub(super) fn decide(&mut self, cell: usize, allowed: ValueSet, meter: &mut Meter) -> Result<(), Halt> {
        self.narrow(Author::DECISION, cell, allowed, meter)
    }

    /// As [`Self::decide`], in the name of any `author`.
    pub(super) fn narrow(
        &mut self,
        author: Author,
        cell: usize,
        allowed: ValueSet,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.store.attribute_to(author, 0);
        self.store.keep(cell, allowed)?;
        self.propagate(meter)
    }

    /// Runs the whole scheme until nothing changes.
    fn propagate(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.run_to_fixpoint(self.posted.queues.len(), meter)?;
        if self.shaves { self.shave(meter) } else { Ok(()) }
    }

    /// As [`Self::propagate`], with one more propagator, which runs right after forward checking.
    #[inline]
    pub(super) fn propagate_with(
        &mut self,
        mut first: impl FnMut(&mut Store) -> Result<(), Conflict>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        loop {
            self.run_with(&mut first, self.posted.queues.len(), meter)?;
            let before = self.store.changes();
            if self.shaves {
                self.shave(meter)?;
            }
            if self.store.changes() == before {
                return Ok(());
            }
        }
    }

    /// Runs forward checking and the first `propagators` propagators until nothing changes.
    pub(super) fn run_to_fixpoint(&mut self, propagators: usize, meter: &mut Meter) -> Result<(), Halt> {
        self.run_with(&mut |_| Ok(()), propagators, meter)
    }

    #[inline]
    fn run_with(
        &mut self,
        first: &mut impl FnMut(&mut Store) -> Result<(), Conflict>,
        propagators: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        'changed: loop {
            self.check_forward(meter)?;
            let before = self.store.changes();
            first(&mut self.store)?;
            if self.store.changes() > before {
                continue;
            }
            let needed = if self.store.is_complete() { self.posted.enforcing } else { propagators };
            for (number, queue) in (0..).zip(&mut self.posted.queues[..needed]) {
                if queue.run_until_change(Author(number), &mut self.store, meter, &mut self.propagations)? {
                    continue 'changed;
                }
            }
            return Ok(());
        }
    }

    /// Removes the value of each newly fixed cell from its peers.
    #[inline]
    fn check_forward(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        each_word!(&mut self.store.words, store => {
            while let Some(cell) = store.next_newly_fixed() {
                self.propagations += 1;
                meter.tick(self.value_count)?;
                store.attribute_to(Author::FORWARD_CHECKING, cell);
                store.remove_from(&self.peers[cell], store[cell])?;
            }
        });
        Ok(())
    }

    /// Returns to a mark that was taken at a fixpoint.
    pub(super) fn undo(&mut self, mark: Mark) {
        each_word!(&mut self.store.words, store => store.undo(mark));
        self.posted.queues.iter_mut().for_each(|queue| queue.rest_at(mark));
    }

    /// Whether one more value lets propagation fix every cell. The store is left as it was.
    pub fn is_solved_with(&mut self, cell: usize, value: u8, meter: &mut Meter) -> Result<bool, Limit> {
        let mut probe = Probe::new(self, meter, 0);
        let is_consistent = probe.assume(cell, value)?;
        let is_solved = is_consistent && (0..probe.store().cells()).all(|cell| probe.store().is_fixed(cell));
        probe.return_to_root();
        Ok(is_solved)
    }

    pub fn is_solved(&self) -> bool {
        self.store.is_complete()
    }

    pub fn candidates(&self) -> Vec<ValueSet> {
        let mut candidates: Vec<_> =
            each_word!(&self.store.words, store => store.cells().iter().map(|cell| cell.to_values()).collect());
        self.store.lent.iter().for_each(|&place| candidates[place] = ValueSet::of(1));
        candidates
    }
}

/// All that is known of single cells before any propagation.
struct Clues<'a> {
    givens: &'a Givens,
    peers: &'a Lists<u16>,
    restricted: &'a [(usize, ValueSet)],
}

impl Clues<'_> {
    fn apply_in_bulk<B: Bits>(&self, store: &mut WordStore<B>, value_count: usize) -> Result<(), Conflict> {
        let fill = |cells: &mut [B]| {
            cells.fill(B::below(value_count));
            for (cell, value) in self.givens.grid().entries() {
                let bit = B::bit(usize::from(value) - 1);
                cells[cell] &= bit;
                // Digging loads a puzzle for every clue that it tries, and four peers at a time is faster than one.
                let (fours, rest) = self.peers[cell].as_chunks::<4>();
                let mut remove = |&peer: &u16| cells[usize::from(peer)] &= !bit;
                fours.iter().for_each(|four| four.iter().for_each(&mut remove));
                rest.iter().for_each(remove);
            }
            self.givens.excluded().iter().for_each(|&(cell, values)| cells[cell] &= !B::from_values(values));
            self.restricted.iter().for_each(|&(cell, values)| cells[cell] &= B::from_values(values));
        };
        store.reset(fill, self.givens.grid().values())
    }

    fn apply_singly<B: Bits>(&self, store: &mut WordStore<B>, value_count: usize) -> Result<(), Conflict> {
        let grid = self.givens.grid();
        store.reset(|cells| cells.fill(B::below(value_count)), grid.values())?;
        for (cell, value) in grid.entries() {
            store.keep(cell, B::bit(usize::from(value) - 1))?;
        }
        for &(cell, values) in self.givens.excluded() {
            store.keep(cell, !B::from_values(values))?;
        }
        for &(cell, values) in self.restricted {
            store.attribute_to(Author::RESTRICTION, cell);
            store.keep(cell, B::from_values(values))?;
        }
        for (cell, _) in grid.entries() {
            store.attribute_to(Author::FORWARD_CHECKING, cell);
            store.remove_from(&self.peers[cell], store[cell])?;
        }
        store.skip_forward_checking_of(grid.values());
        Ok(())
    }
}
