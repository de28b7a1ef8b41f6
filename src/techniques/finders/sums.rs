//! Cages, arrows, and innies and outies: only some ways of filling a sum's cells make its total.

use super::sum_reasons::OpenSum;
use crate::constraint::term_range;
use crate::cp::Sum;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};
use crate::util::bits::Bits;

/// A sum that takes this many tries has more fillings than a player would list, and is passed over.
const MOST_TRIES: usize = 20_000;

pub(in crate::techniques) fn stated(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let mut sums = grid.layout.stated_sums.iter();
    sums.try_for_each(|(index, sum)| offer(grid, sink, Technique::Sum, &|| source_of(grid, *index), sum))
}

pub(in crate::techniques) fn derived(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let source = &|| "Whole houses have a known total, and without their cages".to_owned();
    grid.layout.derived_sums().iter().try_for_each(|sum| offer(grid, sink, Technique::InniesAndOuties, source, sum))
}

/// The value of the one blank cell of a stated sum, such as a cage of one cell.
pub(in crate::techniques) fn last_cell(grid: &CandidateGrid) -> Option<Step> {
    grid.layout.stated_sums.iter().find_map(|(index, sum)| {
        let mut blanks = sum.terms.iter().filter(|&&(cell, _)| grid.values[cell] == 0);
        let (Some(&(cell, weight)), None) = (blanks.next(), blanks.next()) else { return None };
        let rest = rest_of(grid, sum);
        let placed = (cell, grid.candidates[cell].ones().find(|&value| weight * (value as i64 + 1) == rest)?);
        let mut reason = format!("{} {}", source_of(grid, *index), grid.equation(&sum.terms, sum.total));
        if sum.terms.len() > 1 {
            reason += &format!(", and only {} is empty", grid.name(cell));
        }
        let step = Step { placements: grid.named([placed]), ..grid.step(Technique::Sum, &[], [placed], reason) };
        (weight != 0).then_some(step)
    })
}

fn source_of(grid: &CandidateGrid, constraint: usize) -> String {
    format!("The {} rule says that", grid.layout.rules.origin(constraint))
}

/// What the blank cells must add up to.
fn rest_of(grid: &CandidateGrid, sum: &Sum) -> i64 {
    sum.total - sum.terms.iter().map(|&(cell, weight)| weight * i64::from(grid.values[cell])).sum::<i64>()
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
    // For each term, the values that it has in some filling; and the values that are in every filling.
    let (mut used, mut required) = (vec![0; sum.terms.len()], u128::MAX);
    let tries = for_each_filling(grid, sum, |filling| {
        used.iter_mut().zip(filling).for_each(|(used, &value)| *used |= u128::bit(value));
        required &= filling.iter().fold(0, |all, &value| all | u128::bit(value));
    });
    sink.tick(tries * sum.terms.len())?;
    if tries >= MOST_TRIES {
        return Ok(());
    }
    let cells_and_uses = cells.clone().zip(&used);
    let unused = cells_and_uses.clone().flat_map(|(cell, used)| grid.among([cell], !used));
    let holders = |value: usize| cells_and_uses.clone().filter(move |(_, used)| used.has(value)).map(|(cell, _)| cell);
    let seen = required.ones().flat_map(|value| grid.seen_by(value, holders(value)));
    sink.remove(technique.tenths(), unused.chain(seen), || {
        let reason =
            format!("{} {}. {}", source(), grid.equation(&sum.terms, sum.total), open_part(grid, sum).reason());
        grid.step(technique, &[], grid.candidates_in(cells.clone()), reason)
    })
}

fn open_part<'a>(grid: &'a CandidateGrid, sum: &Sum) -> OpenSum<'a> {
    let is_blank = |&(cell, _): &(usize, i64)| grid.values[cell] == 0;
    let mut fillings = Vec::new();
    for_each_filling(grid, sum, |filling| {
        fillings
            .push(filling.iter().zip(&sum.terms).filter(|(_, term)| is_blank(term)).map(|(&value, _)| value).collect());
    });
    let blanks = sum.terms.iter().copied().filter(is_blank).collect();
    let filled = sum.terms.iter().filter(|term| !is_blank(term)).map(|&(cell, _)| cell).collect();
    OpenSum { grid, blanks, filled, rest: rest_of(grid, sum), fillings }
}

/// Passes on the values of each way to fill a sum in which peers differ, and gives the number of tries.
fn for_each_filling(grid: &CandidateGrid, sum: &Sum, take: impl FnMut(&[usize])) -> usize {
    let mut fillings = Fillings { grid, terms: &sum.terms, chosen: Vec::new(), tries: 0, take };
    fillings.extend(sum.total);
    fillings.tries
}

/// A depth-first search for the fillings.
struct Fillings<'a, Take> {
    grid: &'a CandidateGrid,
    terms: &'a [(usize, i64)],
    /// The values of the first few terms.
    chosen: Vec<usize>,
    tries: usize,
    take: Take,
}

impl<Take: FnMut(&[usize])> Fillings<'_, Take> {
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
        let Some(&(cell, weight)) = rest.first() else { return (self.take)(&self.chosen) };
        let in_peers = done.iter().zip(&self.chosen).filter(|&(&(other, _), _)| grid.sees(cell, other));
        let taken = in_peers.fold(0, |all, (_, &value)| all | u128::bit(value));
        for value in (grid.allowed(cell) & !taken).ones() {
            self.chosen.push(value);
            self.extend(left - weight * (value as i64 + 1));
            self.chosen.pop();
        }
    }
}
