//! What must not pass unseen: crashes, wrong answers, runs that contradict each other, and a busy machine.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::experiment::query::runs::grouped;
use crate::experiment::{Outcome, Record, Task};
use crate::util::sorting;
use crate::util::text::brief_time;

/// Wall time far exceeds processor time if it is this many times as long.
const BUSY_FACTOR: f64 = 1.5;
/// A shorter wait than this, in seconds, could be one unlucky pause.
const LEAST_WAIT: f64 = 0.05;

/// The numbers of solutions that a run's answer leaves possible.
fn claim(record: &Record) -> RangeInclusive<u64> {
    match record.outcome {
        Outcome::Unique | Outcome::Unsolvable => record.solutions..=record.solutions,
        Outcome::Multiple if record.task == Task::Count => record.solutions..=record.solutions,
        Outcome::Solved | Outcome::Multiple => record.solutions..=u64::MAX,
        _ => 0..=u64::MAX,
    }
}

/// `others` are the records of a run that is being compared.
pub(in crate::experiment) fn raised_by(records: &[Record], others: &[Record]) -> Vec<String> {
    let mut alarms: Vec<_> = records.iter().filter_map(Record::alarm).collect();
    // For each puzzle, the run that claims most solutions, and the one that allows fewest.
    let mut extremes = HashMap::new();
    for record in records.iter().chain(others).filter(|record| record.task != Task::Generate) {
        let key = (record.suite.as_str(), record.puzzle, record.id.as_str(), record.clues);
        let [most, fewest] = extremes.entry(key).or_insert([record; 2]);
        if claim(record).start() > claim(most).start() {
            *most = record;
        }
        if claim(record).end() < claim(fewest).end() {
            *fewest = record;
        }
    }
    let mut clashes: Vec<_> =
        extremes.into_values().filter(|[most, fewest]| claim(most).start() > claim(fewest).end()).collect();
    sorting::sort_by_key(&mut clashes, |[most, _]| most.run);
    alarms.extend(clashes.into_iter().map(|[most, fewest]| {
        let place = format!("puzzle {} of {}", most.puzzle, most.suite);
        let (finder, found) = (&most.config, most.solutions);
        let (denier, allowed) = (&fewest.config, fewest.solutions);
        format!("runs disagree on {place}: {finder} finds {found}, and {denier} says that there are {allowed}")
    }));
    alarms
}

/// A warning if some configurations spent much of their time off the processor. It names the worst.
pub(in crate::experiment) fn busy_machine(records: &[&Record]) -> Option<String> {
    let timed = records.iter().filter_map(|run| Some((run.config.as_str(), run.seconds, run.cpu_seconds?)));
    let totals = grouped(timed, |&(config, ..)| config).into_iter().map(|(config, runs)| {
        (config, runs.iter().map(|run| run.1).sum::<f64>(), runs.iter().map(|run| run.2).sum::<f64>())
    });
    let delayed = totals.filter(|(_, wall, cpu)| *wall > BUSY_FACTOR * cpu && wall - cpu > LEAST_WAIT);
    let (config, wall, cpu) = delayed.max_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2)))?;
    let (wall, cpu) = (brief_time(wall), brief_time(cpu));
    Some(format!(
        "`{config}` took {wall} of wall time for {cpu} of CPU time: the machine was busy, or the solver was waiting. \
        Run it again on a quiet machine, or use `cpu_seconds`"
    ))
}
