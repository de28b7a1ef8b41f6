//! The fewest clues that a proper puzzle can have under some rules.
//!
//! Equivalent grids hold equivalent puzzles, so the proof lists one full grid of each class, and scans them all for one
//! number of clues after another. The first puzzle found is a smallest.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use super::canon::Symmetries;
use super::generate::Hunt;
use super::{Scan, Undecided};
use crate::backend::End;
use crate::constraint::Relation;
use crate::model::{Cell, Grid};
use crate::puzzle::{Puzzle, Rules};
use crate::rules::Rule;
use crate::solve::Solver;
use crate::util::budget::{Budget, Meter};
use crate::util::parallel;
use crate::util::text::thousands;

/// With more classes of full grids than this, the proof is taken to be out of reach.
const MOST_CLASSES: usize = 200_000;
/// The rounds of the hunt that gives a first upper bound, and those of the one that follows a failed proof if there is
/// no time limit.
const FIRST_ROUNDS: usize = 1;
const ROUNDS_WITHOUT_LIMIT: usize = 100;

/// What is known of the fewest clues.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fewest {
    /// The proper puzzle with the fewest clues that was found.
    pub puzzle: Option<Puzzle>,
    /// No proper puzzle has fewer clues than this.
    pub lower_bound: usize,
    /// The classes of full grids, if they were all listed. It is 0 if no grid obeys the rules.
    pub grids: Option<usize>,
    /// Why the bounds do not meet, if they do not.
    pub cut_short: Option<Undecided>,
}

impl Fewest {
    /// Proves the fewest clues under `rules`, or else bounds them. Inside a rayon pool it uses the pool's threads.
    ///
    /// ```
    /// use ninefold::{Budget, Rules, analysis::Fewest};
    ///
    /// let found = Fewest::prove(&Rules::standard(4)?, &Budget::default(), 0);
    /// assert_eq!((found.grids, found.clues(), found.is_exact()), (Some(2), Some(4), true));
    /// # Ok::<(), ninefold::ModelError>(())
    /// ```
    pub fn prove(rules: &Arc<Rules>, budget: &Budget, seed: u64) -> Self {
        if let Err(refusal) = rules.require_ordinary("a proof of the fewest clues") {
            return Self {
                puzzle: None,
                lower_bound: 0,
                grids: None,
                cut_short: Some(Undecided::Unsupported(refusal)),
            };
        }
        let (meter, symmetries) = (budget.start(), Symmetries::of(rules));
        // Two values that are both missing from the clues could trade places.
        let relabels_freely = symmetries.relabel_freely() || Puzzle::without_relabellings(rules.clone()).clues() > 0;
        let lower_bound = if relabels_freely { rules.value_count() - 1 } else { 0 };
        let mut fewest = Self { puzzle: None, lower_bound, grids: None, cut_short: None };
        // A third of the time is kept back for a good upper bound, in case the proof fails.
        let for_proof = Budget { timeout: budget.timeout.map(|time| time / 3 * 2), ..budget.clone() };
        let cut_short = fewest.scan_classes(rules, &symmetries, &for_proof.start(), seed).err();
        if cut_short.is_some() {
            fewest.hunt(rules, if budget.timeout.is_some() { usize::MAX } else { ROUNDS_WITHOUT_LIMIT }, &meter, seed);
        }
        Self { cut_short: cut_short.filter(|_| !fewest.is_exact()), ..fewest }
    }

    /// The clues of the best puzzle found.
    pub fn clues(&self) -> Option<usize> {
        self.puzzle.as_ref().map(Puzzle::clues)
    }

    /// Whether that puzzle is proved to be a smallest, or the rules to have no grid at all.
    pub fn is_exact(&self) -> bool {
        self.clues() == Some(self.lower_bound) || self.grids == Some(0)
    }

    fn scan_classes(
        &mut self,
        rules: &Arc<Rules>,
        symmetries: &Symmetries,
        meter: &Meter,
        seed: u64,
    ) -> Result<(), Undecided> {
        let grids = classes(rules, symmetries, meter)?;
        self.grids = Some(grids.len());
        if !grids.is_empty() {
            self.hunt(rules, FIRST_ROUNDS, meter, seed);
        }
        while !self.is_exact() {
            let found = OnceLock::new();
            let scan = |at: usize| {
                meter.check()?;
                let full = Puzzle::from_parts(rules.clone(), grids[at].clone());
                if found.get().is_none()
                    && let Some(puzzle) = Scan::first_within(self.lower_bound, &full, &grids[at], meter)?
                {
                    found.get_or_init(|| puzzle);
                }
                Ok(())
            };
            let scans: Result<(), Undecided> = parallel::map_in_pool(grids.len(), &scan).into_iter().collect();
            match found.into_inner() {
                Some(puzzle) => self.puzzle = Some(puzzle),
                None => scans.map(|()| self.lower_bound += 1)?,
            }
        }
        Ok(())
    }

    /// Looks for a smaller puzzle than the best so far.
    fn hunt(&mut self, rules: &Arc<Rules>, rounds: usize, meter: &Meter, seed: u64) {
        let Ok(hunt) = Hunt::under(rules.clone(), None, seed) else { return };
        let mut hunt = hunt.with_meter(meter.clone()).in_pool_only();
        for _ in 0..rounds {
            if self.is_exact() || meter.check().is_err() || hunt.failure().is_some() {
                break;
            }
            let found = self.puzzle.take().into_iter().chain(hunt.round());
            self.puzzle = found.min_by_key(Puzzle::clues);
        }
        // On a large grid, the time may be too short to prove any puzzle minimal.
        self.puzzle = self.puzzle.take().into_iter().chain(hunt.best_unfinished()).min_by_key(Puzzle::clues);
    }
}

/// A full grid of each class. Rules whose symmetries are not known have a class for each grid.
fn classes(rules: &Arc<Rules>, symmetries: &Symmetries, meter: &Meter) -> Result<Vec<Grid>, Undecided> {
    let (side, most) = (rules.side(), MOST_CLASSES.min(MOST_CLASSES * 81 / rules.cells()));
    let too_many = || Undecided::Failed(format!("there are over {} full grids to scan", thousands(most as u64)));
    if side > 9 && rules.has_only_houses() && rules.regions().box_shape().is_some() {
        return Err(too_many());
    }
    // Each class has a grid whose first row rises, and whose rows are in order, as far as the symmetries allow each.
    let ordered = symmetries.free_bands().map_or_else(|| rules.clone(), |height| with_rows_in_order(rules, height));
    let first_row = (0..side).filter(|_| symmetries.relabel_freely());
    let start = first_row.fold(Puzzle::empty(ordered), |puzzle, cell| puzzle.with_given(cell, cell as u8 + 1));
    let (mut solver, mut forms) = (Solver::auto(), BTreeSet::new());
    solver.set_budget(meter.rest());
    let answer = solver.list(&start, &mut |grid| {
        forms.insert(symmetries.least_form(grid).map_or_else(|_| grid.clone(), |form| form.grid));
        if forms.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match answer.end() {
        _ if answer.is_exact() => Ok(forms.into_iter().collect()),
        End::Interrupted(limit) => Err((*limit).into()),
        _ if forms.len() > most => Err(too_many()),
        _ => Err(Undecided::Failed(answer.reason().unwrap_or_default())),
    }
}

/// Plain rules under which the first column rises within each band, and from the top of each band to that of the next.
fn with_rows_in_order(rules: &Rules, band_height: usize) -> Arc<Rules> {
    let side = rules.side();
    let follows = |row: usize| {
        let earlier = row - if row.is_multiple_of(band_height) { band_height } else { 1 };
        Rule::Pair { cells: [earlier, row].map(|row| Cell::at(row * side, side)), relation: Relation::Less }
    };
    Rules::new(rules.regions().clone(), (1..side).map(follows)).expect("the cells are in the grid")
}
