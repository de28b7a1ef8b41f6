//! What to generate, and what can be seen at once to be impossible.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::RatingHunt;
use super::{FEWEST_CLASSIC_CLUES, Marks};
use crate::constraint::Constraint;
use crate::cp::Scheme;
use crate::model::{Regions, Symmetry};
use crate::puzzle::{Rules, Variant};
use crate::rules::{Rule, Sampler};
use crate::techniques::Technique;
use crate::util::budget::Budget;
use crate::util::sorting;

/// The order in which holes are dug.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// At random.
    #[default]
    Random,
    /// Left to right, and top to bottom.
    Reading,
    /// Along each row, turning back at its end like an S.
    Snake,
    /// Every second cell of that S, and then the others.
    Jump,
}

impl Order {
    /// When a cell's turn comes. `None` if that is left to chance.
    pub(super) fn turn(self, cell: usize, side: usize) -> Option<usize> {
        let snake = if (cell / side).is_multiple_of(2) { cell } else { cell / side * side + side - 1 - cell % side };
        match self {
            Self::Random => None,
            Self::Reading => Some(cell),
            Self::Snake => Some(snake),
            Self::Jump => Some(snake % 2 * side * side + snake),
        }
    }
}

impl FromStr for Order {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = [("random", Self::Random), ("reading", Self::Reading), ("snake", Self::Snake), ("jump", Self::Jump)];
        let found = all.iter().find(|(known, _)| name.eq_ignore_ascii_case(known));
        found
            .map(|&(_, order)| order)
            .ok_or_else(|| format!("unknown order `{name}`: use random, reading, snake or jump"))
    }
}

/// What to generate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The rules that every puzzle shares.
    pub rules: Arc<Rules>,
    /// What each puzzle gets afresh, such as its own regions or cages.
    pub marks: Vec<Marks>,
    /// The same, for rules that [`Marks`] has no name for.
    pub(crate) other_marks: Vec<Sampler>,
    /// The number of clues. `None` removes clues until no more can go.
    pub clues: Option<usize>,
    /// For each cell in reading order, whether it has a clue. The puzzle need not then be minimal.
    pub pattern: Option<Vec<bool>>,
    /// Whether a puzzle must have exactly one solution. If not, clues are removed blindly.
    pub unique: bool,
    /// A scheme that must solve each puzzle without search.
    pub scheme: Option<Scheme>,
    /// The level, from 1 to 5.
    pub level: Option<u8>,
    /// The least and the greatest rating.
    pub rating: Option<RangeInclusive<f64>>,
    /// A technique that the puzzle's explanation must use.
    pub technique: Option<Technique>,
    /// The symmetry of the clues.
    pub symmetry: Symmetry,
    /// The order of digging.
    pub order: Order,
    /// The limits for each puzzle.
    pub budget: Budget,
}

impl Recipe {
    /// Minimal proper puzzles under `rules`, with a minute for each.
    pub fn new(rules: Arc<Rules>) -> Self {
        let budget = Budget::timeout(Duration::from_secs(60));
        let (marks, other_marks, clues, scheme, level, rating, technique, symmetry, order) = Default::default();
        Self {
            rules,
            marks,
            other_marks,
            clues,
            pattern: None,
            unique: true,
            scheme,
            level,
            rating,
            technique,
            symmetry,
            order,
            budget,
        }
    }

    /// As [`Recipe::new`], for all of `variants` on a grid with these regions, or else the usual boxes.
    pub fn for_variants(side: usize, regions: Option<Regions>, variants: &[Variant]) -> Result<Self, String> {
        let rules = Variant::shared_rules(variants, side, regions)?;
        let (mut marks, mut other_marks) = (Vec::new(), BTreeMap::new());
        for name in variants.iter().flat_map(Variant::requires) {
            match (Marks::named(name), Rule::sampler(name)) {
                (Some(named), _) => marks.push(named),
                (None, Some(sampler)) => drop(other_marks.insert(name, sampler)),
                (None, None) => return Err(format!("the generator cannot make `{name}` marks")),
            }
        }
        marks.extend(rules.extras().iter().filter_map(Marks::lifting));
        sorting::sort(&mut marks);
        marks.dedup();
        Ok(Self { marks, other_marks: other_marks.into_values().collect(), ..Self::new(rules) })
    }

    /// Whether each puzzle gets anything afresh beside its clues.
    pub(crate) fn has_marks(&self) -> bool {
        !self.marks.is_empty() || !self.other_marks.is_empty()
    }

    /// What draws each puzzle's own rules, in order.
    pub(super) fn samplers(&self) -> Vec<Sampler> {
        self.marks.iter().filter_map(|marks| marks.sampler()).chain(self.other_marks.iter().copied()).collect()
    }

    /// Reads `3.2`, `3..4.5`, `3-4.5`, `7..` or `..2`.
    pub(crate) fn parse_rating(text: &str) -> Result<RangeInclusive<f64>, String> {
        let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
        let bound = |text: &str, open: f64| {
            if text.is_empty() { Some(open) } else { text.trim_start_matches('=').parse().ok() }
        };
        let range = bound(low, 0.0).zip(bound(high, 20.0)).map(|(low, high)| low..=high);
        range
            .filter(|range| !range.is_empty() && !text.is_empty())
            .ok_or_else(|| format!("`{text}` is not a rating or a range such as 3..4.5"))
    }

    /// What to add to the message that a rating is too high, if a hunt takes such puzzles.
    pub(super) fn way_to_harder_puzzles(&self) -> &'static str {
        let can_hunt = self.marks.is_empty() && self.other_marks.is_empty() && RatingHunt::check(&self.rules).is_ok();
        if can_hunt { ". `hunt --rating` searches towards harder puzzles" } else { "" }
    }

    pub(super) fn is_graded(&self) -> bool {
        self.level.is_some() || self.rating.is_some() || self.technique.is_some()
    }

    fn is_classic(&self) -> bool {
        self.rules.is_classic() && !self.has_marks()
    }

    /// Random digging all but never reaches 20 clues.
    pub(super) fn needs_hunt(&self) -> bool {
        let is_plain = self.is_classic() && self.unique && !self.is_graded() && self.scheme.is_none();
        is_plain
            && self.pattern.is_none()
            && self.symmetry == Symmetry::None
            && self.order == Order::Random
            && self.clues.is_some_and(|clues| clues <= 20)
    }

    /// How many puzzles are best made together: enough to fill the lanes, unless each may take its whole budget.
    pub(crate) fn batch(&self) -> u64 {
        let is_quick = self.pattern.is_none() && self.clues.is_none_or(|clues| clues >= 26 || !self.unique);
        if self.is_classic() && !self.is_graded() && is_quick { 256 } else { 1 }
    }

    /// Whether the level is reached by watching it while digging. Minimal classic puzzles are so
    /// cheap, and so varied, that it is better to make them until one fits.
    pub(super) fn climbs(&self) -> bool {
        self.clues.is_none()
            && self.scheme.is_none()
            && self.level.is_some_and(|level| level == 1 || !self.is_classic())
    }

    /// The scheme that digging keeps sufficient. Proving a large puzzle minimal by search takes hours.
    pub(super) fn ceiling(&self) -> Option<Scheme> {
        let by_level = self
            .level
            .filter(|_| self.climbs())
            .map(|level| if level <= 3 { Scheme::SINGLES } else { Scheme::SUBSETS });
        let borders = self.rules.constraints().iter().any(|constraint| matches!(constraint, Constraint::Partition(_)));
        let is_large = self.rules.value_count() > if borders { 6 } else { 12 };
        self.scheme.or(by_level.or(is_large.then_some(Scheme::SUBSETS)).map(|scheme| Scheme { borders, ..scheme }))
    }

    pub(super) fn check(&self, orbits: &[Vec<usize>]) -> Result<(), String> {
        if self.marks.contains(&Marks::Jigsaw) || self.pattern.is_some() {
            self.rules.require_ordinary(if self.pattern.is_some() { "a pattern" } else { "a random jigsaw" })?;
        } else if !self.symmetry.fits(self.rules.board()) {
            return Err(format!("a {} does not have this symmetry", self.rules.board().summary()));
        }
        // Only among the many candidates of other puzzles can a dynamic forcing chain be long enough for 10.0.
        let highest = if self.is_classic() { 9.9 } else { 10.0 };
        let is_reachable = |range: &RangeInclusive<f64>| *range.end() >= 1.0 && *range.start() <= highest;
        match self {
            Self { level: Some(0 | 6..), .. } => Err("a level is from 1 to 5".to_owned()),
            Self { rating: Some(range), .. } if !is_reachable(range) => {
                let advice = if *range.end() < 1.0 { "" } else { self.way_to_harder_puzzles() };
                Err(format!("the ratings that digging can give run from 1.0 to below 10{advice}"))
            }
            Self { technique: Some(Technique::Mistake), .. } => Err("no puzzle needs a mistake".to_owned()),
            Self { unique: false, .. } if self.is_graded() || self.scheme.is_some() => {
                Err("only a puzzle with one solution has a grade or a scheme".to_owned())
            }
            Self { pattern: Some(pattern), .. } => self.check_pattern(pattern, orbits),
            Self { unique: false, clues: None, .. } => {
                Err("puzzles that may have many solutions need a number of clues".to_owned())
            }
            Self { clues: Some(clues), .. } => self.check_clues(*clues, orbits),
            _ => Ok(()),
        }
    }

    fn check_pattern(&self, pattern: &[bool], orbits: &[Vec<usize>]) -> Result<(), String> {
        let (side, clues) = (self.rules.side(), pattern.iter().filter(|&&is_clue| is_clue).count());
        if pattern.len() != side * side {
            return Err(format!(
                "the pattern has {} cells, and a {side}x{side} grid has {}",
                pattern.len(),
                side * side
            ));
        } else if let Some(wanted) = self.clues.filter(|&wanted| wanted != clues) {
            return Err(format!("the pattern has {clues} clues, not {wanted}"));
        } else if orbits.iter().any(|orbit| orbit.iter().any(|&cell| pattern[cell] != pattern[orbit[0]])) {
            return Err("the pattern does not have this symmetry".to_owned());
        } else if self.order != Order::Random {
            return Err("a pattern is not dug, so it has no order of digging".to_owned());
        }
        self.check_clues(clues, orbits)?;
        super::pattern::flaw(&self.rules, pattern).filter(|_| self.unique && !self.has_marks()).map_or(Ok(()), Err)
    }

    fn check_clues(&self, clues: usize, orbits: &[Vec<usize>]) -> Result<(), String> {
        let (rules, side) = (&self.rules, self.rules.side());
        // Under rules that treat values alike, two that are both missing could be swapped.
        let fewest = match (self.unique && rules.has_only_houses() && !self.has_marks(), rules.regions().box_shape()) {
            (false, _) => 0,
            (true, Some((3, 3))) => FEWEST_CLASSIC_CLUES,
            (true, Some((2, 2))) => 4,
            (true, _) => side - 1,
        };
        let mut reachable = vec![false; rules.board().cells().count() + 1];
        reachable[0] = true;
        for size in 1..=orbits.iter().map(Vec::len).max().unwrap_or(0) {
            // For each count, the fewest orbits of this size that reach it.
            let (available, mut used) =
                (orbits.iter().filter(|orbit| orbit.len() == size).count(), vec![0; reachable.len()]);
            for count in size..reachable.len() {
                if !reachable[count] && reachable[count - size] && used[count - size] < available {
                    (reachable[count], used[count]) = (true, used[count - size] + 1);
                }
            }
        }
        match reachable.get(clues) {
            None if !rules.is_ordinary() => {
                Err(format!("the board has only {} cells, not {clues}", reachable.len() - 1))
            }
            None => Err(format!("a {side}x{side} grid has only {} cells, not {clues}", rules.cells())),
            Some(false) => Err(format!("no pattern of {clues} clues has this symmetry")),
            Some(true) if clues < fewest => {
                Err(format!("a {side}x{side} puzzle needs at least {fewest} clues to have one solution"))
            }
            Some(true) => Ok(()),
        }
    }
}
