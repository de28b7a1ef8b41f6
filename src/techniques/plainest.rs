//! The step that a player finds easiest. Ratings follow Sudoku Explainer's order, which knows no variant rule, and
//! takes a player to have no pencil marks.

use super::finders::sums;
use super::repertoire::{all_steps, next_step};
use super::{CandidateGrid, Repertoire, Step, Technique};
use crate::util::budget::{Limit, Meter};

/// The techniques that each read one rule of a variant.
const OF_ONE_RULE: [Technique; 3] = [Technique::RelatedCells, Technique::Sum, Technique::VariantRule];

impl CandidateGrid {
    /// `None` if the techniques have run out.
    pub(crate) fn plainest_step(&self, meter: &mut Meter) -> Result<Option<Step>, Limit> {
        use Technique::*;
        if let Some(step) = sums::last_cell(self) {
            return Ok(Some(step));
        }
        let Some(first) = next_step(self, Repertoire::All, u16::MAX, meter)? else { return Ok(None) };
        let rivals: &[Technique] = match first.technique {
            DirectPointing | DirectClaiming | DirectHiddenPair => &[NakedSingle],
            RelatedCells | Sum | VariantRule => &OF_ONE_RULE,
            InniesAndOuties => &[InniesAndOuties],
            _ => &[],
        };
        // The first step will do if there is no time to look for a plainer one.
        let others = rivals.iter().flat_map(|&technique| all_steps(self, technique, meter).unwrap_or_default());
        Ok(Some(others.min_by_key(effort).unwrap_or(first)))
    }
}

/// The cells to weigh, and then the candidates that are left in them.
fn effort(step: &Step) -> (usize, usize) {
    let cells = step.pattern.chunk_by(|a, b| a.cell == b.cell).count();
    (cells, step.pattern.iter().filter(|candidate| !step.eliminations.contains(candidate)).count())
}
