//! Rules in the form that the engine reads: which cells must differ.

use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::leftovers;
use super::node::{MOST_VALUES, NO_CELL, Node};
use crate::constraint::{Constraint, Relation};
use crate::puzzle::Rules;
use crate::util::bits::Bits;

/// The pairs of houses grow as the square of their number, so any further ones only make their cells peers.
const MOST_HOUSES: usize = 100;

/// A set of cells has a bit for each.
pub(super) type Cells = u128;

/// The houses and the peers of a grid up to 9x9.
pub(crate) struct Layout {
    pub(super) side: usize,
    /// The candidates that the rules allow in each cell.
    pub(super) domains: Node,
    pub is_classic: bool,
    /// Whether the houses include those of classic Sudoku, which have a faster sweep of their own.
    pub(super) has_classic_houses: bool,
    /// The cells of each house. One of a smaller grid is filled up with [`NO_CELL`].
    pub(super) houses: Vec<[u8; MOST_VALUES]>,
    first_listed: usize,
    /// Sets of cells that hold the same values, paired off cell by cell.
    pub(super) leftovers: Vec<SmallVec<[[u8; 2]; 8]>>,
    /// Each cell that has peers with which it shares no house, and those peers.
    pub(super) loose_peers: Vec<(u8, SmallVec<[u8; 16]>)>,
    /// For each cell, all its peers.
    pub(super) peers: Vec<Cells>,
    /// The same, as a node in which a peer has every bit.
    pub(super) peer_masks: Vec<Node>,
}

impl Layout {
    /// The layout of the rules, or the reason why the engine cannot take them.
    pub fn of(rules: &Rules) -> Result<Arc<Self>, String> {
        if rules.is_classic() {
            return Ok(Self::classic());
        }
        match Self::obstacle(rules) {
            None => Ok(Arc::new(Self::new(rules))),
            Some(Obstacle::Board) => {
                Err(format!("it takes only ordinary grids up to 9x9, and this is {}", rules.summary()))
            }
            Some(Obstacle::Rule(name)) => Err(format!("it takes only rules that make cells differ, and not `{name}`")),
        }
    }

    pub fn classic() -> Arc<Self> {
        static CLASSIC: LazyLock<Arc<Layout>> = LazyLock::new(|| Arc::new(Layout::new(&Rules::classic())));
        CLASSIC.clone()
    }

    /// Whether the engine takes the rules.
    #[inline]
    pub fn suits(rules: &Rules) -> bool {
        rules.is_classic() || Self::obstacle(rules).is_none()
    }

    fn obstacle(rules: &Rules) -> Option<Obstacle> {
        if !rules.is_ordinary() || rules.side() > MOST_VALUES {
            return Some(Obstacle::Board);
        }
        let is_taken = |constraint: &Constraint| {
            matches!(
                constraint,
                Constraint::AllDifferent { .. }
                    | Constraint::Pair { relation: Relation::Different, .. }
                    | Constraint::OneOf { .. }
            )
        };
        rules.constraints().iter().position(|own| !is_taken(own)).map(|index| Obstacle::Rule(rules.origin(index)))
    }

    fn new(rules: &Rules) -> Self {
        let (side, box_shape) = (rules.side(), rules.regions().box_shape());
        let mut domains = Node::EMPTY;
        (0..rules.cells()).for_each(|cell| domains[cell] = u32::below(side) as u16);
        let (mut houses, mut house_sets) = (Vec::with_capacity(4 * side), Vec::with_capacity(4 * side));
        let (mut peers, mut housemates) = (vec![0; rules.cells()], vec![0; rules.cells()]);
        for constraint in rules.constraints() {
            match constraint {
                Constraint::AllDifferent { cells, .. } if rules.is_house(cells) && houses.len() < MOST_HOUSES => {
                    houses.push(std::array::from_fn(|at| cells.get(at).map_or(NO_CELL, |&cell| cell as u8)));
                    house_sets.push(join(&mut housemates, cells));
                }
                Constraint::AllDifferent { cells, .. } => _ = join(&mut peers, cells),
                Constraint::Pair { a, b, relation: Relation::Different } => _ = join(&mut peers, &[*a, *b]),
                Constraint::OneOf { cell, values } => domains[*cell] &= u32::from_values(*values) as u16,
                _ => unreachable!("any other constraint is an obstacle"),
            }
        }
        let mut loose_peers = Vec::new();
        for (cell, (peers, housemates)) in peers.iter_mut().zip(housemates).enumerate() {
            let loose = *peers & !housemates & !Cells::bit(cell);
            loose_peers.extend(loose.any().then(|| (cell as u8, loose.ones().map(|peer| peer as u8).collect())));
            *peers = loose | housemates & !Cells::bit(cell);
        }
        // The rules list the rows, the columns and the regions first.
        let has_classic_houses = box_shape == Some((3, 3));
        let first_listed = if has_classic_houses { 3 * side } else { 0 };
        let paired = |[a, b]: [Cells; 2]| a.ones().zip(b.ones()).map(|(a, b)| [a as u8, b as u8]).collect();
        Self {
            side,
            domains,
            is_classic: rules.is_classic(),
            has_classic_houses,
            houses,
            first_listed,
            leftovers: leftovers::of(&house_sets, side, first_listed, box_shape.is_none())
                .into_iter()
                .map(paired)
                .collect(),
            loose_peers,
            peer_masks: peers.iter().map(|&peers| Node::mask(peers)).collect(),
            peers,
        }
    }

    /// The houses that the sweep of the boxes does not cover.
    #[inline]
    pub(super) fn listed_houses(&self) -> &[[u8; MOST_VALUES]] {
        &self.houses[self.first_listed..]
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.side * self.side
    }

    /// The candidates of a cell that can take any value.
    #[inline]
    pub(super) fn all_values(&self) -> u16 {
        (1 << self.side) - 1
    }
}

/// Adds all the `cells` to the set of each, and gives them as a set.
fn join(sets: &mut [Cells], cells: &[usize]) -> Cells {
    let all = cells.iter().fold(0, |all, &cell| all | Cells::bit(cell));
    cells.iter().for_each(|&cell| sets[cell] |= all);
    all
}

/// What keeps the engine from taking some rules.
enum Obstacle {
    Board,
    Rule(&'static str),
}
