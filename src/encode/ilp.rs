//! The puzzle as an integer linear program (ILP): linear rows over 0/1 variables, and no objective.

use std::ops::RangeInclusive;

use super::diagrams::{Compiler, steps_by_value, total_over_layers};
use super::implications::{self, Implications};
use super::{Unbuilt, Variables};
use crate::constraint::{Constraint, Diagram, Formula, Layer, Relation};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};

/// A solver takes a number within about a millionth of 0 or 1 for whole. In a row whose coefficients add up to more
/// than this, that could hide an error of 1, so such a sum is written as a flow, whose coefficients are all ±1.
const HEAVIEST_ROW: u64 = 500_000;

/// A weighted sum of variables that equals `bound`, or is at most `bound`.
#[derive(Clone)]
pub(crate) struct Row {
    pub terms: Vec<(usize, i64)>,
    pub is_equation: bool,
    pub bound: i64,
}

impl Row {
    /// Exactly `bound` of the variables are 1.
    pub fn exactly(bound: i64, variables: impl IntoIterator<Item = usize>) -> Self {
        Self { is_equation: true, ..Self::at_most(bound, variables) }
    }

    /// At most `bound` of the variables are 1.
    pub fn at_most(bound: i64, variables: impl IntoIterator<Item = usize>) -> Self {
        Self { terms: variables.into_iter().map(|variable| (variable, 1)).collect(), is_equation: false, bound }
    }

    /// Subtracts a variable from the sum.
    fn minus(mut self, variable: usize) -> Self {
        self.terms.push((variable, -1));
        self
    }

    /// The variables add up to `indicator`, or to 1 if there is none.
    fn adding_up_to(indicator: Option<usize>, variables: impl IntoIterator<Item = usize>) -> Self {
        match indicator {
            Some(indicator) => Self::exactly(0, variables).minus(indicator),
            None => Self::exactly(1, variables),
        }
    }

    /// Whether the row has no variables and is false.
    pub fn is_absurd(&self) -> bool {
        self.terms.is_empty() && (self.bound < 0 || self.is_equation && self.bound > 0)
    }
}

/// An ILP model. Its first variables are the [`Variables`] of the cells, and the rest are auxiliary.
///
/// The auxiliary ones need not be declared whole: if the cells' are, any flow above 0 follows the cells' values, and
/// so shows that its constraint holds.
pub(crate) struct Model {
    pub variable_count: usize,
    pub rows: Vec<Row>,
}

/// Refuses a model that could have more than `most_terms`.
pub(crate) fn encode(
    rules: &Rules,
    variables: &Variables,
    most_terms: usize,
    meter: &mut Meter,
) -> Result<Model, Unbuilt> {
    let flows = check_size(rules, variables, most_terms, meter)?;
    let mut flows = flows.iter().peekable();
    let of_cell = |cell| variables.of_cell(cell).map(|(_, variable)| variable);
    let rows = (0..rules.cells()).map(|cell| Row::exactly(1, of_cell(cell))).collect();
    let mut model = Model { variable_count: variables.len(), rows };
    for (index, constraint) in rules.constraints().iter().enumerate() {
        meter.tick(rules.cells())?;
        if let Some((_, formulas)) = flows.next_if(|(at, _)| *at == index) {
            model.add_formulas(formulas, None, variables, meter)?;
            continue;
        }
        match constraint {
            Constraint::AllDifferent { cells, .. } => {
                let is_equation = rules.is_house(cells);
                let once = |value| Row { is_equation, ..Row::at_most(1, variables.of_value(cells, value)) };
                model.rows.extend(ValueSet::up_to(rules.value_count()).iter().map(once));
            }
            Constraint::Linear { terms, total } => model.add_range(weighted(terms, variables), *total..=*total),
            Constraint::LinearRange(sum) => model.add_range(weighted(sum.terms(), variables), sum.range()),
            Constraint::Count(count) => {
                let counted = count.values().iter().flat_map(|value| variables.of_value(count.cells(), value));
                let range = *count.range().start() as i64..=*count.range().end() as i64;
                model.add_range(counted.map(|variable| (variable, 1)).collect(), range);
            }
            Constraint::Pair { a, b, relation } => {
                model.rows.extend(conflicts(variables, *a, *b, |first, second| relation.holds(first, second)));
                if *relation != Relation::Different {
                    model.rows.extend(conflicts(variables, *b, *a, |second, first| relation.holds(first, second)));
                }
            }
            Constraint::OneOf { cell, values } => {
                let banned = variables.of_cell(*cell).filter(|&(value, _)| !values.contains(value));
                model.rows.push(Row::exactly(0, banned.map(|(_, variable)| variable)));
            }
            Constraint::Table(table) if table.cells().len() == 2 => {
                let (a, b) = (table.cells()[0], table.cells()[1]);
                model.rows.extend(conflicts(variables, a, b, |first, second| table.allows(&[first, second])));
                model.rows.extend(conflicts(variables, b, a, |second, first| table.allows(&[first, second])));
            }
            Constraint::Connected(_) | Constraint::Partition(_) => {
                implications::write(constraint, variables, &mut (&mut model, &mut *meter))?;
            }
            Constraint::Table(_) | Constraint::Automaton(_) | Constraint::Any(_) => {
                unreachable!("these are always flows")
            }
        }
    }
    Ok(model)
}

/// Gives the diagrams of the constraints that are to be flows, each with its index, since only those show their size.
fn check_size(
    rules: &Rules,
    variables: &Variables,
    most_terms: usize,
    meter: &Meter,
) -> Result<Vec<(usize, Vec<Formula>)>, Unbuilt> {
    let options = |cell: usize| variables.allowed(cell).len();
    let of_cells = |cells: &[usize]| cells.iter().map(|&cell| options(cell)).sum::<usize>();
    let of_sum = |terms: &[(usize, i64)]| terms.iter().map(|&(cell, _)| options(cell)).sum::<usize>();
    let is_light = |terms: &[(usize, i64)]| {
        let weights: u64 = terms.iter().map(|(_, weight)| weight.unsigned_abs()).sum();
        weights * rules.value_count() as u64 <= HEAVIEST_ROW
    };
    let (mut compiler, mut flows, mut total) = (Compiler::new(rules, variables), Vec::new(), variables.len());
    for (index, constraint) in rules.constraints().iter().enumerate() {
        total += match constraint {
            Constraint::AllDifferent { cells, .. } => of_cells(cells),
            Constraint::Pair { a, b, relation: Relation::Different } => options(*a) + options(*b),
            Constraint::Pair { a, b, .. } => 2 * options(*a) * options(*b),
            Constraint::Table(table) if table.cells().len() == 2 => {
                2 * options(table.cells()[0]) * options(table.cells()[1])
            }
            Constraint::Connected(_) | Constraint::Partition(_) => {
                4 * implications::count(constraint, rules.value_count())
            }
            Constraint::OneOf { cell, .. } => options(*cell),
            Constraint::Count(count) => 2 * of_cells(count.cells()),
            Constraint::Linear { terms, .. } if is_light(terms) => of_sum(terms),
            Constraint::LinearRange(sum) if is_light(sum.terms()) => 2 * of_sum(sum.terms()),
            Constraint::Linear { .. }
            | Constraint::LinearRange(_)
            | Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Any(_) => {
                let formulas = compiler.compile(index, meter)?;
                // A step is in the rows of its two nodes, and in that of its value.
                let of_layer = |layer: &Layer, _| 3 * layer.edges.iter().map(|edge| edge.values.len()).sum::<usize>();
                let terms = total_over_layers(&formulas, &of_layer);
                flows.push((index, formulas));
                terms
            }
        };
        if total > most_terms {
            let rule = rules.origin(index);
            let reason =
                format!("with the {rule} rule, the program could have more than the limit of {most_terms} terms");
            return Err(Unbuilt::TooLarge(reason));
        }
    }
    Ok(flows)
}

/// A weighted sum of cells, as one of their variables.
fn weighted(terms: &[(usize, i64)], variables: &Variables) -> Vec<(usize, i64)> {
    let of_term = |&(cell, weight): &(usize, i64)| {
        variables.of_cell(cell).map(move |(value, variable)| (variable, weight * i64::from(value)))
    };
    terms.iter().flat_map(of_term).collect()
}

impl Model {
    fn new_variable(&mut self) -> usize {
        self.variable_count += 1;
        self.variable_count - 1
    }

    fn add_range(&mut self, terms: Vec<(usize, i64)>, range: RangeInclusive<i64>) {
        let (least, greatest) = range.into_inner();
        if least != greatest {
            let negated = terms.iter().map(|&(variable, weight)| (variable, -weight)).collect();
            self.rows.push(Row { terms: negated, is_equation: false, bound: -least });
        }
        self.rows.push(Row { terms, is_equation: least == greatest, bound: greatest });
    }

    /// All the formulas hold if `indicator` is above 0, or always if there is none.
    fn add_formulas(
        &mut self,
        formulas: &[Formula],
        indicator: Option<usize>,
        variables: &Variables,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        for formula in formulas {
            match formula {
                Formula::Diagram(diagram) => self.add_flow(diagram, indicator, variables, meter)?,
                Formula::Any { branches, .. } => {
                    let indicators: Vec<_> = branches.iter().map(|_| self.new_variable()).collect();
                    self.rows.push(Row::adding_up_to(indicator, indicators.iter().copied()));
                    for (branch, indicator) in branches.iter().zip(indicators) {
                        self.add_formulas(branch, Some(indicator), variables, meter)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Sends the indicator's amount from the root to the sink, with a variable for each value of each edge. See Côté,
    /// Gendron and Rousseau, "Modeling the Regular Constraint with Integer Programming" (2007).
    fn add_flow(
        &mut self,
        diagram: &Diagram,
        indicator: Option<usize>,
        variables: &Variables,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        // For each node of the layer, a row that says that what leaves it, less what has entered it, is its supply.
        let mut balances = vec![Row::adding_up_to(indicator, [])];
        for (at, layer) in diagram.layers.iter().enumerate() {
            let mut next_balances = vec![Row::exactly(0, []); diagram.layers.get(at + 1).map_or(1, |next| next.nodes)];
            let steps = steps_by_value(layer, variables.domains()[layer.cell]);
            for (value, chosen) in variables.of_cell(layer.cell) {
                meter.tick(8 * steps[value.into()].len())?;
                let first = self.variable_count;
                for step in &steps[value.into()] {
                    let flow = self.new_variable();
                    balances[step.from as usize].terms.push((flow, 1));
                    next_balances[step.to as usize].terms.push((flow, -1));
                }
                // Only the value that the cell holds carries flow.
                let capacity = Row::at_most(0, first..self.variable_count).minus(chosen);
                self.rows.push(Row { is_equation: indicator.is_none(), ..capacity });
            }
            self.rows.append(&mut balances);
            balances = next_balances;
        }
        Ok(())
    }
}

impl Implications for (&mut Model, &mut Meter) {
    fn new_auxiliary(&mut self) -> usize {
        self.0.new_variable()
    }

    fn imply(&mut self, conditions: &[usize], options: &[usize]) -> Result<(), Limit> {
        let all_but_one = Row::at_most(conditions.len() as i64 - 1, conditions.iter().copied());
        self.0.rows.push(options.iter().copied().fold(all_but_one, Row::minus));
        self.1.tick(8 * (conditions.len() + options.len()))
    }
}

/// For each value of `cell`: at most one of it and the values of `other` that it rules out.
pub(super) fn conflicts(
    variables: &Variables,
    cell: usize,
    other: usize,
    holds: impl Fn(u8, u8) -> bool,
) -> impl Iterator<Item = Row> {
    let rows = variables.of_cell(cell).map(move |(value, variable)| {
        let unfit = variables.of_cell(other).filter(|&(partner, _)| !holds(value, partner));
        Row::at_most(1, unfit.map(|(_, partner)| partner).chain([variable]))
    });
    rows.filter(|row| row.terms.len() > 1)
}
