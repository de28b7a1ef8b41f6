//! Sorts puzzles into classes of equivalent ones.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::canon::{form_under, invariant};
use crate::model::Grid;
use crate::puzzle::Puzzle;

/// What makes two puzzles the same one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Class {
    /// The minlex form. A puzzle that has none is here as written, and is the same only as its exact copies.
    pub grid: Grid,
    is_canonical: bool,
    /// Its rules and pencil marks, spelled out. Classic ones are left out, to save time.
    rules: Box<str>,
}

impl Class {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::of_grid(puzzle, puzzle.grid())
    }

    /// The class of any grid under a puzzle's rules.
    pub fn of_grid(puzzle: &Puzzle, grid: &Grid) -> Self {
        let (rules, excluded, form) = (puzzle.rules(), puzzle.givens().excluded(), form_under(puzzle, grid).ok());
        let spelled = || {
            let mut extras: Vec<_> = rules.extras().iter().map(|rule| format!("{rule:?}")).collect();
            extras.sort_unstable();
            let regions = rules.regions().box_shape().ok_or(rules.regions());
            format!("{:?}", (regions, extras, excluded)).into()
        };
        let rules = if puzzle.is_plain_classic() { "".into() } else { spelled() };
        Self { is_canonical: form.is_some(), grid: form.map_or_else(|| grid.clone(), |form| form.grid), rules }
    }
}

/// A puzzle's class, or the means to find it.
pub(crate) enum Identity {
    Known(Class),
    /// A classic puzzle whose clues do not clash. Its minlex form is needed only if another has the same invariant.
    Deferred {
        invariant: u64,
        grid: Grid,
    },
}

impl Identity {
    /// `is_proper` saves a look for clashes.
    pub fn of(puzzle: &Puzzle, is_proper: bool) -> Self {
        if puzzle.is_plain_classic() && (is_proper || puzzle.clashes().is_empty()) {
            Self::Deferred { invariant: invariant(puzzle.grid()), grid: puzzle.grid().clone() }
        } else {
            Self::Known(Class::of(puzzle))
        }
    }

    pub fn is_canonical(&self) -> bool {
        !matches!(self, Self::Known(Class { is_canonical: false, .. }))
    }
}

/// Something for each class: that of its first member. The identities of equivalent puzzles must be of one kind.
pub(crate) struct Classes<T> {
    firsts: Vec<T>,
    /// These two hold places in `firsts`.
    by_class: HashMap<Class, usize>,
    /// The only puzzle with each invariant. Once there are two, both are in `by_class`.
    by_invariant: HashMap<u64, Option<(Box<Grid>, usize)>>,
}

impl<T> Default for Classes<T> {
    fn default() -> Self {
        Self { firsts: Vec::new(), by_class: HashMap::new(), by_invariant: HashMap::new() }
    }
}

impl<T> Classes<T> {
    pub fn len(&self) -> usize {
        self.firsts.len()
    }

    /// Starts a class with `item`, or gives the item of the class that the puzzle already has.
    pub fn insert(&mut self, identity: Identity, item: T) -> Option<&T> {
        let (next, class_of) = (self.firsts.len(), |grid| Class::of(&Puzzle::standard(grid)));
        let place = match identity {
            Identity::Known(class) => *self.by_class.entry(class).or_insert(next),
            Identity::Deferred { invariant, grid } => match self.by_invariant.entry(invariant) {
                Entry::Vacant(slot) => {
                    slot.insert(Some((Box::new(grid), next)));
                    next
                }
                Entry::Occupied(mut slot) => {
                    self.by_class.extend(slot.get_mut().take().map(|(only, place)| (class_of(*only), place)));
                    *self.by_class.entry(class_of(grid)).or_insert(next)
                }
            },
        };
        if place < next {
            return Some(&self.firsts[place]);
        }
        self.firsts.push(item);
        None
    }

    /// The items of the classes that came as [`Identity::Known`], with those classes.
    pub fn known(&self) -> impl Iterator<Item = (&Class, &T)> {
        self.by_class.iter().map(|(class, &place)| (class, &self.firsts[place]))
    }
}
