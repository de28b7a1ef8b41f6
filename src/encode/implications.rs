//! Connectivity and unknown regions as implications, which both clauses and linear rows can say.
//!
//! An auxiliary variable is either forced to 1 by the cells, or can be above 0 only if they allow it. So a linear program
//! that takes fractions for them still accepts just the right grids.

use super::Variables;
use crate::constraint::{Connected, Constraint, Partition};
use crate::util::budget::Limit;

/// Where implications are written.
pub(super) trait Implications {
    fn new_auxiliary(&mut self) -> usize;

    /// If all the `conditions` are true, so is one of the `options`. Each is a variable.
    fn imply(&mut self, conditions: &[usize], options: &[usize]) -> Result<(), Limit>;
}

/// At least the number of implications that [`write`] makes of a constraint.
pub(super) fn count(constraint: &Constraint, value_count: usize) -> usize {
    match constraint {
        Constraint::Connected(area) => area.cells().len() * (2 * area.longest_path() + value_count + 6),
        Constraint::Partition(partition) => {
            let (cells, size) = (partition.cells().len(), partition.shape.size);
            cells * cells.min(2 * size * size) * value_count
        }
        _ => 0,
    }
}

/// Writes a constraint that has no decision diagram.
pub(super) fn write(constraint: &Constraint, variables: &Variables, out: &mut dyn Implications) -> Result<(), Limit> {
    match constraint {
        Constraint::Connected(area) => connected(area, variables, out),
        Constraint::Partition(partition) => differ_within_regions(partition, variables, out),
        _ => unreachable!("every other constraint has a decision diagram"),
    }
}

/// Every cell of the area is reached from its first cell, in so many steps that each has a variable for each number.
fn connected(area: &Connected, variables: &Variables, out: &mut dyn Implications) -> Result<(), Limit> {
    let (mut members, mut reached, mut any_earlier) = (Vec::new(), Vec::new(), None);
    for &cell in area.cells() {
        let choices = variables.of_cell(cell).filter(|&(value, _)| area.values().contains(value));
        let choices: Vec<_> = choices.map(|(_, variable)| variable).collect();
        let [member, first, any_so_far] = [(); 3].map(|()| out.new_auxiliary());
        choices.iter().try_for_each(|&choice| out.imply(&[choice], &[member]))?;
        out.imply(&[member], &choices)?;
        out.imply(&[first], &[member])?;
        out.imply(&[member], &[any_so_far])?;
        if let Some(any_earlier) = any_earlier.replace(any_so_far) {
            out.imply(&[any_earlier], &[any_so_far])?;
            out.imply(&[first, any_earlier], &[])?;
        }
        members.push(member);
        reached.push(first);
    }
    out.imply(&[], &members)?;
    for _ in 0..area.longest_path() {
        let before = std::mem::take(&mut reached);
        for (place, &member) in members.iter().enumerate() {
            let sources: Vec<_> = area.neighbours(place).iter().chain([&place]).map(|&source| before[source]).collect();
            reached.push(out.new_auxiliary());
            out.imply(&reached[place..], &[member])?;
            out.imply(&reached[place..], &sources)?;
        }
    }
    members.iter().zip(reached).try_for_each(|(&member, reached)| out.imply(&[member], &[reached]))
}

/// Each two cells that are near enough to share a region have a variable that says that they do.
fn differ_within_regions(
    partition: &Partition,
    variables: &Variables,
    out: &mut dyn Implications,
) -> Result<(), Limit> {
    let alike = |a: usize, b: usize| {
        variables.of_cell(a).filter_map(move |(value, variable)| Some((variable, variables.get(b, value)?)))
    };
    let members: Vec<_> = partition.members().collect();
    for (place, &(cell, label)) in members.iter().enumerate() {
        for (other, other_label) in
            within_reach(partition, place).into_iter().filter(|&at| at > place).map(|at| members[at])
        {
            let together = out.new_auxiliary();
            alike(label, other_label).try_for_each(|(own, theirs)| out.imply(&[own, theirs], &[together]))?;
            alike(cell, other).try_for_each(|(own, theirs)| out.imply(&[together, own, theirs], &[]))?;
        }
    }
    Ok(())
}

/// The places that one region can hold together with `start`.
fn within_reach(partition: &Partition, start: usize) -> Vec<usize> {
    let (mut found, mut is_found, mut done) = (vec![start], vec![false; partition.cells().len()], 0);
    is_found[start] = true;
    for _ in 1..partition.shape.size {
        for at in std::mem::replace(&mut done, found.len())..done {
            let beside = partition.shape.neighbours[found[at]].iter();
            found.extend(beside.filter(|&&next| !std::mem::replace(&mut is_found[next], true)));
        }
    }
    found
}
