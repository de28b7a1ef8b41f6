//! `solve --all`: the list of a puzzle's solutions.

use std::ops::ControlFlow;

use super::effort::{effort, effort_fields};
use super::improper::clashes;
use crate::app::cli::pipeline::{Finding, Item};
use crate::backend::End;
use crate::io::format::table::Value;
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Solver};
use crate::util::text::{counted, thousands};

/// A puzzle's solutions are held in memory until it is done, so a list ends at this many cells: a million 9x9 grids.
const MOST_CELLS: usize = 81_000_000;

pub(super) struct Solutions {
    grids: Vec<Grid>,
    answer: Answer,
    /// Whether the list ended at the user's own limit.
    has_enough: bool,
}

impl Solutions {
    pub fn find(solver: &mut Solver, puzzle: &Puzzle, limit: Option<usize>) -> Self {
        let (most, mut grids) = (limit.unwrap_or(usize::MAX).min(MOST_CELLS / puzzle.rules().cells()), Vec::new());
        let answer = solver.list(puzzle, &mut |solution| {
            grids.push(solution.clone());
            if grids.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Self { has_enough: Some(grids.len()) == limit, grids, answer }
    }
}

impl Finding for Solutions {
    const COLUMNS: &[&str] = &["status", "solutions", "exact", "count", "backend", "seconds", "counters", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match self.answer.end() {
            End::Exhausted if self.grids.is_empty() => ("unsolvable", false),
            End::Exhausted => ("solved", true),
            End::CallerStopped if self.has_enough => ("solved", true),
            End::Refused(_) => ("unsupported", false),
            _ => ("unknown", false),
        }
    }

    /// The solutions have spaces between them, or tabs if they have spaces within. A last `+` says that there may be more.
    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>) {
        let mut words: Vec<_> = self.grids.iter().map(|grid| item.notation().line(grid)).collect();
        let Some(first) = words.first() else { return out.extend(self.status().0.bytes()) };
        let separator = if first.contains(' ') { "\t" } else { " " };
        words.extend((!self.answer.is_exact()).then(|| "+".to_owned()));
        out.extend(words.join(separator).bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let bound = if self.answer.is_exact() { "" } else { "at least " };
        let drawings: String = self.grids.iter().map(|grid| item.draw(grid)).collect();
        format!("{drawings}# {bound}{} {}\n", counted(self.grids.len(), "solution"), effort(&self.answer))
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let solutions = item.notation().fields(&self.grids);
        let found = [solutions, Value::Bool(self.answer.is_exact()), self.grids.len().into()];
        found.into_iter().chain(effort_fields(&self.answer)).collect()
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        match self.answer.end() {
            End::Exhausted => clashes(item.puzzle).or(Some("no grid keeps every given and every rule".to_owned())),
            End::CallerStopped => {
                Some(format!("a list holds at most {} solutions of this size", thousands(self.grids.len() as u64)))
            }
            _ => self.answer.reason(),
        }
    }

    fn backend(&self) -> Option<&str> {
        Some(self.answer.backend())
    }
}
