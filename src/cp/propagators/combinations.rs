//! Sums whose cells must differ: only some sets of values can make the total.
//!
//! A sum is split into parts whose cells all see each other; a killer cage is one part. Each part
//! keeps the candidates in some set of values that fits the total which the other parts leave it. Whether
//! a set fits the cells is judged by one round of singles, so this is weaker than domain consistency on the cage.

use super::linear::Sum;
use crate::constraint::Slack;
use crate::cp::words::{Word, WordStore};
use crate::cp::{Conflict, Propagator, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::Bits;
use crate::util::lists::Lists;

/// The table of sets has an entry for each set of values.
const MOST_VALUES: usize = 16;
/// With more open cells than this, a range of totals has too many sets to be worth listing.
const MOST_CELLS_FOR_A_RANGE: usize = 3;

/// The most values for which [`distinct_range`] has room in its words.
pub(super) const MOST_VALUES_IN_A_RANGE: usize = 32;

pub(super) fn can_take(rules: &Rules, sum: &Sum) -> bool {
    rules.value_count() <= MOST_VALUES && sum.terms.iter().all(|&(_, weight)| weight.abs() == 1)
}

/// Cells that all differ, and that are all added or all subtracted.
struct Part {
    cells: Vec<usize>,
    is_subtracted: bool,
    /// Each cell outside that sees two or more of these, with a bit for each that it sees.
    watchers: Vec<(usize, u32)>,
}

impl Part {
    /// Turns a range of the cells' total into the range of what they add to the sum, or the other way.
    #[inline]
    fn signed(&self, (least, greatest): (i64, i64)) -> (i64, i64) {
        if self.is_subtracted { (-greatest, -least) } else { (least, greatest) }
    }
}

pub(super) struct Combinations<B> {
    scopes: Scopes,
    parts: Lists<Part>,
    totals: Vec<i64>,
    /// For each size, the sets of values by rising total.
    sets: Vec<Lists<B>>,
    /// Working space: the least and the greatest that each part adds to the sum in hand.
    ranges: Vec<(i64, i64)>,
}

impl<B: Bits> Combinations<B> {
    pub fn new(rules: &Rules, peers: &Lists<u16>, sums: &[Sum]) -> Option<Self> {
        let values = rules.value_count();
        let of_size = |size: usize| {
            let sets = (0..1u32 << values).filter(move |set| set.count() == size);
            let with_total = |set: u32| (set.ones().sum::<usize>() + size, B::from_values(set.to_values()));
            Lists::by_key(values * (values + 1) / 2 + 1, sets.map(with_total))
        };
        (!sums.is_empty()).then(|| Self {
            scopes: Scopes::of_cells(sums.iter().map(|sum| sum.terms.iter().map(|&(cell, _)| cell))),
            parts: sums.iter().map(|sum| split(sum, peers)).collect(),
            totals: sums.iter().map(|sum| sum.total).collect(),
            sets: (0..=values).map(of_size).collect(),
            ranges: Vec::new(),
        })
    }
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
        let mut seen = vec![0u32; peers.len()];
        for (place, &cell) in cells.iter().enumerate() {
            peers[cell].iter().for_each(|&peer| seen[usize::from(peer)] |= 1 << place);
        }
        let watchers = seen.into_iter().enumerate().filter(|(cell, places)| places.several() && !cells.contains(cell));
        parts.push(Part { watchers: watchers.collect(), cells, is_subtracted: sign < 0 });
    }
    parts
}

/// The least and the greatest total of cells that all differ, going by their bounds alone.
#[inline]
pub(super) fn distinct_range<B: Bits>(cells: impl Iterator<Item = usize>, store: &WordStore<B>) -> (i64, i64) {
    // Bit v of `low` is value v + 1 taken, and bit v of `high` is value 32 - v taken.
    let (mut low, mut high, mut least, mut greatest) = (0u64, 0u64, 0, 0);
    for cell in cells {
        let free_above = (!low >> store[cell].lowest()).lowest() + store[cell].lowest();
        let from_top = 31 - store[cell].highest();
        let free_below = (!high >> from_top).lowest() + from_top;
        low |= 1 << free_above;
        high |= 1 << free_below;
        least += free_above as i64 + 1;
        greatest += 32 - free_below as i64;
    }
    (least, greatest)
}

impl<B: Word> Propagator for Combinations<B> {
    fn scopes(&self) -> Scopes {
        self.scopes.clone()
    }

    fn cost(&self) -> usize {
        8 * self.sets.len()
    }

    fn propagate(&mut self, sum: usize, store: &mut Store) -> Result<(), Conflict> {
        let store = B::view(store);
        let (parts, total) = (&self.parts[sum], self.totals[sum]);
        if let [part] = parts {
            return self.restrict(part, part.signed((total, total)), store);
        }
        self.ranges.clear();
        self.ranges.extend(parts.iter().map(|part| part.signed(distinct_range(part.cells.iter().copied(), store))));
        let slack = Slack::new(total, total, self.ranges.iter().copied()).ok_or(Conflict)?;
        for (part, &range) in parts.iter().zip(&self.ranges) {
            if let Some(narrowed) = slack.narrowed(range) {
                self.restrict(part, part.signed(narrowed), store)?;
            }
        }
        Ok(())
    }
}

impl<B: Bits> Combinations<B> {
    /// Keeps the candidates with which the part can total from `low` to `high`.
    fn restrict(&self, part: &Part, (mut low, mut high): (i64, i64), store: &mut WordStore<B>) -> Result<(), Conflict> {
        // The open cells' places in the part and their candidates, packed to the front with no branch: a fixed cell is
        // written too, and then overwritten. The fixed cells' values come off the total.
        let mut places = [0; MOST_VALUES];
        let mut candidates = [B::NONE; MOST_VALUES];
        let mut open = 0;
        let mut offered = B::NONE;
        for (place, &cell) in part.cells.iter().enumerate() {
            let (values, is_open) = (store[cell], store[cell].several());
            places[open % MOST_VALUES] = place;
            candidates[open % MOST_VALUES] = values;
            let fixed = if is_open { 0 } else { values.lowest() as i64 + 1 };
            offered |= if is_open { values } else { B::NONE };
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
            ref candidates => {
                let sets = self.sets[open].between(low.max(0) as usize, (high + 1).max(0) as usize);
                // With their number known, the loops over the cells have no branches to mispredict.
                match open {
                    2 => share_out(sets, offered, &candidates[..2], &mut supported[..2]),
                    3 => share_out(sets, offered, &candidates[..3], &mut supported[..3]),
                    4 => share_out(sets, offered, &candidates[..4], &mut supported[..4]),
                    _ => share_out(sets, offered, candidates, &mut supported),
                }?
            }
        };
        for at in 0..open {
            store.keep(part.cells[places[at]], supported[at])?;
        }
        // A value that the part must hold leaves every cell that sees all its places.
        for value in required.ones() {
            let holders = (0..open).fold(0, |holders, at| holders | u32::from(supported[at].has(value)) << places[at]);
            for &(cell, _) in part.watchers.iter().filter(|&&(_, seen)| holders & !seen == 0) {
                store.keep(cell, !B::bit(value))?;
            }
        }
        Ok(())
    }
}

/// Adds to `supported` what each cell can take in each set that one round of singles allows, and
/// gives the values that all those sets hold.
#[inline(always)]
fn share_out<B: Bits>(sets: &[B], offered: B, candidates: &[B], supported: &mut [B]) -> Result<B, Conflict> {
    let either = |condition: bool, chosen: B, other: B| std::hint::select_unpredictable(condition, chosen, other);
    let (mut required, mut is_possible) = (offered, false);
    for chunk in sets.chunks(64) {
        let on_offer = chunk.iter().rev().fold(0u64, |found, &set| found << 1 | u64::from(!(set & !offered).any()));
        for set in on_offer.ones().map(|at| chunk[at]) {
            let (mut once, mut twice, mut claimed, mut fits) = (B::NONE, B::NONE, B::NONE, true);
            for values in candidates.iter().map(|&values| values & set) {
                let single = either(values.several(), B::NONE, values);
                fits &= values.any() & !(claimed & single).any();
                twice |= once & values;
                once |= values;
                claimed |= single;
            }
            let set_if_fit = either(fits, set, B::NONE);
            for (supported, values) in supported.iter_mut().zip(candidates.iter().map(|&values| values & set_if_fit)) {
                let hidden_singles = values & !twice;
                let unclaimed = either(values.several(), values & !claimed, values);
                *supported |= either(hidden_singles.any(), hidden_singles, unclaimed);
            }
            required = either(fits, required & set, required);
            is_possible |= fits;
        }
    }
    if is_possible { Ok(required) } else { Err(Conflict) }
}
