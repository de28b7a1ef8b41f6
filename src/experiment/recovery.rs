//! The puzzles behind records. A record holds no grid, so its suite is read or made again, as the manifest describes it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::query::runs::grouped;
use super::query::selection::filtered;
use super::store::{Data, Manifest};
use super::suite::{Instance, Suite};
use super::tasks::{Generating, Trial};
use super::{ExperimentError, Record, Results, Task};
use crate::backend::Registry;
use crate::io::format::Entry;
use crate::util::budget::Budget;
use crate::util::sorting;

impl Results {
    /// The puzzles of the runs that meet every filter, such as `outcome=timeout`: each once, as its solver met it, with
    /// its `suite`, its `number` there and its `group` as fields. `registry` has any scheme that a recipe names.
    pub fn puzzles(&self, filters: &[String], registry: &Registry) -> Result<Vec<Entry>, ExperimentError> {
        self.recover(filters, registry).map_err(ExperimentError)
    }

    fn recover(&self, filters: &[String], registry: &Registry) -> Result<Vec<Entry>, String> {
        let manifest =
            self.manifest.as_ref().ok_or("there is no manifest beside these records to say what their puzzles are")?;
        let contents = manifest.contents()?;
        let seed = contents.seed.parse().map_err(|_| "the manifest's seed is not a number")?;
        let mut entries = Vec::new();
        for (name, mut runs) in grouped(filtered(&self.runs(), filters)?, |run| run.suite.as_str()) {
            let is_named = |suite: &&Suite| crate::util::text::printable(suite.name()).trim() == name.trim();
            let suite =
                contents.suites.iter().find(is_named).ok_or_else(|| format!("the manifest has no suite `{name}`"))?;
            let instances = self.load(suite, seed, manifest).map_err(|cause| format!("suite `{name}`: {cause}"))?;
            let by_number: HashMap<_, _> = instances.iter().map(|instance| (instance.number, instance)).collect();
            sorting::sort_by_key(&mut runs, |run| run.puzzle);
            let mut seen = HashSet::new();
            for run in runs {
                let is_made = run.task == Task::Generate;
                let form = (
                    run.puzzle,
                    (is_made || contents.equivalent_forms).then_some(run.seed),
                    is_made.then_some(&run.used),
                );
                if seen.insert(form) {
                    let instance =
                        by_number.get(&run.puzzle).ok_or_else(|| format!("`{name}` has no puzzle {}", run.puzzle))?;
                    entries.push(entry(run, instance, contents.equivalent_forms, registry)?);
                }
            }
        }
        Ok(entries)
    }

    /// The very puzzles that the manifest has the hash of. Their files are sought where the spec was, and then, as the
    /// results may have been moved, from the current folder.
    fn load(&self, suite: &Suite, seed: u64, manifest: &Manifest) -> Result<Vec<Instance>, String> {
        let from = |folder: &Path| {
            let instances = suite.load(folder, seed, &mut Vec::new())?;
            let is_same = manifest.data.contains(&Data::of(suite, &instances));
            is_same.then_some(instances).ok_or_else(|| "its puzzles have changed since the runs were made".to_owned())
        };
        let recorded = manifest.spec_folder.as_ref().map_or_else(PathBuf::new, |way| self.folder.join(way));
        let found = from(&recorded).or_else(|cause| from(Path::new("")).map_err(|_| cause));
        found.map_err(|cause| {
            format!("{cause}. If its files have moved, run this in the folder that the spec's paths start from")
        })
    }
}

/// A run that was to generate a puzzle and did not has its suite's, which gives the rules.
fn entry(run: &Record, instance: &Instance, is_shuffled: bool, registry: &Registry) -> Result<Entry, String> {
    let mut puzzle =
        is_shuffled.then(|| instance.puzzle.shuffled(run.seed)).flatten().unwrap_or_else(|| instance.puzzle.clone());
    let mut fields =
        vec![("suite", run.suite.clone()), ("number", run.puzzle.to_string()), ("group", instance.group.clone())];
    if run.task == Task::Generate && run.outcome.is_answer() {
        let generating = Generating::new(registry, &run.used, Budget::default())?;
        puzzle = generating.make(&Trial { puzzle: &puzzle, seed: run.seed }).map_err(|error| error.to_string())?;
        fields.push(("config", run.config.clone()));
    }
    Ok(Entry::described(puzzle, &instance.id, &fields))
}
