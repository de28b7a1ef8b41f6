//! Lazy clause generation (Ohrimenko, Stuckey and Codish, "Propagation via Lazy Clause Generation", 2009): the engine
//! propagates its scheme at every node, and each conflict is traced back through the propagators' reasons to a clause.
//!
//! A literal says that a cell takes one of some values, so a bound is one literal, and a clause prunes as soon as only
//! one *cell* can satisfy it. See Veksler and Strichman, "A Proof-Producing CSP Solver" (2010).

mod analysis;
mod clauses;
mod minimising;
mod reasons;
mod recheck;
mod search;
mod vsids;

pub(crate) use search::LearningSearcher;
