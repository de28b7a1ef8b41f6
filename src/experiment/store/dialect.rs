//! How one file lays its records out. A spreadsheet may have changed the delimiter and the decimal
//! mark, and its user may have moved columns or added some.

use std::sync::LazyLock;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, IntoDeserializer};

use super::{FORMAT, Record};
use crate::io::format::fields::Splitter;
use crate::io::format::quote;
use crate::io::format::table::{guard_formula, unguard_formula};
use crate::util::text::printable;

/// The fields of a [`Record`], in order.
pub(super) const HEADER: &str = "format,run,suite,puzzle,id,side,clues,group,task,timing,\
    config,used,repeat,seed,limit,outcome,seconds,solutions,metrics,note,cpu_seconds";
/// The one column that a file may lack. Rows that are added to such a file have it as their last metric instead.
const CPU_SECONDS: &str = "cpu_seconds";
/// The columns that every file has.
static COLUMNS: LazyLock<Vec<&str>> = LazyLock::new(|| HEADER.split(',').filter(|&name| name != CPU_SECONDS).collect());
/// A line with this many of those names is a header, and not a title.
const FEWEST_NAMES: usize = 5;

pub(super) struct Dialect {
    splitter: Splitter,
    /// The file's columns, in lower case and with underscores for spaces.
    names: Vec<String>,
    /// The first of our columns that the file lacks.
    missing: Option<&'static str>,
    has_decimal_commas: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        let mut splitter = Splitter::for_header(HEADER);
        Self { names: splitter.fields(HEADER), splitter, missing: None, has_decimal_commas: false }
    }
}

impl Dialect {
    /// `None` if the line is not a header.
    pub fn of_header(line: &str) -> Option<Result<Self, String>> {
        let mut splitter = Splitter::for_header(line);
        let names = splitter.fields(&line.trim_start_matches('\u{feff}').to_lowercase());
        let names: Vec<_> = names.iter().map(|name| name.replace(' ', "_")).collect();
        let count = |wanted: &str| names.iter().filter(|name| *name == wanted).count();
        let ours = || COLUMNS.iter().copied();
        if ours().filter(|name| count(name) > 0).count() < FEWEST_NAMES {
            return None;
        }
        if let Some(name) = ours().find(|name| count(name) > 1) {
            return Some(Err(format!("two columns are called `{name}`")));
        }
        let missing = ours().find(|name| count(name) == 0);
        Some(Ok(Self { splitter, names, missing, has_decimal_commas: false }))
    }

    pub fn check_columns(&self) -> Result<(), String> {
        self.missing.map_or(Ok(()), |name| Err(format!("there is no `{name}` column")))
    }

    pub fn has_users_columns(&self) -> bool {
        self.names.iter().filter(|name| *name != CPU_SECONDS).count() > COLUMNS.len()
    }

    /// Whether a row ends inside a quoted field.
    pub fn is_open(&mut self, row: &str) -> bool {
        self.splitter.is_open(row)
    }

    /// Whether a row stops before the last of our columns.
    pub fn is_short(&mut self, row: &str) -> bool {
        let last = self.names.iter().rposition(|name| COLUMNS.contains(&name.as_str()));
        self.splitter.is_open(row) || self.splitter.fields(row).len() <= last.unwrap_or(0)
    }

    /// `None` for a row with nothing in our columns.
    pub fn read(&mut self, row: &str) -> Result<Option<Record>, String> {
        let fields = self.splitter.fields(row);
        if fields.iter().skip(self.names.len()).any(|field| !field.is_empty()) {
            return Err(format!("the row has {} fields, but the header has {}", fields.len(), self.names.len()));
        }
        let row = Row { names: &self.names, fields: &fields, delimiter: self.splitter.delimiter };
        if COLUMNS.iter().all(|name| row.field(name).is_empty()) {
            return Ok(None);
        }
        // The version comes first, so that a newer file is refused for that, and not for its columns.
        let format = row.whole("format");
        if let Some(format) = format.as_ref().ok().filter(|format| !(1..=FORMAT).contains(*format)) {
            return Err(format!("the records are in format {format}, and this release reads up to {FORMAT}"));
        }
        self.check_columns()?;
        let record = row.record()?;
        self.has_decimal_commas |= row.field("seconds").contains(',');
        Ok(Some(record))
    }

    /// The row of a record, with no line ending. The user's own columns are left empty.
    pub fn write(&self, record: &Record) -> Vec<u8> {
        let mut object = serde_json::to_value(record).expect("a record has only text and numbers");
        if let Some(seconds) = record.cpu_seconds.filter(|_| !self.names.iter().any(|name| name == CPU_SECONDS)) {
            object["metrics"] = format!("{};{CPU_SECONDS}={seconds}", record.metrics).trim_start_matches(';').into();
        }
        let field = |name: &String| match &object[name] {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => guard_formula(&printable(text)).into_owned(),
            number if self.has_decimal_commas => number.to_string().replace('.', ","),
            number => number.to_string(),
        };
        let mut row = Vec::new();
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.splitter.delimiter).buffer_capacity(512).from_writer(&mut row);
        writer.write_record(self.names.iter().map(field)).expect("memory takes any CSV");
        drop(writer);
        // The writer's own line feed.
        row.pop();
        row
    }
}

/// The fields of one row, by the names of their columns.
struct Row<'a> {
    names: &'a [String],
    fields: &'a [String],
    delimiter: u8,
}

impl Row<'_> {
    fn record(&self) -> Result<Record, String> {
        let group = self.text("group");
        let is_decimal = |text: &str| text.replacen(',', ".", 1).parse::<f64>().is_ok();
        // A group that is a number has had its point changed too, if the times have.
        let has_decimal_comma = self.field("seconds").contains(',') && is_decimal(&group);
        let (metrics, cpu_seconds) = self.metrics_and_cpu_seconds()?;
        Ok(Record {
            format: self.whole("format")?,
            run: self.whole("run")?,
            suite: self.text("suite"),
            puzzle: self.whole("puzzle")?,
            id: self.text("id"),
            side: self.whole("side")?,
            clues: self.whole("clues")?,
            group: if has_decimal_comma { group.replace(',', ".") } else { group },
            task: self.word("task")?,
            timing: self.word("timing")?,
            config: self.text("config"),
            used: self.text("used"),
            repeat: self.whole("repeat")?,
            seed: self.whole("seed")?,
            limit: self.time("limit")?,
            outcome: self.word("outcome")?,
            seconds: self.time("seconds")?,
            solutions: self.whole("solutions")?,
            metrics,
            note: self.text("note"),
            cpu_seconds,
            mean_penalised: None,
        })
    }

    fn metrics_and_cpu_seconds(&self) -> Result<(String, Option<f64>), String> {
        let metrics = self.text("metrics");
        if !self.field(CPU_SECONDS).is_empty() {
            return Ok((metrics, Some(self.time(CPU_SECONDS)?)));
        }
        let (others, last) = metrics.rsplit_once(';').unwrap_or(("", &metrics));
        let packed = last.strip_prefix(CPU_SECONDS).and_then(|rest| rest.strip_prefix('=')?.parse().ok());
        Ok((if packed.is_some() { others.to_owned() } else { metrics }, packed))
    }

    fn field(&self, name: &str) -> &str {
        let column = self.names.iter().position(|known| known == name);
        column.and_then(|column| self.fields.get(column)).map_or("", String::as_str)
    }

    fn refusal(&self, name: &str, problem: &str) -> String {
        format!("`{name}` is {}, which {problem}", quote(self.field(name)))
    }

    fn text(&self, name: &str) -> String {
        unguard_formula(self.field(name)).to_owned()
    }

    fn word<T: DeserializeOwned>(&self, name: &str) -> Result<T, String> {
        let word = self.field(name).to_lowercase();
        let word: StrDeserializer<'_, serde::de::value::Error> = word.as_str().into_deserializer();
        T::deserialize(word).map_err(|error| format!("`{name}`: {error}"))
    }

    /// pandas writes 7 as `7.0` in a column with a gap. `7.000` may be seven thousand, and is refused.
    fn whole<T: std::str::FromStr>(&self, name: &str) -> Result<T, String> {
        let field = self.field(name);
        let digits = field.split_once(['.', ',']).filter(|(_, rest)| matches!(*rest, "0" | "00"));
        digits.map_or(field, |(digits, _)| digits).parse().map_err(|_| self.refusal(name, "is not a whole number"))
    }

    fn time(&self, name: &str) -> Result<f64, String> {
        let field = self.field(name);
        let may_be_thousands =
            field.split_once(',').is_some_and(|(whole, rest)| !whole.starts_with('0') && rest.len() == 3);
        if may_be_thousands && self.delimiter == b',' {
            return Err(self.refusal(name, "may have a decimal comma or thousands: write it with a point"));
        }
        let seconds = field.replacen(',', ".", 1).parse::<f64>().ok();
        seconds
            .filter(|seconds| seconds.is_finite() && *seconds >= 0.0)
            .ok_or_else(|| self.refusal(name, "is not a time in seconds"))
    }
}
