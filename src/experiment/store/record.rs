//! One run of one configuration on one puzzle.

use serde::{Deserialize, Serialize};

use crate::experiment::Task;

/// The version of the records that this release writes, and the newest that it reads.
pub(in crate::experiment) const FORMAT: u32 = 1;

/// What a record's time is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Timing {
    /// One puzzle alone, from fresh state.
    Latency,
    /// An equal share of a batch.
    Batch,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// A solution was found.
    Solved,
    /// Exactly one solution was proved.
    Unique,
    /// Two solutions were found, or more were counted to the end.
    Multiple,
    /// No solution was proved.
    Unsolvable,
    /// A scheme reached its fixpoint with cells still open.
    Stalled,
    /// The time limit came first.
    Timeout,
    /// The memory limit came first.
    OutOfMemory,
    /// An incomplete method had nothing left to try.
    GaveUp,
    /// The backend refused the puzzle.
    Unsupported,
    /// The backend crashed.
    Crashed,
    /// The answer failed its check.
    Wrong,
}

impl Outcome {
    /// Whether the task was completed.
    pub(crate) fn is_answer(self) -> bool {
        matches!(self, Self::Solved | Self::Unique | Self::Multiple | Self::Unsolvable | Self::Stalled)
    }

    /// Whether the backend is at fault.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Crashed | Self::Wrong)
    }
}

/// One row of `records.csv`. It never holds a grid, so records of public sets can be shared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The version of the format.
    pub format: u32,
    /// The run's number in its experiment. Runs that are added later are numbered after all those before.
    pub run: usize,
    /// The suite's name.
    pub suite: String,
    /// The puzzle's place in its input, from 1.
    pub puzzle: usize,
    /// The puzzle's own id, or nothing.
    pub id: String,
    /// The side of the grid.
    pub side: usize,
    /// The number of givens.
    pub clues: usize,
    /// The value of the suite's `group_by` field, or nothing.
    pub group: String,
    /// What was asked.
    pub task: Task,
    /// What the time is of.
    pub timing: Timing,
    /// The backend or scheme, as the spec names it.
    pub config: String,
    /// What did the work: `config` spelled out, or the choice of `auto`.
    pub used: String,
    /// The pass over the suites, from 1.
    pub repeat: u32,
    /// The seed of the run.
    pub seed: u64,
    /// The time limit in seconds.
    pub limit: f64,
    /// How it ended.
    pub outcome: Outcome,
    /// The time taken.
    pub seconds: f64,
    /// The solutions seen.
    pub solutions: u64,
    /// Measures of work, as `name=value;name=value`. See [`Record::metric`].
    pub metrics: String,
    /// The reason for a refusal, a crash or a wrong answer.
    pub note: String,
    /// The processor time taken, if it is known.
    #[serde(default)]
    pub cpu_seconds: Option<f64>,
    /// In a record that stands for all the repeats of a puzzle, the mean of their [`Record::penalised`] times.
    #[serde(skip)]
    pub(crate) mean_penalised: Option<f64>,
}

impl Record {
    /// The named measure, if the run has it.
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.metrics.split(';').find_map(|metric| metric.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
    }

    /// The named measure, unless the run has only a bound on it, which no statistic or plot may take for a value.
    pub(crate) fn exact_metric(&self, name: &str) -> Option<f64> {
        let rests_on_rating = matches!(name, "rating" | "human_score");
        self.metric(name).filter(|_| !rests_on_rating || self.metric("rating_is_bound") != Some(1.0))
    }

    /// Each metric's name and value.
    pub(crate) fn each_metric(&self) -> impl Iterator<Item = (&str, f64)> {
        let settings = self.metrics.split(';').filter_map(|metric| metric.split_once('='));
        settings.filter_map(|(name, value)| Some((name, value.parse().ok()?)))
    }

    /// The text of [`Record::metrics`].
    pub(crate) fn pack_metrics<'a>(metrics: impl Iterator<Item = (&'a str, f64)>) -> String {
        metrics.map(|(name, value)| format!("{name}={}", rounded(value))).collect::<Vec<_>>().join(";")
    }

    /// Its time, or twice the limit if it gave no answer. The mean of these is the PAR-2 score (penalised average
    /// runtime) of the SAT competitions. Every repeat counts, so that no timeout is dropped.
    pub(crate) fn penalised(&self) -> f64 {
        self.mean_penalised.unwrap_or(if self.outcome.is_answer() { self.seconds } else { 2.0 * self.limit })
    }

    /// Whether a backend answered, or a scheme left no cell open.
    pub(crate) fn is_solved(&self) -> bool {
        if self.task == Task::Propagate {
            self.outcome == Outcome::Solved
        } else {
            self.outcome.is_answer() && self.outcome != Outcome::Stalled
        }
    }

    /// What went wrong, if the run crashed or gave a wrong answer.
    pub(crate) fn alarm(&self) -> Option<String> {
        let Self { config, puzzle, suite, note, .. } = self;
        self.outcome.is_fault().then(|| format!("{config} on puzzle {puzzle} of {suite}: {note}"))
    }
}

/// To nine decimals, which for a time is a nanosecond.
pub(in crate::experiment) fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { (number * 1e9).round() / 1e9 }
}
