//! The steps of lowering that rules share. They take true values, and make constraints on the numbers from 1.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

use super::Context;
use super::prelude::{Lowered, all_pairs, steps};
use crate::constraint::{Adjacency, Automaton, Constraint, Count, Disjunction, Relation, Role, Table};
use crate::model::Cell;
use crate::rules::Rule;
use crate::util::bits::ValueSet;

/// No one automaton can unfold to more edges than this.
const MOST_WORK_FOR_AN_AUTOMATON: usize = 2_000_000;
/// The most constraints in all the lists of one rule.
const MOST_CONSTRAINTS_INSIDE: usize = 100_000;
/// The work that a constraint between two cells is counted as, so that millions of them are refused before they are made.
const WORK_FOR_A_PAIR: usize = 50;
/// Up to this many equal totals are each compared with every other, which prunes more than a chain of them does.
const MOST_TOTALS_COMPARED: usize = 12;

impl Context<'_> {
    /// A constraint that no grid obeys.
    pub(in crate::rules) fn never(&self) -> Constraint {
        let first = self.board.cells().next().expect("a board has a cell");
        Constraint::OneOf { cell: first.index(self.board.side()), values: ValueSet::EMPTY }
    }

    /// The cell holds a value that passes `test`.
    pub(in crate::rules) fn one_of(&self, cell: usize, test: impl Fn(u8) -> bool) -> Constraint {
        Constraint::OneOf { cell, values: self.numbers_where(test) }
    }

    /// There must be enough values for the cells.
    pub(crate) fn all_different(&self, cells: Vec<usize>, role: Role) -> Result<Constraint, String> {
        if cells.len() > self.value_count() {
            return Err(format!("{} cells cannot all differ with {} values", cells.len(), self.value_count()));
        }
        Ok(Constraint::AllDifferent { cells, role })
    }

    /// A weighted sum with one total. The weights of a cell that is named twice are merged.
    pub(in crate::rules) fn equation(&self, terms: impl Iterator<Item = (usize, i64)>, total: i64) -> Constraint {
        let mut weights = BTreeMap::new();
        terms.for_each(|(cell, weight)| *weights.entry(cell).or_insert(0) += weight);
        let total = total - self.board.offset() * weights.values().sum::<i64>();
        Constraint::Linear { terms: weights.into_iter().collect(), total }
    }

    /// The cells add up to `total`.
    pub(in crate::rules) fn sum(&self, cells: &[usize], total: u32) -> Constraint {
        self.equation(cells.iter().map(|&cell| (cell, 1)), total.into())
    }

    /// Every list of cells has the same total. None is empty.
    pub(in crate::rules) fn equal_totals(&self, lists: &[Vec<usize>]) -> Lowered {
        let lists: Vec<&[usize]> = lists.iter().map(Vec::as_slice).collect();
        // A lone cell holds the total, so the others need only be compared with it.
        let pairs: Vec<_> = match lists.iter().position(|cells| cells.len() == 1) {
            Some(lone) => (0..lists.len()).filter(|&at| at != lone).map(|at| (lists[lone], lists[at])).collect(),
            None if lists.len() <= MOST_TOTALS_COMPARED => all_pairs(&lists).collect(),
            None => steps(&lists).collect(),
        };
        let mut constraints = Vec::new();
        for (left, right) in pairs {
            if let (&[a], &[b]) = (left, right) {
                constraints.extend(self.equal([(a, b)])?);
            } else {
                let terms = left.iter().map(|&cell| (cell, -1)).chain(right.iter().map(|&cell| (cell, 1)));
                constraints.push(self.equation(terms, 0));
            }
        }
        Ok(constraints)
    }

    /// The two cells of each pair hold one value.
    pub(in crate::rules) fn equal(&self, pairs: impl IntoIterator<Item = (usize, usize)>) -> Lowered {
        self.related(pairs.into_iter().filter(|(a, b)| a != b), Relation::Difference(0))
    }

    /// The two cells of each pair, which are not the same, stand in a relation.
    pub(in crate::rules) fn related(
        &self,
        pairs: impl IntoIterator<Item = (usize, usize)>,
        relation: Relation,
    ) -> Lowered {
        use Relation::*;
        if self.board.offset() != 0 && matches!(relation, Ratio(_) | NotRatio(_) | Sum(_) | NotSum(_)) {
            return self.allowing(&mut pairs.into_iter(), &|a, b| relation.holds(a, b));
        }
        let constraint = |(a, b)| self.spend(WORK_FOR_A_PAIR).map(|()| Constraint::Pair { a, b, relation });
        pairs.into_iter().map(constraint).collect()
    }

    /// The values of each pair of cells pass `test`, in their order.
    pub(in crate::rules) fn allowing(
        &self,
        pairs: &mut dyn Iterator<Item = (usize, usize)>,
        test: &dyn Fn(u8, u8) -> bool,
    ) -> Lowered {
        self.spend(self.value_count().pow(2))?;
        let numbers = ValueSet::up_to(self.value_count()).iter();
        let tuples = numbers.clone().flat_map(|a| numbers.clone().map(move |b| vec![a, b]));
        let is_allowed = |tuple: &Vec<u8>| test(self.board.value(tuple[0]), self.board.value(tuple[1]));
        let table = Table::new(vec![0, 0], tuples.filter(is_allowed).collect());
        let constraint = |(a, b)| {
            self.spend(WORK_FOR_A_PAIR)?;
            Ok(if a == b {
                self.one_of(a, |value| test(value, value))
            } else {
                Constraint::Table(table.on(vec![a, b]))
            })
        };
        pairs.map(constraint).collect()
    }

    /// The number of the cells, which are each listed once, that hold a value that passes `test`.
    pub(in crate::rules) fn count(
        &self,
        cells: &[usize],
        test: impl Fn(u8) -> bool,
        range: RangeInclusive<usize>,
    ) -> Constraint {
        Constraint::Count(Count::new(cells.to_vec(), self.numbers_where(test), range))
    }

    /// The value of `pointer` is the place, from 1, of a cell of `line` that holds `target`. The cells of `line` all
    /// differ, so no other holds it.
    pub(in crate::rules) fn element(&self, pointer: usize, line: &[usize], target: u8) -> Lowered {
        let mut constraints = vec![self.one_of(pointer, |place| (1..=line.len()).contains(&place.into()))];
        for (place, &cell) in (1..).zip(line) {
            let agree = |pointed: u8, value: u8| (pointed == place) == (value == target);
            constraints.extend(self.allowing(&mut [(pointer, cell)].into_iter(), &agree)?);
        }
        Ok(constraints)
    }

    /// A machine reads the cells in order, from the state `start`. `next` gives the state that follows, or `None` to
    /// reject their values, or a list of states that may follow.
    pub(in crate::rules) fn automaton<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        &self,
        cells: Vec<usize>,
        start: S,
        next: impl Fn(&S, u8) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Constraint, String> {
        let next = |state: &S, number| next(state, self.board.value(number));
        let automaton = Automaton::explore(cells, self.value_count(), start, &next, &accepts);
        let automaton = automaton.map_err(|_| "it makes too large an automaton")?;
        let edges = automaton.states() * self.value_count() * automaton.cells().len();
        self.spend(edges.min(MOST_WORK_FOR_AN_AUTOMATON))?;
        Ok(Constraint::Automaton(automaton))
    }

    /// The set that holds only `value`, for an automaton that remembers which values it has read.
    pub(in crate::rules) fn only(&self, value: u8) -> ValueSet {
        ValueSet::of(self.board.number(value).unwrap_or(0))
    }

    /// The constraints of a list of rules inside another rule.
    pub(in crate::rules) fn all_of(&self, rules: &[Rule]) -> Lowered {
        self.require_room_to_nest()?;
        let (context, mut constraints) = (self.inside(rules), Vec::new());
        for rule in rules {
            constraints.extend(rule.lower(&context).map_err(|error| error.to_string())?);
            limit_inside(constraints.len())?;
        }
        Ok(constraints)
    }

    /// All the constraints of at least one branch hold.
    pub(in crate::rules) fn any_of(&self, branches: impl IntoIterator<Item = Lowered>) -> Lowered {
        let (mut lowered, mut count) = (Vec::new(), 0);
        for branch in branches {
            let branch = branch?;
            count += branch.len();
            limit_inside(count)?;
            lowered.push(branch);
        }
        // Solvers wake a constraint by its cells, so one that has none is settled here.
        if lowered.iter().any(Vec::is_empty) {
            return Ok(Vec::new());
        } else if lowered.is_empty() {
            return Ok(vec![self.never()]);
        }
        let too_large = |_| "its lists are too large to compile to decision diagrams";
        let (disjunction, edges) = Disjunction::new(lowered, self.value_count()).map_err(too_large)?;
        self.spend(edges)?;
        Ok(vec![Constraint::Any(disjunction)])
    }

    /// Which of the cells share an edge.
    pub(in crate::rules) fn adjacency(&self, cells: &[Cell]) -> Adjacency {
        let places: BTreeMap<_, _> = cells.iter().zip(0..).collect();
        let touching =
            |cell: &Cell| cell.neighbours(self.board.side()).filter_map(|next| places.get(&next).copied()).collect();
        cells.iter().map(touching).collect()
    }
}

fn limit_inside(count: usize) -> Result<(), String> {
    match count > MOST_CONSTRAINTS_INSIDE {
        true => Err(format!("its lists make more than the limit of {MOST_CONSTRAINTS_INSIDE} constraints")),
        false => Ok(()),
    }
}
