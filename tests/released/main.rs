//! Holds this release to each earlier one. A release's folder is never edited: a new release gets a new one.

#[path = "../common/mod.rs"]
mod common;

/// Compiling is its test.
#[rustfmt::skip]
#[path = "6d61d9b/api.rs"]
mod api_6d61d9b;

mod commands;
mod likeness;
mod stored;

use std::path::Path;

/// The lines of a file, from every release's folder.
fn frozen(name: &str) -> Vec<String> {
    let folders = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    let folders = folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let text: String = folders.map(|folder| std::fs::read_to_string(folder.join(name)).unwrap()).collect();
    assert!(!text.is_empty());
    text.lines().map(str::to_owned).collect()
}
