//! `auto`: an algorithm portfolio (Gomes and Selman, "Algorithm portfolios", 2001).
//!
//! It picks a backend from the puzzle's rules. Most of these have a fail limit, the option
//! `patience`. A puzzle on which the first backend gives up goes to a fallback that has none.

use std::sync::Arc;

use super::structure::Structure;
use crate::backend::lanes::Layout;
use crate::backend::{AUTO, Configured, End, Goal, Registry, SearchResult, SpecError};
use crate::encode::{Variables, cnf};
use crate::puzzle::{Puzzle, Rules};

/// The hardest known classic puzzles take under a thousand guesses. A search far past that has met
/// a sparse grid with a dead end that the matching of all-different would see at once.
const VECTOR: &str = "simd:patience=3000";
/// Sums do the pruning here, and matching costs more than it adds.
const WITH_SUMS: &str = "cp:scheme=fcib,branch=conflict,restarts=geometric+nogoods";
/// Conflict weights and restarts cut the heavy tail of run times on large grids and sparse variants.
pub(super) const RESTARTING: &str = "cp:scheme=hacb,branch=conflict,values=random,restarts=luby";
const LEARNING: &str = "cp:scheme=hacb,learn=true";
/// Where a rule is no more than a few short clauses, this learns several times as fast as `cp`.
const CLAUSES: &str = "cdcl";

// The failures after which learning is likely to pay, in each kind of puzzle.
const SMALL_FAIL_LIMIT: u64 = 100;
const LARGE_FAIL_LIMIT: u64 = 3;
const SUMS_FAIL_LIMIT: u64 = 1000;
const SETS_FAIL_LIMIT: u64 = 500_000;
const UNKNOWN_REGIONS_FAIL_LIMIT: u64 = 4000;
pub(super) const LARGEST_SMALL_SIDE: usize = 16;

/// A classic puzzle with pencil marks in more cells than this is simply hard: its long search is
/// no sign of a dead end, so it stays with the vector engine.
const FEW_MARKED_CELLS: usize = 9;
/// The blanks of a 36x36. A grid with more, and few clues, is filled sooner with no learning.
const MOST_BLANKS_FOR_LEARNING: usize = 36 * 36;
/// Where solutions are many, plain search goes from one to the next sooner.
const MOST_SOLUTIONS_FOR_LEARNING: u64 = 100;

/// What a backend's spec stands for: one backend, or the portfolio.
#[derive(Clone)]
pub(crate) enum Choice {
    Named(Configured),
    Auto(Arc<Portfolio>),
}

/// The backends among which `auto` chooses.
pub(crate) struct Portfolio {
    // The first choices.
    vector: Configured,
    with_sums: Configured,
    with_sets: Configured,
    with_sums_and_pairs: Configured,
    with_unknown_regions: Configured,
    small: Configured,
    large: Configured,
    // The fallbacks, which never give up. `learning` is a first choice too.
    unlimited_simd: Configured,
    restarting: Configured,
    learning: Configured,
    clauses: Configured,
}

impl Choice {
    pub fn new(registry: &Registry, spec: &str) -> Result<Self, SpecError> {
        if spec.trim() != AUTO {
            return registry.configure(spec).map(Self::Named);
        }
        let with_fail_limit = |spec: &str, limit: u64| registry.configure(&format!("{spec},patience={limit}"));
        Ok(Self::Auto(Arc::new(Portfolio {
            vector: registry.configure(VECTOR)?,
            with_sums: registry.configure(WITH_SUMS)?,
            with_sets: with_fail_limit(WITH_SUMS, SETS_FAIL_LIMIT)?,
            with_sums_and_pairs: with_fail_limit(WITH_SUMS, SUMS_FAIL_LIMIT)?,
            with_unknown_regions: with_fail_limit(WITH_SUMS, UNKNOWN_REGIONS_FAIL_LIMIT)?,
            small: with_fail_limit(RESTARTING, SMALL_FAIL_LIMIT)?,
            large: with_fail_limit(RESTARTING, LARGE_FAIL_LIMIT)?,
            unlimited_simd: registry.configure("simd")?,
            restarting: registry.configure(RESTARTING)?,
            learning: registry.configure(LEARNING)?,
            clauses: registry.configure(CLAUSES)?,
        })))
    }

    /// The backend to try first on puzzles with these rules.
    #[inline]
    pub fn pick(&self, rules: &Rules, goal: Goal) -> &Configured {
        match self {
            Self::Named(named) => named,
            Self::Auto(portfolio) if Layout::suits(rules) => &portfolio.vector,
            Self::Auto(portfolio) => portfolio.for_variant(rules, goal),
        }
    }

    /// The backend that starts again on the puzzle, if the `first` search gave it up.
    #[inline]
    pub fn fallback(&self, puzzle: &Puzzle, first: &SearchResult) -> Option<&Configured> {
        let (Self::Auto(portfolio), End::GaveUp) = (self, &first.end) else { return None };
        let is_classic = puzzle.rules().is_classic();
        Some(if is_classic && puzzle.givens().excluded().len() > FEW_MARKED_CELLS {
            &portfolio.unlimited_simd
        } else if is_classic {
            &portfolio.restarting
        } else {
            portfolio.after_giving_up(puzzle, first.count)
        })
    }

    /// Under `auto`, a backend that never gives up on a puzzle that has very many solutions.
    pub fn tireless(&self, puzzle: &Puzzle) -> Option<&Configured> {
        let Self::Auto(portfolio) = self else { return None };
        Some(if puzzle.rules().is_classic() { &portfolio.unlimited_simd } else { &portfolio.restarting })
    }

    /// How an answer names the backend that gave it: by its spec, or under `auto` by its bare name.
    pub fn label<'a>(&self, used: &'a Configured) -> &'a str {
        if matches!(self, Self::Auto(_)) { used.method.name() } else { &used.spec }
    }
}

impl Portfolio {
    fn for_variant(&self, rules: &Rules, goal: Goal) -> &Configured {
        let is_small = rules.value_count() <= LARGEST_SMALL_SIDE;
        match Structure::of(rules) {
            Structure::Sums => &self.with_sums,
            Structure::Sets => &self.with_sets,
            Structure::SumsAndPairs => &self.with_sums_and_pairs,
            Structure::UnknownRegions => &self.with_unknown_regions,
            Structure::General if is_small && goal.limit() <= MOST_SOLUTIONS_FOR_LEARNING => &self.learning,
            Structure::General | Structure::Pairs | Structure::WideDisjunctions if is_small => &self.small,
            Structure::General | Structure::Pairs | Structure::WideDisjunctions => &self.large,
        }
    }

    /// For a variant of which some `solutions` have been seen.
    fn after_giving_up(&self, puzzle: &Puzzle, solutions: u64) -> &Configured {
        let (rules, clues) = (puzzle.rules(), puzzle.clues());
        let is_nearly_empty =
            rules.board().cells().count().saturating_sub(clues) > MOST_BLANKS_FOR_LEARNING.max(2 * clues);
        let suits_learning = !is_nearly_empty && solutions <= MOST_SOLUTIONS_FOR_LEARNING;
        let fits = || cnf::fits_beyond_houses(rules, &Variables::new(rules, puzzle.givens(), false));
        match Structure::of(rules) {
            Structure::General | Structure::Pairs | Structure::WideDisjunctions if !suits_learning => &self.restarting,
            _ if !suits_learning => &self.with_sums,
            Structure::Pairs | Structure::WideDisjunctions if fits() => &self.clauses,
            _ => &self.learning,
        }
    }
}
