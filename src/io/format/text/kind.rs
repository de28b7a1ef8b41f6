//! What one line of text is, as far as the line alone can tell.

use crate::io::format::codes::killers;
use crate::io::format::limits::LARGEST_RECORD;
use crate::io::format::line;
use crate::io::format::rows::{self, Row};

const DEEPEST_QUOTATION: usize = 20;

pub(super) enum Kind {
    Empty,
    /// The text after `#`, `%`, `//` or the fence of a Markdown block.
    Comment(String),
    /// A heading such as `[State]`, in lower case.
    Section(String),
    /// Part of a grid's ruling.
    Frame,
    /// A row of a grid, or a whole puzzle written cell by cell.
    Row(Row),
    /// A puzzle as one field, perhaps among others.
    Puzzle,
    Prose,
}

pub(super) struct Line {
    pub number: usize,
    pub raw: String,
    /// Without any comment or JSON object at its end.
    pub text: String,
    pub json: Option<String>,
    pub comment: Option<String>,
    pub kind: Kind,
}

impl Line {
    pub fn new(number: usize, whole: &str) -> Self {
        if whole.len() > LARGEST_RECORD {
            // Only a document is this long, and its own reader takes it as it is.
            let text = whole.trim_start().chars().take(80).collect();
            return Self { number, raw: whole.to_owned(), text, json: None, comment: None, kind: Kind::Prose };
        }
        // Files joined with `cat` have byte-order marks inside, and old ones end in Ctrl-Z.
        let whole = whole.trim_matches(['\u{feff}', '\u{1a}']).replace('\u{a0}', " ");
        // A short killer may start with the sign of a quotation.
        let whole = if killers::is_short(whole.trim()) { whole } else { without_markup(&whole).to_owned() };
        let (text, comment) = split_comment(&whole);
        let tail = text.find(" {\"").filter(|_| !text.trim_start().starts_with(['{', '[', '"', '#']));
        let (text, json) = tail.map_or((text, None), |at| (&text[..at], Some(text[at + 1..].to_owned())));
        Self {
            number,
            kind: classify(text),
            text: text.to_owned(),
            json,
            comment: comment.map(str::to_owned),
            raw: whole.clone(),
        }
    }

    /// About the bytes that it holds.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + self.raw.len()
    }

    pub fn row(&self) -> Option<&Row> {
        if let Kind::Row(row) = &self.kind { Some(row) } else { None }
    }

    /// A short whole number alone on the line: a count, or the number of the next puzzle.
    pub fn lone_number(&self) -> Option<usize> {
        let digits = bare(&self.text).trim_end_matches(['.', ')', ':']);
        digits.parse().ok().filter(|_| digits.len() < 9)
    }
}

/// Without the padding that a spreadsheet gives a line that has one field.
pub(super) fn bare(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"'))
}

/// Without the `>` of a quoted post, and a forum's tags around code and quotations.
fn without_markup(mut line: &str) -> &str {
    let is_tag = |tag: &str| {
        let name = tag.trim_start_matches('/').split(['=', ' ']).next().unwrap_or_default();
        ["code", "quote"].iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    for _ in 0..DEEPEST_QUOTATION {
        let start = line.trim_start_matches(' ');
        let after_tag = start.strip_prefix('[').and_then(|rest| rest.split_once(']')).filter(|(tag, _)| is_tag(tag));
        let before_tag =
            line.trim_end().strip_suffix(']').and_then(|rest| rest.rsplit_once('[')).filter(|(_, tag)| is_tag(tag));
        match start.strip_prefix('>').or(after_tag.map(|(_, rest)| rest)).or(before_tag.map(|(rest, _)| rest)) {
            Some(rest) => line = rest,
            None => break,
        }
    }
    line
}

fn split_comment(line: &str) -> (&str, Option<&str>) {
    // In a pencil-mark grid, `#` against a digit is a marker.
    let starts_comment = |&(at, _): &(usize, &str)| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let follows_field = before.trim_end().rsplit(char::is_whitespace).next().is_some_and(|field| field.len() > 15);
        follows_field
            || !before.trim().is_empty()
                && before.ends_with(char::is_whitespace)
                && !after.starts_with(|symbol: char| symbol.is_ascii_digit())
    };
    match line.match_indices('#').find(starts_comment).filter(|_| !line.trim_start().starts_with(['#', '{', '[', '"']))
    {
        Some((at, _)) => (line[..at].trim_end_matches(' '), Some(line[at + 1..].trim())),
        None => (line, None),
    }
}

fn classify(text: &str) -> Kind {
    let bare = bare(text);
    if let Some(comment) = ["#", "%", "//", "```"].into_iter().find_map(|sign| bare.strip_prefix(sign)) {
        return Kind::Comment(comment.to_owned());
    }
    if bare.starts_with('{') && bare.contains([':', '"']) {
        return Kind::Prose;
    }
    let heading = bare.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if let Some(name) = heading.filter(|name| name.len() > 1 && name.chars().all(char::is_alphabetic)) {
        return Kind::Section(name.to_lowercase());
    }
    let field = line::puzzle_field(text).filter(|_| !rows::is_frame(text));
    // A field of 16 or 25 characters alone may be a row of a large grid.
    if field.is_some_and(|field| !matches!(field.len(), 16 | 25) || field != bare) {
        return Kind::Puzzle;
    }
    match Row::parse(text) {
        Some(row) => Kind::Row(row),
        None if bare.is_empty() => Kind::Empty,
        None if rows::is_frame(text) => Kind::Frame,
        None => Kind::Prose,
    }
}
