//! Conflict analysis: the clause of the first unique implication point (first UIP), minimised and then shrunk.
//!
//! - First UIP: Zhang, Madigan, Moskewicz and Malik, "Efficient Conflict Driven Learning in a Boolean Satisfiability
//!   Solver" (2001).
//! - Minimising: Sörensson and Biere, "Minimizing Learned Clauses" (2009).
//! - Shrinking: Fleury and Biere, "Efficient All-UIP Learned Clause Minimization" (2021).

use super::clauses::ClauseDatabase;
use super::trail::{Conflict, Literal, Reason, Trail};

/// How far back minimising follows the reasons of a literal.
const MOST_DEPTH: usize = 30;

/// How a variable stands to the clause that is being learned.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unseen,
    /// It is in the clause, or its value follows from those that are.
    Implied,
    NotImplied,
}

/// The last clause learned, and working space. A *position* is an index into the trail.
#[derive(Default)]
pub(super) struct ConflictAnalysis {
    /// Its literals are all false. The first is of the conflict's level, and the second of the next highest.
    pub learned: Vec<Literal>,
    /// The variables met on the way to the first UIP, which VSIDS bumps.
    pub involved: Vec<usize>,
    /// The literal block distance (LBD): the number of decision levels in the clause.
    pub lbd: u32,
    /// By variable.
    statuses: Vec<Status>,
    /// The variables that minimising and shrinking gave a status.
    visited: Vec<usize>,
    /// The positions of the clause's literals from before the conflict's level.
    positions: Vec<u32>,
    /// For each level, the least of those positions.
    earliest: Vec<u32>,
    /// The positions that shrinking has yet to resolve, rising.
    frontier: Vec<u32>,
}

impl ConflictAnalysis {
    pub fn new(variables: usize) -> Self {
        Self { statuses: vec![Status::Unseen; variables], ..Self::default() }
    }

    pub fn analyse(&mut self, conflict: Conflict, trail: &Trail, clauses: &mut ClauseDatabase) {
        self.learned.clear();
        self.involved.clear();
        self.positions.clear();
        let uip = self.resolve_to_first_uip(conflict, trail, clauses);
        self.learned.push(!uip);

        let literal_at = |position: u32| trail.literals[position as usize];
        let level_at = |position: u32| trail.level_of(literal_at(position));
        let mut positions = std::mem::take(&mut self.positions);
        positions.sort_unstable();
        self.earliest.clear();
        self.earliest.resize(trail.level() as usize, u32::MAX);
        for &position in positions.iter().rev() {
            self.earliest[level_at(position) as usize] = position;
        }
        positions.retain(|&position| !self.is_redundant(literal_at(position).variable(), trail, clauses, 0));

        self.lbd = 1;
        for block in positions.chunk_by(|&a, &b| level_at(a) == level_at(b)).rev() {
            let block_uip = self.shrink(block, trail, clauses);
            let kept = block_uip.as_ref().map_or(block, std::slice::from_ref);
            self.learned.extend(kept.iter().map(|&position| !literal_at(position)));
            self.lbd += 1;
        }
        self.positions = positions;
        self.involved.iter().chain(&self.visited).for_each(|&variable| self.statuses[variable] = Status::Unseen);
        self.visited.clear();
    }

    /// Replaces the literals of the conflict's level by their causes, latest first, until one is left.
    fn resolve_to_first_uip(&mut self, conflict: Conflict, trail: &Trail, clauses: &mut ClauseDatabase) -> Literal {
        let mut reason = conflict.reason;
        let mut unresolved = conflict.implied.map_or(0, |literal| self.involve(literal.variable(), trail));
        let mut backwards = trail.literals.iter().rev();
        loop {
            if let Reason::Clause(clause) = reason {
                clauses.note_use(clause);
            }
            clauses.all_causes(reason, usize::MAX, trail, |cause| {
                unresolved += self.involve(cause, trail);
                true
            });
            let is_involved = |literal: &&Literal| self.statuses[literal.variable()] == Status::Implied;
            let &latest = backwards.find(is_involved).expect("a level has a decision");
            unresolved -= 1;
            if unresolved == 0 {
                return latest;
            }
            reason = trail.assignments[latest.variable()].reason;
        }
    }

    /// Takes a variable into the clause. Gives 1 if it is new and of the conflict's level, and otherwise 0.
    #[inline]
    fn involve(&mut self, variable: usize, trail: &Trail) -> usize {
        let assignment = &trail.assignments[variable];
        if assignment.level == 0 || self.statuses[variable] == Status::Implied {
            return 0;
        }
        self.statuses[variable] = Status::Implied;
        self.involved.push(variable);
        if assignment.level < trail.level() {
            self.positions.push(assignment.position);
        }
        usize::from(assignment.level == trail.level())
    }

    /// Whether the clause's other literals imply this variable's value. They cannot if it is the earliest of its level.
    fn is_redundant(&mut self, variable: usize, trail: &Trail, clauses: &ClauseDatabase, depth: usize) -> bool {
        let assignment = trail.assignments[variable];
        let can_follow = depth < MOST_DEPTH && assignment.position > self.earliest[assignment.level as usize];
        let is_implied = |cause| self.is_implied(cause, trail, clauses, depth + 1);
        can_follow && clauses.all_causes(assignment.reason, variable, trail, is_implied)
    }

    #[inline]
    fn is_implied(&mut self, variable: usize, trail: &Trail, clauses: &ClauseDatabase, depth: usize) -> bool {
        if self.statuses[variable] == Status::Unseen {
            let is_implied =
                trail.assignments[variable].level == 0 || self.is_redundant(variable, trail, clauses, depth);
            self.statuses[variable] = if is_implied { Status::Implied } else { Status::NotImplied };
            self.visited.push(variable);
        }
        self.statuses[variable] == Status::Implied
    }

    /// Clause shrinking: the position of one literal that can replace the `block` of all those of a level, without
    /// bringing in any other. There often is one, because a placed value rules out many candidates.
    fn shrink(&mut self, block: &[u32], trail: &Trail, clauses: &ClauseDatabase) -> Option<u32> {
        self.frontier.clear();
        self.frontier.extend(block);
        while self.frontier.len() > 1 {
            let variable = trail.literals[self.frontier.pop()? as usize].variable();
            let latest = trail.assignments[variable];
            let is_covered = |cause: usize| {
                let assignment = trail.assignments[cause];
                if assignment.level != latest.level {
                    return self.is_implied(cause, trail, clauses, 0);
                }
                if let Err(at) = self.frontier.binary_search(&assignment.position) {
                    self.frontier.insert(at, assignment.position);
                }
                true
            };
            if !clauses.all_causes(latest.reason, variable, trail, is_covered) {
                return None;
            }
        }
        self.frontier.pop()
    }
}
