//! The inside of a [`Store`]: a machine word of candidates for each cell, and a trail to undo changes.
//!
//! The word is the narrowest that holds every value, so a 9x9 does not pay for a 100x100.

use super::{Conflict, Store};
use crate::util::bits::Bits;

/// Evaluates `$body` with `$word` as the narrowest [`Bits`] type that holds `$side` values.
macro_rules! with_word {
    ($side:expr, $word:ident => $body:expr) => {
        match $side {
            ..=32 => {
                type $word = u32;
                $body
            }
            33..=64 => {
                type $word = u64;
                $body
            }
            _ => {
                type $word = u128;
                $body
            }
        }
    };
}
pub(crate) use with_word;

/// Evaluates `$body` with `$store` as the [`WordStore`] inside `$words`, whatever its word.
macro_rules! each_word {
    ($words:expr, $store:ident => $body:expr) => {
        match $words {
            $crate::cp::words::Words::Narrow($store) => $body,
            $crate::cp::words::Words::Medium($store) => $body,
            $crate::cp::words::Words::Wide($store) => $body,
        }
    };
}
pub(super) use each_word;

/// The fixed layout puts each field at one place in all three, so most matches on this compile to nothing.
#[repr(C)]
pub(super) enum Words {
    Narrow(WordStore<u32>),
    Medium(WordStore<u64>),
    Wide(WordStore<u128>),
}

/// A word that a store can be made of. A built-in propagator is compiled for each, and works on the bits.
pub(super) trait Word: Bits {
    fn wrap(store: WordStore<Self>) -> Words;
    fn view(store: &mut Store) -> &mut WordStore<Self>;
    fn peek(store: &Store) -> &WordStore<Self>;
}

macro_rules! impl_word {
    ($($word:ty => $variant:ident),*) => {$(
        impl Word for $word {
            fn wrap(store: WordStore<Self>) -> Words {
                Words::$variant(store)
            }

            #[inline]
            fn view(store: &mut Store) -> &mut WordStore<Self> {
                match &mut store.words {
                    Words::$variant(store) => store,
                    _ => unreachable!("a store and its propagators are built for one word"),
                }
            }

            #[inline]
            fn peek(store: &Store) -> &WordStore<Self> {
                match &store.words {
                    Words::$variant(store) => store,
                    _ => unreachable!("a store and its propagators are built for one word"),
                }
            }
        }
    )*};
}
impl_word!(u32 => Narrow, u64 => Medium, u128 => Wide);

/// Who makes a change: one of the engine's propagators, or a step of the engine itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Author(pub u16);

impl Author {
    pub const CLUE: Self = Self(u16::MAX);
    /// A rule on a single cell.
    pub const RESTRICTION: Self = Self(u16::MAX - 1);
    pub const DECISION: Self = Self(u16::MAX - 2);
    /// Its scope is the number of the fixed cell.
    pub const FORWARD_CHECKING: Self = Self(u16::MAX - 3);
    pub const SHAVING: Self = Self(u16::MAX - 4);
    /// Its scope is the number of the clause.
    pub const LEARNED: Self = Self(u16::MAX - 5);
    /// A learned clause of one literal, which is not stored.
    pub const LEARNED_FACT: Self = Self(u16::MAX - 6);
    /// What was refuted before a restart.
    pub const NOGOOD: Self = Self(u16::MAX - 7);
}

/// One removal of candidates from one cell, with who made it, and in which of their scopes.
#[derive(Clone, Copy)]
pub(super) struct Change<B> {
    pub cell: u16,
    pub author: Author,
    pub scope: u32,
    pub removed: B,
}

/// A state to return to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub trail: usize,
    open: usize,
}

/// Bit `v - 1` of a cell is set while value `v` is a candidate. No cell is ever left empty.
#[repr(C)]
pub(super) struct WordStore<B> {
    cells: Vec<B>,
    trail: Vec<Change<B>>,
    /// Fixed cells whose values have not yet been removed from their peers.
    newly_fixed: Vec<u16>,
    open: usize,
    /// Who is at work. After a conflict, that is who met it.
    pub author: Author,
    pub scope: u32,
    /// The cell whose last candidate was to go, if that caused the conflict.
    pub emptied: Option<u16>,
}

impl<B: Bits> WordStore<B> {
    pub fn new(cells: usize) -> Self {
        Self {
            cells: vec![B::NONE; cells],
            trail: Vec::with_capacity(4 * cells),
            newly_fixed: Vec::with_capacity(cells),
            open: 0,
            author: Author::CLUE,
            scope: 0,
            emptied: None,
        }
    }

    /// Starts again from the candidates that `fill` writes. Forward checking is left out for the cells
    /// that have a value in `clues`, as the caller sees to those.
    pub fn reset(&mut self, fill: impl FnOnce(&mut [B]), clues: &[u8]) -> Result<(), Conflict> {
        fill(&mut self.cells);
        self.trail.clear();
        self.newly_fixed.clear();
        self.open = 0;
        self.emptied = None;
        self.attribute_to(Author::CLUE, 0);
        for (cell, (&candidates, &clue)) in self.cells.iter().zip(clues).enumerate() {
            self.open += usize::from(candidates.several());
            if !candidates.several() & (clue == 0) {
                self.newly_fixed.push(cell as u16);
            }
        }
        if self.cells.contains(&B::NONE) { Err(Conflict) } else { Ok(()) }
    }

    /// Spares forward checking the cells that have a value in `clues`.
    pub fn skip_forward_checking_of(&mut self, clues: &[u8]) {
        self.newly_fixed.retain(|&cell| clues[usize::from(cell)] == 0);
    }

    /// Says who makes the changes from now on.
    #[inline]
    pub fn attribute_to(&mut self, author: Author, scope: usize) {
        self.author = author;
        self.scope = scope as u32;
    }

    #[inline]
    pub fn cells(&self) -> &[B] {
        &self.cells
    }

    #[inline]
    pub fn is_complete(&self) -> bool {
        self.open == 0
    }

    /// The cells with several candidates, from `first` to the end and then from the start.
    #[inline]
    pub fn open_cells(&self, first: usize) -> impl Iterator<Item = usize> {
        (first..self.cells.len()).chain(0..first).filter(|&cell| self.cells[cell].several())
    }

    /// Removes every candidate of `cell` that is not in `allowed`.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, allowed: B) -> Result<(), Conflict> {
        let removed = self.cells[cell] & !allowed;
        if removed.any() { self.take(cell, removed) } else { Ok(()) }
    }

    /// Removes `values` from each of `cells`.
    #[inline]
    pub fn remove_from(&mut self, cells: &[u16], values: B) -> Result<(), Conflict> {
        for chunk in cells.chunks(64) {
            // Finding the holders first keeps an unpredictable branch out of the long loop.
            let holds = |cell: u16| u64::from((self.cells[usize::from(cell)] & values).any());
            let holders = chunk.iter().rev().fold(0u64, |found, &cell| found << 1 | holds(cell));
            for at in holders.ones() {
                let cell = usize::from(chunk[at]);
                self.take(cell, self.cells[cell] & values)?;
            }
        }
        Ok(())
    }

    /// `removed` is not empty, and all of it is still in the cell. Forward checking cannot afford it as a call.
    #[inline(always)]
    fn take(&mut self, cell: usize, removed: B) -> Result<(), Conflict> {
        let left = self.cells[cell] ^ removed;
        if !left.several() {
            if !left.any() {
                self.emptied = Some(cell as u16);
                return Err(Conflict);
            }
            self.newly_fixed.push(cell as u16);
            self.open -= 1;
        }
        self.cells[cell] = left;
        self.trail.push(Change { cell: cell as u16, author: self.author, scope: self.scope, removed });
        Ok(())
    }

    #[inline]
    pub fn next_newly_fixed(&mut self) -> Option<usize> {
        self.newly_fixed.pop().map(usize::from)
    }

    #[inline]
    pub fn trail(&self) -> &[Change<B>] {
        &self.trail
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), open: self.open }
    }

    pub fn undo(&mut self, mark: Mark) {
        for change in self.trail.drain(mark.trail..) {
            self.cells[usize::from(change.cell)] |= change.removed;
        }
        self.newly_fixed.clear();
        self.open = mark.open;
        self.emptied = None;
    }
}

impl<B> std::ops::Index<usize> for WordStore<B> {
    type Output = B;

    #[inline]
    fn index(&self, cell: usize) -> &B {
        &self.cells[cell]
    }
}
