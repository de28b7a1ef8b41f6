//! Sums whose cells must differ: only some sets of values can make the total.
//!
//! A sum is split into parts whose cells all see each other; a killer cage is one part. Each part
//! keeps the candidates in some set of values that fits the total which the other parts leave it. Whether
//! a set fits the cells is judged by one round of singles, so this is weaker than domain consistency on the cage.

mod totals;

use super::distinct_totals::DistinctTotals;
use super::linear::Sum;
use super::onlookers::Onlookers;
use super::value_sets::{MOST_VALUES, ValueSets};
use crate::constraint::Slack;
use crate::cp::reasons::sum_bounds;
use crate::cp::words::{Word, WordStore};
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::Bits;
use crate::util::lists::Lists;

/// With more open cells than this, a range of totals has too many sets to be worth listing.
const MOST_CELLS_FOR_A_RANGE: usize = 3;

pub(super) fn can_take(rules: &Rules, sum: &Sum) -> bool {
    rules.value_count() <= MOST_VALUES && sum.terms.iter().all(|&(_, weight)| weight.abs() == 1)
}

/// With so few values, the store has the narrowest word.
type B = u32;

/// Cells that all differ, and that are all added or all subtracted.
struct Part {
    cells: Vec<usize>,
    is_subtracted: bool,
    onlookers: Onlookers,
}

impl Part {
    /// Turns a range of the cells' total into the range of what they add to the sum, or the other way.
    #[inline]
    fn signed(&self, (least, greatest): (i64, i64)) -> (i64, i64) {
        if self.is_subtracted { (-greatest, -least) } else { (least, greatest) }
    }
}

pub(super) struct Combinations {
    scopes: Scopes,
    parts: Lists<Part>,
    totals: Vec<i64>,
    /// A list for each size and total. See [`list_of`].
    sets: ValueSets,
    value_count: usize,
    /// Working space: the least and the greatest that each part adds to the sum in hand.
    ranges: Vec<(i64, i64)>,
}

impl Combinations {
    pub fn new(rules: &Rules, peers: &Lists<u16>, sums: &[Sum]) -> Option<Self> {
        let values = rules.value_count();
        let keyed =
            |set: u32| (list_of(values, set.count(), (set.ones().sum::<usize>() + set.count()) as i64), set as u16);
        (!sums.is_empty()).then(|| Self {
            scopes: Scopes::of_cells(sums.iter().map(|sum| sum.terms.iter().map(|&(cell, _)| cell))),
            parts: sums.iter().map(|sum| split(sum, peers)).collect(),
            totals: sums.iter().map(|sum| sum.total).collect(),
            sets: ValueSets::new(Lists::by_key(list_of(values, values + 1, 0), (0..1 << values).map(keyed)).iter()),
            value_count: values,
            ranges: Vec::new(),
        })
    }
}

/// The number of the list that has the sets of one size and total. Each size has an empty list at either end, for the
/// totals that no set makes.
#[inline]
fn list_of(value_count: usize, size: usize, total: i64) -> usize {
    let totals = value_count * (value_count + 1) / 2 + 2;
    size * totals + total.clamp(0, totals as i64 - 1) as usize
}

/// Takes the largest part that a greedy pass finds, again and again.
fn split(sum: &Sum, peers: &Lists<u16>) -> Vec<Part> {
    let (mut rest, mut parts) = (sum.terms.clone(), Vec::new());
    let grow = |rest: &[(usize, i64)], (first, sign): (usize, i64)| {
        let mut cells = vec![first];
        for &(cell, _) in rest.iter().filter(|&&(_, weight)| weight == sign) {
            if cells.len() < MOST_VALUES && cells.iter().all(|&known| peers[cell].contains(&(known as u16))) {
                cells.push(cell);
            }
        }
        (cells, sign)
    };
    while let Some((cells, sign)) = rest.iter().map(|&term| grow(&rest, term)).max_by_key(|(cells, _)| cells.len()) {
        rest.retain(|(cell, _)| !cells.contains(cell));
        parts.push(Part { onlookers: Onlookers::new(&cells, peers), cells, is_subtracted: sign < 0 });
    }
    parts
}

impl Propagator for Combinations {
    fn scopes(&self) -> Scopes {
        self.scopes.clone()
    }

    fn cost(&self) -> usize {
        8 * self.value_count
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (parts, total) = (&self.parts[inference.scope()], self.totals[inference.scope()]);
        let signed = parts.iter().map(|part| (if part.is_subtracted { -1 } else { 1 }, &part.cells[..]));
        let is_inside = inference.removal().is_none_or(|(cell, _)| inference.cells.contains(&(cell as u16)));
        let by_bounds = || sum_bounds::explain(inference, signed.clone(), total, total).filter(|_| is_inside);
        // Bounds are quicker to work out, but for one cage they make a weaker reason.
        let first_try = (parts.len() > 1).then(by_bounds).flatten();
        first_try.or_else(|| self.explain_by_totals(inference)).unwrap_or_else(|| inference.removed_from_scope())
    }

    fn propagate(&mut self, sum: usize, store: &mut Store) -> Result<(), Conflict> {
        let store = B::view(store);
        let (parts, total) = (&self.parts[sum], self.totals[sum]);
        if let [part] = parts {
            return self.restrict(part, part.signed((total, total)), store);
        }
        self.ranges.clear();
        for part in parts {
            self.ranges.push(part.signed(DistinctTotals::of(part.cells.iter().map(|&cell| store[cell])).range()));
        }
        let slack = Slack::new(total, total, self.ranges.iter().copied()).ok_or(Conflict)?;
        for (part, &range) in parts.iter().zip(&self.ranges) {
            if let Some(narrowed) = slack.narrowed(range) {
                self.restrict(part, part.signed(narrowed), store)?;
            }
        }
        Ok(())
    }
}

impl Combinations {
    /// [`ValueSets::share_out`], for the sets that total from `low` to `high`.
    #[inline]
    fn share_out(&self, low: i64, high: i64, cells: &[B], supported: &mut [B; MOST_VALUES]) -> Option<B> {
        let list = |total| list_of(self.value_count, cells.len(), total);
        self.sets.share_out(list(low), list(high + 1), cells, supported)
    }

    /// Keeps the candidates with which the part can total from `low` to `high`.
    fn restrict(&self, part: &Part, (mut low, mut high): (i64, i64), store: &mut WordStore<B>) -> Result<(), Conflict> {
        // The open cells' places in the part and their candidates, packed to the front with no branch: a fixed cell is
        // written too, and then overwritten. The fixed cells' values come off the total.
        let mut places = [0; MOST_VALUES];
        let mut candidates = [B::NONE; MOST_VALUES];
        let mut open = 0;
        for (place, &cell) in part.cells.iter().enumerate() {
            let (values, is_open) = (store[cell], store[cell].several());
            places[open % MOST_VALUES] = place;
            candidates[open % MOST_VALUES] = values;
            let fixed = if is_open { 0 } else { values.lowest() as i64 + 1 };
            open += usize::from(is_open);
            low -= fixed;
            high -= fixed;
        }
        if low < high && open > MOST_CELLS_FOR_A_RANGE {
            return Ok(());
        }
        let mut supported = [B::NONE; MOST_VALUES];
        let required = match candidates[..open.min(MOST_VALUES)] {
            [] => return if (low..=high).contains(&0) { Ok(()) } else { Err(Conflict) },
            [_] if high < 1 || low > MOST_VALUES as i64 => return Err(Conflict),
            [_] => {
                return store.keep(
                    part.cells[places[0]],
                    B::span(low.max(1) as usize - 1, high.min(MOST_VALUES as i64) as usize - 1),
                );
            }
            ref candidates => self.share_out(low, high, candidates, &mut supported).ok_or(Conflict)?,
        };
        for at in 0..open {
            store.keep(part.cells[places[at]], supported[at])?;
        }
        part.onlookers.exclude(required, &places[..open], &supported[..open], store)
    }
}
