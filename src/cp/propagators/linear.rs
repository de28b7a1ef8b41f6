//! Weighted sums, by their bounds: each cell keeps the values that fit while the others range, as real numbers,
//! between their least and greatest candidates.

use crate::constraint::{Constraint, LinearRange, Slack, term_range};
use crate::cp::reasons::sum_bounds;
use crate::cp::words::{WordStore, each_word};
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::Bits;

/// Weighted cells, in rising order, and their total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sum {
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
}

impl Sum {
    pub fn stated(rules: &Rules) -> Vec<Self> {
        let sum = |constraint: &Constraint| match constraint {
            Constraint::Linear { terms, total } => Some(Self { terms: terms.clone(), total: *total }),
            Constraint::AllDifferent { .. }
            | Constraint::Pair { .. }
            | Constraint::OneOf { .. }
            | Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => None,
        };
        rules.constraints().iter().filter_map(sum).collect()
    }
}

/// Weighted cells whose total lies in a range.
pub(super) struct BoundedSum {
    pub terms: Vec<(usize, i64)>,
    pub least: i64,
    pub greatest: i64,
}

impl From<Sum> for BoundedSum {
    fn from(Sum { terms, total }: Sum) -> Self {
        Self { terms, least: total, greatest: total }
    }
}

impl From<&LinearRange> for BoundedSum {
    fn from(sum: &LinearRange) -> Self {
        Self { terms: sum.terms().to_vec(), least: *sum.range().start(), greatest: *sum.range().end() }
    }
}

pub(super) struct Linear {
    sums: Vec<BoundedSum>,
    cost: usize,
}

impl Propagator for Linear {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.sums.iter().map(|sum| sum.terms.iter().map(|&(cell, _)| cell)))
    }

    fn cost(&self) -> usize {
        self.cost
    }

    fn propagate(&mut self, sum: usize, store: &mut Store) -> Result<(), Conflict> {
        each_word!(&mut store.words, store => self.narrow(sum, store))
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let BoundedSum { terms, least, greatest } = &self.sums[inference.scope()];
        let parts = terms.iter().map(|(cell, weight)| (*weight, std::slice::from_ref(cell)));
        sum_bounds::explain(inference, parts, *least, *greatest).unwrap_or_else(|| inference.removed_from_scope())
    }
}

impl Linear {
    pub fn new(rules: &Rules, sums: Vec<BoundedSum>) -> Option<Self> {
        let longest = sums.iter().map(|sum| sum.terms.len()).max()?;
        Some(Self { sums, cost: longest.max(rules.value_count()) })
    }

    #[inline]
    fn narrow<B: Bits>(&self, sum: usize, store: &mut WordStore<B>) -> Result<(), Conflict> {
        let BoundedSum { terms, least, greatest } = &self.sums[sum];
        let ranges = terms.iter().map(|&(cell, weight)| term_range(store[cell], weight));
        let slack = Slack::new(*least, *greatest, ranges).ok_or(Conflict)?;
        terms.iter().try_for_each(|&(cell, weight)| store.keep(cell, slack.supported(store[cell], weight)))
    }
}
