//! A learned clause loses the removals that follow from its others (Sörensson and Biere, "Minimizing Learned Clauses",
//! 2009).

use std::ops::Range;

use super::clauses::Literal;
use super::reasons::Implications;
use crate::cp::words::Word;

/// How far back the reasons of a removal are followed.
const MOST_DEPTH: usize = 20;
/// Past this many literals, the reasons that were kept are dropped.
const MOST_KEPT_LITERALS: usize = 1 << 16;

#[derive(Clone, Default)]
struct Removal<B> {
    /// Where its reason lies among those kept, and the values that this rules out. They are none until it is asked for.
    reason: Range<u32>,
    ruled_out: B,
    /// The number of the clause for which `is_implied` was worked out.
    judged_for: u64,
    is_implied: bool,
}

#[derive(Default)]
pub(super) struct Minimiser<B> {
    /// By position. Removals at low levels outlast many conflicts, so their reasons are kept.
    removals: Vec<Removal<B>>,
    reasons: Vec<Literal<B>>,
    clauses_seen: u64,
    /// For each level, the first position at which the clause in hand has a removal.
    earliest: Vec<usize>,
}

impl<B: Word> Minimiser<B> {
    pub fn forget_reasons_from(&mut self, position: usize) {
        self.removals.truncate(position);
    }

    /// Takes values out of each of the `literals` but the first, perhaps all. `clause` has the same literals by cell.
    pub fn minimise(&mut self, literals: &mut [Literal<B>], clause: &[B], graph: &mut Implications<'_, B>) {
        if self.reasons.len() > MOST_KEPT_LITERALS {
            self.reasons.clear();
            self.removals.clear();
        }
        self.removals.resize(graph.store().trail().len(), Removal::default());
        self.clauses_seen += 1;
        self.earliest.clear();
        self.earliest.resize(graph.levels.len() + 1, usize::MAX);
        let (history, trail) = (graph.history, graph.store().trail());
        let losses = |literal: Literal<B>| {
            history.changes_of(literal.cell.into()).filter(move |&at| (trail[at].removed & literal.values).any())
        };
        for position in literals.iter().flat_map(|&literal| losses(literal)) {
            let earliest = &mut self.earliest[graph.level_at(position)];
            *earliest = position.min(*earliest);
        }
        for literal in literals.iter_mut().skip(1) {
            // Only its latest removals are worth losing: they bring the literal down to an earlier level.
            for position in losses(*literal).take_while(|&position| self.is_implied(position, clause, graph, 0)) {
                literal.values &= !trail[position].removed;
            }
        }
    }

    /// Whether the change at a position follows from earlier removals of the clause.
    fn is_implied(&mut self, position: usize, clause: &[B], graph: &mut Implications<'_, B>, depth: usize) -> bool {
        if self.removals[position].judged_for == self.clauses_seen {
            return self.removals[position].is_implied;
        }
        let change = graph.change(position);
        let can_follow = depth < MOST_DEPTH
            && graph.has_quick_reasons(change.author)
            && position > self.earliest[graph.level_at(position)];
        if can_follow && !self.removals[position].ruled_out.any() {
            let start = self.reasons.len() as u32;
            self.removals[position].ruled_out = graph.explain(change, position, &[], &mut self.reasons);
            self.removals[position].reason = start..self.reasons.len() as u32;
        }
        let is_implied = can_follow
            && self.removals[position]
                .reason
                .clone()
                .all(|at| self.is_falsified(self.reasons[at as usize], clause, graph, depth));
        (self.removals[position].judged_for, self.removals[position].is_implied) = (self.clauses_seen, is_implied);
        is_implied
    }

    /// Whether the clause's removals make a literal false.
    #[inline]
    fn is_falsified(
        &mut self,
        literal: Literal<B>,
        clause: &[B],
        graph: &mut Implications<'_, B>,
        depth: usize,
    ) -> bool {
        let cell = usize::from(literal.cell);
        let mut rest = literal.values & graph.root[cell] & !clause[cell];
        while rest.any() {
            let position = graph.last_loss(cell, rest);
            if !self.is_implied(position, clause, graph, depth + 1) {
                return false;
            }
            rest &= !self.removals[position].ruled_out;
        }
        true
    }
}
