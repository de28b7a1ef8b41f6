//! `propagate`: what a scheme leaves of each puzzle, with no search.

use super::improper::clashes;
use crate::analysis::{Propagation, Propagator};
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Finding, Item, Task};
use crate::backend::Registry;
use crate::io::format::draw_candidates;
use crate::io::format::table::Value;
use crate::puzzle::Puzzle;
use crate::util::budget::Limit;
use crate::util::text::counted;

#[derive(clap::Args)]
#[command(after_help = "A scheme that stalls has still answered: only a contradiction or a timeout exits with 1.

Examples:
  ninefold propagate --scheme hacb puzzles.txt
  ninefold propagate --scheme fci+shave --format json seventeen")]
pub(in crate::app::cli) struct Args {
    /// fc, fci, fcib, bc, bci, hac, hacb, hacc or hacbc, then any of +channelling, +bounds, +domain,
    /// +intersections, +cardinality, +flow, +combinations, +innies, +leftovers, +house-bounds, +borders,
    /// +value-sets, +equal-cells
    /// and +shave
    #[arg(long, short, default_value = "hac", value_name = "SCHEME")]
    scheme: String,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Done {
        let scheme = registry.scheme(&self.scheme)?;
        self.input.rules.warn_of_bare_lines(self.input.format(&self.common)?);
        pipeline::run(&self.input, &self.common, || Propagator::new(scheme).with_budget(self.common.budget()))
    }
}

impl Task for Propagator {
    type Finding = Result<Propagation, Limit>;

    fn run(&mut self, puzzles: &[Puzzle], take: impl FnMut(Self::Finding)) {
        puzzles.iter().map(|puzzle| Propagator::run(self, puzzle)).for_each(take);
    }
}

/// The places of the square that are no cell do not count.
fn candidates_left(left: &Propagation, item: &Item<'_>) -> usize {
    item.puzzle.rules().board().cells().map(|cell| left.candidates()[cell.index(item.puzzle.side())].len()).sum()
}

impl Finding for Result<Propagation, Limit> {
    const COLUMNS: &[&str] = &["status", "solved", "candidates_left", "grid", "candidates", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match self {
            Ok(left) if left.is_contradiction() => ("unsolvable", false),
            Ok(left) if left.is_solved() => ("solved", true),
            Ok(_) => ("stalled", true),
            Err(_) => ("unknown", false),
        }
    }

    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>) {
        match (self, self.status()) {
            (Ok(left), (_, true)) => item.notation().append_line(&left.grid(), out),
            (_, (word, _)) => out.extend(word.bytes()),
        }
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let (Ok(left), (word, true)) = (self, self.status()) else { return item.draw(item.puzzle.grid()) };
        let drawing = draw_candidates(item.puzzle.rules(), left.candidates(), item.label.alphabet);
        format!("{drawing}# {word}, with {} left\n", counted(candidates_left(left, item), "candidate"))
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let Ok(left) = self else { return vec![Value::Bool(false)] };
        vec![
            Value::Bool(left.is_solved()),
            candidates_left(left, item).into(),
            item.field(&left.grid()),
            item.notation().candidates(left.candidates()),
        ]
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        match self {
            Ok(_) => clashes(item.puzzle).or(Some("the scheme meets a contradiction".to_owned())),
            Err(limit) => Some(limit.to_string()),
        }
    }
}
