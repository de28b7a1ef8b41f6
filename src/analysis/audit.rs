//! The test of a whole set: which puzzles are proper, minimal, and essentially different.

use std::collections::hash_map::Entry as Slot;
use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use super::{Analyst, canonical};
use crate::io::format::Entry;
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::util::sorting;

/// Enough to keep the vector lanes full.
const MOST_AT_ONCE: usize = 1024;

/// What makes two puzzles the same one.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Class {
    /// The minlex form, and the height of the boxes.
    Canonical(Grid, usize),
    /// A puzzle that has no minlex form is the same only as its exact copies.
    AsWritten(String),
}

impl Class {
    pub fn of(puzzle: &Puzzle) -> Self {
        let rules = puzzle.rules();
        let height =
            || if rules.is_classic() { 3 } else { rules.regions().box_shape().map_or(0, |(height, _)| height) };
        match canonical(puzzle) {
            Some(grid) => Self::Canonical(grid, height()),
            None => Self::AsWritten(format!("{:?}", (rules.regions(), rules.extras(), puzzle.givens()))),
        }
    }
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
    pub class: Class,
    pub clues: usize,
    /// The clues that it can lose. If it is not proper, the word for its status and the reason.
    pub redundant: Result<Vec<Cell>, (&'static str, String)>,
}

/// The findings so far.
#[derive(Default)]
pub(crate) struct Audit {
    pub puzzles: usize,
    pub unique: usize,
    pub minimal: usize,
    /// How many were compared only as written.
    pub as_written: usize,
    /// The puzzles with each number of clues.
    pub clues: BTreeMap<usize, usize>,
    pub offenders: Vec<Offender>,
    /// The first of each class, and whether it was proved proper.
    classes: HashMap<Class, (Place, bool)>,
}

impl Audit {
    pub fn add(&mut self, place: Place, Examined { class, clues, redundant }: Examined) {
        self.puzzles += 1;
        let is_proper = redundant.is_ok();
        self.unique += usize::from(is_proper);
        self.as_written += usize::from(matches!(class, Class::AsWritten(_)));
        *self.clues.entry(clues).or_default() += 1;
        let mut accuse = |problem, detail| self.offenders.push(Offender { place: place.clone(), problem, detail });
        match redundant {
            Ok(cells) if cells.is_empty() => self.minimal += 1,
            Ok(cells) => accuse("not-minimal", format!("any one of these clues can go: {}", Cell::list(&cells))),
            Err((status, reason)) => accuse(status, reason),
        }
        match self.classes.entry(class) {
            Slot::Occupied(first) => {
                let (Place { file, line, .. }, _) = first.get();
                accuse("duplicate", format!("the same puzzle as {file}:{line}"));
            }
            Slot::Vacant(first) => drop(first.insert((place, is_proper))),
        }
    }

    fn distinct(&self) -> usize {
        self.classes.len()
    }

    /// The first puzzle of each class of proper puzzles that is not among `known`, in order.
    fn new_to(&self, known: &HashSet<Class>) -> Vec<&Place> {
        let mut new: Vec<_> = self
            .classes
            .iter()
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
    pub(crate) compared_as_written: Option<usize>,
    pub(crate) clues: BTreeMap<usize, usize>,
    pub(crate) new_puzzles: Option<Vec<Place>>,
    pub(crate) offenders: Vec<Offender>,
}

impl Analyst {
    /// Tests a whole set, which its offenders call `name`: are its puzzles proper, minimal, all different, and new to
    /// the set that it is put `against`?
    pub fn audit(&mut self, name: &str, set: &[Entry], against: Option<&[Entry]>) -> AuditReport {
        let (mut audit, file) = (Audit::default(), std::sync::Arc::<str>::from(name));
        let puzzles: Vec<_> = set.iter().map(|entry| entry.puzzle().clone()).collect();
        let alike = puzzles.chunk_by(|a, b| a.rules() == b.rules()).flat_map(|alike| alike.chunks(MOST_AT_ONCE));
        for (index, (entry, redundant)) in
            (1..).zip(set.iter().zip(alike.flat_map(|batch| self.redundant_batch(batch))))
        {
            let redundant = redundant.map_err(|improper| (improper.status(), improper.to_string()));
            let place = Place { index, file: file.clone(), line: index, id: entry.id().map(str::to_owned) };
            audit.add(place, Examined { class: Class::of(entry.puzzle()), clues: entry.puzzle().clues(), redundant });
        }
        audit.report(against.map(|known| known.iter().map(|entry| Class::of(entry.puzzle())).collect()).as_ref())
    }
}
