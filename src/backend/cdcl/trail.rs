//! The literals that are true so far, in order, each with its level and its reason.

use std::ops::Not;

use super::exactly_one::{ExactlyOne, Narrowed};

/// The singles that are placed before the clauses get another turn.
const SINGLES_AT_ONCE: usize = 4;

/// Twice a variable, plus 1 if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub u32);

impl Literal {
    pub fn new(variable: usize, holds: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!holds))
    }

    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    pub fn holds(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was chosen, or at level 0 it is a unit clause.
    Decision,
    /// The other literal of a binary clause is false. Two members of an exactly-one constraint count as such a clause.
    Binary(Literal),
    /// Every other member of this exactly-one constraint is false.
    ExactlyOne(u32),
    /// Every other literal of this clause is false.
    Clause(u32),
}

/// A clause or an exactly-one constraint whose literals are all false.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    /// The false literal that a clause would have made true. A binary reason names only the other one.
    pub implied: Option<Literal>,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Truth {
    Open,
    True,
    False,
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub level: u32,
    /// Its index in the trail.
    pub position: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    /// By literal.
    truths: Vec<Truth>,
    /// By variable.
    pub assignments: Vec<Assignment>,
    pub literals: Vec<Literal>,
    /// The position of each decision.
    decisions: Vec<usize>,
    pub exactly_one: ExactlyOne,
    /// Working space.
    open_rivals: Vec<u32>,
}

impl Trail {
    pub fn new(variables: usize, exactly_one: ExactlyOne) -> Self {
        Self {
            truths: vec![Truth::Open; 2 * variables],
            assignments: vec![Assignment { level: 0, position: 0, reason: Reason::Decision }; variables],
            literals: Vec::with_capacity(variables),
            decisions: Vec::new(),
            exactly_one,
            open_rivals: vec![0; variables],
        }
    }

    #[inline]
    pub fn truth(&self, literal: Literal) -> Truth {
        self.truths[literal.index()]
    }

    #[inline]
    pub fn is_open(&self, variable: usize) -> bool {
        self.truths[2 * variable] == Truth::Open
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> u32 {
        self.assignments[literal.variable()].level
    }

    #[inline(always)]
    fn record(&mut self, literal: Literal, reason: Reason) {
        self.truths[literal.index()] = Truth::True;
        self.truths[(!literal).index()] = Truth::False;
        let position = self.literals.len() as u32;
        self.assignments[literal.variable()] = Assignment { level: self.level(), position, reason };
        self.literals.push(literal);
        self.exactly_one.assign(literal.variable(), literal.holds());
    }

    /// Makes a literal true. The rivals of a true variable become false at once, so an open one has no true rival.
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.record(literal, reason);
        if literal.holds() {
            let (open_rivals, truths) = (&mut self.open_rivals[..], &self.truths[..]);
            // Every rival is written, and only the open ones are counted: a branch here could not be predicted.
            let mut count = 0;
            for &rival in self.exactly_one.rivals(literal.variable()) {
                open_rivals[count] = rival;
                count += usize::from(truths[2 * rival as usize] == Truth::Open);
            }
            for at in 0..count {
                self.record(Literal::new(self.open_rivals[at] as usize, false), Reason::Binary(!literal));
            }
        }
    }

    /// Makes true the last member of the next few exactly-one constraints that have only one left.
    #[inline]
    pub fn propagate_some_singles(&mut self) -> Result<(), Conflict> {
        for _ in 0..SINGLES_AT_ONCE {
            match self.exactly_one.next_narrowed() {
                Some(Narrowed::Single { constraint, variable }) => {
                    self.assign(Literal::new(variable, true), Reason::ExactlyOne(constraint));
                }
                Some(Narrowed::Empty { constraint }) => {
                    return Err(Conflict { implied: None, reason: Reason::ExactlyOne(constraint) });
                }
                None => break,
            }
        }
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.literals.len() == self.assignments.len()
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.assign(literal, Reason::Decision);
    }

    /// Takes back every literal above a level, and passes each to `undone`.
    #[inline]
    pub fn undo_to(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let Some(&start) = self.decisions.get(level as usize) else { return };
        for literal in self.literals.drain(start..) {
            self.truths[literal.index()] = Truth::Open;
            self.truths[(!literal).index()] = Truth::Open;
            self.exactly_one.unassign(literal.variable(), literal.holds());
            undone(literal);
        }
        self.exactly_one.clear_queue();
        self.decisions.truncate(level as usize);
    }
}
