//! `experiment run`, `report` and `submit`.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::inquiry::Inquiry;
use crate::app::cli::args::Common;
use crate::app::cli::console::Format;
use crate::app::cli::{Done, Exit, console};
use crate::backend::Registry;
use crate::experiment::slurm::Submission;
use crate::experiment::{Experiment, ExperimentError, Progress, Report, Shard, experiments_in};
use crate::io::catalog;
use crate::solve::worker::Launch;
use crate::util::text::{counted, printable};

const MOST_ALARMS_SHOWN: usize = 10;

#[derive(clap::Subcommand)]
pub(in crate::app::cli) enum Command {
    /// Run specs, or make the runs that they still lack, and write their records and reports
    #[command(after_help = "--seed and --timeout replace the spec's. Each run is timed on one thread.

Examples:
  ninefold experiment run quick
  ninefold experiment run my-study.toml --out my-results --jobs 4
  ninefold experiment run claims --reduced --jobs 2")]
    Run {
        /// TOML files, or the names of bundled studies; `claims` is the ten on the literature, and `studies` is all but `quick`
        #[arg(required = true, value_name = "SPEC")]
        specs: Vec<PathBuf>,
        /// Make only this part of the runs, and no report
        #[arg(long, value_name = "I/N", conflicts_with = "fresh")]
        shard: Option<Shard>,
        #[command(flatten)]
        campaign: Campaign,
    },
    /// Make the page, tables and figures again from records, merging any shards
    #[command(after_help = "Examples:
  ninefold experiment report out/quick
  ninefold experiment report out
  ninefold experiment report after --against before --out compared")]
    Report {
        /// An experiment's folder, a folder of such folders, or a file of records
        source: PathBuf,
        /// Another run to compare it with
        #[arg(long, value_name = "SOURCE")]
        against: Option<PathBuf>,
        /// The folder for the report [default: that of the records]
        #[arg(long, short, value_name = "DIR")]
        out: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Send the shards that still lack runs to Slurm, as a job array
    #[command(after_help = "The program, the spec, its data and the folder must be visible on every node.

Examples:
  ninefold experiment submit my-study.toml --shards 32 -- --partition short --time 2:00:00
  ninefold experiment submit quick --shards 4 --wait")]
    Submit {
        /// A TOML file, or the name of a bundled study
        spec: PathBuf,
        /// The number of tasks in the array
        #[arg(long, default_value = "8", value_name = "N")]
        shards: NonZero<u16>,
        /// Wait until the queue has none of them, and then report
        #[arg(long)]
        wait: bool,
        /// Options for sbatch
        #[arg(last = true, value_name = "SBATCH_OPTION")]
        sbatch_options: Vec<OsString>,
        #[command(flatten)]
        campaign: Campaign,
    },
    #[command(flatten)]
    Inquiry(Box<Inquiry>),
}

#[derive(clap::Args)]
pub(in crate::app::cli) struct Campaign {
    /// The folder for the results, or with several specs for their folders [default: out/NAME]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many runs to make at a time [default: 1, or --threads]
    #[arg(long, short, value_parser = clap::value_parser!(u16).range(1..=1024), value_name = "N")]
    jobs: Option<u16>,
    /// Use the spec's `reduced` settings, for a shorter run
    #[arg(long)]
    reduced: bool,
    /// Set the folder's records aside, and start again
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    common: Common,
}

impl Command {
    pub fn run(self, registry: &Registry) -> Done {
        match self {
            Self::Run { specs, shard, campaign } => campaign.run(&specs, shard, registry),
            Self::Report { source, against, out, common } => report(&source, against.as_deref(), out, &common),
            Self::Submit { spec, shards, wait, sbatch_options, campaign } => {
                campaign.submit(&spec, shards.get().into(), &sbatch_options, wait, registry)
            }
            Self::Inquiry(inquiry) => inquiry.run(registry),
        }
    }
}

fn report(source: &Path, against: Option<&Path>, out: Option<PathBuf>, common: &Common) -> Done {
    let out = out.unwrap_or_else(|| if source.is_file() { source.with_file_name(".") } else { source.to_owned() });
    let experiments = experiments_in(source);
    if experiments.is_empty() {
        return Ok(show(&Report::rebuild(source, against, &out)?, common));
    } else if against.is_some() {
        return Err(format!("{} is a folder of experiments: name one of them to compare", source.display()).into());
    }
    let mut worst = Exit::Answered;
    for experiment in experiments {
        let report = Report::rebuild(&experiment, None, &out.join(experiment.file_name().unwrap_or_default()));
        // One that cannot be read does not keep the others from being drawn.
        worst = worst.max(report.map(|report| show(&report, common)).unwrap_or_else(|error| {
            console::note(format_args!("error: {error}"));
            Exit::BadInput
        }));
    }
    Ok(worst)
}

impl Campaign {
    fn jobs(&self) -> usize {
        self.jobs.map(usize::from).or(self.common.threads).unwrap_or(1)
    }

    fn load(&self, spec: &Path) -> Result<Experiment, ExperimentError> {
        let mut experiment = Experiment::load(spec)?.with_jobs(self.jobs());
        if self.reduced {
            experiment = experiment.reduced();
        }
        if self.fresh {
            experiment = experiment.afresh();
        }
        if let Some(seed) = self.common.seed {
            experiment = experiment.with_seed(seed);
        }
        if let Some(timeout) = self.common.timeout {
            experiment = experiment.with_timeout(timeout);
        }
        Ok(experiment)
    }

    /// `--out` is the folder of an experiment that `is_alone`, and otherwise holds one for each.
    fn folder(&self, experiment: &Experiment, is_alone: bool) -> PathBuf {
        match &self.out {
            Some(out) if is_alone => out.clone(),
            out => out.as_deref().unwrap_or(Path::new("out")).join(experiment.name()),
        }
    }

    fn run(&self, specs: &[PathBuf], shard: Option<Shard>, registry: &Registry) -> Done {
        let spelled_out = |spec: &PathBuf| match spec.to_str().and_then(catalog::group_of_studies) {
            Some(names) if !spec.is_file() => names.into_iter().map(PathBuf::from).collect(),
            _ => vec![spec.clone()],
        };
        let experiments: Vec<_> =
            specs.iter().flat_map(spelled_out).map(|spec| self.load(&spec)).collect::<Result<_, _>>()?;
        let launch = Launch::this_program()?;
        let mut worst = Exit::Answered;
        for experiment in &experiments {
            let out = self.folder(experiment, experiments.len() == 1);
            // A shard makes no report, so its alarms are gathered here.
            let mut alarms = Vec::new();
            let mut display = show_progress(experiment.name(), self.common.quiet);
            let mut progress = |progress: Progress<'_>| {
                alarms.extend(progress.record.alarm());
                display(progress);
            };
            worst = worst.max(match shard {
                None => show(&experiment.run(registry, &launch, &out, &mut progress)?, &self.common),
                Some(shard) => warn(&experiment.run_shard(shard, registry, &launch, &out, &mut progress)?, &alarms),
            });
        }
        Ok(worst)
    }

    fn submit(&self, spec: &Path, shards: usize, sbatch_options: &[OsString], wait: bool, registry: &Registry) -> Done {
        let experiment = self.load(spec)?;
        let out = std::path::absolute(self.folder(&experiment, true))?;
        let spec = if spec.is_file() { std::path::absolute(spec)? } else { spec.to_owned() };
        // What each task of the array runs, before its `--shard`.
        let own = ["experiment".into(), "run".into(), spec.into(), "--out".into(), out.clone().into()];
        let mut command: Vec<_> = Launch::this_program()?.words().chain(own).collect();
        let flags = [
            Some(format!("--jobs={}", self.jobs())),
            self.reduced.then(|| "--reduced".to_owned()),
            self.common.seed.map(|seed| format!("--seed={seed}")),
            self.common.timeout.map(|timeout| format!("--timeout={}", humantime::format_duration(timeout))),
        ];
        command.extend(flags.into_iter().flatten().map(OsString::from));
        let submission = Submission { out: &out, shards, cpus: self.jobs(), command, sbatch_options };
        let submitted = submission.send(&experiment, registry, &Launch::this_program()?)?;
        warn(&submitted.warnings, &[]);
        console::note(format_args!(
            "{} to make: {} sent, and {} in the queue already",
            counted(submitted.missing_runs, "run"),
            counted(submitted.sent.len(), "shard"),
            submitted.queued.len()
        ));
        if !wait {
            submitted.job.iter().for_each(|job| console::print(format!("{job}\n")));
            return Ok(Exit::Answered);
        }
        submission.wait(|failure| console::note(format_args!("warning: {failure}; still waiting")))?;
        let report = Report::rebuild(&out, None, &out)?;
        let exit = show(&report, &self.common);
        if report.is_finished() {
            Ok(exit)
        } else {
            Err("some shards did not finish: see the logs in `slurm`, and submit again".into())
        }
    }
}

/// A bar on a terminal, and a line for each tenth in a log.
fn show_progress(name: &str, quiet: bool) -> impl FnMut(Progress<'_>) {
    let bar = console::progress_bar(0, quiet);
    let is_log = !quiet && !std::io::stderr().is_terminal();
    move |Progress { done, total, record }| {
        if bar.message() != record.config {
            bar.set_length(total as u64);
            bar.set_message(printable(&record.config));
        }
        bar.set_position(done as u64);
        if done == total {
            bar.finish_and_clear();
        }
        if is_log && 10 * done / total > 10 * (done - 1) / total {
            console::note(format_args!("{name}: {}% of {}", 100 * done / total, counted(total, "run")));
        }
    }
}

fn show(report: &Report, common: &Common) -> Exit {
    match common.format() {
        Format::Pretty | Format::Line => console::print(report.summary()),
        format => console::print_table(report.table(), format),
    }
    if let (false, [page, others @ ..]) = (common.quiet, report.files()) {
        console::note(format_args!("wrote {}, and {} beside it", page.display(), counted(others.len(), "file")));
    }
    warn(report.warnings(), report.alarms())
}

/// Prints the warnings and the first alarms. Any alarm makes the command fail.
fn warn(warnings: &[String], alarms: &[String]) -> Exit {
    warnings.iter().for_each(|warning| console::note(format_args!("warning: {warning}")));
    alarms.iter().take(MOST_ALARMS_SHOWN).for_each(|alarm| console::note(format_args!("error: {alarm}")));
    if alarms.is_empty() {
        return Exit::Answered;
    }
    console::note(format_args!(
        "error: {} for a crash, a wrong answer or a disagreement",
        counted(alarms.len(), "alarm")
    ));
    Exit::Unanswered
}
