//! Disjoint groups: the cells at one place of every region all differ.

use super::kit::prelude::*;
use crate::model::usual_boxes;

const FPUZZLES_KEY: &str = "disjointgroups";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesSwitch(FPUZZLES_KEY, Rule::DisjointGroups {}),
        Alias::Iss("DisjointSets", from_iss),
        Alias::SudokuWiki { page: "coloursudoku", letter: 'C', rules: &[Rule::DisjointGroups {}] },
        Alias::SudokuWiki { page: "colorsudoku", letter: 'C', rules: &[Rule::DisjointGroups {}] },
    ],
    samplers: &[],
    examples: &[Rule::DisjointGroups {}],
};

pub(super) struct DisjointGroups {}

/// For each place in a region, the cell that each region has there. Overlapping grids each have their own groups.
fn groups(board: &Board) -> Vec<Vec<Cell>> {
    match board.box_shape() {
        Some(shape) => board.grid_corners().iter().flat_map(|&corner| by_place(&board.tiles(corner, shape))).collect(),
        None => by_place(&board.regions()),
    }
}

fn by_place(regions: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
    let at = |place: usize| regions.iter().filter_map(|cells| cells.get(place).copied()).collect();
    (0..regions.iter().map(Vec::len).max().unwrap_or(0)).map(at).collect()
}

/// ISS goes by the places in boxes, even where the puzzle has pieces in their stead, or no regions.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let board = &arguments.geometry.board;
    Ok(match usual_boxes(board.height(), board.width(), arguments.geometry.region_cells()) {
        None => Vec::new(),
        shape if shape == board.box_shape() => vec![Rule::DisjointGroups {}],
        Some(shape) => by_place(&board.tiles(board.grid_corners()[0], shape))
            .into_iter()
            .map(|cells| Rule::Group { cells })
            .collect(),
    })
}

/// Whether it is a square with the boxes that ISS would give it for their size.
pub(super) fn has_boxes_of_iss(board: &Board) -> bool {
    let is_usual =
        |(height, width)| usual_boxes(board.height(), board.width(), height * width) == Some((height, width));
    board.height() == board.width() && board.box_shape().is_some_and(is_usual)
}

impl Definition for DisjointGroups {
    whole_grid!("disjoint groups");

    fn check(&self, check: &mut Check) {
        for group in groups(check.board) {
            check.all_differ(&group, Role::Extra);
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        if !context.board.has_regions() {
            return Err("it needs a grid with boxes or regions".to_owned());
        }
        groups(context.board).iter().map(|cells| context.all_different(context.indexes(cells)?, Role::Extra)).collect()
    }

    fn explanation(&self, board: &Board) -> String {
        match board.box_shape() {
            Some(_) => "Cells at the same place in their boxes differ.".to_owned(),
            None => "Cells at the same place in their regions, counted in reading order, differ.".to_owned(),
        }
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let iss = IssItem::new("DisjointSets").unless_nested(context).filter(|_| has_boxes_of_iss(context.board));
        Spelling::fpuzzles([FpuzzlesEntry::Switch(FPUZZLES_KEY)]).and_iss(iss)
    }

    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        motion.groups(Rule::DisjointGroups {}, board, groups)
    }
}
