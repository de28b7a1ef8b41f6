//! The marks that a variant's puzzles each have afresh, drawn to fit a full grid.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::constraint::Relation;
use crate::model::{Cell, Regions};
use crate::puzzle::Puzzle;
use crate::rules::{Rule, Sampler};
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};
use crate::util::rng::Rng;

/// What a generated puzzle can get of its own. [`Recipe::for_variants`](super::Recipe::for_variants) also draws the
/// rules that are not listed here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Marks {
    /// Random regions.
    Jigsaw,
    /// Cages that cover the grid.
    Cages,
    /// Some odd cells and some even ones.
    OddEven,
    /// Thermometers.
    Thermometers,
    /// Arrows.
    Arrows,
    /// Every Kropki dot.
    Kropki,
    /// Every X and V.
    Xv,
    /// A list of candidates in each cell.
    Pencil,
}

/// The name by which a variant requires each.
const NAMES: [(&str, Marks); 8] = [
    ("jigsaw", Marks::Jigsaw),
    ("killer cage", Marks::Cages),
    ("odd/even", Marks::OddEven),
    ("thermometer", Marks::Thermometers),
    ("arrow", Marks::Arrows),
    ("Kropki dot", Marks::Kropki),
    ("XV", Marks::Xv),
    ("pencil marks", Marks::Pencil),
];

impl Marks {
    pub(super) fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, marks)| marks)
    }

    /// Regions and pencil marks have none, as they are not rules.
    pub(super) fn sampler(self) -> Option<Sampler> {
        NAMES.iter().find(|(_, marks)| *marks == self).and_then(|(name, _)| Rule::sampler(name))
    }

    /// The marks without which this rule would be a ban on all neighbours.
    pub(super) fn lifting(rule: &Rule) -> Option<Self> {
        match rule {
            Rule::Move { step: [0, 1] | [1, 0], relation: Relation::NotRatio(2) } => Some(Self::Kropki),
            Rule::Move { step: [0, 1] | [1, 0], relation: Relation::NotSum(5 | 10) } => Some(Self::Xv),
            _ => None,
        }
    }

    /// Whether, with all these marks given, any full grid obeys the rule.
    pub(super) fn satisfies(self, rule: &Rule) -> bool {
        Self::lifting(rule) == Some(self) || self == Self::Kropki && *rule == Rule::NON_CONSECUTIVE
    }
}

/// Rules out about half of each cell's wrong values.
pub(super) fn with_pencil_marks(full: Puzzle, rng: &mut Rng) -> Puzzle {
    let (all, solution) = (ValueSet::up_to(full.rules().value_count()), full.grid().clone());
    solution.entries().fold(full, |puzzle, (cell, value)| {
        puzzle.excluding(cell, all.iter().filter(|&other| other != value && rng.random()).collect())
    })
}

/// Connected regions, made from `start` by letting neighbouring regions trade cells `trades` times.
pub(super) fn jigsaw(start: &Regions, trades: usize, rng: &mut Rng, meter: &mut Meter) -> Result<Regions, Limit> {
    let (side, mut labels) = (start.side(), start.labels().to_vec());
    let beside = |cell: usize| Cell::at(cell, side).neighbours(side).map(move |next| next.index(side));
    for _ in 0..trades {
        let given = rng.random_range(0..labels.len() as u32) as usize;
        let (own, others): (_, Vec<_>) = (labels[given], beside(given).map(|next| labels[next]).collect());
        let Some(&other) = others.choose(rng).filter(|&&other| other != own) else { continue };
        meter.tick(labels.len())?;
        let border: Vec<_> = (0..labels.len())
            .filter(|&cell| labels[cell] == other && beside(cell).any(|next| labels[next] == own))
            .collect();
        let Some(&taken) = border.choose(rng) else { continue };
        labels.swap(given, taken);
        let region = |label: u8| {
            (0..labels.len()).filter(|&cell| labels[cell] == label).map(|cell| Cell::at(cell, side)).collect::<Vec<_>>()
        };
        if ![own, other].into_iter().all(|label| Cell::are_connected(&region(label), side)) {
            labels.swap(given, taken);
        }
    }
    Ok(Regions::jigsaw(&labels).expect("a trade keeps every size"))
}
