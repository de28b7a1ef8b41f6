//! Connectivity: the cells that hold one of some values form one area.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::util::bits::{Bits, ValueSet};

/// For each place in a list of cells, the places of the cells that touch it.
pub(crate) type Adjacency = Arc<[Vec<usize>]>;

/// At least one cell holds one of the values, and each that does can reach every other through such cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connected {
    cells: Vec<usize>,
    neighbours: Adjacency,
    values: ValueSet,
    /// The size of the area, which a [`Count`](super::Count) beside this states. It only helps to reason.
    size: Option<usize>,
}

/// What is known of a cell's part in the area.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Membership {
    Inside,
    Undecided,
    Outside,
}

impl Connected {
    pub(crate) fn new(cells: Vec<usize>, neighbours: Adjacency, values: ValueSet, size: Option<usize>) -> Self {
        Self { cells, neighbours, values, size }
    }

    /// The cells, each once.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The places in [`Connected::cells`] of the cells that touch the one at `place`.
    pub fn neighbours(&self, place: usize) -> &[usize] {
        &self.neighbours[place]
    }

    /// The values that put a cell in the area.
    pub fn values(&self) -> ValueSet {
        self.values
    }

    /// The most steps that one cell of the area can be from another.
    pub(crate) fn longest_path(&self) -> usize {
        self.size.unwrap_or(usize::MAX).min(self.cells.len()).saturating_sub(1)
    }

    pub(crate) fn membership<B: Bits>(&self, candidates: B) -> Membership {
        let values = B::from_values(self.values);
        match ((candidates & values).any(), (candidates & !values).any()) {
            (false, _) => Membership::Outside,
            (true, false) => Membership::Inside,
            (true, true) => Membership::Undecided,
        }
    }

    /// False only if no values in the blanks, which are 0, can make it hold. With no blank, it is exact.
    pub(crate) fn can_hold(&self, value_at: &dyn Fn(usize) -> u8) -> bool {
        let values: Vec<_> = self.cells.iter().map(|&cell| value_at(cell)).collect();
        let is_member = |place: usize| self.values.contains(values[place]);
        let Some(first) = (0..values.len()).find(|&place| is_member(place)) else { return values.contains(&0) };
        let (mut is_reached, mut frontier) = (vec![false; values.len()], vec![first]);
        while let Some(place) = frontier.pop() {
            if (values[place] == 0 || is_member(place)) && !std::mem::replace(&mut is_reached[place], true) {
                frontier.extend(&self.neighbours[place]);
            }
        }
        (0..values.len()).all(|place| is_reached[place] || !is_member(place))
    }

    /// Finds the cells that the area cannot reach, and those without which it would fall apart. It gives each with the
    /// values that it keeps, or `None` if the constraint cannot hold. Once a cell is known to be inside, and where there
    /// is no size, that is domain consistency.
    pub(crate) fn deduce<B: Bits>(&self, candidates: &[B], flood: &mut Flood) -> Option<Vec<(usize, B)>> {
        let values = B::from_values(self.values);
        flood.membership.clear();
        flood.membership.extend(self.cells.iter().map(|&cell| self.membership(candidates[cell])));
        let having = |wanted| (0..self.cells.len()).zip(&flood.membership).filter(move |&(_, &has)| has == wanted);
        let inside = having(Membership::Inside).count();
        let Some((root, _)) = having(Membership::Inside).next() else {
            let mut undecided = having(Membership::Undecided).map(|(place, _)| (self.cells[place], values));
            return undecided.next().map(|only| if undecided.next().is_none() { vec![only] } else { Vec::new() });
        };
        flood.measure(self, root);
        let room = self.size.map_or(Some(self.cells.len()), |size| size.checked_sub(inside))?;
        let mut deductions = Vec::new();
        for (place, &cell) in self.cells.iter().enumerate().filter(|&(place, _)| flood.distance[place] > room) {
            match std::mem::replace(&mut flood.membership[place], Membership::Outside) {
                Membership::Inside => return None,
                Membership::Undecided => deductions.push((cell, !values)),
                Membership::Outside => {}
            }
        }
        flood.find_cut_cells(self, root, &mut |place| deductions.push((self.cells[place], values)));
        Some(deductions)
    }
}

/// Working space for [`Connected::deduce`], by place.
#[derive(Default)]
pub(crate) struct Flood {
    membership: Vec<Membership>,
    /// The fewest undecided cells on a path from the root.
    distance: Vec<usize>,
    queue: VecDeque<usize>,
    /// When the depth-first search first met each place, from 1.
    order: Vec<usize>,
    path: Vec<Visit>,
}

/// A place on the path of the depth-first search.
struct Visit {
    place: usize,
    neighbours_tried: usize,
    /// The earliest place that the search below here has an edge to.
    earliest: usize,
    leads_inside: bool,
}

impl Flood {
    /// A breadth-first search in which cells that are inside cost nothing.
    fn measure(&mut self, area: &Connected, root: usize) {
        self.distance.clear();
        self.distance.resize(area.cells.len(), usize::MAX);
        self.distance[root] = 0;
        self.queue.push_back(root);
        while let Some(place) = self.queue.pop_front() {
            for &next in &area.neighbours[place] {
                let is_free = self.membership[next] == Membership::Inside;
                let distance = self.distance[place] + usize::from(!is_free);
                if self.membership[next] != Membership::Outside && distance < self.distance[next] {
                    self.distance[next] = distance;
                    if is_free { self.queue.push_front(next) } else { self.queue.push_back(next) }
                }
            }
        }
    }

    /// Reports the undecided cells that are on every path from the root to some cell inside. They are among the
    /// articulation points of Hopcroft and Tarjan, "Efficient Algorithms for Graph Manipulation" (1973).
    fn find_cut_cells(&mut self, area: &Connected, root: usize, report: &mut dyn FnMut(usize)) {
        self.order.clear();
        self.order.resize(area.cells.len(), 0);
        let (mut met, mut next) = (0, Some(root));
        loop {
            if let Some(place) = next.take() {
                met += 1;
                self.order[place] = met;
                let leads_inside = self.membership[place] == Membership::Inside;
                self.path.push(Visit { place, neighbours_tried: 0, earliest: met, leads_inside });
            }
            let Some(visit) = self.path.last_mut() else { return };
            if let Some(&other) = area.neighbours[visit.place].get(visit.neighbours_tried) {
                visit.neighbours_tried += 1;
                match self.order[other] {
                    _ if self.membership[other] == Membership::Outside => {}
                    0 => next = Some(other),
                    order => visit.earliest = visit.earliest.min(order),
                }
            } else if let (Some(done), Some(parent)) = (self.path.pop(), self.path.last_mut()) {
                let is_cut_off = done.leads_inside && done.earliest >= self.order[parent.place];
                if is_cut_off && self.membership[parent.place] == Membership::Undecided {
                    report(parent.place);
                }
                parent.earliest = parent.earliest.min(done.earliest);
                parent.leads_inside |= done.leads_inside;
            }
        }
    }
}
