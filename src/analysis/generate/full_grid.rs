//! Random full grids, by a search that tries values in random order, with any marks of their own.

use std::ops::ControlFlow;
use std::sync::Arc;

use rand::RngExt;

use super::marks::{self, Marks};
use super::{GenerateError, Recipe};
use crate::cp::{Branch, Exploration, Restarts, Scheme, SearchError, Searcher, Stop, Strategy, ValueOrder};
use crate::model::{Grid, ModelError};
use crate::puzzle::{Puzzle, Rules};
use crate::rules::{Rule, Sampler, Solved};
use crate::util::budget::{Limit, Meter};
use crate::util::rng::Rng;

/// The failures after which a fresh jigsaw layout is abandoned. Some have no solution at all.
const LAYOUT_FAIL_LIMIT: u64 = 300;

/// Every grid can come out, though not each with quite the same chance.
pub(super) struct Filler {
    shared: Arc<Rules>,
    marks: Vec<Marks>,
    samplers: Vec<Sampler>,
    /// The rules that a grid must obey before its marks are drawn.
    binding: Vec<Rule>,
    fixed_layout: Option<LayoutSearch>,
}

pub(super) enum Unfilled {
    Impossible(GenerateError),
    Limit(Limit),
}

impl From<ModelError> for Unfilled {
    fn from(error: ModelError) -> Self {
        Self::Impossible(GenerateError::Impossible(error.to_string()))
    }
}

impl Filler {
    pub fn new(recipe: &Recipe) -> Self {
        let Recipe { rules, marks, .. } = recipe;
        let binding =
            rules.extras().iter().filter(|rule| !marks.iter().any(|marks| marks.satisfies(rule))).cloned().collect();
        Self { shared: rules.clone(), marks: marks.clone(), samplers: recipe.samplers(), binding, fixed_layout: None }
    }

    /// A puzzle with every cell given.
    pub fn fill(&mut self, rng: &mut Rng, meter: &mut Meter) -> Result<Puzzle, Unfilled> {
        let (layout, solution) = if self.marks.contains(&Marks::Jigsaw) {
            self.fill_jigsaw(rng, meter)?
        } else {
            let search = match &mut self.fixed_layout {
                Some(search) => search,
                none => none.insert(LayoutSearch::new(self.shared.with_extras(self.binding.clone())?, u64::MAX)),
            };
            let impossible = || Unfilled::Impossible(GenerateError::Impossible("no grid obeys these rules".to_owned()));
            (self.shared.clone(), search.fill(rng, meter)?.ok_or_else(impossible)?)
        };
        let (board, shared) = (self.shared.board(), self.shared.extras());
        let givens = if self.shared.is_ordinary() { solution } else { board.refitted(&solution, 0) };
        if self.marks.is_empty() && self.samplers.is_empty() {
            return Ok(Puzzle::from_parts(self.shared.clone(), givens));
        }
        let solved = Solved { grid: &givens, board: layout.board(), rules: shared };
        let drawn = self.samplers.iter().flat_map(|sample| sample(solved, rng));
        let full = Puzzle::from_parts(layout.with_extras(shared.iter().cloned().chain(drawn))?, givens);
        Ok(if self.marks.contains(&Marks::Pencil) { marks::with_pencil_marks(full, rng) } else { full })
    }

    /// The rules on fresh regions, and a grid that obeys them.
    fn fill_jigsaw(&self, rng: &mut Rng, meter: &mut Meter) -> Result<(Arc<Rules>, Grid), Unfilled> {
        // Wilder layouts are harder to fill, so each failure makes the next a little tamer.
        let mut trades = 8 * self.shared.cells();
        loop {
            let regions = marks::jigsaw(self.shared.regions(), trades, rng, meter).map_err(Unfilled::Limit)?;
            let layout = Rules::new(regions.clone(), self.binding.clone())?;
            match LayoutSearch::new(layout.clone(), LAYOUT_FAIL_LIMIT).fill(rng, meter)? {
                Some(solution) if regions.box_shape().is_none() || regions.side() < 3 => return Ok((layout, solution)),
                _ => trades = (trades * 3 / 4).max(self.shared.cells() / 2),
            }
            meter.check().map_err(Unfilled::Limit)?;
        }
    }
}

struct LayoutSearch {
    empty: Puzzle,
    searcher: Searcher,
}

impl LayoutSearch {
    fn new(rules: Arc<Rules>, fail_limit: u64) -> Self {
        // Matching pays only where dead ends lie deep.
        let scheme = Scheme {
            domain: !rules.is_classic(),
            combinations: true,
            innies: true,
            leftovers: true,
            borders: true,
            ..Scheme::default()
        };
        let strategy = Strategy {
            branch: Branch::ConflictWeights,
            values: ValueOrder::Random,
            exploration: Exploration::DepthFirst,
            restarts: Restarts::Luby,
            records_nogoods: false,
            fail_limit,
        };
        Self { searcher: Searcher::new(&rules, scheme, strategy), empty: Puzzle::empty(rules) }
    }

    /// `None` if the rules allow no grid, or the fail limit is reached.
    fn fill(&mut self, rng: &mut Rng, meter: &mut Meter) -> Result<Option<Grid>, Unfilled> {
        let mut full = None;
        let run = self.searcher.run(self.empty.givens(), rng.random(), meter, &mut [], &mut |grid| {
            full = Some(grid.clone());
            ControlFlow::Break(())
        });
        if let Err(SearchError::Stopped(Stop::Limit(limit))) = run {
            return Err(Unfilled::Limit(limit));
        }
        // The search favours no value, but it does favour the cells that it fills first.
        let shuffle = |grid: Grid| {
            self.empty.with_grid(grid.clone()).shuffled(rng.random()).map_or(grid, |puzzle| puzzle.grid().clone())
        };
        Ok(if self.empty.rules().is_ordinary() { full.map(shuffle) } else { full })
    }
}
