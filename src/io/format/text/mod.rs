//! The structure of a text file: which lines are puzzles, which are rows of one, and which are
//! titles, counts and comments.

mod boards;
mod code;
mod containers;
mod documents;
mod grids;
mod iss;
mod kind;
mod lookahead;
mod notations;
mod tables;
mod wide_tables;

use std::collections::VecDeque;

use super::binary::npy::Array;
use super::columns::Columns;
use super::draft::{Draft, Record, quote};
use super::entry::Details;
use super::line;
use super::rows::labels;
use super::source::Source;
use super::symbols::Symbols;
use super::{ReadError, ReadOptions, Syntax};
use crate::model::Grid;
use kind::{Kind, Line};
use lookahead::Lookahead;

/// How many lines ahead may bear on the alphabet of a large grid.
const LINES_OF_EVIDENCE: usize = 500;

/// The letters that start the comments of an .sdk file.
pub(super) const SDK_FIELDS: [(char, &str); 7] = [
    ('A', "author"),
    ('B', "date"),
    ('C', "comment"),
    ('D', "description"),
    ('L', "level"),
    ('S', "source"),
    ('U', "url"),
];

pub(super) struct Text<'a> {
    lines: Lookahead<'a>,
    ready: VecDeque<Record>,
    symbols: Symbols,
    options: ReadOptions,
    /// The first bytes have been looked at, to see whether the input is text.
    is_opened: bool,
    /// All of the input, if it is a NumPy array.
    array: Option<Array>,
    /// Once a header has been read, all that follows is its table.
    columns: Option<Columns>,
    /// What titles and comments have said of the next grid.
    heading: Details,
    /// The names of the fields of one-line puzzles.
    field_names: Vec<String>,
    /// A count at the top, and its line.
    pub declared_count: Option<(usize, usize)>,
    started: bool,
    /// The last thing read was a one-line puzzle, so stray words are a damaged record.
    listing: bool,
    /// Lines of this many cells have been found to be whole puzzles.
    whole_width: Option<usize>,
    /// A header has numbered this many cells, so a row with one more starts with its index.
    numbered_width: Option<usize>,
    /// The input looked like source code, but has no grid in an array.
    is_not_code: bool,
    /// The last grid in a Simple Sudoku frame: the grids that extend it are its state.
    starred: Option<crate::model::Grid>,
}

impl<'a> Text<'a> {
    pub fn new(source: Source<'a>, options: &ReadOptions) -> Self {
        let mut symbols = Symbols::new(options.alphabet);
        symbols.board = options.board();
        symbols.are_candidates = match options.syntax {
            Some(Syntax::PencilMarks) => Some(true),
            _ if matches!(options.size, Some(8 | 27)) => Some(false),
            _ => None,
        };
        Self {
            options: options.clone(),
            is_opened: false,
            array: None,
            columns: None,
            lines: Lookahead::new(source),
            ready: VecDeque::new(),
            symbols,
            heading: Details::default(),
            field_names: Vec::new(),
            declared_count: None,
            started: false,
            listing: false,
            whole_width: None,
            numbered_width: None,
            is_not_code: false,
            starred: None,
        }
    }

    /// Whether the next record is likely to come without waiting for a pipe.
    pub fn is_ready(&self) -> bool {
        !self.ready.is_empty() || self.array.is_some() || self.lines.is_ready()
    }

    /// Whether a full grid after a puzzle may be its solution. Tables and documents label theirs.
    pub fn may_pair(&self) -> bool {
        self.columns.is_none() && self.options.syntax.is_none()
    }

    pub fn lines_read(&self) -> usize {
        self.lines.lines_read()
    }

    /// The next record, if it is a plain line of this side in a list of them.
    #[inline(always)]
    pub fn next_plain(&mut self, side: usize) -> Option<(usize, Grid)> {
        if self.listing
            && self.ready.is_empty()
            && self.columns.is_none()
            && matches!(self.options.syntax, None | Some(Syntax::Line))
        {
            self.lines.next_plain(side)
        } else {
            None
        }
    }

    pub fn next(&mut self) -> Option<Record> {
        if !std::mem::replace(&mut self.is_opened, true) {
            self.open_container();
        }
        if let Some(array) = &mut self.array {
            return array.next(self.lines.bytes(), &mut self.symbols);
        }
        while self.ready.is_empty() {
            if if self.columns.is_some() { self.read_table_row() } else { self.read_other_format() } {
                continue;
            }
            match self.lines.peek(0).map(|line| matches!(line.kind, Kind::Row(_) | Kind::Frame)) {
                None => return self.lines.failure.take().map(Err),
                Some(true) => self.read_rows(),
                Some(false) => self.read_line(),
            }
        }
        self.started = true;
        self.ready.pop_front()
    }

    fn read_line(&mut self) {
        let Some(line) = self.lines.pop() else { return };
        match &line.kind {
            Kind::Empty => self.listing = false,
            Kind::Comment(comment) => self.read_comment(comment),
            Kind::Section(name) if name != "puzzle" && self.started => self.skip_section(),
            Kind::Puzzle if matches!(self.options.syntax, Some(Syntax::Grid | Syntax::Sdk)) => {
                self.push_line(&line, Err("this is a whole puzzle, not a row of a grid".to_owned()))
            }
            Kind::Puzzle => self.read_puzzle(&line),
            Kind::Prose => self.read_prose(&line),
            Kind::Section(_) | Kind::Frame | Kind::Row(_) => {}
        }
    }

    fn read_comment(&mut self, comment: &str) {
        if let Some(("!sudoku -c1", names)) = comment.split_once(',') {
            self.field_names = names.split(',').map(|name| name.trim().to_lowercase()).collect();
        } else if let Some((name, value)) =
            SDK_FIELDS.iter().find_map(|&(letter, name)| Some((name, comment.strip_prefix(letter)?)))
        {
            self.heading.note(name, value);
        }
    }

    /// A saved game's other sections look like puzzles, but are the player's progress.
    fn skip_section(&mut self) {
        while self.lines.peek(0).is_some_and(|line| !matches!(line.kind, Kind::Section(_) | Kind::Comment(_))) {
            self.lines.pop();
        }
    }

    fn read_puzzle(&mut self, line: &Line) {
        if let Some(field) = line::puzzle_field(&line.text).filter(|field| field.len() > 81 && !self.started) {
            self.learn_alphabet(field.len());
        }
        let draft = line::read(&line.text, &self.field_names, &mut self.symbols);
        self.push_line(line, draft);
    }

    /// One puzzle may lack the symbol that tells the alphabets apart, so the others are asked.
    fn learn_alphabet(&mut self, length: usize) {
        for ahead in 0..LINES_OF_EVIDENCE {
            let Some(line) = self.lines.peek_if_ready(ahead) else { break };
            if let Some(field) = line::puzzle_field(&line.text).filter(|field| field.len() == length) {
                self.symbols.learn(&field.chars().collect::<Vec<_>>());
            }
        }
    }

    fn push_line(&mut self, line: &Line, draft: Result<Draft, String>) {
        self.listing = true;
        self.heading = Details::default();
        let draft = draft.and_then(|mut draft| {
            let Some(json) = &line.json else { return Ok(draft) };
            let object: super::object::Object =
                serde_json::from_str(json).map_err(|error| format!("the JSON after the puzzle: {error}"))?;
            super::json::apply(&object, &mut draft).map(|()| draft)
        });
        let record = draft.map_err(|cause| ReadError::new(line.number, cause)).map(|mut draft| {
            draft.details.note("comment", line.comment.as_deref().unwrap_or_default());
            (line.number, draft)
        });
        self.ready.push_back(record);
    }

    fn read_prose(&mut self, line: &Line) {
        let text = kind::bare(&line.text);
        let is_statistic = text.split_once(": ").is_some_and(|(name, _)| name.starts_with(char::is_alphabetic));
        let is_qqwing_remark = text.starts_with("The solution to the puzzle") || text.starts_with("There are ");
        if self.refuse_cage_sums(line) || is_statistic || is_qqwing_remark {
            return;
        } else if labels::is_header(text) {
            self.numbered_width = Some(labels::count(text));
            return;
        }
        if self.listing && !self.grid_follows() {
            let cause = format!("{} is not a puzzle; start the line with # if it is a comment", quote(text));
            self.ready.push_back(Err(ReadError::new(line.number, cause)));
        } else {
            self.heading.id = Some(text.to_owned());
        }
    }
}
