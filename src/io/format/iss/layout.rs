//! The items that say what the board is, wherever they stand: its shape, its regions and its extra cells.

use super::items::Item;
use crate::io::format::draft::quote;
use crate::model::{Board, Cell, Regions, usual_boxes};
use crate::rules::iss::{CHAOS_LABELS, CellGroup, Geometry, MISSING_VALUES};
use crate::util::sorting;

/// The limits of ISS: its rows, columns and values, and all its cells.
pub(super) const LARGEST_SIDE: usize = 16;
pub(super) const MOST_CELLS: usize = 1000;
pub(super) const NAMES: [&str; 5] = ["Shape", "NoBoxes", "RegionSize", "Jigsaw", "Var"];
/// A group of extra cells with more rows than this is laid out wider, so that the board stays within its own limit.
const MOST_ROWS_OF_A_GROUP: usize = 40;

pub(super) fn geometry(items: &[Item]) -> Result<Geometry, String> {
    let named = |name: &'static str| items.iter().filter(move |item| item.name == name);
    let fails = |name: &'static str| move |problem: String| format!("`{name}`: {problem}");
    let mut shapes = named("Shape").map(|item| shape(&item.arguments).map_err(fails("Shape")));
    let board = shapes.next().unwrap_or_else(|| shape(&[]))?;
    if shapes.any(|other| other.as_ref() != Ok(&board)) {
        return Err("it states two different shapes; a puzzle after the first starts its line with `.Shape`".to_owned());
    }
    let size = named("RegionSize").next().map(|item| item.arguments.concat()).map(|size| {
        size.parse()
            .ok()
            .filter(|size| (1..=LARGEST_SIDE).contains(size))
            .ok_or_else(|| format!("`RegionSize`: {} is not a size", quote(&size)))
    });
    let (height, width, region_size) = (board.height(), board.width(), size.transpose()?);
    let cells_in_a_region = region_size.unwrap_or(height.max(width));
    let box_shape = usual_boxes(height, width, cells_in_a_region)
        .filter(|_| board.has_houses() && named("NoBoxes").next().is_none());
    let mut pieces = Vec::new();
    for item in named("Jigsaw") {
        pieces.extend(jigsaw(item, &board, cells_in_a_region).map_err(fails("Jigsaw"))?);
    }
    sorting::sort(&mut pieces);
    pieces.dedup();
    let piece_of = |cell: Cell| pieces.iter().position(|cells| cells.contains(&cell));
    let with_regions = match box_shape {
        Some((height, width)) => board.clone().with_boxes(height, width),
        None if pieces.is_empty() => board.clone().with_boxes(1, 1),
        None => board.clone().with_pieces(&board.rectangle().map(piece_of).collect::<Vec<_>>()),
    };
    let groups = extra_groups(items, &board, box_shape)?;
    let extra_cells = groups.iter().flat_map(|group| group.cells.clone());
    let board =
        with_regions.and_then(|board| board.with_extra_cells(extra_cells)).map_err(|error| error.to_string())?;
    let mut geometry = Geometry::new(board, groups);
    geometry.boxes = if box_shape.is_some() { geometry.board.regions() } else { Vec::new() };
    (geometry.region_size, geometry.pieces) = (region_size, pieces);
    Ok(geometry)
}

/// The rows and columns, a range of values, and `Raw` for no houses.
fn shape(arguments: &[&str]) -> Result<Board, String> {
    let argument = |at: usize, usual| arguments.get(at).copied().filter(|text| !text.is_empty()).unwrap_or(usual);
    let (height, width) = Regions::parse_box_shape(argument(0, "9x9"))?;
    let range = argument(1, "");
    let (first, last) = range.split_once('-').unwrap_or(("1", range));
    let last = if range.is_empty() { u8::try_from(height.max(width)).ok() } else { last.parse().ok() };
    let values = first.parse().ok().filter(|&first| first <= 1).zip(last).map(|(first, last)| first..=last);
    let values = values.ok_or_else(|| format!("{} is not a range of values, such as 9 or 0-8", quote(range)))?;
    if height.max(width).max(values.len()) > LARGEST_SIDE {
        return Err(format!("ISS has at most {LARGEST_SIDE} rows, columns and values"));
    }
    let board = Board::new(height, width, values).map_err(|error| error.to_string())?;
    match (argument(2, "Sudoku"), arguments.len()) {
        (_, 4..) => Err("it has more than three arguments".to_owned()),
        ("Sudoku", _) => Ok(board),
        ("Raw", _) => Ok(board.without_houses()),
        (other, _) => Err(format!("{} is not Sudoku or Raw", quote(other))),
    }
}

/// The layout is the last argument. One label may be on too few or too many cells, and then means no piece.
fn jigsaw(item: &Item, board: &Board, size: usize) -> Result<Vec<Vec<Cell>>, String> {
    let labels: Vec<_> = item.arguments.last().copied().unwrap_or_default().chars().collect();
    if labels.len() != board.height() * board.width() {
        return Err(format!("it needs {} labels, not {}", board.height() * board.width(), labels.len()));
    }
    let mut labelled: Vec<_> = labels.into_iter().zip(board.rectangle()).collect();
    sorting::sort(&mut labelled);
    let all = labelled.chunk_by(|a, b| a.0 == b.0).map(|piece| piece.iter().map(|&(_, cell)| cell).collect::<Vec<_>>());
    let sizes = board.longer_side()..=board.value_count();
    let (pieces, others): (Vec<_>, Vec<_>) = all.partition(|cells| sizes.contains(&cells.len()));
    match others.get(1).or(pieces.iter().find(|cells| cells.len() != size)) {
        _ if pieces.len() + others.len() == 1 => Ok(Vec::new()),
        Some(cells) => Err(format!("the piece at {} has {} cells, but needs {size}", cells[0], cells.len())),
        None => Ok(pieces),
    }
}

/// A `Var`: its prefix, its number of cells, and its columns if it states them.
fn variable(item: &Item) -> Result<(String, usize, Option<usize>), String> {
    let argument = |at: usize| item.arguments.get(at).copied().unwrap_or_default();
    if argument(0).is_empty() || !argument(0).bytes().all(|letter| letter.is_ascii_uppercase()) {
        return Err(format!("`Var`: its prefix is capital letters, not {}", quote(argument(0))));
    }
    let (count, columns) = match (argument(2).parse(), Regions::parse_box_shape(argument(2))) {
        _ if argument(2).is_empty() => (1, None),
        (Ok(count @ 1..), _) => (count, None),
        (_, Ok((rows @ 1.., columns @ 1..=LARGEST_SIDE))) => (rows.saturating_mul(columns), Some(columns)),
        _ => {
            return Err(format!(
                "`Var`: {} is not a count, or rows and up to {LARGEST_SIDE} columns",
                quote(argument(2))
            ));
        }
    };
    Ok((format!("V{}", argument(0)), count, columns))
}

/// The groups of extra cells in the order of their prefixes, each with a place below the board.
fn extra_groups(items: &[Item], board: &Board, box_shape: Option<(usize, usize)>) -> Result<Vec<CellGroup>, String> {
    let (has, cells, width) =
        (|name| items.iter().any(|item| item.name == name), board.height() * board.width(), board.width());
    let mut variables = items.iter().filter(|item| item.name == "Var").map(variable).collect::<Result<Vec<_>, _>>()?;
    sorting::sort(&mut variables);
    let total = variables.iter().fold(0usize, |total, variable| total.saturating_add(variable.1));
    if total > MOST_CELLS - cells {
        return Err(format!("it has more than the limit of {MOST_CELLS} cells"));
    }
    let (mut groups, mut next) = (Vec::new(), board.free_corner());
    let group = |prefix: &str, first: Cell, count: usize, laid_width: usize, columns| CellGroup {
        prefix: prefix.to_owned(),
        cells: first.block(count.div_ceil(laid_width), laid_width).take(count).collect(),
        columns,
    };
    if has("ChaosConstruction") {
        groups.push(group(CHAOS_LABELS, next, cells, width, width));
        next = next.moved(board.height() + 1, 0);
    }
    if has("Doppelganger") {
        let columns = [Some(width), Some(width), box_shape.map(|(_, width)| width)].into_iter().flatten();
        groups.extend(
            columns
                .enumerate()
                .map(|(row, columns)| group(MISSING_VALUES[row], next.moved(row, 0), width, width, columns)),
        );
        next = next.moved(MISSING_VALUES.len() + 1, 0);
    }
    // The rest stand side by side on shelves, with a gap around each.
    let (room, mut shelf_height) = (width.max((2 * total).isqrt()), 0);
    for (prefix, count, columns) in variables {
        let columns = columns.unwrap_or(width);
        let laid_width = if count.div_ceil(columns) > MOST_ROWS_OF_A_GROUP { room } else { columns.min(count) };
        if next.column > 0 && usize::from(next.column) + laid_width > room {
            (next, shelf_height) = (Cell { column: 0, ..next.moved(shelf_height + 1, 0) }, 0);
        }
        groups.push(group(&prefix, next, count, laid_width, columns));
        (next, shelf_height) = (next.moved(0, laid_width + 1), shelf_height.max(count.div_ceil(laid_width)));
    }
    Ok(groups)
}
