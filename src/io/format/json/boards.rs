//! Objects with a `board`, whose grids are its rectangle in true values, with `null` for a blank or no cell.

use serde::Deserialize;
use serde_json::Value;

use crate::io::format::boards;
use crate::io::format::draft::quote;
use crate::io::format::object::{Object, scalar};
use crate::model::{Board, BoardKeys, Cell, Grid};
use crate::util::bits::ValueSet;

pub(crate) const BOARD_KEY: &str = "board";
/// What collections of overlapping grids call the corners.
pub(super) const CORNERS_KEY: &str = "corners";
/// The values of the extra cells of an object's first grid. Those of another have this after that grid's own key.
pub(crate) const EXTRA_KEY: &str = "extra";

/// The board that an object states, if it does. Many apps call their grid `board`, but none is an object with these keys.
pub(super) fn stated(object: &Object) -> Option<Result<Board, String>> {
    let is_shape = |value: &&Value| {
        ["height", "width", "grids"].iter().any(|key| value.get(key).is_some())
            && !["cells", "puzzle", "grid", "rows"].iter().any(|key| value.get(key).is_some())
    };
    let keys = match (object.get(BOARD_KEY).filter(is_shape), object.get(CORNERS_KEY)) {
        (Some(keys), _) => BoardKeys::deserialize(keys).map_err(|error| format!("`{BOARD_KEY}`: {error}")),
        (None, corners) => Ok(BoardKeys {
            grids: Vec::deserialize(corners?).ok().filter(|grids: &Vec<_>| !grids.is_empty())?,
            ..BoardKeys::default()
        }),
    };
    let extra_count = object.get(EXTRA_KEY).and_then(Value::as_array).map_or(0, Vec::len);
    Some(keys.and_then(|keys| {
        let board = keys.board().map_err(|error| error.to_string())?;
        // Extra cells that are given no places lie in rows below the grid.
        let unplaced = if keys.extra_cells.is_empty() { extra_count } else { 0 };
        let places = board.free_corner().block(unplaced.div_ceil(board.width()), board.width()).take(unplaced);
        board.with_extra_cells(places).map_err(|error| error.to_string())
    }))
}

fn symbol(cell: &Value) -> Result<String, String> {
    scalar(cell)
        .or(cell.is_null().then(String::new))
        .ok_or_else(|| format!("{} is not a value or a blank", quote(&cell.to_string())))
}

/// A text, a flat list, or a list of rows. Any extra cells are blank.
pub(super) fn grid(value: &Value, board: &Board) -> Result<Grid, String> {
    let is_row = |item: &Value| item.is_array() || item.as_str().is_some_and(|text| text.len() > 3);
    let row = |item: &Value| match item {
        Value::Array(cells) => cells.iter().map(symbol).collect(),
        other => symbol(other).map(|text| boards::symbols(&text, board)),
    };
    match value {
        Value::String(text) => boards::grid_of_text(text, board),
        Value::Array(items) if items.iter().any(is_row) => {
            boards::grid(&items.iter().map(row).collect::<Result<Vec<_>, _>>()?, board)
        }
        Value::Array(_) => boards::grid(&[row(value)?], board),
        other => Err(format!("{} is not a puzzle", quote(&other.to_string()))),
    }
}

/// Fills in the extra cells of a grid from a list of their values.
pub(super) fn with_extra(grid: &Grid, extra: &Value, board: &Board) -> Result<Grid, String> {
    let (mut values, count) = (board.values_in(grid), board.extra_cells().len());
    let extra = extra
        .as_array()
        .filter(|extra| extra.len() == count)
        .ok_or_else(|| format!("it needs a list of {count}, one for each extra cell"))?;
    values.truncate(values.len() - count);
    for cell in extra {
        values.push(boards::value(&symbol(cell)?, board)?);
    }
    board.grid(&values).map_err(|error| error.to_string())
}

/// The numbers of some true values.
pub(super) fn numbers(values: &[u8], board: &Board) -> ValueSet {
    values.iter().filter_map(|&value| board.number(value)).collect()
}

/// The marks of a list with the values, or `null`, for each of `places`.
pub(super) fn marks(lists: &Value, places: &[Cell], board: &Board) -> Option<Vec<(usize, ValueSet)>> {
    let lists = Vec::<Option<Vec<u8>>>::deserialize(lists).ok().filter(|lists| lists.len() == places.len())?;
    let mark = |(&place, values): (&Cell, Option<Vec<u8>>)| {
        Some((place.index(board.side()), numbers(&values.filter(|_| board.contains(place))?, board)))
    };
    Some(places.iter().zip(lists).filter_map(mark).collect())
}
