//! Grids on a board that is not an ordinary square, as rows of symbols.

pub(super) mod layouts;

use super::alphabet::is_blank;
use super::draft::quote;
use crate::model::{Board, Cell, Grid};
use crate::util::text::counted;

/// The characters that part a spreadsheet's fields.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '|' | ',' | ';' | '"')
}

/// The symbols of a row. A spreadsheet's empty fields keep their places, and spaces and bars do not.
pub(super) fn symbols(row: &str, board: &Board) -> Vec<String> {
    let fits = |fields: usize| fields > 1 && [board.width(), board.width() * board.height()].contains(&fields);
    if let Some(separator) = SEPARATORS.into_iter().find(|&separator| fits(row.split(separator).count())) {
        return row.split(separator).map(|field| field.trim().trim_matches('"').to_owned()).collect();
    }
    match *board.values().end() {
        ..=9 => row.chars().filter(|&symbol| !is_gap(symbol)).map(String::from).collect(),
        _ => row.split(is_gap).filter(|word| !word.is_empty()).map(str::to_owned).collect(),
    }
}

/// `None` for a blank, as 0 is where the board has no such value.
pub(super) fn value(symbol: &str, board: &Board) -> Result<Option<u8>, String> {
    match symbol.parse() {
        Ok(0) if board.number(0).is_none() => Ok(None),
        Ok(value) => Ok(Some(value)),
        _ if symbol.chars().all(|symbol| is_blank(symbol) || matches!(symbol, 'x' | 'X')) => Ok(None),
        _ => Err(format!("{} is not a value or a blank", quote(symbol))),
    }
}

/// Gives each of `places` its symbol, from a symbol for each of them, or for each that is a cell.
fn spread(symbols: &[String], places: &[Cell], board: &Board) -> Result<Vec<Option<u8>>, String> {
    let cells = places.iter().filter(|&&place| board.contains(place)).count();
    if ![places.len(), cells].contains(&symbols.len()) {
        let with_gaps =
            if cells < places.len() { format!(", or {} with its gaps", places.len()) } else { String::new() };
        return Err(format!(
            "has {}, but a {} needs {cells}{with_gaps}",
            counted(symbols.len(), "cell"),
            board.summary()
        ));
    }
    let (has_gaps, mut symbols) = (symbols.len() == places.len(), symbols.iter());
    let value_at = |&place: &Cell| {
        (has_gaps || board.contains(place))
            .then(|| symbols.next())
            .flatten()
            .map_or(Ok(None), |symbol| value(symbol, board))
    };
    places.iter().map(value_at).collect::<Result<_, _>>().map_err(|problem| format!("is unreadable: {problem}"))
}

/// A grid from the symbols of each row, or of the whole rectangle as one row. Any extra cells are blank.
pub(super) fn grid(rows: &[Vec<String>], board: &Board) -> Result<Grid, String> {
    let places: Vec<_> = board.rectangle().collect();
    let mut values = Vec::new();
    match rows {
        [whole] => values = spread(whole, &places, board).map_err(|problem| format!("the grid {problem}"))?,
        _ if rows.len() != board.height() => {
            return Err(format!(
                "the grid has {}, but a {} has {}",
                counted(rows.len(), "row"),
                board.summary(),
                board.height()
            ));
        }
        _ => {
            for (number, (symbols, places)) in (1..).zip(rows.iter().zip(places.chunks(board.width()))) {
                values.extend(spread(symbols, places, board).map_err(|problem| format!("row {number} {problem}"))?);
            }
        }
    }
    values.resize(places.len() + board.extra_cells().len(), None);
    board.grid(&values).map_err(|error| error.to_string())
}

/// A grid from a text with a row on each line, or with all on one.
pub(super) fn grid_of_text(text: &str, board: &Board) -> Result<Grid, String> {
    grid(&text.lines().map(|row| symbols(row, board)).filter(|row| !row.is_empty()).collect::<Vec<_>>(), board)
}
