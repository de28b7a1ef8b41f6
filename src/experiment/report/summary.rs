//! The summary table of each task.

use super::contest::Contest;
use super::section::Section;
use crate::experiment::query::runs::{Part, grouped, if_answered, parts, sample_of_times, time};
use crate::experiment::query::statistics::Sample;
use crate::experiment::{Outcome, Record, Task};
use crate::io::format::table::{Table, Value};

/// The columns that one task's summary has.
struct Layout {
    /// The heading of the column that names the configuration.
    config: &'static str,
    columns: &'static [&'static str],
    /// A value for each of `columns`, from the runs of one configuration on one part of a suite.
    figures: fn(&[&Record]) -> Vec<Value>,
    legend: &'static str,
}

const TIMING: Layout = Layout {
    config: "backend",
    columns: &[
        "answered",
        "median",
        "median_low",
        "median_high",
        "par2",
        "p95",
        "max",
        "timeouts",
        "out_of_memory",
        "gave_up",
        "unsupported",
        "crashed",
        "wrong",
        "startup",
        "gave_up_after",
        "cpu_seconds",
    ],
    figures: timing,
    legend: "A timeout ranks above every time, and a run that gave up or failed above that. median_low and median_high bound a 95% bootstrap interval. \
        par2 is the mean of all runs, with no answer counted as twice the limit. Refused puzzles are left out of the \
        times. cpu_seconds is the median CPU time. The virtual best takes the fastest backend for each puzzle that all \
        were given.",
};

const PROPAGATION: Layout = Layout {
    config: "scheme",
    columns: &["solved", "share", "unsolvable", "timeouts", "wrong", "candidates_left", "median"],
    figures: propagation,
    legend: "candidates_left is the total over the puzzles, a fixed cell counting as one. A timeout counts as not solved.",
};

const REDUNDANCY: Layout = Layout {
    config: "scheme",
    columns: &[
        "counted",
        "improper",
        "stalled",
        "timeouts",
        "minimal",
        "clues",
        "singly",
        "greedy",
        "exact",
        "most_singly",
    ],
    figures: redundancy,
    legend: "The means are over the puzzles counted to the end. singly is the clues that can each go alone, greedy \
        those that one random pass removes, and exact the most that can go together.",
};

const GRADES: Layout = Layout {
    config: "config",
    columns: &["graded", "failed", "timeouts", "bounds", "givens", "rating", "level", "human_score", "median"],
    figures: grades,
    legend: "The means are over the puzzles graded. bounds counts the ratings that are only lower bounds, which enter neither rating nor human_score.",
};

const SCANS: Layout = Layout {
    config: "scan",
    columns: &["scanned", "unfinished", "improper", "with_finds", "found", "most", "fewest", "median", "mean", "max"],
    figures: scans,
    legend: "Each of the puzzles stands for its grid. with_finds counts the grids that hold a puzzle with so few clues, found \
        all such puzzles, and most those of the richest grid. Only a grid that was scanned to the end is proved to hold no \
        more. The times are over those grids.",
};

const FEWEST: Layout = Layout {
    config: "config",
    columns: &["grids", "fewest", "proved", "median"],
    figures: fewest,
    legend: "grids is the number of classes of full grids. fewest is a range if it is not proved: no puzzle has fewer clues \
        than its first number, and one was found with its second.",
};

/// A row for each part of a suite and each configuration, and then for all the suites together.
pub(super) fn of(all: &[&Record]) -> Section {
    let task = all.first().map(|run| run.task).unwrap_or_default();
    let layout = match task {
        Task::First | Task::Unique | Task::Count => TIMING,
        Task::Propagate => PROPAGATION,
        Task::Redundancy => REDUNDANCY,
        Task::Grade | Task::Generate => GRADES,
        Task::Scan => SCANS,
        Task::Fewest => FEWEST,
    };
    let mut table = Table::new(&[&["suite", "group", layout.config, "puzzles"], layout.columns].concat());
    let mut parts = parts(all);
    if task.is_solving() && parts.iter().any(|part| part.suite != parts[0].suite) {
        parts.push(Part { suite: "all suites", group: None, runs: all.to_vec() });
    }
    if task == Task::Fewest {
        // A suite's groups have different rules, so a row for them all would say nothing.
        let grouped_suites: Vec<_> = parts.iter().filter(|part| part.group.is_some()).map(|part| part.suite).collect();
        parts.retain(|part| part.group.is_some() || !grouped_suites.contains(&part.suite));
    }
    for Part { suite, group, runs } in parts {
        let mut add = |config: &str, puzzles: usize, figures: Vec<Value>| {
            let row = [suite.into(), group.into(), config.into(), puzzles.into()].into_iter().chain(figures);
            table.rows.push(row.chain(std::iter::repeat(Value::Missing)).take(table.columns.len()).collect());
        };
        for (config, runs) in grouped(runs.iter().copied(), |run| run.config.as_str()) {
            add(config, runs.len(), (layout.figures)(&runs));
        }
        if let Some(contest) = task.is_solving().then(|| Contest::new(&runs)).flatten() {
            add("virtual best", contest.puzzles(), times(contest.best(time), contest.best(Record::penalised)));
        }
    }
    Section::new("summary", "Summary", layout.legend, table.without_empty_columns())
}

fn count(runs: &[&Record], outcomes: &[Outcome]) -> usize {
    runs.iter().filter(|run| outcomes.contains(&run.outcome)).count()
}

/// A count that is missing if it is 0, so that a column of zeros is left out.
fn unless_zero(count: usize) -> Value {
    (count > 0).then_some(count).into()
}

/// The count of outcomes that most experiments never have.
fn rare(runs: &[&Record], outcomes: &[Outcome]) -> Value {
    unless_zero(count(runs, outcomes))
}

/// The columns from `answered` to `max`.
fn times(times: Vec<f64>, penalised: Vec<f64>) -> Vec<Value> {
    let mut row = vec![times.iter().filter(|time| time.is_finite()).count().into()];
    row.extend(match Sample::new(times).zip(Sample::new(penalised)) {
        Some((times, penalised)) => {
            let [median, low, high] = times.median_with_interval();
            [median, low, high, penalised.mean(), times.quantile(0.95), times.quantile(1.0)].map(Value::Seconds)
        }
        None => [const { Value::Missing }; 6],
    });
    row
}

fn timing(runs: &[&Record]) -> Vec<Value> {
    use Outcome::*;
    let taken = || runs.iter().filter(|run| run.outcome != Unsupported);
    let mut row = times(taken().map(|run| time(run)).collect(), taken().map(|run| run.penalised()).collect());
    row.push(count(runs, &[Timeout]).into());
    row.extend([OutOfMemory, GaveUp, Unsupported, Crashed, Wrong].map(|outcome| rare(runs, &[outcome])));
    let median = |seconds: &dyn Fn(&Record) -> Option<f64>| {
        Value::from(
            Sample::new(taken().filter_map(|run| seconds(run))).map(|times| Value::Seconds(times.quantile(0.5))),
        )
    };
    row.push(median(&|run| run.metric("startup")));
    row.push(median(&|run| (run.outcome == GaveUp).then_some(run.seconds)));
    let has_cpu_times = runs.iter().any(|run| run.cpu_seconds.is_some());
    row.push(median(&|run| if_answered(run, run.cpu_seconds).filter(|_| has_cpu_times)));
    row
}

fn propagation(runs: &[&Record]) -> Vec<Value> {
    let solved = count(runs, &[Outcome::Solved]);
    let left: Option<f64> = runs.iter().map(|run| run.metric("candidates_left")).sum();
    let mut row = vec![solved.into(), Value::Share(solved as f64 / runs.len() as f64)];
    row.extend([Outcome::Unsolvable, Outcome::Timeout, Outcome::Wrong].map(|outcome| rare(runs, &[outcome])));
    row.push(left.map(|left| left as usize).into());
    row.push(sample_of_times(runs).map(|times| Value::Seconds(times.quantile(0.5))).into());
    row
}

fn redundancy(runs: &[&Record]) -> Vec<Value> {
    let counted: Vec<_> = runs.iter().filter(|run| run.outcome == Outcome::Unique).collect();
    let sample = |metric| Sample::new(counted.iter().filter_map(|run| run.metric(metric)));
    let mean = |sample: Option<Sample>| sample.map(|sample| Value::Number(sample.mean())).into();
    let mut row = vec![counted.len().into(), rare(runs, &[Outcome::Unsolvable, Outcome::Multiple])];
    row.extend([rare(runs, &[Outcome::Stalled]), rare(runs, &[Outcome::Timeout])]);
    row.push(counted.iter().filter(|run| run.metric("singly") == Some(0.0)).count().into());
    row.push(mean(Sample::new(counted.iter().map(|run| run.clues as f64))));
    row.extend(["singly", "greedy", "exact"].map(sample).map(mean));
    row.push(sample("singly").map(|sample| sample.quantile(1.0) as usize).into());
    row
}

fn grades(runs: &[&Record]) -> Vec<Value> {
    let (graded, timeouts) = (count(runs, &[Outcome::Unique]), count(runs, &[Outcome::Timeout]));
    let bounds = runs.iter().filter(|run| run.metric("rating_is_bound") == Some(1.0)).count();
    let mut row = vec![graded.into()];
    row.extend([runs.len() - graded - timeouts, timeouts, bounds].map(unless_zero));
    let mean = |metric| {
        Sample::new(runs.iter().filter_map(|run| run.exact_metric(metric))).map(|sample| Value::Number(sample.mean()))
    };
    row.extend(["givens", "rating", "level", "human_score"].map(|metric| mean(metric).into()));
    row.push(sample_of_times(runs).map(|times| Value::Seconds(times.quantile(0.5))).into());
    row
}

fn scans(runs: &[&Record]) -> Vec<Value> {
    let (scanned, improper) = (count(runs, &[Outcome::Unique]), count(runs, &[Outcome::Unsolvable, Outcome::Multiple]));
    let each = |metric| runs.iter().filter_map(move |run| run.metric(metric)).map(|count| count as usize);
    let mut row = vec![scanned.into(), unless_zero(runs.len() - scanned - improper), unless_zero(improper)];
    row.extend([each("found").filter(|&found| found > 0).count(), each("found").sum()].map(Value::from));
    row.extend([each("found").max(), each("fewest").min()].map(Value::from));
    let times = Sample::new(runs.iter().filter(|run| run.outcome == Outcome::Unique).map(|run| run.seconds));
    row.extend(
        times.iter().flat_map(|times| [times.quantile(0.5), times.mean(), times.quantile(1.0)]).map(Value::Seconds),
    );
    row
}

/// Runs under different rules, as in a suite of several sizes, give the range that holds all their answers.
fn fewest(runs: &[&Record]) -> Vec<Value> {
    let each = |metric| runs.iter().map(move |run| run.metric(metric).map(|count| count as usize));
    let fewest = match (
        each("at_least").flatten().min(),
        each("at_most").collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max()),
    ) {
        (None, _) => "no grid".to_owned(),
        (Some(least), None) => format!("{least} or more"),
        (Some(least), Some(most)) if least == most => least.to_string(),
        (Some(least), Some(most)) => format!("{least} to {most}"),
    };
    let grids = each("grids").min().flatten().filter(|&grids| each("grids").max() == Some(Some(grids)));
    let median = Sample::new(runs.iter().map(|run| run.seconds)).map(|times| Value::Seconds(times.quantile(0.5)));
    vec![grids.into(), Value::Text(fewest), Value::Bool(runs.iter().all(|run| run.outcome.is_answer())), median.into()]
}
