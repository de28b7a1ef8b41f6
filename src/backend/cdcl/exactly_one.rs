//! Exactly-one constraints: the candidates of a cell, and the places of a value in a house. They are propagated by
//! counting, and never written out as clauses.

use std::ops::Range;

use crate::model::MAX_SIDE;
use crate::util::lists::Lists;

/// The low bits of a constraint's counter hold the number of its members that are not false. The high bits hold the
/// sum of those members, so that the last one left is read off with no search.
const COUNT_BITS: u32 = 10;
const COUNT_MASK: u32 = (1 << COUNT_BITS) - 1;
/// Added to the count once a member is true, so that the count cannot come down to 1 and look like a single.
const SATISFIED: u32 = COUNT_MASK / 2;
const _: () = assert!(MAX_SIDE.pow(3) >> (u32::BITS - COUNT_BITS) == 0 && 2 * MAX_SIDE < SATISFIED as usize);

pub(super) struct ExactlyOne {
    /// For each constraint, its variables.
    pub members: Lists<u32>,
    /// For each variable, its constraints, in chunks of four so that the loop over them unrolls. A variable with too
    /// few is padded with a dummy constraint that is always satisfied.
    memberships: Vec<[u32; 4]>,
    chunks_a_variable: usize,
    counters: Vec<u32>,
    /// From `head` to `tail`, the constraints that have come down to one member or none.
    queue: Vec<u32>,
    head: usize,
    tail: usize,
    /// For each variable that has ever been true, where its rivals lie in `rivals`.
    rival_ranges: Vec<Range<u32>>,
    rivals: Vec<u32>,
}

/// A constraint that has no true member, and at most one that is not false.
pub(super) enum Narrowed {
    Single { constraint: u32, variable: usize },
    Empty { constraint: u32 },
}

/// What a member that is not false adds to a counter.
fn contribution(variable: usize) -> u32 {
    (variable as u32) << COUNT_BITS | 1
}

/// What an assignment adds to the counters of its variable's constraints.
fn change(variable: usize, holds: bool) -> u32 {
    if holds { SATISFIED } else { contribution(variable).wrapping_neg() }
}

impl ExactlyOne {
    pub fn new(variables: usize, members: Lists<u32>) -> Self {
        let constraints_of = members.inverse(variables, |&variable| variable as usize);
        let chunks_a_variable = constraints_of.iter().map(|own| own.len().div_ceil(4)).max().unwrap_or(0);
        let add = |counter: u32, &member: &u32| counter.wrapping_add(contribution(member as usize));
        let mut counters: Vec<_> = members.iter().map(|members| members.iter().fold(0, add)).collect();

        let mut memberships = Vec::new();
        for own in constraints_of.iter() {
            let dummy = counters.len();
            if own.len() < 4 * chunks_a_variable {
                counters.push(SATISFIED);
            }
            let padded = |at: usize| *own.get(at).unwrap_or(&dummy) as u32;
            memberships.extend((0..chunks_a_variable).map(|chunk| [0, 1, 2, 3].map(|at| padded(4 * chunk + at))));
        }

        let is_narrowed = |&constraint: &u32| counters[constraint as usize] & COUNT_MASK <= 1;
        let mut queue: Vec<_> = (0..members.len() as u32).filter(is_narrowed).collect();
        let tail = queue.len();
        // A constraint is queued at most twice, and `assign` writes one place past the tail.
        queue.resize(2 * members.len() + 1, 0);
        Self {
            members,
            memberships,
            chunks_a_variable,
            counters,
            queue,
            head: 0,
            tail,
            rival_ranges: vec![0..0; variables],
            rivals: Vec::new(),
        }
    }

    /// Counts an assignment. Every constraint is written at the queue's tail, which moves on only past those that have
    /// narrowed: a branch here could not be predicted.
    #[inline(always)]
    pub fn assign(&mut self, variable: usize, holds: bool) {
        let change = change(variable, holds);
        let mut tail = self.tail;
        let (counters, queue) = (&mut self.counters[..], &mut self.queue[..]);
        for chunk in &self.memberships[variable * self.chunks_a_variable..][..self.chunks_a_variable] {
            for &constraint in chunk {
                let counter = &mut counters[constraint as usize];
                *counter = counter.wrapping_add(change);
                queue[tail] = constraint;
                tail += usize::from(*counter & COUNT_MASK <= 1);
            }
        }
        self.tail = tail;
    }

    #[inline(always)]
    pub fn unassign(&mut self, variable: usize, holds: bool) {
        let change = change(variable, holds);
        let counters = &mut self.counters[..];
        for chunk in &self.memberships[variable * self.chunks_a_variable..][..self.chunks_a_variable] {
            for &constraint in chunk {
                let counter = &mut counters[constraint as usize];
                *counter = counter.wrapping_sub(change);
            }
        }
    }

    /// For an open variable, the fewest other open members that one of its constraints has. One that is in no
    /// constraint has a single alternative, which is to be false.
    pub fn fewest_alternatives(&self, variable: usize) -> u32 {
        let counts = self.constraints_of(variable).map(|constraint| self.counters[constraint] & COUNT_MASK);
        counts.min().map_or(1, |count| count - 1)
    }

    fn constraints_of(&self, variable: usize) -> impl Iterator<Item = usize> {
        let chunks = &self.memberships[variable * self.chunks_a_variable..][..self.chunks_a_variable];
        let padded = chunks.as_flattened().iter().map(|&constraint| constraint as usize);
        padded.filter(|&constraint| constraint < self.members.len())
    }

    pub fn clear_queue(&mut self) {
        (self.head, self.tail) = (0, 0);
    }

    /// The next queued constraint that has not been satisfied since it was queued.
    #[inline(always)]
    pub fn next_narrowed(&mut self) -> Option<Narrowed> {
        while self.head < self.tail {
            let constraint = self.queue[self.head];
            self.head += 1;
            let counter = self.counters[constraint as usize];
            match counter & COUNT_MASK {
                0 => return Some(Narrowed::Empty { constraint }),
                1 => return Some(Narrowed::Single { constraint, variable: (counter >> COUNT_BITS) as usize }),
                _ => {}
            }
        }
        self.clear_queue();
        None
    }

    /// The other members of a variable's constraints. They are listed on first use, because the lists of all the
    /// variables would take gigabytes in a huge empty grid.
    #[inline(always)]
    pub fn rivals(&mut self, variable: usize) -> &[u32] {
        if self.rival_ranges[variable].is_empty() {
            self.list_rivals(variable);
        }
        let Range { start, end } = self.rival_ranges[variable];
        &self.rivals[start as usize..end as usize]
    }

    #[cold]
    fn list_rivals(&mut self, variable: usize) {
        let members = self.constraints_of(variable).flat_map(|constraint| &self.members[constraint]);
        let mut rivals: Vec<_> = members.copied().filter(|&rival| rival as usize != variable).collect();
        rivals.sort_unstable();
        rivals.dedup();
        self.rival_ranges[variable] = self.rivals.len() as u32..(self.rivals.len() + rivals.len()) as u32;
        self.rivals.extend(rivals);
    }
}
