//! `layout`: whether jigsaw regions are connected, and can be filled.

use crate::app::cli::Done;
use crate::app::cli::args::{BackendArg, Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Finding, Item, Task};
use crate::backend::Registry;
use crate::io::format::Syntax;
use crate::io::format::table::Value;
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Solver, Status};

#[derive(clap::Args)]
#[command(
    after_help = "A layout is a label for each cell, one layout a line. To take the layouts of whole puzzles, name their
format with --from. A region of the wrong size is `invalid`.

Example:
  ninefold layout aaabbacabbcccdbecdddeeeed"
)]
pub(in crate::app::cli) struct Args {
    #[command(flatten)]
    backend: BackendArg,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(mut self, registry: &Registry) -> Done {
        self.input.source.syntax.get_or_insert(Syntax::Layout);
        let settings = self.common.solver(registry, &self.backend.spec)?.settings().clone();
        pipeline::run(&self.input, &self.common, || Filling(settings.solver()))
    }
}

struct Filling(Solver);

impl Task for Filling {
    type Finding = Checked;

    fn run(&mut self, puzzles: &[Puzzle], mut take: impl FnMut(Checked)) {
        for rules in puzzles.iter().map(Puzzle::rules) {
            let answer = self.0.solve(&Puzzle::without_relabellings(rules.clone()));
            take(Checked { answer, detached: rules.regions().detached_cell() });
        }
    }
}

struct Checked {
    answer: Answer,
    /// A cell that is cut off from the rest of its region.
    detached: Option<Cell>,
}

impl Finding for Checked {
    const COLUMNS: &[&str] = &["status", "fillable", "connected", "solution", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match (self.answer.status(), self.detached) {
            (Status::Solved, None) => ("fillable", true),
            (Status::Solved, Some(_)) => ("disconnected", false),
            (Status::Unsolvable, _) => ("unfillable", false),
            (other, _) => (other.as_str(), false),
        }
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        out.extend(self.status().0.bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let verdict = if self.status().1 { "# connected and fillable\n" } else { "" };
        item.draw(self.answer.solution().unwrap_or(item.puzzle.grid())) + verdict
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let fillable = self.answer.reason().is_none().then(|| Value::Bool(self.answer.solution().is_some()));
        vec![
            fillable.into(),
            Value::Bool(self.detached.is_none()),
            self.answer.solution().map(|grid| item.field(grid)).into(),
        ]
    }

    fn reason(&self, _: &Item<'_>) -> Option<String> {
        match (self.answer.status(), self.detached) {
            (Status::Solved, Some(cell)) => {
                Some(format!("it can be filled, but {cell} is cut off from the rest of its region"))
            }
            (Status::Unsolvable, _) => Some("no grid has each value once in every row, column and region".to_owned()),
            _ => self.answer.reason(),
        }
    }
}
