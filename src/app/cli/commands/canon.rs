//! `canon`: each puzzle's minlex form.

use crate::analysis::canonical;
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Each, Finding, Item};
use crate::io::format::table::Value;
use crate::model::Grid;
use crate::puzzle::Puzzle;

#[derive(clap::Args)]
#[command(after_help = "Two puzzles are the same one in disguise exactly when their forms are equal.

Example:
  ninefold canon puzzles.txt | sort | uniq -d")]
pub(in crate::app::cli) struct Args {
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self) -> Done {
        self.input.rules.warn_of_bare_lines(self.input.format(&self.common)?);
        pipeline::run(&self.input, &self.common, || Each(|puzzle: &Puzzle| Form(canonical(puzzle))))
    }
}

struct Form(Option<Grid>);

impl Finding for Form {
    const COLUMNS: &[&str] = &["status", "puzzle", "reason"];

    fn status(&self) -> (&'static str, bool) {
        if self.0.is_some() { ("canonical", true) } else { ("unsupported", false) }
    }

    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>) {
        let written = self.0.clone().map(|grid| item.write(&item.puzzle.with_grid(grid)));
        out.extend(written.as_deref().unwrap_or(self.status().0).bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        self.0.iter().map(|grid| format!("{}# {grid}\n", item.draw(grid))).collect()
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        vec![self.0.as_ref().map(|grid| item.field(grid)).into()]
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        let kind = item.puzzle.rules().summary();
        let pencil_marks = if item.puzzle.givens().excluded().is_empty() { "" } else { " with pencil marks" };
        Some(format!("only plain boxes up to 9x9 have a minlex form, and this is {kind}{pencil_marks}"))
    }
}
