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
    let at_start: Vec<_> = start.singles().map(|(cell, _, kind)| (cell, kind)).collect();
    for _ in 0..PLAYERS {
        // A single stays one until it is written in, so the list is kept up, in reading order.
        let (mut grid, mut singles) = (start.clone(), at_start.clone());
        for blanks in (1..=cells.saturating_sub(puzzle.clues())).rev() {
            meter.tick(4 * cells)?;
            let offered: f64 = singles.iter().map(|&(_, kind)| visibility(kind)).sum();
            total += blanks as f64 / cells as f64 / (offered + NO_SINGLE);
            let mut draw = rng.random::<f64>() * offered;
            let seen = singles.iter().find(|&&(_, kind)| {
                draw -= visibility(kind);
                draw < 0.0
            });
            // With no single, the player is taken to settle the narrowest cell somehow.
            let Some(cell) = seen.map(|&(cell, _)| cell).or_else(|| grid.narrowest_cell()) else { break };
            singles.retain(|&(other, _)| other != cell);
            grid.place_finding_singles(cell, usize::from(solution[cell]) - 1, |cell, kind| {
                match singles.binary_search_by_key(&cell, |&(cell, _)| cell) {
                    Ok(at) => singles[at].1 = kind.min(singles[at].1),
                    Err(at) => singles.insert(at, (cell, kind)),
                }
            });
        }
    }
    Ok(total / f64::from(PLAYERS))
}

/// The predicted time, in seconds.
pub(super) fn score(scanning: f64, rating: f64) -> f64 {
    FIT[0].exp() * scanning.powf(FIT[1]) * rating.powf(FIT[2])
}
