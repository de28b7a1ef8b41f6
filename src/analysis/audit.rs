//! The test of a whole set: which puzzles are proper, minimal, and essentially different.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use super::classes::{Class, Classes, Identity};
use super::{Analyst, Improper};
use crate::io::format::Entry;
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::util::sorting;
use crate::util::text::counted;

/// Enough to keep the vector lanes full.
const MOST_AT_ONCE: usize = 1024;

/// What an audit does beyond its usual tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditOptions {
    /// A puzzle with any other number of clues is an offender.
    pub clues: Option<usize>,
    /// Whether to group the proper puzzles by the class of their solutions.
    pub by_grid: bool,
    /// Whether to group the puzzles by the class of the cells that their clues are in.
    pub by_pattern: bool,
}

/// The puzzles that share a solution grid or a pattern of cells, in some form. Duplicates are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AuditGroup {
    /// The minlex form of what they share. A pattern has 1 for a clue.
    pub form: Grid,
    /// Their places in the set, from 1.
    pub puzzles: Vec<usize>,
}

/// The largest groups first, and equal ones in the order of the set.
fn groups(members: &HashMap<Class, Vec<usize>>) -> Vec<AuditGroup> {
    let group =
        |(class, puzzles): (&Class, &Vec<usize>)| AuditGroup { form: class.grid.clone(), puzzles: puzzles.clone() };
    let mut groups: Vec<_> = members.iter().map(group).collect();
    sorting::sort_by_key(&mut groups, |group| (std::cmp::Reverse(group.puzzles.len()), group.puzzles[0]));
    groups
}

/// Where a record stands in the input.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Place {
    pub index: usize,
    pub file: std::sync::Arc<str>,
    pub line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

/// A record that fails the audit. One with several problems is listed for each.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Offender {
    #[serde(flatten)]
    pub place: Place,
    pub problem: &'static str,
    pub detail: String,
}

/// All that an audit needs to know of one puzzle.
pub(crate) struct Examined {
    pub identity: Identity,
    pub clues: usize,
    /// The clues that it can lose. If it is not proper, the word for its status and the reason.
    pub redundant: Result<Vec<Cell>, (&'static str, String)>,
    /// The classes of its solution and of its pattern, if it is to be grouped by them.
    pub grid: Option<Box<Class>>,
    pub pattern: Option<Box<Class>>,
}

/// The findings so far.
#[derive(Default)]
pub(crate) struct Audit {
    options: AuditOptions,
    pub puzzles: usize,
    pub unique: usize,
    pub minimal: usize,
    /// How many were compared only as written.
    pub as_written: usize,
    /// The puzzles with each number of clues.
    pub clues: BTreeMap<usize, usize>,
    pub offenders: Vec<Offender>,
    /// The first of each class, and whether it was proved proper.
    classes: Classes<(Place, bool)>,
    /// The indexes of the puzzles with each solution, and with each pattern.
    grids: HashMap<Class, Vec<usize>>,
    patterns: HashMap<Class, Vec<usize>>,
}

impl Audit {
    pub fn new(options: AuditOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn add(&mut self, place: Place, Examined { identity, clues, redundant, grid, pattern }: Examined) {
        self.puzzles += 1;
        let is_proper = redundant.is_ok();
        self.unique += usize::from(is_proper);
        self.as_written += usize::from(!identity.is_canonical());
        *self.clues.entry(clues).or_default() += 1;
        let mut accuse = |problem, detail| self.offenders.push(Offender { place: place.clone(), problem, detail });
        match redundant {
            Ok(cells) if cells.is_empty() => self.minimal += 1,
            Ok(cells) => accuse("not-minimal", format!("any one of these clues can go: {}", Cell::list(&cells))),
            Err((status, reason)) => accuse(status, reason),
        }
        if let Some(wanted) = self.options.clues.filter(|&wanted| wanted != clues) {
            accuse("wrong-clues", format!("it has {}, not {wanted}", counted(clues, "clue")));
        }
        if let Some((Place { file, line, .. }, _)) = self.classes.insert(identity, (place.clone(), is_proper)) {
            accuse("duplicate", format!("the same puzzle as {file}:{line}"));
        } else {
            for (groups, class) in [(&mut self.grids, grid), (&mut self.patterns, pattern)] {
                class.into_iter().for_each(|class| groups.entry(*class).or_default().push(place.index));
            }
        }
    }

    fn distinct(&self) -> usize {
        self.classes.len()
    }

    /// The first puzzle of each class of proper puzzles that is not among `known`, in order.
    fn new_to(&self, known: &HashSet<Class>) -> Vec<&Place> {
        let mut new: Vec<_> = self
            .classes
            .known()
            .filter(|(class, (_, is_proper))| *is_proper && !known.contains(class))
            .map(|(_, (place, _))| place)
            .collect();
        sorting::sort_by_key(&mut new, |place| place.index);
        new
    }

    /// The findings, with those of the puzzles that are `new` to another set if there is one.
    pub fn report(&self, known: Option<&HashSet<Class>>) -> AuditReport {
        let new_puzzles: Option<Vec<_>> = known.map(|known| self.new_to(known).into_iter().cloned().collect());
        AuditReport {
            puzzles: self.puzzles,
            unique: self.unique,
            minimal: self.minimal,
            distinct: self.distinct(),
            new: new_puzzles.as_ref().map(Vec::len),
            compared_as_written: (self.as_written > 0).then_some(self.as_written),
            clues: self.clues.clone(),
            new_puzzles,
            offenders: self.offenders.clone(),
            by_grid: self.options.by_grid.then(|| groups(&self.grids)),
            by_pattern: self.options.by_pattern.then(|| groups(&self.patterns)),
        }
    }
}

/// What an audit has found. It serialises as the object that `ninefold audit` prints, with the list of offenders.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AuditReport {
    /// The puzzles examined.
    pub puzzles: usize,
    /// Those with exactly one solution.
    pub unique: usize,
    /// Those of them with no clue to spare.
    pub minimal: usize,
    /// The classes of equivalent puzzles.
    pub distinct: usize,
    /// The classes of proper puzzles that the other set lacks, if there was one.
    pub new: Option<usize>,
    /// The groups by solution grid, the largest first, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_grid: Option<Vec<AuditGroup>>,
    /// The same by pattern of cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_pattern: Option<Vec<AuditGroup>>,
    pub(crate) compared_as_written: Option<usize>,
    pub(crate) clues: BTreeMap<usize, usize>,
    pub(crate) new_puzzles: Option<Vec<Place>>,
    pub(crate) offenders: Vec<Offender>,
}

impl Analyst {
    /// Tests a whole set, which its offenders call `name`: are its puzzles proper, minimal, all different, and new to
    /// the set that it is put `against`?
    pub fn audit(&mut self, name: &str, set: &[Entry], against: Option<&[Entry]>) -> AuditReport {
        self.audit_with(name, set, against, AuditOptions::default())
    }

    /// As [`Analyst::audit`], with more to test or to report.
    pub fn audit_with(
        &mut self,
        name: &str,
        set: &[Entry],
        against: Option<&[Entry]>,
        options: AuditOptions,
    ) -> AuditReport {
        let (mut audit, file) = (Audit::new(options), std::sync::Arc::<str>::from(name));
        let puzzles: Vec<_> = set.iter().map(|entry| entry.puzzle().clone()).collect();
        let alike = puzzles.chunk_by(|a, b| a.rules() == b.rules()).flat_map(|alike| alike.chunks(MOST_AT_ONCE));
        let examined = alike
            .flat_map(|batch| self.examine(batch, options, against.is_some(), &|improper, _| improper.to_string()));
        for (index, (entry, examined)) in (1..).zip(set.iter().zip(examined)) {
            audit.add(Place { index, file: file.clone(), line: index, id: entry.id().map(str::to_owned) }, examined);
        }
        audit.report(against.map(|known| known.iter().map(|entry| Class::of(entry.puzzle())).collect()).as_ref())
    }

    /// A set that `is_compared` with another needs every minlex form. `explain` words the reason why a puzzle is not proper.
    pub(crate) fn examine(
        &mut self,
        puzzles: &[Puzzle],
        options: AuditOptions,
        is_compared: bool,
        explain: &dyn Fn(&Improper, &Puzzle) -> String,
    ) -> Vec<Examined> {
        let mut proofs = if options.by_grid { self.prove(puzzles) } else { Vec::new() }.into_iter();
        let examine = |(puzzle, redundant): (&Puzzle, Result<_, Improper>)| {
            let pattern = || Grid::collect(puzzle.grid().values().iter().map(|&value| value.min(1)));
            Examined {
                identity: if is_compared {
                    Identity::Known(Class::of(puzzle))
                } else {
                    Identity::of(puzzle, redundant.is_ok())
                },
                clues: puzzle.clues(),
                redundant: redundant.map_err(|improper| (improper.status(), explain(&improper, puzzle))),
                grid: proofs.next().and_then(Result::ok).map(|proof| Box::new(Class::of_grid(puzzle, &proof.solution))),
                pattern: options.by_pattern.then(|| Box::new(Class::of_grid(puzzle, &pattern()))),
            }
        };
        puzzles.iter().zip(self.redundant_batch(puzzles)).map(examine).collect()
    }
}
