//! A table of a report, with the words that go with it.

use super::markup;
use crate::experiment::query::column::Column;
use crate::io::format::table::{Table, Value, escape_markdown};
use crate::util::text::{printable, wrap};

/// The columns of a terminal that a sentence may fill.
const LINE_WIDTH: usize = 110;

#[derive(Clone, Debug)]
pub(in crate::experiment) struct Section {
    /// The name of its files, without an ending.
    pub name: String,
    pub heading: String,
    /// How to read it.
    pub legend: String,
    pub table: Table,
    /// For print, in place of the names of the table's columns. A column with none is not worth a page's width.
    pub headers: Vec<Option<String>>,
}

impl Section {
    pub fn new(name: &str, heading: &str, legend: &str, table: Table) -> Self {
        let headers = table.columns.iter().map(|name| Some(readable(name))).collect();
        Self { name: name.to_owned(), heading: heading.to_owned(), legend: legend.to_owned(), table, headers }
    }

    /// The bytes of its file that ends in `tex`, `md` or `csv`.
    pub fn written(&self, ending: &str) -> Vec<u8> {
        let kept = |row: &Vec<Value>| {
            row.iter()
                .zip(&self.headers)
                .filter_map(|(value, header)| header.as_ref().and(Some(value.clone())))
                .collect()
        };
        let printed = || Table {
            columns: self.headers.iter().flatten().cloned().collect(),
            rows: self.table.rows.iter().map(kept).collect(),
        };
        match ending {
            "tex" => markup::latex(&printed(), &[&self.heading, &self.legend]).into_bytes(),
            "md" => {
                let [heading, legend] = [&self.heading, &self.legend].map(|words| escape_markdown(words));
                format!("{}\n{heading}. {legend}\n", printed().markdown()).into_bytes()
            }
            _ => self.table.csv(),
        }
    }
}

/// Sentences in lines for a terminal.
pub(in crate::experiment) fn wrapped(sentences: &str) -> String {
    let lines = wrap(&printable(sentences), &|line| line.chars().count() <= LINE_WIDTH);
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// The sentence of a legend that names an order's filters, with a space after it. Without filters it is empty.
pub(super) fn filters_remark(filters: &[String]) -> String {
    if filters.is_empty() { String::new() } else { format!("Only runs with {} are taken. ", filters.join(" and ")) }
}

/// The sentence of a legend that says how runs with no answer enter a statistic of these measures.
pub(super) fn unanswered_remark<'a>(measures: impl IntoIterator<Item = &'a Column>) -> &'static str {
    match measures.into_iter().all(Column::is_share_solved) {
        true => "A run with no answer counts as not solved.",
        false => "A timeout ranks above every value, and a run that gave up or failed above that.",
    }
}

pub(super) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn readable(name: &str) -> String {
    let header = match name {
        "config" => "Configuration",
        "par2" => "PAR-2",
        "par2_before" => "PAR-2 before",
        "p95" => "95th percentile",
        "max" => "Maximum",
        "median_low" | "speedup_low" | "low" => "95% low",
        "median_high" | "speedup_high" | "high" => "95% high",
        "cpu_seconds" => "CPU time",
        "p" => "p",
        "p_holm" => "p (Holm)",
        _ => return capitalised(&name.replace('_', " ")),
    };
    header.to_owned()
}
