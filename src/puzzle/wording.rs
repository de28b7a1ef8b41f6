//! The rules in words, for players.

use std::collections::HashSet;

use super::{Puzzle, Rules};
use crate::model::{Board, Cell};
use crate::rules::{Glyph, Rule};

impl Puzzle {
    /// What players would call puzzles like it, whatever the order of its rules.
    pub(crate) fn kind(&self) -> String {
        let mut titles: Vec<_> = self.rules.extras().iter().map(Rule::title).collect();
        titles.extend(self.has_given_marks().then_some("pencil marks"));
        crate::util::sorting::sort_by_key(&mut titles, |title| title.to_lowercase());
        self.rules.summary_with(titles)
    }

    /// Its rules, for a player who also sees any pencil marks that come with it.
    pub(crate) fn rules_in_words(&self) -> String {
        let marks =
            if self.has_given_marks() { " A cell that starts with pencil marks holds one of them." } else { "" };
        describe(&self.rules) + marks
    }

    fn has_given_marks(&self) -> bool {
        !self.givens.excluded().is_empty()
    }
}

/// The marks that a cell is part of, for those who cannot see them.
pub(crate) fn describe_cell(rules: &Rules, index: usize) -> Vec<String> {
    let (board, cell) = (rules.board(), Cell::at(index, rules.side()));
    let piece = board.pieces().filter(|_| board.is_in_grid(cell)).and_then(|labels| labels[cell.index(board.width())]);
    let marks = rules.extras().iter().filter(|rule| rule.cells(board).contains(&cell));
    piece.map(|piece| format!("region {}", piece + 1)).into_iter().chain(marks.map(Rule::statement)).collect()
}

/// All the rules, for the caption of a picture.
pub(crate) fn describe(rules: &Rules) -> String {
    describe_rules(rules.board(), rules.extras())
}

/// What the board itself asks.
fn describe_board(board: &Board) -> String {
    let houses = match (board.box_shape(), board.has_regions()) {
        (Some(_), _) => "row, column and box",
        (None, true) => "row, column and region",
        (None, false) => "row and column",
    };
    let (first, last) = board.values().into_inner();
    let are_whole = [board.rows(), board.columns(), board.regions()]
        .concat()
        .iter()
        .all(|cells| cells.len() == board.value_count());
    let grids =
        if board.corners().is_empty() { String::new() } else { format!(" of each {0}x{0} grid", board.value_count()) };
    match (board.has_houses(), are_whole) {
        (false, _) => format!("Each cell holds a value from {first} to {last}, which may repeat in a row or a column."),
        (true, true) if first == 1 => format!("Each {houses}{grids} holds each value once."),
        (true, true) => format!("Each {houses}{grids} holds each value from {first} to {last} once."),
        (true, false) => {
            format!("Each cell holds a value from {first} to {last}, and no {houses}{grids} has one twice.")
        }
    }
}

/// A sentence for each kind of rule, then one for each rule that its marks cannot show in full.
pub(crate) fn describe_rules(board: &Board, extras: &[Rule]) -> String {
    let mut sentences = vec![describe_board(board)];
    if !board.extra_cells().is_empty() {
        sentences.push("The cells outside the grid are filled too, and are in no row or column.".to_owned());
    }
    sentences.extend(extras.iter().map(|rule| rule.explanation(board)));
    // Some glyphs do not say all of their rule.
    let mut footnotes = 0;
    for rule in extras {
        for glyph in rule.glyphs(board) {
            if let Glyph::Footnote { .. } = glyph {
                sentences.push(format!("({}) {}.", Glyph::footnote_name(footnotes), rule.statement()));
                footnotes += 1;
            } else if matches!(glyph, Glyph::Cage { cells, .. } if !Cell::are_connected(&cells, board.side())) {
                sentences.push(format!("One {}.", rule.statement()));
            }
        }
    }
    let mut seen = HashSet::new();
    sentences.retain(|sentence| seen.insert(sentence.clone()));
    sentences.join(" ")
}
