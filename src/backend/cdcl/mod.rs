//! Conflict-driven clause learning (CDCL), made for large grids.
//!
//! A variable is a candidate. A cell's candidates, and a value's places in a house, are exactly-one constraints that
//! are propagated by counting. Only the other rules become clauses.

mod analysis;
mod beliefs;
mod clauses;
mod dive;
mod exactly_one;
mod guide;
mod learner;
mod reinforcement;
mod solver;
mod trail;
mod vsids;

use std::sync::Arc;

use super::{Backend, Method, Refusal, Search};
use crate::cp::Scheme;
use crate::puzzle::Rules;
use learner::Learning;

pub(super) fn method() -> Method {
    Method::new("cdcl", "a SAT solver of our own, in which houses are native constraints", |options| {
        Ok(Settings { presolve: options.get("presolve")?, fail_limit: options.patience()? })
    })
    .with_option("presolve", &["hacb", "fc"], "the scheme that is propagated once, before the search")
    .with_patience("give up after this many failures in a row with no solution")
    .taking_any_board()
    .native()
}

struct Settings {
    presolve: Scheme,
    fail_limit: u64,
}

impl Backend for Settings {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        Ok(Box::new(Learning::new(rules, self.presolve, self.fail_limit)))
    }
}
