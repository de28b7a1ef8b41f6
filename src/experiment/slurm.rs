//! An experiment as a Slurm job array, with a task for each shard that still lacks runs.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::store::Folder;
use super::{Experiment, ExperimentError, Shard};
use crate::backend::Registry;
use crate::solve::worker::Launch;
use crate::util::text::hex;

/// The command comes as the script's arguments, so that no path is ever read by a shell.
const SCRIPT: &str = "#!/bin/sh\nshards=$1\nshift\nexec \"$@\" --shard \"$SLURM_ARRAY_TASK_ID/$shards\"\n";

/// For the runner itself, which holds the suites, beside what its workers may take.
const RUNNER_MEBIBYTES: u64 = 512;
/// Each poll loads a controller that others share, so the pauses between polls grow.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// About ten minutes of polls, which outlasts a restart of the controller.
const MOST_FAILED_POLLS: usize = 18;

/// An experiment to send to Slurm.
pub(crate) struct Submission<'a> {
    pub out: &'a Path,
    pub shards: usize,
    pub cpus: usize,
    /// The command that runs the whole experiment.
    pub command: Vec<OsString>,
    /// The user's own options for `sbatch`, such as a partition.
    pub sbatch_options: &'a [OsString],
}

/// What came of a submission.
#[derive(Default)]
pub(crate) struct Submitted {
    /// The array's id, if any shard was sent.
    pub job: Option<String>,
    /// The shards in that array.
    pub sent: Vec<usize>,
    /// The shards that were in the queue already.
    pub queued: Vec<usize>,
    pub missing_runs: usize,
    pub warnings: Vec<String>,
}

fn output_of(command: &mut Command) -> Result<String, ExperimentError> {
    let program = command.get_program().display().to_string();
    let advice = "Without Slurm, use `experiment run --shard i/n`";
    let output =
        command.output().map_err(|error| ExperimentError(format!("cannot run {program}: {error}. {advice}")))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    let failed = || ExperimentError(format!("{program} failed: {}", text(&output.stderr)));
    output.status.success().then(|| text(&output.stdout)).ok_or_else(failed)
}

fn pauses() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(FIRST_PAUSE), |pause| Some(pause.mul_f64(1.5).min(LONGEST_PAUSE)))
}

impl Submission<'_> {
    /// The same for every submission of this folder and number of shards.
    fn job_name(&self) -> String {
        let folder = self.out.canonicalize().unwrap_or_else(|_| self.out.to_owned());
        let hash = hex(&Sha256::digest(folder.as_os_str().as_encoded_bytes())[..4]);
        format!("ninefold-{hash}-of-{}", self.shards)
    }

    /// The shards that are waiting or running.
    fn in_queue(&self) -> Result<Vec<usize>, ExperimentError> {
        let mut squeue = Command::new("squeue");
        // Without `--all`, a hidden partition's jobs are left out. The user's `SQUEUE_` variables could hide jobs too.
        squeue.args(["--all", "--noheader", "--array", "--format=%K", "--name", &self.job_name()]);
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
            squeue.env_remove(name);
        }
        Ok(output_of(&mut squeue)?.split_whitespace().flat_map(str::parse).collect())
    }

    /// Returns when no shard is in the queue. A poll that fails goes to `warn`, and is tried again.
    pub fn wait(&self, warn: impl Fn(&ExperimentError)) -> Result<(), ExperimentError> {
        let mut failures = 0;
        for pause in pauses() {
            match self.in_queue() {
                Ok(shards) if shards.is_empty() => break,
                Ok(_) => failures = 0,
                Err(error) if failures == MOST_FAILED_POLLS => {
                    return Err(ExperimentError(format!("{error}. The shards go on: submit again to wait for them")));
                }
                Err(error) => {
                    failures += 1;
                    warn(&error);
                }
            }
            std::thread::sleep(pause);
        }
        Ok(())
    }

    /// Submits each shard that lacks runs and is not in the queue already.
    pub fn send(
        &self,
        experiment: &Experiment,
        registry: &Registry,
        launch: &Launch,
    ) -> Result<Submitted, ExperimentError> {
        let mut submitted = Submitted::default();
        let mut plan = experiment.plan(registry, launch, &mut submitted.warnings)?;
        let folder = Folder::inspect(self.out, &mut plan, &mut submitted.warnings)?;
        // The queue is read before the records: a shard that leaves it in between has written all of its own.
        let in_queue = self.in_queue()?;
        let finished = folder.finished(&plan)?;
        drop(folder);
        for number in 1..=self.shards {
            let missing = plan.runs(Shard { number, of: self.shards }).filter(|&run| !finished.contains(run)).count();
            let list = if in_queue.contains(&number) { &mut submitted.queued } else { &mut submitted.sent };
            list.extend((missing > 0).then_some(number));
            submitted.missing_runs += missing;
        }
        if submitted.sent.is_empty() {
            return Ok(submitted);
        }
        let memory = self.memory_request(experiment);
        submitted.job = Some(match (self.sbatch(&submitted.sent, memory.as_deref()), memory) {
            // Slurm takes a node whose memory is not configured to have 1 MB.
            (Err(ExperimentError(cause)), Some(memory)) if cause.contains("Memory specification") => {
                let advice = "so none was requested: set the spec's `memory`, or give --mem after --";
                submitted.warnings.push(format!("no node offers {memory}, {advice}"));
                self.sbatch(&submitted.sent, None)?
            }
            (sent, _) => sent?,
        });
        Ok(submitted)
    }

    fn options(&self) -> impl Iterator<Item = &str> {
        self.sbatch_options.iter().filter_map(|option| option.to_str())
    }

    /// The `--mem` option for what the spec allows. `None` if the user has asked for memory, because
    /// Slurm takes only one such option.
    fn memory_request(&self, experiment: &Experiment) -> Option<String> {
        let is_request = |option: &str| option.starts_with("--mem") && !option.starts_with("--mem-b");
        let is_set = |unit| std::env::var_os(format!("SBATCH_MEM_PER_{unit}")).is_some();
        let user_has_asked = self.options().any(is_request) || ["NODE", "CPU", "GPU"].into_iter().any(is_set);
        let mebibytes = experiment.memory.div_ceil(1 << 20) * self.cpus as u64 + RUNNER_MEBIBYTES;
        (experiment.settings.task.is_solving() && !user_has_asked).then(|| format!("--mem={mebibytes}M"))
    }

    /// The `%N` of the user's own `--array`, which limits the tasks that run at once.
    fn throttle(&self) -> String {
        let mut array = std::env::var("SBATCH_ARRAY_INX").unwrap_or_default();
        let mut options = self.options();
        while let Some(option) = options.next() {
            match option {
                "--array" | "-a" => array = options.next().unwrap_or_default().to_owned(),
                _ if option.starts_with("--array=") || option.starts_with("-a") => array = option.to_owned(),
                _ => {}
            }
        }
        array.find('%').map_or("", |start| &array[start..]).to_owned()
    }

    /// Submits the shards as one array, and gives its id.
    fn sbatch(&self, shards: &[usize], memory: Option<&str>) -> Result<String, ExperimentError> {
        let logs = self.out.join("slurm");
        let script = logs.join("shard.sh");
        let written = std::fs::create_dir_all(&logs).and_then(|()| std::fs::write(&script, SCRIPT));
        written.map_err(|error| ExperimentError::at(&script, error))?;
        let ranges = shards.chunk_by(|a, b| a + 1 == *b).map(|run| format!("{}-{}", run[0], run[run.len() - 1]));
        let array = ranges.collect::<Vec<_>>().join(",") + &self.throttle();
        let mut sbatch = Command::new("sbatch");
        sbatch
            .arg(format!("--cpus-per-task={}", self.cpus))
            .arg(format!("--output={}/%A_%a.log", logs.display().to_string().replace('%', "%%")))
            .args(memory)
            .args(self.sbatch_options)
            .args(["--parsable", "--job-name", &self.job_name(), "--array", &array])
            .arg(script)
            .arg(self.shards.to_string())
            .args(&self.command);
        Ok(output_of(&mut sbatch)?.split(';').next().unwrap_or_default().to_owned())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn polls_back_off_to_one_a_minute() {
        let seconds: Vec<_> = super::pauses().take(20).map(|pause| pause.as_secs()).collect();
        assert!(seconds.is_sorted() && (seconds[0], seconds[19]) == (1, 60), "{seconds:?}");
    }
}
