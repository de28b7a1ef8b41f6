//! The search: decide, propagate, learn a clause from each conflict and jump back, and restart now and then.
//!
//! Each of the first solutions is forbidden by a clause. After those the search flips its last decision instead, and never
//! jumps back past a flipped one, so any number of solutions takes no more memory (Gebser, Kaufmann, Neumann and Schaub,
//! "Conflict-Driven Answer Set Enumeration", 2007).

use std::ops::ControlFlow;
use std::sync::Arc;

use super::analysis::{ConflictAnalysis, Learned};
use super::clauses::{Clauses, Literal, PERMANENT};
use super::reasons::{Implications, Level};
use super::recheck::Rechecker;
use super::vsids::Vsids;
use crate::cp::history::History;
use crate::cp::words::{Author, Word, with_word};
use crate::cp::{Engine, Halt, Restarts, Scheme, Statistics, Stop};
use crate::model::{Givens, Grid};
use crate::puzzle::Rules;
use crate::util::budget::Meter;
use crate::util::rng;

/// The solutions that are forbidden by clauses.
const MOST_BLOCKED: u64 = 16;
/// The clauses that are kept at first, and how many more after each reduction. The limit must grow, or the search might
/// learn and forget the same clauses for ever.
const FIRST_MOST_CLAUSES: usize = if cfg!(test) { 4 } else { 2000 };
const MORE_CLAUSES: usize = if cfg!(test) { 1 } else { 50 };

/// The failures before the next restart. The unit tests restart and forget far sooner, so that small puzzles do both.
fn run_length(restarts: u64) -> u64 {
    Restarts::Luby.cutoff(restarts) / if cfg!(test) { 50 } else { 1 }
}

type Found<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

pub(crate) struct LearningSearcher {
    engine: Engine,
    rechecker: Rechecker,
    /// The failures in a row without a solution after which the search gives up.
    fail_limit: u64,
    statistics: Statistics,
}

impl LearningSearcher {
    pub fn new(rules: &Arc<Rules>, scheme: Scheme, fail_limit: u64) -> Self {
        let (engine, rechecker) = (Engine::new(rules, scheme), Rechecker::new(rules.clone(), scheme));
        Self { engine, rechecker, fail_limit, statistics: Statistics::default() }
    }

    /// The work of the last run.
    pub fn statistics(&self) -> Statistics {
        Statistics { propagations: self.engine.propagations, ..self.statistics }
    }

    /// Passes each solution to `found`, once. `Continue` means that there are no more.
    pub fn run(
        &mut self,
        givens: &Givens,
        seed: u64,
        meter: &mut Meter,
        found: Found,
    ) -> Result<ControlFlow<()>, Stop> {
        self.statistics = Statistics::default();
        self.rechecker.start();
        match self.engine.load(givens, meter) {
            Err(Halt::Limit(limit)) => Err(limit.into()),
            Err(Halt::Conflict) => {
                self.statistics.failures += 1;
                Ok(ControlFlow::Continue(()))
            }
            Ok(()) if self.engine.is_solved() => Ok(found(&self.engine.store.grid())),
            Ok(()) => with_word!(self.engine.value_count, B => Descent::<B>::new(self, seed).run(meter, found)),
        }
    }
}

/// The state of one run.
struct Descent<'a, B> {
    searcher: &'a mut LearningSearcher,
    history: History,
    clauses: Clauses<B>,
    analysis: ConflictAnalysis<B>,
    vsids: Vsids,
    levels: Vec<Level<B>>,
    /// The level of the last flipped decision, or 0.
    floor: usize,
    /// The candidates before the first decision.
    root: Vec<B>,
    solutions: u64,
    /// The counts of failures at which to restart, and past which to give up.
    restart_at: u64,
    give_up_at: u64,
    /// Past this number the clauses are reduced.
    most_clauses: usize,
}

/// Says that the search has nowhere left to go.
struct Exhausted;

impl<'a, B: Word> Descent<'a, B> {
    fn new(searcher: &'a mut LearningSearcher, seed: u64) -> Self {
        let (engine, store) = (&searcher.engine, B::peek(&searcher.engine.store));
        Self {
            history: History::of(store),
            clauses: Clauses::new(store, engine.value_count),
            analysis: ConflictAnalysis::new(store.cells().len()),
            vsids: Vsids::new(engine, &mut rng::seeded(seed)),
            levels: Vec::new(),
            floor: 0,
            root: store.cells().to_vec(),
            solutions: 0,
            restart_at: run_length(0),
            give_up_at: searcher.fail_limit,
            most_clauses: FIRST_MOST_CLAUSES,
            searcher,
        }
    }

    fn run(&mut self, meter: &mut Meter, found: Found) -> Result<ControlFlow<()>, Stop> {
        loop {
            let (engine, statistics) = (&mut self.searcher.engine, &mut self.searcher.statistics);
            meter.tick(engine.store.cells() + self.clauses.len() / 8)?;
            let step = match engine.propagate_with(|store| self.clauses.propagate(B::view(store)), meter) {
                Err(Halt::Limit(limit)) => return Err(limit.into()),
                Err(Halt::Conflict) if statistics.failures > self.give_up_at => return Err(Stop::GaveUp),
                Err(Halt::Conflict) => {
                    statistics.failures += 1;
                    self.learn_from_conflict()
                }
                Ok(()) if engine.is_solved() => {
                    if found(&engine.store.grid()).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                    self.leave_solution()
                }
                Ok(()) => {
                    self.descend();
                    Ok(())
                }
            };
            if let Err(Exhausted) = step {
                return Ok(ControlFlow::Continue(()));
            }
        }
    }

    /// Takes the next decision, after any restart that is due.
    fn descend(&mut self) {
        let statistics = &mut self.searcher.statistics;
        statistics.nodes += 1;
        if statistics.failures >= self.restart_at {
            statistics.restarts += 1;
            self.restart_at = statistics.failures + run_length(statistics.restarts);
            self.backjump(self.floor);
        }
        let store = B::peek(&self.searcher.engine.store);
        if self.levels.is_empty() {
            self.root.copy_from_slice(store.cells());
        }
        if self.clauses.len() > self.most_clauses {
            self.clauses.reduce(store);
            self.most_clauses = self.most_clauses.max(self.clauses.len() * 4 / 3) + MORE_CLAUSES;
        }
        self.open_level(self.vsids.choose(store), false);
    }

    fn open_level(&mut self, decision: Literal<B>, is_flipped: bool) {
        let store = B::view(&mut self.searcher.engine.store);
        self.levels.push(Level { before: store.mark(), decision, is_flipped });
        store.attribute_to(Author::DECISION, 0);
        store.keep(decision.cell.into(), decision.values).expect("a decision splits the candidates");
    }

    fn backjump(&mut self, level: usize) {
        let Some(&Level { before, .. }) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        self.history.truncate(before.trail);
        self.analysis.forget_reasons_from(before.trail);
        self.clauses.rest_at(before.trail);
        self.searcher.engine.undo(before);
    }

    fn with_graph(&mut self, analyse: fn(&mut ConflictAnalysis<B>, &mut Implications<'_, B>, &mut Vsids)) {
        let LearningSearcher { engine, rechecker, .. } = &mut *self.searcher;
        self.history.catch_up(B::peek(&engine.store));
        let Self { history, clauses, levels, root, .. } = self;
        let graph = &mut Implications { engine, history, clauses, levels, root, rechecker };
        analyse(&mut self.analysis, graph, &mut self.vsids);
    }

    fn learn_from_conflict(&mut self) -> Result<(), Exhausted> {
        if self.levels.len() == self.floor {
            return self.flip(self.floor);
        }
        self.with_graph(ConflictAnalysis::analyse);
        self.vsids.decay();
        self.assert_learned(self.analysis.learned.lbd)
    }

    fn leave_solution(&mut self) -> Result<(), Exhausted> {
        self.give_up_at = self.searcher.statistics.failures.saturating_add(self.searcher.fail_limit);
        self.solutions += 1;
        if self.solutions > MOST_BLOCKED || self.levels.is_empty() {
            return self.flip(self.levels.len());
        }
        self.with_graph(ConflictAnalysis::forbid_decisions);
        self.assert_learned(PERMANENT)
    }

    /// Jumps back to the level at which the clause just learned first prunes, and lets it.
    fn assert_learned(&mut self, lbd: u32) -> Result<(), Exhausted> {
        let Learned { level, asserting_level, last_lost, .. } = self.analysis.learned;
        if level <= self.floor {
            return self.flip(level);
        }
        self.backjump(asserting_level.max(self.floor));
        let (store, literals) = (B::view(&mut self.searcher.engine.store), &self.analysis.learned.literals);
        match literals.len() {
            1 => store.attribute_to(Author::LEARNED_FACT, 0),
            _ => store.attribute_to(Author::LEARNED, self.clauses.add(literals, last_lost, lbd, store)),
        }
        store.keep(literals[0].cell.into(), literals[0].values).expect("its values were lost at a higher level");
        Ok(())
    }

    /// Leaves a level at which no new solution is left, for the other branch of the last decision that still has one.
    fn flip(&mut self, level: usize) -> Result<(), Exhausted> {
        let last = self.levels[..level].iter().rposition(|level| !level.is_flipped).ok_or(Exhausted)?;
        let decision = self.levels[last].decision;
        self.backjump(last);
        self.open_level(Literal { values: !decision.values, ..decision }, true);
        self.floor = last + 1;
        Ok(())
    }
}
