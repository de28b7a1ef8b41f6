//! The rules that a puzzle can do without, and the lines that can be shorter.
//!
//! Taking a rule away need not loosen a puzzle: under a negative rule, a missing dot forbids what the dot allowed. So a
//! change is harmless only if the puzzle keeps its solution, and has no other.

use rand::seq::SliceRandom;

use super::analyst::only;
use super::{Analyst, Improper, Minimized, Undecided};
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::util::budget::Meter;
use crate::util::rng;

/// The changes to its rules that each leave a puzzle proper, with the same solution. A place counts from 0 in
/// [`Rules::extras`](crate::Rules::extras).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RedundantRules {
    /// The places of the rules that can go.
    pub rules: Vec<usize>,
    /// Lines that cannot go, but can be shorter: the place of each, and the rule to put there.
    pub shorter: Vec<(usize, Rule)>,
}

impl Analyst {
    /// The rules that the puzzle can lose and the lines that can be shorter, any one alone.
    ///
    /// ```
    /// use ninefold::{Puzzle, Rule};
    ///
    /// let puzzle: Puzzle = "12343412214343..".parse()?;
    /// let marked = puzzle.with_extras([Rule::Even { cell: "r4c3".parse()? }])?;
    /// assert_eq!(ninefold::analysis::Analyst::new().redundant_rules(&marked)?.rules, [0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn redundant_rules(&mut self, puzzle: &Puzzle) -> Result<RedundantRules, Improper> {
        let (meter, solution) = (self.budget.start(), self.only_solution(puzzle)?);
        let mut found = RedundantRules::default();
        for place in 0..puzzle.rules().extras().len() {
            if self.replacing(puzzle, place, None, &solution, &meter)?.is_some() {
                found.rules.push(place);
            } else {
                found.shorter.extend(self.shortest(puzzle, place, &solution, &meter)?.map(|rule| (place, rule)));
            }
        }
        Ok(found)
    }

    /// As [`Analyst::minimize`], and then removes rules in seeded order until no more can go. With `shorten`, it also cuts
    /// each line as short as it can be. Without, it lists the lines of the result that could be shorter.
    pub fn minimize_rules(&mut self, puzzle: &Puzzle, shorten: bool) -> Result<Minimized, Improper> {
        let (meter, solution) = (self.budget.start(), self.only_solution(puzzle)?);
        let mut reduced = Minimized::new(puzzle, puzzle.clone(), None, None);
        reduced.cut_short = self.reduce(&mut reduced, shorten, &solution, &meter).err();
        reduced.removed = puzzle.grid().differences(reduced.puzzle.grid());
        reduced.removed_rules.sort_unstable();
        reduced.shorter_rules.sort_by_key(|&(place, _)| place);
        Ok(reduced)
    }

    fn reduce(
        &mut self,
        reduced: &mut Minimized,
        shorten: bool,
        solution: &Grid,
        meter: &Meter,
    ) -> Result<(), Undecided> {
        // The first place of each rule that is left.
        let mut places: Vec<_> = (0..reduced.puzzle.rules().extras().len()).collect();
        let rng = &mut rng::seeded(self.seed);
        // A rule that goes can free another, as a negative rule frees its dots, so this goes on until nothing changes.
        loop {
            let dug = self.within(meter, |analyst| analyst.minimize(&reduced.puzzle)).map_err(undecided)?;
            reduced.puzzle = dug.puzzle;
            dug.cut_short.map_or(Ok(()), Err)?;
            let (rules_before, mut order) = (reduced.puzzle.rules().clone(), places.clone());
            order.shuffle(rng);
            for place in order {
                let now = places.partition_point(|&other| other < place);
                if let Some(without) = self.replacing(&reduced.puzzle, now, None, solution, meter)? {
                    reduced.puzzle = without;
                    reduced.removed_rules.push(places.remove(now));
                    reduced.shorter_rules.retain(|&(other, _)| other != place);
                }
            }
            if *reduced.puzzle.rules() != rules_before {
                continue;
            }
            for (now, &place) in places.iter().enumerate() {
                let Some(rule) = self.shortest(&reduced.puzzle, now, solution, meter)? else { continue };
                if let Some(cut) = with_rule(&reduced.puzzle, now, Some(&rule)).filter(|_| shorten) {
                    reduced.puzzle = cut;
                }
                reduced.shorter_rules.retain(|&(other, _)| other != place);
                reduced.shorter_rules.push((place, rule));
            }
            if *reduced.puzzle.rules() == rules_before {
                return Ok(());
            }
        }
    }

    /// The rule at `place` with its ends cut off for as long as that is harmless, if it ever is.
    fn shortest(
        &mut self,
        puzzle: &Puzzle,
        place: usize,
        solution: &Grid,
        meter: &Meter,
    ) -> Result<Option<Rule>, Undecided> {
        let (mut best, mut untried) = (None, puzzle.rules().extras()[place].shorter());
        while let Some(rule) = untried.pop() {
            if self.replacing(puzzle, place, Some(&rule), solution, meter)?.is_some() {
                untried = rule.shorter();
                best = Some(rule);
            }
        }
        Ok(best)
    }

    /// The puzzle with another rule or none at `place`, if that leaves it proper with the same `solution`.
    fn replacing(
        &mut self,
        puzzle: &Puzzle,
        place: usize,
        rule: Option<&Rule>,
        solution: &Grid,
        meter: &Meter,
    ) -> Result<Option<Puzzle>, Undecided> {
        meter.check()?;
        let Some(changed) = with_rule(puzzle, place, rule).filter(|changed| changed.check(solution).is_ok()) else {
            return Ok(None);
        };
        match self.within(meter, |analyst| only(analyst.prove(std::slice::from_ref(&changed)))) {
            Ok(_) => Ok(Some(changed)),
            Err(Improper::Undecided(cause)) => Err(cause),
            Err(_) => Ok(None),
        }
    }

    /// Asks a question with what is left on a running clock.
    pub(super) fn within<T>(&mut self, meter: &Meter, ask: impl FnOnce(&mut Self) -> T) -> T {
        let whole = std::mem::replace(&mut self.budget, meter.rest());
        let answer = ask(self);
        self.budget = whole;
        answer
    }
}

/// `None` if the rules no longer fit together, or if the new rule is there already.
pub(super) fn with_rule(puzzle: &Puzzle, place: usize, rule: Option<&Rule>) -> Option<Puzzle> {
    let mut extras = puzzle.rules().extras().to_vec();
    extras.splice(place..=place, rule.cloned());
    let count = extras.len();
    puzzle.with_extras(extras).ok().filter(|changed| changed.rules().extras().len() == count)
}

/// A puzzle that is known to be proper can fail only for want of an answer.
fn undecided(improper: Improper) -> Undecided {
    match improper {
        Improper::Undecided(cause) => cause,
        other => Undecided::Failed(other.to_string()),
    }
}
