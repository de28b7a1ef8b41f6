//! The formats that are not plain lines or rows: which one starts at a line, and documents of many lines.

use super::Text;
use super::kind::{Kind, bare};
use crate::io::format::codes::killers;
use crate::io::format::draft::located;
use crate::io::format::limits::{LARGEST_DOCUMENT, LARGEST_RECORD, too_large};
use crate::io::format::{ReadError, Syntax, codes, dzn, json, literal, opensudoku};

/// Rows of numbers in brackets, with their ruling, never take more lines than this.
const MOST_LINES_OF_ROWS: usize = 1000;

impl Text<'_> {
    /// Reads what starts at the next line, unless that is for the readers of lines and rows.
    pub(super) fn read_other_format(&mut self) -> bool {
        if self.lines.peek(0).is_none_or(|line| matches!(line.kind, Kind::Empty | Kind::Comment(_))) {
            return false;
        } else if self.read_iss() || self.read_board() {
            return true;
        }
        let Some(line) = self.lines.peek(0) else { return false };
        // The last pointer of a short killer may be a comma.
        let whole = Some(line.raw.trim()).filter(|text| killers::is_short(text));
        let (number, text, is_prose) = (
            line.number,
            whole.unwrap_or(bare(&line.raw)).to_owned(),
            !matches!(line.kind, Kind::Puzzle | Kind::Frame),
        );
        let starts_json = line.raw.trim_start().starts_with(['{', '[']) && !matches!(line.kind, Kind::Section(_));
        let syntax = match self.options.syntax {
            None | Some(Syntax::Json | Syntax::Fpuzzles) if starts_json => return self.read_json(number),
            Some(Syntax::Line | Syntax::Grid | Syntax::Sdk | Syntax::PencilMarks) => return false,
            Some(chosen) => chosen,
            None if text.starts_with('<')
                && killers::detect(&text).is_none()
                && !self.started
                && text.contains(['>', '=', '?']) =>
            {
                Syntax::OpenSudoku
            }
            None if !self.started && dzn::is_start(line.raw.trim()) && (is_prose || text.contains('[')) => {
                return self.read_code(number, true);
            }
            None if !self.started && !self.is_not_code && literal::starts_array(&line.raw) => {
                return self.read_code(number, false);
            }
            // A link beside a puzzle is only its source.
            None => match codes::detect(&text)
                .filter(|&code| is_prose || code != Syntax::FpuzzlesLink || text.contains("N4Ig"))
            {
                Some(code) => code,
                None => return is_prose && self.read_header(),
            },
        };
        match syntax {
            Syntax::OpenSudoku => {
                let records = self.rest_of_input(number, LARGEST_DOCUMENT).map(|text| opensudoku::read(&text, number));
                self.ready.extend(records.unwrap_or_else(|error| vec![Err(error)]));
            }
            Syntax::Dzn => {
                let text = self.rest_of_input(number, LARGEST_RECORD);
                self.ready.push_back(text.and_then(|text| located(number, dzn::read(&text))));
            }
            Syntax::Csv | Syntax::Layout if is_prose && self.read_header() => {}
            // A title may stand above a header.
            Syntax::Csv if is_prose => drop(self.lines.pop()),
            _ => {
                let Some(line) = self.lines.pop() else { return false };
                let code = if line.comment.is_some() { bare(&line.text) } else { &text };
                let draft = if syntax == Syntax::Csv {
                    Err("the table has no header that names a column of puzzles".to_owned())
                } else {
                    codes::read(syntax, code)
                };
                self.push_line(&line, draft);
            }
        }
        true
    }

    pub(super) fn unread(&mut self, first_line: usize, text: &str) {
        self.lines.unread((first_line..).zip(text.lines().map(str::to_owned)).collect::<Vec<_>>());
    }

    pub(super) fn rest_of_input(&mut self, first_line: usize, limit: usize) -> Result<String, ReadError> {
        let mut text = String::new();
        while let Some((_, line)) = self.lines.pop_raw() {
            text = text + &line + "\n";
            if text.len() > limit {
                return Err(self.abandon(first_line, limit));
            }
        }
        Ok(text)
    }

    fn abandon(&mut self, line: usize, limit: usize) -> ReadError {
        self.lines.abandon();
        ReadError::of_input(line, too_large("document", limit) + ": give one puzzle a line instead")
    }

    /// Gathers lines until the brackets close. Rows of numbers in brackets are left for the reader of rows.
    fn read_json(&mut self, first_line: usize) -> bool {
        let (mut text, mut count, mut depth) = (String::new(), 0, 0);
        while let Some((number, line)) = self.lines.pop_raw() {
            // In a file with an object on each line, a broken one must not swallow the next.
            if count == 1
                && line.starts_with('{')
                && text.starts_with('{')
                && text.contains('"')
                && !text.trim_end().ends_with(['[', ':'])
            {
                self.lines.unread([(number, line)]);
                break;
            }
            (depth, count) = (depth + nesting(&line), count + 1);
            text = text + &line + "\n";
            if text.len() > LARGEST_DOCUMENT {
                let error = self.abandon(first_line, LARGEST_DOCUMENT);
                self.ready.push_back(Err(error));
                return true;
            } else if depth <= 0 {
                break;
            }
        }
        let is_short = count <= MOST_LINES_OF_ROWS && text.len() <= LARGEST_RECORD;
        let may_be_rows =
            self.options.syntax.is_none() && is_short && !(text.contains('{') && text.contains([':', '"']));
        let is_one_row = count == 1
            && text.matches(['[', '{']).count() == 1
            && text.split(',').all(|cell| cell.trim().len() <= 6)
            && !text.contains("null");
        match json::read(text.trim_end().trim_end_matches(','), first_line, &mut self.symbols) {
            Ok(records) if !(may_be_rows && is_one_row) => self.ready.extend(records),
            Err(_) if !is_one_row && self.read_literal(&text, first_line) => {}
            Err(error) if !may_be_rows => self.ready.push_back(Err(error)),
            _ => {
                self.unread(first_line, &text);
                return false;
            }
        }
        self.listing = true;
        true
    }
}

/// The brackets that a line of JSON opens, less those that it closes.
fn nesting(line: &str) -> isize {
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    for byte in line.bytes() {
        match byte {
            _ if std::mem::take(&mut is_escaped) => {}
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth -= 1,
            _ => {}
        }
    }
    depth
}
