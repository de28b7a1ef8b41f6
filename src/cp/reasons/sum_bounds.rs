//! Why a sum would be too high or too low. Only the bounds on that side are named, and they are loosened as far as the
//! excess allows.

use smallvec::SmallVec;

use crate::cp::{Inference, Reason};
use crate::util::bits::{Bits, ValueSet};

/// A cell's bound, as its distance from the end of the values that is best for the sum.
#[derive(Clone, Copy)]
struct Bound {
    cell: usize,
    distance: usize,
}

/// The sum is of `parts`, each a weight and cells that all differ. It is `None` if bounds are not enough.
pub fn explain<'a>(
    inference: &Inference<'_>,
    parts: impl Iterator<Item = (i64, &'a [usize])> + Clone,
    least: i64,
    greatest: i64,
) -> Option<Reason> {
    let (mut reason, mut unexplained) = (Reason::with_capacity(inference.cells.len()), inference.removal());
    if least > greatest {
        return Some(reason);
    }
    for (sign, limit) in [(1, greatest), (-1, least.saturating_neg())] {
        let side = Side { inference, parts: parts.clone().map(move |(weight, cells)| (sign * weight, cells)), limit };
        let Some(ruled_out) = side.explain(unexplained, &mut reason) else { continue };
        inference.rule_out(u128::from_values(ruled_out));
        unexplained = unexplained.map(|(cell, values)| (cell, values.without(ruled_out)));
        if unexplained.is_none_or(|(_, values)| values.is_empty()) {
            return Some(reason);
        }
    }
    inference.ruled_out.set(inference.removal().map(|(_, values)| values).unwrap_or_default());
    None
}

/// The weighted parts add up to at most the limit.
struct Side<'a, P> {
    inference: &'a Inference<'a>,
    parts: P,
    limit: i64,
}

impl<'a, P: Iterator<Item = (i64, &'a [usize])> + Clone> Side<'_, P> {
    fn distance(&self, weight: i64, values: u128) -> usize {
        if weight > 0 { values.lowest() } else { self.inference.all_values.len() - 1 - values.highest() }
    }

    /// The values that are nearer than a distance to the best end.
    fn nearer_than(&self, weight: i64, distance: usize) -> u128 {
        let count = self.inference.all_values.len();
        if weight > 0 { u128::below(distance) } else { u128::below(count) & !u128::below(count - distance) }
    }

    /// Adds to `reason` why the limit rules out as much of the `removal` as it can, and gives all that it rules out.
    fn explain(&self, removal: Option<(usize, ValueSet)>, reason: &mut Reason) -> Option<ValueSet> {
        let (inference, count) = (self.inference, self.inference.all_values.len() as i64);
        let (mut bounds, mut total, mut target) = (SmallVec::<[Bound; 32]>::new(), 0, None);
        for (weight, cells) in self.parts.clone() {
            let first = bounds.len();
            for &cell in cells {
                if removal.is_some_and(|(narrowed, _)| narrowed == cell) {
                    target = Some((bounds.len(), first..first + cells.len(), weight));
                }
                bounds.push(Bound {
                    cell,
                    distance: self.distance(weight, Bits::from_values(inference.candidates(cell))),
                });
            }
            let at_the_best_end = weight * cells.len() as i64 * if weight > 0 { 1 } else { count };
            total += at_the_best_end + weight.abs() * least_distance(&bounds[first..]);
        }
        let mut ruled_out = 0;
        if let (Some((_, removed)), Some((at, part, weight))) = (removal, target.clone()) {
            // The nearest of the removed values that is too far.
            let (rest, mut left) =
                (total - weight.abs() * least_distance(&bounds[part.clone()]), Bits::from_values(removed));
            loop {
                bounds[at].distance = Some(left).filter(|&left| left != 0).map(|left| self.distance(weight, left))?;
                total = rest + weight.abs() * least_distance(&bounds[part.clone()]);
                if total > self.limit {
                    break;
                }
                left &= !self.nearer_than(weight, bounds[at].distance + 1);
            }
            ruled_out = !self.nearer_than(weight, bounds[at].distance);
        }
        let mut slack = total.checked_sub(self.limit)?.checked_sub(1).filter(|&slack| slack >= 0)?;
        let mut first = 0;
        for (weight, cells) in self.parts.clone() {
            let part = &mut bounds[first..first + cells.len()];
            let mut current = least_distance(part);
            for at in (0..part.len()).filter(|at| target.as_ref().is_none_or(|target| target.0 != first + at)) {
                let Bound { cell, distance } = part[at];
                let costly = inference.costly::<u128>(cell) & self.nearer_than(weight, distance);
                // The loosest bound that is worth having is tried first.
                let loosest = if costly.any() { self.distance(weight, costly) } else { distance };
                for looser in loosest..=distance {
                    part[at].distance = looser;
                    let loss = if looser == distance { 0 } else { current - least_distance(part) };
                    if loss * weight.abs() <= slack {
                        (slack, current) = (slack - loss * weight.abs(), current - loss);
                        break;
                    }
                }
                reason.extend(
                    (part[at].distance > 0).then(|| (cell, self.nearer_than(weight, part[at].distance).to_values())),
                );
            }
            first += cells.len();
        }
        Some(ruled_out.to_values())
    }
}

/// The least total of distances that all differ, none of them below its bound. Several must all lie below 64.
#[inline]
fn least_distance(bounds: &[Bound]) -> i64 {
    if let [only] = bounds {
        return only.distance as i64;
    }
    let mut taken = 0u64;
    let take = |bound: &Bound| {
        let free = (!taken >> bound.distance).lowest() + bound.distance;
        taken |= 1 << free;
        free as i64
    };
    bounds.iter().map(take).sum()
}
