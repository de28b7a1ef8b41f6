//! `count`: the number of solutions, or a lower bound on it.

use std::rc::Rc;

use super::effort::{effort, effort_fields};
use super::estimate::Estimating;
use super::improper::{analysts, clashes};
use super::solve::ask;
use crate::app::cli::Done;
use crate::app::cli::args::{BackendArg, Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Finding, Item};
use crate::backend::{End, Goal, Registry};
use crate::io::format::table::Value;
use crate::solve::Answer;
use crate::util::text::thousands;

#[derive(clap::Args)]
#[command(
    after_help = "A count that stopped early is a lower bound, written as 1000+. An estimate is followed by the two ends
of its 95% interval.

Examples:
  ninefold count --limit 1000 sparse
  ninefold count --variant latin ................
  ninefold count --estimate --samples 1000 ...................................."
)]
pub(in crate::app::cli) struct Args {
    #[command(flatten)]
    backend: BackendArg,
    /// Stop on reaching this many solutions
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..), value_name = "N")]
    limit: Option<u64>,
    /// Estimate the number from random paths of the search
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,
    /// The paths to take for an estimate, unless --timeout comes first
    #[arg(long, requires = "estimate", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..), value_name = "N")]
    samples: u64,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Done {
        if self.estimate {
            let new_analyst = analysts(&self.backend, registry, &self.common)?;
            return pipeline::run(&self.input, &self.common, || Estimating {
                analyst: new_analyst(),
                samples: self.samples,
            });
        }
        let goal = self.limit.map_or(Goal::Count, Goal::CountUpTo);
        ask(&self.common.solver(registry, &self.backend.spec)?, goal, &self.input, &self.common, Counted)
    }
}

struct Counted(Rc<Answer>);

impl Counted {
    fn is_refused(&self) -> bool {
        matches!(self.0.end(), End::Refused(_))
    }
}

impl Finding for Counted {
    const COLUMNS: &[&str] = &["status", "count", "exact", "backend", "seconds", "counters", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match self.0.end() {
            End::Exhausted => ("counted", true),
            End::CallerStopped => ("limit", true),
            End::Refused(_) => ("unsupported", false),
            _ => ("unknown", false),
        }
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        let more = if self.0.is_exact() { "" } else { "+" };
        let line = if self.is_refused() { "unsupported".to_owned() } else { format!("{}{more}", self.0.count()) };
        out.extend(line.bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        if self.is_refused() {
            return String::new();
        }
        let bound = if self.0.is_exact() { "" } else { "at least " };
        let count = self.0.count();
        let plural = if count == 1 { "" } else { "s" };
        let clashes = clashes(item.puzzle).map(|clashes| clashes + "\n").unwrap_or_default();
        format!("{bound}{} solution{plural}, {}\n{clashes}", thousands(count), effort(&self.0))
    }

    fn fields(&self, _: &Item<'_>) -> Vec<Value> {
        let count = (!self.is_refused()).then_some(Value::Count(self.0.count()));
        [count.into(), Value::Bool(self.0.is_exact())].into_iter().chain(effort_fields(&self.0)).collect()
    }

    fn reason(&self, _: &Item<'_>) -> Option<String> {
        self.0.reason()
    }

    fn backend(&self) -> Option<&str> {
        Some(self.0.backend())
    }
}
