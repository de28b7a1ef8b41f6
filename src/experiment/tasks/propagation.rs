//! Propagation alone: does a scheme solve the puzzle, and how much does it leave?

use std::time::Instant;

use super::{Measured, Trial};
use crate::analysis::Propagator;
use crate::experiment::Outcome;

pub(super) fn measure(propagator: &mut Propagator, trial: &Trial<'_>) -> Measured {
    let started = Instant::now();
    // `None` if the time ran out.
    let fixpoint = propagator.run(trial.puzzle).ok();
    let seconds = started.elapsed().as_secs_f64();
    let solution = fixpoint.as_ref().filter(|fixpoint| fixpoint.is_solved()).map(|fixpoint| fixpoint.grid());
    let violation = solution.as_ref().and_then(|grid| trial.puzzle.check(grid).err());
    let outcome = match &fixpoint {
        None => Outcome::Timeout,
        Some(_) if violation.is_some() => Outcome::Wrong,
        Some(fixpoint) if fixpoint.is_solved() => Outcome::Solved,
        Some(fixpoint) if fixpoint.is_contradiction() => Outcome::Unsolvable,
        Some(_) => Outcome::Stalled,
    };
    let metrics =
        fixpoint.iter().map(|fixpoint| ("candidates_left".to_owned(), fixpoint.candidates_left() as f64)).collect();
    let note = violation.map(|violation| violation.to_string()).unwrap_or_default();
    Measured {
        used: propagator.scheme().to_string(),
        outcome,
        seconds,
        cpu_seconds: None,
        solutions: solution.is_some().into(),
        metrics,
        note,
    }
}
