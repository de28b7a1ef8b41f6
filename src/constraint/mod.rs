//! The few kinds of constraint that every rule is lowered to.
//!
//! Here a cell is an index in reading order, and the values are numbered from 1.

mod automaton;
mod connected;
mod count;
mod diagram;
mod disjunction;
mod linear;
mod narrower;
mod partition;
mod relation;
mod role;
mod table;

pub use automaton::Automaton;
pub use connected::Connected;
pub(crate) use connected::{Adjacency, Flood, Membership};
pub use count::Count;
pub(crate) use diagram::{Allowance, Diagram, Layer, Reachability, TooLarge};
pub use disjunction::Disjunction;
pub(crate) use disjunction::Formula;
pub use linear::LinearRange;
pub(crate) use linear::{Slack, sum as weighted_sum, term_range};
pub(crate) use narrower::Narrower;
pub use partition::Partition;
pub(crate) use partition::{RegionClue, RegionShape};
pub use relation::Relation;
pub use role::Role;
pub use table::Table;

use crate::util::bits::ValueSet;

/// What solvers see of the rules. Cells are indexes in reading order.
///
/// A backend must encode each kind, or refuse the rules by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Constraint {
    /// The cells hold different values.
    AllDifferent {
        /// The cells, no more of them than there are values.
        cells: Vec<usize>,
        /// What the group is in the puzzle.
        role: Role,
    },
    /// The cells' values, each times its weight, add up to the total.
    Linear {
        /// Each cell, once, with its weight.
        terms: Vec<(usize, i64)>,
        /// The weighted sum.
        total: i64,
    },
    /// The values of two cells are related.
    Pair {
        /// The first cell.
        a: usize,
        /// The second cell.
        b: usize,
        /// How the first value stands to the second.
        relation: Relation,
    },
    /// The cell holds one of the values.
    OneOf {
        /// The cell.
        cell: usize,
        /// The values allowed.
        values: ValueSet,
    },
    /// The cells' values are one of a list of tuples.
    Table(Table),
    /// The cells' values, in order, are a word that an automaton accepts.
    Automaton(Automaton),
    /// The number of cells that hold one of some values lies in a range.
    Count(Count),
    /// A weighted sum lies in a range.
    LinearRange(LinearRange),
    /// All the constraints of at least one branch hold.
    Any(Disjunction),
    /// The cells that hold one of some values form one area.
    Connected(Connected),
    /// Cells whose labels are the same hold different values.
    Partition(Partition),
}

impl Constraint {
    /// The cells that it restrains. One that is listed twice in the constraint is here twice.
    pub fn scope(&self) -> Vec<usize> {
        match self {
            Self::AllDifferent { cells, .. } => cells.clone(),
            Self::Linear { terms, .. } => terms.iter().map(|&(cell, _)| cell).collect(),
            Self::Pair { a, b, .. } => vec![*a, *b],
            Self::OneOf { cell, .. } => vec![*cell],
            Self::Table(table) => table.cells().to_vec(),
            Self::Automaton(automaton) => automaton.cells().to_vec(),
            Self::Count(count) => count.cells().to_vec(),
            Self::LinearRange(sum) => sum.terms().iter().map(|&(cell, _)| cell).collect(),
            Self::Any(disjunction) => disjunction.cells().to_vec(),
            Self::Connected(area) => area.cells().to_vec(),
            Self::Partition(partition) => [partition.cells(), partition.labels()].concat(),
        }
    }

    /// The cells of its scope, each once, rising.
    pub(crate) fn distinct_cells(&self) -> Vec<usize> {
        let mut cells = self.scope();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether it holds when each cell has the value at its index. No cell of its scope may be blank.
    pub fn holds(&self, values: &[u8]) -> bool {
        match self {
            Self::AllDifferent { cells, .. } => {
                cells.iter().map(|&cell| values[cell]).collect::<ValueSet>().len() == cells.len()
            }
            Self::Linear { terms, total } => linear::sum(terms, values) == *total,
            Self::Pair { a, b, relation } => relation.holds(values[*a], values[*b]),
            Self::OneOf { cell, values: allowed } => allowed.contains(values[*cell]),
            Self::Table(table) => table.holds(values),
            Self::Automaton(automaton) => automaton.holds(values),
            Self::Count(count) => count.holds(values),
            Self::LinearRange(sum) => sum.holds(values),
            Self::Any(disjunction) => disjunction.holds(values),
            Self::Connected(area) => area.can_hold(&|cell| values[cell]),
            Self::Partition(partition) => partition.can_hold(&|cell| values[cell]),
        }
    }

    /// Whether [`Constraint::formulas`] can say it. The diagrams of the others would be exponentially large.
    pub(crate) fn has_diagrams(&self) -> bool {
        !matches!(self, Self::Connected(_) | Self::Partition(_))
    }

    /// Whether each filling of its cells has at most one path through each of its diagrams.
    pub(crate) fn is_deterministic(&self) -> bool {
        match self {
            Self::Automaton(automaton) => automaton.is_deterministic(),
            Self::Any(any) => any.branches().iter().flatten().all(Self::is_deterministic),
            _ => true,
        }
    }

    /// Decision diagrams that together say this constraint, over the values that `domains` leaves to each
    /// cell. No diagram has more edges than the allowance.
    pub(crate) fn formulas<'a>(
        &self,
        domains: &[ValueSet],
        allowance: impl Into<Allowance<'a>>,
    ) -> Result<Vec<Formula>, TooLarge> {
        let allowance = allowance.into();
        let pair = |a, b, relation: Relation| {
            // The state is the first cell's value, until the second has been read.
            let next = |layer, first: i64, value: u8| match layer {
                0 => Some(value.into()),
                _ => relation.holds(first as u8, value).then_some(0),
            };
            Diagram::unfold(&[a, b], domains, allowance, &next, &|_| true)
        };
        let diagram = match self {
            Self::AllDifferent { cells, .. } => {
                let pairs = cells.iter().enumerate().flat_map(|(at, &b)| cells[..at].iter().map(move |&a| (a, b)));
                return pairs.map(|(a, b)| pair(a, b, Relation::Different).map(Formula::Diagram)).collect();
            }
            Self::Any(disjunction) => return Ok(vec![disjunction.formula(domains, allowance)?]),
            Self::Connected(_) | Self::Partition(_) => Err(TooLarge),
            Self::Linear { terms, total } => linear::diagram(terms, *total..=*total, domains, allowance),
            Self::Pair { a, b, relation } => pair(*a, *b, *relation),
            Self::OneOf { cell, values } => {
                let next = |_, _, value| values.contains(value).then_some(0);
                Diagram::unfold(&[*cell], domains, allowance, &next, &|_| true)
            }
            Self::Table(table) => table.diagram(domains, allowance),
            Self::Automaton(automaton) => automaton.diagram(domains, allowance),
            Self::Count(count) => count.diagram(domains, allowance),
            Self::LinearRange(sum) => sum.diagram(domains, allowance),
        };
        Ok(vec![Formula::Diagram(diagram?)])
    }
}
