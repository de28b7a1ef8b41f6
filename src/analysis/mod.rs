//! Questions about a puzzle beyond its solutions: what propagation leaves, which clues it needs,
//! and which other puzzles are the same one in disguise.

mod analyst;
pub(crate) mod audit;
mod backdoors;
mod canon;
pub(crate) mod classes;
mod diagnosis;
pub(crate) mod dig;
mod estimate;
mod fewest;
pub mod generate;
pub mod grade;
mod hitting_set;
#[cfg(feature = "cli")]
mod implied;
mod minimize;
mod minimum;
mod oracle;
pub(crate) mod position;
mod propagate;
mod redundancy;
mod scan;
mod spare;
mod spare_rules;
mod swaps;
#[cfg(feature = "cli")]
pub(crate) mod trace;
mod true_candidates;
mod unavoidable;

pub use analyst::{Analyst, Improper};
pub use audit::{AuditGroup, AuditOptions, AuditReport};
pub use backdoors::Backdoors;
pub use canon::{CanonicalForm, canonical, canonical_form};
pub use diagnosis::Ambiguity;
pub use estimate::Estimate;
pub use fewest::Fewest;
pub use minimize::Minimized;
pub use oracle::Undecided;
pub(crate) use oracle::UniquenessOracle;
pub(crate) use position::{Position, SchemeHint};
pub use propagate::{Propagation, Propagator};
pub use scan::{Scan, ScanEvent, Scanned};
pub use spare_rules::RedundantRules;
pub use true_candidates::TrueCandidates;
pub use unavoidable::Unavoidable;
