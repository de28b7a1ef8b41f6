//! What a figure, a table or a filter can name: a field of the records, a metric, or an option of the configurations.

use std::rc::Rc;

use super::options::{method, options};
use super::runs::{grouped, if_answered, metric_names, place_of_grade};
use super::statistics::{Sample, Statistic};
use crate::experiment::{Outcome, Record};
use crate::io::format::table::Value;
use crate::util::sorting;
use crate::util::text::quote;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::experiment) enum Unit {
    Seconds,
    /// From 0 to 1.
    Share,
    Plain,
}

#[derive(Clone, Copy)]
enum Source {
    Text(fn(&Record) -> String),
    /// A number that a run has however it ends.
    Fact(fn(&Record) -> f64, Unit),
    /// A time that means something only if the run answered.
    Time(fn(&Record) -> Option<f64>),
    Metric,
    Option,
}

fn word(value: impl serde::Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

/// Each field, with its heading.
const FIELDS: [(&str, &str, Source); 21] = [
    ("suite", "suite", Source::Text(|run| run.suite.clone())),
    ("group", "group", Source::Text(|run| run.group.clone())),
    ("config", "configuration", Source::Text(|run| run.config.clone())),
    ("method", "method", Source::Text(method)),
    ("used", "used", Source::Text(|run| run.used.clone())),
    ("id", "id", Source::Text(|run| run.id.clone())),
    ("outcome", "outcome", Source::Text(|run| word(run.outcome))),
    ("timing", "timing", Source::Text(|run| word(run.timing))),
    ("run", "run", Source::Fact(|run| run.run as f64, Unit::Plain)),
    ("puzzle", "puzzle", Source::Fact(|run| run.puzzle as f64, Unit::Plain)),
    ("side", "side", Source::Fact(|run| run.side as f64, Unit::Plain)),
    ("clues", "clues", Source::Fact(|run| run.clues as f64, Unit::Plain)),
    ("repeat", "repeat", Source::Fact(|run| run.repeat.into(), Unit::Plain)),
    ("seed", "seed", Source::Fact(|run| run.seed as f64, Unit::Plain)),
    ("solutions", "solutions seen", Source::Fact(|run| run.solutions as f64, Unit::Plain)),
    ("solved", "solved", Source::Fact(|run| u8::from(run.is_solved()).into(), Unit::Share)),
    ("limit", "limit", Source::Fact(|run| run.limit, Unit::Seconds)),
    ("par2", "PAR-2", Source::Fact(Record::penalised, Unit::Seconds)),
    ("elapsed", "time to the end of the run", Source::Fact(|run| run.seconds, Unit::Seconds)),
    ("seconds", "time", Source::Time(|run| Some(run.seconds))),
    ("cpu_seconds", "CPU time", Source::Time(|run| run.cpu_seconds)),
];
const OTHER_NAMES: [(&str, &str); 4] =
    [("time", "seconds"), ("cpu", "cpu_seconds"), ("cpu_time", "cpu_seconds"), ("size", "side")];
/// Each stands for `config`, unless it is the name of a metric or an option.
const KINDS_OF_CONFIG: [&str; 4] = ["backend", "scheme", "techniques", "recipe"];

#[derive(Clone)]
pub(in crate::experiment) struct Column {
    pub name: String,
    /// For people.
    pub heading: String,
    source: Source,
    /// If there are any, its numbers are put into ranges that start at these.
    edges: Vec<f64>,
    /// If there is one, each number becomes 1 if it passes this test, and otherwise 0.
    test: Option<Test>,
}

#[derive(Clone)]
struct Test {
    /// The name of the column whose numbers are tested.
    column: String,
    passes: Rc<dyn Fn(f64) -> bool>,
}

impl Column {
    /// One of the [`FIELDS`], or else a metric.
    pub fn known(name: &str) -> Self {
        let field = FIELDS.into_iter().find(|&(known, ..)| known == name);
        field.map_or_else(
            || Self::new(name, &name.replace('_', " "), Source::Metric),
            |(_, heading, source)| Self::new(name, heading, source),
        )
    }

    fn new(name: &str, heading: &str, source: Source) -> Self {
        Self { name: name.to_owned(), heading: heading.to_owned(), source, edges: Vec::new(), test: None }
    }

    /// From a name, or from a name and the starts of ranges, such as `clues:20,36`.
    pub fn parse(text: &str, records: &[&Record]) -> Result<Self, String> {
        let Some((name, edges)) = text.split_once(':') else { return Self::named(text, records) };
        let edges: Option<Vec<f64>> = edges.split(',').map(|edge| edge.trim().parse().ok()).collect();
        let edges = edges.filter(|edges| edges.is_sorted_by(|a, b| a < b));
        let edges =
            edges.ok_or_else(|| format!("{}: ranges start at rising numbers, as in `clues:20,36`", quote(text)))?;
        Ok(Self { edges, ..Self::measure(name, records)? })
    }

    /// As [`Column::parse`], for one that must hold numbers.
    pub fn measure(text: &str, records: &[&Record]) -> Result<Self, String> {
        let column = Self::named(text, records)?;
        match column.is_numeric(records) {
            true => Ok(column),
            false => Err(format!("`{}` does not hold numbers", column.name)),
        }
    }

    /// The share of the runs whose number in this column passes a test.
    pub(super) fn share_passing(self, name: &str, passes: Rc<dyn Fn(f64) -> bool>) -> Self {
        let test = Some(Test { column: self.name, passes });
        Self { name: name.to_owned(), heading: format!("share with {name}"), test, ..self }
    }

    fn tested(&self, number: f64) -> f64 {
        self.test.as_ref().map_or(number, |test| u8::from((test.passes)(number)).into())
    }

    fn named(text: &str, records: &[&Record]) -> Result<Self, String> {
        let plain = |name: &str| name.trim().to_lowercase().replace([' ', '-'], "_");
        let wanted = plain(text);
        if FIELDS.iter().any(|(name, ..)| *name == wanted) {
            return Ok(Self::known(&wanted));
        }
        let metrics = metric_names(records);
        let keys = grouped(records.iter().flat_map(|record| options(record)).map(|(key, _)| key), |key| *key);
        let keys: Vec<_> = keys.into_iter().map(|(key, _)| key).collect();
        if let Some(name) = metrics.iter().find(|name| plain(name) == wanted) {
            Ok(Self::known(name))
        } else if let Some(key) = keys.iter().find(|key| plain(key) == wanted) {
            Ok(Self::new(key, key, Source::Option))
        } else if let Some((_, name)) = OTHER_NAMES.iter().find(|(other, _)| *other == wanted) {
            Ok(Self::known(name))
        } else if KINDS_OF_CONFIG.contains(&wanted.as_str()) {
            Ok(Self { heading: wanted, ..Self::known("config") })
        } else {
            let all: Vec<_> = FIELDS.iter().map(|(name, ..)| *name).chain(metrics).chain(keys).collect();
            Err(format!("the records have no column {}; they have {}", quote(text), all.join(", ")))
        }
    }

    pub fn unit(&self) -> Unit {
        match self.source {
            _ if self.test.is_some() => Unit::Share,
            Source::Fact(_, unit) => unit,
            Source::Time(_) => Unit::Seconds,
            Source::Metric if self.name == "startup" => Unit::Seconds,
            Source::Text(_) | Source::Metric | Source::Option => Unit::Plain,
        }
    }

    /// Whether a run that timed out is known to have taken at least its limit of this.
    pub fn is_time_to_answer(&self) -> bool {
        matches!(self.source, Source::Time(_)) && self.test.is_none()
    }

    /// Whether it is 1 for a run that solved its puzzle, and 0 for any other.
    pub fn is_share_solved(&self) -> bool {
        self.name == "solved"
    }

    /// Whether it tells configurations apart, and not puzzles.
    pub fn is_of_configs(&self) -> bool {
        matches!(self.source, Source::Option) || ["config", "method", "used"].contains(&self.name.as_str())
    }

    /// Whether it tells the repeats of a puzzle apart.
    pub fn is_of_repeats(&self) -> bool {
        ["run", "repeat", "seed"].contains(&self.name.as_str())
    }

    /// Whether these records can be placed on a scale by it.
    pub fn is_numeric(&self, records: &[&Record]) -> bool {
        let are_numbers = || {
            let mut labels = records.iter().filter_map(|record| self.label(record)).peekable();
            labels.peek().is_some() && labels.all(|label| label.parse().is_ok_and(f64::is_finite))
        };
        match self.source {
            Source::Text(_) if self.name != "group" => false,
            Source::Text(_) | Source::Option => are_numbers(),
            Source::Fact(..) | Source::Time(_) | Source::Metric => self.edges.is_empty(),
        }
    }

    /// The number that a record holds, however its run ended.
    pub fn number(&self, record: &Record) -> Option<f64> {
        self.untested(record).map(|number| self.tested(number))
    }

    fn untested(&self, record: &Record) -> Option<f64> {
        match self.source {
            Source::Text(_) | Source::Option => self.label(record)?.parse().ok(),
            Source::Fact(number, _) => Some(number(record)),
            Source::Time(seconds) => seconds(record),
            Source::Metric => record.exact_metric(self.test.as_ref().map_or(&self.name, |test| &test.column)),
        }
    }

    /// What a run adds to a statistic. One that was refused adds nothing, and one with no answer ranks above any work.
    pub fn reading(&self, record: &Record) -> Option<f64> {
        let reading = match self.source {
            _ if record.outcome == Outcome::Unsupported => None,
            Source::Time(_) | Source::Metric => if_answered(record, self.untested(record)),
            Source::Text(_) | Source::Fact(..) | Source::Option => self.untested(record),
        };
        reading.map(|number| self.tested(number))
    }

    fn readings(&self, runs: &[&Record]) -> Option<Sample> {
        Sample::new(runs.iter().filter_map(|run| self.reading(run)))
    }

    pub fn statistic(&self, statistic: Statistic, runs: &[&Record]) -> Option<f64> {
        self.readings(runs).map(|readings| readings.statistic(statistic))
    }

    /// The ends of a statistic's 95% interval.
    pub fn interval(&self, statistic: Statistic, runs: &[&Record]) -> Option<[f64; 2]> {
        let readings = self.readings(runs)?;
        match self.unit() == Unit::Share && statistic == Statistic::Mean {
            true => Some(readings.share_interval()),
            false => readings.interval(statistic),
        }
    }

    /// The statistic for a user who names none. A share and a score are means by definition.
    pub fn usual_statistic(&self) -> Statistic {
        if self.unit() == Unit::Share || self.name == "par2" { Statistic::Mean } else { Statistic::MEDIAN }
    }

    /// The unit of a statistic of it.
    pub fn unit_of(&self, statistic: Statistic) -> Unit {
        let is_tally = statistic == Statistic::Count || statistic == Statistic::Sum && self.unit() == Unit::Share;
        if is_tally { Unit::Plain } else { self.unit() }
    }

    /// The heading of a statistic of it.
    pub fn heading_of(&self, statistic: Statistic) -> String {
        let is_implied = statistic == Statistic::Mean && self.usual_statistic() == statistic;
        if is_implied { self.heading.clone() } else { statistic.of(&self.heading) }
    }

    /// A record's value as text. A configuration that does not set an option has its own name there.
    pub fn label(&self, record: &Record) -> Option<String> {
        match self.source {
            _ if !self.edges.is_empty() => Some(self.range_of(self.number(record)?)),
            Source::Text(text) => Some(text(record)).filter(|text| !text.is_empty()),
            Source::Option => Some(
                options(record)
                    .find(|&(key, _)| key == self.name)
                    .map_or(record.config.as_str(), |(_, value)| value)
                    .to_owned(),
            ),
            Source::Fact(..) | Source::Time(_) | Source::Metric => Some(self.number(record)?.to_string()),
        }
    }

    fn range_of(&self, number: f64) -> String {
        let above = self.edges.partition_point(|&edge| edge <= number);
        let is_whole = ["clues", "side", "puzzle"].contains(&self.name.as_str());
        match (above.checked_sub(1).map(|below| self.edges[below]), self.edges.get(above)) {
            (Some(start), Some(end)) if is_whole => format!("{}–{}", start.ceil(), end.ceil() - 1.0),
            (Some(start), Some(end)) => format!("{start} to under {end}"),
            (Some(start), None) => format!("{start} or more"),
            (None, _) => format!("under {}", self.edges[0]),
        }
    }

    /// The runs with each label: numbers and grades in rising order, and others as they come. Runs with none are `-`.
    pub fn split<'a>(&self, runs: &[&'a Record]) -> Vec<(String, Vec<&'a Record>)> {
        let mut parts = grouped(runs.iter().copied(), |run| self.label(run).unwrap_or_else(|| "-".to_owned()));
        let place = |(label, runs): &(String, Vec<&Record>)| match self.source {
            Source::Text(_) if self.name != "group" => None,
            Source::Text(_) => place_of_grade(label),
            _ => self.number(runs[0]),
        };
        sorting::sort_by(&mut parts, |a, b| place(a).unwrap_or(f64::MAX).total_cmp(&place(b).unwrap_or(f64::MAX)));
        parts
    }
}

impl Unit {
    pub fn value(self, number: f64) -> Value {
        match self {
            Self::Seconds => Value::Seconds(number),
            Self::Share => Value::Share(number),
            Self::Plain => Value::Amount(number),
        }
    }
}
