//! The contract that every solver meets, the registry that names them, and the built-in ones.
//!
//! To add a solver, implement [`Backend`] and [`Search`], describe it with a [`Method`], and
//! [`Registry::add`] it. `examples/own_backend.rs` does so, and times it beside the others.
//!
//! ```
//! use ninefold::backend::Registry;
//! use ninefold::{Puzzle, Solver};
//!
//! let (registry, puzzle) = (Registry::builtin(), "1... .... ..2. ....".parse::<Puzzle>()?);
//! assert!(registry.methods().iter().any(|method| method.name() == "dlx"));
//! let answer = Solver::from_registry(&registry, "dlx:simplify=false")?.solve(&puzzle);
//! assert!(answer.counters().get("nodes") > Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anneal;
mod ants;
mod backtrack;
mod cdcl;
mod coloring;
mod configurations;
mod contract;
mod cp;
mod dlx;
pub(crate) mod groebner;
mod ilp;
pub(crate) mod lanes;
mod method;
mod registry;
mod result;
mod rules;
pub(crate) mod sat;
mod simd;
mod singles;
mod spec;

pub(crate) use configurations::configurations;
pub use contract::{Backend, Counters, End, Found, Refusal, Run, Search};
pub use method::{Method, OptionInfo, Options};
pub use registry::Registry;
pub(crate) use registry::{AUTO, Configured};
/// The earlier name of [`SearchResult`].
pub use result::SearchResult as Tally;
pub use result::{Goal, SearchResult};
pub(crate) use spec::Spec;
pub use spec::SpecError;
