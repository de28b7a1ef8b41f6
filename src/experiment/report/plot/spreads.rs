//! The spread of some measures in each suite and grade.

use super::axis::Axis;
use super::canvas::{Canvas, Drawn, Figure, INK, WIDTH, room_for};
use super::markers::legend_width;
use super::row_name;
use super::styles::Style;
use super::times::{jitter, jitter_across};
use crate::experiment::query::runs::{Part, grouped};
use crate::experiment::query::statistics::Sample;
use crate::experiment::{Outcome, Record};
use crate::util::text::thousands;

/// A figure's file name, its title, its axis, and its metrics with their meanings.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub name: &'static str,
    pub title: &'static str,
    axis: &'static str,
    measures: &'static [(&'static str, &'static str)],
}

pub(super) const SPARE_CLUES: Subject = Subject {
    name: "spare-clues",
    title: "The clues that each puzzle can lose",
    axis: "spare clues",
    measures: &[
        ("singly", "can each go alone"),
        ("greedy", "go in one random pass"),
        ("exact", "can go together, at most"),
    ],
};
pub(super) const GRADES: Subject = Subject {
    name: "grades",
    title: "The rating and the level of each puzzle",
    axis: "rating or level",
    measures: &[("rating", "Sudoku Explainer's scale"), ("level", "from 1 to 5")],
};
pub(super) const GIVENS: Subject = Subject {
    name: "givens",
    title: "The givens of each puzzle",
    axis: "givens",
    measures: &[("givens", "left by digging")],
};
pub(super) const FINDS: Subject = Subject {
    name: "finds",
    title: "The puzzles with few clues in each solution",
    axis: "minimal puzzles",
    measures: &[("found", "by a whole scan")],
};

pub(super) struct Spreads<'a> {
    /// Each row's name, with its puzzles that were measured to the end.
    rows: Vec<(String, Vec<&'a Record>)>,
    subject: Subject,
}

impl<'a> Spreads<'a> {
    pub fn new(subject: Subject, parts: &[Part<'a>], names_configs: bool) -> Self {
        let mut rows = Vec::new();
        for part in parts {
            for (config, mut runs) in grouped(part.runs.iter().copied(), |run| run.config.as_str()) {
                runs.retain(|run| run.outcome == Outcome::Unique);
                let (first, _) = subject.measures[0];
                let size = match runs.iter().filter(|run| run.exact_metric(first).is_some()).count() {
                    drawn if drawn == runs.len() => thousands(drawn as u64),
                    drawn => format!("{}; {first} of {}", thousands(runs.len() as u64), thousands(drawn as u64)),
                };
                let config = if names_configs { format!(", {config}") } else { String::new() };
                rows.push((format!("{}{config} (n = {size})", row_name(part)), runs));
            }
        }
        Self { rows, subject }
    }

    /// The values of one measure, in all the rows.
    fn values(&self, measure: &str) -> impl Iterator<Item = f64> {
        self.rows.iter().flat_map(|(_, runs)| runs).filter_map(move |run| run.exact_metric(measure))
    }
}

impl Figure for Spreads<'_> {
    fn height(&self) -> u32 {
        (60 + 58 * self.rows.len() as u32).clamp(180, 4000)
    }

    fn explanation(&self) -> String {
        "Each dot is a puzzle, and each large marker is a mean.".to_owned()
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let (plot, legend) = canvas.split_at_x(f64::from(WIDTH) - legend_width([]));
        let names_width = room_for(self.rows.iter().map(|(name, _)| name.as_str()), 14.0) + 14.0;
        let names = self.rows.iter().map(|(name, _)| plot.fitted(name, names_width - 12.0, &plot.font(14.0, INK)));
        let all = || self.subject.measures.iter().flat_map(|(measure, _)| self.values(measure));
        let most = all().fold(1.0, f64::max).ceil();
        let x = Axis::counts(self.subject.axis, all().fold(most, f64::min) as usize, most as usize, 10);
        let mut chart = plot.chart(&x, &Axis::rows(names), names_width)?;
        let measures = self.subject.measures.iter().copied().enumerate();
        let measures: Vec<_> = measures.filter(|(_, (name, _))| self.values(name).next().is_some()).collect();
        for (row, (_, runs)) in self.rows.iter().enumerate() {
            for &(index, (measure, _)) in &measures {
                // The measures of a row lie in strips, one under another.
                let level = 0.26 * ((self.subject.measures.len() - 1) as f64 / 2.0 - index as f64) - row as f64;
                let point = |run: &&Record| {
                    // Whole numbers are spread out, or their dots would hide each other.
                    let aside = if measure == "rating" { 0.0 } else { 0.5 * jitter(run) };
                    Some((run.exact_metric(measure)? + aside, level + 0.16 * jitter_across(run)))
                };
                plot.dots(&mut chart, Style(index), runs.iter().filter_map(point))?;
                let mean =
                    Sample::new(runs.iter().filter_map(|run| run.exact_metric(measure))).map(|counts| counts.mean());
                plot.markers_over_dots(&chart, Style(index), 5.5, mean.map(|mean| (mean, level)).as_slice());
            }
        }
        let entries = measures.into_iter().map(|(index, (name, meaning))| (Style(index), name, meaning.to_owned()));
        legend.legend(&Vec::from_iter(entries), false)
    }
}
