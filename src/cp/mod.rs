//! The constraint engine, and the three traits by which your own ideas join it.
//!
//! A [`Propagator`] removes candidates from a [`Store`], a [`Brancher`] chooses where the search
//! guesses, and an [`Observer`] is told all that happens. Give one a name in a
//! [`Registry`](crate::backend::Registry), and it can be used in specs, schemes and experiments like
//! those that are built in. Here a cell is its index in reading order.
//!
//! ```
//! use ninefold::backend::Registry;
//! use ninefold::cp::{Brancher, Decision, Store};
//! use ninefold::{Solver, Status};
//!
//! struct MostCandidates;
//!
//! impl Brancher for MostCandidates {
//!     fn choose(&mut self, store: &Store) -> Option<Decision> {
//!         store.open_cells().max_by_key(|&cell| store.size(cell)).map(Decision::on)
//!     }
//! }
//!
//! let mut registry = Registry::builtin();
//! registry.add_brancher("most-candidates", |_rules| MostCandidates)?;
//! let mut solver = Solver::from_registry(&registry, "cp:branch=most-candidates")?;
//! assert_eq!(solver.solve(&"1... .... ..2. ....".parse()?).status(), Status::Solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brancher;
mod branchers;
mod dive;
mod engine;
mod equal_cells;
mod explanation;
mod history;
mod inference;
mod learning;
mod matching;
mod observer;
mod plugins;
mod propagator;
mod propagators;
mod queue;
mod reasons;
mod scheme;
mod search;
mod shaving;
mod store;
mod words;

pub use brancher::{Brancher, Decision, Node, Probe};
pub(crate) use branchers::Branch;
pub(crate) use engine::{Engine, Halt};
pub use explanation::Cause;
pub use inference::{Inference, Reason};
pub(crate) use learning::LearningSearcher;
pub(crate) use matching::Matcher;
pub use observer::{Event, Observer};
pub(crate) use plugins::{OwnObserver, Plugins};
pub use propagator::{Propagator, Scopes};
pub(crate) use propagators::{MOST_CELLS_OF_AN_EXPLAINED_DISJUNCTION, Sum, derived_sums};
pub use scheme::Scheme;
pub(crate) use search::{Exploration, Restarts, SearchError, Searcher, Statistics, Stop, Strategy, ValueOrder};
pub use store::{Conflict, Store};
pub(crate) use words::with_word;
