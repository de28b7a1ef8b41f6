//! Plain backtracking: fill a cell with a value that breaks no rule, and undo when stuck.
//!
//! It is the oracle for the other backends' tests, so it stays simple and shares no reasoning with them: it reads each
//! constraint as it is stated, with no decision diagram.

mod watching;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use rand::RngExt;

use super::{Backend, End, Found, Method, Refusal, Run, Search};
use crate::constraint::{Constraint, Count, Table};
use crate::cp::{Observer, Stop};
use crate::model::{Givens, Grid};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};
use crate::util::rng::{self, Rng};
use watching::{Reporter, Watcher};

#[derive(Clone, Copy)]
enum CellOrder {
    Fewest,
    Reading,
}

#[derive(Clone, Copy)]
enum ValueOrder {
    Rising,
    Falling,
    Random,
}

const CELL_ORDERS: &[(&str, CellOrder)] = &[("fewest", CellOrder::Fewest), ("reading", CellOrder::Reading)];
const VALUE_ORDERS: &[(&str, ValueOrder)] =
    &[("rising", ValueOrder::Rising), ("falling", ValueOrder::Falling), ("random", ValueOrder::Random)];

pub(super) fn method() -> Method {
    Method::new("backtrack", "plain depth-first search; the oracle for the tests", |options| {
        Ok(Backtrack { cells: options.choice("cells", CELL_ORDERS)?, values: options.choice("values", VALUE_ORDERS)? })
    })
    .with_choice("cells", CELL_ORDERS, "fill the cell with the fewest candidates first, or go in reading order")
    .with_choice("values", VALUE_ORDERS, "the order in which a cell's values are tried")
    .taking_any_board()
    .native()
}

#[derive(Clone, Copy)]
struct Backtrack {
    cells: CellOrder,
    values: ValueOrder,
}

impl Backend for Backtrack {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        let mut groups_of = vec![Vec::new(); rules.cells()];
        let mut others_of = vec![Vec::new(); rules.cells()];
        for (index, constraint) in rules.constraints().iter().enumerate() {
            if let Constraint::AllDifferent { cells, .. } = constraint {
                cells.iter().for_each(|&cell| groups_of[cell].push(index));
            } else {
                let work = work_of_a_test(constraint, rules.value_count());
                constraint.distinct_cells().into_iter().for_each(|cell| others_of[cell].push((index, work)));
            }
        }
        Ok(Box::new(Backtracker {
            order: *self,
            rules: rules.clone(),
            groups_of,
            others_of,
            values: Vec::new(),
            used: Vec::new(),
            allowed: Vec::new(),
            nodes: 0,
        }))
    }
}

struct Backtracker {
    order: Backtrack,
    rules: Arc<Rules>,
    /// For each cell, the indexes of its all-different constraints.
    groups_of: Vec<Vec<usize>>,
    /// For each cell, the indexes of its other constraints, each with the work of testing it.
    others_of: Vec<Vec<(usize, usize)>>,
    /// 0 for a blank.
    values: Vec<u8>,
    /// For each group, the values in it so far.
    used: Vec<ValueSet>,
    /// For each cell, the values that the givens and pencil marks leave.
    allowed: Vec<ValueSet>,
    nodes: u64,
}

impl Search for Backtracker {
    fn run(&mut self, givens: &Givens, seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        self.run_watched(givens, seed, meter, &mut (), found)
    }

    fn run_observed(
        &mut self,
        givens: &Givens,
        seed: u64,
        meter: &mut Meter,
        observer: &mut dyn Observer,
        found: Found<'_>,
    ) -> Run {
        self.run_watched(givens, seed, meter, &mut Reporter::new(observer), found)
    }
}

impl Backtracker {
    fn run_watched(
        &mut self,
        givens: &Givens,
        seed: u64,
        meter: &mut Meter,
        watcher: &mut impl Watcher,
        found: Found<'_>,
    ) -> Run {
        self.values = vec![0; self.rules.cells()];
        self.used = vec![ValueSet::EMPTY; self.rules.constraints().len()];
        self.allowed = givens.candidates();
        self.nodes = 0;
        let end = self.search(givens.grid(), &mut rng::seeded(seed), meter, watcher, found);
        Run::new(End::of_search(end)).counting("nodes", self.nodes)
    }

    fn search(
        &mut self,
        givens: &Grid,
        rng: &mut Rng,
        meter: &mut Meter,
        watcher: &mut impl Watcher,
        found: Found<'_>,
    ) -> Result<ControlFlow<()>, Stop> {
        watcher.start(self)?;
        for (cell, value) in givens.entries() {
            if !self.candidates(cell, meter)?.contains(value) {
                watcher.examine(self, cell)?;
                return Ok(ControlFlow::Continue(()));
            }
            self.set(cell, value);
        }
        // Each cell filled so far, with the values not yet tried there.
        let mut path: Vec<(usize, ValueSet)> = Vec::new();
        loop {
            meter.tick(self.values.len())?;
            match self.next_cell(path.last().map_or(0, |&(cell, _)| cell), meter)? {
                Some(cell) => {
                    path.push((cell, self.candidates(cell, meter)?));
                    watcher.examine(self, cell)?;
                }
                None => {
                    let grid = Grid::collect(self.values.iter().copied());
                    watcher.solve(&grid)?;
                    if found(&grid).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
            loop {
                let Some((cell, untried)) = path.pop() else { return Ok(ControlFlow::Continue(())) };
                let value = self.next_value(untried, rng);
                self.set(cell, value.unwrap_or(0));
                if let Some(value) = value {
                    watcher.enter(path.len(), cell, value, untried)?;
                    self.nodes += 1;
                    path.push((cell, untried.without(ValueSet::of(value))));
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn next_cell(&self, last_filled: usize, meter: &mut Meter) -> Result<Option<usize>, Limit> {
        let blanks_from = |first| (first..self.values.len()).filter(|&cell| self.values[cell] == 0);
        match self.order.cells {
            CellOrder::Reading => Ok(blanks_from(last_filled).next()),
            CellOrder::Fewest => {
                let (mut best, mut fewest) = (None, usize::MAX);
                for cell in blanks_from(0) {
                    let count = self.candidates(cell, meter)?.len();
                    if count <= 1 {
                        return Ok(Some(cell));
                    }
                    if count < fewest {
                        (best, fewest) = (Some(cell), count);
                    }
                }
                Ok(best)
            }
        }
    }

    #[inline(always)]
    fn next_value(&self, untried: ValueSet, rng: &mut Rng) -> Option<u8> {
        match self.order.values {
            ValueOrder::Rising => untried.iter().next(),
            ValueOrder::Falling => untried.iter().last(),
            ValueOrder::Random => untried.iter().nth(rng.random_range(0..untried.len().max(1) as u32) as usize),
        }
    }

    fn set(&mut self, cell: usize, value: u8) {
        for &group in &self.groups_of[cell] {
            self.used[group] = self.used[group].without(ValueSet::of(self.values[cell])) | ValueSet::of(value);
        }
        self.values[cell] = value;
    }

    /// The values that a blank cell can take, given the cells filled so far.
    #[inline(always)]
    fn candidates(&self, cell: usize, meter: &mut Meter) -> Result<ValueSet, Limit> {
        let groups = self.groups_of[cell].iter();
        let mut left = groups.fold(self.allowed[cell], |left, &group| left.without(self.used[group]));
        for &(index, work) in &self.others_of[cell] {
            meter.tick(work)?;
            left = self.fitting(&self.rules.constraints()[index], cell, left);
        }
        Ok(left)
    }

    /// Those of `values` with which `constraint` can still hold, if they go in `cell`.
    fn fitting(&self, constraint: &Constraint, cell: usize, values: ValueSet) -> ValueSet {
        let value_count = self.rules.value_count() as u8;
        let fits = |&value: &u8| Trial { values: &self.values, cell, value, value_count }.can_hold(constraint);
        values.iter().filter(fits).collect()
    }
}

/// The grid so far, with one more value tried in it.
struct Trial<'a> {
    values: &'a [u8],
    cell: usize,
    value: u8,
    value_count: u8,
}

impl Trial<'_> {
    /// 0 for a blank.
    fn at(&self, cell: usize) -> u8 {
        if cell == self.cell { self.value } else { self.values[cell] }
    }

    /// The least and the greatest value that a cell might come to hold.
    fn bounds(&self, cell: usize) -> (u8, u8) {
        match self.at(cell) {
            0 => (1, self.value_count),
            value => (value, value),
        }
    }

    /// False only if no values in the blanks can make the constraint hold. With no blank in its scope, it is exact.
    #[inline(always)]
    fn can_hold(&self, constraint: &Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent { cells, .. } => {
                let filled = cells.iter().map(|&cell| self.at(cell)).filter(|&value| value != 0);
                filled.clone().collect::<ValueSet>().len() == filled.count()
            }
            Constraint::OneOf { cell, values } => self.at(*cell) == 0 || values.contains(self.at(*cell)),
            Constraint::Pair { a, b, relation } => {
                self.at(*a) == 0 || self.at(*b) == 0 || relation.holds(self.at(*a), self.at(*b))
            }
            Constraint::Linear { terms, total } => self.can_total(terms, *total..=*total),
            Constraint::LinearRange(sum) => self.can_total(sum.terms(), sum.range()),
            Constraint::Count(count) => self.can_count(count),
            Constraint::Table(table) => self.can_match(table),
            Constraint::Automaton(automaton) => automaton.can_accept(|cell| self.bounds(cell).0..=self.bounds(cell).1),
            Constraint::Any(any) => self.can_hold_any(any.branches()),
            Constraint::Connected(area) => area.can_hold(&|cell| self.at(cell)),
            Constraint::Partition(partition) => partition.can_hold(&|cell| self.at(cell)),
        }
    }

    #[inline(always)]
    fn can_total(&self, terms: &[(usize, i64)], totals: RangeInclusive<i64>) -> bool {
        let (mut least, mut greatest) = (0, 0);
        for &(cell, weight) in terms {
            let (low, high) = self.bounds(cell);
            let (low, high) = (weight * i64::from(low), weight * i64::from(high));
            least += low.min(high);
            greatest += low.max(high);
        }
        least <= *totals.end() && greatest >= *totals.start()
    }

    fn can_count(&self, count: &Count) -> bool {
        let values = count.cells().iter().map(|&cell| self.at(cell));
        let counted = values.clone().filter(|&value| count.values().contains(value)).count();
        let blanks = values.filter(|&value| value == 0).count();
        counted <= *count.range().end() && counted + blanks >= *count.range().start()
    }

    fn can_match(&self, table: &Table) -> bool {
        let agrees = |(&cell, &value): (&usize, &u8)| self.at(cell) == 0 || self.at(cell) == value;
        table.tuples().any(|tuple| table.cells().iter().zip(tuple).all(agrees))
    }

    fn can_hold_any(&self, branches: &[Vec<Constraint>]) -> bool {
        branches.iter().any(|branch| branch.iter().all(|constraint| self.can_hold(constraint)))
    }
}

/// At most about how many simple steps [`Trial::can_hold`] takes, so that a time limit holds under a huge constraint.
fn work_of_a_test(constraint: &Constraint, value_count: usize) -> usize {
    match constraint {
        Constraint::Table(table) => table.tuples().count(),
        Constraint::Automaton(automaton) => automaton.cells().len() * automaton.states() * value_count,
        Constraint::Any(any) => any.branches().iter().flatten().map(|part| work_of_a_test(part, value_count)).sum(),
        Constraint::AllDifferent { .. }
        | Constraint::Linear { .. }
        | Constraint::Pair { .. }
        | Constraint::OneOf { .. }
        | Constraint::Count(_)
        | Constraint::Connected(_)
        | Constraint::Partition(_)
        | Constraint::LinearRange(_) => constraint.scope().len(),
    }
}
