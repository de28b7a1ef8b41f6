//! All configurations on the same puzzles: the cactus plot and the performance profile.

use plotters::style::RGBColor;

use super::axis::Axis;
use super::canvas::{Canvas, Drawn, Figure, WIDTH};
use super::markers::legend_width;
use super::times::{SHORTEST, Times};
use crate::experiment::query::runs::time;
use crate::experiment::report::contest::Contest;
use crate::util::sorting;
use crate::util::text::thousands;

/// More would not show, and would only swell an SVG.
const MOST_POINTS: usize = 400;
/// Pale, so that the curve that it follows shows on top of it.
const VIRTUAL_BEST: RGBColor = RGBColor(0xC4, 0xC4, 0xC4);

fn sorted_finite(numbers: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut numbers: Vec<_> = numbers.filter(|number| number.is_finite()).collect();
    sorting::sort_by(&mut numbers, f64::total_cmp);
    numbers
}

/// Evenly spaced items, with the last.
fn thinned<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    items.iter().step_by(items.len().div_ceil(most).max(1)).chain(items.last()).copied().collect()
}

/// Each configuration's times in rising order, against the number of puzzles answered.
pub(super) struct Cactus<'a> {
    pub contest: &'a Contest<'a>,
    pub times: &'a Times<'a>,
}

impl Figure for Cactus<'_> {
    fn height(&self) -> u32 {
        540
    }

    fn explanation(&self) -> String {
        "Each line shows how many puzzles are answered within a time, so lower is better. The thick grey line is the best on each puzzle.".to_owned()
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let Self { contest, times } = self;
        let (plot, legend) = canvas.split_at_x(f64::from(WIDTH) - legend_width(contest.configs.iter().copied()));
        let x = Axis::counts("puzzles answered", 0, contest.puzzles(), 8);
        let chart = plot.chart(&x, &times.time_axis(1.0), 76.0)?;
        times.draw_limit(&plot, &chart, &x);
        let points = |seconds: Vec<f64>| {
            (1..).map(f64::from).zip(seconds.into_iter().map(|seconds| times.place(seconds))).collect::<Vec<_>>()
        };
        let virtual_best = points(sorted_finite(contest.best(time).into_iter()));
        plot.line(&chart, VIRTUAL_BEST, 6.0, &thinned(&virtual_best, MOST_POINTS));
        let mut entries = Vec::new();
        for (&name, runs) in contest.configs.iter().zip(&contest.runs) {
            let points = points(sorted_finite(runs.iter().map(|run| time(run))));
            plot.curve(&chart, times.style(name), &thinned(&points, MOST_POINTS));
            entries.push((times.style(name), name, format!("{} answered", thousands(points.len() as u64))));
        }
        legend.legend(&entries, true)
    }
}

/// Dolan and Moré, "Benchmarking optimization software with performance profiles" (2002).
pub(super) struct Profile<'a> {
    pub contest: &'a Contest<'a>,
    pub times: &'a Times<'a>,
}

impl Figure for Profile<'_> {
    fn height(&self) -> u32 {
        540
    }

    fn explanation(&self) -> String {
        "Each line shows the share of puzzles answered within a factor of the best backend's time, so higher is better."
            .to_owned()
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let Self { contest, times } = self;
        let (plot, legend) = canvas.split_at_x(f64::from(WIDTH) - legend_width(contest.configs.iter().copied()));
        let best = contest.best(time);
        let factor = |(run, best): (&&_, &f64)| (time(run).clamp(SHORTEST, f64::INFINITY) / best.max(SHORTEST)).log10();
        let factors: Vec<_> =
            contest.runs.iter().map(|runs| sorted_finite(runs.iter().zip(&best).map(factor))).collect();
        let most = factors.iter().filter_map(|factors| factors.last().copied()).fold(1.0, f64::max) * 1.03;
        let x = Axis::powers_of_ten("factor of the best time (log scale)", -0.01 * most..most);
        let chart = plot.chart(&x, &Axis::shares("puzzles"), 70.0)?;
        let mut entries = Vec::new();
        for (&name, factors) in contest.configs.iter().zip(&factors) {
            let within = |at: f64| (at, factors.partition_point(|&factor| factor <= at) as f64 / best.len() as f64);
            let points: Vec<_> =
                (0..=MOST_POINTS).map(|step| within(most * step as f64 / MOST_POINTS as f64)).collect();
            plot.curve(&chart, times.style(name), &points);
            let wins = factors.partition_point(|&factor| factor <= 0.0);
            entries.push((times.style(name), name, format!("fastest on {}", thousands(wins as u64))));
        }
        legend.legend(&entries, true)
    }
}
