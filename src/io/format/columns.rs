//! A table with a header: CSV, with commas, semicolons or tabs, read by the names of its columns.

use super::draft::{Draft, is_full};
use super::fields::Splitter;
use super::line::{holds_puzzle, unquote};
use super::object::Object;
use super::symbols::Symbols;
use super::table::unguard_formula;
use super::{codes, json, names};

/// Our own column, for the JSON of whatever has no other.
pub(super) const DETAILS: &str = "details";

/// The columns in which our commands print a puzzle's rules.
const OWN_JSON: [&str; 5] = ["box_height", "box_width", "regions", "rules", "excluded"];

#[derive(PartialEq)]
enum Role {
    Puzzle,
    Solution,
    Layout,
    Prose,
    Details,
    /// A whole puzzle as our JSON, which the other columns only answer a question about.
    Kept,
    Other,
}

pub(super) struct Columns {
    splitter: Splitter,
    names: Vec<String>,
    roles: Vec<Role>,
    /// The first rows have puzzles of an ordinary size, so a lone digit is not a 1x1.
    is_ordinary: bool,
}

impl Columns {
    /// The columns, if `header` is one for the `rows` after it. With no rows, its names must say so.
    pub fn detect(header: &str, rows: &[&str]) -> Option<Self> {
        let mut splitter = Splitter::for_header(header);
        let names: Vec<_> = splitter.fields(header).iter().map(|name| unguard_formula(name).to_lowercase()).collect();
        let plain: Vec<_> = names.iter().map(|name| names::plain(name)).collect();
        let rows: Vec<_> = rows.iter().map(|row| splitter.fields(row)).collect();
        let has_puzzles =
            |column: &usize| rows.iter().any(|row| row.get(*column).is_some_and(|field| holds_puzzle(field)));

        let is_kept = |column: usize| {
            let holds_ours =
                |row: &Vec<String>| row.get(column).is_some_and(|field| field.starts_with("{\"ninefold\""));
            names[column] == json::KEPT_INPUT && rows.iter().any(holds_ours)
        };
        if (0..names.len()).any(is_kept) {
            let roles = (0..names.len()).map(|column| if is_kept(column) { Role::Kept } else { Role::Other }).collect();
            return Some(Self { is_ordinary: true, splitter, roles, names });
        }
        let named = (0..names.len()).filter_map(|column| Some((names::puzzle_rank(&names[column])?, column)));
        let none_has_puzzles = !(0..names.len()).any(|other| has_puzzles(&other) && !names::is_solution(&plain[other]));
        let is_only_choice =
            |column: &usize| rows.is_empty() || has_puzzles(column) || names.len() > 1 && none_has_puzzles;
        let fits = names.len() > 1 && rows.first().is_some_and(|row| row.len() == names.len());
        let by_content = || {
            (0..names.len()).filter(|_| fits).find(|column| {
                let is_name = !plain[*column].is_empty() && !names[*column].starts_with('{');
                has_puzzles(column) && is_name && !names::is_solution(&plain[*column])
            })
        };
        let puzzle =
            named.filter(|(_, column)| is_only_choice(column)).min().map(|(_, column)| column).or_else(by_content)?;
        // Under a one-word title, or one that a spreadsheet has padded, lines are read as lines.
        if plain.iter().filter(|name| !name.is_empty()).count() < 2
            && !rows.iter().all(|row| {
                row.len() <= names.len()
                    && row.get(puzzle).is_none_or(|field| holds_puzzle(field) || !field.contains([' ', ':', ',', ';']))
            })
        {
            return None;
        }
        let role = |(column, name): (usize, &String)| match name.as_str() {
            name if names::is_layout(name) => Role::Layout,
            _ if column == puzzle => Role::Puzzle,
            name if names::is_solution(name) => Role::Solution,
            name if names::is_prose(name) => Role::Prose,
            DETAILS => Role::Details,
            _ => Role::Other,
        };
        Some(Self {
            is_ordinary: has_puzzles(&puzzle),
            splitter,
            roles: plain.iter().enumerate().map(role).collect(),
            names,
        })
    }

    /// `None` for an empty row, or the header again where files have been joined.
    pub fn read(&mut self, row: &str, symbols: &mut Symbols) -> Option<Result<Draft, String>> {
        let fields = self.splitter.fields(row);
        let is_header = fields
            .iter()
            .zip(&self.names)
            .all(|(field, name)| field.trim_start_matches('\u{feff}').eq_ignore_ascii_case(name));
        (!is_header && fields.iter().any(|field| !field.is_empty())).then(|| self.draft(&fields, symbols))
    }

    /// Names do not always tell a puzzle from its solution. If `draft` is the solution of a puzzle
    /// in another column, it becomes that puzzle, and the column is returned.
    fn take_true_puzzle(&self, draft: &mut Draft, fields: &[String], symbols: &mut Symbols) -> Option<usize> {
        if !is_full(&draft.grid) {
            return None;
        }
        let others = self.roles.iter().zip(fields).enumerate();
        let (column, puzzle) = others
            .filter(|(_, (role, field))| matches!(role, Role::Other | Role::Solution) && holds_puzzle(field))
            .filter_map(|(column, (_, field))| Some((column, codes::read_field(unquote(field), symbols).ok()?)))
            .find(|(_, other)| other.is_solved_by(draft))?;
        let solution = std::mem::replace(draft, puzzle).grid;
        draft.details.solution = Some(solution);
        Some(column)
    }

    /// Whether a row ends inside a quoted field.
    pub fn is_open(&mut self, row: &str) -> bool {
        self.splitter.is_open(row)
    }

    fn draft(&self, fields: &[String], symbols: &mut Symbols) -> Result<Draft, String> {
        if fields.iter().skip(self.names.len()).any(|field| !field.is_empty()) {
            return Err(format!("the row has {} fields, but the header has {}", fields.len(), self.names.len()));
        }
        let field = |role| {
            self.roles.iter().zip(fields).find(|(known, _)| **known == role).map_or("", |(_, field)| unquote(field))
        };
        if self.roles.contains(&Role::Kept) {
            let object =
                serde_json::from_str(field(Role::Kept)).map_err(|_| "`input` does not hold a puzzle as JSON")?;
            return json::puzzles_in(&object, symbols).pop().unwrap_or(Err("`input` holds no puzzle".to_owned()));
        }
        let mut draft = match self.roles.contains(&Role::Puzzle) {
            true => codes::read_field(field(Role::Puzzle), symbols)?,
            false => codes::read(super::Syntax::Layout, field(Role::Layout))?,
        };
        if self.is_ordinary && draft.grid.side() == 1 {
            return Err(format!("{} is not a puzzle", super::quote(field(Role::Puzzle))));
        }
        let true_column = self.take_true_puzzle(&mut draft, fields, symbols);
        let mut stated = Object::new();
        for (column, ((role, name), field)) in self.roles.iter().zip(&self.names).zip(fields).enumerate() {
            match (role, field.starts_with('{').then(|| serde_json::from_str::<Object>(field))) {
                _ if field.is_empty() || true_column == Some(column) => {}
                (Role::Puzzle, _) => {}
                (Role::Solution, _) => {
                    let solved = codes::read_field(unquote(field), &mut Symbols::new(Some(draft.alphabet)));
                    draft.take_solution(solved.map(|solved| solved.grid));
                }
                _ if OWN_JSON.contains(&name.as_str())
                    && (field.starts_with(['[', '{']) || name.starts_with("box_")) =>
                {
                    stated.insert(
                        name.clone(),
                        serde_json::from_str(field).map_err(|error| format!("`{name}`: {error}"))?,
                    );
                }
                (Role::Layout, _) => draft.regions = Some(codes::layout(unquote(field))?),
                (Role::Prose, _) => draft.note_prose(field),
                (Role::Details, Some(object)) => {
                    json::apply(&object.map_err(|error| format!("`{DETAILS}`: {error}"))?, &mut draft)?
                }
                // Where the semicolon separates fields, the comma is the decimal mark.
                _ if self.splitter.delimiter != b',' && field.replacen(',', ".", 1).parse::<f64>().is_ok() => {
                    draft.details.note(name, &field.replace(',', "."))
                }
                _ => draft.details.note(name, unguard_formula(field)),
            }
        }
        json::apply(&stated, &mut draft)?;
        Ok(draft)
    }
}
