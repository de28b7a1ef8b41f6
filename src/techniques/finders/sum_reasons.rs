//! Why a sum rules candidates out, in words that can be checked against the candidates.

use crate::techniques::wording::{alternatives, tuple};
use crate::techniques::{CandidateGrid, list};
use crate::util::bits::Bits;

/// No cage of a 9x9 has more combinations than this.
const MOST_LISTED: usize = 12;

/// The blank cells of a sum, and every way to fill them.
pub(super) struct OpenSum<'a> {
    pub grid: &'a CandidateGrid,
    /// Each with its weight.
    pub blanks: Vec<(usize, i64)>,
    /// The cells of the sum that have their values.
    pub filled: Vec<usize>,
    /// What the blanks must add up to.
    pub rest: i64,
    /// Each has a value for each blank.
    pub fillings: Vec<Vec<usize>>,
}

impl OpenSum<'_> {
    /// Sentences that follow the sum's equation.
    pub fn reason(&self) -> String {
        let grid = self.grid;
        let mut sentences = Vec::new();
        if !self.filled.is_empty() {
            sentences.push(format!("That leaves {}", grid.equation(&self.blanks, self.rest)));
        }
        match self.combinations() {
            // That happens only in a trial.
            _ if self.fillings.is_empty() => sentences.push("The candidates cannot make that".to_owned()),
            Some(combinations) => sentences.extend(self.verdicts_on(&combinations)),
            None => sentences.push(self.what_is_left()),
        }
        let is_required = |&value: &usize| self.fillings.iter().all(|filling| filling.contains(&value));
        let places = |value: usize| self.cells().enumerate().filter(move |&(at, _)| self.used(at).has(value));
        let reaches_out = |&value: &usize| grid.seen_by(value, places(value).map(|(_, cell)| cell)).next().is_some();
        sentences.extend((0..grid.value_count).filter(is_required).filter(reaches_out).map(|value| {
            let places = alternatives(places(value).map(|(_, cell)| grid.name(cell)));
            format!("Every way has {} at {places}", grid.value(value))
        }));
        sentences.join(". ")
    }

    fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.blanks.iter().map(|&(cell, _)| cell)
    }

    /// The values that the blank at this place has in some filling.
    fn used(&self, at: usize) -> u128 {
        self.fillings.iter().fold(0, |all, filling| all | u128::bit(filling[at]))
    }

    /// The sets of values that make the total, whatever the candidates. `None` unless the blanks are like a cage, in
    /// that they all differ and each counts once, or if there are too many sets to list.
    fn combinations(&self) -> Option<Vec<u128>> {
        let grid = self.grid;
        let sees_blanks = |cell: usize| self.cells().all(|blank| blank == cell || grid.sees(cell, blank));
        if self.blanks.len() < 2 || !self.blanks.iter().all(|&(cell, weight)| weight == 1 && sees_blanks(cell)) {
            return None;
        }
        let taken =
            self.filled.iter().filter(|&&cell| sees_blanks(cell)).fold(0, |all, &cell| all | grid.allowed(cell));
        let mut found = Vec::new();
        add_combinations(u128::below(grid.value_count) & !taken, self.blanks.len(), self.rest, 0, &mut found);
        (found.len() <= MOST_LISTED).then_some(found)
    }

    /// Which combinations there are, why some fail, and why a value of one that is left cannot be in some cell.
    fn verdicts_on(&self, combinations: &[u128]) -> Vec<String> {
        let grid = self.grid;
        let set_of = |filling: &Vec<usize>| filling.iter().fold(0, |all, &value| all | u128::bit(value));
        let (left, failed): (Vec<u128>, Vec<u128>) =
            combinations.iter().partition(|&&set| self.fillings.iter().any(|filling| set_of(filling) == set));
        let all = alternatives(combinations.iter().map(|&set| self.added(set)));
        let mut sentences = vec![format!("Different values make that only as {all}")];
        if !failed.is_empty() {
            let failures = failed.iter().map(|&set| format!("{} ({})", self.added(set), self.why_not(set)));
            sentences.push(format!("The candidates rule out {}", list(failures)));
        }
        for (at, cell) in self.cells().enumerate() {
            for value in (grid.candidates[cell] & !self.used(at)).ones() {
                let rests = left.iter().filter(|set| set.has(value)).map(|set| self.added(set ^ u128::bit(value)));
                let (rests, others) = (alternatives(rests), grid.names(self.cells().filter(|&other| other != cell)));
                if !rests.is_empty() {
                    let (value, cell) = (grid.value(value), grid.name(cell));
                    sentences.push(format!("{value} at {cell} fails, as {others} cannot hold {rests}"));
                }
            }
        }
        sentences
    }

    /// Such as `1+2+4`.
    fn added(&self, set: u128) -> String {
        set.ones().map(|value| self.grid.value(value).to_string()).collect::<Vec<_>>().join("+")
    }

    fn why_not(&self, set: u128) -> String {
        let grid = self.grid;
        let missing = self.cells().fold(set, |missing, cell| missing & !grid.candidates[cell]);
        match self.cells().find(|&cell| !(grid.candidates[cell] & set).any()) {
            _ if missing.any() => format!("no cell can be {}", grid.value_alternatives(missing)),
            Some(cell) => format!("{} can be none of them", grid.name(cell)),
            None => "they cannot each have a cell".to_owned(),
        }
    }

    /// The fillings, or if they are many, the values of each cell that loses some.
    fn what_is_left(&self) -> String {
        let grid = self.grid;
        if self.fillings.len() <= MOST_LISTED {
            let ways = self.fillings.iter().map(|filling| tuple(filling.iter().map(|&value| grid.value(value))));
            return format!(
                "With the candidates left, {} can only be {}",
                grid.names(self.cells()),
                alternatives(ways)
            );
        }
        let narrowed = self.cells().enumerate().filter(|&(at, cell)| self.used(at) != grid.candidates[cell]);
        let needs =
            narrowed.map(|(at, cell)| format!("{} is {}", grid.name(cell), grid.value_alternatives(self.used(at))));
        match needs.collect::<Vec<_>>().join(", and ") {
            needs if needs.is_empty() => format!("With the candidates left, there are {} ways", self.fillings.len()),
            needs => format!("With the candidates left, that works only if {needs}"),
        }
    }
}

/// Adds to `chosen` each `count` of the `open` values whose numbers make `total`, until there are too many to list.
fn add_combinations(open: u128, count: usize, total: i64, chosen: u128, found: &mut Vec<u128>) {
    let numbers: Vec<_> = open.ones().map(|value| value as i64 + 1).collect();
    let Some(spare) = numbers.len().checked_sub(count) else { return };
    let reach = numbers[..count].iter().sum()..=numbers[spare..].iter().sum();
    if !reach.contains(&total) || found.len() > MOST_LISTED {
        return;
    } else if count == 0 {
        return found.push(chosen);
    }
    add_combinations(open.without_lowest(), count - 1, total - numbers[0], chosen | u128::bit(open.lowest()), found);
    add_combinations(open.without_lowest(), count, total, chosen, found);
}
