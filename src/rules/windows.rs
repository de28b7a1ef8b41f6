//! The windows of windoku, which is also called hypersudoku.

use super::kit::prelude::*;
use super::{disjoint_groups, group};
use crate::model::usual_boxes;

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::IpuzKind("hypersudoku", &[Rule::Windows {}]),
        Alias::Iss("Windoku", from_iss),
        Alias::SudokuWiki { page: "windoku", letter: 'W', rules: &[Rule::Windows {}] },
    ],
    samplers: &[],
    examples: &[Rule::Windows {}],
};

pub(super) struct Windows {}

/// The height and width of a window: those of the grid's boxes, or else of the usual boxes for its size.
fn shape(board: &Board) -> Option<(usize, usize)> {
    let (rows, columns) = board.grid_shape();
    board.box_shape().or_else(|| usual_boxes(rows, columns, rows.max(columns)))
}

/// The cells of each window.
fn windows(board: &Board) -> Vec<Vec<Cell>> {
    shape(board).map_or(Vec::new(), |shape| windows_of_shape(board, shape))
}

fn windows_of_shape(board: &Board, (height, width): (usize, usize)) -> Vec<Vec<Cell>> {
    let (rows, columns) = board.grid_shape();
    let starts = |length: usize, room: usize| (1..room).step_by(length + 1).filter(move |start| start + length < room);
    let offsets = starts(height, rows).flat_map(|top| starts(width, columns).map(move |left| (top, left)));
    let firsts =
        board.grid_corners().iter().flat_map(|corner| offsets.clone().map(|(top, left)| corner.moved(top, left)));
    firsts.map(|first| first.block(height, width).collect()).collect()
}

/// In ISS a window has as many cells as there are values, unless the size of a region is stated.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (board, size) = (&arguments.geometry.board, arguments.geometry.region_size);
    Ok(match usual_boxes(board.height(), board.width(), size.unwrap_or(board.value_count())) {
        None => Vec::new(),
        theirs if theirs == shape(board) => vec![Rule::Windows {}],
        Some(theirs) => windows_of_shape(board, theirs).into_iter().map(|cells| Rule::Group { cells }).collect(),
    })
}

/// Replaces groups that are all the windows by the one rule. f-puzzles has no windoku, only extra regions.
pub(crate) fn gather_windows(board: &Board, rules: &mut Vec<Rule>) {
    let windows = windows(board);
    let is_window = |rule: &Rule, window: &[Cell]| matches!(rule, Rule::Group { cells } if cells.len() == window.len() && window.iter().all(|cell| cells.contains(cell)));
    if windows.len() > 1 && windows.iter().all(|window| rules.iter().any(|rule| is_window(rule, window))) {
        rules.retain(|rule| !windows.iter().any(|window| is_window(rule, window)));
        rules.push(Rule::Windows {});
    }
}

impl Definition for Windows {
    fn name(&self) -> &'static str {
        "windoku"
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        windows(board).concat()
    }

    fn check(&self, check: &mut Check) {
        for window in windows(check.board) {
            check.all_differ(&window, Role::Extra);
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        shape(context.board).ok_or("it needs a grid with boxes")?;
        let group = |window: &Vec<Cell>| context.all_different(context.indexes(window)?, Role::Extra);
        windows(context.board).iter().map(group).collect()
    }

    fn explanation(&self, _: &Board) -> String {
        group::EXPLANATION.to_owned()
    }

    fn statement(&self) -> String {
        self.name().to_owned()
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        windows(board).into_iter().map(|cells| Glyph::Shading { cells }).collect()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let board = context.board;
        let is_alike = disjoint_groups::has_boxes_of_iss(board)
            && shape(board).is_some_and(|(height, width)| height * width == board.value_count());
        Spelling::fpuzzles(windows(board).iter().map(|cells| group::extra_region(cells)))
            .and_iss(IssItem::new("Windoku").unless_nested(context).filter(|_| is_alike))
    }

    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        motion.groups(Rule::Windows {}, board, windows)
    }
}
