//! Any rule in the terms of a few general ones, for a format or a reflection that has no name for it.

use super::Context;
use crate::constraint::{self, Constraint, Diagram, Formula, Relation};
use crate::model::{Board, Cell};
use crate::rules::{Any, Automaton, Linear, PairTable, Rule, Values};
use crate::util::bits::ValueSet;

/// As Interactive Sudoku Solver has it. A sum with a larger weight is restated as an automaton.
pub(in crate::rules) const LARGEST_PLAIN_WEIGHT: i64 = 100;
const MOST_EDGES: usize = 500_000;

impl Rule {
    /// Groups, sums with one total, sets of values, pair tables, automata and choices between them, which together say
    /// what this rule does. It is `None` if its constraints have no decision diagrams, or very large ones.
    pub(in crate::rules) fn restated(&self, context: &Context) -> Option<Vec<Self>> {
        restate_all(&self.lower(context).ok()?, context.board)
    }
}

fn restate_all(constraints: &[Constraint], board: &Board) -> Option<Vec<Rule>> {
    constraints.iter().map(|constraint| restate(constraint, board)).collect()
}

fn restate(constraint: &Constraint, board: &Board) -> Option<Rule> {
    let cells: Vec<_> = constraint.scope().into_iter().map(|cell| Cell::at(cell, board.side())).collect();
    let every = ValueSet::up_to(board.value_count());
    Some(match constraint {
        Constraint::AllDifferent { .. } | Constraint::Pair { relation: Relation::Different, .. } => {
            Rule::Group { cells }
        }
        Constraint::OneOf { values, .. } => Values::new(cells, true_values(*values & every, board).collect()).into(),
        Constraint::Linear { terms, total }
            if terms.iter().all(|(_, weight)| (1..=LARGEST_PLAIN_WEIGHT).contains(&weight.abs())) =>
        {
            let weights: Vec<_> = terms.iter().map(|&(_, weight)| weight).collect();
            let total = Some(total + board.offset() * weights.iter().sum::<i64>());
            Linear::new(cells, total, total).with_weights(weights).into()
        }
        Constraint::Any(any) => {
            Any::new(any.branches().iter().map(|branch| restate_all(branch, board)).collect::<Option<_>>()?).into()
        }
        _ if cells.len() == 2 && cells[0] != cells[1] && constraint.has_diagrams() => {
            let (scope, mut grid) = (constraint.scope(), vec![0; board.side().pow(2)]);
            let pairs = every.iter().flat_map(|a| every.iter().map(move |b| [a, b])).filter(|&[a, b]| {
                (grid[scope[0]], grid[scope[1]]) = (a, b);
                constraint.holds(&grid)
            });
            PairTable::new(cells, pairs.map(|pair| pair.map(|number| board.value(number))).collect()).into()
        }
        Constraint::Automaton(automaton) => of_automaton(automaton, cells, board).into(),
        _ => match &constraint.formulas(&vec![every; board.side().pow(2)], MOST_EDGES).ok()?[..] {
            [Formula::Diagram(diagram)] => of_diagram(diagram, board).into(),
            _ => return None,
        },
    })
}

fn true_values(numbers: ValueSet, board: &Board) -> impl Iterator<Item = u8> {
    numbers.iter().map(|number| board.value(number))
}

fn of_automaton(automaton: &constraint::Automaton, cells: Vec<Cell>, board: &Board) -> Automaton {
    let states = 0..automaton.states();
    let from = |state: usize| {
        let steps =
            move |number| automaton.next(state, number).map(move |to| (state as u32, board.value(number), to as u32));
        (1..=board.value_count() as u8).flat_map(steps)
    };
    let accepting = states.clone().filter(|&state| automaton.accepts(state)).map(|state| state as u32).collect();
    Automaton::new(cells, vec![0], accepting, states.flat_map(from).collect())
}

/// A state for each node, layer after layer.
fn of_diagram(diagram: &Diagram, board: &Board) -> Automaton {
    let (mut first, mut transitions) = (0, Vec::new());
    for layer in &diagram.layers {
        let next_first = first + layer.nodes as u32;
        for edge in &layer.edges {
            transitions
                .extend(true_values(edge.values, board).map(|value| (first + edge.from, value, next_first + edge.to)));
        }
        first = next_first;
    }
    let cells = diagram.layers.iter().map(|layer| Cell::at(layer.cell, board.side())).collect();
    Automaton::new(cells, vec![0], vec![first], transitions.into())
}
