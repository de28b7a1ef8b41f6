//! `manifest.toml`: all that is needed to tell what the records beside it are of.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::experiment::config::Config;
use crate::experiment::numbering::Extent;
use crate::experiment::orders::Orders;
use crate::experiment::plan::Plan;
use crate::experiment::suite::{Instance, Suite};
use crate::experiment::sweep::Skipped;
use crate::experiment::{ExperimentError, Shard};
use crate::io::format::{Alphabet, LARGEST_RECORD, read_text, write_line};
use crate::util::stored;
use crate::util::text::hex;

/// The version of a manifest that has [`Manifest::earlier`], without which its runs would be numbered wrongly.
/// Any other is written as version 1.
const FORMAT: u32 = 2;
pub(super) const NAME: &str = "manifest.toml";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::experiment) struct Manifest {
    pub format: u32,
    pub title: String,
    pub started: String,
    /// How many records the finished experiment has.
    pub runs: usize,
    /// The way from here to the folder that the spec's paths start from, if its suites read any files.
    pub spec_folder: Option<PathBuf>,
    /// The spec as it was run, with its defaults and the command's flags filled in.
    pub spec: toml::Table,
    /// The spec's configurations that are illegal combinations of a `vary`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<Skipped>,
    /// What the experiment held before each time that it grew.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Extent>,
    #[serde(flatten)]
    pub orders: Orders,
    pub data: Vec<Data>,
    /// Each build and machine that has made runs.
    pub hosts: Vec<Host>,
}

/// What a suite held, so that a change to its puzzles is noticed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::experiment) struct Data {
    pub suite: String,
    pub puzzles: usize,
    /// The hash of a line for each puzzle, with its number, id and group.
    pub sha256: String,
}

/// A build of ninefold, and the machine that it ran on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::experiment) struct Host {
    pub version: String,
    pub revision: String,
    pub compiler: String,
    pub processor: String,
    pub instruction_set: String,
    pub jobs: usize,
}

impl Host {
    pub(super) fn this(jobs: usize) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            revision: env!("NINEFOLD_REVISION").to_owned(),
            compiler: env!("NINEFOLD_COMPILER").to_owned(),
            processor: processor(&std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default()),
            instruction_set: crate::backend::lanes::Isa::best().map_or_else(|error| error, |isa| isa.to_string()),
            jobs,
        }
    }
}

/// From the text of `/proc/cpuinfo`. A virtual machine may give processors of several generations one name, so the
/// numbers of the family and the model go with it.
fn processor(info: &str) -> String {
    let fields = || info.lines().filter_map(|line| line.split_once(':'));
    let field = |name: &str| fields().find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim());
    let name = field("model name").unwrap_or(std::env::consts::ARCH);
    let numbers = field("cpu family").zip(field("model"));
    numbers.map_or(name.to_owned(), |(family, model)| format!("{name} (family {family}, model {model})"))
}

impl Data {
    pub fn of(suite: &Suite, instances: &[Instance]) -> Self {
        let mut hash = Sha256::new();
        for instance in instances {
            let line = write_line(&instance.puzzle, Alphabet::default(), true);
            hash.update(format!("{line}\t{}\t{}\t{}\n", instance.number, instance.id, instance.group));
        }
        Self { suite: suite.name().to_owned(), puzzles: instances.len(), sha256: hex(&hash.finalize()) }
    }
}

/// The parts of [`Manifest::spec`] that may grow, and those that say which puzzles the runs had.
#[derive(Deserialize)]
pub(in crate::experiment) struct Contents {
    pub suites: Vec<Suite>,
    pub configs: Vec<Config>,
    repeats: u32,
    throughput: bool,
    pub seed: String,
    pub equivalent_forms: bool,
}

/// The keys of [`Manifest::spec`] that may grow.
const GROWING: [&str; 4] = ["suites", "configs", "repeats", "throughput"];

impl Manifest {
    /// For the results in `folder`, which exists.
    pub(super) fn of(plan: &Plan<'_>, folder: &Path) -> Self {
        let experiment = plan.experiment;
        let instances = plan.starts.windows(2).map(|ends| &plan.instances[ends[0]..ends[1]]);
        let data = experiment.suites.iter().zip(instances).map(|(suite, instances)| Data::of(suite, instances));
        let reads_files = experiment.input_files().iter().any(|input| input.is_file());
        let way =
            || pathdiff::diff_paths(experiment.folder.join(".").canonicalize().ok()?, folder.canonicalize().ok()?);
        Self {
            format: 1,
            title: experiment.title.clone(),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            runs: plan.runs(Shard::WHOLE).count(),
            spec_folder: reads_files.then(way).flatten().filter(|way| way.to_str().is_some()),
            spec: experiment.as_run(),
            skipped: plan.skipped.clone(),
            earlier: Vec::new(),
            orders: experiment.orders.clone(),
            data: data.collect(),
            hosts: Vec::new(),
        }
    }

    /// `None` if the folder has no manifest.
    pub fn read(folder: &Path) -> Result<Option<Self>, ExperimentError> {
        let path = folder.join(NAME);
        match read_text(&path, LARGEST_RECORD) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(ExperimentError::at(&path, error)),
            Ok(text) => stored::parse_toml(&text, FORMAT).map(Some).map_err(|cause| ExperimentError::at(&path, cause)),
        }
    }

    pub(super) fn text(&self) -> String {
        toml::to_string(self).expect("a manifest is made of TOML's own types")
    }

    pub fn contents(&self) -> Result<Contents, String> {
        self.spec.clone().try_into().map_err(|error| format!("the manifest's spec is damaged: {}", error.message()))
    }

    fn extent(&self) -> Option<Extent> {
        let Contents { suites, configs, repeats, throughput, .. } = self.contents().ok()?;
        let run =
            configs.iter().map(Config::label).filter(|&label| self.skipped.iter().all(|skip| skip.config != label));
        let suites = suites.iter().map(|suite| suite.name().to_owned()).collect();
        Some(Extent { suites, configs: run.map(str::to_owned).collect(), repeats, throughput })
    }

    /// The manifest after this one, for a spec that has no [`Self::conflict`] with it.
    pub(super) fn grown_to(self, new: Self) -> Self {
        let outgrown = self.extent().filter(|old| Some(old) != new.extent().as_ref());
        let earlier: Vec<_> = self.earlier.into_iter().chain(outgrown).collect();
        let format = if earlier.is_empty() { new.format } else { FORMAT };
        Self { format, started: self.started, earlier, hosts: self.hosts, ..new }
    }

    /// Why records made under `self` cannot stand beside those made under `new`, which may only have more.
    pub(super) fn conflict(&self, new: &Self) -> Option<String> {
        let (was, is) = match (self.contents(), new.contents()) {
            (Ok(was), Ok(is)) => (was, is),
            (Err(damage), _) | (_, Err(damage)) => return Some(damage),
        };
        let change = |key: &str| {
            let [old, new] =
                [self, new].map(|side| side.spec.get(key).map_or("not set".to_owned(), ToString::to_string));
            format!("`{key}` was {old}, and is now {new}")
        };
        let mut keys = self.spec.keys().chain(new.spec.keys()).map(String::as_str);
        let setting = keys.find(|key| !GROWING.contains(key) && self.spec.get(*key) != new.spec.get(*key));
        let shrunk = [("repeats", is.repeats < was.repeats), ("throughput", was.throughput && !is.throughput)];
        let setting = setting.or(shrunk.into_iter().find_map(|(key, has_shrunk)| has_shrunk.then_some(key)));
        let lost = |name: &str, is_listed: bool| match is_listed {
            true => format!("`{name}` has other settings now"),
            false => format!("`{name}` is no longer in it"),
        };
        let config = was.configs.iter().find(|old| !is.configs.iter().any(|new| new.covers(old)));
        let config = config.map(|old| lost(old.label(), is.configs.iter().any(|new| new.label() == old.label())));
        let suite = was.suites.iter().find(|old| !is.suites.contains(old));
        let suite = suite.map(|old| lost(old.name(), is.suites.iter().any(|new| new.name() == old.name())));
        let spec = setting.map(change).or(config).or(suite).map(|change| format!("the spec has changed: {change}"));
        let data = self.data.iter().find(|old| !new.data.contains(old));
        spec.or(data.map(|old| format!("the puzzles of suite `{}` have changed", old.suite)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_processor_is_named_with_its_family_and_model() {
        let info = "processor\t: 0\ncpu family\t: 26\nmodel\t\t: 2\nmodel name\t: AMD EPYC\n\nprocessor\t: 1\n";
        assert_eq!(processor(info), "AMD EPYC (family 26, model 2)");
        assert_eq!(processor("model name : Some chip"), "Some chip");
        assert_eq!(processor(""), std::env::consts::ARCH);
    }
}
