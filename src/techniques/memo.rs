//! Notes of the searches that have found nothing. A hard step changes few houses and values, so most searches after it
//! would only repeat the last ones.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::sink::{Flow, Sink};

/// A search whose pattern lies in one group, or is of one value. What it can remove elsewhere only ever gets less.
#[derive(Clone, Copy)]
pub(super) enum Search {
    /// Those of a group, each with the size of its subsets.
    Naked(usize),
    Hidden(usize),
    DirectHidden(usize),
    /// Those of a value. The screen of strong links is noted once it has run, whatever it found.
    ScreenOfLinks,
    Nishio,
    Locked,
    DirectLocked,
    StrongLinks {
        length: usize,
        allows_groups: bool,
    },
    Fish {
        size: usize,
        has_fins: bool,
    },
}

impl Search {
    #[inline]
    fn bit(self) -> u32 {
        // Sizes and lengths run from 2 to at most 5. A group's searches and a value's are in different notes.
        1 << match self {
            Self::ScreenOfLinks => 0,
            Self::Nishio => 1,
            Self::Locked => 2,
            Self::DirectLocked => 3,
            Self::Naked(size) => size,
            Self::Hidden(size) => 8 + size,
            Self::DirectHidden(size) => 16 + size,
            Self::StrongLinks { length, allows_groups } => 2 * length + usize::from(allows_groups),
            Self::Fish { size, has_fins } => 16 + 2 * size + usize::from(has_fins),
        }
    }
}

/// Finders only read the grid, which may be shared between threads, so a note is an atomic.
#[derive(Default)]
pub(super) struct Memo(AtomicU32);

impl Memo {
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }

    #[inline]
    pub fn set(&self, note: u32) {
        self.0.store(note, Relaxed);
    }

    #[inline]
    pub fn has(&self, search: Search) -> bool {
        self.get() & search.bit() != 0
    }

    #[inline]
    pub fn add(&self, search: Search) {
        self.set(self.get() | search.bit());
    }

    /// Runs a search unless it is noted, and notes it if it offers no step.
    #[inline]
    pub fn unless_noted(&self, search: Search, sink: &mut Sink<'_>, run: impl FnOnce(&mut Sink<'_>) -> Flow) -> Flow {
        if !self.has(search) {
            let offers = sink.offers;
            run(sink)?;
            if sink.offers == offers {
                self.add(search);
            }
        }
        Ok(())
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}
