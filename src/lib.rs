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

// Each module imports only from the groups above it, but the `rules` backend uses `logic`'s finders.
mod bits;
mod budget;
mod lists;
mod rng;
mod sorting;
mod stored;

mod puzzle;

pub mod format;

pub mod catalog;

mod encode;
mod engine;
mod lanes;

mod learning;

pub mod backend;
pub mod export;

pub mod worker;

mod solve;

pub mod analysis;

pub mod logic;

pub mod grade;

pub mod generate;

pub mod experiment;
pub mod game;

#[cfg(feature = "cli")]
mod player;

#[cfg(feature = "cli")]
mod tui;
#[cfg(feature = "cli")]
mod web;

#[cfg(feature = "cli")]
pub mod cli;

pub use backend::Goal;
pub use bits::ValueSet;
pub use budget::{Budget, Cancel, Limit, Meter};
pub use engine::Scheme;
pub use puzzle::{
    Cell, Constraint, Diagonal, Givens, Grid, MAX_SIDE, ModelError, Puzzle, Regions, Relation, Role, Rule, Rules,
    Symmetry, Variant, Violation,
};
pub use solve::{Answer, Solver, Status};
