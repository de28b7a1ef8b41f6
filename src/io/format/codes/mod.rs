//! The codes and links in which other programs put a whole puzzle on one line.

mod hodoku;
pub(super) mod killers;
pub(super) mod solo;
pub(super) mod sudokuwiki;

use super::draft::Draft;
use super::symbols::{Symbols, layout_alone};
use super::{Syntax, boards, fpuzzles, iss};
use crate::model::Regions;

/// The kind of code that `text` is, sound or damaged.
pub(super) fn detect(text: &str) -> Option<Syntax> {
    match text {
        _ if killers::detect(text).is_some() => killers::detect(text),
        _ if iss::is_link(text) => Some(Syntax::IssLink),
        _ if iss::is_text(text) => Some(Syntax::Iss),
        _ if solo::is_id(text) => Some(Syntax::Solo),
        _ if hodoku::is_line(text) => Some(Syntax::Hodoku),
        _ if sudokuwiki::is_link(text) => Some(Syntax::SudokuWiki),
        _ if fpuzzles::link::is_link(text) => Some(Syntax::FpuzzlesLink),
        _ => None,
    }
}

pub(super) fn read(syntax: Syntax, text: &str) -> Result<Draft, String> {
    match syntax {
        Syntax::Solo => solo::read(text),
        Syntax::Hodoku => hodoku::read(text),
        Syntax::SudokuWiki => sudokuwiki::read(text),
        Syntax::Fpuzzles | Syntax::FpuzzlesLink | Syntax::SudokuPad => fpuzzles::link::read(text),
        Syntax::Iss | Syntax::IssLink if iss::is_link(text) => iss::read_link(text),
        Syntax::Iss | Syntax::IssLink => iss::read(text),
        Syntax::SumoCue => killers::read_sumocue(text),
        Syntax::ShortKiller => killers::read_short(text),
        Syntax::Layout => layout(text).map(layout_alone),
        other => Err(format!("{} is not {other}", super::draft::quote(text))),
    }
}

/// A puzzle that is one field of a table or one string of JSON, in any notation that fits there.
pub(super) fn read_field(text: &str, symbols: &mut Symbols) -> Result<Draft, String> {
    match (detect(text), &symbols.board) {
        (Some(syntax), _) => return read(syntax, text),
        _ if text.starts_with('{') => return super::json::read_object(text, symbols),
        (None, Some(board)) if !text.is_empty() => {
            return Ok(Draft::on_board(board.clone(), boards::grid_of_text(text, board)?));
        }
        _ => {}
    }
    match () {
        () if text.is_empty() => Err("the puzzle is missing".to_owned()),
        () if text.len() < 16
            && !text.contains(['E', 'e'])
            && !text.chars().all(|symbol| symbol == '.' || symbol.is_ascii_digit()) =>
        {
            Err(format!("{} is not a puzzle", super::draft::quote(text)))
        }
        () => match super::rows::cells_of(text) {
            Some(cells) => {
                super::rows::block::from_cells(&cells.iter().map(String::as_str).collect::<Vec<_>>(), symbols)
            }
            None => symbols.puzzle(text),
        },
    }
}

/// A label for each cell: single characters, or separated words.
pub(super) fn layout(text: &str) -> Result<Regions, String> {
    let words: Vec<_> =
        text.split(|symbol: char| symbol.is_whitespace() || symbol == ',').filter(|word| !word.is_empty()).collect();
    let regions = match words.first() {
        Some(first) if first.len() <= 3 => Regions::jigsaw(&words),
        _ => Regions::jigsaw(&words.concat().chars().collect::<Vec<_>>()),
    };
    regions.map_err(|error| format!("the jigsaw layout: {error}"))
}
