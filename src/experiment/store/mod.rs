//! What an experiment keeps on disk: its records and its manifest, in a folder that runs can share.

mod appender;
mod dialect;
mod folder;
mod gathering;
mod manifest;
mod reading;
mod record;

pub(super) use folder::Folder;
#[cfg(feature = "cli")]
pub(crate) use folder::experiments_in;
pub(super) use gathering::gather;
pub(super) use manifest::{Data, Manifest};
pub use reading::read_records;
pub(super) use record::{FORMAT, rounded};
pub use record::{Outcome, Record, Timing};
