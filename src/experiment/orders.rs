//! The figures, tables and comparisons that a user orders, in a spec or one at a time. `docs/figures.md` has their keys.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};

use super::query::filter::Condition;
use super::query::statistics::Statistic;
use crate::util::text::{quote, repeated};

pub(super) const FIGURE_FORMATS: [&str; 3] = ["pdf", "svg", "png"];
pub(super) const TABLE_FORMATS: [&str; 3] = ["tex", "md", "csv"];
/// The files of every report that an order could otherwise write over.
const TAKEN_NAMES: [&str; 10] = [
    "records",
    "measures",
    "summary",
    "counters",
    "throughput",
    "correlations",
    "comparison",
    "paired-tests",
    "ranking",
    "effects",
];
/// Each with its length in points.
const UNITS: [(&str, f64); 6] =
    [("cm", 72.0 / 2.54), ("mm", 7.2 / 2.54), ("inches", 72.0), ("inch", 72.0), ("in", 72.0), ("pt", 1.0)];
/// A figure's sides, in points: from 3 cm to 100 cm.
const SIDES: std::ops::RangeInclusive<f64> = 85.0..=2835.0;

/// A figure to draw. It is deserialised from the keys of a spec's `[[figures]]`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct FigureOrder {
    pub(super) x: String,
    pub(super) y: String,
    pub(super) series: Option<String>,
    #[serde(alias = "panel")]
    pub(super) panels: Option<String>,
    #[serde(default, alias = "where", deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub(super) filter: Vec<String>,
    #[serde(default, alias = "statistic", deserialize_with = "word_or_number")]
    pub(super) stat: Option<String>,
    #[serde(alias = "x_scale")]
    pub(super) x_scale: Option<Scale>,
    #[serde(alias = "y_scale")]
    pub(super) y_scale: Option<Scale>,
    #[serde(alias = "x_label")]
    pub(super) x_label: Option<String>,
    #[serde(alias = "y_label")]
    pub(super) y_label: Option<String>,
    pub(super) title: Option<String>,
    #[serde(default, deserialize_with = "word_or_number")]
    width: Option<String>,
    #[serde(default, deserialize_with = "word_or_number")]
    height: Option<String>,
    out: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Scale {
    Linear,
    Log,
}

/// A table to make. It is deserialised from the keys of a spec's `[[tables]]`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableOrder {
    #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub(super) rows: Vec<String>,
    pub(super) columns: Option<String>,
    #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub(super) metric: Vec<String>,
    #[serde(default, alias = "where", deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub(super) filter: Vec<String>,
    #[serde(default, alias = "statistic", deserialize_with = "word_or_number")]
    pub(super) stat: Option<String>,
    #[serde(default, alias = "intervals", skip_serializing_if = "std::ops::Not::not")]
    pub(super) interval: bool,
    pub(super) best: Option<Best>,
    pub(super) title: Option<String>,
    out: Option<String>,
}

/// Which value is set in bold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Best {
    Min,
    Max,
    None,
}

/// Paired tests to make. It is deserialised from the keys of a spec's `[[comparisons]]`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ComparisonOrder {
    pub(super) a: Option<String>,
    pub(super) b: Option<String>,
    pub(super) metric: Option<String>,
    pub(super) by: Option<String>,
    #[serde(default, alias = "where", deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub(super) filter: Vec<String>,
    pub(super) title: Option<String>,
    pub(super) out: Option<String>,
}

/// All that a spec orders. None of it changes a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Orders {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<FigureOrder>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<TableOrder>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comparisons: Vec<ComparisonOrder>,
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(one) => Ok(vec![one]),
        many => serde_json::from_value(many).map_err(serde::de::Error::custom),
    }
}

fn word_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let value = Option::<serde_json::Value>::deserialize(deserializer)?;
    Ok(value.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
}

pub(super) fn statistic(stat: &Option<String>) -> Result<Option<Statistic>, String> {
    stat.as_deref().map(str::parse).transpose()
}

/// A length such as `8.5cm`, in points.
fn points(text: &str) -> Result<f64, String> {
    let lower = text.trim().to_lowercase().replace(',', ".");
    let points =
        UNITS.iter().find_map(|(unit, points)| Some(lower.strip_suffix(unit)?.trim().parse::<f64>().ok()? * points));
    let points =
        points.ok_or_else(|| format!("{} is not a length with its unit, such as 8.5cm or 3.3in", quote(text)))?;
    SIDES
        .contains(&points)
        .then_some(points)
        .ok_or_else(|| format!("a figure's side is from 3cm to 100cm, and not {text}"))
}

impl FigureOrder {
    /// The width and the height in points, as far as they are given.
    pub(super) fn size(&self) -> Result<[Option<f64>; 2], String> {
        let [width, height] = [&self.width, &self.height].map(|side| side.as_deref().map(points).transpose());
        Ok([width?, height?])
    }
}

/// `out` without its ending, and the formats that it asks for: the one that it ends in, or else all that are `known`.
pub(super) fn formats<'a>(out: &Path, known: &[&'a str]) -> Result<(PathBuf, Vec<&'a str>), String> {
    let Some(ending) = out.extension() else { return Ok((out.to_owned(), known.to_vec())) };
    let format = known.iter().find(|format| ending.eq_ignore_ascii_case(format));
    let format = format.ok_or_else(|| format!("{}: the name must end in .{}", out.display(), known.join(" or .")))?;
    Ok((out.with_extension(""), vec![format]))
}

impl Orders {
    /// The name of each one's files, without an ending: the figures, then the tables, then the comparisons.
    pub fn names(&self) -> Result<Vec<String>, String> {
        let figures =
            (1..).zip(&self.figures).map(|(number, order)| name(&order.out, "figure", number, &FIGURE_FORMATS));
        let tables = (1..).zip(&self.tables).map(|(number, order)| name(&order.out, "table", number, &TABLE_FORMATS));
        let tests =
            (1..).zip(&self.comparisons).map(|(number, order)| name(&order.out, "test", number, &TABLE_FORMATS));
        let names: Vec<_> = figures.chain(tables).chain(tests).collect::<Result<_, _>>()?;
        // Some file systems do not tell letter cases apart.
        let lower: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        match repeated(TAKEN_NAMES.into_iter().chain(lower.iter().map(String::as_str))) {
            Some(name) => Err(format!("two of the report's files would be called `{name}.csv`: choose another `out`")),
            None => Ok(names),
        }
    }

    /// Finds what mistakes it can before there are records.
    pub fn check(&self) -> Result<(), String> {
        let figures = self.figures.iter().map(|order| (&order.filter, &order.stat));
        let tables = self.tables.iter().map(|order| (&order.filter, &order.stat));
        for (filters, stat) in figures.chain(tables).chain(self.comparisons.iter().map(|order| (&order.filter, &None)))
        {
            filters.iter().try_for_each(|filter| Condition::parse(filter).map(drop))?;
            statistic(stat)?;
        }
        self.figures.iter().try_for_each(|order| order.size().map(drop))?;
        self.names().map(drop)
    }
}

/// A spec may be a stranger's, so it can write only into the folder of its results.
fn name(out: &Option<String>, kind: &str, number: usize, known: &[&str]) -> Result<String, String> {
    let Some(out) = out else { return Ok(format!("{kind}-{number}")) };
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_. +".contains(symbol);
    if out.is_empty() || out.starts_with('.') || !out.chars().all(is_plain) {
        return Err(format!("`out` is the name of a file among the results, with no folder, and not {}", quote(out)));
    }
    Ok(formats(Path::new(out), known)?.0.to_string_lossy().into_owned())
}
