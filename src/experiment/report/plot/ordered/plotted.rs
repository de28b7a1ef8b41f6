//! The numbers of a figure to order: its panels, their lines, and the points of each.

use super::super::markers::Point;
use super::super::styles::{Style, Styles};
use super::super::times::jitter;
use crate::experiment::query::column::{Column, Unit};
use crate::experiment::query::filter::measure_or_share;
use crate::experiment::query::runs::{borrowed, configs, grouped};
use crate::experiment::query::selection::{measured, select};
use crate::experiment::query::statistics::Statistic;
use crate::experiment::report::section::capitalised;
use crate::experiment::report::section::{Section, filters_remark, unanswered_remark};
use crate::experiment::{FigureOrder, Outcome, Record, orders};
use crate::io::format::table::{Table, Value};
use crate::util::text::counted;

// More than any figure could show.
const MOST_SERIES: usize = 24;
const MOST_PANELS: usize = 36;
const MOST_CATEGORIES: usize = 60;
/// The end of the header of the plotted numbers.
const LAST_COLUMNS: [&str; 2] = ["runs", "unanswered"];
/// In place of a column: no series, or no panels.
const NONE: &str = "none";

pub(in crate::experiment) fn is_of_plotted_numbers(header: &str) -> bool {
    header.trim_end().ends_with(&LAST_COLUMNS.join(","))
}

pub(super) struct Plotted {
    pub x: Column,
    pub y: Column,
    pub statistic: Statistic,
    /// The names along x, unless it is a scale of numbers. A point's x is then a place among these.
    pub categories: Option<Vec<String>>,
    /// Empty if the axis or the panels name the series already.
    pub legend: Vec<(String, Style)>,
    /// Each with its caption.
    pub panels: Vec<(String, Vec<Line>)>,
    /// The words for a run that has neither an answer nor a timeout.
    pub no_answer: &'static str,
    pub numbers: Section,
}

/// The points of one series on one kind of puzzle, by rising x. A y is not finite if it rests on a run with no answer.
pub(super) struct Line {
    pub style: Style,
    pub points: Vec<Point>,
}

type Part<'a> = (String, Vec<&'a Record>);

/// The runs under each label of a column, or all of them under none.
fn split<'a>(column: Option<&Column>, runs: &[&'a Record]) -> Vec<Part<'a>> {
    column.map_or_else(|| vec![(String::new(), runs.to_vec())], |column| column.split(runs))
}

fn at_most<T>(parts: Vec<T>, most: usize, kind: &str) -> Result<Vec<T>, String> {
    let count = parts.len();
    (count <= most)
        .then_some(parts)
        .ok_or_else(|| format!("the figure would have {count} {kind}, and the limit is {most}: add a filter"))
}

impl Plotted {
    pub fn new(all: &[&Record], order: &FigureOrder, warnings: &mut Vec<String>) -> Result<Self, String> {
        let optional =
            |name: Option<&str>| name.filter(|&name| name != NONE).map(|name| Column::parse(name, all)).transpose();
        let (x, y) = (Column::parse(&order.x, all)?, measure_or_share(&order.y, all)?);
        let series = optional(order.series.as_deref().or(Some("config")))?;
        let panels = optional(order.panels.as_deref())?;
        // No two runs take the same time, so there is nothing to sum up at each.
        let usual =
            if x.unit() == Unit::Seconds && x.is_numeric(all) { Statistic::Points } else { y.usual_statistic() };
        let statistic = orders::statistic(&order.stat)?.unwrap_or(usual);

        let selected = select(all, &order.filter, &[&x].into_iter().chain(&series).chain(&panels).collect::<Vec<_>>())?;
        let mut runs = measured(&borrowed(&selected), &y, warnings)?;
        let read = runs.len();
        runs.retain(|run| x.label(run).is_some());
        match read - runs.len() {
            0 => {}
            _ if runs.is_empty() => return Err(format!("none of these runs has both `{}` and `{}`", x.name, y.name)),
            lacking => warnings.push(format!(
                "`{}` is missing from {}, which the figure leaves out",
                x.name,
                counted(lacking, "run")
            )),
        }
        let categories = (!x.is_numeric(&runs)).then(|| x.split(&runs).into_iter().map(|(label, _)| label).collect());
        let categories = categories.map(|labels| at_most(labels, MOST_CATEGORIES, "names along x")).transpose()?;

        let shows_suites = [&x].into_iter().chain(&series).chain(&panels).any(|column| column.name == "suite");
        let is_summed_up = statistic != Statistic::Points;
        let would_mix = is_summed_up && !shows_suites && suites_meet(&runs, &x, categories.is_none());
        let panels = panels.or((order.panels.is_none() && would_mix).then(|| Column::known("suite")));
        let keeps_kinds_apart = is_summed_up && categories.is_none() && order.panels.as_deref() != Some(NONE);
        if would_mix && panels.as_ref().is_some_and(|panels| !["suite", "side"].contains(&panels.name.as_str())) {
            let fate = if keeps_kinds_apart { "have lines of the same style" } else { "are pooled" };
            warnings.push(format!("the suites in a panel {fate}: filter them, or make them the series"));
        }
        let styles = styles(all, series.as_ref(), at_most(split(series.as_ref(), &runs), MOST_SERIES, "series")?);
        let is_named = |series: &Column| [&x].into_iter().chain(&panels).any(|other| other.name == series.name);
        let only_gave_up =
            runs.iter().all(|run| run.outcome.is_answer() || matches!(run.outcome, Outcome::Timeout | Outcome::GaveUp));

        let mut keys: Vec<_> = panels.iter().chain(&series).cloned().collect();
        let kinds = ["suite", "side"]
            .map(Column::known)
            .into_iter()
            .filter(|kind| kind.name != x.name && kind.split(&runs).len() > 1);
        let kinds: Vec<_> = kinds.filter(|_| keeps_kinds_apart || !is_summed_up).collect();
        keys.extend(kinds.iter().cloned().chain((!is_summed_up).then(|| Column::known("puzzle"))).chain([x.clone()]));
        let keys: Vec<_> =
            grouped(keys, |key| key.name.clone()).into_iter().map(|(_, mut same)| same.remove(0)).collect();
        let heading = order
            .title
            .clone()
            .unwrap_or_else(|| capitalised(&format!("{}, against {}", y.heading_of(statistic), x.heading)));
        let names: Vec<_> =
            keys.iter().map(|key| key.name.as_str()).chain([y.name.as_str()]).chain(LAST_COLUMNS).collect();
        let mut plotted = Self {
            legend: if series.as_ref().is_none_or(is_named) { Vec::new() } else { styles.clone() },
            numbers: Section::new("figure", &heading, &legend(&runs, &y, order), Table::new(&names)),
            no_answer: if only_gave_up { "gave up" } else { "no answer" },
            panels: Vec::new(),
            categories,
            statistic,
            x,
            y,
        };
        for (label, runs) in at_most(split(panels.as_ref(), &runs), MOST_PANELS, "panels")? {
            let mut lines = Vec::new();
            for (name, runs) in split(series.as_ref(), &runs) {
                let style = styles.iter().find(|(known, _)| *known == name).map_or(Style(0), |&(_, style)| style);
                for (_, runs) in grouped(runs, |run| {
                    kinds.iter().filter(|_| is_summed_up).map(|kind| kind.label(run)).collect::<Vec<_>>()
                }) {
                    lines.push(Line { style, points: plotted.points(&runs, &keys) });
                }
            }
            let is_bare =
                |panels: &&Column| label.starts_with(|first: char| first.is_ascii_digit()) && panels.name != "suite";
            let caption =
                panels.as_ref().filter(is_bare).map_or(label.clone(), |panels| format!("{} {label}", panels.heading));
            plotted.panels.push((caption, lines));
        }
        Ok(plotted)
    }

    /// The points of one line. Each is also added to the numbers, under its value of each of the `keys`.
    fn points(&mut self, runs: &[&Record], keys: &[Column]) -> Vec<Point> {
        let is_each = self.statistic == Statistic::Points;
        let mut points = Vec::new();
        for (label, runs) in self.x.split(runs) {
            for runs in runs.chunks(if is_each { 1 } else { runs.len() }) {
                let category = self.categories.as_ref().and_then(|names| names.iter().position(|name| *name == label));
                // Each run of a category is moved aside a little, or the points would hide each other.
                let category = category.map(|place| place as f64 + if is_each { 0.5 * jitter(runs[0]) } else { 0.0 });
                let Some(point) = category.or(self.x.number(runs[0])).zip(self.y.statistic(self.statistic, runs))
                else {
                    continue;
                };
                let key = |key: &Column| match key.number(runs[0]).filter(|_| key.is_numeric(&runs[..1])) {
                    Some(number) => key.unit().value(number),
                    None => key.label(runs[0]).into(),
                };
                let unanswered = runs.iter().filter(|run| !run.outcome.is_answer()).count();
                let figures =
                    [self.y.unit_of(self.statistic).value(point.1), runs.len().into(), Value::from(unanswered)];
                self.numbers.table.rows.push(keys.iter().map(key).chain(figures).collect());
                points.push(point);
            }
        }
        points
    }
}

/// Whether two suites have runs at the same x, or on a scale, over the same stretch of it.
fn suites_meet(runs: &[&Record], x: &Column, is_scale: bool) -> bool {
    if !is_scale {
        return x.split(runs).iter().any(|(_, runs)| runs.iter().any(|run| run.suite != runs[0].suite));
    }
    let span = |(_, runs): (_, Vec<&&Record>)| {
        let places = || runs.iter().filter_map(|run| x.number(run));
        (places().fold(f64::INFINITY, f64::min), places().fold(f64::NEG_INFINITY, f64::max))
    };
    let spans: Vec<_> = grouped(runs, |run| &run.suite).into_iter().map(span).collect();
    spans.iter().enumerate().any(|(at, a)| spans[..at].iter().any(|b| a.0 <= b.1 && b.0 <= a.1))
}

/// A series that is one configuration has the style that this has in every figure. Any other has that of its place in
/// the whole experiment, so a filter does not change it.
fn styles(all: &[&Record], series: Option<&Column>, shown: Vec<Part<'_>>) -> Vec<(String, Style)> {
    let of_configs = Styles::of(&configs(all));
    let are_configs =
        series.is_none_or(Column::is_of_configs) && shown.iter().all(|(_, runs)| configs(runs).len() == 1);
    let everywhere = if are_configs { Vec::new() } else { split(series, all) };
    let style = |(label, runs): Part<'_>| {
        let place = everywhere.iter().position(|(known, _)| *known == label).unwrap_or(0);
        (label, if are_configs { of_configs.style(&runs[0].config) } else { Style(place) })
    };
    shown.into_iter().map(style).collect()
}

fn legend(runs: &[&Record], y: &Column, order: &FigureOrder) -> String {
    format!("From {}. {}{}", super::super::puzzles(runs), filters_remark(&order.filter), unanswered_remark([y]))
}
