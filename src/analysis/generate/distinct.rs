//! Keeps repeats out of a batch: exact copies always, and at classic 9x9 any equivalent form.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use smallvec::SmallVec;

use super::Recipe;
use crate::analysis::canon::{canonical, invariant};
use crate::model::Grid;
use crate::puzzle::Puzzle;

/// The puzzles of a batch so far.
#[derive(Default)]
pub struct Distinct {
    /// The grids seen, by a hash that all repeats of one puzzle share.
    by_invariant: HashMap<u64, SmallVec<[Grid; 1]>>,
}

impl Distinct {
    /// Adds a puzzle, and says whether it is new. Minlex forms are compared only where a cheap
    /// invariant cannot tell two puzzles apart.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        self.insert_as(puzzle, puzzle.is_plain_classic())
    }

    /// As [`Distinct::insert`], for a batch made to `recipe`. Where clues go with no test of uniqueness,
    /// only exact copies are repeats: a sample of sparse grids would otherwise have few members.
    pub(crate) fn admits(&mut self, puzzle: &Puzzle, recipe: &Recipe) -> bool {
        if recipe.unique { self.insert(puzzle) } else { self.insert_as(puzzle, false) }
    }

    fn insert_as(&mut self, puzzle: &Puzzle, is_classic: bool) -> bool {
        let key = if is_classic { invariant(puzzle.grid()) } else { hashed(puzzle.to_string()) };
        let form =
            |grid: &Grid| if is_classic { canonical(&puzzle.with_grid(grid.clone())) } else { Some(grid.clone()) };
        let alike = self.by_invariant.entry(key).or_default();
        let is_new = alike.is_empty() || {
            let own = form(puzzle.grid());
            alike.iter().all(|known| form(known) != own)
        };
        alike.extend(is_new.then(|| puzzle.grid().clone()));
        is_new
    }
}

fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
