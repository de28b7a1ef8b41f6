//! The one finder for every rule that is lowered to a general constraint: a table, an automaton, a count, a linear
//! range or a disjunction. It knows a rule only by its name and its constraint's [`Narrower`], so a new rule gets hints
//! with no change here.

use std::ops::RangeInclusive;

use crate::constraint::{Constraint, Narrower, Role};
use crate::model::Cell;
use crate::rules::Rule;
use crate::techniques::layout::GeneralConstraint;
use crate::techniques::sink::{Flow, Sink, Stop};
use crate::techniques::wording::{alternatives, tuple};
use crate::techniques::{CandidateGrid, House, Step, Technique, list};
use crate::util::bits::Bits;

/// A reason lists the ways to fill a rule's blank cells if there are no more of either than this.
const MOST_LISTED: usize = 9;
/// The search for those ways gives up after narrowing this often, or after this much work.
const MOST_TRIES: usize = 200;
const MOST_WORK: usize = 2_000_000;
/// A step that does not list them removes candidates from at most this many cells, to keep its reason short.
const MOST_CELLS_A_STEP: usize = 3;
/// A reason quotes the rule's statement if it has no more characters than this.
const LONGEST_STATEMENT: usize = 80;

pub(in crate::techniques) fn find(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let mut candidates = Vec::new();
    for (general, fruitless_at) in grid.layout.general.iter().zip(&grid.fruitless_constraints) {
        sink.tick(general.cells.len())?;
        // Candidates are only ever removed, so while their number is the same nothing has changed.
        let count: usize = general.cells.iter().map(|&cell| grid.allowed(cell).count()).sum();
        let blanks = grid.blanks_among(&general.cells);
        if blanks.is_empty() || fruitless_at.get() == count as u32 {
            continue;
        }
        candidates.resize(grid.cell_count(), 0);
        let narrower = grid.layout.narrower(general, sink.meter).map_err(Stop::Limit)?;
        let mut finder = RuleFinder { grid, general, narrower, blanks, candidates: &mut candidates, has_found: false };
        finder.offer_unused(sink)?;
        (0..grid.value_count).try_for_each(|value| finder.offer_required(sink, value))?;
        if !finder.has_found {
            fruitless_at.set(count as u32);
        }
    }
    Ok(())
}

/// The search for the steps of one constraint.
struct RuleFinder<'a> {
    grid: &'a CandidateGrid,
    general: &'a GeneralConstraint,
    narrower: &'a Narrower,
    blanks: Vec<usize>,
    /// Working space, by cell. Only the constraint's own cells mean anything.
    candidates: &'a mut [u128],
    has_found: bool,
}

/// For each blank cell, a mask of one value.
type Filling = Vec<u128>;

impl RuleFinder<'_> {
    /// Narrows from these candidates of the blank cells, and gives what is left of them, unless the rule cannot hold.
    fn narrowed(&mut self, of_blanks: &[u128]) -> Option<Vec<u128>> {
        if of_blanks.contains(&0) {
            return None;
        }
        self.general.cells.iter().for_each(|&cell| self.candidates[cell] = self.grid.allowed(cell));
        self.blanks.iter().zip(of_blanks).for_each(|(&cell, &values)| self.candidates[cell] = values);
        self.narrower.narrow(self.candidates).then(|| self.blanks.iter().map(|&cell| self.candidates[cell]).collect())
    }

    /// Removes the candidates that are in no way of obeying the rule.
    fn offer_unused(&mut self, sink: &mut Sink<'_>) -> Flow {
        let grid = self.grid;
        let before: Vec<_> = self.blanks.iter().map(|&cell| grid.candidates[cell]).collect();
        sink.tick(self.narrower.work())?;
        let Some(after) = self.narrowed(&before).filter(|after| !after.contains(&0)) else {
            return self.offer_fillings(sink, &[]);
        };

        let mut fillings = Vec::new();
        let most_tries = MOST_TRIES.min(MOST_WORK / self.narrower.work().max(1));
        let mut tries_left = most_tries;
        let is_listed =
            self.blanks.len() <= MOST_LISTED && self.list_fillings(&after, 0, &mut fillings, &mut tries_left);
        sink.tick((most_tries - tries_left) * self.narrower.work())?;
        if is_listed {
            return self.offer_fillings(sink, &fillings);
        }

        let kept = self.blanks.iter().copied().zip(after);
        let narrowed = kept.filter(|&(cell, kept)| kept != grid.candidates[cell]);
        let narrowed: Vec<_> = narrowed.take(MOST_CELLS_A_STEP).collect();
        let removed = narrowed.iter().flat_map(|&(cell, kept)| grid.among([cell], !kept)).collect();
        self.offer(sink, removed, &|| {
            let need =
                |&(cell, kept): &(usize, u128)| format!("{} is {}", grid.name(cell), grid.value_alternatives(kept));
            let needs: Vec<_> = narrowed.iter().map(need).collect();
            format!("With the candidates left, it can be obeyed only if {}", needs.join(", and "))
        })
    }

    /// Adds the ways to go on from the blank at `depth` that obey the rule and repeat no value between peers. It is
    /// false if there are too many to list, or if the tries run out.
    fn list_fillings(&mut self, open: &[u128], depth: usize, found: &mut Vec<Filling>, tries_left: &mut usize) -> bool {
        let Some(&cell) = self.blanks.get(depth) else {
            found.push(open.to_vec());
            return found.len() <= MOST_LISTED;
        };
        for value in open[depth].ones().map(u128::bit) {
            let Some(fewer_tries) = tries_left.checked_sub(1) else { return false };
            *tries_left = fewer_tries;
            let unless_seen = |(&other, &values)| if self.grid.sees(cell, other) { values & !value } else { values };
            let mut tried: Vec<u128> = self.blanks.iter().zip(open).map(unless_seen).collect();
            tried[depth] = value;
            if self.narrowed(&tried).is_some_and(|left| !self.list_fillings(&left, depth + 1, found, tries_left)) {
                return false;
            }
        }
        true
    }

    /// Removes the candidates that are in none of the `fillings`, which are all that there are.
    fn offer_fillings(&mut self, sink: &mut Sink<'_>, fillings: &[Filling]) -> Flow {
        let grid = self.grid;
        let used = |at: usize| fillings.iter().fold(0, |used, filling| used | filling[at]);
        let removed = self.blanks.iter().enumerate().flat_map(|(at, &cell)| grid.among([cell], !used(at))).collect();
        let blanks = self.blanks.clone();
        self.offer(sink, removed, &|| {
            if fillings.is_empty() {
                return "With the candidates left, it cannot be obeyed".to_owned();
            }
            let in_words = |filling: &Filling| tuple(filling.iter().map(|value| grid.value(value.lowest())));
            let ways = alternatives(fillings.iter().map(in_words));
            format!("With the candidates left, {} can only be {ways}", grid.names(blanks.iter().copied()))
        })
    }

    /// If the rule cannot be obeyed without a value, removes it from the cells that see all its places.
    fn offer_required(&mut self, sink: &mut Sink<'_>, value: usize) -> Flow {
        let grid = self.grid;
        let holders: Vec<_> = self.blanks.iter().copied().filter(|&cell| grid.has(cell, value)).collect();
        let removed: Vec<_> = grid.seen_by(value, holders.iter().copied()).collect();
        if removed.is_empty() {
            return Ok(());
        }
        let without: Vec<_> = self.blanks.iter().map(|&cell| grid.candidates[cell] & !u128::bit(value)).collect();
        sink.tick(self.narrower.work())?;
        if self.narrowed(&without).is_some() {
            return Ok(());
        }
        self.offer(sink, removed, &|| {
            let places = alternatives(holders.iter().map(|&cell| grid.name(cell)));
            format!("With the candidates left, it can be obeyed only with {} at {places}", grid.value(value))
        })
    }

    fn offer(&mut self, sink: &mut Sink<'_>, removed: Vec<(usize, usize)>, outcome: &dyn Fn() -> String) -> Flow {
        self.has_found |= !removed.is_empty();
        sink.remove(Technique::VariantRule.tenths(), removed, || self.step(outcome()))
    }

    fn step(&self, outcome: String) -> Step {
        let grid = self.grid;
        let rule = grid.layout.rules.origin(self.general.index);
        let cells: Vec<_> = self.general.cells.iter().map(|&cell| grid.name(cell)).collect();
        let area = House { name: format!("the {rule} rule at {}", cells[0]), role: Role::Extra, cells };
        let reason = format!("{}The {rule} rule {}. {outcome}", grid.rule_in_words(self.general.index), self.demand());
        let pattern = grid.candidates_in(self.blanks.iter().copied());
        Step { houses: vec![area], ..grid.step(Technique::VariantRule, &[], pattern, reason) }
    }

    /// What the constraint asks of its cells, as far as that can be put in a few words.
    fn demand(&self) -> String {
        let grid = self.grid;
        let constraint = &grid.layout.rules.constraints()[self.general.index];
        let cells = abridged(grid, &constraint.scope());
        let of_sum = |terms: &[(usize, i64)], totals: RangeInclusive<i64>| {
            let totals = grid.true_total(terms, *totals.start())..=grid.true_total(terms, *totals.end());
            let sum = if terms.len() <= MOST_LISTED {
                grid.sum_in_words(terms)
            } else if terms.iter().all(|&(_, weight)| weight == 1) {
                format!("the sum of {cells}")
            } else {
                format!("the weighted sum of {cells}")
            };
            format!("needs {sum} to be {}", range_in_words(totals))
        };
        match constraint {
            Constraint::Count(count) if !count.values().is_empty() => {
                let how_many = match count.range().into_inner() {
                    (0, 0) => "none".to_owned(),
                    (0, most) => format!("at most {most}"),
                    (least, most) if least < most && most == count.cells().len() => format!("at least {least}"),
                    (least, most) => range_in_words(least as i64..=most as i64),
                };
                format!(
                    "needs {how_many} of {cells} to be {}",
                    grid.value_alternatives(u128::from_values(count.values()))
                )
            }
            Constraint::LinearRange(sum) => of_sum(sum.terms(), sum.range()),
            Constraint::Linear { terms, total } => of_sum(terms, *total..=*total),
            Constraint::Any(_) => format!("needs one of its alternatives to hold on {cells}"),
            Constraint::Table(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::AllDifferent { .. }
            | Constraint::Pair { .. }
            | Constraint::OneOf { .. } => {
                // Only the statement has the rule's clue.
                let statement = grid.layout.rules.rule_behind(self.general.index).map(Rule::statement);
                let scope: Vec<_> = constraint.scope().into_iter().map(|cell| grid.name(cell)).collect();
                let bare = format!("{}: {}", grid.layout.rules.origin(self.general.index), Cell::list(&scope));
                match statement.filter(|statement| statement.len() <= LONGEST_STATEMENT && *statement != bare) {
                    Some(statement) => format!("applies to {cells} ({statement})"),
                    None => format!("applies to {cells}"),
                }
            }
        }
    }
}

/// Such as `r1c1, r1c2, r1c3 and 20 more cells`.
fn abridged(grid: &CandidateGrid, cells: &[usize]) -> String {
    if cells.len() <= MOST_LISTED {
        return grid.names(cells.iter().copied());
    }
    let (first, rest) = cells.split_at(3);
    list(first.iter().map(|&cell| grid.name(cell).to_string()).chain([format!("{} more cells", rest.len())]))
}

fn range_in_words(range: RangeInclusive<i64>) -> String {
    match range.into_inner() {
        (least, most) if least == most => format!("exactly {least}"),
        (least, most) => format!("between {least} and {most}"),
    }
}
