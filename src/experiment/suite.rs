//! The puzzles of an experiment: read from an input, or made by a sweep over clue counts.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use crate::analysis::classes::Class;
use crate::analysis::generate::{Generator, Recipe};
use crate::io::catalog;
use crate::io::format::{Entry, ReadOptions, Reader};
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::util::rng;
use crate::util::text::{counted, thousands};

/// The one field to group by that needs nothing from the input.
const CLUES: &str = "clues";
// The limits on one sweep.
const MOST_PUZZLES: usize = 10_000_000;
const MOST_CELLS: usize = 1_000_000_000;

/// A suite as a spec describes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Suite {
    name: Option<String>,
    /// A file or a dataset.
    input: Option<String>,
    /// In place of `input`: an input for each group.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    groups: BTreeMap<String, String>,
    sweep: Option<Sweep>,
    /// Keeps only the puzzles at the top of the input.
    first: Option<usize>,
    /// Keeps only this many, chosen by the seed.
    sample: Option<usize>,
    /// Whether every sample of this suite is taken from each of its groups.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    per_group: bool,
    /// An input whose puzzles are left out, in any equivalent form.
    except: Option<String>,
    /// The ids of puzzles to leave out, as text or as numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    except_ids: Vec<toml::Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variants: Vec<String>,
    /// The field of the input that splits the summary, such as a published grade, or `clues`.
    group_by: Option<String>,
}

/// Puzzles for each of a range of clue counts. They are random full grids with clues removed at random,
/// with no test of uniqueness. If the suite has an input, they are its puzzles instead, with clues added
/// at random from their solutions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sweep {
    size: Option<usize>,
    #[serde(default)]
    from: usize,
    to: Option<usize>,
    step: Option<usize>,
    /// The puzzles for each count.
    each: usize,
}

impl Sweep {
    /// All of a sweep's puzzles are held in memory.
    fn check_size(&self, cells: usize) -> Result<(), String> {
        let steps = self.clues(cells)?.count();
        let most = MOST_PUZZLES.min(MOST_CELLS / cells);
        if steps.saturating_mul(self.each) <= most {
            return Ok(());
        }
        let (each, most) = (counted(self.each, "puzzle"), thousands(most as u64));
        Err(format!(
            "the sweep has {} of {each} (`each`), and the limit at this size is {most} in all",
            counted(steps, "step")
        ))
    }

    /// The clue counts, for a grid of so many cells.
    fn clues(&self, cells: usize) -> Result<impl Iterator<Item = usize> + use<>, String> {
        let to = self.to.unwrap_or(cells);
        if self.from > to || to > cells {
            return Err(format!("a sweep must rise from `from` to `to`, within {cells} clues"));
        }
        Ok((self.from..=to).step_by(self.step.unwrap_or(1)))
    }
}

/// One puzzle of a suite.
pub(super) struct Instance {
    pub suite: String,
    /// Its place in the input, from 1.
    pub number: usize,
    /// Its place in a seeded shuffle of its suite, or of its group. A sample of n is the ranks below n, so samples nest.
    pub rank: usize,
    pub id: String,
    pub group: String,
    pub puzzle: Puzzle,
}

impl From<String> for Suite {
    fn from(input: String) -> Self {
        Self { input: Some(input), ..Self::default() }
    }
}

impl Suite {
    pub fn name(&self) -> &str {
        let file = self.input.as_deref().and_then(|input| Path::new(input).file_stem()?.to_str());
        self.name.as_deref().or(file).unwrap_or("sweep")
    }

    pub fn check(&self) -> Result<(), String> {
        let sizes = [self.first, self.sample].into_iter();
        let mut sizes = sizes.chain(self.sweep.iter().flat_map(|sweep| [sweep.step, Some(sweep.each)]));
        let problem = if self.groups.is_empty() != (self.input.is_some() || self.sweep.is_some()) {
            "it needs either `groups`, or else `input`, `sweep` or both"
        } else if !self.groups.is_empty() && (self.name.is_none() || self.group_by.is_some()) {
            "`groups` needs a `name`, and no `group_by`"
        } else if self.input.is_some() && self.sweep.as_ref().is_some_and(|sweep| sweep.size.is_some()) {
            "a sweep over an input has the size of that input"
        } else if sizes.any(|size| size == Some(0)) {
            "`first`, `sample`, `step` and `each` must be above 0"
        } else if self.sweep.is_some() && self.group_by.as_ref().is_some_and(|field| field != CLUES) {
            "a sweep can be grouped only by `clues`"
        } else if self.per_group && self.groups.is_empty() && self.group_by.is_none() {
            "`per_group` needs `groups` or `group_by`"
        } else {
            return Ok(());
        };
        Err(format!("suite `{}`: {problem}", self.name()))
    }

    /// What it reads: files, or the names of datasets and variants.
    pub fn inputs(&self) -> impl Iterator<Item = &String> {
        self.input.iter().chain(self.groups.values()).chain(&self.except).chain(&self.variants)
    }

    /// Keeps at most so many puzzles, or so many for each step of a sweep.
    pub fn reduce(&mut self, most: usize) {
        match &mut self.sweep {
            Some(sweep) => sweep.each = sweep.each.min(most),
            None => self.sample = Some(self.sample.map_or(most, |sample| sample.min(most))),
        }
    }

    /// An unreadable record is an error: a figure must not rest on fewer puzzles than it seems to.
    pub fn load(&self, folder: &Path, seed: u64, warnings: &mut Vec<String>) -> Result<Vec<Instance>, String> {
        let variants = self.variants.iter().map(|name| catalog::variant_from(name, folder));
        let options = ReadOptions { variants: variants.collect::<Result<_, _>>()?, ..ReadOptions::default() };
        let mut instances = match (&self.input, &self.sweep) {
            (Some(input), None) => self.read(input, folder, options.clone(), warnings)?,
            (Some(input), Some(sweep)) => {
                let read = self.read(input, folder, options.clone(), warnings)?;
                self.sweep_from_puzzles(&read, sweep, seed)?
            }
            (None, Some(sweep)) => self.sweep_from_grids(sweep, &options, seed)?,
            (None, None) => Vec::new(),
        };
        for (group, input) in &self.groups {
            let read = self.read(input, folder, options.clone(), warnings)?;
            instances.extend(read.into_iter().map(|instance| Instance { group: group.clone(), ..instance }));
        }
        (1..).zip(&mut instances).for_each(|(number, instance)| instance.number = number);
        self.leave_out(&mut instances, folder, options, warnings)?;
        if instances.is_empty() {
            return Err("it has no puzzles".to_owned());
        }
        self.rank(&mut instances, seed);
        instances.retain(|instance| self.sample.is_none_or(|sample| instance.rank < sample));
        Ok(instances)
    }

    fn leave_out(
        &self,
        instances: &mut Vec<Instance>,
        folder: &Path,
        options: ReadOptions,
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        let ids = self.except_ids.iter().map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
        let (ids, known): (BTreeSet<_>, HashSet<_>) =
            (ids.collect(), instances.iter().map(|instance| &instance.id).collect());
        if let Some(id) = ids.iter().find(|id| !known.contains(id)) {
            return Err(format!("`except_ids` has `{id}`, which is the id of none of its puzzles"));
        }
        instances.retain(|instance| !ids.contains(&instance.id));
        if let Some(input) = &self.except {
            let unwanted = Self::from(input.clone()).read(input, folder, options, warnings)?;
            let unwanted: HashSet<_> = unwanted.iter().map(|instance| Class::of(&instance.puzzle)).collect();
            instances.retain(|instance| !unwanted.contains(&Class::of(&instance.puzzle)));
        }
        Ok(())
    }

    fn rank(&self, instances: &mut [Instance], seed: u64) {
        let mut ranks: Vec<_> = (0..instances.len()).collect();
        ranks.shuffle(&mut rng::seeded(seed));
        let mut by_rank = vec![0; ranks.len()];
        ranks.into_iter().enumerate().for_each(|(place, rank)| by_rank[rank] = place);
        // How many have been ranked so far, of each group or of the whole.
        let mut ranked = HashMap::new();
        for place in by_rank {
            let count = ranked.entry(self.per_group.then(|| instances[place].group.clone())).or_insert(0);
            instances[place].rank = *count;
            *count += 1;
        }
    }

    /// Its number and its rank are set once the whole suite is known.
    fn instance(&self, puzzle: Puzzle, id: &str, group: &str) -> Instance {
        let by_clues = group.is_empty() && self.group_by.as_ref().is_some_and(|field| field == CLUES);
        Instance {
            suite: self.name().to_owned(),
            number: 0,
            rank: 0,
            id: id.to_owned(),
            group: if by_clues { puzzle.clues().to_string() } else { group.to_owned() },
            puzzle,
        }
    }

    fn read(
        &self,
        input: &str,
        folder: &Path,
        options: ReadOptions,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Instance>, String> {
        let catalog::Opened { name, bytes } = catalog::open(input.as_ref(), folder)?;
        let mut reader = Reader::new(bytes, options);
        let entries: Result<Vec<Entry>, _> = reader.by_ref().take(self.first.unwrap_or(usize::MAX)).collect();
        let entries = entries.map_err(|error| format!("{name}:{}: {}", error.line, error.cause))?;
        warnings.extend(reader.take_warnings().iter().map(|odd| format!("{name}:{}: {}", odd.line, odd.cause)));
        let field = self.group_by.as_ref().map(|field| field.to_lowercase());
        let instance = |entry: &Entry| {
            let group = entry.fields().find(|&(name, _)| Some(name) == field.as_deref()).map_or("", |(_, value)| value);
            self.instance(entry.puzzle().clone(), entry.id().unwrap_or_default(), group)
        };
        let instances: Vec<_> = entries.iter().map(instance).collect();
        if let Some(field) = field.filter(|_| instances.iter().all(|instance| instance.group.is_empty())) {
            let known: Vec<_> = entries.iter().take(1).flat_map(Entry::fields).map(|(name, _)| name).collect();
            return Err(format!("{name} has no field `{field}` to group by; it has [{}]", known.join(", ")));
        }
        Ok(instances)
    }

    /// Removes clues from random full grids.
    fn sweep_from_grids(&self, sweep: &Sweep, options: &ReadOptions, seed: u64) -> Result<Vec<Instance>, String> {
        let rules = options.rules(sweep.size.unwrap_or(9), None, Vec::new(), false)?;
        sweep.check_size(rules.cells())?;
        let mut instances = Vec::new();
        for clues in sweep.clues(rules.cells())? {
            let recipe = Recipe { clues: Some(clues), unique: false, ..Recipe::new(rules.clone()) };
            let generator = Generator::new(recipe, rng::derive(seed, clues as u64));
            for made in generator.map_err(|error| error.to_string())?.make_many(0..sweep.each as u64) {
                instances.push(self.instance(made.map_err(|error| error.to_string())?.puzzle, "", ""));
            }
        }
        instances.truncate(self.first.unwrap_or(usize::MAX));
        Ok(instances)
    }

    /// Adds clues to the puzzles that were `read`.
    fn sweep_from_puzzles(&self, read: &[Instance], sweep: &Sweep, seed: u64) -> Result<Vec<Instance>, String> {
        let mut rng = rng::seeded(seed);
        let mut solver = Solver::auto();
        let mut instances = Vec::new();
        let fewest_cells = read.iter().map(|instance| instance.puzzle.rules().cells()).min().unwrap_or(0);
        for clues in sweep.clues(fewest_cells)? {
            let sparse: Vec<_> = read.iter().filter(|instance| instance.puzzle.clues() <= clues).collect();
            for Instance { puzzle, id, .. } in sparse.sample(&mut rng, sweep.each) {
                let solution =
                    solver.solve(puzzle).solution().cloned().ok_or("a puzzle has no solution to take clues from")?;
                let blanks: Vec<_> = solution.entries().filter(|&(cell, _)| puzzle.grid()[cell] == 0).collect();
                let added = blanks.sample(&mut rng, clues - puzzle.clues());
                let fuller = added.fold(puzzle.clone(), |puzzle, &(cell, value)| puzzle.with_given(cell, value));
                instances.push(self.instance(fuller, id, ""));
            }
        }
        Ok(instances)
    }
}
