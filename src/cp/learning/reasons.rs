//! The reason of any removal on the trail, whoever made it.

use super::clauses::{Clauses, Literal};
use super::recheck::Rechecker;
use crate::cp::Engine;
use crate::cp::history::History;
use crate::cp::inference::Moment;
use crate::cp::words::{Author, Change, Mark, Word, WordStore};
use crate::util::bits::Bits;

/// A decision, and the state before it.
#[derive(Clone, Copy)]
pub(super) struct Level<B> {
    pub before: Mark,
    pub decision: Literal<B>,
    /// Whether this is the second branch of a decision whose first has been searched to its end.
    pub is_flipped: bool,
}

/// All that conflict analysis reads. A *position* is an index into the trail.
pub(super) struct Implications<'a, B> {
    pub engine: &'a Engine,
    pub history: &'a History,
    pub clauses: &'a mut Clauses<B>,
    pub levels: &'a [Level<B>],
    /// The candidates before the first decision.
    pub root: &'a [B],
    pub rechecker: &'a mut Rechecker,
}

impl<'a, B: Word> Implications<'a, B> {
    #[inline]
    pub fn store(&self) -> &'a WordStore<B> {
        B::peek(&self.engine.store)
    }

    #[inline]
    pub fn change(&self, position: usize) -> Change<B> {
        self.store().trail()[position]
    }

    /// The number of decisions up to a position.
    #[inline]
    pub fn level_at(&self, position: usize) -> usize {
        self.levels.partition_point(|level| level.before.trail <= position)
    }

    /// The position at which the cell lost the last of some values, all of which it has lost.
    #[inline]
    pub fn last_loss(&self, cell: usize, values: B) -> usize {
        let has_any = |&position: &usize| (self.change(position).removed & values).any();
        self.history.changes_of(cell).find(has_any).expect("a reason names only what had been lost")
    }

    /// Whether an author's reasons cost so little that they are worth asking for just to shorten a clause.
    #[inline]
    pub fn has_quick_reasons(&self, author: Author) -> bool {
        let (posted, number) = (&self.engine.posted, usize::from(author.0));
        matches!(author, Author::LEARNED | Author::FORWARD_CHECKING)
            || number < posted.cheap && !posted.queues[number].draws_the_search
    }

    /// Adds to `reason` the literals whose being false was enough for a `change`, and gives all the values that they rule
    /// out of its cell. A change that removes nothing stands for a conflict. The losses in `granted` cost nothing to name.
    #[inline]
    pub fn explain(&mut self, change: Change<B>, position: usize, granted: &[B], reason: &mut Vec<Literal<B>>) -> B {
        let scope = change.scope as usize;
        match change.author {
            Author::FORWARD_CHECKING => {
                reason.push(Literal { cell: scope as u16, values: !change.removed });
                change.removed
            }
            Author::LEARNED => {
                let mut ruled_out = B::NONE;
                for &literal in self.clauses.literals(scope) {
                    if literal.cell == change.cell { ruled_out = !literal.values } else { reason.push(literal) }
                }
                ruled_out
            }
            Author::LEARNED_FACT => change.removed,
            _ => self.ask_author(change, position, granted, reason),
        }
    }

    fn ask_author(&mut self, change: Change<B>, position: usize, granted: &[B], reason: &mut Vec<Literal<B>>) -> B {
        let (root, scope) = (self.root, change.scope as usize);
        let granted = &|cell: usize| (!root[cell] | granted.get(cell).copied().unwrap_or_default()).to_values();
        let moment = Moment { store: &self.engine.store, history: self.history, position, granted };
        let removal = change.removed.any().then(|| (change.cell.into(), change.removed.to_values()));
        let (own, ruled_out) = self.engine.explain(moment, change.author, scope, removal);
        if cfg!(debug_assertions) {
            let removal = removal.map(|(cell, _)| (cell, ruled_out));
            self.rechecker.check(self.engine, moment, change.author, scope, removal, &own);
        }
        reason
            .extend(own.into_iter().map(|(cell, lost)| Literal { cell: cell as u16, values: Bits::from_values(lost) }));
        B::from_values(ruled_out)
    }
}
