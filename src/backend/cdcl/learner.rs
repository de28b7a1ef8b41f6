//! Hands a puzzle to the clause-learning search: houses as they are, and other rules as clauses.

use std::ops::ControlFlow;
use std::sync::Arc;

use varisat::CnfFormula;

use super::solver::{Cdcl, Verdict};
use crate::backend::{End, Found, Run, Search};
use crate::cp::{Engine, Halt, Scheme, Statistics, Stop};
use crate::encode::{Unbuilt, Variables, cnf};
use crate::model::Givens;
use crate::puzzle::Rules;
use crate::util::budget::Meter;
use crate::util::lists::Lists;

/// The scheme runs once, and what it leaves is encoded.
pub(super) struct Learning {
    root: Engine,
    rules: Arc<Rules>,
    fail_limit: u64,
}

impl Learning {
    pub fn new(rules: &Arc<Rules>, scheme: Scheme, fail_limit: u64) -> Self {
        Self { root: Engine::new(rules, scheme), rules: rules.clone(), fail_limit }
    }
}

impl Search for Learning {
    fn run(&mut self, givens: &Givens, seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        match self.root.load(givens, meter) {
            Ok(()) => {}
            Err(Halt::Conflict) => return Run::new(End::Exhausted).with_statistics(Statistics::default()),
            Err(Halt::Limit(limit)) => return Run::new(limit),
        }
        let variables = Variables::of_candidates(self.root.candidates());
        match Learner::new(&self.rules, variables, seed, meter) {
            Ok(mut learner) => {
                let end = End::of_search(learner.run(self.fail_limit, meter, found));
                Run::new(end).with_statistics(learner.search.statistics)
            }
            Err(unbuilt) => Run::new(unbuilt),
        }
    }
}

/// One puzzle, encoded.
struct Learner {
    search: Cdcl,
    variables: Variables,
}

impl Learner {
    fn new(rules: &Rules, variables: Variables, seed: u64, meter: &mut Meter) -> Result<Self, Unbuilt> {
        let mut groups = Lists::new();
        (0..rules.cells()).for_each(|cell| groups.push(variables.of_cell(cell).map(|(_, variable)| variable as u32)));
        for (cells, _) in rules.houses() {
            meter.tick(rules.cells())?;
            (1..=rules.value_count() as u8)
                .for_each(|value| groups.push(variables.of_value(cells, value).map(|variable| variable as u32)));
        }
        let mut formula = CnfFormula::new();
        let size = cnf::encode_beyond_houses(rules, &variables, &mut formula, meter)?;
        let mut search = Cdcl::new(size.variables, variables.len(), groups, seed);
        for clause in formula.iter() {
            meter.tick(8 * clause.len())?;
            search.add_clause(clause);
        }
        Ok(Self { search, variables })
    }

    /// Passes each solution to `found`, once. `Continue` means that there are no more.
    fn run(&mut self, fail_limit: u64, meter: &mut Meter, found: Found<'_>) -> Result<ControlFlow<()>, Stop> {
        loop {
            match self.search.solve(fail_limit, meter)? {
                Verdict::Satisfiable => {}
                Verdict::Unsatisfiable => return Ok(ControlFlow::Continue(())),
                Verdict::GaveUp => return Err(Stop::GaveUp),
            }
            let grid = self.variables.grid(|variable| self.search.is_true(variable));
            if found(&grid).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.search.add_clause(&cnf::blocking_clause(&self.variables, &grid));
        }
    }
}
