//! Unknown regions by their borders.
//!
//! A region's label depends on every region before it, so labels are a poor thing to guess, and clues say little about
//! them. Here each two cells that share an edge, or that a clue compares, have a *link*: a variable that says whether they
//! are in one region. The labels determine the links, so no solution is counted twice. The links live in places of the
//! square that are no cell, which the engine lends.

mod gatherings;
mod reach;
mod shards;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub(super) use gatherings::Gatherings;
pub(super) use reach::Reach;
pub(super) use shards::Shards;

use crate::constraint::{Constraint, Diagram, Partition, RegionClue, Relation};
use crate::model::Cell;
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::lists::Lists;

/// The bits of a link's two values.
const TOGETHER: usize = 0;
const APART: usize = 1;

/// Its ends are places in the partition's list of cells.
#[derive(Clone, Copy)]
struct Link {
    ends: [usize; 2],
    /// The place of the square that holds it.
    cell: usize,
    is_edge: bool,
}

/// A partition, and the links between its cells.
pub(super) struct Borders {
    partition: Partition,
    value_count: usize,
    links: Vec<Link>,
    /// For each place, its links.
    links_of: Lists<usize>,
    /// What each link can be from the start.
    pub restricted: Vec<(usize, ValueSet)>,
    /// Each clue, as a diagram on its counter and its links.
    pub clues: Vec<Diagram>,
}

fn value(bit: usize) -> ValueSet {
    ValueSet::of(bit as u8 + 1)
}

/// The links that a clue reads, arm by arm. While an arm is in the region, a cell is in it if the one before is.
fn steps_of(clue: &RegionClue) -> impl Iterator<Item = ([usize; 2], bool)> {
    clue.arms.iter().flat_map(|arm| {
        let before = [clue.start].into_iter().chain(arm.iter().copied());
        before.zip(arm).enumerate().map(|(step, (a, &b))| ([a.min(b), a.max(b)], step == 0))
    })
}

impl Borders {
    /// `None` if the square has too few places to spare.
    pub fn new(rules: &Rules, partition: &Partition) -> Option<Arc<Self>> {
        let (shape, either) = (&partition.shape, value(TOGETHER) | value(APART));
        let clues = || shape.clues.iter().filter(|clue| steps_of(clue).all(|([a, b], _)| a != b));
        let edges = shape
            .neighbours
            .iter()
            .enumerate()
            .flat_map(|(a, others)| others.iter().map(move |&b| [a.min(b), a.max(b)]));
        let mut allowed: BTreeMap<_, _> =
            edges.chain(clues().flat_map(steps_of).map(|(ends, _)| ends)).map(|ends| (ends, either)).collect();
        for (ends, bit) in stated_links(rules, partition) {
            // Where two statements disagree, the labels show it.
            allowed.insert(ends, value(bit));
        }
        let spare = (0..rules.cells()).filter(|&place| !rules.board().contains(Cell::at(place, rules.side())));
        let link = |(&ends, cell): (&[usize; 2], usize)| Link {
            ends,
            cell,
            is_edge: shape.neighbours[ends[0]].contains(&ends[1]),
        };
        let links: Vec<_> = allowed.keys().zip(spare).map(link).collect();
        if links.len() < allowed.len() || rules.value_count() < either.len() {
            return None;
        }
        let restricted: Vec<_> = links.iter().map(|link| (link.cell, allowed[&link.ends])).collect();
        let mut domains = rules.domains();
        restricted.iter().for_each(|&(cell, values)| domains[cell] = values);
        let cell_of: HashMap<_, _> = links.iter().map(|link| (link.ends, link.cell)).collect();
        let clues = clues().map(|clue| diagram(clue, &cell_of, &domains)).collect();
        let ends = links.iter().enumerate().flat_map(|(at, link)| link.ends.map(|place| (place, at)));
        let links_of = Lists::by_key(partition.cells().len(), ends);
        Some(Arc::new(Self {
            partition: partition.clone(),
            value_count: rules.value_count(),
            links,
            links_of,
            restricted,
            clues,
        }))
    }

    /// The values, the labels and the links.
    fn scope(&self) -> impl Iterator<Item = usize> {
        self.partition.members().flat_map(<[usize; 2]>::from).chain(self.links.iter().map(|link| link.cell))
    }
}

/// The links that follow from rules which make two labels equal or different.
fn stated_links(rules: &Rules, partition: &Partition) -> Vec<([usize; 2], usize)> {
    let place_of: HashMap<_, _> = partition.labels().iter().copied().zip(0..).collect();
    let link = |constraint: &Constraint| {
        let (a, b, bit) = match *constraint {
            Constraint::Pair { a, b, relation: Relation::Difference(0) } => (a, b, TOGETHER),
            Constraint::Pair { a, b, relation: Relation::Different } => (a, b, APART),
            Constraint::AllDifferent { ref cells, .. } if cells.len() == 2 => (cells[0], cells[1], APART),
            _ => return None,
        };
        let (a, b): (usize, usize) = (*place_of.get(&a)?, *place_of.get(&b)?);
        Some(([a.min(b), a.max(b)], bit))
    };
    rules.constraints().iter().filter_map(link).collect()
}

fn diagram(clue: &RegionClue, cell_of: &HashMap<[usize; 2], usize>, domains: &[ValueSet]) -> Diagram {
    let (links, starts_an_arm): (Vec<_>, Vec<_>) =
        steps_of(clue).map(|(ends, is_first)| (cell_of[&ends], is_first)).unzip();
    // The state is twice the cells that must still count, and 1 more once the arm has left the region.
    let next = |layer: usize, state: i64, number: u8| {
        let Some(step) = layer.checked_sub(1) else {
            return Some(2 * (i64::from(number) + clue.offset)).filter(|&state| state >= 0);
        };
        let has_left = value(APART).contains(number) || state % 2 == 1 && !starts_an_arm[step];
        if has_left { Some(state | 1) } else { (state >= 2).then(|| (state & !1) - 2) }
    };
    let cells = [vec![clue.counter], links].concat();
    Diagram::unfold(&cells, domains, usize::MAX, &next, &|state| state < 2).expect("it has no limit")
}
