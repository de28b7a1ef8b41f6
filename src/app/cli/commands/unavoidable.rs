//! `unavoidable`: the minimal unavoidable sets of each grid.

use super::improper::why_improper;
use crate::analysis::{Analyst, Improper, Unavoidable};
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Each, Finding, Item};
use crate::io::format::draw_texts;
use crate::io::format::table::Value;
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::util::columns;
use crate::util::text::{counted, thousands};

/// Drawings stand side by side as far as this many characters allow.
const WIDTH: usize = 110;
const GAP: usize = 2;

#[derive(clap::Args)]
#[command(
    after_help = "An input is a full grid, or a proper puzzle for its solution. A set is unavoidable if its cells can be
filled in another way, so every proper puzzle has a clue in it. The line format has `;` between sets.

Examples:
  ninefold unavoidable --max-cells 6 --format pretty puzzle.sdk
  ninefold unavoidable --format json six"
)]
pub(in crate::app::cli) struct Args {
    /// List the sets with at most this many cells [default: 16 up to 4x4, 12 up to 9x9, and 8 above]
    #[arg(long, value_name = "N")]
    max_cells: Option<usize>,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self) -> Done {
        pipeline::run(&self.input, &self.common, || {
            let mut analyst = Analyst::new().with_budget(self.common.budget());
            Each(move |puzzle: &Puzzle| analyst.unavoidable(puzzle, self.max_cells))
        })
    }
}

/// How many sets have each size.
fn sizes(found: &Unavoidable) -> impl Iterator<Item = (usize, usize)> {
    found.sets.chunk_by(|a, b| a.len() == b.len()).map(|alike| (alike[0].len(), alike.len()))
}

/// A drawing of the grid that has a text in only some cells.
fn drawing(item: &Item<'_>, texts: impl Iterator<Item = (Cell, String)>) -> String {
    let mut cells = vec![".".to_owned(); item.puzzle.rules().cells()];
    texts.for_each(|(cell, text)| cells[cell.index(item.puzzle.side())] = text);
    draw_texts(item.puzzle.rules(), &cells)
}

fn side_by_side(drawings: &[String]) -> String {
    let width =
        drawings.iter().flat_map(|drawing| drawing.lines()).map(|line| line.chars().count()).max().unwrap_or(0) + GAP;
    let mut out = String::new();
    for row in drawings.chunks((WIDTH / width).max(1)) {
        let lines: Vec<Vec<_>> = row.iter().map(|drawing| drawing.lines().collect()).collect();
        for at in 0..lines[0].len() {
            let line: String = lines.iter().map(|lines| format!("{:width$}", lines.get(at).unwrap_or(&""))).collect();
            out += line.trim_end();
            out.push('\n');
        }
    }
    out
}

impl Finding for Result<Unavoidable, Improper> {
    const COLUMNS: &[&str] =
        &["status", "sets", "exact", "max_cells", "sizes", "disjoint", "disjoint_is_most", "lower_bound", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match self {
            Ok(Unavoidable { cut_short: None, .. }) => ("listed", true),
            Ok(_) => ("unknown", false),
            Err(improper) => (improper.status(), false),
        }
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        let Ok(found) = self else { return out.extend(self.status().0.bytes()) };
        let sets = found.sets.iter().map(|set| Cell::list(set)).chain(found.cut_short.iter().map(|_| "+".to_owned()));
        out.extend(sets.collect::<Vec<_>>().join("; ").bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let Ok(found @ Unavoidable { sets, disjoint, solution, .. }) = self else { return String::new() };
        let side = item.puzzle.side();
        let value = |&cell: &Cell| (cell, item.notation().symbol(solution[cell.index(side)]));
        let mut out = String::new();
        for alike in sets.chunk_by(|a, b| a.len() == b.len()) {
            // The other rules are listed once, under the last drawing.
            let grid = |set: &Vec<Cell>| {
                let drawn = drawing(item, set.iter().map(value));
                drawn.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
            };
            let drawings: Vec<_> = alike.iter().map(grid).collect();
            out += &format!(
                "# {} of {}\n{}\n",
                counted(alike.len(), "set"),
                counted(alike[0].len(), "cell"),
                side_by_side(&drawings)
            );
        }
        let name = |at: usize| {
            if disjoint.len() <= 26 { char::from(b'a' + at as u8).to_string() } else { (at + 1).to_string() }
        };
        out += &drawing(
            item,
            disjoint.iter().enumerate().flat_map(|(at, &set)| sets[set].iter().map(move |&cell| (cell, name(at)))),
        );
        let claim = if found.disjoint_is_most { "the most that there are" } else { "the most that were found" };
        let (marked, clues) = (counted(disjoint.len(), "disjoint set"), counted(disjoint.len(), "clue"));
        out += &format!("# {marked}, {claim}: a proper puzzle has at least {clues}\n");
        let rows = [("cells", 0), ("sets", 1)].map(|(name, at)| {
            let counts = sizes(found).map(|pair| thousands([pair.0, pair.1][at] as u64));
            [format!("# {name}")].into_iter().chain(counts).collect()
        });
        let table = if sets.is_empty() { String::new() } else { columns::aligned(rows.into(), &|column| column > 0) };
        format!(
            "{out}# {} with at most {}\n{table}",
            counted(sets.len(), "minimal unavoidable set"),
            counted(found.max_cells, "cell")
        )
    }

    fn fields(&self, _: &Item<'_>) -> Vec<Value> {
        let Ok(found) = self else { return vec![Value::Missing, Value::Bool(false)] };
        vec![
            Value::json(&found.sets),
            Value::Bool(found.cut_short.is_none()),
            found.max_cells.into(),
            Value::json(sizes(found).collect::<std::collections::BTreeMap<_, _>>()),
            Value::json(found.disjoint.iter().map(|&set| &found.sets[set]).collect::<Vec<_>>()),
            Value::Bool(found.disjoint_is_most),
            found.disjoint.len().into(),
        ]
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        Some(match self {
            Ok(found) => {
                format!("{}; the list is whole up to {}", found.cut_short.as_ref()?, counted(found.max_cells, "cell"))
            }
            Err(improper) => why_improper(improper, item.puzzle),
        })
    }
}
