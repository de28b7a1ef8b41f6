//! Each of our grades against a suite's own.

use super::axis::Axis;
use super::canvas::{Canvas, Drawn, Figure};
use super::styles::Style;
use super::times::{jitter, jitter_across};
use crate::cp::Scheme;
use crate::experiment::Record;
use crate::experiment::query::runs::grouped;
use crate::experiment::query::statistics::Sample;
use crate::experiment::report::tables::{GRADES, correlation};
use crate::util::sorting;
use crate::util::text::thousands;

/// More groups than this are a measure, and not a few grades.
const MOST_GRADES: usize = 6;
/// The style of the medians.
const BLACK: Style = Style(5);

/// The puzzles of one suite, each with the place of its group.
pub(super) struct Correlations<'a>(pub &'a [(f64, &'a Record)]);

impl Figure for Correlations<'_> {
    fn height(&self) -> u32 {
        760
    }

    fn explanation(&self) -> String {
        "Each dot is a puzzle, placed across by the suite's own grade or measure. Any stars are medians.".to_owned()
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let mut grades = grouped(self.0, |(place, _)| place.to_bits());
        sorting::sort_by(&mut grades, |a, b| a.1[0].0.total_cmp(&b.1[0].0));
        let are_few = grades.len() <= MOST_GRADES;
        let x = if are_few {
            Axis::columns("", grades.iter().map(|(_, runs)| runs[0].1.group.chars().take(12).collect()))
        } else {
            Axis::numbers("the suite's own measure", self.0.iter().map(|&(place, _)| place))
        };
        for ((style, metric), tile) in (0..).map(Style).zip(GRADES).zip(canvas.panels(GRADES.len())) {
            let mut values: Vec<_> = self.0.iter().filter_map(|(_, run)| run.exact_metric(metric)).collect();
            sorting::sort_by(&mut values, f64::total_cmp);
            values.dedup();
            // Schemes have names, not a scale, so those that occur are evenly spaced.
            let is_scheme = metric == "scheme";
            let height =
                |value: f64| if is_scheme { values.partition_point(|&less| less < value) as f64 } else { value };
            let y = if is_scheme {
                Axis::columns("", values.iter().copied().map(scheme_name))
            } else if metric == "level" {
                Axis::counts("", 1, 5, 5)
            } else {
                Axis::numbers("", values.iter().copied())
            };
            let remark = correlation(self.0, metric).map_or("no rank correlation".to_owned(), |(strength, pairs)| {
                format!("rank correlation {strength:.2}; n = {}", thousands(pairs as u64))
            });
            let plot = tile.captioned(if is_scheme { "weakest scheme" } else { metric }, &remark)?;
            let mut chart = plot.chart(&x, &y, 90.0)?;
            // Whole numbers are spread out, or their dots would hide each other.
            let spread = if is_scheme || metric == "level" { 0.35 } else { 0.0 };
            let (mut dots, mut medians) = (Vec::new(), Vec::new());
            for (column, (_, runs)) in (0..).map(f64::from).zip(&grades) {
                let mut heights = Vec::new();
                for &&(place, run) in runs {
                    let Some(up) = run.exact_metric(metric).map(height) else { continue };
                    let across = if are_few { column + 0.6 * jitter(run) } else { place };
                    dots.push((across, up + spread * jitter_across(run)));
                    heights.push(up);
                }
                if are_few {
                    medians.extend(Sample::new(heights).map(|heights| (column, heights.quantile(0.5))));
                }
            }
            plot.dots(&mut chart, style, dots)?;
            plot.markers(&chart, BLACK, 4.5, &medians);
        }
        Ok(())
    }
}

/// The scheme that the metric `scheme` stands for. They count from 1.
fn scheme_name(place: f64) -> String {
    let scheme = Scheme::ladder().nth((place as usize).wrapping_sub(1));
    scheme.map_or("none".to_owned(), |scheme| scheme.to_string())
}
