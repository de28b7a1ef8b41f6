//! Questions about a puzzle beyond its solutions: what propagation leaves, which clues it needs,
//! and which other puzzles are the same one in disguise.

mod analyst;
pub(crate) mod audit;
mod canon;
mod diagnosis;
pub(crate) mod dig;
pub mod generate;
pub mod grade;
mod hitting_set;
mod minimize;
mod minimum;
mod oracle;
pub(crate) mod position;
mod propagate;
mod redundancy;
mod swaps;
#[cfg(feature = "cli")]
pub(crate) mod trace;

pub use analyst::{Analyst, Improper};
pub use audit::AuditReport;
pub use canon::canonical;
pub use diagnosis::Ambiguity;
pub use minimize::Minimized;
pub use oracle::Undecided;
pub(crate) use oracle::UniquenessOracle;
pub(crate) use position::{Position, SchemeHint};
pub use propagate::{Propagation, Propagator};
