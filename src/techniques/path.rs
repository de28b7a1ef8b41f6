//! The steps from a grid to its solution, as ratings and explanations take them.

use super::chains::hardest_without_nesting;
use super::repertoire::next_round;
use super::sink::Wish;
use super::{CandidateGrid, Repertoire, Step, Technique};
use crate::model::Grid;
use crate::util::budget::{Limit, Meter};

/// Each step is the easiest on offer, until the dynamic forcing chains run out. A search for the harder chains costs
/// too much to repeat for each candidate, so from then on it gives a *round*: all its steps that are as easy as the
/// easiest, or as one already taken. A round raises the rating no more than its easiest step would.
pub(crate) struct Path<'a> {
    solution: &'a Grid,
    repertoire: Repertoire,
    ceiling: u16,
    wish: Wish,
    /// From the first step past the dynamic forcing chains, until no later step can be harder than one already taken.
    is_in_rounds: bool,
    /// What is left of the last search's steps.
    round: std::vec::IntoIter<Step>,
}

impl<'a> Path<'a> {
    /// A path whose steps have their evidence and words.
    pub fn explained(solution: &'a Grid, repertoire: Repertoire) -> Self {
        let (wish, round) = (Wish::EXPLAINED, Default::default());
        Self { solution, repertoire, ceiling: u16::MAX, wish, is_in_rounds: false, round }
    }

    /// The same steps, in less time. Each has its moves and its rating, but only one that is harder than all before it
    /// is sure to have its own technique. None is taken from techniques that start above `ceiling` tenths.
    pub fn bare(solution: &'a Grid, repertoire: Repertoire, ceiling: u16) -> Self {
        Self { ceiling, wish: Wish { is_bare: true, hardest: 0 }, ..Self::explained(solution, repertoire) }
    }

    /// The next step, which must be applied to the grid before the next call. `None` if the techniques have run out.
    pub fn next(&mut self, grid: &CandidateGrid, meter: &mut Meter) -> Result<Option<Step>, Limit> {
        // A reader is spared the rest of a round that is no longer needed.
        if !self.wish.is_bare && self.is_in_rounds && self.is_past_its_peak(grid, meter)? {
            (self.is_in_rounds, self.round) = (false, Default::default());
        }
        if self.round.len() == 0 {
            let finders = (self.repertoire, self.ceiling);
            self.round = next_round(grid, finders, self.wish, self.is_in_rounds, meter)?.into_iter();
        }
        let Some(step) = self.round.next() else { return Ok(None) };
        self.wish.hardest = self.wish.hardest.max(step.tenths);
        self.is_in_rounds |= step.technique.tenths() > Technique::DynamicForcingChain.tenths();
        Ok(Some(step))
    }

    /// Whether the rest of the path is known to have no step that is harder than those taken.
    pub fn is_rating_settled(&self, grid: &CandidateGrid, meter: &mut Meter) -> Result<bool, Limit> {
        Ok(self.is_in_rounds && self.round.len() == 0 && self.is_past_its_peak(grid, meter)?)
    }

    /// Where trial and error of depth 1 solves the grid, a dynamic forcing chain is on offer from then on.
    fn is_past_its_peak(&self, grid: &CandidateGrid, meter: &mut Meter) -> Result<bool, Limit> {
        Ok(self.wish.hardest >= hardest_without_nesting(grid) && grid.trial_depth(self.solution, 1, meter)?.is_some())
    }
}
