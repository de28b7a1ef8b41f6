//! The clause database: propagation by two watched literals, and reduction by literal block distance (LBD).
//!
//! - Watched literals: Moskewicz and others, "Chaff: Engineering an Efficient SAT Solver" (2001).
//! - The circular search for a watch: Gent, "Optimal Implementation of Watched Literals and More General Techniques"
//!   (2013).
//! - LBD: Audemard and Simon, "Predicting Learnt Clauses Quality in Modern SAT Solvers" (2009).

use super::trail::{Conflict, Literal, Reason, Trail, Truth};

/// The number of words before a clause's literals. The next four constants are their offsets.
const HEADER: usize = 4;
const LENGTH: usize = 0;
const LBD: usize = 1;
/// The number of reductions that there had been when conflict analysis last used the clause.
const LAST_USED: usize = 2;
/// Where the last search for a new watch ended.
const CURSOR: usize = 3;

/// Stands for the LBD of a clause that was not learned, so that it is never dropped.
pub(super) const IRREDUNDANT: u32 = 0;
/// Clauses up to this LBD are always kept.
const CORE_LBD: u32 = 2;
/// Clauses up to this LBD are kept if they have been used since the last reduction.
const MIDDLE_LBD: u32 = 6;
/// When clauses are ranked, this is added to the LBD for each reduction since the last use.
const IDLE_PENALTY: u32 = 3;
/// In a watch, stands for a clause of two literals. It is not stored: its other literal is the blocker.
const BINARY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    clause: u32,
}

pub(super) struct ClauseDatabase {
    /// Each clause's header and literals, end to end. A clause is known by where it starts.
    words: Vec<u32>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
    pub reductions: u32,
}

impl ClauseDatabase {
    pub fn new(variables: usize) -> Self {
        Self { words: Vec::new(), watches: vec![Vec::new(); 2 * variables], reductions: 0 }
    }

    /// Watches the first two literals, and gives the clause as the reason for the first.
    pub fn add(&mut self, literals: &[Literal], lbd: u32) -> Reason {
        self.add_last_used(literals, lbd, self.reductions)
    }

    fn add_last_used(&mut self, literals: &[Literal], lbd: u32, last_used: u32) -> Reason {
        let clause = if literals.len() == 2 { BINARY } else { self.words.len() as u32 };
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], clause });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], clause });
        if clause == BINARY {
            return Reason::Binary(literals[1]);
        }
        self.words.extend([literals.len() as u32, lbd, last_used, 2]);
        self.words.extend(literals.iter().map(|literal| literal.0));
        Reason::Clause(clause)
    }

    #[inline]
    fn header(&self, clause: u32, offset: usize) -> u32 {
        self.words[clause as usize + offset]
    }

    #[inline]
    fn literals(&self, clause: u32) -> impl Iterator<Item = Literal> + Clone {
        let start = clause as usize + HEADER;
        self.words[start..start + self.header(clause, LENGTH) as usize].iter().map(|&word| Literal(word))
    }

    /// Whether `accepts` is true of every variable in a reason, apart from the `explained` one.
    #[inline]
    pub fn all_causes(
        &self,
        reason: Reason,
        explained: usize,
        trail: &Trail,
        mut accepts: impl FnMut(usize) -> bool,
    ) -> bool {
        let mut accepts = |variable: usize| variable == explained || accepts(variable);
        match reason {
            Reason::Decision => true,
            Reason::Binary(other) => accepts(other.variable()),
            Reason::ExactlyOne(constraint) => {
                trail.exactly_one.members[constraint as usize].iter().all(|&member| accepts(member as usize))
            }
            Reason::Clause(clause) => self.literals(clause).all(|literal| accepts(literal.variable())),
        }
    }

    pub fn note_use(&mut self, clause: u32) {
        self.words[clause as usize + LAST_USED] = self.reductions;
    }

    /// Unit propagation through the clauses that watch a literal which has just become false.
    #[inline]
    pub fn propagate(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        // The watches that stay on this literal are moved to the front as the list is read.
        let (mut read, mut kept) = (0, 0);
        let mut outcome = Ok(());
        while let Some(&watch) = watches.get(read) {
            read += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.truth(watch.blocker) == Truth::True {
                continue;
            }
            let (implied, reason) = if watch.clause == BINARY {
                (watch.blocker, Reason::Binary(falsified))
            } else {
                let (header, rest) = self.words[watch.clause as usize..].split_at_mut(HEADER);
                let literals = &mut rest[..header[LENGTH] as usize];
                // The first two are watched, and one of them is `falsified`. This picks the other without a branch.
                let other = Literal(literals[0] ^ literals[1] ^ falsified.0);
                watches[kept - 1].blocker = other;
                if trail.truth(other) == Truth::True {
                    continue;
                }
                if let Some(at) = find_watch(literals, header[CURSOR] as usize, trail) {
                    let found = Literal(literals[at]);
                    header[CURSOR] = at as u32;
                    if trail.truth(found) == Truth::True {
                        watches[kept - 1].blocker = found;
                    } else {
                        (literals[0], literals[1], literals[at]) = (other.0, found.0, falsified.0);
                        self.watches[found.index()].push(Watch { blocker: other, clause: watch.clause });
                        kept -= 1;
                    }
                    continue;
                }
                (literals[0], literals[1]) = (other.0, falsified.0);
                (other, Reason::Clause(watch.clause))
            };
            if trail.truth(implied) == Truth::False {
                outcome = Err(Conflict { implied: Some(implied), reason });
                break;
            }
            trail.assign(implied, reason);
        }
        watches.drain(kept..read);
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// The clauses of three or more literals.
    fn stored(&self) -> impl Iterator<Item = u32> {
        let next = |&clause: &usize| Some(clause + HEADER + *self.words.get(clause)? as usize);
        std::iter::successors(Some(0), next).take_while(|&clause| clause < self.words.len()).map(|clause| clause as u32)
    }

    /// The clauses that outlast a reduction, shortest first: those of low LBD, and the best two fifths of the rest.
    fn survivors(&self) -> Vec<u32> {
        let idle = |clause: u32| self.reductions - self.header(clause, LAST_USED);
        let is_protected = |&clause: &u32| {
            let lbd = self.header(clause, LBD);
            lbd <= CORE_LBD || (lbd <= MIDDLE_LBD && idle(clause) == 0)
        };
        let rank =
            |&clause: &u32| (self.header(clause, LBD) + IDLE_PENALTY * idle(clause), self.header(clause, LENGTH));
        let mut survivors: Vec<_> = self.stored().filter(|clause| !is_protected(clause)).collect();
        survivors.sort_by_key(rank);
        survivors.truncate(survivors.len() * 2 / 5);
        survivors.extend(self.stored().filter(is_protected));
        survivors.sort_by_key(|&clause| self.header(clause, LENGTH));
        survivors
    }

    /// Reduces the database: drops the worse learned clauses, the satisfied clauses, and the false literals. The trail
    /// must be at level 0, and fully propagated.
    pub fn reduce(&mut self, trail: &Trail) {
        let mut watches = std::mem::take(&mut self.watches);
        for list in &mut watches {
            list.retain(|watch| watch.clause == BINARY && trail.truth(watch.blocker) == Truth::Open);
        }
        let mut reduced =
            Self { words: Vec::with_capacity(self.words.len()), watches, reductions: self.reductions + 1 };
        let mut open = Vec::new();
        for clause in self.survivors() {
            if self.literals(clause).all(|literal| trail.truth(literal) != Truth::True) {
                open.clear();
                open.extend(self.literals(clause).filter(|&literal| trail.truth(literal) == Truth::Open));
                reduced.add_last_used(&open, self.header(clause, LBD), self.header(clause, LAST_USED));
            }
        }
        *self = reduced;
    }
}

/// An unwatched literal that is not false. The search starts at `cursor`, and wraps round.
#[inline(always)]
fn find_watch(literals: &[u32], cursor: usize, trail: &Trail) -> Option<usize> {
    let is_not_false = |&word: &u32| trail.truth(Literal(word)) != Truth::False;
    let later = literals[cursor..].iter().position(is_not_false).map(|at| cursor + at);
    later.or_else(|| literals[2..cursor].iter().position(is_not_false).map(|at| 2 + at))
}
