//! A puzzle in the terms of other fields: clauses, 0/1 programs, graphs, exact covers and ideals.

pub(crate) mod cnf;
pub(crate) mod cover;
mod diagrams;
pub mod export;
pub(crate) mod graph;
pub(crate) mod ideal;
pub(crate) mod ilp;
mod implications;
mod variables;

pub(crate) use variables::Variables;

use crate::util::budget::Limit;

/// Why an encoding was not built.
#[derive(Debug)]
pub(crate) enum Unbuilt {
    /// It would not fit in memory, for this reason.
    TooLarge(String),
    Interrupted(Limit),
}

impl From<Limit> for Unbuilt {
    fn from(limit: Limit) -> Self {
        Self::Interrupted(limit)
    }
}
