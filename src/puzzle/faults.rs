//! What is visibly wrong with a grid in progress: the rules that it breaks, and those that it leaves no way to obey.
//!
//! Each rule is judged alone, by its own cells. Anything that takes two rules to see is the player's to find.

use std::time::Duration;

use super::{Puzzle, Violation};
use crate::constraint::{Constraint, Narrower, term_range};
use crate::model::Cell;
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::{Budget, Limit, Meter};
use crate::util::lists::Lists;

/// A rule is taken to be possible if its search tries more values than this.
const MOST_TRIES: usize = 2000;
/// A rule with more cells than this is only narrowed, with no value tried.
const MOST_CELLS_SEARCHED: usize = 32;
/// For all the rules together. Those that are left are taken to be possible.
const LONGEST_SEARCH: Duration = Duration::from_millis(500);

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub words: String,
    /// The filled cells to blame.
    pub cells: Vec<Cell>,
    /// The place among [`Rules::extras`](super::Rules::extras) of a rule that cannot hold.
    pub rule: Option<usize>,
}

impl Puzzle {
    /// Its [clashes](Puzzle::clashes).
    pub(crate) fn broken_rules(&self) -> Vec<Fault> {
        self.clashes().iter().map(|clash| self.fault_of(clash)).collect()
    }

    /// Its clashes, and then each other rule that no values of its blank cells could satisfy.
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let rules = self.rules();
        let mut faults = self.broken_rules();
        if rules.extras().is_empty() {
            return faults;
        }
        let blamed: Vec<_> = faults.iter().flat_map(|fault| fault.cells.clone()).collect();
        let mut judge = Judge::new(self);
        for (place, rule) in rules.extras().iter().enumerate() {
            // A rule for the whole grid is many small ones.
            let is_everywhere = rule.cells(rules.board()).is_empty();
            let constraints = rules.constraints_of(place);
            for part in constraints.chunks(if is_everywhere { 1 } else { constraints.len().max(1) }) {
                let mut scope: Vec<_> = part.iter().flat_map(Constraint::scope).collect();
                scope.sort_unstable();
                scope.dedup();
                let filled = scope.iter().filter(|&&cell| self.grid()[cell] != 0);
                let cells: Vec<_> = filled.map(|&cell| Cell::at(cell, self.side())).collect();
                let is_passed_over =
                    cells.iter().any(|cell| blamed.contains(cell)) || is_everywhere && cells.is_empty();
                if !is_passed_over && judge.is_impossible(part, &scope) {
                    let what = if is_everywhere { rule.title().to_owned() } else { rule.statement() };
                    let words =
                        format!("a rule cannot hold{} ({what}){}", self.entries_at(&cells), self.reach_of(part));
                    faults.push(Fault { words, cells, rule: Some(place) });
                }
            }
        }
        faults
    }

    fn fault_of(&self, clash: &Violation) -> Fault {
        let mut clash = clash.clone();
        if let Violation::Broken { rule, .. } = &mut clash {
            let broken = self.rules().extras().iter().find(|own| own.name() == *rule);
            *rule = broken.map_or(*rule, |broken| broken.title());
        }
        Fault { words: clash.to_string(), cells: clash.cells(), rule: None }
    }

    /// Such as ` with 9 at r1c1, 4 at r1c3`.
    fn entries_at(&self, cells: &[Cell]) -> String {
        let entry = |&cell: &Cell| Some(format!("{} at {cell}", self.rules().board().value_at(self.grid(), cell)?));
        let entries: Vec<_> = cells.iter().filter_map(entry).collect();
        if entries.is_empty() { String::new() } else { format!(" with {}", entries.join(", ")) }
    }

    /// For a plain sum that is too large or too small, what its cells can make.
    fn reach_of(&self, constraints: &[Constraint]) -> String {
        let (terms, total, must_differ) = match constraints {
            [Constraint::Linear { terms, total }] => (terms, *total, false),
            [Constraint::AllDifferent { .. }, Constraint::Linear { terms, total }] => (terms, *total, true),
            _ => return String::new(),
        };
        let entries: Vec<_> = terms.iter().map(|&(cell, _)| self.grid()[cell]).filter(|&number| number != 0).collect();
        let (blanks, all) = (terms.len() - entries.len(), ValueSet::up_to(self.rules().value_count()));
        let free: Vec<_> = all.iter().filter(|number| !entries.contains(number)).map(i64::from).collect();
        let (least, most) = match must_differ {
            true => (free.iter().take(blanks).sum(), free.iter().rev().take(blanks).sum()),
            false => term_range(u128::from_values(all), blanks as i64),
        };
        let entered: i64 = entries.iter().map(|&number| i64::from(number)).sum();
        let start = entered + self.rules().board().offset() * terms.len() as i64;
        match total - entered {
            _ if terms.iter().any(|&(_, weight)| weight != 1) => String::new(),
            rest if rest < least => format!(", as its cells add up to at least {}", start + least),
            rest if rest > most => format!(", as its cells add up to at most {}", start + most),
            _ => String::new(),
        }
    }
}

/// Searches for values that satisfy a few constraints.
struct Judge {
    /// An entry, or else all the values of the board.
    domains: Vec<ValueSet>,
    candidates: Vec<u128>,
    peers: Lists<u16>,
    meter: Meter,
    tries_left: usize,
}

impl Judge {
    fn new(puzzle: &Puzzle) -> Self {
        let domain = |&number: &u8| match number {
            0 => ValueSet::up_to(puzzle.rules().value_count()),
            entry => ValueSet::of(entry),
        };
        let domains: Vec<_> = puzzle.grid().values().iter().map(domain).collect();
        let (candidates, peers) = (vec![0; domains.len()], puzzle.rules().peer_lists());
        Self { domains, candidates, peers, meter: Budget::timeout(LONGEST_SEARCH).start(), tries_left: 0 }
    }

    /// It is true only if that is proved. `scope` is sorted.
    fn is_impossible(&mut self, constraints: &[Constraint], scope: &[usize]) -> bool {
        // The peers say all that a group does.
        let is_judged = |constraint: &&Constraint| !matches!(constraint, Constraint::AllDifferent { .. });
        let compile = |constraint| Narrower::new(constraint, &self.domains, &self.meter);
        let narrowers: Result<Vec<_>, Limit> = constraints.iter().filter(is_judged).map(compile).collect();
        let Some(narrowers) = narrowers.ok().filter(|narrowers| !narrowers.is_empty()) else { return false };
        self.tries_left = if scope.len() <= MOST_CELLS_SEARCHED { MOST_TRIES } else { 0 };
        scope.iter().for_each(|&cell| self.candidates[cell] = u128::from_values(self.domains[cell]));
        !self.may_hold(&narrowers, scope)
    }

    fn may_hold(&mut self, narrowers: &[Narrower], scope: &[usize]) -> bool {
        if !self.narrow(narrowers, scope) {
            return false;
        }
        let before: Vec<_> = scope.iter().map(|&cell| self.candidates[cell]).collect();
        let open = scope.iter().zip(&before).filter(|(_, values)| values.several());
        let Some((&cell, &values)) = open.min_by_key(|(_, values)| values.count()) else { return true };
        values.ones().any(|value| {
            if self.tries_left == 0 || self.meter.check().is_err() {
                return true;
            }
            self.tries_left -= 1;
            scope.iter().zip(&before).for_each(|(&cell, &values)| self.candidates[cell] = values);
            self.candidates[cell] = u128::bit(value);
            self.may_hold(narrowers, scope)
        })
    }

    /// Narrows until nothing changes, or until it is false that the constraints can hold.
    fn narrow(&mut self, narrowers: &[Narrower], scope: &[usize]) -> bool {
        let size = |candidates: &[u128]| scope.iter().map(|&cell| candidates[cell].count()).sum::<usize>();
        loop {
            let before = size(&self.candidates);
            for &cell in scope {
                let own = self.candidates[cell];
                let peers = self.peers[cell].iter().map(|&peer| usize::from(peer));
                for peer in peers.filter(|peer| !own.several() && scope.binary_search(peer).is_ok()) {
                    self.candidates[peer] &= !own;
                }
            }
            let has_values = |candidates: &[u128]| scope.iter().all(|&cell| candidates[cell].any());
            if !narrowers.iter().all(|narrower| has_values(&self.candidates) && narrower.narrow(&mut self.candidates)) {
                return false;
            } else if size(&self.candidates) == before {
                return true;
            }
        }
    }
}
