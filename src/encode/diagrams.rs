//! The decision diagrams from which every encoding writes the constraints that it has no form of its own for.

use super::{Unbuilt, Variables};
use crate::constraint::{Allowance, Formula, Layer, TooLarge};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::budget::Meter;
use crate::util::lists::Lists;

/// The most edges in all the diagrams of one encoding, at 32 bytes each.
const MOST_EDGES: usize = 4_000_000;

/// Compiles a puzzle's constraints to diagrams, which share one limit on their edges.
pub(super) struct Compiler<'a> {
    rules: &'a Rules,
    domains: &'a [ValueSet],
    most_edges: usize,
    edges: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(rules: &'a Rules, variables: &'a Variables) -> Self {
        Self { rules, domains: variables.domains(), most_edges: MOST_EDGES, edges: 0 }
    }

    pub fn with_most_edges(self, most_edges: usize) -> Self {
        Self { most_edges, ..self }
    }

    /// As [`Compiler::compile`], for a method that needs each filling to have one path.
    pub fn compile_deterministic(&mut self, index: usize, meter: &Meter) -> Result<Vec<Formula>, Unbuilt> {
        if !self.rules.constraints()[index].is_deterministic() {
            let rule = self.rules.origin(index);
            return Err(Unbuilt::TooLarge(format!(
                "the {rule} rule is too large to make deterministic, as this method needs"
            )));
        }
        self.compile(index, meter)
    }

    /// The formulas that together say the constraint at `index`, over the values that have a variable.
    pub fn compile(&mut self, index: usize, meter: &Meter) -> Result<Vec<Formula>, Unbuilt> {
        let allowance = Allowance { edges: self.most_edges.saturating_sub(self.edges), meter: Some(meter) };
        match self.rules.constraints()[index].formulas(self.domains, allowance) {
            Ok(formulas) => {
                self.edges += formulas.iter().map(Formula::edge_count).sum::<usize>();
                Ok(formulas)
            }
            Err(TooLarge) if !self.rules.constraints()[index].has_diagrams() => {
                let rule = self.rules.origin(index);
                Err(Unbuilt::TooLarge(format!("the {rule} rule has no decision diagram, which this method needs")))
            }
            Err(TooLarge) => {
                meter.check()?;
                let (rule, most) = (self.rules.origin(index), self.most_edges);
                Err(Unbuilt::TooLarge(format!(
                    "with the {rule} rule, its decision diagrams would have more than the limit of {most} edges"
                )))
            }
        }
    }
}

/// Adds up `measure` over the layers of all the diagrams. It also takes the number of nodes after the layer.
pub(super) fn total_over_layers(formulas: &[Formula], measure: &dyn Fn(&Layer, usize) -> usize) -> usize {
    let of_formula = |formula: &Formula| -> usize {
        match formula {
            Formula::Diagram(diagram) => {
                let widths = diagram.layers.iter().skip(1).map(|layer| layer.nodes).chain([1]);
                diagram.layers.iter().zip(widths).map(|(layer, width)| measure(layer, width)).sum()
            }
            Formula::Any { branches, .. } => branches.iter().map(|branch| total_over_layers(branch, measure)).sum(),
        }
    };
    formulas.iter().map(of_formula).sum()
}

/// An edge taken by one of its values.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub from: u32,
    pub to: u32,
}

/// For each value up to the greatest in `domain`, the steps that it takes in a layer, in the order of their starts.
pub(super) fn steps_by_value(layer: &Layer, domain: ValueSet) -> Lists<Step> {
    let steps = layer.edges.iter().flat_map(|edge| {
        let step = Step { from: edge.from, to: edge.to };
        edge.values.iter().map(move |value| (usize::from(value), step))
    });
    Lists::by_key(domain.iter().last().map_or(0, usize::from) + 1, steps)
}
