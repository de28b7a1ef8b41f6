//! A printable set: numbered puzzles, and then their answers.

use super::board::{board, captioned, with_words};
use crate::io::drawing::pdf;
use crate::io::drawing::scene::{BLACK, Colour, Scene};
use crate::io::format::Entry;
use crate::model::Grid;

/// In points, as are the other lengths.
const SIDE_MARGIN: f32 = 48.0;
const TOP: f32 = 86.0;
const BOTTOM: f32 = 66.0;
const GAP: f32 = 22.0;

/// The size of a booklet's pages, written `a4` or `letter`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// US Letter, 8.5 by 11 inches.
    Letter,
}

impl Paper {
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.0, 842.0),
            Self::Letter => (612.0, 792.0),
        }
    }
}

impl std::str::FromStr for Paper {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.trim().to_ascii_lowercase().as_str() {
            "a4" => Ok(Self::A4),
            "letter" => Ok(Self::Letter),
            _ => Err(format!("unknown paper `{name}`: use a4 or letter")),
        }
    }
}

/// Puzzles and their answers, for a PDF.
pub struct Booklet {
    title: String,
    paper: Paper,
    puzzles: Vec<Printed>,
}

struct Printed {
    entry: Entry,
    answer: Result<Grid, String>,
    grade: Option<String>,
}

impl Booklet {
    /// A booklet on A4, with no puzzles yet.
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), paper: Paper::default(), puzzles: Vec::new() }
    }

    /// The same booklet on other paper.
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Adds a puzzle, with its solution or the words to print in place of one.
    /// [`Grader::add_to`](crate::grade::Grader::add_to) finds that itself, and prints a grade too.
    pub fn add(&mut self, entry: Entry, answer: Result<Grid, String>) {
        self.add_with_grade(entry, answer, None);
    }

    pub(crate) fn add_with_grade(&mut self, entry: Entry, answer: Result<Grid, String>, grade: Option<String>) {
        self.puzzles.push(Printed { entry, answer, grade });
    }

    /// The title and the ids, which may be in any script.
    pub(crate) fn users_texts(&self) -> impl Iterator<Item = &str> {
        self.puzzles.iter().filter_map(|puzzle| puzzle.entry.id()).chain([self.title.as_str()])
    }

    /// The bytes of the PDF.
    pub fn pdf(&self) -> Vec<u8> {
        let name = |index: usize| {
            format!("{}{}", index + 1, self.puzzles[index].entry.id().map(|id| format!(". {id}")).unwrap_or_default())
        };
        let puzzle = |index: usize| {
            let Printed { entry, grade, .. } = &self.puzzles[index];
            captioned(entry, Some(&name(index)), grade.as_deref())
        };
        let answer = |index: usize| {
            let Printed { entry, answer, .. } = &self.puzzles[index];
            let solved = board(
                entry.puzzle(),
                answer.as_ref().ok().filter(|grid| grid.side() == entry.puzzle().side()),
                entry.alphabet(),
            );
            with_words(&solved, Some(&name(index)), answer.as_ref().err().map_or("", String::as_str))
        };
        let (width, height) = self.paper.size();
        let puzzles = self.pages(&self.title, puzzle_layout, &puzzle);
        let pages = puzzles.chain(self.pages("Answers", answer_layout, &answer));
        pdf::write(&mut (1..).zip(pages).map(|(number, mut page): (usize, Scene)| {
            page.symbol(&number.to_string(), (width / 2.0, height - BOTTOM + 14.0), 9.0, Colour::grey(90));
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
        let (mut next, paper) = (0, self.paper.size());
        std::iter::from_fn(move || {
            let (columns, rows) = layout(&self.puzzles.get(next)?.entry);
            let count = self.puzzles[next..]
                .iter()
                .take(columns * rows)
                .take_while(|puzzle| layout(&puzzle.entry) == (columns, rows))
                .count();
            let room = |length: f32, parts: usize| (length + GAP) / parts as f32 - GAP;
            let (width, height) = (room(paper.0 - 2.0 * SIDE_MARGIN, columns), room(paper.1 - TOP - BOTTOM, rows));
            let mut page = Scene::new(paper.0, paper.1);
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
