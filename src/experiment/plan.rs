//! Every run of an experiment, with a number that does not depend on when or where it is made.

use std::fmt;
use std::str::FromStr;

use fixedbitset::FixedBitSet;
use rand::seq::SliceRandom;

use super::config::Config;
use super::numbering::{Extent, Numbering};
use super::suite::Instance;
use super::sweep::Skipped;
use super::{Experiment, ExperimentError, Record, Timing};
use crate::io::format::table::{printable, thousands};
use crate::util::rng;

/// The most puzzles that one configuration takes before the next has its turn. Turns spread any
/// drift in the machine's speed over all of them.
const LARGEST_BLOCK: usize = 256;
/// Smaller suites get smaller blocks, so that jobs finish together.
const FEWEST_BLOCKS: usize = 16;
/// Enough to keep a vector engine's lanes full.
const LARGEST_BATCH: usize = 4096;
/// The order of all the runs is held in memory.
const MOST_RUNS: usize = 100_000_000;

/// One of the equal parts of an experiment, written `2/8`. It has every configuration and repeat
/// of its puzzles, so they are compared on one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) number: usize,
    pub(super) of: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { number: 1, of: 1 };
}

impl FromStr for Shard {
    type Err = ExperimentError;

    fn from_str(text: &str) -> Result<Self, ExperimentError> {
        let parsed = text.split_once('/').and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?)));
        let shard = parsed.filter(|&(number, of)| (1..=of).contains(&number)).map(|(number, of)| Self { number, of });
        shard.ok_or_else(|| ExperimentError(format!("`{text}` is not a shard: write i/n, with i from 1 to n")))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

pub(super) struct Plan<'a> {
    pub experiment: &'a Experiment,
    /// Suite by suite.
    pub instances: Vec<Instance>,
    /// For each suite, the place of its first instance, and then the end.
    pub starts: Vec<usize>,
    /// The configurations that have no runs.
    pub skipped: Vec<Skipped>,
    /// A track is the place of a configuration that is run, with one of its timings.
    tracks: Vec<(usize, Timing)>,
    numbering: Numbering,
}

/// What one configuration does without a pause.
pub(super) struct Turn {
    pub config: usize,
    pub timing: Timing,
    pub repeat: u32,
    /// Each run's number, and the place of its instance.
    pub runs: Vec<(usize, usize)>,
}

impl<'a> Plan<'a> {
    pub fn new(
        experiment: &'a Experiment,
        skipped: Vec<Skipped>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, ExperimentError> {
        let (mut instances, mut starts) = (Vec::new(), vec![0]);
        for suite in &experiment.suites {
            let failed = |cause: &str| ExperimentError(format!("suite `{}`: {cause}", suite.name()));
            let loaded =
                suite.load(&experiment.folder, experiment.settings.seed, warnings).map_err(|cause| failed(&cause))?;
            if experiment.settings.equivalent_forms
                && loaded.iter().any(|instance| instance.puzzle.shuffled(0).is_none())
            {
                return Err(failed("`equivalent_forms` needs plain boxes, because other rules would not survive it"));
            }
            instances.extend(loaded);
            starts.push(instances.len());
        }
        let is_run = |config: &Config| skipped.iter().all(|skipped| skipped.config != config.label());
        let configs = || experiment.configs.iter().enumerate().filter(|(_, config)| is_run(config));
        let batched = configs().filter(|(_, config)| experiment.settings.throughput && config.takes_batches());
        let tracks = configs().map(|(at, _)| (at, Timing::Latency)).chain(batched.map(|(at, _)| (at, Timing::Batch)));
        let tracks = tracks.collect();
        let mut plan = Self { experiment, instances, starts, skipped, tracks, numbering: Numbering::default() };
        if plan.capacity() > MOST_RUNS {
            let (runs, most) = (thousands(plan.capacity() as u64), thousands(MOST_RUNS as u64));
            return Err(ExperimentError(format!("the spec asks for {runs} runs, and the limit is {most}")));
        }
        plan.number_after(&[]);
        Ok(plan)
    }

    pub fn extent(&self) -> Extent {
        let Experiment { suites, configs, settings, .. } = self.experiment;
        let once_each = self.tracks.iter().filter(|(_, timing)| *timing == Timing::Latency);
        Extent {
            suites: suites.iter().map(|suite| suite.name().to_owned()).collect(),
            configs: once_each.map(|&(config, _)| configs[config].label().to_owned()).collect(),
            repeats: settings.repeats,
            throughput: settings.throughput,
        }
    }

    /// Numbers the runs of each `earlier` extent in turn, and then the rest: by suite, track, puzzle and repeat.
    pub fn number_after(&mut self, earlier: &[Extent]) {
        let (now, configs) = (self.extent(), &self.experiment.configs);
        let track = |label: &str, timing: Timing| {
            self.tracks.iter().position(|track| track.1 == timing && configs[track.0].label() == label)
        };
        self.numbering = Numbering::default();
        for extent in earlier.iter().chain([&now]) {
            let timings = [Timing::Latency].into_iter().chain(extent.throughput.then_some(Timing::Batch));
            let tracks: Vec<_> = timings
                .flat_map(|timing| extent.configs.iter().filter_map(move |label| track(label, timing)))
                .collect();
            for suite in extent.suites.iter().filter_map(|name| now.suites.iter().position(|known| known == name)) {
                let (puzzles, repeats) = (self.starts[suite + 1] - self.starts[suite], extent.repeats.min(now.repeats));
                tracks.iter().for_each(|&track| self.numbering.extend(suite, puzzles, track, repeats));
            }
        }
    }

    /// The number of runs if no configuration had a sample. Every run's number is below it.
    pub fn capacity(&self) -> usize {
        self.instances.len() * self.tracks.len() * self.experiment.settings.repeats as usize
    }

    /// `None` for a puzzle outside the track's sample.
    fn number(&self, track: usize, instance: usize, repeat: u32) -> Option<usize> {
        let suite = self.starts.partition_point(|&start| start <= instance) - 1;
        let sample = self.experiment.configs[self.tracks[track].0].sample;
        let is_taken = sample.is_none_or(|sample| self.instances[instance].rank < sample);
        is_taken.then(|| self.numbering.number(suite, track, instance - self.starts[suite], repeat))
    }

    /// Says how a record differs from the run that has its number, if it does.
    pub fn check(&self, record: &Record) -> Result<(), String> {
        let run = record.run;
        let [suite, track, puzzle] = self.numbering.locate(run).ok_or_else(|| format!("the spec has no run {run}"))?;
        let config = self.experiment.configs[self.tracks[track].0].label();
        let instance = &self.instances[self.starts[suite] + puzzle];
        let is_same = |planned: &str, recorded: &str| printable(planned).trim() == recorded.trim();
        if is_same(config, &record.config)
            && is_same(&instance.suite, &record.suite)
            && instance.number == record.puzzle
        {
            return Ok(());
        }
        Err(format!(
            "run {run} is of `{config}` on puzzle {} of `{}`, but the record has `{}` on puzzle {} of `{}`",
            instance.number, instance.suite, record.config, record.puzzle, record.suite
        ))
    }

    /// The places of a shard's instances.
    fn members(&self, shard: Shard) -> impl Iterator<Item = usize> + use<> {
        (shard.number - 1..self.instances.len()).step_by(shard.of)
    }

    /// The numbers of a shard's runs.
    pub fn runs(&self, shard: Shard) -> impl Iterator<Item = usize> {
        let passes = move || {
            (0..self.tracks.len())
                .flat_map(|track| (1..=self.experiment.settings.repeats).map(move |repeat| (track, repeat)))
        };
        self.members(shard)
            .flat_map(move |instance| passes().filter_map(move |(track, repeat)| self.number(track, instance, repeat)))
    }

    /// The runs of a shard that are not `done`, in the order to make them.
    pub fn turns(&self, shard: Shard, done: &FixedBitSet) -> Vec<Turn> {
        let settings = &self.experiment.settings;
        let mut rng = rng::seeded(rng::derive(settings.seed, u64::MAX));
        let mut shuffle = |items: &mut [usize]| {
            if settings.shuffle {
                items.shuffle(&mut rng);
            }
        };
        let (mut members, mut turns): (Vec<_>, _) = (self.members(shard).collect(), Vec::new());
        let block = members.len().div_ceil(FEWEST_BLOCKS).clamp(1, LARGEST_BLOCK);
        for repeat in 1..=settings.repeats {
            shuffle(&mut members);
            // A batch is of one suite, because its time is shared out evenly.
            let by_suite = self.starts.windows(2).map(|ends| {
                members.iter().copied().filter(|member| (ends[0]..ends[1]).contains(member)).collect::<Vec<_>>()
            });
            let by_suite: Vec<_> = by_suite.filter(|_| settings.throughput).collect();
            let batches =
                by_suite.iter().flat_map(|suite| suite.chunks(LARGEST_BATCH)).map(|batch| (batch, Timing::Batch));
            for (block, timing) in members.chunks(block).map(|block| (block, Timing::Latency)).chain(batches) {
                let mut tracks: Vec<_> =
                    (0..self.tracks.len()).filter(|&track| self.tracks[track].1 == timing).collect();
                shuffle(&mut tracks);
                for track in tracks {
                    let numbered = block.iter().filter_map(|&at| Some((self.number(track, at, repeat)?, at)));
                    let runs = numbered.filter(|&(number, _)| !done.contains(number)).collect();
                    turns.push(Turn { config: self.tracks[track].0, timing, repeat, runs });
                }
            }
        }
        turns.retain(|turn| !turn.runs.is_empty());
        turns
    }
}
