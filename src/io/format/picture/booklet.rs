//! A printable set: numbered puzzles, and then their answers.

use super::board::{board, captioned, with_words};
use crate::io::drawing::pdf;
use crate::io::drawing::scene::{BLACK, Colour, Scene};
use crate::io::format::Entry;
use crate::model::Grid;

/// A4, in points. The margins keep everything within US Letter too.
const PAGE: (f32, f32) = (595.0, 842.0);
const SIDE_MARGIN: f32 = 48.0;
const TOP: f32 = 86.0;
const BOTTOM: f32 = 66.0;
const GAP: f32 = 22.0;

/// Puzzles and their answers, for a PDF on A4 pages.
pub struct Booklet {
    title: String,
    puzzles: Vec<(Entry, Result<Grid, String>)>,
}

impl Booklet {
    /// A booklet with no puzzles yet.
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), puzzles: Vec::new() }
    }

    /// Adds a puzzle, with its solution or the words to print in place of one.
    pub fn add(&mut self, entry: Entry, answer: Result<Grid, String>) {
        self.puzzles.push((entry, answer));
    }

    /// The title and the ids, which may be in any script.
    pub(crate) fn users_texts(&self) -> impl Iterator<Item = &str> {
        self.puzzles.iter().filter_map(|(entry, _)| entry.id()).chain([self.title.as_str()])
    }

    /// The bytes of the PDF.
    pub fn pdf(&self) -> Vec<u8> {
        let name = |index: usize| {
            format!("{}{}", index + 1, self.puzzles[index].0.id().map(|id| format!(". {id}")).unwrap_or_default())
        };
        let puzzle = |index: usize| captioned(&self.puzzles[index].0, Some(&name(index)));
        let answer = |index: usize| {
            let (entry, answer) = &self.puzzles[index];
            let solved = board(
                entry.puzzle(),
                answer.as_ref().ok().filter(|grid| grid.side() == entry.puzzle().side()),
                entry.alphabet(),
            );
            with_words(&solved, Some(&name(index)), answer.as_ref().err().map_or("", String::as_str))
        };
        let puzzles = self.pages(&self.title, puzzle_layout, &puzzle);
        let pages = puzzles.chain(self.pages("Answers", answer_layout, &answer));
        pdf::write(&mut (1..).zip(pages).map(|(number, mut page): (usize, Scene)| {
            page.symbol(&number.to_string(), (PAGE.0 / 2.0, PAGE.1 - BOTTOM + 14.0), 9.0, Colour::grey(90));
            page
        }))
    }

    /// Consecutive puzzles share a page while they have one `layout`, of columns and rows.
    fn pages<'a>(
        &'a self,
        heading: &'a str,
        layout: fn(&Entry) -> (usize, usize),
        scene: &'a dyn Fn(usize) -> Scene,
    ) -> impl Iterator<Item = Scene> + 'a {
        let mut next = 0;
        std::iter::from_fn(move || {
            let (columns, rows) = layout(&self.puzzles.get(next)?.0);
            let count = self.puzzles[next..]
                .iter()
                .take(columns * rows)
                .take_while(|(entry, _)| layout(entry) == (columns, rows))
                .count();
            let room = |length: f32, parts: usize| (length + GAP) / parts as f32 - GAP;
            let (width, height) = (room(PAGE.0 - 2.0 * SIDE_MARGIN, columns), room(PAGE.1 - TOP - BOTTOM, rows));
            let mut page = Scene::new(PAGE.0, PAGE.1);
            page.text(heading, (SIDE_MARGIN, TOP - 24.0), 20.0, BLACK);
            for place in 0..count {
                let picture = scene(next + place);
                let scale = (width / picture.width).min(height / picture.height);
                let left =
                    SIDE_MARGIN + (place % columns) as f32 * (width + GAP) + (width - scale * picture.width) / 2.0;
                page.place(&picture, (left, TOP + (place / columns) as f32 * (height + GAP)), scale);
            }
            next += count;
            Some(page)
        })
    }
}

fn longest_side(entry: &Entry) -> usize {
    let (rows, columns) = entry.puzzle().rules().board().extent();
    rows.max(columns)
}

/// Marks and pencil marks need larger cells than plain digits do.
fn puzzle_layout(entry: &Entry) -> (usize, usize) {
    let puzzle = entry.puzzle();
    match (
        longest_side(entry),
        puzzle.rules().extras().is_empty()
            && puzzle.rules().regions().box_shape().is_some()
            && puzzle.givens().excluded().is_empty(),
    ) {
        (..=6, _) => (2, 3),
        (..=9, true) => (2, 2),
        (..=10, _) => (1, 2),
        _ => (1, 1),
    }
}

fn answer_layout(entry: &Entry) -> (usize, usize) {
    match longest_side(entry) {
        ..=10 => (3, 4),
        11..=16 => (2, 2),
        _ => (1, 1),
    }
}
