//! Suites, variants, solver configurations and studies, by name. All but the public sets are
//! built into the program.
//!
//! ```
//! use ninefold::catalog::Dataset;
//! use ninefold::format::Reader;
//!
//! let set = Dataset::named("seventeen").ok_or("no such set")?;
//! for entry in Reader::new(set.open()?, Default::default()) {
//!     assert_eq!(entry?.puzzle().clues(), 17);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod datasets;
#[cfg(feature = "fetch")]
mod fetch;
mod input;

pub(crate) use datasets::cache_folder;
pub use datasets::{Dataset, Origin, datasets};
#[cfg(feature = "fetch")]
pub use fetch::fetch;
pub(crate) use input::{Opened, open};

use crate::io::format::{LARGEST_RECORD, read_text};
use crate::puzzle::Variant;

/// The files of a folder, each as its name and its text. `build.rs` lists them, in the order of their names.
type Files = &'static [(&'static str, &'static str)];

const VARIANTS: Files = include!(concat!(env!("OUT_DIR"), "/variants.rs"));
const SUITES: Files = include!(concat!(env!("OUT_DIR"), "/suites.rs"));
const STUDIES: Files = include!(concat!(env!("OUT_DIR"), "/studies.rs"));

/// Menus list the variants in this order, which was released. Any others follow, by name.
const VARIANT_ORDER: &str = "jigsaw latin diagonal windoku disjoint anti-knight anti-king non-consecutive killer odd-even \
    thermometer arrow kropki kropki-negative xv xv-negative pencil-mark";

fn text_of(files: Files, name: &str) -> Option<&'static str> {
    files.iter().find(|(known, _)| *known == name).map(|&(_, text)| text)
}

fn names(files: Files) -> String {
    files.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
}

/// The built-in variants.
pub fn variants() -> impl Iterator<Item = Variant> {
    let listed = VARIANT_ORDER.split(' ').filter_map(|name| text_of(VARIANTS, name));
    let others = VARIANTS.iter().filter(|(name, _)| !VARIANT_ORDER.split(' ').any(|listed| listed == *name));
    let texts = listed.chain(others.map(|&(_, text)| text));
    texts.map(|text| Variant::parse(text).expect("the built-in models are tested"))
}

/// A built-in variant by name, or the model file at a path.
pub fn variant(name_or_path: &str) -> Result<Variant, String> {
    variant_from(name_or_path, "".as_ref())
}

/// As [`variant`], with paths taken from `folder`.
pub(crate) fn variant_from(name_or_path: &str, folder: &std::path::Path) -> Result<Variant, String> {
    let text = match text_of(VARIANTS, name_or_path) {
        Some(text) => text.to_owned(),
        None => read_text(&folder.join(name_or_path), LARGEST_RECORD).map_err(|error| {
            format!("`{name_or_path}` is not a variant ({}) or a model file: {error}", names(VARIANTS))
        })?,
    };
    Variant::parse(&text).map_err(|error| format!("{name_or_path}: {error}"))
}

/// The spec of a built-in experiment, or else the names of them all.
pub(crate) fn study(name: &str) -> Result<&'static str, String> {
    text_of(STUDIES, name).ok_or_else(|| names(STUDIES))
}

/// The bundled studies that one word stands for. The `claims` of the literature are the numbered ones, and `studies` is
/// all that have stored results.
#[cfg(feature = "cli")]
pub(crate) fn group_of_studies(word: &str) -> Option<Vec<&'static str>> {
    let belongs: fn(&&str) -> bool = match word {
        "claims" => |name| name.starts_with(|first: char| first.is_ascii_digit()),
        "studies" => |name| *name != "quick",
        _ => return None,
    };
    Some(STUDIES.iter().map(|&(name, _)| name).filter(belongs).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_built_in() {
        for (folder, extension, files) in
            [("models/variants", "toml", VARIANTS), ("datasets", "txt", SUITES), ("experiments", "toml", STUDIES)]
        {
            for entry in std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
                let path = entry.unwrap().path();
                if path.extension().is_some_and(|found| found == extension) {
                    assert!(text_of(files, path.file_stem().unwrap().to_str().unwrap()).is_some(), "{path:?}");
                }
            }
        }
    }

    #[test]
    fn every_address_has_a_full_commit_hash() {
        for dataset in datasets() {
            if let Origin::Public { url, .. } = &dataset.origin {
                assert!(
                    url.split('/').any(|part| part.len() == 40 && part.bytes().all(|digit| digit.is_ascii_hexdigit())),
                    "{url}"
                );
            }
        }
    }

    #[test]
    fn models_bear_the_names_of_their_files() {
        assert!(VARIANTS.iter().all(|(name, _)| variant(name).unwrap().name() == *name));
    }

    #[test]
    fn new_variants_follow_the_released_ones() {
        let names: Vec<_> = variants().map(|variant| variant.name().to_owned()).collect();
        assert_eq!(names[..17].join(" "), VARIANT_ORDER);
        assert_eq!(names.len(), VARIANTS.len());
    }
}
