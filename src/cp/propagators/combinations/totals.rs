//! The reasons of a sum. Each cell in turn gets back the values with which the total still cannot be made, going by the
//! set of totals that each part can reach.
//!
//! Here values count from 0, and those of a subtracted part count down from the top, so that every part adds.

use smallvec::SmallVec;

use super::{Combinations, MOST_VALUES};
use crate::cp::{Inference, Reason};
use crate::util::bits::Bits;

/// Bit `t` stands for the total `t`.
type Totals = u128;

/// Every total that a member of each can make together.
#[inline]
fn added(one: Totals, other: Totals) -> Totals {
    other.ones().fold(0, |all, shift| all | one << shift)
}

/// Every total that a member of `other` takes to one of `goals`.
#[inline]
fn short_of(goals: Totals, other: Totals) -> Totals {
    other.ones().fold(0, |all, shift| all | goals >> shift)
}

/// The totals of cells that all differ and have none of the values `taken`. It may be too large if more than three are open.
fn totals_of(cells: &[u32], mut taken: u32) -> Totals {
    let (mut open, mut count, mut fixed) = ([0; MOST_VALUES], 0, 0);
    for &values in cells {
        let values = values & !taken;
        if values.several() {
            open[count % MOST_VALUES] = values;
            count += 1;
        } else if values == 0 {
            return 0;
        } else {
            (taken, fixed) = (taken | values, fixed + values.lowest());
        }
    }
    let pair = |a: u32, b: u32| a.ones().fold(0u64, |all, value| all | u64::from(b & !(1 << value)) << value);
    let totals = match open[..count.min(MOST_VALUES)] {
        [] => 1,
        [a] => (a & !taken).into(),
        [a, b] => pair(a & !taken, b & !taken).into(),
        [a, b, c] => {
            let with = |value: usize| pair(b & !taken & !(1 << value), c & !taken & !(1 << value)) << value;
            (a & !taken).ones().fold(0, |all, value| all | with(value)).into()
        }
        ref open => {
            let (mut low, mut high, mut least, mut greatest) =
                (u64::from(taken), u64::from(taken.reverse_bits()), 0, 0);
            for values in open.iter().map(|values| values & !taken) {
                if values == 0 {
                    return 0;
                }
                let above = (!low >> values.lowest()).lowest() + values.lowest();
                let below = (!high >> (31 - values.highest())).lowest() + 31 - values.highest();
                (low, high) = (low | 1 << above, high | 1 << below);
                (least, greatest) = (least + above, greatest + 31usize.saturating_sub(below));
            }
            Totals::span(least, greatest)
        }
    };
    totals << fixed
}

impl Combinations {
    /// Those of the cell `at` of a part with which the part may reach one of the `goals`.
    fn supported(&self, cells: &mut [u32], at: usize, goals: Totals) -> u32 {
        let (own, size) = (cells[at], cells.len());
        if size == 1 || goals == 0 {
            return own & goals as u32;
        }
        if size > 2 && !goals.several() {
            let (total, mut supported) = ((goals.lowest() + size) as i64, [0; MOST_VALUES]);
            let outcome = self.share_out(total, total, cells, &mut supported);
            return outcome.map_or(0, |_| supported[at]);
        }
        cells.swap(at, 0);
        let fits = |&value: &usize| (totals_of(&cells[1..], 1 << value) << value & goals) != 0;
        let supported = own.ones().filter(fits).fold(0, |all, value| all | 1 << value);
        cells.swap(at, 0);
        supported
    }

    /// `None` if the totals do not fit in a word.
    pub(super) fn explain_by_totals(&self, inference: &Inference<'_>) -> Option<Reason> {
        let (parts, count) = (&self.parts[inference.scope()], self.value_count);
        let turned = |values: u32, is_subtracted: bool| {
            if is_subtracted { values.reverse_bits() >> (32 - count) } else { values }
        };
        let removal = inference.removal().map(|(cell, removed)| (cell, u32::from_values(removed)));
        let narrowed = removal.map(|(cell, _)| cell);
        let is_single = removal.is_some_and(|(_, removed)| !removed.several());

        // For each cell: its candidates, and the values that the removal itself would take from it.
        let (mut allowed, mut barred) = (SmallVec::<[u32; 32]>::new(), SmallVec::<[u32; 32]>::new());
        let mut goal = self.totals[inference.scope()];
        for part in parts {
            goal += part.cells.len() as i64 * if part.is_subtracted { count as i64 } else { -1 };
            let seen = narrowed.filter(|_| is_single).map_or(0, |cell| part.onlookers.seen_by(cell));
            for (place, &cell) in part.cells.iter().enumerate() {
                let removed = removal.map_or(0, |(_, removed)| removed);
                let own = if Some(cell) == narrowed { removed } else { inference.word(cell) };
                let bar = if seen.has(place) { removed } else { 0 };
                allowed.push(turned(own & !bar, part.is_subtracted));
                barred.push(turned(bar, part.is_subtracted));
            }
        }
        // After each part, the totals from which the later ones can reach the goal.
        let mut goals =
            SmallVec::<[Totals; 16]>::from_elem(Totals::checked_shl(1, goal.try_into().ok()?)?, parts.len());
        let mut end = allowed.len();
        for (at, part) in parts.iter().enumerate().skip(1).rev() {
            goals[at - 1] = short_of(goals[at], totals_of(&allowed[end - part.cells.len()..end], 0));
            end -= part.cells.len();
        }
        let (mut reason, mut so_far, mut first) = (Reason::with_capacity(allowed.len()), 1, 0);
        for (number, (part, &after)) in parts.iter().zip(&goals).enumerate() {
            let (cells, own_goals) = (&mut allowed[first..first + part.cells.len()], short_of(after, so_far));
            for (at, &cell) in part.cells.iter().enumerate().filter(|&(_, &cell)| Some(cell) != narrowed) {
                let (kept, bar) = (cells[at], barred[first + at]);
                let costly = turned(inference.costly::<u32>(cell), part.is_subtracted) & !kept & !bar;
                if costly != 0 {
                    cells[at] = costly;
                    cells[at] = kept | costly & !self.supported(cells, at, own_goals);
                }
                reason
                    .push((cell, (inference.all::<u32>() & !turned(cells[at] | bar, part.is_subtracted)).to_values()));
            }
            first += cells.len();
            if number + 1 < parts.len() {
                so_far = added(so_far, totals_of(cells, 0));
            }
        }
        Some(reason)
    }
}
