//! Human techniques: each finds a pattern in the candidates, and gives its evidence as a step.
//!
//! A finder reads a [`CandidateGrid`] and offers its steps to a sink. The repertoire tries the finders, easiest first.

mod bitboards;
mod candidates;
mod chains;
mod finders;
mod guessing;
mod layout;
mod memo;
mod outline;
mod path;
mod plainest;
mod refutation;
pub(crate) mod repertoire;
mod sink;
mod sketch;
mod step;
mod technique;
mod walk;
mod wording;

pub(crate) use candidates::CandidateGrid;
pub(crate) use finders::singles::Single;
pub(crate) use path::Path;
pub use repertoire::Repertoire;
pub(crate) use repertoire::{patterns_solve, step_among};
pub(crate) use sketch::Sketch;
pub use step::{Candidate, House, Link, Step};
pub use technique::Technique;
pub(crate) use walk::{Station, Walk};
pub(crate) use wording::{capitalised, list};
