//! The minlex form: the least of all the puzzles that are this one in disguise.

mod full;
mod group;
mod invariant;
mod rows;

use std::cell::RefCell;
use std::sync::Arc;

use crate::model::Grid;
use crate::puzzle::{Puzzle, Rules};
use crate::rules::Rule;
use group::Group;
pub(crate) use invariant::invariant;

const LARGEST_SIDE: usize = 9;

type Row = [u8; LARGEST_SIDE];

/// A puzzle's least equivalent grid, and how symmetric the puzzle is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CanonicalForm {
    /// The least in reading order, a blank counting as 0.
    pub grid: Grid,
    /// The moves of the cells that give the same puzzle again after some relabelling, the identity included.
    pub automorphisms: u64,
}

/// The least equivalent grid in reading order, a blank counting as 0: under relabelling,
/// transposition, and moves of bands, stacks, and the rows and columns inside them.
///
/// `None` unless the puzzle has plain boxes, is at most 9x9, and has no other rules or marks. [`canonical_form`] takes
/// more.
///
/// ```
/// use ninefold::{Puzzle, analysis::canonical};
///
/// let puzzle: Puzzle = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4".parse()?;
/// assert_eq!(canonical(&puzzle), canonical(&puzzle.shuffled(1).unwrap()));
/// # Ok::<(), ninefold::format::ReadError>(())
/// ```
pub fn canonical(puzzle: &Puzzle) -> Option<Grid> {
    let shape = Shape::of(puzzle.rules()).filter(|shape| shape.height > 1 && puzzle.rules().has_only_houses())?;
    let is_plain = puzzle.givens().excluded().is_empty();
    is_plain.then(|| shape.least_form(puzzle.grid())).flatten().map(|form| form.grid)
}

/// As [`canonical`], with the automorphisms, and also for Latin squares and for rules that hold all over the grid. Under
/// those, only the moves and relabellings that keep the rules are made. The error says why a puzzle has no such form.
///
/// ```
/// let form = ninefold::analysis::canonical_form(&"1234 3412 2143 4321".parse()?)?;
/// assert_eq!(form.automorphisms, 32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canonical_form(puzzle: &Puzzle) -> Result<CanonicalForm, String> {
    form_under(puzzle, puzzle.grid())
}

/// The form of any grid under a puzzle's rules.
pub(crate) fn form_under(puzzle: &Puzzle, grid: &Grid) -> Result<CanonicalForm, String> {
    let rules = puzzle.rules();
    let refuse = |cause: &str| format!("this {} puzzle has no minlex form: {cause}", rules.summary());
    let is_grid_wide = |rule: &Rule| {
        matches!(
            rule,
            Rule::Diagonal { .. } | Rule::Windows {} | Rule::DisjointGroups {} | Rule::Move { .. } | Rule::Group { .. }
        )
    };
    if rules.side() > LARGEST_SIDE {
        Err(refuse("it is larger than 9x9"))
    } else if !puzzle.givens().excluded().is_empty() {
        Err(refuse("it has pencil marks"))
    } else if !rules.extras().iter().all(is_grid_wide) || Shape::of(rules).is_none() {
        Err(refuse("only plain boxes and rules for the whole grid have one, not a layout or marks of its own"))
    } else {
        Symmetries::with(rules, |symmetries| symmetries.least_form(grid)).map_err(refuse)
    }
}

/// The moves and relabellings that keep some rules.
pub(crate) struct Symmetries(Kind);

enum Kind {
    Plain(Shape),
    Listed(Group),
    Unknown,
}

impl Symmetries {
    pub fn of(rules: &Rules) -> Self {
        Self(match Shape::of(rules) {
            Some(shape) if rules.extras().is_empty() || group::adds_nothing(rules) => Kind::Plain(shape),
            _ if rules.side() > LARGEST_SIDE || !rules.is_ordinary() => Kind::Unknown,
            _ => Group::of(rules).map_or(Kind::Unknown, Kind::Listed),
        })
    }

    /// Lends those of the rules. Listing them takes milliseconds, so each thread keeps the last list.
    fn with<T>(rules: &Arc<Rules>, work: impl FnOnce(&Self) -> T) -> T {
        thread_local!(static LAST: RefCell<Option<(Arc<Rules>, Symmetries)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|(known, _)| known != rules);
            work(&last.get_or_insert_with(|| (rules.clone(), Self::of(rules))).1)
        })
    }

    /// Whether any relabelling keeps the rules.
    pub fn relabel_freely(&self) -> bool {
        match &self.0 {
            Kind::Plain(_) => true,
            Kind::Listed(group) => group.relabels_freely(),
            Kind::Unknown => false,
        }
    }

    /// The height of the bands, if they and the rows in each can be put in any order.
    pub fn free_bands(&self) -> Option<usize> {
        if let Kind::Plain(shape) = self.0 { Some(shape.height) } else { None }
    }

    pub fn least_form(&self, grid: &Grid) -> Result<CanonicalForm, &'static str> {
        match &self.0 {
            Kind::Plain(shape) => shape.least_form(grid).ok_or("its clashing clues can be arranged in too many ways"),
            Kind::Listed(group) => Ok(group.least_form(grid)),
            Kind::Unknown => Err("the symmetries of its rules cannot be listed"),
        }
    }
}

/// The boxes of a grid up to 9x9. Those of a Latin square are its rows.
#[derive(Clone, Copy)]
struct Shape {
    height: usize,
    width: usize,
}

impl Shape {
    fn of(rules: &Rules) -> Option<Self> {
        let (height, width) = if rules.is_classic() { (3, 3) } else { rules.regions().box_shape()? };
        (rules.side() <= LARGEST_SIDE && rules.is_ordinary()).then_some(Self { height, width })
    }

    /// Oblong boxes do not keep their shape when transposed, and a lone cell does not move.
    fn transposes(self) -> bool {
        self.width > 1 && (self.height == self.width || self.height == 1)
    }

    fn least_form(self, grid: &Grid) -> Option<CanonicalForm> {
        if self.is_solution(grid) { Some(full::least_form(grid, self)) } else { rows::least_form(grid, self) }
    }

    /// Whether the grid is full and valid, and larger than one cell.
    fn is_solution(self, grid: &Grid) -> bool {
        let (side, mut seen) = (grid.side(), [[0u16; LARGEST_SIDE]; 3]);
        if side == 1 || grid.values().contains(&0) {
            return false;
        }
        for (row, values) in grid.values().chunks(side).enumerate() {
            let first_box = row / self.height * self.height;
            for (stack, values) in values.chunks(self.width).enumerate() {
                for (offset, &value) in values.iter().enumerate() {
                    let houses = [row, stack * self.width + offset, first_box + stack];
                    seen.iter_mut().zip(houses).for_each(|(seen, house)| seen[house] |= 1 << value);
                }
            }
        }
        seen.iter().all(|houses| houses[..side].iter().all(|values| values.count_ones() as usize == side))
    }
}

/// The rows of a grid, and its columns.
fn with_transpose(grid: &Grid) -> [[Row; LARGEST_SIDE]; 2] {
    let mut grids = [[[0; LARGEST_SIDE]; LARGEST_SIDE]; 2];
    for (row, values) in grid.values().chunks(grid.side()).enumerate() {
        for (column, &value) in values.iter().enumerate() {
            (grids[0][row][column], grids[1][column][row]) = (value, value);
        }
    }
    grids
}
