//! Disjunctions: a choice between lists of constraints.

use std::collections::BTreeSet;

use super::{Allowance, Constraint, Diagram, Reachability, TooLarge};
use crate::util::bits::{Bits, ValueSet};

/// The most edges in all the diagrams of one disjunction.
const MOST_EDGES: usize = 2_000_000;

/// All the constraints of at least one branch hold. With no branch it is false, and an empty branch is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disjunction {
    branches: Vec<Vec<Constraint>>,
    cells: Vec<usize>,
}

impl Disjunction {
    /// Makes sure that its diagrams can be built, so that no solver has to refuse it later, and gives their edges too.
    pub(crate) fn new(branches: Vec<Vec<Constraint>>, value_count: usize) -> Result<(Self, usize), TooLarge> {
        let cells: BTreeSet<_> = branches.iter().flatten().flat_map(Constraint::scope).collect();
        let domains = vec![ValueSet::up_to(value_count); cells.last().map_or(0, |last| last + 1)];
        let disjunction = Self { branches, cells: cells.into_iter().collect() };
        let edges = disjunction.formula(&domains, MOST_EDGES)?.edge_count();
        Ok((disjunction, edges))
    }

    /// The constraints of each branch.
    pub fn branches(&self) -> &[Vec<Constraint>] {
        &self.branches
    }

    /// The cells of all the branches, each once, in reading order.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    pub(super) fn holds(&self, values: &[u8]) -> bool {
        self.branches.iter().any(|branch| branch.iter().all(|constraint| constraint.holds(values)))
    }

    pub(crate) fn formula<'a>(
        &self,
        domains: &[ValueSet],
        allowance: impl Into<Allowance<'a>>,
    ) -> Result<Formula, TooLarge> {
        let mut left = allowance.into();
        let mut branches = Vec::new();
        for branch in &self.branches {
            let mut parts = Vec::new();
            for constraint in branch {
                let formulas = constraint.formulas(domains, left)?;
                left.edges = left.edges.checked_sub(formulas.iter().map(Formula::edge_count).sum()).ok_or(TooLarge)?;
                parts.extend(formulas);
            }
            branches.push(parts);
        }
        Ok(Formula::Any { cells: self.cells.clone(), branches })
    }
}

/// A constraint compiled to decision diagrams.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Formula {
    Diagram(Diagram),
    /// All the formulas of at least one branch hold. `cells` has those of every branch, each once.
    Any {
        cells: Vec<usize>,
        branches: Vec<Vec<Formula>>,
    },
}

impl Formula {
    pub fn edge_count(&self) -> usize {
        match self {
            Self::Diagram(diagram) => diagram.edge_count(),
            Self::Any { branches, .. } => branches.iter().flatten().map(Self::edge_count).sum(),
        }
    }

    /// Removes the candidates that it cannot use, and says whether there were any. It is `None` if the formula cannot
    /// hold, and its cells' candidates then mean nothing.
    ///
    /// A disjunction keeps what any branch keeps when that branch is propagated alone. This is the constructive
    /// disjunction of Van Hentenryck, Saraswat and Deville, "Design, Implementation, and Evaluation of the Constraint
    /// Language cc(FD)" (1998).
    pub fn narrow<B: Bits>(&self, candidates: &mut [B], reachability: &mut Reachability) -> Option<bool> {
        match self {
            Self::Diagram(diagram) => {
                let mut supported = Vec::new();
                diagram.find_supports(candidates, reachability, &mut supported).then_some(())?;
                let mut changed = false;
                for (layer, supported) in diagram.layers.iter().zip(supported) {
                    changed |= (candidates[layer.cell] & !supported).any();
                    candidates[layer.cell] &= supported;
                }
                Some(changed)
            }
            Self::Any { cells, branches } => {
                let before: Vec<_> = cells.iter().map(|&cell| candidates[cell]).collect();
                let mut kept = vec![B::NONE; cells.len()];
                let mut is_possible = false;
                for branch in branches {
                    let survives = narrow_to_fixpoint(branch, candidates, reachability).is_some();
                    for ((&cell, kept), &before) in cells.iter().zip(&mut kept).zip(&before) {
                        *kept |= if survives { candidates[cell] } else { B::NONE };
                        candidates[cell] = before;
                    }
                    is_possible |= survives;
                    if is_possible && kept == before {
                        return Some(false);
                    }
                }
                cells.iter().zip(kept).for_each(|(&cell, kept)| candidates[cell] = kept);
                is_possible.then_some(true)
            }
        }
    }
}

fn narrow_to_fixpoint<B: Bits>(parts: &[Formula], candidates: &mut [B], reachability: &mut Reachability) -> Option<()> {
    loop {
        let mut changed = false;
        for part in parts {
            changed |= part.narrow(candidates, reachability)?;
        }
        if !changed {
            return Some(());
        }
    }
}
