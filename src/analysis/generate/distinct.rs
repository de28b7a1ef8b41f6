//! Keeps repeats out of a batch: exact copies always, and at classic 9x9 any equivalent form.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Recipe;
use crate::analysis::classes::{Classes, Identity};
use crate::model::Grid;
use crate::puzzle::Puzzle;

/// The puzzles of a batch so far.
#[derive(Default)]
pub struct Distinct {
    classics: Classes<()>,
    /// The grids of the other puzzles, each with a hash that also covers its rules.
    copies: HashSet<(u64, Grid)>,
}

impl Distinct {
    /// Adds a puzzle, and says whether it is new. Minlex forms are compared only where a cheap
    /// invariant cannot tell two puzzles apart.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        self.insert_any_form(puzzle, false)
    }

    /// As [`Distinct::insert`], for a batch made to `recipe`. Where clues go with no test of uniqueness,
    /// only exact copies are repeats: a sample of sparse grids would otherwise have few members.
    pub(crate) fn admits(&mut self, puzzle: &Puzzle, recipe: &Recipe) -> bool {
        if recipe.unique { self.insert_any_form(puzzle, true) } else { self.insert_copy(puzzle) }
    }

    fn insert_any_form(&mut self, puzzle: &Puzzle, is_proper: bool) -> bool {
        match puzzle.is_plain_classic() {
            true => self.classics.insert(Identity::of(puzzle, is_proper), ()).is_none(),
            false => self.insert_copy(puzzle),
        }
    }

    fn insert_copy(&mut self, puzzle: &Puzzle) -> bool {
        self.copies.insert((hashed(puzzle.to_string()), puzzle.grid().clone()))
    }
}

fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
