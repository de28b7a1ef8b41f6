//! Other people's solvers on the exported models. Their answers go through our checker.

use std::path::Path;
use std::process::Command;

use ninefold::catalog::{Origin, datasets};
use ninefold::{Cell, Grid, Puzzle, Solver};

use crate::common::command::*;
use crate::common::*;

/// A title that would end a comment, and add to the model, if it were not kept as text.
const TITLE: &str = "End \"0\" \\\n-1 0\r\np cnf 1 1\nconstraint false;\n} */";

/// A classic, a jigsaw and a killer; one of each other bundled variant; small ones with mixed
/// rules, or with general ones; and some with no solution.
fn puzzles() -> Vec<Puzzle> {
    let variants = datasets().iter().filter(|set| !matches!(set.origin, Origin::Public { .. }) && set.puzzles == 3);
    let mut puzzles = vec![puzzle(HARD), dataset("jigsaw").remove(1), dataset("killer").remove(1)];
    // A few more givens keep branch and bound short.
    puzzles.extend(variants.map(|set| {
        let puzzle = dataset(&set.name).remove(0);
        let solution = Solver::new("auto").unwrap().solve(&puzzle).solution().cloned().unwrap();
        solution.entries().step_by(4).fold(puzzle, |puzzle, (cell, value)| puzzle.with_given(cell, value))
    }));
    assert!(puzzles.len() > 10);
    puzzles.extend((0..25).map(random::variant));
    puzzles.extend((0..40).map(|seed| general::Case::new(seed).puzzle));
    let generated = |flags: &str| puzzle(&ninefold(&format!("generate --seed 1 --format json {flags}")).exits(0).out);
    let names = ["renban", "skyscrapers", "connected", "chaos-arrows"];
    puzzles.extend(names.map(|name| generated(&format!("--size 4 --variant {name}"))));
    puzzles.push(puzzle(".Shape~4x6~0-5.Cage~1~R1C1~R1C2.LittleKiller~9~R1C3"));
    puzzles.push(random::with_a_guessing_automaton());
    puzzles.extend([puzzle(CLASHING), puzzle(EXAMPLE).with_given(2, 6), puzzle(EXAMPLE_SOLUTION)]);
    puzzles
}

/// Exports each puzzle with the command, and passes it with its file to `take`.
fn for_each_model(language: &str, flags: &str, take: impl Fn(&Puzzle, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model").with_extension(language);
    for puzzle in puzzles() {
        let mut record = piped("convert --to json", puzzle.to_string()).exits(0).json().remove(0);
        record["id"] = TITLE.into();
        finish(command(&format!("export --to {language} {flags} --out")).arg(&path), record.to_string()).exits(0);
        take(&puzzle, &path);
    }
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    String::from_utf8(output.stdout).unwrap() + &String::from_utf8_lossy(&output.stderr)
}

/// `None` is the solver's claim that there is no solution.
#[track_caller]
fn assert_right(puzzle: &Puzzle, grid: Option<Grid>) {
    match grid {
        Some(grid) => assert_eq!(puzzle.check(&grid), Ok(()), "{puzzle}"),
        None => assert_eq!(Solver::new("auto").unwrap().solve(puzzle).count(), 0, "{puzzle}"),
    }
}

fn grid<'a>(side: usize, entries: impl Iterator<Item = (&'a str, &'a str)>) -> Grid {
    let entry = |(cell, value): (&str, &str)| (cell.parse::<Cell>().unwrap().index(side) + 1, value.parse().unwrap());
    Grid::from_labels(side, entries.map(entry)).unwrap()
}

pub fn cadical_solves_the_exported_clauses() {
    let amos = ["--amo sequential", "--amo commander", "--amo product --simplify", "--amo binary --encoding minimal"];
    for flags in ["", "--encoding minimal", "--encoding compact", "--simplify"].into_iter().chain(amos) {
        for_each_model("cnf", flags, |puzzle, path| {
            let (model, said) =
                (std::fs::read_to_string(path).unwrap(), output(Command::new("cadical").arg("-q").arg(path)));
            let literals = said.lines().filter_map(|line| line.strip_prefix("v ")).flat_map(str::split_whitespace);
            let literals: Vec<_> = literals.collect();
            let map = model.lines().filter_map(|line| line.strip_prefix("c var ")?.split_once(' '));
            let chosen = map.filter(|(variable, _)| literals.contains(variable));
            let grid = grid(puzzle.side(), chosen.filter_map(|(_, meaning)| meaning.split_once(' ')));
            assert_right(puzzle, (!said.contains("s UNSATISFIABLE")).then_some(grid));
        });
    }
}

pub fn cbc_solves_the_exported_programs() {
    for flags in ["", "--simplify"] {
        for_each_model("lp", flags, |puzzle, path| {
            let answer = path.with_extension("txt");
            let log = output(Command::new("cbc").arg(path).args(["solve", "solution"]).arg(&answer));
            let said = std::fs::read_to_string(&answer).expect(&log);
            std::fs::remove_file(answer).unwrap();
            let verdict = said.lines().next().unwrap().to_lowercase();
            assert!(verdict.starts_with("optimal") || verdict.contains("infeasible"), "{log}");
            let columns = said.lines().skip(1).map(|line| Vec::from_iter(line.split_whitespace()));
            let chosen = columns.filter(|words| words[2].parse::<f64>().unwrap() > 0.5);
            let of_cells = chosen.filter(|words| !words[1].starts_with("aux"));
            let entries = of_cells.map(|words| words[1].split_once('_').unwrap());
            assert_right(puzzle, verdict.starts_with("optimal").then(|| grid(puzzle.side(), entries)));
        });
    }
}

pub fn minizinc_solves_the_exported_models() {
    for_each_model("mzn", "", |puzzle, path| {
        let said = output(Command::new("minizinc").args(["--solver", "gecode"]).arg(path));
        let values: Vec<_> = said.split_whitespace().map_while(|word| word.parse().ok()).collect();
        assert_right(puzzle, (!said.contains("=UNSATISFIABLE=")).then(|| Grid::new(&values).expect(&said)));
    });
}

pub fn graphviz_reads_the_exported_graphs() {
    for_each_model("dot", "", |puzzle, path| {
        let said = output(Command::new("dot").arg("-Tplain").arg(path));
        let count = |start: &str| said.lines().filter(|line| line.starts_with(start)).count();
        assert_eq!(count("node r"), puzzle.rules().cells(), "{said}");
        assert!(!puzzle.rules().is_classic() || count("edge ") == 810);
    });
}

pub fn graphviz_draws_the_traced_trees() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.dot");
    let record = serde_json::json!({ "id": format!("{TITLE} \\N &lt;"), "puzzle": HARD }).to_string();
    for (flags, cuts) in [("--unique", 0), ("--max-nodes 300 --backend cp:scheme=fc,restarts=luby", 1)] {
        let events = piped(&format!("trace {flags}"), &record).json();
        let nodes = events.last().unwrap()["node"].as_u64().unwrap() as usize + 1;
        finish(command(&format!("trace {flags} --out")).arg(&path), &record).exits(cuts as i32);
        let svg = output(Command::new("dot").arg("-Tsvg").arg(&path));
        assert_eq!(svg.matches("class=\"node\"").count(), nodes + cuts);
        assert_eq!(svg.matches("class=\"edge\"").count(), nodes + cuts - 1);
        assert_eq!(svg.matches(">cut here<").count(), cuts);
        assert!(svg.contains("} */ \\N &amp;lt;"), "{svg}");
    }
}
