//! The files that figures and tables are written to.

use std::path::{Path, PathBuf};

use super::ExperimentError;
use crate::util::stored::replace_file;

/// Unlike [`Path::with_extension`], it keeps any dot that the name has.
pub(super) fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!(".{ending}"));
    name.into()
}

/// Writes a file that a user has named, and makes its folder if need be.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), ExperimentError> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| replace_file(path, bytes)).map_err(|error| ExperimentError::at(path, error))
}
