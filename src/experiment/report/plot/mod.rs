//! The figures of an experiment: those that every report has, and those made to order.

mod axis;
mod canvas;
mod correlations;
mod markers;
mod ordered;
mod pairs;
mod profiles;
mod shares;
mod spreads;
mod strips;
mod styles;
mod surface;
mod throughput;
mod times;
mod trends;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::Picture;
use super::comparison::Comparison;
use super::contest::Contest;
use super::tables::{Throughput, ordered_groups};
use crate::experiment::output::write;
use crate::experiment::query::runs::{Part, configs, grouped, parts};
use crate::experiment::{ExperimentError, Record, Task};
use crate::io::drawing::{png, svg};
use crate::util::text::counted;
use axis::Axis;
use canvas::Figure;
pub(in crate::experiment) use ordered::{Ordered, is_of_plotted_numbers};
use styles::Styles;
use times::Times;

/// Panels for more would make a picture that no viewer opens.
const MOST_CONFIGS: usize = 48;
/// The most suites or groups that can stand side by side on one axis.
const MOST_COLUMNS: usize = 8;
/// The most kinds of puzzle whose charts can stand side by side, and the most that are drawn at all.
const MOST_KINDS_ABREAST: usize = 3;
const MOST_KINDS: usize = 24;
/// Among several sizes, a suite with fewer puzzles gets no chart against clues, as its medians would be mostly noise.
const FEWEST_FOR_A_CURVE: usize = 20;
/// Pixels of a PNG for each unit of a page.
const DENSITY: f32 = 1.5;

/// The figures of one report, which are saved as they are added.
pub(super) struct FigureSet<'a> {
    /// That of the experiment.
    title: &'a str,
    method: &'a str,
    styles: Styles<'a>,
    out: &'a Path,
    pictures: Vec<Picture>,
}

type Saved = Result<(), ExperimentError>;

impl<'a> FigureSet<'a> {
    /// It goes on from the `pictures` that were ordered.
    pub(super) fn new(
        title: &'a str,
        method: &'a str,
        runs: &[&'a Record],
        out: &'a Path,
        pictures: Vec<Picture>,
    ) -> Self {
        Self { title, method, styles: Styles::of(&configs(runs)), out, pictures }
    }

    /// Draws the figures that suit the runs.
    pub(super) fn draw_all(
        mut self,
        runs: &[&'a Record],
        batches: &[Throughput<'_>],
        comparison: Option<&Comparison<'a>>,
    ) -> Result<Vec<Picture>, ExperimentError> {
        match runs.first().map(|run| run.task).filter(|_| self.styles.0.len() <= MOST_CONFIGS) {
            None => return Ok(self.pictures),
            Some(Task::First | Task::Unique | Task::Count) => self.timings(runs, batches)?,
            Some(Task::Propagate) => self.shares(runs)?,
            Some(Task::Redundancy) => self.spreads(runs, &[spreads::SPARE_CLUES])?,
            Some(Task::Generate) => self.spreads(runs, &[spreads::GRADES, spreads::GIVENS])?,
            Some(Task::Scan) => self.spreads(runs, &[spreads::FINDS])?,
            Some(Task::Fewest) => {}
            Some(Task::Grade) => self.spreads(runs, &[spreads::GRADES])?,
        }
        for suite in ordered_groups(runs) {
            let title = format!("Our grades against those of {}", suite[0].1.suite);
            self.add(["against-grades", &title, ""], &correlations::Correlations(&suite))?;
        }
        if let Some(comparison) = comparison {
            let times = Times::new(&self.styles, comparison.pairs.as_flattened());
            let title = format!("Each puzzle's time against that in {}", comparison.names[1]);
            self.add(["comparison", &title, ""], &pairs::Pairs::of_runs(comparison, &times))?;
        }
        Ok(self.pictures)
    }

    /// `sample` says which puzzles it shows. A name that is taken gets a number.
    fn add(&mut self, [name, title, sample]: [&str; 3], figure: &dyn Figure) -> Saved {
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        let name = names.find(|name| self.pictures.iter().all(|picture| picture.name != *name)).unwrap_or_default();
        let [svg_file, png_file] = ["svg", "png"].map(|ending| self.out.join(format!("{name}.{ending}")));
        let about = if sample.is_empty() { format!("{}.", self.title) } else { format!("{}: {sample}.", self.title) };
        let description = figure.explanation();
        let page = canvas::page(figure, title, &[&about, self.method, &description]);
        let page = page.map_err(|error| ExperimentError::at(&svg_file, error))?;
        write(&svg_file, svg::write(&page).as_bytes())?;
        write(&png_file, &png::write(&page, DENSITY).map_err(|error| ExperimentError::at(&png_file, error))?)?;
        let title = title.to_owned();
        self.pictures.push(Picture { name, endings: &["svg", "png"], title, is_titled: true, description });
        Ok(())
    }

    /// The figures of the solving tasks.
    fn timings(&mut self, runs: &[&'a Record], batches: &[Throughput<'_>]) -> Saved {
        let (all, sample, rows) = (Times::new(&self.styles, runs), puzzles(runs), rows(runs));
        let has_one_size = runs.iter().all(|run| run.side == runs[0].side);
        self.time_against_clues(runs, has_one_size)?;
        if has_one_size {
            self.time_by_grade(runs, &rows, &sample)?
        } else {
            self.time_against_size(runs, &sample)?
        }
        self.add(["time-by-backend", "The spread of each backend's times", &sample], &strips::Strips(&all))?;
        if runs.iter().any(|run| !run.outcome.is_answer()) {
            let map = shares::HeatMap { configs: &configs(runs), parts: &rows };
            self.add(["share-solved", "The share of each suite that is answered", ""], &map)?;
        }
        if let Some(contest) = Contest::new(runs) {
            let sample = format!("{} in common", counted(contest.puzzles(), "puzzle"));
            self.add(
                ["cactus", "Puzzles answered within a time", &sample],
                &profiles::Cactus { contest: &contest, times: &all },
            )?;
            self.add(
                ["profile", "Performance profile", &sample],
                &profiles::Profile { contest: &contest, times: &all },
            )?;
            self.add(
                ["pairs", "Backend against backend, puzzle by puzzle", &sample],
                &pairs::Pairs::of_configs(&contest, &all),
            )?;
        }
        if !batches.is_empty() {
            self.add(["throughput", "Throughput in batches", ""], &throughput::Throughputs { batches, times: &all })?;
        }
        Ok(())
    }

    /// Each suite and size has charts of its own: across them, a curve would show only which has which numbers of clues.
    fn time_against_clues(&mut self, runs: &[&'a Record], has_one_size: bool) -> Saved {
        let mut kinds = grouped(runs.iter().copied(), |run| (run.suite.as_str(), run.side));
        let has_curve = |runs: &[&'a Record]| {
            Times::new(&self.styles, runs).is_curve && grouped(runs, |run| run.puzzle).len() >= FEWEST_FOR_A_CURVE
        };
        kinds.retain(|(_, runs)| has_one_size || has_curve(runs));
        kinds.truncate(MOST_KINDS);
        let caption = |(suite, side): (&str, usize)| {
            let size = format!("{side}x{side}");
            if has_one_size || suite.contains(&size) { suite.to_owned() } else { format!("{suite}, {size}") }
        };
        let abreast = kinds.len().div_ceil(kinds.len().div_ceil(MOST_KINDS_ABREAST).max(1)).max(1);
        for some in kinds.chunks(abreast) {
            let runs: Vec<_> = some.iter().flat_map(|(_, runs)| runs).copied().collect();
            let all = Times::new(&self.styles, &runs);
            let charts =
                some.iter().map(|(kind, runs)| (caption(*kind), Times::new(&self.styles, runs).on_scale_of(&all)));
            let size = if has_one_size { format!(" of {0}x{0}", runs[0].side) } else { String::new() };
            let overlay = trends::Overlay { kinds: &Vec::from_iter(charts), all: &all };
            self.add(["time-vs-clues", "Time against the number of clues", &(puzzles(&runs) + &size)], &overlay)?;
        }
        for (kind, runs) in &kinds {
            let title = format!("Each puzzle's time against its clues, in {}", caption(*kind));
            self.add(
                ["time-vs-clues-panels", &title, &puzzles(runs)],
                &trends::Panels(&Times::new(&self.styles, runs)),
            )?;
        }
        Ok(())
    }

    /// The sizes are columns, with no line through them, as each is another kind of puzzle.
    fn time_against_size(&mut self, runs: &[&'a Record], sample: &str) -> Saved {
        let sides: BTreeSet<_> = runs.iter().map(|run| run.side).collect();
        let axis = Axis::columns("", sides.iter().map(|side| format!("{side}x{side}")));
        let times = Times::along(&self.styles, runs, axis, false, |run| sides.range(..run.side).count());
        let kinds = [(String::new(), times)];
        self.add(
            ["time-vs-size", "Time against the size of the grid", sample],
            &trends::Overlay { kinds: &kinds, all: &kinds[0].1 },
        )
    }

    /// A column for each group, and for each suite that has no groups, if there are a few of these.
    fn time_by_grade(&mut self, runs: &[&'a Record], rows: &[Part<'_>], sample: &str) -> Saved {
        let leaves: Vec<_> = rows.iter().filter(|row| rows.iter().all(|other| !other.is_within(row))).collect();
        if !(2..=MOST_COLUMNS).contains(&leaves.len()) {
            return Ok(());
        }
        let one_suite = leaves.iter().all(|part| part.suite == leaves[0].suite);
        let names = leaves.iter().map(|part| part.group.filter(|_| one_suite).map_or(row_name(part), str::to_owned));
        let columns: HashMap<_, _> =
            leaves.iter().enumerate().map(|(at, part)| ((part.suite, part.group), at)).collect();
        let column =
            |run: &Record| columns.get(&(&run.suite, Some(&run.group))).or(columns.get(&(&run.suite, None))).copied();
        let runs: Vec<_> = runs.iter().copied().filter(|run| column(run).is_some()).collect();
        let times = Times::along(&self.styles, &runs, Axis::columns("", names), false, |run| column(run).unwrap_or(0));
        let kinds = [(String::new(), times)];
        self.add(
            ["time-by-grade", "Time in each suite or group", sample],
            &trends::Overlay { kinds: &kinds, all: &kinds[0].1 },
        )
    }

    /// The figures of the propagation task.
    fn shares(&mut self, runs: &[&'a Record]) -> Saved {
        let map = shares::HeatMap { configs: &configs(runs), parts: &rows(runs) };
        self.add(["share-solved", "The share of each suite that is solved", ""], &map)?;
        // Across suites, the curve would show only which suite has which numbers of clues.
        for ((suite, _), runs) in grouped(runs.iter().copied(), |run| (run.suite.as_str(), run.side)) {
            let times = Times::new(&self.styles, &runs);
            if times.is_curve {
                let title = format!("The share solved against clues, in {suite}");
                self.add(["share-vs-clues", &title, &puzzles(&runs)], &shares::ByClues(&times))?;
            }
        }
        Ok(())
    }

    fn spreads(&mut self, runs: &[&Record], subjects: &[spreads::Subject]) -> Saved {
        let (rows, names_configs) = (rows(runs), self.styles.0.len() > 1);
        for &subject in subjects {
            self.add([subject.name, subject.title, ""], &spreads::Spreads::new(subject, &rows, names_configs))?;
        }
        Ok(())
    }
}

/// How many different puzzles the runs are of, in words.
fn puzzles(runs: &[&Record]) -> String {
    counted(runs.iter().map(|run| (&run.suite, run.puzzle)).collect::<std::collections::HashSet<_>>().len(), "puzzle")
}

/// A row for each suite and group, or only for each suite if the groups would not fit a page.
fn rows<'a>(runs: &[&'a Record]) -> Vec<Part<'a>> {
    const MOST_ROWS: usize = 40;
    let mut rows = parts(runs);
    if rows.len() > MOST_ROWS {
        rows.retain(|part| part.group.is_none());
    }
    rows
}

fn row_name(part: &Part<'_>) -> String {
    part.group.map_or(part.suite.to_owned(), |group| format!("{}: {group}", part.suite))
}
