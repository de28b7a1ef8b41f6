//! Which lane has which part of which search.
//!
//! An idle lane steals a branch from a busy one. The lanes of one search form a chain, in the order in
//! which a lone lane would take their branches; the first is the *leader*. When a lane finishes, its
//! count of [`Work`] passes along the chain. So the leader's count is always that of a lone search, and
//! work on branches that a lone search would not have reached is never counted.

use std::ops::Add;
use std::time::Instant;

use super::node::Node;
use crate::util::bits::Bits;

/// The statistics of a search.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub sweeps: u64,
    pub guesses: u64,
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { sweeps: self.sweeps + other.sweeps, guesses: self.guesses + other.guesses }
    }
}

#[derive(Default)]
struct Lane {
    ticket: usize,
    /// Those from `oldest` up to `top` are the branches not yet taken.
    branches: Vec<Node>,
    oldest: usize,
    top: usize,
    /// Its neighbours in the chain.
    before: Option<usize>,
    after: Option<usize>,
    /// The value of [`Lanes::sweeps`] when it started. The sweeps since then are not in `work`.
    first_sweep: u64,
    work: Work,
    /// The work of finished lanes whose branches lay between this one's and the next one's.
    work_after: Work,
    /// The guesses up to the last solution.
    fruitful_guesses: u64,
    /// The last look at the clock before the puzzle was loaded.
    started: Option<Instant>,
}

pub(super) struct Lanes {
    lanes: Vec<Lane>,
    /// A bit for each lane that is searching.
    pub busy: u32,
    /// The same for those that have a branch to give away.
    have_branches: u32,
    /// The sweeps so far, each of which covers all the lanes.
    pub sweeps: u64,
}

impl Lanes {
    pub fn new(count: usize) -> Self {
        Self {
            lanes: std::iter::repeat_with(Lane::default).take(count).collect(),
            busy: 0,
            have_branches: 0,
            sweeps: 0,
        }
    }

    #[inline]
    pub fn idle(&self) -> u32 {
        u32::below(self.lanes.len()) & !self.busy
    }

    #[inline]
    pub fn ticket(&self, lane: usize) -> usize {
        self.lanes[lane].ticket
    }

    pub fn started(&self, lane: usize) -> Option<Instant> {
        self.lanes[lane].started
    }

    #[inline]
    pub fn leads(&self, lane: usize) -> bool {
        self.lanes[lane].before.is_none()
    }

    pub fn leader(&self, lane: usize) -> usize {
        std::iter::successors(Some(lane), |&lane| self.lanes[lane].before).last().unwrap_or(lane)
    }

    #[inline]
    pub fn is_alone(&self, lane: usize) -> bool {
        self.leads(lane) && self.lanes[lane].after.is_none()
    }

    /// The guesses since the last solution. Only the leader knows them, so any other lane says 0.
    #[inline]
    pub fn fruitless_guesses(&self, lane: usize) -> u64 {
        let Lane { work, fruitful_guesses, before, .. } = &self.lanes[lane];
        if before.is_none() { work.guesses - fruitful_guesses } else { 0 }
    }

    #[inline]
    pub fn note_solution(&mut self, lane: usize) {
        self.lanes[lane].fruitful_guesses = self.lanes[lane].work.guesses;
    }

    #[inline]
    pub fn start(&mut self, lane: usize, ticket: usize, started: Option<Instant>) {
        let own = &mut self.lanes[lane];
        let branches = std::mem::take(&mut own.branches);
        *own = Lane { ticket, branches, first_sweep: self.sweeps, started, ..Lane::default() };
        self.busy |= 1 << lane;
        self.have_branches &= !(1 << lane);
    }

    /// Keeps the branch that a guess does not take, and lends it.
    #[inline(always)]
    pub fn branch(&mut self, lane: usize, untaken: Node) -> &mut Node {
        self.have_branches |= 1 << lane;
        let Lane { branches, top, work, .. } = &mut self.lanes[lane];
        if *top == branches.len() {
            grow(branches);
        }
        work.guesses += 1;
        *top += 1;
        branches[*top - 1] = untaken;
        &mut branches[*top - 1]
    }

    #[inline(always)]
    pub fn next_branch(&mut self, lane: usize) -> Option<&Node> {
        let own = Some(&mut self.lanes[lane]).filter(|own| own.top > own.oldest)?;
        own.top -= 1;
        self.have_branches &= !(u32::from(own.top == own.oldest) << lane);
        Some(&own.branches[own.top])
    }

    /// Counts the guess that a lone search would make where this one could do without.
    #[inline]
    pub fn note_spared_guess(&mut self, lane: usize) {
        self.lanes[lane].work.guesses += 1;
    }

    /// Leaves the last sweeps out of the lane's count, as it only waited there with a solution.
    pub fn wait(&mut self, lane: usize, sweeps: u64) {
        self.lanes[lane].first_sweep += sweeps;
    }

    /// Gives an idle lane the oldest branch of the lane that has most, which is likely the largest.
    #[inline]
    pub fn take_over_branch(&mut self, idle: usize) -> Option<&Node> {
        let givers = (self.have_branches & self.busy).ones();
        let giver = givers.max_by_key(|&lane| self.lanes[lane].top - self.lanes[lane].oldest)?;
        let from = &mut self.lanes[giver];
        let given = from.oldest;
        from.oldest += 1;
        self.have_branches &= !(u32::from(from.top == from.oldest) << giver);
        let after = from.after.replace(idle);
        let work_after = std::mem::take(&mut from.work_after);
        self.start(idle, self.ticket(giver), self.started(giver));
        // The new lane joins the chain just behind the giver.
        let to = &mut self.lanes[idle];
        to.before = Some(giver);
        to.after = after;
        to.work_after = work_after;
        if let Some(after) = after {
            self.lanes[after].before = Some(idle);
        }
        Some(&self.lanes[giver].branches[given])
    }

    #[inline]
    fn work(&self, lane: usize) -> Work {
        self.lanes[lane].work + Work { sweeps: self.sweeps - self.lanes[lane].first_sweep, guesses: 0 }
    }

    /// Frees a lane that has no branch left, while others go on with its search.
    pub fn leave(&mut self, lane: usize) {
        let Lane { before, after, work_after, fruitful_guesses, .. } = self.lanes[lane];
        let work = self.work(lane) + work_after;
        self.busy &= !(1 << lane);
        if let Some(before) = before.map(|before| &mut self.lanes[before]) {
            before.after = after;
            before.work_after = before.work_after + work;
        }
        if let Some(after) = after.map(|after| &mut self.lanes[after]) {
            after.before = before;
            if before.is_none() {
                // The next lane is the leader now.
                after.work = after.work + work;
                after.fruitful_guesses = fruitful_guesses;
            }
        }
    }

    /// Frees the leading lane and all behind it.
    #[inline]
    pub fn end_search(&mut self, leader: usize) -> Work {
        let lanes = std::iter::successors(Some(leader), |&lane| self.lanes[lane].after);
        self.busy = lanes.fold(self.busy, |busy, lane| busy & !(1 << lane));
        self.work(leader)
    }

    /// Adds the work of the finished lanes behind this one. It is for the last lane of a search, once
    /// that has no branch left: a lone search would by now have done all that work.
    #[inline]
    pub fn close(&mut self, lane: usize) {
        let lane = &mut self.lanes[lane];
        lane.work = lane.work + std::mem::take(&mut lane.work_after);
    }
}

#[cold]
fn grow(branches: &mut Vec<Node>) {
    branches.resize((2 * branches.len()).max(4), Node::EMPTY);
}
