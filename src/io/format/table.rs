//! Results as rows of typed values, written for people, scripts or spreadsheets.

use std::borrow::Cow;

use serde::Serialize;

use super::Alphabet;
use crate::model::{Cell, Grid};
use crate::util::columns;
use crate::util::text::{brief_chance, brief_number};
pub(crate) use crate::util::text::{brief_time, counted, printable, thousands};

/// What a spreadsheet takes for the start of a formula, and the quote that says "this is text".
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// One field of a result.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Missing,
    Bool(bool),
    Count(u64),
    Number(f64),
    /// Infinite for a time beyond the limit, and NaN for no answer of another kind.
    Seconds(f64),
    /// Any other measure, of whatever size. It may be infinite or NaN too.
    Amount(f64),
    /// A probability, which may be tiny.
    Chance(f64),
    /// The best of its row or its column, which pages show in bold.
    Best(Box<Value>),
    /// A value, and the two ends of its interval. People read them in one cell, and CSV and JSON have a column for each.
    Ranged(Box<[Value; 3]>),
    /// From 0 to 1.
    Share(f64),
    Text(String),
    Grid(Grid, Alphabet),
    Grids(Vec<Grid>, Alphabet),
    Cells(Vec<Cell>),
    Json(serde_json::Value),
    OnBoard(Box<OnBoard>),
}

/// A field with an entry for each place of a board. JSON has those of the extra cells under a key of their own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OnBoard {
    pub rectangle: serde_json::Value,
    pub extra: Option<serde_json::Value>,
    /// What a table shows. `None` is all the entries as one list of JSON.
    pub text: Option<String>,
}

impl Value {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn json(value: impl Serialize) -> Self {
        Self::Json(serde_json::to_value(value).expect("results have only text for keys"))
    }

    /// The entries of the extra cells, if it has any.
    pub fn extra(&self) -> Option<&serde_json::Value> {
        if let Self::OnBoard(field) = self { field.extra.as_ref() } else { None }
    }

    /// This value, with the ends of its interval if it has one.
    pub fn within(self, ends: Option<[Self; 2]>) -> Self {
        match (self, ends) {
            (Self::Best(value), ends) => Self::Best(Box::new(value.within(ends))),
            (value, Some([low, high])) => Self::Ranged(Box::new([value, low, high])),
            (value, None) => value,
        }
    }

    fn ends(&self) -> Option<&[Self]> {
        match self {
            Self::Best(value) => value.ends(),
            Self::Ranged(values) => Some(&values[1..]),
            _ => None,
        }
    }

    /// In full, for a CSV file.
    fn exact(&self) -> String {
        match self {
            Self::Missing => String::new(),
            Self::Bool(value) => value.to_string(),
            Self::Count(count) => count.to_string(),
            Self::Seconds(number) | Self::Amount(number) if number.is_nan() => String::new(),
            Self::Number(number) | Self::Seconds(number) | Self::Amount(number) | Self::Share(number) => {
                number.to_string()
            }
            Self::Chance(chance) => format!("{chance:?}"),
            Self::Best(value) => value.exact(),
            Self::Ranged(values) => values[0].exact(),
            Self::Text(text) => guard_formula(text).into_owned(),
            Self::Grid(grid, alphabet) => alphabet.line(grid),
            Self::Grids(grids, alphabet) => grids.iter().map(|grid| alphabet.line(grid)).collect::<Vec<_>>().join(";"),
            Self::Cells(cells) => Cell::list(cells),
            Self::Json(value) => value.to_string(),
            Self::OnBoard(field) => field.text.clone().unwrap_or_else(|| {
                let lists = [&field.rectangle].into_iter().chain(&field.extra).filter_map(serde_json::Value::as_array);
                serde_json::Value::from_iter(lists.flatten().cloned()).to_string()
            }),
        }
    }

    /// Rounded, for people.
    pub fn brief(&self) -> String {
        match self {
            Self::Missing => "-".to_owned(),
            Self::Bool(value) => if *value { "yes" } else { "no" }.to_owned(),
            Self::Count(count) => thousands(*count),
            Self::Number(number) => format!("{number:.2}"),
            Self::Seconds(seconds) => brief_time(*seconds),
            Self::Amount(number) => brief_number(*number),
            Self::Chance(chance) => brief_chance(*chance),
            Self::Best(value) => value.brief(),
            Self::Ranged(values) => format!("{} ({} to {})", values[0].brief(), values[1].brief(), values[2].brief()),
            // Rounding must not turn "nearly all" into "all", or "a few" into "none".
            Self::Share(share) if 0.0 < *share && *share < 1.0 => format!("{:.1}%", (100.0 * share).clamp(0.1, 99.9)),
            Self::Share(share) => format!("{:.0}%", 100.0 * share),
            Self::Text(text) => printable(text),
            Self::Grid(..) | Self::Grids(..) | Self::Cells(_) | Self::Json(_) | Self::OnBoard(_) => self.exact(),
        }
    }

    fn is_numeric(&self) -> bool {
        !matches!(
            self,
            Self::Missing
                | Self::Bool(_)
                | Self::Text(_)
                | Self::Grid(..)
                | Self::Grids(..)
                | Self::Cells(_)
                | Self::Json(_)
                | Self::OnBoard(_)
        )
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, T::into)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Missing => serializer.serialize_none(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Count(count) => count.serialize(serializer),
            Self::Number(number)
            | Self::Seconds(number)
            | Self::Amount(number)
            | Self::Share(number)
            | Self::Chance(number) => number.serialize(serializer),
            Self::Best(value) => value.serialize(serializer),
            Self::Ranged(values) => values[0].serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Grid(grid, _) => grid.serialize(serializer),
            Self::Grids(grids, _) => grids.serialize(serializer),
            Self::Cells(cells) => cells.serialize(serializer),
            Self::Json(value) => value.serialize(serializer),
            Self::OnBoard(field) => field.rectangle.serialize(serializer),
        }
    }
}

/// Appends one JSON object and a line feed.
pub(crate) fn append_json<'a>(fields: impl IntoIterator<Item = (&'a str, &'a Value)>, out: &mut Vec<u8>) {
    serde::Serializer::collect_map(&mut serde_json::Serializer::new(&mut *out), fields).expect("memory takes any JSON");
    out.push(b'\n');
}

/// Appends one row of CSV.
pub(crate) fn append_csv<'a>(values: impl IntoIterator<Item = &'a Value>, out: &mut Vec<u8>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(out);
    writer.write_record(values.into_iter().map(Value::exact)).expect("memory takes any CSV");
}

/// Puts a quote before text that a spreadsheet would run.
pub(crate) fn guard_formula(text: &str) -> Cow<'_, str> {
    let is_risky = text.starts_with(FORMULA_STARTS) || text.trim_start().starts_with(FORMULA_STARTS);
    if is_risky { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard_formula`].
pub(crate) fn unguard_formula(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| guard_formula(rest) == text).unwrap_or(text)
}

/// Rows under named columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        Self { columns: columns.iter().map(|&name| name.to_owned()).collect(), rows: Vec::new() }
    }

    /// Drops the columns that have no value in any row.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[column] == Value::Missing) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// With `NAME_low` and `NAME_high` after all the other columns, for each column that has intervals.
    fn with_interval_columns(&self) -> Cow<'_, Self> {
        let mut table = Cow::Borrowed(self);
        for (column, name) in self.columns.iter().enumerate() {
            if self.rows.iter().any(|row| row[column].ends().is_some()) {
                let Self { columns, rows } = table.to_mut();
                columns.extend([format!("{name}_low"), format!("{name}_high")]);
                for row in rows {
                    row.extend(row[column].ends().map_or(vec![Value::Missing; 2], <[_]>::to_vec));
                }
            }
        }
        table
    }

    pub fn csv(&self) -> Vec<u8> {
        let (table, mut out) = (self.with_interval_columns(), Vec::new());
        append_csv(&table.columns.iter().map(Value::text).collect::<Vec<_>>(), &mut out);
        table.rows.iter().for_each(|row| append_csv(row, &mut out));
        out
    }

    /// An object for each row, one a line.
    pub fn json(&self) -> Vec<u8> {
        let (table, mut out) = (self.with_interval_columns(), Vec::new());
        table.rows.iter().for_each(|row| append_json(table.columns.iter().map(String::as_str).zip(row), &mut out));
        out
    }

    pub fn text(&self) -> String {
        columns::aligned(self.cells(|text| text), &|column| self.is_numeric(column))
    }

    pub fn markdown(&self) -> String {
        let mut lines = self.cells(|text| escape_markdown(&text));
        for (cell, value) in lines[1..].iter_mut().flatten().zip(self.rows.iter().flatten()) {
            if let Value::Best(_) = value {
                *cell = format!("**{cell}**");
            }
        }
        columns::pad(&mut lines, &|column| self.is_numeric(column));
        let rule = |(column, name): (usize, &String)| {
            "-".repeat(name.chars().count().max(2) - 1) + if self.is_numeric(column) { ":" } else { "-" }
        };
        lines.insert(1, lines[0].iter().enumerate().map(rule).collect());
        lines.into_iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].is_numeric())
    }

    /// The header and the rows, as people read them.
    fn cells(&self, escape: impl Fn(String) -> String) -> Vec<Vec<String>> {
        let header = self.columns.iter().map(|name| escape(printable(name))).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(Value::brief).map(&escape).collect());
        [header].into_iter().chain(rows).collect()
    }
}

/// Users' text that stays text in a Markdown page.
pub(crate) fn escape_markdown(text: &str) -> String {
    let escaped = |symbol: char| "\\`*_[]<|&~$".contains(symbol).then_some('\\').into_iter().chain([symbol]);
    printable(text).chars().flat_map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text_and_read_back() {
        for text in ["=1+1", " =1", "+A1", "-2", "@x", "'=1", "'a"] {
            let guarded = guard_formula(text);
            assert_eq!((&*guarded, unguard_formula(&guarded)), (&*format!("'{text}"), text));
        }
        assert_eq!((&*guard_formula("a=b"), unguard_formula("'plain")), ("a=b", "'plain"));
    }

    #[test]
    fn names_cannot_break_out_of_a_table() {
        let mut table = Table::new(&["name", "share"]);
        table.rows.push(vec!["=a|<b>\u{1b}".into(), Value::Share(0.99999)]);
        assert_eq!(table.markdown().lines().last(), Some("| =a\\|\\<b>\u{fffd} | 99.9% |"));
        assert_eq!(table.csv(), b"name,share\n'=a|<b>\x1b,0.99999\n");
    }
}
