//! A puzzle's grid and values, and the words around them.

use super::cells::{CELL, centre, corner};
use super::glyphs;
use crate::io::drawing::font;
use crate::io::drawing::scene::{BLACK, Colour, Paint, Scene};
use crate::io::format::{Alphabet, Entry};
use crate::model::{Cell, Grid};
use crate::puzzle::{Puzzle, Rules, describe};
use crate::util::bits::ValueSet;

const ANSWER_GREY: Colour = Colour::grey(110);

/// A puzzle under its title, and above any rules that a player would not assume.
pub(super) fn captioned(entry: &Entry, title: Option<&str>) -> Scene {
    let rules = entry.puzzle().rules();
    let is_plain = rules.extras().is_empty() && !rules.regions().is_none();
    let words = if is_plain { String::new() } else { describe(rules) };
    with_words(&board(entry.puzzle(), None, entry.alphabet()), title, &words)
}

pub(super) fn with_words(board: &Scene, title: Option<&str>, words: &str) -> Scene {
    // Words keep their proportion to the grid, whatever its side.
    let unit = board.width.max(6.0 * CELL) / (9.0 * CELL);
    let (top, lines) = (if title.is_some() { 28.0 * unit } else { 0.0 }, font::wrap(words, 12.0 * unit, board.width));
    let below = if lines.is_empty() { 0.0 } else { (8.0 + 16.0 * lines.len() as f32) * unit };
    let mut scene = Scene::new(board.width, top + board.height + below);
    if let Some(title) = title {
        let whole: Vec<char> = title.chars().take(200).collect();
        let cut = (0..=whole.len()).rev().map(|length| {
            whole[..length].iter().chain(['…'].iter().filter(|_| length < whole.len())).collect::<String>()
        });
        scene.text(
            &cut.into_iter().find(|text| font::width(text, 17.0 * unit) <= board.width).unwrap_or_default(),
            (0.0, 17.0 * unit),
            17.0 * unit,
            BLACK,
        );
    }
    scene.place(board, (0.0, top), 1.0);
    for (row, line) in (1..).zip(&lines) {
        scene.text(line, (0.0, top + board.height + (4.0 + 16.0 * row as f32) * unit), 12.0 * unit, Colour::grey(60));
    }
    scene
}

/// The puzzle with room for any text outside its grid, and with its solution in grey if one is given.
pub(super) fn board(puzzle: &Puzzle, solution: Option<&Grid>, alphabet: Alphabet) -> Scene {
    let (grid, (left, top)) =
        (grid(puzzle, solution, alphabet), glyphs::margin(&puzzle.rules().glyphs(), puzzle.side()));
    let mut scene = Scene::new(left + grid.width, top + grid.height);
    scene.place(&grid, (left, top), 1.0);
    scene
}

/// As [`board`], in a scene that is exactly as large as the grid.
pub(super) fn grid(puzzle: &Puzzle, solution: Option<&Grid>, alphabet: Alphabet) -> Scene {
    let (side, rules) = (puzzle.side(), puzzle.rules());
    let mut scene = Scene::new(CELL * side as f32, CELL * side as f32);
    let glyphs = rules.glyphs();
    glyphs::draw_beneath(&mut scene, &glyphs, side);
    draw_lines(&mut scene, rules);
    glyphs::draw_above(&mut scene, &glyphs, side);
    let size = CELL * [0.62, 0.5, 0.38][alphabet.symbol(side as u8, side).len() - 1];
    for (cell, value) in solution.unwrap_or(puzzle.grid()).entries() {
        let grey = if puzzle.grid()[cell] == 0 { ANSWER_GREY } else { BLACK };
        scene.symbol(&alphabet.symbol(value, side), centre(Cell::at(cell, side)), size, grey);
    }
    let across = side.isqrt() + usize::from(side.isqrt().pow(2) < side);
    let pitch = 0.84 * CELL / across as f32;
    for &(cell, excluded) in
        puzzle.givens().excluded().iter().filter(|&&(cell, _)| solution.is_none() && puzzle.grid()[cell] == 0)
    {
        let (x, y) = corner(Cell::at(cell, side));
        for value in ValueSet::up_to(side).without(excluded).iter() {
            let offset = |steps: usize| 0.08 * CELL + pitch * (steps as f32 + 0.5);
            let at = (x + offset(usize::from(value - 1) % across), y + offset(usize::from(value - 1) / across));
            scene.symbol(&alphabet.symbol(value, side), at, size / 0.62 * pitch / CELL * 0.9, Colour::grey(50));
        }
    }
    scene
}

fn draw_lines(scene: &mut Scene, rules: &Rules) {
    let (side, labels, end) = (rules.side(), rules.regions().labels(), scene.width);
    let across = (1..side).map(|line| CELL * line as f32);
    scene.lines(
        across.flat_map(|at| [[(at, 0.0), (at, end)], [(0.0, at), (end, at)]]),
        Paint::line(Colour::grey(90), 0.7),
    );
    let mut walls = vec![vec![(0.0, 0.0), (end, 0.0), (end, end), (0.0, end), (0.0, 0.0)]];
    for cell in (0..labels.len()).filter(|_| !rules.regions().is_none()).map(|cell| Cell::at(cell, side)) {
        let ((x, y), label) = (corner(cell), labels[cell.index(side)]);
        for ((down, right), to) in [((-1, 0), (x + CELL, y)), ((0, -1), (x, y + CELL))] {
            if cell.step(down, right, side).is_some_and(|other| labels[other.index(side)] != label) {
                walls.push(vec![(x, y), to]);
            }
        }
    }
    scene.lines(walls, Paint::line(BLACK, 2.6));
}
