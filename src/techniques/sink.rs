//! Where finders put their steps: it keeps the first, the easiest, or all.

use super::{CandidateGrid, Step, Technique};
use crate::util::budget::{Limit, Meter};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// For a finder that goes from easier to harder.
    First,
    Easiest,
    /// For a finder that goes from easier to harder: the steps that are as easy as its first, or as one already taken.
    Round,
    All,
}

/// Why a finder need not go on.
pub(super) enum Stop {
    Enough,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// What is wanted of a search for steps.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// Whether the evidence and the words may be left out.
    pub is_bare: bool,
    /// The rating of the hardest step already taken, in tenths.
    pub hardest: u16,
}

impl Wish {
    pub const EXPLAINED: Self = Self { is_bare: false, hardest: 0 };
}

pub(super) type Flow<T = ()> = Result<T, Stop>;

/// How hard a step is. A lower rating wins, then a shorter chain, and then the step that achieves more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    tenths: u16,
    tie_break: isize,
}

impl Cost {
    /// More than any step achieves.
    pub const MOST_GAIN: usize = 1 << 19;

    pub fn rated(tenths: u16) -> Self {
        Self::new(tenths, 0, 0)
    }

    /// `gain` is what the step achieves, in candidates removed.
    pub fn new(tenths: u16, chain_length: usize, gain: usize) -> Self {
        Self { tenths, tie_break: (2 * Self::MOST_GAIN * chain_length) as isize - gain as isize }
    }
}

/// A step is offered as a closure, so that its evidence and words are put together only if it is kept.
pub(super) struct Sink<'a> {
    grid: &'a CandidateGrid,
    keep: Keep,
    pub wish: Wish,
    /// What a bare step is called.
    family: Technique,
    pub meter: &'a mut Meter,
    best: Cost,
    pub steps: Vec<Step>,
    /// How many steps it has been offered, kept or not.
    pub offers: usize,
}

impl<'a> Sink<'a> {
    pub fn new(grid: &'a CandidateGrid, family: Technique, keep: Keep, wish: Wish, meter: &'a mut Meter) -> Self {
        Self { grid, keep, wish, family, meter, best: Cost::rated(u16::MAX), steps: Vec::new(), offers: 0 }
    }

    /// Whether only the easiest step is kept.
    pub fn keeps_easiest(&self) -> bool {
        self.keep == Keep::Easiest
    }

    #[inline]
    pub fn tick(&mut self, work: usize) -> Flow {
        self.meter.tick(work).map_err(Stop::Limit)
    }

    /// Whether a step of this cost would be kept.
    #[inline]
    pub fn wants(&self, cost: Cost) -> bool {
        cost < self.best
    }

    /// `moves` writes the conclusion into the step.
    fn add(&mut self, cost: Cost, step: impl FnOnce() -> Step, moves: impl FnOnce(&mut Step)) -> Flow {
        self.offers += 1;
        if self.wants(cost) {
            match self.keep {
                Keep::First | Keep::Easiest => {
                    self.best = cost;
                    self.steps.clear();
                }
                Keep::Round => self.best = self.best.min(Cost::rated(cost.tenths.max(self.wish.hardest) + 1)),
                Keep::All => {}
            }
            let is_bare = self.wish.is_bare && cost.tenths <= self.wish.hardest;
            let mut step = if is_bare { Step::new(self.family, String::new()) } else { step() };
            step.tenths = cost.tenths;
            moves(&mut step);
            self.steps.push(step);
        }
        if self.keep == Keep::First { Err(Stop::Enough) } else { Ok(()) }
    }

    /// Offers a step that places a candidate.
    pub fn place(&mut self, cost: Cost, placed: (usize, usize), step: impl FnOnce() -> Step) -> Flow {
        let grid = self.grid;
        self.add(cost, step, |step| step.placements = grid.named([placed]))
    }

    /// Offers a step that removes candidates, unless there are none to remove.
    pub fn remove(
        &mut self,
        tenths: u16,
        removed: impl IntoIterator<Item = (usize, usize)>,
        step: impl FnOnce() -> Step,
    ) -> Flow {
        self.remove_by_chain(tenths, 0, removed, step)
    }

    /// As [`Self::remove`], for a step that has a chain.
    pub fn remove_by_chain(
        &mut self,
        tenths: u16,
        chain_length: usize,
        candidates: impl IntoIterator<Item = (usize, usize)>,
        step: impl FnOnce() -> Step,
    ) -> Flow {
        // `for_each` runs nested iterators as plain loops, where `collect` would not.
        let mut removed = Vec::new();
        candidates.into_iter().for_each(|candidate| removed.push(candidate));
        if removed.is_empty() {
            return Ok(());
        }
        removed.sort_unstable();
        removed.dedup();
        let grid = self.grid;
        self.add(Cost::new(tenths, chain_length, removed.len()), step, |step| step.eliminations = grid.named(removed))
    }
}
