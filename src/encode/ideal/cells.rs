//! The form with one unknown for each cell. F(x), the product of x - v over the values, keeps a
//! cell in range, and (F(x) - F(y)) / (x - y) keeps two cells apart.

use super::{Builder, Polynomial, System, differing};
use crate::constraint::{Constraint, Relation};
use crate::encode::diagrams::Compiler;
use crate::encode::{Unbuilt, Variables};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;

fn value_of(system: &System, cell: usize) -> Polynomial {
    system.find(cell, None).unwrap_or_else(|| system.constant(system.constants[cell].into()))
}

/// Zero just where the cell holds one of `values`.
fn one_of(system: &System, cell: usize, values: ValueSet) -> Polynomial {
    let x = value_of(system, cell);
    values.iter().fold(system.constant(1), |product, value| &product * &system.less(&x, value.into()))
}

/// Zero just where the cell holds none of `values`.
fn among(system: &System, cell: usize, values: ValueSet) -> Polynomial {
    one_of(system, cell, system.domains[cell].without(values))
}

pub(super) fn encode(builder: &mut Builder<'_>, rules: &Rules, variables: &Variables) -> Result<(), Unbuilt> {
    for cell in 0..rules.cells() {
        let (domain, allowed) = (builder.system.domains[cell], variables.allowed(cell));
        builder.add(one_of(&builder.system, cell, domain))?;
        if allowed != domain {
            builder.add(one_of(&builder.system, cell, allowed))?;
        }
    }
    let mut compiler = Compiler::new(rules, variables);
    for (index, constraint) in rules.constraints().iter().enumerate() {
        match *constraint {
            // These are among the differing cells and the sums, below.
            Constraint::AllDifferent { .. }
            | Constraint::Pair { relation: Relation::Different, .. }
            | Constraint::Linear { .. } => {}
            Constraint::Pair { a, b, relation } => related(builder, a, b, relation)?,
            Constraint::OneOf { cell, values } => builder.add(one_of(&builder.system, cell, values))?,
            Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => builder.add_nogoods(rules, index, &mut compiler, among)?,
        }
    }
    differing(rules).into_iter().try_for_each(|(a, b)| apart(builder, a, b))?;
    builder.add_sums(rules, value_of)
}

/// Adds (F(x) - F(y)) / (x - y), which is built without dividing: when F gains a factor x - v, the quotient Q becomes
/// Q·(x - v) + F(y), with F as it was before.
fn apart(builder: &mut Builder<'_>, a: usize, b: usize) -> Result<(), Unbuilt> {
    let system = &builder.system;
    let (first, second) = (system.domains[a], system.domains[b]);
    if (first & second).is_empty() {
        return Ok(());
    }
    let (x, y) = (value_of(system, a), value_of(system, b));
    let (mut quotient, mut product) = (system.constant(0), system.constant(1));
    for value in (first | second).iter().map(i64::from) {
        quotient = &(&quotient * &builder.system.less(&x, value)) + &product;
        product = &product * &builder.system.less(&y, value);
        builder.spend(&quotient)?;
    }
    builder.add(quotient)
}

/// For each value of the first cell: it holds another, or the second holds a partner.
fn related(builder: &mut Builder<'_>, a: usize, b: usize, relation: Relation) -> Result<(), Unbuilt> {
    let (first, second) = (builder.system.domains[a], builder.system.domains[b]);
    for value in first.iter() {
        let partners: ValueSet = second.iter().filter(|&partner| relation.holds(value, partner)).collect();
        if partners != second {
            let others = first.without(ValueSet::of(value));
            builder.add(&one_of(&builder.system, a, others) * &one_of(&builder.system, b, partners))?;
        }
    }
    Ok(())
}
