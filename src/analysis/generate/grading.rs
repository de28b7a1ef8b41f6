//! Whether a dug puzzle has the grade that its recipe asks for, and digging that steers by level.

use std::ops::RangeInclusive;

use super::{Generated, Recipe};
use crate::analysis::Position;
use crate::analysis::dig::Dig;
use crate::analysis::grade::{Leveller, givens_like, rate};
use crate::backend::Goal;
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Status};
use crate::techniques::{CandidateGrid, Repertoire, Technique};
use crate::util::budget::{Limit, Meter};

/// A search with a low fail limit, which unlike a time limit ends it at the same point on every
/// machine. A clue stays unless this search proves that it can go.
const SHORT_SEARCH: &str = "cp:scheme=hacb,branch=conflict,patience=100";
/// The fewest givens for level 1 in a 9x9. With fewer, even the plainest singles are not extremely easy.
const EASIEST_GIVENS: f64 = 40.0;
/// How much harder than a required technique the steps before it may be, in tenths.
const HARDER_STEPS: u16 = 9;

/// The range of the grades met so far, for the message of a search that fails.
#[derive(Default)]
pub(super) struct Reached {
    levels: Option<(u16, u16)>,
    ratings: Option<(u16, u16)>,
}

fn widen(range: &mut Option<(u16, u16)>, value: u16) {
    *range = Some(range.map_or((value, value), |(low, high)| (low.min(value), high.max(value))));
}

impl Reached {
    pub fn in_words(&self, recipe: &Recipe) -> Option<String> {
        let levels = self.levels.map(|(low, high)| format!("the levels reached were {low} to {high}"));
        let ratings = self.ratings.map(|(low, high)| {
            format!("the ratings reached were {:.1} to {:.1}", f64::from(low) / 10.0, f64::from(high) / 10.0)
        });
        let technique = recipe.technique.map(|technique| format!("none that fitted used {technique}"));
        let parts: Vec<_> = [levels, ratings, technique].into_iter().flatten().collect();
        let is_short =
            |range: &RangeInclusive<f64>| self.ratings.is_some_and(|(_, high)| f64::from(high) / 10.0 < *range.start());
        let advice = if recipe.rating.as_ref().is_some_and(is_short) { recipe.way_to_harder_puzzles() } else { "" };
        (!parts.is_empty()).then(|| parts.join(", and ") + advice)
    }
}

pub(super) struct Grading {
    leveller: Leveller,
    short_search: Option<Solver>,
}

impl Grading {
    pub fn new() -> Self {
        Self { leveller: Leveller::new(), short_search: None }
    }

    /// Digs while the plainest singles suffice.
    pub fn dig_easiest(dig: &mut Dig<'_>, meter: &mut Meter) -> Result<(), Limit> {
        dig.floor = givens_like(EASIEST_GIVENS, dig.puzzle.side()).ceil() as usize;
        dig.remove_while(|puzzle| meter.check().map(|()| Some(CandidateGrid::new(puzzle).fills_at_a_glance())))
    }

    /// Digs a puzzle that is as sparse as its scheme allows, until it has the `target` level. A removal
    /// that would take it past that level is not made.
    pub fn climb(&mut self, dig: &mut Dig<'_>, solution: &Grid, target: u8, meter: &mut Meter) -> Result<(), Limit> {
        let solver = self.short_search.get_or_insert_with(|| Solver::new(SHORT_SEARCH).expect("`cp` is built in"));
        let mut level = self.leveller.level(&dig.puzzle, solution, meter)?.level;
        dig.remove_while(|puzzle| {
            if level >= target {
                return Ok(None);
            }
            meter.check()?;
            solver.set_budget(meter.rest());
            if solver.answer(puzzle, Goal::Unique).status() != Status::Unique {
                return meter.check().map(|()| Some(false));
            }
            let reached = self.leveller.level(puzzle, solution, meter)?.level;
            level = if reached <= target { reached } else { level };
            Ok(Some(reached <= target))
        })
    }

    /// Whether the puzzle has the level, the rating and the technique that the recipe asks for.
    pub fn fits(
        &mut self,
        recipe: &Recipe,
        Generated { puzzle, solution }: &Generated,
        reached: &mut Reached,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        if let Some(wanted) = recipe.level {
            let level = self.leveller.level(puzzle, solution, meter)?.level;
            widen(&mut reached.levels, level.into());
            if level != wanted {
                return Ok(false);
            }
        }
        if let Some(range) = &recipe.rating {
            let most_tenths = ((range.end() * 10.0).round() as u16).min(ceiling_of_digging());
            let rated = rate(puzzle, solution, Repertoire::Sukaku, most_tenths, meter);
            rated.cut_short.map_or(Ok(()), Err)?;
            if !rated.is_bound {
                widen(&mut reached.ratings, rated.tenths);
            }
            if rated.is_bound || !range.contains(&(f64::from(rated.tenths) / 10.0)) {
                return Ok(false);
            }
        }
        recipe.technique.map_or(Ok(true), |technique| uses(puzzle, solution, technique, meter))
    }
}

/// Digging hardly ever meets a classic puzzle that needs more than dynamic forcing chains, and the harder techniques are
/// slow, so it does not try them. That also keeps the puzzles of each seed as they were released.
fn ceiling_of_digging() -> u16 {
    Technique::DynamicForcingChain.tenths()
}

/// Whether the easiest-first path through the puzzle has a step of this technique.
fn uses(puzzle: &Puzzle, solution: &Grid, technique: Technique, meter: &mut Meter) -> Result<bool, Limit> {
    let mut position = Position::solved_by(puzzle, solution.clone());
    let is_nested = technique != Technique::Trial && technique.tenths() > ceiling_of_digging();
    let ceiling = (technique.tenths() + HARDER_STEPS).min(if is_nested { u16::MAX } else { ceiling_of_digging() });
    while let Some(step) = position.step_within(Repertoire::All, ceiling, meter)? {
        if step.technique == technique {
            return Ok(true);
        }
        position.apply(&step);
    }
    Ok(technique == Technique::Trial && position.grid() != solution)
}
