//! Cages, arrows, and innies and outies: only some ways of filling a sum's cells make its total.

use crate::constraint::term_range;
use crate::cp::Sum;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Technique};
use crate::util::bits::Bits;

/// A sum that takes this many tries has more fillings than a player would list, and is passed over.
const MOST_TRIES: usize = 20_000;

pub(in crate::techniques) fn stated(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    grid.layout.stated_sums.iter().try_for_each(|(index, sum)| {
        offer(grid, sink, Technique::Sum, &|| format!("The {} rule says that", grid.layout.rules.origin(*index)), sum)
    })
}

pub(in crate::techniques) fn derived(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let source = &|| "Whole houses have a known total, and without their cages".to_owned();
    grid.layout.derived_sums().iter().try_for_each(|sum| offer(grid, sink, Technique::InniesAndOuties, source, sum))
}

/// Removes what no filling of the sum uses, and a value that every filling holds from the cells that see all its
/// places. `source` says how the sum is known.
fn offer(
    grid: &CandidateGrid,
    sink: &mut Sink<'_>,
    technique: Technique,
    source: &dyn Fn() -> String,
    sum: &Sum,
) -> Flow {
    let cells = sum.terms.iter().map(|&(cell, _)| cell);
    if cells.clone().all(|cell| grid.values[cell] != 0) {
        return Ok(());
    }
    let used = vec![0; sum.terms.len()];
    let mut fillings = Fillings { grid, terms: &sum.terms, chosen: Vec::new(), used, required: u128::MAX, tries: 0 };
    fillings.extend(sum.total);
    let Fillings { used, required, tries, .. } = fillings;
    sink.tick(tries * sum.terms.len())?;
    if tries >= MOST_TRIES {
        return Ok(());
    }
    let cells_and_uses = cells.clone().zip(&used);
    let unused = cells_and_uses.clone().flat_map(|(cell, used)| grid.among([cell], !used));
    let holders = |value: usize| cells_and_uses.clone().filter(move |(_, used)| used.has(value)).map(|(cell, _)| cell);
    let seen = required.ones().flat_map(|value| grid.seen_by(value, holders(value)));
    sink.remove(technique.tenths(), unused.chain(seen), || {
        let equation = format!("{} = {}", grid.sum_in_words(&sum.terms), grid.true_total(&sum.terms, sum.total));
        let reason = format!("{} {equation}, which only some values can make", source());
        grid.step(technique, &[], grid.candidates_in(cells.clone()), reason)
    })
}

/// A depth-first walk through the ways to fill a sum in which peers differ.
struct Fillings<'a> {
    grid: &'a CandidateGrid,
    terms: &'a [(usize, i64)],
    /// The values of the first few terms.
    chosen: Vec<usize>,
    /// For each term, the values that it has in some filling.
    used: Vec<u128>,
    /// The values that are in every filling.
    required: u128,
    tries: usize,
}

impl Fillings<'_> {
    /// `left` is what the terms that have no value yet must add up to.
    fn extend(&mut self, left: i64) {
        let grid = self.grid;
        let (done, rest) = self.terms.split_at(self.chosen.len());
        let ranges = rest.iter().map(|&(cell, weight)| term_range(grid.allowed(cell), weight));
        let (least, greatest) = ranges.fold((0, 0), |(least, greatest), (low, high)| (least + low, greatest + high));
        self.tries += 1;
        if self.tries >= MOST_TRIES || !(least..=greatest).contains(&left) {
            return;
        }
        let Some(&(cell, weight)) = rest.first() else {
            self.used.iter_mut().zip(&self.chosen).for_each(|(used, &value)| *used |= u128::bit(value));
            self.required &= self.chosen.iter().fold(0, |all, &value| all | u128::bit(value));
            return;
        };
        let in_peers = done.iter().zip(&self.chosen).filter(|&(&(other, _), _)| grid.sees(cell, other));
        let taken = in_peers.fold(0, |all, (_, &value)| all | u128::bit(value));
        for value in (grid.allowed(cell) & !taken).ones() {
            self.chosen.push(value);
            self.extend(left - weight * (value as i64 + 1));
            self.chosen.pop();
        }
    }
}
