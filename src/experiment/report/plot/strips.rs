//! The spread of each backend's times, whatever the number of clues.

use plotters::prelude::*;

use super::axis::Axis;
use super::canvas::{Canvas, Drawn, FAINT_INK, Figure, INK, WIDTH, room_for};
use super::times::{Times, jitter};
use crate::experiment::Record;
use crate::experiment::query::runs::sample_of_times;
use crate::util::text::brief_time;

const ROW_HEIGHT: f64 = 60.0;
const REMARKS_WIDTH: f64 = 220.0;

pub(super) struct Strips<'a>(pub &'a Times<'a>);

impl Figure for Strips<'_> {
    fn height(&self) -> u32 {
        56 + self.0.series.len() as u32 * ROW_HEIGHT as u32
    }

    fn explanation(&self) -> String {
        self.0.with_key("Each dot is a puzzle, and the box has the quartiles.")
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let times = self.0;
        let (plot, remarks) = canvas.split_at_x(f64::from(WIDTH) - REMARKS_WIDTH);
        let names_width = room_for(times.series.iter().map(|series| series.name), 14.0) + 14.0;
        let names =
            times.series.iter().map(|series| plot.fitted(series.name, names_width - 12.0, &plot.font(14.0, INK)));
        let (x, y) = (times.time_axis(2.0), Axis::rows(names));
        let mut chart = plot.chart(&x, &y, names_width)?;
        times.limit().into_iter().for_each(|limit| plot.guide(&chart, [(limit, y.range.start), (limit, y.range.end)]));
        for (index, series) in times.series.iter().enumerate() {
            // The row's position on the chart, and its middle in units from the top.
            let row = -(index as f64);
            let middle = 6.0 + ROW_HEIGHT * (index as f64 + 0.5);
            let across = |run: &Record| row + 0.5 * jitter(run);
            let at_its_time = |run: &Record| (times.place(run.seconds), across(run));
            plot.dots(&mut chart, series.style, series.answered().map(at_its_time))?;
            plot.pluses(&chart, series.style, series.abandoned().map(at_its_time));
            plot.crosses(&chart, series.style, series.timed_out().map(|run| (times.beyond_limit(1.0), across(run))));
            if let Some([low, median, high]) = times.quartiles(&series.runs) {
                let half = |end| Rectangle::new([(median, row - 0.36), (end, row + 0.36)], plot.stroke(INK, 1.0));
                chart.draw_series([low, high].map(half))?;
            }
            if let Some(sample) = sample_of_times(&series.runs) {
                let text = format!("median: {}", brief_time(sample.quantile(0.5)));
                remarks.write(&text, (0.0, middle - 8.0), REMARKS_WIDTH, &remarks.font(15.0, INK))?;
            }
            remarks.write(&series.remark(), (0.0, middle + 9.0), REMARKS_WIDTH, &remarks.font(13.0, FAINT_INK))?;
        }
        Ok(())
    }
}
