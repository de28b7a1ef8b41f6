//! Two runs of an experiment, puzzle by puzzle.

use std::collections::HashMap;

use super::section::Section;
use crate::experiment::query::runs::grouped;
use crate::experiment::query::statistics::Sample;
use crate::experiment::{ExperimentError, Outcome, Record};
use crate::io::format::table::{Table, Value};

pub(super) struct Comparison<'a> {
    /// The name of this run, and of the other. Each pair below is in that order.
    pub names: [String; 2],
    /// The runs of one configuration on one puzzle, in each.
    pub pairs: Vec<[&'a Record; 2]>,
}

impl<'a> Comparison<'a> {
    pub fn new(names: [&str; 2], ours: &[&'a Record], theirs: &[&'a Record]) -> Result<Self, ExperimentError> {
        let key = |run: &'a Record| (run.task, &run.suite, &run.config, run.puzzle, &run.id, run.clues);
        let others: HashMap<_, _> = theirs.iter().map(|&run| (key(run), run)).collect();
        let pairs = ours.iter().filter_map(|&run| Some([run, *others.get(&key(run))?]));
        let pairs: Vec<_> = pairs.filter(|pair| pair.iter().any(|run| run.outcome != Outcome::Unsupported)).collect();
        if pairs.is_empty() {
            return Err(ExperimentError("the two runs share no task, suite and configuration".to_owned()));
        }
        let names = if names[0] == names[1] { ["this run", "the other"] } else { names };
        Ok(Self { names: names.map(str::to_owned), pairs })
    }

    pub fn section(&self) -> Section {
        let mut table = Table::new(&[
            "suite",
            "config",
            "puzzles",
            "answered",
            "answered_before",
            "par2",
            "par2_before",
            "speedup",
            "speedup_low",
            "speedup_high",
        ]);
        for ((suite, config), pairs) in grouped(&self.pairs, |[run, _]| (run.suite.as_str(), run.config.as_str())) {
            let answers = |side: usize| pairs.iter().filter(|pair| pair[side].outcome.is_answer()).count();
            let answered = [0, 1].map(|side| Value::from(answers(side)));
            let total = |side: usize| pairs.iter().map(|pair| pair[side].penalised()).sum::<f64>();
            let par2 = [0, 1].map(|side| Value::Seconds(total(side) / pairs.len() as f64));
            let ratio = |&&[now, before]: &&[&Record; 2]| match [now, before].map(|run| run.outcome.is_answer()) {
                [true, true] if now.seconds != before.seconds => before.seconds / now.seconds,
                [true, false] => f64::INFINITY,
                [false, true] => 0.0,
                _ => 1.0,
            };
            let speedup = Sample::new(pairs.iter().map(ratio)).map(|ratios| ratios.median_with_interval());
            let mut row: Vec<Value> = vec![suite.into(), config.into(), pairs.len().into()];
            row.extend(answered);
            row.extend(par2);
            row.extend(speedup.into_iter().flatten().map(Value::Number));
            table.rows.push(row);
        }
        let legend = "Only puzzles that both runs have are counted. speedup is the median of the other run's time over \
            this one's, with its 95% bootstrap interval; a run with no answer counts as endless, and two such runs tie.";
        Section::new("comparison", &format!("Against {}", self.names[1]), legend, table)
    }
}
