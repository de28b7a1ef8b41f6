//! A decision diagram as clauses, with a variable for each node.
//!
//! A node is true just if the cells' values lead to it, so the cells determine these variables. Each is tied to its
//! neighbours in both directions, so that units propagate either way. A branch of a disjunction has a guard variable,
//! which stands for the roots of its diagrams. Guards are not determined, as several branches may hold. Nor are
//! the nodes of a nondeterministic automaton, of which those on some one path are true.

use varisat::{ExtendFormula, Lit};

use super::{Writer, positive};
use crate::constraint::{Diagram, Formula, Layer};
use crate::encode::Variables;
use crate::encode::diagrams::{steps_by_value, total_over_layers};
use crate::util::bits::ValueSet;
use crate::util::budget::Limit;
use crate::util::lists::Lists;

/// Close to the number of clauses that [`Writer::formulas`] writes.
pub(super) fn clause_count(formulas: &[Formula], variables: &Variables) -> usize {
    let of_layer =
        |layer: &Layer, next_nodes| (layer.nodes + next_nodes + 1) * (variables.domains()[layer.cell].len() + 1);
    total_over_layers(formulas, &of_layer)
}

impl<F: ExtendFormula> Writer<'_, F> {
    /// All the formulas hold if `guard` is true, or always if there is none.
    pub fn formulas(&mut self, formulas: &[Formula], guard: Option<Lit>, variables: &Variables) -> Result<(), Limit> {
        for formula in formulas {
            match formula {
                Formula::Diagram(diagram) => self.diagram(diagram, guard, variables)?,
                Formula::Any { branches, .. } => {
                    let guards = self.new_variables(branches.len());
                    self.implies(guard.as_slice(), guards.iter().copied())?;
                    for (branch, guard) in branches.iter().zip(guards) {
                        self.formulas(branch, Some(guard), variables)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn diagram(&mut self, diagram: &Diagram, guard: Option<Lit>, variables: &Variables) -> Result<(), Limit> {
        let root = guard.unwrap_or_else(|| self.new_variable());
        if guard.is_none() {
            self.clause(&[root])?;
        }
        let mut nodes = vec![root];
        let sinks = usize::from(!diagram.is_empty());
        for (at, layer) in diagram.layers.iter().enumerate() {
            let next_nodes = self.new_variables(diagram.layers.get(at + 1).map_or(sinks, |next| next.nodes));
            self.layer(layer, [&nodes, &next_nodes], guard, variables)?;
            nodes = next_nodes;
        }
        Ok(())
    }

    fn layer(
        &mut self,
        layer: &Layer,
        [before, after]: [&[Lit]; 2],
        guard: Option<Lit>,
        variables: &Variables,
    ) -> Result<(), Limit> {
        let choices = variables.of_cell(layer.cell).map(|(value, variable)| (value, positive(variable)));
        let steps = steps_by_value(layer, variables.domains()[layer.cell]);
        for (value, chosen) in choices.clone() {
            let steps = &steps[value.into()];
            // A node and a value lead to one of their nodes, if they have any.
            let mut remaining = steps;
            for (from, &node) in (0..).zip(before) {
                let (own, later) = remaining.split_at(remaining.iter().take_while(|step| step.from == from).count());
                self.implies(&[node, chosen], own.iter().map(|step| after[step.to as usize]))?;
                remaining = later;
            }
            // A node is reached by a value from one of the nodes that lead there.
            let sources = Lists::by_key(after.len(), steps.iter().map(|step| (step.to as usize, step.from)));
            for (&node, sources) in after.iter().zip(sources.iter()) {
                self.implies(&[node, chosen], sources.iter().map(|&from| before[from as usize]))?;
            }
            // A value needs a node that it can leave.
            let supports = steps.iter().map(|step| before[step.from as usize]);
            self.implies(&[chosen], supports.chain(guard.map(|guard| !guard)))?;
        }
        // A node needs a value to leave it by.
        let mut exits = vec![ValueSet::EMPTY; before.len()];
        for edge in &layer.edges {
            exits[edge.from as usize] = exits[edge.from as usize] | edge.values;
        }
        for (&node, exits) in before.iter().zip(exits) {
            let usable = choices.clone().filter(|&(value, _)| exits.contains(value));
            self.implies(&[node], usable.map(|(_, chosen)| chosen))?;
        }
        self.implies(guard.as_slice(), after.iter().copied())
    }
}
