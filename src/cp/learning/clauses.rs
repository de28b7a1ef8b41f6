//! The learned clauses, propagated by two watched literals (Moskewicz and others, "Chaff", 2001), and reduced by their
//! literal block distance, or LBD (Audemard and Simon, "Predicting Learnt Clauses Quality", 2009).
//!
//! A watched literal is filed under one of its values, and is looked at when that value goes. One that allows all values
//! but one is filed apart, and is looked at only when its cell is fixed to that one.

use std::ops::Range;

use crate::cp::Conflict;
use crate::cp::words::{Author, WordStore};
use crate::util::bits::Bits;
use crate::util::sorting;

/// Stands for the LBD of a clause that must never be dropped.
pub(super) const PERMANENT: u32 = 0;
/// When clauses are ranked, this is added to the LBD for each reduction since the last use.
const IDLE_PENALTY: u32 = 3;

/// The cell takes one of the values. It is false once the cell has lost them all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Literal<B> {
    pub cell: u16,
    pub values: B,
}

impl<B: Bits> Literal<B> {
    #[inline]
    fn left(self, store: &WordStore<B>) -> B {
        store[self.cell.into()] & self.values
    }

    #[inline]
    fn is_true(self, store: &WordStore<B>) -> bool {
        !(store[self.cell.into()] & !self.values).any()
    }
}

#[derive(Clone, Copy)]
struct Watch<B> {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal<B>,
    /// Those of the watched literal.
    values: B,
    clause: u32,
}

#[derive(Clone, Copy, Default)]
struct Header {
    start: u32,
    /// It is 0 for a number that is free.
    length: u32,
    lbd: u32,
    /// The number of reductions that there had been when conflict analysis last used the clause.
    last_used: u32,
}

impl Header {
    #[inline]
    fn span(self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

/// No clause has two literals on one cell. The first two of each are watched.
#[derive(Default)]
pub(super) struct Clauses<B> {
    literals: Vec<Literal<B>>,
    /// By a clause's number, which it keeps while it lives.
    headers: Vec<Header>,
    free_numbers: Vec<u32>,
    /// See [`Clauses::list_for`]. It is empty until there is a clause.
    watches: Vec<Vec<Watch<B>>>,
    value_count: usize,
    /// The candidates when the search began.
    domains: Vec<B>,
    /// How much of the trail has been read.
    read: usize,
    /// The calls of [`Clauses::propagate`], and for each cell the last one that saw it fixed.
    calls: u64,
    seen_fixed_in: Vec<u64>,
    reductions: u32,
}

impl<B: Bits> Clauses<B> {
    pub fn new(store: &WordStore<B>, value_count: usize) -> Self {
        Self { value_count, domains: store.cells().to_vec(), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.headers.len() - self.free_numbers.len()
    }

    #[inline]
    pub fn literals(&self, clause: usize) -> &[Literal<B>] {
        &self.literals[self.headers[clause].span()]
    }

    pub fn note_use(&mut self, clause: usize) {
        self.headers[clause].last_used = self.reductions;
    }

    /// The list in which to watch a literal, which has the values `left`. Each cell has a list for the loss of each value,
    /// and then one for being fixed to each.
    #[inline]
    fn list_for(&self, literal: Literal<B>, left: B) -> usize {
        let (cell, count) = (usize::from(literal.cell), self.value_count);
        let (domain, first) = (self.domains[cell], 2 * count * cell);
        match domain & !literal.values {
            excluded if !excluded.several() => first + count + excluded.lowest(),
            // Of a bound's values, the extreme one tends to go last.
            _ if literal.values.has(domain.highest()) => first + left.highest(),
            _ => first + left.lowest(),
        }
    }

    /// Adds a clause of two or more literals, of which only the first is not false, and gives its number. Of the rest, the
    /// second became false last, by losing the values `last_lost`.
    pub fn add(&mut self, literals: &[Literal<B>], last_lost: B, lbd: u32, store: &WordStore<B>) -> usize {
        if self.watches.is_empty() {
            self.watches.resize(2 * self.value_count * self.domains.len(), Vec::new());
            self.seen_fixed_in.resize(self.domains.len(), 0);
            self.read = store.trail().len();
        }
        let clause = self.free_numbers.pop().unwrap_or_else(|| {
            self.headers.push(Header::default());
            self.headers.len() as u32 - 1
        });
        let (start, length) = (self.literals.len() as u32, literals.len() as u32);
        self.headers[clause as usize] = Header { start, length, lbd, last_used: self.reductions };
        self.literals.extend_from_slice(literals);
        for (own, blocker, left) in [(0, 1, literals[0].left(store)), (1, 0, last_lost)] {
            let list = self.list_for(literals[own], left);
            self.watches[list].push(Watch { blocker: literals[blocker], values: literals[own].values, clause });
        }
        clause as usize
    }

    pub fn rest_at(&mut self, position: usize) {
        self.read = position;
    }

    /// Runs the clauses to their own fixpoint.
    #[inline]
    pub fn propagate(&mut self, store: &mut WordStore<B>) -> Result<(), Conflict> {
        if self.watches.is_empty() {
            return Ok(());
        }
        self.calls += 1;
        while let Some(&change) = store.trail().get(self.read) {
            self.read += 1;
            let cell = usize::from(change.cell);
            let first = 2 * self.value_count * cell;
            for value in change.removed.ones() {
                if !self.watches[first + value].is_empty() {
                    self.visit(first + value, change.cell, store)?;
                }
            }
            if !store[cell].several() && std::mem::replace(&mut self.seen_fixed_in[cell], self.calls) != self.calls {
                self.visit(first + self.value_count + store[cell].lowest(), change.cell, store)?;
            }
        }
        Ok(())
    }

    /// Looks at the clauses in one list of a cell.
    fn visit(&mut self, list: usize, cell: u16, store: &mut WordStore<B>) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[list]);
        let candidates = store[cell.into()];
        // The watches that stay in this list are moved to the front as it is read.
        let (mut read, mut kept, mut outcome) = (0, 0, Ok(()));
        while let Some(&watch) = watches.get(read) {
            read += 1;
            watches[kept] = watch;
            kept += 1;
            if watch.blocker.is_true(store) {
                continue;
            }
            if (candidates & watch.values).any() {
                let next = self.list_for(Literal { cell, values: watch.values }, candidates & watch.values);
                self.watches[next].push(watch);
                kept -= 1;
                continue;
            }
            let literals = &mut self.literals[self.headers[watch.clause as usize].span()];
            let own = usize::from(literals[1].cell == cell);
            let other = literals[1 - own];
            watches[kept - 1].blocker = other;
            if other.is_true(store) {
                continue;
            }
            if let Some(at) = literals[2..].iter().position(|literal| literal.left(store).any()) {
                let found = literals[2 + at];
                if found.is_true(store) {
                    watches[kept - 1].blocker = found;
                } else {
                    literals.swap(own, 2 + at);
                    let next = self.list_for(found, found.left(store));
                    self.watches[next].push(Watch { blocker: other, values: found.values, clause: watch.clause });
                    kept -= 1;
                }
                continue;
            }
            store.attribute_to(Author::LEARNED, watch.clause as usize);
            outcome = store.keep(other.cell.into(), other.values);
            if outcome.is_err() {
                break;
            }
        }
        watches.drain(kept..read);
        self.watches[list] = watches;
        outcome
    }

    /// Drops the worse half of the clauses that are neither permanent nor the reason of a removal.
    pub fn reduce(&mut self, store: &WordStore<B>) {
        let mut is_reason = vec![false; self.headers.len()];
        for change in store.trail().iter().filter(|change| change.author == Author::LEARNED) {
            is_reason[change.scope as usize] = true;
        }
        let mut ranked = Vec::new();
        for (clause, header) in self.headers.iter().enumerate() {
            if header.length > 0 && header.lbd != PERMANENT && !is_reason[clause] {
                let idle = self.reductions - header.last_used;
                ranked.push((header.lbd + IDLE_PENALTY * idle, header.length, clause));
            }
        }
        sorting::sort(&mut ranked);
        for &(.., clause) in &ranked[ranked.len() / 2..] {
            self.headers[clause].length = 0;
            self.free_numbers.push(clause as u32);
        }
        for list in &mut self.watches {
            list.retain(|watch| self.headers[watch.clause as usize].length > 0);
        }
        let mut literals = Vec::with_capacity(self.literals.len());
        for header in self.headers.iter_mut().filter(|header| header.length > 0) {
            let start = literals.len() as u32;
            literals.extend_from_slice(&self.literals[header.span()]);
            header.start = start;
        }
        self.literals = literals;
        self.reductions += 1;
    }
}
