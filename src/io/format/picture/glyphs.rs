//! The glyphs of rules, as setters draw them.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::{CELL, centre, corner};
use crate::io::drawing::font;
use crate::io::drawing::scene::{BLACK, Colour, Paint, Point, Scene, WHITE};
use crate::model::Cell;
use crate::rules::{Diagonal, Dot, Glyph, Rgb};

const SHADE: Colour = Colour::grey(228);
const MARK: Colour = Colour::grey(200);
/// One off pure, so that a dark page, which swaps ink and paper, can leave dots their colours.
const WHITE_DOT: Colour = Colour::grey(254);
const BLACK_DOT: Colour = Colour::grey(1);
const LINE_WIDTH: f32 = 0.15 * CELL;
const ARROW: Paint = Paint::line(Colour::grey(130), 2.0);
const BULB: f32 = 0.39 * CELL;

/// Later layers cover earlier ones.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Ground,
    BeneathGrid,
    EndsOfLines,
    AboveGrid,
    Top,
}

fn layer(glyph: &Glyph) -> Layer {
    match glyph {
        Glyph::Shading { .. } | Glyph::Tint { .. } => Layer::Ground,
        Glyph::Ring { .. } | Glyph::Diamond { .. } => Layer::EndsOfLines,
        Glyph::Diagonal { .. }
        | Glyph::Circle { .. }
        | Glyph::Square { .. }
        | Glyph::Line { .. }
        | Glyph::BulbLine { .. } => Layer::BeneathGrid,
        Glyph::Arrow { .. } | Glyph::Cage { .. } => Layer::AboveGrid,
        Glyph::Dot { .. }
        | Glyph::Sign { .. }
        | Glyph::Corner { .. }
        | Glyph::Tag { .. }
        | Glyph::Outside { .. }
        | Glyph::Pointer { .. }
        | Glyph::Footnote { .. } => Layer::Top,
    }
}

/// The glyphs that the grid's lines cross.
pub(super) fn draw_beneath(scene: &mut Scene, glyphs: &[Glyph], side: usize) {
    draw_layer(scene, glyphs, Layer::Ground, side);
    draw_layer(scene, glyphs, Layer::BeneathGrid, side);
    draw_layer(scene, glyphs, Layer::EndsOfLines, side);
    name_shadings(scene, glyphs, side);
}

/// The glyphs that cover the grid's lines.
pub(super) fn draw_above(scene: &mut Scene, glyphs: &[Glyph], side: usize) {
    draw_layer(scene, glyphs, Layer::AboveGrid, side);
    draw_layer(scene, glyphs, Layer::Top, side);
    label_lines(scene, glyphs);
    footnotes(scene, glyphs, side);
    tags(scene, glyphs);
}

fn draw_layer(scene: &mut Scene, glyphs: &[Glyph], wanted: Layer, side: usize) {
    for glyph in glyphs.iter().filter(|glyph| layer(glyph) == wanted) {
        match glyph {
            Glyph::Shading { cells } => {
                cells.iter().for_each(|&cell| scene.rectangle(corner(cell), (CELL, CELL), SHADE))
            }
            Glyph::Tint { cells, colour } => {
                cells.iter().for_each(|&cell| scene.rectangle(corner(cell), (CELL, CELL), solid(*colour)))
            }
            Glyph::Diagonal { direction, cells } => {
                let (top, bottom) = (corner(cells[0]), corner(cells[cells.len() - 1]));
                let (first, last) = if *direction == Diagonal::Falling { (0.0, CELL) } else { (CELL, 0.0) };
                scene.lines(
                    [[(top.0 + first, top.1), (bottom.0 + last, bottom.1 + CELL)]],
                    Paint::line(Colour::grey(170), 1.6),
                );
            }
            Glyph::Ring { cell } => {
                [Paint::Fill(WHITE), ARROW].into_iter().for_each(|paint| scene.circle(centre(*cell), BULB, paint))
            }
            Glyph::Diamond { cell } => {
                let (x, y) = centre(*cell);
                let corners = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)]
                    .map(|(dx, dy)| (x + dx * 0.46 * CELL, y + dy * 0.46 * CELL));
                [Paint::Fill(WHITE), ARROW].into_iter().for_each(|paint| scene.lines([corners], paint));
            }
            Glyph::Corner { cell, text } => on_corner(scene, *cell, text),
            Glyph::Circle { cell } => scene.circle(centre(*cell), 0.38 * CELL, Paint::Fill(MARK)),
            Glyph::Square { cell } => {
                let (x, y) = corner(*cell);
                scene.rectangle((x + 0.14 * CELL, y + 0.14 * CELL), (0.72 * CELL, 0.72 * CELL), MARK);
            }
            Glyph::Line { cells, colour, .. } => {
                scene.lines([cells.iter().copied().map(centre)], Paint::line(solid(*colour), LINE_WIDTH))
            }
            Glyph::BulbLine { cells } => {
                scene.circle(centre(cells[0]), 0.36 * CELL, Paint::Fill(MARK));
                scene.lines([cells.iter().copied().map(centre)], Paint::line(MARK, 0.27 * CELL));
            }
            Glyph::Arrow { bulb, shaft } => arrow(scene, bulb, shaft),
            Glyph::Cage { cells, label } => cage(scene, cells, label.as_deref(), side),
            Glyph::Dot { cells, colour, label } => dot(scene, *cells, *colour, label.as_deref()),
            Glyph::Sign { cells, sign } => {
                let middle = tie(scene, *cells);
                scene.circle(middle, 7.5, Paint::Fill(WHITE));
                scene.symbol(&sign.to_string(), middle, 14.0, BLACK);
            }
            // Several may share a place, so they are laid out together.
            Glyph::Outside { .. } | Glyph::Pointer { .. } | Glyph::Tag { .. } | Glyph::Footnote { .. } => {}
        }
    }
}

/// Shading alone cannot tell groups apart that touch, overlap or lie in pieces, so then each gets a small letter.
fn name_shadings(scene: &mut Scene, glyphs: &[Glyph], side: usize) {
    let groups: Vec<_> = glyphs
        .iter()
        .filter_map(|glyph| if let Glyph::Shading { cells } = glyph { Some(cells) } else { None })
        .collect();
    let meet = |a: &[Cell], b: &[Cell]| {
        a.iter().any(|cell| b.contains(cell) || cell.neighbours(side).any(|next| b.contains(&next)))
    };
    let is_plain = |(at, cells): (usize, &&Vec<Cell>)| {
        Cell::are_connected(cells, side) && !groups[..at].iter().any(|other| meet(cells, other))
    };
    if groups.iter().enumerate().all(is_plain) {
        return;
    }
    for (at, &cells) in groups.iter().enumerate() {
        let name = char::from(b'a' + (at % 26) as u8).to_string() + &"'".repeat(at / 26);
        for cell in cells {
            let earlier = groups[..at].iter().filter(|other| other.contains(cell)).count() as f32;
            scene.text(
                &name,
                (corner(*cell).0 + 4.0 + 8.0 * earlier, corner(*cell).1 + CELL - 4.0),
                10.0,
                Colour::grey(60),
            );
        }
    }
}

/// A line's label is boxed on its middle step, so that it is not taken for a dot.
fn label_lines(scene: &mut Scene, glyphs: &[Glyph]) {
    for glyph in glyphs {
        if let Glyph::Line { cells, label: Some(label), .. } = glyph
            && let Some(&[first, second, ..]) = cells.get(cells.len().saturating_sub(2) / 2..)
        {
            let ((x, y), width) = (halfway(first, second), font::width(label, 11.0) + 5.0);
            scene.rectangle((x - width / 2.0, y - 7.0), (width, 14.0), SHADE);
            scene.symbol(label, (x, y), 11.0, BLACK);
        }
    }
}

fn solid(rgb: Rgb) -> Colour {
    Colour { rgb, ..BLACK }
}

/// Up to four values in a ring, two to a line.
fn on_corner(scene: &mut Scene, cell: Cell, text: &str) {
    let (x, y) = corner(cell.moved(1, 1));
    let words: Vec<_> = text.split(' ').collect();
    [Paint::Fill(WHITE), Paint::line(BLACK, 1.0)]
        .into_iter()
        .for_each(|paint| scene.circle((x, y), 0.27 * CELL, paint));
    for (row, pair) in (0u8..).zip(words.chunks(2)) {
        let (line, drop) = (pair.join(" "), if words.len() > 2 { 10.0 * f32::from(row) - 5.0 } else { 0.0 });
        scene.symbol(&line, (x, y + drop), 10.0 * (0.4 * CELL / font::width(&line, 10.0)).min(1.0), BLACK);
    }
}

/// The tags of a cell go side by side along its foot, from the right.
fn tags(scene: &mut Scene, glyphs: &[Glyph]) {
    let mut texts = BTreeMap::<Cell, String>::new();
    for glyph in glyphs {
        if let Glyph::Tag { cell, text } = glyph {
            texts.entry(*cell).and_modify(|known| *known += &format!(" {text}")).or_insert(text.clone());
        }
    }
    for (cell, text) in texts {
        let ((x, y), size) = (corner(cell), 9.5 * (0.9 * CELL / font::width(&text, 9.5)).min(1.0));
        scene.text(&text, (x + CELL - 2.5 - font::width(&text, size), y + CELL - 2.5), size, Colour::grey(40));
    }
}

/// The letters go along the top of a cell from the right. Those that do not fit become an ellipsis: the caption has
/// every rule's cells.
fn footnotes(scene: &mut Scene, glyphs: &[Glyph], side: usize) {
    const SIZE: f32 = 9.5;
    let mut texts = vec![String::new(); side * side];
    for (name, cells) in Glyph::footnotes(glyphs) {
        for cell in cells.iter().collect::<BTreeSet<_>>() {
            let text = &mut texts[cell.index(side)];
            let longer = if text.is_empty() { name.clone() } else { format!("{text} {name}") };
            if font::width(&longer, SIZE) <= 0.6 * CELL {
                *text = longer;
            } else if !text.ends_with('…') {
                text.push('…');
            }
        }
    }
    for (cell, text) in texts.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let (x, y) = corner(Cell::at(cell, side));
        scene.text(text, (x + CELL - 3.5 - font::width(text, SIZE), y + 11.0), SIZE, Colour::grey(40));
    }
}

fn distance(a: Point, b: Point) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The point at `length` from `from` on the way to `to`.
fn toward(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to).max(1.0);
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

fn arrow(scene: &mut Scene, bulb: &[Cell], shaft: &[Cell]) {
    let (centres, mut points): (Vec<_>, Vec<_>) =
        (bulb.iter().copied().map(centre).collect(), shaft.iter().copied().map(centre).collect());
    let start = centres
        .iter()
        .copied()
        .min_by(|&a, &b| distance(a, points[0]).total_cmp(&distance(b, points[0])))
        .unwrap_or(points[0]);
    points.insert(0, toward(start, points[0], BULB));
    if let [only] = centres[..] {
        scene.circle(only, BULB, ARROW);
    } else {
        scene.lines([centres.clone()], Paint::line(Colour::grey(130), 2.0 * BULB + 2.0));
        scene.lines([centres], Paint::line(WHITE, 2.0 * BULB - 2.0));
    }
    let (tip, back) = (points[points.len() - 1], toward(points[points.len() - 1], points[points.len() - 2], 8.0));
    let barb = |turn: f32| (back.0 + turn * (back.1 - tip.1), back.1 - turn * (back.0 - tip.0));
    scene.lines([points, vec![barb(0.8), tip, barb(-0.8)]], ARROW);
}

fn cage(scene: &mut Scene, cells: &[Cell], label: Option<&str>, side: usize) {
    const INSET: f32 = 0.085 * CELL;
    let mut outline = Vec::new();
    for &cell in cells {
        let is_in = |down: i8, right: i8| cell.step(down, right, side).is_some_and(|other| cells.contains(&other));
        for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter(|&(down, right)| !is_in(down, right))
        {
            // Each end stops short at an outer corner, runs on to the next cell, or turns an inner corner.
            let end = |way: i8| {
                let (along_down, along_right) = (way * right, way * down);
                let beyond = if !is_in(along_down, along_right) {
                    -INSET
                } else if is_in(along_down + down, along_right + right) {
                    INSET
                } else {
                    0.0
                };
                let offset = |out: i8, along: i8| {
                    f32::from(out) * (CELL / 2.0 - INSET) + f32::from(along) * (CELL / 2.0 + beyond)
                };
                (centre(cell).0 + offset(right, along_right), centre(cell).1 + offset(down, along_down))
            };
            outline.push([end(-1), end(1)]);
        }
    }
    scene.lines(outline, Paint::Stroke { colour: Colour::grey(40), width: 0.9, dash: &[3.33] });
    if let (Some(text), Some(&first)) = (label, cells.iter().min()) {
        let (x, y) = corner(first);
        scene.rectangle((x + 2.0, y + 2.0), (font::width(text, 11.0) + 2.5, 11.5), WHITE);
        scene.text(text, (x + 3.0, y + 11.8), 11.0, BLACK);
    }
}

fn halfway(a: Cell, b: Cell) -> Point {
    toward(centre(a), centre(b), distance(centre(a), centre(b)) / 2.0)
}

/// Where a mark between two cells goes. If they share no edge, a thin line shows which cells it is about.
fn tie(scene: &mut Scene, [a, b]: [Cell; 2]) -> Point {
    let middle = halfway(a, b);
    if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) > 1 {
        scene.lines(
            [[toward(centre(a), middle, BULB), toward(centre(b), middle, BULB)]],
            Paint::line(Colour::grey(130), 1.0),
        );
    }
    middle
}

fn dot(scene: &mut Scene, cells: [Cell; 2], colour: Dot, label: Option<&str>) {
    let fill = match colour {
        Dot::White => WHITE_DOT,
        Dot::Black => BLACK_DOT,
    };
    let (middle, radius) = (tie(scene, cells), if label.is_some() { 7.5 } else { 5.5 });
    scene.circle(middle, radius, Paint::Fill(fill));
    scene.circle(middle, radius, Paint::line(BLACK, 1.2));
    if let Some(label) = label {
        scene.symbol(label, middle, 10.0, if fill == WHITE_DOT { BLACK_DOT } else { WHITE_DOT });
    }
}
