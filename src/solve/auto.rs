//! `auto`: an algorithm portfolio (Gomes and Selman, "Algorithm portfolios", 2001).
//!
//! It picks a backend from the puzzle's rules. Most of these have a fail limit, the option
//! `patience`. A puzzle on which the first backend gives up goes to a fallback that has none.

use std::sync::Arc;

use crate::backend::{AUTO, Configured, End, Registry, SearchResult, SpecError};
use crate::constraint::Constraint;
use crate::encode::{Variables, cnf};
use crate::puzzle::{Puzzle, Rules};

/// The hardest known classic puzzles take under a thousand guesses. A search far past that has met
/// a sparse grid with a dead end that the matching of all-different would see at once.
const CLASSIC: &str = "simd:patience=3000";
/// Sums do the pruning here, and matching costs more than it adds.
const WITH_SUMS: &str = "cp:scheme=fcib,branch=conflict,restarts=geometric";
/// Conflict weights and restarts cut the heavy tail of run times on large grids and sparse variants.
pub(super) const RESTARTING: &str = "cp:scheme=hacb,branch=conflict,values=random,restarts=luby";
const LEARNING: &str = "cp:scheme=hacb,learn=true";

/// Past this many failures in a small grid, learning clauses pays for its set-up.
const SMALL_FAIL_LIMIT: u64 = 300;
/// The same for a large grid.
const LARGE_FAIL_LIMIT: u64 = 3;
pub(super) const LARGEST_SMALL_SIDE: usize = 16;

/// A classic puzzle with pencil marks in more cells than this is simply hard: its long search is
/// no sign of a dead end, so it stays with the vector engine.
const FEW_MARKED_CELLS: usize = 9;
/// The blanks of a 36x36. A grid with more, and few clues, is filled sooner with no learning.
const MOST_BLANKS_FOR_CLAUSES: usize = 36 * 36;
/// Each solution found adds a blocking clause, so learning does not suit a puzzle that has many.
const MOST_SOLUTIONS_FOR_CLAUSES: u64 = 100;

/// An automaton with more states than this, such as a sandwich sum's, makes so many clauses that propagating it is quicker.
const MOST_STATES_FOR_CLAUSES: usize = 600;

/// What a backend's spec stands for: one backend, or the portfolio.
#[derive(Clone)]
pub(crate) enum Choice {
    Named(Configured),
    Auto(Arc<Portfolio>),
}

/// The backends among which `auto` chooses.
pub(crate) struct Portfolio {
    // The first choices.
    classic: Configured,
    with_sums: Configured,
    small: Configured,
    large: Configured,
    // The fallbacks, which never give up.
    unlimited_simd: Configured,
    restarting: Configured,
    learning: Configured,
}

impl Choice {
    pub fn new(registry: &Registry, spec: &str) -> Result<Self, SpecError> {
        if spec.trim() != AUTO {
            return registry.configure(spec).map(Self::Named);
        }
        let with_fail_limit = |limit: u64| registry.configure(&format!("{RESTARTING},patience={limit}"));
        Ok(Self::Auto(Arc::new(Portfolio {
            classic: registry.configure(CLASSIC)?,
            with_sums: registry.configure(WITH_SUMS)?,
            small: with_fail_limit(SMALL_FAIL_LIMIT)?,
            large: with_fail_limit(LARGE_FAIL_LIMIT)?,
            unlimited_simd: registry.configure("simd")?,
            restarting: registry.configure(RESTARTING)?,
            learning: registry.configure(LEARNING)?,
        })))
    }

    /// The backend to try first on puzzles with these rules.
    #[inline]
    pub fn pick(&self, rules: &Rules) -> &Configured {
        // The search for unknown regions suits the same settings as sums, and learning does not help it.
        let is_sum =
            |constraint: &Constraint| matches!(constraint, Constraint::Linear { .. } | Constraint::Partition(_));
        match self {
            Self::Named(named) => named,
            Self::Auto(portfolio) if rules.is_classic() => &portfolio.classic,
            Self::Auto(portfolio) if rules.constraints().iter().any(is_sum) => &portfolio.with_sums,
            Self::Auto(portfolio) if rules.value_count() <= LARGEST_SMALL_SIDE => &portfolio.small,
            Self::Auto(portfolio) => &portfolio.large,
        }
    }

    /// The backend that starts again on the puzzle, if the `first` search gave it up.
    #[inline]
    pub fn fallback(&self, puzzle: &Puzzle, first: &SearchResult) -> Option<&Configured> {
        let (Self::Auto(portfolio), End::GaveUp) = (self, &first.end) else { return None };
        let is_classic = puzzle.rules().is_classic();
        Some(if is_classic && puzzle.givens().excluded().len() > FEW_MARKED_CELLS {
            &portfolio.unlimited_simd
        } else if !is_classic && suits_learning(puzzle, first.count) {
            &portfolio.learning
        } else {
            &portfolio.restarting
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

/// Whether clause learning is likely to pay on a puzzle of which some `solutions` have been seen.
fn suits_learning(puzzle: &Puzzle, solutions: u64) -> bool {
    let blanks = puzzle.rules().board().cells().count().saturating_sub(puzzle.clues());
    let fits = || cnf::fits_beyond_houses(puzzle.rules(), &Variables::new(puzzle.rules(), puzzle.givens(), false));
    let is_wide = |constraint: &Constraint| matches!(constraint, Constraint::Automaton(automaton) if automaton.states() > MOST_STATES_FOR_CLAUSES);
    !puzzle.rules().constraints().iter().any(is_wide)
        && solutions <= MOST_SOLUTIONS_FOR_CLAUSES
        && blanks <= MOST_BLANKS_FOR_CLAUSES.max(2 * puzzle.clues())
        && fits()
}
