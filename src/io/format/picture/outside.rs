//! The clues outside the grid, and the margins that they need.

use super::cells::CELL;
use crate::io::drawing::font;
use crate::io::drawing::scene::{BLACK, MIDDLE_HEIGHT, Point, Scene};
use crate::model::Board;
use crate::rules::{Glyph, Margins};

const SIZE: f32 = 0.42 * CELL;
/// Between the grid and the text outside it.
const GAP: f32 = 0.17 * CELL;

/// One text, with its size and where its middle is.
struct Placed<'a> {
    text: &'a str,
    size: f32,
    middle: Point,
    half_width: f32,
}

/// A text stays close to the grid, and shrinks to the width of a cell if it is long. One with an arrow lies on the
/// diagonal that it points along.
fn placed<'a>(margins: &'a Margins, board: &Board) -> impl Iterator<Item = Placed<'a>> {
    margins.texts().map(|(row, column, text)| {
        let size = SIZE * (0.9 * CELL / font::width(text, SIZE)).min(1.0);
        let half_width = font::width(text, size) / 2.0;
        let along = |place: i16, length: usize, half: f32| match place {
            _ if text.contains(['↖', '↗', '↙', '↘']) => CELL * (f32::from(place) + 0.5),
            ..0 => -GAP - half,
            _ if place as usize >= length => CELL * length as f32 + GAP + half,
            _ => CELL * (f32::from(place) + 0.5),
        };
        let middle = (along(column, board.width(), half_width), along(row, board.height(), MIDDLE_HEIGHT * size));
        Placed { text, size, middle, half_width }
    })
}

/// It falls outside a scene that is only as large as the board: see [`margins`].
pub(super) fn draw(scene: &mut Scene, glyphs: &[Glyph], board: &Board) {
    placed(&Margins::of(glyphs, board), board)
        .for_each(|Placed { text, size, middle, .. }| scene.symbol(text, middle, size, BLACK));
}

/// The room that the texts take above, right of, below and left of the board.
pub(super) fn margins(glyphs: &[Glyph], board: &Board) -> [f32; 4] {
    let (rows, columns) = board.extent();
    placed(&Margins::of(glyphs, board), board).fold(
        [0.0; 4],
        |[top, right, bottom, left], Placed { size, middle: (x, y), half_width, .. }| {
            let half_height = 0.64 * size;
            [
                top.max(half_height - y),
                right.max(x + half_width - CELL * columns as f32),
                bottom.max(y + half_height - CELL * rows as f32),
                left.max(half_width - x),
            ]
        },
    )
}
