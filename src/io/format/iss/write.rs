//! A puzzle as one line of items.

use super::layout::{LARGEST_SIDE, MOST_CELLS};
use crate::io::format::Syntax;
use crate::model::{Board, Cell, usual_boxes};
use crate::puzzle::{Puzzle, Rules};
use crate::rules::Rule;
use crate::rules::iss::{CHAOS_LABELS, CellGroup, Geometry, IssArgument, IssItem, MISSING_VALUES, items_of};
use crate::util::bits::ValueSet;

/// It always starts with the shape, by which a reader tells it from the puzzle before.
pub(in crate::io::format) fn write(puzzle: &Puzzle) -> Result<String, String> {
    let (rules, board) = (puzzle.rules(), puzzle.rules().board());
    let (height, width, (first, last)) = (board.height(), board.width(), board.values().into_inner());
    if board.longer_side().max(board.value_count()) > LARGEST_SIDE || first > 1 || board.cells().count() > MOST_CELLS {
        return Err(format!(
            "iss holds up to {LARGEST_SIDE} rows, columns and values from 0 or 1, and {MOST_CELLS} cells"
        ));
    } else if !board.holes().is_empty() || !board.corners().is_empty() {
        return Err(format!("iss holds one whole grid, and not this {}", board.summary()));
    }
    let range = match first {
        0 => format!("0-{last}"),
        _ if usize::from(last) == board.longer_side() => String::new(),
        _ => last.to_string(),
    };
    let shape = format!("{height}x{width}~{range}~{}", if board.has_houses() { "" } else { "Raw" });
    let (groups, variables) = extra_groups(rules)?;
    let stated = items_of(rules.extras(), &rules.context()).map_err(|rule| Syntax::Iss.cannot_hold(rule))?;
    let items = [
        vec![IssItem::new("Shape").text(shape.trim_end_matches('~'))],
        regions(rules)?,
        variables,
        givens(puzzle),
        stated,
    ];
    let geometry = Geometry::new(board.clone(), groups);
    Ok(items.concat().iter().map(|item| text_of(item, &geometry)).collect())
}

fn text_of(item: &IssItem, geometry: &Geometry) -> String {
    let argument = |argument: &IssArgument| match argument {
        IssArgument::Text(text) => text.clone(),
        IssArgument::Cell(cell) => geometry.name(*cell),
        IssArgument::Given(cell, values) => {
            values.iter().fold(geometry.name(*cell), |text, value| format!("{text}_{value}"))
        }
        IssArgument::Label(cell) => format!("{CHAOS_LABELS}{}", cell.index(geometry.board.width()) + 1),
        IssArgument::Group(cells) => {
            cells.first().map_or(String::new(), |&first| geometry.position(first).0.prefix.clone())
        }
    };
    item.arguments.iter().map(argument).fold(format!(".{}", item.name), |text, argument| text + "~" + &argument)
}

fn givens(puzzle: &Puzzle) -> Vec<IssItem> {
    let (board, side) = (puzzle.rules().board(), puzzle.side());
    let given = |cell: usize, numbers: ValueSet| {
        IssArgument::Given(Cell::at(cell, side), numbers.iter().map(|number| board.value(number)).collect())
    };
    let marked = puzzle.givens().excluded().iter().filter(|&&(cell, _)| board.contains(Cell::at(cell, side)));
    let marks = marked.map(|&(cell, excluded)| given(cell, ValueSet::up_to(board.value_count()).without(excluded)));
    let item = IssItem::new("")
        .with(puzzle.grid().entries().map(|(cell, number)| given(cell, ValueSet::of(number))).chain(marks));
    Vec::from_iter((!item.arguments.is_empty()).then_some(item))
}

/// ISS has one size for boxes, pieces and unknown regions. Regions that it cannot have as those become groups.
fn regions(rules: &Rules) -> Result<Vec<IssItem>, String> {
    let (board, regions) = (rules.board(), rules.board().regions());
    let usual_size = board.longer_side();
    let of_chaos = rules
        .extras()
        .iter()
        .find_map(|rule| if let Rule::Chaos(chaos) = rule { Some(chaos.region_size(board)) } else { None });
    let size = of_chaos.or(regions.first().map(Vec::len)).unwrap_or(usual_size);
    let has_own_boxes =
        board.box_shape().is_some() && board.box_shape() == usual_boxes(board.height(), board.width(), size);
    let are_pieces = size >= usual_size
        && regions.len() > 1
        && regions.len() * size == board.grid_cells().count()
        && regions.iter().all(|cells| cells.len() == size);
    if of_chaos.is_some() && regions.iter().any(|cells| cells.len() != size) {
        return Err("iss cannot hold unknown regions beside known ones of another size".to_owned());
    }
    let mut items = Vec::from_iter(
        (size != usual_size && (has_own_boxes || are_pieces || of_chaos.is_some()))
            .then(|| IssItem::new("RegionSize").text(size)),
    );
    items.extend((board.has_houses() && !has_own_boxes).then(|| IssItem::new("NoBoxes")));
    if are_pieces && !has_own_boxes {
        let numbers = board.region_numbers();
        let label = |cell: Cell| char::from_digit(numbers[cell.index(board.side())]? as u32, 36);
        items.push(IssItem::new("Jigsaw").text(board.rectangle().filter_map(label).collect::<String>()));
    } else if !has_own_boxes {
        items.extend(regions.iter().map(|cells| IssItem::new("AllDifferent").cells(cells)));
    }
    Ok(items)
}

/// The extra cells in groups, and the items that declare those that no rule brings. The cells of an area need a group of
/// their own shape, and all others can share one.
fn extra_groups(rules: &Rules) -> Result<(Vec<CellGroup>, Vec<IssItem>), String> {
    let (board, mut groups, mut items) = (rules.board(), Vec::new(), Vec::new());
    let group = |prefix: &str, cells, columns| CellGroup { prefix: prefix.to_owned(), cells, columns };
    for rule in rules.extras() {
        match rule {
            Rule::Chaos(_) => groups.push(group(CHAOS_LABELS, rule.cells(board), board.width())),
            Rule::Doppelganger(_) => {
                groups.extend(
                    rule.cells(board)
                        .chunks(board.width())
                        .zip(MISSING_VALUES)
                        .map(|(cells, prefix)| group(prefix, cells.to_vec(), board.width())),
                );
            }
            _ => {}
        }
    }
    let mut declare = |groups: &mut Vec<CellGroup>, cells: Vec<Cell>, columns: usize| {
        let prefix = crate::rules::Glyph::footnote_name(items.len());
        let size = if cells.len().is_multiple_of(columns) {
            format!("{}x{columns}", cells.len() / columns)
        } else {
            cells.len().to_string()
        };
        items.push(IssItem::new("Var").text(&prefix).text("").text(size));
        groups.push(group(&format!("V{prefix}"), cells, columns));
    };
    for rule in rules.extras() {
        let Rule::Connected(area) = rule else { continue };
        let is_known = |cells: &&Vec<Cell>| {
            cells.iter().copied().eq(board.rectangle())
                || groups.iter().any(|group| group.cells == **cells && !MISSING_VALUES.contains(&group.prefix.as_str()))
        };
        if let Some(cells) = area.cells.as_ref().filter(|cells| !is_known(cells)) {
            let is_free = cells
                .iter()
                .all(|cell| !board.is_in_grid(*cell) && groups.iter().all(|group| !group.cells.contains(cell)));
            let columns =
                columns_of(cells, board).filter(|_| is_free).ok_or_else(|| Syntax::Iss.cannot_hold(rule.name()))?;
            declare(&mut groups, cells.clone(), columns);
        }
    }
    let rest: Vec<_> = board
        .extra_cells()
        .iter()
        .copied()
        .filter(|cell| groups.iter().all(|group| !group.cells.contains(cell)))
        .collect();
    if !rest.is_empty() {
        declare(&mut groups, rest, board.width());
    }
    Ok((groups, items))
}

/// The width of cells that lie in rows as ISS would lay them. Only rows as wide as the grid may end short.
fn columns_of(cells: &[Cell], board: &Board) -> Option<usize> {
    let columns = cells.iter().take_while(|cell| cell.row == cells[0].row).count();
    let is_in_rows = cells[0].block(cells.len().div_ceil(columns), columns).take(cells.len()).eq(cells.iter().copied());
    (is_in_rows && columns <= LARGEST_SIDE && (cells.len().is_multiple_of(columns) || columns == board.width()))
        .then_some(columns)
}
