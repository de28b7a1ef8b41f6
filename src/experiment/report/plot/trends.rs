//! Time against clues, size or grade: all backends in one chart, and a panel for each.

use plotters::prelude::*;

use super::axis::Axis;
use super::canvas::{Canvas, Chart, Drawn, Figure, INK, WIDTH, panels_height};
use super::markers::{Point, legend_width};
use super::times::{Series, Times, jitter};
use crate::experiment::Record;

/// A quantile of a series' times, at each position along the axis.
fn trend(times: &Times<'_>, series: &Series<'_>, share: f64) -> Vec<Point> {
    times.alike(series).map(|(at, runs)| (at, times.quantile(runs, share))).collect()
}

/// Every configuration in one chart. Puzzles of different kinds get charts side by side, so that no line joins them.
pub(super) struct Overlay<'a> {
    /// Each with its caption. They share a time axis.
    pub kinds: &'a [(String, Times<'a>)],
    /// All their runs together, for the legend.
    pub all: &'a Times<'a>,
}

impl Overlay<'_> {
    /// A curve of medians hides the hard cases, so it has one of the slowest times below it.
    fn has_curves(&self) -> bool {
        self.kinds.iter().any(|(_, times)| times.is_curve)
    }
}

impl Figure for Overlay<'_> {
    fn height(&self) -> u32 {
        if self.has_curves() { 800 } else { 540 }
    }

    fn explanation(&self) -> String {
        let key = self.all.with_key("Each median has the middle half of the times shaded around it.");
        if self.all.has_timeouts() { key + " A marker that lies on the limit stands for a longer time." } else { key }
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let all = self.all;
        let entries: Vec<_> = all.series.iter().map(|series| (series.style, series.name, series.remark())).collect();
        let (plots, legend) = canvas.split_at_x(
            f64::from(WIDTH) - legend_width(entries.iter().flat_map(|(_, name, remark)| [name, remark.as_str()])),
        );
        let with_timeouts: Vec<_> =
            all.series.iter().filter(|series| series.timed_out().next().is_some()).map(|series| series.style).collect();
        let y = all.time_axis(1.5 * with_timeouts.len() as f64 + 1.0);
        // The labels of the time axis stand once, to the left of all the charts.
        let (labels, plots) = plots.split_at_x(76.0);
        let rows: &[_] =
            if self.has_curves() { &["median time (log scale)", "slowest time (log scale)"] } else { &[y.title] };
        let tiles = plots.tiles((rows.len(), self.kinds.len()));
        for (row, (tiles, labels)) in tiles.chunks(self.kinds.len()).zip(labels.tiles((rows.len(), 1))).enumerate() {
            for ((caption, times), tile) in self.kinds.iter().zip(tiles) {
                let top = if caption.is_empty() { 6.0 } else { 28.0 };
                let middle = tile.size().0 / 2.0;
                tile.write_centred(caption, (middle, 14.0), 2.0 * middle - 20.0, &tile.font(16.0, INK))?;
                let x = times.across_with(middle as usize / 25);
                let plot = tile.split_at_y(top - 6.0).1;
                let mut chart = plot.chart(&x, &y.unlabelled().titled(""), 0.1)?;
                if std::ptr::eq(tile, &tiles[0]) {
                    write_time_axis(&labels, &chart, &y, rows[row])?;
                }
                times.draw_limit(&plot, &chart, &x);
                for (place, series) in times.series.iter().enumerate() {
                    let drawing = Drawing { plot: &plot, times, series, place };
                    if row == 0 {
                        drawing.middle(&mut chart)?
                    } else {
                        drawing.tail(&chart)
                    }
                    let level = with_timeouts.iter().position(|&style| style == series.style).unwrap_or(0);
                    drawing.unanswered(&chart, times.beyond_limit(1.5 * level as f64 + 1.2));
                }
            }
        }
        legend.legend(&entries, self.has_curves())
    }
}

/// Writes the labels and the title of a chart's time axis, in the strip at its left.
fn write_time_axis(strip: &Canvas, chart: &Chart<'_>, y: &Axis, title: &str) -> Drawn {
    let ((width, height), top) = (strip.size(), strip.area.get_base_pixel().1);
    for (at, label) in &y.ticks {
        let level = f64::from(chart.backend_coord(&(0.0, *at)).1 - top) / f64::from(strip.px(1.0));
        strip.write_ending(label, (width + 3.0, level), width, &strip.font(14.0, INK))?;
    }
    strip.write_centred(
        title,
        (14.0, height / 2.0 - 14.0),
        height,
        &strip.font(15.0, INK).transform(FontTransform::Rotate270),
    )
}

/// One series in one chart of an [`Overlay`].
struct Drawing<'a> {
    plot: &'a Canvas,
    times: &'a Times<'a>,
    series: &'a Series<'a>,
    /// Its place among the series.
    place: usize,
}

impl Drawing<'_> {
    /// Without curves the series stand side by side at each position, or they would cover each other.
    fn width(&self) -> f64 {
        if self.times.is_curve { 0.0 } else { 0.8 / self.times.series.len() as f64 }
    }

    /// A position, moved to this series' place there, and then by a `share` of its width.
    fn beside(&self, at: f64, share: f64) -> f64 {
        at + self.width() * (self.place as f64 + 0.5 - self.times.series.len() as f64 / 2.0 + share)
    }

    fn quantile(&self, chart: &Chart<'_>, share: f64) {
        let points = trend(self.times, self.series, share).into_iter().map(|(at, place)| (self.beside(at, 0.0), place));
        match self.times.is_curve {
            true => self.plot.curve(chart, self.series.style, &Vec::from_iter(points)),
            false => self.plot.markers_over_dots(
                chart,
                self.series.style,
                4.5,
                &Vec::from_iter(points.filter(|at| !at.1.is_nan())),
            ),
        }
    }

    fn middle(&self, chart: &mut Chart<'_>) -> Drawn {
        let Self { plot, times, series, .. } = self;
        let shade = series.style.colour().mix(if times.series.len() > 7 { 0.1 } else { 0.18 });
        let quartiles: Vec<_> = times.alike(series).map(|(at, runs)| Some((at, times.quartiles(runs)?))).collect();
        if times.is_curve {
            for part in quartiles.split(Option::is_none) {
                let lower = part.iter().flatten().map(|&(at, [low, ..])| (at, low));
                let upper = part.iter().flatten().rev().map(|&(at, [.., high])| (at, high));
                chart.draw_series([Polygon::new(lower.chain(upper).collect::<Vec<_>>(), shade)])?;
            }
        } else {
            let dot = |run| (self.beside(times.position(run), 0.5 * jitter(run)), times.place(run.seconds));
            plot.dots(chart, series.style, series.answered().map(dot))?;
            for (at, [low, median, high]) in quartiles.into_iter().flatten() {
                let [left, right] = [-0.45, 0.45].map(|share| self.beside(at, share));
                chart.draw_series([Rectangle::new([(left, low), (right, high)], shade.filled())])?;
                plot.line(chart, INK, 1.6, &[(left, median), (right, median)]);
            }
        }
        self.quantile(chart, 0.5);
        Ok(())
    }

    fn tail(&self, chart: &Chart<'_>) {
        self.quantile(chart, 1.0);
    }

    /// Timeouts are marked at this `level`, and other runs with no answer at the time when they ended.
    fn unanswered(&self, chart: &Chart<'_>, level: f64) {
        let Self { plot, times, series, .. } = self;
        let along = |run: &Record| self.beside(times.position(run), 0.0);
        plot.crosses(chart, series.style, series.timed_out().map(|run| (along(run), level)));
        plot.pluses(chart, series.style, series.abandoned().map(|run| (along(run), times.place(run.seconds))));
    }
}

/// A panel for each configuration, which shows every run.
pub(super) struct Panels<'a>(pub &'a Times<'a>);

impl Figure for Panels<'_> {
    fn height(&self) -> u32 {
        panels_height(self.0.series.len())
    }

    fn explanation(&self) -> String {
        self.0.with_key("Each dot is a puzzle, and the line is the median.")
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let times = self.0;
        let (x, y) = (times.across_with(5), times.time_axis(4.0).titled(""));
        for (series, tile) in times.series.iter().zip(canvas.panels(times.series.len())) {
            let plot = tile.captioned(series.name, &series.remark())?;
            let mut chart = plot.chart(&x, &y, 58.0)?;
            times.draw_limit(&plot, &chart, &x);
            let along = |run: &Record| times.position(run) + 0.8 * jitter(run);
            let at_its_time = |run: &Record| (along(run), times.place(run.seconds));
            plot.dots(&mut chart, series.style, series.answered().map(at_its_time))?;
            plot.pluses(&chart, series.style, series.abandoned().map(at_its_time));
            plot.crosses(&chart, series.style, series.timed_out().map(|run| (along(run), times.beyond_limit(2.0))));
            for medians in trend(times, series, 0.5).split(|(_, median)| median.is_nan()) {
                match *medians {
                    // A single median is drawn as a short level line.
                    [(at, median)] => plot.line(&chart, INK, 1.0, &[(at - 0.5, median), (at + 0.5, median)]),
                    _ => plot.line(&chart, INK, 1.0, medians),
                }
            }
        }
        Ok(())
    }
}
