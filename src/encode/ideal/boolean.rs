//! The Boolean form: sums say "exactly one", and products say "not both".

use super::{Builder, Polynomial, System, differing};
use crate::constraint::{Constraint, Relation};
use crate::encode::diagrams::Compiler;
use crate::encode::{Unbuilt, Variables};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;

/// 1 where the cell holds the value, and 0 where it does not.
fn holds(system: &System, cell: usize, value: u8) -> Polynomial {
    system.find(cell, Some(value)).unwrap_or_else(|| system.constant((system.constants[cell] == value).into()))
}

/// 1 where the cell holds one of `values`, and 0 where it does not.
fn among(system: &System, cell: usize, values: ValueSet) -> Polynomial {
    system.sum(values.iter().map(|value| (1, holds(system, cell, value))), 0)
}

pub(super) fn encode(builder: &mut Builder<'_>, rules: &Rules, variables: &Variables) -> Result<(), Unbuilt> {
    let all = ValueSet::up_to(rules.value_count());
    for cell in 0..rules.cells() {
        let domain = builder.system.domains[cell];
        exactly_one(builder, domain.iter().map(|value| (cell, value)))?;
        ban(builder, cell, domain.without(variables.allowed(cell)))?;
        for value in domain.iter() {
            let chosen = holds(&builder.system, cell, value);
            builder.add(&(&chosen * &chosen) - &chosen)?;
        }
        not_both(builder, cell, cell, |first, second| first < second)?;
    }
    let mut compiler = Compiler::new(rules, variables);
    for (index, constraint) in rules.constraints().iter().enumerate() {
        match *constraint {
            Constraint::AllDifferent { ref cells, .. } if rules.is_house(cells) => {
                all.iter().try_for_each(|value| exactly_one(builder, cells.iter().map(|&cell| (cell, value))))?;
            }
            // These are among the differing cells and the sums, below.
            Constraint::AllDifferent { .. }
            | Constraint::Pair { relation: Relation::Different, .. }
            | Constraint::Linear { .. } => {}
            Constraint::Pair { a, b, relation } => not_both(builder, a, b, |a, b| !relation.holds(a, b))?,
            Constraint::OneOf { cell, values } => ban(builder, cell, all.without(values))?,
            Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => builder.add_nogoods(rules, index, &mut compiler, among)?,
        }
    }
    for (a, b) in differing(rules) {
        for value in (builder.system.domains[a] & builder.system.domains[b]).iter() {
            builder.add(&holds(&builder.system, a, value) * &holds(&builder.system, b, value))?;
        }
    }
    builder.add_sums(rules, |system, cell| {
        system.sum(system.domains[cell].iter().map(|value| (value.into(), holds(system, cell, value))), 0)
    })
}

fn exactly_one(builder: &mut Builder<'_>, candidates: impl Iterator<Item = (usize, u8)>) -> Result<(), Unbuilt> {
    let system = &builder.system;
    let possible = candidates.filter(|&(cell, value)| system.domains[cell].contains(value));
    builder.add(system.sum(possible.map(|(cell, value)| (1, holds(system, cell, value))), 1))
}

fn ban(builder: &mut Builder<'_>, cell: usize, values: ValueSet) -> Result<(), Unbuilt> {
    values.iter().try_for_each(|value| builder.add(holds(&builder.system, cell, value)))
}

fn not_both(builder: &mut Builder<'_>, a: usize, b: usize, clash: impl Fn(u8, u8) -> bool) -> Result<(), Unbuilt> {
    for first in builder.system.domains[a].iter() {
        for second in builder.system.domains[b].iter().filter(|&second| clash(first, second)) {
            builder.add(&holds(&builder.system, a, first) * &holds(&builder.system, b, second))?;
        }
    }
    Ok(())
}
