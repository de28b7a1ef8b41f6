//! `solve`, and the task that it shares with `count`.

use std::num::NonZero;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::effort::{effort, effort_fields};
use super::improper::clashes;
use super::solutions::Solutions;
use crate::app::cli::Done;
use crate::app::cli::args::{BackendArg, Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Each, Finding, Item, Task};
use crate::backend::{Goal, Registry};
use crate::io::format::table::Value;
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Solver, Status};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold solve puzzles.txt
  ninefold solve --unique --backend sat --timeout 10s minimal
  ninefold solve --all --limit 100 --format json 12.............3")]
pub(in crate::app::cli) struct Args {
    #[command(flatten)]
    backend: BackendArg,
    /// Also prove that there is no other solution
    #[arg(long, short)]
    unique: bool,
    /// List every solution
    #[arg(long, conflicts_with = "unique")]
    all: bool,
    /// With --all, stop on reaching this many
    #[arg(long, requires = "all", value_name = "N")]
    limit: Option<NonZero<usize>>,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Done {
        let solver = self.common.solver(registry, &self.backend.spec)?;
        if self.all {
            let (settings, limit) = (solver.settings(), self.limit.map(NonZero::get));
            return pipeline::run(&self.input, &self.common, || {
                let mut solver = settings.solver();
                Each(move |puzzle: &Puzzle| Solutions::find(&mut solver, puzzle, limit))
            });
        }
        let goal = if self.unique { Goal::Unique } else { Goal::First };
        ask(&solver, goal, &self.input, &self.common, Solved)
    }
}

/// Puts one question about each puzzle to a solver, and presents each answer as an `F`.
pub(super) fn ask<F: Finding>(
    solver: &Solver,
    goal: Goal,
    input: &EachPuzzleArgs,
    common: &Common,
    finding: impl Fn(Rc<Answer>) -> F + Sync,
) -> Done {
    let settings = solver.settings();
    let has_helpers = common.threads() > 1;
    let has_ended = &AtomicBool::new(false);
    pipeline::run(input, common, || Asking {
        solver: settings.solver(),
        goal,
        finding: &finding,
        has_helpers,
        has_begun: false,
        has_ended,
    })
}

struct Asking<'a, M> {
    solver: Solver,
    goal: Goal,
    finding: M,
    /// Whether there are other threads to share a long puzzle with.
    has_helpers: bool,
    /// Whether this thread has had a batch yet.
    has_begun: bool,
    /// Whether some thread has run out of puzzles.
    has_ended: &'a AtomicBool,
}

impl<M> Drop for Asking<'_, M> {
    fn drop(&mut self) {
        self.has_ended.store(true, Ordering::Relaxed);
    }
}

impl<F: Finding, M: Fn(Rc<Answer>) -> F> Task for Asking<'_, M> {
    type Finding = F;

    fn least_batch(&self, puzzle: &Puzzle) -> usize {
        self.solver.settings().batch_for(puzzle)
    }

    fn run(&mut self, puzzles: &[Puzzle], mut take: impl FnMut(F)) {
        let take = &mut |answer| take((self.finding)(answer));
        let are_idle = &|| self.has_ended.load(Ordering::Relaxed);
        // Other threads can be idle only if the input is short, or once it has run out. In between,
        // no puzzle is probed for sharing.
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if self.has_helpers && (is_first || are_idle()) {
            self.solver.answer_each_sharing(puzzles, self.goal, are_idle, take);
        } else {
            self.solver.answer_each(puzzles, self.goal, take);
        }
    }
}

struct Solved(Rc<Answer>);

impl Solved {
    fn differences(&self) -> Option<Vec<Cell>> {
        Some(self.0.solution()?.differences(self.0.second_solution()?))
    }
}

impl Finding for Solved {
    const COLUMNS: &[&str] =
        &["status", "solution", "second_solution", "differing_cells", "backend", "seconds", "counters", "reason"];

    #[inline]
    fn status(&self) -> (&'static str, bool) {
        let status = self.0.status();
        (status.as_str(), matches!(status, Status::Solved | Status::Unique))
    }

    #[inline]
    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>) {
        match (self.status(), self.0.solution()) {
            ((_, true), Some(solution)) => item.notation().append_line(solution, out),
            ((word, _), _) => out.extend(word.bytes()),
        }
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let solutions: String =
            self.0.solution().into_iter().chain(self.0.second_solution()).map(|grid| item.draw(grid)).collect();
        let drawing = if solutions.is_empty() { item.draw(item.puzzle.grid()) } else { solutions };
        let (word, is_answer) = self.status();
        format!("{drawing}# {} {}\n", if is_answer { word } else { "searched" }, effort(&self.0))
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let grids = [self.0.solution(), self.0.second_solution()].map(|grid| grid.map(|grid| item.field(grid)).into());
        grids.into_iter().chain([self.differences().map(Value::Cells).into()]).chain(effort_fields(&self.0)).collect()
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        match self.0.status() {
            Status::Unsolvable => clashes(item.puzzle).or(Some("no grid keeps every given and every rule".to_owned())),
            Status::Multiple => Some(format!("two solutions differ at {}", Cell::list(&self.differences()?))),
            _ => self.0.reason(),
        }
    }

    #[inline]
    fn backend(&self) -> Option<&str> {
        Some(self.0.backend())
    }
}
