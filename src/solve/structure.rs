//! The kinds of constraint in some rules, as far as they decide which search is best.

use crate::constraint::Constraint;
use crate::puzzle::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Structure {
    /// Groups, and rules on one cell or two.
    Pairs,
    /// Sums do the pruning. The reason of a sum names most of its cells, so a learned clause is seldom of use again.
    Sums,
    SumsAndPairs,
    /// The solver must find the regions, and has no sum to go by.
    UnknownRegions,
    /// There is a table, an automaton, a count, a disjunction or an area.
    General,
}

impl Structure {
    pub fn of(rules: &Rules) -> Self {
        let (mut has_sums, mut has_pairs, mut has_partition, mut has_general) = (false, false, false, false);
        for constraint in rules.constraints() {
            match constraint {
                Constraint::AllDifferent { .. } | Constraint::OneOf { .. } => {}
                Constraint::Pair { .. } => has_pairs = true,
                Constraint::Table(table) if table.cells().len() == 2 => has_pairs = true,
                Constraint::Linear { .. } => has_sums = true,
                Constraint::Partition(_) => has_partition = true,
                Constraint::Table(_)
                | Constraint::Automaton(_)
                | Constraint::Count(_)
                | Constraint::LinearRange(_)
                | Constraint::Any(_)
                | Constraint::Connected(_) => has_general = true,
            }
        }
        match (has_sums, has_partition) {
            (true, true) => Self::Sums,
            (false, true) => Self::UnknownRegions,
            _ if has_general => Self::General,
            (true, false) if has_pairs => Self::SumsAndPairs,
            (true, false) => Self::Sums,
            (false, false) => Self::Pairs,
        }
    }
}
