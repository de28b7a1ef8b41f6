//! Berthier's depth of trial and error: how deeply shaving over singles must nest to solve a puzzle.
//!
//! At depth 0 there are singles alone. At each greater depth, a candidate goes if assuming it leads to a contradiction
//! at the depth below. What goes at one time would still go at any later one, so the order of the trials cannot matter.

use super::set::Set;
use super::state::{Network, State};
use super::tree::{Cause, Tree};
use crate::util::budget::{Limit, Meter};

/// How many waves of trials measure resistance.
const WAVES: usize = 8;

/// The least depth up to `most` that solves the grid. Its singles must be spent, and its one `solution` known.
pub(super) fn least_depth<const WORDS: usize>(
    network: &Network<'_, WORDS>,
    solution: Set<WORDS>,
    most: u8,
    meter: &mut Meter,
) -> Result<Option<u8>, Limit> {
    let mut tree = Tree::new(&network.start());
    let mut trials: Vec<_> = (0..most).map(|_| Tree::new(&tree.state)).collect();
    let mut needed = 0;
    // A deeper trial is made only when the shallower ones are spent, and then only until one succeeds.
    let mut depth = 1;
    let mut resume = vec![0; usize::from(most) + 1];
    while tree.state.open.any() {
        let Some(trials) = trials.get_mut(..usize::from(depth)) else { return Ok(None) };
        let suspects = tree.state.open - solution;
        let next = &mut resume[usize::from(depth)];
        match refute_one(network, &tree.state, suspects, next, trials, meter)? {
            Some(candidate) => {
                tree.deny(candidate, Cause::Assumed);
                tree.follow_singles(network);
                needed = needed.max(depth);
                depth = 1;
            }
            None => depth += 1,
        }
    }
    Ok(Some(needed))
}

/// How well a grid stands up to trials with singles, as a quick guide to its rating: the false candidates that are left
/// after each of the first waves of trials, in all. Its singles must be spent.
pub(super) fn resistance<const WORDS: usize>(
    network: &Network<'_, WORDS>,
    solution: Set<WORDS>,
    meter: &mut Meter,
) -> Result<usize, Limit> {
    let mut tree = Tree::new(&network.start());
    let (mut trial, mut total) = (Tree::new(&tree.state), 0);
    for waves_left in (1..=WAVES).rev() {
        let suspects = tree.state.open - solution;
        meter.tick(16 * suspects.count())?;
        let mut is_refuted = |&candidate: &usize| {
            trial.assume(&tree.state, candidate);
            trial.follow_singles(network);
            trial.is_contradictory
        };
        let refuted: Set<WORDS> = suspects.members().filter(&mut is_refuted).collect();
        if !refuted.any() {
            return Ok(total + waves_left * suspects.count());
        }
        tree.deny_all(refuted, Cause::Assumed);
        tree.follow_singles(network);
        total += (tree.state.open - solution).count();
    }
    Ok(total)
}

/// One of the `suspects` that a trial refutes, at a depth of as many `trials` as there are trees for. The suspects are
/// tried in a ring from `next`, so that those that have just survived come last.
fn refute_one<const WORDS: usize>(
    network: &Network<'_, WORDS>,
    state: &State<WORDS>,
    mut suspects: Set<WORDS>,
    next: &mut usize,
    trials: &mut [Tree<WORDS>],
    meter: &mut Meter,
) -> Result<Option<usize>, Limit> {
    let Some((trial, deeper)) = trials.split_first_mut() else { return Ok(None) };
    let (all, first) = (suspects, *next);
    for candidate in all.members().skip_while(|&at| at < first).chain(all.members().take_while(|&at| at < first)) {
        if !suspects.has(candidate) {
            continue;
        }
        trial.assume(state, candidate);
        trial.follow_singles(network);
        meter.tick(trial.claims.len())?;
        let mut inner_next = 0;
        while !trial.is_contradictory
            && let Some(refuted) = refute_one(network, &trial.state, trial.state.open, &mut inner_next, deeper, meter)?
        {
            trial.deny(refuted, Cause::Assumed);
            trial.follow_singles(network);
        }
        if trial.is_contradictory {
            *next = candidate;
            return Ok(Some(candidate));
        }
        // What a surviving trial makes true would survive too.
        suspects &= trial.state.open | trial.false_ones;
    }
    Ok(None)
}
