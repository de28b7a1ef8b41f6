//! Conflict analysis: removals are replaced by their reasons, latest first, until only one cell has any from the last
//! level. That is the first unique implication point (first UIP) of Zhang, Madigan, Moskewicz and Malik, "Efficient
//! Conflict Driven Learning in a Boolean Satisfiability Solver" (2001).

use fixedbitset::FixedBitSet;

use super::clauses::Literal;
use super::minimising::Minimiser;
use super::reasons::Implications;
use super::vsids::Vsids;
use crate::cp::words::{Author, Change, Word};

/// What a conflict has taught.
#[derive(Default)]
pub(super) struct Learned<B> {
    /// All are false, and they are in the order that they became so, latest first. With none, there is no solution.
    pub literals: Vec<Literal<B>>,
    /// The levels at which the first and the second became false.
    pub level: usize,
    pub asserting_level: usize,
    /// The values by whose loss the second became false.
    pub last_lost: B,
    /// The literal block distance: the number of levels among the literals.
    pub lbd: u32,
}

#[derive(Default)]
pub(super) struct ConflictAnalysis<B> {
    pub learned: Learned<B>,
    /// The clause so far: for each cell, the values of its literal.
    clause: Vec<B>,
    /// The position at which each of those literals became false, as a set and by cell.
    positions: FixedBitSet,
    position_of: Vec<u32>,
    minimiser: Minimiser<B>,
    /// Working space.
    reason: Vec<Literal<B>>,
}

impl<B: Word> ConflictAnalysis<B> {
    pub fn new(cells: usize) -> Self {
        Self { clause: vec![B::NONE; cells], position_of: vec![0; cells], ..Self::default() }
    }

    /// Learns from the conflict that has just been met.
    pub fn analyse(&mut self, graph: &mut Implications<'_, B>, vsids: &mut Vsids) {
        let (store, end) = (graph.store(), graph.store().trail().len());
        self.positions.grow(end);
        let (cell, removed) = store.emptied.map_or((0, B::NONE), |cell| (cell, store[cell.into()]));
        if removed.any() {
            // The removal is a conflict only because the cell had lost all its other values.
            self.include(Literal { cell, values: !removed }, graph, vsids);
        }
        self.resolve(Change { cell, author: store.author, scope: store.scope, removed }, end, graph, vsids);
        while let Some(position) = self.positions.maximum() {
            self.positions.remove(position);
            let level_start = graph.levels[graph.level_at(position) - 1].before.trail;
            let is_uip = self.positions.maximum().is_none_or(|other| other < level_start);
            self.positions.insert(position);
            if is_uip {
                break;
            }
            let change = graph.change(position);
            let removed = change.removed & self.clause[usize::from(change.cell)];
            self.resolve(Change { removed, ..change }, position, graph, vsids);
        }
        self.conclude(graph, true);
    }

    /// Learns that the decisions so far are not all to be taken again.
    pub fn forbid_decisions(&mut self, graph: &mut Implications<'_, B>, vsids: &mut Vsids) {
        self.positions.grow(graph.store().trail().len());
        for level in graph.levels {
            self.include(Literal { values: !level.decision.values, ..level.decision }, graph, vsids);
        }
        self.conclude(graph, false);
    }

    pub fn forget_reasons_from(&mut self, position: usize) {
        self.minimiser.forget_reasons_from(position);
    }

    /// Replaces a removal by its reason.
    fn resolve(&mut self, change: Change<B>, position: usize, graph: &mut Implications<'_, B>, vsids: &mut Vsids) {
        if change.author == Author::LEARNED {
            graph.clauses.note_use(change.scope as usize);
        }
        let mut reason = std::mem::take(&mut self.reason);
        let ruled_out = graph.explain(change, position, &self.clause, &mut reason);
        let cell = usize::from(change.cell);
        if (self.clause[cell] & ruled_out).any() {
            self.positions.remove(self.position_of[cell] as usize);
            self.clause[cell] &= !ruled_out;
            if self.clause[cell].any() {
                self.place(cell, graph.last_loss(cell, self.clause[cell]));
            }
        }
        reason.drain(..).for_each(|literal| self.include(literal, graph, vsids));
        self.reason = reason;
    }

    #[inline]
    fn include(&mut self, literal: Literal<B>, graph: &Implications<'_, B>, vsids: &mut Vsids) {
        let cell = usize::from(literal.cell);
        let (known, values) = (self.clause[cell], literal.values & graph.root[cell]);
        if !(values & !known).any() {
            return;
        }
        vsids.bump(cell, values);
        if known.any() {
            self.positions.remove(self.position_of[cell] as usize);
        }
        self.clause[cell] |= values;
        self.place(cell, graph.last_loss(cell, self.clause[cell]));
    }

    #[inline]
    fn place(&mut self, cell: usize, position: usize) {
        self.position_of[cell] = position as u32;
        self.positions.insert(position);
    }

    /// Moves the clause to `learned`.
    fn conclude(&mut self, graph: &mut Implications<'_, B>, minimises: bool) {
        let literals = &mut self.learned.literals;
        literals.clear();
        literals.extend(self.positions.ones().rev().map(|position| {
            let cell = graph.change(position).cell;
            Literal { cell, values: self.clause[usize::from(cell)] }
        }));
        if minimises {
            self.minimiser.minimise(literals, &self.clause, graph);
        }
        self.positions.clear();
        for literal in literals.iter() {
            self.clause[usize::from(literal.cell)] = B::NONE;
            if literal.values.any() {
                self.positions.insert(graph.last_loss(literal.cell.into(), literal.values));
            }
        }
        literals.iter().for_each(|literal| self.clause[usize::from(literal.cell)] = literal.values);
        literals.clear();

        let learned = &mut self.learned;
        (learned.level, learned.asserting_level, learned.lbd) = (0, 0, 0);
        let mut last_level = 0;
        for position in self.positions.ones().rev() {
            let (Change { cell, removed, .. }, level) = (graph.change(position), graph.level_at(position));
            let values = std::mem::take(&mut self.clause[usize::from(cell)]);
            match learned.literals.len() {
                0 => learned.level = level,
                1 => (learned.asserting_level, learned.last_lost) = (level, removed & values),
                _ => {}
            }
            learned.literals.push(Literal { cell, values });
            learned.lbd += u32::from(std::mem::replace(&mut last_level, level) != level);
        }
        self.positions.clear();
    }
}
