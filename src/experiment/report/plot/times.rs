//! The times of each backend, placed on a logarithmic axis.

use std::collections::BTreeSet;

use super::axis::Axis;
use super::canvas::{Canvas, Chart};
use super::styles::{Style, Styles};
use crate::experiment::query::runs::{sample_of_times, time};
use crate::experiment::{Outcome, Record};
use crate::util::sorting;
use crate::util::text::{counted, thousands};

/// Below the resolution of any clock. Zero has no logarithm.
pub(super) const SHORTEST: f64 = 1e-8;

/// The runs of one configuration.
pub(super) struct Series<'a> {
    pub name: &'a str,
    pub style: Style,
    /// One for each puzzle that was not refused, by rising position.
    pub runs: Vec<&'a Record>,
}

impl Series<'_> {
    pub fn timed_out(&self) -> impl Iterator<Item = &Record> {
        self.runs.iter().copied().filter(|run| run.outcome == Outcome::Timeout)
    }

    /// The runs that gave up or failed before the limit.
    pub fn abandoned(&self) -> impl Iterator<Item = &Record> {
        self.runs.iter().copied().filter(|run| time(run).is_nan())
    }

    pub fn answered(&self) -> impl Iterator<Item = &Record> {
        self.runs.iter().copied().filter(|run| run.outcome.is_answer())
    }

    /// The size of the sample, and how much of it is missing.
    pub fn remark(&self) -> String {
        if self.runs.is_empty() {
            return "unsupported".to_owned();
        }
        let gave_up = self.abandoned().filter(|run| run.outcome == Outcome::GaveUp).count();
        let timeouts = Some(self.timed_out().count()).filter(|&count| count > 0).map(|count| counted(count, "timeout"));
        let others = [(gave_up, "gave up"), (self.abandoned().count() - gave_up, "failed")].into_iter();
        let others =
            others.filter(|&(count, _)| count > 0).map(|(count, words)| format!("{} {words}", thousands(count as u64)));
        let size = format!("n = {}", thousands(self.runs.len() as u64));
        [size].into_iter().chain(timeouts).chain(others).collect::<Vec<_>>().join(", ")
    }
}

/// A series for each configuration, and the axes that they share. A time's *place* is its logarithm.
pub(super) struct Times<'a> {
    pub series: Vec<Series<'a>>,
    /// What the runs are spread along, and where each lies on it.
    pub across: Axis,
    position: Box<dyn Fn(&Record) -> usize + Sync + 'a>,
    /// Whether the positions suit a curve through them.
    pub is_curve: bool,
    /// The place of the shortest time.
    fastest: f64,
    /// The place at which the axis ends.
    pub top: f64,
    /// Whether the top is the time limit. The axis ends sooner if no run came near that.
    shows_limit: bool,
}

impl<'a> Times<'a> {
    /// Along the number of clues. `runs` is not empty.
    pub fn new(styles: &Styles<'a>, runs: &[&'a Record]) -> Self {
        let clues: BTreeSet<_> = runs.iter().map(|run| run.clues).collect();
        let axis = Axis::counts("clues", *clues.first().unwrap_or(&0), *clues.last().unwrap_or(&0), 12);
        Self::along(styles, runs, axis, clues.len() > 3, |run| run.clues)
    }

    /// Along any axis, on which each run has a `position`.
    pub fn along(
        styles: &Styles<'a>,
        runs: &[&'a Record],
        across: Axis,
        is_curve: bool,
        position: impl Fn(&Record) -> usize + Sync + 'a,
    ) -> Self {
        let series = |&(name, style): &(&'a str, Style)| {
            let taken = runs.iter().copied().filter(|run| run.config == name && run.outcome != Outcome::Unsupported);
            let mut runs: Vec<_> = taken.collect();
            sorting::sort_by_key(&mut runs, |run| position(run));
            Series { name, style, runs }
        };
        let limit = runs.iter().map(|run| run.limit).fold(SHORTEST, f64::max);
        let timed = || runs.iter().filter(|run| run.outcome != Outcome::Unsupported);
        let fastest = timed().map(|run| run.seconds).fold(limit / 10.0, f64::min).max(SHORTEST);
        // A shorter axis than a factor of ten would make noise look like a difference.
        let slowest = timed().map(|run| run.seconds).fold(10.0 * fastest, f64::max);
        let shows_limit = slowest > limit / 10.0 || timed().any(|run| run.outcome == Outcome::Timeout);
        Self {
            series: styles.0.iter().map(series).collect(),
            across,
            position: Box::new(position),
            is_curve,
            fastest: fastest.log10(),
            top: if shows_limit { limit } else { 1.5 * slowest }.log10(),
            shows_limit,
        }
    }

    /// The place of the time limit, if the axis reaches it.
    pub fn limit(&self) -> Option<f64> {
        self.shows_limit.then_some(self.top)
    }

    /// Draws the time limit across a chart that has time upwards.
    pub fn draw_limit(&self, plot: &Canvas, chart: &Chart<'_>, across: &Axis) {
        if let Some(limit) = self.limit() {
            plot.guide(chart, [(across.range.start, limit), (across.range.end, limit)]);
        }
    }

    pub fn has_timeouts(&self) -> bool {
        self.series.iter().any(|series| series.timed_out().next().is_some())
    }

    /// An explanation, with a sentence more for each mark of a missing answer that the figure has.
    pub fn with_key(&self, explanation: &str) -> String {
        let marks = [
            (self.shows_limit, "The time limit is dashed."),
            (self.has_timeouts(), "× past it is a timeout."),
            (
                self.series.iter().any(|series| series.abandoned().next().is_some()),
                "+ is a run that gave up or failed.",
            ),
        ];
        let present = marks.into_iter().filter_map(|(is_there, sentence)| is_there.then_some(sentence));
        [explanation].into_iter().chain(present).collect::<Vec<_>>().join(" ")
    }

    pub fn style(&self, config: &str) -> Style {
        self.series.iter().find(|series| series.name == config).map_or(Style(0), |series| series.style)
    }

    /// The axis across, with about so many ticks if it is of numbers.
    pub fn across_with(&self, ticks: usize) -> Axis {
        let positions = || self.series.iter().flat_map(|series| &series.runs).map(|run| (self.position)(run));
        let ends = positions().min().zip(positions().max()).filter(|_| !self.across.title.is_empty());
        ends.map_or_else(|| self.across.clone(), |(least, most)| Axis::counts(self.across.title, least, most, ticks))
    }

    /// With the same time axis as `all`, so that the two can stand side by side.
    pub fn on_scale_of(self, all: &Self) -> Self {
        Self { fastest: all.fastest, top: all.top, shows_limit: all.shows_limit, ..self }
    }

    pub fn position(&self, run: &Record) -> f64 {
        (self.position)(run) as f64
    }

    /// A series' runs at each position.
    pub fn alike<'b>(&'b self, series: &'b Series<'a>) -> impl Iterator<Item = (f64, &'b [&'a Record])> {
        series.runs.chunk_by(|a, b| self.position(a) == self.position(b)).map(|runs| (self.position(runs[0]), runs))
    }

    /// Where a time is drawn. A timeout is drawn at the limit, and the NaN of a run that gave up stays NaN.
    pub fn place(&self, seconds: f64) -> f64 {
        seconds.clamp(SHORTEST, f64::INFINITY).log10().clamp(f64::NEG_INFINITY, self.top)
    }

    /// The place of a quantile of the runs' times, or NaN if it falls among those that gave up.
    pub fn quantile(&self, runs: &[&Record], share: f64) -> f64 {
        sample_of_times(runs).map_or(f64::NAN, |times| self.place(times.quantile(share)))
    }

    /// The places of the lower quartile, the median and the upper quartile, if all three have one.
    pub fn quartiles(&self, runs: &[&Record]) -> Option<[f64; 3]> {
        Some([0.25, 0.5, 0.75].map(|share| self.quantile(runs, share))).filter(|[.., upper]| !upper.is_nan())
    }

    /// The place of a marker for timeouts, `steps` out from the limit.
    pub fn beyond_limit(&self, steps: f64) -> f64 {
        self.top + steps * (self.top - self.fastest) / 50.0
    }

    /// With room for `steps` of [`Self::beyond_limit`].
    pub fn time_axis(&self, steps: f64) -> Axis {
        Axis::log_time(self.fastest - 0.15..self.beyond_limit(steps), self.top)
    }
}

/// A fixed offset within ±1/2 for each puzzle, so that equal points do not hide each other.
/// Multiples of the golden ratio spread evenly, with no random generator.
pub(super) fn jitter(run: &Record) -> f64 {
    (run.puzzle as f64 * 0.618_033_988_749_895).fract() - 0.5
}

/// As [`jitter`], for the other direction.
pub(super) fn jitter_across(run: &Record) -> f64 {
    (run.puzzle as f64 * std::f64::consts::SQRT_2).fract() - 0.5
}
