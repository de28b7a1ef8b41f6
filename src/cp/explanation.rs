//! Who made a removal or met a conflict, and why. Reasons are worked out only when someone asks, as in lazy
//! clause generation (Ohrimenko, Stuckey and Codish, "Propagation via Lazy Clause Generation", 2009).

use std::fmt;

use super::history::History;
use super::inference::Moment;
use super::words::{Author, each_word};
use super::{Engine, Inference, Reason};
use crate::util::bits::ValueSet;

/// Who made a removal, or met a conflict.
#[derive(Clone, Copy)]
pub struct Cause<'a> {
    name: &'a str,
    /// The scope is this list, or this cell, or this value.
    cells: &'a [u16],
    cell: Option<usize>,
    value: Option<u8>,
    source: Option<Source<'a>>,
}

/// All that is needed to work out a reason.
#[derive(Clone, Copy)]
struct Source<'a> {
    engine: &'a Engine,
    author: Author,
    scope: usize,
    /// The place of the removal on the trail, or the end of the trail for a conflict.
    position: usize,
}

impl<'a> Cause<'a> {
    /// A cause in a search that does not use the engine, and so has no reason to give.
    pub(crate) fn unexplained(name: &'a str, cells: &'a [u16]) -> Self {
        Self { name, cells, cell: None, value: None, source: None }
    }

    /// The name of the propagator. The engine's own steps are `clue`, `restriction` (a rule on one cell), `decision`,
    /// `forward-checking`, `shaving` and `nogood`.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The cells of the scope that was run. For forward checking, that is the fixed cell.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone + use<'a> {
        self.cells.iter().map(|&cell| usize::from(cell)).chain(self.cell)
    }

    /// The value that was looked at, for a propagator whose scopes are values.
    pub fn value(&self) -> Option<u8> {
        self.value
    }

    /// The earlier removals that were enough for it. Clues and decisions have no reason.
    pub fn reason(&self) -> Option<Reason> {
        let Source { engine, author, scope, position } = self.source?;
        let store = &engine.store;
        let is_conflict = position == store.changes();
        let emptied = engine.emptied_cell().filter(|_| is_conflict);
        let removal = match is_conflict {
            true => emptied.map(|cell| (cell, store.candidates(cell))),
            false => Some(store.change(position)).map(|change| (change.cell.into(), change.removed)),
        };
        if matches!(author, Author::CLUE | Author::DECISION) {
            return None;
        }
        let history = &each_word!(&store.words, store => History::of(store));
        let moment = Moment { store, history, position, granted: &|_| ValueSet::EMPTY };
        let (mut reason, ruled_out) = engine.explain(moment, author, scope, removal);
        // The removal is a conflict only because the cell had lost all its other values.
        let others = ValueSet::up_to(engine.value_count).without(ruled_out);
        reason.extend(emptied.map(|cell| (cell, others)).filter(|_| !others.is_empty()));
        Some(reason)
    }

    pub(super) fn is_forward_checking(&self) -> bool {
        self.source.is_some_and(|source| source.author == Author::FORWARD_CHECKING)
    }
}

impl fmt::Debug for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: Vec<_> = self.cells().collect();
        f.debug_struct("Cause").field("name", &self.name).field("cells", &cells).field("value", &self.value).finish()
    }
}

impl Engine {
    /// Asks the `author` for the reason of a `removal`, or of a conflict if there is none. With it come all the values
    /// that this reason rules out of the removal's cell.
    pub(super) fn explain(
        &self,
        moment: Moment<'_>,
        author: Author,
        scope: usize,
        removal: Option<(usize, ValueSet)>,
    ) -> (Reason, ValueSet) {
        let queue = self.posted.queues.get(usize::from(author.0));
        let inference = Inference {
            moment,
            scope,
            cells: queue.map_or(&[], |queue| queue.cells_of(scope)),
            value: queue.and_then(|queue| queue.value_of(scope)),
            removal,
            all_values: ValueSet::up_to(self.value_count),
            ruled_out: removal.map(|(_, values)| values).unwrap_or_default().into(),
        };
        let reason = match (queue, author) {
            (Some(queue), _) => queue.propagator.explain(&inference),
            (None, Author::RESTRICTION) => Reason::new(),
            (None, Author::FORWARD_CHECKING) => vec![(scope, inference.removed_from(scope))],
            (None, _) => inference.removed_from_grid(),
        };
        (reason, inference.ruled_out.get())
    }

    /// The cause of the change at `position` of the trail.
    pub(super) fn cause_of_change(&self, position: usize) -> Cause<'_> {
        let change = self.store.change(position);
        self.cause(change.author, change.scope as usize, position)
    }

    /// The cause of the conflict that has just been met.
    pub(super) fn cause_of_conflict(&self) -> Cause<'_> {
        let (author, scope) = each_word!(&self.store.words, store => (store.author, store.scope));
        self.cause(author, scope as usize, self.store.changes())
    }

    /// The cell that was to lose its last candidate, if that is the conflict that has just been met.
    pub(super) fn emptied_cell(&self) -> Option<usize> {
        each_word!(&self.store.words, store => store.emptied).map(usize::from)
    }

    fn cause(&self, author: Author, scope: usize, position: usize) -> Cause<'_> {
        let source = Some(Source { engine: self, author, scope, position });
        let named = |name| Cause { name, cells: &[], cell: None, value: None, source };
        match author {
            Author::CLUE => named("clue"),
            Author::DECISION => named("decision"),
            Author::NOGOOD => named("nogood"),
            Author::SHAVING => named("shaving"),
            Author::RESTRICTION => Cause { cell: Some(scope), ..named("restriction") },
            Author::FORWARD_CHECKING => Cause { cell: Some(scope), ..named("forward-checking") },
            Author(number) => {
                let queue = &self.posted.queues[usize::from(number)];
                Cause { cells: queue.cells_of(scope), value: queue.value_of(scope), ..named(queue.name) }
            }
        }
    }
}
