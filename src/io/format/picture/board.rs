//! A puzzle's grid and values, and the words around them.

use super::cells::{CELL, centre, corner};
use super::{glyphs, outside};
use crate::io::drawing::font;
use crate::io::drawing::scene::{BLACK, Colour, Paint, Point, Scene};
use crate::io::format::{Alphabet, Entry, Notation};
use crate::model::{Board, Cell, Grid};
use crate::puzzle::{Puzzle, describe};
use crate::util::bits::ValueSet;

const ANSWER_GREY: Colour = Colour::grey(110);

/// A puzzle under its title, and above its grade and any rules that a player would not assume.
pub(super) fn captioned(entry: &Entry, title: Option<&str>, grade: Option<&str>) -> Scene {
    let rules = entry.puzzle().rules();
    let is_plain = rules.has_only_houses() && !rules.regions().is_none();
    let words: Vec<_> = grade.map(str::to_owned).into_iter().chain((!is_plain).then(|| describe(rules))).collect();
    with_words(&board(entry.puzzle(), None, entry.alphabet()), title, &words.join(" "))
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
    let grid = grid(puzzle, solution, alphabet);
    let [top, right, bottom, left] = outside::margins(&puzzle.rules().glyphs(), puzzle.rules().board());
    let mut scene = Scene::new(left + grid.width + right, top + grid.height + bottom);
    scene.place(&grid, (left, top), 1.0);
    scene
}

/// As [`board`], in a scene that is exactly as large as the grid.
pub(super) fn grid(puzzle: &Puzzle, solution: Option<&Grid>, alphabet: Alphabet) -> Scene {
    let (side, rules) = (puzzle.side(), puzzle.rules());
    let (board, notation, (rows, columns)) = (rules.board(), Notation::new(rules, alphabet), rules.board().extent());
    let mut scene = Scene::new(CELL * columns as f32, CELL * rows as f32);
    let glyphs = rules.glyphs();
    glyphs::draw_beneath(&mut scene, &glyphs, side);
    draw_lines(&mut scene, board);
    glyphs::draw_above(&mut scene, &glyphs, side);
    outside::draw(&mut scene, &glyphs, board);
    let size = CELL * [0.62, 0.5, 0.38][notation.width() - 1];
    for (cell, value) in
        solution.unwrap_or(puzzle.grid()).entries().filter(|&(cell, _)| board.contains(Cell::at(cell, side)))
    {
        let grey = if puzzle.grid()[cell] == 0 { ANSWER_GREY } else { BLACK };
        scene.symbol(&notation.symbol(value), centre(Cell::at(cell, side)), size, grey);
    }
    let values = board.value_count();
    let across = values.isqrt() + usize::from(values.isqrt().pow(2) < values);
    let pitch = 0.84 * CELL / across as f32;
    for &(cell, excluded) in
        puzzle.givens().excluded().iter().filter(|&&(cell, _)| solution.is_none() && puzzle.grid()[cell] == 0)
    {
        let (x, y) = corner(Cell::at(cell, side));
        for value in ValueSet::up_to(values).without(excluded).iter() {
            let offset = |steps: usize| 0.08 * CELL + pitch * (steps as f32 + 0.5);
            let at = (x + offset(usize::from(value - 1) % across), y + offset(usize::from(value - 1) / across));
            scene.symbol(&notation.symbol(value), at, size / 0.62 * pitch / CELL * 0.9, Colour::grey(50));
        }
    }
    scene
}

/// Thin lines between cells, and heavy ones around the board and its regions. Extra cells have a thin frame.
fn draw_lines(scene: &mut Scene, board: &Board) {
    let (regions, side) = (board.region_numbers(), board.side());
    let area_of =
        |cell: Option<Cell>| cell.filter(|&cell| board.is_in_grid(cell)).map(|cell| regions[cell.index(side)]);
    let (mut thin, mut heavy) = (Vec::new(), Vec::new());
    for cell in board.cells() {
        let (x, y) = corner(cell);
        for (down, right) in [(-1, 0), (0, -1), (1, 0), (0, 1)] {
            let other = cell.step(down, right, side).filter(|&other| board.contains(other));
            let from = (x + if right > 0 { CELL } else { 0.0 }, y + if down > 0 { CELL } else { 0.0 });
            let edge = [from, if down == 0 { (from.0, from.1 + CELL) } else { (from.0 + CELL, from.1) }];
            // An edge between two cells is drawn from the later of them.
            if other.is_none_or(|other| other < cell) {
                if area_of(Some(cell)) == area_of(other) { thin.push(edge) } else { heavy.push(edge) }
            }
        }
    }
    scene.lines(joined(thin), Paint::line(Colour::grey(90), 0.7));
    scene.lines(joined(heavy), Paint::line(BLACK, 2.6));
}

/// Makes one line of each run of edges that go the same way.
fn joined(mut edges: Vec<[Point; 2]>) -> Vec<[Point; 2]> {
    let place = |[from, to]: [Point; 2]| {
        if from.0 == to.0 { (true, from.0 as u32, from.1 as u32) } else { (false, from.1 as u32, from.0 as u32) }
    };
    crate::util::sorting::sort_by_key(&mut edges, |&edge| place(edge));
    let runs = edges.chunk_by(|&a, &b| a[1] == b[0] && place(a).0 == place(b).0);
    runs.map(|run| [run[0][0], run[run.len() - 1][1]]).collect()
}
