//! What the test programs share.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod command;
pub mod enumeration;
pub mod general;
pub mod paths;
pub mod random;
pub mod replay;
pub mod server;
pub mod study;

use ninefold::backend::Registry;
use ninefold::{Puzzle, Solver};

pub const EXAMPLE: &str = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4";
pub const EXAMPLE_SOLUTION: &str = "258736941619824357437915268395271486762498135841653729184369572576142893923587614";
pub const TWO_SOLUTIONS: &str = "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
pub const CLASHING: &str = ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..";
/// Proper, and far beyond singles and subsets.
pub const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// 35 clues, of which 28 are redundant one at a time.
pub const GENEROUS: &str = "004300209005009001070060043006002087190007400050083000600000105003508690042910300";

pub fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// A classic puzzle whose cells after `start` are blank.
pub fn padded(start: &str) -> Puzzle {
    puzzle(&format!("{start:.<81}"))
}

pub fn dataset(name: &str) -> Vec<Puzzle> {
    let bytes = ninefold::catalog::Dataset::named(name).unwrap().open().unwrap();
    ninefold::format::Reader::new(bytes, Default::default()).map(|entry| entry.unwrap().into_puzzle()).collect()
}

/// `auto`, and every backend with its defaults.
pub fn backends() -> Vec<String> {
    let registry = Registry::builtin();
    ["auto"].into_iter().chain(registry.methods().iter().map(|method| method.name())).map(str::to_owned).collect()
}

/// [`backends`], and each of them with each other value of each option.
pub fn specs() -> Vec<String> {
    let mut specs = backends();
    for method in Registry::builtin().methods() {
        for option in method.options() {
            specs.extend(option.values[1..].iter().map(|value| format!("{}:{}={value}", method.name(), option.name)));
        }
    }
    specs
}

/// The heuristics would spend seconds on each puzzle that has no solution.
pub fn impatient_solver(spec: &str) -> Solver {
    let patience = [("anneal", 3), ("ants", 200)].into_iter().find(|(name, _)| spec.starts_with(name));
    match patience.filter(|_| !spec.contains("patience")) {
        Some((_, patience)) => {
            Solver::new(&format!("{spec}{}patience={patience}", if spec.contains(':') { ',' } else { ':' }))
        }
        None => Solver::new(spec),
    }
    .unwrap()
}

/// Whether a spec's method can give up on a puzzle that it takes, however long it has.
pub fn may_give_up(spec: &str) -> bool {
    let name = spec.split(':').next().unwrap();
    ["anneal", "ants"].contains(&name)
        || name == "rules" && !spec.contains("guess=true")
        || spec.contains("search=false")
}

/// The [`backends`] that answer every question about a 9x9 in good time, with `rules` made to guess.
pub fn exhaustive_backends() -> Vec<String> {
    let specs = backends().into_iter().chain(["rules:guess=true".to_owned()]);
    specs.filter(|spec| !may_give_up(spec) && spec != "groebner").collect()
}
