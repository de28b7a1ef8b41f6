//! How many clues a puzzle can lose: each alone, together in one greedy pass, and together at best.

use std::time::Instant;

use super::{Measured, Trial, outcome_of, read_scheme};
use crate::analysis::{Analyst, Improper};
use crate::backend::Registry;
use crate::experiment::spec::SEARCH;
use crate::util::budget::Budget;

pub(super) struct Redundancy {
    analyst: Analyst,
    /// The scheme's name, or `search`, as the records give it.
    used: String,
    /// Whether to find the smallest proper sub-puzzle too.
    exact: bool,
    budget: Budget,
}

impl Redundancy {
    pub fn new(registry: &Registry, spec: &str, exact: bool, budget: Budget) -> Result<Self, String> {
        let scheme = (spec != SEARCH).then(|| read_scheme(registry, spec)).transpose()?;
        Ok(Self {
            analyst: scheme.into_iter().fold(Analyst::new(), Analyst::with_scheme),
            used: scheme.map_or(SEARCH.to_owned(), |scheme| scheme.to_string()),
            exact,
            budget,
        })
    }

    /// Adds each count as it is settled, so that a timeout keeps those before it.
    fn count(&self, trial: &Trial<'_>, metrics: &mut Vec<(String, f64)>) -> Result<(), Improper> {
        let meter = self.budget.start();
        let analyst = || self.analyst.clone().with_seed(trial.seed).with_budget(meter.rest());
        let mut add = |name: &str, count: usize| metrics.push((name.to_owned(), count as f64));
        add("singly", analyst().redundant(trial.puzzle)?.len());
        let greedy = analyst().minimize(trial.puzzle)?;
        greedy.cut_short.map_or(Ok(()), Err)?;
        add("greedy", greedy.removed.len());
        if self.exact {
            let smallest = analyst().minimum(trial.puzzle)?;
            smallest.cut_short.map_or(Ok(()), Err)?;
            add("exact", smallest.removed.len());
        }
        Ok(())
    }

    pub fn measure(&mut self, trial: &Trial<'_>) -> Measured {
        let started = Instant::now();
        let mut metrics = Vec::new();
        let (outcome, solutions, note) = outcome_of(self.count(trial, &mut metrics));
        Measured {
            used: self.used.clone(),
            outcome,
            seconds: started.elapsed().as_secs_f64(),
            cpu_seconds: None,
            solutions,
            metrics,
            note,
        }
    }
}
