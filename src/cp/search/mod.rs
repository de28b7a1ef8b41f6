//! Search with propagation at every node and binary branching: try a decision, then refute it.

mod nogoods;
mod reporting;
mod restarts;
mod strategy;

use std::ops::ControlFlow;
use std::sync::Arc;

use rand::RngExt;

use super::words::Mark;
use super::{Brancher, Decision, Engine, Event, Node, Observer, Probe, Scheme, branchers};
use crate::model::{Givens, Grid};
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::{Limit, Meter};
use crate::util::rng::{self, Rng};
use nogoods::Nogoods;
use reporting::Reporter;
pub(crate) use restarts::Restarts;
pub(crate) use strategy::{Exploration, Statistics, Strategy, ValueOrder};

/// Why a search ended with part of its tree unseen, though its caller wanted more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Limit(Limit),
    /// It reached its fail limit, or an observer ended it.
    GaveUp,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(crate) enum SearchError {
    Stopped(Stop),
    /// The brancher's decision does not split the candidates of an open cell.
    BadDecision(Decision),
}

impl<S: Into<Stop>> From<S> for SearchError {
    fn from(stop: S) -> Self {
        Self::Stopped(stop.into())
    }
}

/// Where a node lies in the tree.
#[derive(Clone, Copy, Default)]
struct Place {
    depth: usize,
    /// The right branches on the path to it.
    discrepancies: usize,
}

/// A decision whose right branch is still to be tried.
struct ChoicePoint {
    before: Mark,
    decision: Decision,
    place: Place,
}

/// What changes in the course of one run, beside the store and the path.
struct Progress {
    place: Place,
    /// The numbers of failures at which the search restarts, and past which it gives up.
    restart_at: u64,
    give_up_at: u64,
    most_discrepancies: usize,
    /// Whether `most_discrepancies` has cut a branch off since the search last left the root.
    has_cut: bool,
    /// A solution that was passed on before the search started over, and that it will meet again.
    already_found: Option<Grid>,
}

pub(crate) struct Searcher {
    engine: Engine,
    brancher: Box<dyn Brancher>,
    strategy: Strategy,
    rng: Rng,
    path: Vec<ChoicePoint>,
    nogoods: Option<Nogoods>,
    statistics: Statistics,
}

impl Searcher {
    pub fn new(rules: &Arc<Rules>, scheme: Scheme, strategy: Strategy) -> Self {
        let engine = Engine::new(rules, scheme);
        Self {
            brancher: branchers::build(&strategy, rules, &engine),
            nogoods: strategy.records_nogoods.then(Nogoods::default),
            engine,
            strategy,
            rng: rng::seeded(0),
            path: Vec::new(),
            statistics: Statistics::default(),
        }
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
        observers: &mut [&mut dyn Observer],
        found: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, SearchError> {
        self.statistics = Statistics::default();
        self.path.clear();
        self.nogoods.iter_mut().for_each(Nogoods::clear);
        self.rng = rng::seeded(seed);
        let reporter = &mut Reporter(observers);
        let mut is_consistent = reporter.load(&mut self.engine, givens, meter)?;
        if is_consistent && !self.engine.is_solved() {
            let mut probe = Probe::new(&mut self.engine, meter, seed);
            let started = self.brancher.start(&mut probe);
            self.statistics.probes = probe.finish();
            started?;
        }
        let root = self.engine.store.mark();
        let progress = &mut self.first_progress();
        loop {
            if is_consistent {
                if self.statistics.failures >= progress.restart_at {
                    self.restart(progress, reporter)?;
                }
                meter.tick(self.engine.store.cells())?;
                if !self.engine.is_solved() {
                    is_consistent = self.branch_left(progress, meter, reporter)?;
                    continue;
                }
                if self.pass_on_solution(progress, reporter, found)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            } else {
                if self.statistics.failures > progress.give_up_at {
                    return Err(Stop::GaveUp.into());
                }
                self.statistics.failures += 1;
            }
            is_consistent = match self.next_choice_point(progress) {
                Some(point) => self.branch_right(point, progress, meter, reporter)?,
                None if progress.has_cut => self.widen(root, progress, reporter).map(|()| true)?,
                None => return Ok(ControlFlow::Continue(())),
            };
        }
    }

    fn first_progress(&self) -> Progress {
        Progress {
            place: Place::default(),
            restart_at: self.strategy.restarts.cutoff(0),
            give_up_at: self.strategy.fail_limit,
            most_discrepancies: match self.strategy.exploration {
                Exploration::DepthFirst => usize::MAX,
                Exploration::LimitedDiscrepancy => 0,
            },
            has_cut: false,
            already_found: None,
        }
    }

    /// Asks the brancher for a decision, checks it, and chooses its value if the brancher has not.
    fn choose(&mut self) -> Result<Decision, SearchError> {
        let store = &self.engine.store;
        let decision = self.brancher.choose(store).or_else(|| branchers::FirstFail.choose(store));
        let decision = decision.expect("a store that is not complete has an open cell");
        let cell = decision.cell();
        if cell >= store.cells() {
            return Err(SearchError::BadDecision(decision));
        }
        let candidates = store.candidates(cell);
        let first = || (1u128 << self.strategy.values.first(Bits::from_values(candidates), &mut self.rng)).to_values();
        let kept = decision.chosen_values().unwrap_or_else(first) & candidates;
        if kept.is_empty() || kept == candidates {
            return Err(SearchError::BadDecision(decision));
        }
        Ok(Decision::split(cell, kept))
    }

    fn branch_left(
        &mut self,
        progress: &mut Progress,
        meter: &mut Meter,
        reporter: &mut Reporter<'_, '_>,
    ) -> Result<bool, SearchError> {
        let decision = self.choose()?;
        self.statistics.nodes += 1;
        self.path.push(ChoicePoint { before: self.engine.store.mark(), decision, place: progress.place });
        progress.place.depth += 1;
        Ok(self.branch(decision, false, progress.place.depth, meter, reporter)?)
    }

    fn branch_right(
        &mut self,
        point: ChoicePoint,
        progress: &mut Progress,
        meter: &mut Meter,
        reporter: &mut Reporter<'_, '_>,
    ) -> Result<bool, Stop> {
        self.engine.undo(point.before);
        progress.place = Place { depth: point.place.depth + 1, discrepancies: point.place.discrepancies + 1 };
        self.branch(point.decision, true, progress.place.depth, meter, reporter)
    }

    /// Takes one branch of a decision, and says whether it propagates with no conflict.
    fn branch(
        &mut self,
        decision: Decision,
        is_refutation: bool,
        depth: usize,
        meter: &mut Meter,
        reporter: &mut Reporter<'_, '_>,
    ) -> Result<bool, Stop> {
        reporter.report(|| Event::Decision { decision, is_refutation, depth })?;
        let before = self.engine.store.mark();
        let others = ValueSet::up_to(self.engine.value_count).without(decision.values());
        let mut outcome =
            self.engine.decide(decision.cell(), if is_refutation { others } else { decision.values() }, meter);
        if let Some(nogoods) = &mut self.nogoods {
            nogoods.follow(decision, is_refutation, depth);
            outcome = outcome.and_then(|()| nogoods.propagate(&mut self.engine, meter));
        }
        let is_consistent = reporter.report_propagation(&self.engine, before.trail, outcome)?;
        let node = Node { engine: &self.engine, before, decision, is_refutation, has_failed: !is_consistent };
        self.brancher.propagated(&node);
        Ok(is_consistent)
    }

    fn pass_on_solution(
        &mut self,
        progress: &mut Progress,
        reporter: &mut Reporter<'_, '_>,
        found: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        let grid = self.engine.store.grid();
        reporter.report(|| Event::Solution { grid: &grid })?;
        if progress.already_found.as_ref() == Some(&grid) {
            return Ok(ControlFlow::Continue(()));
        }
        if found(&grid).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        // Starting over again and again would find the solutions again, so the rest are found depth first. If
        // branches have been cut off, that takes one last start from the root.
        progress.restart_at = u64::MAX;
        progress.most_discrepancies = usize::MAX;
        if progress.has_cut {
            progress.already_found = Some(grid);
            self.path.clear();
        }
        progress.give_up_at = self.statistics.failures.saturating_add(self.strategy.fail_limit);
        Ok(ControlFlow::Continue(()))
    }

    /// The latest decision whose right branch is within the limit on discrepancies.
    fn next_choice_point(&mut self, progress: &mut Progress) -> Option<ChoicePoint> {
        loop {
            let point = self.path.pop()?;
            if point.place.discrepancies < progress.most_discrepancies {
                return Some(point);
            }
            progress.has_cut = true;
        }
    }

    /// Starts the next round of a limited discrepancy search. Nothing is kept, as a refutation whose left branch was
    /// cut short has not been proved.
    fn widen(&mut self, root: Mark, progress: &mut Progress, reporter: &mut Reporter<'_, '_>) -> Result<(), Stop> {
        self.engine.undo(root);
        self.statistics.restarts += 1;
        progress.place = Place::default();
        progress.most_discrepancies = progress.most_discrepancies.saturating_add(1);
        progress.has_cut = false;
        reporter.report(|| Event::Restart { depth: 0 })
    }

    /// Returns to the root, keeping what was refuted there.
    fn restart(&mut self, progress: &mut Progress, reporter: &mut Reporter<'_, '_>) -> Result<(), Stop> {
        if let Some(first) = self.path.first() {
            self.nogoods.iter_mut().for_each(Nogoods::record);
            self.engine.undo(first.before);
            progress.place = first.place;
        }
        self.path.clear();
        self.engine.store.first_cell = self.rng.random_range(0..self.engine.store.cells() as u32) as usize;
        self.statistics.restarts += 1;
        let cutoff = self.strategy.restarts.cutoff(self.statistics.restarts);
        progress.restart_at = self.statistics.failures.saturating_add(cutoff);
        reporter.report(|| Event::Restart { depth: progress.place.depth })
    }
}
