//! A constraint-programming research toolkit for Sudoku: many solvers on one puzzle model, and
//! the experiments that compare them.
//!
//! ```
//! use ninefold::{Puzzle, Solver, Status};
//!
//! let puzzle: Puzzle =
//!     "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4".parse()?;
//! let answer = Solver::new("auto")?.prove_unique(&puzzle);
//! assert_eq!(answer.status(), Status::Unique);
//! assert!(answer.solution().unwrap().to_string().starts_with("258736941"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some helpers serve only the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The layers, in order: each imports only from those above it. `scripts/check_layers.py` reads this list.
mod util;

mod model;

mod constraint;

pub mod rules;

mod puzzle;

pub mod cp;

mod encode;

mod techniques;

pub mod backend;

mod solve;

mod io;

pub mod analysis;

pub mod experiment;

pub mod game;

#[cfg(feature = "cli")]
mod app;

/// Reasoning like a person: named techniques that give their evidence, and the paths they make.
///
/// ```
/// use ninefold::logic::{Position, Repertoire};
///
/// let puzzle = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4".parse()?;
/// let mut position = Position::new(&puzzle)?;
/// let step = position.next_step(Repertoire::All, &mut Default::default())?.unwrap();
/// assert_eq!(step.technique.name(), "hidden-single");
/// position.apply(&step);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod logic {
    pub use crate::analysis::position::{Position, SchemeHint};
    pub use crate::techniques::{Candidate, House, Link, Repertoire, Step, Technique};
}

/// Has `cargo test` run the guide's snippets.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Guide;

pub use analysis::{generate, grade};
#[cfg(feature = "cli")]
pub use app::cli;
pub use backend::Goal;
pub use constraint::{
    Automaton, Connected, Constraint, Count, Disjunction, LinearRange, Partition, Relation, Role, Table,
};
pub use cp::Scheme;
pub use encode::export;
pub use io::{catalog, format};
pub use model::{Board, Cell, Givens, Grid, MAX_SIDE, ModelError, Regions, Symmetry};
pub use puzzle::{Puzzle, Rules, Variant, Violation};
pub use rules::{Diagonal, Rule};
pub use solve::{Answer, Solver, Status, worker};
pub use util::bits::ValueSet;
pub use util::budget::{Budget, Cancel, Limit, Meter};
