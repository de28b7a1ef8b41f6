//! The fuzzer's checks, on the project's own files and on each input that once failed.

#[path = "../../fuzz/src/parsers.rs"]
mod parsers;

use std::path::Path;

#[test]
fn each_parser_holds_on_these_inputs() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folder: &Path| std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let own = [
        ("detect", "datasets"),
        ("detect", "tests/faults"),
        ("model", "models/variants"),
        ("spec", "experiments"),
        ("game", "tests/stored/player-1"),
    ];
    let found =
        files(&root.join("fuzz/found")).map(|folder| (folder.file_name().unwrap().display().to_string(), folder));
    for (parser, folder) in own.map(|(parser, folder)| (parser.to_owned(), root.join(folder))).into_iter().chain(found)
    {
        assert_ne!(files(&folder).count(), 0, "{folder:?}");
        files(&folder).for_each(|file| parsers::feed(&parser, &std::fs::read(file).unwrap()));
    }
}
