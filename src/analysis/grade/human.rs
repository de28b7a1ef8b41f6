//! How long people take. Most of their time goes on looking for the next single, so a path on
//! which few are on offer is slow, whatever its hardest step.

use rand::RngExt;

use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::techniques::{CandidateGrid, Single};
use crate::util::budget::{Limit, Meter};
use crate::util::rng;

/// Simulated players, who each take a random single of those on offer.
const PLAYERS: u32 = 12;
/// Added to what is on offer, so that a position with no single costs much, but not everything.
const NO_SINGLE: f64 = 0.5;

/// The least-squares fit of ln(seconds) on public players' times: the constant, and the weights of ln(scanning) and
/// ln(rating). A test repeats it.
const FIT: [f64; 3] = [4.979, 0.629, 0.284];

/// How readily a player sees a single.
fn visibility(kind: Single) -> f64 {
    match kind {
        Single::InRegion => 1.0,
        Single::InLine => 0.5,
        Single::Naked => 0.05,
    }
}

/// How long a player spends looking. Each step costs the share of the grid that is blank, divided by the singles on
/// offer. This is the total for a whole path, averaged over the players.
pub(super) fn scanning(puzzle: &Puzzle, solution: &Grid, meter: &mut Meter) -> Result<f64, Limit> {
    let start = CandidateGrid::new(puzzle);
    let cells = puzzle.rules().board().cells().count();
    let mut rng = rng::seeded(0);
    let mut total = 0.0;
    for _ in 0..PLAYERS {
        let mut grid = start.clone();
        for blanks in (1..=cells.saturating_sub(puzzle.clues())).rev() {
            meter.tick(4 * cells)?;
            let singles: Vec<_> = grid.singles().map(|(cell, _, kind)| (cell, visibility(kind))).collect();
            let offered: f64 = singles.iter().map(|(_, weight)| weight).sum();
            total += blanks as f64 / cells as f64 / (offered + NO_SINGLE);
            let mut draw = rng.random::<f64>() * offered;
            let seen = singles.iter().find(|(_, weight)| {
                draw -= weight;
                draw < 0.0
            });
            // With no single, the player is taken to settle the narrowest cell somehow.
            let Some(cell) = seen.map(|&(cell, _)| cell).or_else(|| grid.narrowest_cell()) else { break };
            grid.place(cell, usize::from(solution[cell]) - 1);
        }
    }
    Ok(total / f64::from(PLAYERS))
}

/// The predicted time, in seconds.
pub(super) fn score(scanning: f64, rating: f64) -> f64 {
    FIT[0].exp() * scanning.powf(FIT[1]) * rating.powf(FIT[2])
}
