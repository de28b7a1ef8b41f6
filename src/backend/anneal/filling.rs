//! A full grid in which each region is right, and what it costs to break the other rules.
//!
//! A group costs its repeats, which for a house are its missing values. A sum or a count costs its distance from what
//! is allowed, up to the number of values. Any other broken constraint costs 1, and so does a value that the puzzle's
//! pencil marks rule out.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::constraint::{Constraint, Role, weighted_sum};
use crate::model::{Givens, Grid};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::lists::Lists;
use crate::util::rng::Rng;

/// The simple steps that a move takes in a plain puzzle.
const PLAIN_WORK: usize = 4;

/// A cell that is not given, in a region that has another such cell.
#[derive(Clone, Copy)]
struct Movable {
    cell: usize,
    /// Where the movable cells of its region start, in the list of them all.
    first: u32,
    /// How many of them there are besides this one.
    others: u32,
}

pub(super) struct Filling<'a> {
    values: Vec<u8>,
    movable: Vec<Movable>,
    /// For each row, column and further group, how often it has each value.
    counts: Vec<u8>,
    /// For each cell, where the counts of its row and of its column start.
    lines: Vec<[usize; 2]>,
    /// `None` for a plain puzzle, whose moves are then quicker.
    extras: Option<Extras<'a>>,
    pub cost: i64,
    /// At most about how many simple steps a move takes.
    pub work_a_move: usize,
}

/// What a puzzle has beyond rows, columns, regions and givens.
struct Extras<'a> {
    /// For each cell, where the counts of its further groups start.
    groups_of: Lists<usize>,
    /// Those that are not groups.
    constraints: Vec<&'a Constraint>,
    constraints_of: Lists<usize>,
    /// For each cell, the values that the pencil marks leave.
    allowed: Vec<ValueSet>,
    /// The most that one sum or count can cost.
    largest_penalty: i64,
}

impl<'a> Filling<'a> {
    /// For givens that do not clash. A Latin square's regions are its rows.
    pub fn new(rules: &'a Rules, givens: &Givens) -> Self {
        let mut values = givens.grid().values().to_vec();
        let mut movable = Vec::new();
        for region in rules.regions().cells() {
            let given = region.iter().map(|&cell| values[cell]).collect();
            let missing = ValueSet::up_to(rules.value_count()).without(given);
            let free: Vec<_> = region.into_iter().filter(|&cell| values[cell] == 0).collect();
            free.iter().zip(missing.iter()).for_each(|(&cell, value)| values[cell] = value);
            if free.len() > 1 {
                let (first, others) = (movable.len() as u32, free.len() as u32 - 1);
                movable.extend(free.into_iter().map(|cell| Movable { cell, first, others }));
            }
        }

        // The counts of the rows come first, then those of the columns, and then those of the further groups.
        let (side, stride) = (rules.side(), rules.value_count() + 1);
        let lines = (0..rules.cells()).map(|cell| [cell / side * stride, (side + cell % side) * stride]).collect();
        let further = rules.groups().filter(|(_, role)| !matches!(role, Role::Row | Role::Column | Role::Region));
        let further: Vec<_> = further.map(|(cells, _)| cells).collect();
        let is_plain = rules.extras().is_empty() && givens.excluded().is_empty();
        let extras = (!is_plain).then(|| {
            let numbered = further.iter().zip(2 * side..);
            let starts = numbered.flat_map(|(cells, group)| cells.iter().map(move |&cell| (cell, group * stride)));
            Extras::new(rules, givens, Lists::by_key(rules.cells(), starts))
        });
        Self {
            values,
            movable,
            counts: vec![0; (2 * side + further.len()) * stride],
            lines,
            work_a_move: PLAIN_WORK + extras.as_ref().map_or(0, Extras::most_work_in_a_cell),
            extras,
            cost: 0,
        }
    }

    pub fn movable_cells(&self) -> usize {
        self.movable.len()
    }

    pub fn grid(&self) -> Grid {
        Grid::collect(self.values.iter().copied())
    }

    /// Deals each region's free values afresh.
    pub fn shuffle(&mut self, rng: &mut Rng) {
        for region in self.movable.chunk_by(|a, b| a.first == b.first) {
            let mut dealt: Vec<_> = region.iter().map(|free| self.values[free.cell]).collect();
            dealt.shuffle(rng);
            region.iter().zip(dealt).for_each(|(free, value)| self.values[free.cell] = value);
        }
        self.counts.fill(0);
        (0..self.values.len()).for_each(|cell| self.count(cell, 1));
        let repeats: i64 = self.counts.iter().map(|&count| i64::from(count.saturating_sub(1))).sum();
        self.cost = repeats + self.extras.as_ref().map_or(0, |extras| extras.whole_cost(&self.values));
    }

    /// Any cell that can move, and another of its region.
    #[inline]
    pub fn pick(&self, rng: &mut Rng) -> [usize; 2] {
        // A random fraction times a length has an index in its high half, and another random fraction in its low half.
        // So one draw serves both choices.
        let product = u64::from(rng.random::<u32>()) * self.movable.len() as u64;
        let at = (product >> 32) as usize;
        let Movable { cell, first, others } = self.movable[at];
        let other = first as usize + ((u64::from(product as u32) * u64::from(others)) >> 32) as usize;
        [cell, self.movable[other + usize::from(other >= at)].cell]
    }

    /// What a swap would add to the cost. The grid is left as it was.
    #[inline]
    pub fn delta(&mut self, [a, b]: [usize; 2]) -> i64 {
        let (x, y) = (self.values[a], self.values[b]);
        // The change in a group's repeats when it trades one value for another.
        let trade = |group: usize, lost: u8, gained: u8| {
            i64::from(self.counts[group + usize::from(gained)] > 0)
                - i64::from(self.counts[group + usize::from(lost)] > 1)
        };
        let across = |(first, second)| i64::from(first != second) * (trade(first, x, y) + trade(second, y, x));
        let in_lines: i64 = self.lines[a].into_iter().zip(self.lines[b]).map(across).sum();
        let Some(extras) = &self.extras else { return in_lines };

        let in_own_groups = |cell: usize, other: usize, lost: u8, gained: u8| {
            let own = extras.groups_of[cell].iter().filter(|group| !extras.groups_of[other].contains(group));
            own.map(|&group| trade(group, lost, gained)).sum::<i64>()
        };
        let in_groups = in_own_groups(a, b, x, y) + in_own_groups(b, a, y, x);
        let before = extras.cost_around([a, b], &self.values);
        self.values.swap(a, b);
        let after = extras.cost_around([a, b], &self.values);
        self.values.swap(a, b);
        in_lines + in_groups + after - before
    }

    #[inline]
    pub fn swap(&mut self, cells @ [a, b]: [usize; 2], delta: i64) {
        cells.into_iter().for_each(|cell| self.count(cell, -1));
        self.values.swap(a, b);
        cells.into_iter().for_each(|cell| self.count(cell, 1));
        self.cost += delta;
    }

    #[inline]
    fn count(&mut self, cell: usize, change: i8) {
        let further = self.extras.as_ref().map_or(&[][..], |extras| &extras.groups_of[cell]);
        self.lines[cell].iter().chain(further).for_each(|group| {
            let count = &mut self.counts[group + usize::from(self.values[cell])];
            *count = count.wrapping_add_signed(change);
        });
    }
}

impl<'a> Extras<'a> {
    fn new(rules: &'a Rules, givens: &Givens, groups_of: Lists<usize>) -> Self {
        let is_group = |constraint: &Constraint| matches!(constraint, Constraint::AllDifferent { .. });
        let constraints: Vec<_> = rules.constraints().iter().filter(|constraint| !is_group(constraint)).collect();
        let scopes: Lists<usize> = constraints.iter().map(|constraint| constraint.distinct_cells()).collect();
        Self {
            groups_of,
            constraints_of: scopes.inverse(rules.cells(), |&cell| cell),
            constraints,
            allowed: givens.candidates(),
            largest_penalty: rules.value_count() as i64,
        }
    }

    fn most_work_in_a_cell(&self) -> usize {
        let work: Vec<_> = self.constraints.iter().map(|constraint| cells_read(constraint)).collect();
        let in_cell = |cell: usize| {
            self.groups_of[cell].len().pow(2) + self.constraints_of[cell].iter().map(|&at| work[at]).sum::<usize>()
        };
        (0..self.allowed.len()).map(in_cell).max().unwrap_or(0)
    }

    /// The cost of all the constraints and pencil marks.
    fn whole_cost(&self, values: &[u8]) -> i64 {
        let broken = self.constraints.iter().map(|constraint| self.penalty(constraint, values));
        broken.chain((0..values.len()).map(|cell| self.pencil_penalty(cell, values))).sum()
    }

    /// The cost of those that touch either of two cells.
    #[inline]
    fn cost_around(&self, [a, b]: [usize; 2], values: &[u8]) -> i64 {
        let (of_a, of_b) = (&self.constraints_of[a], &self.constraints_of[b]);
        let touched = of_a.iter().chain(of_b.iter().filter(|index| !of_a.contains(index)));
        let broken: i64 = touched.map(|&index| self.penalty(self.constraints[index], values)).sum();
        broken + self.pencil_penalty(a, values) + self.pencil_penalty(b, values)
    }

    fn pencil_penalty(&self, cell: usize, values: &[u8]) -> i64 {
        (!self.allowed[cell].contains(values[cell])).into()
    }

    #[inline]
    fn penalty(&self, constraint: &Constraint, values: &[u8]) -> i64 {
        let distance = |number: i64, range: RangeInclusive<i64>| {
            (range.start() - number).max(number - range.end()).clamp(0, self.largest_penalty)
        };
        match constraint {
            Constraint::Linear { terms, total } => distance(weighted_sum(terms, values), *total..=*total),
            Constraint::LinearRange(sum) => distance(weighted_sum(sum.terms(), values), sum.range()),
            Constraint::Count(count) => {
                let counted = count.cells().iter().filter(|&&cell| count.values().contains(values[cell])).count();
                distance(counted as i64, *count.range().start() as i64..=*count.range().end() as i64)
            }
            Constraint::Pair { a, b, relation } => (!relation.holds(values[*a], values[*b])).into(),
            Constraint::AllDifferent { .. }
            | Constraint::OneOf { .. }
            | Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => (!constraint.holds(values)).into(),
        }
    }
}

/// How many values are read to test a constraint.
fn cells_read(constraint: &Constraint) -> usize {
    match constraint {
        Constraint::Any(any) => any.branches().iter().flatten().map(cells_read).sum(),
        Constraint::AllDifferent { .. }
        | Constraint::Linear { .. }
        | Constraint::Pair { .. }
        | Constraint::OneOf { .. }
        | Constraint::Table(_)
        | Constraint::Automaton(_)
        | Constraint::Count(_)
        | Constraint::Connected(_)
        | Constraint::Partition(_)
        | Constraint::LinearRange(_) => constraint.scope().len(),
    }
}
