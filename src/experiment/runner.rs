//! Makes the runs that a folder still lacks, and appends each record as it finishes.

use std::borrow::Cow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::plan::{Plan, Turn};
use super::store::{self, Folder};
use super::suite::Instance;
use super::tasks::{self, Measure, Measured, Trial};
use super::{Experiment, ExperimentError, Outcome, Record, Report, Shard, sweep};
use crate::backend::Registry;
use crate::solve::worker::Launch;
use crate::util::budget::{Budget, Cancel};
use crate::util::rng;
use crate::util::text::{counted, thousands};

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The runs finished, with those of earlier attempts.
    pub done: usize,
    /// The runs in all.
    pub total: usize,
    /// The record just written.
    pub record: &'a Record,
}

impl Experiment {
    /// Makes the runs that the folder `out` still lacks, and writes the report there.
    ///
    /// Backends run in workers started by `launch`, which must know every backend of `registry`.
    pub fn run(
        &self,
        registry: &Registry,
        launch: &Launch,
        out: &Path,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Report, ExperimentError> {
        let warnings = self.make_runs(None, registry, launch, out, progress)?;
        Ok(Report::write(&self.input_files(), out, None, out)?.with_earlier_warnings(warnings))
    }

    /// As [`Experiment::run`], for one shard and with no report. Other shards may be running in the
    /// same folder. Gives the warnings.
    pub fn run_shard(
        &self,
        shard: Shard,
        registry: &Registry,
        launch: &Launch,
        out: &Path,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Vec<String>, ExperimentError> {
        self.make_runs(Some(shard), registry, launch, out, progress)
    }

    /// Checks all that can be checked before a run starts.
    pub(super) fn plan(
        &self,
        registry: &Registry,
        launch: &Launch,
        warnings: &mut Vec<String>,
    ) -> Result<Plan<'_>, ExperimentError> {
        let check = |config: &_| tasks::measure(self, config, registry, launch, Budget::default()).map(drop);
        let skipped = sweep::illegal_combinations(&self.configs, &check).map_err(ExperimentError)?;
        warnings.extend(skipped.iter().map(ToString::to_string));
        if !cfg!(target_os = "linux") && self.settings.task.is_solving() {
            warnings.push("the memory limit holds only on Linux".to_owned());
        }
        Plan::new(self, skipped, warnings)
    }

    fn make_runs(
        &self,
        shard: Option<Shard>,
        registry: &Registry,
        launch: &Launch,
        out: &Path,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Vec<String>, ExperimentError> {
        let mut warnings = Vec::new();
        let mut plan = self.plan(registry, launch, &mut warnings)?;
        let folder = Folder::claim(out, &mut plan, shard, &mut warnings)?;
        let shard = shard.unwrap_or(Shard::WHOLE);
        let turns = plan.turns(shard, &folder.finished(&plan)?);
        // With no run to make, the records and the list of their hosts stay just as they are.
        let begin = || folder.add_host(self.jobs, &mut warnings).and_then(|()| folder.appender(&mut warnings));
        let mut file = (!turns.is_empty()).then(begin).transpose()?;
        let total = plan.runs(shard).count();
        let mut done = total - turns.iter().map(|turn| turn.runs.len()).sum::<usize>();
        if done > 0 {
            warnings.push(format!("{} of {} had been made already", thousands(done as u64), counted(total, "run")));
        }
        let next_turn = AtomicUsize::new(0);
        let stop = Cancel::new();
        let (sender, records) = mpsc::channel();
        let budget = Budget { timeout: Some(self.timeout), cancel: Some(self.cancel.clone().unwrap_or(stop.clone())) };
        // What each thread does. The order of the records does not matter, and none may wait for
        // another, as it would be lost if the process were killed.
        let job = |sender: &mpsc::Sender<Result<Record, String>>| {
            let measure = |config| tasks::measure(self, config, registry, launch, budget.clone());
            // Those that are errors have been skipped, and have no turn.
            let mut measures: Vec<_> = self.configs.iter().map(measure).collect();
            let is_wanted = |_: &&Turn| !stop.is_raised() && !budget.is_cancelled();
            while let Some(turn) = turns.get(next_turn.fetch_add(1, Ordering::Relaxed)).filter(is_wanted) {
                let measure = measures[turn.config].as_mut().map_err(|cause| cause.clone())?;
                let made = plan.run_turn(turn, measure.as_mut(), &mut |record| drop(sender.send(Ok(record))));
                made.map_err(|cause| format!("`{}`: {cause}", self.configs[turn.config].label()))?;
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.jobs) {
                scope.spawn(move || job(&sender).map_err(|cause| drop(sender.send(Err(cause)))));
            }
            // Records that arrive after a cancellation may be of runs that it cut short, so they are dropped.
            let written = records.into_iter().take_while(|_| !budget.is_cancelled()).try_for_each(|record| {
                let record = record.map_err(ExperimentError)?;
                file.iter_mut().try_for_each(|file| file.append(&record))?;
                done += 1;
                progress(Progress { done, total, record: &record });
                Ok(())
            });
            stop.raise();
            written
        })?;
        if done < total {
            return Err(ExperimentError(format!("cancelled after {done} of {total} runs; run it again to go on")));
        }
        Ok(warnings)
    }
}

impl Plan<'_> {
    /// Makes the runs of one turn, and passes each record to `done`.
    fn run_turn(&self, turn: &Turn, measure: &mut dyn Measure, done: &mut dyn FnMut(Record)) -> Result<(), String> {
        let settings = &self.experiment.settings;
        let prepare = |&(_, instance): &(usize, usize)| {
            let Instance { puzzle, number, .. } = &self.instances[instance];
            // 32 bits, so that a spreadsheet does not round it.
            let seed = rng::derive(settings.seed, (*number as u64) << 20 | u64::from(turn.repeat)) >> 32;
            let shuffled = settings.equivalent_forms.then(|| puzzle.shuffled(seed)).flatten();
            (shuffled.map_or(Cow::Borrowed(puzzle), Cow::Owned), seed)
        };
        let prepared: Vec<_> = turn.runs.iter().map(prepare).collect();
        let trials: Vec<_> = prepared.iter().map(|(puzzle, seed)| Trial { puzzle, seed: *seed }).collect();
        measure.run(&trials, turn.timing, &mut |at, measured| done(self.record(turn, at, trials[at].seed, measured)))
    }

    fn record(&self, turn: &Turn, at: usize, seed: u64, measured: Measured) -> Record {
        let Measured { used, outcome, seconds, cpu_seconds, solutions, metrics, note } = measured;
        let (run, instance) = turn.runs[at];
        let limit = self.experiment.timeout.as_secs_f64();
        let instance = &self.instances[instance];
        Record {
            format: store::FORMAT,
            run,
            suite: instance.suite.clone(),
            puzzle: instance.number,
            id: instance.id.clone(),
            side: instance.puzzle.rules().board().longer_side(),
            clues: instance.puzzle.clues(),
            group: instance.group.clone(),
            task: self.experiment.settings.task,
            timing: turn.timing,
            config: self.experiment.configs[turn.config].label().to_owned(),
            used,
            repeat: turn.repeat,
            seed,
            limit,
            // A late answer counts as a timeout, or a backend that cannot poll would gain from being slow to stop.
            outcome: if outcome.is_answer() && seconds > limit { Outcome::Timeout } else { outcome },
            seconds: store::rounded(seconds),
            solutions,
            metrics: Record::pack_metrics(metrics.iter().map(|(name, value)| (name.as_str(), *value))),
            note,
            cpu_seconds: cpu_seconds.map(store::rounded),
            mean_penalised: None,
        }
    }
}
