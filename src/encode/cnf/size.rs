//! Refuses a formula that would not fit in memory, before any of it is written.

use super::{Encoding, Style, diagram};
use crate::constraint::{Constraint, Formula, Relation};
use crate::encode::diagrams::Compiler;
use crate::encode::{Unbuilt, Variables, implications};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::budget::Meter;

/// Above this the formula alone takes gigabytes. An empty 64x64 has 33 million in pairs.
pub(super) const MOST_CLAUSES: usize = 40_000_000;

/// Checks the clauses of all but the cells and the groups. Some constraints can only be measured by their diagrams,
/// which it gives, each with the index of its constraint.
pub(super) fn check_other_rules(
    rules: &Rules,
    variables: &Variables,
    meter: &Meter,
) -> Result<Vec<(usize, Vec<Formula>)>, Unbuilt> {
    let options = |cell: usize| variables.allowed(cell).len();
    let (mut compiler, mut compiled, mut clauses) = (Compiler::new(rules, variables), Vec::new(), 0);
    // The constraint with the most clauses, after their number.
    let mut largest = (0, 0);
    for (index, constraint) in rules.constraints().iter().enumerate() {
        // A long clause is counted as many.
        let bound = match constraint {
            Constraint::AllDifferent { .. } | Constraint::OneOf { .. } => continue,
            Constraint::Pair { a, b, relation: Relation::Less } => options(*a) * options(*b) / 2,
            Constraint::Pair { a, b, .. } => 2 * (options(*a) + options(*b)),
            Constraint::Table(table) if table.cells().len() == 2 => {
                table.cells().iter().map(|&cell| options(cell)).product()
            }
            Constraint::Connected(_) | Constraint::Partition(_) => implications::count(constraint, rules.value_count()),
            Constraint::Linear { terms, .. } if terms.iter().all(|(_, weight)| weight.abs() <= 1) => {
                clauses_of_plain_sum(terms.iter().map(|&(cell, _)| options(cell)), rules.value_count())
            }
            Constraint::Linear { .. }
            | Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Any(_) => {
                let formulas = compiler.compile(index, meter)?;
                let count = diagram::clause_count(&formulas, variables);
                compiled.push((index, formulas));
                count
            }
        };
        clauses += bound;
        largest = largest.max((bound, index));
    }
    if clauses > MOST_CLAUSES {
        let rule = rules.origin(largest.1);
        return Err(Unbuilt::TooLarge(format!(
            "the {rule} rule and any others could have {clauses} clauses, and the limit is {MOST_CLAUSES}"
        )));
    }
    Ok(compiled)
}

/// A bound for a sum with no weight beyond ±1, from the number of values that each of its cells can take.
fn clauses_of_plain_sum(options: impl Iterator<Item = usize>, value_count: usize) -> usize {
    let (mut totals, mut span, mut clauses) = (1usize, 1, 0);
    for options in options {
        span += value_count;
        totals = span.min(totals * options);
        clauses += 2 * totals * options;
    }
    clauses
}

/// Checks the "at most one" clauses of the cells and the groups, which are nearly all that those have.
pub(super) fn check_groups(rules: &Rules, variables: &Variables, style: Style) -> Result<(), Unbuilt> {
    let value_count = rules.value_count();
    // Counting costs time, so it is skipped where even an empty grid would fit.
    if (rules.groups().count() * value_count + rules.cells()) * value_count.pow(2) / 2 <= MOST_CLAUSES {
        return Ok(());
    }
    let values = ValueSet::up_to(value_count).iter();
    let in_groups =
        rules.groups().flat_map(|(cells, _)| values.clone().map(|value| variables.of_value(cells, value).count()));
    let in_cells = variables.domains().iter().filter(|_| style.is_extended()).map(|values| values.len());
    let clauses: usize = in_groups.chain(in_cells).map(|literals| style.at_most_one_clauses(literals)).sum();
    if clauses > MOST_CLAUSES {
        let advice = match style {
            Style { amo: Some(_), .. } => ": the product encoding of \"at most one\" is the smallest",
            Style { encoding: Encoding::Compact, .. } => "",
            Style { .. } => ": try the compact encoding",
        };
        let reason = format!("the formula would have {clauses} clauses, and the limit is {MOST_CLAUSES}{advice}");
        return Err(Unbuilt::TooLarge(reason));
    }
    Ok(())
}
