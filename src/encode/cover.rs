//! The puzzle as an exact cover: choose options so that each primary item is in exactly one, and each secondary item
//! in at most one. The terms are those of Knuth, "The Art of Computer Programming", section 7.2.2.1.

use super::diagrams::{Compiler, total_over_layers};
use super::{Unbuilt, Variables, ilp};
use crate::constraint::{Constraint, Diagram, Formula, Layer, Slack};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};
use crate::util::lists::Lists;

/// Each entry becomes a node of 16 bytes, and takes twice that while the cover is built.
const MOST_ENTRIES: usize = 30_000_000;

/// The first options are the variables. The rest each choose the values of a cage, or an edge of a diagram.
pub(crate) struct Cover {
    /// For each item, the options that have it.
    pub items: Lists<u32>,
    /// For each item, whether it must be covered.
    pub is_primary: Vec<bool>,
    pub options: usize,
    entries: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Primary,
    Secondary,
}

/// The name of a rule that items cannot say, if there is one. A grid that obeys two branches of a disjunction would
/// have a cover for each, and be counted twice.
pub(crate) fn obstacle(rules: &Rules) -> Option<&'static str> {
    let index = rules.constraints().iter().position(|constraint| matches!(constraint, Constraint::Any(_)))?;
    Some(rules.origin(index))
}

/// The total of the group at `index`, if it is a cage that has one.
fn cage_total(rules: &Rules, index: usize) -> Option<i64> {
    let Some([Constraint::AllDifferent { cells, .. }, Constraint::Linear { terms, total }]) =
        rules.constraints().get(index..index + 2)
    else {
        return None;
    };
    let is_plain = terms.iter().all(|(cell, weight)| *weight == 1 && cells.contains(cell));
    (is_plain && terms.len() == cells.len()).then_some(*total)
}

/// The cover for rules with no [`obstacle`].
pub(crate) fn encode(rules: &Rules, variables: &Variables, meter: &mut Meter) -> Result<Cover, Unbuilt> {
    let mut cover = Cover { items: Lists::new(), is_primary: Vec::new(), options: variables.len(), entries: 0 };
    let mut allowed = rules.domains();
    allowed.iter_mut().enumerate().for_each(|(cell, values)| *values = *values & variables.allowed(cell));
    // An option that is in no item is never chosen.
    let is_usable: Vec<_> = variables.meanings().map(|(cell, value)| allowed[cell].contains(value)).collect();
    let usable = |&variable: &usize| is_usable[variable];
    for cell in 0..rules.cells() {
        cover.add(Item::Primary, variables.of_cell(cell).map(|(_, variable)| variable).filter(usable));
    }
    let mut compiler = Compiler::new(rules, variables);
    for (index, constraint) in rules.constraints().iter().enumerate() {
        meter.tick(rules.cells())?;
        let too_large = || {
            let rule = rules.origin(index);
            Unbuilt::TooLarge(format!("with the {rule} rule, the exact cover would not fit in memory"))
        };
        match constraint {
            Constraint::AllDifferent { cells, .. } => {
                let (total, mut sets) = (cage_total(rules, index), Vec::new());
                if let Some(total) = total {
                    let offered = cells.iter().fold(ValueSet::EMPTY, |offered, &cell| offered | allowed[cell]);
                    let room = MOST_ENTRIES / rules.value_count();
                    let mut combinations = Combinations { found: &mut sets, room, meter };
                    combinations.extend(ValueSet::EMPTY, &Vec::from_iter(offered.iter()), cells.len(), total)?;
                    if sets.len() >= room {
                        return Err(too_large());
                    }
                    cover.add(Item::Primary, cover.options..cover.options + sets.len());
                }
                let kind = if total.is_some() || rules.is_house(cells) { Item::Primary } else { Item::Secondary };
                // A cage's set covers the values that it lacks, which leaves the others to the cells.
                for value in ValueSet::up_to(rules.value_count()).iter() {
                    let lacking = (cover.options..).zip(&sets).filter(|(_, set)| !set.contains(value));
                    let placements = variables.of_value(cells, value).filter(usable);
                    cover.add(kind, placements.chain(lacking.map(|(option, _)| option)));
                }
                cover.options += sets.len();
            }
            Constraint::Pair { a, b, relation } => {
                for row in ilp::conflicts(variables, *a, *b, |first, second| relation.holds(first, second)) {
                    cover.add(Item::Secondary, row.terms.into_iter().map(|(variable, _)| variable).filter(usable));
                }
            }
            // This went into `allowed`.
            Constraint::OneOf { .. } => {}
            // This went with its cage.
            Constraint::Linear { .. } if index > 0 && cage_total(rules, index - 1).is_some() => {}
            Constraint::Linear { .. }
            | Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => {
                let formulas = compiler.compile_deterministic(index, meter)?;
                let of_layer = |layer: &Layer, next_nodes| {
                    layer.edges.len() * (allowed[layer.cell].len() + bits(layer.nodes) + bits(next_nodes))
                };
                if cover.entries + total_over_layers(&formulas, &of_layer) > MOST_ENTRIES {
                    return Err(too_large());
                }
                for formula in &formulas {
                    match formula {
                        Formula::Diagram(diagram) => cover.add_diagram(diagram, variables, &allowed, meter)?,
                        Formula::Any { .. } => unreachable!("a disjunction is an obstacle"),
                    }
                }
            }
        }
        if cover.entries > MOST_ENTRIES {
            return Err(too_large());
        }
    }
    Ok(cover)
}

/// The bits that it takes to number so many nodes.
fn bits(nodes: usize) -> usize {
    nodes.next_power_of_two().ilog2() as usize
}

impl Cover {
    fn add(&mut self, kind: Item, options: impl Iterator<Item = usize>) {
        self.items.push(options.map(|option| option as u32));
        self.entries += self.items[self.is_primary.len()].len();
        self.is_primary.push(kind == Item::Primary);
    }

    /// Adds an option for each edge. The cells' values have just one path, so each grid still has just one cover.
    fn add_diagram(
        &mut self,
        diagram: &Diagram,
        variables: &Variables,
        allowed: &[ValueSet],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        // The options of the layer before, each with the node that it leads to.
        let mut entering: Vec<(usize, u32)> = Vec::new();
        for layer in &diagram.layers {
            let edges = (self.options..).zip(&layer.edges);
            self.options += layer.edges.len();
            self.add(Item::Primary, edges.clone().map(|(option, _)| option));
            // A value clashes with the edges that lack it.
            for (value, variable) in variables.of_cell(layer.cell) {
                if allowed[layer.cell].contains(value) {
                    meter.tick(layer.edges.len())?;
                    let lacking = edges.clone().filter(|(_, edge)| !edge.values.contains(value));
                    self.add(Item::Secondary, lacking.map(|(option, _)| option).chain([variable]));
                }
            }
            // An edge into one node clashes with an edge out of another, at a bit in which their numbers differ.
            for (bit, digit) in (0..bits(layer.nodes)).flat_map(|bit| [(bit, 0), (bit, 1)]) {
                meter.tick(layer.edges.len())?;
                let inward = entering.iter().filter(|(_, node)| node >> bit & 1 == digit);
                let outward = edges.clone().filter(|(_, edge)| edge.from >> bit & 1 != digit);
                self.add(Item::Secondary, inward.map(|&(option, _)| option).chain(outward.map(|(option, _)| option)));
            }
            entering = edges.map(|(option, edge)| (option, edge.to)).collect();
        }
        Ok(())
    }
}

/// Lists the sets of different values that make a total, until there is no more room.
struct Combinations<'a> {
    found: &'a mut Vec<ValueSet>,
    room: usize,
    meter: &'a mut Meter,
}

impl Combinations<'_> {
    /// Adds to `chosen` each set of `size` of the `rising` values that adds up to `total`.
    fn extend(&mut self, chosen: ValueSet, rising: &[u8], size: usize, total: i64) -> Result<(), Limit> {
        self.meter.tick(size + 1)?;
        if rising.len() < size || self.found.len() >= self.room {
            return Ok(());
        }
        // Taken in rising order, each value lies between its fellows among the least and among the greatest.
        let bounds = rising[..size].iter().zip(&rising[rising.len() - size..]);
        if Slack::new(total, total, bounds.map(|(&low, &high)| (low.into(), high.into()))).is_none() {
            return Ok(());
        }
        if size == 0 {
            self.found.push(chosen);
            return Ok(());
        }
        self.extend(chosen | ValueSet::of(rising[0]), &rising[1..], size - 1, total - i64::from(rising[0]))?;
        self.extend(chosen, &rising[1..], size, total)
    }
}
