//! A table to order: a statistic of some measures, by any rows and columns.

use super::section::{Section, capitalised, filters_remark, unanswered_remark};
use crate::experiment::orders::{self, Best};
use crate::experiment::query::column::{Column, Unit};
use crate::experiment::query::filter::measure_or_share;
use crate::experiment::query::runs::{borrowed, configs, grouped};
use crate::experiment::query::selection::{measured, select};
use crate::experiment::query::statistics::Statistic;
use crate::experiment::{Record, TableOrder};
use crate::io::format::table::{Table, Value};

/// Far more than a page holds, so a table with more has had a measure named for its columns by mistake.
const MOST_COLUMNS: usize = 200;

/// One measure, as it is shown.
struct Shown {
    column: Column,
    statistic: Statistic,
    best: Best,
    has_interval: bool,
}

/// One number of the table.
#[derive(Clone, Copy)]
struct Cell {
    value: f64,
    interval: Option<[f64; 2]>,
    runs: usize,
}

pub(in crate::experiment) fn of(
    all: &[&Record],
    order: &TableOrder,
    warnings: &mut Vec<String>,
) -> Result<Section, String> {
    let or_else =
        |names: &[String], default: &str| if names.is_empty() { vec![default.to_owned()] } else { names.to_vec() };
    let rows =
        or_else(&order.rows, "backend").iter().map(|name| Column::parse(name, all)).collect::<Result<Vec<_>, _>>()?;
    let measures =
        or_else(&order.metric, "seconds").iter().map(|name| shown(name, all, order)).collect::<Result<Vec<_>, _>>()?;
    // Suites are never pooled unless the order says so.
    let has_suites = rows.iter().any(|column| column.name == "suite");
    let across = order.columns.as_deref().or((!has_suites).then_some("suite")).filter(|&name| name != "none");
    let across = across.map(|name| Column::parse(name, all)).transpose()?;

    let selected = select(all, &order.filter, &rows.iter().chain(&across).collect::<Vec<_>>())?;
    let runs = borrowed(&selected);
    let lines = nested(&rows, &runs);
    let tops: Vec<_> = nested(across.as_slice(), &runs).into_iter().map(|(labels, _)| labels.concat()).collect();
    if tops.len() > MOST_COLUMNS {
        return Err(format!("the table would have {} columns, and the limit is {MOST_COLUMNS}", tops.len()));
    }
    let mut table = Table { columns: rows.iter().map(|column| column.name.clone()).collect(), rows: Vec::new() };
    let mut headers: Vec<_> = rows.iter().map(|column| capitalised(&column.heading)).collect();
    table.rows.extend(lines.iter().map(|(labels, _)| labels.iter().map(Value::text).collect()));
    for measure in &measures {
        let cells = measure.cells(&runs, &lines, across.as_slice(), &tops, warnings)?;
        let rivals = rivals(&rows, &lines, across.as_ref(), tops.len());
        for (row, values) in table.rows.iter_mut().zip(measure.values(&cells, &rivals, warnings)) {
            row.extend(values);
        }
        for top in &tops {
            let named = |name: String| match (top.as_str(), measures.len()) {
                ("", _) => name,
                (_, 1) => top.clone(),
                _ => format!("{top}: {name}"),
            };
            table.columns.push(named(measure.column.name.clone()));
            headers.push(named(capitalised(&measure.column.heading_of(measure.statistic))));
        }
    }
    let subjects: Vec<_> = measures.iter().map(|measure| measure.column.heading_of(measure.statistic)).collect();
    let by: Vec<_> = rows.iter().chain(&across).map(|column| column.heading.as_str()).collect();
    let content = capitalised(&format!("{}, by {}", subjects.join("; "), by.join(" and ")));
    let mut legend = if order.title.is_some() { format!("{content}. ") } else { String::new() };
    legend += if order.interval { "The 95% intervals are in brackets. " } else { "" };
    legend += &filters_remark(&order.filter);
    legend += unanswered_remark(measures.iter().map(|measure| &measure.column));
    let heading = order.title.clone().unwrap_or(content);
    Ok(Section { headers: headers.into_iter().map(Some).collect(), ..Section::new("table", &heading, &legend, table) })
}

fn shown(name: &str, all: &[&Record], order: &TableOrder) -> Result<Shown, String> {
    let column = measure_or_share(name, all)?;
    let statistic = orders::statistic(&order.stat)?.unwrap_or(column.usual_statistic());
    let usual_best = match statistic {
        Statistic::Points => return Err("a cell of a table cannot hold every point: choose another `stat`".to_owned()),
        Statistic::Count => Best::None,
        _ if column.is_share_solved() => Best::Max,
        _ if column.unit() == Unit::Share => Best::None,
        _ => Best::Min,
    };
    if order.interval && matches!(statistic, Statistic::Sum | Statistic::Count | Statistic::Quantile(0.0 | 1.0)) {
        return Err("`interval` needs a mean, or a quantile other than the minimum and the maximum".to_owned());
    }
    Ok(Shown { column, statistic, best: order.best.unwrap_or(usual_best), has_interval: order.interval })
}

/// Runs with a label from each of some columns.
type Labelled<'a> = (Vec<String>, Vec<&'a Record>);

/// The runs split by each of `columns` in turn.
fn nested<'a>(columns: &[Column], runs: &[&'a Record]) -> Vec<Labelled<'a>> {
    let mut parts = vec![(Vec::new(), runs.to_vec())];
    for column in columns {
        let split = |(labels, runs): &Labelled<'a>| {
            let labels = labels.clone();
            column.split(runs).into_iter().map(move |(label, runs)| ([&labels[..], &[label]].concat(), runs))
        };
        parts = parts.iter().flat_map(split).collect();
    }
    parts
}

/// The sets of cells, each as its row and its column, that differ only in their configurations. The best is one of each.
fn rivals(rows: &[Column], lines: &[Labelled<'_>], across: Option<&Column>, tops: usize) -> Vec<Vec<(usize, usize)>> {
    let configs_are_across = across.is_some_and(Column::is_of_configs);
    let has_configs = configs_are_across || rows.iter().any(Column::is_of_configs);
    let puzzles_of = |&(row, top): &(usize, usize)| {
        let labels = lines[row].0.iter().zip(rows).filter(|(_, column)| has_configs && !column.is_of_configs());
        (labels.map(|(label, _)| label).collect::<Vec<_>>(), (!configs_are_across).then_some(top))
    };
    let cells = (0..lines.len()).flat_map(|row| (0..tops).map(move |top| (row, top)));
    grouped(cells, puzzles_of).into_iter().map(|(_, cells)| cells).collect()
}

impl Shown {
    /// By row, and then by column.
    fn cells(
        &self,
        runs: &[&Record],
        lines: &[Labelled<'_>],
        across: &[Column],
        tops: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Vec<Option<Cell>>>, String> {
        let keepers = configs(&measured(runs, &self.column, warnings)?);
        let line = |(_, runs): &Labelled<'_>| {
            let kept: Vec<_> = runs.iter().copied().filter(|run| keepers.contains(&run.config.as_str())).collect();
            let parts = nested(across, &kept);
            let cell = |top: &String| {
                let (_, runs) = parts.iter().find(|(labels, _)| labels.concat() == *top)?;
                let read = runs.iter().filter(|run| self.column.reading(run).is_some()).count();
                let interval = self.has_interval.then(|| self.column.interval(self.statistic, runs)).flatten();
                Some(Cell { value: self.column.statistic(self.statistic, runs)?, interval, runs: read })
            };
            tops.iter().map(cell).collect()
        };
        Ok(lines.iter().map(line).collect())
    }

    /// The cells as they are printed. Those that print the same as the best of their rivals share its bold type.
    fn values(
        &self,
        cells: &[Vec<Option<Cell>>],
        rivals: &[Vec<(usize, usize)>],
        warnings: &mut Vec<String>,
    ) -> Vec<Vec<Value>> {
        let unit = self.column.unit_of(self.statistic);
        let value = |cell: Cell| unit.value(cell.value);
        let mut values: Vec<Vec<Value>> =
            cells.iter().map(|row| row.iter().map(|cell| cell.map(value).into()).collect()).collect();
        let mut is_uneven = false;
        for places in rivals.iter().filter(|_| self.best != Best::None) {
            let filled: Vec<_> = places.iter().filter_map(|&(row, top)| cells[row][top]).collect();
            let is_better = |a: &Cell, b: &Cell| (a.value < b.value) == (self.best == Best::Min);
            let finite = filled.iter().copied().filter(|cell| cell.value.is_finite() && filled.len() > 1);
            let Some(best) = finite.reduce(|a, b| if is_better(&a, &b) { a } else { b }) else { continue };
            is_uneven |= filled.iter().any(|cell| cell.runs != best.runs);
            for &(row, top) in places {
                if values[row][top].brief() == value(best).brief() {
                    values[row][top] = Value::Best(Box::new(values[row][top].clone()));
                }
            }
        }
        if is_uneven {
            let advice = "`count` as the statistic shows how many";
            warnings.push(format!(
                "the values of `{}` that are compared rest on different numbers of runs: {advice}",
                self.column.name
            ));
        }
        for (value, cell) in values.iter_mut().flatten().zip(cells.iter().flatten()) {
            *value =
                value.clone().within(cell.and_then(|cell| cell.interval).map(|ends| ends.map(|end| unit.value(end))));
        }
        values
    }
}
