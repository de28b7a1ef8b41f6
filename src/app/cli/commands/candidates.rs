//! `candidates`: the values that each cell has in some solution.

use serde_json::json;

use super::improper::{analysts, why_improper};
use crate::analysis::{Analyst, Improper, TrueCandidates};
use crate::app::cli::Done;
use crate::app::cli::args::{BackendArg, Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Finding, Item, Task};
use crate::backend::Registry;
use crate::io::format::draw_candidates;
use crate::io::format::table::Value;
use crate::model::Cell;
use crate::puzzle::Puzzle;

#[derive(clap::Args)]
#[command(
    after_help = "A count that has reached the cap is written as 10+. JSON has a count for each of a cell's candidates.

Examples:
  ninefold candidates 12343412........
  ninefold candidates --counts 10 --format json 1234............"
)]
pub(in crate::app::cli) struct Args {
    /// Also count the solutions that have each candidate, up to this many
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..), value_name = "N")]
    counts: Option<u64>,
    #[command(flatten)]
    backend: BackendArg,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Done {
        let new_analyst = analysts(&self.backend, registry, &self.common)?;
        pipeline::run(&self.input, &self.common, || Listing { analyst: new_analyst(), cap: self.counts })
    }
}

struct Listing {
    analyst: Analyst,
    cap: Option<u64>,
}

struct Listed {
    found: Result<TrueCandidates, Improper>,
    cap: Option<u64>,
}

impl Task for Listing {
    type Finding = Listed;

    fn run(&mut self, puzzles: &[Puzzle], mut take: impl FnMut(Listed)) {
        for puzzle in puzzles {
            let found = match self.analyst.true_candidates(puzzle, self.cap.unwrap_or(1)) {
                Ok(found) if !found.is_solvable() => Err(Improper::Unsolvable),
                found => found.map_err(Improper::from),
            };
            take(Listed { found, cap: self.cap });
        }
    }
}

impl Listed {
    /// Such as `259`, or with counts `2:1,5:10+,9:3`.
    fn cell_text(&self, found: &TrueCandidates, cell: Cell, item: &Item<'_>) -> String {
        let (index, notation) = (cell.index(item.puzzle.side()), item.notation());
        let entry = |(value, &count): (u8, &u64)| match self.cap {
            None => notation.symbol(value),
            Some(cap) => format!("{}:{count}{}", notation.symbol(value), if count == cap { "+" } else { "" }),
        };
        let entries: Vec<_> = found.candidates[index].iter().zip(&found.counts[index]).map(entry).collect();
        entries.join(if self.cap.is_some() || notation.width() > 1 { "," } else { "" })
    }
}

impl Finding for Listed {
    const COLUMNS: &[&str] = &["status", "candidates", "counts", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match &self.found {
            Ok(found) if found.candidates.iter().all(|values| values.len() == 1) => ("unique", true),
            Ok(_) => ("multiple", true),
            Err(improper) => (improper.status(), false),
        }
    }

    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>) {
        let Ok(found) = &self.found else { return out.extend(self.status().0.bytes()) };
        let board = item.puzzle.rules().board();
        let text = |place| if board.contains(place) { self.cell_text(found, place, item) } else { ".".to_owned() };
        out.extend(board.places().into_iter().map(text).collect::<Vec<_>>().join(" ").bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let Ok(found) = &self.found else { return item.draw(item.puzzle.grid()) };
        let rules = item.puzzle.rules();
        let mut text = draw_candidates(rules, &found.candidates, item.label.alphabet);
        text += "# the values that each cell has in some solution\n";
        let is_open = |cell: &Cell| self.cap.is_some() && found.candidates[cell.index(rules.side())].len() > 1;
        text.extend(
            rules
                .board()
                .cells()
                .filter(is_open)
                .map(|cell| format!("# {cell} {}\n", self.cell_text(found, cell, item))),
        );
        text
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let Ok(found) = &self.found else { return Vec::new() };
        let counts = self.cap.map(|_| item.notation().for_each_cell(&|cell| json!(found.counts[cell])));
        vec![item.notation().candidates(&found.candidates), counts.into()]
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        self.found.as_ref().err().map(|improper| why_improper(improper, item.puzzle))
    }
}
