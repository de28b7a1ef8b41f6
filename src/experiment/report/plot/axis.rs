//! An axis with its ticks and their labels spelled out.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;

use crate::util::text::{brief_time, printable, thousands};

/// Always linear. For a log scale, the caller gives logarithms as positions.
#[derive(Clone)]
pub(super) struct Axis {
    pub title: &'static str,
    pub range: Range<f64>,
    /// Each with its position and its label.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Whole numbers from `least` to `most`, with about `ticks` round ones marked.
    pub fn counts(title: &'static str, least: usize, most: usize, ticks: usize) -> Self {
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let step = steps.find(|step| (most - least) / step <= ticks).unwrap_or(1);
        let ticks = (least.next_multiple_of(step)..=most).step_by(step).map(|at| (at as f64, at.to_string())).collect();
        let margin = ((most - least) as f64 / 60.0).max(0.6);
        Self { title, range: least as f64 - margin..most as f64 + margin, ticks }
    }

    /// Positions are the logarithms of seconds. Each power of ten up to `last_tick` is marked, and on a short axis its
    /// multiples by 2 and 5 as well.
    pub fn log_time(range: Range<f64>, last_tick: f64) -> Self {
        let digits: &[f64] = if last_tick - range.start < 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers = range.start.floor() as i32..=last_tick.floor() as i32;
        let ticks = powers.flat_map(|power| {
            digits.iter().map(move |digit| (f64::from(power) + digit.log10(), digit * 10f64.powi(power)))
        });
        let ticks = ticks.filter(|(at, _)| (range.start..=last_tick).contains(at));
        let ticks = ticks.map(|(at, seconds)| (at, brief_time(seconds))).collect();
        Self { title: "time (log scale)", range, ticks }
    }

    /// Positions are logarithms.
    pub fn powers_of_ten(title: &'static str, range: Range<f64>) -> Self {
        let label =
            |power: i32| if power < 0 { 10f64.powi(power).to_string() } else { thousands(10f64.powi(power) as u64) };
        let ticks = (range.start.ceil() as i32..=range.end.floor() as i32).map(|power| (power.into(), label(power)));
        Self { title, ticks: ticks.collect(), range }.with_at_most(8)
    }

    /// Wide enough for `values`, with round numbers marked.
    pub fn numbers(title: &'static str, values: impl Iterator<Item = f64> + Clone) -> Self {
        let least = values.clone().reduce(f64::min).unwrap_or(0.0);
        let most = values.reduce(f64::max).unwrap_or(0.0);
        let margin = if most > least { 0.07 * (most - least) } else { 1.0 };
        let range = least - margin..most + margin;
        let label = |at: f64| (at, ((at * 1e6).round() / 1e6).to_string());
        Self { title, ticks: RangedCoordf64::from(range.clone()).key_points(7).into_iter().map(label).collect(), range }
    }

    /// Name `i` is at position `i`.
    pub fn columns(title: &'static str, names: impl IntoIterator<Item = String>) -> Self {
        let short = |name: String| printable(&name).chars().take(24).collect();
        let ticks: Vec<_> = (0..).map(f64::from).zip(names.into_iter().map(short)).collect();
        Self { title, range: -0.5..ticks.len() as f64 - 0.5, ticks }
    }

    pub fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// With its ticks, and no words at them.
    pub fn unlabelled(&self) -> Self {
        Self { ticks: self.ticks.iter().map(|&(at, _)| (at, String::new())).collect(), ..self.clone() }
    }

    /// With fewer ticks, for a narrow chart.
    pub fn with_at_most(self, ticks: usize) -> Self {
        let step = self.ticks.len().div_ceil(ticks).max(1);
        Self { ticks: self.ticks.into_iter().step_by(step).collect(), ..self }
    }

    /// Percentages, at positions from 0 to 1.
    pub fn shares(title: &'static str) -> Self {
        let ticks = (0..=100).step_by(20).map(|percent| (f64::from(percent) / 100.0, format!("{percent}%"))).collect();
        Self { title, range: -0.02..1.02, ticks }
    }

    /// A row for each name, the first at the top: row `i` is at position `-i`.
    pub fn rows(names: impl IntoIterator<Item = String>) -> Self {
        let ticks: Vec<_> = names.into_iter().enumerate().map(|(row, name)| (-(row as f64), name)).collect();
        Self { title: "", range: 0.5 - ticks.len() as f64..0.5, ticks }
    }

    pub fn label(&self, at: f64) -> String {
        self.ticks.iter().find(|(tick, _)| *tick == at).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, at: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (at - self.range.start) / (self.range.end - self.range.start);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.iter().map(|&(at, _)| at).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}
