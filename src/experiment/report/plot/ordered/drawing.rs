//! Lays a figure to order out within its size, and draws it.

use std::ops::Range;

use plotters::style::FontTransform;

use super::super::canvas::{Canvas, Chart, Drawn, INK, room_for, width_of};
use super::super::markers::{KEY_LENGTH, Point};
use super::super::styles::Style;
use super::plotted::{Line, Plotted};
use super::scale::Scaled;
use crate::experiment::FigureOrder;
use crate::experiment::orders::Scale;
use crate::experiment::query::column::Unit;
use crate::experiment::query::runs::grouped;
use crate::experiment::query::statistics::Statistic;
use crate::io::drawing::font;

/// The size of ticks' labels and of the legend, and that of the titles of axes and panels.
const SMALL: f64 = 14.0;
const LARGE: f64 = 15.0;
/// The height of a line of text.
const LINE: f64 = 19.0;
/// Between two panels, and at the figure's right edge.
const GAP: f64 = 16.0;
/// Panels go side by side as long as each is this wide.
const LEAST_PANEL_WIDTH: f64 = 165.0;
/// A chart with a shorter side than this could not be read.
const LEAST_SIDE: f64 = 50.0;
/// The test of a value for each band: a timeout, and no answer of another kind.
const IN_BAND: [fn(f64) -> bool; 2] = [f64::is_infinite, f64::is_nan];
/// A band is high enough for the markers of this many lines. More overlap.
const MOST_BAND_ROWS: usize = 5;

pub(super) struct Layout<'a> {
    plotted: &'a Plotted,
    width: f64,
    title: Vec<String>,
    /// For each series, the left end of its key.
    keys: Vec<Point>,
    /// The height of the title and the legend.
    top: f64,
    x_label: Vec<String>,
    y_label: Vec<String>,
    x: Scaled,
    y: Scaled,
    /// The stretches of y, above the scale, for timeouts and for other runs with no answer.
    bands: [Range<f64>; 2],
    /// Rows and columns of panels.
    grid: (usize, usize),
    /// The size of each chart, without its labels.
    chart: (f64, f64),
    /// The room for the labels of ticks, to the left of the charts and below each.
    labels: [f64; 2],
}

impl<'a> Layout<'a> {
    pub fn new(plotted: &'a Plotted, order: &FigureOrder, width: f64, height: Option<f64>) -> Result<Self, String> {
        let lines = |text: &str, room: f64| font::wrap(text, LARGE as f32, room as f32);
        let title = lines(order.title.as_deref().unwrap_or_default(), width - 8.0);
        let keys = legend_places(plotted, width, LINE * title.len() as f64);
        let top = keys.last().map_or(LINE * title.len() as f64, |(_, middle)| middle + LINE / 2.0) + 2.0;
        let x_label = lines(order.x_label.as_ref().unwrap_or(&plotted.x.heading), width - 80.0);

        let panels = plotted.panels.len();
        let rows = panels.div_ceil((((width - 70.0) / LEAST_PANEL_WIDTH) as usize).clamp(1, 4));
        let grid = (rows, panels.div_ceil(rows));
        // The labels at the left are not known yet, so the ticks are chosen for a chart of about this width.
        let about = (width - 80.0) / grid.1 as f64 - GAP;
        let points = || plotted.panels.iter().flat_map(|(_, lines)| lines).flat_map(|line| &line.points);
        let (xs, ys): (Vec<_>, Vec<_>) = points().copied().unzip();
        let mut x = match &plotted.categories {
            Some(_) if order.x_scale == Some(Scale::Log) => {
                return Err(format!("`{}` has no numbers for a log scale", plotted.x.name));
            }
            Some(names) => Scaled::categories(names),
            None => x_scale(plotted, order, &xs, about)?,
        };
        let names = || x.axis.ticks.iter().map(|(_, name)| name.as_str());
        let names_fit = plotted.categories.is_none() || room_for(names(), SMALL) + 6.0 < about / names().count() as f64;
        let below = if names_fit { 24.0 } else { room_for(names(), SMALL) + 12.0 };

        let around = below + caption_height(plotted);
        let outside = top + LINE * x_label.len() as f64 + 2.0;
        let high =
            height.map_or((0.62 * about).clamp(130.0, 300.0), |height| (height - outside) / rows as f64 - around);
        let unit = plotted.y.unit_of(plotted.statistic);
        let mut y = Scaled::fitted(&ys, unit, order.y_scale, ((high / 26.0) as usize).clamp(3, 9))?;
        if !ys.iter().any(|y| y.is_finite()) {
            y.axis.ticks.clear();
        }
        let mut band = |is_in: fn(f64) -> bool, words| {
            let rows =
                plotted.panels.iter().map(|(_, lines)| series_with(lines, is_in).len()).max().filter(|&rows| rows > 0);
            let rows = rows.map(|rows| if has_lines(plotted) { rows.min(MOST_BAND_ROWS) } else { 1 });
            rows.map_or(0.0..0.0, |rows| y.add_band(words, (8.0 * rows as f64 + 6.0) / high.max(LEAST_SIDE)))
        };
        let bands = [band(IN_BAND[0], "> limit"), band(IN_BAND[1], plotted.no_answer)];
        let usual_label = plotted.y.heading_of(plotted.statistic);
        let y_label = lines(order.y_label.as_ref().unwrap_or(&usual_label), rows as f64 * (high + around));
        let left = room_for(y.axis.ticks.iter().map(|(_, label)| label.as_str()), SMALL) + 10.0;
        let wide = (width - LINE * y_label.len() as f64 - 2.0 - left) / grid.1 as f64 - GAP;
        if plotted.categories.is_none() {
            x.keep_last_label_within(wide, GAP - 2.0, SMALL);
        }
        if wide.min(high) < LEAST_SIDE {
            return Err(
                "the figure is too small for its legend, labels and panels: give a greater width or height".to_owned()
            );
        }
        Ok(Self {
            plotted,
            width,
            title,
            keys,
            top,
            x_label,
            y_label,
            x,
            y,
            bands,
            grid,
            chart: (wide, high),
            labels: [left, below],
        })
    }

    fn row_height(&self) -> f64 {
        caption_height(self.plotted) + self.chart.1 + self.labels[1]
    }

    pub fn size(&self) -> (f64, f64) {
        (self.width, self.top + self.grid.0 as f64 * self.row_height() + LINE * self.x_label.len() as f64 + 2.0)
    }

    pub fn draw(&self, canvas: &Canvas) -> Drawn {
        let ((width, height), large) = (self.size(), canvas.font(LARGE, INK));
        let middle_of = |line: usize| LINE * (line as f64 + 0.5);
        for (line, text) in self.title.iter().enumerate() {
            canvas.write_centred(text, (width / 2.0, middle_of(line)), width, &large)?;
        }
        for ((name, style), &(left, middle)) in self.plotted.legend.iter().zip(&self.keys) {
            canvas.key(*style, (left, middle), has_lines(self.plotted));
            let start = left + KEY_LENGTH + 6.0;
            canvas.write(name, (start, middle), width - start, &canvas.font(SMALL, INK))?;
        }
        let (left, bottom) = (
            LINE * self.y_label.len() as f64 + 2.0 + self.labels[0],
            self.top + self.grid.0 as f64 * self.row_height(),
        );
        for (line, text) in self.y_label.iter().enumerate() {
            let middle = (self.top + caption_height(self.plotted) + bottom - self.labels[1]) / 2.0;
            // A long label is moved down, to stay on the page.
            let middle = middle.max(width_of(text, LARGE) / 2.0);
            canvas.write_centred(
                text,
                (middle_of(line), middle),
                height,
                &large.transform(FontTransform::Rotate270),
            )?;
        }
        for (line, text) in self.x_label.iter().enumerate() {
            canvas.write_centred(text, ((left + width - GAP) / 2.0, bottom + middle_of(line)), width - 60.0, &large)?;
        }
        for (at, (caption, lines)) in self.plotted.panels.iter().enumerate() {
            let (row, column) = (at / self.grid.1, at % self.grid.1);
            let corner = (left + column as f64 * (self.chart.0 + GAP), self.top + row as f64 * self.row_height());
            canvas.write_centred(
                caption,
                (corner.0 + self.chart.0 / 2.0, corner.1 + 12.0),
                self.chart.0 + GAP - 4.0,
                &large,
            )?;
            self.draw_panel(canvas, (corner.0, corner.1 + caption_height(self.plotted)), column == 0, lines)?;
        }
        Ok(())
    }

    /// `corner` is the top left of the chart. Only the first of a row has labels at its left.
    fn draw_panel(&self, canvas: &Canvas, corner: Point, is_first: bool, lines: &[Line]) -> Drawn {
        let (width, height) = self.size();
        let (right, below) = (width - corner.0 - self.chart.0, corner.1 + self.chart.1);
        let margins = [corner.1, right, height - below - self.labels[1], corner.0 - self.labels[0]];
        let mut chart = canvas.frame(&self.x.axis, &self.y.axis, self.labels, margins)?;
        let are_upright = self.labels[1] > 24.0;
        let x = if are_upright { self.x.axis.unlabelled() } else { self.x.axis.clone() };
        canvas.mesh(&mut chart, &x, &if is_first { self.y.axis.clone() } else { self.y.axis.unlabelled() })?;
        for (at, name) in self.x.axis.ticks.iter().filter(|_| are_upright) {
            let middle = f64::from(chart.backend_coord(&(*at, 0.0)).0) / f64::from(canvas.px(1.0));
            let font = canvas.font(SMALL, INK).transform(FontTransform::Rotate270);
            canvas.write_ending(name, (middle, below + 7.0), self.labels[1] - 10.0, &font)?;
        }
        (0..lines.len()).for_each(|at| self.draw_line(canvas, &chart, lines, at));
        Ok(())
    }

    /// Draws the line that is `at` this place among those of its panel.
    fn draw_line(&self, canvas: &Canvas, chart: &Chart<'_>, lines: &[Line], at: usize) {
        let Line { style, points } = &lines[at];
        // The series that share a category stand side by side in it.
        let has = |line: &Line, category: f64| line.points.iter().any(|(x, _)| x.round() == category);
        let categories = self.plotted.categories.iter().flatten().zip((0..).map(f64::from));
        let turns = |(_, category)| {
            [&lines[..at], lines].map(|lines| lines.iter().filter(|line| has(line, category)).count() as f64)
        };
        let turns: Vec<_> = categories.map(turns).collect();
        let across = |x: f64| match turns.get(x.round() as usize) {
            Some([before, all]) => x.round() + 0.8 / all * (before + 0.5 - all / 2.0 + 1.6 * (x - x.round())),
            None => self.x.place(x),
        };
        let placed: Vec<_> = points.iter().map(|&(x, y)| (across(x), self.y.place(y))).collect();
        // Each series has its own row in a band, or its markers would hide those of the others.
        let level = |band: usize| {
            let series = series_with(lines, IN_BAND[band]);
            let row = series.iter().position(|other| other == style).filter(|_| has_lines(self.plotted));
            let share = row.map_or(0.5, |row| (row as f64 + 0.5) / series.len() as f64);
            self.bands[band].start + share * (self.bands[band].end - self.bands[band].start)
        };
        let levels = [0, 1].map(level);
        let in_band = |&(x, y): &Point| (x, levels[usize::from(y.is_nan())]);
        let (finite, unanswered): (Vec<_>, Vec<_>) = placed.iter().partition(|(_, y)| y.is_finite());
        let unanswered: Vec<_> = unanswered.iter().map(in_band).collect();
        match self.plotted.statistic {
            Statistic::Points => return canvas.scatter(chart, *style, &[finite, unanswered].concat()),
            _ if has_lines(self.plotted) => canvas.curve(chart, *style, &placed),
            _ => canvas.markers(chart, *style, 4.2, &finite),
        }
        canvas.markers(chart, *style, 3.8, &unanswered);
    }
}

/// The series that have a point of some kind. A series has a line for each suite, and is still listed once.
fn series_with(lines: &[Line], is_of_kind: fn(f64) -> bool) -> Vec<Style> {
    let lines = lines.iter().filter(|line| line.points.iter().any(|&(_, y)| is_of_kind(y)));
    grouped(lines, |line| line.style.0).into_iter().map(|(style, _)| Style(style)).collect()
}

fn has_lines(plotted: &Plotted) -> bool {
    plotted.categories.is_none() && plotted.statistic != Statistic::Points
}

fn caption_height(plotted: &Plotted) -> f64 {
    if plotted.panels.iter().all(|(caption, _)| caption.is_empty()) { 8.0 } else { 25.0 }
}

/// With as many ticks as have room for their labels in a chart that is this `wide`.
fn x_scale(plotted: &Plotted, order: &FigureOrder, xs: &[f64], wide: f64) -> Result<Scaled, String> {
    // A count of clues from 1 to 81 is no reason for a log scale.
    let is_even = plotted.x.unit() == Unit::Plain
        && ["clues", "side", "puzzle", "run", "repeat"].contains(&plotted.x.name.as_str());
    let scale = order.x_scale.or(is_even.then_some(Scale::Linear));
    let mut ticks = 10;
    loop {
        let x = Scaled::fitted(xs, plotted.x.unit(), scale, ticks)?;
        let each = room_for(x.axis.ticks.iter().map(|(_, label)| label.as_str()), SMALL) + 16.0;
        if ticks == 2 || each * x.axis.ticks.len() as f64 <= wide {
            return Ok(x);
        }
        ticks -= 1;
    }
}

/// The legend has as many columns as fit the `width`, and is centred below `top`.
fn legend_places(plotted: &Plotted, width: f64, top: f64) -> Vec<Point> {
    // Without lines, only the right end of a key is drawn.
    let unused = if has_lines(plotted) { 0.0 } else { KEY_LENGTH - 12.0 };
    let entries: Vec<_> =
        plotted.legend.iter().map(|(name, _)| KEY_LENGTH - unused + 6.0 + width_of(name, SMALL) + GAP).collect();
    let widths = |columns: usize| -> Vec<f64> {
        (0..columns).map(|column| entries.iter().skip(column).step_by(columns).copied().fold(0.0, f64::max)).collect()
    };
    let widths = (2..=entries.len())
        .rev()
        .map(widths)
        .find(|widths| widths.iter().sum::<f64>() <= width + GAP - 6.0)
        .unwrap_or(widths(1));
    let start = ((width + GAP - widths.iter().sum::<f64>()) / 2.0).max(2.0) - unused;
    let place = |at: usize| {
        (start + widths[..at % widths.len()].iter().sum::<f64>(), top + LINE * ((at / widths.len()) as f64 + 0.5))
    };
    (0..entries.len()).map(place).collect()
}
