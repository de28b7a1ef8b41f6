//! Experiments: a spec names suites and configurations, and every run leaves one [`Record`].
//! `docs/experiments.md` describes the spec and how times are taken, and `docs/reports.md` the results.

mod config;
mod numbering;
mod orders;
mod output;
mod plan;
mod query;
mod recovery;
mod report;
mod results;
mod runner;
#[cfg(feature = "cli")]
pub(crate) mod slurm;
mod spec;
mod store;
mod suite;
mod sweep;
mod tasks;

use std::path::Path;

pub use orders::{ComparisonOrder, FigureOrder, TableOrder};
pub use plan::Shard;
pub use report::Report;
pub use results::{Exhibit, Results};
pub use runner::Progress;
pub use spec::{Experiment, Task};
#[cfg(feature = "cli")]
pub(crate) use store::experiments_in;
pub use store::{Outcome, Record, Timing, read_records};

/// Why an experiment cannot be read, run or saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ExperimentError(String);

impl ExperimentError {
    fn at(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}
