//! What techniques need to know of the rules: the houses, how they meet, and which cells see which.
//!
//! It is built outside any time limit, so it takes time nearly in proportion to the size of the rules. What could take
//! longer is worked out when a finder first asks for it.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

use fixedbitset::FixedBitSet;

use super::House;
use super::bitboards::Masks;
use crate::constraint::{Constraint, Narrower, Relation, Role};
use crate::cp::{Sum, derived_sums};
use crate::model::{Cell, MAX_SIDE};
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::{Limit, Meter};
use crate::util::lists::Lists;
use crate::util::sorting;

/// Overlaps grow with the square of the number of houses, so past this many they are not stored. A 100x100 has 300.
const MOST_HOUSES_WITH_STORED_OVERLAPS: usize = 512;
/// The fillings of a longer sum cannot be listed, so it is taken as a general constraint. No cage is longer.
const MOST_TERMS: usize = MAX_SIDE;

/// Where one house meets another: the other, and the places of each that they share.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    pub other: usize,
    pub own_places: u128,
    pub other_places: u128,
}

/// A relation between two cells.
#[derive(Clone, Copy)]
pub(super) struct RelatedPair {
    /// Its place among the constraints of the rules.
    pub index: usize,
    pub a: usize,
    pub b: usize,
    pub relation: Relation,
}

/// A table, an automaton, a count, a linear range, a disjunction, or a very long sum.
pub(super) struct GeneralConstraint {
    /// Its place among the constraints of the rules.
    pub index: usize,
    /// Each once, in reading order.
    pub cells: Vec<usize>,
    narrower: OnceLock<Narrower>,
}

pub(super) struct Layout {
    pub rules: Arc<Rules>,
    pub domains: Vec<ValueSet>,
    /// The cells of each all-different group: the regions, then the other houses, and then the smaller groups.
    pub groups: Lists<usize>,
    pub house_count: usize,
    pub named_groups: Vec<House>,
    /// The rows and the columns of each grid whose lines are all houses.
    pub grids: Vec<[Vec<usize>; 2]>,
    /// For each cell, its groups, each with the cell's place in it.
    pub groups_of: Lists<(usize, usize)>,
    overlaps: Option<Lists<Overlap>>,
    pub peers: Lists<u16>,
    /// The peers again, as a matrix with a row for each cell.
    sight: FixedBitSet,
    /// `None` for more than 128 cells.
    pub masks: Option<Masks>,
    pub related_pairs: Vec<RelatedPair>,
    /// For each cell, the indexes of its related pairs that say more than "these differ".
    pub related_pairs_of: Lists<usize>,
    /// Each with its place among the constraints of the rules.
    pub stated_sums: Vec<(usize, Sum)>,
    derived_sums: OnceLock<Vec<Sum>>,
    pub general: Vec<GeneralConstraint>,
    /// Whether the rules are all groups, and none is a cage. Only then can two values trade places wherever the groups
    /// allow it, as the uniqueness techniques assume.
    pub has_only_groups: bool,
}

impl Layout {
    pub fn of(rules: &Arc<Rules>) -> Arc<Self> {
        static CLASSIC: LazyLock<Arc<Layout>> = LazyLock::new(|| Arc::new(Layout::new(&Rules::classic())));
        if rules.is_classic() { CLASSIC.clone() } else { Arc::new(Self::new(rules)) }
    }

    fn new(rules: &Arc<Rules>) -> Self {
        let (mut groups, mut related_pairs, mut stated_sums, mut general) = (vec![], vec![], vec![], vec![]);
        for (index, constraint) in rules.constraints().iter().enumerate() {
            match *constraint {
                Constraint::AllDifferent { ref cells, role } => groups.push((cells.as_slice(), role)),
                // The domains say this.
                Constraint::OneOf { .. } => {}
                Constraint::Pair { a, b, relation } => related_pairs.push(RelatedPair { index, a, b, relation }),
                Constraint::Linear { ref terms, total } if terms.len() <= MOST_TERMS => {
                    stated_sums.push((index, Sum { terms: terms.clone(), total }))
                }
                Constraint::Linear { .. }
                | Constraint::Table(_)
                | Constraint::Automaton(_)
                | Constraint::Count(_)
                | Constraint::LinearRange(_)
                | Constraint::Connected(_)
                | Constraint::Partition(_)
                | Constraint::Any(_) => {
                    general.push(GeneralConstraint {
                        index,
                        cells: constraint.distinct_cells(),
                        narrower: OnceLock::new(),
                    });
                }
            }
        }
        let has_cages = groups.iter().any(|&(_, role)| role == Role::Cage);
        let has_only_groups = groups.len() == rules.constraints().len() && !has_cages;

        sorting::sort_by_key(&mut groups, |&(cells, role)| (!rules.is_house(cells), role != Role::Region));
        let memberships = groups
            .iter()
            .enumerate()
            .flat_map(|(group, (cells, _))| cells.iter().enumerate().map(move |(place, &cell)| (cell, (group, place))));
        let beyond_peers = related_pairs.iter().enumerate().filter(|(_, pair)| pair.relation != Relation::Different);
        let pair_ends = beyond_peers.flat_map(|(at, pair)| [(pair.a, at), (pair.b, at)]);
        let peers = rules.peer_lists();
        let named_groups = name_groups(rules, &groups);
        let mut layout = Self {
            grids: lines_of_grids(rules, &named_groups),
            rules: rules.clone(),
            domains: rules.domains(),
            groups: groups.iter().map(|(cells, _)| cells.iter().copied()).collect(),
            house_count: rules.houses().count(),
            named_groups,
            groups_of: Lists::by_key(rules.cells(), memberships),
            overlaps: None,
            masks: None,
            sight: as_matrix(&peers),
            peers,
            related_pairs_of: Lists::by_key(rules.cells(), pair_ends),
            related_pairs,
            stated_sums,
            derived_sums: OnceLock::new(),
            general,
            has_only_groups,
        };
        if layout.house_count <= MOST_HOUSES_WITH_STORED_OVERLAPS {
            layout.overlaps = Some((0..layout.house_count).map(|house| layout.find_overlaps(house)).collect());
        }
        layout.masks = Masks::new(&layout);
        layout
    }

    /// The houses of a cell, each with the cell's place in it.
    #[inline]
    pub fn houses_of(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        self.groups_of[cell].iter().copied().filter(|&(group, _)| group < self.house_count)
    }

    #[inline]
    pub fn is_in(&self, cell: usize, group: usize) -> bool {
        self.groups_of[cell].iter().any(|&(own, _)| own == group)
    }

    /// Whether two different cells cannot hold the same value.
    #[inline]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        self.sight.contains(a * self.peers.len() + b)
    }

    /// Where a house meets each other house, in their order.
    #[inline]
    pub fn overlaps(&self, house: usize) -> Cow<'_, [Overlap]> {
        match &self.overlaps {
            Some(stored) => Cow::Borrowed(&stored[house]),
            None => Cow::Owned(self.find_overlaps(house)),
        }
    }

    fn find_overlaps(&self, house: usize) -> Vec<Overlap> {
        let apart = |other| Overlap { other, own_places: 0, other_places: 0 };
        let mut overlaps: Vec<_> = (0..self.house_count).map(apart).collect();
        for (place, &cell) in self.groups[house].iter().enumerate() {
            for (other, other_place) in self.houses_of(cell).filter(|&(other, _)| other != house) {
                overlaps[other].own_places |= u128::bit(place);
                overlaps[other].other_places |= u128::bit(other_place);
            }
        }
        overlaps.retain(|overlap| overlap.own_places.any());
        overlaps
    }

    /// The innies and outies.
    pub fn derived_sums(&self) -> &[Sum] {
        self.derived_sums.get_or_init(|| derived_sums(&self.rules))
    }

    pub fn narrower<'a>(&self, general: &'a GeneralConstraint, meter: &Meter) -> Result<&'a Narrower, Limit> {
        if let Some(known) = general.narrower.get() {
            return Ok(known);
        }
        let compiled = Narrower::new(&self.rules.constraints()[general.index], &self.domains, meter)?;
        Ok(general.narrower.get_or_init(|| compiled))
    }
}

/// Rows, columns and the boxes of a single grid go by their numbers, and any other group by its first cell.
fn name_groups(rules: &Rules, groups: &[(&[usize], Role)]) -> Vec<House> {
    let is_one_grid = rules.board().corners().is_empty();
    let (has_boxes, mut boxes) = (rules.board().box_shape().is_some() && rules.board().holes().is_empty(), 0);
    let name = |&(cells, role): &(&[usize], Role)| {
        let cells: Vec<_> = cells.iter().map(|&cell| Cell::at(cell, rules.side())).collect();
        let name = match role {
            Role::Row if is_one_grid => format!("row {}", cells[0].row + 1),
            Role::Column if is_one_grid => format!("column {}", cells[0].column + 1),
            Role::Row | Role::Column => format!("the {role} from {}", cells[0]),
            Role::Region if has_boxes && is_one_grid => {
                boxes += 1;
                format!("box {boxes}")
            }
            Role::Region | Role::Diagonal | Role::Cage | Role::Extra => format!("the {role} of {}", cells[0]),
        };
        House { name, role, cells }
    };
    groups.iter().map(name).collect()
}

fn lines_of_grids(rules: &Rules, groups: &[House]) -> Vec<[Vec<usize>; 2]> {
    let side = rules.value_count();
    let lines = |role: Role, firsts: &mut dyn Iterator<Item = Cell>| -> Option<Vec<_>> {
        let is_line_from =
            |group: &House, first| group.role == role && group.cells.len() == side && group.cells[0] == first;
        firsts.map(|first| groups.iter().position(|group| is_line_from(group, first))).collect()
    };
    let of_grid = |corner: &Cell| {
        Some([lines(Role::Row, &mut corner.block(side, 1))?, lines(Role::Column, &mut corner.block(1, side))?])
    };
    rules.board().grid_corners().iter().filter_map(of_grid).collect()
}

fn as_matrix(peers: &Lists<u16>) -> FixedBitSet {
    let mut matrix = FixedBitSet::with_capacity(peers.len().pow(2));
    for (cell, own) in peers.iter().enumerate() {
        matrix.extend(own.iter().map(|&peer| cell * peers.len() + usize::from(peer)));
    }
    matrix
}
