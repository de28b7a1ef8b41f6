//! The kinds of constraint in some rules, as far as they decide which search is best.

use crate::constraint::{Constraint, Relation};
use crate::cp::MOST_CELLS_OF_AN_EXPLAINED_DISJUNCTION;
use crate::puzzle::Rules;

/// Sums and sets decide the search if they cover this many times as many cells as the other rules do.
const DOMINANCE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Structure {
    /// Groups, and rules on one cell or two.
    Pairs,
    /// Sums do the pruning. The reason of a sum names most of its cells, so a learned clause is seldom of use again.
    Sums,
    /// The same holds for a rule on the set of values in a group, such as a renban.
    Sets,
    SumsAndPairs,
    /// The solver must find the regions, and has no sum to go by.
    UnknownRegions,
    /// Tables, automata, counts, disjunctions or areas have a good part of the pruning.
    General,
    /// There is no sum, and most of the pruning is in disjunctions of so many cells that the engine's reasons for them say
    /// little. As clauses they have a variable for each branch, and those are what there is to learn about.
    WideDisjunctions,
}

impl Structure {
    pub fn of(rules: &Rules) -> Self {
        // The cells of each kind of constraint.
        let (mut sums, mut sets, mut pairs, mut general, mut wide, mut has_partition) = (0, 0, 0, 0, 0, false);
        let mut last_group: &[usize] = &[];
        for constraint in rules.constraints() {
            match constraint {
                Constraint::AllDifferent { cells, .. } => last_group = cells,
                Constraint::OneOf { .. } | Constraint::Pair { relation: Relation::Different, .. } => {}
                Constraint::Pair { .. } => pairs += 2,
                Constraint::Table(table) if table.cells().len() == 2 => pairs += 2,
                Constraint::Linear { terms, .. } => sums += terms.len(),
                // Such a rule lowers to its group, and then to an automaton on the same cells.
                Constraint::Automaton(automaton) if automaton.cells() == last_group => sets += last_group.len(),
                Constraint::Partition(_) => has_partition = true,
                Constraint::Any(any) if any.cells().len() > MOST_CELLS_OF_AN_EXPLAINED_DISJUNCTION => {
                    wide += any.cells().len()
                }
                Constraint::Table(_)
                | Constraint::Automaton(_)
                | Constraint::Count(_)
                | Constraint::LinearRange(_)
                | Constraint::Any(_)
                | Constraint::Connected(_) => general += constraint.scope().len(),
            }
        }
        let is_dominated = sums + sets > DOMINANCE * (pairs + general + wide);
        match (has_partition, is_dominated) {
            (true, _) if sums > 0 => Self::Sums,
            (true, _) => Self::UnknownRegions,
            (false, _) if sums == 0 && wide > general => Self::WideDisjunctions,
            (false, true) if sets > 0 => Self::Sets,
            (false, true) => Self::Sums,
            (false, false) if general + wide + sets > 0 => Self::General,
            (false, false) if sums > 0 => Self::SumsAndPairs,
            (false, false) => Self::Pairs,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;

    #[test]
    fn the_constraints_that_cover_most_decide() {
        let (cage, renban, dot) =
            (".Cage~20~R1C1~R1C2~R1C3~R1C4~R2C1~R2C2", ".Renban~R5C1~R5C2~R5C3", ".WhiteDot~R9C1~R9C2");
        let (long_cage, sandwich) = (".Cage~40~R1C5~R1C6~R1C7~R1C8~R1C9~R2C9~R3C9~R4C9", ".Sandwich~10~R7");
        for (items, expected) in [
            (vec![dot, ".AntiKing"], Structure::Pairs),
            (vec![cage, ".AntiKing"], Structure::Sums),
            (vec![cage, dot], Structure::SumsAndPairs),
            (vec![cage, long_cage, dot], Structure::Sums),
            (vec![cage, renban], Structure::Sets),
            (vec![renban, dot], Structure::General),
            (vec![cage, sandwich], Structure::General),
            (vec![".FullRank~R5~17~"], Structure::WideDisjunctions),
            (vec![".NoBoxes", ".ChaosConstruction"], Structure::UnknownRegions),
        ] {
            let puzzle: Puzzle = items.concat().parse().unwrap();
            assert_eq!(Structure::of(puzzle.rules()), expected, "{items:?}");
        }
    }
}
