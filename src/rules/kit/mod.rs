//! What a rule's file is written with.

mod check;
mod context;
mod definition;
#[cfg(test)]
mod differential;
pub(crate) mod foreign;
mod glyph;
mod grid_line;
#[cfg(test)]
mod harness;
pub(crate) mod iss;
pub(super) mod lines;
mod lowering;
mod motion;
pub(super) mod outside;
mod registration;
mod restating;
pub(super) mod sampling;
pub(super) mod wording;

pub(crate) use check::{Breach, Check};
pub(crate) use context::Context;
pub(super) use definition::{Definition, Kind};
pub(crate) use glyph::{Dot, Glyph, Margins, Rgb};
pub use grid_line::GridLine;
pub(crate) use motion::Motion;
pub(super) use registration::register_rules;
pub(super) use restating::LARGEST_PLAIN_WEIGHT;
pub(crate) use sampling::{Sampler, Solved};

/// What nearly every rule's file needs.
pub(super) mod prelude {
    pub(in crate::rules) use super::definition::{general_rule, listed_cells, rule_struct, whole_grid};
    pub(in crate::rules) use super::foreign::{Alias, FpuzzlesEntry, Shape, Spelling, cell_name, cell_names};
    pub(in crate::rules) use super::iss::{Arguments, IssItem};
    pub(in crate::rules) use super::sampling::{Canvas, Growth, Solved, fitting, scatter};
    pub(in crate::rules) use super::{Check, Context, Definition, Glyph, Kind, Motion, wording};
    pub(in crate::rules) use crate::constraint::{Constraint, Relation, Role};
    pub(in crate::rules) use crate::model::{Board, Cell};
    pub(in crate::rules) use crate::rules::Rule;
    pub(in crate::rules) use crate::util::bits::ValueSet;
    pub(in crate::rules) use crate::util::rng::Rng;

    /// The constraints that say a rule, or what is wrong with it.
    pub(in crate::rules) type Lowered = Result<Vec<Constraint>, String>;

    pub(in crate::rules) fn total(values: &[u8]) -> u32 {
        values.iter().map(|&value| u32::from(value)).sum()
    }

    /// How many of `values` are `wanted`.
    pub(in crate::rules) fn occurrences(values: &[u8], wanted: u8) -> usize {
        values.iter().filter(|&&value| value == wanted).count()
    }

    pub(in crate::rules) fn are_distinct(values: &[u8]) -> bool {
        values.iter().all(|&value| occurrences(values, value) == 1)
    }

    /// Every two of `items`, the earlier first.
    pub(in crate::rules) fn all_pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
        items.iter().enumerate().flat_map(|(at, &a)| items[at + 1..].iter().map(move |&b| (a, b)))
    }

    /// Each of `items` with the next.
    pub(in crate::rules) fn steps<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
        items.windows(2).map(|step| (step[0], step[1]))
    }
}
