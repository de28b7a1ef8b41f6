//! Chains: assume that a candidate is true or false, and follow what that forces.

mod alternating;
mod forcing;
mod graph;
mod nested;
mod tree;

pub(super) use alternating::alternating;
pub(super) use forcing::{dynamic, forcing, nishio};
pub(super) use graph::LinkTables;
pub(super) use nested::{CHAINS, FORCING_CHAINS, PATTERNS, SINGLES, deeply_nested, nested};

use super::sink::Cost;
use super::{CandidateGrid, Link, Technique, list};

/// How the reasoning of a forcing chain ends.
const CONTRADICTION: &str = "These contradict each other";
const AGREEMENT: &str = "One of these cases holds, and they all end alike";

/// What a chain of so many `claims` adds to its technique's rating, on Sudoku Explainer's scale: a tenth for each of 4,
/// 6, 8, 12, 16, 24 and so on that its length, less 2, is above.
fn surcharge(claims: usize) -> u16 {
    let thresholds = (0..).map(|at: u32| if at.is_multiple_of(2) { 4usize << (at / 2) } else { 6 << (at / 2) });
    thresholds.take_while(|&threshold| claims.saturating_sub(2) > threshold).count() as u16
}

/// The rating of a chain, in tenths.
fn rating(technique: Technique, claims: usize) -> u16 {
    technique.tenths() + surcharge(claims)
}

/// A rating that the easiest step cannot exceed, here or later, if some assumption is refuted by singles. A line of
/// reasoning has at most one claim for each candidate, and one that contradicts another.
pub(super) fn hardest_without_nesting(grid: &CandidateGrid) -> u16 {
    let line = grid.candidates_in(0..grid.cell_count()).count() + 1;
    rating(Technique::DynamicForcingChain, 2 * line).max(rating(Technique::CellForcingChain, grid.value_count * line))
}

fn chain_cost(technique: Technique, claims: usize, gain: usize) -> Cost {
    Cost::new(rating(technique, claims), claims, gain)
}

/// Such as `If r1c2 is 5, then r1c7 is not 5 and r3c7 is 5`.
fn in_words(chain: &[Link]) -> String {
    let with_technique = |link: &Link| match &link.inner_step {
        Some(step) => format!("{link} (by {})", step.technique),
        None => link.to_string(),
    };
    match chain {
        [] => String::new(),
        [only] => format!("It may be that {only}"),
        [first, rest @ ..] => format!("If {first}, then {}", list(rest.iter().map(with_technique))),
    }
}

fn reason_from(chains: &[Vec<Link>], outcome: &str) -> String {
    chains.iter().map(|chain| in_words(chain) + ". ").collect::<String>() + outcome
}

#[cfg(test)]
mod tests {
    #[test]
    fn length_is_charged_as_the_scale_says() {
        assert_eq!(
            [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27].map(super::surcharge),
            [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]
        );
    }
}
