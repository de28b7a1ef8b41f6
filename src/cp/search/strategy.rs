//! The settings of a search, and its measures of work.

use rand::RngExt;

use super::Restarts;
use crate::cp::Branch;
use crate::util::bits::Bits;
use crate::util::rng::Rng;

#[derive(Clone, Debug)]
pub(crate) struct Strategy {
    pub branch: Branch,
    pub values: ValueOrder,
    pub exploration: Exploration,
    pub restarts: Restarts,
    pub records_nogoods: bool,
    /// The failures in a row without a solution after which the search gives up.
    pub fail_limit: u64,
}

/// The order in which the tree is visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exploration {
    DepthFirst,
    /// The paths with no right branch, then those with at most one, and so on (Harvey and Ginsberg, "Limited
    /// Discrepancy Search", 1995).
    LimitedDiscrepancy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueOrder {
    Rising,
    Falling,
    Random,
}

impl ValueOrder {
    /// The bit of `options` to try first.
    pub(in crate::cp) fn first(self, options: u128, rng: &mut Rng) -> usize {
        match self {
            Self::Rising => options.lowest(),
            Self::Falling => options.highest(),
            Self::Random => {
                let skipped = rng.random_range(0..options.count() as u32);
                (0..skipped).fold(options, |rest, _| rest.without_lowest()).lowest()
            }
        }
    }
}

/// The work of one search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Statistics {
    /// Decisions taken, not counting their refutations.
    pub nodes: u64,
    pub failures: u64,
    /// Runs of a propagator on one scope, and of forward checking from one cell.
    pub propagations: u64,
    pub restarts: u64,
    /// Values that the brancher tried before the search.
    pub probes: u64,
}
