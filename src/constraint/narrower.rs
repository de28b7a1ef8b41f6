//! One way to narrow candidates by any constraint, for hints and for the solvers that have no propagators of their own.

use super::{
    Allowance, Connected, Constraint, Count, Flood, Formula, LinearRange, Partition, Reachability, Slack, term_range,
};
use crate::model::MAX_SIDE;
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::{Limit, Meter};

/// A sum or a count whose decision diagram would have more edges than this is narrowed by its bounds.
const MOST_EDGES: usize = 20_000;

/// A constraint, compiled so that it can remove the candidates that it has no use for.
pub(crate) enum Narrower {
    Formulas(Vec<Formula>),
    SumBounds(LinearRange),
    CountBounds(Count),
    Connected(Connected),
    Partition(Partition),
}

impl Narrower {
    /// It is right for any candidates within `domains`.
    pub fn new(constraint: &Constraint, domains: &[ValueSet], meter: &Meter) -> Result<Self, Limit> {
        let bounds = match constraint {
            Constraint::LinearRange(sum) => Some(Self::SumBounds(sum.clone())),
            Constraint::Linear { terms, total } => {
                Some(Self::SumBounds(LinearRange::new(terms.clone(), *total..=*total, MAX_SIDE)))
            }
            Constraint::Count(count) => Some(Self::CountBounds(count.clone())),
            Constraint::Connected(area) => return Ok(Self::Connected(area.clone())),
            Constraint::Partition(partition) => return Ok(Self::Partition(partition.clone())),
            // The diagrams of these grow only with their own size, which was checked when they were made.
            Constraint::AllDifferent { .. }
            | Constraint::Pair { .. }
            | Constraint::OneOf { .. }
            | Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Any(_) => None,
        };
        let edges = if bounds.is_some() { MOST_EDGES } else { usize::MAX };
        let formulas = constraint.formulas(domains, Allowance { edges, meter: Some(meter) }).ok();
        meter.check()?;
        Ok(formulas.map(Self::Formulas).or(bounds).expect("with no limit on its edges, only time stops a diagram"))
    }

    /// About how many simple steps [`Narrower::narrow`] takes.
    pub fn work(&self) -> usize {
        match self {
            Self::Formulas(formulas) => formulas.iter().map(Formula::edge_count).sum(),
            Self::SumBounds(sum) => sum.terms().len(),
            Self::CountBounds(count) => count.cells().len(),
            Self::Connected(area) => 8 * area.cells().len(),
            Self::Partition(partition) => 4 * partition.cells().len(),
        }
    }

    /// Narrows the candidates of its cells, none of which may start empty. It is false if the constraint cannot hold,
    /// and those candidates then mean nothing.
    #[must_use]
    pub fn narrow<B: Bits>(&self, candidates: &mut [B]) -> bool {
        match self {
            Self::Formulas(formulas) => {
                let mut reachability = Reachability::default();
                formulas.iter().all(|formula| formula.narrow(candidates, &mut reachability).is_some())
            }
            Self::Connected(area) => apply(area.deduce(candidates, &mut Flood::default()), candidates),
            Self::Partition(partition) => apply(partition.deduce(candidates), candidates),
            Self::SumBounds(sum) => {
                let ranges = sum.terms().iter().map(|&(cell, weight)| term_range(candidates[cell], weight));
                let Some(slack) = Slack::new(*sum.range().start(), *sum.range().end(), ranges) else { return false };
                for &(cell, weight) in sum.terms() {
                    candidates[cell] = slack.supported(candidates[cell], weight);
                }
                true
            }
            Self::CountBounds(count) => {
                // A count is a sum in which each cell adds 0 or 1.
                let counted = B::from_values(count.values());
                let range = |values: B| (i64::from(!(values & !counted).any()), i64::from((values & counted).any()));
                let (least, most) = (*count.range().start() as i64, *count.range().end() as i64);
                let ranges = count.cells().iter().map(|&cell| range(candidates[cell]));
                let Some(slack) = Slack::new(least, most, ranges) else { return false };
                for &cell in count.cells() {
                    if let Some((adds, _)) = slack.narrowed(range(candidates[cell])) {
                        candidates[cell] &= if adds == 1 { counted } else { !counted };
                    }
                }
                true
            }
        }
    }
}

fn apply<B: Bits>(deductions: Option<Vec<(usize, B)>>, candidates: &mut [B]) -> bool {
    deductions.is_some_and(|deductions| {
        deductions.into_iter().all(|(cell, kept)| {
            candidates[cell] &= kept;
            candidates[cell].any()
        })
    })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Bounds are exact for a count, and for a sum they never remove a value that the diagram keeps.
    #[test]
    fn bounds_keep_what_diagrams_keep() {
        let mut rng = crate::util::rng::seeded(1);
        let domains = [ValueSet::up_to(5); 4];
        for _ in 0..2000 {
            let candidates: Vec<u32> = (0..4).map(|_| rng.random_range(1..32)).collect();
            let narrowed = |narrower: Narrower| {
                let mut left = candidates.clone();
                if narrower.narrow(&mut left) { left } else { vec![0; 4] }
            };

            let least = rng.random_range(0..5);
            let counted = rng.random_range(0..32u32).to_values();
            let count = Count::new(vec![0, 1, 2, 3], counted, least..=least + rng.random_range(0..3));
            let exact =
                narrowed(Narrower::new(&Constraint::Count(count.clone()), &domains, &Meter::default()).unwrap());
            assert_eq!(narrowed(Narrower::CountBounds(count)), exact);

            let terms = (0..4).map(|cell| (cell, [-2, -1, 1, 3][rng.random_range(0..4)])).collect();
            let least = rng.random_range(-10..20);
            let sum = LinearRange::new(terms, least..=least + rng.random_range(0..6), 5);
            let exact =
                narrowed(Narrower::new(&Constraint::LinearRange(sum.clone()), &domains, &Meter::default()).unwrap());
            let by_bounds = narrowed(Narrower::SumBounds(sum));
            assert!(exact.iter().zip(&by_bounds).all(|(exact, kept)| exact & !kept == 0));
        }
    }
}
