//! Dynamic forcing chains that take steps of their own under the assumption, by Sudoku Explainer's levels.
//!
//! Each constant below is the first level that has some kind of inner step.

mod argument;
mod conflicts;
mod depth;
mod evidence;
mod grower;
mod measure;
mod patterns;
mod reach;
mod screens;
mod set;
mod state;
mod tree;

use argument::{Argument, Forest};
use evidence::Evidence;
pub(super) use screens::Screen;
use set::Set;
use state::{Left, Network};

use super::graph::LinkGraph;
use super::{chain_cost, rating};
use crate::constraint::Relation;
use crate::model::Grid;
use crate::techniques::layout::Layout;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Single, Step, Technique};
use crate::util::budget::{Limit, Meter};

pub(in crate::techniques) const SINGLES: u8 = 0;
/// Locked candidates, pairs and X-wings. Every later level has these too.
pub(in crate::techniques) const PATTERNS: u8 = 1;
/// Alternating chains.
pub(in crate::techniques) const CHAINS: u8 = 2;
/// Alternating chains, and cell and house forcing chains.
pub(in crate::techniques) const FORCING_CHAINS: u8 = 3;
/// From here on, the inner chains are dynamic, and of a level that is lower by this much.
const DYNAMIC: u8 = 4;
/// It does all that trial and error of depth 3 does, and no 9x9 is known to need more than that.
const DEEPEST: u8 = 2 * DYNAMIC;

/// The candidates of a hard 9x9 nearly always fit in the narrow sets, and those of one with 17 clues in the wide ones.
/// Among more, as in a puzzle of pencil marks alone, a search for one step is too slow to be of use.
const NARROW: usize = 4;
const WIDE: usize = 6;
const MOST_CELLS: usize = 81;

/// Runs `$work` on the network of a graph, in the narrowest sets that hold it. `None` if none do.
macro_rules! with_network {
    ($graph:ident, |$network:ident| $work:expr) => {
        if $graph.candidates.len() <= Set::<NARROW>::CAPACITY {
            let $network = &Network::<NARROW>::new(&$graph);
            Some($work)
        } else if $graph.candidates.len() <= Set::<WIDE>::CAPACITY {
            let $network = &Network::<WIDE>::new(&$graph);
            Some($work)
        } else {
            None
        }
    };
}

fn technique_of(level: u8) -> Technique {
    match level {
        SINGLES => Technique::DynamicForcingChain,
        PATTERNS => Technique::DynamicForcingChainPlus,
        CHAINS => Technique::NestedChain,
        FORCING_CHAINS => Technique::NestedForcingChain,
        _ => Technique::NestedDynamicChain,
    }
}

impl CandidateGrid {
    /// Whether chains are nested under the grid's rules: it is small, and they only make cells differ.
    pub(crate) fn allows_nesting(&self) -> bool {
        let Layout { related_pairs, stated_sums, general, .. } = &*self.layout;
        let only_differ = related_pairs.iter().all(|pair| pair.relation == Relation::Different);
        let is_small = self.cell_count() <= MOST_CELLS && self.value_count <= Left::MOST_MEMBERS;
        is_small && only_differ && stated_sums.is_empty() && general.is_empty()
    }

    /// The depth of trial and error that the grid needs, if that is at most `most` and its candidates are not too many.
    /// It must allow nesting.
    pub(crate) fn trial_depth(&self, solution: &Grid, most: u8, meter: &mut Meter) -> Result<Option<u8>, Limit> {
        let stalled = self.after_singles();
        let graph = LinkGraph::new(&stalled, meter)?;
        with_network!(graph, |network| depth::least_depth(network, network.set_of(solution), most, meter))
            .unwrap_or(Ok(None))
    }

    /// A quick guide to how hard the grid is: the greater, the harder. It is 0 if it has too many candidates to be
    /// rated. It must allow nesting.
    pub(crate) fn resistance(&self, solution: &Grid, meter: &mut Meter) -> Result<usize, Limit> {
        let stalled = self.after_singles();
        let graph = LinkGraph::new(&stalled, meter)?;
        with_network!(graph, |network| depth::resistance(network, network.set_of(solution), meter)).unwrap_or(Ok(0))
    }

    fn after_singles(&self) -> Self {
        let mut stalled = self.clone();
        stalled.fill_singles(Single::Naked);
        stalled
    }
}

/// The steps of one level.
pub(in crate::techniques) fn nested(grid: &CandidateGrid, sink: &mut Sink<'_>, level: u8) -> Flow {
    if !grid.allows_nesting() {
        return Ok(());
    }
    let graph = LinkGraph::new(grid, sink.meter)?;
    with_network!(graph, |network| search(network, sink, level)).unwrap_or(Ok(()))
}

/// The steps of the first level with dynamic inner chains that has any.
pub(in crate::techniques) fn deeply_nested(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    (DYNAMIC..=DEEPEST).try_for_each(|level| if sink.steps.is_empty() { nested(grid, sink, level) } else { Ok(()) })
}

fn search<const WORDS: usize>(network: &Network<'_, WORDS>, sink: &mut Sink<'_>, level: u8) -> Flow {
    let (state, technique) = (&network.start(), technique_of(level));
    let mut arguments = Forest::grow(network, state, level, sink.meter)?.arguments(sink.meter)?;
    arguments.sort_by_key(|argument| argument.length);
    for Argument { removed, cases, length, .. } in arguments {
        if !sink.wants(chain_cost(technique, length, 1)) {
            break;
        }
        let step = match sink.wish.is_bare {
            true => Step::new(technique, String::new()),
            false => Evidence { network, state }.dynamic(removed, cases, level, sink.meter)?,
        };
        sink.remove_by_chain(rating(technique, length), length, [network.graph.candidates[removed]], || step)?;
    }
    Ok(())
}
