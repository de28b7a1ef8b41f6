//! Links to SudokuWiki's solvers. The puzzle is the clues: entries and candidates are progress.

use crate::io::format::draft::{Draft, quote};
use crate::io::format::symbols::Symbols;
use crate::io::format::{Alphabet, Syntax};
use crate::model::Regions;
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::rules::foreign::Alias;

/// The page, the letter in a packed board, and the rules of each kind of puzzle.
fn kinds() -> impl Iterator<Item = (&'static str, char, &'static [Rule])> {
    let variants = Rule::aliases().filter_map(|alias| match *alias {
        Alias::SudokuWiki { page, letter, rules } => Some((page, letter, rules)),
        _ => None,
    });
    [("sudoku", 'S', &[][..]), ("jigsaw", 'J', &[])].into_iter().chain(variants)
}

fn packed_kind(board: &str) -> Option<char> {
    let (kind, rest) = (board.chars().next()?, board.get(1..)?);
    (kind.is_ascii_alphabetic() && rest.get(..2)?.eq_ignore_ascii_case("9B")).then(|| kind.to_ascii_uppercase())
}

pub(super) fn is_link(text: &str) -> bool {
    let is_bare_board = packed_kind(text).is_some_and(|kind| kinds().any(|(_, letter, _)| letter == kind))
        && text.len() < 250
        && text.len() > 100;
    is_bare_board || ["?bd=", "&bd=", "?BD=", "&BD="].iter().any(|key| text.contains(key))
}

pub(super) fn read(text: &str) -> Result<Draft, String> {
    let text = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
    let (address, query) = text.split_once('?').unwrap_or(("", &text));
    let parameter = |name: &str| {
        query.split(['&', '#']).find_map(|pair| pair.split_once('=').filter(|(key, _)| key.eq_ignore_ascii_case(name)))
    };
    let board = parameter("bd").map_or(query, |(_, board)| board).trim();
    let page = address.rsplit('/').next().and_then(|file| file.split('.').next()).unwrap_or_default().to_lowercase();
    let kind = match packed_kind(board) {
        Some(letter) => kinds().find(|(_, known, _)| *known == letter),
        None => kinds().find(|(known, ..)| *known == page || page.is_empty()),
    };
    let (_, letter, rules) = kind.ok_or_else(|| format!("SudokuWiki's {} puzzles cannot be read", quote(&page)))?;

    let mut draft = match (packed_kind(board), board.len()) {
        (Some('J'), _) => {
            let codes = unpack(&board[3..], 3, 36)?;
            let regions = Regions::jigsaw(&codes.iter().map(|code| code / 1024).collect::<Vec<_>>());
            Draft { regions: Some(regions.map_err(|error| error.to_string())?), ..clues(&codes, |code| code % 1024)? }
        }
        (Some(_), _) => clues(&unpack(&board[3..], 2, 36)?, |code| code)?,
        // Bit 0 marks a clue, and bit d the digit d.
        (None, 162) => clues(&unpack(board, 2, 32)?, |code| {
            if code & 1 == 1 && code.count_ones() == 2 { code.ilog2() as usize } else { 0 }
        })?,
        (None, 81) if board.is_ascii() => Symbols::default().grid(&board.chars().collect::<Vec<_>>())?,
        (None, length) => return Err(format!("the board in the link has {length} characters, not 81 or 162")),
    };
    if let Some((_, map)) = parameter("jigmap") {
        draft.regions = Some(super::layout(map)?);
    }
    if (letter == 'J' || parameter("shape").is_some()) && draft.regions.is_none() {
        return Err("the link has no `jigmap`: its `shape` names a jigsaw that only the site knows".to_owned());
    }
    draft.extras = rules.to_vec();
    Ok(draft)
}

fn unpack(text: &str, width: usize, radix: u32) -> Result<Vec<usize>, String> {
    if text.len() != 81 * width {
        return Err(format!("the packed board has {} characters, not {}", text.len(), 81 * width));
    }
    let code = |digits: &[u8]| usize::from_str_radix(std::str::from_utf8(digits).ok()?, radix).ok();
    text.as_bytes()
        .chunks(width)
        .map(code)
        .collect::<Option<_>>()
        .ok_or_else(|| "the packed board has a stray character".to_owned())
}

/// A cell is a clue if `value` of its code is a digit.
fn clues(codes: &[usize], value: impl Fn(usize) -> usize) -> Result<Draft, String> {
    Draft::from_numbers(
        &codes.iter().map(|&code| Some(value(code)).filter(|&digit| digit <= 9).unwrap_or(0)).collect::<Vec<_>>(),
    )
}

/// The nearest link. The caller reads it back to see whether anything was lost.
pub(in crate::io::format) fn write(puzzle: &Puzzle) -> Result<String, String> {
    if puzzle.side() != 9 {
        return Err("SudokuWiki takes only 9x9 puzzles".to_owned());
    }
    let (rules, board) = (puzzle.rules(), Alphabet::Numbers.line(puzzle.grid()).replace('.', "0"));
    let mut variant = None;
    for rule in rules.extras() {
        let page = rule.spelling(&rules.context()).sudokuwiki;
        variant = Some(page.ok_or_else(|| Syntax::SudokuWiki.cannot_hold(rule.name()))?);
    }
    let page = if rules.regions().box_shape() != Some((3, 3)) {
        let map: String = rules.regions().labels().iter().map(|label| char::from(b'1' + label)).collect();
        format!("jigsaw.aspx?bd={board}&jigmap={map}")
    } else if let Some(page) = variant {
        format!("{page}.aspx?bd={board}")
    } else {
        format!("sudoku.htm?bd={board}")
    };
    Ok(format!("https://www.sudokuwiki.org/{page}"))
}
