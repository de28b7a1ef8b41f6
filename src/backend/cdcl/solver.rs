//! The CDCL loop: decide, propagate, learn a clause from each conflict, and restart often.
//!
//! See Marques-Silva and Sakallah, "GRASP: A Search Algorithm for Propositional Satisfiability" (1999), and Eén and
//! Sörensson, "An Extensible SAT-solver" (2003).

use rand::RngExt;

use super::analysis::ConflictAnalysis;
use super::beliefs::BeliefPropagation;
use super::clauses::{ClauseDatabase, IRREDUNDANT};
use super::exactly_one::ExactlyOne;
use super::guide::Guide;
use super::trail::{Conflict, Literal, Reason, Trail, Truth};
use super::vsids::Vsids;
use crate::cp::{Restarts, Statistics};
use crate::util::budget::{Limit, Meter};
use crate::util::lists::Lists;
use crate::util::rng::{self, Rng};

/// The conflicts between two reductions of the clause database are this, times the square root of the number of
/// reductions so far.
const REDUCTION_INTERVAL: u64 = 500;

/// How a call of [`Cdcl::solve`] ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Satisfiable,
    Unsatisfiable,
    /// The fail limit was reached, which proves nothing.
    GaveUp,
}

/// An incremental SAT solver for clauses and exactly-one constraints.
pub(crate) struct Cdcl {
    trail: Trail,
    clauses: ClauseDatabase,
    /// How many literals of the trail have been propagated through the clauses.
    propagated: usize,
    vsids: Vsids,
    analysis: ConflictAnalysis,
    /// It is made at the first restart, which an easy puzzle never reaches.
    guide: Option<Guide>,
    /// The variables of the exactly-one constraints are the first so many.
    candidates: usize,
    /// Whether a rule has needed a clause of several literals.
    has_clauses: bool,
    has_solved: bool,
    is_refuted: bool,
    rng: Rng,
    /// The counts of conflicts at which to restart, and to reduce the clause database.
    restart_at: u64,
    reduce_at: u64,
    pub statistics: Statistics,
}

impl Cdcl {
    /// The first `candidates` variables are those of the `exactly_one` constraints. The rest occur only in clauses.
    pub fn new(variables: usize, candidates: usize, exactly_one: Lists<u32>, seed: u64) -> Self {
        let trail = Trail::new(variables, ExactlyOne::new(variables, exactly_one));
        let mut rng = rng::seeded(seed);
        let mut vsids = Vsids::new(variables);
        // A tiny random score breaks the first ties by the seed.
        for variable in 0..candidates {
            vsids.bump(variable, 1e-3 * rng.random::<f32>());
        }
        Self {
            trail,
            clauses: ClauseDatabase::new(variables),
            propagated: 0,
            vsids,
            analysis: ConflictAnalysis::new(variables),
            guide: None,
            candidates,
            has_clauses: false,
            has_solved: false,
            rng,
            is_refuted: false,
            restart_at: Restarts::Luby.cutoff(0),
            reduce_at: 2 * REDUCTION_INTERVAL,
            statistics: Statistics::default(),
        }
    }

    pub fn is_true(&self, variable: usize) -> bool {
        self.trail.truth(Literal::new(variable, true)) == Truth::True
    }

    /// Adds a clause that every solution from now on must satisfy.
    pub fn add_clause(&mut self, clause: &[varisat::Lit]) {
        self.backjump(0);
        let mut literals: Vec<_> =
            clause.iter().map(|literal| Literal::new(literal.index(), literal.is_positive())).collect();
        literals.retain(|&literal| self.trail.truth(literal) != Truth::False);
        literals.sort_unstable();
        literals.dedup();
        let is_satisfied = literals.iter().any(|&literal| self.trail.truth(literal) == Truth::True);
        if is_satisfied || literals.windows(2).any(|pair| pair[0] == !pair[1]) {
            return;
        }
        match literals[..] {
            [] => self.is_refuted = true,
            [unit] => self.trail.assign(unit, Reason::Decision),
            _ => {
                self.has_clauses |= !self.has_solved;
                self.clauses.add(&literals, IRREDUNDANT);
            }
        }
    }

    /// Looks for a solution, and gives up after `fail_limit` more conflicts.
    pub fn solve(&mut self, fail_limit: u64, meter: &mut Meter) -> Result<Verdict, Limit> {
        let give_up_at = self.statistics.failures.saturating_add(fail_limit);
        while !self.is_refuted {
            let before = self.trail.literals.len();
            let outcome = self.propagate();
            let assigned = self.trail.literals.len() - before + 1;
            self.statistics.propagations += assigned as u64;
            meter.tick(16 * assigned)?;
            match outcome {
                Err(_) if self.trail.level() == 0 => self.is_refuted = true,
                Err(_) if self.statistics.failures > give_up_at => return Ok(Verdict::GaveUp),
                Err(conflict) => self.learn(conflict),
                Ok(()) if self.trail.is_full() => {
                    self.has_solved = true;
                    self.guide.iter_mut().for_each(|guide| guide.lead_back_to(&self.trail));
                    return Ok(Verdict::Satisfiable);
                }
                Ok(()) if self.statistics.failures >= self.restart_at => self.restart(meter)?,
                Ok(()) => self.decide(meter)?,
            }
        }
        Ok(Verdict::Unsatisfiable)
    }

    /// Propagates to a fixpoint. Clauses go first: their reasons are shorter than those of exactly-one constraints,
    /// and so lead to better learned clauses.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&literal) = self.trail.literals.get(self.propagated) {
                self.propagated += 1;
                self.clauses.propagate(!literal, &mut self.trail)?;
            }
            self.trail.propagate_some_singles()?;
            if self.propagated == self.trail.literals.len() {
                return Ok(());
            }
        }
    }

    /// Learns a clause, jumps back to the level at which it is unit, and asserts its first literal.
    fn learn(&mut self, conflict: Conflict) {
        self.statistics.failures += 1;
        self.guide.iter_mut().for_each(Guide::stop_leading);
        self.analysis.analyse(conflict, &self.trail, &mut self.clauses);
        for &variable in &self.analysis.involved {
            self.vsids.bump(variable, 1.0);
        }
        self.vsids.decay();
        let level = self.analysis.learned.get(1).map_or(0, |&literal| self.trail.level_of(literal));
        self.backjump(level);
        let ConflictAnalysis { learned, lbd, .. } = &self.analysis;
        let reason = if learned.len() == 1 { Reason::Decision } else { self.clauses.add(learned, *lbd) };
        self.trail.assign(learned[0], reason);
    }

    fn restart(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        self.backjump(0);
        self.statistics.restarts += 1;
        self.restart_at = self.statistics.failures + Restarts::Luby.cutoff(self.statistics.restarts);
        if self.statistics.failures >= self.reduce_at {
            self.clauses.reduce(&self.trail);
            let interval = (REDUCTION_INTERVAL.pow(2) * u64::from(self.clauses.reductions)).isqrt();
            self.reduce_at = self.statistics.failures + interval;
        }
        let guide = self.guide.get_or_insert_with(|| {
            Guide::new(BeliefPropagation::new(self.candidates, &self.trail), self.has_clauses, &mut self.rng)
        });
        guide.take_turn(self.statistics.propagations, self.has_solved, &mut self.rng, meter)
    }

    /// A decision always makes its variable true: placing a value tells far more than ruling one out.
    fn decide(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let guided = match &mut self.guide {
            Some(guide) => guide.choose(&self.trail, &mut self.rng, meter)?,
            None => None,
        };
        let variable = guided.or_else(|| self.vsids.choose(&self.trail)).expect("every open variable is in the heap");
        self.statistics.nodes += 1;
        self.trail.decide(Literal::new(variable, true));
        Ok(())
    }

    fn backjump(&mut self, level: u32) {
        self.trail.undo_to(level, |literal| self.vsids.insert(literal.variable()));
        self.propagated = self.propagated.min(self.trail.literals.len());
    }
}
